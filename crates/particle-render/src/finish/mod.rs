//! Turns a back end's float pixels into a picture, with bloom or from linear light.

mod bloom;

use crate::picture::{Picture, multiply};
use crate::srgb;
use glam::{Vec2, Vec3A, Vec4};
use particle_core::model::Color;

/// In a flipbook, a halo fades out over this fraction of the frame next to each edge.
const EDGE_FADE: f32 = 0.12;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finish {
    /// The bloom's strength, or 0 for none.
    pub bloom: f32,
    pub linear: bool,
}

/// What is behind the particles.
#[derive(Clone, Copy)]
pub(crate) enum Ground {
    Opaque(Color),
    /// The picture is transparent, and will be exact when it is laid over this colour.
    Matte(Color),
    /// The same over black, for a sprite, whose edges must not show.
    Sprite,
}

impl Finish {
    pub fn needs_floats(self) -> bool {
        self.bloom > 0.0 || self.linear
    }

    /// Overwrites `picture` from `floats`, which hold the effect alone. Returns whether anything bloomed.
    pub fn resolve(self, floats: &[[f32; 4]], ground: Ground, picture: &mut Picture) -> bool {
        let size = [picture.width as usize, picture.height as usize];
        let mut halo = (self.bloom > 0.0).then(|| bloom::halo(floats, size, self.bloom)).flatten();
        if let (Some(halo), Ground::Sprite) = (&mut halo, ground) {
            fade_edges(&mut halo.pixels, size);
        }
        let color = match ground {
            Ground::Opaque(color) | Ground::Matte(color) => color,
            Ground::Sprite => Color([0; 3]),
        };
        let under = Vec3A::from(if self.linear { srgb::decode(color) } else { color.to_unit().into() });
        let show = |float: [f32; 4]| {
            let light = (Vec3A::from_vec4(Vec4::from(float)) + under * (1.0 - float[3])).min(Vec3A::ONE);
            if self.linear { light.map(srgb::encode) } else { light }
        };
        let empty = show([0.0; 4]);

        for (index, (pixel, &float)) in picture.pixels.iter_mut().zip(floats).enumerate() {
            let mut shown = if Vec4::from(float) == Vec4::ZERO { empty } else { show(float) };
            if let Some(halo) = &halo {
                // Screened on with its hue kept, so that it whitens nothing and adds little to a light background.
                let glow = halo.pixels[index];
                shown += (1.0 - shown) * (glow / (glow.max_element() + 1.0));
            }
            let [r, g, b] = (shown * 255.0 + 0.5).to_array().map(|level| level as u8);
            *pixel = [r, g, b, 255];
            if !matches!(ground, Ground::Opaque(_)) {
                let alpha = (float[3] * 255.0 + 0.5) as u8;
                let own = |channel: usize| pixel[channel].saturating_sub(multiply(color.0[channel], 255 - alpha));
                *pixel = [own(0), own(1), own(2), alpha];
            }
        }
        halo.is_some()
    }
}

fn fade_edges(halo: &mut [Vec3A], [width, height]: [usize; 2]) {
    let last = (Vec2::new(width as f32, height as f32) - 1.0).max(Vec2::ONE);
    for (y, row) in halo.chunks_mut(width).enumerate() {
        for (x, glow) in row.iter_mut().enumerate() {
            let at = Vec2::new(x as f32, y as f32) / last;
            let inside = (at.min(1.0 - at) / EDGE_FADE).min(Vec2::ONE);
            *glow *= (inside * inside * (3.0 - 2.0 * inside)).element_product();
        }
    }
}
