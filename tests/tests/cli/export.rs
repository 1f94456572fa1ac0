use crate::with_sparks;
use serde_json::json;

#[test]
fn a_baked_atlas_describes_its_sheet() {
    for studio in with_sparks() {
        studio.ok("bake --size 32x24 --frames 6 --columns 3 --padding 2 --out 'out/my \"fx\".png'").says("3x2 grid");
        let (atlas, (width, height, pixels)) = (studio.json("out/my \"fx\".json"), studio.picture("out/my \"fx\".png"));
        assert_eq!((width, height, pixels[0][3]), (108, 56, 0));
        assert_eq!(atlas["meta"]["image"], "my \"fx\".png");
        assert_eq!(atlas["meta"]["size"], json!({"w": 108, "h": 56}));
        let names = atlas["animations"]["my \"fx\""].as_array().unwrap();
        assert_eq!(names.len(), 6);
        assert_eq!(atlas["frames"][names[4].as_str().unwrap()]["frame"], json!({"x": 38, "y": 30, "w": 32, "h": 24}));
    }
}

#[test]
fn premultiplied_colours_never_exceed_their_alpha() {
    let [studio, _] = with_sparks();
    for (alpha, exceeds) in [("straight", true), ("premultiplied", false)] {
        studio.ok(&format!("bake --size 64 --frames 4 --alpha {alpha}"));
        assert_eq!(studio.picture("flipbook.png").2.iter().any(|pixel| pixel[0] > pixel[3]), exceeds);
    }
}

#[test]
fn a_baked_sheet_works_as_a_sprite() {
    let [studio, _] = with_sparks();
    studio.ok("bake --size 64 --frames 4 --columns 2");
    studio.apply("init \n add-emitter --name card --burst 1 --lifetime 1500");
    studio.ok("set-particle --emitter card --sprite flipbook --sprite-grid 2x2 --size-from 25 --size-to 25");
    let lit = |frame: u32| {
        assert!(!studio.ok(&format!("render --frame {frame} --size 64 --background '#000'")).err.contains("missing"));
        studio.picture("frame.png").2.iter().filter(|pixel| pixel[0] > 8).count()
    };
    assert!(lit(15) > 2 * lit(0) && lit(0) > 0 && lit(44) == 0);
    studio.refuses(1, "bake").complains("a sprite that the effect uses");
}

#[test]
fn a_sheet_over_the_limit_is_refused() {
    let [studio, _] = with_sparks();
    studio.refuses(1, "bake --size 4096 --frames 25").complains("16");
}

#[test]
fn a_sequence_holds_the_stills_and_an_apng_holds_as_many_frames() {
    let [studio, _] = with_sparks();
    studio.ok("render --sequence --size 32");
    studio.ok("render --frame 7 --size 32");
    assert_eq!(std::fs::read_dir(studio.path("frames")).unwrap().count(), 46);
    assert_eq!(studio.picture("frames/frame_0007.png"), studio.picture("frame.png"));
    studio.ok("render --out fx.apng --size 32");
    let apng = png::Decoder::new(std::io::Cursor::new(studio.bytes("fx.apng"))).read_info().unwrap();
    assert_eq!(apng.info().animation_control.unwrap().num_frames, 46);
    studio.ok("init --keep-log --duration 1000");
    studio.ok("render --sequence --size 32").complains("earlier render");
}

#[test]
fn a_bake_that_cuts_particles_off_says_so() {
    let [studio, _] = with_sparks();
    studio.ok("bake --frames 12").quietly();
    studio.ok("edit-emitter --name sparks --burst 400 --speed 120");
    studio.ok("bake --frames 12").complains("--fit");
    assert!(!studio.ok("bake --frames 12 --fit").err.contains("cut off"));
}
