//! Births from a picture: `--shape image`.

use crate::scripts::assert_rebuilds;
use particle_core::model::Stencil;
use particle_tests::Studio;
use serde_json::{Value, json};

const ADD: &str = "add-emitter --name logo --rate 300 --lifetime 500";

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// Twice as wide as it is high. Its top left quarter is red, and the rest is a clear green.
fn logo() -> Vec<u8> {
    png(402, 201, |x, y| if x < 200 && y < 100 { [255, 0, 0, 255] } else { [0, 255, 0, 0] })
}

fn extent(studio: &Studio) -> Value {
    studio.system()["emitters"][0]["extent"].take()
}

fn stencil(studio: &Studio) -> Stencil {
    extent(studio)["image"].as_str().unwrap().parse().unwrap()
}

#[test]
fn particles_are_born_where_the_picture_is_opaque_with_no_need_of_its_file() {
    for studio in Studio::both() {
        let added = studio
            .write("logo.png", logo())
            .ok(&format!("{ADD} --shape image --image logo.png --image-color --x 24 --y 24 --size-x 40"));
        added.quietly().says("a picture of 128 × 64 pixels, over 40 × 20 units");
        std::fs::remove_file(studio.path("logo.png")).unwrap();
        assert_eq!(extent(&studio)["size"], json!([40.0, 20.0, 0.0]));
        let played = studio.ok("simulate --at 600 --particles --json").json();
        let particles = played["samples"][0]["particles"].as_array().unwrap();
        assert!(particles.len() > 100);
        for particle in particles {
            let [x, y] = [0, 1].map(|axis| particle["position"][axis].as_f64().unwrap());
            assert!((4.0..24.1).contains(&x) && (23.9..34.0).contains(&y), "{particle}");
            // The colour of clear pixels does not bleed in at the edge.
            assert_eq!(particle["color"], json!([1.0, 0.0, 0.0]));
        }
        assert_rebuilds(&studio);
        for command in ["show", "log"] {
            assert!(studio.ok(command).out.len() < 1000, "{command}");
        }
    }
}

#[test]
fn shrinking_averages_areas_and_keeps_a_hairline() {
    let studio = Studio::planar();
    let stripes = |x: u32, _| [255, 255, 255, if x < 128 || x.is_multiple_of(2) { 255 } else { 0 }];
    studio.write("stripes.png", png(256, 128, stripes)).ok(&format!("{ADD} --image stripes"));
    assert_eq!([0, 127].map(|x| stencil(&studio).pixels()[x][3]), [255, 128]);
    let dot = |x, y| [255, 255, 255, u8::from([x, y] == [5, 5])];
    studio.write("dot.png", png(900, 900, dot)).ok("edit-emitter --name logo --image dot.png");
    assert_eq!(stencil(&studio).pixels().iter().filter(|pixel| pixel[3] > 0).count(), 1);
}

#[test]
fn a_size_that_is_left_out_follows_the_picture() {
    let studio = Studio::planar();
    studio.write("logo.png", logo()).ok(&format!("{ADD} --image logo --sweep 1,0"));
    assert_eq!(extent(&studio)["size"], json!([76.8, 38.4, 0.0]));
    for (flags, size) in [
        ("--size-y 10", [20.0, 10.0]),
        ("--size-x 50 --size-y 5", [50.0, 5.0]),
        ("--lifetime 400", [50.0, 5.0]),
        ("--image star", [50.0, 50.0]),
    ] {
        studio.ok(&format!("edit-emitter --name logo {flags}")).quietly().says("sweeping right");
        assert_eq!(extent(&studio)["size"], json!([size[0], size[1], 0.0]), "{flags}");
    }
    for away in ["unset --emitter logo image", "edit-emitter --name logo --shape box"] {
        studio.ok(away).says("a box of 50 × 50");
        assert_eq!(extent(&studio).as_object().unwrap().len(), 2);
        studio.ok("undo");
    }
}

#[test]
fn a_picture_is_found_in_the_working_folder_or_beside_the_script_or_the_system() {
    for place in ["logo.png", "scripts/logo.png", "out/logo.png"] {
        let studio = Studio::planar();
        studio.configure(json!({"system": "out/system.json"})).write(place, logo());
        studio.write("scripts/a.fx", format!("init --defaults\n{ADD} --image logo.png")).ok("apply scripts/a.fx");
        assert_eq!(stencil(&studio).size(), [128, 64], "{place}");
    }
}

#[test]
fn a_picture_that_cannot_be_used_is_refused_with_the_cure() {
    let studio = Studio::planar();
    studio.write("clear.png", png(4, 4, |_, _| [9, 9, 9, 0])).write("cut.png", &logo()[..200]);
    studio.write("photo.jpg", b"\xff\xd8\xff\xe0 and so on");
    for (status, flags, cure) in [
        (1, "--image clear.png", "clear all over"),
        (1, "--image cut.png", "save it again as a PNG"),
        (1, "--image photo.jpg", "save it again as a PNG"),
        (1, "--image absent.png", "no PNG named \"absent.png\""),
        (1, "--image starr", "did you mean the built-in star"),
        (1, "--image .", "is a folder"),
        (1, "--image 2x2:AAAA", "one or four bytes"),
        (2, "--shape image", "needs its picture"),
        (2, "--shape ring --image star", "use --shape image"),
    ] {
        studio.refuses(status, &format!("{ADD} {flags}")).complains(cure);
    }
}

#[test]
fn a_flag_that_would_do_little_is_warned_of() {
    let studio = Studio::planar();
    studio.write("solid.png", png(4, 4, |_, _| [200, 9, 9, 255]));
    for (flags, warning) in [
        ("--rate 9 --image solid.png", "transparent background"),
        ("--rate 9 --image star --image-color", "the picture is white"),
        ("--rate 9 --image star --sweep 0,0", "has no direction"),
        ("--burst 9 --image star --sweep 1,0", "use --rate"),
        ("--rate 9 --sweep 1,0", "until --image is set"),
    ] {
        studio.ok(&format!("add-emitter --name a --lifetime 99 --dry-run {flags}")).complains(warning);
    }
    studio.ok(&format!("{ADD} --image solid.png --image-color")).quietly();
}

#[test]
fn a_damaged_picture_in_a_file_is_named_and_a_whole_one_is_not() {
    let studio = Studio::planar();
    studio.ok(&format!("{ADD} --image star --radius 30")).complains("units; size a picture with --size-x");
    let mut system = studio.system();
    system["emitters"][0]["speed"] = "fast".into();
    let whole = studio.write("whole.json", system.to_string()).run("validate whole.json --json").exits(1).json();
    assert!(whole.to_string().contains("/speed") && !whole.to_string().contains("/image"), "{whole}");
    system["emitters"][0]["extent"]["image"] = "logo.png".into();
    studio.write("bad.json", system.to_string()).run("validate bad.json").exits(1).complains("COLUMNSxROWS:BASE64");
}
