//! Fields that follow parameters.

use crate::support::*;
use particle_core::model::{Binding, Color, Emission, Param, System};
use particle_core::ops::Operation;
use particle_core::{DrawList, Effect, ParamValue, PlayOptions, Pose, Simulator, View, project};
use serde_json::{Value, json};

fn one(fields: Value, bindings: &[(&str, &str)]) -> System {
    with_params(json!({"loop": true, "emitters": [bound(fields, bindings)]}))
}

#[test]
fn a_launch_follows_from_the_next_tick_and_leaves_the_living_alone() {
    let mut simulator = play(&one(json!({"emission": rate(10.0)}), &[("/speed", "mix(4, 30, k)")]));
    simulator.step(250.0);
    simulator.set("k", 0.0).unwrap();
    simulator.step(200.0);
    let speeds: Vec<_> = simulator.particles().iter().map(|particle| particle.velocity[1]).collect();
    assert_eq!(speeds, [30.0, 30.0, 30.0, 4.0, 4.0]);
}

#[test]
fn at_time_0_a_value_holds_from_the_first_birth() {
    let mut simulator = play(&one(json!({}), &[("/emission/count", "20 * k"), ("/position", "target")]));
    simulator.set("k", 0.25).unwrap();
    simulator.set("target", [1.0, 2.0, 3.0]).unwrap();
    assert_eq!(positions(&simulator.particles()), [glam::Vec3::new(1.0, 2.0, 3.0); 5]);
    simulator.set("k", 0.001).unwrap();
    assert_eq!(simulator.live_count(), 1, "a burst that is above 0 keeps a particle");
}

#[test]
fn size_opacity_and_colour_multiply_their_curves_at_once_on_both_paths() {
    let bindings = [
        ("/particle/sizeCurve", "2 * k"),
        ("/particle/opacityCurve", "k"),
        ("/particle/colorGradient", "mix(#f00, #fff, k)"),
    ];
    for aspect in [1.0, 1.0001] {
        let look = json!({"sizeCurve": {"interp": "constant", "from": 3, "to": 3}, "aspect": aspect,
            "colorGradient": [{"color": "#80ff80", "at": 0}]});
        let mut simulator = play(&one(json!({"particle": look}), &bindings));
        simulator.step(105.0);
        simulator.set("k", 0.5).unwrap();
        let particle = only(simulator.particles());
        assert_eq!((particle.size, particle.opacity), (3.0, 0.5));
        let quad = only(drawn(&simulator, &View::planar(10.0)).quads().to_vec());
        assert_eq!(quad.colors[0], [128, 128, 64, 128]);
        near(frame_of(&quad)[2].y, 3.0, 1e-5);
    }
}

#[test]
fn a_global_force_reaches_each_emitter_that_does_not_replace_it() {
    let system = with_params(json!({
        "forces": {"gravity": 1, "colliders": [{"shape": "plane", "position": [0, -900, 0]}]},
        "bindings": [{"field": "/forces/gravity", "to": "10 * k"}],
        "emitters": [{}, {"name": "b", "forces": {"gravity": 2}},
            bound(json!({"name": "c", "forces": {"colliders": [{"shape": "plane", "position": [0, -900, 0]}]}}),
                &[("/forces/colliders/0/position/1", "-k")])],
    }));
    let heights: Vec<_> = at(&system, 1000.0).iter().map(|particle| particle.position[1]).collect();
    all_near(heights, [-5.0, -1.0, -1.0], 1e-3);
}

#[test]
fn a_force_that_is_turned_off_stops_acting() {
    let forces = json!({"radial": 1, "orbit": 1});
    let fields = json!({"speed": 1, "forces": forces});
    let mut simulator = play(&one(fields, &[("/forces/radial", "10 * k"), ("/forces/orbit", "90 * k")]));
    simulator.step(100.0);
    simulator.set("k", 0.0).unwrap();
    simulator.step(100.0);
    let velocity = only(simulator.particles()).velocity;
    simulator.step(500.0);
    assert_eq!(only(simulator.particles()).velocity, velocity);
}

#[test]
fn a_beam_follows_its_target_in_the_games_space_however_the_effect_moves() {
    let beam = json!({"from": [0, 0, 0], "to": [10, 0, 0], "width": 1});
    let system = one(json!({"beam": beam, "particle": {"sprite": "ribbon"}}), &[("/beam/to", "target")]);
    for world_space in [false, true] {
        let mut simulator = play_with(&system, options(|options| options.world_space = Some(world_space)));
        simulator.step(100.0);
        simulator.set("target", [40.0, 30.0, 0.0]).unwrap();
        simulator.set_pose(Pose { position: [5.0, 5.0, 0.0], rotation: QUARTER_TURN, scale: 2.0, ..Pose::default() });
        let list = drawn(&simulator, &View::planar(10.0));
        vector_near(ribs_of(&list.quads()[0])[1].0, [40.0, 30.0, 0.0], 1e-3);
        vector_near(ribs_of(list.quads().last().unwrap())[0].0, [5.0, 5.0, 0.0], 1e-3);
        assert_eq!(simulator.get("target"), Ok(ParamValue::Vector([40.0, 30.0, 0.0])));
    }
}

#[test]
fn attached_particles_move_with_a_bound_position_and_their_children_are_born_there() {
    let parent = bound(json!({"attached": true, "lifetimeMs": 300}), &[("/position", "target")]);
    let system = with_params(json!({"emitters": [parent, {"name": "b"}],
        "subEmitters": [{"parent": "a", "on": "death", "emitter": "b"}]}));
    let mut simulator = play(&system);
    simulator.step(100.0);
    simulator.set("target", [3.0, 4.0, 5.0]).unwrap();
    assert_eq!(only(simulator.particles()).position, [3.0, 4.0, 5.0]);
    simulator.step(300.0);
    simulator.set("target", [0.0; 3]).unwrap();
    assert_eq!(only(children(simulator.particles())).position, [3.0, 4.0, 5.0]);
}

#[test]
fn a_material_and_a_light_follow_and_touch_no_other_emitter() {
    let fields = json!({"material": {"cutoff": 0.5}, "light": {"radius": 5}});
    let driven = bound(fields.clone(), &[("/material/cutoff", "k / 2"), ("/light/radius", "5 * k")]);
    let mut simulator = play(&with_params(json!({"emitters": [driven, with(fields, json!({"name": "b"}))]})));
    simulator.set("k", 0.2).unwrap();
    let list = drawn(&simulator, &camera());
    let cutoffs: Vec<_> = list.batches().iter().map(|batch| list.materials()[batch.material as usize].cutoff).collect();
    assert_eq!(cutoffs, [0.1, 0.5]);
    assert_eq!(list.lights().iter().map(|light| light.radius).collect::<Vec<_>>(), [1.0, 5.0]);
}

#[test]
fn a_ring_stays_a_ring_as_its_radius_changes() {
    let ring = json!({"shape": "disc", "extent": {"radius": 4, "innerRadius": 4}, "emission": burst(50)});
    let mut simulator = play(&one(ring, &[("/extent/radius", "mix(1, 9, k)")]));
    for (k, radius) in [(1.0, 9.0), (0.0, 1.0)] {
        simulator.set("k", k).unwrap();
        all_near(range(positions(&simulator.particles()).iter().map(|at| at.length())), [radius; 2], 1e-4);
    }
}

#[test]
fn values_are_clamped_to_the_parameters_range_and_to_the_fields() {
    let mut simulator = play(&one(json!({"emission": rate(1.0)}), &[("/lifetimeMs", "(k - 0.5) * 1e12")]));
    simulator.set("k", 7.0).unwrap();
    assert_eq!(simulator.get("k"), Ok(ParamValue::Number(1.0)));
    assert_eq!(simulator.effect().projection().total, 600);
}

#[test]
fn a_bad_input_is_refused_with_its_cure_and_changes_nothing() {
    let mut system = one(json!({}), &[]);
    system.params.push(Param::derived("heat", "k"));
    let mut simulator = play(&system);
    for (error, want) in [
        (simulator.set("taget", [0.0; 3]), "no parameter is named \"taget\"; did you mean \"target\"?"),
        (simulator.set("k", f64::NAN), "\"k\" cannot be NaN or infinite"),
        (simulator.set("k", Color([0; 3])), "\"k\" takes one number"),
        (simulator.set("target", 1.0), "\"target\" takes x, y and z, and not one number"),
        (simulator.set("heat", 1.0), "\"heat\" is derived from others, so set those instead"),
    ] {
        assert_eq!(error.unwrap_err().to_string(), want);
    }
    assert_eq!(simulator.get("k"), Ok(ParamValue::Number(1.0)));
}

#[test]
fn the_budget_is_that_of_the_whole_range() {
    let mut system = one(
        json!({"emission": rate(1.0)}),
        &[("/emission/rate", "mix(500, 10, k)"), ("/lifetimeMs", "1000 + 1000 * k")],
    );
    assert_eq!(project(&system).total, 1000);
    system.params[0].min = None;
    assert_eq!(project(&system).total, 2_000_000);
    // A one-shot's births end with its duration.
    let growing =
        with_params(json!({"emitters": [bound(json!({"emission": rate(1.0)}), &[("/emission/rate", "50 * time")])]}));
    assert_eq!(project(&growing).total, 100);
}

#[test]
fn keys_over_time_stand_in_for_the_default_until_it_is_set() {
    let effect = Effect::new(&one(json!({}), &[("/particle/sizeCurve", "k")])).unwrap();
    let effect = effect.with_param("k", &[(0.0, 0.0.into()), (800.0, 1.0.into())]).unwrap();
    let mut simulator = Simulator::starting_at(&effect, PlayOptions::default(), 200.0);
    assert_eq!(only(simulator.particles()).size, 0.25);
    simulator.set("k", 0.9).unwrap();
    simulator.step(200.0);
    assert_eq!(only(simulator.particles()).size, 0.9);
    simulator.unset("k").unwrap();
    assert_eq!(only(simulator.particles()).size, 0.5);
}

#[test]
fn the_literal_is_the_value_at_the_defaults_through_every_edit() {
    let mut system = with_params(json!({"emitters": [{"emission": rate(1.0), "forces": {"drag": 1}}]}));
    let bind = |field: &str, to: &str| Operation::bind(Some("a".into()), Binding::new(field, to));
    for (field, to) in [("/speed", "mix(4, 30, k)"), ("/forces/drag", "k"), ("/emission/rate", "9 * k")] {
        system.apply(&bind(field, to)).unwrap();
    }
    assert_eq!(system.emitters[0].speed, 30.0);
    system.apply(&Operation::add_param(Param::number("k", 0.5, 0.0, 1.0))).unwrap();
    assert_eq!(system.emitters[0].speed, 17.0);

    let before = system.clone();
    for refused in
        [bind("/speed", "nope"), bind("/forces/radial", "k"), bind("/seed", "k"), Operation::remove_param("k")]
    {
        assert!(system.apply(&refused).is_err());
        assert_eq!(system, before);
    }

    let mut def = Box::new(system.emitters[0].clone());
    def.speed = 1.0;
    def.emission = Emission::burst(3, 0.0);
    system.apply(&Operation::EditEmitter { def }).unwrap();
    system.apply(&Operation::Unset { emitter: Some("a".into()), fields: vec!["drag".into()] }).unwrap();
    assert_eq!(system.emitters[0].bindings, [Binding::new("/speed", "mix(4, 30, k)")]);
    assert_eq!(system.emitters[0].speed, 17.0);
}

#[test]
fn a_driven_frame_allocates_nothing() {
    let fields = json!({"emission": rate(100.0), "lifetimeMs": 300, "light": {"radius": 1},
        "material": {"ramp": [{"color": "#f00", "at": 0}]}, "particle": {"palette": ["#fff"], "glow": 0.5},
        "forces": {"wind": [0, 0, 0], "attractors": [{"position": [0, 0, 0], "strength": 1}]}});
    let bindings = [
        ("/speed", "k"),
        ("/forces/wind", "(noise(time), k)"),
        ("/forces/attractors/0/position", "target"),
        ("/material/ramp/0/color", "k"),
        ("/particle/palette/0", "k"),
        ("/light/radius", "k"),
        ("/emission/rate", "90 + k"),
    ];
    let mut simulator = play_with(&one(fields, &bindings), options(|options| options.world_space = Some(true)));
    simulator.listen(particle_core::EventKind::ALL);
    let mut list = DrawList::default();
    let view = camera();
    let mut frames = |count: u32| {
        for t in (0..count).map(|frame| frame as f32 / count as f32) {
            simulator.set("k", f64::from(t)).unwrap();
            simulator.set_pose(Pose { position: [t; 3], ..Pose::default() });
            let floor = particle_core::WorldCollider::plane([0.0, -9.0 - t, 0.0], [0.0, 1.0, 0.0]);
            simulator.set_colliders(&[floor], &Default::default()).unwrap();
            simulator.emit("a", 1, &Default::default()).unwrap();
            simulator.step(16.0);
            simulator.draw(&view, &mut list);
        }
    };
    frames(500);
    assert_eq!(allocation_counter::measure(|| frames(100)).count_total, 0);
}
