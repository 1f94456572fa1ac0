//! Colliders, and where a straight move first touches one.

use super::obstacle::{Form, Obstacle};
use crate::math::{clamp_to_f32, clamp_to_vec3, direction, lerp};
use crate::model::{Bounds, Collider, ColliderShape};
use crate::simd::{self, Vec3x4};
use crate::transform::Transform;
use glam::Vec3;
use wide::f32x4;

/// The gap that is left between a particle and a surface, as a fraction of the coordinates that go into a test of it.
const SKIN: f32 = 1e-6;
/// The gap within which a particle is on a surface, likewise. In a corner, one surface's skin adds to the other's.
const TOUCH: f32 = 4.0 * SKIN;

/// A turned box is at least this thick, as a fraction of its width. Rounding would let particles through a flat one.
const THINNEST: f32 = 1e-4;

/// The spin that each contact takes from a particle that touches with its edge, unless the collider says otherwise.
const EDGE_SPIN_DAMPING: f32 = 0.3;

#[derive(Clone, PartialEq)]
pub(crate) enum Geometry {
    Plane {
        point: Vec3,
        normal: Vec3,
    },
    Sphere {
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
    Other(Obstacle),
}

impl Geometry {
    /// The same in another space.
    pub fn moved(&self, by: &Transform) -> Self {
        let is_upright = by.axes == Vec3::AXES && by.scale > 0.0;
        let turned = |form: fn(Vec3) -> Form, min: Vec3, max: Vec3| {
            let half = (max - min) / 2.0;
            let thickened = half.max(Vec3::splat(half.x.max(half.y) * THINNEST));
            Self::Other(Obstacle::new(form(thickened), by.after(&Transform::translation(min.midpoint(max)))))
        };
        match *self {
            Self::Plane { point, normal } => Self::Plane { point: by.point(point), normal: by.direction(normal) },
            Self::Sphere { centre, radius } => {
                Self::Sphere { centre: by.point(centre), radius: radius * by.scale.abs() }
            }
            Self::Box { min, max } if is_upright => Self::Box { min: by.point(min), max: by.point(max) },
            Self::Outside { min, max } if is_upright => Self::Outside { min: by.point(min), max: by.point(max) },
            Self::Box { min, max } => turned(Form::Box, min, max),
            Self::Outside { min, max } => turned(Form::Outside, min, max),
            Self::Other(ref obstacle) => Self::Other(obstacle.moved(by)),
        }
    }

    fn magnitude(&self) -> f32 {
        match self {
            Self::Plane { point, normal } => point.abs().dot(normal.abs()),
            Self::Sphere { radius, .. } => *radius,
            Self::Box { .. } | Self::Outside { .. } => 0.0,
            Self::Other(obstacle) => obstacle.magnitude(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Solid {
    pub(super) geometry: Geometry,
    /// The magnitude of the solid's coordinates, which adds to the rounding error of a test.
    pub(super) magnitude: f32,
    pub bounce: f32,
    pub friction: f32,
    pub kills: bool,
    /// The fraction of a particle's own radius that keeps it off the surface.
    pub particle_radius: f32,
    pub spin_damping: f32,
}

pub(crate) struct Contact {
    /// The fraction of the move that comes before it.
    pub fraction: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Solid {
    pub fn collider(collider: &Collider, planar: bool) -> Self {
        let position = clamp_to_vec3(collider.position, planar);
        let geometry = match collider.shape {
            ColliderShape::Plane => {
                Geometry::Plane { point: position, normal: direction(collider.normal, planar, Vec3::Y) }
            }
            ColliderShape::Sphere => {
                Geometry::Sphere { centre: position, radius: collider.radius.map_or(1.0, clamp_to_f32) }
            }
            ColliderShape::Box => {
                let half = clamp_to_vec3(collider.size.unwrap_or([1.0; 3]), planar) / 2.0 + infinite_depth(planar);
                Geometry::Box { min: position - half, max: position + half }
            }
        };
        let particle_radius = collider.particle_radius.map_or(0.0, clamp_to_f32);
        let default_damping = if particle_radius > 0.0 { EDGE_SPIN_DAMPING } else { 0.0 };
        Self {
            magnitude: geometry.magnitude(),
            geometry,
            bounce: clamp_to_f32(collider.bounce),
            friction: clamp_to_f32(collider.friction),
            kills: collider.kill,
            particle_radius,
            spin_damping: collider.spin_damping.map_or(default_damping, clamp_to_f32),
        }
    }

    pub fn bounds(bounds: &Bounds, planar: bool) -> Self {
        let min = clamp_to_vec3(bounds.min, planar) - infinite_depth(planar);
        let max = clamp_to_vec3(bounds.max, planar) + infinite_depth(planar);
        let geometry = Geometry::Outside { min, max };
        Self {
            geometry,
            magnitude: 0.0,
            bounce: 0.0,
            friction: 0.0,
            kills: true,
            particle_radius: 0.0,
            spin_damping: 0.0,
        }
    }

    /// Another shape that particles meet as they do this one.
    pub fn reshaped(&self, geometry: Geometry) -> Self {
        Self { magnitude: geometry.magnitude(), geometry, ..*self }
    }

    /// The same in another space.
    pub fn moved(&self, by: &Transform) -> Self {
        self.reshaped(self.geometry.moved(by))
    }

    /// The solid that the centre of a particle of this radius meets.
    #[inline]
    pub fn inflated(&self, radius: f32) -> Self {
        let by = radius * self.particle_radius;
        let geometry = match self.geometry {
            Geometry::Plane { point, normal } => Geometry::Plane { point: point + normal * by, normal },
            Geometry::Sphere { centre, radius } => Geometry::Sphere { centre, radius: radius + by },
            Geometry::Box { min, max } => Geometry::Box { min: min - by, max: max + by },
            Geometry::Outside { min, max } => Geometry::Outside { min, max },
            Geometry::Other(ref obstacle) => Geometry::Other(obstacle.inflated(by)),
        };
        Self { geometry, magnitude: self.magnitude + by, ..*self }
    }

    /// How far four points outside a collider are from it, and the directions away from it.
    #[inline(always)]
    pub fn distance(&self, at: Vec3x4) -> (f32x4, Vec3x4) {
        let from = |nearest: Vec3x4| {
            let offset = at - nearest;
            (offset.dot(offset).sqrt(), offset.unit())
        };
        match self.geometry {
            Geometry::Plane { point, normal } => {
                ((at - Vec3x4::splat(point)).dot(Vec3x4::splat(normal)), Vec3x4::splat(normal))
            }
            Geometry::Sphere { centre, radius } => {
                let (distance, normal) = from(Vec3x4::splat(centre));
                (distance - radius, normal)
            }
            Geometry::Box { min, max } | Geometry::Outside { min, max } => {
                from(at.zip(Vec3x4::splat(min), simd::max).zip(Vec3x4::splat(max), simd::min))
            }
            Geometry::Other(ref obstacle) => obstacle.gaps(at),
        }
    }

    /// Leaving the bounds is a death, not a collision.
    pub fn is_collider(&self) -> bool {
        match &self.geometry {
            Geometry::Other(obstacle) => !obstacle.is_outside(),
            geometry => !matches!(geometry, Geometry::Outside { .. }),
        }
    }

    /// A point just far enough from a contact for rounding errors not to leave it inside.
    pub fn clear_of(&self, contact: &Contact) -> Vec3 {
        let skin = (contact.point.abs().dot(contact.normal.abs()) + self.magnitude + 1.0) * SKIN;
        contact.point + contact.normal * skin
    }

    /// Its normal, if it is a plane.
    #[inline(always)]
    pub fn plane_normal(&self) -> Option<Vec3> {
        if let Geometry::Plane { normal, .. } = self.geometry { Some(normal) } else { None }
    }

    /// Sets four particles of these radii down on a plane. One that is already on it is not moved at all.
    #[inline(always)]
    pub fn onto_plane(&self, at: Vec3x4, radii: f32x4) -> Vec3x4 {
        let (gap, normal) = self.distance(at);
        let by = radii * self.particle_radius;
        let skin = (at.map(f32x4::abs).dot(normal.map(f32x4::abs)) + by + (self.magnitude + 1.0)) * SKIN;
        let shortfall = skin - (gap - by);
        at + normal * (shortfall & shortfall.abs().simd_gt(skin))
    }

    /// What [`clear_of`](Self::clear_of) gives, where four moves cross a plane.
    #[inline(always)]
    pub fn clear_of_plane(&self, near: Vec3x4) -> Vec3x4 {
        let (gap, normal) = self.distance(near);
        let point = near - normal * gap;
        point + normal * ((point.map(f32x4::abs).dot(normal.map(f32x4::abs)) + self.magnitude + 1.0) * SKIN)
    }

    /// The gaps within which four points are on its surface.
    #[inline(always)]
    pub fn touching_gap(&self, at: Vec3x4) -> f32x4 {
        (at.x.abs() + at.y.abs() + at.z.abs() + self.magnitude + 1.0) * TOUCH
    }

    /// The surface's normal at a point, if the point is on the surface.
    pub fn normal_at(&self, at: Vec3) -> Option<Vec3> {
        let (gap, normal) = match self.geometry {
            Geometry::Plane { point, normal } => ((at - point).dot(normal), normal),
            Geometry::Sphere { centre, radius } => (at.distance(centre) - radius, (at - centre).try_normalize()?),
            // A point beyond an edge is on no face. Otherwise a particle would catch on the seam between two boxes.
            Geometry::Box { min, max } if (at.cmplt(min) | at.cmpgt(max)).bitmask().count_ones() > 1 => return None,
            Geometry::Box { min, max } => nearest_face(at, min, max),
            Geometry::Outside { min, max } => {
                let (depth, outward) = nearest_face(at, min, max);
                (depth, -outward)
            }
            Geometry::Other(ref obstacle) => obstacle.gap(at)?,
        };
        (gap.abs() <= (at.abs().element_sum() + self.magnitude + 1.0) * TOUCH).then_some(normal)
    }

    /// A mask of the moves, by four particles of these radii, that may touch the solid or start on it. Most are ruled
    /// out here, without a sweep.
    #[inline(always)]
    pub fn may_touch(&self, from: Vec3x4, to: Vec3x4, radii: f32x4) -> f32x4 {
        // A little more than the solid is inflated by, since that is rounded in another way.
        let by = radii * (self.particle_radius * 1.001);
        let margin = (from.x.abs() + from.y.abs() + from.z.abs() + (self.magnitude + 1.0)) * TOUCH + by;
        let (low, high) = (from.zip(to, simd::min), from.zip(to, simd::max));
        let overlaps = |min, max| {
            Vec3x4::splat(min).all_at_most(high.map(|part| part + margin))
                & low.map(|part| part - margin).all_at_most(Vec3x4::splat(max))
        };
        match self.geometry {
            Geometry::Plane { point, normal } => {
                let height = |at: Vec3x4| (at - Vec3x4::splat(point)).dot(Vec3x4::splat(normal));
                height(from).simd_le(margin) | height(to).simd_lt(by)
            }
            Geometry::Sphere { centre, radius } => overlaps(centre - radius, centre + radius),
            Geometry::Box { min, max } => overlaps(min, max),
            Geometry::Outside { min, max } => {
                !(Vec3x4::splat(min).all_at_most(low) & high.all_at_most(Vec3x4::splat(max)))
            }
            Geometry::Other(ref obstacle) => obstacle.may_touch(from, to, margin),
        }
    }

    /// For each of several moves, with its radii, adds [`may_touch`](Self::may_touch) to a mask.
    #[inline(never)]
    pub fn mark_near<'a>(&self, moves: impl Iterator<Item = ([&'a Vec3x4; 2], &'a f32x4, &'a mut f32x4)>) {
        // A plane is the commonest, and in a loop of its own it stays in registers.
        match self.geometry {
            Geometry::Plane { point, normal } => {
                Self { geometry: Geometry::Plane { point, normal }, ..*self }.mark(moves)
            }
            _ => self.mark(moves),
        }
    }

    #[inline(always)]
    fn mark<'a>(&self, moves: impl Iterator<Item = ([&'a Vec3x4; 2], &'a f32x4, &'a mut f32x4)>) {
        for ([from, to], radii, near) in moves {
            *near |= self.may_touch(*from, *to, *radii);
        }
    }

    /// Tests the whole move, so that nothing tunnels. A move that starts inside touches the nearest surface at once.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Option<Contact> {
        match self.geometry {
            Geometry::Plane { point, normal } => {
                let (above, above_after) = ((from - point).dot(normal), (to - point).dot(normal));
                if above < 0.0 {
                    return Some(Contact { fraction: 0.0, point: from - normal * above, normal });
                }
                let fraction = (above_after < 0.0).then(|| above / (above - above_after))?;
                // A long move's rounding errors could leave this well behind the plane.
                let near = lerp(from, to, fraction);
                Some(Contact { fraction, point: near - normal * (near - point).dot(normal), normal })
            }
            Geometry::Sphere { centre, radius } => sweep_sphere(from - centre, to - from, radius).map(|fraction| {
                let normal = (lerp(from, to, fraction) - centre).normalize_or(Vec3::Y);
                Contact { fraction, point: centre + normal * radius, normal }
            }),
            Geometry::Box { min, max } => sweep_box(from, to, min, max),
            Geometry::Outside { min, max } => sweep_out_of_box(from, to, min, max),
            Geometry::Other(ref obstacle) => obstacle.sweep(from, to),
        }
    }
}

/// The first contact of a move with any of the solids, and that solid's index.
pub(crate) fn first_contact(solids: &[Solid], from: Vec3, to: Vec3) -> Option<(usize, Contact)> {
    let contacts = solids.iter().enumerate().filter_map(|(index, solid)| Some((index, solid.sweep(from, to)?)));
    contacts.reduce(|first, other| if other.1.fraction < first.1.fraction { other } else { first })
}

/// How deep a point is behind the nearest face of a box, and that face's outward normal.
fn nearest_face(at: Vec3, min: Vec3, max: Vec3) -> (f32, Vec3) {
    let faces =
        (0..3).flat_map(|axis| [(at[axis] - min[axis], -Vec3::AXES[axis]), (max[axis] - at[axis], Vec3::AXES[axis])]);
    faces.fold((f32::MAX, Vec3::Y), |nearest, face| if face.0 < nearest.0 { face } else { nearest })
}

/// Gives a 2D box a depth whose faces no particle is ever near.
pub(crate) fn infinite_depth(planar: bool) -> Vec3 {
    if planar { Vec3::Z * 1e18 } else { Vec3::ZERO }
}

fn sweep_sphere(offset: Vec3, travel: Vec3, radius: f32) -> Option<f32> {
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

fn sweep_out_of_box(from: Vec3, to: Vec3, min: Vec3, max: Vec3) -> Option<Contact> {
    if !(from.cmpge(min).all() && from.cmple(max).all()) {
        return Some(Contact { fraction: 0.0, point: from, normal: Vec3::ZERO });
    }
    let walls = to.max(min).min(max);
    let exits = (0..3).filter(|&axis| walls[axis] != to[axis]).map(|axis| {
        let travel = to[axis] - from[axis];
        ((walls[axis] - from[axis]) / travel, Vec3::AXES[axis] * -travel.signum())
    });
    let (fraction, normal) = exits.reduce(|first, other| if other.0 < first.0 { other } else { first })?;
    let near = lerp(from, to, fraction).max(min).min(max);
    Some(Contact { fraction, point: Vec3::select(normal.cmpne(Vec3::ZERO), walls, near), normal })
}

fn sweep_box(from: Vec3, to: Vec3, min: Vec3, max: Vec3) -> Option<Contact> {
    if from.cmpgt(min).all() && from.cmplt(max).all() {
        let (depth, normal) = nearest_face(from, min, max);
        return Some(Contact { fraction: 0.0, point: from + normal * depth, normal });
    }
    let mut enter = f32::MIN;
    let mut leave = 1.0_f32;
    let mut normal = Vec3::ZERO;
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
            enter = at;
            normal = Vec3::AXES[axis] * -travel.signum();
        }
        leave = leave.min((far - from[axis]) / travel);
    }
    let face = Vec3::select(normal.cmpgt(Vec3::ZERO), max, min);
    let point = || Vec3::select(normal.cmpne(Vec3::ZERO), face, lerp(from, to, enter));
    (enter >= 0.0 && enter <= leave).then(|| Contact { fraction: enter, point: point(), normal })
}
