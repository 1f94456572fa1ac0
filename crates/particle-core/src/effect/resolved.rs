//! What an emitter's fields come to, for tools that describe or transform it.

use super::appearance::{Appearance, Lives};
use super::assets::Assets;
use super::form::Aim;
use super::mesh_region::MeshRegion;
use crate::model::Emitter;
use crate::random::{Draws, hash_combine};

/// The births that are tried before a mesh is taken to enclose nothing.
const VOLUME_TRIES: u64 = 8;

/// The choices that several of an emitter's fields make together. It may change in any release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resolved {
    /// Whether its particles are drawn as meshes.
    pub is_mesh: bool,
    /// Whether those are opaque.
    pub is_opaque: bool,
    /// How far lights shade it, from 0 to 1.
    pub lit: f32,
    /// The direction of each mesh's top or each turned quad's front, if they all share one.
    pub fixed_aim: Option<[f32; 3]>,
    /// Whether that direction comes from each particle's motion or place instead.
    pub has_own_aim: bool,
}

#[doc(hidden)]
impl Emitter {
    /// How its particles are drawn.
    pub fn resolved(&self, planar: bool) -> Resolved {
        let look = Appearance::new(self, planar, Lives::default(), &mut Assets::new(planar));
        let aim = look.orientation.map(|orientation| orientation.aim);
        Resolved {
            is_mesh: look.mesh.is_some(),
            is_opaque: look.mesh.as_ref().is_some_and(|mesh| mesh.is_opaque),
            lit: look.mesh.map_or(self.material.lit.unwrap_or(0.0) as f32, |mesh| mesh.material.lit),
            fixed_aim: if let Some(Aim::Fixed(direction)) = aim { Some(direction.into()) } else { None },
            has_own_aim: matches!(aim, Some(Aim::Velocity | Aim::Outward | Aim::Launch)),
        }
    }

    /// Whether its particles are born inside a mesh. If that encloses nothing, they are born on its surface instead.
    pub fn is_born_inside_mesh(&self) -> bool {
        // Only a birth on the surface has a normal.
        let is_inside = |region: &MeshRegion, attempt| region.sample(Draws(hash_combine(0, attempt)), 0.5).1.is_none();
        MeshRegion::new(self, false).is_some_and(|region| (0..VOLUME_TRIES).any(|attempt| is_inside(&region, attempt)))
    }
}
