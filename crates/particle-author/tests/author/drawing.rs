//! Compares what two effects draw: their quads, meshes and lights.

use glam::Vec3;
use particle_core::model::System;
use particle_core::{
    Batch, DrawList, Effect, MeshBatch, MeshInstance, PlayOptions, Quad, Shading, Simulator, Sprite, View,
};

pub fn play(system: &System, time_ms: f64) -> Simulator {
    let mut simulator = Simulator::new(&Effect::new(system).unwrap(), PlayOptions::seeded(5));
    simulator.seek(time_ms);
    simulator
}

pub fn draw(system: &System, time_ms: f64, zoom: f32) -> DrawList {
    let mut list = DrawList::default();
    // So close that no quad is widened to a pixel.
    let mut view = View::orthographic([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 1000.0 * zoom);
    view.meshes = true;
    play(system, time_ms).draw(&view, &mut list);
    list
}

pub fn quads(system: &System, time_ms: f64) -> Vec<Quad> {
    draw(system, time_ms, 1.0).quads().to_vec()
}

/// Whether two quads are shaded alike, whatever their sizes on screen.
fn is_shaded_alike(old: &Shading, new: &Shading) -> bool {
    let phases = |it: &Shading| [it.scroll, it.map_scroll, [it.warp_phase; 2]].concat();
    let amounts = |it: &Shading| [it.span, it.erosion, [it.cell_blend; 2]].concat();
    (old.cell, old.next_cell) == (new.cell, new.next_cell)
        && phases(old).iter().zip(phases(new)).all(|(old, new)| (old - new - (old - new).round()).abs() < 0.01)
        && amounts(old).iter().zip(amounts(new)).all(|(old, new)| (old - new).abs() < 0.01)
}

fn corner(quad: &Quad, at: usize) -> Vec3 {
    Vec3::new(quad.x[at], quad.y[at], quad.z[at])
}

pub fn area(quads: &[Quad]) -> f32 {
    let diagonal = |quad: &Quad, from: usize| corner(quad, from + 2) - corner(quad, from);
    quads.iter().map(|quad| diagonal(quad, 0).cross(diagonal(quad, 1)).length() / 2.0).sum()
}

/// The place of a point of a mesh.
pub fn mesh_point(instance: &MeshInstance, point: Vec3) -> Vec3 {
    instance.rows.map(|row| point.extend(1.0).dot(row.into())).into()
}

/// Asserts that `new` at one time draws what `old` does at another, each corner and light within `slack` of where it is
/// put.
#[track_caller]
pub fn assert_draws(name: &str, old: (&System, f64), new: (&System, f64), slack: f32, place: impl Fn(Vec3) -> Vec3) {
    let effects = [old, new].map(|(system, _)| Effect::new(system).unwrap());
    assert_eq!(effects[0].materials(), effects[1].materials(), "{name}");
    assert_eq!(effects[0].meshes(), effects[1].meshes(), "{name}");
    // A strip is cut by its size on screen, which must then be the same.
    let scale = place(Vec3::ZERO).distance(place(Vec3::X));
    let [old, new] = [(old, 1.0), (new, 1.0 / scale)].map(|((system, time_ms), zoom)| draw(system, time_ms, zoom));
    assert!(old.quads().len() + old.instances().len() > 0, "{name} draws nothing");
    let comparison = Comparison { name, effect: &effects[0], old, new, slack, scale, place: &place };
    comparison.quads();
    comparison.meshes();
    comparison.lights();
}

struct Comparison<'a> {
    name: &'a str,
    effect: &'a Effect,
    old: DrawList,
    new: DrawList,
    slack: f32,
    scale: f32,
    place: &'a dyn Fn(Vec3) -> Vec3,
}

impl Comparison<'_> {
    fn quads(&self) {
        let Self { name, old, new, .. } = self;
        let styles = |list: &DrawList| Vec::from_iter(list.batches().iter().map(|it| (it.material, it.additive)));
        assert_eq!(styles(old), styles(new), "{name}");
        assert_eq!(old.quads().len(), new.quads().len(), "{name}");
        for (batch, new_batch) in old.batches().iter().zip(new.batches()) {
            self.length(batch.soft, new_batch.soft);
            // A strip's slice of its sprite is rounded from its length.
            let uv_slack = if self.is_strip(batch) { 16 } else { 0 };
            for index in batch.quads.clone() {
                if batch.material != 0 {
                    self.shading(&old.shading()[index], &new.shading()[index]);
                }
                let [old, new] = [old, new].map(|list| &list.quads()[index]);
                (0..4).for_each(|at| self.point(corner(old, at), corner(new, at)));
                self.colors(old.colors.as_flattened(), new.colors.as_flattened());
                let is_alike = old.uv.iter().zip(new.uv).all(|(old, new)| old.abs_diff(new) <= uv_slack);
                assert!(is_alike, "{name}: {old:?} is now {new:?}");
            }
        }
    }

    fn is_strip(&self, batch: &Batch) -> bool {
        let emitter = &self.effect.system().emitters[0];
        let look = &emitter.particle;
        let own_sprite = look.sprite.clone().map_or(Sprite::Disc, Sprite::Named);
        let is_trail = look.trail_ms.is_some() && self.effect.sprites()[batch.sprite as usize] != own_sprite;
        is_trail || emitter.beam.is_some() || look.strip == Some(true)
    }

    fn meshes(&self) {
        let Self { name, old, new, .. } = self;
        let style = |it: &MeshBatch| (it.instances.clone(), it.mesh, it.sprite, it.pass, it.additive, it.material);
        let styles = |list: &DrawList| Vec::from_iter(list.mesh_batches().iter().map(style));
        assert_eq!(styles(old), styles(new), "{name}");
        old.mesh_batches().iter().zip(new.mesh_batches()).for_each(|(old, new)| self.length(old.soft, new.soft));
        old.instance_shading().iter().zip(new.instance_shading()).for_each(|(old, new)| self.shading(old, new));
        for (old, new) in old.instances().iter().zip(new.instances()) {
            for point in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z] {
                self.point(mesh_point(old, point), mesh_point(new, point));
            }
            self.colors(&old.color, &new.color);
        }
    }

    fn lights(&self) {
        let Self { name, old, new, .. } = self;
        let has_light = self.effect.system().emitters[0].light.is_some();
        assert_eq!((!old.lights().is_empty(), old.lights().len()), (has_light, new.lights().len()), "{name}");
        for (old, new) in old.lights().iter().zip(new.lights()) {
            self.point(old.position.into(), new.position.into());
            self.length(old.radius, new.radius);
            let is_alike = old.color == new.color && (old.intensity - new.intensity).abs() < 0.005;
            assert!(is_alike, "{name}: {old:?} is now {new:?}");
        }
    }

    fn point(&self, old: Vec3, new: Vec3) {
        let error = (self.place)(old).distance(new);
        assert!(error <= self.slack, "{}: a point is {error} off", self.name);
    }

    fn length(&self, old: f32, new: f32) {
        assert!((old * self.scale - new).abs() <= 1e-4 * new, "{}: a length of {old} is now {new}", self.name);
    }

    fn colors(&self, old: &[u8], new: &[u8]) {
        assert!(old.iter().zip(new).all(|(old, new)| old.abs_diff(*new) <= 2), "{}: {old:?} is now {new:?}", self.name);
    }

    fn shading(&self, old: &Shading, new: &Shading) {
        assert!(is_shaded_alike(old, new), "{}: {old:?} is now {new:?}", self.name);
    }
}
