//! A script's named values and repeats, and what `apply` says of it.

use particle_tests::Studio;
use serde_json::{Value, json};

fn system_of(script: &str) -> Value {
    let studio = Studio::planar();
    studio.apply(script);
    studio.system()
}

#[test]
fn values_and_repeats_give_what_the_lines_written_out_would() {
    let short = r##"
        let hot "#f80"
        let gap = 120
        repeat i in 1..2
          repeat side in left right
            add-emitter --name ${side}_$i --burst $(2 * i) --at $($i * gap - gap) --lifetime "$(max(gap, 100) / 8)"
            set-particle --emitter ${side}_$i --color-gradient '#fff,$hot' --size-from $(i / 2)u
          end
        end"##;
    let long = [(1, "left"), (1, "right"), (2, "left"), (2, "right")].map(|(i, side)| {
        format!(
            "add-emitter --name {side}_{i} --burst {} --at {} --lifetime 15
             set-particle --emitter {side}_{i} --color-gradient '#fff,#f80' --size-from {}u\n",
            2 * i,
            120 * (i - 1),
            f64::from(i) / 2.0
        )
    });
    assert_eq!(system_of(short), system_of(&long.concat()));
}

#[test]
fn a_dollar_is_text_until_a_value_is_named_and_a_value_is_never_expanded() {
    let emitter = |name: &str| format!("add-emitter --name '{name}' --burst 1 --lifetime 99\n");
    let script = [emitter("$a$(1)"), "let a '$$(1) --x 5'\n".into(), emitter("$a"), emitter("$$a")].concat();
    let names: Vec<_> =
        system_of(&script)["emitters"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(json!(names), json!(["$a$(1)", "$(1) --x 5", "$a"]));
}

#[test]
fn a_mistake_names_its_line_and_its_cure() {
    let doubling = format!("let a xxxxxxxx\n{}", "let a $a$a\n".repeat(40));
    let mistakes = [
        ("let size 3\nset-forces --drag $sise", "line 2: no value is named \"sise\"; did you mean $size?"),
        ("let s 3\nset-forces --drag $su", "write ${s}u"),
        ("let hot #f80", "Quote a value"),
        ("let 2x 1", "start with a letter"),
        ("let a red\nset-forces --drag $(a + 1)", "needs numbers"),
        ("let a 1\nset-forces --drag $(a +)", "line 2: in $(a +)"),
        ("let a 1\nset-forces --drag $(a", "never closed"),
        ("let a 1\nset-forces --drag $(time)", "cannot read the time"),
        ("set-forces --drag $a", "after its first let or repeat"),
        ("repeat i in 1..2.5\nend", "is no range"),
        ("repeat i in 1 .. 3\nend", "is no range"),
        ("repeat i in 1,2,3\nend", "put spaces between values"),
        ("\nrepeat i in 1..3\nset-forces --drag 1", "line 2: this repeat is never closed"),
        ("end", "no repeat to close"),
        ("repeat 3\nend", "repeat i in 1..5"),
        ("repeat i in 3..1\nend", "write 1..3"),
        ("let e end\n$e", "written out"),
        ("repeat i in 1..2\nset-particle --emitter a$i --angle 9\nend", "line 2: no emitter is named \"a1\""),
        ("repeat i in 1..2000000000\nend", "at most 10000 turns"),
        ("repeat i in 1..200\nrepeat j in 1..200\nend\nend", "at most 10000 turns"),
        (&"repeat i in 1\n".repeat(9), "at most 8 deep"),
        (&doubling, "comes to over"),
        (&format!("repeat i in 1..9999\n{}end", "let a 1234567890\n".repeat(200)), "16 MiB"),
    ];
    for (script, words) in mistakes {
        Studio::planar().write("a.fx", script).refuses(1, "apply a.fx").complains(words);
    }
}

#[test]
fn a_repeat_gives_each_warning_once() {
    let warned = Studio::planar().apply("repeat i in 1..4\nset-forces --gravity 5\nend");
    assert_eq!(warned.err.matches("pulls up").count(), 1);
}

#[test]
fn apply_sums_up_unless_it_is_verbose() {
    let studio = Studio::planar();
    let script = "init --defaults\nrepeat i in 1..20\nadd-emitter --name e$i --burst 3 --lifetime 99\nend";
    let brief = studio.apply(script).says("20 emitters: \"e1\"").says("4 more").says("60 of 10000").out;
    let verbose = studio.ok("apply script.fx --verbose").says("\"e20\"").out;
    assert!(brief.lines().count() <= 5 && verbose.lines().count() > 20, "{brief}");
    assert!(studio.ok("apply script.fx --json").json()["summary"].as_array().unwrap().len() > 20);
}
