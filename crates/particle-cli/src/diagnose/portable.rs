//! What players that know only the base vocabulary would ignore.

use super::Finding;
use crate::args::flag_of;
use crate::json::Fault;
use particle_core::Builtin;
use particle_core::model::System;
use serde_json::Value;

/// The keys of the base vocabulary in the object, or list of objects, under `key`. None if nothing there has grown.
fn base_keys(key: &str) -> Option<&'static str> {
    Some(match key {
        "" => "dimensions field durationMs fps loop emitters forces subEmitters",
        "emitters" => {
            "name shape position extent emission lifetimeMs lifetimeSpread speed speedSpread direction coneAngle seed \
             forces particle"
        }
        "extent" => "radius size",
        "emission" => "mode rate count atMs",
        "forces" => "gravity gravityDir drag radial vortex turbulence wind",
        "particle" => "sizeCurve opacityCurve colorGradient rotation stretch sprite",
        "sizeCurve" | "opacityCurve" => "interp from to",
        "subEmitters" => "parent on emitter",
        _ => return None,
    })
}

pub fn unportable(system: &System) -> Vec<Finding> {
    let mut faults = Vec::new();
    walk("", &serde_json::to_value(system).unwrap_or_default(), "", &mut faults);
    for (index, emitter) in system.emitters.iter().enumerate() {
        if let Some(name) = emitter.particle.sprite.as_ref().filter(|name| Builtin::named(name).is_some()) {
            let message = format!("base players have no built-in sprite {name:?}; use a PNG, or unset sprite");
            faults.push(Fault::new(format!("/emitters/{index}/particle/sprite"), message));
        }
    }
    faults.into_iter().map(|fault| Finding::error("not-portable", fault)).collect()
}

fn walk(key: &str, value: &Value, pointer: &str, faults: &mut Vec<Fault>) {
    let Some(base) = base_keys(key) else { return };
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        walk(key, item, &format!("{pointer}/{index}"), faults);
    }
    for (inner, value) in value.as_object().into_iter().flatten() {
        let pointer = format!("{pointer}/{inner}");
        if base.split(' ').any(|known| known == inner) {
            walk(inner, value, &pointer, faults);
            continue;
        }
        let source = match inner.as_str() {
            "keys" => format!("--{}-keys", key.trim_end_matches("Curve")),
            "trigger" => format!("--on {}", value.as_str().unwrap_or_default()),
            "colliders" | "attractors" => format!("add-{}", inner.trim_end_matches('s')),
            _ => flag_of(inner),
        };
        faults.push(Fault::new(pointer, format!("base players ignore \"{inner}\", which comes from {source}")));
    }
}
