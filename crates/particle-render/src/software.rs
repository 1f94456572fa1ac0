//! The software back end, which deals a picture's bands out to threads.

use crate::backend::{self, Scene};
use crate::{Backend, Error};
use particle_raster::{Blitter, Material, Pixmap, Projected, Region};
use std::sync::Mutex;

/// With fewer pixels than this to shade, a thread costs more than it saves.
const PIXELS_PER_THREAD: u64 = 1 << 19;

/// The back end that needs no graphics driver.
#[derive(Default)]
pub struct Software {
    spare: Mutex<Vec<Blitter>>,
}

impl Backend for Software {
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        let region_of = |quad| Projected::new(quad, &scene.projection).region(scene.size);
        let bounds: Vec<_> =
            scene.list.quads().iter().map(|quad| region_of(quad).unwrap_or(Region::whole([0; 2]))).collect();
        let shaded: u64 = bounds.iter().map(|region| u64::from(region.width * region.height)).sum();

        let backend::Region { left, top, width, .. } = scene.region;
        let tops = (top..).step_by(Pixmap::BAND_ROWS as usize);
        let bands = Mutex::new(tops.zip(pixels.chunks_mut((width * Pixmap::BAND_ROWS) as usize)));
        let work = || {
            let mut blitter = self.spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
            while let Some((top, pixels)) = bands.lock().ok().and_then(|mut bands| bands.next()) {
                let band = Region { left, top, width, height: pixels.len() as u32 / width };
                draw_band(&mut blitter, scene, &bounds, band, pixels);
            }
            if let Ok(mut spare) = self.spare.lock() {
                spare.push(blitter);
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

/// `bounds` has the region of each of the scene's quads.
fn draw_band(blitter: &mut Blitter, scene: &Scene, bounds: &[Region], band: Region, pixels: &mut [[u8; 4]]) {
    if !bounds.iter().any(|region| region.shares_rows(band)) {
        return pixels.fill(scene.background);
    }
    blitter.pixmap.clear(band, scene.background);
    let texture_of = |sprite| scene.sprites.get(sprite).map(|texture| texture.raster());
    for batch in scene.list.batches() {
        let texture = texture_of(batch.sprite);
        let material = Material::of(batch, scene.materials, texture_of);
        let regions = batch.quads.clone().zip(&bounds[batch.quads.clone()]);
        for (index, &region) in regions.filter(|(_, region)| region.shares_rows(band)) {
            let quad = &scene.list.quads()[index];
            match &material {
                None => blitter.draw(quad, batch, texture, &scene.projection, region),
                Some(material) => {
                    let corners = Projected::new(quad, &scene.projection);
                    blitter.draw_material(quad, &scene.list.shading()[index], material, &corners, region);
                }
            }
        }
    }
    blitter.pixmap.resolve(pixels);
}

impl std::fmt::Debug for Software {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Software")
    }
}
