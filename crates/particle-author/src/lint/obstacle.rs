//! Finds a collider that an emitter's particles would hit.

use super::analysis::Analysis;
use super::probe::{PARTICLES, Probe};
use crate::words::number;
use particle_core::model::{Collider, Event};

/// Each way that particles may be stopped in, as an axis and a sign. A floor is the likeliest to be wanted.
const WAYS: [(usize, f64); 6] = [(1, -1.0), (0, 1.0), (0, -1.0), (1, 1.0), (2, 1.0), (2, -1.0)];
/// A plane is tried where this share of the particles' paths lies before it, and then nearer.
const REACHES: [f64; 2] = [0.85, 0.6];
/// The share of the particles that should hit. Fewer will do if no plane stops as many.
const ENOUGH: f32 = 0.25;

/// A plane across one axis.
#[derive(Clone, Copy)]
pub struct Obstacle {
    axis: usize,
    /// The way that particles travel to meet it.
    sign: f64,
    at: f64,
}

impl Obstacle {
    /// Tries planes across the paths of an emitter's particles. None if they go nowhere.
    pub fn find(analysis: &Analysis, emitter: usize) -> Option<Self> {
        let route = analysis.graph.routes[emitter].first()?;
        let probe = Probe::new(analysis.system, route, PARTICLES);
        let mut sightings = Vec::new();
        probe.watch(&analysis.budget, |particle| sightings.push(*particle))?;

        let across = |(axis, sign): (usize, f64), reach: f64| {
            let heading_there = sightings.iter().filter(|particle| f64::from(particle.velocity[axis]) * sign > 1e-3);
            let mut along: Vec<_> = heading_there.map(|particle| f64::from(particle.position[axis]) * sign).collect();
            along.sort_by(f64::total_cmp);
            // Particles that leave the field are best stopped at its side, where that can be seen.
            let side = (analysis.system.extents()[axis] * sign).max(0.0);
            let at = *along.get((along.len() as f64 * reach) as usize)?;
            let at = if along[0] < side { at.min(side) } else { at };
            Some(Self { axis, sign, at: number(at * sign).parse().ok()? })
        };
        let hits = |obstacle: Self| {
            let mut trial = probe.clone();
            trial.stage(route.steps.len()).forces.colliders.get_or_insert_default().push(obstacle.collider());
            trial.events(Event::Collision, &analysis.budget).map_or(0, |hits| hits.len())
        };
        // After a floor, the ways that particles mostly go in come first.
        let flow =
            |&(axis, sign): &(usize, f64)| sightings.iter().map(|it| f64::from(it.velocity[axis]) * sign).sum::<f64>();
        let mut ways = WAYS;
        ways[1..].sort_by(|a, b| flow(b).total_cmp(&flow(a)));
        let mut best = (0, None);
        for obstacle in REACHES.into_iter().flat_map(|reach| ways.into_iter().filter_map(move |way| across(way, reach)))
        {
            match hits(obstacle) {
                hits if hits as f32 >= ENOUGH * PARTICLES as f32 => return Some(obstacle),
                hits if hits > best.0 => best = (hits, Some(obstacle)),
                _ => {}
            }
        }
        best.1
    }

    fn collider(self) -> Collider {
        let mut collider = Collider::default();
        let mut normal = [0.0; 3];
        normal[self.axis] = -self.sign;
        collider.normal = Some(normal);
        collider.position[self.axis] = self.at;
        collider
    }

    /// The flags of `add-collider` that give it.
    pub fn flags(self, planar: bool) -> String {
        if (self.axis, self.sign) == WAYS[0] {
            return format!("--floor {}", self.at);
        }
        let normal = self.collider().normal.unwrap_or_default().map(number);
        let normal = normal[..if planar { 2 } else { 3 }].join(",");
        format!("--shape plane --{} {} --normal {normal}", ["x", "y", "z"][self.axis], self.at)
    }
}
