//! `ParticleNativeEffect`: a system, with its atlas and its meshes.

use crate::gdextension::{Argument, Arguments, Class, Method, Variant};
use particle_core::Effect;
use particle_render::Sprites;
use particle_render::packed::{Merged, Packed};
use serde_json::{Value, json};
use std::sync::Arc;

/// Godot's limit.
const LONGEST_SIDE: u32 = 16_384;

pub struct Loaded {
    pub effect: Effect,
    pub packed: Packed,
}

#[derive(Default)]
pub struct NativeEffect(Option<Arc<Loaded>>);

impl Class for NativeEffect {
    const NAME: &str = "ParticleNativeEffect";
    const METHODS: &[(&str, Method<Self>)] = &[("open", Self::open), ("atlas", Self::atlas), ("mesh", Self::mesh)];
}

impl NativeEffect {
    pub fn loaded(&self) -> Result<&Arc<Loaded>, String> {
        self.0.as_ref().ok_or_else(|| "the effect is not open".into())
    }

    /// Takes the bytes of a system, and a callable that gives the bytes at a path, or null. Gives a description as JSON,
    /// which has only `warnings` if it cannot be played.
    fn open(&mut self, arguments: &mut Arguments) -> Result<Variant, String> {
        let (file, read): (Vec<u8>, _) = (arguments.take()?, arguments.variant()?);
        let description = self.load(&file, read).unwrap_or_else(|reason| json!({"warnings": [reason]}));
        Ok(description.to_string().as_str().into())
    }

    fn load(&mut self, file: &[u8], read: &Variant) -> Result<Value, String> {
        let effect = Effect::from_bytes(file).map_err(|error| error.to_string())?;
        let (sprites, problems) = Sprites::load_with(&effect, |path| Vec::of(&read.call("call", Some(&path.into()))));
        let packed = Packed::new(&[&sprites], LONGEST_SIDE).map_err(|error| error.to_string())?;
        let system = effect.system();
        let is_bound = |field| system.emitters.iter().any(|emitter| emitter.binds(field));
        let is_lit = effect.materials().iter().any(|material| material.lit > 0.0) || is_bound("/material/lit");
        let description = json!({
            "warnings": Vec::from_iter(sprites.warnings(&problems).map(|(_, warning)| warning)),
            "side": system.extents().into_iter().fold(1.0, f64::max),
            "world_size": system.placement.world_size,
            "projection": effect.projection().total,
            "params": system.params,
            "emitters": Vec::from_iter(system.emitters.iter().map(|emitter| &emitter.name)),
            "atlas_size": packed.size,
            "has_materials": effect.materials().len() > 1,
            "is_lit": is_lit,
        });
        self.0 = Some(Arc::new(Loaded { effect, packed }));
        Ok(description)
    }

    fn atlas(&mut self, _: &mut Arguments) -> Result<Variant, String> {
        Ok(self.loaded()?.packed.texels[..].into())
    }

    /// Takes a mesh's id and one of `Mesh.ArrayType`, and gives that array's bytes. `UV2.x` is the vertex's picture.
    fn mesh(&mut self, arguments: &mut Arguments) -> Result<Variant, String> {
        let (id, array): (i64, i64) = (arguments.take()?, arguments.take()?);
        let model = self.loaded()?.packed.models.get(id as usize).ok_or("there is no such mesh")?;
        let Merged { vertices, pictures, triangles } = Merged::new(model);
        let floats: Vec<f32> = match array {
            0 => vertices.iter().flat_map(|vertex| vertex.position).collect(),
            1 => vertices.iter().flat_map(|vertex| vertex.normal).collect(),
            3 => vertices.iter().flat_map(|vertex| vertex.color).map(|channel| f32::from(channel) / 255.0).collect(),
            4 => vertices.iter().flat_map(|vertex| vertex.uv).collect(),
            5 => pictures.iter().flat_map(|&picture| [picture, 0.0]).collect(),
            // Godot's front faces are clockwise.
            _ => triangles.iter().flat_map(|&[a, b, c]| [a, c, b]).map(f32::from_bits).collect(),
        };
        Ok(bytemuck::cast_slice::<_, u8>(&floats).into())
    }
}
