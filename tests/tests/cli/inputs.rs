//! Files as people really save them, and files past the limits.

use crate::{SPARKS, with_sparks};
use particle_tests::Studio;
use serde_json::json;

fn savings(text: &str) -> Vec<Vec<u8>> {
    let (crlf, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        text.replace('\n', "\r").into(),
        marked.into(),
        crlf.into(),
    ]
}

#[test]
fn any_encoding_and_line_ending_gives_the_same_result() {
    let clean = Studio::planar();
    clean.write("mon config.json", "{\n \"actions\": \"é t é/log.json\",\n \"fps\": 24.0\n}");
    clean.write("à faire.fx", SPARKS.replace("sparks", "étincelle").replace(" --speed ", " \\\n --speed "));
    clean.ok("--config 'mon config.json' apply 'à faire.fx'");
    clean.ok("--config 'mon config.json' render --frame 0 --size 8");
    for (name, command) in [
        ("mon config.json", "apply 'à faire.fx'"),
        ("à faire.fx", "apply 'à faire.fx'"),
        ("é t é/log.json", "set-timeline --loop false"),
        ("system.json", "import system.json"),
    ] {
        for bytes in savings(&String::from_utf8(clean.bytes(name)).unwrap()) {
            let studio = Studio::planar();
            studio
                .write("mon config.json", clean.bytes("mon config.json"))
                .write("à faire.fx", clean.bytes("à faire.fx"));
            studio.write(name, bytes).ok(&format!("--config 'mon config.json' {command}")).quietly();
            studio.ok("--config 'mon config.json' render --frame 0 --size 8");
            assert_eq!(studio.bytes("system.json"), clean.bytes("system.json"), "{name}");
        }
    }
}

#[test]
fn what_is_not_json_gets_its_cause_and_line() {
    for (value, cause) in [
        (&b"{\"fps\": 30,}"[..], "trailing comma"),
        (b"{\"fps\": 29,97}", "decimal comma"),
        (b"{\"fps\": 30 // fast\n}", "no comments"),
        (b"{'fps': 30}", "double quotes"),
        (b"```json\n{}\n```", "code fence"),
        (b"{\"fps\": NaN}", "finite"),
        (b"{\"loop\": True}", "true, false"),
        (b"{\"note\": \"C:\\my\"}", "backslash"),
        (b"{\"fps\":\xc2\xa030}", "no-break space"),
        (b"{\"fps\": 3", "ends early"),
        (b"{\"note\": \"caf\xe9\"}", "save it as UTF-8"),
    ] {
        for (name, command, before) in [
            ("particle-2d.config.json", "show", "\n\n"),
            ("actions.json", "set-forces --drag 1", "[\n\n"),
            ("a.json", "validate a.json", "\r\n\r\n"),
        ] {
            let studio = Studio::planar();
            let refusal = studio.write(name, [before.as_bytes(), value].concat()).refuses(1, command).complains(cause);
            assert!(refusal.err.contains(&format!("{name}:3:")) || refusal.err.contains("line 3"), "{}", refusal.err);
        }
    }
}

#[test]
fn a_key_like_a_known_one_is_a_warning_and_any_other_is_kept_quietly() {
    let [studio, _] = with_sparks();
    let mut system = studio.system();
    (system["author"], system["emitters"][0]["coneangle"]) = (json!({"lifetime": 1}), json!(5));
    let warned =
        studio.write("a.json", system.to_string()).ok("validate a.json").complains("did you mean \"coneAngle\"?");
    assert_eq!(warned.err.lines().count(), 1);
    studio.configure(json!({"duration": 500, "comment": ""})).ok("show").complains("did you mean \"duration_ms\"?");
    let log = r#"[{"op": "set_forces", "forces": {"graviti": 1}, "later": [1]}]"#;
    studio.write("actions.json", log).ok("set-forces --drag 1").complains("/0/forces/graviti");
    assert_eq!(studio.json("actions.json")[0]["later"], json!([1]));
}

#[test]
fn an_older_log_may_be_blank_or_address_an_undeclared_emitter() {
    let studio = Studio::planar();
    studio.write("actions.json", "").ok("set-forces --drag 1").says("recorded operation 1");
    studio.write("actions.json", r#"[{"op": "set_particle", "emitter": "ghost", "particle": {"stretch": 2}}]"#);
    studio.ok("add-emitter --name a --burst 1 --lifetime 100").complains("operation 1 is skipped");
    assert_eq!(studio.system()["emitters"][0]["particle"], json!({}));
}

#[test]
fn a_damaged_log_is_left_alone_until_init_keeps_it_aside() {
    let studio = Studio::planar();
    let log = "[\n{\"op\": \"set_forces\", \"forces\": {\"drag\": \"lots\"}}]";
    for line in ["set-forces --drag 1", "render", "undo", "log"] {
        studio.write("actions.json", log).refuses(1, line).complains("actions.json:2: /0/forces/drag");
    }
    studio.ok("init");
    assert_eq!(studio.bytes("actions.json.bak"), log.as_bytes());
}

#[test]
#[cfg(target_os = "linux")]
fn each_limit_is_named_and_refused_within_512_mib() {
    let [studio, _] = with_sparks();
    let many = |item: &str, count: usize| format!("[{}{item}]", format!("{item},").repeat(count - 1));
    let with = |pointer: &str, text: &str| {
        let mut system = studio.system();
        *system.pointer_mut(pointer).unwrap() = json!("HERE");
        system.to_string().replace("\"HERE\"", text)
    };
    let refusal = |command: &str| studio.shell(&format!("ulimit -v 524288; particle-2d {command}")).exits(1);
    for (text, limit) in [
        (" ".repeat((64 << 20) + 1), "64 MiB"),
        (with("/forces", &format!("{{\"x\": {}", "[".repeat(1 << 20))), "64 levels"),
        (with("/emitters", &many("{}", 20_000_000)), "256 emitters"),
        (with("/subEmitters", &many("{}", 1025)), "1024 links"),
        (with("/emitters/0/particle/colorGradient", &many("{}", 257)), "256 keys"),
        (
            with("/emitters/0/emission", &format!(r#"{{"mode": "rate", "rate": 1, "x": {}}}"#, many("0", 30_000_000))),
            "limit",
        ),
        (with("/durationMs", "600001"), "600000"),
        (with("/emitters/0/lifetimeMs", "600001"), "600000"),
        (with("/fps", "241"), "240"),
        (with("/emitters/0/emission", r#"{"mode": "rate", "rate": 1000001}"#), "1000000"),
    ] {
        studio.write("a.json", text);
        refusal("validate a.json").complains(limit);
    }
    let operation = r#"{"op": "set_timeline", "looping": false}"#;
    for count in [100_000, 100_001] {
        studio.write("actions.json", many(operation, count));
        refusal("set-forces --drag 1").complains("100000 operations");
    }
}

#[test]
fn the_limit_on_emitters_is_refused_when_authoring() {
    let studio = Studio::planar();
    studio.apply(
        &(0..256).map(|name| format!("add-emitter --name {name} --burst 1 --lifetime 100\n")).collect::<String>(),
    );
    studio.refuses(1, "add-emitter --name more --burst 1 --lifetime 100").complains("256 emitters");
}
