//! `ropes`: turbulence herds a cloud of particles into thin lines.
//!
//! In a rope, a particle's nearest neighbours are close and lie along a line. The emitter is played alone, with its
//! turbulence and without, since a shape or a launch can make lines too.

use super::{Analysis, Finding};
use crate::lint::advice::{figure, tidy};
use crate::lint::probe;
use crate::shell::named;
use crate::timing::{lifetimes, own_births};
use crate::words;
use glam::Vec3;
use particle_core::limits;
use particle_core::model::{Emission, Emitter, Look};

/// The fewest particles that make a cloud, and the most that are played.
const PARTICLES: [f64; 2] = [120.0, 400.0];
const NEIGHBOURS: usize = 8;
/// The share of the neighbours' spread that lies along a line.
const STRAIGHT: f32 = 0.8;
/// Ropes show once turbulence has lined up this much more of the cloud, and has drawn it this many times as close.
const LINED_UP: f32 = 0.12;
const CROWDED: f32 = 1.5;
/// The most emitters that are tried.
const TRIED: usize = 4;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    analysis.emitting().filter_map(|index| Cloud::of(analysis, index)).take(TRIED).filter_map(Cloud::check).collect()
}

/// One emitter by itself.
struct Cloud<'a> {
    analysis: &'a Analysis<'a>,
    index: usize,
    emitter: Emitter,
    /// When its particles have had time to gather.
    time_ms: f64,
}

impl<'a> Cloud<'a> {
    /// None unless it is a top-level emitter of many separate particles under turbulence.
    fn of(analysis: &'a Analysis, index: usize) -> Option<Self> {
        let system = analysis.system;
        let mut emitter = system.emitters[index].clone();
        emitter.forces = system.forces_on(&emitter);
        let live = analysis.effect.projection().emitters[index] as f64;
        let is_cloud = live >= PARTICLES[0] && !crate::parts::is_band(&emitter) && emitter.particle.trail_ms.is_none();
        emitter.forces.turbulence.filter(|_| is_cloud)?;
        let [first_ms, last_ms] = own_births(system, &emitter).filter(|_| !system.is_child(&emitter.name))?;
        let life_ms = lifetimes(&emitter)[1];
        let kept = live.min(PARTICLES[1]);
        let (emission, time_ms) = match emitter.emission {
            Emission::Burst { .. } => {
                (Emission::burst(kept as u32, first_ms), first_ms + 0.45 * lifetimes(&emitter)[0])
            }
            Emission::Rate { rate, .. } => {
                let span_ms = if system.looping { life_ms } else { (last_ms - first_ms).min(life_ms) };
                (Emission::rate_between(rate * kept / live, first_ms, first_ms + span_ms), first_ms + 0.9 * life_ms)
            }
        };
        emitter.emission = emission;
        emitter.particle = Look::default();
        emitter.light = None;
        Some(Self { analysis, index, emitter, time_ms })
    }

    fn check(self) -> Option<Finding> {
        let turbulence = self.emitter.forces.turbulence?;
        let calm = self.texture(|it| it.forces.turbulence = None)?;
        let stirred = self.texture(|_| {}).filter(|stirred| stirred.has_ropes(&calm))?;
        let lowered = |factor: f64| tidy(turbulence.amplitude * factor);
        let is_loose = |&factor: &f64| {
            let lower =
                |it: &mut Emitter| it.forces.turbulence.iter_mut().for_each(|it| it.amplitude = lowered(factor));
            self.texture(lower).is_some_and(|texture| calm.spacing / texture.spacing < CROWDED / 1.1)
        };
        let cure = [0.5, 0.25, 0.1, 0.04].into_iter().find(is_loose).map(|factor| {
            let [amplitude, scale] = [lowered(factor), turbulence.scale].map(words::number);
            let emitter = named("--emitter", &self.emitter.name);
            self.analysis.command(&format!("set-forces {emitter} --turbulence {amplitude},{scale}"))
        });
        let weaker = cure.as_ref().map_or("weaken the turbulence".into(), |cure| format!("try {cure}"));
        let message = format!(
            "is herded into ropes by turbulence, which draws its particles {} times as close together. Give them less \
             --drag or a shorter life, use --sway instead, or {weaker}",
            figure(calm.spacing / stirred.spacing)
        );
        Some(self.analysis.warn("ropes", self.index, "forces/turbulence", &message).cured_by(cure))
    }

    /// Of the older particles, once `change` is made. None if that cannot be afforded, or there are too few.
    fn texture(&self, change: impl FnOnce(&mut Emitter)) -> Option<Texture> {
        let mut system = probe::empty(self.analysis.system, (self.time_ms as u32 + 1).min(limits::TIME_MS as u32));
        system.emitters.push(self.emitter.clone());
        change(&mut system.emitters[0]);
        let mut simulator = probe::play(&system, [self.time_ms], &self.analysis.budget)?;
        simulator.seek(self.time_ms);
        let older = simulator.particles().into_iter().filter(|particle| particle.life > 0.3);
        let points: Vec<_> = older.map(|particle| Vec3::from(particle.position)).collect();
        (points.len() > 6 * NEIGHBOURS).then(|| Texture::of(&points))
    }
}

/// How a cloud's particles lie among their neighbours.
struct Texture {
    /// The usual distance to the furthest of them, over the cloud's size.
    spacing: f32,
    /// The share of particles whose neighbours lie along a line.
    lined_up: f32,
}

impl Texture {
    fn of(points: &[Vec3]) -> Self {
        let count = points.len() as f32;
        let centre = points.iter().sum::<Vec3>() / count;
        let size = (points.iter().map(|point| point.distance_squared(centre)).sum::<f32>() / count).sqrt();
        let (mut reaches, lines): (Vec<_>, Vec<_>) = points.iter().map(|&at| neighbourhood(at, points)).unzip();
        reaches.sort_by(f32::total_cmp);
        let lined_up = lines.into_iter().filter(|&is_line| is_line).count() as f32 / count;
        Self { spacing: reaches[points.len() / 2] / size, lined_up }
    }

    fn has_ropes(&self, calm: &Self) -> bool {
        self.lined_up > calm.lined_up + LINED_UP && calm.spacing > CROWDED * self.spacing
    }
}

/// How far a point's nearest neighbours reach, and whether they lie along a line.
fn neighbourhood(point: Vec3, points: &[Vec3]) -> (f32, bool) {
    let mut offsets: Vec<_> = points.iter().map(|&other| other - point).collect();
    // The nearest is the point itself.
    let (near, furthest, _) =
        offsets.select_nth_unstable_by(NEIGHBOURS, |a, b| a.length_squared().total_cmp(&b.length_squared()));
    let axis = furthest.normalize_or_zero();
    let near = || near.iter().chain([&*furthest]);
    let along: f32 = near().map(|offset| offset.dot(axis).powi(2)).sum();
    (furthest.length(), along > STRAIGHT * near().map(|offset| offset.length_squared()).sum::<f32>())
}
