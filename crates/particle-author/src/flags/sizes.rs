//! Particle sizes, which may be given as radii in field units: `3u`.

use super::lists;
use super::values::{Parsed, not_negative, number};
use crate::transform::rounded;
use particle_core::model::{Curve, Key, System};
use serde_json::{Value, json};

/// A stored size is this exact, so that it stays easy to read.
const DIGITS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Size {
    number: f64,
    is_in_units: bool,
}

#[derive(Clone, Debug)]
pub enum Sizes {
    One(Size),
    /// Each key's own value is not yet set.
    Keys(Vec<(Key, Size)>),
}

fn size(text: &str) -> Parsed<Size> {
    let bare = text.trim().strip_suffix(['u', 'U']);
    // Once it is converted, an error would quote a number that nobody typed.
    let number = bare.map_or_else(|| number(text), not_negative)?;
    Ok(Size { number, is_in_units: bare.is_some() })
}

impl Sizes {
    pub fn one(text: &str) -> Parsed<Self> {
        size(text).map(Self::One)
    }

    pub fn keys(text: &str) -> Parsed<Self> {
        lists::keys_of(text, size).map(Self::Keys)
    }

    pub fn has_units(&self) -> bool {
        match self {
            Self::One(size) => size.is_in_units,
            Self::Keys(keys) => keys.iter().any(|(_, size)| size.is_in_units),
        }
    }

    /// As the file has them: in multiples of the radius of a particle of size 1.
    pub fn resolve(&self, system: &System) -> Value {
        let stored = |size: Size| {
            if size.is_in_units { rounded(size.number / system.unit_radius(), DIGITS) } else { size.number }
        };
        match self {
            Self::One(size) => json!(stored(*size)),
            Self::Keys(keys) => {
                let sized = |&(mut key, size): &(Key, Size)| {
                    key.value = stored(size);
                    key
                };
                json!(Curve::keyed(keys.iter().map(sized).collect()))
            }
        }
    }
}
