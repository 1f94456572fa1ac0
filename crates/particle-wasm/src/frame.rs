//! The draw list, in a layout that typed arrays can read.

use crate::streams::Streams;
use glam::{Affine3A, Vec3};
use particle_core::{DrawList, MeshInstance, PointLight, Quad, View};

#[derive(Default)]
pub(crate) struct Frame {
    pub list: DrawList,
    pub streams: Streams,
    /// What it was drawn for.
    pub view: Option<View>,
    /// The list's own under an uneven scale. Empty under an even one.
    stretched_quads: Vec<Quad>,
    stretched_instances: Vec<MeshInstance>,
    stretched_lights: Vec<PointLight>,
}

impl Frame {
    /// Brings the rest up to date with `list`.
    pub fn finish(&mut self, stretch: Option<&Affine3A>) {
        self.streams.fill(&self.list);
        self.stretched_quads.clear();
        self.stretched_instances.clear();
        self.stretched_lights.clear();
        let Some(stretch) = stretch else { return };
        self.stretched_quads.extend(self.list.quads().iter().map(|quad| stretched_quad(quad, stretch)));
        self.stretched_instances.extend(self.list.instances().iter().map(|&it| stretched_instance(it, stretch)));
        self.stretched_lights.extend(self.list.lights().iter().map(|&light| stretched_light(light, stretch)));
    }

    pub fn quads(&self) -> &[Quad] {
        if self.stretched_quads.is_empty() { self.list.quads() } else { &self.stretched_quads }
    }

    pub fn instances(&self) -> &[MeshInstance] {
        if self.stretched_instances.is_empty() { self.list.instances() } else { &self.stretched_instances }
    }

    pub fn lights(&self) -> &[PointLight] {
        if self.stretched_lights.is_empty() { self.list.lights() } else { &self.stretched_lights }
    }
}

fn stretched_quad(quad: &Quad, stretch: &Affine3A) -> Quad {
    let corners = [0, 1, 2, 3].map(|at| stretch.transform_point3(Vec3::new(quad.x[at], quad.y[at], quad.z[at])));
    Quad { x: corners.map(|c| c.x), y: corners.map(|c| c.y), z: corners.map(|c| c.z), ..*quad }
}

fn stretched_instance(mut instance: MeshInstance, stretch: &Affine3A) -> MeshInstance {
    let columns = [0, 1, 2, 3].map(|column| instance.rows.map(|row| row[column]));
    let columns = (*stretch * Affine3A::from_cols_array_2d(&columns)).to_cols_array_2d();
    instance.rows = [0, 1, 2].map(|row| columns.map(|column| column[row]));
    instance
}

/// A light stays round.
fn stretched_light(mut light: PointLight, stretch: &Affine3A) -> PointLight {
    light.position = stretch.transform_point3(light.position.into()).into();
    light
}
