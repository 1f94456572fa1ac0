use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use particle_core::mesh::{Mesh, Vertex};
use particle_mesh::{Error, MeshFile, Reader, Unavailable};
use serde_json::{Value, json};

pub const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

pub type Files<'a> = &'a [(&'a str, &'a [u8])];

/// Reads the first of the files. Also gives the paths that were asked for.
pub fn read_with(reader: &mut Reader, files: Files) -> (Result<MeshFile, Error>, Vec<String>) {
    let mut asked = Vec::new();
    let fetch = async |path: &str, _: usize| {
        asked.push(path.to_owned());
        files.iter().find(|file| file.0 == path).map(|file| file.1.to_vec()).ok_or(Unavailable::Missing)
    };
    (pollster::block_on(reader.read(files[0].0, fetch)), asked)
}

#[track_caller]
pub fn read(files: Files) -> MeshFile {
    read_with(&mut Reader::default(), files).0.unwrap()
}

#[track_caller]
pub fn assert_refused(files: Files, words: &str) {
    let message = read_with(&mut Reader::default(), files).0.map(|_| ()).unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} should contain {words:?}");
    assert!(message.len() < 1200, "{message}");
}

#[track_caller]
pub fn obj(text: &str) -> Mesh {
    read(&[("a.obj", text.as_bytes())]).mesh
}

#[track_caller]
pub fn gltf(document: &Value) -> MeshFile {
    read(&[("a.gltf", document.to_string().as_bytes())])
}

#[track_caller]
pub fn assert_gltf_refused(document: &Value, words: &str) {
    assert_refused(&[("a.gltf", document.to_string().as_bytes())], words);
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

fn push(document: &mut Value, list: &str, item: Value) -> usize {
    let list = document[list].as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// Adds a view of a buffer of its own, and gives its index.
pub fn add_view<T: bytemuck::Pod>(document: &mut Value, items: &[T]) -> usize {
    let bytes: &[u8] = bytemuck::cast_slice(items);
    let buffer = push(document, "buffers", json!({"byteLength": bytes.len(), "uri": data_uri(bytes)}));
    push(document, "bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
}

/// Adds an accessor, and gives its index. Its integers are normalized unless they are scalars.
pub fn add<T: bytemuck::Pod, const N: usize>(document: &mut Value, component: u32, elements: &[[T; N]]) -> usize {
    let view = add_view(document, elements);
    let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
    let accessor = json!({
        "bufferView": view, "count": elements.len(), "type": shape, "componentType": component, "normalized": N > 1,
    });
    push(document, "accessors", accessor)
}

pub const FLOAT: u32 = 5126;
pub const BYTE: u32 = 5121;

/// A document of one node, whose one primitive has these positions.
pub fn document(positions: &[[f32; 3]]) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"}, "buffers": [], "bufferViews": [], "accessors": [], "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    });
    add(&mut document, FLOAT, positions);
    document
}

pub fn triangle() -> Value {
    document(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
}

/// The same, showing this image.
pub fn textured(image: Value) -> Value {
    let mut document = triangle();
    primitive(&mut document)["material"] = json!(0);
    document["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    document["textures"] = json!([{"source": 0}]);
    document["images"] = json!([image]);
    document
}

pub fn primitive(document: &mut Value) -> &mut Value {
    &mut document["meshes"][0]["primitives"][0]
}

/// A PNG that claims a size, and has no pixels.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let start = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
    [start, &width.to_be_bytes()[..], &height.to_be_bytes(), b"\x08\x06\0\0\0crc.\0\0\0\0IENDcrc."].concat()
}

pub fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vertex; 3]> {
    mesh.triangles().iter().map(|triangle| triangle.map(|index| mesh.vertices()[index as usize]))
}

/// Each triangle's normal by its winding, as long as its area.
pub fn areas(mesh: &Mesh) -> Vec<Vec3> {
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a) / 2.0;
    corners(mesh).map(|triangle| area(triangle.map(|vertex| vertex.position.into()))).collect()
}

#[track_caller]
pub fn assert_normals_match_winding(mesh: &Mesh) {
    for (triangle, area) in corners(mesh).zip(areas(mesh)) {
        for vertex in triangle {
            assert!(area.normalize().abs_diff_eq(vertex.normal.into(), 1e-3), "{vertex:?} on a face of {area}");
        }
    }
}

pub fn each<T>(mesh: &Mesh, value: impl Fn(&Vertex) -> T) -> Vec<T> {
    mesh.vertices().iter().map(value).collect()
}

/// A vertex's UV to three places, which leaves out the margin that keeps it off its texture's edge.
pub fn uv_of(vertex: &Vertex) -> [f32; 2] {
    vertex.uv.map(|part| (part * 1000.0).round() / 1000.0)
}
