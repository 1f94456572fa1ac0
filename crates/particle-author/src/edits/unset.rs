use super::forces::{followers, in_force, say_gravity_of_followers};
use super::{known, sprite};
use crate::draft::Draft;
use crate::error::{Result, bail};
use crate::words::{self, curve_name, flag_name, kebab};
use particle_core::model::{Emitter, Look};
use particle_core::ops::Operation;
use particle_core::table::{Kind, Record, Row, Spelling, Table};
use serde_json::Value;

#[derive(clap::Args)]
pub struct Unset {
    /// The emitter to clear them on [default: the global forces]
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: Option<String>,
    /// What to clear, each named as its flag is but with no dashes in front
    #[arg(required = true, value_name = "FIELD", value_delimiter = ',')]
    fields: Vec<String>,
}

impl Unset {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let emitter = known(draft, self.emitter)?;
        let mut document = match &emitter {
            Some(name) => serde_json::to_value(crate::parts::authored(draft.emitter(name)?))?,
            None => serde_json::json!({"forces": draft.system.forces}),
        };
        let mut pointers: Vec<_> =
            self.fields.iter().map(|field| pointer(field, emitter.is_some())).collect::<Result<_>>()?;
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
        ] {
            if pointers.iter().any(|pointer| pointer == field) && document.pointer(dependent).is_some() && !needed {
                pointers.push(dependent.into());
            }
        }
        let is_layered =
            |pointer: &&String| ["/forces/", "/particle/", "/material/"].iter().any(|layer| pointer.starts_with(layer));
        let (layered, of_emitter): (Vec<_>, Vec<_>) = pointers.iter().partition(is_layered);
        if !of_emitter.is_empty() {
            for (parent, key) in of_emitter.iter().filter_map(|pointer| pointer.rsplit_once('/')) {
                document.pointer_mut(parent).and_then(Value::as_object_mut).map(|fields| fields.remove(key));
            }
            let def = crate::rebuild::definition(&serde_json::from_value(document)?);
            draft.record(Operation::EditEmitter { def })?;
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
        if of_gravity {
            draft
                .said
                .push(format!("now {}", words::gravity(&in_force(draft, &emitter), draft.dimensions.is_planar())));
            if emitter.is_none() {
                say_gravity_of_followers(draft);
            }
        }
        Ok(())
    }
}

/// Where the named field is in an emitter.
fn pointer(field: &str, of_emitter: bool) -> Result<String> {
    let mut optional = Vec::new();
    collect_optional(Emitter::TABLE, "", &mut optional);
    let name = kebab(field.trim_start_matches('-'));
    match optional.iter().find(|(_, row)| names(row).contains(&name)) {
        Some((pointer, _)) if of_emitter || pointer.starts_with("/forces") => Ok(pointer.clone()),
        Some(_) => bail!("{field} belongs to an emitter; add --emitter NAME"),
        None => {
            let known: Vec<_> = optional.iter().flat_map(|(_, row)| names(row)).collect();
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
fn names(row: &Row) -> Vec<String> {
    let mut names = vec![flag_name(row), kebab(row.key)];
    names.extend(row.flag.and_then(|flag| flag.alias).map(String::from));
    if row.flag.is_some_and(|flag| flag.spelling == Spelling::Ends) {
        names.extend(["", "-from", "-to"].map(|ending| curve_name(row) + ending));
    }
    names
}
