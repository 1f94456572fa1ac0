//! `bind` and `unbind`.

use super::{bind_advice, forces, known, movable, param};
use crate::draft::Draft;
use crate::error::{Error, Result, bail, ensure};
use crate::flags::count;
use crate::parts::BEAM_KEYS;
use crate::transform::fallback;
use crate::words::{self, FIELDS, NamedField, flag_name};
use crate::{formula, rebuild};
use particle_core::model::{Binding, Emitter, System};
use particle_core::ops::{ApplyError, Operation};
use particle_core::program::{Gain, unbindable};
use particle_core::table::{Kind, Record, Row};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Bind {
    #[command(flatten)]
    target: Target,
    /// The expression that it follows, in quotes; see Expressions
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true, alias = "expr")]
    to: String,
}

#[derive(clap::Args)]
pub struct Unbind {
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
struct Target {
    /// The emitter or beam that has the field [default: the global forces]
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: Option<String>,
    /// The field, named as its flag is but with no dashes in front; bind --help has a list
    #[arg(long, value_name = "FIELD")]
    field: String,
    /// Which collider, attractor, palette colour, ramp stop or path key, from 0 [default: the only one]
    #[arg(long, value_name = "N", value_parser = count)]
    index: Option<u32>,
}

impl Bind {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let field = self.target.named()?;
        let is_force = field.pointer(0).starts_with("/forces/");
        let emitter = self.target.emitter.clone();
        let emitter = if is_force { movable(draft, emitter)? } else { known(draft, emitter)? };
        ensure!(is_force || emitter.is_some(), "{} belongs to an emitter; add --emitter NAME", field.name);
        let pointer = self.target.pointer(field, &draft.system)?;
        check_bindable(field, &pointer, emitter.as_deref(), &draft.system)?;

        let followed = forces::followed_bindings(emitter.as_deref(), draft);
        let is_new = formula::holder(&draft.system, emitter.as_deref()).pointer(&pointer).is_none();
        if pointer == "/forces/gravity" && is_new {
            forces::assume_axis(&emitter, draft)?;
        }
        let mut new = draft.system.clone();
        if is_new && Gain::at(&pointer).is_none() {
            set_literal(&mut new, emitter.as_deref(), field, &pointer)?;
        }
        let binding = Binding::new(&pointer, self.to.trim());
        let operation = Operation::bind(emitter.clone(), binding.clone());
        match new.apply(&operation) {
            Err(ApplyError::Expression(problem)) => return Err(param::mistake("--to", &binding.to, &problem.message)),
            other => other?,
        }
        let old = formula::bindings(&draft.system)
            .filter(|(owner, it)| *owner == emitter.as_deref() && it.overlaps(&pointer));
        let replaced: Vec<_> = old.map(|(_, it)| format!("{} to {}", words::field_at(&it.field), it.to)).collect();
        if is_new {
            rebuild::literal_changes(&draft.system, &new).into_iter().try_for_each(|it| draft.adopt(it))?;
        }
        draft.record(operation)?;
        draft.said.extend(replaced.iter().map(|old| format!("it replaces the binding of {old}")));
        check_literals(draft)?;
        forces::warn_of_lost_bindings(emitter.as_deref(), &followed, draft);
        bind_advice::remark(field, &binding, emitter.as_deref(), draft);
        Ok(())
    }
}

impl Unbind {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let emitter = known(draft, self.target.emitter.clone())?;
        let field = self.target.named()?;
        let own = formula::bindings(&draft.system).filter(|(owner, _)| *owner == emitter.as_deref());
        let own: Vec<_> = own.map(|(_, binding)| binding.field.clone()).collect();
        let pointer = self.target.pointer(field, &draft.system)?;
        let is_meant = |bound: &&String| **bound == pointer || bound.starts_with(&format!("{pointer}/"));
        if !own.iter().any(|bound| is_meant(&bound)) {
            let others: Vec<_> = own.iter().map(|bound| words::field_at(bound)).collect();
            let advice = if others.is_empty() {
                "show lists those that are".into()
            } else {
                format!("it has {} bound", words::some(&others))
            };
            bail!("{} is not bound; {advice}", words::field_of(emitter.as_deref(), &pointer));
        }
        own.iter().filter(is_meant).try_for_each(|bound| draft.record(Operation::unbind(emitter.clone(), bound)))
    }
}

impl Target {
    fn named(&self) -> Result<&'static NamedField> {
        let name = words::kebab(self.field.trim_start_matches('-'));
        let found = NamedField::called(&name).or_else(|| Some(NamedField::at(&self.field)?.0));
        if let Some(field) = found {
            return Ok(field);
        }
        let usable =
            || FIELDS.iter().filter(|field| unbindable(&field.pointer(0)).is_none()).map(|it| it.name.as_str());
        let stem = format!("{}-", name.trim_end_matches('s'));
        let parts: Vec<_> = usable().filter(|known| known.starts_with(&stem)).map(String::from).collect();
        let advice = match NamedField::set_by(&name) {
            Some(gain) => format!("bind {}, which multiplies the whole curve", gain.name),
            None if name.ends_with("floor") => "a floor's height is collider-y".into(),
            None if !parts.is_empty() => format!("its parts are {}", words::some(&parts)),
            None if is_flag(&name) => "only numbers, points and colours can be".into(),
            None => match words::nearest(&name, usable()) {
                Some(nearest) => format!("did you mean {nearest}?"),
                None => "bind --help lists them".into(),
            },
        };
        bail!("{:?} is not a field that can be bound; {advice}", self.field)
    }

    fn pointer(&self, field: &NamedField, system: &System) -> Result<String> {
        let Some(list) = field.list() else {
            return match self.index {
                Some(_) => Err(Error::usage(format!("--index is for a field in a list, and {} is not", field.name))),
                None => Ok(field.pointer(0)),
            };
        };
        let holder = formula::holder(system, self.emitter.as_deref());
        let length = holder.pointer(list).and_then(Value::as_array).map_or(0, Vec::len);
        let subject = self.emitter.as_ref().map_or("the global forces have".into(), |name| format!("{name:?} has"));
        let key = list.rsplit('/').next().unwrap_or_default();
        let in_pointer = NamedField::at(&self.field).and_then(|found| found.1);
        match self.index.map(|index| index as usize).or(in_pointer) {
            _ if length == 0 && self.emitter.is_some() && system.forces.has(key) => {
                bail!("{subject} no {key} of its own; for the global ones, leave out --emitter")
            }
            _ if length == 0 => bail!("{subject} no {key}; first use {}", source_of(list)),
            None if length == 1 => Ok(field.pointer(0)),
            Some(index) if index < length => Ok(field.pointer(index)),
            _ => bail!("{subject} {length} in its {key}; choose one with --index, from 0 to {}", length - 1),
        }
    }
}

/// Whether it names a flag of the field table, of any kind.
fn is_flag(name: &str) -> bool {
    fn has(row: &Row, name: &str) -> bool {
        flag_name(row) == name || row.kind.table().is_some_and(|inner| inner.rows.iter().any(|row| has(row, name)))
    }
    Emitter::TABLE.rows.iter().any(|row| has(row, name))
}

/// The command that sets the field at a pointer.
fn source_of(pointer: &str) -> String {
    let flag = words::flag_at(Emitter::TABLE, pointer);
    match pointer.split('/').skip(1).take(2).collect::<Vec<_>>()[..] {
        ["forces", list @ ("colliders" | "attractors")] => format!("add-{}", list.trim_end_matches('s')),
        ["light", ..] => "add-light".into(),
        ["beam", ..] => "add-beam".into(),
        ["forces", _] => format!("set-forces {flag}"),
        ["particle", _] => format!("set-particle {flag}"),
        ["material", _] => format!("set-material {flag}"),
        _ => format!("edit-emitter {flag}"),
    }
}

fn check_bindable(field: &NamedField, pointer: &str, emitter: Option<&str>, system: &System) -> Result<()> {
    let name = &field.name;
    if let Some(reason) = unbindable(pointer).filter(|_| Gain::at(pointer).is_none()) {
        bail!("{name} cannot be bound: {reason}");
    }
    let is_depth = field.row.kind.is_vector()
        && pointer.ends_with("/2")
        && NamedField::at(pointer).is_some_and(|it| it.0.name.ends_with('z'));
    ensure!(
        !(system.is_planar() && (field.row.spatial || is_depth)),
        "{name} is for particle-3d; particle-2d is planar"
    );
    let key = pointer.split('/').nth(1).unwrap_or_default();
    let is_beam = emitter.and_then(|name| system.emitter(name)).is_some_and(|it| it.beam.is_some());
    let is_used = BEAM_KEYS.contains(&key) || ["beam", "forces", "particle", "material", "light"].contains(&key);
    ensure!(
        !is_beam || is_used && pointer != "/particle/stretch",
        "{:?} is a beam, and {name} is for particles; a beam has from, to, width, bend and jitter",
        emitter.unwrap_or_default()
    );
    Ok(())
}

/// Gives a field that is absent a value, which its binding then replaces.
fn set_literal(system: &mut System, emitter: Option<&str>, field: &NamedField, pointer: &str) -> Result<()> {
    let mut holder = formula::holder(system, emitter);
    let global = formula::holder(system, None);
    if emitter.is_some() && holder.get("material").is_none() {
        holder["material"] = json!({});
    }
    let mut prefixes = pointer.match_indices('/').map(|(end, _)| &pointer[..end]).chain([pointer]);
    let absent = prefixes.find(|prefix| holder.pointer(prefix).is_none()).unwrap_or(pointer);
    let (parent, key) = absent.rsplit_once('/').unwrap_or_default();
    let row = Emitter::TABLE.along(absent).pop().unwrap_or(field.row);
    let is_burst = holder["emission"]["mode"] == "burst";
    if parent == "/emission" && is_burst == ["rate", "startMs", "stopMs"].contains(&key) {
        let (mode, fields) =
            if is_burst { ("burst", "burst, at or interval") } else { ("rate", "rate, start or stop") };
        bail!("{:?} emits by a {mode}, so it has no {}; bind {fields}", emitter.unwrap_or_default(), field.name);
    }
    let inherited = global.pointer(absent).filter(|_| parent == "/forces").cloned();
    let Some(value) = inherited.or_else(|| fallback(row)).or_else(|| stand_in(row.kind).filter(|_| absent == pointer))
    else {
        bail!("{} is part of something that is not set; first use {}", field.name, source_of(absent));
    };
    holder.pointer_mut(parent).into_iter().for_each(|object| object[key] = value.clone());
    match system.emitters.iter_mut().find(|it| Some(it.name.as_str()) == emitter) {
        Some(emitter) => *emitter = serde_json::from_value(holder)?,
        None => system.forces = serde_json::from_value(holder["forces"].take())?,
    }
    Ok(())
}

fn stand_in(kind: Kind) -> Option<Value> {
    match kind {
        Kind::Number | Kind::Whole(_) => Some(json!(1)),
        Kind::Color => Some(json!("#ffffff")),
        Kind::Array(_, length) => Some(json!(vec![1; length])),
        _ => None,
    }
}

/// Refuses values at the defaults that do not fit the fields beside them, such as a stop before the start.
pub(super) fn check_literals(draft: &Draft) -> Result<()> {
    let Some(problem) = draft.system.check().into_iter().find(|problem| !problem.playable) else { return Ok(()) };
    bail!("at the defaults, {} {}", words::flag_at(System::TABLE, &problem.pointer), problem.message)
}
