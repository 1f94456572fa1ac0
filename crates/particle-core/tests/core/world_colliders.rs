//! The colliders that a game gives.

use crate::support::*;
use glam::{Mat4, Quat, Vec3};
use particle_core::{ColliderOptions, DepthImage, EventKind, HeightField, Pose, Simulator, WorldCollider};
use serde_json::{Value, json};
use std::sync::Arc;

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// In world space, and turned so that its own axes are not the world's. Its anchor is 10 above the origin.
fn falling(fields: Value) -> Simulator {
    let system = solid(with(json!({"lifetimeMs": 9000, "forces": {"gravity": 100}}), fields));
    let mut simulator = play_with(&system, options(|options| options.world_space = Some(true)));
    simulator.set_pose(Pose { position: [0.0, 10.0, 0.0], rotation: QUARTER_TURN, scale: 0.5, ..Pose::default() });
    simulator
}

fn give(simulator: &mut Simulator, colliders: &[WorldCollider]) {
    simulator.set_colliders(colliders, &ColliderOptions::default()).unwrap();
}

fn sticky(mut collider: WorldCollider) -> WorldCollider {
    collider.friction = Some(1.0);
    collider
}

/// What a camera up and to the front sees of the plane y = 2.
fn seen_floor(is_perspective: bool) -> WorldCollider {
    const SIDE: usize = 64;
    let projection = match is_perspective {
        true => glam::camera::rh::proj::opengl::perspective(1.0, 1.0, 0.1, 100.0),
        false => glam::camera::rh::proj::directx::orthographic(-20.0, 20.0, -20.0, 20.0, 0.0, 100.0),
    };
    let eye = Vec3::new(0.0, 22.0, 20.0);
    let rotation = Quat::from_rotation_x(-0.7);
    let depth = |pixel: usize| {
        let [x, y] = [pixel % SIDE, pixel / SIDE].map(|index| (index as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0);
        let [near, far] = [0.0, 0.9].map(|z| Mat4::inverse(&projection).project_point3(Vec3::new(x, y, z)));
        let [above, below] = [near, far].map(|point| (eye + rotation * point).y - 2.0);
        -(near.z + (far.z - near.z) * above / (above - below))
    };
    let image = DepthImage::new((0..SIDE * SIDE).map(depth).collect(), [SIDE; 2], projection.to_cols_array(), 3.0);
    WorldCollider::depth_image(eye.into(), rotation.to_array(), Arc::new(image.unwrap()))
}

#[test]
fn each_shape_stops_a_slow_or_a_fast_particle_at_its_surface() {
    let mut diamond = WorldCollider::cuboid([0.5, 2.5 - 2.0_f32.sqrt(), 0.0], [2.0; 3]);
    diamond.rotation = Quat::from_rotation_z(std::f32::consts::FRAC_PI_4).to_array();
    let ramp = HeightField::new(vec![0.0, 2.0, 0.0, 2.0], [2, 2], [2.0, 2.0]).unwrap();
    let slope = Vec3::new(-1.0, 1.0, 0.0).normalize();
    let shapes = [
        (WorldCollider::plane([0.0, 2.0, 0.0], UP), Vec3::Y),
        (WorldCollider::sphere([0.0; 3], 2.0), Vec3::Y),
        (WorldCollider::cuboid([0.0, 1.0, 0.0], [4.0, 2.0, 4.0]), Vec3::Y),
        (diamond, slope),
        (WorldCollider::capsule([-5.0, 1.0, 0.0], [5.0, 1.0, 0.0], 1.0), Vec3::Y),
        (WorldCollider::height_field([-1.0, 1.0, -1.0], Arc::new(ramp)), slope),
        (seen_floor(true), Vec3::Y),
        (seen_floor(false), Vec3::Y),
    ];
    for (index, (collider, normal)) in shapes.into_iter().enumerate() {
        for speed in [0, 3000] {
            println!("shape {index} at {speed}");
            let mut simulator = falling(json!({"speed": speed, "direction": [-1, 0, 0]}));
            give(&mut simulator, &[sticky(collider.clone())]);
            simulator.listen(&[EventKind::Collision]);
            simulator.step(3000.0);
            let hit = only(simulator.events().to_vec());
            vector_near(hit.position, [0.0, 2.0, 0.0], 0.02);
            vector_near(hit.normal, normal, 0.01);
            vector_near(only(simulator.particles()).position, [0.0, 2.0, 0.0], 0.02);
        }
    }
}

#[test]
fn nothing_sinks_into_rough_ground() {
    let height = |column: usize, row: usize| ((column * 7 + row * 13) % 5) as f32 * 0.3;
    let heights = (0..32 * 32).map(|index| height(index % 32, index / 32)).collect();
    let mut ground = WorldCollider::height_field(
        [-15.0, 0.0, -15.0],
        Arc::new(HeightField::new(heights, [32; 2], [31.0; 2]).unwrap()),
    );
    ground.bounce = Some(0.4);
    let mut simulator = falling(json!({"emission": burst(300), "speed": 12, "coneAngle": 360}));
    give(&mut simulator, &[ground]);
    for _ in 0..300 {
        run(&mut simulator, 1, 60);
        for at in positions(&simulator.particles()) {
            let [x, z] = [at.x, at.z].map(|along| (along + 15.0).clamp(0.0, 30.999));
            let row =
                |row: usize| height(x as usize, row) * (1.0 - x.fract()) + height(x as usize + 1, row) * x.fract();
            let ground = row(z as usize) * (1.0 - z.fract()) + row(z as usize + 1) * z.fract();
            assert!(at.y > ground - 0.05, "{at} is under {ground}");
        }
    }
}

#[test]
fn what_lies_on_a_collider_rises_with_it_and_falls_when_it_goes() {
    let mut simulator = falling(json!({}));
    simulator.step(100.0);
    for (height, want) in [(5.0, 5.0), (6.0, 6.0), (-900.0, -19.0)] {
        give(&mut simulator, &[WorldCollider::plane([0.0, height, 0.0], UP)]);
        simulator.step(1000.0);
        near(only(simulator.particles()).position[1], want, 0.01);
    }
}

#[test]
fn a_carried_effect_meets_them_where_they_are_in_the_world() {
    let mut simulator = play(&solid(json!({"speed": 10})));
    simulator.set_pose(Pose { position: [10.0, 0.0, 0.0], rotation: QUARTER_TURN, scale: 2.0, ..Pose::default() });
    give(&mut simulator, &[WorldCollider::plane([4.0, 0.0, 0.0], [1.0, 0.0, 0.0])]);
    simulator.step(1000.0);
    vector_near(only(simulator.particles()).position, [4.0, 0.0, 0.0], 1e-3);
}

#[test]
fn an_authored_collider_says_how_they_act_and_can_be_replaced() {
    let floor = json!({"shape": "plane", "position": [0, -1, 0], "kill": true});
    for (replace, want) in [(false, -1.0), (true, -3.0)] {
        let mut simulator = play(&solid(json!({"forces": {"gravity": 10, "colliders": [floor]}})));
        let mut options = ColliderOptions::default();
        options.replace = replace;
        simulator.set_colliders(&[WorldCollider::plane([0.0, -3.0, 0.0], UP)], &options).unwrap();
        simulator.listen(&[EventKind::Death]);
        simulator.step(1000.0);
        near(only(simulator.events().to_vec()).position[1], want, 1e-3);
    }
}

#[test]
fn they_fire_collision_links_of_the_emitters_that_are_chosen() {
    let system =
        family(json!({"forces": {"gravity": 10}}), json!({"trigger": "collision"}), json!({"emission": burst(4)}));
    for (emitters, want) in [(vec![], 4), (vec![1], 0)] {
        let mut simulator = play(&system);
        simulator.step(100.0);
        let mut options = ColliderOptions::default();
        options.emitters = emitters;
        simulator.set_colliders(&[WorldCollider::plane([0.0, -1.0, 0.0], UP)], &options).unwrap();
        simulator.step(900.0);
        assert_eq!(children(simulator.particles()).len(), want);
    }
}

#[test]
fn bad_ones_are_refused() {
    let mut simulator = falling(json!({}));
    let mut refusal =
        |colliders: &[WorldCollider]| simulator.set_colliders(colliders, &Default::default()).unwrap_err().to_string();
    assert!(
        refusal(&[WorldCollider::sphere([f32::NAN; 3], 1.0)]).starts_with("collider 0: its numbers must be finite")
    );
    assert!(refusal(&[WorldCollider::sphere([0.0; 3], -1.0)]).contains("0 or more"));
    assert!(refusal(&vec![WorldCollider::sphere([0.0; 3], 1.0); 65]).contains("limit of 64"));
    assert!(HeightField::new(vec![0.0; 5], [2, 2], [1.0; 2]).is_err());
    assert!(HeightField::new(vec![f32::NAN], [1, 1], [1.0; 2]).is_err());
    assert!(DepthImage::new(vec![1.0], [1, 1], [0.0; 16], 1.0).is_err());

    let mut trailing = play_with(&solid(json!({})), options(|options| options.leave_behind = true));
    let error = trailing.set_colliders(&[WorldCollider::sphere([0.0; 3], 1.0)], &Default::default()).unwrap_err();
    assert!(error.to_string().ends_with("play it in world space instead"));
}

#[test]
fn a_turned_box_with_no_thickness_lets_nothing_through() {
    let mut simulator = falling(json!({"emission": burst(300), "shape": "sphere", "extent": {"radius": 4}}));
    let mut sheet = WorldCollider::cuboid([0.0; 3], [40.0, 0.0, 40.0]);
    sheet.rotation = Quat::from_rotation_z(0.2).to_array();
    sheet.kill = Some(true);
    give(&mut simulator, &[sheet]);
    simulator.step(2000.0);
    assert_eq!(simulator.live_count(), 0);
}

#[test]
fn a_turned_2d_box_has_no_end_in_z() {
    let mut simulator = play(&planar(json!({"position": [0, 10, 0], "forces": {"gravity": 100}})));
    let mut ledge = WorldCollider::cuboid([0.0, 0.0, 50.0], [8.0, 2.0, 0.0]);
    ledge.rotation = Quat::from_rotation_z(0.2).to_array();
    ledge.kill = Some(true);
    give(&mut simulator, &[ledge]);
    simulator.step(1000.0);
    assert_eq!(simulator.live_count(), 0);
}
