//! `--simulator`.

use particle_tests::{Outcome, Studio};
use serde_json::Value;

fn sparks_and_a_comet() -> Studio {
    let studio = Studio::spatial();
    studio.apply(
        "add-emitter --name sparks --burst 50 --lifetime 900 --speed 15 --cone-angle 360
         add-emitter --name comet --burst 1 --lifetime 900 --speed 10
         set-particle --emitter comet --trail 200
         set-forces --gravity -9",
    );
    studio
}

#[test]
#[ignore = "needs Vulkan"]
fn the_gpu_gives_the_cpus_particles_and_picture_and_says_what_it_left_there() {
    let studio = sparks_and_a_comet();
    let [expected, actual] = ["cpu", "gpu"].map(|simulator| {
        let outcome = studio.ok(&format!("simulate --at 500,100,950 --particles --json --simulator {simulator}"));
        outcome.quietly().json()["samples"].take()
    });
    let heights = |samples: &Value| -> Vec<f64> {
        let particles = samples.as_array().unwrap().iter().flat_map(|sample| sample["particles"].as_array().unwrap());
        particles.map(|particle| particle["position"][1].as_f64().unwrap()).collect()
    };
    assert_eq!((heights(&actual).len(), &actual[1]["liveByEmitter"]), (102, &expected[1]["liveByEmitter"]));
    assert!(heights(&expected).iter().zip(heights(&actual)).all(|(a, b)| (a - b).abs() < 1e-3));

    let render = "render --frame 12 --size 64 --renderer cpu";
    assert_eq!(studio.ok(&format!("{render} --out cpu.png --json")).json()["simulator"], Value::Null);
    studio.ok(&format!("{render} --simulator gpu")).says("simulator: gpu (but the CPU has \"comet\"; show says why)");
    let [expected, actual] = ["cpu.png", "frame.png"].map(|name| studio.picture(name).2);
    assert!(expected.as_flattened().iter().zip(actual.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 3));
    assert_eq!(studio.ok("render --size 16 --simulator gpu --json").json()["simulator"], "gpu");

    studio.ok("remove-emitter --name sparks");
    studio.ok(&format!("{render} --simulator gpu")).says("simulator: cpu").complains("none of these emitters");
}

#[test]
fn show_says_which_emitters_stay_on_the_cpu_and_why() {
    let studio = sparks_and_a_comet();
    studio.ok("show").says("with --simulator gpu\n  \"comet\" stays on the CPU, because it has trails\n");
    let emitters = studio.ok("show --json").json()["emitters"].take();
    assert_eq!([&emitters[0]["staysOnCpu"], &emitters[1]["staysOnCpu"]], [&Value::Null, &"it has trails".into()]);
}

#[test]
fn with_no_driver_it_falls_back_and_says_so() {
    let studio = sparks_and_a_comet();
    let driverless = |line: &str| {
        Outcome::of(studio.command(line).env("VK_DRIVER_FILES", "/absent").env("VK_ICD_FILENAMES", "/absent")).exits(0)
    };
    driverless("simulate --at 9 --simulator gpu").says("51 live").complains("fell back to the CPU");
    driverless("render --frame 9 --size 16 --simulator gpu")
        .says("simulator: cpu")
        .complains("install a Vulkan driver");
}

#[test]
fn it_has_no_events_and_is_not_in_2d() {
    sparks_and_a_comet().refuses(2, "simulate --events --simulator gpu").complains("leave out --events");
    Studio::planar().refuses(1, "simulate --simulator gpu").complains("is for particle-3d");
}
