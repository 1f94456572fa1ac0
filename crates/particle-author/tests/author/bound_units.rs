//! What must hold for every field of the table once it is bound: freezing it and changing it can come in either order.

use crate::Bench;
use crate::drawing::assert_draws;
use crate::specimens::Specimen;
use crate::units::{for_each_specimen, times};
use particle_core::model::System;
use particle_core::program::unbindable;
use particle_core::table::Kind;
use serde_json::Value;

/// The pointer of each number, vector and colour in a field.
fn leaves(kind: Kind, pointer: String) -> Vec<String> {
    match kind {
        _ if kind.is_curve() => Vec::new(),
        Kind::Number | Kind::Whole(_) | Kind::Color => vec![pointer],
        Kind::Array(..) => vec![format!("{pointer}/0"), pointer],
        Kind::List(item) => leaves(*item, format!("{pointer}/1")),
        Kind::Record(table) => {
            table.rows.iter().flat_map(|row| leaves(row.kind, format!("{pointer}/{}", row.key))).collect()
        }
        _ => Vec::new(),
    }
}

/// An expression that is the value when `k` is 1, and a little less below that.
fn around(value: &Value, planar: bool) -> String {
    let scaled = |factor: f64| match value {
        Value::Array(parts) => {
            let parts =
                parts.iter().take(if planar { 2 } else { 3 }).map(|part| (part.as_f64().unwrap() * factor).to_string());
            format!("({})", Vec::from_iter(parts).join(", "))
        }
        number => (number.as_f64().unwrap() * factor).to_string(),
    };
    match value.as_str() {
        Some(color) => format!("mix(#808080, {color}, k)"),
        None => format!("mix({}, {}, k)", scaled(0.75), scaled(1.0)),
    }
}

/// Calls `test` with each field bound in turn, and returns how many were.
fn for_each_binding(mut test: impl FnMut(&str, &Specimen, &mut Bench)) -> usize {
    let mut count = 0;
    for_each_specimen(1, |specimen, mut bench, _| {
        let (scope, own) = match specimen.pointer.strip_prefix("/emitters/0") {
            Some(own) => ("--emitter a", own),
            None if specimen.pointer.starts_with("/forces") => ("", specimen.pointer.as_str()),
            None => return,
        };
        let document = serde_json::to_value(&specimen.system).unwrap();
        for field in leaves(specimen.row.kind, own.into()).into_iter().filter(|field| unbindable(field).is_none()) {
            let value = document.pointer(&specimen.pointer.replace(own, &field)).unwrap();
            let to = around(value, specimen.system.is_planar());
            let name = format!("{field} in {}", specimen.name());
            let script =
                format!("add-param --name k --default 1 --min 0 --max 1; bind {scope} --field {field} --to '{to}'");
            bench.attempt(&script).unwrap_or_else(|error| panic!("{name}: {error}"));
            test(&name, &specimen, &mut bench);
            bench.workspace.undo(1).unwrap();
            count += 1;
        }
    });
    count
}

fn frozen(bench: &mut Bench) -> System {
    bench.workspace.effect().unwrap().with_param("k", &[(0.0, 0.5.into())]).unwrap().frozen(0.0)
}

#[test]
fn every_number_vector_and_colour_can_be_bound_and_survives_a_script() {
    let count = for_each_binding(|name, _, bench| {
        let script = bench.workspace.script().unwrap();
        let [old, new] = [frozen(bench), frozen(&mut Bench::new(bench.workspace.dimensions(), &script))];
        // The commands sort the keys of these, so an index may name another.
        if !name.contains("/path/") && !name.contains("/ramp/") {
            assert_draws(name, (&old, times(&old)[1]), (&new, times(&old)[1]), 0.001, |at| at);
        }
    });
    assert!(count > 350, "{count}");
}

#[test]
fn a_bound_field_is_transformed_as_its_value_would_be() {
    for_each_binding(|name, _, bench| {
        let mut plain = Bench::new(bench.workspace.dimensions(), "");
        plain.write("frozen.json", serde_json::to_string(&frozen(bench)).unwrap());
        plain.workspace.import("frozen.json".as_ref()).unwrap();
        // A late emitter is turned back by the spin, and about the axis, that it has at the defaults.
        let delay = if name.starts_with("/spin") { 0 } else { 60 };
        for flags in [&format!("--scale 1.5 --move 7,-4 --speed 2 --delay {delay}"), "--rotate 90 --about 20,30"] {
            let [old, new] = [&mut plain, &mut *bench].map(|bench| {
                bench.run(&format!("transform {flags}"));
                let system = if bench.system().params.is_empty() { bench.system() } else { frozen(bench) };
                bench.workspace.undo(1).unwrap();
                system
            });
            let time = times(&old)[1];
            assert_draws(&format!("{name}, {flags}"), (&old, time), (&new, time), 0.05, |at| at);
        }
    });
}
