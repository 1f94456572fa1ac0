//! The rest of `particle-core`.

use super::*;
const _: u32 = particle_core::limits::PARTICLES;
const _: usize = particle_core::limits::EMITTERS;
const _: usize = particle_core::limits::LINKS;
const _: usize = particle_core::limits::KEYS;
const _: usize = particle_core::limits::SOLIDS;
const _: f64 = particle_core::limits::TIME_MS;
const _: u32 = particle_core::limits::FPS;
const _: f64 = particle_core::limits::RATE;
const _: u8 = particle_core::limits::GENERATION;
const _: u64 = particle_core::limits::SEED;

implements!(Projection: Eq + Plain + Value);
fn _projection(it: Projection) {
    let Projection { total, emitters, .. } = it;
    is::<u64>(total);
    is::<Vec<u64>>(emitters);
}

const _: fn(&System) -> Projection = project;

implements!(CoreError: Display + Eq + Plain + Value + std::error::Error);
const _: fn(&CoreError) -> &[Problem] = CoreError::problems;

implements!(Problem: Display + Eq + Plain + Value);
fn _problem(it: Problem) {
    let Problem { pointer, message, playable, .. } = it;
    is::<String>(pointer);
    is::<String>(message);
    is::<bool>(playable);
}

implements!(Batch: Plain + Value);
fn _batch(it: Batch) {
    let Batch { quads, sprite, blend, declared, intensity, .. } = it;
    is::<Range<usize>>(quads);
    is::<u32>(sprite);
    is::<Blend>(blend);
    is::<bool>(declared);
    is::<f32>(intensity);
}

implements!(Builtin: Copy + Eq + Plain + Value);
fn _builtin(it: Builtin) {
    match it {
        Builtin::Soft
        | Builtin::Circle
        | Builtin::Square
        | Builtin::Spark
        | Builtin::Star
        | Builtin::Ring
        | Builtin::Smoke
        | Builtin::Flame
        | Builtin::Ribbon => {}
        _ => {}
    }
}
const _: () = assert!(
    Builtin::Soft as u8 == 0
        && Builtin::Circle as u8 == 1
        && Builtin::Square as u8 == 2
        && Builtin::Spark as u8 == 3
        && Builtin::Star as u8 == 4
        && Builtin::Ring as u8 == 5
        && Builtin::Smoke as u8 == 6
        && Builtin::Flame as u8 == 7
        && Builtin::Ribbon as u8 == 8
);
const _: usize = Builtin::SIDE;
const _: &[(&str, Builtin)] = Builtin::ALL;
const _: fn(&str) -> Option<Builtin> = Builtin::named;
const _: fn(Builtin) -> Vec<u8> = Builtin::pixels;

implements!(DrawList: Clone + Debug + Default + Plain);
const _: fn(&DrawList) -> &[Quad] = DrawList::quads;
const _: fn(&DrawList) -> &[Batch] = DrawList::batches;

implements!(Quad: Copy + Plain + Pod + Value + Zeroable);
fn _quad(it: Quad) {
    let Quad { x, y, z, colors, uv } = it;
    is::<[f32; 4]>(x);
    is::<[f32; 4]>(y);
    is::<[f32; 4]>(z);
    is::<[[u8; 4]; 2]>(colors);
    is::<[u16; 4]>(uv);
}
const _: [u16; 4] = Quad::WHOLE;

implements!(Sprite: Eq + Plain + Value);
fn _sprite(it: Sprite) {
    match it {
        Sprite::Disc => {}
        Sprite::Builtin(field_0) => {
            is::<Builtin>(field_0);
        }
        Sprite::Named(field_0) => {
            is::<String>(field_0);
        }
    }
}

implements!(View: Plain + Value);
fn _view(it: View) {
    let View { unit_radius, tint, blend, hidden, .. } = it;
    is::<Option<f32>>(unit_radius);
    is::<[f32; 4]>(tint);
    is::<Blend>(blend);
    is::<Vec<bool>>(hidden);
}
const _: fn(f32) -> View = View::planar;
const _: fn([f32; 3], [f32; 3], f32) -> View = View::orthographic;
const _: fn([f32; 3], [f32; 3], [f32; 3], f32) -> View = View::perspective;

implements!(Effect: Clone + Debug + Plain);
const _: fn(&System) -> Result<Effect, CoreError> = Effect::new;
const _: fn(&str) -> Result<Effect, CoreError> = Effect::from_json;
const _: fn(&Effect) -> &System = Effect::system;
const _: fn(&Effect) -> &Projection = Effect::projection;
const _: fn(&Effect) -> &[Sprite] = Effect::sprites;
const _: fn(&Effect) -> f32 = Effect::unit_radius;
const _: fn(&Effect) -> f64 = Effect::reach_ms;
const _: fn(&Effect) -> usize = Effect::draw_calls;
const _: fn(&Effect, usize, f64) -> Vec<[[f32; 3]; 2]> = Effect::outline;

implements!(Particle: Copy + Plain + Pod + Value + Zeroable);
fn _particle(it: Particle) {
    let Particle { position, velocity, color, size, opacity, stretch, age_ms, life, emitter, .. } = it;
    is::<[f32; 3]>(position);
    is::<[f32; 3]>(velocity);
    is::<[f32; 3]>(color);
    is::<f32>(size);
    is::<f32>(opacity);
    is::<f32>(stretch);
    is::<f32>(age_ms);
    is::<f32>(life);
    is::<u32>(emitter);
}

implements!(PlayOptions: Copy + Default + Plain + Value);
fn _play_options(it: PlayOptions) {
    let PlayOptions { seed, max_particles, prewarm, periodic, leave_behind, .. } = it;
    is::<Seed>(seed);
    is::<u32>(max_particles);
    is::<bool>(prewarm);
    is::<bool>(periodic);
    is::<bool>(leave_behind);
}
const _: fn(u64) -> PlayOptions = PlayOptions::seeded;
const _: fn(u64) -> PlayOptions = PlayOptions::preview;

implements!(Pose: Copy + Default + Plain + Value);
fn _pose(it: Pose) {
    let Pose { position, rotation, scale, anchor } = it;
    is::<[f32; 3]>(position);
    is::<[f32; 4]>(rotation);
    is::<f32>(scale);
    is::<[f32; 3]>(anchor);
}

implements!(Seed: Copy + Eq + Plain + Value);
fn _seed(it: Seed) {
    match it {
        Seed::Given(field_0) => {
            is::<u64>(field_0);
        }
        Seed::Fresh(field_0) => {
            is::<u64>(field_0);
        }
    }
}

implements!(Simulator: Debug + Plain);
const _: fn(&Simulator, &View, &mut DrawList) = Simulator::draw;
const _: fn(&Simulator, &mut Vec<Particle>) = Simulator::capture;
const _: fn(&Simulator) -> Vec<Particle> = Simulator::particles;
const _: fn(&mut Simulator, Pose) = Simulator::set_pose;
const _: fn(&mut Simulator, Pose) = Simulator::teleport;
const _: fn(&mut Simulator, f32) = Simulator::set_emission_scale;
const _: fn(&mut Simulator, u32) = Simulator::set_max_particles;
const _: fn(&mut Simulator) = Simulator::stop;
const _: fn(&Effect, PlayOptions) -> Simulator = Simulator::new;
const _: fn(&Effect, PlayOptions, f64) -> Simulator = Simulator::starting_at;
const _: fn(&Simulator) -> &Effect = Simulator::effect;
const _: fn(&Simulator) -> f64 = Simulator::clock_ms;
const _: fn(&mut Simulator, f64) = Simulator::step;
const _: fn(&mut Simulator, f64) = Simulator::seek;
const _: fn(&mut Simulator) = Simulator::reset;
const _: fn(&mut Simulator, Seed) = Simulator::reset_with;
const _: fn(&Simulator) -> usize = Simulator::live_count;
fn _live_counts(it: &Simulator) -> impl Iterator<Item = usize> {
    Simulator::live_counts(it)
}
const _: fn(&Simulator) -> bool = Simulator::is_finished;
