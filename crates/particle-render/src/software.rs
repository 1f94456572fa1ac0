//! The software back end, which deals a picture's bands out to threads.

use crate::backend::{self, Scene};
use crate::{Backend, Error, Sprites};
use particle_core::Batch;
use particle_core::mesh::{Mesh, Part};
use particle_raster::{
    BinnedMeshes, Blitter, DepthTested, FloatBlend, Lighting, Material, MeshAssets, Pixmap, Projected, Region, Texture,
    Viewer,
};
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

    fn draws_meshes(&self) -> bool {
        true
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
        let backend::Region { left, top, width, height } = scene.region;
        let lighting = Lighting::new(scene.daylight, scene.list.lights(), viewer(scene));
        let wanted = Region { left, top, width, height };
        let meshes = BinnedMeshes::new(scene.list, scene.sprites, &lighting, scene.projection, scene.size, wanted);
        let frame = Frame { scene, linear, bounds: &bounds, meshes: &meshes, lighting: &lighting };
        let shaded = bounds.iter().map(|region| u64::from(region.width * region.height)).sum::<u64>() + meshes.pixels();

        let tops = (top..).step_by(Pixmap::BAND_ROWS as usize);
        let bands = Mutex::new(tops.zip(pixels.chunks_mut((width * Pixmap::BAND_ROWS) as usize)));
        let work = || {
            let mut blitter = self.spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
            while let Some((top, pixels)) = bands.lock().ok().and_then(|mut bands| bands.next()) {
                let band = Region { left, top, width, height: pixels.len() as u32 / width };
                if meshes.touches(band) || bounds.iter().any(|region| region.shares_rows(band)) {
                    frame.draw_band(&mut blitter, band);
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

/// What all the bands of a frame share.
struct Frame<'a> {
    scene: &'a Scene<'a>,
    /// `None` unless the pixels are floats.
    linear: Option<bool>,
    /// The region of each of the scene's quads.
    bounds: &'a [Region],
    meshes: &'a BinnedMeshes<'a>,
    lighting: &'a Lighting<'a>,
}

impl Frame<'_> {
    fn draw_band(&self, blitter: &mut Blitter, band: Region) {
        blitter.pixmap.clear(band, self.scene.background);
        let has_meshes = !self.scene.list.mesh_batches().is_empty();
        if has_meshes {
            blitter.draw_meshes_before_quads(self.meshes, self.linear);
        }
        self.scene.list.batches().iter().for_each(|batch| self.draw_quads(blitter, batch, band));
        if has_meshes {
            blitter.draw_meshes_after_quads(self.meshes, self.linear);
        }
    }

    fn draw_quads(&self, blitter: &mut Blitter, batch: &Batch, band: Region) {
        let scene = self.scene;
        let quads = scene.list.quads()[batch.quads.clone()].iter().zip(&self.bounds[batch.quads.clone()]);
        let texture_of = |sprite| scene.sprites.sprite(sprite);
        let texture = texture_of(batch.sprite);
        let float = self.linear.map(|linear| FloatBlend::new(batch, linear));
        let tested = self.meshes.has_depth().then(|| DepthTested { viewer: viewer(scene), soft: batch.soft, float });
        let corners = |quad| Projected::new(quad, &scene.projection);
        let Some(material) = Material::of(batch, scene.materials, texture_of) else {
            for (quad, &region) in quads.filter(|(_, region)| region.shares_rows(band)) {
                match (&tested, float) {
                    (None, None) => blitter.draw(quad, batch, texture, &scene.projection, region),
                    (None, Some(float)) => blitter.draw_float(quad, batch, texture, &corners(quad), region, float),
                    (Some(tested), _) => blitter.draw_tested(quad, batch, texture, &corners(quad), region, tested),
                }
            }
            return;
        };
        let material = material.with_lighting(self.lighting);
        let shaded = quads.zip(&scene.list.shading()[batch.quads.clone()]);
        for ((quad, &region), shading) in shaded.filter(|((_, region), _)| region.shares_rows(band)) {
            let corners = corners(quad);
            match (&tested, float) {
                (None, None) => blitter.draw_material(quad, shading, &material, &corners, region),
                (None, Some(float)) => blitter.draw_material_float(quad, shading, &material, &corners, region, float),
                (Some(tested), _) => blitter.draw_material_tested(quad, shading, &material, &corners, region, tested),
            }
        }
    }
}

fn viewer(scene: &Scene) -> Viewer {
    Viewer { eye: scene.eye.map(Into::into), forward: scene.forward.into() }
}

impl MeshAssets for Sprites {
    fn mesh(&self, mesh: u32) -> &Mesh {
        Sprites::mesh(self, mesh).mesh()
    }

    fn part_texture(&self, mesh: u32, part: &Part) -> Option<&Texture> {
        Some(Sprites::mesh(self, mesh).texture(part)?.raster())
    }

    fn sprite(&self, sprite: u32) -> Option<&Texture> {
        Some(self.get(sprite)?.raster())
    }
}

impl std::fmt::Debug for Software {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Software")
    }
}
