//! Loading an effect, and what can be asked of it.

use crate::atlas::Atlas;
use crate::boundary::{Tagged, fill, put, slice};
use crate::handles::Handles;
use crate::status::{Failure, Outcome, ParticleStatus, bad_argument, c_string, guard};
use particle_core::Effect;
use particle_core::model::Param;
use particle_render::Sprites;
use particle_render::backend::Model;
use std::ffi::{CString, c_char, c_void};
use std::sync::OnceLock;

/// A compiled system, with its sprites and meshes. It never changes, so any threads may share it.
pub struct ParticleEffect {}

pub struct Loaded {
    pub effect: Effect,
    pub sprites: Sprites,
    atlas: OnceLock<Atlas>,
    emitters: Vec<CString>,
    params: Vec<CString>,
    warnings: Vec<CString>,
}

pub static EFFECTS: Handles<ParticleEffect, Loaded> = Handles::new("effect");

impl Loaded {
    pub fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(&self.effect, &self.sprites))
    }

    pub fn model(&self, index: u32) -> Outcome<&Model> {
        item(self.effect.meshes(), index, "mesh").map(|_| &**self.sprites.mesh(index))
    }
}

pub fn item<'a, T>(items: &'a [T], index: u32, noun: &str) -> Outcome<&'a T> {
    let missing = || bad_argument(format!("there is no {noun} {index}; use an index below {}", items.len()));
    items.get(index as usize).map_or_else(missing, Ok)
}

/// Compiles the bytes of a `system.json`, and loads its sprites and meshes.
///
/// `read_file` is called, before this returns, for each file that the system may mean. The path is from the system's
/// folder, has `/` between its parts, and never leads out. It returns the bytes and sets `length`, or returns null if
/// there is no such file, which is usual. They need last only until it is next called, or this returns. It may itself be
/// null. A file that is missing or damaged is a warning, and not an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_load(
    json: *const c_char,
    json_length: usize,
    read_file: Option<
        unsafe extern "C" fn(user: *mut c_void, path: *const c_char, length: *mut usize) -> *const c_void,
    >,
    user: *mut c_void,
    effect: *mut *mut ParticleEffect,
) -> ParticleStatus {
    let read = |path: &str| {
        let mut length = 0;
        let path = CString::new(path).ok()?;
        // SAFETY: the callback keeps to what is said above.
        let bytes = unsafe { read_file?(user, path.as_ptr(), &mut length) };
        (!bytes.is_null()).then(|| unsafe { slice(bytes.cast::<u8>(), length, "bytes") }.ok().map(Vec::from))?
    };
    guard(|| unsafe {
        let json = slice(json.cast::<u8>(), json_length, "json")?;
        put(effect, "effect", || Ok(EFFECTS.add(load(json, read)?)))
    })
}

fn load(json: &[u8], read: impl FnMut(&str) -> Option<Vec<u8>>) -> Outcome<Loaded> {
    let bad_system = |message| Failure(ParticleStatus::BadSystem, message);
    let effect = Effect::from_bytes(json).map_err(|error| bad_system(error.to_string()))?;
    let (sprites, problems) = Sprites::load_with(&effect, read);
    let system = effect.system();
    Ok(Loaded {
        emitters: system.emitters.iter().map(|emitter| c_string(&emitter.name)).collect(),
        params: system.params.iter().map(|param| c_string(&param.name)).collect(),
        warnings: sprites.warnings(&problems).map(|(_, warning)| c_string(&warning)).collect(),
        atlas: OnceLock::new(),
        effect,
        sprites,
    })
}

/// Frees an effect, and the texts, pixels and meshes that it has given. Its plays go on.
#[unsafe(no_mangle)]
pub extern "C" fn particle_effect_free(effect: *mut ParticleEffect) -> ParticleStatus {
    guard(|| EFFECTS.free(effect))
}

/// What an effect is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleEffectInfo {
    pub size: u32,
    /// 2 or 3.
    pub dimensions: u32,
    /// The field's width, height and depth.
    pub field: [f32; 3],
    /// The length of its longest side, once it is placed at a scale of 1.
    pub world_size: f32,
    /// Of a one-shot, or of one cycle.
    pub duration_ms: u32,
    /// 1 if it loops.
    pub loops: u32,
    /// The most particles that it can have alive, less those that a game emits.
    pub max_particles: u32,
    /// The most quads that those can make.
    pub max_quads: u32,
    pub emitter_count: u32,
    pub param_count: u32,
    pub sprite_count: u32,
    pub mesh_count: u32,
    pub warning_count: u32,
}

// SAFETY: each starts with its size, and holds only numbers and pointers.
unsafe impl Tagged for ParticleEffectInfo {}
unsafe impl Tagged for ParticleParam {}

/// Describes an effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_info(
    effect: *const ParticleEffect,
    info: *mut ParticleEffectInfo,
) -> ParticleStatus {
    let describe = || {
        let Loaded { effect, warnings, .. } = &*EFFECTS.get(effect)?;
        let system = effect.system();
        Ok(ParticleEffectInfo {
            size: 0,
            dimensions: if system.is_planar() { 2 } else { 3 },
            field: system.extents().map(|extent| extent as f32),
            world_size: system.extents().into_iter().fold(1.0, f64::max) as f32 * effect.pose_at([0.0; 3]).scale,
            duration_ms: *system.duration_ms,
            loops: system.looping.into(),
            max_particles: effect.projection().total.try_into().unwrap_or(u32::MAX),
            max_quads: effect.projection().quads.try_into().unwrap_or(u32::MAX),
            emitter_count: system.emitters.len() as u32,
            param_count: system.params.len() as u32,
            sprite_count: effect.sprites().len() as u32,
            mesh_count: effect.meshes().len() as u32,
            warning_count: warnings.len() as u32,
        })
    };
    guard(|| unsafe { fill(info, "info", describe) })
}

/// Gives the name of the emitter that a particle or an event has the index of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_emitter(
    effect: *const ParticleEffect,
    index: u32,
    name: *mut *const c_char,
) -> ParticleStatus {
    let find = || Ok(item(&EFFECTS.get(effect)?.emitters, index, "emitter")?.as_ptr());
    guard(|| unsafe { put(name, "name", find) })
}

/// Says why a sprite or a mesh could not be used. Show these to the game's developer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_warning(
    effect: *const ParticleEffect,
    index: u32,
    message: *mut *const c_char,
) -> ParticleStatus {
    let find = || Ok(item(&EFFECTS.get(effect)?.warnings, index, "warning")?.as_ptr());
    guard(|| unsafe { put(message, "message", find) })
}

/// One number.
pub const PARTICLE_PARAM_NUMBER: u32 = 0;
/// A place in the game's world.
pub const PARTICLE_PARAM_POINT: u32 = 1;
/// Three numbers that no placement changes.
pub const PARTICLE_PARAM_VECTOR: u32 = 2;
/// sRGB, from 0 to 1.
pub const PARTICLE_PARAM_COLOR: u32 = 3;
/// It follows from others, and cannot be set.
pub const PARTICLE_PARAM_DERIVED: u32 = 4;

/// A value that a game sets.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleParam {
    pub size: u32,
    /// One of `PARTICLE_PARAM_*`.
    pub kind: u32,
    pub name: *const c_char,
    /// A number's range. An end that it lacks is infinite.
    pub min: f64,
    pub max: f64,
}

/// Describes a parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_effect_param(
    effect: *const ParticleEffect,
    index: u32,
    param: *mut ParticleParam,
) -> ParticleStatus {
    let describe = || {
        let loaded = EFFECTS.get(effect)?;
        let param = item(&loaded.effect.system().params, index, "parameter")?;
        let kind = match param {
            Param { default: Some(_), .. } => PARTICLE_PARAM_NUMBER,
            Param { point: Some(_), .. } => PARTICLE_PARAM_POINT,
            Param { vector: Some(_), .. } => PARTICLE_PARAM_VECTOR,
            Param { color: Some(_), .. } => PARTICLE_PARAM_COLOR,
            _ => PARTICLE_PARAM_DERIVED,
        };
        let (min, max) = (param.min.unwrap_or(f64::NEG_INFINITY), param.max.unwrap_or(f64::INFINITY));
        Ok(ParticleParam { size: 0, kind, name: loaded.params[index as usize].as_ptr(), min, max })
    };
    guard(|| unsafe { fill(param, "param", describe) })
}
