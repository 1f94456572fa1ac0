//! The JSON of a .gltf or .glb file.
//!
//! The gltf crate's wrappers and readers panic on some damaged files, so only its plain records are used, and each
//! index is checked as it is followed.

use crate::error::{Fault, Quoted, at_most, shortened};
use crate::files::{Bytes, without_bom};
use crate::limits;
use gltf::json::{self, Index};
use serde::Deserialize;

/// The bytes of a .glb file's header, and of each of its chunks'.
const HEADER: u32 = 12;
const CHUNK_HEADER: u32 = 8;

/// What is left out, such as animations and cameras, is not even checked.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub accessors: Vec<json::Accessor>,
    pub buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub images: Vec<json::Image>,
    pub materials: Vec<json::Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub textures: Vec<json::Texture>,
    extensions_required: Vec<String>,
    extensions_used: Vec<String>,
}

/// The crate's own cannot be empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Index<json::Node>>,
}

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged("glTF 2", shortened(cause.to_string().as_bytes()))
}

/// Follows an index. `what` is the list's key.
pub fn get<'a, T, U>(list: &'a [T], index: Index<U>, what: &str) -> Result<&'a T, Fault> {
    list.get(index.value()).ok_or_else(|| damaged(format!("/{what}/{index} does not exist")))
}

impl Document {
    /// Also gives a .glb file's binary chunk.
    pub fn parse(file: Bytes) -> Result<(Self, Option<Bytes>), Fault> {
        let Some(header) = file.strip_prefix(b"glTF") else { return Ok((Self::from_json(&file)?, None)) };
        // The crate takes the header's size from this length without a check.
        if header.as_chunks().0.get(1).is_none_or(|&length| u32::from_le_bytes(length) < HEADER) {
            return Err(damaged("its header is cut short"));
        }
        let glb = gltf::Glb::from_slice(&file).map_err(damaged)?;
        let offset = u64::from(HEADER + 2 * CHUNK_HEADER) + glb.json.len() as u64;
        let binary = glb.bin.and_then(|chunk| file.part(offset, chunk.len() as u64));
        Ok((Self::from_json(&glb.json)?, binary))
    }

    fn from_json(text: &[u8]) -> Result<Self, Fault> {
        let text = without_bom(text).trim_ascii_start();
        if !text.starts_with(b"{") {
            return Err(damaged("it is neither a JSON object nor binary glTF"));
        }
        let items = text.iter().filter(|byte| matches!(byte, b'{' | b'[' | b',' | b':' | b'\\' | 0x7f..)).count();
        at_most(items, limits::JSON_ITEMS, "JSON items", "join its objects, and export it with Animation off")?;
        let document: Self = serde_json::from_slice(text).map_err(damaged)?;
        document.check_extensions()?;
        Ok(document)
    }

    fn check_extensions(&self) -> Result<(), Fault> {
        // Blender calls this one optional, though without it all but one of the instances are lost.
        let instancing = self.extensions_used.iter().filter(|&name| name == "EXT_mesh_gpu_instancing");
        for name in self.extensions_required.iter().chain(instancing) {
            let cure = match name.as_str() {
                "KHR_draco_mesh_compression" => "export it from Blender with Compression off",
                "EXT_meshopt_compression" | "KHR_meshopt_compression" => {
                    "export it with Meshopt Compression off, or run gltfpack without -c"
                }
                "EXT_mesh_gpu_instancing" => "export it from Blender with GPU Instances off",
                "KHR_mesh_quantization" | "KHR_lights_punctual" => continue,
                // At worst a texture is lost, which has a warning of its own.
                _ if name.contains("_texture_") || name.contains("_materials_") => continue,
                _ => "export it without that extension",
            };
            return Err(Fault::Unsupported(Quoted::new(name), cure));
        }
        Ok(())
    }
}
