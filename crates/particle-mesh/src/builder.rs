//! Gathers a file's triangles, supplies what they lack, and joins them into a mesh.

use crate::error::{Fault, at_most};
use crate::files::Texture;
use crate::limits;
use glam::{DVec3, Vec2, Vec3, Vec4};
use particle_core::limits::MESH_TRIANGLES;
use particle_core::mesh::{Mesh, MeshError, Part, Vertex};
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub position: DVec3,
    /// With none, the face is flat.
    pub normal: Option<Vec3>,
    /// With none, the texture is projected from the nearest side of the bounding box.
    pub uv: Option<Vec2>,
    /// Straight sRGB and opacity, from 0 to 1.
    pub color: Vec4,
}

pub(crate) type Triangle = [Corner; 3];

pub(crate) struct Builder<'a> {
    /// The triangles that show each texture, or none.
    groups: Vec<(Option<usize>, Vec<Triangle>)>,
    textures: Vec<Texture>,
    triangles_left: &'a mut usize,
}

impl<'a> Builder<'a> {
    /// `triangles_left` is what remains of the effect's limit.
    pub fn new(triangles_left: &'a mut usize) -> Self {
        Self { groups: Vec::new(), textures: Vec::new(), triangles_left }
    }

    /// Checks the number of triangles that the file has, before any is made.
    pub fn reserve(&mut self, triangles: u64) -> Result<(), Fault> {
        match usize::try_from(triangles).unwrap_or(usize::MAX) {
            0 => Err(MeshError::Empty.into()),
            count if count > MESH_TRIANGLES => Err(MeshError::TooLarge(count).into()),
            count => {
                *self.triangles_left = self.triangles_left.checked_sub(count).ok_or(Fault::Triangles)?;
                Ok(())
            }
        }
    }

    /// The list of the triangles that show this texture.
    pub fn group(&mut self, texture: Option<&Texture>) -> Result<&mut Vec<Triangle>, Fault> {
        let texture = texture.map(|texture| {
            self.textures.iter().position(|known| known == texture).unwrap_or_else(|| {
                self.textures.push(texture.clone());
                self.textures.len() - 1
            })
        });
        at_most(self.textures.len(), limits::PICTURES, "textures", "bake them into one")?;
        let index = self.groups.iter().position(|group| group.0 == texture).unwrap_or_else(|| {
            self.groups.push((texture, Vec::new()));
            self.groups.len() - 1
        });
        Ok(&mut self.groups[index].1)
    }

    /// The mesh, and the textures that its parts index.
    pub fn finish(mut self) -> Result<(Mesh, Vec<Texture>), Fault> {
        // Nothing that a float cannot hold is real, and past that an area could overflow.
        if self.positions().any(|position| !position.as_vec3().is_finite()) {
            return Err(MeshError::NotFinite.into());
        }
        for (_, group) in &mut self.groups {
            group.retain(|triangle| face_normal(triangle).is_some());
        }
        let low = self.positions().reduce(DVec3::min).ok_or(MeshError::Degenerate)?;
        let high = self.positions().fold(low, DVec3::max);
        let centre = low.midpoint(high);
        let reach = (high - centre).max_element();

        let mut vertices = Vec::new();
        let mut numbers = HashMap::<[u32; 9], u32>::new();
        let mut triangles = Vec::new();
        let mut parts = Vec::new();
        for (texture, group) in self.groups {
            let first = triangles.len();
            for triangle in group {
                let flat = face_normal(&triangle).unwrap_or(Vec3::Y);
                triangles.push(triangle.map(|corner| {
                    let vertex = vertex(corner, ((corner.position - centre) / reach).as_vec3(), flat);
                    *numbers.entry(bytemuck::cast(vertex)).or_insert_with(|| {
                        vertices.push(vertex);
                        vertices.len() as u32 - 1
                    })
                }));
            }
            parts.push(Part::new(first..triangles.len(), texture));
        }
        Ok((Mesh::new(&vertices, &triangles, &parts)?, self.textures))
    }

    fn positions(&self) -> impl Iterator<Item = DVec3> {
        self.groups.iter().flat_map(|(_, group)| group.as_flattened()).map(|corner| corner.position)
    }
}

/// It is `None` if the triangle has no area.
fn face_normal([a, b, c]: &Triangle) -> Option<Vec3> {
    // Adding zero turns −0 into 0, so that the corners of one plane are equal bit for bit.
    Some((b.position - a.position).cross(c.position - a.position).try_normalize()?.as_vec3() + 0.0)
}

/// `position` is from −1 to 1, and `flat` is the face's normal.
fn vertex(corner: Corner, position: Vec3, flat: Vec3) -> Vertex {
    Vertex {
        position: position.into(),
        normal: corner.normal.and_then(Vec3::try_normalize).unwrap_or(flat).into(),
        uv: corner.uv.unwrap_or_else(|| box_uv(position, flat)).into(),
        color: corner.color.to_array().map(|channel| (channel * 255.0).round() as u8),
    }
}

/// Each side of the box shows the texture upright and unmirrored.
fn box_uv(Vec3 { x, y, z }: Vec3, normal: Vec3) -> Vec2 {
    let on_side = match normal.abs().max_position() {
        0 => Vec2::new(-z * normal.x.signum(), y),
        1 => Vec2::new(x, -z * normal.y.signum()),
        _ => Vec2::new(x * normal.z.signum(), y),
    };
    on_side * 0.5 + 0.5
}

/// Encodes the red, green and blue of a colour in linear light as sRGB.
pub(crate) fn to_srgb(linear: Vec4) -> Vec4 {
    let encode = |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    linear.truncate().map(encode).extend(linear.w)
}
