//! Generates systems whose fields are bound, and what a game does to them.

use crate::generate::Values;
use particle_core::model::{Binding, Param, System};
use particle_core::ops::Operation;
use particle_core::{Effect, EmitOptions, HeightField, PlayOptions, Pose, Simulator, WorldCollider, project};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use std::sync::Arc;

/// The pointer of each number, vector and colour in a document, and an expression that stays near its value.
fn leaves(value: &Value, pointer: String, factor: &str, found: &mut Vec<(String, String)>) {
    match value {
        Value::Number(number) => found.push((pointer, format!("{number} * {factor}"))),
        Value::String(color) if color.starts_with('#') => found.push((pointer, format!("{color} * {factor}"))),
        Value::Array(items) => {
            if let [Value::Number(x), y, z] = &items[..] {
                found.push((pointer.clone(), format!("mix(({x}, {y}, {z}), target, 1 - {factor})")));
            }
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| leaves(item, format!("{pointer}/{index}"), factor, found));
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| leaves(field, format!("{pointer}/{key}"), factor, found))
        }
        _ => {}
    }
}

/// Binds some fields, and half of those from among the ones that the budget depends on.
fn bind_some(mut system: System, picks: &[(Index, Index, &str)]) -> System {
    system.params = vec![Param::number("k", 1.0, 0.0, 1.5), Param::point("target", [1.0, 2.0, 0.0])];
    for (number, (owner, field, factor)) in picks.iter().enumerate() {
        let emitter = system.emitters.get(owner.index(system.emitters.len() + 1));
        let document = emitter.map_or(json!({"forces": system.forces}), |emitter| json!(emitter));
        let mut found =
            Vec::from(["size", "opacity"].map(|name| (format!("/particle/{name}Curve"), factor.to_string())));
        found.push(("/particle/colorGradient".into(), format!("(1, {factor}, 0.5)")));
        leaves(&document, String::new(), factor, &mut found);
        if number % 2 == 0 && emitter.is_some() {
            found.retain(|(pointer, _)| pointer.starts_with("/emission") || pointer.starts_with("/lifetime"));
        }
        let (field, to) = field.get(&found).clone();
        let _unbindable = system.apply(&Operation::bind(emitter.map(|it| it.name.clone()), Binding::new(field, to)));
    }
    system
}

pub fn bound_systems(values: Values, factors: &'static [&'static str]) -> impl Strategy<Value = System> {
    let picks = vec((any::<Index>(), any::<Index>(), select(factors)), 0..14);
    (values.systems(), picks, vec(0..8_u8, 4))
        .prop_map(|(mut system, picks, styles)| {
            for (emitter, style) in system.emitters.iter_mut().zip(styles) {
                emitter.attached = style == 0;
                emitter.per_distance = (style == 1).then_some(0.7);
            }
            bind_some(system, &picks)
        })
        .prop_filter("a literal breaks a rule across fields", |system| Effect::new(system).is_ok())
}

const FACTORS: &[&str] = &["k", "(0.5 + k / 2)", "(1 + 0.4 * noise(5 * time))", "(k > 0.7)"];

pub fn systems() -> impl Strategy<Value = System> {
    bound_systems(Values::Ordinary, FACTORS)
        .prop_filter("too many particles to be quick", |it| project(it).total <= 1500)
}

#[derive(Clone, Debug)]
pub enum Input {
    Set(f64),
    Aim([f32; 3]),
    Move(Pose, f64),
    Teleport(Pose),
    Stop,
    Resume,
    Emit(Index, u32, Option<[f32; 3]>),
    Colliders(Vec<(u8, [f32; 3])>),
}

pub fn inputs() -> impl Strategy<Value = Vec<(f64, Input)>> {
    let point = || [-9.0..9.0_f32, -9.0..9.0, -9.0..9.0];
    let pose = || {
        (point(), point(), select(vec![1.0, 1.0, 0.3, -2.0])).prop_map(|(position, [x, y, z], scale)| Pose {
            position,
            rotation: [x, y, z, 9.0],
            scale,
            anchor: [0.0; 3],
        })
    };
    let input = prop_oneof![
        4 => prop_oneof![0.0..1.5, Just(0.0), Just(1.5)].prop_map(Input::Set),
        1 => point().prop_map(Input::Aim),
        2 => (pose(), 0.0..200.0).prop_map(|(pose, ms)| Input::Move(pose, ms)),
        1 => pose().prop_map(Input::Teleport),
        1 => Just(Input::Stop),
        2 => Just(Input::Resume),
        2 => (any::<Index>(), 0..9_u32, proptest::option::of(point())).prop_map(|(a, b, c)| Input::Emit(a, b, c)),
        1 => vec((0..5_u8, point()), 0..3).prop_map(Input::Colliders),
    ];
    // Whole eighths of a millisecond add up exactly, however they are cut.
    let wait =
        prop_oneof![Just(0_u32), 0..200_u32, 0..2000_u32, 0..20_000_u32].prop_map(|eighths| f64::from(eighths) / 8.0);
    vec((wait, input), 4..24)
}

fn collider((shape, at): (u8, [f32; 3])) -> WorldCollider {
    let mut collider = match shape {
        0 => WorldCollider::plane(at, [0.2, 1.0, 0.0]),
        1 => WorldCollider::sphere(at, 4.0),
        2 => WorldCollider::cuboid(at, [9.0, 2.0, 9.0]),
        3 => WorldCollider::capsule(at, [0.0; 3], 2.0),
        _ => {
            WorldCollider::height_field(at, Arc::new(HeightField::new(vec![0.0, 2.0, 1.0], [3, 1], [9.0; 2]).unwrap()))
        }
    };
    collider.bounce = Some(0.5);
    collider
}

pub fn give(simulator: &mut Simulator, input: &Input) {
    match input.clone() {
        Input::Set(k) => simulator.set("k", k).unwrap(),
        Input::Aim(target) => simulator.set("target", target.map(f64::from)).unwrap(),
        Input::Move(pose, ms) => simulator.set_pose_over(pose, ms),
        Input::Teleport(pose) => simulator.teleport(pose),
        Input::Stop => simulator.stop(),
        Input::Resume => simulator.resume(),
        Input::Emit(emitter, count, position) => {
            let name = emitter.get(&simulator.effect().system().emitters).name.clone();
            let mut options = EmitOptions::default();
            options.position = position;
            options.color = position;
            simulator.emit(&name, count, &options).unwrap();
        }
        Input::Colliders(colliders) => {
            let colliders: Vec<_> = colliders.into_iter().map(collider).collect();
            simulator.set_colliders(&colliders, &Default::default()).unwrap();
        }
    }
}

pub fn plays() -> impl Strategy<Value = PlayOptions> {
    (any::<u64>(), any::<[bool; 3]>(), select(vec![20, 10_000, 10_000])).prop_map(
        |(seed, [periodic, world, warm], cap)| {
            let mut options = PlayOptions::seeded(seed);
            options.periodic = periodic;
            options.world_space = Some(world);
            options.prewarm = warm;
            options.max_particles = cap;
            options
        },
    )
}
