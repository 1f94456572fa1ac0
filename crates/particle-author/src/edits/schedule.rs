//! The flags that say when particles and beams are born.

use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::flags::{Fields, LEAST_LIKELY_MS};
use particle_core::model::{Emission, Emitter};

/// Changes between a rate and a burst, and refuses the flags of the other.
pub fn choose_emission<S>(fields: &Fields<Emitter, S>, def: &mut Emitter) -> Result<()> {
    match def.emission {
        Emission::Burst { .. } if fields.has("rate") => def.emission = Emission::rate(0.0),
        Emission::Rate { .. } if fields.has("burst") => def.emission = Emission::burst(0, 0.0),
        _ => {}
    }
    match def.emission {
        Emission::Rate { .. } if fields.has_any(&["interval", "repeat"]) => {
            Err(Error::usage("--interval and --repeat are for a --burst; a --rate takes --start and --stop"))
        }
        Emission::Burst { .. } if fields.has_any(&["start", "stop"]) => {
            Err(Error::usage("--start and --stop are for a --rate; a --burst takes --at, --interval and --repeat"))
        }
        _ => Ok(()),
    }
}

pub fn warn<S>(fields: &Fields<Emitter, S>, def: &Emitter, draft: &mut Draft) {
    let is_rate = matches!(def.emission, Emission::Rate { .. });
    if is_rate && fields.number("at").is_some_and(|at| at != 0.0) {
        draft.warn("no-effect", "--at does nothing with --rate; delay a rate with --start");
    }
    if fields.has("per-distance") && draft.system.placement.world_space != Some(true) {
        let note = "for a game's moves to count and leave a trail, the effect needs set-placement --world-space";
        draft.said.push(note.into());
    }
    let duration = *draft.system.duration_ms;
    let first = fields.number(if is_rate { "start" } else { "at" });
    if let Some(first) = first.filter(|&first| first >= f64::from(duration)) {
        let cure = "start earlier, or lengthen the effect with init --keep-log --duration";
        draft.warn("no-effect", format!("{first} ms is not within the duration of {duration} ms; {cure}"));
    }
    if let Some(lifetime) = fields.number("lifetime").filter(|&lifetime| lifetime < LEAST_LIKELY_MS) {
        draft.warn("units", format!("--lifetime {lifetime} is in ms, and less than a frame; a second is 1000"));
    }
}
