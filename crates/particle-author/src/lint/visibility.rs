//! How well one particle of each emitter shows through its life, wherever it goes.

use super::coarse_sprite::CoarseSprite;
use super::picture::Camera;
use crate::parts::is_band;
use particle_core::model::{Blend, Curve, Emission, Emitter, Interp, System};
use particle_core::{Effect, Particle, PlayOptions, Resolved, Simulator, Sprite};
use particle_render::Sprites;

/// A life is looked at after each of this many ms, which is its length.
const STEPS: usize = 64;
/// Below this radius in pixels, a particle is harder to see for being small.
pub const MIN_RADIUS_PIXELS: f32 = 1.5;
/// The contrast from which one particle can be seen.
pub const FAINT: f32 = 0.08;
/// The contrast from which it cannot be missed.
pub const PLAIN: f32 = 0.25;

/// One particle at one age.
#[derive(Clone, Copy)]
pub struct Visibility {
    pub size: f32,
    pub opacity: f32,
    /// From its gradient alone.
    pub color: [f32; 3],
    /// Its opacity, less its erosion.
    pub presence: f32,
    /// Its strongest channel, with the brightest entry of the palette and of the ramp.
    pub brightness: f32,
    /// The most that its sprite shows.
    pub sprite: f32,
    /// How far it, its glow or its trail changes a pixel of the preview, from 0 to 1. Erosion counts as a fade.
    pub contrast: f32,
}

/// From birth to death.
pub struct VisibilityCurve(pub Vec<Visibility>);

impl VisibilityCurve {
    /// For each emitter. Playing one still particle of each reads its curves exactly as a renderer does.
    pub fn of(effect: &Effect, resolved: &[Resolved], sprites: &Sprites, camera: &Camera) -> Option<Vec<Self>> {
        let system = effect.system();
        let lives = play(system, reference)?;
        let erosions = play(system, erosion_reference)?;
        let visibility = |(index, (life, erosion)): (usize, (Vec<Particle>, Vec<Particle>))| {
            let emitter = &system.emitters[index];
            let half_width = emitter.beam.as_ref().map(|beam| beam.width.min(1e9) as f32 / 2.0);
            let unit_pixels = camera.unit_pixels * half_width.map_or(1.0, |half| half / effect.unit_radius());
            let cover = cover_share(emitter, resolved[index]);
            let sides = widest_sides(emitter, resolved[index], system);
            let body = Body { unit_pixels, cover, sides };
            let shown = life.iter().zip(erosion).zip(sprite_peaks(effect, sprites, emitter, cover));
            let visibility = |((particle, erosion), sprite): ((&Particle, Particle), f32)| {
                Visibility::of(particle, emitter, sprite, erosion.opacity, body)
            };
            Self(shown.map(visibility).collect())
        };
        Some(lives.into_iter().zip(erosions).enumerate().map(visibility).collect())
    }

    /// `life` is from 0 to 1.
    pub fn at(&self, life: f32) -> Visibility {
        self.0[((life * STEPS as f32 + 0.5) as usize).min(STEPS)]
    }

    pub fn most(&self, part: impl Fn(&Visibility) -> f32) -> f32 {
        self.0.iter().map(part).fold(0.0, f32::max)
    }
}

/// For each emitter, the particle of its `reference` at each step of life.
fn play(system: &System, reference: fn(&Emitter) -> Emitter) -> Option<Vec<Vec<Particle>>> {
    let mut references = System::new(system.field, STEPS as u32, 1);
    references.emitters.extend(system.emitters.iter().map(reference));
    let mut simulator = Simulator::new(&Effect::new(&references).ok()?, PlayOptions::default());
    let mut particles = Vec::new();
    let mut lives = vec![Vec::with_capacity(STEPS + 1); system.emitters.len()];
    for step in 0..=STEPS {
        simulator.seek((step as f64).min(STEPS as f64 - 0.001));
        simulator.capture(&mut particles);
        particles.iter().for_each(|particle| lives[particle.emitter as usize].push(*particle));
    }
    Some(lives)
}

fn specimen() -> Emitter {
    Emitter::new("specimen", Emission::burst(1, 0.0), STEPS as f64)
}

/// Its opacity is the emitter's erosion.
fn erosion_reference(emitter: &Emitter) -> Emitter {
    let none = || Curve::new(Interp::Constant, 0.0, 0.0);
    let mut reference = specimen();
    reference.particle.opacity_curve = Some(emitter.material.erode_curve.clone().unwrap_or_else(none));
    reference
}

fn reference(emitter: &Emitter) -> Emitter {
    let look = &emitter.particle;
    let mut reference = specimen();
    reference.particle.size_curve.clone_from(&look.size_curve);
    reference.particle.opacity_curve.clone_from(&look.opacity_curve);
    reference.particle.color_gradient.clone_from(&look.color_gradient);
    reference
}

/// How far particles hide what is behind them, and so show whatever their colour, from 0 to 1. A material's additive
/// share replaces the look's blend.
pub fn cover_share(emitter: &Emitter, resolved: Resolved) -> f32 {
    let covers = resolved.is_opaque || emitter.particle.blend == Some(Blend::Alpha);
    emitter.material.additive.map_or(covers.into(), |additive| 1.0 - additive as f32)
}

/// What multiplies a particle's size along its own axes.
pub fn scale_of(emitter: &Emitter, system: &System) -> [f32; 3] {
    let scale = emitter.particle.scale3d.filter(|_| !system.is_planar() && !is_band(emitter));
    scale.map_or([1.0; 3], |scale| scale.map(|part| part as f32))
}

/// The same for its width and height, from the side that shows most of it.
pub fn widest_sides(emitter: &Emitter, resolved: Resolved, system: &System) -> [f32; 2] {
    let [x, y, z] = scale_of(emitter, system);
    if resolved.is_mesh { [x.max(z), y.max(x.min(z))] } else { [x, y] }
}

/// What is the same all through a particle's life.
#[derive(Clone, Copy)]
struct Body {
    /// Its radius at size 1, in pixels.
    unit_pixels: f32,
    cover: f32,
    sides: [f32; 2],
}

/// At each step of life. Only a flipbook that plays over life changes.
fn sprite_peaks(effect: &Effect, sprites: &Sprites, emitter: &Emitter, cover: f32) -> impl Iterator<Item = f32> {
    let look = &emitter.particle;
    let cutoff = emitter.material.cutoff.unwrap_or(0.0) as f32;
    let by_alpha = cover > 0.0 || emitter.material.ramp.is_some() || cutoff > 0.0;
    let is_own = |sprite: &Sprite| matches!(sprite, Sprite::Named(name) if Some(name) == look.sprite.as_ref());
    let coarse_sprite = CoarseSprite::of(sprites, effect.sprites().iter().position(is_own).unwrap_or(0) as u32);
    let over_life = look.sprite_grid.filter(|_| look.sprite_fps.is_none() && look.sprite_random != Some(true));
    let grid = over_life.map_or([1; 2], |grid| grid.map(|cells| *cells as usize));
    let cells = look.sprite_cells.map_or(usize::MAX, |cells| *cells as usize).min(grid[0] * grid[1]);
    let mut known = (usize::MAX, 0.0);
    (0..=STEPS).map(move |step| {
        let cell = (step * cells / STEPS).min(cells - 1);
        if known.0 != cell {
            let peak = coarse_sprite.peak(grid, cell, by_alpha);
            known = (cell, if cutoff > 0.0 { (peak > cutoff).into() } else { peak });
        }
        known.1
    })
}

impl Visibility {
    fn of(particle: &Particle, emitter: &Emitter, sprite: f32, erosion: f32, body: Body) -> Self {
        let Body { unit_pixels, cover, sides: [across, along] } = body;
        let look = &emitter.particle;
        let &Particle { size, opacity, color, .. } = particle;
        let strongest = |tint: [f32; 3]| (0..3).map(|channel| color[channel] * tint[channel]).fold(0.0, f32::max);
        let tinted = look.palette.iter().flatten().map(|entry| strongest(entry.to_unit()));
        let tint = tinted.reduce(f32::max).unwrap_or_else(|| strongest([1.0; 3]));
        let ramp = emitter.material.ramp.iter().flatten().flat_map(|stop| stop.color.to_unit());
        let brightness = tint * ramp.reduce(f32::max).unwrap_or(1.0);

        let or = |value: Option<f64>, default: f32| value.map_or(default, |value| value.clamp(0.0, 1e9) as f32);
        let radius = size * (1.0 + or(look.size_spread, 0.0)) * unit_pixels;
        let width = |multiple: f32| (radius * multiple / MIN_RADIUS_PIXELS).min(1.0);
        let light = if cover < 1.0 { brightness * or(look.intensity, 1.0) } else { 0.0 };
        let presence = opacity * (1.0 - erosion);
        let strength = presence * cover.max(light);
        let is_long = or(look.streak_ms, 0.0) > 0.0 || is_band(emitter);
        let length = if is_long { 1.0 } else { width(or(look.stretch, 1.0).max(1.0) * along) };
        let body = strength * sprite * width(or(look.aspect, 1.0) * across) * length;
        let glow = opacity * tint * or(look.glow, 0.0) * width(or(look.glow_size, 3.0)).powi(2);
        let trail = if or(look.trail_ms, 0.0) > 0.0 { strength * width(or(look.trail_width, 1.0)) } else { 0.0 };
        Self { size, opacity, color, presence, brightness, sprite, contrast: (body.max(trail) + glow).min(1.0) }
    }
}
