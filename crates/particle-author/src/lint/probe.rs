//! Plays one emitter apart from the rest, with a fixed number of particles. So a brief emitter in a long effect is
//! studied as closely as any, a lone particle's luck decides nothing, and a cure can be tried before it is advised.

use super::cost::Cost;
use super::graph::{LinkGraph, Route, meets_at_its_edge};
use crate::timing::{lifetimes, own_births};
use particle_core::model::{Color, ColorStop, Emission, Emitter, Event, Link, Look, System};
use particle_core::{Effect, Particle, PlayOptions, Simulator, limits};
use std::cell::Cell;

/// The most that all the probes of one effect may cost.
const ALLOWANCE: f64 = 3e7;
/// The cost of setting one up, for each of its emitters.
const SET_UP: f64 = 5e3;
/// The same for each triangle of a mesh that they are born from.
const TRIANGLE_SET_UP: f64 = 20.0;
/// About how many particles a probe follows.
pub const PARTICLES: u32 = 64;
/// The children that a parent leaves along its path.
const ALONG_PATH: u32 = 6;
/// The looks in each lifetime, and the most in all.
const LOOKS: [f64; 2] = [16.0, 256.0];

/// What is left to spend on probes.
pub struct ProbeBudget(Cell<f64>);

impl ProbeBudget {
    pub fn full() -> Self {
        Self(Cell::new(ALLOWANCE))
    }

    /// No probe gets more than a share of what is left, so costly ones never use up what brief ones need.
    fn pay(&self, cost: f64) -> Option<()> {
        (cost <= self.0.get() / 4.0).then(|| self.0.set(self.0.get() - cost))
    }
}

/// A one-shot of the emitters along one route. The last is the one that is studied.
#[derive(Clone)]
pub struct Probe {
    system: System,
}

impl Probe {
    pub fn new(whole: &System, route: &Route, particles: u32) -> Self {
        let mut system = empty(whole, *whole.duration_ms);
        let stage = |index: usize, number: usize| {
            let mut emitter = whole.emitters[index].clone();
            emitter.particle =
                if meets_at_its_edge(whole, &emitter) { form(&emitter.particle) } else { Look::default() };
            emitter.light = None;
            emitter.forces = whole.forces_on(&emitter);
            emitter.name = number.to_string();
            emitter.extent.image_color = false;
            emitter
        };
        system.emitters.push(stage(route.root, 0));
        let mut roots = particles;
        for (number, &(link, child)) in route.steps.iter().enumerate() {
            let mut link = whole.sub_emitters[link].clone();
            let mut child = stage(child, number + 1);
            link.parent = number.to_string();
            link.emitter = child.name.clone();
            link.probability = None;
            link.inherit_color = false;
            child.emission = Emission::burst(1, 0.0);
            if link.event() == Event::Step {
                child.emission =
                    Emission::rate(f64::from(ALONG_PATH) * 1000.0 / lifetimes(&system.emitters[number])[1]);
                roots = (roots / 3).max(1);
            }
            system.emitters.push(child);
            system.sub_emitters.push(link);
        }
        let root = &mut system.emitters[0];
        let duration = f64::from(*whole.duration_ms);
        let moves = root.path.len() > 1 || root.spin.is_some();
        root.emission = match own_births(whole, root) {
            Some([first, last]) if moves && last > first => {
                let rate = (f64::from(roots) * 1000.0 / (last - first)).min(limits::RATE);
                Emission::rate_between(rate, first, last)
            }
            births => Emission::burst(roots, births.filter(|_| moves).map_or(0.0, |births| births[0].min(duration))),
        };
        Self { system }
    }

    /// The emitter at this place along the route, to try a change on.
    pub fn stage(&mut self, number: usize) -> &mut Emitter {
        &mut self.system.emitters[number]
    }

    /// The emitter that is studied.
    pub fn subject(&self) -> &Emitter {
        &self.system.emitters[self.system.emitters.len() - 1]
    }

    /// Visits the particles at even times through their lives. Gives none if that cannot be afforded.
    pub fn watch(&self, budget: &ProbeBudget, mut visit: impl FnMut(&Particle)) -> Option<()> {
        let subject = self.system.emitters.len() - 1;
        let [first, last] = self.span()?;
        let lifetime = lifetimes(&self.system.emitters[subject])[1];
        let looks = (LOOKS[0] * (last - first) / lifetime).ceil().min(LOOKS[1]);
        let times = (0..looks as u32).map(|look| first + (last - first) * (f64::from(look) + 0.5) / looks);
        let mut simulator = play(&self.system, times.clone(), budget)?;
        let mut particles = Vec::new();
        for time in times {
            simulator.seek(time);
            simulator.capture(&mut particles);
            particles.iter().filter(|particle| particle.emitter as usize == subject).for_each(&mut visit);
        }
        Some(())
    }

    /// Where each particle is, and how far through its life, when it first meets `event`. Gives none if that cannot be
    /// found out.
    pub fn events(mut self, event: Event, budget: &ProbeBudget) -> Option<Vec<([f32; 3], f32)>> {
        let subject = self.system.emitters.len() - 1;
        let [first, last] = self.span()?;
        if subject >= usize::from(limits::GENERATION) || last - first + 2.0 > limits::TIME_MS {
            return None;
        }
        // Each event leaves a still marker, which inherits a grey that tells its parent's age.
        let greys = [(0, 0.0), (255, 1.0)].map(|(level, at)| ColorStop { color: Color([level; 3]), at });
        self.system.emitters[subject].particle.color_gradient = Some(greys.into());
        self.system.emitters.push(Emitter::new("marker", Emission::burst(1, 0.0), last - first + 2.0));
        let mut link = Link::new(subject.to_string(), event, "marker");
        link.inherit_color = true;
        self.system.sub_emitters.push(link);

        let mut simulator = play(&self.system, [last + 1.0], budget)?;
        simulator.seek(last + 1.0);
        let markers = simulator.particles().into_iter().filter(|particle| particle.emitter as usize > subject);
        Some(markers.map(|marker| (marker.position, marker.color[0])).collect())
    }

    /// From the first birth of the last emitter to its last death.
    fn span(&self) -> Option<[f64; 2]> {
        let subject = self.system.emitters.len() - 1;
        let [first, last] = LinkGraph::of(&self.system).births(subject)?;
        Some([first, last + lifetimes(&self.system.emitters[subject])[1]])
    }
}

/// A look that takes up the same room, less its trail, and the colours that [`Probe::events`] would take for an age.
fn form(look: &Look) -> Look {
    let mut form = look.clone();
    form.color_gradient = None;
    form.palette = None;
    form.trail_ms = None;
    form
}

/// A one-shot with no emitters, in the same field.
pub fn empty(whole: &System, duration_ms: u32) -> System {
    let mut system = System::new(whole.field, duration_ms, 1);
    system.dimensions = whole.dimensions;
    system
}

/// `None` if stopping at each of these times cannot be afforded.
pub fn play(system: &System, times: impl IntoIterator<Item = f64>, budget: &ProbeBudget) -> Option<Simulator> {
    let shapes = system.emitters.iter().filter_map(|emitter| emitter.extent.mesh.as_ref());
    let triangles: usize = shapes.map(|mesh| mesh.geometry().1.len()).sum();
    budget.pay(SET_UP * system.emitters.len() as f64 + TRIANGLE_SET_UP * triangles as f64)?;
    let effect = Effect::new(system).ok()?;
    budget.pay(Cost::of(&effect).play(times, effect.projection().total as f64))?;
    Some(Simulator::new(&effect, PlayOptions::default()))
}
