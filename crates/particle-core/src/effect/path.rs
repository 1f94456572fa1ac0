//! Where an emitter is through a cycle.

use crate::math::{Micros, clamp_to_vec3, lerp, micros};
use crate::model::Emitter;
use crate::order::sort_few;
use glam::Vec3;

/// A cubic whose tangents are at most this many times its chord never runs past its ends.
const LONGEST_TANGENT: f32 = 3.0;

#[derive(Clone, Copy)]
struct Key {
    time: Micros,
    position: Vec3,
}

#[derive(Default)]
pub(crate) struct Path {
    /// In order of time. There is at least one, once it is updated.
    keys: Vec<Key>,
    smooth: bool,
}

impl Path {
    pub fn update(&mut self, emitter: &Emitter, planar: bool) {
        let key = |time, position| Key { time, position: clamp_to_vec3(position, planar) };
        self.keys.clear();
        self.keys.extend(emitter.path.iter().map(|given| key(micros(given.at_ms), given.position)));
        if !self.keys.is_sorted_by_key(|key| key.time) {
            sort_few(&mut self.keys, |a, b| a.time.cmp(&b.time));
        }
        if self.keys.is_empty() {
            self.keys.push(key(0, emitter.position));
        }
        self.smooth = emitter.path_smooth;
    }

    /// Whether it is one place.
    pub fn is_still(&self) -> bool {
        self.keys.len() == 1
    }

    /// The position this long into a cycle.
    #[inline(always)]
    pub fn at(&self, phase: Micros) -> Vec3 {
        if let [only] = self.keys[..] { only.position } else { self.among_keys(phase) }
    }

    fn among_keys(&self, phase: Micros) -> Vec3 {
        let last = self.keys.len() - 1;
        let next = self.keys.partition_point(|key| key.time <= phase);
        if next == 0 || next > last {
            return self.keys[next.min(last)].position;
        }
        let (from, to) = (self.keys[next - 1], self.keys[next]);
        let t = (phase - from.time) as f32 / (to.time - from.time) as f32;
        if !self.smooth {
            return lerp(from.position, to.position, t);
        }
        let chord = to.position - from.position;
        let (leaving, arriving) = (self.tangent(next - 1), self.tangent(next));
        let cubic = leaving + arriving - chord * 2.0;
        let quadratic = chord * 3.0 - leaving * 2.0 - arriving;
        from.position + (leaving + (quadratic + cubic * t) * t) * t
    }

    /// How often it has jumped by this long into a cycle.
    pub fn jumps_by(&self, phase: Micros) -> usize {
        let is_jump = |[from, to]: &&[Key; 2]| from.time == to.time && from.position != to.position;
        self.keys.array_windows().take_while(|[_, to]| to.time <= phase).filter(is_jump).count()
    }

    /// The Catmull-Rom tangent at a key, shortened beside a short leg. Beside a pause it is zero.
    fn tangent(&self, index: usize) -> Vec3 {
        let last = self.keys.len() - 1;
        // A path that ends where it starts stays smooth across the join.
        let closed = last > 1 && self.keys[0].position == self.keys[last].position;
        let before = if index > 0 { Some(index - 1) } else { closed.then_some(last - 1) };
        let after = if index < last { Some(index) } else { closed.then_some(0) };
        match [before, after].map(|leg| self.chord(leg?)) {
            [Some(before), Some(after)] => {
                let tangent = (before + after) / 2.0;
                let longest = LONGEST_TANGENT * before.length().min(after.length());
                if tangent.length() > longest { tangent.normalize_or_zero() * longest } else { tangent }
            }
            [before, after] => before.or(after).unwrap_or_default(),
        }
    }

    /// The move from a key to the next. None for a jump, which takes no time and so does not bend the legs beside it.
    fn chord(&self, index: usize) -> Option<Vec3> {
        let (from, to) = (self.keys[index], self.keys[index + 1]);
        (to.time > from.time).then(|| to.position - from.position)
    }
}
