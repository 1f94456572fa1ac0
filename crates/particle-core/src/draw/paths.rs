//! Four trails' paths, and the points that they are cut at.
//!
//! A path is cut into as few segments as keep it within the tolerance, so a short, straight trail is cheap.

use super::spline::{Knot, Spline, Times, length_squared};
use crate::math::Micros;
use crate::sim::trail::{Stretch, Trails};
use crate::simd::{Vec3x4, four, lanes, max, min, round};
use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

/// What decides how finely four paths are cut. Lengths are before the pose.
pub(super) struct Detail {
    pub tolerance: f32x4,
    pub fewest_segments: f32x4,
    pub most_segments: usize,
    /// A distance from the head at which there should be a point, or 0 for none.
    pub mark: f32x4,
}

/// Reusing it allocates nothing.
#[derive(Clone, Default)]
pub(super) struct Paths {
    /// Each lane's in turn, with room for the longest.
    knots: Vec<Knot>,
    /// A point of each path: x, y, z and the seconds from there to the head.
    rows: Vec<[f32x4; 4]>,
}

/// What is learnt of four paths as their knots are gathered.
struct Survey {
    counts: i32x4,
    head_speed: f32x4,
    /// The greatest.
    acceleration: f32x4,
}

/// Where four paths are to be cut: how many knots and segments each has, and its [`Times`].
struct Cuts {
    knots: i32x4,
    segments: i32x4,
    second: f32x4,
    step: f32x4,
    duration: f32x4,
    /// A bit for each that is a spline, and not straight between its knots.
    curved: u32,
}

impl Paths {
    /// The paths' points in turn, and the seconds from each to its head. Those past a path's end are stale.
    #[inline(always)]
    pub fn points(&self) -> impl Iterator<Item = (Vec3x4, f32x4)> {
        self.rows.iter().map(|&row| {
            let [x, y, z, time] = f32x4::transpose(row);
            (Vec3x4 { x, y, z }, time)
        })
    }

    /// Makes each point's time stand for its distance along the path, so that the tail keeps its time.
    pub fn pace_by_distance(&mut self, segments: i32x4) {
        for (lane, segments) in segments.to_array().into_iter().enumerate().filter(|&(_, segments)| segments > 0) {
            let rows = &mut self.rows[..=segments as usize];
            let duration = rows[rows.len() - 1][lane].as_array()[3];
            let mut distance = 0.0;
            for number in 1..rows.len() {
                distance += length_squared(rows[number][lane] - rows[number - 1][lane]).sqrt();
                rows[number][lane].as_mut_array()[3] = distance;
            }
            let pace = if distance.is_normal() { duration / distance } else { 0.0 };
            rows.iter_mut().for_each(|row| row[lane].as_mut_array()[3] *= pace);
        }
    }

    /// Cuts the paths of one block, and returns how many segments each has, or −1 if it has no length.
    #[inline(never)]
    pub fn cut(
        &mut self,
        trails: &Trails,
        (block, now): (usize, Micros),
        head: Vec3x4,
        stretch: &Stretch,
        detail: &Detail,
    ) -> i32x4 {
        let stride = trails.most_points();
        self.knots.resize(4 * stride, Knot::default());
        self.rows.resize(detail.most_segments + 1, Default::default());
        let survey = self.gather(trails, block, now, head, stretch);

        // A segment of h seconds strays by acceleration × h² ÷ 8.
        let per_second = (survey.acceleration / (detail.tolerance * 8.0)).sqrt();
        let duration = stretch.duration.round_float() * 1e-6;
        let wanted = max(duration * per_second, detail.fewest_segments) + 0.501;
        let even = round(min(wanted, ((detail.most_segments - 1) as f32).into())).0;
        // One more point at the mark, unless that is near the first anyway.
        let mark = detail.mark / survey.head_speed;
        let is_marked = mark.simd_gt(f32x4::ZERO) & (mark * 1.1).simd_lt(duration / even);
        let step = (duration - (is_marked & mark)) / even;
        let first = is_marked.select(mark, step);
        let segments = round(even).1 - cast::<_, i32x4>(is_marked);
        // Straight lines between the knots will do if they add no more than a quarter to the error.
        let curved = (per_second * trails.longest_step()).simd_gt(0.5).to_bitmask();

        self.sample(&Cuts { knots: survey.counts, segments, second: first, step, duration, curved });
        segments | !stretch.duration.simd_gt(i32x4::ZERO)
    }

    #[inline(never)]
    fn sample(&mut self, cuts: &Cuts) {
        let stride = self.knots.len() / 4;
        for lane in lanes(cuts.knots.simd_gt(i32x4::ONE).to_bitmask()) {
            let path = Spline(&self.knots[lane * stride..][..cuts.knots.as_array()[lane] as usize]);
            let points = self.rows[..=cuts.segments.as_array()[lane] as usize].iter_mut().map(|row| &mut row[lane]);
            let [second, step, last] = [cuts.second, cuts.step, cuts.duration].map(|time| time.as_array()[lane]);
            if cuts.curved >> lane & 1 != 0 {
                path.sample::<true>(Times { second, step, last }, points);
            } else {
                path.sample::<false>(Times { second, step, last }, points);
            }
        }
    }

    #[inline(always)]
    fn gather(&mut self, trails: &Trails, block: usize, now: Micros, head: Vec3x4, stretch: &Stretch) -> Survey {
        let stride = trails.most_points();
        let knots = self.knots.as_mut_slice();
        let firsts = u32x4::from(four(|lane| (lane * stride) as u32));
        let mut places = firsts;
        let mut add = |point: Vec3x4, time: f32x4, taken: f32x4| {
            // One that is not on the path is overwritten by the next.
            for (place, knot) in places.to_array().into_iter().zip(f32x4::transpose([point.x, point.y, point.z, time]))
            {
                knots[place as usize] = Knot(knot);
            }
            places -= cast::<_, u32x4>(taken);
        };
        add(head, f32x4::ZERO, !f32x4::ZERO);

        let mut last = head;
        let mut last_time = f32x4::ZERO;
        let mut last_velocity = Vec3x4::default();
        let mut last_span = f32x4::ZERO;
        let mut head_speed_squared = f32x4::ZERO;
        let mut acceleration_squared = f32x4::ZERO;
        trails.walk(
            block,
            now,
            stretch,
            #[inline(always)]
            |point, time, taken| {
                add(point, time, taken);
                let span = time - last_time;
                let velocity = (point - last) * (f32x4::ONE / span);
                let change = velocity - last_velocity;
                let change_squared = taken & change.dot(change);
                let is_first = last_span.simd_eq(f32x4::ZERO);
                let interval = (span + last_span) * 0.5;
                head_speed_squared += is_first & change_squared;
                acceleration_squared = max(!is_first & (change_squared / (interval * interval)), acceleration_squared);
                if taken.all() {
                    last = point;
                    last_time = time;
                    last_velocity = velocity;
                    last_span = span;
                } else {
                    last = point.zip(last, |new, old| taken.select(new, old));
                    last_time = taken.select(time, last_time);
                    last_velocity = velocity.zip(last_velocity, |new, old| taken.select(new, old));
                    last_span = taken.select(span, last_span);
                }
            },
        );
        let counts = cast(places - firsts);
        Survey { counts, head_speed: head_speed_squared.sqrt(), acceleration: acceleration_squared.sqrt() }
    }
}
