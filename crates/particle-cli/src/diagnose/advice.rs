//! The commands that messages advise, ready to be pasted.

use super::family::amount;
use crate::words;
use particle_core::model::{Curve, Emitter, Interp, Key};

/// The most emitters that one message gives commands for.
const COMMANDS: usize = 3;

/// As one word of a shell or of `apply`.
fn quote(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "-_.,@".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// `flag` with a name as its value.
pub fn named(flag: &str, name: &str) -> String {
    format!("{flag}{}{}", if name.starts_with('-') { '=' } else { ' ' }, quote(name))
}

pub fn edit(emitter: &Emitter, flags: &str) -> String {
    format!("`edit-emitter {} {flags}`", named("--name", &emitter.name))
}

pub fn restyle(emitter: &Emitter, flags: &str) -> String {
    format!("`set-particle {} {flags}`", named("--emitter", &emitter.name))
}

/// Rounded down to two significant digits, as a person would choose it.
pub fn tidy(value: f64) -> f64 {
    let step = 10_f64.powf(value.abs().log10().floor() - 1.0);
    if step.is_normal() { (value / step * (1.0 + 1e-9)).trunc() * step } else { 0.0 }
}

/// A measurement, to two significant digits.
pub fn figure(value: f32) -> String {
    words::number(tidy(f64::from(value) * 1.001))
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// The flag that gives the size or the opacity these keys.
pub fn keys(name: &str, keys: &[Key]) -> String {
    let key = |key: &Key| {
        let handles = key.handles.map(|handles| format!("bezier({})", handles.map(words::number).join(",")));
        let way = handles.or(key.interp.map(words::name_of)).map_or(String::new(), |way| format!(":{way}"));
        format!("{}@{}{way}", words::number(key.value), words::number(key.at))
    };
    format!("--{name}-keys {}", quote(&keys.iter().map(key).collect::<Vec<_>>().join(",")))
}

/// The flags that multiply the size or the opacity by `factor`, all through life.
pub fn scaled(name: &str, curve: Option<&Curve>, factor: f64) -> String {
    let mut curve = curve.cloned().unwrap_or(Curve::new(Interp::Linear, 1.0, 1.0));
    if curve.keys.is_empty() {
        let [from, to] = [curve.from, curve.to].map(|value| words::number(tidy(value.max(0.0) * factor)));
        return format!("--{name}-from {from} --{name}-to {to}");
    }
    curve.keys.iter_mut().for_each(|key| key.value = tidy(key.value * factor));
    keys(name, &curve.keys)
}

/// The command that leaves this share of an emitter's particles, unless its rate or count would be under `least`.
pub fn thinned(emitter: &Emitter, share: f64, least: f64) -> Option<String> {
    let (flag, amount) = amount(emitter);
    let left = tidy(amount * share).floor();
    (left >= least).then(|| edit(emitter, &format!("{flag} {left}")))
}

/// The emitters with the largest loads, largest first, until the rest have no more than the share `rest` of the whole.
pub fn culprits(loads: &[f32], rest: f32) -> Vec<usize> {
    let (mut order, whole): (Vec<_>, f32) = ((0..loads.len()).collect(), loads.iter().sum());
    order.sort_by(|&a, &b| loads[b].total_cmp(&loads[a]));
    let mut left = whole;
    order.retain(|&emitter| {
        let needed = left > whole * rest && loads[emitter] > 0.0;
        left -= loads[emitter];
        needed
    });
    order
}

/// A command for each of the first few culprits.
pub fn for_each(culprits: &[usize], command: impl Fn(usize) -> String) -> String {
    let mut commands: Vec<_> = culprits.iter().take(COMMANDS).map(|&emitter| command(emitter)).collect();
    let more = culprits.len().saturating_sub(COMMANDS);
    commands.extend((more > 0).then(|| format!("likewise for {}", words::counted(more, "more emitter"))));
    words::list(&commands, "and")
}
