//! Sprites as an author meets them: their names, their shapes, and sheets that `bake` made.

use crate::with_sparks;
use particle_tests::Studio;

const CARD: &str = "add-emitter --name card --burst 1 --lifetime 1400
    set-particle --emitter card --size-from 20 --size-to 20 --opacity-from 1 --opacity-to 0.5 --opacity-curve ease-in";

pub fn white_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![255; (width * height) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

/// The width and height of what is lit in a frame of 100 pixels.
fn lit(studio: &Studio, frame: u32) -> [usize; 2] {
    studio.ok(&format!("render --frame {frame} --size 100 --background '#000'"));
    let pixels = studio.picture("frame.png").2;
    let count = |line: fn(usize) -> usize| {
        let lit = (0..pixels.len()).filter(|&index| pixels[index][0] > 8);
        lit.map(line).collect::<std::collections::HashSet<_>>().len()
    };
    [count(|index| index % 100), count(|index| index / 100)]
}

#[test]
fn the_flags_that_bake_prints_play_every_frame_and_no_blank() {
    let [studio, _] = with_sparks();
    studio.ok("edit-emitter --name sparks --lifetime 1500");
    let baked = studio.ok("bake --frames 7 --size 64x32 --padding 0 --columns 3 --out fx/boom.png --json").json();
    let flags = "--sprite fx/boom.png --sprite-grid 3x3 --sprite-cells 7 --aspect 2";
    assert_eq!(baked["spriteFlags"], flags);
    studio.ok("bake --frames 7 --out fx/other.png").says("--sprite-grid 3x3 --sprite-cells 7\n");

    studio.apply(&format!("init \n {CARD} \n set-particle --emitter card {flags}")).quietly();
    assert!((0..42).step_by(3).all(|frame| lit(&studio, frame)[0] > 0));
    studio.ok("set-particle --emitter card --sprite-fps 30 --sprite-random");
    assert!((0..9).all(|frame| lit(&studio, frame)[0] > 0));
    studio.ok("set-particle --emitter card --sprite-cells 10").complains("more than a 3x3 grid holds");
    assert!((0..9).any(|frame| lit(&studio, frame)[0] == 0));
    studio.ok("set-particle --emitter card --sprite-grid 4x4").complains("only the first 10 cells");
    studio.refuses(1, "set-particle --emitter card --sprite-cells 0").complains("--sprite-cells");
}

#[test]
fn a_sprite_that_is_not_square_gets_the_aspect_to_paste() {
    let studio = Studio::planar();
    let warns = || studio.ok("render --frame 0 --size 8").err.contains("sprite-aspect");
    studio.write("ray.png", white_png(16, 64)).apply(&format!("{CARD} --sprite ray"));
    let cure = "set-particle --emitter card --aspect 0.25";
    studio.ok("render --frame 0 --size 8").complains("16x64").complains(&format!("`{cure}`"));
    studio.run("validate --strict").exits(1);
    studio.ok("validate --strict --allow sprite-aspect");
    for flags in ["--aspect 1", "--sprite-grid 1x4", "--stretch 4"] {
        studio.ok(&format!("set-particle --emitter card {flags}"));
        assert!(!warns(), "{flags}");
        studio.ok("undo");
    }
    studio.ok(cure);
    assert!(!warns());
    assert_eq!(lit(&studio, 0), [20, 80]);
}

#[test]
fn a_sprite_that_no_game_would_load_fails_strict_validation() {
    let studio = Studio::planar();
    studio.configure(serde_json::json!({"system": "fx/system.json"})).apply(CARD);
    studio.write("shared/puff.png", white_png(8, 8)).write("fx/sub/puff.png", white_png(8, 8));
    let absolute = studio.path("shared/puff.png").display().to_string();
    for (name, cause) in [("../shared/puff", "leads out of"), (&absolute, "absolute"), ("https://a/b.png", "URL")] {
        studio.ok(&format!("set-particle --emitter card --sprite {name}")).complains(cause);
        studio.ok("render --frame 0 --size 8").complains(cause);
        studio.run("validate --strict").exits(1).complains("missing-sprite");
    }
    for name in ["sub/puff", "./sub/puff.png", r"'sub\puff'"] {
        studio.ok(&format!("set-particle --emitter card --sprite {name}")).quietly();
        studio.ok("render --frame 0 --size 8").quietly();
    }
}
