//! The part of a table that says how its quads and instances are shaded.
//!
//! A paint gives its look's place among these texels. Every other reference is an offset from the texel that starts the
//! referring item, and is 0 for none.
//!
//! | item | texels |
//! | --- | --- |
//! | look | the cell; its style; and with a material the next cell, and the 12 floats that end a [`Shading`] |
//! | style | the sprite's place; the intensity, covering, soft distance and material; the lights, their number and the places of a mesh's pictures |
//! | material | the 16 of a [`MaterialParams`], and its map's place |
//! | light | the 2 of a [`PointLight`](crate::PointLight), in the view's space |

use super::{Part, Texel};
use crate::MaterialParams;
use crate::draw::{Batch, MeshBatch, Shading};
use glam::Affine3A;

/// A style of the part that is being added.
#[derive(Clone, Copy)]
pub(super) struct StyleId(usize);

struct Style {
    /// None for a mesh's.
    batch: Option<Batch>,
    texel: usize,
    /// Its latest look, which the next quad or instance shares if it can. It is negative until there is one.
    look: f32,
    uv: [u16; 4],
    shading: Shading,
}

#[derive(Default)]
pub(super) struct Looks {
    texels: Vec<Texel>,
    // The rest are of the part that is being added.
    styles: Vec<Style>,
    first_light: usize,
    /// The view's units in one of the part's.
    scale: f32,
}

impl Looks {
    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }

    pub fn clear(&mut self) {
        self.texels.clear();
    }

    /// `to_view` is from the part's own space.
    pub fn begin_part(&mut self, part: &Part, to_view: &Affine3A) {
        self.styles.clear();
        self.first_light = self.texels.len();
        self.scale = libm::cbrtf(to_view.matrix3.determinant()).abs();
        for &(mut light) in part.list.lights() {
            light.position = to_view.transform_point3(light.position.into()).into();
            light.radius *= self.scale;
            self.texels.extend(bytemuck::cast::<_, [Texel; 2]>(light));
        }
    }

    /// A list that is sorted by depth comes back to each of its styles many times.
    #[inline(always)]
    pub fn style_of(&mut self, batch: &Batch, part: &Part) -> StyleId {
        let known = self.styles.iter().position(|style| style.batch.as_ref().is_some_and(|it| it.draws_like(batch)));
        known.map_or_else(|| self.add_quad_style(batch, part), StyleId)
    }

    #[inline(never)]
    fn add_quad_style(&mut self, batch: &Batch, part: &Part) -> StyleId {
        let material = part.list.materials().get(batch.material as usize).filter(|_| batch.material != 0);
        let place = place_of(part, batch.sprite as usize);
        self.add_style(Some(batch.clone()), place, [batch.intensity, batch.covering(), batch.soft], material, part)
    }

    pub fn add_mesh_style(&mut self, batch: &MeshBatch, part: &Part) -> StyleId {
        let asset = part.meshes.get(batch.mesh as usize);
        let pictures = asset.and_then(|asset| part.places.get(asset.pictures.clone())).unwrap_or(&[]);
        let place = batch.sprite.map_or([0.0; 4], |sprite| place_of(part, sprite as usize));
        let id =
            self.add_style(None, place, [batch.intensity, batch.covering(), batch.soft], Some(&batch.material), part);
        if batch.sprite.is_none() {
            let style = self.styles[id.0].texel;
            self.texels[style + 2][2] = (self.texels.len() - style) as f32;
            self.texels.extend_from_slice(pictures);
        }
        id
    }

    fn add_style(
        &mut self,
        batch: Option<Batch>,
        place: Texel,
        [intensity, covering, soft]: [f32; 3],
        material: Option<&MaterialParams>,
        part: &Part,
    ) -> StyleId {
        let texel = self.texels.len();
        self.texels.extend([
            place,
            [intensity, covering, soft * self.scale, if material.is_some() { 3.0 } else { 0.0 }],
            [self.first_light as f32 - texel as f32, part.list.lights().len() as f32, 0.0, 0.0],
        ]);
        if let Some(material) = material {
            self.texels.extend_from_slice(bytemuck::cast_ref::<_, [Texel; 16]>(material));
            self.texels.push(if material.map < 0.0 { [0.0; 4] } else { place_of(part, material.map as usize) });
        }
        self.styles.push(Style { batch, texel, look: -1.0, uv: [0; 4], shading: Shading::PLAIN });
        StyleId(self.styles.len() - 1)
    }

    pub fn first_texel(&self, id: StyleId) -> usize {
        self.styles[id.0].texel
    }

    /// The look of a quad with no material.
    #[inline(always)]
    pub fn plain(&mut self, id: StyleId, uv: [u16; 4]) -> f32 {
        let style = &mut self.styles[id.0];
        if style.uv != uv || style.look < 0.0 {
            style.uv = uv;
            style.start_look(uv, &mut self.texels);
        }
        style.look
    }

    /// The look of a quad with a material, or of an instance.
    #[inline(never)]
    pub fn shaded(&mut self, id: StyleId, shading: &Shading) -> f32 {
        let style = &mut self.styles[id.0];
        if style.shading != *shading || style.look < 0.0 {
            style.shading = *shading;
            style.start_look(shading.cell, &mut self.texels);
            let [_, span_and_pixels, scrolls, rest] = bytemuck::cast(*shading);
            self.texels.extend([shading.next_cell.map(f32::from), span_and_pixels, scrolls, rest]);
        }
        style.look
    }
}

impl Style {
    #[inline(never)]
    fn start_look(&mut self, cell: [u16; 4], texels: &mut Vec<Texel>) {
        self.look = texels.len() as f32;
        texels.extend([cell.map(f32::from), [self.texel as f32 - self.look, 0.0, 0.0, 0.0]]);
    }
}

fn place_of(part: &Part, sprite: usize) -> Texel {
    part.places.get(sprite).copied().unwrap_or_default()
}
