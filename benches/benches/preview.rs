//! Whole previews at 512×512, from the effect to the encoded bytes, on each back end.

use criterion::{Criterion, criterion_group, criterion_main};
use particle_benches::{features, plume};
use particle_core::Effect;
use particle_core::model::System;
use particle_render::{Backend, Options, Preview, Software, Sprites};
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
}

fn previews(criterion: &mut Criterion) {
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
