use crate::limits;
use crate::mesh::{Builtin, Mesh};
use crate::table::{FieldType, Kind};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, str::FromStr};

/// The steps from a mesh's centre to the end of its longest side.
const STEPS: f32 = i16::MAX as f32;

/// A mesh that particles are born from. It is kept in the document, so that a play depends on no other file.
///
/// It is written as a built-in mesh's name, or as `VERTICESxTRIANGLES:BASE64`. The bytes are little-endian: three
/// signed 16-bit coordinates for each vertex, and then three unsigned 16-bit indices for each triangle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MeshShape(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Builtin(Builtin),
    Copied(Welded),
}

/// Triangles that share their corners, on a grid. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Welded {
    vertices: Vec<[i16; 3]>,
    triangles: Vec<[u16; 3]>,
}

/// Why some text is not a mesh to be born from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshShapeError {
    /// It is not of the written form.
    #[error(
        "is neither a built-in mesh nor of the form VERTICESxTRIANGLES:BASE64; give add-emitter --mesh a file to \
         make one"
    )]
    Malformed,
    /// It has no triangles or too many, or its bytes do not fit its counts.
    #[error(
        "must have 1 to {} triangles, and the vertices that they name; make it again with --mesh",
        limits::SHAPE_TRIANGLES
    )]
    Size,
}

impl MeshShape {
    /// A copy of a mesh's triangles. Past [`limits::SHAPE_TRIANGLES`], corners that are close together are merged.
    /// It is `None` if no triangle is left, as when each is a speck.
    pub fn copy_of(mesh: &Mesh) -> Option<Self> {
        let mut cell = 1.0;
        loop {
            match Welded::new(mesh, cell) {
                Some(welded) => return (!welded.triangles.is_empty()).then_some(Self(Form::Copied(welded))),
                None => cell = (cell * 1.25).max(64.0),
            }
        }
    }

    /// Its name, if it is a built-in mesh.
    pub fn builtin_name(&self) -> Option<&'static str> {
        if let Form::Builtin(builtin) = self.0 { Some(builtin.name()) } else { None }
    }

    /// Its vertices, from −1 to 1, and the triangles that index them. No two vertices are in one place.
    pub fn geometry(&self) -> (Vec<[f32; 3]>, Vec<[u16; 3]>) {
        let Welded { vertices, triangles } = match &self.0 {
            Form::Builtin(builtin) => Welded::new(builtin.mesh(), 1.0).expect("a built-in mesh is within the limit"),
            Form::Copied(welded) => welded.clone(),
        };
        (vertices.iter().map(|vertex| vertex.map(|part| f32::from(part) / STEPS)).collect(), triangles)
    }
}

impl Welded {
    /// Merges the corners in each cube of `cell` steps into their mean. It is `None` if too many triangles are left.
    fn new(mesh: &Mesh, cell: f32) -> Option<Self> {
        let place = |index: u32| Vec3::from(mesh.vertices()[index as usize].position) * STEPS;
        let cell_of = |index: u32| (place(index) / cell).round().as_ivec3().to_array();
        let mut sums = BTreeMap::<_, (Vec3, f32)>::new();
        for index in 0..mesh.vertices().len() as u32 {
            let (sum, count) = sums.entry(cell_of(index)).or_default();
            *sum += place(index);
            *count += 1.0;
        }
        let mut welded = Self { vertices: Vec::new(), triangles: Vec::new() };
        let mut numbers = BTreeMap::new();
        let mut seen = BTreeSet::new();
        for triangle in mesh.triangles() {
            let mut cells = triangle.map(cell_of);
            let first = (0..3).min_by_key(|&corner| cells[corner]).unwrap_or(0);
            cells.rotate_left(first);
            let [a, b, c] = cells;
            if a == b || b == c || c == a || !seen.insert(cells) {
                continue;
            }
            if welded.triangles.len() == limits::SHAPE_TRIANGLES {
                return None;
            }
            let corners = cells.map(|cell| {
                *numbers.entry(cell).or_insert_with(|| {
                    let (sum, count) = sums[&cell];
                    welded.vertices.push((sum / count).round().to_array().map(|part| part as i16));
                    welded.vertices.len() as u16 - 1
                })
            });
            welded.triangles.push(corners);
        }
        Some(welded)
    }
}

impl FromStr for MeshShape {
    type Err = MeshShapeError;

    fn from_str(text: &str) -> Result<Self, MeshShapeError> {
        if let Some(builtin) = Builtin::named(text) {
            return Ok(Self(Form::Builtin(builtin)));
        }
        let ([vertex_count, triangle_count], bytes) =
            super::stencil::split_sized(text).ok_or(MeshShapeError::Malformed)?;
        let is_in_range = (1..=limits::SHAPE_TRIANGLES).contains(&triangle_count) && vertex_count <= 3 * triangle_count;
        if !is_in_range || bytes.len() != 6 * (vertex_count + triangle_count) {
            return Err(MeshShapeError::Size);
        }
        let (vertices, triangles) = bytes.as_chunks::<2>().0.as_chunks::<3>().0.split_at(vertex_count);
        let vertices = vertices.iter().map(|vertex| vertex.map(i16::from_le_bytes)).collect();
        let triangles: Vec<_> = triangles.iter().map(|triangle| triangle.map(u16::from_le_bytes)).collect();
        if triangles.as_flattened().iter().any(|&index| usize::from(index) >= vertex_count) {
            return Err(MeshShapeError::Size);
        }
        Ok(Self(Form::Copied(Welded { vertices, triangles })))
    }
}

impl fmt::Display for MeshShape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Welded { vertices, triangles } = match &self.0 {
            Form::Builtin(builtin) => return f.write_str(builtin.name()),
            Form::Copied(welded) => welded,
        };
        let coordinates = vertices.as_flattened().iter().flat_map(|part| part.to_le_bytes());
        let indices = triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes());
        let bytes: Vec<_> = coordinates.chain(indices).collect();
        write!(f, "{}x{}:{}", vertices.len(), triangles.len(), BASE64_STANDARD.encode(bytes))
    }
}

impl TryFrom<String> for MeshShape {
    type Error = MeshShapeError;

    fn try_from(text: String) -> Result<Self, MeshShapeError> {
        text.parse()
    }
}

impl From<MeshShape> for String {
    fn from(shape: MeshShape) -> String {
        shape.to_string()
    }
}

impl FieldType for MeshShape {
    const KIND: Kind = Kind::Text;
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for MeshShape {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "MeshShape".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "pattern": r"^([a-z-]+|[0-9]+x[0-9]+:[A-Za-z0-9+/]+={0,2})$"})
    }
}
