//! The box around what a draw list holds.

use super::{MeshInstance, Quad};
use wide::f32x4;

/// The lowest corner, and then the highest. With nothing in it, they are infinite and the wrong way round.
#[expect(clippy::disallowed_methods, reason = "platforms differ only in the sign of a zero, which no box shows")]
pub fn bounds(quads: &[Quad], instances: &[MeshInstance]) -> [[f32; 3]; 2] {
    let mut low = [f32x4::splat(f32::INFINITY); 3];
    let mut high = [f32x4::splat(f32::NEG_INFINITY); 3];
    for &Quad { x, y, z, .. } in quads {
        for (axis, corners) in [x, y, z].map(f32x4::from_array).into_iter().enumerate() {
            low[axis] = low[axis].fast_min(corners);
            high[axis] = high[axis].fast_max(corners);
        }
    }
    for instance in instances {
        // Every mesh lies between −1 and 1.
        for (axis, [x, y, z, centre]) in instance.rows.into_iter().enumerate() {
            let reach = x.abs() + y.abs() + z.abs();
            low[axis] = low[axis].fast_min((centre - reach).into());
            high[axis] = high[axis].fast_max((centre + reach).into());
        }
    }
    [
        low.map(|lanes| lanes.to_array().into_iter().fold(f32::INFINITY, f32::min)),
        high.map(|lanes| lanes.to_array().into_iter().fold(f32::NEG_INFINITY, f32::max)),
    ]
}
