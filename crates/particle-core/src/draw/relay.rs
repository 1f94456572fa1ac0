//! Builds one emitter's quads on several threads, in the order that one would give.
//!
//! How many quads a part has is known only once it is built. So each thread builds one in a buffer of its own, waits
//! for the part before to take its place in the list, and then copies its own in behind that.

use super::quads::{Quad, Quads};
use super::{DrawList, QuadBuilder, Scratch, Shading};
use crate::memory::stream;
use crate::threads::{PART, side_by_side};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

/// The part whose turn it is, and the room that is left.
struct Baton<'a> {
    part: usize,
    quads: &'a mut [Quad],
    shading: &'a mut [Shading],
}

/// Adds the quads of some blocks.
type Build<'a> = dyn Fn(Range<usize>, &mut Quads, &mut Scratch) + Sync + 'a;

impl QuadBuilder<'_> {
    /// `build` adds at most `each` quads for a particle.
    #[inline(always)]
    pub(super) fn in_parts(
        &self,
        each: usize,
        is_shaded: bool,
        DrawList { quads, scratch, .. }: &mut DrawList,
        build: impl Fn(Range<usize>, &mut Quads, &mut Scratch) + Sync,
    ) {
        let blocks = self.pool.spent..self.pool.len().div_ceil(4);
        match self.pool.threads.count_for(blocks.len()) {
            1 => build(blocks, quads, scratch),
            threads => {
                let spares = &mut scratch.parts;
                spares.resize_with(threads, Default::default);
                quads.fill(4 * blocks.len() * each, is_shaded, |quads, shading| {
                    relay(blocks, quads, shading, spares, &build)
                });
            }
        }
    }
}

/// Returns how many quads it has left unused.
fn relay(
    blocks: Range<usize>,
    quads: &mut [Quad],
    shading: &mut [Shading],
    spares: &mut [(Quads, Scratch)],
    build: &Build,
) -> usize {
    let next_part = AtomicUsize::new(0);
    let baton = Mutex::new(Baton { part: 0, quads, shading });
    let passed = Condvar::new();
    side_by_side(spares, |(own, scratch)| {
        // Parts are taken in order, so the one that is waited for is always being built.
        let parts = std::iter::repeat_with(|| next_part.fetch_add(1, Ordering::Relaxed));
        for part in parts.take_while(|part| part * PART < blocks.len()) {
            let first = blocks.start + part * PART;
            own.clear();
            build(first..blocks.end.min(first + PART), own, scratch);
            let held = baton.lock().unwrap_or_else(PoisonError::into_inner);
            let mut held = passed.wait_while(held, |it| it.part != part).unwrap_or_else(PoisonError::into_inner);
            let quads = held.quads.split_off_mut(..own.as_slice().len()).unwrap_or_default();
            let shading = held.shading.split_off_mut(..own.shading().len()).unwrap_or_default();
            held.part += 1;
            drop(held);
            passed.notify_all();
            stream(own.as_slice(), quads);
            stream(own.shading(), shading);
        }
    });
    baton.into_inner().unwrap_or_else(PoisonError::into_inner).quads.len()
}
