//! Which parts of an emitter are its author's, and which are in use.

use particle_core::Builtin;
use particle_core::model::{Emission, Emitter, Look, MeshShape, Shape, Whole};

/// The keys of the fields that a beam uses, besides its name, its `beam`, its look and its material.
pub const BEAM_KEYS: &[&str] = &["emission", "lifetimeMs", "lifetimeSpread", "seed"];

/// An emitter less the stand-in that a beam gives itself for base players.
pub fn authored(emitter: &Emitter) -> Emitter {
    let mut authored = emitter.clone();
    if emitter.beam.is_some() {
        let plain = Emitter::new("", Emission::rate(0.0), 0.0);
        authored.position = plain.position;
        authored.direction = plain.direction;
        authored.speed = plain.speed;
        authored.particle.stretch = None;
    }
    authored
}

/// Whether it is drawn as a strip or as beams, and so not as billboards.
pub fn is_band(emitter: &Emitter) -> bool {
    emitter.beam.is_some() || emitter.particle.strip == Some(true)
}

/// The mesh that its particles are born from, if it has one that is in use.
pub fn shape_mesh(emitter: &Emitter, planar: bool) -> Option<&MeshShape> {
    emitter.extent.mesh.as_ref().filter(|_| emitter.shape == Shape::Sphere && !planar)
}

/// The grid of the built-in sheet that has the name of a look's sprite.
pub fn sheet_grid(look: &Look) -> Option<[Whole<u32>; 2]> {
    Some(Builtin::named(look.sprite.as_ref()?)?.grid()?.map(Whole))
}

/// The names of its sprite, its trail's sprite and its erosion map.
pub fn pictures(emitter: &Emitter) -> impl Iterator<Item = &String> {
    [&emitter.particle.sprite, &emitter.particle.trail_sprite, &emitter.material.erode_map].into_iter().flatten()
}

/// The same, to change.
pub fn pictures_mut(emitter: &mut Emitter) -> impl Iterator<Item = &mut String> {
    let look = &mut emitter.particle;
    [&mut look.sprite, &mut look.trail_sprite, &mut emitter.material.erode_map].into_iter().flatten()
}
