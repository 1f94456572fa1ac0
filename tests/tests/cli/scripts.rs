use crate::with_sparks;
use particle_tests::{Outcome, Studio};

#[test]
fn a_script_has_comments_continuations_and_optional_binary_names() {
    let studio = Studio::planar();
    let script = "#!/bin/sh\n# a comment\n\nparticle-2d add-emitter --name 'two words' \\ \n  --burst 3 --lifetime 100 # why\n\
                  add-subemitter --parent two\\ words --on death --emitter later\n\
                  add-emitter --name later --burst 1 --lifetime 100\n\
                  ./bin/particle-2d set-particle --emitter \"two words\" --palette=#f00,#0f0\nrender --frame 0 --size 8";
    let input = std::fs::File::open(studio.write("in", script).path("in")).unwrap();
    let applied = Outcome::of(studio.command("apply -").stdin(input)).exits(0).says("wrote frame.png");
    assert!(!applied.err.contains("idle"), "{}", applied.err);
    assert_eq!(studio.json("system.json")["emitters"][0]["particle"]["palette"][1], "#00ff00");
}

#[test]
fn a_failing_line_is_named_and_nothing_is_kept() {
    let [studio, _] = with_sparks();
    for (line, cause) in [
        ("set-forces --drag -1", "--drag"),
        ("set-forces --dreg 1", "--drag"),
        ("set-forces --emitter 'open", "never closed"),
        ("set-forces --emitter “a”", "curly"),
        ("add-emitter --name b --burst 20000 --lifetime 100", "10000-particle budget"),
        ("particle-3d set-forces --drag 1", "for particle-3d"),
        ("apply script.fx", "cannot be in a script"),
        ("set-forces --drag 1 --config other.json", "whole script"),
        ("rm actions.json", "'rm'"),
    ] {
        studio.write("script.fx", format!("init --width \\\n 9\n\n{line}\nset-timeline --loop false\n"));
        studio.refuses(1, "apply script.fx").complains("script.fx: line 4: ").complains(cause);
    }
}

#[test]
fn odd_names_stay_text_through_a_script() {
    let studio = Studio::planar();
    let names = ["$(touch pwned)", "`touch pwned`", "it's \"x\"; touch pwned", "-dash", "#1 é\\", "\u{1b}[2J"];
    for name in names.into_iter().chain(["a\nb", "a\rb", "a\r\nb", "a\r", "a\\\r\r\n", "a\tb\u{2028}"]) {
        let name = shlex::try_quote(name).unwrap();
        let added = studio.ok(&format!("add-emitter --name={name} --burst 1 --lifetime 100"));
        assert!(!added.out.contains('\u{1b}'));
        studio.ok(&format!("set-particle --emitter={name} --sprite={name}"));
        studio.ok(&format!("add-subemitter --parent={name} --on step --emitter={name}"));
    }
    assert_rebuilds(&studio);
}

#[test]
fn a_script_rebuilds_a_child_that_alone_would_be_over_budget() {
    let studio = Studio::spatial();
    studio.apply(
        "add-emitter --name a --burst 1 --lifetime 100 \n add-subemitter --parent a --on death --emitter b
         add-emitter --name b --rate 9000 --lifetime 5000",
    );
    assert_rebuilds(&studio);
}

#[test]
fn a_shell_rebuilds_links_in_whatever_order_they_were_made() {
    let emitters = "add-emitter --name rocket --burst 1 --lifetime 500
        add-emitter --name star --rate 300 --lifetime 1000
        add-emitter --name crackle --burst 50 --lifetime 800";
    let link = |parent: &str, child: &str| format!("add-subemitter --parent {parent} --on death --emitter {child}");
    let mut links = [link("star", "crackle"), link("rocket", "star")];
    for _ in 0..2 {
        let studio = Studio::planar();
        studio.apply(&format!("{emitters}\n{}", links.join("\n")));
        assert_rebuilds(&studio);
        links.reverse();
    }
}

#[test]
fn a_script_reads_the_same_with_any_line_ending() {
    let script =
        "# note\nadd-emitter --name a \\\n --rate 9 --lifetime 100 --path '1,2\n3,4' # why\n\nset-forces --drag 1\n";
    let expected = Studio::planar();
    expected.apply(script);
    for ending in ["\r\n", "\r"] {
        let studio = Studio::planar();
        studio.apply(&script.replace('\n', ending));
        assert_eq!(studio.system(), expected.system());
        studio.write("bad.fx", "# note\n\noops\n".replace('\n', ending)).refuses(1, "apply bad.fx").complains("line 3");
    }
}

#[test]
fn the_line_that_took_a_script_over_budget_is_named_wherever_it_is() {
    let studio = Studio::planar();
    for culprit in 1..=12 {
        let mut lines = ["set-forces --drag 1"; 12];
        lines[culprit - 1] = "add-emitter --name a --burst 20000 --lifetime 100";
        studio.write("big.fx", lines.join("\n")).refuses(1, "apply big.fx").complains(&format!("line {culprit}: "));
    }
    let script = "init --loop \n add-emitter --name a --burst 6000 --lifetime 1000 \n init --keep-log --duration 500";
    studio.write("big.fx", format!("{script} \n set-forces --drag 1")).refuses(1, "apply big.fx").complains("line 3: ");
}

/// Checks that `show --script` gives an equal system, through `apply` and through a shell.
pub fn assert_rebuilds(studio: &Studio) {
    let (script, applied) = (studio.ok("show --script").quietly().out, studio.another());
    applied.apply(&script);
    assert_eq!(applied.system(), studio.system(), "{script}");
    if cfg!(unix) {
        let run = studio.another();
        run.shell(&script).exits(0);
        assert_eq!(run.system(), studio.system(), "{script}");
        assert!(!run.path("pwned").exists());
    }
}
