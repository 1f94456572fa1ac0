//! A field that can be bound, found by its path.

use super::Rule;

/// Where a field's numbers are.
pub(crate) enum Slot<'a> {
    /// One, a pair, or a vector.
    Numbers(&'a mut [f64]),
    Count(&'a mut u32),
    Color(&'a mut [u8; 3]),
}

/// A slot, and what its row allows.
pub(crate) type Found<'a> = Option<(Slot<'a>, Rule)>;

impl Slot<'_> {
    /// How many numbers it has.
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Count(_) => 1,
            Self::Color(_) => 3,
        }
    }

    /// Takes as many as it has. A count that is above 0 is at least 1, and a colour's channels run from 0 to 1.
    pub fn write(self, value: [f64; 3]) {
        match self {
            Self::Numbers(numbers) => numbers.iter_mut().zip(value).for_each(|(number, new)| *number = new),
            Self::Count(count) => *count = ((value[0] + 0.5) as u32).max((value[0] > 0.0).into()),
            Self::Color(channels) => *channels = value.map(|channel| (channel * 255.0 + 0.5) as u8),
        }
    }
}
