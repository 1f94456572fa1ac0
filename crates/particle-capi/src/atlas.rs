//! An effect's sprites in one texture that needs no shader of ours.
//!
//! Each mip level is a picture of its own, inside a border that repeats its edge. So a vertex's UV can choose a level,
//! and can lie on the level's very edge.

use particle_core::{Effect, atlas};
use particle_render::Sprites;

/// The side of the disc's picture, which our own shaders work out instead.
const DISC_SIDE: u32 = 256;

type Level = ([u32; 2], Vec<[u8; 4]>);

pub struct Atlas {
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
    /// The disc is the first, and also stands for any that is missing.
    sprites: Vec<Option<Sprite>>,
}

pub struct Sprite {
    /// In texels, at its largest.
    pub size: [f32; 2],
    /// Each level's left, top, width and height, as UVs.
    pub levels: Vec<[f32; 4]>,
}

impl Atlas {
    pub fn new(effect: &Effect, sprites: &Sprites) -> Self {
        let levels_of = |index: usize| match sprites.get(index as u32) {
            Some(texture) => texture.levels().map(|(size, bytes)| (size, bytes.as_chunks().0.to_vec())).collect(),
            None if index == 0 => disc(),
            None => Vec::new(),
        };
        let pictures: Vec<Vec<Level>> = (0..effect.sprites().len()).map(levels_of).collect();
        let bordered: Vec<_> = pictures.iter().flatten().map(|(size, _)| size.map(|side| side + 2)).collect();
        let layout = atlas::Atlas::pack_within(&bordered, &bordered);
        let size = layout.size();
        let mut packed = Self { size, texels: vec![[0; 4]; size[0] as usize * size[1] as usize], sprites: Vec::new() };
        let mut places = layout.places().iter();
        for picture in &pictures {
            let levels =
                picture.iter().zip(&mut places).map(|(level, place)| packed.paint(level, place.corner)).collect();
            packed.sprites.push(picture.first().map(|(size, _)| Sprite { size: size.map(|side| side as f32), levels }));
        }
        packed
    }

    /// A batch's sprite, and whether it is the disc.
    pub fn sprite(&self, index: u32) -> (&Sprite, bool) {
        match self.sprites.get(index as usize) {
            Some(Some(sprite)) => (sprite, index == 0),
            _ => self.sprite(0),
        }
    }

    /// Returns the level's place within its border.
    fn paint(&mut self, ([width, height], texels): &Level, [left, top]: [u32; 2]) -> [f32; 4] {
        for row in 0..height + 2 {
            let source = &texels[((row.clamp(1, *height) - 1) * width) as usize..][..*width as usize];
            let first = (top + row) as usize * self.size[0] as usize + left as usize;
            let bordered = source.first().into_iter().chain(source).chain(source.last());
            self.texels[first..].iter_mut().zip(bordered).for_each(|(texel, source)| *texel = *source);
        }
        let [across, down] = self.size.map(|side| side as f32);
        [(left + 1) as f32 / across, (top + 1) as f32 / down, *width as f32 / across, *height as f32 / down]
    }
}

/// One level serves every size, since it has no detail to lose.
fn disc() -> Vec<Level> {
    let texel = |index: u32| {
        let [x, y] = [index % DISC_SIDE, index / DISC_SIDE].map(|at| (at as f32 + 0.5) * 2.0 / DISC_SIDE as f32 - 1.0);
        [((1.0 - x.hypot(y)).max(0.0) * 255.0).round() as u8; 4]
    };
    vec![([DISC_SIDE; 2], (0..DISC_SIDE * DISC_SIDE).map(texel).collect())]
}
