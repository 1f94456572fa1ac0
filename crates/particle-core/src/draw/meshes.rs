//! Fills the stream of meshes.

use super::instance::{Faces, MeshBatch, MeshInstance, MeshPass};
use super::orientation::Placed;
use super::quads::pack;
use super::shading::{Shading, in_pixels};
use super::sort::depth_key;
use super::{QuadBuilder, View};
use crate::effect::form::{MeshLook, Orientation};
use crate::effect::scenery::Prop;
use crate::model::Blend;
use crate::sim::capture::LiveBlock;
use crate::sim::pose::Transform;
use crate::simd::{Vec3x4, lanes, max, min};
use crate::{MaterialParams, Simulator};
use wide::{f32x4, i32x4};

/// How far a mesh's texture is taken to stretch, in diameters. It is 1 on a cube's face, and π round a sphere.
const TEXTURE_SPAN: f32 = 1.5;
/// A mesh with a smaller radius is left out, since its normals would round to nothing.
const LEAST_RADIUS: f32 = 1e-9;

#[derive(Clone, Debug, Default)]
pub(super) struct Meshes {
    pub instances: Vec<MeshInstance>,
    /// One for each instance.
    pub shading: Vec<Shading>,
    pub batches: Vec<MeshBatch>,
    /// The buffers that sorting reuses: each depth's key above its index, and the instances as they were.
    order: Vec<u64>,
    unsorted: Vec<(MeshInstance, Shading)>,
}

impl Meshes {
    pub fn clear(&mut self) {
        self.instances.clear();
        self.shading.clear();
        self.batches.clear();
    }

    /// Puts the batches in drawing order.
    pub fn finish(&mut self) {
        self.batches.sort_unstable_by_key(|batch| (batch.pass, batch.instances.start, batch.faces as u8));
    }

    /// Orders the instances from `first` on, from far to near.
    fn sort_by_depth(&mut self, first: usize, view: &View) {
        let key = |(instance, index): (&MeshInstance, u64)| {
            let centre = instance.rows.map(|row| row[3]).into();
            u64::from(depth_key(centre, view.eye.unwrap_or_default(), view.forward)) << 32 | index
        };
        self.order.clear();
        self.order.extend(self.instances[first..].iter().zip(0..).map(key));
        self.order.sort_unstable();
        self.unsorted.clear();
        self.unsorted.extend(self.instances.drain(first..).zip(self.shading.drain(first..)));
        for &key in &self.order {
            let (instance, shading) = self.unsorted[key as u32 as usize];
            self.instances.push(instance);
            self.shading.push(shading);
        }
    }

    /// Adds the floor and the colliders.
    pub fn add_scenery(&mut self, simulator: &Simulator, view: &View) {
        for props in simulator.effect.0.scenery().chunk_by(|a, b| a.mesh == b.mesh) {
            let first = self.instances.len();
            self.instances
                .extend(props.iter().filter_map(|prop| prop_instance(prop, simulator.transform.as_ref(), view)));
            self.shading.resize(self.instances.len(), Shading::PLAIN);
            if self.instances.len() > first {
                self.batches.push(opaque(first..self.instances.len(), props[0].mesh));
            }
        }
    }
}

/// A batch that is lit, and has no sprite.
fn opaque(instances: std::ops::Range<usize>, mesh: u32) -> MeshBatch {
    MeshBatch {
        instances,
        mesh,
        sprite: None,
        pass: MeshPass::Opaque,
        faces: Faces::Both,
        blend: Blend::Alpha,
        intensity: 1.0,
        additive: 0.0,
        soft: 0.0,
        material: MaterialParams::default().for_mesh(1.0),
    }
}

/// `None` for a plane that is seen from behind.
fn prop_instance(prop: &Prop, transform: Option<&Transform>, view: &View) -> Option<MeshInstance> {
    let position = transform.map_or(prop.position, |transform| transform.point(prop.position));
    let [mut x, y, z] = prop.axes.map(|axis| transform.map_or(axis, |transform| transform.vector(axis)));
    let sight = view.eye.map_or(view.forward, |eye| position - eye);
    if y.length() < LEAST_RADIUS || prop.is_plane && y.normalize().dot(sight.normalize_or_zero()) > 1e-3 {
        return None;
    }
    if x.dot(y.cross(z)) < 0.0 {
        x = -x;
    }
    let rows = [0, 1, 2].map(|row| [x[row], y[row], z[row], position[row]]);
    Some(MeshInstance { rows, color: prop.color, reserved: [0; 3] })
}

impl QuadBuilder<'_> {
    #[inline(never)]
    pub(super) fn meshes(&self, mesh: &MeshLook, orientation: Orientation, meshes: &mut Meshes) {
        let look = self.look;
        let first = meshes.instances.len();
        self.simulator.for_each_live_block(self.emitter, |live| self.instances(live, orientation, meshes));
        if meshes.instances.len() == first {
            return;
        }
        let batch = MeshBatch {
            sprite: look.has_sprite.then_some(look.sprite),
            intensity: look.intensity,
            material: mesh.material,
            ..opaque(first..meshes.instances.len(), mesh.index)
        };
        if mesh.is_opaque {
            return meshes.batches.push(batch);
        }
        let blend = look.blend.unwrap_or_default();
        if blend == Blend::Alpha {
            meshes.sort_by_depth(first, self.view);
        }
        // With quads between its two sides, what is inside a shield or a funnel is seen through its front.
        let top_layer = self.simulator.effect.0.top_quad_layer;
        let sides = [(Faces::Back, look.layer > top_layer), (Faces::Front, look.layer >= top_layer)];
        meshes.batches.extend(sides.map(|(faces, is_over_quads)| MeshBatch {
            pass: if is_over_quads { MeshPass::AfterQuads } else { MeshPass::BeforeQuads },
            faces,
            blend,
            additive: look.additive,
            soft: self.soft(false),
            ..batch.clone()
        }));
    }

    #[inline(always)]
    fn instances(&self, live: &LiveBlock, orientation: Orientation, meshes: &mut Meshes) {
        let look = self.look;
        let roll = look.turn.as_ref().map(|turn| turn.at(live.draws, self.spin_time(live)));
        let Placed { mut centre, basis: [x, y, z] } = self.place(live, orientation, roll);
        let radius = live.visuals.size * self.unit_radius;
        let mut half = Vec3x4::splat(look.hull.scale) * radius;
        if look.is_stretched() {
            let speed = live.state.velocity.dot(live.state.velocity).sqrt();
            let streak = speed * min(look.streak_seconds.into(), live.state.age()) * 0.5;
            half.y = half.y * look.stretch.max(1.0) + streak;
            centre = centre - y * streak;
        }
        // A mirrored pose must not turn the faces inside out.
        let handedness = live.transform.map_or(f32x4::ONE, |transform| transform.handedness());
        let [x, y, z] = [x * (half.x * handedness), y * half.y, z * half.z];

        let rgba = pack(self.tinted(&live.visuals));
        let is_clear = (rgba >> 24_i32).simd_eq(i32x4::ZERO).to_bitmask();
        let longest = max(half.x, max(half.y, half.z));
        let reach = centre.x.abs() + centre.y.abs() + centre.z.abs() + longest;
        let is_sized = radius.simd_gt(f32x4::splat(LEAST_RADIUS)) & reach.simd_lt(f32x4::splat(1e18));
        let shown = live.alive & is_sized.to_bitmask() & !is_clear;

        let rows = [
            f32x4::transpose([x.x, y.x, z.x, centre.x]),
            f32x4::transpose([x.y, y.y, z.y, centre.y]),
            f32x4::transpose([x.z, y.z, z.z, centre.z]),
        ];
        let colors = rgba.to_array();
        let spans = (longest * (2.0 * TEXTURE_SPAN)).to_array();
        let pixel = self.view.pixel_at(centre).to_array();
        let erosion = self.erosion(live.state.life).to_array();
        for lane in lanes(shown) {
            let rows = [rows[0][lane].to_array(), rows[1][lane].to_array(), rows[2][lane].to_array()];
            meshes.instances.push(MeshInstance { rows, color: colors[lane].to_le_bytes(), reserved: [0; 3] });
            let shading = if look.is_animated { self.shading_of(live, lane) } else { Shading::PLAIN };
            let pixels = [in_pixels(spans[lane], pixel[lane]); 2];
            meshes.shading.push(Shading { pixels, erosion: [erosion[lane]; 2], ..shading });
        }
    }
}
