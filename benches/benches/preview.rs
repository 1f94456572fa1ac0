//! Whole previews at 512×512, from the effect to the encoded bytes, on each back end.

use criterion::{Criterion, criterion_group, criterion_main};
use particle_benches::{features, plume};
use particle_core::model::{Blend, Plane, System};
use particle_core::{DrawList, Effect, PlayOptions, Simulator};
use particle_render::{Backend, BakeOptions, Job, Options, Preview, Software, Sprites};
use std::io::sink;
use std::time::Duration;

fn preview(system: &System) -> Preview {
    let effect = Effect::new(system).expect("the benchmark's system is valid");
    Preview::new(&effect, &Sprites::load(&effect, ".".as_ref()).0, Options::default())
}

fn outputs(criterion: &mut Criterion, name: &str, backend: &mut dyn Backend) {
    let mut group = criterion.benchmark_group(name);
    for (dimensions, particles) in [(2, 400), (2, 10_000), (3, 400), (3, 10_000)] {
        let (preview, id) =
            (preview(&plume(dimensions, particles)), |output| format!("{output}/{dimensions}d/{particles}"));
        group.bench_function(id("gif"), |b| b.iter(|| preview.write_gif(backend, &mut sink(), &|_, _| ()).unwrap()));
        group.bench_function(id("apng"), |b| b.iter(|| preview.write_apng(backend, &mut sink(), &|_, _| ()).unwrap()));
        group.bench_function(id("still"), |b| b.iter(|| preview.still(backend, 20).unwrap().to_png()));
    }
    for (feature, system) in features(5000) {
        let preview = preview(&system);
        group.bench_function(format!("still/{feature}"), |b| b.iter(|| preview.still(backend, 20).unwrap()));
    }
    let system = plume(3, 10_000);
    group.bench_function("sheet", |b| b.iter(|| preview(&system).sheet(backend).unwrap().to_png()));
    group.bench_function("effort", |b| b.iter(|| preview(&system).effort(backend, Job::Gif).unwrap()));
    let cells = BakeOptions { frame_size: [512; 2], frames: 16, columns: None, padding: 1, premultiplied: false };
    group.bench_function("flipbook", |b| b.iter(|| preview(&system).write_flipbook(backend, cells, &mut sink())));
}

/// The sorted draw list of smoke that faces the camera, and of as many quads that each lie in a plane of their own.
fn depth_order(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("depth order");
    for particles in [400, 10_000] {
        for (name, plane) in [("billboards", None), ("decals", Some(Plane::Xz))] {
            let mut system = plume(3, particles);
            system.emitters[0].particle.blend = Some(Blend::Alpha);
            system.emitters[0].particle.plane = plane;
            let effect = Effect::new(&system).expect("the benchmark's system is valid");
            let simulator = Simulator::new(&effect, PlayOptions::preview(0));
            let view = preview(&system).view();
            let mut list = DrawList::default();
            group.bench_function(format!("{name}/{particles}"), |b| b.iter(|| simulator.draw(&view, &mut list)));
        }
    }
}

fn previews(criterion: &mut Criterion) {
    depth_order(criterion);
    outputs(criterion, "software", &mut Software::default());
    match particle_gpu::Gpu::new() {
        Ok(mut gpu) => outputs(criterion, "wgpu", &mut gpu),
        Err(error) => eprintln!("the wgpu benchmarks were not run: {error}"),
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = previews
}
criterion_main!(benches);
