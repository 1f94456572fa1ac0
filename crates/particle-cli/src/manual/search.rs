//! `help --search`: finds the flag, recipe, sprite or guide for what someone wants.

use super::{brief, builtins, guide, wrapped};
use crate::console::{Reply, usage};
use clap::Command;
use particle_author::Dimensions;
use particle_author::internal::words;
use serde_json::json;

const MOST_RESULTS: usize = 8;
/// These only repeat the flags of other commands.
const ECHOES: [&str; 3] = ["edit-emitter", "edit-beam", "help"];
const FILLERS: [&str; 16] =
    ["a", "an", "the", "to", "of", "in", "on", "and", "or", "how", "do", "i", "make", "with", "it", "particl"];

/// Each line has some words, a colon, and the names of what they call for, best first.
const SYNONYMS: &str = include_str!("../../help/synonyms.txt");

struct Entry {
    /// As the synonyms have it: a flag with its dashes, or else a bare name.
    name: String,
    /// What to type.
    usage: String,
    text: String,
}

impl Entry {
    fn bare_name(&self) -> &str {
        self.name.trim_start_matches('-')
    }
}

pub fn search(query: &[String], interface: &Command, dimensions: Dimensions) -> Reply {
    let query = query.join(" ").to_lowercase();
    let entries = entries(interface, dimensions);
    let terms =
        Vec::from_iter(query.split([' ', ',']).filter(|term| !term.is_empty() && !FILLERS.contains(&stem(term))));
    let score = |entry: &Entry| terms.iter().map(|term| score(entry, term)).sum::<u32>();
    let mut found: Vec<_> = entries.iter().map(|entry| (score(entry), entry)).filter(|it| it.0 > 0).collect();
    found.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    // Where every word has been answered well, a passing mention is only noise.
    let is_answered = terms.iter().all(|term| entries.iter().any(|entry| self::score(entry, term) > MENTION));
    found.retain(|&(score, _)| score > MENTION || !is_answered);
    found.truncate(MOST_RESULTS.max(2 * terms.len()));

    if found.is_empty() {
        let nearest = terms.iter().find_map(|term| nearest(term, &entries));
        let advice = nearest.map_or("search for what it does, such as fall or glow, or see guide".into(), |name| {
            format!("did you mean {name}?")
        });
        return listing([].into_iter(), &format!("nothing matches {query:?}; {advice}\n"));
    }
    listing(found.into_iter().map(|(_, entry)| entry), "")
}

/// The flags of these names, or else whatever has them. It fails if nothing has any.
pub fn explain(names: &[String], interface: &Command, dimensions: Dimensions) -> anyhow::Result<Reply> {
    let entries = entries(interface, dimensions);
    let named = |name: &String| {
        let (flags, others): (Vec<_>, _) =
            entries.iter().filter(|entry| entry.bare_name() == name).partition(|entry| entry.name.starts_with('-'));
        if flags.is_empty() { others } else { flags }
    };
    let unknown = |name: &String| {
        let advice = nearest(name, &entries).map_or("try help --search".into(), |name| format!("did you mean {name}?"));
        format!("no command or flag is named {name:?}; {advice}\n")
    };
    let complaints = String::from_iter(names.iter().filter(|name| named(name).is_empty()).map(unknown));
    let found: Vec<_> = names.iter().flat_map(named).collect();
    if found.is_empty() {
        return Err(usage(complaints.trim_end()));
    }
    Ok(listing(found.into_iter(), &complaints))
}

fn listing<'a>(entries: impl Iterator<Item = &'a Entry> + Clone, ending: &str) -> Reply {
    let line = |entry: &Entry| wrapped(&format!("{}: ", entry.usage), entry.text.split(' ').map(String::from), " ", 4);
    let text = String::from_iter(entries.clone().map(line)) + ending;
    let results = Vec::from_iter(entries.map(|entry| json!({"usage": entry.usage, "text": entry.text})));
    Reply { json: json!({"results": results}), ..Reply::verbatim(text) }
}

/// The name that a word may be a slip for. Among so many names, one that starts otherwise is only a chance likeness.
fn nearest<'a>(word: &str, entries: &'a [Entry]) -> Option<&'a str> {
    let word = word.trim_start_matches('-');
    words::nearest(
        word,
        entries.iter().map(Entry::bare_name).filter(|name| word.get(..3).is_some_and(|start| name.starts_with(start))),
    )
}

fn entries(interface: &Command, dimensions: Dimensions) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add =
        |name: &str, usage: String, text: &str| entries.push(Entry { name: name.into(), usage, text: text.into() });
    for command in interface.get_subcommands().filter(|it| !it.is_hide_set() && !ECHOES.contains(&it.get_name())) {
        let name = command.get_name();
        add(name, name.into(), &command.get_about().map(ToString::to_string).unwrap_or_default());
        for arg in
            command.get_arguments().filter(|arg| !arg.is_hide_set() && arg.get_help_heading() != Some("Everywhere"))
        {
            let (Some(long), Some(help)) = (arg.get_long(), arg.get_help()) else { continue };
            add(&format!("--{long}"), format!("{name} {}", brief::spelling(arg, usize::MAX)), &help.to_string());
        }
    }
    add("let", "let NAME VALUE".into(), "In a script, names a value for $NAME and $(NAME * 2); see apply --help");
    add("repeat", "repeat NAME in VALUES".into(), "In a script, repeats the lines up to end; see apply --help");
    for recipe in particle_author::recipes(dimensions) {
        add(recipe.name, format!("recipe {}", recipe.name), &recipe.description);
    }
    for (name, script) in guide::TOPICS {
        add(name, format!("guide {name}"), script.lines().next().unwrap_or_default().trim_start_matches("# "));
    }
    for family in builtins::all(dimensions) {
        for (name, text) in family.members {
            add(name, format!("set-particle {} {name}", family.flag), text);
        }
    }
    entries
}

/// What a word is worth in an entry's text, in a part of its name, and as all of that.
const MENTION: u32 = 2;
const IN_NAME: u32 = 6;
const NAME: u32 = 24;

fn score(entry: &Entry, term: &str) -> u32 {
    let bare = stem(term.trim_start_matches('-'));
    let holds = |text: &str| text.split(|c: char| !c.is_alphanumeric()).any(|word| stem(&word.to_lowercase()) == bare);
    if stem(entry.bare_name()) == bare {
        return NAME;
    } else if term.starts_with('-') {
        return 0;
    }
    let lines = SYNONYMS.lines().filter_map(|line| line.split_once(':')).filter(|(words, _)| holds(words));
    let ranks = lines.filter_map(|(_, names)| names.split_whitespace().position(|name| name == entry.name));
    let meant = ranks.min().map_or(0, |rank| NAME - 2 * (rank as u32 + 1).min(6));
    meant.max(IN_NAME * u32::from(holds(&entry.name))).max(MENTION * u32::from(holds(&entry.text)))
}

/// Enough of a word to match its other forms: "dissolving" and "dissolves" are both "dissolv".
fn stem(word: &str) -> &str {
    let cut = |ending: &&str| word.strip_suffix(ending).filter(|rest| rest.len() >= 3);
    let stem = ["ing", "ed", "es", "s", "e"].iter().find_map(cut).unwrap_or(word);
    match stem.as_bytes() {
        [.., before, last] if before == last && last.is_ascii() => &stem[..stem.len() - 1],
        _ => stem,
    }
}
