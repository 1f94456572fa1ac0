//! A smooth path through points: a Catmull-Rom spline whose knots need not be evenly spaced.

use glam::Vec3;
use wide::f32x4;

/// A cubic whose tangents are at most this many times its chord never runs past its ends.
const LONGEST_TANGENT: f32 = 3.0;

/// Its vectors have x, y and z in their first three lanes.
#[derive(Clone, Copy, Debug)]
struct Knot {
    position: f32x4,
    /// The mean velocity from the knot before.
    chord: f32x4,
    time: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Spline {
    knots: Vec<Knot>,
}

#[inline(always)]
pub(super) fn widen(point: Vec3) -> f32x4 {
    [point.x, point.y, point.z, 0.0].into()
}

#[inline(always)]
pub(super) fn length_squared(vector: f32x4) -> f32 {
    let [x, y, z, _] = (vector * vector).to_array();
    x + y + z
}

impl Spline {
    /// Starts again at time 0.
    #[inline(always)]
    pub fn start(&mut self, position: f32x4) {
        self.knots.clear();
        self.knots.push(Knot { position, chord: f32x4::ZERO, time: 0.0 });
    }

    /// Adds a knot, which must be later than the last. Returns the square of the acceleration at that last one.
    #[inline(always)]
    pub fn push(&mut self, position: f32x4, time: f32) -> f32 {
        let count = self.knots.len();
        let last = self.knots[count - 1];
        let chord = (position - last.position) / (time - last.time);
        self.knots.push(Knot { position, chord, time });
        let Some(before) = count.checked_sub(2) else { return 0.0 };
        length_squared((chord - last.chord) * (2.0 / (time - self.knots[before].time)))
    }

    pub fn time_of(&self, knot: usize) -> f32 {
        self.knots[knot].time
    }

    /// The cubic from a knot to the next.
    #[inline(always)]
    pub fn segment(&self, knot: usize) -> Segment {
        let from = &self.knots[knot];
        let to = &self.knots[knot + 1];
        let duration = to.time - from.time;
        let leaving = (knot > 0).then(|| self.tangent(knot));
        let arriving = (knot + 2 < self.knots.len()).then(|| self.tangent(knot + 1));
        // An end goes on as a parabola, unless the path halts there.
        let opposite = |other: Option<f32x4>| other.map_or(to.chord, |other| to.chord * 2.0 - other);
        Segment {
            start: from.position,
            chord: to.position - from.position,
            leaving: (leaving.unwrap_or_else(|| opposite(arriving)) - to.chord) * duration,
            arriving: (arriving.unwrap_or_else(|| opposite(leaving)) - to.chord) * duration,
        }
    }

    /// The position at a time. `knot` is where the search starts, and is left at the knot before that time.
    #[inline(always)]
    pub fn at(&self, time: f32, knot: &mut usize) -> f32x4 {
        while *knot + 2 < self.knots.len() && self.knots[*knot + 1].time < time {
            *knot += 1;
        }
        let from = self.knots[*knot].time;
        self.segment(*knot).at((time - from) / (self.knots[*knot + 1].time - from))
    }

    /// The velocity at a knot that has one on each side. It is shortened beside a halt, which it would overshoot.
    #[inline(always)]
    fn tangent(&self, knot: usize) -> f32x4 {
        let [before, here, after] = [&self.knots[knot - 1], &self.knots[knot], &self.knots[knot + 1]];
        let weight = (here.time - before.time) / (after.time - before.time);
        let tangent = here.chord + (after.chord - here.chord) * weight;
        let [arriving, leaving] = [here.chord, after.chord].map(length_squared);
        let longest = LONGEST_TANGENT * LONGEST_TANGENT * if arriving < leaving { arriving } else { leaving };
        let length = length_squared(tangent);
        if length > longest { tangent * (longest / length).sqrt() } else { tangent }
    }
}

/// A cubic, as a chord and how far its two tangents differ from that.
pub(super) struct Segment {
    start: f32x4,
    chord: f32x4,
    leaving: f32x4,
    arriving: f32x4,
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
