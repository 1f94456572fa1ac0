//! A play on a game's own device.

use super::*;
use crate::game::{front_camera, iso_camera};
use crate::golden;
use crate::pixels::Pixels;
use crate::support::*;
use particle_core::{Effect, EmitOptions, EventKind, Particle, PlayOptions, Simulator};
use particle_gpu::compute::GpuSimulator;
use particle_gpu::game::Play;
use particle_gpu::{Error, wgpu};
use particle_render::Sprites;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

fn uncapped() -> PlayOptions {
    let mut options = PlayOptions::seeded(0);
    options.max_particles = u32::MAX;
    options
}

/// A loop with this many alive, which cover what is behind them.
fn fountain(live: u32) -> Value {
    let stream = json!({"emission": {"mode": "rate", "rate": live * 2}, "lifetimeMs": 500});
    let look = json!({"blend": "alpha", "sprite": "square", "palette": ["#f00", "#0f0", "#00f"]});
    with(solid([with(spray(1, 0.8, "#fff", look), stream)]), json!({"loop": true}))
}

fn sprites_of(effect: &Effect) -> Arc<Sprites> {
    Arc::new(Sprites::load(effect, Path::new("")).0)
}

#[test]
#[ignore = "needs Vulkan"]
fn a_games_pass_meets_the_goldens() {
    let mut game = game();
    let kernels = kernels_of(&game);
    let mut computed = 0;
    golden::check_each(&golden::shared_systems(), |name| {
        let effect = effect(&golden::system(&golden::folder(), name));
        let sprites = Arc::new(Sprites::load(&effect, golden::folder().join(name).parent().unwrap()).0);
        let mut simulator = GpuSimulator::new(&kernels, &effect, PlayOptions::preview(0));
        simulator.step(600.0);
        assert!(simulator.fallback().is_none(), "{simulator:?}");
        computed += simulator.hindrances().iter().filter(|why| why.is_none()).count();
        let is_front = effect.system().is_planar() || name.contains("_front");
        let camera = if is_front { front_camera() } else { iso_camera(false) };
        let mut play = Play::computed(&simulator, &sprites);
        play.scenery = name.contains("_scene");
        let background = if name.ends_with("_daylight") { DAYLIGHT } else { DUSK };
        golden::check_host("computed_game", name, &game.draw(camera, &[play], background));
    });
    assert!(computed > 50, "{computed}");
}

#[test]
#[ignore = "needs Vulkan"]
fn many_tiles_of_quads_are_sorted_as_the_cpu_sorts_them() {
    let mut game = game();
    let effect = effect(&fountain(30_000));
    let sprites = sprites_of(&effect);
    let expected = Simulator::starting_at(&effect, uncapped(), 710.0);
    let mut simulator = GpuSimulator::new(&kernels_of(&game), &effect, uncapped());
    simulator.step(710.0);
    let pictures = [Play::new(&expected, &sprites), Play::computed(&simulator, &sprites)]
        .map(|play| game.draw(iso_camera(false), &[play], BLACK));
    assert_eq!(simulator.simulator().live_count(), 0);
    let pairs = || pictures[0].pixels().iter().zip(pictures[1].pixels().iter());
    let differing = pairs().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 12)).count();
    let lit = pairs().filter(|(a, _)| **a != [0, 0, 0, 255]).count();
    assert!(lit > 1000 && differing * 100 < lit, "{differing} of {lit}");
}

#[test]
fn the_upload_does_not_grow_with_the_particles() {
    let most_words = |live: u32| {
        let mut simulator = Simulator::offloaded(&effect(&fountain(live)), uncapped(), &[], 0.0).0;
        let step = |_| {
            simulator.queued_work().unwrap().clear();
            simulator.step(1000.0 / 60.0);
            simulator.queued_work().map(|work| work.jobs.len() + work.lists.len()).unwrap()
        };
        (0..90).map(step).max().unwrap()
    };
    let [few, many] = [1000, 500_000].map(most_words);
    assert!(many <= few && few < 2048, "{few} and {many} words");
}

#[test]
#[ignore = "needs Vulkan"]
fn its_memory_is_under_64_bytes_a_particle_and_stays_flat() {
    let mut play = GpuSimulator::new(&KERNELS, &effect(&fountain(50_000)), uncapped());
    let mut bytes_after = |frames: u32| {
        (0..frames).for_each(|_| play.step(1000.0 / 60.0));
        play.device_bytes()
    };
    let [early, late] = [bytes_after(70), bytes_after(200)];
    let sorting = 8 * 50_000;
    assert!(early == late && late + sorting <= 64 * 50_000, "{early} and {late}");
    assert_eq!(play.read_particles().len(), 50_000);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_play_goes_on_on_the_cpu_when_its_device_is_lost() {
    let game = game();
    let effect = effect(&fountain(200));
    let mut play = GpuSimulator::new(&kernels_of(&game), &effect, uncapped());
    play.step(300.0);
    game.device.destroy();
    play.step(100.0);
    assert!(matches!(play.fallback(), Some(Error::Lost)), "{play:?}");
    assert_eq!(play.simulator().particles(), Simulator::starting_at(&effect, uncapped(), 400.0).particles());

    let mut late = GpuSimulator::new(&kernels_of(&game), &effect, uncapped());
    late.step(400.0);
    assert_eq!(late.read_particles(), play.read_particles());
}

#[test]
#[ignore = "needs Vulkan"]
fn it_falls_back_and_says_why_if_the_device_or_the_cap_is_too_small() {
    let effect = effect(&fountain(5000));
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let small = wgpu::Limits { max_storage_buffer_binding_size: 100_000, ..Default::default() };
    for (required_limits, cause) in [(wgpu::Limits::downlevel_defaults(), "limits are too low"), (small, "a buffer of")]
    {
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        let mut play = GpuSimulator::new(&Kernels::new(&device, &queue), &effect, uncapped());
        play.step(600.0);
        assert!(play.fallback().unwrap().to_string().contains(cause), "{play:?}");
        assert_eq!(play.simulator().live_count(), 5000);
    }
    let mut play = GpuSimulator::new(&KERNELS, &effect, uncapped());
    play.update(|simulator| simulator.set_max_particles(100));
    play.step(600.0);
    assert!(matches!(play.fallback(), Some(Error::OverCap)) && (1..=100).contains(&play.read_particles().len()));
}

#[test]
#[ignore = "needs Vulkan"]
fn kept_emitters_and_demands_are_on_the_cpu_and_have_events() {
    let effect = effect(&solid([spray(30, 1.0, "#fff", json!({})), spray(4, 1.0, "#fff", json!({}))]));
    let mut play = GpuSimulator::keeping(&KERNELS, &effect, uncapped(), &[1]);
    assert_eq!(play.hindrances(), [None, Some("the game keeps it there".into())]);
    play.step(100.0);
    play.update(|simulator| simulator.listen(&[EventKind::Death]));
    play.update(|simulator| simulator.emit("e0", 2, &EmitOptions::default())).unwrap();
    play.step(100.0);
    assert_eq!((play.simulator().live_count(), play.read_particles().len()), (6, 36));
    play.step(2000.0);
    assert!(play.simulator().events().len() == 6 && play.simulator().is_finished());
}

#[test]
#[ignore = "needs Vulkan"]
fn a_stop_within_a_tick_cancels_the_descendants_that_the_cpu_cancels() {
    let stream = json!({"emission": {"mode": "rate", "rate": 900}, "lifetimeMs": 200});
    let brood = || spray(2, 1.0, "#fff", json!({}));
    let link = |parent, child| json!({"parent": parent, "on": "death", "trigger": "birth", "emitter": child});
    let links = json!({"subEmitters": [link("e0", "e1"), link("e1", "e2")]});
    let effect = effect(&with(solid([with(brood(), stream), brood(), brood()]), links));
    for kept in [&[][..], &[0]] {
        let mut expected = Simulator::new(&effect, uncapped());
        let mut play = GpuSimulator::keeping(&KERNELS, &effect, uncapped(), kept);
        let stop_and_go_on = |simulator: &mut Simulator| {
            simulator.step(104.0);
            simulator.stop();
            simulator.stop();
            simulator.step(50.0);
        };
        stop_and_go_on(&mut expected);
        play.update(stop_and_go_on);
        let births = |all: Vec<Particle>| Vec::from_iter(all.iter().map(|it| (it.emitter, it.age_ms.round() as u32)));
        assert_eq!(play.hindrances()[1..], [None, None]);
        assert_eq!(births(play.read_particles()), births(expected.particles()));
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn particles_land_on_what_is_in_the_games_depth_buffer() {
    let mut game = game();
    let block = effect(&solid([dot([50, 10, 50], 20.0, "#888", json!({"mesh": "cube"}))]));
    let (scene, scene_sprites) = (Simulator::new(&block, uncapped()), sprites_of(&block));
    let mut camera = iso_camera(false);
    game.draw(camera.clone(), &[Play::new(&scene, &scene_sprites)], BLACK);
    let mut list = Default::default();
    let mut view = particle_core::View::planar(1.0);
    view.meshes = true;
    scene.draw(&view, &mut list);
    let cube = particle_core::mesh::Mesh::builtin("cube").unwrap();
    let top = 10.0 + list.instances()[0].rows[1][1] * cube.extents()[1];

    let falling = |position| with(dot(position, 1.0, "#fff", json!({})), json!({"forces": {"gravity": 200}}));
    let rain = effect(&solid([falling([50, 90, 50]), falling([95, 90, 5])]));
    let mut play = GpuSimulator::new(&kernels_of(&game), &rain, uncapped());
    assert_eq!(play.scene_collider(&camera, 8.0), Ok(None));
    camera.scene_depth = game.depth.clone();
    for _ in 0..90 {
        let mut collider = play.scene_collider(&camera, 8.0).unwrap().unwrap();
        collider.friction = Some(1.0);
        play.update(|simulator| simulator.set_colliders(&[collider], &Default::default())).unwrap();
        play.step(1000.0 / 60.0);
    }
    let heights: Vec<_> = play.read_particles().iter().map(|particle| particle.position[1]).collect();
    assert!(play.fallback().is_none() && (heights[0] - top).abs() < 1.0 && heights[1] < -100.0, "{heights:?}, {top}");
}
