//! The built-in meshes that are a profile turned about the upright axis. U runs round each, and V up its profile.

use super::builtin::Builder;
use crate::math::sin_cos;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// With this many sides, an outline 400 pixels across strays 0.6 pixels from its circle.
const SIDES: u32 = 40;
/// A cone's texture is skewed within each ring, and most in the one at its tip.
const CONE_RINGS: u32 = 8;
const TUBE_RADIUS: f32 = 0.25;

/// A point of a profile. x is its distance from the axis.
struct ProfilePoint {
    position: Vec2,
    normal: Vec2,
}

pub(super) fn sphere() -> Builder {
    turned(SIDES / 2, |v| {
        let (sin, cos) = sin_cos(PI * v);
        let normal = Vec2::new(if v < 1.0 { sin } else { 0.0 }, -cos);
        ProfilePoint { position: normal, normal }
    })
}

/// V starts on the inside, where its seam shows least.
pub(super) fn torus() -> Builder {
    turned(16, |v| {
        let (sin, cos) = sin_cos(TAU * v.fract());
        let normal = Vec2::new(-cos, -sin);
        ProfilePoint { position: Vec2::X * (1.0 - TUBE_RADIUS) + normal * TUBE_RADIUS, normal }
    })
}

pub(super) fn cylinder(is_capped: bool) -> Builder {
    let mut builder = turned(1, |v| ProfilePoint { position: Vec2::new(1.0, 2.0 * v - 1.0), normal: Vec2::X });
    if is_capped {
        cap(&mut builder, -1.0);
        cap(&mut builder, 1.0);
    }
    builder
}

pub(super) fn cone(is_capped: bool) -> Builder {
    let normal = Vec2::new(2.0, 1.0).normalize();
    let mut builder = turned(CONE_RINGS, |v| ProfilePoint { position: Vec2::new(1.0 - v, 2.0 * v - 1.0), normal });
    if is_capped {
        cap(&mut builder, -1.0);
    }
    builder
}

/// The direction of a side from the axis. The seam is at the back, and U runs to the right across the front.
fn spoke(side: u32) -> Vec3 {
    let (sin, cos) = sin_cos(TAU * (side % SIDES) as f32 / SIDES as f32);
    Vec3::new(-sin, 0.0, -cos)
}

fn turned(rings: u32, profile: impl Fn(f32) -> ProfilePoint) -> Builder {
    let mut builder = Builder::default();
    for ring in 0..=rings {
        let v = ring as f32 / rings as f32;
        let ProfilePoint { position, normal } = profile(v);
        for side in 0..=SIDES {
            let swept = |point: Vec2| spoke(side) * point.x + Vec3::Y * point.y;
            let corner = builder.vertex(swept(position), swept(normal), [side as f32 / SIDES as f32, v]);
            if ring > 0 && side > 0 {
                let below = corner - SIDES - 1;
                builder.triangles.extend([[below - 1, below, corner], [below - 1, corner, corner - 1]]);
            }
        }
    }
    builder
}

/// Closes the end at `y`, which is 1 or −1, with a disc that shows the whole sprite.
fn cap(builder: &mut Builder, y: f32) {
    let normal = Vec3::Y * y;
    let first = builder.vertices.len() as u32;
    for rim in (0..SIDES).map(spoke) {
        builder.vertex(rim + normal, normal, [0.5 + rim.x / 2.0, 0.5 - rim.z * y / 2.0]);
    }
    for corner in first + 2..first + SIDES {
        builder.triangles.push(if y > 0.0 { [first, corner - 1, corner] } else { [first, corner, corner - 1] });
    }
}
