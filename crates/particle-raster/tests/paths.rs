//! The previews' path, the canvas player's and lint's give a quad the same colours.

mod support;

use glam::{Affine2, Vec2};
use particle_core::model::Blend;
use particle_core::{Batch, Quad};
use particle_raster::{AffineQuad, PackedTexture, Projected, Sampler, Shader, Texture};
use support::{GRADIENT, IDENTITY, SIDE, batch, paint};

const ONE_COLOUR: [[u8; 4]; 2] = [[255, 160, 60, 200]; 2];

/// 0 is the disc, and the rest are white, grey and coloured.
fn sprite(kind: usize) -> Option<Texture> {
    let texel = |index: u32| {
        let (x, y) = ((index % 16 * 17) as u8, (index / 16 * 17) as u8);
        u32::from_ne_bytes([[255, 255, 255, x], [y, y, y, x], [x, y, 90, 255 - y / 2]][kind - 1])
    };
    (kind > 0).then(|| Texture::new([16, 16], (0..256).map(texel).collect()))
}

fn preview(quad: &Quad, batch: &Batch, texture: Option<&Texture>) -> Vec<[u8; 4]> {
    let bounds = Projected::new(quad, &IDENTITY).region([SIDE; 2]).unwrap();
    paint(|blitter| blitter.draw(quad, batch, texture, &IDENTITY, bounds))
}

#[test]
fn a_quad_without_perspective_is_within_a_level_of_the_preview() {
    let upright = ([4.2, 40.2, 40.2, 4.2], [41.3, 41.3, 7.3, 7.3]);
    let turned_and_cut_off = ([-6.13, 30.21, 52.38, 16.04], [25.17, 55.06, 28.25, -1.64]);
    let shrunk = ([20.13, 26.21, 24.38, 18.3], [25.17, 23.06, 17.25, 19.36]);
    let tapered = ([3.13, 44.21, 30.38, 17.04], [43.17, 40.06, 5.25, 8.64]);
    for (shape, (x, y)) in [upright, turned_and_cut_off, shrunk, tapered].into_iter().enumerate() {
        for (kind, colors) in (0..4).flat_map(|kind| [(kind, ONE_COLOUR), (kind, GRADIENT)]) {
            for batch in [batch(Blend::Alpha, 1.0), batch(Blend::Additive, 1.4)] {
                let quad = Quad { x, y, z: [0.0; 4], colors, uv: Quad::WHOLE };
                let expected = preview(&quad, &batch, sprite(kind).as_ref());
                let outline = AffineQuad::new(&quad, Affine2::IDENTITY, Vec2::splat(SIDE as f32)).unwrap();
                let packed = sprite(kind).map(PackedTexture::new);
                let actual = paint(|blitter| blitter.draw_affine(&quad, &batch, packed.as_ref(), &outline));

                assert!(expected.as_flattened().iter().any(|&channel| channel > 40));
                let errors = expected.as_flattened().iter().zip(actual.as_flattened()).map(|(a, b)| a.abs_diff(*b));
                assert!(errors.max() <= Some(1), "shape {shape}, sprite {kind}, {colors:?}, {:?}", batch.blend);
            }
        }
    }
}

#[test]
fn a_point_has_the_colour_of_its_pixel_and_keeps_light_past_white() {
    let side = SIDE as f32;
    let (x, y) = ([0.0, side, side, 0.0], [side, side, 0.0, 0.0]);
    let quad = Quad { x, y, z: [0.0; 4], colors: GRADIENT, uv: Quad::WHOLE };
    let batch = batch(Blend::Additive, 5.0);
    let points = [[24, 24], [40, 44], [9, 30], [31, 2]];
    for texture in (0..4).map(sprite) {
        let pixels = preview(&quad, &batch, texture.as_ref());
        let sampler = texture.as_ref().map(|texture| Sampler::at_level(texture, quad.uv, 0));
        let uvs = points.map(|[x, y]| [(x as f32 + 0.5) / side, 1.0 - (y as f32 + 0.5) / side]);
        let colors = Shader::new(&quad, &batch, sampler.as_ref()).colors_at(uvs);

        assert!(colors.iter().any(|color| color[0] > 1.0), "{colors:?}");
        for ([x, y], color) in points.into_iter().zip(colors) {
            for (light, &level) in color.iter().zip(&pixels[(y * SIDE + x) as usize][..3]) {
                assert!((light.min(1.0) * 255.0 - f32::from(level)).abs() < 1.0, "{color:?} at {x}, {y}");
            }
        }
    }
}
