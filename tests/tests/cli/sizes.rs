//! Sizes in field units.

use particle_tests::Studio;

/// The radius, in field units, that the first particle is drawn with.
fn radius(studio: &Studio) -> f64 {
    studio.ok("render --frame 0 --size 400 --background '#000'");
    let (_, _, pixels) = studio.picture("frame.png");
    let width = pixels.chunks(400).nth(200).unwrap().iter().filter(|pixel| pixel[0] > 127).count();
    width as f64 / 2.0 * studio.system()["field"]["width"].as_f64().unwrap() / 400.0
}

fn dot(field: u32, sizes: &str) -> Studio {
    let studio = Studio::planar();
    studio.apply(&format!(
        "init --width {field} --height {field}
         add-emitter --name a --burst 1 --lifetime 999
         set-particle --emitter a --sprite circle {sizes}"
    ));
    studio
}

#[test]
fn a_size_in_units_is_that_radius_in_any_field() {
    for (field, sizes) in [(50, "--size-from 10u"), (128, "--size-keys 10u@0:ease-in,0@1"), (300, "--size-keys 10u,3")]
    {
        let radius = radius(&dot(field, sizes));
        assert!((radius - 9.7).abs() < 0.5, "{radius} in {field}");
    }
    assert_eq!(dot(100, "--size-from 3u --size-to 1u").system(), dot(100, "--size-from 1.5 --size-to 0.5").system());
}

#[test]
fn only_a_particles_size_takes_a_u() {
    let studio = dot(100, "--size-from 1");
    studio.refuses(2, "set-particle --emitter a --opacity-keys 1u,0");
    studio.refuses(2, "set-particle --emitter a --size-from u");
    studio.refuses(1, "set-particle --emitter a --size-from -3u").complains("-3");
    studio.ok("set-particle --emitter a --size-from 3U");
    studio.ok("add-beam --name b --from 0,0 --to 50,50 --width 2");
    studio.refuses(1, "set-particle --emitter b --size-from 3u").complains("edit-beam --width");
}

#[test]
fn a_change_of_field_offers_to_keep_the_sizes() {
    let studio = dot(100, "--size-keys 10u");
    studio.ok("init --keep-log --width 200 --height 200").complains("2 times what they were").complains("--keep-sizes");
    studio.ok("undo");
    studio.ok("init --keep-log --width 200 --height 200 --keep-sizes");
    studio.ok("edit-emitter --name a --x 100 --y 100");
    assert!((radius(&studio) - 9.7).abs() < 0.5);
    studio.ok("undo 2");
    assert_eq!(studio.system(), dot(100, "--size-keys 10u").system());
    studio.refuses(2, "init --keep-sizes").complains("--keep-log");
}
