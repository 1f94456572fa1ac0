//! Premultiplied pixels, and the lines and boxes that annotate them.

use crate::{Error, Image};
use glam::{IVec2, Vec2};

/// Straight RGBA.
pub(crate) type Rgba = [u8; 4];

/// Pixels as a [`Backend`](crate::Backend) draws them: premultiplied, and with an alpha that leaves out added light.
#[derive(Clone, Default)]
pub(crate) struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn filled([width, height]: [u32; 2], pixel: [u8; 4]) -> Self {
        Self { width, height, pixels: vec![pixel; width as usize * height as usize] }
    }

    /// Leaves the contents for the caller to overwrite.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        let count = width as usize * height as usize;
        let more = count.saturating_sub(self.pixels.len());
        self.pixels.try_reserve_exact(more).map_err(|_| Error::Memory(width, height))?;
        self.pixels.resize(count, [0; 4]);
        self.width = width;
        self.height = height;
        Ok(())
    }

    pub fn extent(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// Raises each alpha to carry the light that was added there.
    pub fn raise_alpha(&mut self) {
        self.pixels.iter_mut().for_each(|pixel| pixel[3] = alpha(*pixel));
    }

    /// Converts to straight alpha, such that laying it over black gives back the same red, green and blue.
    pub fn unpremultiply(&mut self) {
        for pixel in self.pixels.iter_mut().filter(|pixel| pixel[3] != 255 && **pixel != [0; 4]) {
            let alpha = alpha(*pixel);
            let [r, g, b, _] = *pixel;
            let gain = 255.0 / f32::from(alpha);
            let [r, g, b] = [r, g, b].map(|channel| (f32::from(channel) * gain + 0.5) as u8);
            *pixel = [r, g, b, alpha];
        }
    }

    pub fn into_image(mut self) -> Image {
        self.unpremultiply();
        Image { width: self.width, height: self.height, rgba: self.pixels.into_flattened() }
    }

    /// Composites `top`, which must fit, over this picture.
    pub fn composite(&mut self, top: &Self, [left, first_row]: [u32; 2]) {
        let rows = self.pixels.chunks_mut(self.width as usize).skip(first_row as usize);
        for (row, top) in rows.zip(top.pixels.chunks(top.width as usize)) {
            row[left as usize..].iter_mut().zip(top).for_each(|(pixel, &top)| *pixel = over(top, *pixel));
        }
    }

    pub fn blend_pixel(&mut self, at: IVec2, [r, g, b, opacity]: Rgba, coverage: f32) {
        if (0..self.width as i32).contains(&at.x) && (0..self.height as i32).contains(&at.y) {
            let alpha = (f32::from(opacity) * coverage + 0.5) as u8;
            let pixel = &mut self.pixels[at.y as usize * self.width as usize + at.x as usize];
            *pixel = over([r, g, b, 255].map(|channel| multiply(channel, alpha)), *pixel);
        }
    }

    pub fn rectangle(&mut self, corner: Vec2, extent: Vec2, color: Rgba) {
        let [from, to] = [corner, corner + extent].map(|at| at.round().clamp(Vec2::ZERO, self.extent()).as_ivec2());
        for y in from.y..to.y {
            (from.x..to.x).for_each(|x| self.blend_pixel(IVec2::new(x, y), color, 1.0));
        }
    }

    /// Draws a smooth line, whose ends may be far outside the picture.
    pub fn line(&mut self, ends: [Vec2; 2], thickness: f32, color: Rgba) {
        let run = (ends[1] - ends[0]).abs();
        let is_steep = run.y > run.x;
        let transposed = |at: Vec2| if is_steep { Vec2::new(at.y, at.x) } else { at };
        let [from, to] = ends.map(|end| transposed(end).as_dvec2());
        let slope = (to.y - from.y) / (to.x - from.x);
        let extent = transposed(self.extent());
        let half = thickness * (1.0 + slope * slope).sqrt() as f32 / 2.0;
        let [first, last] =
            [from.x.min(to.x), from.x.max(to.x)].map(|x| (x as f32).clamp(0.0, extent.x).round() as i32);
        for x in first..last {
            let y = ((from.y + (f64::from(x) + 0.5 - from.x) * slope) as f32).clamp(-16.0, extent.y + 16.0);
            for row in (y - half).floor() as i32..(y + half).ceil() as i32 {
                let coverage = (y + half).min(row as f32 + 1.0) - (y - half).max(row as f32);
                self.blend_pixel(transposed(IVec2::new(x, row).as_vec2()).as_ivec2(), color, coverage);
            }
        }
    }
}

fn alpha([r, g, b, coverage]: [u8; 4]) -> u8 {
    r.max(g).max(b).max(coverage)
}

pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| top[channel].saturating_add(multiply(under[channel], 255 - top[3])))
}
