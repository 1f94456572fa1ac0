//! The recipes: that each is sound, and that it is fitted to the field, duration, scale and colour.

use particle_tests::{Studio, root};
use serde_json::{Value, json};

/// The recipes of release 0.1, which were not made for a phone or for daylight.
const ONE_SHOTS: [&str; 6] = ["explosion", "muzzle-flash", "impact", "splash", "victory", "fireworks"];
const LOOPS: [&str; 7] = ["fire", "magic", "smoke", "exhaust", "trail", "rain", "snow"];
const DAYLIGHT: [u8; 3] = [0xc8, 0xd0, 0xb0];

/// A recipe in one dimension, with or without a style.
struct Variant {
    like: Studio,
    /// What follows `recipe`.
    words: String,
    /// The recipe's entry in the list.
    listed: Value,
}

impl Variant {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for studio in Studio::both() {
            for listed in studio.ok("recipe --json").json()["recipes"].as_array().unwrap() {
                let name = listed["name"].as_str().unwrap();
                let styles = listed["styles"].as_array().unwrap().iter();
                let styled = styles.map(|style| format!("{name} --style {}", style.as_str().unwrap()));
                for words in [name.to_owned()].into_iter().chain(styled) {
                    all.push(Self { like: studio.another(), words, listed: listed.clone() });
                }
            }
        }
        all
    }

    /// The styles, and the recipes that came after release 0.1.
    fn later() -> Vec<Self> {
        let is_later = |it: &Self| !ONE_SHOTS.contains(&&*it.words) && !LOOPS.contains(&&*it.words);
        let later: Vec<_> = Self::all().into_iter().filter(is_later).collect();
        assert!(!later.is_empty());
        later
    }

    fn cooked(&self, init: &str, flags: &str) -> Studio {
        cooked(&self.like, init, &format!("{} {flags}", self.words))
    }
}

impl std::fmt::Display for Variant {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.like.tool, self.words)
    }
}

/// A new folder with a recipe recorded after `init`.
fn cooked(like: &Studio, init: &str, recipe: &str) -> Studio {
    let studio = like.another();
    studio.apply(&format!("init {init}\nrecipe {recipe}")).quietly();
    studio
}

fn emitter(studio: &Studio, name: &str) -> Value {
    studio.system()["emitters"].as_array().unwrap().iter().find(|emitter| emitter["name"] == name).unwrap().clone()
}

/// The picture at one frame, on black.
fn still(studio: &Studio, frame: u32) -> Vec<[u8; 4]> {
    still_on(studio, frame, [0; 3])
}

fn still_on(studio: &Studio, frame: u32, background: [u8; 3]) -> Vec<[u8; 4]> {
    let background = particle_core::model::Color(background);
    let renderer = if studio.tool == "particle-3d" { "--renderer cpu" } else { "" };
    studio.ok(&format!("render --frame {frame} --size 96 --background '{background}' {renderer}"));
    studio.picture("frame.png").2
}

/// Red, green and blue, each summed over a picture.
fn light(pixels: &[[u8; 4]]) -> [f64; 3] {
    [0, 1, 2].map(|channel| pixels.iter().map(|pixel| f64::from(pixel[channel])).sum())
}

/// How much two pictures differ, as a share of the first one's light.
fn difference(a: &[[u8; 4]], b: &[[u8; 4]]) -> f64 {
    let gaps: Vec<_> = a.iter().zip(b).map(|(a, b)| [0, 1, 2, 3].map(|part| a[part].abs_diff(b[part]))).collect();
    light(&gaps).iter().sum::<f64>() / light(a).iter().sum::<f64>()
}

#[test]
fn the_listing_describes_every_recipe_and_its_styles() {
    for studio in Studio::both() {
        let listed = studio.ok("recipe --json").json()["recipes"].take();
        let listed = listed.as_array().unwrap();
        let entry = |name: &str| listed.iter().find(|recipe| recipe["name"] == name).unwrap();
        for name in ONE_SHOTS.into_iter().chain(LOOPS) {
            assert_eq!(entry(name)["loop"], LOOPS.contains(&name), "{name}");
        }
        assert_eq!(entry("fire")["styles"], json!(["rich", "toon", "pixel"]));
        assert_eq!(entry("rain")["styles"], json!([]));

        let text = studio.ok("recipe").says("--style rich|toon|pixel").out;
        let help = studio.ok("recipe --help").out;
        for recipe in listed {
            let [name, about] = ["name", "description"].map(|key| recipe[key].as_str().unwrap());
            assert!(recipe["durationMs"].as_u64() >= Some(400) && about.len() > 20, "{recipe}");
            assert!(text.lines().any(|line| line.starts_with(name) && line.ends_with(about)), "{name}");
            assert!(help.contains(name), "{name}");
        }
        assert_eq!(studio.files(), []);
    }
}

#[test]
fn the_gallery_shows_every_recipe_and_style() {
    let gallery = std::fs::read_to_string(root().join("docs/gallery.md")).unwrap();
    for variant in Variant::all() {
        let dimensions = &variant.like.tool["particle-".len()..];
        let picture = format!("gallery/{}-{dimensions}.gif", variant.words.replace(" --style ", "-"));
        assert!(gallery.contains(&picture) && root().join("docs").join(&picture).exists(), "{picture}");
    }
}

#[test]
fn every_recipe_is_strictly_valid_and_under_2000_particles() {
    let settings = [
        ("", ""),
        ("--width 320 --height 90 --duration 4000", "--color '#30e060'"),
        ("--width 12 --height 30 --duration 700", "--color '#3060ff' --scale 0.6"),
    ];
    for variant in Variant::all() {
        for (init, flags) in settings {
            let studio = variant.like.another();
            studio.ok(&format!("init {init}"));
            let projected =
                studio.ok(&format!("recipe {} {flags} --json", variant.words)).quietly().json()["projected"].take();
            assert!((5..2000).contains(&projected.as_u64().unwrap()), "{variant} {init}: {projected}");
            studio.write("system.json", studio.system().to_string());
            let outcome = studio.run("validate --strict");
            assert_eq!(outcome.status, Some(0), "{variant} {init}: {outcome:#?}");
        }
    }
}

#[test]
fn every_later_recipe_fits_a_phone_and_keeps_the_timing_that_is_listed() {
    for variant in Variant::later() {
        let studio = variant.like.another();
        studio.ok(&format!("init --duration {}", variant.listed["durationMs"]));
        let said = studio.ok(&format!("recipe {}", variant.words)).quietly().out;
        assert!(!said.contains("it was made for"), "{variant}: {said}");
        assert_eq!(studio.system()["loop"], variant.listed["loop"], "{variant}");
        studio.write("system.json", studio.system().to_string());
        let outcome = studio.run("validate --strict --platform mobile-high");
        assert_eq!(outcome.status, Some(0), "{variant}: {outcome:#?}");
    }
}

#[test]
fn every_later_recipe_stands_out_on_black_and_in_daylight() {
    for variant in Variant::later() {
        let studio = variant.cooked("", "");
        for background in [[0; 3], DAYLIGHT] {
            let stands_out = |pixel: &[u8; 4]| (0..3).any(|part| pixel[part].abs_diff(background[part]) > 60);
            let clear_pixels = |frame| still_on(&studio, frame, background).into_iter().filter(stands_out).count();
            assert!([10, 4, 20].into_iter().any(|frame| clear_pixels(frame) > 90), "{variant} on {background:?}");
        }
    }
}

#[test]
fn a_colour_reaches_the_ramps_and_rims_of_every_later_recipe() {
    for variant in Variant::later().into_iter().filter(|variant| variant.like.tool == "particle-2d") {
        for (color, channel) in [("#20f020", 1), ("#2040f0", 2)] {
            let light = light(&still(&variant.cooked("", &format!("--color '{color}'")), 10));
            assert!(light[channel] > 1.15 * light[0], "{variant} {color}: {light:?}");
        }
    }
}

#[test]
fn a_larger_field_and_a_longer_duration_give_the_same_picture() {
    for variant in Variant::all() {
        // At half the frame rate, the same frame of a one-shot twice as long shows the same moment.
        let timing = if variant.listed["loop"] == true { "" } else { "--duration 3000 --fps 15" };
        let small = still(&variant.cooked("--width 50 --height 50", ""), 12);
        let large = still(&variant.cooked(&format!("--width 500 --height 500 {timing}"), ""), 12);
        assert!(difference(&small, &large) < 0.15, "{variant}: {}", difference(&small, &large));
    }
}

#[test]
fn a_recipe_keeps_to_its_anchor_in_a_field_of_another_shape() {
    let planar = Studio::planar();
    let tall = |recipe| cooked(&planar, "--width 100 --height 400", recipe);
    assert_eq!(emitter(&tall("explosion"), "flash")["position"], json!([50.0, 200.0, 0.0]));
    assert_eq!(emitter(&tall("splash"), "ripples")["position"], json!([50.0, 18.0, 0.0]));
    assert_eq!(emitter(&tall("splash --scale 0.5"), "ripples")["position"], json!([50.0, 9.0, 0.0]));
    let drops = emitter(&tall("rain --scale 0.5"), "drops");
    assert!(drops["position"][1].as_f64() > Some(380.0) && drops["extent"]["size"][0].as_f64() >= Some(100.0));
}

#[test]
fn half_the_scale_gives_a_quarter_of_the_light() {
    let total = |recipe| light(&still(&cooked(&Studio::planar(), "", recipe), 8)).iter().sum::<f64>();
    let share = total("magic --scale 0.5") / total("magic");
    assert!((0.22..0.28).contains(&share), "{share}");
}

#[test]
fn a_long_loop_repeats_its_beat_instead_of_slowing_down() {
    let [short, long] = ["--duration 1500", "--duration 6000"].map(|init| cooked(&Studio::planar(), init, "trail"));
    let [short, long] = [&short, &long].map(|studio| emitter(studio, "tail"));
    assert_eq!((&short["lifetimeMs"], &short["emission"]), (&long["lifetimeMs"], &long["emission"]));
    let [lap, laps] = [&short, &long].map(|tail| tail["path"].as_array().unwrap());
    assert_eq!(laps.len() - 1, 4 * (lap.len() - 1));
    assert_eq!(laps[laps.len() - 1], json!({"atMs": 6000.0, "position": lap[0]["position"]}));
}

#[test]
fn extreme_settings_still_give_a_valid_effect() {
    let settings = [
        ("--width 1 --height 1 --duration 100", "--scale 0.01"),
        ("--width 4000000000 --height 1 --duration 600000", "--scale 100"),
    ];
    for variant in Variant::all().into_iter().filter(|variant| variant.like.tool == "particle-3d") {
        for (init, flags) in settings {
            let system = variant.cooked(init, flags).system();
            let system: particle_core::model::System = serde_json::from_value(system).unwrap();
            assert!(system.check().is_empty(), "{variant} {init}: {:?}", system.check());
        }
    }
}

#[test]
fn a_colour_turns_the_fire_and_leaves_its_smoke_grey() {
    let planar = Studio::planar();
    for (color, channel) in [("#f02020", 0), ("#20f020", 1), ("#2060f0", 2)] {
        let fire = cooked(&planar, "", &format!("fire --color '{color}'"));
        let light = light(&still(&fire, 5));
        assert!((0..3).all(|other| other == channel || light[channel] > 1.3 * light[other]), "{color}: {light:?}");
        let stops = emitter(&fire, "smoke")["particle"]["colorGradient"].take();
        let last: particle_core::model::Color = serde_json::from_value(stops[2]["color"].clone()).unwrap();
        assert!(last.0.iter().all(|part| part.abs_diff(last.0[0]) < 8), "{last}");
    }
    let [red, green, blue] = light(&still(&cooked(&planar, "", "smoke --color '#40a020'"), 5));
    assert!(green > 2.0 * red && red > 1.5 * blue, "a grey recipe is tinted");
}

#[test]
fn recipes_combine_and_each_is_one_step_to_undo() {
    for studio in Studio::both() {
        studio.ok("recipe fireworks");
        let first = studio.system();
        studio.ok("recipe fireworks --scale 0.5").says("rocket-2");
        let both = studio.system();
        for list in ["emitters", "subEmitters"] {
            let [first, both] = [&first, &both].map(|system| system[list].as_array().unwrap());
            assert_eq!((both.len(), &both[..first.len()]), (2 * first.len(), &first[..]));
        }
        let links = both["subEmitters"].as_array().unwrap();
        let is_copy = |name: &Value| name.as_str().unwrap().ends_with("-2");
        assert!(links[links.len() / 2..].iter().all(|link| is_copy(&link["parent"]) && is_copy(&link["emitter"])));
        assert_eq!(both["forces"], json!({}));
        studio.ok("undo");
        assert_eq!(studio.system(), first);
    }
}

#[test]
fn a_loop_sets_the_timeline_only_of_an_empty_effect() {
    let studio = Studio::planar();
    studio.ok("recipe fire").says("now a loop").quietly();
    studio.ok("recipe impact").says("again each cycle").quietly();
    assert_eq!((&studio.system()["loop"], &studio.system()["prewarm"]), (&json!(true), &json!(true)));

    let studio = cooked(&studio, "", "impact");
    studio.ok("recipe smoke").complains("set-timeline --loop true");
    assert_eq!(studio.system()["loop"], false);
}

#[test]
fn a_recorded_recipe_reads_back_as_a_script() {
    for variant in Variant::all() {
        let studio = variant.cooked("--width 77 --duration 1300", "");
        let copy = studio.another();
        let script = studio.ok("show --script").out;
        let longest = script.split(|c: char| !c.is_ascii_digit() && c != '.').map(str::len).max();
        assert!(longest <= Some(8), "{script}");
        copy.apply(&script).quietly();
        assert_eq!(copy.system(), studio.system(), "{variant}");
    }
}

#[test]
fn bad_requests_are_refused_with_their_cure() {
    let studio = Studio::planar();
    studio.refuses(1, "recipe explosoin").complains("did you mean \"explosion\"");
    studio.refuses(1, "recipe muzzle").complains("did you mean \"muzzle-flash\"");
    studio.refuses(1, "recipe qqqqqqqq").complains("there are explosion, fire");
    studio.refuses(1, "recipe fire --style cartoon").complains("--style rich, toon or pixel");
    studio.refuses(1, "recipe rain --style toon").complains("has no styles").complains("explosion, fire");
    studio.refuses(2, "recipe --style toon").complains("NAME");
    for scale in ["0", "-1", "101", "nan"] {
        studio.refuses(1, &format!("recipe fire --scale {scale}")).complains("--scale must be");
    }
    studio.refuses(2, "recipe fire --color blurple").complains("#rrggbb");
    studio.refuses(2, "recipe --scale 2").complains("NAME");
    studio.write("script.fx", "recipe").refuses(1, "apply script.fx").complains("needs a name");
    studio.ok("init --duration 50");
    studio.refuses(1, "recipe fire").complains("init --keep-log --duration");
}
