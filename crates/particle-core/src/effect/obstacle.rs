//! Solids that are turned, or that only a game has. Each is known by the gap from any point to its surface.

use super::solid::Contact;
use super::surface::{DepthImage, HeightField};
use crate::math::lerp;
use crate::simd::{Vec3x4, four};
use crate::transform::Transform;
use glam::Vec3;
use std::sync::Arc;
use wide::f32x4;

/// The most points of a move that are tested against a height field or a depth image.
const MOST_SAMPLES: f32 = 64.0;
/// The halvings that find where a move enters a solid, and the steps that close in on a convex one.
const REFINEMENTS: usize = 16;

/// In its own space.
#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    /// With these half extents.
    Box(Vec3),
    /// Everything outside such a box.
    Outside(Vec3),
    /// From the origin to a point, with a radius.
    Capsule(Vec3, f32),
    Heights(Arc<HeightField>),
    Depth(Arc<DepthImage>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Obstacle {
    pub(super) form: Form,
    /// From its own space to the particles', and back.
    pub(super) placed: Transform,
    inverse: Transform,
    /// How far it is inflated.
    margin: f32,
}

impl Obstacle {
    pub fn new(form: Form, placed: Transform) -> Self {
        Self { form, placed, inverse: placed.inverse(), margin: 0.0 }
    }

    pub fn moved(&self, by: &Transform) -> Self {
        Self::new(self.form.clone(), by.after(&self.placed))
    }

    pub fn inflated(&self, margin: f32) -> Self {
        Self { margin, ..self.clone() }
    }

    pub fn is_outside(&self) -> bool {
        matches!(self.form, Form::Outside(_))
    }

    /// The size of the numbers that go into a test of it.
    pub fn magnitude(&self) -> f32 {
        let own = match &self.form {
            // A 2D box has no end in z.
            Form::Box(half) | Form::Outside(half) => half.x + half.y + if half.z < 1e17 { half.z } else { 0.0 },
            Form::Capsule(end, radius) => end.abs().element_sum() + radius,
            Form::Heights(field) => field.magnitude(),
            Form::Depth(image) => image.magnitude(),
        };
        2.0 * (self.placed.origin.abs().element_sum() + own * self.placed.scale.abs())
    }

    /// How far a point is outside it, which is negative inside, and the way out. None where it has no surface.
    #[inline(never)]
    pub fn gap(&self, at: Vec3) -> Option<(f32, Vec3)> {
        let at = self.inverse.point(at);
        let (gap, normal) = match &self.form {
            Form::Box(half) => past_face(at, *half),
            Form::Outside(half) => {
                let (gap, normal) = past_face(at, *half);
                (-gap, -normal)
            }
            Form::Capsule(end, radius) => {
                let along = at.dot(*end) / end.length_squared().max(f32::MIN_POSITIVE);
                let offset = at - *end * along.clamp(0.0, 1.0);
                (offset.length() - radius, offset.normalize_or(Vec3::Y))
            }
            Form::Heights(field) => field.gap(at),
            Form::Depth(image) => image.gap(at)?,
        };
        let gap = gap * self.placed.scale.abs() - self.margin;
        (gap.is_finite() && normal.is_finite()).then(|| (gap, self.placed.direction(normal)))
    }

    /// The same for four points. Where it has no surface, it is far away.
    #[inline(never)]
    pub fn gaps(&self, at: Vec3x4) -> (f32x4, Vec3x4) {
        let gaps = four(|lane| self.gap(at.lane(lane)).unwrap_or((f32::MAX, Vec3::Y)));
        (gaps.map(|gap| gap.0).into(), Vec3x4::gather(|lane| gaps[lane].1))
    }

    /// A mask of the moves that may come within `margin` of it.
    #[inline(never)]
    pub fn may_touch(&self, from: Vec3x4, to: Vec3x4, margin: f32x4) -> f32x4 {
        let scale = self.placed.scale.abs();
        let offset_from = |centre: Vec3| from - Vec3x4::splat(self.placed.point(centre));
        let near = |offset: Vec3x4, radius: f32| {
            let reach = (to - from).dot(to - from).sqrt() + margin + radius * scale;
            offset.dot(offset).simd_le(reach * reach)
        };
        match &self.form {
            Form::Box(half) if half.z < 1e17 => near(offset_from(Vec3::ZERO), half.length()),
            // A 2D box has no end along its own z.
            Form::Box(half) => {
                near(offset_from(Vec3::ZERO).cross(Vec3x4::splat(self.placed.axes[2])), half.truncate().length())
            }
            Form::Capsule(end, radius) => near(offset_from(*end / 2.0), end.length() / 2.0 + radius),
            Form::Heights(field) => {
                let top = Vec3x4::splat(self.placed.point(Vec3::Y * field.highest()));
                let up = Vec3x4::splat(self.placed.direction(Vec3::Y));
                (from - top).dot(up).simd_le(margin) | (to - top).dot(up).simd_le(margin)
            }
            Form::Outside(_) | Form::Depth(_) => margin.simd_eq(margin),
        }
    }

    /// Where a move first touches it. One that starts inside touches the nearest surface at once.
    #[inline(never)]
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Option<Contact> {
        let is_inside = |fraction: f32| self.gap(lerp(from, to, fraction)).is_some_and(|(gap, _)| gap < 0.0);
        let travel = self.inverse.vector(to - from);
        let fraction = match &self.form {
            _ if is_inside(0.0) => 0.0,
            Form::Box(_) | Form::Capsule(..) => self.approach(from, to)?,
            Form::Outside(_) => march(1.0, is_inside)?,
            Form::Heights(field) => march(field.samples(travel), is_inside)?,
            Form::Depth(image) => march(image.samples(self.inverse.point(from), travel), is_inside)?,
        };
        let near = lerp(from, to, fraction);
        let (gap, normal) = self.gap(near)?;
        Some(Contact { fraction, point: near - normal * gap, normal })
    }

    /// Newton's method. The gap to a convex solid is convex along a move, so no step passes the first contact.
    fn approach(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let mut fraction = 0.0;
        for _ in 0..REFINEMENTS {
            let (gap, normal) = self.gap(lerp(from, to, fraction))?;
            let closing = -normal.dot(to - from);
            if closing <= 0.0 {
                return None;
            }
            let next = fraction + gap / closing;
            if next > 1.0 {
                return None;
            } else if next <= fraction + 1e-5 {
                break;
            }
            fraction = next;
        }
        Some(fraction)
    }
}

/// How far a point is past the face of a box that it is furthest past, and that face's normal.
fn past_face(at: Vec3, half: Vec3) -> (f32, Vec3) {
    let gaps = at.abs() - half;
    let axis = (1..3).fold(0, |best, axis| if gaps[axis] > gaps[best] { axis } else { best });
    (gaps[axis], Vec3::AXES[axis] * if at[axis] < 0.0 { -1.0 } else { 1.0 })
}

/// The first fraction of a move that is inside, from about this many even samples.
fn march(samples: f32, is_inside: impl Fn(f32) -> bool) -> Option<f32> {
    let count = (samples.min(MOST_SAMPLES - 1.0) as u32 + 1) as f32;
    let first = (1..=count as u32).map(|sample| sample as f32).find(|sample| is_inside(sample / count))?;
    let mut outside = (first - 1.0) / count;
    let mut inside = first / count;
    for _ in 0..REFINEMENTS / 2 {
        let middle = outside.midpoint(inside);
        *(if is_inside(middle) { &mut inside } else { &mut outside }) = middle;
    }
    Some(inside)
}
