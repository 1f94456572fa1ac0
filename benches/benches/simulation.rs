//! What a game pays for the simulator: each frame, and to start an effect.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use particle_benches::{debris, driven, features, fountain, plume};
use particle_core::model::{Emission, System, Turbulence};
use particle_core::{DrawList, Effect, PlayOptions, Simulator, View};
use rayon::prelude::*;
use std::time::Duration;

const FRAME_MS: f64 = 1000.0 / 60.0;

fn compile(system: &System) -> Effect {
    Effect::new(system).expect("the benchmark's system is valid")
}

/// An effect in its steady state, with no cap.
struct Scene {
    simulator: Simulator,
    view: View,
    list: DrawList,
}

impl Scene {
    fn new(system: &System) -> Self {
        let mut options = PlayOptions::default();
        options.prewarm = true;
        options.max_particles = u32::MAX;
        let camera = View::perspective([32.0, 32.0, 150.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 618.0);
        let mut view = if system.is_planar() { View::planar(8.0) } else { camera };
        view.meshes = true;
        Self { simulator: Simulator::new(&compile(system), options), view, list: DrawList::default() }
    }

    fn frame(&mut self) -> usize {
        self.simulator.step(FRAME_MS);
        self.simulator.draw(&self.view, &mut self.list);
        self.list.quads().len() + self.list.instances().len()
    }
}

/// A step and the draw list, from 10,000 particles to 1,000,000.
fn frames(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame");
    for particles in [10_000, 100_000, 1_000_000] {
        group.throughput(Throughput::Elements(particles.into()));
        for (name, system) in [
            ("plain", fountain(particles)),
            ("turbulence-2d", plume(2, particles)),
            ("turbulence-3d", plume(3, particles)),
        ] {
            let mut scene = None;
            group.bench_function(BenchmarkId::new(name, particles), |b| {
                let scene = scene.get_or_insert_with(|| Scene::new(&system));
                b.iter(|| scene.frame());
            });
        }
    }
}

fn costly_features(criterion: &mut Criterion) {
    for (name, system) in features(10_000) {
        let mut scene = Scene::new(&system);
        criterion.bench_function(&format!("feature/{name}"), |b| b.iter(|| scene.frame()));
    }
}

/// Ten bindings, whose parameter changes each frame, beside none.
fn bindings(criterion: &mut Criterion) {
    for particles in [1000, 10_000] {
        let mut plain = Scene::new(&fountain(particles));
        criterion.bench_function(&format!("bindings/none/{particles}"), |b| b.iter(|| plain.frame()));
        let mut scene = Scene::new(&driven(particles));
        let mut values = [1.0, 0.999].into_iter().cycle();
        criterion.bench_function(&format!("bindings/ten/{particles}"), |b| {
            b.iter(|| {
                scene.simulator.set("k", values.next().unwrap_or(1.0)).expect("it is declared");
                scene.frame()
            });
        });
    }
}

fn meshes(criterion: &mut Criterion) {
    let mut scene = Scene::new(&debris(2000));
    criterion.bench_function("debris/2000", |b| b.iter(|| scene.frame()));
}

fn capture(criterion: &mut Criterion) {
    let mut simulator = Scene::new(&plume(3, 10_000)).simulator;
    let mut particles = Vec::new();
    criterion.bench_function("step-and-capture/turbulence-3d/10000", |b| {
        b.iter(|| {
            simulator.step(FRAME_MS);
            simulator.capture(&mut particles);
        });
    });
}

fn starts(criterion: &mut Criterion) {
    let system = plume(3, 10_000);
    let effect = compile(&system);
    criterion.bench_function("start/compile", |b| b.iter(|| compile(&system)));
    criterion.bench_function("start/new", |b| b.iter(|| Simulator::new(&effect, PlayOptions::default())));
    criterion.bench_function("start/an-hour-in/10000", |b| {
        b.iter(|| Simulator::starting_at(&effect, PlayOptions::default(), 3_600_000.0));
    });
}

/// Prewarms two minutes of dust. With no drag it scatters over far more cells of turbulence than are cached by place.
fn prewarmed_dust(criterion: &mut Criterion) {
    for dimensions in [2, 3] {
        for (name, drag) in [("gathered", 1.0), ("scattered", 0.0)] {
            let mut system = plume(dimensions, 0);
            system.prewarm = true;
            system.forces.gravity = None;
            let dust = &mut system.emitters[0];
            dust.emission = Emission::rate(80.0);
            dust.lifetime_ms = 120_000.0;
            dust.forces.drag = Some(drag);
            dust.forces.turbulence = Some(Turbulence { amplitude: 5.0, scale: 0.1 });
            dust.speed = 1.0;
            let effect = compile(&system);
            criterion.bench_function(&format!("start/dust-{dimensions}d/{name}"), |b| {
                b.iter(|| Simulator::new(&effect, PlayOptions::default()));
            });
        }
    }
}

fn independent_effects(criterion: &mut Criterion) {
    let mut scenes: Vec<_> = (0..16).map(|_| Scene::new(&plume(3, 10_000))).collect();
    criterion.bench_function("16-effects/serial", |b| b.iter(|| scenes.iter_mut().map(Scene::frame).sum::<usize>()));
    criterion
        .bench_function("16-effects/parallel", |b| b.iter(|| scenes.par_iter_mut().map(Scene::frame).sum::<usize>()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = frames, costly_features, bindings, meshes, capture, starts, prewarmed_dust, independent_effects
}
criterion_main!(benches);
