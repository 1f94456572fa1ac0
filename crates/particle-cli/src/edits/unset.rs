use super::forces::{followers, in_force, say_gravity_of_followers};
use super::known;
use crate::args::flag_of;
use crate::draft::Draft;
use crate::json::vocabulary::{FORCES, LOOK};
use crate::words;
use anyhow::{Result, bail};
use particle_core::model::Emitter;
use particle_core::ops::Operation;
use serde_json::Value;

/// The optional flags of `add-emitter`, as pointers into an emitter.
const OF_EMITTER: &[&str] = &[
    "/seed",
    "/spin",
    "/spinAxis",
    "/path",
    "/outward",
    "/even",
    "/extent/innerRadius",
    "/extent/radii",
    "/extent/arc",
    "/extent/normal",
    "/extent/axis",
    "/emission/startMs",
    "/emission/stopMs",
    "/emission/intervalMs",
    "/emission/repeat",
];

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
            Some(name) => serde_json::to_value(draft.emitter(name)?)?,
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
        ] {
            if pointers.iter().any(|pointer| pointer == field) && document.pointer(dependent).is_some() && !needed {
                pointers.push(dependent.into());
            }
        }
        let (of_emitter, layered): (Vec<_>, Vec<_>) = pointers.iter().partition(|it| OF_EMITTER.contains(&it.as_str()));
        if !of_emitter.is_empty() {
            for (parent, key) in of_emitter.iter().filter_map(|pointer| pointer.rsplit_once('/')) {
                document.pointer_mut(parent).and_then(Value::as_object_mut).map(|fields| fields.remove(key));
            }
            let mut def: Emitter = serde_json::from_value(document)?;
            (def.forces, def.particle) = Default::default();
            draft.record(Operation::EditEmitter { def: Box::new(def) })?;
        }
        let fields: Vec<String> =
            layered.iter().filter_map(|pointer| pointer.rsplit('/').next()).map(String::from).collect();
        let of_gravity = fields.iter().any(|field| field.starts_with("gravity"));
        if !fields.is_empty() {
            draft.record(Operation::Unset { emitter: emitter.clone(), fields })?;
        }
        if of_gravity {
            draft.said.push(format!("now {}", words::gravity(&in_force(draft, &emitter), draft.tool.is_planar())));
            if emitter.is_none() {
                say_gravity_of_followers(draft);
            }
        }
        Ok(())
    }
}

/// Where the named field is in an emitter.
fn pointer(field: &str, of_emitter: bool) -> Result<String> {
    let pointers =
        FORCES.keys().map(|key| format!("/forces/{key}")).chain(LOOK.keys().map(|key| format!("/particle/{key}")));
    let names: Vec<_> = pointers
        .chain(OF_EMITTER.iter().map(|&pointer| pointer.into()))
        .map(|pointer| (flag_of(pointer.rsplit('/').next().unwrap_or_default())[2..].to_owned(), pointer))
        .collect();
    let name = match &flag_of(field.trim_start_matches('-'))[2..] {
        "size" | "size-keys" | "size-from" | "size-to" => "size-curve".into(),
        "opacity" | "opacity-keys" | "opacity-from" | "opacity-to" => "opacity-curve".into(),
        "color" => "color-gradient".into(),
        name => name.to_owned(),
    };
    match names.iter().find(|entry| entry.0 == name) {
        Some((_, pointer)) if of_emitter || pointer.starts_with("/forces") => Ok(pointer.clone()),
        Some(_) => bail!("{field} belongs to an emitter; add --emitter NAME"),
        None => {
            let nearest = words::nearest(&name, names.iter().map(|entry| &*entry.0));
            let advice = nearest.map_or("unset --help lists them".into(), |name| format!("did you mean {name}?"));
            bail!("{field:?} is not a field that can be unset; {advice}")
        }
    }
}
