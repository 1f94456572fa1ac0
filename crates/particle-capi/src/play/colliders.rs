//! The solids of a game's world.

use super::{ParticlePlay, Play, with_play};
use crate::boundary::{Flags, Tagged, put, read, rotation, size_of_tagged, slice};
use crate::handles::Handles;
use crate::status::{Outcome, ParticleStatus, bad_argument, guard};
use particle_core::{ColliderOptions, HeightField, WorldCollider, limits};
use std::sync::Arc;

/// Ground, as heights on an even grid. It never changes, so any plays and threads may share it.
pub struct ParticleHeightField {}

static HEIGHT_FIELDS: Handles<ParticleHeightField, Arc<HeightField>> = Handles::new("height field");

/// Copies `columns` by `rows` heights, which are in rows along x, from the lowest z. `width` and `depth` are the
/// distances from the first to the last along x and z. A 2D game has one row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_height_field_new(
    heights: *const f32,
    columns: u32,
    rows: u32,
    width: f32,
    depth: f32,
    height_field: *mut *mut ParticleHeightField,
) -> ParticleStatus {
    let make = || {
        let grid = [columns as usize, rows as usize];
        let Some(count) = grid[0].checked_mul(grid[1]).filter(|&count| count <= limits::SURFACE_SAMPLES) else {
            let most = limits::SURFACE_SAMPLES;
            return bad_argument(format!(
                "{columns} by {rows} is over the limit of {most} samples; give a coarser grid"
            ));
        };
        let heights = unsafe { slice(heights, count, "heights") }?.to_vec();
        let made = HeightField::new(heights, grid, [width, depth]).or_else(|error| bad_argument(error.to_string()))?;
        Ok(HEIGHT_FIELDS.add(Arc::new(made)))
    };
    guard(|| unsafe { put(height_field, "height_field", make) })
}

/// Frees a height field. Plays that collide with it go on doing so.
#[unsafe(no_mangle)]
pub extern "C" fn particle_height_field_free(height_field: *mut ParticleHeightField) -> ParticleStatus {
    guard(|| HEIGHT_FIELDS.free(height_field))
}

/// All that is behind `position`, where `vector` is the normal.
pub const PARTICLE_SHAPE_PLANE: u32 = 0;
/// All that is within `radius` of `position`.
pub const PARTICLE_SHAPE_SPHERE: u32 = 1;
/// A box about `position`, where `vector` is its full extents.
pub const PARTICLE_SHAPE_BOX: u32 = 2;
/// All that is within `radius` of the line from `position` to `vector`.
pub const PARTICLE_SHAPE_CAPSULE: u32 = 3;
/// All that is under `height_field`, whose first sample is at `position`.
pub const PARTICLE_SHAPE_HEIGHT_FIELD: u32 = 4;

/// Uses `bounce`.
pub const PARTICLE_COLLIDER_BOUNCE: u32 = 1;
/// Uses `friction`.
pub const PARTICLE_COLLIDER_FRICTION: u32 = 2;
/// Particles die on contact.
pub const PARTICLE_COLLIDER_KILL: u32 = 4;

/// A solid. What the flags do not name is as for each emitter's first authored collider.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ParticleCollider {
    pub size: u32,
    /// Any of `PARTICLE_COLLIDER_*`.
    pub flags: u32,
    /// One of `PARTICLE_SHAPE_*`.
    pub shape: u32,
    pub position: [f32; 3],
    /// Turns it about `position`. It is a quaternion: x, y, z, w. All zero is no turn.
    pub rotation: [f32; 4],
    pub vector: [f32; 3],
    pub radius: f32,
    /// The share of the speed into it that comes back.
    pub bounce: f32,
    /// The share of the speed along it that each contact takes.
    pub friction: f32,
    pub height_field: *const ParticleHeightField,
}

// SAFETY: it starts with its size, and holds only numbers and a pointer.
unsafe impl Tagged for ParticleCollider {}

/// It is kept so that changing them each frame allocates nothing.
#[derive(Default)]
pub struct Colliders(Vec<WorldCollider>);

fn convert(given: ParticleCollider) -> Outcome<WorldCollider> {
    let ParticleCollider { position, vector, radius, .. } = given;
    let flags = Flags::new(given.flags, 2 * PARTICLE_COLLIDER_KILL - 1)?;
    let mut collider = match given.shape {
        PARTICLE_SHAPE_PLANE => WorldCollider::plane(position, vector),
        PARTICLE_SHAPE_SPHERE => WorldCollider::sphere(position, radius),
        PARTICLE_SHAPE_BOX => WorldCollider::cuboid(position, vector),
        PARTICLE_SHAPE_CAPSULE => WorldCollider::capsule(position, vector, radius),
        PARTICLE_SHAPE_HEIGHT_FIELD => {
            WorldCollider::height_field(position, Arc::clone(&*HEIGHT_FIELDS.get(given.height_field)?))
        }
        other => return bad_argument(format!("there is no shape {other}; use one of PARTICLE_SHAPE_*")),
    };
    collider.rotation = rotation(given.rotation)?;
    collider.bounce = flags.has(PARTICLE_COLLIDER_BOUNCE).then_some(given.bounce);
    collider.friction = flags.has(PARTICLE_COLLIDER_FRICTION).then_some(given.friction);
    collider.kill = flags.has(PARTICLE_COLLIDER_KILL).then_some(true);
    Ok(collider)
}

/// Takes the effect's authored colliders away, as stand-ins for these.
pub const PARTICLE_COLLIDERS_REPLACE: u32 = 1;

/// Replaces the game's colliders. They stay put however the effect moves. `flags` are any of `PARTICLE_COLLIDERS_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn particle_play_set_colliders(
    play: *mut ParticlePlay,
    colliders: *const ParticleCollider,
    count: usize,
    flags: u32,
) -> ParticleStatus {
    with_play(play, |Play { simulator, colliders: Colliders(converted), .. }| {
        let mut options = ColliderOptions::default();
        options.replace = Flags::new(flags, PARTICLE_COLLIDERS_REPLACE)?.has(PARTICLE_COLLIDERS_REPLACE);
        if count > limits::WORLD_COLLIDERS {
            let most = limits::WORLD_COLLIDERS;
            return bad_argument(format!("{count} colliders are over the limit of {most}; give the nearest"));
        }
        converted.clear();
        let mut next = colliders;
        for _ in 0..count {
            converted.push(convert(unsafe { read(next, "colliders") }?)?);
            next = next.wrapping_byte_add(unsafe { size_of_tagged(next, "colliders") }?);
        }
        Ok(simulator.set_colliders(converted, &options)?)
    })
}
