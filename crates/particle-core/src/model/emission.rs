use super::Whole;
use crate::limits;
use crate::table::{Checker, Heading, Unit, record, row};
use serde::{Deserialize, Serialize};

pub(super) const WHEN: Heading = Heading(1, "When (one of --rate and --burst)");

record! {
    /// When an emitter's particles are born. Times count from the start of each cycle.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(tag = "mode", rename_all = "lowercase", rename_all_fields = "camelCase")]
    pub enum Emission {
        /// Evenly spaced births.
        #[non_exhaustive]
        Rate {
            /// Births a second.
            rate: f64 = row(Unit::PER_SECOND).base().between(0.0, limits::RATE)
                .flag(WHEN, "N", "Particles a second, evenly spaced"),
            /// When the births start.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            start_ms: Option<f64> = row(Unit::Instant).not_negative().or(0.0)
                .flag(WHEN, "MS", "When the rate starts, in ms"),
            /// When the births stop.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            stop_ms: Option<f64> = row(Unit::Instant)
                .flag(WHEN, "MS", "When the rate stops, in ms [default: the duration]"),
        },
        /// Many births at one instant.
        #[non_exhaustive]
        Burst {
            /// Births in each firing.
            count: Whole<u32> = row(Unit::PURE).base()
                .flag(WHEN, "N", "This many particles at once").named("burst"),
            /// When it fires.
            at_ms: f64 = row(Unit::Instant).base().not_negative().or(0.0)
                .flag(WHEN, "MS", "When the burst fires, in ms"),
            /// Fires again after this long, until the duration ends.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            interval_ms: Option<f64> = row(Unit::DURATION).between(1.0, limits::TIME_MS)
                .flag(WHEN, "MS", "Fire the burst again after every this many ms [default: once]"),
            /// The most firings in a cycle, the first included.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            repeat: Option<Whole<u32>> = row(Unit::PURE).between(1.0, u32::MAX as f64)
                .flag(WHEN, "N", "With --interval, fire this many times in all [default: until the duration ends]"),
        },
    }
    rules = check_times;
}

impl Emission {
    /// `rate` births a second throughout.
    pub fn rate(rate: f64) -> Self {
        Self::Rate { rate, start_ms: None, stop_ms: None }
    }

    /// `rate` births a second between two times of each cycle.
    pub fn rate_between(rate: f64, start_ms: f64, stop_ms: f64) -> Self {
        Self::Rate { rate, start_ms: Some(start_ms), stop_ms: Some(stop_ms) }
    }

    /// `count` births once a cycle.
    pub fn burst(count: u32, at_ms: f64) -> Self {
        Self::Burst { count: Whole(count), at_ms, interval_ms: None, repeat: None }
    }
}

fn check_times(emission: &Emission, checker: &mut Checker) {
    match *emission {
        Emission::Rate { start_ms, stop_ms: Some(stop), .. } if stop <= start_ms.unwrap_or(0.0) => {
            let start = start_ms.unwrap_or(0.0);
            checker.refuse("stopMs", format!("must be after the start at {start} ms, not {stop}"));
        }
        Emission::Burst { interval_ms: None, repeat: Some(_), .. } => {
            checker.refuse("repeat", "needs an interval between the firings".into());
        }
        _ => {}
    }
}
