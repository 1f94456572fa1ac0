//! Keeps the children of a particle that has hit something on the open side of it.

use crate::effect::solid::{Solid, first_contact};
use glam::Vec3;

/// A birthplace that is still blocked after this many reflections is in a tight corner, and moves to the parent.
const MAX_REFLECTIONS: usize = 4;

/// Mirrors a vector that points into a surface.
fn mirror_outward(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * (2.0 * vector.dot(normal).min(0.0))
}

/// A child's position and velocity, mirrored to the parent's side of the child's own solids. The velocity is mirrored
/// only by a surface that would kill it at once; off any other, it bounces as usual.
pub(super) fn on_open_side(solids: &[Solid], parent: Vec3, position: Vec3, mut velocity: Vec3) -> (Vec3, Vec3) {
    let open = |solid: &Solid| solid.sweep(parent, parent).is_none();
    if !solids.iter().all(open) {
        return (position, velocity);
    }
    let mut to = position;
    for solid in solids {
        let Some(normal) = solid.normal_at(parent) else { continue };
        to = parent + mirror_outward(to - parent, normal);
        if solid.kills {
            velocity = mirror_outward(velocity, normal);
        }
    }
    let mut from = parent;
    for _ in 0..=MAX_REFLECTIONS {
        let Some((which, contact)) = first_contact(solids, from, to) else { return (to, velocity) };
        from = solids[which].clear_of(&contact);
        to = from + mirror_outward(to - contact.point, contact.normal);
    }
    (parent, velocity)
}
