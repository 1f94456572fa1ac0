//! Emitters whose fields follow their bindings.
//!
//! They are compiled once from the *envelope*: the system with each bound field at the value that asks the most. That
//! settles the budget, the assets and the arrays that particles need. From then on only numbers change, in place.

use super::assets::Assets;
use super::material::MaterialParams;
use super::source::{self, Source};
use crate::expr::Value;
use crate::model::{Emitter, Forces, System};
use crate::program::{Bound, Gain, Part, Program, Target};

/// Fields that ask the most at their least.
const LEAST_IS_MOST: [&str; 3] = ["atMs", "startMs", "intervalMs"];
/// Fields whose sign means nothing.
const UNSIGNED: [&str; 1] = ["lifetimeSpread"];

/// One emitter's field, and the index of its binding.
struct Wire {
    binding: usize,
    emitter: usize,
    target: Target,
}

pub(crate) struct Tuning {
    pub sources: Vec<Source>,
    pub assets: Assets,
    /// Each emitter as it is now, with the global forces among its own.
    emitters: Vec<Emitter>,
    wires: Vec<Wire>,
    /// For each emitter, a bit for each [`Part`] that is out of date.
    stale: Vec<u8>,
    /// Each binding's value.
    results: Vec<Value>,
}

impl Tuning {
    /// The bound fields are left at the envelope. See [`source::compile`] for `in_world`.
    pub fn new(system: &System, program: &Program, in_world: bool) -> Self {
        let mut merged = system.clone();
        merged.forces = Forces::default();
        for emitter in &mut merged.emitters {
            emitter.forces = if emitter.beam.is_some() { Forces::default() } else { system.forces_on(emitter) };
        }
        let wires = wires(system, program);
        let mut shortest_lives = None;
        if !wires.is_empty() {
            write_all(&wires, &mut merged.emitters, program, briefest);
            shortest_lives = Some(merged.emitters.iter().map(source::shortest_life).collect::<Vec<_>>());
            write_all(&wires, &mut merged.emitters, program, envelope);
        }
        let (mut sources, assets) = source::compile(&merged, in_world);
        for (index, source) in sources.iter_mut().enumerate() {
            source.lives[0] = shortest_lives.as_ref().map_or(source.lives[0], |lives| lives[index]);
            source.home = source::home(&system.emitters[index], system.is_planar());
        }
        let results = vec![[f64::NAN; 3]; program.bindings.len()];
        Self { stale: vec![0; sources.len()], sources, assets, emitters: merged.emitters, wires, results }
    }

    pub fn results(&self) -> &[Value] {
        &self.results
    }

    /// Gives each binding the value that `result` has for its index, if any. Launches and looks follow at once, and
    /// forces wait for [`update_motion`](Self::update_motion).
    pub fn assign(&mut self, result: impl Fn(usize) -> Option<Value>) {
        for wires in self.wires.chunk_by(|a, b| a.binding == b.binding) {
            let binding = wires[0].binding;
            let Some(value) = result(binding).filter(|&value| value != self.results[binding]) else { continue };
            self.results[binding] = value;
            for Wire { emitter, target, .. } in wires {
                if let Target::Gain(gain) = target {
                    set_gain(&mut self.sources[*emitter], *gain, value);
                }
                self.stale[*emitter] |= target.write(&mut self.emitters[*emitter], value).map_or(0, |part| part as u8);
            }
        }
        for ((stale, source), emitter) in self.stale.iter_mut().zip(&mut self.sources).zip(&self.emitters) {
            if take_part(stale, Part::Launch) {
                source.emission = emitter.emission;
                source.launch.update(emitter);
            }
            if take_part(stale, Part::Look) {
                source.update_look(emitter, &mut self.assets.materials);
            }
        }
    }

    /// Resolves an emitter's forces afresh, in the field's space.
    pub fn update_motion(&mut self, emitter: usize) {
        take_part(&mut self.stale[emitter], Part::Motion);
        self.sources[emitter].motion.update(&self.emitters[emitter].forces);
    }

    pub fn is_motion_stale(&self, emitter: usize) -> bool {
        self.stale[emitter] & Part::Motion as u8 != 0
    }

    /// Its `perDistance` now.
    pub fn per_distance(&self, emitter: usize) -> Option<f64> {
        self.emitters[emitter].per_distance
    }

    /// Each emitter's, with the global ones among them.
    pub fn forces(&self) -> impl Iterator<Item = &Forces> {
        self.emitters.iter().map(|emitter| &emitter.forces)
    }

    pub fn materials(&self) -> &[MaterialParams] {
        &self.assets.materials
    }
}

fn take_part(stale: &mut u8, part: Part) -> bool {
    let was_stale = *stale & part as u8 != 0;
    *stale &= !(part as u8);
    was_stale
}

fn set_gain(source: &mut Source, which: Gain, value: Value) {
    let gain = source.look.gain.get_or_insert_default();
    match which {
        Gain::Size => gain.size = value[0] as f32,
        Gain::Opacity => gain.opacity = value[0] as f32,
        Gain::Color => gain.color = value.map(|channel| channel as f32).into(),
    }
}

/// In order of binding. A global force reaches each emitter that does not replace it.
fn wires(system: &System, program: &Program) -> Vec<Wire> {
    let mut wires = Vec::new();
    for (binding, bound) in program.bindings.iter().enumerate() {
        let key = bound.target.path().get(1).map_or("", String::as_str);
        let global_count = match key {
            "colliders" => Some(system.forces.colliders.as_ref().map_or(0, Vec::len)),
            "attractors" => Some(system.forces.attractors.as_ref().map_or(0, Vec::len)),
            _ => None,
        };
        let mut target = bound.target.clone();
        if let Some(emitter) = bound.emitter {
            // An emitter's own come after the global ones.
            if let (Target::Field(path, _), Some(count)) = (&mut target, global_count) {
                path[2] = (path[2].parse().unwrap_or(0) + count).to_string();
            }
            wires.push(Wire { binding, emitter, target });
            continue;
        }
        let inherits = |emitter: &usize| global_count.is_some() || !system.emitters[*emitter].forces.has(key);
        let heirs = (0..system.emitters.len()).filter(inherits);
        wires.extend(heirs.map(|emitter| Wire { binding, emitter, target: target.clone() }));
    }
    wires
}

fn write_all(wires: &[Wire], emitters: &mut [Emitter], program: &Program, value: fn(&Bound) -> Value) {
    for wire in wires {
        wire.target.write(&mut emitters[wire.emitter], value(&program.bindings[wire.binding]));
    }
}

fn key(bound: &Bound) -> &str {
    bound.target.path().last().map_or("", String::as_str)
}

/// The value that asks the most. It is 0 only if the field always is, since 0 would turn a feature off.
fn envelope(bound: &Bound) -> Value {
    let [low, high] = bound.range();
    let is_unsigned = UNSIGNED.contains(&key(bound));
    let takes_low = |axis: usize| high[axis] == 0.0 || is_unsigned && -low[axis] > high[axis];
    [0, 1, 2].map(|axis| if LEAST_IS_MOST.contains(&key(bound)) || takes_low(axis) { low[axis] } else { high[axis] })
}

/// The value that gives the shortest life.
fn briefest(bound: &Bound) -> Value {
    if key(bound) == "lifetimeMs" { bound.range()[0] } else { envelope(bound) }
}
