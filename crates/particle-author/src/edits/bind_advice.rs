//! What `bind` says of a binding that is allowed, but is unlikely to do what was meant.

use crate::draft::Draft;
use crate::flags::LEAST_LIKELY_MS;
use crate::parts::shape_mesh;
use crate::shell::named;
use crate::words::{self, NamedField};
use particle_core::expr::{Expr, Node};
use particle_core::model::{Binding, Emission, Emitter, System, Whole};
use particle_core::program::{Gain, Program};
use particle_core::table::{Record, Unit};
use serde_json::{Value, json};

/// A channel beyond this was not meant to be from 0 to 1.
const MOST_LIKELY_CHANNEL: f64 = 4.0;

pub fn remark(field: &NamedField, binding: &Binding, emitter: Option<&str>, draft: &mut Draft) {
    let system = &draft.system;
    let name = &field.name;
    let Ok(program) = Program::new(system) else { return };
    let Ok(expr) = program.parse(system, &binding.to) else { return };
    let mut idle = Vec::from_iter(idleness(field, &binding.field, emitter, system));
    if expr.inputs() == 0 {
        idle.push(format!("the expression reads no parameter and not the time, so {name} never changes"));
    }
    let default = expr.evaluate(&program.defaults(), 0.0);
    if Gain::at(&binding.field).is_some() && default != [1.0; 3] {
        draft.said.push(format!("older players, which know no bindings, show the {name} unmultiplied"));
    }
    if emitter.is_none() && field.list().is_none() && idle.is_empty() {
        let key = binding.field.split('/').nth(2).unwrap_or_default();
        let apart = Vec::from_iter(system.emitters.iter().filter(|it| it.forces.has(key)).map(|it| it.name.clone()));
        let note =
            || format!("the {} of {} is set apart, and does not follow", words::kebab(key), words::names(&apart));
        draft.said.extend((!apart.is_empty()).then(note));
    }
    let slip = match binding.field.as_str() {
        "/lifetimeMs" => brief_lifetime(&program, emitter, system),
        _ if field.is_color() => (default.iter().any(|&channel| channel > MOST_LIKELY_CHANNEL)).then(|| {
            format!("a colour's channels are from 0 to 1, not {}; write #rrggbb", words::point(default, false))
        }),
        _ => misplaced(field, &expr, system),
    };
    idle.into_iter().for_each(|message| draft.warn("no-effect", message));
    slip.into_iter().for_each(|message| draft.warn("units", message));
}

fn brief_lifetime(program: &Program, emitter: Option<&str>, system: &System) -> Option<String> {
    let index = system.emitters.iter().position(|it| Some(it.name.as_str()) == emitter)?;
    let mut own = program.bindings.iter().filter(|bound| bound.emitter == Some(index));
    let longest = own.find(|bound| system.emitters[index].bindings[bound.index].field == "/lifetimeMs")?.range()[1][0];
    (longest < LEAST_LIKELY_MS)
        .then(|| format!("lifetime is in ms, and this is at most {}; a second is 1000", words::number(longest)))
}

/// Finds a vector of the wrong sort in an expression that gives no colour.
fn misplaced(field: &NamedField, expr: &Expr, system: &System) -> Option<String> {
    let is_color = |expr: &Expr| match expr.node {
        Node::Param(index) => system.params[index].color.is_some(),
        _ => matches!(expr.node, Node::Color(_)),
    };
    let name = &field.name;
    let is_place = field.row.unit == Unit::Point && !system.is_planar();
    match expr.node {
        _ if is_color(expr) => Some(format!("{name} is not a colour, but is given one, whose parts are from 0 to 1")),
        Node::Vector if is_place && expr.args.len() == 2 => {
            Some(format!("(x, y) has a z of 0, which is the field's edge; give {name} all of (x, y, z)"))
        }
        Node::Component(2) if system.is_planar() && matches!(expr.args[0].node, Node::Param(_)) => {
            (!is_color(&expr.args[0])).then(|| "in particle-2d, .z is always 0; take .x or .y".into())
        }
        // What is added to a place is an offset, which may well be flat, and a number may come from anything.
        Node::Add | Node::Subtract | Node::Component(_) | Node::Length | Node::Dot if is_place || !expr.is_vector => {
            expr.args.iter().filter(|arg| !arg.is_vector).find_map(|arg| misplaced(field, arg, system))
        }
        _ => expr.args.iter().find_map(|arg| misplaced(field, arg, system)),
    }
}

/// Why a field does nothing, if that is so.
fn idleness(field: &NamedField, pointer: &str, emitter: Option<&str>, system: &System) -> Option<String> {
    let name = &field.name;
    let mut whole = json!({"forces": words::forces_in(system, emitter)});
    let Some(emitter) = emitter.and_then(|name| system.emitter(name)) else {
        let key = pointer.split('/').nth(2)?;
        let is_replaced = field.list().is_none() && system.emitters.iter().all(|it| it.forces.has(key));
        return match is_replaced && !system.emitters.is_empty() {
            true => Some(format!(
                "every emitter has its own {}, which replaces the global one; add --emitter",
                words::kebab(key)
            )),
            false => unmet_need(field, pointer, &whole),
        };
    };
    if field.list().is_some() || !pointer.starts_with("/forces/") {
        whole = json!(emitter);
    }
    let parent = &pointer[..pointer.find(&format!("/{}", field.row.key))?];
    let shape = match whole.pointer(parent)?.get("shape") {
        _ if parent == "/extent" && shape_mesh(emitter, system.is_planar()).is_some() => "mesh".into(),
        Some(own) => own.as_str()?.to_owned(),
        None => words::name_of(emitter.shape),
    };
    if !field.row.suits(&shape) {
        Some(format!("{name} does nothing on a {shape}; it is for --shape {}", field.row.shapes.join(" or ")))
    } else if pointer.starts_with("/position") && system.is_child(&emitter.name) {
        Some(format!("{:?} is a child, so it is born at its parent and not at its {name}", emitter.name))
    } else if pointer.starts_with("/position") && !emitter.path.is_empty() {
        let cure = format!("bind path-position, or run `unset {} path`", named("--emitter", &emitter.name));
        Some(format!("the emitter follows its path, not its {name}; {cure}"))
    } else if pointer.starts_with("/position") && is_lone(emitter) && !emitter.attached {
        let cure = format!("`edit-emitter {} --attached`", named("--name", &emitter.name));
        Some(format!("its one particle stays where it is born; to have it follow, run {cure}"))
    } else {
        unmet_need(field, pointer, &whole)
    }
}

/// Whether it is one particle that stands still, as a glow or a light is.
fn is_lone(emitter: &Emitter) -> bool {
    matches!(emitter.emission, Emission::Burst { count: Whole(1), interval_ms: None, .. }) && emitter.speed == 0.0
}

fn unmet_need(field: &NamedField, pointer: &str, holder: &Value) -> Option<String> {
    let parent = &pointer[..pointer.find(&format!("/{}", field.row.key))?];
    let needed = Some(format!("{parent}/{}", field.row.needs?)).filter(|needed| holder.pointer(needed).is_none())?;
    Some(format!("{} does nothing until {} is set", field.name, words::flag_at(Emitter::TABLE, &needed)))
}
