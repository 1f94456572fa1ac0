//! `add-beam` and `edit-beam`.

use super::schedule;
use crate::draft::Draft;
use crate::error::{Error, Result, bail, ensure};
use crate::flags::{Fields, Selection};
use crate::parts::BEAM_KEYS;
use crate::shell::named;
use clap::Arg;
use particle_core::model::{Beam, Emission, Emitter};

const WHEN: &str = "When (with none of these, one beam lasts the whole duration)";

#[derive(clap::Args)]
#[command(mut_args(require_line))]
pub struct Add {
    /// What other commands call it. Declaring a name again replaces that emitter, and resets its look
    #[arg(long)]
    name: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Change {
    /// The beam to change
    #[arg(long, alias = "emitter")]
    name: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[command(mut_args(for_beams))]
struct Flags {
    #[command(flatten)]
    beam: Fields<Beam>,
    #[command(flatten)]
    timing: Fields<Emitter, Timing>,
}

/// The fields of an emitter that a beam uses.
struct Timing;

impl Selection for Timing {
    fn has(key: &str) -> bool {
        BEAM_KEYS.contains(&key)
    }
}

fn require_line(arg: Arg) -> Arg {
    if matches!(arg.get_id().as_str(), "from" | "to" | "width") { arg.required(true) } else { arg }
}

/// Rewords the flags that are shared with `add-emitter`.
fn for_beams(arg: Arg) -> Arg {
    let arg = match arg.get_id().as_str() {
        "rate" => arg.help("Beams a second, evenly spaced").conflicts_with("burst"),
        "burst" => arg.help("This many beams at once [default: 1]"),
        "lifetime" => arg.help("How long each beam lasts, in ms [default: the rest of the duration]"),
        "seed" => arg.help("Pins the zigzags and forks, which beams with one seed share [default: new ones each play]"),
        "start" | "stop" | "at" | "interval" | "repeat" | "lifetime-spread" => arg,
        _ => return arg,
    };
    arg.help_heading(WHEN)
}

impl Add {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let timing = &self.flags.timing;
        if timing.has_any(&["rate", "interval"]) && !timing.has("lifetime") {
            return Err(Error::usage("beams that repeat need a --lifetime, such as 150"));
        }
        let rest = f64::from(*draft.system.duration_ms) - timing.number("at").unwrap_or(0.0);
        let mut def = Emitter::new(&self.name, Emission::burst(1, 0.0), rest.max(1.0));
        self.flags.define(&mut def, draft)?;
        super::emitter::declare(def, draft)
    }
}

impl Change {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut def = crate::rebuild::definition(draft.emitter(&self.name)?);
        if def.beam.is_none() {
            bail!("{:?} is not a beam; change it with edit-emitter, or replace it with add-beam", self.name);
        }
        self.flags.define(&mut def, draft)?;
        super::emitter::redefine(def, draft)
    }
}

impl Flags {
    fn define(&self, def: &mut Emitter, draft: &mut Draft) -> Result<()> {
        let is_burst = matches!(def.emission, Emission::Burst { .. }) && !self.timing.has("rate");
        if is_burst && self.timing.has_any(&["start", "stop"]) {
            return Err(Error::usage("--start and --stop are for a --rate; time one beam with --at and --lifetime"));
        }
        schedule::choose_emission(&self.timing, def)?;
        self.timing.write(def, &draft.system)?;
        schedule::warn(&self.timing, def, draft);

        let beam = def.beam.get_or_insert(Beam::new([0.0; 3], [0.0; 3], 0.0));
        self.beam.write(beam, &draft.system)?;
        ensure!(
            beam.from != beam.to || beam.to_spread > Some(0.0),
            "--from and --to are the same point, so the beam has no length; move one, or add --to-spread"
        );
        let varies = beam.jitter > Some(0.0) || beam.forks.is_some_and(|forks| *forks > 0);
        if self.beam.has("rejitter") && !varies {
            draft.warn("no-effect", "--rejitter does nothing until --jitter or --forks is set");
        }
        if self.beam.number("width") == Some(0.0) {
            draft.warn("no-effect", "a beam of --width 0 is not drawn");
        }
        Ok(())
    }
}

/// Refuses the first of `flags` that a beam has no use for.
pub(super) fn refuse_unused<'a>(name: &str, mut flags: impl Iterator<Item = &'a str>) -> Result<()> {
    let Some(flag) = flags.next() else { return Ok(()) };
    let cure = format!("change its ends and width with `edit-beam {}`", named("--name", name));
    bail!("{name:?} is a beam, and edit-emitter's --{flag} is for particles; {cure}")
}

/// Warns if forces are given to a beam.
pub(super) fn warn_of_forces(emitter: &Option<String>, draft: &mut Draft) {
    let is_beam = |name: &&String| draft.system.emitter(name).is_some_and(|emitter| emitter.beam.is_some());
    if let Some(name) = emitter.as_ref().filter(is_beam) {
        let cure = "bow it with edit-beam --bend, or give this to its children";
        draft.warn("no-effect", format!("{name:?} is a beam, which forces and colliders do not move; {cure}"));
    }
}
