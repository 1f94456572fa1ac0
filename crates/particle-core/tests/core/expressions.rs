//! The language of parameters and bindings.

use crate::support::*;
use particle_core::model::{Param, System};
use particle_core::{Effect, ParamValue, limits};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

fn deriving(expr: &str) -> System {
    let mut system = with_params(json!({}));
    system.params.extend([Param::number("throttle", 0.25, 0.0, 1.0), Param::derived("out", expr)]);
    system
}

fn value(expr: &str) -> Vec<f32> {
    match play(&deriving(expr)).get("out").unwrap() {
        ParamValue::Number(number) => vec![number as f32],
        ParamValue::Vector(vector) => vector.map(|part| part as f32).into(),
        other => panic!("{other:?}"),
    }
}

fn mistake(expr: &str) -> String {
    Effect::new(&deriving(expr)).unwrap_err().problems()[0].message.clone()
}

#[test]
fn each_operator_and_function_has_its_usual_value() {
    let cases: &[(&str, &[f32])] = &[
        ("1 + 2 * 3 - 4 / 8", &[6.5]),
        ("10 - 3 - 2", &[5.0]),
        ("-throttle * -4", &[1.0]),
        ("-1 % 3", &[2.0]),
        ("1e2 + .5 + 2e-1", &[100.7]),
        ("(1 < 2) + (2 <= 2) + (1 > 2) + (1 >= 2) + (1 == 1) + (1 != 1)", &[3.0]),
        ("1 + 1 < 3", &[1.0]),
        ("mix(4, 30, throttle)", &[10.5]),
        ("clamp(5, 0, 2) + min(1, 2) + max(1, 2) + abs(-3) + floor(1.7) + sqrt(9)", &[12.0]),
        ("sin(pi / 2) + cos(pi)", &[0.0]),
        ("smoothstep(0, 1, throttle)", &[0.15625]),
        ("smoothstep(1, 0, throttle)", &[0.84375]),
        ("noise(3)", &[0.0]),
        ("if(throttle > 0.5, 1, 2)", &[2.0]),
        ("curve(throttle, 0@0, 10@0.5, 0@1)", &[5.0]),
        ("curve(throttle, 3@0:constant, 10@0.5) + curve(9, 1@-1, 2@1) + curve(-9, 1@-1, 2@1)", &[6.0]),
        ("curve(throttle, #000@0, #fff@1)", &[0.25, 0.25, 0.25]),
        ("(1, 2) * 2 + target", &[12.0, 4.0, 0.0]),
        ("target.x + #ff0000.r + (1, 2, 3).z", &[14.0]),
        ("length((3, 4)) + dot((1, 2, 3), (1, 1, 1))", &[11.0]),
        ("normalize((0, 5)) + normalize((0, 0))", &[0.0, 1.0, 0.0]),
        ("rotate((1, 0), 90) + rotate((1, 0, 0), 90, (0, 1, 0))", &[0.0, 1.0, -1.0]),
    ];
    for (expr, want) in cases {
        println!("{expr}");
        all_near(value(expr), want, 1e-5);
    }
}

#[test]
fn what_has_no_value_is_zero_or_saturates() {
    for expr in ["1 / 0", "0 / 0", "1 % 0", "sqrt(-1)", "1e400 - 1e400", "smoothstep(1, 1, 0)"] {
        assert_eq!(value(expr), [0.0], "{expr}");
    }
    assert_eq!(value("1e300 * 1e300"), [1e18]);
}

#[test]
fn noise_is_smooth_and_spans_most_of_its_range() {
    let mut simulator = play(&deriving("noise(time)"));
    let mut sample = |tick: u32| {
        simulator.seek(f64::from(tick) * 1000.0 / 60.0);
        let ParamValue::Number(value) = simulator.get("out").unwrap() else { panic!() };
        value as f32
    };
    let values: Vec<_> = (0..6000).map(&mut sample).collect();
    let [low, high] = range(values.iter().copied());
    assert!((-1.0..-0.7).contains(&low) && (0.7..=1.0).contains(&high), "{low} to {high}");
    assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.06));
}

#[test]
fn a_mistake_has_its_column_and_a_cure() {
    for (expr, want) in [
        ("2 * throtle", "at column 5: no parameter is named throtle; did you mean throttle?"),
        ("smothstep(0, 1, k)", "at column 1: no function is named smothstep; did you mean smoothstep?"),
        ("1 + lerp(0, 1, k)", "at column 5: no function is named lerp; did you mean mix?"),
        ("mix(1, 2)", "at column 1: it is mix(from, to, t), but here it is given 2"),
        ("(1 + 2", "at column 7: it ends where a comma or ) should be"),
        ("1 + 2)", "at column 6: this ) closes nothing"),
        ("k ^ 2", "at column 3: there is no ^; write x * x, or sqrt(x)"),
        ("é + $k", "at column 1: expected a number, a name or (, not 'é'"),
        (
            "1 + target < 2",
            "at column 3: this is a vector or a colour, where a number should be; take its .x, or its length()",
        ),
        ("k.x", "at column 1: this is a number, where a vector such as (1, 0) should be"),
        ("curve(k, 1@1, 0@0)", "at column 17: the keys must be in order, from the lowest @"),
        ("", "at column 1: it ends where a number, a name or ( should be"),
    ] {
        assert_eq!(mistake(expr), want);
    }
}

#[test]
fn size_and_nesting_are_limited() {
    assert!(mistake(&"(".repeat(900)).contains("nested over the limit"));
    assert!(mistake(&"-".repeat(900)).contains("nested over the limit"));
    assert!(mistake(&("1+".repeat(150) + "1")).contains("parts"));
    assert!(mistake(&" ".repeat(limits::EXPRESSION_LENGTH + 1)).contains("characters"));
}

#[test]
fn parameters_may_be_in_any_order_but_a_cycle_is_refused_by_name() {
    let mut system = deriving("heat * 2");
    system.params.push(Param::derived("heat", "throttle * throttle"));
    let mut simulator = play(&system);
    simulator.set("throttle", 0.5).unwrap();
    assert_eq!(simulator.get("out"), Ok(ParamValue::Number(0.5)));

    system.params[4].expr = Some("out + 1".into());
    let error = Effect::new(&system).unwrap_err().to_string();
    assert!(error.starts_with("/params/3/expr: makes a cycle, out -> heat -> out"), "{error}");
}

/// Expressions that give a number.
fn numbers() -> impl Strategy<Value = String> {
    let leaves = ["k", "throttle", "time", "0", "1", "-2.5", "1e30", "1e-30", "target.x", "length(target)"];
    select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 24, 3, |inner| {
        let forms = [
            "(A + B)",
            "(A - B)",
            "(A * B)",
            "(k * k)",
            "(A / B)",
            "(A % B)",
            "(A < B)",
            "(A >= B)",
            "(A == B)",
            "-(A)",
            "mix(A, B, C)",
            "clamp(A, B, C)",
            "min(A, B)",
            "max(A, B)",
            "abs(A)",
            "floor(A)",
            "sqrt(A)",
            "sin(A)",
            "noise(A)",
            "smoothstep(A, B, C)",
            "if(A, B, C)",
            "curve(A, B@0:ease-in, C@1)",
            "dot((A, B), (C, 1))",
            "rotate((A, B), C).y",
            "normalize((A, B)).x",
        ];
        (select(forms.to_vec()), [inner.clone(), inner.clone(), inner])
            .prop_map(|(form, [a, b, c])| form.replace('A', &a).replace('B', &b).replace('C', &c))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10 * config().cases, ..config() })]

    #[test]
    fn no_text_makes_the_parser_panic(text in "[-+*/%<>=!(),.@:# a-eikmnrtuvx0-9é]{0,30}") {
        if let Ok(effect) = Effect::new(&deriving(&text)) {
            prop_assert!(value(&text).iter().all(|part| part.is_finite()), "{effect:?}");
        }
    }

    /// A binding is clamped to its interval, so one that was too tight would change the value.
    #[test]
    fn a_binding_has_its_expressions_value(expr in numbers(), k in 0.0..=1.0_f64, ms in 0.0..5000.0) {
        let mut system = deriving(&expr);
        system.emitters = with_params(json!({"emitters": [bound(json!({}), &[("/speed", &expr)])]})).emitters;
        let Ok(effect) = Effect::new(&system) else { return Ok(()) };
        let effect = effect.with_param("k", &[(0.0, k.into())]).unwrap();
        let program = particle_core::program::Program::new(&system).unwrap();
        let mut values = program.defaults();
        values[0] = [k; 3];
        let want = program.parse(&system, &expr).unwrap().evaluate(&values, ms / 1000.0)[0].clamp(-1e9, 1e9);
        let got = effect.frozen(ms).emitters[0].speed;
        prop_assert!((got - want).abs() <= 1e-9 * want.abs().max(1.0), "{got} for {want}");
    }
}
