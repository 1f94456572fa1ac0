//! Any text as a binding's expression: no panic, no NaN, a column within the text, and never more particles than the
//! projection. From the project's root:
//!
//! ```sh
//! mkdir -p fuzz/corpus/expression
//! cargo +nightly fuzz run --sanitizer none expression fuzz/corpus/expression fuzz/seeds/expression -- \
//!     -dict=fuzz/expression.dict -timeout=10 -max_total_time=600
//! ```

#![no_main]

use particle_core::model::{Binding, Emission, Emitter, Param, System};
use particle_core::program::Program;
use particle_core::{Effect, PlayOptions, Simulator};

const EMPTY: &str = r#"{"dimensions": 3, "field": {"width": 9, "height": 9}, "durationMs": 300, "fps": 30,
    "loop": true, "emitters": []}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut system = System::from_json(EMPTY).expect("it is well formed");
    system.params = vec![Param::number("k", 1.0, -2.0, 3.0), Param::point("at", [1.0, 2.0, 3.0])];
    let program = Program::of_params(&system).expect("they compile");
    let expr = match program.parse(&system, text) {
        Ok(expr) => expr,
        Err(mistake) => return assert!((1..=text.chars().count() + 1).contains(&mistake.column), "{mistake}"),
    };
    let mut emitter = Emitter::new("a", Emission::rate(50.0), 100.0);
    let fields = if expr.is_vector { ["/position", "/direction"] } else { ["/emission/rate", "/speed"] };
    emitter.bindings = fields.map(|field| Binding::new(field, text)).into();
    system.emitters.push(emitter);
    let effect = Effect::new(&system).expect("what parses can be bound");

    let mut options = PlayOptions::default();
    options.max_particles = 300;
    let mut simulator = Simulator::new(&effect, options);
    for k in [-2.0, 0.0, 1e-300, 0.7, 3.0] {
        assert!(expr.evaluate(&[[k; 3], [1e18, -1e18, k]], 1e9).iter().all(|part| part.is_finite()));
        simulator.set("k", k).expect("it is declared");
        simulator.step(40.0);
        assert!(simulator.live_count() as u64 <= effect.projection().total);
        assert!(simulator.particles().iter().flat_map(|it| it.position).all(f32::is_finite));
    }
});
