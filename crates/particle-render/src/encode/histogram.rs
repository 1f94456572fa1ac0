//! Groups a frame's pixels by colour.
//!
//! Banding shows in smooth pictures, which have few colours, so bins start exact and widen only once a picture has
//! proved to have many. A fixed grid of 32³ bins would leave smoke with 32 greys.

use glam::UVec4;
use particle_core::model::Color;

/// The bits of each channel that tell bins apart, and how many such bins are made before the next, wider kind.
const STAGES: [(u8, usize); 4] = [(0xff, 2048), (0xfe, 12_000), (0xfc, 18_000), (0xf8, 32_768)];
const SLOTS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Histogram {
    /// The sums of red, green and blue, and the count. The first bin is the background, exactly.
    pub bins: Vec<UVec4>,
    pub bin_of_pixel: Vec<u16>,
    keys: Vec<u32>,
    /// An open-addressed table of bins, in which 0 is vacant.
    slots: Vec<u16>,
}

impl Histogram {
    pub fn count(&mut self, pixels: &[[u8; 4]], Color([r, g, b]): Color) {
        let background = [r, g, b, 255];
        self.bins.clear();
        self.bins.push(UVec4::new(r.into(), g.into(), b.into(), 1));
        self.keys.resize(1, 0);
        self.bin_of_pixel.clear();
        self.bin_of_pixel.resize(pixels.len(), 0);
        let mut rest = pixels.iter().zip(&mut self.bin_of_pixel).filter(|(pixel, _)| **pixel != background).peekable();
        for (bits, room) in STAGES {
            if rest.peek().is_none() {
                break;
            }
            self.slots.clear();
            self.slots.resize(SLOTS, 0);
            let mask = u32::from_le_bytes([bits, bits, bits, 0]);
            let full = self.bins.len() + room;
            for (&pixel, bin) in &mut rest {
                let key = u32::from_le_bytes(pixel) & mask;
                let mut slot = (key.wrapping_mul(0x9e37_79b1) >> 16) as usize;
                while self.slots[slot] != 0 && self.keys[usize::from(self.slots[slot])] != key {
                    slot = (slot + 1) % SLOTS;
                }
                if self.slots[slot] == 0 {
                    self.slots[slot] = self.bins.len() as u16;
                    self.bins.push(UVec4::ZERO);
                    self.keys.push(key);
                }
                *bin = self.slots[slot];
                self.bins[usize::from(*bin)] += UVec4::new(pixel[0].into(), pixel[1].into(), pixel[2].into(), 1);
                if self.bins.len() > full {
                    break;
                }
            }
        }
    }
}
