use glam::UVec2;

/// A sprite's premultiplied RGBA texels, with mip levels.
///
/// A texel of level n is the mean of an aligned square of 2ⁿ texels a side, and an odd row or column is dropped. That
/// tells a sampler exactly which texels lie inside one cell of an atlas.
pub struct Texture {
    pub(crate) levels: Vec<Level>,
}

pub(crate) struct Level {
    pub size: [u32; 2],
    /// With a spare row and texel at the end, so that every texel has neighbours to its right and below.
    pub texels: Vec<u32>,
}

impl Texture {
    /// Each texel is four bytes of straight RGBA.
    pub(super) fn new(size: [u32; 2], mut texels: Vec<u32>) -> Self {
        for texel in bytemuck::cast_slice_mut::<_, [u8; 4]>(&mut texels) {
            let alpha = u16::from(texel[3]);
            texel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8);
        }
        Self { levels: std::iter::successors(Some(Level::new(size, texels)), Level::halved).collect() }
    }

    /// The top left and bottom right corners, in texels, of the part that a quad's `uv` shows.
    pub(crate) fn cell(&self, uv: [u16; 4]) -> [UVec2; 2] {
        let size = UVec2::from(self.levels[0].size);
        let texel = |u: u16, v: u16| (UVec2::new(u.into(), v.into()) * size + 32_767) / 65_535;
        [texel(uv[0], uv[1]), texel(uv[2], uv[3])]
    }

    /// Each level's width and height and its bytes, from the largest down to a single texel.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = ([u32; 2], &[u8])> {
        self.levels
            .iter()
            .map(|Level { size, texels }| (*size, bytemuck::cast_slice(&texels[..(size[0] * size[1]) as usize])))
    }
}

impl Level {
    fn new(size: [u32; 2], mut texels: Vec<u32>) -> Self {
        texels.reserve_exact(size[0] as usize + 1);
        texels.extend(std::iter::repeat_n(0, size[0] as usize + 1));
        Self { size, texels }
    }

    fn halved(&self) -> Option<Self> {
        let ([width, height], size) = (self.size, self.size.map(|side| (side / 2).max(1)));
        let at = |x: u32, y: u32| self.texels[(y.min(height - 1) * width + x.min(width - 1)) as usize].to_ne_bytes();
        let mean = |index: u32| {
            let (x, y) = (index % size[0] * 2, index / size[0] * 2);
            let four = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
            let sum = |channel: usize| four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
            // Ties go to even, or every level would be a little brighter than the last.
            u32::from_ne_bytes(std::array::from_fn(sum).map(|sum| ((sum + 1 + (sum >> 2 & 1)) / 4) as u8))
        };
        (size != self.size).then(|| Self::new(size, (0..size[0] * size[1]).map(mean).collect()))
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Texture").field(&self.levels[0].size).finish()
    }
}
