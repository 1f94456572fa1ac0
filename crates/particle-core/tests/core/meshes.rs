//! The stream of meshes, and quads that turn in 3D.

use crate::support::*;
use glam::Vec3;
use particle_core::model::{Blend, System};
use particle_core::{DrawList, Effect, Faces, MeshPass, Pose, Simulator};
use serde_json::{Value, json};

fn mesh(look: Value, fields: Value) -> System {
    solid(with(json!({"particle": with(json!({"mesh": "cube"}), look)}), fields))
}

fn placed(system: &System, ms: f64) -> [Vec3; 4] {
    columns(&only(scene_at(system, ms).instances().to_vec()))
}

fn passes(list: &DrawList) -> Vec<(MeshPass, Faces)> {
    list.mesh_batches().iter().map(|batch| (batch.pass, batch.faces)).collect()
}

#[test]
fn a_mesh_is_as_large_as_a_quad_and_is_scaled_along_its_own_axes() {
    let look = json!({"sizeCurve": {"interp": "linear", "from": 2, "to": 2}, "scale3d": [1, 3, 0.5],
        "colorGradient": [{"color": "#ff8000", "at": 0}]});
    let list = scene_at(&mesh(look, json!({"position": [1, 2, 3]})), 0.0);
    let instance = only(list.instances().to_vec());
    assert_eq!(instance.rows, [[2.0, 0.0, 0.0, 1.0], [0.0, 6.0, 0.0, 2.0], [0.0, 0.0, 1.0, 3.0]]);
    assert_eq!(instance.color, [255, 128, 0, 255]);
    assert!(list.quads().is_empty());
}

#[test]
fn a_renderer_that_knows_no_meshes_gets_quads_of_their_size() {
    let list = list_at(&mesh(json!({"scale3d": [1, 3, 2]}), json!({})), 0.0);
    let [_, right, up] = frame_of(&only(list.quads().to_vec()));
    assert_eq!((right.x, up.y, list.batches()[0].blend), (2.0, 3.0, Blend::Alpha));
    assert!(list.instances().is_empty());
}

#[test]
fn a_2d_effect_ignores_what_needs_depth() {
    let deep = json!({"particle": {"mesh": "cube", "spin3d": 90, "scale3d": [2, 2, 2], "face": "velocity"},
        "material": {"soft": 3}, "shape": "sphere", "extent": {"mesh": "torus"}});
    let [deep, flat] = [deep, json!({"shape": "sphere"})].map(|emitter| scene_at(&planar(emitter), 300.0));
    assert_eq!((deep.quads(), deep.batches()), (flat.quads(), flat.batches()));
}

#[test]
fn a_mesh_is_opaque_and_lit_unless_its_blend_lets_something_through() {
    let erodes = json!({"erodeCurve": {"interp": "linear", "from": 0, "to": 1}});
    for (look, material, is_opaque) in [
        (json!({}), json!({}), true),
        (json!({"sprite": "star"}), erodes.clone(), true),
        (json!({"blend": "alpha"}), json!({}), true),
        (json!({"blend": "alpha"}), erodes, false),
        (json!({"blend": "alpha"}), json!({"fresnel": 2}), false),
        (json!({"blend": "alpha", "sprite": "star"}), json!({}), false),
        (json!({"blend": "additive"}), json!({}), false),
        (json!({}), json!({"additive": 0.3}), false),
    ] {
        let system = mesh(with(json!({"mesh": "cone"}), look), json!({"material": material}));
        let batch = scene_at(&system, 0.0).mesh_batches()[0].clone();
        let name = Effect::new(&system).unwrap().meshes()[batch.mesh as usize].clone();
        let want = if is_opaque { (true, 1.0, "cone") } else { (false, 0.0, "cone-open") };
        assert_eq!((batch.pass == MeshPass::Opaque, batch.material.lit, &*name), want, "{system:?}");
    }
}

#[test]
fn quads_draw_between_a_translucent_meshs_sides_unless_layers_say_otherwise() {
    use {Faces::*, MeshPass::*};
    for (layer, back, front) in
        [(0, BeforeQuads, AfterQuads), (1, AfterQuads, AfterQuads), (-1, BeforeQuads, BeforeQuads)]
    {
        let shield = json!({"particle": {"mesh": "sphere", "blend": "additive"}, "material": {"layer": layer}});
        let emitters = json!([shield, {"name": "sparks"}, {"name": "rock", "particle": {"mesh": "rock"}}]);
        let list = scene_at(&system(json!({"emitters": emitters})), 0.0);
        assert_eq!(passes(&list), [(Opaque, Both), (back, Back), (front, Front)]);
    }
}

#[test]
fn translucent_meshes_are_sorted_with_their_shading() {
    let fields = json!({"shape": "sphere", "extent": {"radius": 20}, "emission": rate(50.0),
        "material": {"erodeCurve": {"interp": "linear", "from": 0, "to": 1}}});
    let system = mesh(json!({"blend": "alpha"}), fields);
    let list = scene_at(&system, 900.0);
    assert!(list.instances().is_sorted_by_key(|instance| columns(instance)[3].z));
    let mut particles = at(&system, 900.0);
    particles.sort_by(|a, b| a.position[2].total_cmp(&b.position[2]));
    let erosions: Vec<_> = list.instance_shading().iter().map(|shading| shading.erosion[0]).collect();
    all_near(erosions, Vec::from_iter(particles.iter().map(|particle| particle.life)), 1e-3);
}

#[test]
fn a_meshs_top_and_a_quads_front_point_the_way_that_they_face() {
    let thrown = json!({"speed": 10, "direction": [1, 0, 0], "forces": {"gravity": 10}});
    let fixed = json!({"face": "direction", "faceDirection": [0, -3, 4]});
    for (look, want) in [
        (json!({"face": "velocity"}), Vec3::new(1.0, -1.0, 0.0)),
        (json!({"face": "outward"}), Vec3::new(2.0, -1.0, 0.0)),
        (with(fixed.clone(), json!({"spin3d": 200, "rotation": 70, "plane": "yz"})), Vec3::new(0.0, -3.0, 4.0)),
        (fixed, Vec3::new(0.0, -3.0, 4.0)),
    ] {
        vector_near(placed(&mesh(look.clone(), thrown.clone()), 1000.0)[1], want.normalize(), 1e-4);
        let [_, right, up] = frame_of(&only(quads_at(&solid(with(json!({"particle": look}), thrown.clone())), 1000.0)));
        vector_near(right.cross(up), want.normalize(), 1e-4);
    }
}

#[test]
fn a_quad_that_faces_up_lies_as_one_in_the_ground_plane_does() {
    let [faced, flat] = [json!({"face": "direction"}), json!({"plane": "xz"})]
        .map(|look| quads_at(&solid(json!({"particle": with(json!({"sprite": "star", "angle": 30}), look)})), 0.0));
    assert_eq!(faced, flat);
}

#[test]
fn a_mesh_that_halts_keeps_its_heading_and_a_stretched_one_is_longer() {
    let system = mesh(json!({"stretch": 3}), json!({"speed": 10, "direction": [0, 0, 1], "forces": {"drag": 40}}));
    vector_near(placed(&system, 1900.0)[1], [0.0, 0.0, 3.0], 1e-4);
}

#[test]
fn rotation_turns_a_mesh_counter_clockwise_about_its_top() {
    vector_near(placed(&mesh(json!({"rotation": 90}), json!({})), 1000.0)[0], Vec3::NEG_Z, 1e-4);
}

#[test]
fn spinning_meshes_start_every_way_and_turn_at_about_their_rate() {
    let system = mesh(json!({"spin3d": 60}), json!({"emission": burst(3000)}));
    let [before, after] = [0.0, 250.0].map(|ms| Vec::from_iter(scene_at(&system, ms).instances().iter().map(columns)));
    for axis in 0..3 {
        near(share(&before, |basis| basis[axis].y > 0.5), 0.25, 0.04);
    }
    let turned = before.iter().zip(&after).map(|(from, to)| {
        let trace: f32 = (0..3).map(|axis| from[axis].dot(to[axis])).sum();
        libm::acosf((trace - 1.0) / 2.0).to_degrees()
    });
    all_near(range(turned), [11.25, 18.75], 0.1);
}

#[test]
fn bare_tumbling_meshes_are_placed_as_any_others_are() {
    let floor = json!({"shape": "plane", "position": [0, -3, 0], "bounce": 0.3, "particleRadius": 1});
    let fields = json!({"emission": rate(30.0), "speed": 9, "forces": {"gravity": 40, "colliders": [floor]}});
    let [bare, textured] = [json!({}), json!({"sprite": "star"})].map(|look| {
        let mut simulator = stepped(&mesh(with(json!({"spin3d": 300}), look), fields.clone()), 1, 1800.0);
        simulator.set_pose(Pose { rotation: [0.1, 0.5, -0.3, 0.8], scale: -2.0, ..Pose::default() });
        Vec::from_iter(drawn(&simulator, &mesh_camera()).instances().iter().flat_map(|it| it.rows.concat()))
    });
    assert_eq!(bare.len(), 30 * 12);
    all_near(bare, textured, 1e-4);
}

#[test]
fn a_pose_turns_and_scales_meshes_lights_and_soft_edges() {
    let fields = json!({"position": [1, 0, 0], "light": {"radius": 5}, "material": {"soft": 1.5}});
    let mut simulator = play(&mesh(json!({"blend": "additive"}), fields));
    let half = std::f32::consts::FRAC_1_SQRT_2;
    simulator.set_pose(Pose {
        position: [0.0, 0.0, 7.0],
        rotation: [0.0, 0.0, half, half],
        scale: 2.0,
        anchor: [0.0; 3],
    });
    let list = drawn(&simulator, &mesh_camera());
    let [_, top, _, centre] = columns(&list.instances()[0]);
    vector_near(top, [-2.0, 0.0, 0.0], 1e-5);
    vector_near(centre, [0.0, 2.0, 7.0], 1e-5);
    vector_near(list.lights()[0].position, centre, 1e-5);
    assert_eq!((list.lights()[0].radius, list.mesh_batches()[0].soft), (10.0, 3.0));
}

#[test]
fn a_view_softens_only_what_declares_nothing_and_cannot_lie_on_the_floor() {
    let mut view = mesh_camera();
    view.soft = 2.0;
    for (fields, soft) in [
        (json!({}), 2.0),
        (json!({"material": {"soft": 0}}), 0.0),
        (json!({"material": {"soft": 5}, "particle": {"plane": "xz"}}), 5.0),
        (json!({"particle": {"plane": "xz"}}), 0.0),
        (json!({"particle": {"spin3d": 10}}), 0.0),
    ] {
        assert_eq!(drawn(&play(&solid(fields.clone())), &view).batches()[0].soft, soft, "{fields}");
    }
}

#[test]
fn a_lit_quad_is_rounded_as_what_it_stands_for() {
    let beam = json!({"beam": {"from": [0, 0, 0], "to": [9, 0, 0], "width": 1}});
    for (fields, axes) in [(json!({}), 2.0), (beam, 1.0), (json!({"particle": {"plane": "xz"}}), 0.0)] {
        let system = solid(with(json!({"material": {"lit": 0.5}}), fields));
        let material = Effect::new(&system).unwrap().materials()[scene_at(&system, 0.0).batches()[0].material as usize];
        assert_eq!((material.lit, material.rounded_axes), (0.5, axes));
    }
}

#[test]
fn scenery_is_one_floor_and_each_collider_that_does_not_hide_the_effect() {
    let tops = |colliders: Value| {
        let emitters = json!([{"forces": {"colliders": colliders}}, {"name": "b", "forces": {"colliders": colliders}}]);
        let mut view = mesh_camera();
        view.scenery = true;
        let list = drawn(&play(&system(json!({"emitters": emitters}))), &view);
        Vec::from_iter(list.instances().iter().map(columns).map(|[_, top, _, centre]| centre + top))
    };
    all_near(tops(json!([]))[0].to_array(), [25.0, 0.0, 25.0], 0.06);
    let ball = json!({"shape": "sphere", "position": [9, 9, 9], "radius": 2});
    let wall = json!({"shape": "plane", "position": [0, 0, 50], "normal": [0, 0, -1]});
    let floor = json!({"shape": "plane", "position": [0, -4, 0]});
    let shown = tops(json!([ball, wall, floor]));
    all_near(
        bytemuck::cast_slice::<[f32; 3], f32>(&Vec::from_iter(shown.iter().map(Vec3::to_array))),
        [25.0, -4.0, 25.0, 9.0, 11.0, 9.0],
        0.06,
    );
}

#[test]
fn the_projection_counts_triangles() {
    let emitters = json!([{"emission": burst(10), "particle": {"mesh": "cube"}}, {"name": "b"},
        {"name": "c", "emission": burst(3), "particle": {"mesh": "crate.glb"}}]);
    let projection = particle_core::project(&system(json!({"emitters": emitters})));
    assert_eq!(projection.triangles(|name| name.len()), [120, 0, 27]);
}

#[test]
fn a_steady_frame_of_meshes_and_lights_allocates_nothing() {
    let floor = json!({"shape": "plane", "position": [0, -2, 0], "bounce": 0.3, "particleRadius": 1});
    let emitter = json!({"emission": rate(300.0), "speed": 5, "coneAngle": 90, "light": {"radius": 4},
        "forces": {"gravity": 40, "colliders": [floor]}, "particle": {"mesh": "rock", "spin3d": 300},
        "material": {"additive": 0.5}});
    let effect = Effect::new(&looping(emitter)).unwrap();
    let mut simulator = Simulator::new(&effect, particle_core::PlayOptions::preview(0));
    let mut view = mesh_camera();
    view.scenery = true;
    let mut list = DrawList::default();
    let mut frames = |count| {
        for _ in 0..count {
            simulator.step(1000.0 / 60.0);
            simulator.draw(&view, &mut list);
        }
    };
    frames(300);
    assert_eq!(allocation_counter::measure(|| frames(120)).count_total, 0);
}

#[test]
fn a_quad_that_faces_the_way_it_moves_has_no_way_to_be_stretched() {
    let quads = |stretch: f32| {
        let look = json!({"face": "velocity", "stretch": stretch});
        quads_at(&solid(json!({"emission": burst(40), "speed": 90, "coneAngle": 360, "particle": look})), 100.0)
    };
    assert_eq!(quads(3.0), quads(1.0));
}
