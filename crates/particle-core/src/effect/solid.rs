//! Colliders, and where a straight move first touches one.

use crate::math::{direction, lerp, tame, tame_vector};
use crate::model::{Bounds, Collider, ColliderShape};
use crate::simd::{self, Vec3x4};
use glam::Vec3;
use wide::f32x4;

#[derive(Clone, Copy)]
enum Form {
    Plane {
        point: Vec3,
        normal: Vec3,
    },
    Ball {
        centre: Vec3,
        radius: f32,
    },
    Box {
        min: Vec3,
        max: Vec3,
    },
    /// Everything outside a box.
    Outside {
        min: Vec3,
        max: Vec3,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Solid {
    form: Form,
    pub bounce: f32,
    pub friction: f32,
    pub kills: bool,
}

pub(crate) struct Contact {
    /// The share of the move that comes before it.
    pub along: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Solid {
    pub fn collider(collider: &Collider, planar: bool) -> Self {
        let position = tame_vector(collider.position, planar);
        let form = match collider.shape {
            ColliderShape::Plane => {
                Form::Plane { point: position, normal: direction(collider.normal, planar, Vec3::Y) }
            }
            ColliderShape::Sphere => Form::Ball { centre: position, radius: collider.radius.map_or(1.0, tame) },
            ColliderShape::Box => {
                let half = tame_vector(collider.size.unwrap_or([1.0; 3]), planar) / 2.0 + endless_depth(planar);
                Form::Box { min: position - half, max: position + half }
            }
        };
        Self { form, bounce: tame(collider.bounce), friction: tame(collider.friction), kills: collider.kill }
    }

    pub fn bounds(bounds: &Bounds, planar: bool) -> Self {
        let (min, max) = (tame_vector(bounds.min, planar), tame_vector(bounds.max, planar));
        Self { form: Form::Outside { min, max }, bounce: 0.0, friction: 0.0, kills: true }
    }

    /// Leaving the bounds is a death, not a collision.
    pub fn is_collider(&self) -> bool {
        !matches!(self.form, Form::Outside { .. })
    }

    /// How far clear of a contact a particle must be put for rounding errors not to leave it inside.
    pub fn skin(&self, contact: &Contact) -> f32 {
        let own = match self.form {
            Form::Plane { point, normal } => point.abs().dot(normal.abs()),
            Form::Ball { radius, .. } => radius,
            Form::Box { .. } | Form::Outside { .. } => 0.0,
        };
        (contact.point.abs().dot(contact.normal.abs()) + own + 1.0) * 1e-6
    }

    /// A bit for each of four moves that may touch the solid. Most are ruled out here, without a sweep.
    #[inline(always)]
    pub fn may_touch(&self, from: Vec3x4, to: Vec3x4) -> u32 {
        let (low, high) = (from.zip(to, simd::min), from.zip(to, simd::max));
        let overlaps = |min, max| Vec3x4::splat(min).all_at_most(high) & low.all_at_most(Vec3x4::splat(max));
        let mask = match self.form {
            Form::Plane { point, normal } => {
                let below = |at: Vec3x4| (at - Vec3x4::splat(point)).dot(Vec3x4::splat(normal)).simd_lt(f32x4::ZERO);
                below(from) | below(to)
            }
            Form::Ball { centre, radius } => overlaps(centre - radius, centre + radius),
            Form::Box { min, max } => overlaps(min, max),
            Form::Outside { min, max } => !(Vec3x4::splat(min).all_at_most(low) & high.all_at_most(Vec3x4::splat(max))),
        };
        mask.to_bitmask()
    }

    /// Tests the whole move, so that nothing tunnels. A move that starts inside touches the nearest surface at once.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Option<Contact> {
        match self.form {
            Form::Plane { point, normal } => {
                let (above, above_after) = ((from - point).dot(normal), (to - point).dot(normal));
                if above < 0.0 {
                    return Some(Contact { along: 0.0, point: from - normal * above, normal });
                }
                let along = (above_after < 0.0).then(|| above / (above - above_after))?;
                // A long move's rounding errors could leave this well behind the plane.
                let near = lerp(from, to, along);
                Some(Contact { along, point: near - normal * (near - point).dot(normal), normal })
            }
            Form::Ball { centre, radius } => sweep_ball(from - centre, to - from, radius).map(|along| {
                let normal = (lerp(from, to, along) - centre).normalize_or(Vec3::Y);
                Contact { along, point: centre + normal * radius, normal }
            }),
            Form::Box { min, max } => sweep_box(from, to, min, max),
            Form::Outside { min, max } => {
                let holds = |point: Vec3| point.cmpge(min).all() && point.cmple(max).all();
                let exit = |axis: usize| {
                    let wall = to[axis].max(min[axis]).min(max[axis]);
                    if wall == to[axis] { 1.0 } else { (wall - from[axis]) / (to[axis] - from[axis]) }
                };
                let along = match (holds(from), holds(to)) {
                    (true, true) => return None,
                    (true, false) => exit(0).min(exit(1)).min(exit(2)),
                    (false, _) => 0.0,
                };
                Some(Contact { along, point: lerp(from, to, along), normal: Vec3::ZERO })
            }
        }
    }
}

/// Gives a 2D box a depth whose faces no particle is ever near.
fn endless_depth(planar: bool) -> Vec3 {
    if planar { Vec3::Z * 1e18 } else { Vec3::ZERO }
}

fn sweep_ball(offset: Vec3, travel: Vec3, radius: f32) -> Option<f32> {
    if offset.length_squared() < radius * radius {
        return Some(0.0);
    }
    let length = travel.length();
    let heading = travel.try_normalize()?;
    let closest = -offset.dot(heading);
    let depth_squared = radius * radius - (offset + heading * closest).length_squared();
    let distance = (closest > 0.0 && depth_squared > 0.0).then(|| closest - depth_squared.sqrt())?;
    (distance <= length).then(|| (distance / length).max(0.0))
}

fn sweep_box(from: Vec3, to: Vec3, min: Vec3, max: Vec3) -> Option<Contact> {
    if from.cmpgt(min).all() && from.cmplt(max).all() {
        let faces = (0..3)
            .flat_map(|axis| [(from[axis] - min[axis], -Vec3::AXES[axis]), (max[axis] - from[axis], Vec3::AXES[axis])]);
        let (depth, normal) = faces.min_by(|a, b| a.0.total_cmp(&b.0))?;
        return Some(Contact { along: 0.0, point: from + normal * depth, normal });
    }
    let (mut enter, mut leave, mut normal) = (f32::MIN, 1.0_f32, Vec3::ZERO);
    for axis in 0..3 {
        let travel = to[axis] - from[axis];
        if travel == 0.0 {
            if from[axis] <= min[axis] || from[axis] >= max[axis] {
                return None;
            }
            continue;
        }
        let (near, far) = if travel > 0.0 { (min[axis], max[axis]) } else { (max[axis], min[axis]) };
        let at = (near - from[axis]) / travel;
        if at > enter {
            (enter, normal) = (at, Vec3::AXES[axis] * -travel.signum());
        }
        leave = leave.min((far - from[axis]) / travel);
    }
    let face = Vec3::select(normal.cmpgt(Vec3::ZERO), max, min);
    let point = || Vec3::select(normal.cmpne(Vec3::ZERO), face, lerp(from, to, enter));
    (enter >= 0.0 && enter <= leave).then(|| Contact { along: enter, point: point(), normal })
}
