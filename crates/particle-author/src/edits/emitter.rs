//! `add-emitter` and `edit-emitter`.

use super::shape::{self, Form, Line, Place};
use super::{beam, image, mesh_shape, schedule};
use crate::draft::Draft;
use crate::error::Result;
use crate::flags::Fields;
use crate::{parts, rebuild, words};
use particle_core::model::{Emission, Emitter, Shape};
use particle_core::ops::Operation;

const POSITION: &[&str] = &["x", "y", "z"];

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("emission").args(["rate", "burst"]).required(true))]
#[command(mut_arg("lifetime", |arg| arg.required(true)))]
pub struct Add {
    /// What other commands call it. Declaring a name again replaces that emitter, and resets its forces and look
    #[arg(long)]
    name: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Change {
    /// The emitter to change
    #[arg(long, alias = "emitter")]
    name: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[command(mut_arg("rate", |arg| arg.conflicts_with("burst")))]
struct Flags {
    /// The region that particles are born in; add-emitter --help ends with a list [default: point]
    #[arg(long, value_parser = Form::names(), hide_possible_values = true, help_heading = "Where")]
    shape: Option<String>,
    #[command(flatten)]
    fields: Fields<Emitter>,
    #[command(flatten)]
    line: Line,
}

impl Add {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut def = Emitter::new(&self.name, Emission::rate(0.0), 0.0);
        def.position = draft.centre();
        if self.flags.fields.has_any(&["dir-x", "dir-y", "dir-z"]) {
            def.direction = [0.0; 3];
        }
        self.flags.define(&mut def, draft)?;
        declare(def, draft)
    }
}

impl Change {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut def = rebuild::definition(draft.emitter(&self.name)?);
        if def.beam.is_some() {
            beam::refuse_unused(&self.name, self.flags.for_particles())?;
        }
        self.flags.define(&mut def, draft)?;
        redefine(def, draft)
    }
}

pub(super) fn declare(def: Emitter, draft: &mut Draft) -> Result<()> {
    if let Some(old) = draft.system.emitter(&def.name) {
        let command = if old.beam.is_some() { "edit-beam" } else { "edit-emitter" };
        let message = format!("{:?} is replaced, and its forces and look are reset", def.name);
        draft.warn("replaced", format!("{message}; to keep them, undo and use {command}"));
    }
    draft.record(Operation::AddEmitter { def: Box::new(def) })
}

pub(super) fn redefine(def: Box<Emitter>, draft: &mut Draft) -> Result<()> {
    if def == rebuild::definition(draft.emitter(&def.name)?) {
        draft.warn("no-effect", format!("these flags leave {:?} as it was", def.name));
    }
    draft.record(Operation::EditEmitter { def })
}

impl Flags {
    /// Those that were given, and that a beam has no use for.
    fn for_particles(&self) -> impl Iterator<Item = &str> {
        let own = [self.shape.as_ref().map(|_| "shape"), self.line.is_given().then_some("from")];
        own.into_iter().flatten().chain(self.fields.outside(parts::BEAM_KEYS))
    }

    fn define(mut self, def: &mut Emitter, draft: &mut Draft) -> Result<()> {
        let aspect = image::embed(&mut self.fields, draft)?;
        let form = self.shape.as_deref().and_then(Form::named);
        shape::check_mesh(form, &self.fields, def, draft)?;
        mesh_shape::embed(&mut self.fields, draft)?;
        let old_extent = def.extent.clone();
        let fields = &self.fields;
        let place = Place::begin(form, &self.line, fields, def)?;
        schedule::choose_emission(fields, def)?;
        fields.write(def, &draft.system)?;
        image::fit(&mut def.extent, &old_extent, aspect, fields, draft);
        mesh_shape::fit(&mut def.extent, &old_extent, fields, draft);
        place.finish(def, draft);
        image::warn(def, fields, draft);
        mesh_shape::warn(def, fields, draft);
        if let Some(start) = def.path.first().filter(|_| fields.has("path") && !fields.has_any(POSITION)) {
            // Base players show the emitter where its path begins.
            def.position = start.position;
        }
        schedule::warn(fields, def, draft);
        self.warn_of_launch(def, draft);
        self.warn_of_travel(def, draft);
        super::warn_of_unmet(fields, def, draft)
    }

    fn warn_of_launch(&self, def: &Emitter, draft: &mut Draft) {
        if self.fields.get("outward") == Some(true) && def.cone_angle.abs() >= 360.0 && def.shape != Shape::Point {
            draft.warn("no-effect", "--outward does nothing in a 360° cone, which goes all round; add --cone-angle 0");
        }
        let quarters = self.fields.number("cone-angle").unwrap_or(0.0) / std::f64::consts::FRAC_PI_2;
        if (0.5..4.5).contains(&quarters) && (quarters - quarters.round()).abs() < 0.01 {
            let degrees = quarters.round() * 90.0;
            draft.warn("units", format!("--cone-angle is in degrees, not radians; did you mean {degrees}?"));
        }
    }

    fn warn_of_travel(&self, def: &Emitter, draft: &mut Draft) {
        let placed = self.fields.has_any(POSITION);
        if placed && !def.path.is_empty() && !self.fields.has("path") {
            draft.warn("no-effect", "the emitter follows its path, not its position; change --path, or unset path");
        }
        if placed && draft.system.is_child(&def.name) {
            let message = format!("{:?} is a child, so it is born at its parent and not at --x, --y", def.name);
            draft.warn("no-effect", message);
        }
        let duration = f64::from(*draft.system.duration_ms);
        let spin = self.fields.number("spin").filter(|_| draft.system.looping);
        let turns = spin.map_or(0.0, |spin| spin.abs() * duration / 360_000.0);
        if (turns - turns.round()).abs() > 0.005 {
            let whole = words::number(turns.round().max(1.0) * 360_000.0 / duration);
            let message = format!("the spin restarts each cycle, after {turns:.2} turns; --spin {whole} has no jump");
            draft.warn("seam", message);
        }
    }
}
