//! Many pictures in one texture, so that a renderer need not change texture between quads.
//!
//! A picture's mip levels lie beside it, in the texture's only level. So the texture may have any size and needs no
//! padding, and its levels are exactly the previews'. Sample it bilinearly, and no nearer to a level's edge than half a
//! texel.

use crate::order::sort_few;

/// Every GPU that matters takes a texture of this side.
const SAFE_SIDE: u32 = 4096;

/// A texel's red, green, blue and alpha.
type Rgba = [u8; 4];

/// Where a picture lies in an atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its left and top, in texels.
    pub corner: [u32; 2],
    /// Its width and height, in texels.
    pub size: [u32; 2],
}

impl Place {
    /// That of a picture which is alone.
    pub fn new(size: [u32; 2]) -> Self {
        Self { corner: [0; 2], size }
    }

    /// Its mip levels, from itself down to one texel. Each halves the last, and drops an odd row or column.
    pub fn levels(self) -> impl Iterator<Item = Self> {
        let Self { corner: [left, top], size: [width, height] } = self;
        let coarser = (1..=width.max(height).max(1).ilog2()).map(move |level| Self {
            // They run along its longer side.
            corner: if width >= height {
                [left + width - (width >> (level - 1)), top + height]
            } else {
                [left + width, top + height - (height >> (level - 1))]
            },
            size: [width, height].map(|side| (side >> level).max(1)),
        });
        std::iter::once(self).chain(coarser)
    }

    /// The size of the rectangle that holds all its levels.
    pub fn extent(self) -> [u32; 2] {
        let end = |axis: usize| self.levels().map(|level| level.corner[axis] + level.size[axis]).fold(0, u32::max);
        [0, 1].map(|axis| end(axis) - self.corner[axis])
    }
}

/// The layout of some pictures in one texture.
///
/// ```
/// use particle_core::atlas::Atlas;
///
/// let pictures = [([2, 2], vec![[255, 0, 0, 255]; 4]), ([4, 1], vec![[0, 0, 255, 128]; 4])];
/// let atlas = Atlas::pack(&pictures.each_ref().map(|(size, _)| *size));
/// let [width, height] = atlas.size();
/// let mut texels = vec![[0; 4]; (width * height) as usize];
/// for (index, (_, picture)) in pictures.iter().enumerate() {
///     atlas.paint(index, picture, &mut texels);
/// }
///
/// let [left, top] = atlas.places()[1].corner;
/// assert_eq!(texels[(top * width + left) as usize], [0, 0, 128, 128]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    size: [u32; 2],
    places: Vec<Place>,
}

impl Atlas {
    /// Lays out pictures of these widths and heights, in a near-square texture of 4096 a side or less if they fit one.
    pub fn pack(sizes: &[[u32; 2]]) -> Self {
        Self::pack_within(sizes, &Vec::from_iter(sizes.iter().map(|&size| Place::new(size).extent())))
    }

    /// The same, giving each picture a rectangle of this extent, which need not hold its mip levels.
    #[doc(hidden)]
    pub fn pack_within(sizes: &[[u32; 2]], extents: &[[u32; 2]]) -> Self {
        let mut order = Vec::from_iter(0..sizes.len());
        sort_few(&mut order, |&a, &b| extents[b][1].cmp(&extents[a][1]));
        let in_rows = |width: u32| {
            let mut atlas = Self { size: [1, 1], places: sizes.iter().map(|&size| Place::new(size)).collect() };
            let [mut left, mut top] = [0, 0];
            for &index in &order {
                let [across, down] = extents[index];
                if left + across > width {
                    [left, top] = [0, atlas.size[1]];
                }
                atlas.places[index].corner = [left, top];
                left += across;
                atlas.size = [atlas.size[0].max(left), atlas.size[1].max(top + down)];
            }
            atlas
        };
        let widest = extents.iter().map(|extent| extent[0]).fold(1, u32::max);
        let cost = |Self { size: [width, height], .. }: &Self| (SAFE_SIDE.max(*width.max(height)), width + height);
        let wider = (6..=14).map(|power| 1 << power).filter(|&width| width > widest).map(in_rows);
        wider.fold(in_rows(widest), |best, next| std::cmp::min_by_key(best, next, cost))
    }

    /// The texture's width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Where each picture lies, in the order of their sizes.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Writes one picture and its mip levels into the texture's texels, premultiplied. Both are in rows from the top.
    ///
    /// # Panics
    ///
    /// If there is no such picture, or if it or the texture has too few texels.
    pub fn paint(&self, index: usize, straight: &[Rgba], texels: &mut [Rgba]) {
        let place = self.places[index];
        let mut picture: Vec<_> = straight.iter().map(|&texel| premultiplied(texel)).collect();
        for Place { corner: [left, top], size } in place.levels() {
            let [width, height] = size.map(|side| side as usize);
            for row in 0..height {
                let first = (top as usize + row) * self.size[0] as usize + left as usize;
                texels[first..][..width].copy_from_slice(&picture[row * width..][..width]);
            }
            picture = halved(size, &picture);
        }
    }
}

/// Multiplies red, green and blue by alpha.
#[doc(hidden)]
#[inline]
pub fn premultiplied([red, green, blue, alpha]: Rgba) -> Rgba {
    let scaled = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// The next mip level. Each texel is the mean of four.
#[doc(hidden)]
pub fn halved(size: [u32; 2], texels: &[Rgba]) -> Vec<Rgba> {
    let [width, height] = size.map(|side| side as usize);
    if width == 0 || height == 0 {
        return Vec::new();
    }
    let mut means = Vec::with_capacity((width / 2).max(1) * (height / 2).max(1));
    for row in 0..(height / 2).max(1) {
        let [upper, lower] = [2 * row, (2 * row + 1).min(height - 1)].map(|row| &texels[row * width..][..width]);
        means.extend((0..(width / 2).max(1)).map(|column| {
            let [left, right] = [2 * column, (2 * column + 1).min(width - 1)];
            let four = [upper[left], upper[right], lower[left], lower[right]];
            let sum = |channel: usize| four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
            // Ties go to even, or every level would be a little brighter than the last.
            std::array::from_fn(sum).map(|sum| ((sum + 1 + (sum >> 2 & 1)) / 4) as u8)
        }));
    }
    means
}
