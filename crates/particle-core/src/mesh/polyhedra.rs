//! The built-in meshes that have flat faces.

use super::area_vector;
use super::builtin::Builder;
use crate::random::{Attribute, Draws};
use glam::Vec3;

/// Chosen by eye, for a lump with no deep hollow.
const ROCK_SEED: u64 = 11;
const ROCK_PROPORTIONS: Vec3 = Vec3::new(1.0, 0.72, 0.86);

pub(super) fn cube() -> Builder {
    let mut builder = Builder::default();
    let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
    for (normal, up) in sides.into_iter().chain([(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]) {
        let right = up.cross(normal);
        let [a, b, c, d] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[u, v]| builder.vertex(normal + right * (2.0 * u - 1.0) + up * (2.0 * v - 1.0), normal, [u, v]));
        builder.triangles.extend([[a, b, c], [a, c, d]]);
    }
    builder
}

/// An octahedron with each face cut in four, and each corner then moved at random.
pub(super) fn rock() -> Builder {
    let roughen = |corner: Vec3| {
        let key = (corner * 2.0 + 2.0).dot(Vec3::new(1.0, 5.0, 25.0)) as u64;
        let draws = Draws(key << 8 | ROCK_SEED);
        let shift = [Attribute::PositionA, Attribute::PositionB, Attribute::PositionC].map(|axis| draws.signed(axis));
        (corner.normalize() + Vec3::from(shift) * 0.3).normalize()
            * (0.9 + 0.1 * draws.signed(Attribute::Size))
            * ROCK_PROPORTIONS
    };
    let faces = bipyramid([Vec3::Y, Vec3::NEG_Y], [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X]);
    let quartered = faces.flat_map(|[a, b, c]| {
        let [ab, bc, ca] = [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    });
    faceted(quartered.map(|face| face.map(roughen)))
}

pub(super) fn shard() -> Builder {
    let tips = [Vec3::new(0.12, 1.0, 0.0), Vec3::new(-0.1, -1.0, 0.0)];
    let waist = [[0.02, -0.2, 0.11], [0.42, -0.45, 0.0], [-0.05, -0.3, -0.11], [-0.42, -0.05, 0.0]];
    faceted(bipyramid(tips, waist.map(Vec3::from)))
}

/// The waist runs counter-clockwise, seen from the top.
fn bipyramid([top, bottom]: [Vec3; 2], waist: [Vec3; 4]) -> impl Iterator<Item = [Vec3; 3]> {
    let edges = (0..4).map(move |corner| (waist[corner], waist[(corner + 1) % 4]));
    edges.flat_map(move |(from, to)| [[from, to, top], [to, from, bottom]])
}

/// Each face takes the sprite from the side of a cube that it most nearly faces.
fn faceted(faces: impl Iterator<Item = [Vec3; 3]>) -> Builder {
    let mut builder = Builder::default();
    for face in faces {
        let normal = area_vector(face).normalize();
        let [across, up] = [[2, 1], [0, 2], [0, 1]][normal.abs().max_position()];
        let uv = |corner: Vec3| [0.5 + corner[across] / 2.0, 0.5 + corner[up] / 2.0];
        let triangle = face.map(|corner| builder.vertex(corner, normal, uv(corner)));
        builder.triangles.push(triangle);
    }
    builder
}
