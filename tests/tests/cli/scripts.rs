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
    let names = ["$(touch pwned)", "`touch pwned`", "it's \"x\"; touch pwned", "-dash", "a\nb", "#1 é\\", "\u{1b}[2J"];
    for name in names {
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
