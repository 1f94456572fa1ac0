//! Births from a picture.

use crate::support::*;
use particle_core::model::{Stencil, StencilError, System};
use serde_json::{Value, json};

/// Red at the top left, half-clear green at the bottom right, and nothing in the other two corners.
fn corners() -> Stencil {
    Stencil::new([2, 2], vec![[255, 0, 0, 254], [0; 4], [0; 4], [0, 255, 0, 127]]).unwrap()
}

fn pictured(extent: Value, emission: Value) -> System {
    let extent = with(json!({"size": [40, 20, 0], "image": corners()}), extent);
    planar(json!({"shape": "box", "extent": extent, "emission": emission}))
}

#[test]
fn births_are_weighted_by_alpha_and_can_take_their_colour() {
    let particles = at(&pictured(json!({"imageColor": true}), burst(6000)), 0.0);
    near(share(&particles, |particle| particle.position[0] < 0.0), 2.0 / 3.0, 0.02);
    for particle in &particles {
        let is_left = particle.position[0] < 0.0;
        assert_eq!(particle.position[1] > 0.0, is_left);
        assert_eq!(particle.color, if is_left { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] });
    }
    all_near(range(particles.iter().map(|particle| particle.position[0])), [-20.0, 20.0], 0.1);
    all_near(range(particles.iter().map(|particle| particle.position[1])), [-10.0, 10.0], 0.1);
    assert_eq!(only(at(&pictured(json!({}), burst(1)), 0.0)).color, [1.0; 3]);
}

#[test]
fn a_sweep_crosses_the_picture_between_a_rates_start_and_stop() {
    let solid = Stencil::new([40, 20], vec![[255; 4]; 800]).unwrap();
    let emission = json!({"mode": "rate", "rate": 2000, "startMs": 200, "stopMs": 600});
    let particles = at(&pictured(json!({"image": solid, "sweep": [-1, 0]}), emission), 1000.0);
    assert_eq!(particles.len(), 800);
    for particle in &particles {
        near(particle.position[0], 20.0 - (800.0 - particle.age_ms) / 10.0, 2.0);
    }
    near(share(&particles[..100], |particle| particle.position[1] > 0.0), 0.5, 0.15);
}

#[test]
fn a_stencil_is_text_that_reads_back() {
    let white = Stencil::new([3, 1], vec![[255, 255, 255, 0], [255, 255, 255, 128], [255; 4]]).unwrap();
    assert_eq!(white.to_string(), "3x1:AID/");
    for stencil in [white, corners()] {
        assert_eq!(stencil.to_string().parse(), Ok(stencil));
    }
}

#[test]
fn bad_text_is_refused_with_its_fault() {
    use StencilError::*;
    let vast = format!("{0}x{0}:AID/", usize::MAX);
    let cases = [
        ("logo.png", Malformed),
        ("3x1:A", Malformed),
        ("2x1:AID/", Size),
        ("0x0:", Size),
        (&vast, Size),
        ("1x1:AA==", Clear),
    ];
    for (text, error) in cases {
        assert_eq!(text.parse::<Stencil>(), Err(error), "{text}");
    }
}
