//! Operations, and replaying them.

use crate::support::*;
use particle_core::model::System;
use particle_core::ops::{ApplyError, Operation};
use serde_json::{Value, json};

fn operation(value: &Value) -> Operation {
    serde_json::from_value(value.clone()).unwrap()
}

/// Two emitters and a link, with gravity and a sprite on the first.
fn start() -> System {
    family(
        json!({"forces": {"gravity": 1, "drag": 2}, "particle": {"sprite": "x", "glowSize": 2}}),
        json!({}),
        json!({}),
    )
}

/// The document after a log, each of whose operations must also survive being written.
fn replay(mut system: System, log: Value) -> Value {
    for operation in log.as_array().unwrap().iter().map(operation) {
        assert_eq!(self::operation(&json!(operation)), operation);
        system.apply(&operation).unwrap();
    }
    json!(system)
}

#[test]
fn declaring_a_name_again_replaces_it_in_place_and_editing_keeps_its_forces_and_look() {
    let after = |op| replay(start(), json!([{"op": op, "def": emitter(json!({"speed": 4}))}]))["emitters"][0].take();
    let replaced = after("add_emitter");
    let edited = after("edit_emitter");
    assert_eq!([&replaced["speed"], &replaced["forces"], &replaced["particle"]], [&json!(4.0), &json!({}), &json!({})]);
    assert_eq!(edited, with(json!(start().emitters[0]), json!({"speed": 4.0})));
}

#[test]
fn a_definition_is_written_without_forces_or_look() {
    let written = json!(Operation::AddEmitter { def: Box::new(start().emitters.remove(0)) });
    assert_eq!((written["def"].get("forces"), written["def"].get("particle")), (None, None));
    assert_eq!(written["def"]["name"], "a");
}

#[test]
fn setting_and_unsetting_change_only_the_named_fields() {
    let after = replay(
        start(),
        json!([
            {"op": "set_forces", "emitter": "a", "forces": {"drag": 5, "radial": 6}},
            {"op": "set_particle", "emitter": "a", "particle": {"stretch": 3}},
            {"op": "unset", "emitter": "a", "fields": ["radial", "glowSize"]},
            {"op": "set_forces", "forces": {"vortex": 7, "orbit": 8}},
            {"op": "unset", "fields": ["orbit"]},
            {"op": "set_timeline", "looping": false, "prewarm": true},
            {"op": "set_timeline", "looping": true},
        ]),
    );
    assert_eq!(after["emitters"][0]["forces"], json!({"gravity": 1.0, "drag": 5.0}));
    assert_eq!(after["emitters"][0]["particle"], json!({"stretch": 3.0, "sprite": "x"}));
    assert_eq!(
        [&after["forces"], &after["loop"], &after["prewarm"]],
        [&json!({"vortex": 7.0}), &json!(true), &json!(true)]
    );
}

#[test]
fn links_follow_a_rename_and_go_with_their_emitter() {
    let after = replay(
        start(),
        json!([
            {"op": "copy_emitter", "emitter": "a", "to": "c"},
            {"op": "add_subemitter", "parent": "c", "on": "death", "trigger": "birth", "emitter": "b"},
            {"op": "add_subemitter", "parent": "c", "on": "death", "emitter": "b"},
            {"op": "remove_subemitter", "parent": "c", "on": "death", "emitter": "b"},
            {"op": "rename_emitter", "emitter": "b", "to": "d"},
            {"op": "remove_emitter", "emitter": "a"},
        ]),
    );
    assert_eq!(after["subEmitters"], json!([{"parent": "c", "on": "death", "emitter": "d", "trigger": "birth"}]));
    assert_eq!(after["emitters"][1], with(json!(start().emitters[0]), json!({"name": "c"})));
}

#[test]
fn every_z_is_zero_in_2d() {
    let v = [7, 7, 9];
    let def = json!({"position": v, "direction": v, "spinAxis": v, "path": [{"atMs": 0, "position": v}],
        "extent": {"size": v, "radii": v, "normal": v, "axis": v}});
    let forces = json!({"wind": v, "gravityDir": v, "vortexAxis": v, "orbitAxis": v, "bounds": {"min": v, "max": v}});
    let after = replay(
        system(json!({"dimensions": 2})),
        json!([
            {"op": "add_emitter", "def": emitter(def)},
            {"op": "set_forces", "forces": forces},
            {"op": "add_collider", "emitter": "a", "collider": {"shape": "box", "position": v, "size": v, "normal": v}},
            {"op": "add_attractor", "attractor": {"position": v, "strength": 1, "radii": v}},
        ]),
    );
    assert_eq!(after.to_string().matches("[7.0,7.0,0.0]").count(), 19, "{after}");
}

#[test]
fn an_operation_that_does_not_fit_changes_nothing() {
    let unknown = ApplyError::UnknownEmitter("z".into());
    for (value, error) in [
        (json!({"op": "set_forces", "emitter": "z", "forces": {}}), unknown.clone()),
        (json!({"op": "set_particle", "emitter": "z", "particle": {}}), unknown.clone()),
        (json!({"op": "remove_emitter", "emitter": "z"}), unknown),
        (json!({"op": "rename_emitter", "emitter": "a", "to": "b"}), ApplyError::NameTaken("b".into())),
        (json!({"op": "copy_emitter", "emitter": "a", "to": "a"}), ApplyError::NameTaken("a".into())),
        (
            json!({"op": "remove_subemitter", "parent": "a", "on": "step", "emitter": "b"}),
            ApplyError::UnknownLink("a".into(), "b".into()),
        ),
    ] {
        let mut system = start();
        assert_eq!((system.apply(&operation(&value)), system), (Err(error), start()));
    }
}

#[test]
fn the_limit_on_emitters_is_named() {
    let mut system = start();
    let copy = |n: u32| system.apply(&operation(&json!({"op": "copy_emitter", "emitter": "a", "to": n.to_string()})));
    assert_eq!((0..300).map(copy).find_map(Result::err), Some(ApplyError::Limit(256, "emitters")));
    assert_eq!(system.emitters.len(), 256);
}

#[test]
fn bad_operations_name_the_cause() {
    let missing = serde_json::from_value::<Operation>(json!({"op": "set_particle", "particle": {}})).unwrap_err();
    assert_eq!(missing.to_string(), "missing field `emitter`");
    let mut def = Box::new(start().emitters.remove(0));
    def.speed = f64::NAN;
    def.speed_spread = f64::INFINITY;
    def.cone_angle = 1e39;
    let pointers: Vec<_> = Operation::AddEmitter { def }.check().into_iter().map(|problem| problem.pointer).collect();
    assert_eq!(pointers, ["/def/speed", "/def/speedSpread", "/def/coneAngle"]);
}
