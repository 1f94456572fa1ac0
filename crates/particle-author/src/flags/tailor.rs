//! Fits the one vocabulary to each binary.

use super::lists::{self, PathKeys};
use super::values::{self, BadValue, BoundsArg, GravityDir, Point};
use crate::dimensions::Dimensions;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Command};
use std::any::TypeId;
use std::path::PathBuf;

/// Starts the help of a flag that only `particle-3d` has.
pub(super) const SPATIAL: &str = "{3d}";

fn takes<T: 'static>(arg: &Arg) -> bool {
    arg.get_value_parser().type_id() == TypeId::of::<T>()
}

/// Changes what is accepted.
pub fn fit_flags(command: Command, dimensions: Dimensions) -> Command {
    let fit = |arg: Arg| if dimensions.is_planar() { planar(signed(arg)) } else { signed(arg) };
    command.name(dimensions.binary()).bin_name(dimensions.binary()).mut_subcommands(|command| command.mut_args(fit))
}

/// Lets a value start with a minus. Text may not, or a flag with its value left out would swallow the next flag.
fn signed(arg: Arg) -> Arg {
    let textual = takes::<String>(&arg) || takes::<PathBuf>(&arg) || takes::<bool>(&arg);
    let optional = arg.get_num_args().is_some_and(|count| count.min_values() == 0);
    let numeric = arg.get_action().takes_values() && !textual && !optional && !arg.is_positional();
    if numeric && arg.get_value_parser().possible_values().is_none() { arg.allow_hyphen_values(true) } else { arg }
}

fn planar(arg: Arg) -> Arg {
    if arg.get_help().is_some_and(|help| help.to_string().starts_with(SPATIAL)) {
        // A switch's parser also sees its default, which must pass.
        let switch = !arg.get_action().takes_values();
        return arg.hide(true).value_parser(move |text: &str| match text {
            "false" if switch => Ok(false),
            _ => Err(BadValue::Refused("is for particle-3d; particle-2d is planar".into())),
        });
    }
    let words = arg.get_possible_values();
    let is_spatial = |word: &PossibleValue| word.get_name() == "mesh";
    match () {
        _ if words.iter().any(is_spatial) => {
            arg.value_parser(PossibleValuesParser::new(words.iter().map(|word| word.clone().hide(is_spatial(word)))))
        }
        _ if takes::<Point>(&arg) => arg.value_parser(values::point::<2>),
        _ if takes::<GravityDir>(&arg) => arg.value_parser(values::gravity_dir::<2>),
        _ if takes::<BoundsArg>(&arg) => arg.value_parser(values::bounds::<2>),
        _ if takes::<PathKeys>(&arg) => arg.value_parser(lists::path::<2>),
        _ => arg,
    }
}

/// Changes what the help says.
pub fn fit_help(mut command: Command, dimensions: Dimensions) -> Command {
    let fit = |text: Option<&clap::builder::StyledStr>| {
        text.map(|text| dimensions.choose(text.to_string().trim_start_matches(SPATIAL)))
    };
    if let Some(text) = fit(command.get_about()) {
        command = command.about(text);
    }
    if let Some(text) = fit(command.get_before_help()) {
        command = command.before_help(text.trim_end().to_owned());
    }
    if let Some(text) = fit(command.get_after_help()) {
        command = command.after_help(text.trim_end().to_owned());
    }
    // A flag that is left out of an edit keeps its value, so the defaults of `add-emitter` would mislead there.
    let edits = matches!(command.get_name(), "edit-emitter" | "edit-beam");
    let shown =
        |help: String| help.split_once(" [default").filter(|_| edits).map_or(help.clone(), |parts| parts.0.into());
    let fit_arg = |mut arg: Arg| {
        if let Some(names) = arg.get_value_names() {
            let names: Vec<_> = names.iter().map(|name| dimensions.choose(name)).collect();
            arg = arg.value_names(names);
        }
        fit(arg.get_help()).map(shown).into_iter().fold(arg, Arg::help)
    };
    command.term_width(120).mut_args(fit_arg).mut_subcommands(|command| fit_help(command, dimensions))
}
