//! What a newcomer reads: the guide, brief help, the search and the pictures of what is built in.

use crate::manual::commands;
use particle_tests::{Studio, root};

fn topics() -> Vec<String> {
    let files = root().join("crates/particle-cli/guide").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    files.filter_map(|name| Some(name.to_str()?.strip_suffix(".fx")?.to_owned())).collect()
}

/// With no warning and no note.
#[track_caller]
fn assert_is_clean(studio: &Studio, script: &str) {
    studio.apply(script).quietly();
    studio.write("made.json", studio.system().to_string()).ok("validate made.json --strict --warn all");
}

#[test]
fn the_guide_is_short_and_its_script_is_clean() {
    for studio in Studio::both() {
        let guide = studio.ok("guide").out;
        assert!(guide.chars().count() <= 6000, "{}", guide.chars().count());
        let script = guide.split("\n\n").nth(1).unwrap();
        assert_is_clean(&studio, script.strip_suffix("render --sheet").unwrap());
        topics().iter().for_each(|topic| assert!(guide.contains(topic.as_str()), "{topic}"));
        for recipe in studio.ok("recipe --json").json()["recipes"].as_array().unwrap() {
            assert!(guide.contains(recipe["name"].as_str().unwrap()), "{recipe}");
        }
    }
}

#[test]
fn every_topic_is_a_clean_script() {
    assert!(topics().len() >= 10);
    for (studio, topic) in topics().iter().flat_map(|topic| Studio::both().map(|studio| (studio, topic))) {
        assert_is_clean(&studio, &studio.ok(&format!("guide {topic}")).out);
    }
}

#[test]
fn every_flag_that_a_guide_names_is_there() {
    for studio in Studio::both() {
        let pages = topics().into_iter().chain([String::new()]).map(|topic| studio.ok(&format!("guide {topic}")).out);
        let text = String::from_iter(pages);
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
        let flags: Vec<_> = words
            .filter_map(|word| word.strip_prefix("--"))
            .filter(|flag| !["search", "help"].contains(flag))
            .collect();
        let explained = studio.ok(&format!("help {}", flags.join(" "))).out;
        assert_eq!(explained.lines().find(|line| line.starts_with("no command")), None);
    }
}

#[test]
fn brief_help_is_a_screenful_that_names_every_flag() {
    for studio in Studio::both() {
        assert!(studio.ok("-h").says("guide").out.lines().count() <= 24);
        for command in commands(&studio) {
            let [brief, whole] = ["-h", "--help"].map(|flag| studio.ok(&format!("{command} {flag}")).out);
            assert!(brief.lines().count() <= 30, "{brief}");
            let flags = whole.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
            flags.for_each(|flag| assert!(brief.contains(&format!("--{flag}")), "{command} -h lacks {flag}"));
            assert_eq!(studio.ok(&format!("help {command}")).out, whole);
        }
    }
}

#[test]
fn a_search_finds_what_a_word_calls_for() {
    let studio = Studio::planar();
    let first = |words: &str| studio.ok(&format!("help --search {words} --json")).json()["results"][0]["usage"].take();
    assert_eq!(first("flutter"), "set-forces --sway UNITS,HZ");
    assert_eq!(first("how do I make it fluttering"), "set-forces --sway UNITS,HZ");
    assert_eq!(first("Dissolves"), "recipe dissolve");
    studio.ok("help --search dissolve").says("set-material --erode-keys");
    studio.ok("help --search twinkle").says("--sprite spark");
    studio.ok("help --search turbulance").says("did you mean turbulence?");
    studio.ok("help --search zzz 火").says("search for what it does");
}

#[test]
fn every_synonym_leads_somewhere() {
    let synonyms = std::fs::read_to_string(root().join("crates/particle-cli/help/synonyms.txt")).unwrap();
    let names = synonyms.lines().flat_map(|line| line.split_once(':').unwrap().1.split_whitespace());
    let names: Vec<_> = names.map(|name| name.trim_start_matches('-')).collect();
    let explained = Studio::spatial().ok(&format!("help {}", names.join(" "))).out;
    assert_eq!(explained.lines().find(|line| line.starts_with("no command")), None);
}

#[test]
fn help_explains_just_the_flags_that_are_named() {
    let studio = Studio::planar();
    assert_eq!(studio.ok("help streak aspect --json").json()["results"].as_array().unwrap().len(), 2);
    studio.ok("help streak aspcet").says("set-particle --streak MS").says("did you mean aspect?");
    studio.ok("help let").says("apply");
    studio.refuses(2, "help --search --gravity").complains("without its dashes");
    studio.ok("help shape").says("|sphere|");
    assert!(!studio.ok("help trail").out.contains("recipe"));
    studio.refuses(2, "copy-emitter --emitter a --name b").complains("are the same flag");
    studio.refuses(2, "help rendr").complains("did you mean render?");
}

/// The tiles of a catalogue in which something bright shows.
fn lit_tiles(studio: &Studio, name: &str, columns: usize) -> usize {
    let (width, height, pixels) = studio.picture(name);
    let side = 1482 / columns - 6;
    let is_lit = |&(left, top): &(usize, usize)| {
        let rows = pixels.chunks(width as usize).skip(top).take(side);
        rows.flat_map(|row| &row[left..left + side]).any(|pixel| pixel[..3].iter().any(|&level| level > 120))
    };
    let tops = (60..height as usize - side).step_by(side + 54);
    tops.flat_map(|top| (0..columns).map(move |column| (12 + column * (side + 6), top))).filter(is_lit).count()
}

#[test]
fn sprites_draws_and_describes_each_built_in() {
    for (studio, meshes) in Studio::both().into_iter().zip([0, 7]) {
        let listed = studio.ok("sprites --json").json()["builtins"].as_array().unwrap().clone();
        assert_eq!(listed.len(), particle_core::Builtin::ALL.len() + meshes);
        assert!(listed.iter().all(|builtin| builtin["description"] != ""));
        assert_eq!(lit_tiles(&studio, "sprites.png", 10), listed.len());
        assert_eq!(studio.files().len(), 1);
        studio.apply("add-emitter --name a --burst 1 --lifetime 99\nset-particle --emitter a --sprite sprites.png");
        studio.refuses(1, "sprites").complains("a sprite that the effect uses");
        studio.refuses(1, "sprites --out all.gif").complains("PNG");
    }
}

#[test]
fn recipe_sheet_draws_each_recipe_and_style_and_records_nothing() {
    let studio = Studio::planar();
    let recipes = studio.ok("recipe --sheet --json").json()["recipes"].as_array().unwrap().clone();
    let styles: usize = recipes.iter().map(|recipe| recipe["styles"].as_array().unwrap().len()).sum();
    assert_eq!(lit_tiles(&studio, "recipes.png", 8), recipes.len() + styles);
    assert_eq!(studio.files().len(), 1);
    studio.write("a.fx", "recipe --sheet").refuses(1, "apply a.fx").complains("line 1");
}
