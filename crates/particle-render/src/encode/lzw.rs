//! GIF's compression. The gif crate's own took over a third of a render; this one skips through the background.

const CLEAR: u16 = 256;
const END: u16 = 257;
const CODES: u16 = 1 << 12;
const SLOTS: usize = 1 << 14;

/// Compresses palette entries, in the form that `gif::Encoder::write_lzw_pre_encoded_frame` takes.
pub(super) fn compress(mut entries: &[u8]) -> Vec<u8> {
    let mut out = Bits { bytes: vec![8], pending: 0, count: 0 };
    let mut table = Table::new();
    out.push(CLEAR, table.code_bits());
    while !entries.is_empty() {
        let bits = table.code_bits();
        let (code, length) = table.take_longest(entries);
        out.push(code, bits);
        entries = &entries[length..];
        if table.next > CODES {
            out.push(CLEAR, 12);
            table = Table::new();
        }
    }
    out.push(END, table.code_bits());
    out.bytes.extend(&out.pending.to_le_bytes()[..out.count.div_ceil(8) as usize]);
    out.bytes
}

/// The strings that have a code.
struct Table {
    /// Open-addressed. Each holds a string's prefix code, last entry and own code, in 12, 8 and 12 bits, or is 0.
    slots: Box<[u32; SLOTS]>,
    /// The codes for runs of entry 0, starting with a run of one.
    runs: Vec<u16>,
    next: u16,
}

impl Table {
    fn new() -> Self {
        Self { slots: bytemuck::zeroed_box(), runs: vec![0], next: END + 1 }
    }

    fn code_bits(&self) -> u32 {
        (self.next - 1).ilog2() + 1
    }

    /// The code and length of the longest known string that starts `entries`. That string and the next
    /// entry get a new code.
    fn take_longest(&mut self, entries: &[u8]) -> (u16, usize) {
        let mut code = u16::from(entries[0]);
        let mut length = 1;
        let new_code = self.next;
        self.next += 1;
        if code == 0 {
            length = zeros(&entries[..entries.len().min(self.runs.len())]);
            code = self.runs[length - 1];
            if entries.get(length) == Some(&0) {
                self.runs.push(new_code);
                return (code, length);
            }
        }
        // Hashing the entries rather than the prefix code lets one look-up start before the last has finished.
        let mut hash = u32::from(code).wrapping_mul(0x85eb_ca6b);
        for &entry in &entries[length..] {
            hash = (hash ^ (u32::from(entry) + 1)).wrapping_mul(0x9e37_79b1);
            let key = u32::from(code) << 8 | u32::from(entry);
            let mut slot = (hash >> (32 - SLOTS.ilog2())) as usize;
            while self.slots[slot] >> 12 != key {
                if self.slots[slot] == 0 {
                    self.slots[slot] = key << 12 | u32::from(new_code % CODES);
                    return (code, length);
                }
                slot = (slot + 1) % SLOTS;
            }
            code = self.slots[slot] as u16 % CODES;
            length += 1;
        }
        (code, length)
    }
}

/// How many entries at the start are 0.
fn zeros(entries: &[u8]) -> usize {
    let whole = 8 * entries.as_chunks::<8>().0.iter().take_while(|&&eight| eight == [0; 8]).count();
    whole + entries[whole..].iter().take_while(|&&entry| entry == 0).count()
}

struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl Bits {
    fn push(&mut self, code: u16, bits: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += bits;
        if self.count >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.count -= 32;
        }
    }
}

#[cfg(test)]
mod tests {
    fn round_trip(entries: &[u8], width: u16) -> Vec<u8> {
        let height = (entries.len() / usize::from(width)) as u16;
        let frame = gif::Frame { width, height, buffer: super::compress(entries).into(), ..Default::default() };
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        let mut decoder = options.read_info(std::io::Cursor::new(encoder.into_inner().unwrap())).unwrap();
        decoder.read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    fn noise(length: usize, colors: u32, run: usize) -> Vec<u8> {
        let states = std::iter::successors(Some(1_u32), |state| Some(state.wrapping_mul(1_664_525).wrapping_add(7)));
        let runs =
            states.map(|state| std::iter::repeat_n(((state >> 20) % colors) as u8, 1 + (state >> 9) as usize % run));
        runs.flatten().take(length).collect()
    }

    #[test]
    fn ends_correctly_at_every_code_size() {
        let entries = noise(4200, 256, 1);
        for length in 1..entries.len() {
            assert!(round_trip(&entries[..length], 1) == entries[..length], "{length} entries");
        }
    }

    #[test]
    fn noise_runs_and_a_blank_survive_many_tables() {
        for (length, colors, run) in [(1 << 18, 256, 1), (1 << 20, 2, 1), (1 << 22, 3, 300), (1 << 24, 1, 1000)] {
            let entries = noise(length, colors, run);
            assert!(round_trip(&entries, 4096) == entries, "{colors} colours in runs of up to {run}");
        }
    }
}
