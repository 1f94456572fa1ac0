//! Reading, writing and checking `system.json`.

use crate::support::*;
use particle_core::Effect;
use particle_core::model::{Color, System};
use serde_json::{Value, json};

const BASE: &str = concat!(
    r#"{"dimensions":2,"field":{"width":64,"height":32},"durationMs":900,"fps":24,"loop":true,"emitters":[{"#,
    r#""name":"é","shape":"edge","position":[1.0,0.2,0.0],"extent":{"radius":1.0,"size":[3.0,1.0,0.0]},"#,
    r#""emission":{"mode":"burst","count":4,"atMs":0.0},"lifetimeMs":70.0,"lifetimeSpread":0.0,"speed":9.0,"#,
    r#""speedSpread":0.0,"direction":[0.0,1.0,0.0],"coneAngle":0.0,"forces":{},"particle":{}}],"forces":{},"#,
    r#""subEmitters":[{"parent":"é","on":"step","emitter":"b"}]}"#,
);

/// Each problem's pointer, and whether players carry on.
fn problems(emitter: Value) -> Vec<(String, bool)> {
    solid(emitter).check().into_iter().map(|problem| (problem.pointer, problem.playable)).collect()
}

#[test]
fn a_base_document_gains_no_field() {
    assert_eq!(serde_json::to_string(&System::from_json(BASE).unwrap()).unwrap(), BASE);
}

#[test]
fn readers_take_a_byte_order_mark_whole_floats_unknown_keys_and_absent_defaults() {
    let loose = BASE
        .replace(r#""fps":24"#, "\"fps\":24.0,\r\n\"author\":[{}]")
        .replace(r#""count":4"#, r#""count":4.0"#)
        .replace(r#","coneAngle":0.0,"forces":{},"particle":{}"#, "");
    assert_eq!(System::from_json(&format!("\u{feff}{loose}")), System::from_json(BASE));
}

#[test]
fn a_malformed_document_is_refused_with_its_path() {
    for (good, bad, want) in [
        (r#""edge""#, r#""torus""#, "/emitters/0/shape: unknown variant `torus`"),
        (r#""fps":24"#, r#""fps":24.5"#, "/fps: invalid value"),
        (r#""fps":24"#, r#""fps":241"#, "/fps: must be within the limits of 1 to 240"),
        (r#""speed":9.0"#, r#""speed":1e39"#, "/emitters/0/speed: must be a finite number"),
        (r#""speed":9.0,"#, "", "/emitters/0: missing field `speed`"),
        (r#""b"}]}"#, r#""b"}]} {}"#, "/: trailing characters"),
        (r#""dimensions":2"#, r#""dimensions":4"#, "/dimensions: must be 2 or 3"),
    ] {
        let message = Effect::from_json(&BASE.replace(good, bad)).unwrap_err().to_string();
        assert!(message.starts_with(want), "{message}");
    }
}

#[test]
fn meaningless_values_and_those_past_a_limit_stop_a_play() {
    for (fields, pointer) in [
        (json!({"lifetimeMs": 600_001}), "lifetimeMs"),
        (json!({"emission": rate(-1.0)}), "emission/rate"),
        (json!({"emission": rate(1_000_001.0)}), "emission/rate"),
        (json!({"emission": with(rate(1.0), json!({"startMs": 5, "stopMs": 5}))}), "emission/stopMs"),
        (json!({"emission": with(burst(1), json!({"repeat": 2}))}), "emission/repeat"),
        (json!({"extent": {"innerRadius": 2}}), "extent/innerRadius"),
        (json!({"forces": {"bounds": {"min": [1, 0, 0], "max": [0, 0, 0]}}}), "forces/bounds"),
        (json!({"particle": {"spriteGrid": [2, 0]}}), "particle/spriteGrid/1"),
        (json!({"particle": {"palette": vec!["#fff"; 257]}}), "particle/palette"),
    ] {
        assert!(Effect::new(&solid(fields.clone())).is_err());
        assert_eq!(problems(fields), [(format!("/emitters/0/{pointer}"), false)]);
    }
}

#[test]
fn players_clamp_what_existing_players_clamp() {
    let look = json!({"stretch": -1, "opacityCurve": {"interp": "constant", "from": 3, "to": 0},
        "colorGradient": [{"color": "#f00", "at": 2}]});
    let fields = json!({"speed": 2, "forces": {"drag": -4}, "particle": look});
    let found = problems(fields.clone());
    assert_eq!((found.len(), share(&found, |problem| problem.1)), (4, 1.0));
    let particle = only(at(&solid(fields), 1000.0));
    assert_eq!((particle.opacity, particle.velocity[1], particle.color), (1.0, 2.0, [1.0, 0.0, 0.0]));
}

#[test]
fn colours_are_read_loosely_and_written_in_lower_case() {
    for text in ["#FF8800", " #f80 ", "ff8800"] {
        assert_eq!(text.parse::<Color>().unwrap().to_string(), "#ff8800");
    }
    assert!(["", "#ff88", "red", "#ff880é", "#+f+f+f"].iter().all(|text| text.parse::<Color>().is_err()));
}
