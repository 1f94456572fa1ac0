//! Plays each release's stored effects at several times, and compares the particles with those that it gave.

use particle_tests::{Studio, root};
use serde_json::Value;
use std::collections::BTreeSet;

/// A result that a release had wrong, so that some values of one emitter's particles may differ from its samples.
struct Correction {
    /// The fault that was corrected.
    name: &'static str,
    release: &'static str,
    tools: &'static [&'static str],
    emitter: &'static str,
    /// Keys of [`VALUES`], or `count` if other particles are alive, which leaves none to compare.
    values: &'static [&'static str],
}

/// Each must allow for some difference, or the test fails.
const CORRECTIONS: &[Correction] = &[
    Correction {
        name: "an orbit ignored the speed curve",
        release: "0.1",
        tools: BOTH,
        emitter: "halo",
        values: &["position", "velocity"],
    },
    Correction {
        name: "an orbit ignored the speed curve, and these are born where its particles die",
        release: "0.1",
        tools: BOTH,
        emitter: "pips",
        values: &["position"],
    },
    Correction {
        name: "a collision's children were born behind the surface",
        release: "0.1",
        tools: BOTH,
        emitter: "drops",
        values: &["position", "velocity"],
    },
];

const BOTH: &[&str] = &["particle-2d", "particle-3d"];

/// The values in a sample's row, in order, each with how many numbers it has and how far they may move.
const VALUES: [(&str, usize, f64); 7] = [
    ("position", 3, 0.05),
    ("velocity", 3, 0.25),
    ("color", 3, 0.01),
    ("size", 1, 0.01),
    ("opacity", 1, 0.01),
    ("stretch", 1, 0.01),
    ("ageMs", 1, 1.0),
];

/// One value that is not as it was recorded.
struct Difference {
    emitter: String,
    value: &'static str,
    detail: String,
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap()],
    }
}

/// The key and the details of each value of one emitter's particles that differs from its row.
fn compare(played: &[&Value], rows: &[&Value]) -> Vec<(&'static str, String)> {
    if played.len() != rows.len() {
        return vec![("count", format!("{}, and was {}", played.len(), rows.len()))];
    }
    let mut found = Vec::new();
    for (particle, row) in played.iter().zip(rows) {
        let mut recorded = row.as_array().unwrap()[1..].iter().flat_map(numbers);
        for (key, count, tolerance) in VALUES {
            let expected: Vec<f64> = recorded.by_ref().take(count).collect();
            let actual = numbers(&particle[key]);
            assert_eq!(actual.len(), expected.len(), "{key} of {row}");
            if actual.iter().zip(&expected).any(|(actual, expected)| (actual - expected).abs() > tolerance) {
                found.push((key, format!("{actual:.3?}, and was {expected:?}")));
            }
        }
    }
    found
}

/// Repeats each recorded play of one release's effect for one binary.
fn differences(release: &str, studio: &Studio) -> Vec<Difference> {
    let read = |path: String| std::fs::read(root().join("tests").join(path)).unwrap();
    let tool = studio.tool;
    studio.write("system.json", read(format!("fixtures/{release}/{tool}/system.json")));
    let system = studio.json("system.json");
    let plays: Vec<Value> = serde_json::from_slice(&read(format!("released/{release}/samples/{tool}.json"))).unwrap();
    assert!(plays.len() > 1);

    let mut found = Vec::new();
    for play in &plays {
        let flags = play["flags"].as_str().unwrap();
        let report = studio.ok(&format!("simulate --system system.json {flags} --particles --json")).json();
        let particles = report["samples"][0]["particles"].as_array().unwrap();
        for emitter in system["emitters"].as_array().unwrap() {
            let name = emitter["name"].as_str().unwrap();
            let played: Vec<_> = particles.iter().filter(|particle| particle["emitter"] == name).collect();
            let rows: Vec<_> = play["particles"].as_array().unwrap().iter().filter(|row| row[0] == name).collect();
            for (value, detail) in compare(&played, &rows) {
                found.push(Difference { emitter: name.into(), value, detail: format!("with {flags} is {detail}") });
            }
        }
    }
    found
}

#[test]
fn stored_effects_play_as_they_did_at_several_times() {
    let mut failures = Vec::new();
    let mut unused: BTreeSet<usize> = (0..CORRECTIONS.len()).collect();
    let entries = std::fs::read_dir(root().join("tests/released")).unwrap().map(Result::unwrap);
    for folder in entries.filter(|entry| entry.path().is_dir()) {
        let release = folder.file_name().into_string().unwrap();
        for studio in Studio::both() {
            for Difference { emitter, value, detail } in differences(&release, &studio) {
                let mut allowed = false;
                for (index, correction) in CORRECTIONS.iter().enumerate() {
                    let same_effect = correction.release == release && correction.tools.contains(&studio.tool);
                    if same_effect && correction.emitter == emitter && correction.values.contains(&value) {
                        allowed = true;
                        unused.remove(&index);
                    }
                }
                if !allowed {
                    failures.push(format!("{release} {} {emitter}: {value} {detail}", studio.tool));
                }
            }
        }
    }
    failures.extend(unused.iter().map(|&index| format!("{} allows for nothing; remove it", CORRECTIONS[index].name)));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
