//! The sprites, materials and meshes that an effect's batches index.

use super::material::MaterialParams;
use crate::sprites::Sprite;

/// The indices of the meshes that every 3D effect has, for its scenery.
pub(super) const CUBE: u32 = 0;
pub(super) const SPHERE: u32 = 1;

pub(crate) struct Assets {
    /// The first is the disc.
    pub sprites: Vec<Sprite>,
    /// The first stands for no material.
    pub materials: Vec<MaterialParams>,
    pub meshes: Vec<String>,
    /// The indices of the materials that bindings change.
    owned: Vec<usize>,
}

impl Assets {
    pub fn new(planar: bool) -> Self {
        let meshes = if planar { Vec::new() } else { vec!["cube".into(), "sphere".into()] };
        Self { sprites: vec![Sprite::Disc], materials: vec![MaterialParams::default()], meshes, owned: Vec::new() }
    }

    /// The index of a mesh, which is added if it is new.
    pub fn mesh(&mut self, name: &str) -> u32 {
        intern(&mut self.meshes, name.into(), |_| true)
    }

    /// The index of a sprite, which is added if it is new.
    pub fn sprite(&mut self, sprite: Sprite) -> u32 {
        intern(&mut self.sprites, sprite, |_| true)
    }

    /// The index of a material, which is added if it is new. One that changes nothing is 0, unless it is `needed`.
    pub fn material(&mut self, params: MaterialParams, needed: bool) -> u32 {
        intern(&mut self.materials, params, |index| index >= needed.into() && !self.owned.contains(&index))
    }

    /// The index of a new material that bindings change, and that no other emitter will be given.
    pub fn own_material(&mut self) -> u32 {
        self.materials.push(MaterialParams::default());
        self.owned.push(self.materials.len() - 1);
        self.materials.len() as u32 - 1
    }
}

fn intern<T: PartialEq>(items: &mut Vec<T>, item: T, may_share: impl Fn(usize) -> bool) -> u32 {
    let index = (0..items.len()).find(|&index| items[index] == item && may_share(index)).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    });
    index as u32
}
