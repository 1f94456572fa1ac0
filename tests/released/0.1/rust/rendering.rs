//! Makes pictures, with both back ends and with one of its own.

use super::{compiled, dart};
use particle_core::model::Color;
use particle_core::{DrawList, PlayOptions, Simulator};
use particle_gpu::Gpu;
use particle_render::backend::{NEAR, Region, Scene, VAST};
use particle_render::{
    Angle, Backend, BakeOptions, Error, Frames, Image, MAX_SHEET_SIDE, MAX_SIDE, Options, Preview, Software, Sprites,
};
use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

const BLUE: [u8; 4] = [0, 0, 255, 255];
const BAKE: BakeOptions =
    BakeOptions { frame_size: [16, 8], frames: 4, columns: Some(2), padding: 1, premultiplied: false };

fn preview(size: u32) -> Preview {
    let effect = compiled(&dart());
    let (sprites, _) = Sprites::load(&effect, ".".as_ref());
    let background = Some(Color([0, 0, 255]));
    let options = Options {
        size,
        background,
        seed: 0,
        solo: Some(0),
        guides: false,
        fit: false,
        angle: Angle::Iso,
        orbit: false,
    };
    Preview::new(&effect, &sprites, options).with_threads(NonZero::<usize>::MIN)
}

/// At 500 ms, the particles are five pixels right of the middle.
fn assert_shows_dart(image: &Image) {
    let pixel = |x: usize, y: usize| &image.rgba[(y * 100 + x) * 4..][..4];
    assert_eq!((image.width, image.height), (100, 100));
    assert_eq!([pixel(55, 50), pixel(50, 50)], [[255; 4], BLUE]);
}

#[test]
fn software_draws_stills_and_a_sheet() {
    let preview = preview(100);
    let mut backend = Software::default();
    let still = preview.still(&mut backend, 5).unwrap();
    assert_shows_dart(&still);
    assert_eq!(preview.still_at(&mut backend, 500.0).unwrap(), still);
    assert!(preview.fullest_frame() < 8);
    assert_eq!(preview.sheet(&mut backend).unwrap().width, 1500);

    let mut list = DrawList::default();
    Simulator::new(&compiled(&dart()), PlayOptions::default()).draw(&preview.view(), &mut list);
    assert_eq!(list.quads().len(), 10);
    assert!(Image { width: 1, height: 1, rgba: BLUE.into() }.to_png().starts_with(b"\x89PNG"));
}

#[test]
#[ignore = "needs Vulkan"]
fn a_device_draws_the_same() {
    let open: particle_cli::OpenGpu = || {
        let gpu = Gpu::new()?;
        let name = gpu.adapter_name().to_owned();
        Ok((Box::new(gpu), name))
    };
    let (mut backend, name) = open().unwrap();
    assert_ne!(name, "");
    assert_shows_dart(&preview(100).still(&mut *backend, 5).unwrap());
}

#[test]
fn animations_have_every_frame() {
    let frames = Frames::of(&dart());
    assert_eq!((frames.count(), frames.time_ms(3)), (11, 300.0));
    let preview = preview(16);
    let mut backend = Software::default();
    let finished = AtomicU32::new(0);
    let progress = |done: u32, total: u32| _ = finished.fetch_add(u32::from(done == total), Ordering::Relaxed);

    let mut gif = Vec::new();
    preview.write_gif(&mut backend, &mut gif, &progress).unwrap();
    assert!(gif.starts_with(b"GIF89a"));
    let mut apng = Vec::new();
    preview.write_apng(&mut backend, &mut apng, &progress).unwrap();
    assert!(apng.windows(4).any(|chunk| chunk == b"acTL"));
    assert_eq!(finished.into_inner(), 2);

    let mut numbers = Vec::new();
    preview.each_png(&mut backend, &mut |number, _| Ok(numbers.push(number))).unwrap();
    assert_eq!(numbers, Vec::from_iter(0..11));
}

#[test]
fn a_flipbook_is_laid_out() {
    let baked = preview(16).bake(&mut Software::default(), BAKE).unwrap();
    assert_eq!((baked.image.width, baked.image.height, baked.columns, baked.rows), (36, 20, 2, 2));
    assert_eq!((baked.cells[3], baked.frame_ms, baked.anchor), ([19, 11, 16, 8], 250.0, [0.5; 2]));
}

#[test]
fn errors_are_typed() {
    let mut backend = Software::default();
    assert!(matches!(preview(MAX_SIDE + 1).still(&mut backend, 0), Err(Error::FrameSize(_))));
    assert!(matches!(preview(8).bake(&mut backend, BakeOptions { frames: 0, ..BAKE }), Err(Error::NoCells)));
    let vast = BakeOptions { padding: MAX_SHEET_SIDE, ..BAKE };
    assert!(matches!(preview(8).bake(&mut backend, vast), Err(Error::SheetSize(..))));
    let unwritten = preview(8).each_png(&mut backend, &mut |_, _| Err(std::io::Error::other("full")));
    assert!(matches!(unwritten, Err(Error::Io(_))));
}

/// Checks the scene, and then fails.
struct Inspector;

impl Backend for Inspector {
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        let Region { left, top, width, height } = scene.region;
        assert_eq!(pixels.len(), (width * height) as usize);
        assert!(left + width <= 100 && top + height <= 100);
        assert_eq!((scene.size, scene.background, scene.list.quads().len()), ([100; 2], BLUE, 10));
        assert!(scene.sprites.get(0).is_none());
        let [column, _, w] = scene.projection.map(|[x, y, _, offset]| 55.0 * x + 50.0 * y + offset);
        assert!((NEAR..VAST).contains(&w) && (column / w - 55.0).abs() < 0.01);
        Err(Error::Backend("inspected".into()))
    }
}

#[test]
fn a_program_brings_its_own_back_end() {
    assert_eq!(preview(100).still(&mut Inspector, 5).unwrap_err().to_string(), "inspected");
}

#[test]
fn sprites_are_loaded_or_reported() {
    let folder = tempfile::tempdir().unwrap();
    let image = Image { width: 2, height: 2, rgba: BLUE.repeat(4) };
    std::fs::write(folder.path().join("tile.png"), image.to_png()).unwrap();
    let load = |name: &str| {
        let mut system = dart();
        system.emitters[0].particle.sprite = Some(name.into());
        Sprites::load(&compiled(&system), folder.path())
    };

    let (sprites, problems) = load("tile");
    assert_eq!(problems, []);
    assert_eq!(Vec::from_iter(sprites.get(1).unwrap().levels()), [([2, 2], &image.rgba[..]), ([1, 1], &BLUE[..])]);
    let (_, problems) = load("absent");
    assert!(problems[0].name == "absent" && problems[0].missing && !problems[0].reason.is_empty());
}
