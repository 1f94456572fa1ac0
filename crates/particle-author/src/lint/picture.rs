//! A picture of the field at a sparse grid of points. Unlike a frame, it keeps the light that goes past white.

use super::coarse_sprite::CoarseSprite;
use glam::Vec3;
use particle_core::model::Blend;
use particle_core::{Batch, Daylight, DrawList, Effect, MaterialParams, Quad, View};
use particle_raster::{Fragments, Lighting, Material, MaterialShader, Shader, Viewer};
use particle_render::Sprites;
use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

pub const SIDE: usize = 40;
pub const POINTS: usize = SIDE * SIDE;
const PREVIEW_PIXELS: f32 = 512.0;

/// Looks at the field as the preview does, but with no perspective.
pub struct Camera {
    pub view: View,
    /// The radius of a particle of size 1, in the preview's pixels.
    pub unit_pixels: f32,
    /// Take (x, y, z, 1) to a column and a row of the grid.
    axes: [[f32; 4]; 2],
    forward: Vec3,
    /// The screen's right and up.
    screen: [[f32; 3]; 2],
    /// Those of the effect that it looks at.
    materials: Vec<MaterialParams>,
}

impl Camera {
    pub fn of(effect: &Effect) -> Self {
        let [right, up] = match effect.system().is_planar() {
            true => [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
            // Square to the direction (1, 0.85, 1).
            false => [[FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2], [-0.364_27, 0.857_1, -0.364_27]],
        };
        let extents = effect.system().extents();
        let [across, down] = [right, up].map(|axis: [f32; 3]| {
            let reaches = [0, 1, 2].map(|index| axis[index] * extents[index] as f32);
            let (low, span) = reaches.iter().fold((0.0, 0.0), |(low, span), r| (low + r.min(0.0), span + r.abs()));
            let scale = SIDE as f32 / span;
            ([axis[0] * scale, axis[1] * scale, axis[2] * scale, -low * scale - 0.5], span)
        });
        let pixels = PREVIEW_PIXELS / f32::max(across.1, down.1);
        let view = View::orthographic(right, up, pixels);
        let materials = effect.materials().to_vec();
        let forward = Vec3::from(up).cross(right.into());
        let unit_pixels = pixels * effect.unit_radius();
        Self { view, unit_pixels, axes: [across.0, down.0], forward, screen: [right, up], materials }
    }

    /// Its view, with particles this many times as large, even those that are widened to a pixel.
    pub fn enlarging(&self, effect: &Effect, factor: f32) -> View {
        if factor == 1.0 {
            return self.view.clone();
        }
        let unit_radius = effect.unit_radius() * factor;
        let mut view = View::orthographic(self.screen[0], self.screen[1], self.unit_pixels / unit_radius);
        view.unit_radius = Some(unit_radius);
        view
    }

    /// For the rasterizer, whose rows run downwards. Its pixels' centres are the points of the grid.
    pub fn projection(&self) -> [[f32; 4]; 3] {
        let [mut across, mut down] = [self.axes[0], self.axes[1].map(|part| -part)];
        across[3] += 0.5;
        down[3] += SIDE as f32 - 0.5;
        [across, down, [0.0, 0.0, 0.0, 1.0]]
    }

    /// Daylight alone, since each emitter is drawn apart from the others and their lights.
    pub fn lighting(&self) -> Lighting<'static> {
        Lighting::new(Daylight::PREVIEW, &[], Viewer { eye: None, forward: self.forward })
    }

    /// The columns of a quad's corners, and their rows.
    #[inline]
    fn project(&self, quad: &Quad) -> [[f32; 4]; 2] {
        let along =
            |[x, y, z, w]: [f32; 4]| std::array::from_fn(|at| quad.x[at] * x + quad.y[at] * y + quad.z[at] * z + w);
        [along(self.axes[0]), along(self.axes[1])]
    }
}

/// What one emitter draws.
pub struct Layer {
    /// At each point, the red, green and blue that it adds, and the share that it covers.
    pub points: Vec<[f32; 4]>,
    /// The area of its quads and meshes within the picture, in pictures.
    pub fill: f32,
    /// Their whole area.
    pub area: f32,
}

impl Layer {
    /// Each quad stands for `weight`. If they touch more than `allowance` points, every few stand for the rest.
    pub fn of(list: &DrawList, sprites: &Sprites, camera: &Camera, allowance: usize, weight: f32) -> Self {
        let mut layer = Self { points: vec![[0.0; 4]; POINTS], fill: 0.0, area: 0.0 };
        let touched = |quad: &Quad| camera.project(quad).map(|along| within(along).len()).iter().product::<usize>();
        let work: usize = list.quads().iter().step_by(7).map(touched).sum();
        // Odd, since a ribbon's quads come in runs of even length.
        let stride = (work * 7 / allowance) | 1;
        let mut hits = Vec::new();
        let mut fragments = None;
        let mut uvs = Vec::new();
        let lighting = camera.lighting();
        for batch in list.batches() {
            let coarse_sprite = CoarseSprite::of(sprites, batch.sprite);
            let material = Material::of(batch, &camera.materials, |sprite| Some(sprites.get(sprite)?.raster()));
            let material = material.map(|material| material.with_lighting(&lighting));
            // How many quads each one stands for.
            let weight = weight * batch.quads.len() as f32 / batch.quads.len().div_ceil(stride) as f32;
            let weights = channels(batch.blend, batch.additive).map(|counted| counted * weight);
            for index in batch.quads.clone().step_by(stride) {
                let quad = &list.quads()[index];
                let Some((area, hits)) = find_hits(camera.project(quad), &mut hits) else { continue };
                layer.fill += hits.len() as f32 * weight / POINTS as f32;
                layer.area += area.clamp(hits.len() as f32, 1e20) * weight / POINTS as f32;
                match &material {
                    _ if hits.is_empty() => {}
                    None => layer.shade(quad, batch, coarse_sprite, hits, weights),
                    Some(material) => {
                        let Some(shader) = MaterialShader::new(quad, &list.shading()[index], material) else {
                            continue;
                        };
                        uvs.clear();
                        uvs.extend(hits.iter().map(|hit| hit.uv));
                        let fragments = fragments.get_or_insert_with(Fragments::default);
                        shader.colors_at(&uvs, fragments, |hit, color| layer.add(hits[hit].point, color, weights));
                    }
                }
            }
        }
        if list.batches().iter().any(|batch| batch.additive > 0.0) {
            layer.hide_own_light();
        }
        layer
    }

    /// Adds the colour of a quad that has no material at each of its hits.
    #[inline]
    fn shade(&mut self, quad: &Quad, batch: &Batch, coarse_sprite: CoarseSprite, hits: &[Hit], weights: [f32; 4]) {
        let sampler = coarse_sprite.sampler(quad.uv);
        let shader = Shader::new(quad, batch, sampler.as_ref());
        for four in hits.chunks(4) {
            let uv = |lane: usize| four.get(lane).unwrap_or(&four[0]).uv;
            for (hit, color) in four.iter().zip(shader.colors_at([uv(0), uv(1), uv(2), uv(3)])) {
                self.add(hit.point, color, weights);
            }
        }
    }

    #[inline]
    pub fn add(&mut self, point: usize, color: [f32; 4], weights: [f32; 4]) {
        let point = &mut self.points[point];
        *point = std::array::from_fn(|channel| point[channel] + color[channel] * weights[channel]);
    }

    /// Partly additive quads cover each other, so their light levels off as they pile up.
    fn hide_own_light(&mut self) {
        for [light @ .., cover] in self.points.iter_mut().filter(|point| point[3] > 1e-3) {
            let shown = (1.0 - (-*cover).exp()) / *cover;
            light.iter_mut().for_each(|channel| *channel *= shown);
        }
    }

    /// The share of the picture that it changes by at least `contrast`.
    pub fn shown(&self, contrast: f32) -> f32 {
        let shows = |point: &&[f32; 4]| point.iter().fold(false, |shows, &part| shows | (part >= contrast));
        self.points.iter().filter(shows).count() as f32 / POINTS as f32
    }
}

/// 1 for each channel of a batch's colours that a [`Layer`] counts: its light, its cover, or both.
pub fn channels(blend: Blend, additive: f32) -> [f32; 4] {
    match blend {
        Blend::Alpha if additive > 0.0 => [1.0; 4],
        Blend::Alpha => [0.0, 0.0, 0.0, 1.0],
        _ => [1.0, 1.0, 1.0, 0.0],
    }
}

/// A point of the grid that is inside a quad, and where it is on the quad.
#[derive(Clone, Copy, Default)]
struct Hit {
    point: usize,
    uv: [f32; 2],
}

/// A quad's area and the points inside it, taking it for a parallelogram. `None` if no point is near it.
/// `hits` is working memory.
#[inline]
fn find_hits([x, y]: [[f32; 4]; 2], hits: &mut Vec<Hit>) -> Option<(f32, &[Hit])> {
    let [(right_x, up_x, middle_x), (right_y, up_y, middle_y)] =
        [x, y].map(|[a, b, c, d]| ((b - a + c - d) / 2.0, (d - a + c - b) / 2.0, (a + b + c + d) / 4.0));
    let area = right_x * up_y - right_y * up_x;
    let columns = within(x);
    let rows = within(y);
    if columns.is_empty() || rows.is_empty() || !area.is_normal() {
        return None;
    }
    if hits.len() < columns.len() * rows.len() {
        hits.resize(columns.len() * rows.len(), Hit::default());
    }
    let inverse = 1.0 / area;
    let mut count = 0;
    for row in rows {
        let dy = (row as f32 - middle_y) * inverse;
        for (column, point) in columns.clone().zip(row as usize * SIDE + columns.start as usize..) {
            let dx = (column as f32 - middle_x) * inverse;
            let (across, up) = (dx * up_y - dy * up_x, dy * right_x - dx * right_y);
            if across.abs() <= 0.5 && up.abs() <= 0.5 {
                hits[count] = Hit { point, uv: [across + 0.5, up + 0.5] };
                count += 1;
            }
        }
    }
    Some((area.abs(), &hits[..count]))
}

/// The grid lines among four coordinates.
#[inline]
fn within(along: [f32; 4]) -> Range<i32> {
    let [a, b, c, d] = along;
    let next = |at: f32| (at.clamp(-1.0, SIDE as f32 - 1.0) + 1.0) as i32;
    next(a.min(b).min(c.min(d)))..next(a.max(b).max(c.max(d)))
}
