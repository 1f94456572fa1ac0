//! The material function. It follows `material.wgsl` in `particle-gpu`, which says what each step is for.
//!
//! It runs as several short passes over a queue of pixels. In one long loop each step would wait for the one before,
//! and no step's constants would fit in registers. Blocks that turn out clear or eroded skip the later passes.

mod erosion;
mod fragments;
mod ramp;
mod rounded;
mod sprite;
mod warp;

pub use fragments::Fragments;

use crate::depth::QuadDepth;
use crate::lighting::Lighting;
use crate::shader::tints;
use crate::simd::{Rgba, Uv, splat};
use crate::texture::{PackedTexture, Texture};
use erosion::Erosion;
use glam::Vec2;
use particle_core::model::Blend;
use particle_core::{Batch, MaterialParams, MeshBatch, Quad, Shading};
use rounded::Rounded;
use sprite::Sprite;
use wide::f32x4;

/// The least width of an edge, as a change in a sprite's value.
const SHARPEST: f32 = 0.002;

/// What the quads of a batch that has a material share, or the meshes of any batch.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    params: &'a MaterialParams,
    blend: Blend,
    intensity: f32,
    additive: f32,
    is_on_mesh: bool,
    /// `None` leaves quads unlit, and with no fresnel.
    lighting: Option<&'a Lighting<'a>>,
    /// `None` is the disc, or plain white on a mesh.
    sprite: Option<&'a Texture>,
    /// `None` reads as 1.
    map: Option<&'a Texture>,
}

impl<'a> Material<'a> {
    /// `None` if the batch has no material. `texture` looks up an index into the effect's sprites.
    #[inline]
    pub fn of(
        batch: &'a Batch,
        materials: &'a [MaterialParams],
        texture: impl Fn(u32) -> Option<&'a Texture>,
    ) -> Option<Self> {
        let params = materials.get(batch.material as usize).filter(|_| batch.material != 0)?;
        let Batch { blend, intensity, additive, .. } = *batch;
        let sprite = texture(batch.sprite);
        let map = map_of(params, texture);
        Some(Self { params, blend, intensity, additive, is_on_mesh: false, lighting: None, sprite, map })
    }

    /// That of a part of a mesh, which shows `sprite`.
    pub fn of_mesh(
        batch: &'a MeshBatch,
        sprite: Option<&'a Texture>,
        texture: impl Fn(u32) -> Option<&'a Texture>,
    ) -> Self {
        let MeshBatch { blend, intensity, additive, material: ref params, .. } = *batch;
        let map = map_of(params, texture);
        Self { params, blend, intensity, additive, is_on_mesh: true, lighting: None, sprite, map }
    }

    /// Without this, quads are drawn as if they were not lit and had no fresnel.
    #[inline]
    pub fn with_lighting(self, lighting: &'a Lighting<'a>) -> Self {
        Self { lighting: self.params.needs_normal().then_some(lighting), ..self }
    }

    /// Whether a pixel of a mesh depends on its UV.
    #[inline(always)]
    pub(crate) fn reads_uv(&self) -> bool {
        self.sprite.is_some() || self.params.map >= 0.0
    }

    /// The same, with packed textures.
    #[inline]
    pub fn of_packed(
        batch: &'a Batch,
        materials: &'a [MaterialParams],
        texture: impl Fn(u32) -> Option<&'a PackedTexture>,
    ) -> Option<Self> {
        Self::of(batch, materials, |index| texture(index).map(|packed| &packed.0))
    }

    /// About how long a pixel takes, where one of the plain disc takes 1.
    pub fn pixel_cost(&self) -> f32 {
        let params = self.params;
        let cells = 1.0 + params.cell_blend;
        let sprite = match self.sprite {
            None => 0.0,
            Some(texture) if sprite::needs_color(texture, params) => 4.0 * cells,
            Some(_) => 1.5 * cells,
        };
        let if_on = |is_on: bool, cost: f32| if is_on { cost } else { 0.0 };
        let light = if_on(params.lit > 0.0, 1.0) + if_on(params.fresnel > 0.0, 5.5);
        4.0 + sprite + light + if_on(params.warp != 0.0, 1.5) + if_on(params.map >= 0.0, 3.0) + 0.3 * params.ramp_stops
    }
}

#[inline]
fn map_of<'a>(params: &MaterialParams, texture: impl Fn(u32) -> Option<&'a Texture>) -> Option<&'a Texture> {
    if params.map >= 0.0 { texture(params.map as u32) } else { None }
}

/// Shades one quad that has a material, or one mesh.
pub struct MaterialShader<'a> {
    material: &'a Material<'a>,
    shading: &'a Shading,
    sprite: Sprite<'a>,
    erosion: Option<Erosion<'a>>,
    /// About how much a sprite's values change in one pixel.
    antialias: f32,
    /// Along the bottom edge and along the top edge.
    tints: [f32x4; 2],
    /// The rim's, in the same form.
    rims: [f32x4; 2],
    quad: Option<&'a Quad>,
}

impl<'a> MaterialShader<'a> {
    /// `None` if all of the quad has eroded.
    #[inline]
    pub fn new(quad: &'a Quad, shading: &'a Shading, material: &'a Material<'a>) -> Option<Self> {
        Self::of(quad.colors, Some(quad), shading, material)
    }

    /// The same, for a mesh of this colour and opacity.
    #[inline]
    pub(crate) fn of_mesh(color: [u8; 4], shading: &'a Shading, material: &'a Material<'a>) -> Option<Self> {
        Self::of([color; 2], None, shading, material)
    }

    #[inline]
    fn of(
        colors: [[u8; 4]; 2],
        quad: Option<&'a Quad>,
        shading: &'a Shading,
        material: &'a Material<'a>,
    ) -> Option<Self> {
        let Material { params, intensity, additive, .. } = *material;
        let erodes = params.map >= 0.0;
        if erodes && shading.erosion.iter().all(|&erosion| erosion >= 1.0) {
            return None;
        }
        let pixels = Vec2::from(shading.pixels).min_element();
        let antialias = if params.nearest != 0.0 { SHARPEST } else { (2.0 / pixels).clamp(SHARPEST, 0.25) };
        let [red, green, blue] = params.rim_color;
        let rim = |[.., alpha]: [u8; 4]| f32x4::from([red, green, blue, 0.0]) * (intensity * f32::from(alpha) / 255.0);
        Some(Self {
            material,
            shading,
            sprite: Sprite::new(material.sprite, params, shading, material.is_on_mesh),
            erosion: erodes.then(|| Erosion::new(material.map, params, shading, antialias)),
            antialias,
            tints: tints(colors, intensity, additive),
            rims: [rim(colors[0]), rim(colors[1])],
            quad,
        })
    }

    /// Whether it is alpha-blended, rather than added.
    #[inline]
    pub(crate) fn covers(&self) -> bool {
        self.material.blend == Blend::Alpha
    }

    /// Gives `visit` the index and premultiplied colour of each of `points` that may show. Each point is from (0, 0)
    /// at the quad's bottom left to (1, 1) at its top right.
    pub fn colors_at(&self, points: &[[f32; 2]], fragments: &mut Fragments, mut visit: impl FnMut(usize, [f32; 4])) {
        let block = |four: &[[f32; 2]]| {
            let axis = |axis: usize| f32x4::from([0, 1, 2, 3].map(|lane| four.get(lane).unwrap_or(&four[0])[axis]));
            (Uv { u: axis(0), v: axis(1) }, !f32x4::ZERO)
        };
        let mut done = 0;
        while 4 * done < points.len() {
            done += fragments.extend(done, points[4 * done..].chunks(4).map(block));
            self.shade(fragments, None, |target, color| {
                let colors = (4 * target..points.len()).zip(f32x4::transpose(color));
                colors.for_each(|(index, color)| visit(index, color.to_array()));
            });
        }
    }

    /// Empties the queue. Gives `write` the target and premultiplied colour of each block that may show, in order.
    #[inline(always)]
    pub(crate) fn shade(&self, fragments: &mut Fragments, depth: Option<&QuadDepth>, write: impl FnMut(usize, Rgba)) {
        if depth.is_none() && self.material.lighting.is_none() {
            self.cover(fragments);
        } else {
            self.cover_in_scene(fragments, depth);
        }
        self.tint(fragments, write);
    }

    /// Does what [`cover`](Self::cover) does, and then hides, fades and lights a quad.
    #[inline(never)]
    fn cover_in_scene(&self, fragments: &mut Fragments, depth: Option<&QuadDepth>) {
        fragments.keep_own_uvs();
        self.cover(fragments);
        if let Some(depth) = depth {
            fragments.retain(|fragment| {
                fragment.coverage *= depth.fade(fragment.target, fragment.own_uv());
                fragment.coverage.simd_gt(f32x4::ZERO)
            });
        }
        if let Some((quad, lighting)) = self.quad.zip(self.material.lighting) {
            Rounded::new(quad, self.material.params, lighting).apply(fragments);
        }
    }

    /// The passes that leave each fragment with its straight colour and its coverage.
    #[inline(always)]
    pub(crate) fn cover(&self, fragments: &mut Fragments) {
        let params = self.material.params;
        warp::apply(fragments, params.warp, self.shading);
        self.sprite.read(fragments, self.antialias);
        if let Some(erosion) = &self.erosion {
            erosion.apply(fragments);
        }
        if params.ramp_stops > 0.0 {
            ramp::apply(fragments, params, self.antialias);
        } else {
            self.sprite.unpremultiply(fragments);
        }
    }

    /// The last pass, which empties the queue.
    #[inline(always)]
    pub(crate) fn tint(&self, fragments: &mut Fragments, write: impl FnMut(usize, Rgba)) {
        let has_rim = self.erosion.is_some() && self.material.params.rim_width > 0.0;
        match (has_rim, self.tints[0] != self.tints[1]) {
            (false, false) => self.tint_each::<false, false>(fragments, write),
            (false, true) => self.tint_each::<false, true>(fragments, write),
            (true, false) => self.tint_each::<true, false>(fragments, write),
            (true, true) => self.tint_each::<true, true>(fragments, write),
        }
        fragments.clear();
    }

    #[inline(always)]
    fn tint_each<const RIM: bool, const GRADIENT: bool>(
        &self,
        fragments: &mut Fragments,
        mut write: impl FnMut(usize, Rgba),
    ) {
        let graded = |[bottom, top]: [f32x4; 2]| [splat(bottom), splat(top - bottom)];
        let [tint, rim] = [graded(self.tints), graded(self.rims)];
        fragments.each(
            #[inline(always)]
            |fragment| {
                let at = |[bottom, rise]: &[Rgba; 2], channel: usize| match GRADIENT {
                    true => bottom[channel] + rise[channel] * fragment.along,
                    false => bottom[channel],
                };
                let coverage = fragment.coverage;
                let body = if RIM { coverage * fragment.body } else { coverage };
                let color = |channel: usize| {
                    let color = fragment.texel[channel] * at(&tint, channel) * body;
                    if RIM { color + at(&rim, channel) * (coverage - body) } else { color }
                };
                write(fragment.target, [color(0), color(1), color(2), at(&tint, 3) * coverage]);
            },
        );
    }
}

/// One level for a whole quad, of `texels` that span `pixels` when they are repeated `tile` times.
#[inline]
fn mip_level(texels: Vec2, pixels: [f32; 2], tile: [f32; 2]) -> u32 {
    /// 2 to the power of 0.35.
    const BIAS: f32 = 1.274_560_6;
    let least = Vec2::splat(1e-6);
    let shrink = texels / (Vec2::from(pixels) / Vec2::from(tile).max(least)).max(least);
    ((shrink.max_element() * BIAS) as u32).max(1).ilog2()
}
