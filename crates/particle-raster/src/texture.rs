//! Sprites and their mip levels.

use glam::UVec2;
use particle_core::atlas;
use std::sync::OnceLock;

/// A sprite's premultiplied RGBA texels, with mip levels.
///
/// A texel of level n is the mean of an aligned square of 2ⁿ texels a side, and an odd row or column is dropped. That
/// tells a sampler exactly which texels lie inside one cell of an atlas.
pub struct Texture {
    pub(crate) levels: Vec<Level>,
    /// Always `Rgba`, except inside a [`PackedTexture`].
    pub(crate) layout: Layout,
    /// The most compact layout that holds its colours.
    compact: OnceLock<Layout>,
}

/// How a level's texels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One word a texel. A spare row and texel at the end give every texel neighbours to its right and below.
    Rgba,
    /// For a white sprite, one word a texel: the alphas of the 2×2 texels that start there.
    PackedWhite,
    /// For a grey sprite, two words a texel: the greys of those 2×2 texels, and then their alphas.
    PackedGrey,
}

pub(crate) struct Level {
    pub size: [u32; 2],
    pub words: Vec<u32>,
    /// See [`Texture::tones`].
    tones: OnceLock<Vec<u32>>,
    /// See [`Texture::map`].
    map: OnceLock<Vec<u32>>,
}

impl Texture {
    /// Each texel is four bytes of straight RGBA. Neither side may be 0.
    pub fn new(size: [u32; 2], mut texels: Vec<u32>) -> Self {
        for texel in bytemuck::cast_slice_mut::<_, [u8; 4]>(&mut texels) {
            *texel = atlas::premultiplied(*texel);
        }
        let levels = std::iter::successors(Some(Level::new(size, texels)), Level::halved).collect();
        Self { levels, layout: Layout::Rgba, compact: OnceLock::new() }
    }

    /// The top left and bottom right corners, in texels, of the part that a quad's `uv` shows.
    #[inline]
    pub fn cell(&self, uv: [u16; 4]) -> [UVec2; 2] {
        let size = UVec2::from(self.levels[0].size);
        let texel = |u: u16, v: u16| (UVec2::new(u.into(), v.into()) * size + 32_767) / 65_535;
        [texel(uv[0], uv[1]), texel(uv[2], uv[3])]
    }

    /// The last level at which a cell of this size stays apart from its neighbours.
    #[inline]
    pub(crate) fn coarsest_level(&self, extent: UVec2) -> u32 {
        let size = self.levels[0].size;
        // A cell holds a whole texel of any level at which it is two texels across.
        let partial_axes = (0..2).filter(|&axis| extent[axis] > 0 && extent[axis] < size[axis]);
        let limits = partial_axes.map(|axis| extent[axis].ilog2().saturating_sub(1));
        limits.fold(self.levels.len() as u32 - 1, u32::min)
    }

    /// The most compact layout that holds its colours.
    #[inline]
    pub(crate) fn compact_layout(&self) -> Layout {
        *self.compact.get_or_init(|| {
            let texels = self.levels[0].texels();
            if texels.iter().all(|texel| *texel == [texel[3]; 4]) {
                Layout::PackedWhite
            } else if texels.iter().all(|&[r, g, b, _]| r == g && g == b) {
                Layout::PackedGrey
            } else {
                Layout::Rgba
            }
        })
    }

    /// A level's brightness and alpha: in [`Layout::PackedWhite`] if the texture is white, and otherwise in
    /// [`Layout::PackedGrey`]. It is made when it is first wanted.
    #[inline]
    pub(crate) fn tones(&self, index: usize) -> &[u32] {
        let level = &self.levels[index];
        if self.layout != Layout::Rgba {
            return &level.words;
        }
        level.tones.get_or_init(|| level.packed(self.compact_layout() == Layout::PackedWhite))
    }

    /// A level's brightness in [`Layout::PackedWhite`], as a pattern that wraps round. Its first row and column are
    /// repeated after its last. It is made when it is first wanted.
    #[inline]
    pub(crate) fn map(&self, index: usize) -> &[u32] {
        let level = &self.levels[index];
        level.map.get_or_init(|| {
            let [width, height] = level.size;
            let at = |x: u32, y: u32| {
                let index = (y % height * width + x % width) as usize;
                match self.layout {
                    Layout::Rgba => brightness(level.words[index].to_ne_bytes()),
                    Layout::PackedWhite => level.words[index] as u8,
                    Layout::PackedGrey => level.words[2 * index] as u8,
                }
            };
            let word = |x, y| u32::from_le_bytes([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]);
            (0..=height).flat_map(|y| (0..=width).map(move |x| word(x, y))).collect()
        })
    }

    /// One level's width and height, and its texels in rows from the top.
    #[inline]
    pub fn level(&self, index: usize) -> ([u32; 2], &[[u8; 4]]) {
        let level = &self.levels[index];
        (level.size, level.texels())
    }

    /// Each level's width and height and its bytes, from the largest down to a single texel.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = ([u32; 2], &[u8])> {
        self.levels.iter().map(|level| (level.size, level.texels().as_flattened()))
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Texture").field(&self.levels[0].size).finish()
    }
}

/// A texture in the layout that is fastest to sample. Its texels can no longer be read as RGBA.
///
/// Fetching is most of a sample's cost. A white or grey sprite, as every built-in one is, needs only one or two words
/// for each sample, where a coloured one needs four.
pub struct PackedTexture(pub(crate) Texture);

impl PackedTexture {
    /// A coloured texture stays as it is.
    pub fn new(mut texture: Texture) -> Self {
        let layout = texture.compact_layout();
        if texture.layout != layout {
            texture.levels.iter_mut().for_each(|level| level.words = level.packed(layout == Layout::PackedWhite));
            texture.layout = layout;
        }
        Self(texture)
    }

    /// The layout that it was given.
    pub fn layout(&self) -> Layout {
        self.0.layout
    }
}

impl Level {
    fn new(size: [u32; 2], mut words: Vec<u32>) -> Self {
        let spare = size[0] as usize + 1;
        words.reserve_exact(spare);
        words.extend(std::iter::repeat_n(0, spare));
        Self { size, words, tones: OnceLock::new(), map: OnceLock::new() }
    }

    #[inline]
    fn texels(&self) -> &[[u8; 4]] {
        bytemuck::cast_slice(&self.words[..(self.size[0] * self.size[1]) as usize])
    }

    /// A texel and those to its right, below it, and both. The last row and column repeat.
    #[inline]
    fn two_by_two(&self, x: u32, y: u32) -> [[u8; 4]; 4] {
        let [width, height] = self.size;
        let at = |x: u32, y: u32| self.words[(y.min(height - 1) * width + x.min(width - 1)) as usize].to_ne_bytes();
        [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
    }

    fn halved(&self) -> Option<Self> {
        let size = self.size.map(|side| (side / 2).max(1));
        let means = || atlas::halved(self.size, self.texels()).into_iter().map(u32::from_ne_bytes).collect();
        (size != self.size).then(|| Self::new(size, means()))
    }

    /// Its texels in [`Layout::PackedWhite`], or else in [`Layout::PackedGrey`] with their brightness for grey.
    fn packed(&self, is_white: bool) -> Vec<u32> {
        let [width, height] = self.size;
        let mut words = Vec::with_capacity((width * height) as usize * if is_white { 1 } else { 2 });
        for index in 0..width * height {
            let four = self.two_by_two(index % width, index / width);
            if !is_white {
                words.push(u32::from_le_bytes(four.map(brightness)));
            }
            words.push(u32::from_le_bytes(four.map(|texel| texel[3])));
        }
        words
    }
}

/// The material function's, of a premultiplied texel. That of a grey is the grey.
fn brightness([r, g, b, _]: [u8; 4]) -> u8 {
    ((2 * u16::from(r) + 5 * u16::from(g) + u16::from(b) + 4) / 8) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texture(size: [u32; 2], texels: &[[u8; 4]]) -> Texture {
        Texture::new(size, bytemuck::pod_collect_to_vec(texels))
    }

    #[test]
    fn levels_are_premultiplied_means_that_drop_an_odd_column() {
        let texture = texture([3, 1], &[[255, 0, 0, 101], [0, 255, 0, 255], [0, 0, 255, 255]]);
        let levels: Vec<_> = texture.levels().collect();
        assert_eq!(levels[0], ([3, 1], &[101, 0, 0, 101, 0, 255, 0, 255, 0, 0, 255, 255][..]));
        assert_eq!(levels[1..], [([1, 1], &[50, 128, 0, 178][..])]);
    }

    #[test]
    fn only_white_and_grey_are_packed() {
        let layout = |texel| PackedTexture::new(texture([2, 1], &[[255; 4], texel])).layout();
        assert_eq!(layout([255, 255, 255, 40]), Layout::PackedWhite);
        assert_eq!(layout([90, 90, 90, 40]), Layout::PackedGrey);
        assert_eq!(layout([90, 90, 200, 40]), Layout::Rgba);
    }
}
