//! Plays a game's inputs in native code, for the web runtime's tests to compare with the module.
//!
//! Its input is `{system, worldSpace, inputs}`, and each of those inputs is the name of a method and its arguments. For
//! each step it prints a line of JSON: the particles, their ids and the events.

use particle_core::model::System;
use particle_core::{ColliderOptions, Effect, EmitOptions, EventKind, HeightField, PlayOptions, Pose, Simulator};
use particle_core::{ParamValue, WorldCollider};
use serde_json::{Value, from_value, json};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn read<T: serde::de::DeserializeOwned>(value: &Value) -> Result<T> {
    Ok(from_value(value.clone())?)
}

fn collider(given: &Value) -> Result<WorldCollider> {
    let [position, size, radius] = ["position", "size", "radius"].map(|key| &given[key]);
    let mut collider = match given["shape"].as_str() {
        Some("plane") => WorldCollider::plane(read(position)?, read(&given["normal"])?),
        Some("sphere") => WorldCollider::sphere(read(position)?, read(radius)?),
        Some("box") => WorldCollider::cuboid(read(position)?, read(size)?),
        Some("capsule") => WorldCollider::capsule(read(&given["from"])?, read(&given["to"])?, read(radius)?),
        _ => {
            let heights: Vec<f32> = read(&given["heights"])?;
            let columns: usize = read(&given["columns"])?;
            let grid = [columns, heights.len() / columns];
            WorldCollider::height_field(read(position)?, HeightField::new(heights, grid, read(size)?)?.into())
        }
    };
    collider.bounce = read(&given["bounce"])?;
    Ok(collider)
}

fn report(simulator: &Simulator) -> Value {
    let widen = |parts: &[[f32; 3]]| Vec::from_iter(parts.as_flattened().iter().map(|&part| f64::from(part)));
    let particles = simulator.particles();
    let particles = particles.iter().map(|it| widen(&[it.position, it.velocity, it.color, [it.size, it.opacity, 0.0]]));
    let events = simulator.events().iter().flat_map(|it| {
        let head = [f64::from(it.kind as u8), it.emitter.into(), it.time_ms, it.id as f64];
        head.into_iter().chain(widen(&[it.position, it.velocity, it.normal]))
    });
    let mut ids = Vec::new();
    simulator.ids(&mut ids);
    json!({"particles": Vec::from_iter(particles), "ids": ids, "events": Vec::from_iter(events)})
}

fn give(simulator: &mut Simulator, input: &Value) -> Result<()> {
    let [first, second, third] = [1, 2, 3].map(|index| &input[index]);
    let name = first.as_str().unwrap_or_default();
    match input[0].as_str().unwrap_or_default() {
        "step" => {
            simulator.step(read(first)?);
            println!("{}", report(simulator));
        }
        "set" => {
            let value =
                if second.is_array() { ParamValue::Vector(read(second)?) } else { ParamValue::Number(read(second)?) };
            simulator.set(name, value)?;
        }
        "emit" => {
            let mut options = EmitOptions::at(read(&third["position"])?);
            options.velocity = read(&third["velocity"])?;
            options.direction = read(&third["direction"])?;
            options.color = read(&third["color"])?;
            simulator.emit(name, read::<u32>(second)?, &options)?;
        }
        "place" => {
            let pose =
                Pose { rotation: read(&first["rotation"])?, ..simulator.effect().pose_at(read(&first["position"])?) };
            simulator.set_pose_over(pose, read(second)?);
        }
        "setColliders" => {
            let colliders: Vec<_> = first.as_array().into_iter().flatten().map(collider).collect::<Result<_>>()?;
            simulator.set_colliders(&colliders, &ColliderOptions::default())?;
        }
        "stop" => simulator.stop(),
        "resume" => simulator.resume(),
        other => return Err(format!("there is no input {other:?}").into()),
    }
    Ok(())
}

fn main() -> Result<()> {
    let job: Value = serde_json::from_reader(std::io::stdin().lock())?;
    let mut options = PlayOptions::seeded(0);
    options.world_space = read(&job["worldSpace"])?;
    let mut simulator = Simulator::new(&Effect::new(&read::<System>(&job["system"])?)?, options);
    simulator.listen(EventKind::ALL);
    job["inputs"].as_array().into_iter().flatten().try_for_each(|input| give(&mut simulator, input))
}
