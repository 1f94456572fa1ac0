use crate::limits;
use crate::table::{Checker, Unit, choices, record, row};
use serde::{Deserialize, Serialize};

/// How a value moves from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Interp {
    /// Holds the first value.
    Constant,
    /// Changes evenly.
    #[default]
    Linear,
    /// 3t² − 2t³, or a key's own handles.
    Bezier,
    /// Starts slowly, as the CSS timing function does.
    EaseIn,
    /// Ends slowly, as the CSS timing function does.
    EaseOut,
    /// Starts and ends slowly, as the CSS timing function does.
    EaseInOut,
}

choices!(Interp);

impl Interp {
    /// The fraction of the change that is made by `t`, from 0 to 1.
    pub(crate) fn ease(self, t: f64) -> f64 {
        match self {
            Self::Constant => 0.0,
            Self::Linear => t,
            Self::Bezier => t * t * (3.0 - 2.0 * t),
            Self::EaseIn => cubic_bezier([0.42, 0.0, 1.0, 1.0], t),
            Self::EaseOut => cubic_bezier([0.0, 0.0, 0.58, 1.0], t),
            Self::EaseInOut => cubic_bezier([0.42, 0.0, 0.58, 1.0], t),
        }
    }
}

/// A CSS timing function, solved by Newton's method inside a shrinking bracket.
fn cubic_bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let value = |a: f64, b: f64, s: f64| ((1.0 - s) * (a * (1.0 - s) + b * s) * 3.0 + s * s) * s;
    let mut low = 0.0;
    let mut high = 1.0;
    let mut s = x;
    for _ in 0..32 {
        let error = value(x1, x2, s) - x;
        if error.abs() < 1e-7 {
            break;
        }
        (low, high) = if error > 0.0 { (low, s) } else { (s, high) };
        let slope = 3.0 * (x1 * (1.0 - s) * (1.0 - s) + 2.0 * (x2 - x1) * s * (1.0 - s) + (1.0 - x2) * s * s);
        let newton = s - error / slope;
        s = if newton > low && newton < high { newton } else { (low + high) / 2.0 };
    }
    value(y1, y2, s)
}

record! {
    /// A value over a particle's life.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Curve {
        /// The way from `from` to `to`.
        pub interp: Interp = row(Unit::PURE).base(),
        /// The value at birth.
        pub from: f64 = row(Unit::OfCurve).base().clamped(),
        /// The value at death.
        pub to: f64 = row(Unit::OfCurve).base().clamped(),
        /// Replaces the other three fields, which stay as a stand-in for base players.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub keys: Vec<Key> = row(Unit::Parts).up_to(limits::KEYS, "keys"),
    }
}

impl Curve {
    /// A curve of one segment.
    pub fn new(interp: Interp, from: f64, to: f64) -> Self {
        Self { interp, from, to, keys: Vec::new() }
    }

    /// A curve of many keys. Base players get one segment that keeps its peak, so that a rise and fall stays visible.
    pub fn keyed(mut keys: Vec<Key>) -> Self {
        keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        let value = |key: Option<&Key>| key.map_or(1.0, |key| key.value);
        let (first, last) = (value(keys.first()), value(keys.last()));
        let peak = keys.iter().map(|key| key.value).fold(first, f64::max);
        Self { interp: Interp::Linear, from: if peak > last { peak } else { first }, to: last, keys }
    }
}

record! {
    /// One key of a curve. The curve holds its first and last values beyond its keys.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Key {
        /// 0 at birth to 1 at death.
        pub at: f64 = row(Unit::PURE).fraction(),
        /// The value there.
        pub value: f64 = row(Unit::OfCurve),
        /// The way to the next key; linear if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub interp: Option<Interp> = row(Unit::PURE),
        /// x1, y1, x2, y2 of a CSS `cubic-bezier` to the next key. Replaces `interp`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub handles: Option<[f64; 4]> = row(Unit::PURE),
    }
    rules = check_handles;
}

impl Key {
    /// The fraction of the change to the next key that is made by `t`.
    pub(crate) fn ease(&self, t: f64) -> f64 {
        self.handles.map_or_else(|| self.interp.unwrap_or_default().ease(t), |handles| cubic_bezier(handles, t))
    }
}

fn check_handles(key: &Key, checker: &mut Checker) {
    let Some([x1, y1, x2, y2]) = key.handles else { return };
    checker.narrow("handles/0", x1, [0.0, 1.0]);
    checker.narrow("handles/1", y1, [-100.0, 100.0]);
    checker.narrow("handles/2", x2, [0.0, 1.0]);
    checker.narrow("handles/3", y2, [-100.0, 100.0]);
}
