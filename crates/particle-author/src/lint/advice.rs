//! The commands that messages advise, ready to be pasted.

use super::analysis::Analysis;
use super::cure::Cure;
use super::graph::amount;
use crate::shell::quote;
use crate::words::{self, spell_keys};
use particle_core::model::{Curve, Emitter, Interp, Key};

/// The most emitters that one message gives commands for.
const COMMANDS: usize = 3;
/// The most others that it names.
const NAMES: usize = 6;
/// A load is large if it is this fraction of the largest.
const LARGE: f32 = 0.25;
/// The lowest rate or count that is advised.
const FEWEST: f64 = 10.0;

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
    format!("--{name}-keys {}", quote(&spell_keys(keys, words::number)))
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

/// The commands that leave `share` of an emitter's load. They take away particles while enough are left, and `rest`
/// gives the flags of set-particle that leave some share of each one's load.
pub fn thinned(analysis: &Analysis, emitter: &Emitter, share: f64, rest: impl Fn(f64) -> String) -> Cure {
    // Births that the cap refuses would take the place of the first to go.
    let share = share * (f64::from(analysis.cap) / analysis.effect.projection().total as f64).min(1.0);
    let (flag, amount) = amount(emitter);
    let left = tidy(amount * share).floor();
    let thin = |left: f64| analysis.edit(emitter, &format!("{flag} {left}"));
    if left >= FEWEST {
        thin(left)
    } else if amount > 2.0 * FEWEST {
        thin(FEWEST).and(analysis.restyle(emitter, &rest(share * amount / FEWEST)))
    } else {
        analysis.restyle(emitter, &rest(share))
    }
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

/// Shows the commands for the first few culprits, and the names of the next few. Its edits are those for the culprits
/// with large `loads`, which may be enough, so that applying them spares a small emitter beside a large one.
pub fn for_each(emitters: &[Emitter], culprits: &[usize], loads: &[f32], cure: impl Fn(usize) -> Cure) -> Cure {
    let cures: Vec<_> = culprits.iter().map(|&emitter| cure(emitter)).collect();
    let rest = &culprits[culprits.len().min(COMMANDS)..];
    let mut names: Vec<_> = rest.iter().take(NAMES).map(|&emitter| format!("{:?}", emitters[emitter].name)).collect();
    names.extend((rest.len() > NAMES).then(|| format!("{} more", rest.len() - NAMES)));
    let mut shown: Vec<_> = cures.iter().take(COMMANDS).map(Cure::to_string).collect();
    shown.extend((!names.is_empty()).then(|| format!("likewise for {}", words::list(&names, "and"))));
    let large = cures.into_iter().zip(culprits).filter(|&(_, &emitter)| loads[emitter] >= LARGE * loads[culprits[0]]);
    Cure { text: words::list(&shown, "and"), edits: large.flat_map(|(cure, _)| cure.edits).collect() }
}
