//! A play's frame, in its node's own space with y up.

use crate::gdextension::{Arguments, Variant};
use glam::{Affine3A, Vec3};
use particle_core::batcher::{Batcher, Part, TABLE_WIDTH};
use particle_core::{DrawList, Simulator, View, bounds, mount};
use particle_render::packed::Index;

#[derive(Default)]
pub struct Scene {
    list: DrawList,
    batcher: Batcher,
    summary: Vec<f32>,
}

impl Scene {
    /// Builds the table.
    ///
    /// It takes the transform from the node to the camera, or null in 2D; the camera's focal length in pixels, or in 2D
    /// the pixels in a unit of the node; whether it is in perspective; a tint; a soft distance; and whether to show the
    /// scenery. It gives the floats that `internal/frame.gd` reads.
    pub fn draw(
        &mut self,
        simulator: &Simulator,
        index: &Index,
        to_node: Affine3A,
        arguments: &mut Arguments,
    ) -> Result<Variant, String> {
        let (to_view, pixels, is_perspective): (Option<Affine3A>, f64, bool) =
            (arguments.take()?, arguments.take()?, arguments.take()?);
        let mut view = match to_view {
            Some(to_view) => mount::view_from(&(to_view * to_node), pixels as f32, is_perspective),
            None => View::planar(pixels as f32 * mount::similarity(&to_node, true).1),
        };
        view.meshes = to_view.is_some();
        view.tint = arguments.take()?;
        view.soft = arguments.take::<f64>()? as f32;
        view.scenery = arguments.take()?;
        match to_view {
            Some(to_view) => self.batcher.begin_sorted(to_view),
            None => self.batcher.begin_flat(!simulator.effect().system().is_planar()),
        }
        // A node that is scaled to nothing shows nothing.
        let is_shown = to_node.is_finite() && to_view.is_none_or(|to_view| to_view.inverse().is_finite());
        if is_shown {
            simulator.draw(&view, &mut self.list);
            let (places, meshes) = (&index.places[..], &index.meshes[..]);
            self.batcher.add(&Part { list: &self.list, matrix: to_node, places, meshes, has_quads: true });
        } else {
            self.list = DrawList::default();
        }
        self.summarise(&to_node);
        Ok(bytemuck::cast_slice::<_, u8>(&self.summary).into())
    }

    fn summarise(&mut self, to_node: &Affine3A) {
        let Self { list, batcher, summary } = self;
        let table = batcher.finish();
        let rows = batcher.texels().len().div_ceil(TABLE_WIDTH);
        summary.clear();
        summary.extend([rows, table.quads, table.is_soft.into(), batcher.mesh_runs().len()].map(|count| count as f32));
        let [low, high] = bounds(list.quads(), list.instances()).map(Vec3::from);
        let reach = to_node.matrix3.abs() * (high - low) / 2.0;
        let corner = to_node.transform_point3((low + high) / 2.0) - reach;
        summary.extend(
            if corner.is_finite() { [corner, reach * 2.0] } else { [Vec3::ZERO; 2] }.iter().flat_map(Vec3::to_array),
        );
        for run in batcher.mesh_runs() {
            let numbers =
                [run.instances.start, run.instances.len(), run.mesh as usize, run.pass as usize, run.faces as usize];
            summary.extend(numbers.map(|number| number as f32));
        }
        let scale = to_node.matrix3.determinant().abs().cbrt();
        for light in list.lights() {
            summary.extend(to_node.transform_point3(light.position.into()).to_array());
            summary.extend([light.radius * scale].into_iter().chain(light.color).chain([light.intensity]));
        }
    }

    pub fn table(&mut self, rows: usize) -> &[u8] {
        let texels = rows.min(8192) * TABLE_WIDTH;
        bytemuck::cast_slice(&self.batcher.padded(texels)[..texels])
    }
}
