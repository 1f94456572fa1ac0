//! The same particles, in the same order and nearly the same places, and the same pictures.

use super::*;
use crate::generate::Values;
use crate::pixels::Pixels;
use crate::support::*;
use crate::{drive, golden};
use particle_core::model::{Emission, System};
use particle_core::{Effect, Particle, PlayOptions, Simulator, project};
use particle_gpu::Gpu;
use particle_gpu::compute::GpuSimulator;
use particle_render::engine::Engine;
use particle_render::{Backend, Image, Options, Preview, Software, Sprites};
use particle_tests::Studio;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, TestRunner};
use std::path::Path;
use std::sync::Arc;

static ENGINE: LazyLock<Option<Arc<dyn Engine>>> = LazyLock::new(|| Gpu::new().unwrap().engine());

/// The same each time. `PROPTEST_CASES` sets how many.
fn cases<S: Strategy>(strategy: S) -> impl Iterator<Item = (u32, S::Value)> {
    let mut runner = TestRunner::deterministic();
    (0..Config::default().cases).map(move |case| (case, strategy.new_tree(&mut runner).unwrap().current()))
}

/// Gives it more particles. Unless the case is a multiple of 4, it loses most of what would keep them on the CPU.
fn effect_of(case: u32, mut system: System) -> Effect {
    let original = Effect::new(&system).unwrap();
    for emitter in system.emitters.iter_mut().filter(|_| !case.is_multiple_of(4)) {
        emitter.particle.trail_ms = None;
        emitter.particle.strip = None;
        emitter.beam = None;
        emitter.light = None;
    }
    match &mut system.emitters[0].emission {
        Emission::Burst { count, .. } => count.0 *= 5,
        Emission::Rate { rate, .. } => *rate *= 5.0,
    }
    Effect::new(&system).unwrap_or(original)
}

#[derive(Debug, Default)]
struct Tally {
    /// The particles that were compared, and those that were more than a thousandth of the field out.
    compared: usize,
    strayed: usize,
    /// The cases in which any did, and those whose particles were not the same ones.
    straying: Vec<(String, usize, usize)>,
    unlike: Vec<String>,
}

impl Tally {
    /// `field` is its longest side, as it is posed.
    fn add(&mut self, case: impl ToString, expected: &[Particle], play: &mut GpuSimulator, field: f32) {
        let actual = play.read_particles();
        assert!(play.fallback().is_none(), "{play:?}");
        let is_same = |(a, b): (&Particle, &Particle)| {
            let looks = |it: &Particle| [it.life, it.opacity, it.color[0], it.color[1], it.color[2], it.size.ln_1p()];
            let looks_alike = looks(a).iter().zip(looks(b)).all(|(a, b)| (a - b).abs() < 2e-3);
            a.emitter == b.emitter && (a.age_ms - b.age_ms).abs() < 0.01 && looks_alike
        };
        if expected.len() != actual.len() || !expected.iter().zip(&actual).all(is_same) {
            let first = expected.iter().zip(&actual).find(|&pair| !is_same(pair));
            return self.unlike.push(format!(
                "{}: {} and {}, {first:?}",
                case.to_string(),
                expected.len(),
                actual.len()
            ));
        }
        let is_computed = |(it, _): &(&Particle, &Particle)| play.hindrances()[it.emitter as usize].is_none();
        let gap = |(a, b): (&Particle, &Particle)| glam::Vec3::from(a.position).distance(b.position.into());
        let gaps: Vec<_> = expected.iter().zip(&actual).filter(is_computed).map(gap).collect();
        let strayed = gaps.iter().filter(|&&gap| gap.is_nan() || gap > field / 1000.0).count();
        self.compared += gaps.len();
        self.strayed += strayed;
        self.straying.extend((strayed > 0).then(|| (case.to_string(), strayed, gaps.len())));
    }

    #[track_caller]
    fn check(&self, least_compared: usize) {
        println!("{self:?}");
        assert!(self.unlike.is_empty() && self.compared >= least_compared, "{} were compared", self.compared);
        assert!(self.strayed * 100 <= self.compared, "{self:?}");
    }
}

fn longest_side(system: &System) -> f32 {
    system.extents().into_iter().fold(1.0, f64::max) as f32
}

fn compare_for_a_second(tally: &mut Tally, case: &str, effect: &Effect, options: PlayOptions) {
    let mut expected = Simulator::new(effect, options);
    let mut play = GpuSimulator::new(&KERNELS, effect, options);
    for dt_ms in [0.0, 130.0, 270.5, 599.5] {
        expected.step(dt_ms);
        play.step(dt_ms);
        let case = format!("{case} at {}", expected.clock_ms());
        tally.add(case, &expected.particles(), &mut play, longest_side(effect.system()));
    }
}

/// The share of the pixels that differ plainly between the two simulators' pictures.
fn picture_gap(effect: &Effect, options: Options, time_ms: f64) -> f64 {
    let sprites = Sprites::load(effect, Path::new(env!("CARGO_TARGET_TMPDIR"))).0;
    let [expected, actual] = [None, ENGINE.clone()].map(|engine| -> Image {
        let preview = Preview::new(effect, &sprites, options.clone()).with_engine(engine);
        preview.still_at(&mut Software::default(), time_ms).unwrap()
    });
    assert_eq!(ENGINE.as_ref().unwrap().failure(), None);
    let differs = |(a, b): (&[u8; 4], &[u8; 4])| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 12);
    let differing = expected.pixels().iter().zip(actual.pixels().iter()).filter(|&pair| differs(pair)).count();
    differing as f64 / expected.pixels().len() as f64
}

fn recipes() -> Vec<(String, Effect)> {
    let mut all = Vec::new();
    for studio in Studio::both() {
        for listed in studio.ok("recipe --json").json()["recipes"].as_array().unwrap() {
            let name = listed["name"].as_str().unwrap();
            let styles = listed["styles"].as_array().unwrap().iter().map(|style| format!("{name} --style {style}"));
            for words in styles.chain([name.to_owned()]) {
                let cook = studio.another();
                cook.ok(&format!("recipe {words}"));
                all.push((format!("{} {words}", studio.tool), effect(&cook.system())));
            }
        }
    }
    all
}

#[test]
#[ignore = "needs Vulkan"]
fn every_recipe_has_the_cpus_particles_and_picture() {
    let mut tally = Tally::default();
    let mut unlike = Vec::new();
    for (name, effect) in recipes() {
        compare_for_a_second(&mut tally, &name, &effect, PlayOptions::preview(3));
        let gap = picture_gap(&effect, Options { size: 160, ..on(DUSK) }, 240.0);
        unlike.extend((gap > 0.005).then_some((name, gap)));
    }
    tally.check(20_000);
    assert!(tally.straying.iter().all(|(_, strayed, of)| strayed * 100 <= *of), "{tally:?}");
    assert_eq!(unlike, []);
}

#[test]
#[ignore = "needs Vulkan"]
fn generated_effects_have_the_cpus_particles_and_pictures() {
    let systems = Values::Ordinary.systems().prop_filter("too many", |system| project(system).total <= 1500);
    let mut tally = Tally::default();
    let mut unlike = Vec::new();
    for (case, system) in cases(systems) {
        let effect = effect_of(case, system);
        let options = if case % 2 == 0 { PlayOptions::preview(case.into()) } else { PlayOptions::seeded(case.into()) };
        compare_for_a_second(&mut tally, &case.to_string(), &effect, options);
        let gap = picture_gap(&effect, Options { size: 64, fit: true, ..on(DUSK) }, 321.0);
        // A high intensity makes a soft edge hard, and there the least shift changes a pixel plainly.
        unlike.extend((gap > 0.015).then(|| (case, gap, serde_json::to_string(effect.system()).unwrap())));
    }
    tally.check(1000);
    assert_eq!(unlike, []);
}

#[test]
#[ignore = "needs Vulkan"]
fn driven_effects_have_the_cpus_particles() {
    let mut tally = Tally::default();
    for (case, (system, options, inputs)) in cases((drive::systems(), drive::plays(), drive::inputs())) {
        let effect = effect_of(case, system);
        let mut expected = Simulator::new(&effect, options);
        let mut play = GpuSimulator::new(&KERNELS, &effect, options);
        for (turn, (wait, input)) in inputs.iter().enumerate() {
            expected.step(*wait);
            play.step(*wait);
            tally.add(format!("{case}.{turn}"), &expected.particles(), &mut play, longest_side(effect.system()));
            // What a game asks for is on the CPU, and so is out of order among the rest.
            if !matches!(input, drive::Input::Emit(..)) {
                drive::give(&mut expected, input);
                play.update(|simulator| drive::give(simulator, input));
            }
        }
    }
    tally.check(1000);
}

#[test]
#[ignore = "needs Vulkan"]
fn extreme_values_do_not_fail_the_device() {
    for (case, system) in cases(drive::bound_systems(Values::Extreme, &["k"])).take(60) {
        let mut play = GpuSimulator::new(&KERNELS, &Effect::new(&system).unwrap(), PlayOptions::seeded(1));
        play.step(250.0);
        assert!(play.read_particles().len() <= 10_000 && play.fallback().is_none(), "{case}: {play:?}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn previews_meet_the_goldens() {
    golden::check_each(&golden::shared_systems(), |name| {
        let system = golden::system(&golden::folder(), name);
        let angle = if name.contains("_front") { particle_render::Angle::Front } else { Default::default() };
        let options = Options { size: 128, angle, ..on(if name.ends_with("_daylight") { DAYLIGHT } else { DUSK }) };
        let mut preview = preview_in(golden::folder().join(name).parent().unwrap(), &system, options);
        if name.contains("_scene") {
            preview = preview.with_scenery();
        }
        let picture = preview.with_engine(ENGINE.clone()).still_at(&mut Software::default(), 600.0).unwrap();
        golden::check_host("computed", name, &picture);
    });
}
