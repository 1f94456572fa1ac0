//! Guesses what a mistyped name meant.

use particle_core::model::System;

/// Ignores case and separators. Only the start counts, so that a vast name costs no time.
fn folded(name: &str) -> String {
    name.chars().filter(|c| !"_- ".contains(*c)).take(48).flat_map(char::to_lowercase).collect()
}

fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>, within: impl Fn(usize) -> usize) -> Option<&'a str> {
    let name = folded(name);
    let distance = |known: &str| {
        let known = folded(known);
        let shorter = known.len().min(name.len());
        let is_part =
            shorter >= 4 && (known.strip_prefix(&name)).is_some_and(|rest| ["ms", "curve", "gradient"].contains(&rest));
        Some(if is_part { 1 } else { strsim::osa_distance(&name, &known) }).filter(|&edits| edits <= within(shorter))
    };
    known.filter_map(|known| Some((distance(known)?, known))).min_by_key(|entry| entry.0).map(|entry| entry.1)
}

/// The known key that `key` is very likely a slip for.
pub fn misspelt<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    closest(key, known, |length| [3, 8].iter().filter(|&&enough| length >= enough).count())
}

/// The known name that is most like `name`, if any is alike at all.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    closest(name, known, |length| length / 2 + 1)
}

pub fn unknown_emitter(name: &str, system: &System) -> String {
    let names = || system.emitters.iter().map(|emitter| emitter.name.as_str());
    let advice = match nearest(name, names()) {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None if system.emitters.is_empty() => "there are none yet, so declare it with add-emitter".into(),
        None => {
            let mut shown: Vec<_> = names().take(8).map(|name| format!("{name:?}")).collect();
            shown.extend((system.emitters.len() > 8).then(|| "more".into()));
            format!("the effect has {}", super::list(&shown, "and"))
        }
    };
    format!("no emitter is named {name:?}; {advice}")
}

pub fn unknown_param(name: &str, system: &System) -> String {
    let names: Vec<_> = system.params.iter().map(|param| param.name.clone()).collect();
    let advice = match nearest(name, names.iter().map(String::as_str)) {
        Some(nearest) => format!("did you mean {nearest}?"),
        None if names.is_empty() => "there are none yet, so declare it with add-param".into(),
        None => format!("the effect has {}", super::some(&names)),
    };
    format!("no parameter is named {name:?}; {advice}")
}
