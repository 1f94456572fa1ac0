//! Cures, as data and as `fix` applies them.

use crate::{BOTH, Bench, assert_holds};
use particle_author::Lint;

/// It draws six sorts of warning, and the cure for one changes what others need.
const MESS: &str = "add-emitter --name corner --x 0 --y 0 --burst 60 --lifetime 900 --speed 15 --cone-angle 360
    add-emitter --name=-late --rate 50 --lifetime 800 --speed 5 --cone-angle 360
    add-emitter --name dark --burst 30 --lifetime 900; set-particle --emitter dark --color '#010101' --opacity-to 0
    add-emitter --name wall --shape disc --radius 9 --burst 900 --lifetime 1400
    set-particle --emitter wall --size-from 30 --size-to 30 --opacity-to 0
    add-subemitter --parent corner --on collision --emitter bits --inherit-color --probability 0
    add-emitter --name bits --burst 2 --lifetime 200 --speed 9; set-particle --emitter bits --opacity-to 0";

fn strict() -> Lint {
    let mut lint = Lint::default();
    lint.strict = true;
    lint
}

#[test]
fn fix_leaves_no_warning_and_is_one_undo() {
    for dimensions in BOTH {
        let mut bench = Bench::new(dimensions, MESS);
        let before = bench.system();
        let said = bench.workspace.fix(&strict()).unwrap().summary.join("\n");
        for code in ["out-of-field", "cut-off", "pop", "invisible", "idle-link"] {
            assert_holds(&said, &format!("fixed [{code}] with: "));
        }
        let report = bench.workspace.validate(&strict()).unwrap();
        assert!(report.ok, "{said}\n{:#?}", report.findings);
        assert!(bench.system().sub_emitters[0].inherit_color);
        assert!(bench.workspace.fix(&strict()).unwrap().recorded.is_empty());
        bench.workspace.undo(1).unwrap();
        assert_eq!(bench.system(), before);
    }
}

#[test]
fn a_small_emitter_is_spared_the_cure_for_a_large_one() {
    let mut bench = Bench::planar(
        "init --loop; add-emitter --name small --rate 400 --lifetime 900 --speed 15 --cone-angle 360
         add-emitter --name large --rate 300 --lifetime 900 --speed 10 --cone-angle 360
         set-particle --emitter small --opacity-to 0 --size-from 3 --size-to 3 --color-gradient '#f60,#400'
         set-particle --emitter large --opacity-to 0 --size-from 5 --size-to 5",
    );
    bench.workspace.publish().unwrap();
    assert_holds(bench.workspace.validate(&strict()).unwrap().findings[0].brief(), "--name small");
    let small = bench.system().emitters[0].clone();
    assert_holds(bench.workspace.fix(&strict()).unwrap().summary.join("\n"), "fixed [blown-out]");
    assert_eq!(bench.system().emitters[0], small);
}

#[test]
fn what_is_allowed_is_left_alone() {
    let mut bench = Bench::planar("add-emitter --name a --burst 30 --lifetime 900 --speed 20 --cone-angle 360");
    let mut lint = strict();
    lint.allow.push("pop".into());
    assert!(bench.workspace.fix(&lint).unwrap().recorded.is_empty());
    let report = bench.workspace.validate(&lint).unwrap();
    assert!(report.ok);
    assert_eq!(report.findings[0].cure[0].to_string(), "set-particle --emitter a --opacity-to 0");
}

#[test]
fn a_cure_that_changes_the_duration_keeps_the_background() {
    let mut bench = Bench::planar("add-emitter --name a --burst 30 --lifetime 4000 --speed 5 --cone-angle 360");
    bench.workspace.fix(&strict()).unwrap();
    assert_eq!(*bench.system().duration_ms, 4000);
    assert_holds(std::fs::read_to_string(bench.path("particle-2d.config.json")).unwrap(), "#14141a");
}

#[test]
fn a_file_with_no_log_is_fixed_in_place_and_kept() {
    let mut sender = Bench::new(BOTH[1], MESS);
    let original = std::fs::read(sender.workspace.publish().unwrap()).unwrap();
    let mut bench = Bench::planar("");
    bench.write("fx/a.json", &original);
    for _ in 0..2 {
        bench.workspace.fix_file("fx/a.json".as_ref(), &strict()).unwrap();
        assert!(strict().file(&bench.path("fx/a.json")).ok);
    }
    assert_eq!(std::fs::read(bench.path("fx/a.json.bak")).unwrap(), original);
    assert_eq!(std::fs::read_dir(bench.path("fx")).unwrap().count(), 2);
}
