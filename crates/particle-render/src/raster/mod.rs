//! The software rasterizer.
//!
//! It draws a band of rows at a time in `f32`, four pixels to a vector, so its working set stays in the cache at any
//! picture size. A pixel's value never depends on the band or region that it falls in.

mod band;
mod disc;
mod facet;
mod sampler;

use crate::backend::{Projected, Region, Scene};
use crate::{Backend, Error};
use band::{Band, Paint};
use particle_core::model::Blend;
use std::sync::Mutex;

const BAND_ROWS: u32 = 32;
/// With fewer pixels than this to shade, a thread costs more than it saves.
const PIXELS_PER_THREAD: u64 = 1 << 19;

/// The back end that needs no graphics driver.
#[derive(Default)]
pub struct Software {
    spare: Mutex<Vec<Easel>>,
}

impl Backend for Software {
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        let reach = |quad| Projected::new(quad, &scene.projection).region(scene.size);
        let reaches: Vec<_> =
            scene.list.quads().iter().map(|quad| reach(quad).unwrap_or(Region::whole([0; 2]))).collect();
        let shaded: u64 = reaches.iter().map(|reach| u64::from(reach.width * reach.height)).sum();

        let Region { top, width, .. } = scene.region;
        let bands =
            Mutex::new((top..).step_by(BAND_ROWS as usize).zip(pixels.chunks_mut((width * BAND_ROWS) as usize)));
        let work = || {
            let mut easel = self.spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
            while let Some((top, pixels)) = bands.lock().ok().and_then(|mut bands| bands.next()) {
                let region = Region { top, height: pixels.len() as u32 / width, ..scene.region };
                easel.draw_band(scene, &reaches, region, pixels);
            }
            if let Ok(mut spare) = self.spare.lock() {
                spare.push(easel);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..(scene.threads as u64).min(shaded / PIXELS_PER_THREAD) {
                std::thread::Builder::new().spawn_scoped(scope, work)?;
            }
            work();
            Ok(())
        })
    }
}

/// One thread's working memory.
#[derive(Default)]
struct Easel {
    band: Band,
    shader: facet::Shader,
    footprints: Vec<sampler::Footprint>,
}

impl Easel {
    fn draw_band(&mut self, scene: &Scene, reaches: &[Region], region: Region, pixels: &mut [[u8; 4]]) {
        let touches = |reach: &Region| (reach.top < region.bottom()) & (reach.bottom() > region.top);
        if !reaches.iter().any(touches) {
            return pixels.fill(scene.background);
        }
        let Self { band, shader, footprints } = self;
        band.clear(region, scene.background);
        for batch in scene.list.batches() {
            let texture = scene.sprites.get(batch.sprite);
            let quads = scene.list.quads()[batch.quads.clone()].iter().zip(&reaches[batch.quads.clone()]);
            for (quad, &reach) in quads.filter(|(_, reach)| touches(reach)) {
                let corners = Projected::new(quad, &scene.projection);
                let paint = Paint::new(quad.colors, batch.intensity, batch.blend == Blend::Alpha);
                if let Some(texture) = texture {
                    let sampler = sampler::Sampler::new(texture, quad.uv, &corners);
                    shader.fill(band, &corners, reach, &paint, |places, texels| {
                        sampler.sample(places, texels, footprints)
                    });
                } else if !disc::fill(band, &corners, reach, &paint) {
                    shader.fill(band, &corners, reach, &paint, disc::sample);
                }
            }
        }
        band.resolve(pixels);
    }
}

impl std::fmt::Debug for Software {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Software")
    }
}
