//! Some effects' pictures and meshes, as the [batcher](particle_core::batcher)'s table refers to them.

use super::{Model, Sprites, Texture};
use particle_core::atlas::{Atlas, Place};
use particle_core::batcher::{MeshAsset, Texel};
use particle_core::mesh::Vertex;
use std::sync::Arc;

/// One atlas, and the meshes that go with it.
pub struct Packed {
    pub size: [u32; 2],
    /// Premultiplied, in rows from the top.
    pub texels: Vec<u8>,
    /// By [`MeshAsset::id`].
    pub models: Vec<Arc<Model>>,
    /// In the order of the sprites that were packed.
    pub indices: Vec<Index>,
}

/// One effect's part of a [`Part`](particle_core::batcher::Part).
pub struct Index {
    pub places: Vec<Texel>,
    pub meshes: Vec<MeshAsset>,
}

/// An atlas is more than a GPU takes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the sprites need a texture of {side} pixels on a side, past the limit of {limit}; scale some down")]
pub struct TooLarge {
    side: u32,
    limit: u32,
}

impl Packed {
    pub fn new(all: &[&Sprites], longest_side: u32) -> Result<Self, TooLarge> {
        let mut textures = Vec::new();
        let numbered: Vec<Vec<_>> = all
            .iter()
            .map(|sprites| pictures(sprites).map(|it| Some(intern(&mut textures, it?, is_same_picture))).collect())
            .collect();
        let atlas = Atlas::pack(&Vec::from_iter(textures.iter().map(|texture| largest_level(texture).0)));
        let size = atlas.size();
        if size[0].max(size[1]) > longest_side {
            return Err(TooLarge { side: size[0].max(size[1]), limit: longest_side });
        }
        let mut packed = Self {
            size,
            texels: vec![0; size[0] as usize * size[1] as usize * 4],
            models: Vec::new(),
            indices: Vec::new(),
        };
        textures.iter().zip(atlas.places()).for_each(|(texture, &place)| packed.paint(texture, place));

        let floats = |Place { corner, size, .. }| [corner[0], corner[1], size[0], size[1]].map(|side| side as f32);
        for (sprites, numbers) in all.iter().zip(numbered) {
            let places = numbers.into_iter().map(|it| it.map_or([0.0; 4], |it| floats(atlas.places()[it]))).collect();
            let meshes = packed.add_meshes(sprites);
            packed.indices.push(Index { places, meshes });
        }
        Ok(packed)
    }

    fn paint(&mut self, texture: &Texture, place: Place) {
        for ((size, bytes), Place { corner: [left, top], .. }) in texture.levels().zip(place.levels()) {
            for (row, texels) in bytes.chunks(size[0] as usize * 4).enumerate() {
                let first = (top as usize + row) * self.size[0] as usize + left as usize;
                self.texels[first * 4..][..texels.len()].copy_from_slice(texels);
            }
        }
    }

    fn add_meshes(&mut self, sprites: &Sprites) -> Vec<MeshAsset> {
        let mut end = sprites.textures.len();
        let asset = |model: &Arc<Model>| {
            let first = end;
            end += model.textures.len();
            let id = intern(&mut self.models, model, |a, b| std::ptr::eq(a.mesh(), b.mesh()));
            MeshAsset { id: id as u32, triangles: model.mesh().triangles().len(), pictures: first..end }
        };
        sprites.meshes.models.iter().map(asset).collect()
    }
}

/// An effect's sprites, and then each of its meshes' own pictures.
fn pictures(sprites: &Sprites) -> impl Iterator<Item = Option<&Arc<Texture>>> {
    sprites.textures.iter().chain(sprites.meshes.models.iter().flat_map(|model| &model.textures)).map(Option::as_ref)
}

fn largest_level(texture: &Texture) -> ([u32; 2], &[u8]) {
    texture.levels().next().unwrap_or_default()
}

/// Each effect loads its own copy of a picture.
fn is_same_picture(a: &Texture, b: &Texture) -> bool {
    largest_level(a) == largest_level(b)
}

/// The index of the item that is like this one, which is added if there is none.
fn intern<T>(items: &mut Vec<Arc<T>>, item: &Arc<T>, are_alike: impl Fn(&T, &T) -> bool) -> usize {
    items.iter().position(|other| Arc::ptr_eq(other, item) || are_alike(other, item)).unwrap_or_else(|| {
        items.push(item.clone());
        items.len() - 1
    })
}

/// A model that takes one draw, since each vertex says which picture it shows.
#[derive(Default)]
pub struct Merged {
    pub vertices: Vec<Vertex>,
    /// For each vertex, which of the model's pictures it shows, or −1.
    pub pictures: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

impl Merged {
    pub fn new(model: &Model) -> Self {
        let mesh = model.mesh();
        let mut merged = Self::default();
        // Each vertex's latest copy. Parts with different pictures cannot share one.
        let mut copies = vec![None; mesh.vertices().len()];
        for part in mesh.parts() {
            let picture = part.texture.map_or(-1.0, |picture| picture as f32);
            for triangle in &mesh.triangles()[part.triangles.clone()] {
                let corners = triangle.map(|index| {
                    let copy: &mut Option<usize> = &mut copies[index as usize];
                    let known = copy.filter(|&copy| merged.pictures[copy] == picture);
                    *copy.insert(known.unwrap_or_else(|| merged.push(mesh.vertices()[index as usize], picture))) as u32
                });
                merged.triangles.push(corners);
            }
        }
        merged
    }

    fn push(&mut self, vertex: Vertex, picture: f32) -> usize {
        self.vertices.push(vertex);
        self.pictures.push(picture);
        self.vertices.len() - 1
    }
}
