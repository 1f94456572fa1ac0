//! Builds one emitter's quads on several threads, in the order that one would give.
//!
//! How many quads a part has is known only once it is built. So each thread builds one in a buffer of its own, waits
//! for the part before to take its place in the list, and then copies its own in behind that.

use super::quads::{Quad, Quads};
use super::{QuadBuilder, Shading};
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

impl QuadBuilder<'_> {
    /// `build` adds at most four quads for each of some blocks. `spares` are the threads' own buffers.
    #[inline(always)]
    pub(super) fn in_parts(
        &self,
        is_shaded: bool,
        quads: &mut Quads,
        spares: &mut Vec<Quads>,
        build: impl Fn(Range<usize>, &mut Quads) + Sync,
    ) {
        let blocks = self.pool.len().div_ceil(4);
        match self.pool.threads.count_for(blocks) {
            1 => build(0..blocks, quads),
            threads => {
                spares.resize_with(threads, Quads::default);
                quads.fill(4 * blocks, is_shaded, |quads, shading| relay(blocks, quads, shading, spares, &build));
            }
        }
    }
}

/// Returns how many quads it has left unused.
fn relay(
    blocks: usize,
    quads: &mut [Quad],
    shading: &mut [Shading],
    spares: &mut [Quads],
    build: &(dyn Fn(Range<usize>, &mut Quads) + Sync),
) -> usize {
    let next_part = AtomicUsize::new(0);
    let baton = Mutex::new(Baton { part: 0, quads, shading });
    let passed = Condvar::new();
    side_by_side(spares, |own| {
        // Parts are taken in order, so the one that is waited for is always being built.
        let parts = std::iter::repeat_with(|| next_part.fetch_add(1, Ordering::Relaxed));
        for part in parts.take_while(|part| part * PART < blocks) {
            own.clear();
            build(part * PART..blocks.min((part + 1) * PART), own);
            let held = baton.lock().unwrap_or_else(PoisonError::into_inner);
            let mut held = passed.wait_while(held, |it| it.part != part).unwrap_or_else(PoisonError::into_inner);
            let quads = held.quads.split_off_mut(..own.as_slice().len()).unwrap_or_default();
            let shading = held.shading.split_off_mut(..own.shading().len()).unwrap_or_default();
            held.part += 1;
            drop(held);
            passed.notify_all();
            quads.copy_from_slice(own.as_slice());
            shading.copy_from_slice(own.shading());
        }
    });
    baton.into_inner().unwrap_or_else(PoisonError::into_inner).quads.len()
}
