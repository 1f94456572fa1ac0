//! Who is looking.

use crate::boundary::{Flags, Tagged, finite};
use crate::status::{Outcome, bad_argument};
use glam::Vec3;
use particle_core::View;

/// The camera is at `eye`. Otherwise the projection is parallel.
pub const PARTICLE_VIEW_PERSPECTIVE: u32 = 1;
/// Uses `tint`.
pub const PARTICLE_VIEW_TINT: u32 = 2;
/// For `particle_play_frame`: the renderer draws meshes. Otherwise each is a quad of about its size.
pub const PARTICLE_VIEW_MESHES: u32 = 4;

/// A camera. Quads face it, are sorted for it, and fade if it sees them as less than a pixel.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleView {
    pub size: u32,
    /// Any of `PARTICLE_VIEW_*`.
    pub flags: u32,
    /// The pixels that one world unit spans. In perspective that is at one unit of depth: half the viewport's height
    /// over the tangent of half its field of view.
    pub pixels_per_unit: f32,
    pub eye: [f32; 3],
    /// The screen's axes in the world. If both are zero, they are x and y.
    pub right: [f32; 3],
    pub up: [f32; 3],
    /// Multiplies every particle's red, green, blue and opacity.
    pub tint: [f32; 4],
}

// SAFETY: it starts with its size, and holds only numbers.
unsafe impl Tagged for ParticleView {}

/// A checked view.
pub struct Camera {
    pub view: View,
    pixels_per_unit: f32,
    /// In perspective, where it is and the way that it looks.
    sight: Option<[Vec3; 2]>,
}

impl Camera {
    pub fn new(given: ParticleView) -> Outcome<Self> {
        let flags = Flags::new(given.flags, 2 * PARTICLE_VIEW_MESHES - 1)?;
        let pixels_per_unit = given.pixels_per_unit;
        if !(pixels_per_unit > 0.0 && pixels_per_unit.is_finite()) {
            return bad_argument(format!(
                "`pixels_per_unit` is {pixels_per_unit}; give the pixels that one unit spans"
            ));
        }
        let axes = [given.right, given.up].map(Vec3::from);
        let [right, up] = if axes == [Vec3::ZERO; 2] { [Vec3::X, Vec3::Y] } else { axes.map(Vec3::normalize_or_zero) };
        let Some(forward) = up.cross(right).try_normalize() else {
            return bad_argument("`right` and `up` do not span a screen; give two vectors at right angles");
        };
        let eye = flags.has(PARTICLE_VIEW_PERSPECTIVE).then(|| finite(given.eye, "eye")).transpose()?;
        let mut view = match eye {
            Some(eye) => View::perspective(eye, right.into(), up.into(), pixels_per_unit),
            None => View::orthographic(right.into(), up.into(), pixels_per_unit),
        };
        view.meshes = flags.has(PARTICLE_VIEW_MESHES);
        if flags.has(PARTICLE_VIEW_TINT) {
            view.tint = finite(given.tint, "tint")?;
        }
        Ok(Self { view, pixels_per_unit, sight: eye.map(|eye| [eye.into(), forward]) })
    }

    /// The pixels that one unit spans at a point.
    pub fn pixels_at(&self, point: Vec3) -> f32 {
        self.pixels_per_unit / self.sight.map_or(1.0, |[eye, forward]| (point - eye).dot(forward).max(1e-6))
    }
}
