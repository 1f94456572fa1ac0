//! Shares a large pool's blocks among threads. No block's result depends on another's, so the bits are the same.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// The blocks that a thread takes at a time. What they give stays in its own cache.
pub(crate) const PART: usize = 1024;
/// With fewer, waking the threads costs more than it saves.
const LEAST_SHARED: usize = 6 * PART;

/// Whether a play may use rayon's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Threads(pub bool);

impl Threads {
    /// How many should share this many blocks.
    #[inline(always)]
    pub fn count_for(self, blocks: usize) -> usize {
        let is_worth_it = self.0 && blocks >= LEAST_SHARED;
        #[cfg(feature = "threads")]
        if is_worth_it {
            return rayon::current_num_threads();
        }
        _ = is_worth_it;
        1
    }

    /// Works on one item for each block from `first` on, in parts that each come with their first block's index.
    /// Returns the sum of what those give.
    #[inline(always)]
    pub fn sum<T: Send>(self, items: &mut [T], first: usize, work: impl Fn(usize, &mut [T]) -> usize + Sync) -> usize {
        let items = &mut items[first..];
        #[cfg(feature = "threads")]
        if self.count_for(items.len()) > 1 {
            return items.par_chunks_mut(PART).enumerate().map(|(part, items)| work(first + part * PART, items)).sum();
        }
        work(first, items)
    }

    /// The same for work that gives nothing.
    #[inline(always)]
    pub fn share<T: Send>(self, items: &mut [T], first: usize, work: impl Fn(usize, &mut [T]) + Sync) {
        let items = &mut items[first..];
        #[cfg(feature = "threads")]
        if self.count_for(items.len()) > 1 {
            return items.par_chunks_mut(PART).enumerate().for_each(|(part, items)| work(first + part * PART, items));
        }
        work(first, items);
    }

    /// The same for work on one item at a time.
    #[inline(always)]
    pub fn each<T: Send>(self, items: &mut [T], first: usize, work: impl Fn(usize, &mut T) + Sync) {
        self.share(items, first, |first, items| (first..).zip(items).for_each(|(index, item)| work(index, item)));
    }
}

/// Does two things, at once if there are threads for that.
pub(crate) fn both(first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    rayon::join(first, second);
    #[cfg(not(feature = "threads"))]
    (first(), second());
}

/// Runs the same work on each item, all at once if there are threads for that.
pub(crate) fn side_by_side<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
    #[cfg(feature = "threads")]
    items.par_iter_mut().for_each(work);
    #[cfg(not(feature = "threads"))]
    items.iter_mut().for_each(work);
}
