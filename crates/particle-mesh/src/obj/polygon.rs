//! Cuts a face into triangles, by clipping its ears.
//!
//! The time is at most quadratic in the corners, whatever they are. The usual libraries are faster on maps, but cubic
//! on a face that crosses itself.

use glam::{DVec2, DVec3};

/// Gives two triangles fewer than there are corners, wound as the face is. A convex face becomes a fan.
pub fn triangulate(corners: &[DVec3]) -> Vec<[usize; 3]> {
    let points = flattened(corners);
    let mut ring: Vec<_> = (0..corners.len()).collect();
    let turn = |[a, b, c]: [DVec2; 3]| (b - a).perp_dot(c - a);
    let shape = |ring: &[usize], at: usize| ear_at(ring, at).map(|corner| points[corner]);
    // If any corner is within an ear, one of these is.
    let dents: Vec<_> = (0..ring.len()).filter(|&at| turn(shape(&ring, at)) <= 0.0).map(|at| points[at]).collect();
    let is_ear = |[a, b, c]: [DVec2; 3]| {
        let is_within = |&dent: &DVec2| {
            turn([c, a, dent]) >= 0.0
                && turn([a, b, dent]) >= 0.0
                && turn([b, c, dent]) >= 0.0
                && ![a, b, c].contains(&dent)
        };
        turn([a, b, c]) > 0.0 && !dents.iter().any(is_within)
    };

    let mut ears: Vec<_> = (0..ring.len()).map(|at| is_ear(shape(&ring, at))).collect();
    let mut triangles = Vec::new();
    while ring.len() > 2 {
        // A face that crosses itself may have no ear.
        let at = (1..ring.len()).chain([0]).find(|&at| ears[at]).unwrap_or(1);
        triangles.push(ear_at(&ring, at));
        ring.remove(at);
        ears.remove(at);
        for neighbour in [at + ring.len() - 1, at].map(|at| at % ring.len()) {
            ears[neighbour] = is_ear(shape(&ring, neighbour));
        }
    }
    triangles
}

fn ear_at(ring: &[usize], at: usize) -> [usize; 3] {
    [at + ring.len() - 1, at, at + 1].map(|at| ring[at % ring.len()])
}

/// The face as it is seen along its normal's nearest axis, from the side on which it is counter-clockwise.
fn flattened(corners: &[DVec3]) -> Vec<DVec2> {
    let normal: DVec3 = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum();
    let axis = normal.abs().max_position();
    let flatten = |corner: &DVec3| DVec2::new(corner[(axis + 1) % 3] * normal[axis].signum(), corner[(axis + 2) % 3]);
    corners.iter().map(flatten).collect()
}
