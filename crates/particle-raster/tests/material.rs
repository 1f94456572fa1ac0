//! Every caller's material pixels against a plain reading of `material.wgsl`, one pixel at a time.

mod support;

use bytemuck::Zeroable;
use glam::{Affine2, Vec2, Vec3, Vec4, Vec4Swizzles, vec2};
use particle_core::model::Blend;
use particle_core::{Batch, MaterialParams, Quad, Shading};
use particle_raster::{AffineQuad, Blitter, Fragments, Material, MaterialShader, PackedTexture, Projected, Texture};
use support::{GRADIENT, IDENTITY, SIDE, batch, paint};

const MAP: u32 = 9;

/// 0 is the disc, then come a white sprite, a grey one and a coloured one, and [`MAP`] is coloured too. Their sides
/// are odd at some levels.
fn texture(index: u32) -> Option<Texture> {
    let [width, height] = if index == MAP { [12, 20] } else { [54, 28] };
    let texel = |at: u32| {
        let wave = |x: f32, y: f32| (127.5 + 127.5 * ((at % width) as f32 * x + (at / width) as f32 * y).sin()) as u8;
        let [a, b, c] = [wave(0.3, 0.2), wave(-0.2, 0.35), wave(0.1, -0.4)];
        u32::from_ne_bytes(match index {
            1 => [255, 255, 255, a],
            2 => [b, b, b, a],
            3 => [b, c, 90, a],
            _ => [a, b, c, 255],
        })
    };
    (index > 0).then(|| Texture::new([width, height], (0..width * height).map(texel).collect()))
}

fn mip_level(texels: Vec2, pixels: Vec2) -> usize {
    ((texels / pixels).max_element().max(1.0).log2() + 0.35) as usize
}

/// `address` takes a column and a row to those that are read.
fn bilinear(texture: &Texture, level: usize, at: Vec2, address: impl Fn(Vec2) -> Vec2) -> Vec4 {
    let ([width, _], texels) = texture.level(level);
    let texel = |x: f32, y: f32| {
        let at = address(at.floor() + vec2(x, y));
        Vec4::from(texels[at.y as usize * width as usize + at.x as usize].map(f32::from)) / 255.0
    };
    let weight = at - at.floor();
    texel(0.0, 0.0).lerp(texel(1.0, 0.0), weight.x).lerp(texel(0.0, 1.0).lerp(texel(1.0, 1.0), weight.x), weight.y)
}

struct Reference<'a> {
    params: &'a MaterialParams,
    shading: &'a Shading,
    batch: &'a Batch,
    sprite: Option<&'a Texture>,
    map: Option<&'a Texture>,
}

impl Reference<'_> {
    fn sprite_at(&self, uv: Vec2, cell: [u16; 4]) -> Vec4 {
        let Some(texture) = self.sprite else { return Vec4::splat((1.0 - (uv * 2.0 - 1.0).length()).max(0.0)) };
        let [from, to] = texture.cell(cell).map(|corner| corner.as_vec2());
        let level = mip_level(to - from, Vec2::from(self.shading.pixels) / Vec2::from(self.params.tile));
        let [from, to] = [from, to].map(|corner| corner / (1 << level) as f32);
        let at = from + (to - from) * vec2(uv.x, 1.0 - uv.y);
        let at = if self.params.nearest != 0.0 { at.floor() } else { at - 0.5 };
        bilinear(texture, level, at, |texel| texel.clamp(from.ceil(), to.floor() - 1.0))
    }

    fn map_at(&self, uv: Vec2) -> f32 {
        let Some(texture) = self.map else { return 1.0 };
        let size = |level: usize| Vec2::from(texture.level(level).0.map(|side| side as f32));
        let level = mip_level(size(0), Vec2::from(self.shading.pixels) / Vec2::from(self.params.map_tile));
        let at = vec2(uv.x, 1.0 - uv.y) * size(level) - 0.5;
        brightness(bilinear(texture, level, at, |texel| texel.rem_euclid(size(level))))
    }

    fn ramp(&self, at: f32, antialias: f32) -> Vec3 {
        let stops = self.params.ramp.map(Vec4::from);
        stops[..self.params.ramp_stops as usize].windows(2).fold(stops[0].xyz(), |color, pair| {
            let start = mix(pair[0].w, pair[1].w, self.params.ramp_steps);
            let width = (pair[1].w - start).max(antialias);
            color + (pair[1] - pair[0]).xyz() * saturate((at - (start + pair[1].w) / 2.0) / width + 0.5)
        })
    }

    fn color(&self, on_quad: Vec2) -> Vec4 {
        let Self { params, shading, batch, .. } = *self;
        let tint = |[r, g, b, alpha]: [u8; 4]| {
            (Vec3::new(r.into(), g.into(), b.into()) / 255.0 * batch.intensity).extend(1.0) * f32::from(alpha) / 255.0
        };
        let tint = tint(GRADIENT[0]).lerp(tint(GRADIENT[1]), on_quad.y);
        let smooth = (2.0 / shading.pixels[0].min(shading.pixels[1])).clamp(0.002, 0.25);
        let antialias = if params.nearest != 0.0 { 0.002 } else { smooth };

        let uv = vec2(on_quad.x, mix(shading.span[0], shading.span[1], on_quad.y));
        let uv = warped(uv, params.warp, shading.warp_phase);
        let tiled = uv * Vec2::from(params.tile) - Vec2::from(shading.scroll);
        let sprite_uv = tiled - tiled.floor() * Vec2::from(params.wraps);
        let next = self.sprite_at(sprite_uv, shading.next_cell);
        let texel = self.sprite_at(sprite_uv, shading.cell).lerp(next, shading.cell_blend * params.cell_blend);

        let own = texel.xyz() / texel.w.max(1e-4);
        let mut color =
            tint.xyz() * if params.ramp_stops > 0.0 { self.ramp(brightness(texel), antialias) } else { own };
        let mut coverage = if params.cutoff > 0.0 { saturate((texel.w - params.cutoff) / antialias) } else { texel.w };
        if params.map >= 0.0 {
            let map = self.map_at(uv * Vec2::from(params.map_tile) - Vec2::from(shading.map_scroll));
            let swept = 0.5 + (map - 0.5) * params.map_weight + (uv - 0.5).dot(params.sweep.into());
            let softness = params.softness.max(antialias);
            let erosion = mix(shading.erosion[0], shading.erosion[1], on_quad.y);
            let above = swept * texel.w.sqrt() - mix(-softness - params.rim_width, 1.0, erosion);
            coverage *= saturate(above / softness);
            if params.rim_width > 0.0 {
                let rim = Vec3::from(params.rim_color) * batch.intensity * tint.w;
                color = rim.lerp(color, saturate((above - params.rim_width) / softness));
            }
        }
        color.extend(tint.w * (1.0 - batch.additive)) * coverage
    }
}

fn brightness(texel: Vec4) -> f32 {
    texel.xyz().dot(Vec3::new(0.25, 0.625, 0.125))
}

fn mix(from: f32, to: f32, weight: f32) -> f32 {
    from + (to - from) * weight
}

fn saturate(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

fn warped(uv: Vec2, amount: f32, phase: f32) -> Vec2 {
    let wave = |cycles: f32| (cycles - cycles.round()) * (8.0 - 16.0 * (cycles - cycles.round()).abs());
    let slow = wave(1.3 * uv.y + 0.4 * uv.x - phase);
    let cross = wave(1.7 * uv.x - 0.9 * uv.y + 0.2 * slow + phase);
    let fast = wave(2.9 * uv.y - 1.1 * uv.x + 0.2 * cross - 2.0 * phase);
    uv + vec2(0.6 * slow + 0.4 * fast, 0.7 * cross + 0.3 * fast) * amount * 4.0 * uv * (1.0 - uv)
}

type Feature = fn(&mut MaterialParams, &mut Shading);

const FEATURES: [(&str, Feature); 12] = [
    ("erosion", |params, shading| {
        params.map = MAP as f32;
        params.map_tile = [1.5, 3.2];
        params.softness = 0.2;
        shading.map_scroll = [1.3, -0.45];
        shading.erosion = [0.3, 0.6];
    }),
    ("rim and sweep", |params, shading| {
        params.map = MAP as f32;
        params.map_weight = 0.6;
        params.sweep = [0.1, -0.3];
        params.softness = 0.15;
        params.rim_width = 0.2;
        params.rim_color = [0.1, 0.6, 0.3];
        shading.erosion = [0.5; 2];
    }),
    ("ramp", |params, _| ramp(params, 4)),
    ("scroll and tile", |params, shading| {
        params.tile = [2.0, 1.0];
        params.wraps = [1.0; 2];
        shading.scroll = [0.31, -0.77];
    }),
    ("warp", |params, shading| {
        params.warp = 0.15;
        shading.warp_phase = 1.4;
    }),
    ("cells that share a footprint", |params, shading| cells(params, shading, [0, 32_768, 21_845, 65_535])),
    ("cells that do not", |params, shading| cells(params, shading, [20_631, 0, 42_476, 32_768])),
    ("span", |_, shading| shading.span = [0.2, 0.7]),
    ("steps", |params, _| {
        ramp(params, 8);
        params.ramp_steps = 1.0;
    }),
    ("cutoff", |params, _| params.cutoff = 0.3),
    ("nearest", |params, _| params.nearest = 1.0),
    ("a missing map", |params, shading| {
        params.map = 0.0;
        params.softness = 0.3;
        shading.erosion = [0.6; 2];
    }),
];

fn ramp(params: &mut MaterialParams, stops: u8) {
    params.ramp_stops = stops.into();
    for (stop, index) in params.ramp.iter_mut().zip(0..stops) {
        let at = (f32::from(index) + 0.5) / f32::from(stops);
        *stop = [at, at * at, 1.0 - at, at];
    }
}

fn cells(params: &mut MaterialParams, shading: &mut Shading, next: [u16; 4]) {
    params.cell_blend = 1.0;
    shading.cell = [0, 0, 21_845, 32_768];
    shading.next_cell = next;
    shading.cell_blend = 0.4;
}

/// The pixels of the preview, the canvas player and lint that are more than 3 levels from the reference, and those of
/// the reference that are lit.
fn wrong_and_lit(features: &[(&str, Feature)], sprite: u32, pixels: f32) -> ([usize; 3], usize) {
    let mut params = MaterialParams::default();
    let mut shading = Shading::zeroed();
    shading.cell = Quad::WHOLE;
    shading.next_cell = Quad::WHOLE;
    shading.span = [0.0, 1.0];
    shading.pixels = [pixels; 2];
    features.iter().for_each(|(_, feature)| feature(&mut params, &mut shading));
    let materials = [MaterialParams::default(), params];
    let mut batch = batch(Blend::Alpha, 0.9);
    batch.additive = 0.25;
    batch.sprite = sprite;
    batch.material = 1;

    let side = SIDE as f32;
    let quad = Quad { x: [0.0, side, side, 0.0], y: [side, side, 0.0, 0.0], z: [0.0; 4], colors: GRADIENT, uv: [0; 4] };
    let uvs = (0..SIDE * SIDE).map(|at| [((at % SIDE) as f32 + 0.5) / side, 1.0 - ((at / SIDE) as f32 + 0.5) / side]);
    let uvs: Vec<_> = uvs.collect();
    let levels = |color: [f32; 4]| color.map(|channel| (channel * 255.0).round() as u8);

    let textures: Vec<_> = (0..=MAP).map(texture).collect();
    let lookup = |index: u32| textures[index as usize].as_ref();
    let map = lookup(params.map as u32);
    let reference = Reference { params: &params, shading: &shading, batch: &batch, sprite: lookup(sprite), map };
    let expected: Vec<_> = uvs.iter().map(|&uv| levels(reference.color(uv.into()).into())).collect();

    let material = Material::of(&batch, &materials, lookup).unwrap();
    let corners = Projected::new(&quad, &IDENTITY);
    let bounds = corners.region([SIDE; 2]).unwrap();
    let preview = paint(|blitter| blitter.draw_material(&quad, &shading, &material, &corners, bounds));

    let mut lint = vec![[0; 4]; uvs.len()];
    let shader = MaterialShader::new(&quad, &shading, &material).unwrap();
    shader.colors_at(&uvs, &mut Fragments::default(), |index, color| lint[index] = levels(color));

    let packed: Vec<_> = (0..=MAP).map(|index| texture(index).map(PackedTexture::new)).collect();
    let material = Material::of_packed(&batch, &materials, |index| packed[index as usize].as_ref()).unwrap();
    let outline = AffineQuad::new(&quad, Affine2::IDENTITY, Vec2::splat(side)).unwrap();
    let canvas =
        paint(|blitter| blitter.draw_material(&quad, &shading, &material, &outline.projected(), outline.bounds()));

    let is_wrong = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3);
    let wrong = [preview, canvas, lint].map(|actual| actual.iter().zip(&expected).filter(is_wrong).count());
    (wrong, expected.iter().filter(|pixel| pixel[3] > 8).count())
}

#[test]
fn each_feature_and_a_full_material_follow_the_reference() {
    for features in FEATURES.chunks(1).chain([&FEATURES[..6], &FEATURES[3..8]]) {
        let names: Vec<_> = features.iter().map(|(name, _)| name).collect();
        for (sprite, pixels) in (0..4).flat_map(|sprite| [(sprite, 48.0), (sprite, 11.0)]) {
            let (wrong, lit) = wrong_and_lit(features, sprite, pixels);
            assert!(lit > 100, "{names:?} shows only {lit} pixels of sprite {sprite}");
            // A pixel that is on a hard edge may fall to either side.
            assert!(wrong.iter().all(|&wrong| wrong <= 2), "{names:?}, sprite {sprite}, {pixels} pixels: {wrong:?}");
        }
    }
}

#[test]
fn a_twisting_strip_covers_each_of_its_pixels_once() {
    let mut params = MaterialParams::default();
    params.cutoff = 0.5;
    let materials = [params; 2];
    let mut batch = batch(Blend::Additive, 1.0);
    batch.material = 1;
    let solid = Texture::new([1, 1], vec![u32::MAX]);
    let material = Material::of(&batch, &materials, |_| Some(&solid)).unwrap();
    let mut shading = Shading::zeroed();
    shading.cell = Quad::WHOLE;
    shading.pixels = [48.0; 2];

    let joint = |index: u8| [-3.0, 3.0].map(|lean| f32::from(index) * 6.0 - 5.5 + lean * f32::from(index % 3) / 2.5);
    // Every joint runs off both sides of the picture. Unless they are shifted, some pass through pixels' centres.
    let wrong_pixels = |shift: f32, draw: &dyn Fn(&mut Blitter, &Quad, &AffineQuad)| {
        let pixels = paint(|blitter| {
            for index in 0..11 {
                let ([a, b], [d, c]) = (joint(index), joint(index + 1));
                let y = [a, b, c, d].map(|y| y + shift);
                let colors = [[100, 0, 0, 255]; 2];
                let quad = Quad { x: [-2.0, 50.0, 50.0, -2.0], y, z: [0.0; 4], colors, uv: Quad::WHOLE };
                if let Some(outline) = AffineQuad::new(&quad, Affine2::IDENTITY, Vec2::splat(SIDE as f32)) {
                    draw(blitter, &quad, &outline);
                }
            }
        });
        pixels.iter().filter(|pixel| pixel[0] != 100).count()
    };
    let shaded = |blitter: &mut Blitter, quad: &Quad, outline: &AffineQuad| {
        blitter.draw_material(quad, &shading, &material, &outline.projected(), outline.bounds());
    };
    let packed = PackedTexture::new(Texture::new([1, 1], vec![u32::MAX]));
    let plain = |blitter: &mut Blitter, quad: &Quad, outline: &AffineQuad| {
        blitter.draw_affine(quad, &batch, Some(&packed), outline)
    };
    assert_eq!([wrong_pixels(0.0, &shaded), wrong_pixels(0.137, &shaded), wrong_pixels(0.137, &plain)], [0; 3]);
}
