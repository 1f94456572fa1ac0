//! Builds, checks and stores systems.

use super::dart;
use particle_core::model::*;
use particle_core::ops::{ApplyError, Operation};
use particle_core::{Effect, limits, project};
use serde_json::json;

#[test]
fn a_system_is_built_from_literals_and_stored() {
    let mut system = System::new(Field { width: Whole(4), height: Whole(5), depth: Some(Whole(6)) }, 500, 20);
    let mut key = Key::default();
    key.value = 2.0;
    let mut emitter = Emitter::new(String::from("jet"), Emission::rate_between(30.0, 100.0, 400.0), 200.0);
    emitter.shape = Shape::Cone;
    emitter.extent = Extent::default();
    emitter.path = vec![PathKey { at_ms: 0.0, position: [1.0, 2.0, 3.0] }];
    emitter.forces.turbulence = Some(Turbulence { amplitude: 3.0, scale: 0.5 });
    emitter.forces.bounds = Some(Bounds { min: [0.0; 3], max: [9.0; 3] });
    emitter.particle.color_gradient = Some(vec![ColorStop { color: Color([255, 136, 0]), at: 0.0 }]);
    emitter.particle.size_curve = Some(Curve::keyed(vec![key]));
    emitter.particle.opacity_curve = Some(Curve::new(Interp::EaseOut, 1.0, 0.0));
    system.emitters.push(emitter);
    system.forces.drag = Some(2.0);

    assert_eq!((system.is_planar(), system.extents()), (false, [4.0, 5.0, 6.0]));
    let forces = system.forces_on(system.emitter("jet").unwrap());
    assert_eq!((forces.drag, forces.turbulence.is_some()), (Some(2.0), true));
    assert_eq!(system.check(), []);
    let stored = serde_json::to_value(&system).unwrap();
    let jet = &stored["emitters"][0];
    assert_eq!(jet["emission"], json!({"mode": "rate", "rate": 30.0, "startMs": 100.0, "stopMs": 400.0}));
    assert_eq!(jet["particle"]["colorGradient"], json!([{"color": "#ff8800", "at": 0.0}]));
    assert_eq!(System::from_json(&stored.to_string()), Ok(system));
    assert!(schemars::schema_for!(System).as_value()["properties"]["emitters"].is_object());
}

#[test]
fn every_operation_applies_and_is_stored() {
    let mut forces = Forces::default();
    forces.drag = Some(1.0);
    forces.radial = Some(2.0);
    let mut look = Look::default();
    look.plane = Some(Plane::Xz);
    let slow = Emitter::new("a", Emission::rate(5.0), 100.0);
    let fast = Emitter::new("a", Emission::rate(50.0), 100.0);
    let operations = [
        ("add_emitter", Operation::AddEmitter { def: Box::new(slow) }),
        ("edit_emitter", Operation::EditEmitter { def: Box::new(fast) }),
        ("set_particle", Operation::SetParticle { emitter: "a".into(), particle: Box::new(look.clone()) }),
        ("copy_emitter", Operation::CopyEmitter { emitter: "a".into(), to: "b".into() }),
        ("rename_emitter", Operation::RenameEmitter { emitter: "b".into(), to: "c".into() }),
        ("move_emitter", Operation::MoveEmitter { emitter: "c".into(), before: Some("dart".into()) }),
        ("remove_emitter", Operation::RemoveEmitter { emitter: "a".into() }),
        ("set_forces", Operation::SetForces { emitter: None, forces: Box::new(forces) }),
        ("unset", Operation::Unset { emitter: None, fields: vec!["radial".into()] }),
        ("add_collider", Operation::AddCollider { emitter: None, collider: Box::new(Collider::default()) }),
        ("add_attractor", Operation::AddAttractor { emitter: None, attractor: Box::new(Attractor::default()) }),
        ("add_subemitter", Operation::AddSubemitter(Box::new(Link::new("dart", Event::Birth, "c")))),
        ("add_subemitter", Operation::AddSubemitter(Box::new(Link::new("dart", Event::Step, "c")))),
        (
            "remove_subemitter",
            Operation::RemoveSubemitter { parent: "dart".into(), on: Some(Event::Step), emitter: "c".into() },
        ),
        ("set_timeline", Operation::SetTimeline { looping: true, prewarm: Some(true) }),
    ];
    let mut system = dart();
    for (name, operation) in operations {
        let stored = serde_json::to_value(&operation).unwrap();
        assert_eq!(stored["op"], name);
        assert_eq!(serde_json::from_value::<Operation>(stored).unwrap(), operation);
        assert_eq!(operation.check(), []);
        system.apply(&operation).unwrap();
    }

    let [copy, _] = &system.emitters[..] else { panic!("{system:?}") };
    assert_eq!((&*copy.name, copy.emission, &copy.particle), ("c", Emission::rate(50.0), &look));
    assert_eq!((system.forces.drag, system.forces.radial), (Some(1.0), None));
    assert!(system.forces.colliders.is_some() && system.forces.attractors.is_some());
    let [link] = &system.sub_emitters[..] else { panic!("{system:?}") };
    assert_eq!((link.event(), link.on, link.trigger), (Event::Birth, On::Death, Some(Trigger::Birth)));
    assert!(system.is_child("c") && system.looping && system.prewarm);
}

#[test]
fn an_operation_that_does_not_fit_says_why() {
    let mut system = dart();
    let remove = Operation::RemoveEmitter { emitter: "x".into() };
    assert_eq!(system.apply(&remove), Err(ApplyError::UnknownEmitter("x".into())));
    let copy = Operation::CopyEmitter { emitter: "dart".into(), to: "dart".into() };
    assert_eq!(system.apply(&copy), Err(ApplyError::NameTaken("dart".into())));
    let unlink = Operation::RemoveSubemitter { parent: "dart".into(), on: None, emitter: "dart".into() };
    assert_eq!(system.apply(&unlink), Err(ApplyError::UnknownLink("dart".into(), "dart".into())));
    system.forces.colliders = Some(vec![Collider::default(); limits::SOLIDS]);
    let add = Operation::AddCollider { emitter: None, collider: Box::default() };
    assert_eq!(system.apply(&add), Err(ApplyError::Limit(limits::SOLIDS, "colliders")));
}

#[test]
fn layers_replace_only_what_they_set() {
    let mut look = Look::default();
    look.glow = Some(0.5);
    let mut top = Look::default();
    top.blend = Some(Blend::Alpha);
    look.overlay(&top);
    assert_eq!((look.glow, look.blend), (Some(0.5), Some(Blend::Alpha)));

    let mut gust = Forces::default();
    gust.wind = Some([1.0, 0.0, 0.0]);
    let mut forces = Forces::default();
    forces.overlay(&gust);
    assert_eq!(forces, gust);
}

#[test]
fn colours_are_parsed_and_printed() {
    let color: Color = "#f03".parse().unwrap();
    assert_eq!((color.to_unit(), String::from(color)), ([1.0, 0.0, 0.2], "#ff0033".into()));
    assert!(Color::try_from(String::from("#12")).unwrap_err().to_string().contains("#12"));
}

#[test]
fn a_bad_value_is_named_by_its_pointer() {
    let mut system = dart();
    system.emitters[0].lifetime_ms = f64::NAN;
    let error = Effect::new(&system).unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    assert_eq!((&*problem.pointer, problem.playable), ("/emitters/0/lifetimeMs", false));
    assert!(error.to_string().contains(&problem.message));
    assert!(Effect::from_json("{").is_err());
}

#[test]
fn the_budget_and_the_limits_hold() {
    let projection = project(&dart());
    assert_eq!((projection.total, projection.emitters), (10, vec![10]));
    assert_eq!((limits::PARTICLES, limits::GENERATION, limits::SEED), (10_000, 4, (1 << 53) - 1));
    // These may rise.
    assert!(limits::EMITTERS >= 256 && limits::LINKS >= 1024 && limits::KEYS >= 256 && limits::SOLIDS >= 16);
    assert!(limits::TIME_MS >= 600_000.0 && limits::FPS >= 240 && limits::RATE >= 1e6);
}
