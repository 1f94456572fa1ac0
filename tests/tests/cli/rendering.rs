use crate::{SPARKS, with_sparks};
use particle_tests::{Outcome, Studio};
use serde_json::json;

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
