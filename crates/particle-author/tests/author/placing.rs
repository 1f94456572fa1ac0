//! `transform`, and the flags that `recipe` shares with it.

use crate::{BOTH, Bench, assert_holds, assert_placed};
use particle_author::{Dimensions, ErrorKind, Lint};
use particle_core::model::{Color, Plane};

const PAIR: &str = "set-forces --gravity -30 --drag 1
    add-emitter --name jet --rate 50 --start 5 --lifetime 400 --speed 40 --cone-angle 30
    add-emitter --name puff-1 --burst 4 --interval 400 --lifetime 300 --speed 10 --cone-angle 360
    copy-emitter --name puff-1 --to puff-2";

#[test]
fn some_emitters_change_with_their_own_copy_of_the_global_forces_and_the_rest_do_not() {
    let mut old = Bench::planar(PAIR);
    let mut new = Bench::planar(PAIR);
    assert_holds(
        new.run("transform --emitter 'puff*' --scale 2 --speed 0.5"),
        "\"puff-1\" and \"puff-2\": scaled by 2",
    );
    let doubled = |[x, y, z]: [f32; 3]| [2.0 * x - 64.0, 2.0 * y - 64.0, z];
    assert_placed(&old.particles("puff-2", 1400.0), &new.particles("puff-2", 2800.0), doubled);
    // The effect is longer to hold them, but the jet stops when it did.
    assert_eq!(*new.system().duration_ms, 3000);
    assert_placed(&old.particles("jet", 1700.0), &new.particles("jet", 1700.0), |at| at);
    assert_eq!(new.system().forces, old.system().forces);

    new.workspace.undo(1).unwrap();
    assert_eq!(new.system(), old.system());
    assert!(!new.path("particle-2d.config.json").exists());
}

#[test]
fn an_emitter_that_is_sped_up_alone_ends_sooner() {
    let mut bench = Bench::planar(PAIR);
    bench.run("transform --emitter jet --emitter puff-1 --speed 3");
    assert_eq!(*bench.system().duration_ms, 1500);
    assert!(bench.particles("jet", 700.0).is_empty() && bench.particles("puff-1", 560.0).is_empty());
    assert!(!bench.particles("jet", 550.0).is_empty() && !bench.particles("puff-1", 450.0).is_empty());
}

#[test]
fn a_sway_stays_level() {
    let mut bench = Bench::planar("add-emitter --name a --burst 1 --lifetime 1500 --speed 0; set-forces --sway 10,1");
    let before = bench.particles("a", 700.0);
    assert_holds(bench.run("transform --rotate 90"), "the sway of \"a\" stays level");
    assert_placed(&before, &bench.particles("a", 700.0), |position| position);
}

#[test]
fn gravity_keeps_pointing_down() {
    let mut bench =
        Bench::planar("add-emitter --name a --burst 1 --lifetime 1500 --speed 20; set-forces --gravity -10");
    assert_holds(bench.run("transform --rotate -90"), "gravity keeps its direction");
    let particle = bench.particles("a", 1000.0);
    assert_placed(&particle, &particle, |_| [84.0, 59.0, 0.0]);
}

#[test]
fn a_free_turn_carries_arcs_spokes_edges_and_sprites_in_2d() {
    let script = "add-emitter --name arc --shape arc --radius 20 --burst 9 --lifetime 900 --speed 5 --outward
        add-emitter --name spokes --shape ring --radius 9 --burst 5 --even --lifetime 900
        add-emitter --name edge --shape edge --size-x 30 --burst 9 --lifetime 900 --speed 9 --cone-angle 50
        set-particle --emitter edge --sprite star --angle 5; set-particle --emitter arc --sprite star --streak 50";
    let mut new = Bench::planar(script);
    new.run("transform --rotate 30");
    assert_eq!(new.warnings(), "");
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    let turned = |[x, y, z]: [f32; 3]| {
        [64.0 + (x - 64.0) * cos - (y - 64.0) * sin, 64.0 + (x - 64.0) * sin + (y - 64.0) * cos, z]
    };
    for name in ["arc", "spokes", "edge"] {
        assert_placed(&Bench::planar(script).particles(name, 500.0), &new.particles(name, 500.0), turned);
    }
    let angles: Vec<_> = new.system().emitters.iter().map(|emitter| emitter.particle.angle).collect();
    assert_eq!(angles, [None, None, Some(35.0)]);
}

#[test]
fn what_has_no_direction_of_its_own_follows_a_right_angle_and_is_named_at_any_other() {
    let script = "add-emitter --name a --shape box --size-x 2 --size-y 4 --size-z 6 --burst 9 --lifetime 900
        set-particle --emitter a --plane xz; set-forces --bounds field";
    let mut bench = Bench::new(Dimensions::Three, script);
    bench.run("transform --rotate 90 --axis 1,0,0");
    assert_eq!(bench.warnings(), "");
    let emitter = &bench.system().emitters[0];
    assert_eq!((emitter.extent.size, emitter.particle.plane), ([2.0, 6.0, 4.0], Some(Plane::Xy)));
    bench.run("transform --rotate 30");
    assert_holds(bench.warnings(), "the box of \"a\", the plane of \"a\" and the global bounds cannot turn freely");
}

#[test]
fn a_foreshortened_ring_turns_as_the_ellipse_that_it_shows() {
    let mut bench = Bench::planar("recipe muzzle-flash --aim 1,1");
    let ring = bench.system().emitter("pressure-ring").unwrap().particle.clone();
    assert_eq!((ring.plane, ring.aspect, ring.angle), (Some(Plane::Xy), Some(0.3), Some(45.0)));
    bench.run("add-emitter --name a --burst 1 --lifetime 99; set-particle --emitter a --sprite star --plane xz");
    bench.run("transform --emitter a --rotate 90");
    assert_eq!(bench.system().emitter("a").unwrap().particle.plane, Some(Plane::Yz));
    assert_eq!(bench.warnings(), "");
}

#[test]
fn a_childs_amount_follows_its_trigger() {
    let script = "add-emitter --name a --burst 2 --lifetime 400 --speed 30
        add-emitter --name pop --rate 50 --lifetime 400; add-subemitter --parent a --on death --emitter pop
        add-emitter --name trail --burst 25 --lifetime 400; add-subemitter --parent a --on step --emitter trail";
    let mut new = Bench::planar(script);
    new.run("transform --speed 1.6 --delay 100");
    for name in ["pop", "trail"] {
        assert_placed(&Bench::planar(script).particles(name, 496.0), &new.particles(name, 410.0), |at| at);
    }
    new.run("add-subemitter --parent a --on birth --emitter trail; transform --speed 2");
    assert_holds(new.warnings(), "one amount serves \"trail\"");
}

#[test]
fn a_delay_goes_round_a_loop() {
    let mut bench = Bench::planar(
        "init --duration 1000 --loop; add-emitter --name steady --rate 20 --lifetime 300
         add-emitter --name beat --burst 3 --at 800 --lifetime 100
         add-emitter --name window --rate 20 --start 500 --stop 900 --lifetime 100",
    );
    let steady = bench.system().emitters[0].clone();
    assert_holds(bench.run("transform --delay 300"), "the times of \"beat\" pass the end");
    assert_eq!((*bench.system().duration_ms, &bench.system().emitters[0]), (1000, &steady));
    assert_eq!(bench.particles("beat", 150.0).len(), 3);
    assert_holds(bench.warnings(), "the births or the path of \"window\"");
}

#[test]
fn turbulence_is_said_to_stay_where_it_is() {
    let mut bench = Bench::planar("add-emitter --name a --rate 9 --lifetime 900; set-forces --turbulence 20,0.1");
    assert!(!bench.run("transform --speed 2").contains("turbulence"));
    assert_holds(bench.run("transform --move 5,0"), "\"a\" will meet other eddies");
}

#[test]
fn fire_becomes_ice_and_its_smoke_stays_grey() {
    let colors = |bench: &mut Bench, emitter: &str| -> Vec<[u8; 3]> {
        let stops = bench.system().emitter(emitter).unwrap().particle.color_gradient.clone();
        stops.unwrap().iter().map(|stop| stop.color.0).collect()
    };
    let mut bench = Bench::planar("recipe fire; set-particle --emitter smoke --color '#777,#444'");
    bench.run("transform --color '#38a0ff'");
    for name in ["flames", "tongues", "glow", "embers"] {
        assert!(colors(&mut bench, name).iter().all(|[red, _, blue]| blue > red), "{name}");
    }
    assert_eq!(colors(&mut bench, "smoke"), [[0x77; 3], [0x44; 3]]);

    let mut white = Bench::planar("add-emitter --name a --burst 9 --lifetime 900; transform --color '#38a0ff'");
    assert_eq!(colors(&mut white, "a"), ["#38a0ff".parse::<Color>().unwrap().0]);
}

#[test]
fn a_transform_that_cannot_be_made_changes_nothing() {
    let mut bench = Bench::new(Dimensions::Three, "init --loop; add-emitter --name big --burst 6000 --lifetime 1400");
    assert_eq!(bench.refuses("transform --emitter big --emitter 'x*' --scale 2").kind(), ErrorKind::UnknownEmitter);
    bench.run("add-emitter --name other --burst 1 --lifetime 99000");
    assert_eq!(bench.refuses("transform --emitter big --speed 0.5").kind(), ErrorKind::OverBudget);
    bench.run("set-timeline --loop false");
    for (flags, cause) in [
        ("", "name a change"),
        ("--scale 0", "--scale must be from 0.01 to 100"),
        ("--speed -1", "--speed must be"),
        ("--speed 0.01", "\"other\": --lifetime must be within"),
        ("--delay -10", "\"big\" would start at -10 ms"),
        ("--delay 1e9", "the effect would last"),
        ("--rotate 5 --axis 0,0,0", "--axis must have a length"),
        ("--move 3e38,0 --about -3e38,0 --scale 100", "finite"),
    ] {
        assert_holds(bench.refuses(&format!("transform {flags}")), cause);
    }
    assert_holds(Bench::planar("").refuses("transform --scale 2"), "no emitters");
}

#[test]
fn a_recipe_points_where_it_is_aimed() {
    let heading = |bench: &mut Bench, emitter: &str| bench.system().emitter(emitter).unwrap().direction;
    for (aim, wanted) in [("0,0,1", [0.0, 0.0, 1.0]), ("-2,0,0", [-1.0, 0.0, 0.0]), ("0,1", [0.0, 1.0, 0.0])] {
        let mut bench = Bench::new(Dimensions::Three, &format!("recipe muzzle-flash --aim {aim} --prefix gun-"));
        assert_eq!(heading(&mut bench, "gun-core"), wanted);
    }
    assert_eq!(heading(&mut Bench::planar("recipe exhaust --aim -1,0"), "diamonds"), [-1.0, 0.0, 0.0]);
    assert_holds(Bench::planar("").refuses("recipe fire --aim 0,0"), "--aim must have a length");
}

#[test]
fn a_recipe_starts_late_without_being_stretched() {
    for dimensions in BOTH {
        let mut alone = Bench::new(dimensions, "init --duration 800; recipe impact");
        let mut late = Bench::new(dimensions, "init --duration 3000; recipe impact --delay 1000 --length 800");
        assert_eq!(*late.system().duration_ms, 3000);
        assert_placed(&alone.particles("dust", 300.0), &late.particles("dust", 1300.0), |at| at);
        assert!(late.particles("dust", 900.0).is_empty());

        let mut rest = Bench::new(dimensions, "init --duration 1800; recipe impact --delay 1000");
        assert_eq!(rest.system().emitters, late.system().emitters);
        assert_holds(rest.refuses("recipe impact --delay 1750"), "give --length");
    }
}

#[test]
fn a_looping_recipe_with_a_length_burns_for_that_long() {
    let mut bench = Bench::planar("recipe fire --delay 500 --length 1000");
    assert!(!bench.system().looping);
    let alive = [400.0, 1400.0, 2700.0].map(|time| !bench.particles("flames", time).is_empty());
    assert_eq!(alive, [false, true, false]);
    assert!(Lint::default().effect(&bench.workspace.effect().unwrap(), bench.folder.path()).findings.is_empty());
}

#[test]
fn a_beams_width_scales_once_and_its_stand_in_follows() {
    let script = "set-forces --gravity -9; add-beam --name a --from 60,64 --to 80,64 --width 2 --bend 0,3
        set-particle --emitter a --size-from 2 --size-to 1";
    let mut bench = Bench::planar(script);
    assert!(
        !bench
            .run("add-emitter --name b --burst 1 --lifetime 99; transform --emitter a --scale 2 --rotate 90")
            .contains("gravity")
    );
    let wanted = "add-beam --name a --from 64,56 --to 64,96 --width 4 --bend -6,0
        set-particle --emitter a --size-from 2 --size-to 1";
    assert_eq!(bench.system().emitters[0], Bench::planar(wanted).system().emitters[0]);
}

#[test]
fn a_picture_stays_upright() {
    let mut bench = Bench::planar("add-emitter --name a --image star --size-x 40 --size-y 10 --rate 9 --lifetime 99");
    bench.run("transform --rotate 90 --scale 2");
    assert_eq!(bench.system().emitters[0].extent.size, [80.0, 20.0, 0.0]);
    assert_holds(bench.warnings(), "the picture of \"a\" cannot turn");
}

#[test]
fn colours_that_multiply_are_tinted_once() {
    // The colour that is drawn from the first stop of each, and the rim's.
    let drawn = |look: &str, ramp: &str| {
        let mut bench = Bench::planar(&format!(
            "add-emitter --name a --burst 9 --lifetime 900; set-particle --emitter a --trail 99 {look}
             set-material --emitter a --ramp {ramp} --erode-keys 0,1 --erode-edge {ramp},0.1; transform --color 2050a0"
        ));
        let emitter = bench.system().emitters.remove(0);
        let layers = [emitter.particle.color_gradient, emitter.particle.trail_gradient, emitter.material.ramp];
        let stops = layers.into_iter().flatten().map(|stops| glam::Vec3::from(stops[0].color.to_unit()));
        [stops.product::<glam::Vec3>(), emitter.material.erode_edge.unwrap().color.to_unit().into()]
    };
    let wanted = glam::Vec3::from("2050a0".parse::<Color>().unwrap().to_unit());
    for (look, ramp) in [("--trail-gradient fff", "fff"), ("--color fff --trail-gradient fff", "ff8020")] {
        assert!(drawn(look, ramp).iter().all(|color| color.abs_diff_eq(wanted, 0.01)), "{look}");
    }
    let [body, _] = drawn("--color ff8020 --trail-gradient ff8020", "ff8020");
    assert!((body.z - wanted.z).abs() < 0.01 && body.x < 0.1, "{body}");
}

#[test]
fn a_mesh_emitter_turns_by_any_angle_even_with_its_top_along_x() {
    for flags in ["", "--normal 1,0,0", "--normal 0,1,1 --axis 1,0,2 --mesh-from vertices"] {
        let script = format!("add-emitter --name a --shape mesh --mesh shard {flags} --burst 30 --lifetime 900");
        let mut bench = Bench::new(Dimensions::Three, &format!("{script} --speed 9 --outward"));
        let old = bench.particles("a", 400.0);
        bench.run("transform --rotate 50 --axis 1,2,3 --about 0,0,0");
        assert_eq!(bench.warnings(), "");
        let turn = glam::Quat::from_axis_angle(glam::vec3(1.0, 2.0, 3.0).normalize(), 50_f32.to_radians());
        assert_placed(&old, &bench.particles("a", 400.0), |at| (turn * glam::Vec3::from(at)).into());
    }
}

#[test]
fn only_a_turn_gives_a_mesh_a_direction_and_what_cannot_roll_is_named() {
    let mut bench = Bench::new(Dimensions::Three, "add-emitter --name a --burst 3 --lifetime 900 --speed 9");
    bench.run("set-particle --emitter a --mesh cone");
    let look = |bench: &mut Bench| serde_json::to_value(&bench.system().emitters[0].particle).unwrap();
    bench.run("transform --move 3,0,0 --speed 2");
    assert_eq!(look(&mut bench), serde_json::json!({"mesh": "cone"}));
    bench.run("transform --rotate 30");
    assert_eq!(look(&mut bench), serde_json::json!({"mesh": "cone", "angle": 30.0}));

    bench.run("set-particle --emitter a --face velocity");
    assert!(!bench.run("transform --rotate 30").contains("sides level"));
    assert_holds(bench.run("transform --rotate 30 --axis 1,0,0"), "keep their sides level");
    assert_eq!(look(&mut bench), serde_json::json!({"mesh": "cone", "angle": 30.0, "face": "velocity"}));
}
