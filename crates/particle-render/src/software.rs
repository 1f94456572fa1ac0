//! The software back end, which deals a picture's bands out to threads.

use crate::backend::{self, Scene};
use crate::{Backend, Error};
use particle_raster::{Blitter, FloatBlend, Material, Pixmap, Projected, Region};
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
        self.draw_bands(scene, None, scene.background, Pixmap::resolve, pixels)
    }

    fn draw_float(&self, scene: &Scene, linear: bool, pixels: &mut [[f32; 4]]) -> Result<(), Error> {
        self.draw_bands(scene, Some(linear), [0.0; 4], Pixmap::resolve_float, pixels)
    }
}

impl Software {
    /// `linear` is `None` unless the pixels are floats. `blank` is a pixel of the background.
    fn draw_bands<Pixel: Copy + Send + Sync>(
        &self,
        scene: &Scene,
        linear: Option<bool>,
        blank: Pixel,
        resolve: fn(&Pixmap, &mut [Pixel]),
        pixels: &mut [Pixel],
    ) -> Result<(), Error> {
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
                if bounds.iter().any(|region| region.shares_rows(band)) {
                    draw_band(&mut blitter, scene, linear, &bounds, band);
                    resolve(&blitter.pixmap, pixels);
                } else {
                    pixels.fill(blank);
                }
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
fn draw_band(blitter: &mut Blitter, scene: &Scene, linear: Option<bool>, bounds: &[Region], band: Region) {
    blitter.pixmap.clear(band, scene.background);
    let texture_of = |sprite| scene.sprites.get(sprite).map(|texture| texture.raster());
    for batch in scene.list.batches() {
        let quads = scene.list.quads()[batch.quads.clone()].iter().zip(&bounds[batch.quads.clone()]);
        let texture = texture_of(batch.sprite);
        let float = linear.map(|linear| FloatBlend::new(batch, linear));
        let corners = |quad| Projected::new(quad, &scene.projection);
        let Some(material) = Material::of(batch, scene.materials, texture_of) else {
            for (quad, &region) in quads.filter(|(_, region)| region.shares_rows(band)) {
                match float {
                    None => blitter.draw(quad, batch, texture, &scene.projection, region),
                    Some(float) => blitter.draw_float(quad, batch, texture, &corners(quad), region, float),
                }
            }
            continue;
        };
        let shaded = quads.zip(&scene.list.shading()[batch.quads.clone()]);
        for ((quad, &region), shading) in shaded.filter(|((_, region), _)| region.shares_rows(band)) {
            match float {
                None => blitter.draw_material(quad, shading, &material, &corners(quad), region),
                Some(float) => blitter.draw_material_float(quad, shading, &material, &corners(quad), region, float),
            }
        }
    }
}

impl std::fmt::Debug for Software {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Software")
    }
}
