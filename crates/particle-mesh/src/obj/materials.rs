//! Reads MTL files. tobj's reader is not used, since it panics on a grey `Kd`, and takes a map's options for its name.

use super::text::{first_word, parse, statements, words};
use super::tidy;
use crate::builder::to_srgb;
use crate::error::{Fault, Quoted, at_most};
use crate::files::{self, Fetch, Folder, Source, Texture};
use crate::limits;
use glam::{Affine2, Vec2, Vec3, Vec4};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Material {
    /// In linear light, as Blender writes it.
    diffuse: Option<Vec3>,
    opacity: Option<f32>,
    diffuse_map: Option<Map>,
    opacity_map: Option<Map>,
}

struct Map {
    path: String,
    transform: Affine2,
}

impl Material {
    /// In sRGB. As in Blender, a texture takes the place of the diffuse colour.
    pub fn color(&self) -> Vec4 {
        let diffuse = self.diffuse.filter(|_| self.diffuse_map.is_none());
        to_srgb(diffuse.unwrap_or(Vec3::ONE).extend(self.opacity.unwrap_or(1.0)))
    }

    /// Its alpha counts only if the same picture is the opacity map.
    pub fn texture(&self) -> Option<Texture> {
        let Map { path, .. } = self.diffuse_map.as_ref()?;
        let is_opaque = self.opacity_map.as_ref().is_none_or(|map| map.path != *path);
        Some(Texture { source: Source::File(path.clone()), is_opaque })
    }

    pub fn uv_transform(&self) -> Affine2 {
        self.diffuse_map.as_ref().map_or(Affine2::IDENTITY, |map| map.transform)
    }
}

pub type Materials = BTreeMap<Vec<u8>, Material>;

/// The paths of the libraries that an OBJ file names.
pub fn libraries(obj: &[u8]) -> Result<BTreeSet<String>, Fault> {
    let is_library =
        |name: &[u8]| name.rsplit(|&byte| byte == b'.').next().is_some_and(|end| end.eq_ignore_ascii_case(b"mtl"));
    let mut paths = BTreeSet::new();
    let mut references = References::default();
    for (_, rest) in statements(obj).filter(|&(keyword, rest)| keyword == b"mtllib" && !rest.is_empty()) {
        // The format parts names with spaces, and Blender writes one name with its spaces.
        let is_list = words(rest).next().is_some() && words(rest).all(is_library);
        for name in words(rest).take_while(|_| is_list).chain((!is_list).then_some(rest)) {
            let path = references.resolve("", name)?;
            if !files::has_extension(&path, "mtl") {
                return Err(Fault::Misnamed(Quoted::new(name), "a .mtl file"));
            }
            paths.insert(path);
            at_most(paths.len(), limits::SIDE_FILES, "material libraries", "export it again, with one")?;
        }
    }
    Ok(paths)
}

pub async fn read(
    libraries: &BTreeSet<String>,
    folder: &mut Folder<'_, impl Fetch>,
    warnings: &mut Vec<String>,
) -> Result<Materials, Fault> {
    let mut materials = Materials::new();
    for path in libraries {
        match folder.read_needed(path).await? {
            Some(text) => read_library(&text, files::split(path).0, &mut materials)?,
            None => warnings.push(format!(
                "goes without its materials, since {} does not exist; copy it in, or export with Materials off",
                Quoted::new(path)
            )),
        }
    }
    Ok(materials)
}

/// `from` is the library's folder. A statement that makes no sense is passed over, as an unknown one is.
fn read_library(text: &[u8], from: &str, materials: &mut Materials) -> Result<(), Fault> {
    let mut references = References::default();
    let mut unnamed = Material::default();
    let mut material = &mut unnamed;
    for (keyword, rest) in statements(text) {
        let is = |known: &str| keyword.eq_ignore_ascii_case(known.as_bytes());
        let mut numbers = words(rest).map_while(parse::<f32>).filter(|number| number.is_finite());
        if is("newmtl") {
            at_most(materials.len() + 1, limits::MATERIALS, "materials", "merge some")?;
            material = materials.entry(tidy::name(rest).into()).or_default();
        } else if is("Kd") {
            material.diffuse =
                numbers.next().map(|red| Vec3::new(red, numbers.next().unwrap_or(red), numbers.next().unwrap_or(red)));
        } else if is("d") {
            material.opacity = numbers.next();
        } else if is("map_Kd") {
            material.diffuse_map = map(rest, from, &mut references)?;
        } else if is("map_d") {
            material.opacity_map = map(rest, from, &mut references)?;
        } else if keyword.starts_with(b"map_") || ["bump", "decal", "disp", "norm", "refl"].into_iter().any(is) {
            map(rest, from, &mut references)?;
        }
    }
    Ok(())
}

/// Reads a map's options, and then its file's name, which may have spaces.
fn map(mut text: &[u8], from: &str, references: &mut References) -> Result<Option<Map>, Fault> {
    let mut offset = Vec2::ZERO;
    let mut scale = Vec2::ONE;
    loop {
        let (option, rest) = first_word(text);
        text = match option {
            b"-o" => take_numbers(rest, offset.as_mut()),
            b"-s" => take_numbers(rest, scale.as_mut()),
            b"-t" | b"-mm" | b"-bm" | b"-boost" | b"-texres" => take_numbers(rest, &mut [0.0; 2]),
            b"-blendu" | b"-blendv" | b"-cc" | b"-clamp" | b"-colorspace" | b"-imfchan" | b"-type" => {
                first_word(rest).1
            }
            // Blender writes a full stop for a picture that has never been saved.
            b"" | b"." if rest.is_empty() => return Ok(None),
            _ => break,
        };
    }
    let transform = Affine2::from_translation(offset) * Affine2::from_scale(scale);
    Ok(Some(Map { path: references.resolve(from, text)?, transform }))
}

/// Takes up to three numbers, keeps the first two, and gives the rest of the text.
fn take_numbers<'a>(mut text: &'a [u8], kept: &mut [f32; 2]) -> &'a [u8] {
    for index in 0..3 {
        let (word, rest) = first_word(text);
        let Some(number) = parse(word) else { break };
        if let Some(slot) = kept.get_mut(index) {
            *slot = number;
        }
        text = rest;
    }
    text
}

/// The number of names of files that one file has given.
#[derive(Default)]
struct References(usize);

impl References {
    fn resolve(&mut self, from: &str, name: &[u8]) -> Result<String, Fault> {
        self.0 += 1;
        at_most(self.0, limits::REFERENCES, "references to other files", "merge its materials")?;
        files::resolve(from, name.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\"")).unwrap_or(name))
    }
}
