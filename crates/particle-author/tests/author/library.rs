//! What a program that embeds the library relies on.

use crate::{BOTH, Bench, assert_holds};
use particle_author::{Dimensions, Edit, ErrorKind, Script, Workspace, describe, recipes};

#[test]
fn errors_have_a_kind_and_a_place() {
    let mut bench = Bench::planar("add-emitter --name a --burst 1 --lifetime 100");
    for (line, kind) in [
        ("set-forces --dreg 1", ErrorKind::Usage),
        ("render", ErrorKind::Usage),
        ("set-forces --drag -1", ErrorKind::Refused),
        ("set-forces --wind 1,2,3", ErrorKind::Refused),
        ("set-particle --emitter b --glow 1", ErrorKind::UnknownEmitter),
        ("edit-emitter --name a --burst 10001", ErrorKind::OverBudget),
        ("include absent.fx", ErrorKind::BadFile),
    ] {
        assert_eq!(bench.workspace.edit(&line.parse().unwrap()).unwrap_err().kind(), kind, "{line}");
    }
    assert_eq!(bench.refuses("set-forces --drag 1;; set-forces --drag -1").line(), Some(3));

    bench.write("actions.json", "[\n{\"op\": \"set_timeline\", \"looping\": 3}]");
    let error = bench.workspace.effect().unwrap_err();
    let fault = &error.faults()[0];
    assert_eq!((error.kind(), fault.pointer.as_str(), fault.line), (ErrorKind::BadFile, "/0/looping", Some(2)));
}

#[test]
fn an_edit_is_the_same_built_printed_and_parsed() {
    let name = "-it's a\r\nname";
    let edit = Edit::new("add-emitter").flag("name", name).flag("burst", 3).flag("lifetime", 90).flag("x", -2.5);
    let edit = edit.flag("outward", true).word("--even");
    assert_eq!(edit.to_string().parse::<Edit>().unwrap(), edit);
    let mut bench = Bench::planar("");
    let change = bench.workspace.edit(&edit).unwrap();
    assert_eq!((change.recorded.len(), change.operation_count, change.projected, change.budget), (1, 1, 3, 10_000));
    let emitter = &bench.system().emitters[0];
    assert_eq!((emitter.name.as_str(), emitter.position[0], emitter.outward, emitter.even), (name, -2.5, true, true));
    assert!("".parse::<Edit>().is_err() && "init\ninit".parse::<Edit>().is_err());
}

#[test]
fn every_file_is_in_the_workspaces_folder_even_after_that_has_moved() {
    let outer = tempfile::tempdir().unwrap();
    let open = |folder: &str| {
        let mut workspace = Workspace::new(outer.path().join(folder), Dimensions::Two);
        workspace.set_config("fx/smoke.json");
        workspace
    };
    let mut workspace = open("first");
    workspace.edit(&Edit::new("init").flag("duration", 900)).unwrap();
    workspace.edit(&Edit::new("recipe").word("smoke")).unwrap();
    workspace.edit(&Edit::new("init").word("--keep-log").flag("duration", 2000)).unwrap();
    assert_eq!(workspace.publish().unwrap(), outer.path().join("first/system.json"));

    std::fs::rename(outer.path().join("first"), outer.path().join("second")).unwrap();
    let mut workspace = open("second");
    workspace.undo(1).unwrap();
    workspace.publish().unwrap();
    assert_eq!(*workspace.effect().unwrap().system().duration_ms, 900);
    assert!(workspace.take_warnings().is_empty() && !outer.path().join("first").exists());
}

#[test]
fn threads_share_a_log() {
    let mut bench = Bench::planar("");
    std::thread::scope(|scope| {
        for number in 0..8 {
            let mut workspace = Workspace::new(bench.folder.path(), Dimensions::Two);
            let edit = Edit::new("add-emitter").flag("name", number).flag("burst", 1).flag("lifetime", 99);
            scope.spawn(move || workspace.edit(&edit).unwrap());
        }
    });
    assert_eq!(bench.system().emitters.len(), 8);
}

#[test]
fn every_recipe_is_listed_added_and_described() {
    for dimensions in BOTH {
        assert_eq!(recipes(dimensions).len(), 23);
        for recipe in recipes(dimensions) {
            let effect = Bench::new(dimensions, &format!("recipe {}", recipe.name)).workspace.effect().unwrap();
            let description = describe(&effect);
            assert_holds(description.setting, if recipe.looping { "a loop" } else { "a one-shot" });
            assert_eq!(description.emitters.iter().map(|it| it.projected).sum::<u64>(), effect.projection().total);
        }
    }
}

#[test]
fn a_script_leaves_its_pictures_to_the_caller_and_knows_its_dimensions() {
    let script = || Script::parse("s", "recipe fire\nparticle-3d render --sheet", Dimensions::Three).unwrap();
    assert_eq!(script().pictures(), [(2, vec!["render".to_owned(), "--sheet".into()])]);
    assert_holds(Bench::planar("").workspace.run(script()).unwrap_err(), "was read for particle-3d");
}
