//! Lints an effect that has bindings, by freezing it at its defaults and at the extremes of its parameters.
//!
//! A freeze holds one moment's values for ever, which overstates whatever is brief. So where bindings read the time,
//! a finding counts only if it holds at several times.

use super::{Finding, Severity};
use crate::error::Fault;
use crate::formula;
use crate::words::{self, NamedField};
use particle_core::model::{Emitter, System};
use particle_core::program::Program;
use particle_core::{Effect, ParamValue};

/// These say that something never happens, so they count only if no setting makes it happen.
const LACKS: [&str; 3] = ["invisible", "idle-link", "idle-light"];
/// Shares of the duration.
const TIMES: [f64; 3] = [0.5, 0.95, 0.05];
/// The fewest and the most extremes that are tried. Between those, their number times the particles is the third.
const EXTREMES: [u64; 3] = [2, 8, 40_000];

/// Some parameters, each with a value.
type Setting = Vec<(String, f64)>;

/// `examine` gives the findings on an effect that has no bindings.
pub fn findings(effect: &Effect, examine: impl Fn(&Effect) -> Vec<Finding>) -> Vec<Finding> {
    let system = effect.system();
    let mut findings = lasting(effect, &examine);
    findings.iter_mut().for_each(|finding| withhold_bound_cure(finding, system));
    for setting in extremes(effect) {
        let set = |effect: Effect, (name, value): &(String, f64)| {
            effect.with_param(name, &[(0.0, ParamValue::Number(*value))]).unwrap_or(effect)
        };
        let mut found = lasting(&setting.iter().fold(effect.clone(), set), &examine);
        findings.retain(|finding| !LACKS.contains(&finding.code) || holds(&found, finding));
        found.retain(|it| it.severity != Severity::Note && !LACKS.contains(&it.code) && !holds(&findings, it));
        let values: Vec<_> = setting.iter().map(|(name, value)| format!("{name}={}", words::number(*value))).collect();
        for mut finding in found {
            withhold_bound_cure(&mut finding, system);
            // It would change the effect at its defaults too, where nothing is wrong.
            finding.cure.clear();
            finding.fault.message = format!("at {}, {}", words::list(&values, "and"), finding.fault.message);
            findings.push(finding);
        }
    }
    findings
}

/// Those that hold throughout, with its parameters as they are.
fn lasting(effect: &Effect, examine: &impl Fn(&Effect) -> Vec<Finding>) -> Vec<Finding> {
    let duration = f64::from(*effect.system().duration_ms);
    let mut systems = TIMES.map(|share| effect.frozen(share * duration)).to_vec();
    systems.dedup();
    let mut plays = systems.iter().map(|system| Effect::new(system).map_or(Vec::new(), |frozen| examine(&frozen)));
    let mut findings = plays.next().unwrap_or_default();
    while !findings.is_empty()
        && let Some(others) = plays.next()
    {
        findings.retain(|finding| holds(&others, finding));
    }
    findings
}

/// Whether there is one with the same code on the same emitter or link.
fn holds(findings: &[Finding], like: &Finding) -> bool {
    let is_alike = |other: &Finding| other.fault.pointer.split('/').take(3).eq(like.fault.pointer.split('/').take(3));
    findings.iter().any(|other| other.code == like.code && is_alike(other))
}

/// Every number at its greatest, every one at its least, and then each alone.
fn extremes(effect: &Effect) -> Vec<Setting> {
    let system = effect.system();
    let read = read_params(system);
    let numbers = system.params.iter().enumerate().filter(|(index, _)| read >> index & 1 == 1);
    let ends = [1, 0].map(|end| {
        let values = numbers.clone().filter_map(|(_, param)| Some((param, param.span()?[end])));
        Setting::from_iter(
            values.filter(|(param, value)| param.default != Some(*value)).map(|(it, value)| (it.name.clone(), value)),
        )
    });
    let singles = ends.iter().filter(|all| all.len() > 1).flatten().map(|one| vec![one.clone()]);
    let [fewest, most, particles] = EXTREMES;
    let count = (particles / effect.projection().total.max(1)).clamp(fewest, most);
    ends.iter().filter(|all| !all.is_empty()).cloned().chain(singles).take(count as usize).collect()
}

/// A bit for each parameter that some binding reads, however indirectly.
fn read_params(system: &System) -> u64 {
    Program::new(system).map_or(0, |program| program.bindings.iter().fold(0, |mask, bound| mask | bound.inputs))
}

/// A command cannot cure a field that follows a binding.
fn withhold_bound_cure(finding: &mut Finding, system: &System) {
    let mut bound = Vec::new();
    for edit in &finding.cure {
        let Some(emitter) = system.emitters.iter().find(|emitter| is_about(edit.words(), emitter)) else { continue };
        let flags = edit.words().iter().filter_map(|word| word.strip_prefix("--")?.split('=').next());
        let prefix = if edit.words()[0] == "add-light" { "light-" } else { "" };
        let fields = flags.filter_map(|flag| NamedField::set_by(&format!("{prefix}{flag}")));
        bound.extend(
            fields
                .map(|it| it.pointer(0))
                .filter(|it| emitter.binds(it))
                .map(|it| words::field_of(Some(&emitter.name), &it)),
        );
    }
    bound.dedup();
    if !bound.is_empty() {
        finding.cure.clear();
        finding.fault.message +=
            &format!(". But {} is bound, so make that change with bind", words::list(&bound, "and"));
    }
}

/// A cure's first flag names its emitter.
fn is_about(words: &[String], emitter: &Emitter) -> bool {
    let joined = words.get(1).and_then(|flag| flag.split_once('=')).map(|(_, name)| name);
    joined.or(words.get(2).map(String::as_str)) == Some(&emitter.name)
}

/// `idle-param`: no binding reads a parameter.
pub fn idle_params(system: &System) -> Vec<Finding> {
    let read = read_params(system);
    let idle = formula::names(&system.params).into_iter().enumerate().filter(|(index, _)| read >> index & 1 == 0);
    let warn = |(index, name): (usize, &str)| {
        let message = format!(
            "no binding reads the parameter {name}, so it changes nothing. Use it with bind, or take it away with remove-param"
        );
        Finding::warning("idle-param", Fault::new(format!("/params/{index}"), message))
    };
    idle.map(warn).collect()
}
