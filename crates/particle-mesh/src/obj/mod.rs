//! Wavefront OBJ.

mod materials;
mod polygon;
mod text;
mod tidy;

use crate::builder::{Builder, Corner, Triangle};
use crate::error::{Fault, Quoted};
use crate::files::{Fetch, Folder};
use glam::{Vec2, Vec3};
use materials::Material;
use tidy::{Census, Tidy};

/// What exporters call the material of a face that has none.
const NO_MATERIAL: [&[u8]; 4] = [b"", b"None", b"(null)", b"default"];

pub(crate) async fn read(
    mut file: Vec<u8>,
    folder: &mut Folder<'_, impl Fetch>,
    builder: &mut Builder<'_>,
    warnings: &mut Vec<String>,
) -> Result<(), Fault> {
    text::join_continued_lines(&mut file);
    let libraries = materials::libraries(&file)?;
    let census = Census::of(&file);
    builder.reserve(census.triangles)?;
    let Tidy { text, materials: names } = tidy::tidy(&file, &census)?;
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (objects, _) = tobj::load_obj_buf(&mut &text[..], &options, |_| Err(tobj::LoadError::OpenFileFailed))
        .map_err(|error| Fault::Damaged("OBJ", error.to_string()))?;
    drop(text);

    let materials = materials::read(&libraries, folder, warnings).await?;
    let undefined = names.iter().find(|&name| !materials.contains_key(*name) && !NO_MATERIAL.contains(name));
    if let Some(name) = undefined.filter(|_| !libraries.is_empty() && warnings.is_empty()) {
        let name = Quoted::new(name);
        warnings.push(format!("goes without its material {name}, which its .mtl file lacks; export them again"));
    }
    let plain = Material::default();
    for (object, name) in objects.iter().zip(names) {
        let material = materials.get(name).unwrap_or(&plain);
        add_faces(&object.mesh, material, builder.group(material.texture().as_ref())?);
    }
    Ok(())
}

fn add_faces(object: &tobj::Mesh, material: &Material, triangles: &mut Vec<Triangle>) {
    let color = material.color();
    let uv_transform = material.uv_transform();
    let corner = |&index: &u32| {
        let index = index as usize;
        let uv = Vec2::from_slice(&object.texcoords[2 * index..]);
        Corner {
            position: Vec3::from_slice(&object.positions[3 * index..]).as_dvec3(),
            normal: Some(Vec3::from_slice(&object.normals[3 * index..])),
            uv: uv.is_finite().then(|| uv_transform.transform_point2(uv)),
            color: color * vertex_color(Vec3::from_slice(&object.vertex_color[3 * index..])).extend(1.0),
        }
    };
    // There are no arities if every face is a triangle.
    let mut arities = object.face_arities.iter();
    let mut indices = &object.indices[..];
    while let Some(face) = indices.split_off(..arities.next().map_or(3, |&corners| corners as usize)) {
        let corners: Vec<_> = face.iter().map(corner).collect();
        let positions: Vec<_> = corners.iter().map(|corner| corner.position).collect();
        triangles.extend(polygon::triangulate(&positions).iter().map(|triangle| triangle.map(|at| corners[at])));
    }
}

/// It is in sRGB. Some scanners write it from 0 to 255.
fn vertex_color(given: Vec3) -> Vec3 {
    let is_bytes = given.max_element() > 1.0 && given == given.round();
    if is_bytes { given / 255.0 } else { given }
}
