// One pass of a stable radix sort of a frame's quads. Keys are worked out afresh in each, so only the items are kept.

const RADIX = 256u;
// The words that have a bit for each invocation.
const MARK_WORDS = RADIX / 32u;

var<workgroup> tally: array<atomic<u32>, RADIX>;
var<workgroup> places: array<u32, RADIX>;
// For each digit, the invocations whose items have it.
var<workgroup> marks: array<atomic<u32>, RADIX * MARK_WORDS>;

// As in draw/sort.rs: a tier in the top 8 bits, and then 24 that rise towards the viewer.
fn sort_key(number: u32) -> u32 {
    let viewer = the_viewer();
    let item = item_numbered(viewer, number);
    let segment = segment_at(viewer, item.segment);
    if segment.kind == CPU_QUADS {
        return lists[viewer.sorted_quads + 2u * (segment.first_quad + item.index)];
    }
    let slot = nth_slot(segment.ring, item.index);
    if !is_shown(slot) {
        return 0u;
    }
    let centre = quad_of(viewer, segment, live_in(slot, segment, viewer)).centre;
    let bits = bitcast<u32>(dot(viewer.eye - centre, viewer.forward));
    let nearness = select(~bits, bits | 0x80000000u, bits < 0x80000000u) >> 8u;
    return (segment.tier << 24u) | (nearness - min(nearness, segment.is_behind));
}

// Notes each item's digit, and counts those of each tile.
@compute @workgroup_size(RADIX)
fn count_digits(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let end = min((tile.x + 1u) * TILE, job.items.len);
    for (var index = tile.x * TILE + thread; index < end; index += RADIX) {
        let item = select(order[job.source + index] & ITEM_MASK, index, job.shift == 0u);
        let digit = (sort_key(item) >> job.shift) % RADIX;
        order[job.source + index] = item | (digit << ITEM_BITS);
        atomicAdd(&tally[digit], 1u);
    }
    workgroupBarrier();
    order[job.histograms + tile.x * RADIX + thread] = atomicLoad(&tally[thread]);
}

// Replaces each count with the place of the first of its items.
@compute @workgroup_size(RADIX)
fn place_digits(@builtin(local_invocation_index) digit: u32) {
    let end = job.histograms + (job.items.len + TILE - 1u) / TILE * RADIX;
    var sum = 0u;
    for (var at = job.histograms + digit; at < end; at += RADIX) {
        sum += order[at];
    }
    places[digit] = sum;
    workgroupBarrier();
    var place = 0u;
    for (var lower = 0u; lower < digit; lower++) {
        place += places[lower];
    }
    for (var at = job.histograms + digit; at < end; at += RADIX) {
        let count = order[at];
        order[at] = place;
        place += count;
    }
}

// How many invocations before this one have marked a digit.
fn rank_of(digit: u32, thread: u32) -> u32 {
    let own_word = digit * MARK_WORDS + thread / 32u;
    var rank = countOneBits(atomicLoad(&marks[own_word]) & ((1u << (thread % 32u)) - 1u));
    for (var word = digit * MARK_WORDS; word < own_word; word++) {
        rank += countOneBits(atomicLoad(&marks[word]));
    }
    return rank;
}

// Moves each item to its place. Each invocation takes one in a round, and keeps one digit's next place.
@compute @workgroup_size(RADIX)
fn scatter_digits(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    places[thread] = order[job.histograms + tile.x * RADIX + thread];
    let end = min((tile.x + 1u) * TILE, job.items.len);
    for (var first = tile.x * TILE; first < end; first += RADIX) {
        let has_item = first + thread < end;
        let entry = order[job.source + first + thread];
        let digit = entry >> ITEM_BITS;
        if has_item {
            atomicOr(&marks[digit * MARK_WORDS + thread / 32u], 1u << (thread % 32u));
        }
        workgroupBarrier();
        if has_item {
            order[job.destination + places[digit] + rank_of(digit, thread)] = entry;
        }
        workgroupBarrier();
        for (var word = thread * MARK_WORDS; word < (thread + 1u) * MARK_WORDS; word++) {
            places[thread] += countOneBits(atomicLoad(&marks[word]));
            atomicStore(&marks[word], 0u);
        }
        workgroupBarrier();
    }
}
