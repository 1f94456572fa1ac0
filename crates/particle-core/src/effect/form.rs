//! A particle as a thing in 3D: its mesh, the way that it is turned, and the room that it takes up.

use super::assets::Assets;
use super::material::MaterialParams;
use crate::math::{clamp_to_f32, clamp_to_vec3, direction};
use crate::mesh::Builtin;
use crate::model::{Blend, Emitter, Face, Plane};
use glam::Vec3;

/// No axis is scaled by less than this, so that a flattened mesh still has normals.
const FLATTEST: f32 = 1e-3;
/// Half the thickness of a quad that lies on a surface, in radii. It keeps the two apart in a depth buffer.
const CARD_THICKNESS: f32 = 0.04;

/// What a mesh's top, or a quad's front, points along.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Velocity,
    /// Away from the emitter's centre.
    Outward,
    /// The way that it was launched.
    Launch,
    Fixed(Vec3),
    /// No way in particular: it turns over about an axis of its own.
    Tumbling,
}

/// How a particle is turned, if it does not face the viewer or lie in a plane.
#[derive(Clone, Copy)]
pub(crate) struct Orientation {
    pub aim: Aim,
    /// In turns a second. Unless it is tumbling, that is about its aim.
    pub spin: Option<f32>,
}

impl Orientation {
    /// Every mesh has one.
    pub(super) fn new(emitter: &Emitter, is_mesh: bool) -> Option<Self> {
        let look = &emitter.particle;
        let spin = look.spin3d.map(|degrees| clamp_to_f32(degrees) / 360.0);
        let is_stretched = look.stretch > Some(1.0) || look.streak_ms > Some(0.0);
        let aim = match (look.face, look.plane) {
            (Some(Face::Velocity), _) => Aim::Velocity,
            (Some(Face::Outward), _) if emitter.outward && emitter.extent.mesh.is_some() => Aim::Launch,
            (Some(Face::Outward), _) => Aim::Outward,
            (Some(Face::Direction), _) => Aim::Fixed(direction(look.face_direction, false, Vec3::Y)),
            _ if !is_mesh && spin.is_none() => return None,
            (None, Some(Plane::Xz)) => Aim::Fixed(Vec3::Y),
            (None, Some(Plane::Xy)) => Aim::Fixed(Vec3::Z),
            (None, Some(Plane::Yz)) => Aim::Fixed(Vec3::X),
            (None, None) if is_mesh && is_stretched => Aim::Velocity,
            (None, None) if spin.is_some() => Aim::Tumbling,
            (None, None) => Aim::Fixed(Vec3::Y),
        };
        Some(Self { aim, spin })
    }
}

/// How an emitter's meshes are drawn.
pub(crate) struct MeshLook {
    pub name: String,
    /// That name's index in the effect's meshes.
    pub index: u32,
    pub is_opaque: bool,
    pub material: MaterialParams,
    /// Whether it may read a texture or erode, and so needs shading for each instance.
    pub is_textured: bool,
}

impl MeshLook {
    /// Its material is plain until it is updated.
    pub(super) fn new(name: &str, emitter: &Emitter, assets: &mut Assets) -> Self {
        let look = &emitter.particle;
        let has_soft_parts = look.sprite.is_some()
            || emitter.material.erode_curve.is_some()
            || emitter.material.fresnel > Some(0.0)
            || emitter.material.soft > Some(0.0);
        let is_opaque = match (emitter.material.additive, look.blend) {
            (Some(share), _) => share == 0.0 && !has_soft_parts,
            (None, Some(blend)) => blend == Blend::Alpha && !has_soft_parts,
            (None, None) => true,
        };
        let is_textured =
            Builtin::named(name).is_none() || look.sprite.is_some() || emitter.material.erode_curve.is_some();
        let name = Builtin::named(name).filter(|_| !is_opaque).map_or(name, |builtin| builtin.opened().name());
        Self { name: name.into(), index: assets.mesh(name), is_opaque, is_textured, material: Default::default() }
    }

    /// `material` is that of a quad in its place.
    pub(super) fn update(&mut self, emitter: &Emitter, material: MaterialParams) {
        self.material = material.for_mesh(emitter.material.lit.map_or(self.is_opaque.into(), clamp_to_f32));
    }
}

/// The box or the ellipsoid that stands for a particle against a collider.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hull {
    /// Multiplies the radius along the particle's own axes.
    pub scale: Vec3,
    /// How far the scaled shape reaches along them, in radii.
    pub reach: Vec3,
    pub is_round: bool,
    /// Whether it can only rest on its base.
    pub has_tip: bool,
}

impl Hull {
    /// `mesh` is the name of the particle's, if it is one. A quad is a card if it can be seen edge-on.
    pub(super) fn new(emitter: &Emitter, mesh: Option<&str>, is_card: bool, planar: bool) -> Self {
        let look = &emitter.particle;
        let aspect = look.aspect.map_or(1.0, clamp_to_f32);
        let scale = look.scale3d.filter(|_| !planar).map_or(Vec3::ONE, |scale| clamp_to_vec3(scale, false));
        let Some(name) = mesh else {
            let scale = Vec3::new(scale.x * aspect, scale.y, 1.0);
            let depth = if is_card { CARD_THICKNESS } else { scale.x.max(scale.y) };
            return Self { scale, reach: scale.with_z(depth), is_round: false, has_tip: false };
        };
        let builtin = Builtin::named(name);
        let measured = builtin.map_or(Vec3::ONE, |builtin| builtin.mesh().extents().into());
        let extents = look.mesh_extents.filter(|_| builtin.is_none()).map_or(measured, |it| clamp_to_vec3(it, false));
        let scale = (scale * Vec3::new(aspect, 1.0, aspect)).max(Vec3::splat(FLATTEST));
        Self {
            scale,
            reach: extents * scale,
            is_round: matches!(builtin, Some(Builtin::Sphere | Builtin::Torus | Builtin::Rock | Builtin::Shard)),
            has_tip: matches!(builtin, Some(Builtin::Cone | Builtin::OpenCone)),
        }
    }
}
