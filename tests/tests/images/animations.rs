//! GIFs, APNGs and PNG sequences.

use crate::pixels::{Pixels, decode_png, painted, paste};
use crate::support::*;
use particle_core::{PlayOptions, Simulator};
use particle_render::{Error, Image, Options, Preview, Software};
use serde_json::{Value, json};
use std::io::{self, Cursor};
use std::sync::Mutex;

on_both_back_ends!(
    gif_frames_are_close_to_the_stills,
    apng_frames_are_the_stills_at_their_exact_times,
    a_png_sequence_is_the_stills_in_order,
    the_bytes_are_the_same_on_any_number_of_threads,
);

struct Gif {
    frames: Vec<Image>,
    delays_ms: Vec<u32>,
    repeats: bool,
}

fn gif(renderer: &mut Renderer, preview: &Preview) -> Gif {
    let mut bytes = Vec::new();
    preview.write_gif(&mut *renderer.backend, &mut bytes, &|_, _| ()).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let mut canvas = painted(decoder.width().into(), decoder.height().into(), |_, _| [0; 4]);
    let mut gif = Gif { frames: Vec::new(), delays_ms: Vec::new(), repeats: decoder.repeat() == gif::Repeat::Infinite };
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        paste(&mut canvas, [frame.left, frame.top, frame.width].map(u32::from), &frame.buffer);
        gif.frames.push(canvas.clone());
        gif.delays_ms.push(u32::from(frame.delay) * 10);
    }
    gif
}

pub struct Apng {
    pub frames: Vec<Image>,
    /// In seconds, as numerators and denominators.
    delays: Vec<[u16; 2]>,
    plays: u32,
}

pub fn apng(renderer: &mut Renderer, preview: &Preview) -> Apng {
    let mut bytes = Vec::new();
    preview.write_apng(&mut *renderer.backend, &mut bytes, &|_, _| ()).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let animation = reader.info().animation_control.unwrap();
    let mut canvas = painted(reader.info().width, reader.info().height, |_, _| [9; 4]);
    let mut part = canvas.rgba.clone();
    let mut apng = Apng { frames: Vec::new(), delays: Vec::new(), plays: animation.num_plays };
    for _ in 0..animation.num_frames {
        let size = reader.next_frame(&mut part).unwrap().buffer_size();
        let frame = reader.info().frame_control.unwrap();
        assert_eq!(frame.blend_op, png::BlendOp::Source);
        paste(&mut canvas, [frame.x_offset, frame.y_offset, frame.width], &part[..size]);
        apng.frames.push(canvas.clone());
        apng.delays.push([frame.delay_num, frame.delay_den]);
    }
    reader.finish().unwrap();
    apng
}

fn pngs(renderer: &mut Renderer, preview: &Preview) -> Vec<Image> {
    let mut frames = Vec::new();
    let mut keep = |number: u32, png: &[u8]| {
        assert_eq!(number as usize, frames.len());
        frames.push(decode_png(png));
        Ok(())
    };
    preview.each_png(&mut *renderer.backend, &mut keep).unwrap();
    frames
}

#[track_caller]
fn assert_are_stills(renderer: &mut Renderer, preview: &Preview, frames: &[Image]) {
    for (frame, number) in frames.iter().zip(0..) {
        assert!(*frame == preview.still(&mut *renderer.backend, number).unwrap(), "frame {number}");
    }
}

/// It starts late, moves, leaves and comes back elsewhere, so each frame must wipe the last.
fn fireworks() -> Value {
    let shell = |position: [i32; 3], at_ms, color| {
        let timing = json!({"position": position, "emission": burst(60, at_ms), "lifetimeMs": 300});
        with(spray(0, 2.5, color, json!({"glow": 0.2, "stretch": 2})), timing)
    };
    solid([shell([20, 70, 60], 100, "#f83"), shell([80, 40, 20], 600, "#38f"), shell([70, 50, 40], 650, "#4e6")])
}

fn gif_frames_are_close_to_the_stills(renderer: &mut Renderer) {
    for system in [campfire(), fireworks()] {
        let preview = preview(&system, Options { size: 192, ..on(DUSK) });
        for (frame, number) in gif(renderer, &preview).frames.iter().zip(0..) {
            let still = preview.still(&mut *renderer.backend, number).unwrap();
            let psnr = 10.0 * (255.0 * 255.0 / frame.error(&still)).log10();
            assert!(psnr >= 40.0, "frame {number} has {psnr} dB");
            let empty = |pixel: &[u8; 4]| pixel[..3] == DUSK.0;
            assert!(
                still.pixels().iter().zip(frame.pixels()).all(|(a, b)| !empty(a) || empty(b)),
                "the background flickers"
            );
        }
    }
}

#[test]
fn a_smooth_glow_has_no_banding_in_a_gif_and_transparent_is_black() {
    let (system, renderer) = (flat([dot([50; 3], 25.0, "#fff", json!({}))]), &mut Renderer::software());
    let frames = gif(renderer, &preview(&system, Options { size: 400, ..clear() })).frames;
    assert!(frames[0] == renderer.at(&preview(&system, Options { size: 400, ..on(BLACK) }), 0.0));
}

#[test]
fn a_gif_lasts_as_long_as_its_effect_and_only_a_loop_repeats() {
    for (fps, looping) in [24, 30, 50, 60, 240].into_iter().flat_map(|fps| [(fps, false), (fps, true)]) {
        let system = with(fireworks(), json!({"fps": fps, "loop": looping}));
        let gif = gif(&mut Renderer::software(), &preview(&system, Options { size: 16, ..on(DUSK) }));
        let frames = if fps > 50 { 50 } else { fps + u32::from(!looping) };
        assert_eq!((gif.frames.len() as u32, gif.repeats), (frames, looping), "{fps} fps");
        assert!(gif.delays_ms.iter().sum::<u32>().abs_diff(1000) <= 1000 / fps, "{fps} fps: {:?}", gif.delays_ms);
        assert!(gif.delays_ms.iter().all(|&delay| delay >= 20));
    }
}

#[test]
fn a_loop_starts_full_and_has_no_seam() {
    let flames = Simulator::new(&effect(&campfire()), PlayOptions::preview(0)).live_counts().nth(1);
    assert_eq!(flames, Some(240));
    for fps in [30, 60] {
        let preview = preview(&with(campfire(), json!({"fps": fps})), on(BLACK));
        let frames = gif(&mut Renderer::software(), &preview).frames;
        let changes: Vec<_> = frames.windows(2).map(|pair| pair[0].error(&pair[1])).collect();
        let (least, most) =
            (changes.iter().copied().fold(f64::MAX, f64::min), changes.iter().copied().fold(0.0, f64::max));
        let seam = frames[0].error(&frames[frames.len() - 1]);
        assert!(seam > 0.8 * least && seam < 1.2 * most, "{seam} against {least} to {most}");
    }
}

fn apng_frames_are_the_stills_at_their_exact_times(renderer: &mut Renderer) {
    for (system, count, plays) in [(fireworks(), 61, 1), (campfire(), 60, 0)] {
        let preview = preview(&with(system, json!({"fps": 60})), clear());
        let apng = apng(renderer, &preview);
        assert_eq!((apng.delays, apng.plays), (vec![[1, 60]; count], plays));
        assert_are_stills(renderer, &preview, &apng.frames);
    }
}

#[test]
fn a_fast_apng_skips_frames_so_that_browsers_keep_its_speed() {
    let renderer = &mut Renderer::software();
    for (fps, stride) in [(90, 1), (100, 2), (120, 2), (240, 3)] {
        let preview = preview(&with(campfire(), json!({"fps": fps})), clear());
        let apng = apng(renderer, &preview);
        assert_eq!(apng.delays, vec![[stride, fps]; (fps / stride).into()]);
        assert!(apng.frames[7] == preview.still(&mut *renderer.backend, 7 * u32::from(stride)).unwrap());
    }
    let once = preview(&with(campfire(), json!({"fps": 120, "loop": false})), clear());
    assert!(apng(renderer, &once).frames.pop() == once.still(&mut *renderer.backend, 120).ok());
}

fn a_png_sequence_is_the_stills_in_order(renderer: &mut Renderer) {
    let preview = preview(&fireworks(), Options { orbit: true, guides: true, seed: 5, ..clear() });
    let frames = pngs(renderer, &preview);
    assert_eq!(frames.len(), 31);
    assert_are_stills(renderer, &preview, &frames);
    assert!(preview.still(&mut *renderer.backend, u32::MAX).unwrap() == frames[30]);
}

#[test]
fn a_still_equals_the_animation_even_at_the_cap() {
    let flood = json!({"emission": {"mode": "rate", "rate": 90_000}, "lifetimeMs": 250, "lifetimeSpread": 50});
    let system = with(flat([with(spray(0, 0.2, "#444", json!({})), flood)]), json!({"fps": 6}));
    let (preview, renderer) = (preview(&system, on(BLACK)), &mut Renderer::software());
    let frames = pngs(renderer, &preview);
    assert_are_stills(renderer, &preview, &frames);
}

fn the_bytes_are_the_same_on_any_number_of_threads(renderer: &mut Renderer) {
    let mut outputs = |threads: usize| {
        let of_size =
            |size| preview(&campfire(), Options { size, ..on(DUSK) }).with_threads(threads.try_into().unwrap());
        let (backend, mut bytes) = (&mut *renderer.backend, Vec::new());
        of_size(90).write_gif(backend, &mut bytes, &|_, _| ()).unwrap();
        of_size(90).write_apng(backend, &mut bytes, &|_, _| ()).unwrap();
        (bytes, of_size(600).still(backend, 7).unwrap())
    };
    let alone = outputs(1);
    assert!(outputs(2) == alone && outputs(7) == alone);
}

#[test]
fn the_seed_changes_the_picture() {
    let draw = |seed| Renderer::software().at(&preview(&campfire(), Options { seed, ..on(DUSK) }), 0.0);
    assert!(draw(0) != draw(1));
}

#[test]
fn progress_counts_every_frame() {
    let reports = Mutex::new(Vec::new());
    let report = |done, total| reports.lock().unwrap().push((done, total));
    preview(&fireworks(), on(DUSK)).write_gif(&mut Software::default(), &mut io::sink(), &report).unwrap();
    assert_eq!(reports.into_inner().unwrap(), (1..=31).map(|done| (done, 31)).collect::<Vec<_>>());
}

#[test]
fn a_full_disk_stops_a_long_render_with_its_error() {
    let preview = preview(&with(campfire(), json!({"durationMs": 600_000, "fps": 240})), on(DUSK));
    let backend = &mut Software::default();
    let results = [
        preview.write_gif(backend, &mut &mut [0; 9000][..], &|_, _| ()),
        preview.write_apng(backend, &mut &mut [0; 9000][..], &|_, _| ()),
        preview.each_png(backend, &mut |_, _| Err(io::ErrorKind::WriteZero.into())),
    ];
    for result in results {
        assert!(matches!(&result, Err(Error::Io(error)) if error.kind() == io::ErrorKind::WriteZero), "{result:?}");
    }
}

/// The eye averages a dither but not a band, so the error that survives shrinking is what shows.
#[test]
fn a_rainbow_too_rich_for_a_palette_is_dithered() {
    let look = json!({"palette": ["#f22", "#2f2", "#22f", "#fd2"], "opacityCurve": constant(0.4)});
    let system = with(flat([spray(40, 10.0, "#fff", look)]), json!({"fps": 2}));
    let (preview, renderer) = (preview(&system, Options { size: 256, ..on(DUSK) }), &mut Renderer::software());
    let (frame, still) = (gif(renderer, &preview).frames.remove(1), renderer.at(&preview, 500.0));
    let shrink = |image: &Image| {
        painted(64, 64, |x, y| {
            let block = image.crop([4 * x, 4 * y, 4, 4]);
            [0, 1, 2, 3]
                .map(|channel| (block.pixels().iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / 16) as u8)
        })
    };
    let (near, far) = (frame.error(&still), shrink(&frame).error(&shrink(&still)));
    assert!(far < 0.25 * near, "{far} from afar and {near} close up");
}
