use super::forces::{followers, in_force, say_gravity_of_followers};
use super::{known, mesh, sprite};
use crate::draft::Draft;
use crate::error::{Result, bail};
use crate::words::{self, curve_name, flag_name, kebab};
use particle_core::model::{Emitter, Look, Mounting};
use particle_core::ops::Operation;
use particle_core::table::{Kind, Record, Row, Spelling, Table};
use serde_json::Value;

const LIGHT: &str = "/light";
const PLACEMENT: &str = "/placement";

#[derive(clap::Args)]
pub struct Unset {
    /// The emitter to clear them on [default: the global forces and the placement]
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: Option<String>,
    /// What to clear, each named as its flag is but with no dashes in front
    #[arg(required = true, value_name = "FIELD", value_delimiter = ',')]
    fields: Vec<String>,
}

impl Unset {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let emitter = known(draft, self.emitter)?;
        let document = match &emitter {
            Some(name) => serde_json::to_value(crate::parts::authored(draft.emitter(name)?))?,
            None => serde_json::json!({"forces": draft.system.forces, "placement": draft.system.placement}),
        };
        let mut pointers: Vec<_> =
            self.fields.iter().map(|field| pointer(field, emitter.is_some(), &document)).collect::<Result<_>>()?;
        if let Some(absent) = pointers.iter().position(|pointer| document.pointer(pointer).is_none()) {
            let scope = emitter.as_ref().map_or("globally".into(), |name| format!("on {name:?}"));
            bail!("{} is not set {scope}; show lists what is set where", self.fields[absent]);
        }
        // A direction left behind would turn over the next gravity that applies.
        let axis_is_shared = emitter.is_none() && !followers(draft).is_empty();
        for (field, dependent, needed) in [
            ("/forces/gravity", "/forces/gravityDir", axis_is_shared),
            ("/emission/intervalMs", "/emission/repeat", false),
            ("/extent/image", "/extent/imageColor", false),
            ("/extent/image", "/extent/sweep", false),
            ("/extent/mesh", "/extent/meshFrom", false),
            ("/extent/mesh", "/extent/normal", false),
            ("/extent/mesh", "/extent/axis", false),
            ("/particle/mesh", "/particle/meshExtents", false),
            ("/particle/face", "/particle/faceDirection", false),
        ] {
            if pointers.iter().any(|pointer| pointer == field) && document.pointer(dependent).is_some() && !needed {
                pointers.push(dependent.into());
            }
        }
        let is_layered = |pointer: &&String| {
            ["/forces/", "/particle/", "/material/", PLACEMENT].iter().any(|layer| pointer.starts_with(layer))
        };
        let (layered, of_emitter): (Vec<_>, Vec<_>) = pointers.iter().partition(is_layered);
        let planar = draft.dimensions.is_planar();
        let before = emitter.as_ref().and_then(|name| draft.system.emitter(name)).map(|it| it.resolved(planar));
        if !of_emitter.is_empty() {
            redefine(document, &of_emitter, draft)?;
        }
        if let Some(name) = emitter.as_ref().filter(|_| pointers.iter().any(|pointer| pointer == "/particle/sprite")) {
            sprite::drop_grid(&draft.emitter(name)?.clone(), &Look::default(), draft)?;
        }
        let fields: Vec<String> =
            layered.iter().filter_map(|pointer| pointer.rsplit('/').next()).map(String::from).collect();
        let of_gravity = fields.iter().any(|field| field.starts_with("gravity"));
        if !fields.is_empty() {
            draft.record(Operation::Unset { emitter: emitter.clone(), fields })?;
        }
        if let Some((name, before)) = emitter.as_ref().zip(before) {
            mesh::say_style(name, before, false, draft)?;
        }
        if of_gravity {
            draft.said.push(format!("now {}", words::gravity(&in_force(draft, &emitter), planar)));
            if emitter.is_none() {
                say_gravity_of_followers(draft);
            }
        }
        Ok(())
    }
}

/// Records the emitter in `document`, and its light, less the fields at these pointers.
fn redefine(mut document: Value, pointers: &[&String], draft: &mut Draft) -> Result<()> {
    for (parent, key) in pointers.iter().filter_map(|pointer| pointer.rsplit_once('/')) {
        document.pointer_mut(parent).and_then(Value::as_object_mut).map(|fields| fields.remove(key));
    }
    let emitter: Emitter = serde_json::from_value(document)?;
    if pointers.iter().any(|pointer| !pointer.starts_with(LIGHT)) {
        draft.record(Operation::EditEmitter { def: crate::rebuild::definition(&emitter) })?;
    }
    match emitter.light {
        _ if !pointers.iter().any(|pointer| pointer.starts_with(LIGHT)) => Ok(()),
        Some(light) => draft.record(Operation::add_light(emitter.name, light)),
        None => draft.record(Operation::remove_light(emitter.name)),
    }
}

/// Where the named field is in an emitter. Of several with one name, it is the look's if `document` has that, and
/// otherwise the one that it has.
fn pointer(field: &str, of_emitter: bool, document: &Value) -> Result<String> {
    let mut optional = Vec::from_iter(Emitter::TABLE.row("light").map(|row| (LIGHT.into(), row)));
    collect_optional(Emitter::TABLE, "", &mut optional);
    collect_optional(Mounting::TABLE, PLACEMENT, &mut optional);
    let name = kebab(field.trim_start_matches('-'));
    let named = optional.iter().filter(|(pointer, row)| names(pointer, row).contains(&name));
    match named.min_by_key(|(pointer, _)| (document.pointer(pointer).is_none(), !pointer.starts_with("/particle/"))) {
        Some(_) if name == "bindings" => bail!("bindings are taken away with unbind --field FIELD"),
        Some((pointer, _)) if of_emitter && pointer.starts_with(PLACEMENT) => {
            bail!("{field} belongs to the whole effect; leave out --emitter")
        }
        Some((pointer, _)) if of_emitter || pointer.starts_with("/forces") || pointer.starts_with(PLACEMENT) => {
            Ok(pointer.clone())
        }
        Some(_) => bail!("{field} belongs to an emitter; add --emitter NAME"),
        None => {
            let known: Vec<_> = optional.iter().flat_map(|(pointer, row)| names(pointer, row)).collect();
            let nearest = words::nearest(&name, known.iter().map(String::as_str));
            let advice = nearest.map_or("unset --help lists them".into(), |name| format!("did you mean {name}?"));
            bail!("{field:?} is not a field that can be unset; {advice}")
        }
    }
}

/// The pointer and the row of each field that may be absent.
fn collect_optional(table: &Table, parent: &str, found: &mut Vec<(String, &'static Row)>) {
    for row in table.rows {
        let pointer = format!("{parent}/{}", row.key);
        match row.kind {
            Kind::Record(inner) if row.flag.is_none() => collect_optional(inner, &pointer, found),
            _ if row.optional => found.push((pointer, row)),
            _ => {}
        }
    }
}

/// All that a field may be called.
fn names(pointer: &str, row: &Row) -> Vec<String> {
    let mut names = vec![flag_name(row), kebab(row.key)];
    names.extend(row.flag.and_then(|flag| flag.alias).map(String::from));
    if row.flag.is_some_and(|flag| flag.spelling == Spelling::Ends) {
        names.extend(["", "-from", "-to"].map(|ending| curve_name(row) + ending));
    }
    if pointer.starts_with(LIGHT) && pointer != LIGHT {
        names.push(format!("light-{}", flag_name(row)));
    }
    names
}
