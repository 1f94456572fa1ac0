//! The estimate of what a job costs.

use crate::support::*;
use particle_render::{BakeOptions, Effort, Error, Job, Options, Software};
use serde_json::{Value, json};

const BAKE: BakeOptions =
    BakeOptions { frame_size: [50; 2], frames: 7, columns: None, padding: 1, premultiplied: false };

fn effort(system: &Value, job: Job) -> Effort {
    preview(system, clear()).effort(&Software::default(), job).unwrap()
}

/// Ten quads of 20 by 20 pixels.
fn stack(look: Value) -> Value {
    with(dot([50; 3], 5.0, "#fff", look), json!({"emission": burst(10, 0)}))
}

#[test]
fn each_job_counts_the_frames_that_it_draws() {
    let system = with(flat([stack(json!({}))]), json!({"fps": 120}));
    let jobs = [
        (Job::Still(999), 1, 4000.0),
        (Job::Gif, 50, 4000.0),
        (Job::Apng, 60, 4000.0),
        (Job::Sequence, 121, 4000.0),
        (Job::Flipbook(BAKE), 7, 1000.0),
    ];
    for (job, frames, pixels) in jobs {
        let effort = effort(&system, job);
        assert_eq!((effort.frames, (effort.filled_pixels / f64::from(frames)).round()), (frames, pixels), "{job:?}");
    }
    assert_eq!(effort(&system, Job::Sheet).frames, 17);
}

#[test]
fn only_what_is_in_the_picture_counts() {
    let filled = |emitter| effort(&flat([emitter]), Job::Still(0)).filled_pixels.round();
    assert_eq!(filled(dot([50; 3], 1e5, "#fff", json!({}))), 10_000.0);
    assert_eq!(filled(dot([500; 3], 5.0, "#fff", json!({}))), 0.0);
    assert_eq!(filled(stack(json!({"angle": 45}))), 4000.0);
    let solo = preview(&flat([stack(json!({})), stack(json!({}))]), Options { solo: Some(1), ..clear() });
    assert_eq!(solo.effort(&Software::default(), Job::Still(0)).unwrap().filled_pixels.round(), 4000.0);
}

#[test]
fn a_material_costs_more_than_a_plain_sprite() {
    let seconds = |material: Value| {
        let emitter = with(dot([50; 3], 20.0, "#fff", json!({"sprite": "smoke"})), json!({"material": material}));
        effort(&flat([emitter]), Job::Still(0)).fill_seconds
    };
    let full = json!({"erodeCurve": constant(0.5), "warp": {"amount": 0.1, "speed": 1}});
    assert!(seconds(full) > 1.2 * seconds(json!({})));
}

#[test]
fn a_long_effect_is_sampled_without_keeping_step_with_its_bursts() {
    let blink = json!({"emission": with(burst(10, 0), json!({"intervalMs": 1000})), "lifetimeMs": 250});
    let system = with(flat([with(stack(json!({})), blink)]), json!({"durationMs": 240_000, "fps": 20, "loop": true}));
    let mean = effort(&system, Job::Sequence).filled_pixels / 4800.0;
    assert!((900.0..1100.0).contains(&mean), "{mean}");
}

#[test]
fn a_job_that_cannot_start_has_no_estimate() {
    let job = Job::Flipbook(BakeOptions { frames: u32::MAX, ..BAKE });
    assert!(matches!(preview(&flat([]), clear()).effort(&Software::default(), job), Err(Error::SheetSize(..))));
}
