//! The passes of a radix sort on the device, by the keys that the CPU's own sort has.

use crate::DrawList;
use crate::records::{self, Job, Slice, Viewer};
use crate::sim::offload::{Command, Kernel, Work};

/// The values of a digit.
const RADIX: u32 = 256;

pub(super) fn plan(list: &DrawList, viewer: &mut Viewer, work: &mut Work) {
    let first = work.lists.len();
    work.lists.resize(first + 2 * list.quads().len(), 0);
    let mut mixed_tiers = [false; 256];
    let quad_gaps = list.gaps.iter().filter(|gap| matches!(gap.style, super::Style::Quads(_)));
    quad_gaps.for_each(|gap| mixed_tiers[usize::from(list.sorted_tier(gap))] = true);
    for (entry, index) in list.sorted_entries().iter().zip(0..) {
        // A tier that is all the CPU's keeps its order, which need not be by depth.
        let key =
            if mixed_tiers[usize::from(entry.tier())] { entry.key } else { u32::from(entry.tier()) << 24 | index };
        work.lists[first + 2 * entry.quad as usize..][..2].copy_from_slice(&[key, index]);
    }

    let items = Slice { first: 0, len: viewer.quads };
    let tiles = items.len.div_ceil(records::TILE);
    let mut job = Job { items, source: 0, destination: items.len, histograms: 2 * items.len, ..Job::default() };
    for shift in [0, 8, 16, 24].into_iter().take(3 + usize::from(list.has_tiers())) {
        let pass = work.add_job(&Job { shift, ..job });
        let kernels = [("count_digits", tiles), ("place_digits", 1), ("scatter_digits", tiles)];
        work.commands.extend(kernels.map(|(entry, groups)| Command::Run(Kernel::plain(entry), pass, [groups, 1])));
        std::mem::swap(&mut job.source, &mut job.destination);
    }
    work.order_words = (job.histograms + RADIX * tiles) as usize;
    viewer.is_sorted = true;
    viewer.order = job.source;
    viewer.sorted_quads = first as u32;
}
