//! `-h`: one screen of help, which names every flag and explains none.

use super::wrapped;
use clap::{Arg, Command};
use particle_author::Dimensions;

/// Help that has no more lines than this is given whole.
const SCREEN_LINES: usize = 30;

/// `command` is one of the interface's, which has been built.
pub fn of_command(command: &Command, whole: String, dimensions: Dimensions) -> String {
    if whole.lines().count() <= SCREEN_LINES {
        return whole;
    }
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let mut text = format!("{about}\n\n{}\n\n", command.clone().render_usage());
    let shown: Vec<_> = command.get_arguments().filter(|arg| !arg.is_hide_set() && arg.get_id() != "help").collect();
    let mut headings: Vec<_> = Vec::new();
    for arg in &shown {
        if !headings.contains(&arg.get_help_heading()) {
            headings.push(arg.get_help_heading());
        }
    }
    for heading in headings {
        let name = heading.unwrap_or("Options").split([',', '(']).next().unwrap_or_default().trim();
        let flags = shown.iter().filter(|arg| arg.get_help_heading() == heading).map(|arg| spelling(arg, 4));
        text += &wrapped(&format!("{name}: "), flags, "  ", 2);
    }
    let (bin, name) = (dimensions.binary(), command.get_name());
    text + &format!(
        "\n{bin} help FLAG... explains some, named without dashes. {name} --help explains all, at length.\n"
    )
}

pub fn of_program(interface: &Command, dimensions: Dimensions) -> String {
    let names = interface.get_subcommands().filter(|command| !command.is_hide_set()).map(|it| it.get_name().to_owned());
    let text = dimensions.choose(include_str!("../../help/brief.txt"));
    text.replace("{commands}\n", &wrapped("Commands: ", names, ", ", 2))
}

/// A flag as it is typed, with its choices, or if those are too many its value's name. A switch needs neither.
pub fn spelling(arg: &Arg, most_choices: usize) -> String {
    let choices: Vec<_> = arg.get_possible_values().into_iter().filter(|value| !value.is_hide_set()).collect();
    let choices: Vec<_> = choices.iter().map(|value| value.get_name()).collect();
    let name = arg.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
    let value = match choices[..] {
        _ if !arg.get_action().takes_values() => None,
        ["true", "false"] => None,
        [_, ..] if choices.len() <= most_choices => Some(choices.join("|")),
        _ => Some(name.unwrap_or_else(|| arg.get_id().as_str().to_uppercase())),
    };
    let parts: Vec<_> = arg.get_long().map(|long| format!("--{long}")).into_iter().chain(value).collect();
    parts.join(" ")
}
