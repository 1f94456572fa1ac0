//! One play of the whole effect, for what depends on how its particles add up.

use super::cost::Cost;
use super::mesh_picture::MeshPicture;
use super::moments::Moment;
use super::picture::{Camera, Layer, POINTS};
use super::visibility::PLAIN;
use glam::{DVec3, Vec3};
use particle_core::{DrawList, Effect, Particle, PlayOptions, Simulator, View, limits};
use particle_render::Sprites;

/// The most that the play may cost.
const ALLOWANCE: f64 = 4.5e7;
/// The most points that the quads of one snapshot touch.
const TOUCHES: usize = 200_000;
/// The most of one emitter's quads that are tried against the field.
const INKED_QUADS: usize = 499;
/// The contrast from which a wide area can be seen.
const HAZE: f32 = 0.05;
/// Light that reaches this in every channel has lost its colour and shape. A lone white sprite falls just short.
pub const WHITE: f32 = 1.02;

#[derive(Default)]
pub struct Survey {
    /// In order of time.
    pub snapshots: Vec<Snapshot>,
    /// The particles alive when a one-shot ends.
    pub survivors: Vec<Particle>,
    /// For each emitter, how many particles each that was played stands for. Areas and light allow for that.
    pub weights: Vec<f32>,
}

pub struct Snapshot {
    pub time_ms: f64,
    /// The time that it stands for.
    pub weight_ms: f64,
    /// The weakest and the strongest channel of the added light, at each point that has any.
    pub light: Vec<[f32; 2]>,
    /// For each emitter.
    pub parts: Vec<Part>,
}

/// What one emitter has in a snapshot. Areas are in pictures.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub live: usize,
    /// Where it can be seen at all.
    pub seen: f32,
    /// Where it cannot be missed.
    pub plain: f32,
    /// What its quads and meshes cover within the picture, counting every layer.
    pub fill: f32,
    /// The same, with what they cover beyond it.
    pub area: f32,
    /// Its share of the light, summed over the points that are white.
    pub clipping: f32,
    /// The area of its quads times their opacity, and the part of that which is outside the field.
    pub ink: [f32; 2],
}

impl Survey {
    pub fn of(effect: &Effect, sprites: &Sprites, camera: &Camera, wanted: &[Moment], play: PlayOptions) -> Self {
        let moments = Cost::of(effect).afford(wanted, |moment| moment.time_ms, snapshot_cost(effect), ALLOWANCE);
        let Some(first) = moments.first() else { return Self::default() };
        let mut simulator = Simulator::sampled(effect, play, first.time_ms);
        let mut snapshots = Vec::new();
        let mut list = DrawList::default();
        for (index, &Moment { time_ms, reach_ms }) in moments.iter().enumerate() {
            let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|index| moments.get(index));
            let weight_ms = neighbours.map(|other| ((other.time_ms - time_ms).abs() / 2.0).min(reach_ms)).sum();
            simulator.seek(time_ms);
            snapshots.push(Snapshot::of(&simulator, weight_ms, sprites, camera, &mut list));
        }
        let survivors = if effect.system().looping { Vec::new() } else { simulator.particles() };
        let weights = (0..effect.system().emitters.len()).map(|emitter| simulator.weight(emitter)).collect();
        Self { snapshots, survivors, weights }
    }

    /// The emitter's part of each snapshot in which it has particles.
    pub fn parts(&self, emitter: usize) -> impl Iterator<Item = &Part> {
        self.snapshots.iter().map(move |snapshot| &snapshot.parts[emitter]).filter(|part| part.live > 0)
    }
}

fn snapshot_cost(effect: &Effect) -> f64 {
    let emitters = &effect.system().emitters;
    let quads = if emitters.iter().any(|emitter| emitter.particle.trail_ms.is_some()) { 60.0 } else { 4.0 };
    let live = effect.projection().total.min(limits::PARTICLES.into()) as f64;
    let has_bands = emitters.iter().any(crate::parts::is_band);
    let drawn = (live * quads).max(if has_bands { effect.projection().quads as f64 } else { 0.0 });
    let has_meshes = emitters.iter().any(|emitter| emitter.particle.mesh.is_some());
    let meshes = if has_meshes { TOUCHES as f64 } else { 0.0 };
    drawn + meshes + (live * POINTS as f64).min(TOUCHES as f64) + (emitters.len() * POINTS) as f64
}

/// The one emitter that `view` shows. Meshes that would take more than `allowance` to draw are a crowd, whose light is
/// about that of the quads that stand in for them.
fn draw(
    simulator: &Simulator,
    view: &mut View,
    sprites: &Sprites,
    camera: &Camera,
    list: &mut DrawList,
    allowance: usize,
    weight: f32,
) -> Layer {
    view.meshes = true;
    simulator.draw(view, list);
    let mut layer = Layer::of(list, sprites, camera, allowance, weight);
    let Some(meshes) = MeshPicture::of(list, sprites, camera) else { return layer };
    layer.fill += meshes.fill * weight;
    layer.area += meshes.area * weight;
    if meshes.work() <= allowance && weight == 1.0 {
        meshes.draw(&mut layer);
    } else {
        view.meshes = false;
        simulator.draw(view, list);
        layer.points = Layer::of(list, sprites, camera, allowance, weight).points;
    }
    layer
}

/// See [`Part::ink`]. A sprite's corners are clear, so each quad is tried towards the middles of its sides.
fn ink(list: &DrawList, effect: &Effect) -> [f32; 2] {
    let field = DVec3::from(effect.system().extents()).as_vec3();
    let stride = list.quads().len().div_ceil(INKED_QUADS).max(1);
    let mut sums = [0.0; 2];
    for quad in list.quads().iter().step_by(stride) {
        let corners = [0, 1, 2, 3].map(|at| Vec3::new(quad.x[at], quad.y[at], quad.z[at]));
        let centre = corners[0].midpoint(corners[2]);
        let area = (corners[2] - corners[0]).cross(corners[3] - corners[1]).length() / 2.0;
        let ink = area * f32::from(quad.colors[0][3]) / 255.0 * stride as f32;
        let is_outside = |point: &Vec3| point.min_element() < 0.0 || point.cmpgt(field).any();
        sums[0] += ink;
        let tried = (0..4).map(|side| centre.lerp(corners[side].midpoint(corners[(side + 1) % 4]), 0.7));
        sums[1] += ink * tried.filter(is_outside).count() as f32 / 4.0;
    }
    sums
}

/// How much larger to draw a sample's particles. Few of the grid's points would touch a sample of specks, and each that
/// did would be far too bright, so they grow until they cover what all would, or until they are of an ordinary size.
fn enlargement(simulator: &Simulator, emitter: usize) -> f32 {
    let authored = &simulator.effect().system().emitters[emitter];
    let is_long =
        crate::parts::is_band(authored) || authored.particle.trail_ms.or(authored.particle.streak_ms).is_some();
    if simulator.weight(emitter) == 1.0 || is_long {
        return 1.0;
    }
    let own = simulator.particles().into_iter().filter(|particle| particle.emitter as usize == emitter);
    let largest = own.map(|particle| particle.size).fold(0.0, f32::max);
    (1.0 / largest).clamp(1.0, simulator.weight(emitter).sqrt())
}

impl Snapshot {
    fn of(simulator: &Simulator, weight_ms: f64, sprites: &Sprites, camera: &Camera, list: &mut DrawList) -> Self {
        let mut parts: Vec<_> = simulator.live_counts().map(|live| Part { live, ..Part::default() }).collect();
        let mut total = vec![[0.0; 3]; POINTS];
        let mut layers = Vec::new();
        let allowance = TOUCHES / parts.iter().filter(|part| part.live > 0).count().max(1);
        let emitters = parts.len();
        for (emitter, part) in parts.iter_mut().enumerate().filter(|(_, part)| part.live > 0) {
            let enlargement = enlargement(simulator, emitter);
            let mut view = camera.enlarging(simulator.effect(), enlargement);
            view.hidden = (0..emitters).map(|other| other != emitter).collect();
            let weight = simulator.weight(emitter) / (enlargement * enlargement);
            let layer = draw(simulator, &mut view, sprites, camera, list, allowance, weight);
            part.ink = ink(list, simulator.effect()).map(|ink| ink * weight);
            part.seen = layer.shown(HAZE);
            part.plain = layer.shown(PLAIN);
            part.fill = layer.fill;
            part.area = layer.area;
            for (sum, point) in total.iter_mut().zip(&layer.points).filter(|(_, point)| **point != [0.0; 4]) {
                let through = if point[3] > 0.0 { (-point[3]).exp() } else { 1.0 };
                *sum = std::array::from_fn(|channel| sum[channel] * through + point[channel]);
            }
            layers.push((emitter, layer));
        }
        let mut light = Vec::new();
        for (point, &[r, g, b]) in total.iter().enumerate().filter(|(_, sum)| **sum != [0.0; 3]) {
            let weakest = r.min(g).min(b);
            light.push([weakest, r.max(g).max(b)]);
            for (emitter, layer) in layers.iter().filter(|_| weakest >= WHITE) {
                parts[*emitter].clipping += layer.points[point][..3].iter().sum::<f32>() / (r + g + b);
            }
        }
        Self { time_ms: simulator.clock_ms(), weight_ms, light, parts }
    }
}
