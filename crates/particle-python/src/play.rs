//! One simulator. Threads that share one take turns.

use crate::arrays::Memory;
use crate::error::{Error, Result};
use particle_core::model::Color;
use particle_core::{Effect, EmitOptions, EventKind, ParamValue, PlayOptions, Seed};
use pyo3::prelude::*;
use std::sync::{Mutex, PoisonError};

type Vector = [f32; 3];
type Triple = (f32, f32, f32);
/// The kind, the emitter's index, the time, the id, the position, the velocity and the normal.
type Event = (&'static str, u32, f64, u64, Triple, Triple, Triple);

#[derive(FromPyObject, IntoPyObject)]
enum Value {
    Number(f64),
    Vector([f64; 3]),
}

#[pyclass(frozen)]
pub struct Simulator(Mutex<particle_core::Simulator>);

impl Simulator {
    pub fn new(effect: &Effect, options: PlayOptions) -> Self {
        Self(Mutex::new(particle_core::Simulator::new(effect, options)))
    }

    /// Even waiting for its turn lets other threads run.
    fn with<T: Send>(&self, py: Python, body: impl FnOnce(&mut particle_core::Simulator) -> T + Send) -> T {
        py.detach(|| body(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Simulator {
    /// The names of its emitters, and its parameters as JSON.
    fn describe(&self, py: Python) -> Result<(Vec<String>, String)> {
        self.with(py, |simulator| {
            let system = simulator.effect().system();
            Ok((system.emitters.iter().map(|it| it.name.clone()).collect(), serde_json::to_string(&system.params)?))
        })
    }

    fn step(&self, py: Python, dt_ms: f64) {
        self.with(py, |simulator| simulator.step(dt_ms));
    }

    fn seek(&self, py: Python, time_ms: f64) {
        self.with(py, |simulator| simulator.seek(time_ms));
    }

    fn restart(&self, py: Python, seed: Option<u64>) {
        self.with(py, |simulator| match seed {
            Some(seed) => simulator.reset_with(Seed::Given(seed)),
            None => simulator.reset(),
        });
    }

    fn set_emitting(&self, py: Python, is_emitting: bool) {
        self.with(py, |simulator| if is_emitting { simulator.resume() } else { simulator.stop() });
    }

    /// The clock, the live count, whether it has finished, and whether the last step missed events.
    fn state(&self, py: Python) -> (f64, usize, bool, bool) {
        self.with(py, |it| (it.clock_ms(), it.live_count(), it.is_finished(), it.missed_events()))
    }

    fn place(&self, py: Python, position: Vector, forward: Option<Vector>, scale: f32, teleport: bool) {
        self.with(py, |simulator| {
            let mut pose = simulator.effect().pose_at(position);
            pose.rotation = forward.map_or(pose.rotation, |forward| simulator.effect().rotation_towards(forward));
            pose.scale *= scale;
            if teleport { simulator.teleport(pose) } else { simulator.set_pose(pose) }
        });
    }

    fn set(&self, py: Python, name: &str, value: Option<Value>) -> Result<()> {
        Ok(self.with(py, |simulator| match value {
            Some(Value::Number(number)) => simulator.set(name, number),
            Some(Value::Vector(vector)) => simulator.set(name, vector),
            None => simulator.unset(name),
        })?)
    }

    fn get(&self, py: Python, name: &str) -> Result<Value> {
        match self.with(py, |simulator| simulator.get(name))? {
            ParamValue::Number(number) => Ok(Value::Number(number)),
            ParamValue::Vector(vector) => Ok(Value::Vector(vector)),
            _ => Err(Error::new("refused", "that parameter is neither a number nor a vector")),
        }
    }

    /// The vectors are the position, the velocity, the direction and the colour.
    fn emit(&self, py: Python, emitter: &str, count: Option<u32>, vectors: [Option<Vector>; 4]) -> Result<u32> {
        let mut options = EmitOptions::default();
        [options.position, options.velocity, options.direction, options.color] = vectors;
        self.with(py, |simulator| {
            simulator.effect().emitter_index(emitter).map_err(|error| Error::new("unknown-emitter", error))?;
            Ok(simulator.emit(emitter, count, &options)?)
        })
    }

    fn listen(&self, py: Python, names: Vec<String>) -> Result<()> {
        let kind = |name: &String| {
            let unknown = || Error::new("usage", format!("there is no event {name:?}; use birth, collision or death"));
            EventKind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(unknown)
        };
        let kinds = names.iter().map(kind).collect::<Result<Vec<_>>>()?;
        self.with(py, |simulator| simulator.listen(&kinds));
        Ok(())
    }

    fn events(&self, py: Python) -> Vec<Event> {
        self.with(py, |simulator| {
            let events = simulator.events().iter();
            events
                .map(|it| {
                    (
                        it.kind.name(),
                        it.emitter,
                        it.time_ms,
                        it.id,
                        it.position.into(),
                        it.velocity.into(),
                        it.normal.into(),
                    )
                })
                .collect()
        })
    }

    fn particles(&self, py: Python) -> Memory {
        self.with(py, |simulator| {
            // With room for a whole last block, it is allocated once.
            let mut particles = Vec::with_capacity(simulator.live_count() + 4);
            simulator.capture(&mut particles);
            Memory::new(particles)
        })
    }

    fn ids(&self, py: Python) -> Memory {
        let mut ids = Vec::new();
        self.with(py, |simulator| simulator.ids(&mut ids));
        Memory::new(ids)
    }
}

/// Gives sRGB from 0 to 1.
#[pyfunction]
pub fn parse_color(text: &str) -> Result<(f64, f64, f64)> {
    let Color(channels) = text.parse().map_err(|error| Error::new("usage", error))?;
    Ok(channels.map(|channel| f64::from(channel) / 255.0).into())
}
