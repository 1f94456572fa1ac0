//! `include`: two effects in one, each as it was.

use crate::{Bench, assert_holds, assert_placed};
use particle_author::{Dimensions, ErrorKind};

const GUEST: &str = "init --width 64 --height 32 --duration 600; set-forces --gravity -40 --wind 5,0
    add-emitter --name spray --rate 60 --start 5 --lifetime 500 --speed 30 --cone-angle 80
    add-collider --floor 14 --bounce 0.5
    add-emitter --name drop --burst 2 --lifetime 200; add-subemitter --parent spray --on death --emitter drop";
const HOST: &str = "set-forces --drag 3 --radial 9 --turbulence 30,0.1 --speed-keys 2,0 --orbit 90
    add-emitter --name mist --rate 40 --start 5 --lifetime 500 --speed 20 --cone-angle 360";
const PNG: &[u8] = b"\x89PNG one";

/// A host with the guest's `system.json` in the folder `fx`.
fn host_and_guest(host: &str, guest: &str) -> (Bench, Bench) {
    let host = Bench::planar(host);
    let mut guest = Bench::planar(guest);
    host.write("fx/system.json", std::fs::read(guest.workspace.publish().unwrap()).unwrap());
    (host, guest)
}

#[test]
fn each_effect_plays_as_it_did_alone() {
    for file in ["fx/system.json", "fx/guest.fx"] {
        let (mut host, mut guest) = host_and_guest(HOST, GUEST);
        host.write("fx/guest.fx", GUEST.replace(';', "\n") + "\nrender --sheet");
        let alone = host.system();
        assert_holds(host.run(&format!("include {file}")), "its centre goes to this one's");
        assert_eq!(host.warnings(), "");
        for (name, time) in [("spray", 450.0), ("spray", 900.0), ("drop", 900.0)] {
            let centred = |[x, y, z]: [f32; 3]| [x + 32.0, y + 48.0, z];
            assert_placed(&guest.particles(name, time), &host.particles(name, time), centred);
        }
        let radius = |bench: &mut Bench| bench.particles("spray", 450.0)[0].size * bench.system().unit_radius() as f32;
        assert_eq!(radius(&mut host), radius(&mut guest));
        assert_placed(&Bench::planar(HOST).particles("mist", 1400.0), &host.particles("mist", 1400.0), |at| at);
        host.workspace.undo(1).unwrap();
        assert_eq!(host.system(), alone);
    }
}

#[test]
fn names_take_a_prefix_or_a_number_and_links_follow() {
    let (mut host, _) = host_and_guest("add-emitter --name spray --burst 1 --lifetime 99", GUEST);
    host.run("include fx/system.json; include fx/system.json; include fx/system.json --prefix left-");
    let system = host.system();
    let names: Vec<_> = system.emitters.iter().map(|emitter| emitter.name.as_str()).collect();
    assert_eq!(names, ["spray", "spray-2", "drop", "spray-3", "drop-2", "left-spray", "left-drop"]);
    let links: Vec<_> = system.sub_emitters.iter().map(|link| [&*link.parent, &*link.emitter]).collect();
    assert_eq!(links, [["spray-2", "drop"], ["spray-3", "drop-2"], ["left-spray", "left-drop"]]);
}

#[test]
fn a_one_shot_grows_to_hold_a_late_guest_and_emits_no_longer_itself() {
    let (mut host, mut guest) = host_and_guest(HOST, GUEST);
    assert_holds(host.run("include fx/system.json --delay 2000"), "the duration was 1500 ms, and is now 2600");
    assert_eq!(host.particles("spray", 2300.0).len(), guest.particles("spray", 300.0).len());
    assert!(host.particles("mist", 2100.0).is_empty());
    let config = std::fs::read_to_string(host.path("particle-2d.config.json")).unwrap();
    assert_holds(config, "#14141a");
}

#[test]
fn a_loop_makes_an_empty_effect_loop_and_is_warned_of_in_a_one_shot() {
    let (mut host, _) = host_and_guest("", "init --duration 700; recipe smoke");
    host.run("include fx/system.json");
    let system = host.system();
    assert_eq!((system.looping, system.prewarm, *system.duration_ms), (true, true, 700));
    host.run("init --defaults; recipe impact; include fx/system.json");
    assert_holds(host.warnings(), "is made to loop");
}

#[test]
fn a_variant_in_an_empty_effect_is_as_long_as_it_needs() {
    for (host, duration) in [("", 300), ("init --duration 2000", 2000)] {
        let (mut host, _) = host_and_guest(host, GUEST);
        host.run("include fx/system.json --speed 2");
        assert_eq!(*host.system().duration_ms, duration);
    }
}

#[test]
fn global_solids_that_cannot_be_kept_off_are_named() {
    let (mut host, _) = host_and_guest("add-collider --floor 3; set-forces --bounds field", GUEST);
    assert_holds(host.run("include fx/system.json"), "global bounds and colliders act on it too");
}

#[test]
fn sprites_come_along_and_replace_nothing() {
    let sprites = ["deep/puff", "same", "clash", "smoke", "star", "secret"];
    let layer = |name| {
        format!("add-emitter --name {name} --burst 1 --lifetime 99; set-particle --emitter {name} --sprite {name};")
    };
    let (mut host, _) = host_and_guest("", &sprites.map(layer).concat());
    for name in ["fx/deep/puff.png", "fx/same.png", "fx/clash.png", "fx/smoke.png", "same.png"] {
        host.write(name, PNG);
    }
    host.write("clash.png", b"\x89PNG another");
    host.write("fx/secret", "not a picture");

    host.workspace.set_dry_run(true);
    host.run("include fx/system.json");
    assert!(!host.path("deep").exists());
    host.workspace.set_dry_run(false);
    host.run("include fx/system.json");
    assert_holds(host.warnings(), "\"secret\" is not a PNG");
    let names: Vec<_> = host.system().emitters.iter().map(|emitter| emitter.particle.sprite.clone().unwrap()).collect();
    assert_eq!(names, ["deep/puff", "same", "clash-2", "smoke-2", "star", "secret"]);
    let read = |name: &str| std::fs::read(host.path(name)).ok();
    assert!(["deep/puff.png", "clash-2.png", "smoke-2.png"].iter().all(|name| read(name).as_deref() == Some(PNG)));
    assert_eq!([read("clash.png").unwrap().len(), read("secret.png").map_or(0, |_| 1)], [12, 0]);
}

#[test]
fn an_included_script_includes_from_its_own_folder() {
    let mut host = Bench::planar("");
    host.write("a/outer.fx", "include b/inner.fx --prefix in-");
    host.write("a/b/inner.fx", "add-emitter --name x --burst 1 --lifetime 99 \n set-particle --emitter x --sprite dot");
    host.write("a/b/dot.png", PNG);
    host.run("include a/outer.fx --prefix out-");
    assert_eq!((host.system().emitters[0].name.as_str(), host.warnings().as_str()), ("out-in-x", ""));
    assert!(host.path("dot.png").exists() && !host.path("a/dot.png").exists());
}

#[test]
fn what_cannot_be_included_changes_nothing() {
    let mut host = Bench::planar("add-emitter --name a --burst 6000 --lifetime 99");
    let mut solid = Bench::new(Dimensions::Three, "recipe impact");
    host.write("solid.json", std::fs::read(solid.workspace.publish().unwrap()).unwrap());
    host.write("itself.fx", "include other.fx");
    host.write("other.fx", "\n include ./itself.fx");
    host.write("noted.json", "// a note\n{}");
    host.write("empty.fx", "# nothing");
    host.write("big.fx", "add-emitter --name b --burst 6000 --lifetime 99 \n set-particle --emitter b --sprite dot");
    host.write("bomb.fx", "include one.fx \n init \n".repeat(300));
    host.write("one.fx", "add-emitter --name b --burst 1 --lifetime 99");
    for (file, cause) in [
        ("solid.json", "is a 3D effect; use particle-3d include"),
        ("actions.json", "this is a log or a config"),
        ("noted.json", "JSON allows no comments"),
        ("absent.json", "cannot be read"),
        ("itself.fx", "includes itself"),
        ("empty.fx", "has no emitters"),
        ("bomb.fx", "at most 256 files"),
    ] {
        assert_holds(host.refuses(&format!("include {file}")), cause);
    }
    assert_eq!(host.refuses("include big.fx").kind(), ErrorKind::OverBudget);
}

#[test]
fn a_beam_keeps_its_width_in_another_field_and_its_pictures_come_along() {
    let guest =
        "init --width 64 --height 32; set-forces --gravity -9; add-beam --name a --from 0,16 --to 64,16 --width 3
        set-particle --emitter a --size-to 2; set-material --emitter a --erode-keys 0,1 --erode-map burn
        add-emitter --name b --burst 1 --lifetime 99; set-particle --emitter b --trail 50 --trail-sprite wake";
    let (mut host, _) = host_and_guest(HOST, guest);
    host.write("fx/burn.png", PNG);
    host.write("fx/wake.png", PNG);
    host.write("burn.png", b"\x89PNG another");
    host.run("include fx/system.json");
    assert_eq!(host.warnings(), "");
    let wanted = "add-beam --name a --from 32,64 --to 96,64 --width 3; set-particle --emitter a --size-to 2
        set-material --emitter a --erode-keys 0,1 --erode-map burn-2";
    assert_eq!(host.system().emitters[1], Bench::planar(wanted).system().emitters[0]);
    assert!(host.path("burn-2.png").exists() && host.path("wake.png").exists());
}

/// A textured triangle, whose material library and picture are in a folder below it.
fn write_tile(bench: &Bench, folder: &str) {
    let obj = "mtllib skin/tile.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
    let white_pixel = b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9bU\0\0\0\x0a\
        IDATx\x9cc\xf8\x0f\0\x01\x01\x01\0\xb1\x38\xf6\x14\0\0\0\0IEND\xaeB\x60\x82";
    bench.write(&format!("{folder}tile.obj"), obj);
    bench.write(&format!("{folder}skin/tile.mtl"), "newmtl a\nmap_Kd tile.png\n");
    bench.write(&format!("{folder}skin/tile.png"), white_pixel);
}

#[test]
fn a_mesh_comes_along_with_its_files_and_replaces_nothing() {
    const FILES: [&str; 3] = ["tile.obj", "skin/tile.mtl", "skin/tile.png"];
    let mut host = Bench::new(Dimensions::Three, "");
    host.write("a/outer.fx", "include b/inner.fx");
    host.write(
        "a/b/inner.fx",
        "add-emitter --name x --burst 1 --lifetime 99 \n set-particle --emitter x --mesh tile.obj",
    );
    write_tile(&host, "a/b/");
    let is_copied = |host: &Bench, folder: &str| {
        let read = |name: String| std::fs::read(host.path(&name)).ok();
        FILES.iter().all(|file| read(format!("{folder}{file}")) == read(format!("a/b/{file}")))
    };

    assert_holds(host.run("include a/outer.fx"), "its mesh \"tile.obj\" is copied");
    assert!(is_copied(&host, "") && !host.path("a/tile.obj").exists());
    assert!(!host.run("include a/outer.fx").contains("copied"));
    host.write("skin/tile.mtl", "newmtl a\n");
    host.run("include a/outer.fx; include a/outer.fx");
    assert!(is_copied(&host, "tile-2/") && std::fs::read(host.path("skin/tile.mtl")).unwrap() == b"newmtl a\n");
    assert_eq!(host.warnings(), "");
    let looks = Vec::from_iter(host.system().emitters.into_iter().map(|emitter| emitter.particle));
    let names = Vec::from_iter(looks.iter().flat_map(|look| look.mesh.as_deref()));
    assert_eq!(names, ["tile.obj", "tile.obj", "tile-2/tile.obj", "tile-2/tile.obj"]);
    assert!(looks.iter().all(|look| look.mesh_extents == Some([1.0, 0.5, 0.0])));
}

#[test]
fn a_mesh_that_is_missing_or_names_another_kind_of_file_is_warned_of() {
    let mut host = Bench::new(Dimensions::Three, "");
    host.write("a/fx.fx", "add-emitter --name x --burst 1 --lifetime 99 \n set-particle --emitter x --mesh tile.obj");
    host.run("include a/fx.fx");
    assert_holds(host.warnings(), "its mesh \"tile.obj\" is not copied, and a cube stands in");

    write_tile(&host, "a/");
    host.write("a/skin/tile.mtl", "newmtl a\nmap_Kd notes.txt\n");
    host.write("a/skin/notes.txt", "not a picture");
    host.run("include a/fx.fx");
    assert_holds(host.warnings(), "needs \"skin/notes.txt\", which is not copied");
    // The first emitter's name for its missing mesh is not taken over.
    assert!(host.path("tile-2/tile.obj").exists() && !host.path("tile-2/skin/notes.txt").exists());
}
