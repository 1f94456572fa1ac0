//! Hints for arrays that outgrow the caches. They change no value, and do nothing but on x86-64.
//!
//! A plain frame of a million particles waits on memory, and `docs/performance.md` gives what these save it.

use bytemuck::Pod;

/// The bytes in a cache line.
const LINE: usize = 64;
/// How many bytes ahead a loop fetches. The processor's own fetching stops at the end of each page of this size.
const AHEAD: usize = 4096;

/// Starts to fetch the bytes that a loop will reach some time after these.
#[inline(always)]
pub(crate) fn prefetch_ahead<T>(item: &T) {
    prefetch(std::ptr::from_ref(item).wrapping_byte_add(AHEAD));
}

/// Starts to fetch an item, which need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    for offset in (0..size_of::<T>()).step_by(LINE) {
        let line = item.cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "there is no safe way to prefetch")]
        // SAFETY: every x86-64 processor has the instruction, and it never faults, whatever the address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line);
        }
        _ = line;
    }
}

/// Copies between slices of one length, past the caches. An ordinary store first reads the line that it replaces.
pub(crate) fn stream<T: Pod>(from: &[T], to: &mut [T]) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m128i, _mm_sfence, _mm_stream_si128};
        let (from, to) = (bytemuck::cast_slice::<T, u8>(from), bytemuck::cast_slice_mut::<T, u8>(to));
        let (head, vectors, tail) = bytemuck::pod_align_to_mut::<u8, __m128i>(to);
        let (from_head, from) = from.split_at(head.len());
        let (from_vectors, from_tail) = from.split_at(size_of_val(vectors));
        head.copy_from_slice(from_head);
        tail.copy_from_slice(from_tail);
        #[expect(unsafe_code, reason = "there is no safe way to store past the caches")]
        // SAFETY: every x86-64 processor has the instructions. Each store is through an exclusive reference, which is
        // aligned, and the fence completes them all before anything else can touch those bytes.
        unsafe {
            for (to, &from) in vectors.iter_mut().zip(from_vectors.as_chunks::<16>().0) {
                _mm_stream_si128(to, bytemuck::cast(from));
            }
            _mm_sfence();
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    to.copy_from_slice(from);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stream_copies_any_length_to_any_alignment_and_no_further() {
        let from: Vec<u8> = (1..=100).collect();
        for (start, len) in (0..20).flat_map(|start| (0..=100).map(move |len| (start, len))) {
            let (mut streamed, mut copied) = ([0; 140], [0; 140]);
            super::stream(&from[..len], &mut streamed[start..][..len]);
            copied[start..][..len].copy_from_slice(&from[..len]);
            assert_eq!(streamed, copied);
        }
    }
}
