//! Files saved by each release, which use every feature that it had. They are frozen: a new release adds a folder to
//! `tests/fixtures`, and never edits one.

use crate::scripts::assert_rebuilds;
use particle_tests::{Studio, root};
use serde_json::Value;
use std::collections::BTreeSet;

/// A workspace for each release and binary, oldest first, with the system that it gave.
fn workspaces() -> Vec<(Studio, Value)> {
    let mut releases: Vec<_> =
        std::fs::read_dir(root().join("tests/fixtures")).unwrap().map(|it| it.unwrap().path()).collect();
    releases.sort();
    let restore = |(studio, release): (Studio, &std::path::PathBuf)| {
        for file in std::fs::read_dir(release.join(studio.tool)).unwrap().map(Result::unwrap) {
            studio.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        let system = studio.json("system.json");
        (studio, system)
    };
    releases.iter().flat_map(|release| Studio::both().map(|studio| restore((studio, release)))).collect()
}

#[test]
fn a_stored_config_and_log_give_the_stored_system_to_the_byte() {
    for (studio, _) in workspaces() {
        let stored = studio.bytes("system.json");
        assert!(!studio.ok("validate").err.contains("unknown-key"));
        studio.ok("log").quietly();
        studio.ok("render --frame 9 --size 32");
        assert_eq!(String::from_utf8(studio.bytes("system.json")), String::from_utf8(stored));
    }
}

/// The emitters of 0.1 whose stored motion is wrong. The orbit of `halo` ignores its speed curve, `pips` are born where
/// it dies, and `drops` start behind the surface that their parent hit.
const CORRECTED: [&str; 3] = ["halo", "pips", "drops"];

/// The keys that no release has yet. The next release's fixtures must use them.
const UNRELEASED: &str = "";

#[test]
fn a_stored_system_plays_as_it_did() {
    for (studio, _) in workspaces() {
        let (played, stored) =
            (studio.ok("simulate --at 700 --seed 3 --particles --json").json(), studio.json("played.json"));
        let particles = |report: &Value| report["samples"][0]["particles"].as_array().unwrap().clone();
        assert_eq!(particles(&played).len(), particles(&stored).len());
        for (now, then) in particles(&played).iter().zip(particles(&stored)) {
            let corrected = CORRECTED.iter().any(|name| then["emitter"] == *name);
            let place = ["/position/0", "/position/1", "/position/2"].into_iter().filter(|_| !corrected);
            for pointer in place.chain(["/size", "/opacity", "/color/0"]) {
                let [now, then] = [now, &then].map(|particle| particle.pointer(pointer).unwrap().as_f64().unwrap());
                assert!((now - then).abs() < 0.05, "{pointer}: {now} was {then}");
            }
        }
    }
}

#[test]
fn a_stored_system_survives_import_and_a_script() {
    for (studio, system) in workspaces() {
        let fresh = studio.another();
        fresh.write("old.json", system.to_string()).ok("import old.json").quietly();
        assert_eq!(fresh.system(), system);
        assert_rebuilds(&studio);
    }
}

fn keys(value: &Value, found: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| keys(item, found));
    for (key, inner) in value.as_object().into_iter().flatten() {
        found.insert(key.clone());
        keys(inner, found);
    }
}

#[test]
fn the_fixtures_and_the_docs_cover_every_key_of_the_schema() {
    let (mut used, schema) = (BTreeSet::new(), Studio::planar().ok("schema").json());
    workspaces().iter().for_each(|(_, system)| keys(system, &mut used));
    let page = std::fs::read_to_string(root().join("docs/formats.md")).unwrap();
    let types = schema["$defs"].as_object().unwrap().values().chain([&schema]);
    let variants = types.flat_map(|kind| kind["oneOf"].as_array().into_iter().flatten().chain([kind]));
    for key in variants.filter_map(|kind| kind["properties"].as_object()).flat_map(|fields| fields.keys()) {
        assert!(used.contains(key) || UNRELEASED.split_whitespace().any(|new| new == key), "no fixture uses {key}");
        assert!(
            page.contains(&format!("`{key}`")) || page.contains(&format!("\"{key}\"")),
            "docs/formats.md lacks {key}"
        );
    }
}
