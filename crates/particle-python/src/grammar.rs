//! The commands and their flags, from which the package makes its methods and their stubs.

use clap::{Arg, ArgAction, Command};
use particle_author::Dimensions;
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::any::TypeId;
use std::path::PathBuf;

fn describe_flag(arg: &Arg) -> Value {
    let takes = |id: TypeId| arg.get_value_parser().type_id() == id;
    let kind = match () {
        _ if !arg.get_action().takes_values() => "switch",
        _ if takes(TypeId::of::<PathBuf>()) => "path",
        _ if takes(TypeId::of::<bool>()) => "bool",
        _ if takes(TypeId::of::<f64>()) => "float",
        _ if takes(TypeId::of::<u32>()) || takes(TypeId::of::<u64>()) => "int",
        _ if takes(TypeId::of::<String>()) || !arg.get_possible_values().is_empty() => "text",
        _ => "any",
    };
    json!({
        "name": arg.get_long().unwrap_or(arg.get_id().as_str()),
        "kind": kind,
        "is_positional": arg.is_positional(),
        "repeats": matches!(arg.get_action(), ArgAction::Append),
        "may_be_bare": arg.get_num_args().is_some_and(|count| count.min_values() == 0),
        "form": arg.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str()),
        "help": arg.get_help().map(ToString::to_string).unwrap_or_default(),
    })
}

fn describe(command: &Command) -> Value {
    json!({
        "name": command.get_name(),
        "about": command.get_about().map(ToString::to_string).unwrap_or_default(),
        "notes": command.get_after_help().map(ToString::to_string).unwrap_or_default(),
        "flags": Vec::from_iter(command.get_arguments().map(describe_flag)),
    })
}

/// Those of `particle-3d`, which has all that `particle-2d` has, as JSON.
#[pyfunction]
pub fn commands() -> String {
    Value::from_iter(particle_cli::embedded::interface(Dimensions::Three).get_subcommands().map(describe)).to_string()
}
