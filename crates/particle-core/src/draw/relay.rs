//! Builds one emitter's quads or instances on several threads, in the order that one would give.
//!
//! How many a part has is known only once it is built. So each thread builds one in a buffer of its own, waits for the
//! part before to take its place in the list, and then copies its own in behind that.

use super::mesh_stream::Meshes;
use super::quads::Quads;
use super::{DrawList, QuadBuilder, Scratch, Shading};
use crate::memory::stream;
use crate::threads::{PART, side_by_side};
use bytemuck::Pod;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

/// One thread's own buffers.
#[derive(Clone, Default)]
pub(super) struct Worker {
    quads: Quads,
    meshes: Meshes,
    scratch: Scratch,
}

/// The part whose turn it is, and the room that is left.
struct Baton<'a, T> {
    part: usize,
    items: &'a mut [T],
    shading: &'a mut [Shading],
}

/// Gives the items of some blocks, and their shading if they have any.
type Build<'a, T> = dyn Fn(Range<usize>, &mut Worker) -> (&[T], &[Shading]) + Sync + 'a;

impl QuadBuilder<'_> {
    /// `build` adds at most `each` quads for a particle.
    #[inline(always)]
    pub(super) fn quads_in_parts(
        &self,
        each: usize,
        is_shaded: bool,
        DrawList { quads, scratch, .. }: &mut DrawList,
        build: impl Fn(Range<usize>, &mut Quads, &mut Scratch) + Sync,
    ) {
        let blocks = self.pool.unspent_blocks();
        let Some(workers) = self.workers(scratch) else { return build(blocks, quads, scratch) };
        quads.fill(4 * blocks.len() * each, is_shaded, |quads, shading| {
            relay(blocks, quads, shading, workers, &|blocks, Worker { quads, scratch, .. }| {
                quads.clear();
                build(blocks, quads, scratch);
                (quads.as_slice(), quads.shading())
            })
        });
    }

    /// `build` adds at most one instance for a particle.
    #[inline(always)]
    pub(super) fn meshes_in_parts(
        &self,
        is_shaded: bool,
        DrawList { meshes, scratch, .. }: &mut DrawList,
        build: impl Fn(Range<usize>, &mut Meshes) + Sync,
    ) {
        let blocks = self.pool.unspent_blocks();
        let Some(workers) = self.workers(scratch) else { return build(blocks, meshes) };
        meshes.fill(4 * blocks.len(), is_shaded, |instances, shading| {
            relay(blocks, instances, shading, workers, &|blocks, Worker { meshes, .. }| {
                meshes.clear();
                build(blocks, meshes);
                (meshes.instances(), if is_shaded { meshes.shading() } else { &[] })
            })
        });
    }

    /// None if one thread should do it all.
    #[inline(always)]
    fn workers<'a>(&self, scratch: &'a mut Scratch) -> Option<&'a mut [Worker]> {
        let threads = self.pool.threads.count_for(self.pool.unspent_blocks().len());
        (threads > 1).then(|| {
            scratch.workers.resize_with(threads, Worker::default);
            &mut scratch.workers[..]
        })
    }
}

/// Returns how many items it has left unused.
fn relay<T: Pod + Send>(
    blocks: Range<usize>,
    items: &mut [T],
    shading: &mut [Shading],
    workers: &mut [Worker],
    build: &Build<T>,
) -> usize {
    let next_part = AtomicUsize::new(0);
    let baton = Mutex::new(Baton { part: 0, items, shading });
    let passed = Condvar::new();
    side_by_side(workers, |worker| {
        // Parts are taken in order, so the one that is waited for is always being built.
        let parts = std::iter::repeat_with(|| next_part.fetch_add(1, Ordering::Relaxed));
        for part in parts.take_while(|part| part * PART < blocks.len()) {
            let first = blocks.start + part * PART;
            let (own_items, own_shading) = build(first..blocks.end.min(first + PART), worker);
            let held = baton.lock().unwrap_or_else(PoisonError::into_inner);
            let mut held = passed.wait_while(held, |it| it.part != part).unwrap_or_else(PoisonError::into_inner);
            let items = held.items.split_off_mut(..own_items.len()).unwrap_or_default();
            let shading = held.shading.split_off_mut(..own_shading.len()).unwrap_or_default();
            held.part += 1;
            drop(held);
            passed.notify_all();
            stream(own_items, items);
            stream(own_shading, shading);
        }
    });
    baton.into_inner().unwrap_or_else(PoisonError::into_inner).items.len()
}
