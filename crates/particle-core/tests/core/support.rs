//! Builds systems from the few fields that a test is about.

use glam::{Vec2, Vec3};
use particle_core::model::System;
use particle_core::{Batch, DrawList, Effect, MeshBatch, MeshInstance, Particle, PlayOptions, Quad, Simulator, View};
use proptest::test_runner::{Config as ProptestConfig, RngSeed, contextualize_config};
use serde_json::{Value, json};

/// `base` with the fields of `top`.
pub fn with(mut base: Value, top: Value) -> Value {
    base.as_object_mut().unwrap().extend(top.as_object().unwrap().clone());
    base
}

pub fn burst(count: u32) -> Value {
    json!({"mode": "burst", "count": count, "atMs": 0})
}

pub fn rate(rate: f64) -> Value {
    json!({"mode": "rate", "rate": rate})
}

/// By default, one still particle named `a` at the origin, born at 0 and living 2 s.
pub fn emitter(fields: Value) -> Value {
    let mut emitter = with(
        json!({"name": "a", "shape": "point", "position": [0, 0, 0], "extent": {}, "emission": burst(1),
            "lifetimeMs": 2000, "speed": 0, "direction": [0, 1, 0]}),
        fields,
    );
    emitter["extent"] = with(json!({"radius": 1, "size": [1, 1, 1]}), emitter["extent"].take());
    emitter
}

/// By default, a 3D one-shot of 1 s in a field of 50, where a particle of size 1 has a radius of 1.
pub fn system(fields: Value) -> System {
    let mut system = with(
        json!({"dimensions": 3, "field": {"width": 50, "height": 50, "depth": 50}, "durationMs": 1000, "fps": 30,
            "loop": false, "emitters": []}),
        fields,
    );
    system["emitters"].as_array_mut().unwrap().iter_mut().for_each(|fields| *fields = emitter(fields.take()));
    System::from_json(&system.to_string()).unwrap()
}

pub fn solid(emitter: Value) -> System {
    system(json!({"emitters": [emitter]}))
}

pub fn planar(emitter: Value) -> System {
    system(json!({"dimensions": 2, "emitters": [emitter]}))
}

pub fn looping(emitter: Value) -> System {
    system(json!({"loop": true, "emitters": [emitter]}))
}

/// A parent `a` and its child `b`, linked on death unless `link` says otherwise.
pub fn family(parent: Value, link: Value, child: Value) -> System {
    let link = with(json!({"parent": "a", "on": "death", "emitter": "b"}), link);
    system(json!({"emitters": [parent, with(json!({"name": "b"}), child)], "subEmitters": [link]}))
}

pub fn options(change: impl FnOnce(&mut PlayOptions)) -> PlayOptions {
    let mut options = PlayOptions::default();
    change(&mut options);
    options
}

pub fn play_with(system: &System, options: PlayOptions) -> Simulator {
    Simulator::new(&Effect::new(system).unwrap(), options)
}

pub fn play(system: &System) -> Simulator {
    play_with(system, PlayOptions::default())
}

/// A play that has reached `ms` frame by frame.
pub fn stepped(system: &System, fps: u32, ms: f64) -> Simulator {
    let mut simulator = play(system);
    (0..(ms * f64::from(fps) / 1000.0) as u32).for_each(|_| simulator.step(1000.0 / f64::from(fps)));
    simulator.seek(ms);
    simulator
}

pub fn at(system: &System, ms: f64) -> Vec<Particle> {
    Simulator::starting_at(&Effect::new(system).unwrap(), PlayOptions::default(), ms).particles()
}

/// The particles of the second emitter.
pub fn children(particles: Vec<Particle>) -> Vec<Particle> {
    particles.into_iter().filter(|particle| particle.emitter == 1).collect()
}

#[track_caller]
pub fn only<T: Copy>(items: Vec<T>) -> T {
    assert_eq!(items.len(), 1);
    items[0]
}

/// When each live particle was born, in order.
pub fn births(particles: &[Particle], now_ms: f32) -> Vec<f32> {
    let mut times: Vec<_> = particles.iter().map(|particle| now_ms - particle.age_ms).collect();
    times.sort_by(f32::total_cmp);
    times
}

/// The highest live count at any millisecond up to `ms`.
pub fn peak(mut simulator: Simulator, ms: u32) -> usize {
    let count = |time| {
        simulator.seek(f64::from(time));
        simulator.live_count()
    };
    (0..=ms).map(count).max().unwrap()
}

pub fn positions(particles: &[Particle]) -> Vec<Vec3> {
    particles.iter().map(|particle| particle.position.into()).collect()
}

/// The share of `items` that pass.
pub fn share<T>(items: &[T], passes: impl Fn(&T) -> bool) -> f32 {
    items.iter().filter(|item| passes(item)).count() as f32 / items.len() as f32
}

/// The lowest and highest value.
pub fn range(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    values.into_iter().fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

pub fn drawn(simulator: &Simulator, view: &View) -> DrawList {
    let mut list = DrawList::default();
    simulator.draw(view, &mut list);
    list
}

/// The draw list at `ms`, seen from the front at 100 pixels a unit.
pub fn list_at(system: &System, ms: f64) -> DrawList {
    drawn(&stepped(system, 1, ms), &View::planar(100.0))
}

pub fn quads_at(system: &System, ms: f64) -> Vec<Quad> {
    list_at(system, ms).quads().to_vec()
}

/// A quad's centre, and the vectors from there to the sprite's right and top edges.
pub fn frame_of(quad: &Quad) -> [Vec3; 3] {
    let [a, b, c, d] = [0, 1, 2, 3].map(|corner| Vec3::new(quad.x[corner], quad.y[corner], quad.z[corner]));
    [(a + c) / 2.0, (b - a) / 2.0, (d - a) / 2.0]
}

/// The quads of one batch.
pub fn batch_quads(list: &DrawList, batch: usize) -> Vec<Quad> {
    list.quads()[list.batches()[batch].quads.clone()].to_vec()
}

/// The middle and the width of a strip's quad, along its bottom edge and along its top edge.
pub fn ribs_of(quad: &Quad) -> [(Vec3, f32); 2] {
    let [a, b, c, d] = [0, 1, 2, 3].map(|corner| Vec3::new(quad.x[corner], quad.y[corner], quad.z[corner]));
    [(a.midpoint(b), a.distance(b)), (c.midpoint(d), c.distance(d))]
}

/// Whether its outline in x and y turns clockwise at any corner, by more than rounding would make it.
pub fn is_folded(quad: &Quad) -> bool {
    let corner = |index: usize| Vec2::new(quad.x[index % 4], quad.y[index % 4]);
    let rounding = 1e-5 * (1.0 + corner(0).length());
    (0..4).any(|index| {
        let [before, after] = [index, index + 1].map(|from| corner(from + 1) - corner(from));
        before.perp_dot(after) < -rounding * (before.length() + after.length())
    })
}

pub fn camera() -> View {
    View::perspective([0.0, 0.0, 100.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 600.0)
}

/// The camera of a renderer that draws meshes.
pub fn mesh_camera() -> View {
    let mut view = camera();
    view.meshes = true;
    view
}

/// The draw list at `ms`, with meshes.
pub fn scene_at(system: &System, ms: f64) -> DrawList {
    drawn(&stepped(system, 1, ms), &mesh_camera())
}

/// Where an instance's x, y and z go, and its centre.
pub fn columns(instance: &MeshInstance) -> [Vec3; 4] {
    [0, 1, 2, 3].map(|column| instance.rows.map(|row| row[column]).into())
}

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} ± {within}");
}

#[track_caller]
pub fn all_near(got: impl AsRef<[f32]>, want: impl AsRef<[f32]>, within: f32) {
    let got = got.as_ref();
    let want = want.as_ref();
    let close = got.len() == want.len() && got.iter().zip(want).all(|(got, want)| (got - want).abs() <= within);
    assert!(close, "got {got:?}, want {want:?} ± {within}");
}

#[track_caller]
pub fn vector_near(got: impl Into<Vec3>, want: impl Into<Vec3>, within: f32) {
    all_near(got.into().to_array(), want.into().to_array(), within);
}

pub fn config() -> ProptestConfig {
    let defaults = ProptestConfig::with_cases(200);
    contextualize_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..defaults })
}

/// Every bit of the particles and of the draw list.
pub fn bits(simulator: &Simulator) -> (Vec<Vec<u32>>, Vec<Batch>, Vec<MeshBatch>) {
    fn words(items: &[impl bytemuck::Pod]) -> Vec<u32> {
        bytemuck::cast_slice(items).to_vec()
    }
    let list = drawn(simulator, &mesh_camera());
    let streams = vec![
        words(&simulator.particles()),
        words(list.quads()),
        words(list.shading()),
        words(list.instances()),
        words(list.instance_shading()),
        words(list.lights()),
        words(list.materials()),
    ];
    (streams, list.batches().to_vec(), list.mesh_batches().to_vec())
}

/// A system with the number `k`, which runs from 0 to 1 and is 1 by default, and the point `target`.
pub fn with_params(fields: Value) -> System {
    let params = json!([{"name": "k", "default": 1, "min": 0, "max": 1}, {"name": "target", "point": [10, 0, 0]}]);
    system(with(json!({"params": params}), fields))
}

/// An emitter with these pointers bound to these expressions.
pub fn bound(fields: Value, bindings: &[(&str, &str)]) -> Value {
    let bindings: Vec<_> = bindings.iter().map(|(field, to)| json!({"field": field, "to": to})).collect();
    with(fields, json!({"bindings": bindings}))
}

/// Steps by this many frames, at this many a second.
pub fn run(simulator: &mut Simulator, frames: u32, fps: u32) {
    (0..frames).for_each(|_| simulator.step(1000.0 / f64::from(fps)));
}

/// A quarter turn counter-clockwise about z.
pub const QUARTER_TURN: [f32; 4] = [0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2, std::f32::consts::FRAC_1_SQRT_2];
