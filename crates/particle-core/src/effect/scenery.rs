//! The floor and the colliders as solids, which previews draw to show how an effect sits in a scene.

use super::assets::{CUBE, SPHERE};
use crate::math::{clamp_to_f32, clamp_to_vec3, direction};
use crate::model::{Collider, ColliderShape, Forces, System};
use crate::order::sort_few;
use glam::Vec3;

/// Dark enough for added light to show against it, and light enough for smoke.
const FLOOR_COLOR: [u8; 4] = [82, 84, 92, 255];
const SOLID_COLOR: [u8; 4] = [156, 148, 138, 255];

/// As fractions of the field's largest extent: half a plane's side, half its thickness, and how far every surface is
/// sunk so that what lies exactly on it shows.
const PLANE_REACH: f32 = 0.75;
const PLANE_THICKNESS: f32 = 0.02;
const SINK: f32 = 0.001;

/// A plane whose normal rises by more than this is the floor.
const LEVEL: f32 = 0.99;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Prop {
    /// An index into the effect's meshes.
    pub mesh: u32,
    pub position: Vec3,
    /// Where the mesh's x, y and z go.
    pub axes: [Vec3; 3],
    pub color: [u8; 4],
    /// Whether its y is a plane's open side. Seen from the other, it would hide the effect.
    pub is_plane: bool,
}

/// Each distinct collider of a 3D system, by mesh. If none is a floor, there is one at the bottom of the field.
pub(super) fn props(system: &System) -> Vec<Prop> {
    props_among(system, std::iter::once(&system.forces).chain(system.emitters.iter().map(|emitter| &emitter.forces)))
}

/// The same, with these forces in place of the system's.
pub(crate) fn props_among<'a>(system: &System, forces: impl Iterator<Item = &'a Forces>) -> Vec<Prop> {
    let field = clamp_to_vec3(system.extents(), false);
    let mut props = Vec::new();
    for collider in forces.flat_map(|forces| forces.colliders.iter().flatten()) {
        let prop = Prop::new(collider, field);
        if !props.contains(&prop) {
            props.push(prop);
        }
    }
    if !props.iter().any(|prop| prop.color == FLOOR_COLOR) {
        props.push(Prop::new(&Collider::default(), field));
    }
    sort_few(&mut props, |a, b| a.mesh.cmp(&b.mesh));
    props
}

impl Prop {
    fn new(collider: &Collider, field: Vec3) -> Self {
        let position = clamp_to_vec3(collider.position, false);
        let largest = field.max_element();
        let sink = largest * SINK;
        let solid = |mesh, half: Vec3| {
            let axes = Vec3::AXES.map(|axis| axis * (half - sink).max(Vec3::splat(sink)));
            Self { mesh, position, axes, color: SOLID_COLOR, is_plane: false }
        };
        match collider.shape {
            ColliderShape::Sphere => solid(SPHERE, Vec3::splat(collider.radius.map_or(1.0, clamp_to_f32))),
            ColliderShape::Box => solid(CUBE, clamp_to_vec3(collider.size.unwrap_or([1.0; 3]), false) / 2.0),
            ColliderShape::Plane => {
                let normal = direction(collider.normal, false, Vec3::Y);
                let right = Vec3::Y.cross(normal).try_normalize().unwrap_or(Vec3::X);
                let middle = field / 2.0;
                let thickness = largest * PLANE_THICKNESS;
                let reach = largest * PLANE_REACH;
                Self {
                    mesh: CUBE,
                    position: middle - normal * ((middle - position).dot(normal) + thickness + sink),
                    axes: [right * reach, normal * thickness, right.cross(normal) * reach],
                    color: if normal.y > LEVEL { FLOOR_COLOR } else { SOLID_COLOR },
                    is_plane: true,
                }
            }
        }
    }
}
