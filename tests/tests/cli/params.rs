//! `--param`, `--sweep` and `--events`.

use crate::scripts::assert_rebuilds;
use particle_tests::Studio;
use serde_json::Value;

const JET: &str = "
    add-param --name throttle --default 1 --min 0 --max 1
    add-param --name heat --expr 'throttle * throttle'
    add-param --name tint --type color --default '#f00'
    add-param --name at --type point
    add-emitter --name jet --rate 100 --lifetime 300 --speed 20 --cone-angle 20
    set-particle --emitter jet --opacity-to 0 --size-from 3 --blend alpha
    bind --emitter jet --field rate --to '100 * heat'
    bind --emitter jet --field color --to tint
    bind --emitter jet --field position --to at
    set-timeline --loop true";

fn studios() -> [Studio; 2] {
    Studio::both().map(|studio| {
        studio.apply(JET);
        studio
    })
}

fn samples(studio: &Studio, flags: &str) -> Vec<Value> {
    studio.ok(&format!("simulate --json {flags}")).json()["samples"].as_array().unwrap().clone()
}

#[test]
fn they_are_shown_logged_and_rebuilt_and_are_not_portable() {
    for studio in studios() {
        studio.ok("show").says("heat is derived as throttle * throttle").says("rate follows 100 * heat");
        studio.ok("log").says("the parameter tint is a colour, #ff0000 by default");
        assert_rebuilds(&studio);
        studio.ok("render --frame 0 --size 16").quietly();
        studio
            .run("validate --portable")
            .exits(1)
            .complains("which comes from add-param")
            .complains("which comes from bind");
    }
}

#[test]
fn simulate_plays_a_value_or_keys() {
    for studio in studios() {
        let live = |flags: &str| Vec::from_iter(samples(&studio, flags).iter().map(|it| it["live"].as_u64().unwrap()));
        assert_eq!(live("--at 1005"), [30]);
        assert!(matches!(live("--at 1005 --param throttle=0.5")[..], [7 | 8]));
        assert!(matches!(live("--at 395,1205 --param throttle=0@400,1@800")[..], [0, 30]));
        let first =
            &samples(&studio, "--at 0 --particles --param at=5,6@0,9,9@100 --param 'tint=#00f'")[0]["particles"][0];
        assert_eq!((&first["position"][1], &first["color"][2]), (&6.0.into(), &1.0.into()));
    }
}

#[test]
fn a_picture_follows_them_and_the_asset_does_not() {
    for studio in studios() {
        let is_blue = |name: &str| studio.picture(name).2.iter().any(|&[r, _, b, _]| b > 200 && r < 60);
        studio.ok("render --frame 9 --size 64");
        let asset = studio.bytes("system.json");
        assert!(!is_blue("frame.png"));
        studio.ok("render --frame 9 --size 64 --param 'tint=#00f'");
        studio.ok("bake --frames 2 --size 64 --param 'tint=#00f'");
        assert!(is_blue("frame.png") && is_blue("flipbook.png"));
        assert_eq!(studio.bytes("system.json"), asset);
    }
}

#[test]
fn a_bound_material_and_a_bound_collider_are_drawn_as_their_values_would_be() {
    let start = "add-param --name k --default 0.1 --min 0 --max 0.9
        add-emitter --name a --burst 1 --lifetime 900; set-particle --emitter a --size-keys 20; set-material --emitter a --cutoff 0.7
        add-collider --shape sphere --radius 7 --x 8";
    let bound = "bind --emitter a --field cutoff --to k; bind --field collider-radius --to '10 * k'";
    let pictures = [bound, ""].map(|rest| {
        let studio = Studio::spatial();
        studio.apply(&format!("{start}; {rest}").replace(';', "\n"));
        ["cpu", "auto"].map(|renderer| {
            studio.ok(&format!("render --frame 3 --size 64 --scene --param k=0.7 --renderer {renderer}"));
            studio.picture("frame.png")
        })
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn a_sweep_has_a_row_for_each_value() {
    for studio in studios() {
        let rows_of = |flags: &str, color: fn(&[u8; 4]) -> bool| {
            studio.ok(&format!("render --sheet --sweep {flags}")).says("rows");
            let (width, _, pixels) = studio.picture("sheet.png");
            let lit: Vec<_> = pixels.chunks(width as usize).map(|row| row.iter().any(color)).collect();
            lit.windows(40).filter(|rows| rows[39] && !rows[..39].contains(&true)).count()
        };
        let red = |&[r, g, b, _]: &[u8; 4]| r > 150 && g < 45 && b < 45;
        assert_eq!(rows_of("throttle", red), 4);
        assert_eq!(rows_of("'tint=#f00,#00f,#f00'", red), 2);
    }
}

#[test]
fn a_bad_value_names_its_cause_and_its_cure() {
    let [studio, _] = studios();
    studio.refuses(1, "render --param throtle=1").complains("did you mean throttle?");
    studio.refuses(1, "render --param heat=1").complains("derived");
    studio.refuses(2, "render --param throttle").complains("as in throttle=1");
    studio.refuses(2, "simulate --param at=5").complains("such as 64,64");
    studio.refuses(2, "bake --param throttle=0@0,1").complains("each key is VALUE@MS");
    studio.refuses(2, "bake --param throttle=0 --param throttle=1").complains("twice");
    studio.refuses(1, "render --sheet --sweep at").complains("list its values");
    studio.refuses(2, "render --sweep throttle").complains("--sheet");
    studio.ok("simulate --at 0 --param throttle=0@0,1@0.8").complains("a second is 1000");
    studio.ok("simulate --at 0 --param throttle=7").complains("so it is 1");
    studio.ok("simulate --at 0 --param throttle=1@9000").complains("the duration is 1500");
}

#[test]
fn events_are_the_same_however_the_times_are_cut() {
    let studio = Studio::planar();
    studio.apply("add-emitter --name drop --burst 3 --lifetime 900 --speed 99 --dir-y -1\nadd-collider --floor 20");
    let events = |at: &str| -> Vec<Value> {
        let samples = samples(&studio, &format!("--events --at {at}"));
        samples.iter().flat_map(|sample| sample["events"].as_array().unwrap().clone()).collect()
    };
    let all = events("1000");
    let kinds: Vec<_> = all.iter().map(|event| event["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, [["birth"; 3], ["collision"; 3], ["death"; 3]].concat());
    assert_eq!(events("0,7,444,445,1000"), all);
    assert_eq!(samples(&studio, "--events --particles --at 9")[0]["particles"][0]["id"], all[0]["id"]);
    assert_eq!(samples(&studio, "--events collision,death --at 1000")[0]["events"].as_array().unwrap()[..], all[3..]);
    studio.refuses(2, "simulate --events --at 9,3").complains("in order");
}

#[test]
fn render_says_why_an_emitter_by_distance_shows_nothing() {
    let studio = Studio::planar();
    studio.apply("add-emitter --name dust --rate 99 --per-distance 2 --lifetime 400");
    studio.ok("render --frame 5 --size 16").says("only when a game moves the effect");
}
