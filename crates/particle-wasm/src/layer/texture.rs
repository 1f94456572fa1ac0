//! A sprite, premultiplied, in the layout that is fastest to sample.

use glam::Vec2;
use std::rc::Rc;

/// Fetching is most of a sample's cost. So where few channels differ, as in every built-in sprite, a word holds one
/// channel of all four texels that a sample blends.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// One word a texel, for its alpha.
    White,
    /// Two words a texel, for its shade and its alpha.
    Grey,
    /// One word a texel, of plain RGBA.
    Color,
}

/// A sprite and its halvings. Clones share them.
#[derive(Clone)]
pub struct Texture {
    pub levels: Rc<[Level]>,
    pub kind: Kind,
}

pub struct Level {
    pub width: usize,
    height: usize,
    pub texels: Vec<[u8; 4]>,
}

impl Level {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// A texel and those to its right, below it, and both.
    fn square(&self, x: usize, y: usize) -> [[u8; 4]; 4] {
        let at = |x: usize, y: usize| self.texels[y.min(self.height - 1) * self.width + x.min(self.width - 1)];
        [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
    }

    fn halved(&self) -> Option<Self> {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mean = |index: usize| {
            let square = self.square(index % width * 2, index / width * 2);
            let mean = |channel: usize| square.iter().map(|texel| f32::from(texel[channel])).sum::<f32>() / 4.0;
            [0, 1, 2, 3].map(|channel| mean(channel).round_ties_even() as u8)
        };
        (self.texels.len() > 1).then(|| Self { width, height, texels: (0..width * height).map(mean).collect() })
    }

    fn pack(&mut self, channels: &[usize]) {
        let squares = (0..self.texels.len()).map(|index| self.square(index % self.width, index / self.width));
        let words = |square: [[u8; 4]; 4]| channels.iter().map(move |&channel| square.map(|texel| texel[channel]));
        self.texels = squares.flat_map(words).collect();
    }
}

impl Texture {
    pub fn new(straight: &[u8], width: usize, height: usize) -> Self {
        let premultiply = |&[r, g, b, a]: &[u8; 4]| {
            [r, g, b, 255].map(|channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8)
        };
        let texels: Vec<_> = straight.as_chunks().0.iter().map(premultiply).collect();
        let (kind, channels): (_, &[usize]) = if texels.iter().all(|texel| *texel == [texel[3]; 4]) {
            (Kind::White, &[3])
        } else if texels.iter().all(|&[r, g, b, _]| r == g && g == b) {
            (Kind::Grey, &[0, 3])
        } else {
            (Kind::Color, &[])
        };
        let mut levels: Vec<_> = std::iter::successors(Some(Level { width, height, texels }), Level::halved).collect();
        levels.iter_mut().filter(|_| kind != Kind::Color).for_each(|level| level.pack(channels));
        Self { levels: levels.into(), kind }
    }

    /// What a pixel of it costs, in pixels of the disc.
    pub fn cost(&self) -> f32 {
        match self.kind {
            Kind::White => 3.0,
            Kind::Grey => 4.0,
            Kind::Color => 7.0,
        }
    }
}
