//! How each emitter's particles come to be born, and when, worked out from the system alone.

use crate::timing::{lifetimes, own_births};
use particle_core::limits;
use particle_core::model::{Emission, Emitter, Event, Forces, Link, Shape, System};

/// A web of links has billions of routes, so only this many of the shortest are kept for each emitter.
const ROUTES: usize = 6;

/// A top-level emitter, and a chain of links from it.
#[derive(Clone)]
pub struct Route {
    pub root: usize,
    /// The index of each link, and of its child.
    pub steps: Vec<(usize, usize)>,
    /// The earliest and the latest birth at the end of the chain, in ms into the first cycle.
    pub births: [f64; 2],
}

pub struct LinkGraph {
    /// For each emitter, shortest first. One that has none never emits.
    pub routes: Vec<Vec<Route>>,
    /// For each link, its parent and its child, if both exist.
    pub ends: Vec<Option<[usize; 2]>>,
}

impl LinkGraph {
    pub fn of(system: &System) -> Self {
        let find = |name: &str| system.emitters.iter().position(|emitter| emitter.name == name);
        let ends: Vec<_> =
            system.sub_emitters.iter().map(|link| Some([find(&link.parent)?, find(&link.emitter)?])).collect();
        let own = |(root, emitter): (usize, &Emitter)| {
            let births = own_births(system, emitter).filter(|_| !system.is_child(&emitter.name));
            Vec::from_iter(births.map(|births| Route { root, steps: Vec::new(), births }))
        };
        let mut routes: Vec<_> = system.emitters.iter().enumerate().map(own).collect();
        let working: Vec<_> = (ends.iter().enumerate())
            .filter_map(|(index, ends)| ends.map(|ends| (index, ends)))
            .filter(|&(index, ends)| can_fire(system, &system.sub_emitters[index], ends))
            .collect();
        for generation in 0..usize::from(limits::GENERATION) {
            for &(link, [parent, child]) in &working {
                let [shortest, longest] = lifetimes(&system.emitters[parent]);
                let [soonest, latest] = match system.sub_emitters[link].event() {
                    Event::Birth => [0.0; 2],
                    Event::Death if !can_be_killed(system, &system.emitters[parent]) => [shortest, longest],
                    _ => [0.0, longest],
                };
                let longer = |route: &Route| Route {
                    root: route.root,
                    steps: [&route.steps[..], &[(link, child)]].concat(),
                    births: [route.births[0] + soonest, route.births[1] + latest],
                };
                let parents = routes[parent].iter().filter(|route| route.steps.len() == generation);
                let found: Vec<_> = parents.take(ROUTES - routes[child].len()).map(longer).collect();
                routes[child].extend(found);
            }
        }
        Self { routes, ends }
    }

    pub fn emits(&self, emitter: usize) -> bool {
        !self.routes[emitter].is_empty()
    }

    /// Whether every route to this emitter is known.
    pub fn is_complete(&self, emitter: usize) -> bool {
        self.routes[emitter].len() < ROUTES
    }

    /// The earliest and the latest birth of an emitter that emits.
    pub fn births(&self, emitter: usize) -> Option<[f64; 2]> {
        self.routes[emitter].iter().map(|route| route.births).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// The links from this emitter to others that can fire.
    pub fn links_from<'a>(&'a self, system: &'a System, emitter: usize) -> impl Iterator<Item = &'a Link> {
        system.sub_emitters.iter().zip(&self.ends).filter_map(move |(link, ends)| {
            let ends = ends.filter(|&[parent, child]| parent == emitter && child != emitter)?;
            can_fire(system, link, ends).then_some(link)
        })
    }
}

fn can_fire(system: &System, link: &Link, [parent, child]: [usize; 2]) -> bool {
    let possible = link.event() != Event::Collision || has_colliders(system, &system.emitters[parent]);
    possible && link.probability.is_none_or(|chance| chance > 0.0) && amount(&system.emitters[child]).1 > 0.0
}

/// The flag that sets how many particles an emitter has, and its value.
pub fn amount(emitter: &Emitter) -> (&'static str, f64) {
    match emitter.emission {
        Emission::Rate { rate, .. } => ("--rate", rate),
        Emission::Burst { count, .. } => ("--burst", f64::from(*count)),
    }
}

/// The global forces and the emitter's own, or for a beam none.
fn felt<'a>(system: &'a System, emitter: &'a Emitter) -> impl Iterator<Item = &'a Forces> {
    [&system.forces, &emitter.forces].into_iter().filter(|_| emitter.beam.is_none())
}

/// Whether all its particles, or its beams, are born at one place and stay there.
pub fn is_still(system: &System, emitter: &Emitter) -> bool {
    if system.is_child(&emitter.name) {
        return false;
    } else if let Some(beam) = &emitter.beam {
        return beam.to_spread.is_none_or(|spread| spread == 0.0);
    }
    let Forces { gravity, radial, turbulence, sway, wind, attractors, .. } = system.forces_on(emitter);
    let strengths = [gravity, radial, turbulence.map(|it| it.amplitude), sway.map(|it| it.amplitude)];
    let pushed = strengths.iter().flatten().any(|&strength| strength != 0.0)
        || wind.is_some_and(|wind| wind != [0.0; 3])
        || attractors.is_some();
    let launched = [emitter.speed, emitter.speed_spread] != [0.0; 2];
    emitter.shape == Shape::Point && emitter.path.is_empty() && !launched && !pushed
}

pub fn has_colliders(system: &System, emitter: &Emitter) -> bool {
    felt(system, emitter).any(|forces| forces.colliders.iter().flatten().next().is_some())
}

/// Whether some collider meets its particles at their edges, so that their size and shape decide where they go.
pub fn meets_at_its_edge(system: &System, emitter: &Emitter) -> bool {
    let mut colliders = felt(system, emitter).flat_map(|forces| forces.colliders.iter().flatten());
    colliders.any(|collider| collider.particle_radius > Some(0.0))
}

/// Whether bounds or a collider can end a particle early.
pub fn can_be_killed(system: &System, emitter: &Emitter) -> bool {
    felt(system, emitter)
        .any(|forces| forces.bounds.is_some() || forces.colliders.iter().flatten().any(|collider| collider.kill))
}
