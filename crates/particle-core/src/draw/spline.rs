//! A smooth path through points: a Catmull-Rom spline whose knots need not be evenly spaced.

use crate::math::lerp;
use glam::Vec3;
use wide::f32x4;

/// A cubic whose tangents are at most this many times its chord never runs past its ends.
const LONGEST_TANGENT: f32 = 3.0;

/// A point of a path, as x, y, z and a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Knot(pub f32x4);

impl Knot {
    pub fn new(position: Vec3, time: f32) -> Self {
        Self([position.x, position.y, position.z, time].into())
    }

    #[inline(always)]
    pub fn time(self) -> f32 {
        self.0.as_array()[3]
    }
}

/// At least two knots, each later than the one before.
#[derive(Clone, Copy)]
pub(super) struct Spline<'a>(pub &'a [Knot]);

/// Those of some points along a spline. The first is its start, and the rest are evenly spaced, but for the last.
pub(super) struct Times {
    pub second: f32,
    pub step: f32,
    pub last: f32,
}

/// A cubic, as a chord and how far its two tangents differ from that.
pub(super) struct Segment {
    start: f32x4,
    chord: f32x4,
    leaving: f32x4,
    arriving: f32x4,
}

/// Of a vector in the first three lanes.
#[inline(always)]
pub(super) fn length_squared(vector: f32x4) -> f32 {
    let [x, y, z, _] = (vector * vector).to_array();
    x + y + z
}

impl Spline<'_> {
    /// The mean velocity from a knot to the next.
    #[inline(always)]
    fn velocity(self, knot: usize) -> f32x4 {
        let [from, to] = [self.0[knot], self.0[knot + 1]];
        let change = to.0 - from.0;
        change / change.as_array()[3]
    }

    /// Fills two or more points with its positions at these times. Unless it is `CURVED`, it is straight between knots.
    #[inline(always)]
    pub fn sample<'p, const CURVED: bool>(
        self,
        times: Times,
        mut points: impl DoubleEndedIterator<Item = &'p mut f32x4>,
    ) {
        let at = |(knot, [from, to]): (usize, &[Knot; 2]), time: f32| {
            let change = to.0 - from.0;
            let t = (time - from.time()) / (to.time() - from.time());
            if CURVED { self.segment(knot).at(t) } else { from.0 + change * t }
        };
        let mut pairs = self.0.array_windows().enumerate();
        let (Some(head), Some(tail), Some(mut pair)) = (points.next(), points.next_back(), pairs.next()) else {
            return;
        };
        *head = self.0[0].0;
        let mut time = times.second;
        for point in points {
            while pair.1[1].time() < time
                && let Some(next) = pairs.next()
            {
                pair = next;
            }
            *point = at(pair, time);
            time += times.step;
        }
        *tail = at(pairs.next_back().unwrap_or(pair), times.last);
    }

    /// The cubic from a knot to the next.
    #[inline(never)]
    pub fn segment(self, knot: usize) -> Segment {
        let [from, to] = [self.0[knot], self.0[knot + 1]];
        let duration = to.time() - from.time();
        let mean = self.velocity(knot);
        let leaving = (knot > 0).then(|| self.tangent(knot) - mean);
        let arriving = (knot + 2 < self.0.len()).then(|| self.tangent(knot + 1) - mean);
        // An end goes on as a parabola.
        let either = |own: Option<f32x4>, other: Option<f32x4>| own.unwrap_or(-other.unwrap_or_default()) * duration;
        Segment {
            start: from.0,
            chord: to.0 - from.0,
            leaving: either(leaving, arriving),
            arriving: either(arriving, leaving),
        }
    }

    /// The velocity at a knot that has one on each side. It is shortened beside a halt, which it would overshoot.
    #[inline(always)]
    fn tangent(self, knot: usize) -> f32x4 {
        let [before, here, after] = [knot - 1, knot, knot + 1].map(|knot| self.0[knot].time());
        let [arriving, leaving] = [self.velocity(knot - 1), self.velocity(knot)];
        let tangent = lerp(arriving, leaving, (here - before) / (after - before));
        let longest = LONGEST_TANGENT * LONGEST_TANGENT * length_squared(arriving).min(length_squared(leaving));
        let length = length_squared(tangent);
        if length > longest { tangent * (longest / length).sqrt() } else { tangent }
    }
}

impl Segment {
    /// `t` is from 0 to 1.
    #[inline(always)]
    pub fn at(&self, t: f32) -> f32x4 {
        self.start + (self.chord + (self.leaving * (1.0 - t) - self.arriving * t) * (1.0 - t)) * t
    }

    /// About how far it strays from its chord.
    pub fn sag(&self) -> f32 {
        (length_squared(self.leaving).sqrt() + length_squared(self.arriving).sqrt()) / 8.0
    }
}
