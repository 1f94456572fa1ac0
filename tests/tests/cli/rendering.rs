use crate::{SPARKS, with_sparks};
use particle_tests::{Outcome, Studio};
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

fn lit(studio: &Studio, name: &str) -> usize {
    let pixels = studio.picture(name).2;
    pixels.iter().filter(|pixel| **pixel != pixels[0]).count()
}

#[test]
fn render_writes_the_system_and_a_gif_and_gives_the_same_bytes_again() {
    for studio in with_sparks() {
        studio
            .ok("render --size 64")
            .says("wrote system.json")
            .says("wrote effect.gif")
            .says("peak live particles: 40");
        let first = studio.files();
        let gif = gif::Decoder::new(std::io::Cursor::new(studio.bytes("effect.gif"))).unwrap();
        let centiseconds: u16 = gif.into_iter().map(|frame| frame.unwrap().delay).sum();
        assert!((147..=154).contains(&centiseconds), "{centiseconds}");
        Outcome::of(studio.command("render --size 64").env("RAYON_NUM_THREADS", "1")).exits(0);
        assert!(first == studio.files());
    }
}

#[test]
fn the_background_is_dark_with_no_config_and_transparent_with_one() {
    let [studio, _] = with_sparks();
    let corner = |flags: &str| {
        studio.ok(&format!("render --frame 5 {flags}"));
        let (width, height, pixels) = studio.picture("frame.png");
        assert_eq!((width, height), (512, 512));
        pixels[0]
    };
    assert_eq!(corner(""), [0x14, 0x14, 0x1a, 255]);
    studio.configure(json!({}));
    assert_eq!(corner("")[3], 0);
    assert_eq!(corner("--background '#f00'"), [255, 0, 0, 255]);
}

#[test]
fn a_frame_past_the_end_is_the_last_with_a_warning() {
    let studio = Studio::planar();
    studio.ok("add-emitter --name a --rate 30 --lifetime 900 --speed 20");
    studio.ok("render --frame 45 --size 64 --out last.png");
    studio.ok("render --frame 500 --size 64").complains("last frame, 45");
    assert_eq!(studio.bytes("frame.png"), studio.bytes("last.png"));
}

#[test]
fn an_empty_log_gives_an_empty_system_a_blank_picture_and_a_warning() {
    for studio in Studio::both() {
        studio.ok("render --frame 0 --size 32").complains("empty");
        assert_eq!((lit(&studio, "frame.png"), studio.json("system.json")["emitters"].clone()), (0, json!([])));
    }
}

#[test]
fn a_named_system_is_drawn_with_the_sprites_beside_it_and_no_other_is_written() {
    let ([source, _], studio) = (with_sparks(), Studio::planar());
    source.ok("render --frame 9 --size 16 --out tile.png");
    source.ok("set-particle --emitter sparks --sprite art/tile");
    studio.write("fx/a.json", source.system().to_string());
    studio.ok("render --system fx/a.json --frame 9 --size 64 --out disc.png").complains("[missing-sprite]");
    studio.write("fx/art/tile.png", source.bytes("tile.png"));
    assert!(!studio.ok("render --system fx/a.json --frame 9 --size 64").err.contains("missing-sprite"));
    assert_ne!(studio.bytes("frame.png"), studio.bytes("disc.png"));
    assert!(!studio.path("system.json").exists());
}

#[test]
fn an_extension_that_contradicts_the_content_is_refused() {
    let [studio, _] = with_sparks();
    for flags in
        ["--out a.png", "--frame 1 --out a.gif", "--sheet --out a.jpg", "--apng --out a.gif", "--sequence --out a.png"]
    {
        studio.refuses(1, &format!("render {flags}")).complains("a.");
    }
}

#[test]
fn each_way_of_looking_changes_the_picture() {
    let [_, studio] = with_sparks();
    studio.apply(&SPARKS.replace("sparks", "more"));
    let ways =
        ["", "--seed 1", "--solo more", "--guides", "--fit", "--view front", "--view side", "--view top", "--orbit"];
    let pictures = ways.map(|flags| {
        studio.ok(&format!("render --renderer cpu --frame 9 --size 128 {flags}"));
        assert!(lit(&studio, "frame.png") > 50, "{flags}");
        studio.bytes("frame.png")
    });
    assert_eq!(pictures.iter().collect::<std::collections::HashSet<_>>().len(), ways.len());
}

#[test]
fn a_sheet_is_opaque_and_wide() {
    for studio in with_sparks() {
        studio.configure(json!({"background": "transparent"})).ok("render --sheet").says("wrote sheet.png");
        let (width, _, pixels) = studio.picture("sheet.png");
        assert!((1400..1700).contains(&width) && pixels.iter().all(|pixel| pixel[3] == 255));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_3d_falls_back_and_says_so() {
    let [_, studio] = with_sparks();
    let driverless = |line: &str| {
        Outcome::of(studio.command(line).env("VK_DRIVER_FILES", "/absent").env("VK_ICD_FILENAMES", "/absent"))
    };
    driverless("render --frame 9 --size 64").exits(0).says("renderer: cpu").complains("software rasterizer");
    assert!(lit(&studio, "frame.png") > 20);
    driverless("render --frame 9 --renderer wgpu").exits(1).complains("--renderer cpu");
}

#[test]
#[ignore = "needs Vulkan"]
fn with_a_driver_3d_uses_wgpu_and_needs_no_home_folder() {
    let [_, studio] = with_sparks();
    let mut render = studio.command("render --frame 9 --size 64");
    render.env("HOME", "/absent").env_remove("XDG_RUNTIME_DIR").env_remove("NODEVICE_SELECT");
    Outcome::of(&mut render).exits(0).says("renderer: wgpu").quietly();
    assert!(lit(&studio, "frame.png") > 20);
}

#[test]
fn simulate_reports_each_frame_or_the_times_given_and_writes_nothing() {
    let studio = Studio::planar();
    studio.apply("init --duration 1000 --loop \n add-emitter --name a --rate 300 --lifetime 800 --speed 10");
    let samples = studio.refuses(0, "simulate --json").json()["samples"].take();
    assert_eq!(samples.as_array().unwrap().len(), 30);
    assert!(samples[0]["live"].as_u64().unwrap() <= 1 && samples[0].get("particles").is_none());
    let samples = studio.ok("simulate --periodic --at 500,0 --particles --json").json()["samples"].take();
    assert_eq!([&samples[0]["timeMs"], &samples[1]["live"]], [500, 240]);
    for key in ["emitter", "position", "velocity", "ageMs", "size", "opacity", "color"] {
        assert!(!samples[1]["particles"][239][key].is_null(), "{key}");
    }
}

/// Each frame paints the field nearly 9,000 times over.
const SMOG: &str = "
    add-emitter --name a --shape box --size-x 128 --size-y 128 --rate 9000 --lifetime 1000
    set-particle --emitter a --size-from 50 --size-to 50 --sprite smoke --rotation 30";

#[test]
fn a_job_of_minutes_is_refused_after_the_warnings_and_a_smaller_one_is_drawn() {
    let studio = Studio::planar();
    studio.apply(SMOG);
    for (line, cure) in [
        ("render", "--frame N"),
        ("render --apng", "--frame N"),
        ("render --sequence", "--frame N"),
        ("render --frame 40 --size 4096", "a smaller --size"),
        ("bake --size 1024", "fewer --frames"),
    ] {
        let refusal = studio.refuses(1, line).complains("[overdraw]");
        let error = refusal.err.lines().last().unwrap();
        assert!([cure, "fewer or smaller particles", "--force"].iter().all(|words| error.contains(words)), "{error}");
    }
    let reply = studio.refuses(1, "render --json").json();
    assert_eq!(reply["error"]["code"], "refused");
    assert!(reply["warnings"].as_array().unwrap().iter().any(|warning| warning["code"] == "overdraw"));
    studio.ok("render --frame 40 --size 16").complains("[overdraw]");
}

#[test]
fn so_is_a_job_of_very_many_large_frames() {
    let studio = Studio::planar();
    studio.apply(&format!("init --duration 600000 {SPARKS}"));
    studio.refuses(1, "render --sequence --size 4096").complains("18001 frames").complains("--force");
}

#[test]
fn a_forced_job_warns_and_then_draws() {
    for line in ["render --size 4096 --force", "bake --size 2000 --force"] {
        let studio = Studio::planar();
        studio.apply(SMOG);
        let mut child = studio.command(line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let warned = lines.any(|line| line.unwrap().contains("[overdraw]"));
        // A picture's temporary file appears when its drawing starts.
        let is_drawing = || studio.files().iter().any(|(name, _)| name.contains(".gif.") || name.contains(".png."));
        while !is_drawing() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let ended = child.try_wait().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!((warned, ended), (true, None), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sheet_larger_than_the_memory_is_baked() {
    let [studio, _] = with_sparks();
    // The sheet has 256 MiB of pixels.
    let bake = "particle-2d bake --size 1022 --frames 64 --alpha premultiplied";
    studio.shell(&format!("ulimit -v 220000; MALLOC_ARENA_MAX=1 {bake}")).exits(0).says("8192×8192");
}

#[test]
#[cfg(target_os = "linux")]
fn a_frame_larger_than_the_memory_is_refused() {
    let [studio, _] = with_sparks();
    studio.shell("ulimit -v 60000; particle-2d render --frame 1 --size 4096").exits(1).complains("not enough memory");
}

#[test]
fn a_sheet_reports_the_same_peak_as_any_other_render() {
    let studio = Studio::planar();
    studio.apply("add-emitter --name a --rate 700 --lifetime 400 --lifetime-spread 300 --speed 10");
    let [sheet, still] = ["--sheet", "--frame 0"].map(|kind| studio.ok(&format!("render {kind} --json")).json());
    assert!(sheet["peak"].as_u64() > Some(250) && sheet["peak"] == still["peak"], "{sheet} and {still}");
}

#[test]
fn bloom_and_linear_light_change_the_picture_and_choose_their_renderer() {
    for studio in with_sparks() {
        studio.ok("set-particle --emitter sparks --intensity 6");
        let pictures = ["", "--bloom", "--bloom 3", "--linear"].map(|flags| {
            studio.ok(&format!("render --frame 5 --size 64 {flags}"));
            studio.bytes("frame.png")
        });
        assert!((1..4).all(|index| !pictures[..index].contains(&pictures[index])));
        studio.apply("render --bloom --frame 5 --size 64 --out scripted.png").exits(0);
        assert_eq!(studio.bytes("scripted.png"), pictures[1]);
        studio.refuses(2, "render --bloom 11").complains("from 0 to 10");
    }
    let [_, studio] = with_sparks();
    studio
        .ok("render --frame 5 --size 16 --linear")
        .says("renderer: cpu (the software rasterizer, which --linear needs)");
    studio.refuses(1, "render --bloom --renderer wgpu").complains("leave out --renderer, or leave out --bloom");
}

#[test]
fn a_bloom_that_finds_nothing_says_so() {
    let studio = Studio::planar();
    studio.ok("add-emitter --name a --burst 1 --lifetime 900");
    studio.ok("render --frame 5 --size 32 --bloom").complains("no light beyond white");
    studio.ok("set-particle --emitter a --intensity 3 --size-from 5 --size-to 5");
    assert!(!studio.ok("render --frame 5 --size 32 --bloom").err.contains("beyond white"));
}

#[test]
fn pixel_art_takes_a_palette_or_prints_the_one_that_it_chose() {
    for studio in with_sparks() {
        let bake = |flags: &str| format!("bake --frames 4 --size 32 --fit {flags}");
        let chosen = studio.ok(&bake("--pixel-art --json")).json()["palette"].clone();
        let chosen: Vec<String> = serde_json::from_value(chosen).unwrap();
        let palette = format!("--palette '{}'", chosen.join(","));
        studio.ok(&bake("--pixel-art")).says(&palette).says("--filter nearest");
        studio.ok(&bake(&format!("{palette} --out again.png"))).says("--palette implies --pixel-art");
        assert_eq!(studio.bytes("flipbook.png"), studio.bytes("again.png"));

        studio.apply(&bake("--pixel-art --palette '#f80'")).exits(0);
        let pixels = studio.picture("flipbook.png").2;
        assert!(lit(&studio, "flipbook.png") > 0);
        assert!(pixels.iter().all(|pixel| [[0; 4], [255, 136, 0, 255]].contains(pixel)));
        studio.refuses(2, &bake("--palette '#f80,orange'")).complains("is not a colour");
        studio.refuses(2, &bake("--palette ,")).complains("1 to 256 colours");
    }
}

#[test]
fn blank_pixel_art_says_why() {
    let studio = Studio::planar();
    studio.ok("add-emitter --name a --burst 1 --lifetime 900");
    studio.ok("set-particle --emitter a --opacity-from 0.15 --opacity-to 0");
    studio.ok("bake --frames 2 --size 16 --pixel-art").complains("under a quarter opaque");
}

#[test]
fn a_picture_does_not_replace_an_erosion_map() {
    let [studio, _] = with_sparks();
    studio.ok("render --frame 9 --size 16 --out map.png");
    studio.ok("set-material --emitter sparks --erode-keys 0,1 --erode-map map.png");
    studio.refuses(1, "render --frame 3 --size 16 --out map.png").complains("a sprite that the effect uses");
}

#[test]
fn the_warnings_see_what_a_material_shows() {
    let warnings = |look: &str, material: &str| {
        let studio = Studio::planar();
        studio.ok("add-emitter --name a --burst 40 --lifetime 1200 --shape disc --radius 10");
        studio
            .ok(&format!("set-particle --emitter a --size-from 8 --size-to 8 --opacity-from 1 --opacity-to 1 {look}"));
        studio.ok(&format!("set-material --emitter a {material}"));
        studio.ok("render --frame 0 --size 8").err
    };
    assert!(warnings("--blend alpha", "--cutoff 0.2").contains("[pop]"));
    assert!(!warnings("--blend alpha", "--erode-keys 0,1").contains("[pop]"));

    let white = "--sprite circle --color-gradient '#fff'";
    assert!(warnings(white, "--additive 0.9").contains("[blown-out]"));
    assert!(!warnings(white, "--additive 0.9 --ramp '#f00,#f00'").contains("[blown-out]"));
    assert!(!warnings("--sprite circle --color-gradient '#666'", "--additive 0.4").contains("[blown-out]"));
}
