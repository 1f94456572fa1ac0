//! The colours of pixel art: finding the nearest, and choosing some that suit an effect.

use crate::srgb;
use glam::{Mat3, Vec3};
use particle_core::model::Color;
use std::collections::BTreeMap;

/// The most colours that are chosen.
const MOST_CHOSEN: usize = 16;
/// The least distance in Oklab between two that are chosen. Closer colours would read as noise, and not as shades.
const LEAST_STEP: f32 = 0.09;
/// A search for the nearest colour remembers 2 to this power of its answers.
const CACHE_BITS: u32 = 14;

/// Björn Ottosson's perceptual colour space, in which the first coordinate is lightness.
fn oklab(color: Color) -> Vec3 {
    const TO_CONES: Mat3 = Mat3::from_cols_array_2d(&[
        [0.412_221_46, 0.211_903_5, 0.088_302_46],
        [0.536_332_55, 0.680_699_5, 0.281_718_85],
        [0.051_445_995, 0.107_396_96, 0.629_978_7],
    ]);
    const TO_LAB: Mat3 = Mat3::from_cols_array_2d(&[
        [0.210_454_26, 1.977_998_5, 0.025_904_037],
        [0.793_617_8, -2.428_592_2, 0.782_771_77],
        [-0.004_072_047, 0.450_593_7, -0.808_675_77],
    ]);
    TO_LAB * (TO_CONES * srgb::decode(color)).map(f32::cbrt)
}

/// Finds the entry of a palette that looks nearest to a colour.
pub(super) struct Matcher {
    entries: Vec<Vec3>,
    /// Colours and their entries, by a hash of the colour.
    cache: Vec<Option<(Color, usize)>>,
}

impl Matcher {
    pub fn new(palette: &[Color]) -> Self {
        Self { entries: palette.iter().copied().map(oklab).collect(), cache: vec![None; 1 << CACHE_BITS] }
    }

    pub fn nearest(&mut self, color: Color) -> usize {
        let Color([r, g, b]) = color;
        let hash = u32::from_le_bytes([r, g, b, 0]).wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS);
        let slot = &mut self.cache[hash as usize];
        match *slot {
            Some((known, entry)) if known == color => entry,
            _ => {
                let wanted = oklab(color);
                let distances = self.entries.iter().map(|entry| entry.distance_squared(wanted)).enumerate();
                let entry = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(entry, _)| entry);
                *slot = Some((color, entry));
                entry
            }
        }
    }
}

/// How often colours occur, in bins of 16 levels a channel.
#[derive(Default)]
pub(super) struct Census {
    /// The sums of red, green and blue, and the count.
    bins: BTreeMap<[u8; 3], [u64; 4]>,
}

impl Census {
    pub fn add(&mut self, Color([r, g, b]): Color) {
        self.add_sums([r / 16, g / 16, b / 16], [r.into(), g.into(), b.into(), 1]);
    }

    pub fn merge(&mut self, other: Self) {
        other.bins.into_iter().for_each(|(bin, sums)| self.add_sums(bin, sums));
    }

    fn add_sums(&mut self, bin: [u8; 3], sums: [u64; 4]) {
        self.bins.entry(bin).or_default().iter_mut().zip(sums).for_each(|(total, more)| *total += more);
    }

    /// From dark to light. Each in turn is the colour that is most common and furthest from those before it.
    pub fn palette(&self) -> Vec<Color> {
        struct Candidate {
            color: Color,
            lab: Vec3,
            weight: f32,
            /// To the nearest that is chosen.
            distance: f32,
        }
        let candidate = |&[r, g, b, count]: &[u64; 4]| {
            let color = Color([r, g, b].map(|sum| ((sum + count / 2) / count) as u8));
            // A low power, so that a few sparks get a colour beside a cloud of smoke.
            Candidate { color, lab: oklab(color), weight: (count as f32).powf(0.3), distance: 1.0 }
        };
        let mut candidates: Vec<_> = self.bins.values().map(candidate).collect();
        let mut chosen = Vec::new();
        while chosen.len() < MOST_CHOSEN
            && let Some(&Candidate { color, lab, .. }) =
                candidates.iter().max_by(|a, b| (a.weight * a.distance).total_cmp(&(b.weight * b.distance)))
        {
            chosen.push(color);
            candidates.iter_mut().for_each(|other| other.distance = other.distance.min(other.lab.distance(lab)));
            candidates.retain(|other| other.distance >= LEAST_STEP);
        }
        chosen.sort_by(|&a, &b| oklab(a).x.total_cmp(&oklab(b).x));
        if chosen.is_empty() { vec![Color([255; 3])] } else { chosen }
    }
}
