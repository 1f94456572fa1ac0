//! glTF 2, as .gltf or .glb.

mod accessor;
mod document;
mod material;
mod nodes;
mod resources;

use crate::builder::{Builder, Corner};
use crate::error::Fault;
use crate::files::{Fetch, Folder};
use accessor::Accessor;
use document::Document;
use glam::{DAffine3, DMat3, DVec3, Vec4, Vec4Swizzles};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use material::Material;
use resources::Resources;

pub(crate) async fn read(
    file: Vec<u8>,
    folder: &mut Folder<'_, impl Fetch>,
    builder: &mut Builder<'_>,
) -> Result<(), Fault> {
    let (mut document, binary) = Document::parse(file.into())?;
    let resources = Resources::load(&mut document, binary, folder).await?;
    let placements = nodes::placements(&document)?;
    let mut triangles = 0_u64;
    for (primitive, _) in &placements {
        let faces = Faces::new(&document, &resources, primitive)?;
        triangles = triangles.saturating_add(faces.map_or(0, |faces| faces.count()));
    }
    builder.reserve(triangles)?;
    for (primitive, transform) in placements {
        add(&document, &resources, primitive, transform, builder)?;
    }
    Ok(())
}

/// A primitive's triangles.
struct Faces {
    mode: Mode,
    positions: Accessor,
    indices: Option<Accessor>,
}

impl Faces {
    /// It is `None` for points and lines.
    fn new(document: &Document, resources: &Resources, primitive: &Primitive) -> Result<Option<Self>, Fault> {
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
            return Ok(None);
        };
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(None) };
        let positions = Accessor::new(document, resources, positions, 3)?;
        let indices = primitive.indices.map(|indices| Accessor::new(document, resources, indices, 1)).transpose()?;
        Ok(Some(Self { mode, positions, indices }))
    }

    fn count(&self) -> u64 {
        let corners = self.indices.as_ref().unwrap_or(&self.positions).count;
        if self.mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) }
    }

    /// The vertices of a triangle.
    fn get(&self, index: u64) -> Result<[u64; 3], Fault> {
        let mut corners = match self.mode {
            Mode::TriangleStrip => [index, index + 1 + index % 2, index + 2 - index % 2],
            Mode::TriangleFan => [0, index + 1, index + 2],
            _ => [3 * index, 3 * index + 1, 3 * index + 2],
        };
        if let Some(indices) = &self.indices {
            for corner in &mut corners {
                *corner = indices.get(*corner)?.x as u64;
            }
        }
        Ok(corners)
    }
}

fn add(
    document: &Document,
    resources: &Resources,
    primitive: &Primitive,
    transform: DAffine3,
    builder: &mut Builder,
) -> Result<(), Fault> {
    let Some(faces) = Faces::new(document, resources, primitive)?.filter(|faces| faces.count() > 0) else {
        return Ok(());
    };
    let material = Material::new(document, resources, primitive.material)?;
    let attribute = |semantic: Semantic, least_width: usize| {
        let index = primitive.attributes.get(&Valid(semantic));
        index.map(|&index| Accessor::new(document, resources, index, least_width)).transpose()
    };
    let normals = attribute(Semantic::Normals, 3)?;
    let uvs = attribute(Semantic::TexCoords(material.uv_set), 2)?;
    let colors = attribute(Semantic::Colors(0), 3)?;

    let is_mirrored = transform.matrix3.determinant() < 0.0;
    let normal_matrix = cofactors(transform.matrix3) * if is_mirrored { -1.0 } else { 1.0 };
    let corner = |vertex: u64| -> Result<Corner, Fault> {
        let read = |attribute: &Option<Accessor>| attribute.as_ref().map(|values| values.get(vertex)).transpose();
        Ok(Corner {
            position: transform.transform_point3(faces.positions.get(vertex)?.xyz()),
            normal: read(&normals)?
                .and_then(|own| (normal_matrix * own.xyz()).try_normalize())
                .map(|own| own.as_vec3()),
            uv: read(&uvs)?.map(|uv| material.uv(uv.xy().as_vec2())),
            color: material.color(read(&colors)?.map_or(Vec4::ONE, |color| color.as_vec4())),
        })
    };
    let triangles = builder.group(material.texture.as_ref())?;
    for index in 0..faces.count() {
        let [a, b, c] = faces.get(index)?.map(corner);
        triangles.push(if is_mirrored { [a?, c?, b?] } else { [a?, b?, c?] });
    }
    Ok(())
}

/// The inverse transpose times the determinant. It exists even for a transform that flattens.
fn cofactors(matrix: DMat3) -> DMat3 {
    let [x, y, z]: [DVec3; 3] = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
}
