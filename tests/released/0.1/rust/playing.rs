//! Plays effects and reads their draw lists, as a game does.

use super::{assert_near, compiled, dart};
use particle_core::model::{Blend, Emission};
use particle_core::{Builtin, DrawList, Effect, PlayOptions, Pose, Quad, Seed, Simulator, Sprite, View};

#[test]
fn an_effect_describes_itself() {
    let effect = Effect::from_json(&serde_json::to_string(&dart()).unwrap()).unwrap();
    assert_eq!((effect.system(), effect.sprites()), (&dart(), &[Sprite::Disc][..]));
    assert_eq!((effect.projection().total, effect.unit_radius(), effect.draw_calls()), (10, 2.0, 1));
    assert!((800.0..850.0).contains(&effect.reach_ms()));
    assert!(!effect.outline(0, 0.0).is_empty());
}

#[test]
fn a_play_steps_seeks_and_finishes() {
    let effect = compiled(&dart());
    let mut simulator = Simulator::new(&effect, PlayOptions::default());
    simulator.step(400.0);
    let mut particles = Vec::new();
    simulator.capture(&mut particles);
    let first = particles[0];
    assert_near(first.position, [54.0, 50.0, 0.0]);
    assert_near(first.velocity, [10.0, 0.0, 0.0]);
    assert_near(first.color, [1.0; 3]);
    assert_near([first.size, first.opacity, first.stretch], [1.0; 3]);
    assert_near([first.age_ms, first.life, first.emitter as f32], [400.0, 0.5, 0.0]);
    assert_eq!(bytemuck::cast::<_, [f32; 15]>(first)[..3], first.position);
    assert_eq!((simulator.clock_ms(), simulator.live_counts().collect()), (400.0, vec![10]));
    assert_eq!(Simulator::starting_at(simulator.effect(), PlayOptions::seeded(0), 400.0).particles(), particles);

    simulator.seek(1200.0);
    assert!(simulator.is_finished());
    simulator.reset();
    assert_eq!((simulator.clock_ms(), simulator.live_count()), (0.0, 10));
}

#[test]
fn a_seed_chooses_the_play() {
    let mut system = dart();
    system.emitters[0].cone_angle = 360.0;
    let effect = compiled(&system);
    let seeded = |seed| Simulator::new(&effect, PlayOptions::seeded(seed)).particles();
    let mut simulator = Simulator::new(&effect, PlayOptions::default());
    simulator.reset_with(Seed::Given(5));
    assert_eq!(simulator.particles(), seeded(5));
    simulator.reset_with(Seed::Fresh(6));
    assert_ne!(simulator.particles(), seeded(5));
}

#[test]
fn a_loop_is_warmed_limited_and_stopped() {
    let mut system = dart();
    system.looping = true;
    system.emitters[0].emission = Emission::rate(100.0);
    let effect = compiled(&system);
    assert!((79..=81).contains(&Simulator::new(&effect, PlayOptions::preview(0)).live_count()));

    let mut options = PlayOptions::default();
    options.prewarm = true;
    options.max_particles = 30;
    let mut simulator = Simulator::new(&effect, options);
    assert!((1..=30).contains(&simulator.live_count()));
    simulator.set_max_particles(1000);
    simulator.set_emission_scale(0.5);
    simulator.step(2000.0);
    assert!((35..=45).contains(&simulator.live_count()));
    simulator.stop();
    simulator.step(1000.0);
    assert!(simulator.is_finished());
}

#[test]
fn a_pose_carries_particles_or_leaves_them_behind() {
    let effect = compiled(&dart());
    let pose =
        Pose { position: [5.0, 6.0, 0.0], rotation: [0.0, 0.0, 1.0, 0.0], scale: 2.0, anchor: [50.0, 50.0, 0.0] };
    let mut carried = Simulator::new(&effect, PlayOptions::default());
    carried.set_pose(pose);
    carried.step(500.0);
    assert_near(carried.particles()[0].position, [-5.0, 6.0, 0.0]);

    let mut options = PlayOptions::default();
    options.leave_behind = true;
    let mut left = Simulator::starting_at(&effect, options, 500.0);
    left.teleport(Pose { position: [9.0; 3], ..Pose::default() });
    assert_near(left.particles()[0].position, [55.0, 50.0, 0.0]);
}

#[test]
fn every_view_gives_a_draw_list() {
    let simulator = Simulator::new(&compiled(&dart()), PlayOptions::default());
    let right = [1.0, 0.0, 0.0];
    let up = [0.0, 1.0, 0.0];
    let perspective = View::perspective([50.0, 50.0, 100.0], right, up, 400.0);
    let mut list = DrawList::default();
    for mut view in [View::planar(4.0), View::orthographic(right, up, 4.0), perspective] {
        view.unit_radius = Some(3.0);
        view.tint = [1.0, 0.0, 0.0, 1.0];
        view.blend = Blend::Alpha;
        simulator.draw(&view, &mut list);
        let colors = [[255, 0, 0, 255]; 2];
        let quad =
            Quad { x: [47.0, 53.0, 53.0, 47.0], y: [47.0, 47.0, 53.0, 53.0], z: [0.0; 4], colors, uv: Quad::WHOLE };
        assert_eq!(list.quads(), [quad; 10]);
        assert_eq!(bytemuck::cast::<_, [u8; 64]>(quad)[48..52], colors[0]);
        let [batch] = list.batches() else { panic!("{list:?}") };
        assert_eq!((batch.quads.clone(), batch.sprite, batch.blend), (0..10, 0, Blend::Alpha));
        assert_eq!((batch.declared, batch.intensity), (false, 1.0));

        view.hidden = vec![true];
        simulator.draw(&view, &mut list);
        assert_eq!(list.quads(), []);
    }
}

#[test]
fn built_in_sprites_have_names_and_pixels() {
    for name in ["soft", "circle", "square", "spark", "star", "ring", "smoke", "flame", "ribbon"] {
        let builtin = Builtin::named(name).unwrap();
        assert!(Builtin::ALL.contains(&(name, builtin)));
        assert_eq!(builtin.pixels().len(), Builtin::SIDE * Builtin::SIDE * 4);
    }
}
