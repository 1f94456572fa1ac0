//! Fills the stream of meshes.

use super::instance::{Faces, MeshBatch, MeshInstance, MeshPass};
use super::mesh_stream::Meshes;
use super::orientation::Placed;
use super::quads::pack;
use super::shading::{Shading, in_pixels};
use super::{DrawList, QuadBuilder, View};
use crate::effect::form::{Aim, MeshLook, Orientation};
use crate::effect::scenery::{Prop, props_among};
use crate::model::Blend;
use crate::sim::capture::LiveBlock;
use crate::simd::{Vec3x4, lane_count, lanes, max, min};
use crate::transform::{Transform, Transform4};
use crate::{MaterialParams, Simulator};
use std::ops::Range;
use wide::{f32x4, i32x4};

/// How far a mesh's texture is taken to stretch, in diameters. It is 1 on a cube's face, and π round a sphere.
const TEXTURE_SPAN: f32 = 1.5;
/// A mesh with a smaller radius is left out, since its normals would round to nothing.
const LEAST_RADIUS: f32 = 1e-9;

impl Meshes {
    /// Adds the floor and the colliders.
    pub fn add_scenery(&mut self, simulator: &Simulator, view: &View) {
        let system = simulator.effect.system();
        let tuning = simulator.tuning().filter(|_| system.has_bindings());
        let moved = tuning.map(|tuning| props_among(system, tuning.forces()));
        for props in moved.as_deref().unwrap_or(simulator.effect.0.scenery()).chunk_by(|a, b| a.mesh == b.mesh) {
            let first = self.len();
            let instances = props.iter().filter_map(|prop| prop_instance(prop, simulator.transform.as_ref(), view));
            instances.for_each(|instance| self.push(instance));
            if self.len() > first {
                self.batches.push(opaque(first..self.len(), props[0].mesh));
            }
        }
    }
}

/// A batch that is lit, and has no sprite.
fn opaque(instances: Range<usize>, mesh: u32) -> MeshBatch {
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
    pub(super) fn meshes(&self, mesh: &MeshLook, orientation: Orientation, list: &mut DrawList) {
        let look = self.look;
        let first = list.meshes.len();
        let is_simple = self.looks_by_age()
            && self.opacity == 1.0
            && look.gain.is_none()
            && !mesh.is_textured
            && look.turn.is_none()
            && !look.is_stretched();
        self.meshes_in_parts(mesh.is_textured, list, |blocks, meshes| match orientation {
            Orientation { aim: Aim::Tumbling, spin: Some(rate) } if is_simple => self.tumblers(blocks, rate, meshes),
            _ => self.simulator.for_each_live_block_of(
                self.emitter,
                blocks,
                |_| 0b1111,
                |live| self.instances(live, mesh, orientation, meshes),
            ),
        });
        let meshes = &mut list.meshes;
        if meshes.len() == first {
            return;
        }
        if !mesh.is_opaque && look.blend == Some(Blend::Alpha) {
            meshes.sort_by_depth(first, self.view);
        }
        let instances = first..meshes.len();
        meshes.batches.extend(self.mesh_batches(mesh, instances));
    }

    /// One if they are opaque, and otherwise one for each side.
    pub(super) fn mesh_batches(&self, mesh: &MeshLook, instances: Range<usize>) -> impl Iterator<Item = MeshBatch> {
        let look = self.look;
        // With quads between its two sides, what is inside a shield or a funnel is seen through its front.
        let top_layer = self.simulator.effect.0.top_quad_layer;
        let sides = [(Faces::Back, look.layer > top_layer), (Faces::Front, look.layer >= top_layer)];
        sides.into_iter().take(if mesh.is_opaque { 1 } else { 2 }).map(move |(faces, is_over_quads)| {
            let batch = MeshBatch {
                sprite: look.has_sprite.then_some(look.sprite),
                intensity: look.intensity,
                material: mesh.material,
                ..opaque(instances.clone(), mesh.index)
            };
            if mesh.is_opaque {
                return batch;
            }
            let pass = if is_over_quads { MeshPass::AfterQuads } else { MeshPass::BeforeQuads };
            let blend = look.blend.unwrap_or_default();
            MeshBatch { pass, faces, blend, additive: look.additive, soft: self.soft(false), ..batch }
        })
    }

    /// The common case, kept fast: bare meshes that turn over, and whose size and colour depend on age alone.
    #[inline(never)]
    fn tumblers(&self, blocks: Range<usize>, rate: f32, meshes: &mut Meshes) {
        let now = self.simulator.now;
        let pool = self.pool;
        let moment = pool.moment(now);
        let transform = self.pool.shared_transform();
        let table = self.look.packed_visuals();
        for (block, alive) in pool.live_among(blocks, now) {
            let state = pool.state(block, &moment);
            let (size, rgba) = table.at(state.life);
            let radius = size * self.unit_radius;
            let basis = self.tumbled(block, state.age(), rate);
            let placed = self.set_down(block, &state, radius, basis, transform.as_ref());
            let radius = transform.as_ref().map_or(radius, |transform| radius * transform.scale.abs());
            push(meshes, alive, placed, Vec3x4::splat(self.look.hull.scale) * radius, rgba, transform.as_ref());
        }
    }

    #[inline(always)]
    fn instances(&self, live: &LiveBlock, mesh: &MeshLook, orientation: Orientation, meshes: &mut Meshes) {
        let look = self.look;
        let age = live.state.age();
        let roll = look.turn.as_ref().map(|turn| self.pool.angles(live.block, turn, live.draws, age));
        let mut placed = self.place(live, orientation, roll);
        let mut half = Vec3x4::splat(look.hull.scale) * (live.visuals.size * self.unit_radius);
        if look.is_stretched() {
            let speed = live.state.velocity.dot(live.state.velocity).sqrt();
            let streak = speed * min(look.streak_seconds.into(), age) * 0.5;
            half.y = half.y * look.stretch.max(1.0) + streak;
            placed.centre = placed.centre - placed.basis[1] * streak;
        }
        let pixel = self.view.pixel_at(placed.centre);
        let shown = push(meshes, live.alive, placed, half, pack(self.tinted(&live.visuals)), live.transform);
        if mesh.is_textured {
            self.shade_instances(live, shown, pixel, max(half.x, max(half.y, half.z)), meshes);
        }
    }

    /// Gives their shading to the last instances, which are those of the `shown` lanes.
    #[inline(never)]
    fn shade_instances(&self, live: &LiveBlock, shown: u32, pixel: f32x4, radius: f32x4, meshes: &mut Meshes) {
        let spans = (radius * (2.0 * TEXTURE_SPAN)).to_array();
        let erosion = self.erosion(live.state.life).to_array();
        for (index, lane) in (meshes.len() - lane_count(shown)..).zip(lanes(shown)) {
            let pixels = [in_pixels(spans[lane], pixel.as_array()[lane]); 2];
            meshes.shade(index, Shading { pixels, erosion: [erosion[lane]; 2], ..self.shading_of(live, lane) });
        }
    }
}

/// Adds those of the `alive` lanes that can show, and returns their mask. `half` is their extents along their own axes.
#[inline(always)]
fn push(meshes: &mut Meshes, alive: u32, placed: Placed, half: Vec3x4, rgba: i32x4, pose: Option<&Transform4>) -> u32 {
    let Placed { centre, basis: [x, y, z] } = placed;
    let reach = centre.x.abs() + centre.y.abs() + centre.z.abs() + (half.x + half.y + half.z);
    let is_sized = half.x.simd_gt(f32x4::splat(LEAST_RADIUS)) & reach.simd_lt(f32x4::splat(1e18));
    let is_clear = (rgba >> 24_i32).simd_eq(i32x4::ZERO);
    let shown = alive & is_sized.to_bitmask() & !is_clear.to_bitmask();
    // A mirrored pose must not turn the faces inside out.
    let width = pose.map_or(half.x, |pose| half.x * pose.handedness());
    meshes.push_lanes(shown, [x * width, y * half.y, z * half.z, centre], rgba);
    shown
}
