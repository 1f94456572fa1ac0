//! What a glTF material gives a mesh: its base colour, and that colour's texture.

use super::document::{Document, get};
use super::resources::Resources;
use crate::builder::to_srgb;
use crate::error::Fault;
use crate::files::{Source, Texture};
use glam::{Affine2, Vec2, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

pub struct Material {
    /// In linear light.
    factor: Vec4,
    alpha: Alpha,
    pub texture: Option<Texture>,
    /// Which of a primitive's UV sets it uses.
    pub uv_set: u32,
    uv_transform: Affine2,
}

#[derive(Clone, Copy, PartialEq)]
enum Alpha {
    Ignored,
    CutAt(f32),
    Kept,
}

impl Material {
    pub fn new(
        document: &Document,
        resources: &Resources,
        index: Option<Index<json::Material>>,
    ) -> Result<Self, Fault> {
        let plain = json::Material::default();
        let given = index.map_or(Ok(&plain), |index| get(&document.materials, index, "materials"))?;
        let base = &given.pbr_metallic_roughness;
        let alpha = match given.alpha_mode {
            Valid(AlphaMode::Blend) => Alpha::Kept,
            Valid(AlphaMode::Mask) => Alpha::CutAt(given.alpha_cutoff.unwrap_or_default().0),
            _ => Alpha::Ignored,
        };
        let factor = base.base_color_factor.0.into();
        let mut material = Self { factor, alpha, texture: None, uv_set: 0, uv_transform: Affine2::IDENTITY };
        let Some(info) = &base.base_color_texture else { return Ok(material) };

        let image = get(&document.textures, info.index, "textures")?.source;
        let source = resources.images.get(image.value()).map_or(Source::Unknown, Source::clone);
        material.texture = Some(Texture { source, is_opaque: alpha == Alpha::Ignored });
        material.uv_set = info.tex_coord;
        if let Some(transform) = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
            material.uv_set = transform.tex_coord.unwrap_or(info.tex_coord);
            // The rotation is counter-clockwise, and V runs down.
            let angle = -transform.rotation.0;
            material.uv_transform =
                Affine2::from_scale_angle_translation(transform.scale.0.into(), angle, transform.offset.0.into());
        }
        Ok(material)
    }

    /// The sRGB colour of a vertex whose own is `linear`.
    pub fn color(&self, linear: Vec4) -> Vec4 {
        let color = to_srgb(self.factor * linear);
        color.with_w(match self.alpha {
            Alpha::Ignored => 1.0,
            Alpha::CutAt(cutoff) => (color.w >= cutoff).into(),
            Alpha::Kept => color.w,
        })
    }

    /// A file's UV, which starts at the top left, as one that starts at the bottom left.
    pub fn uv(&self, given: Vec2) -> Vec2 {
        let uv = self.uv_transform.transform_point2(given);
        Vec2::new(uv.x, 1.0 - uv.y)
    }
}
