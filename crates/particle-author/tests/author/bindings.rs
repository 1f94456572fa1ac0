//! Parameters, bindings and the placement, through the commands that change or carry them.

use crate::{Bench, assert_holds, assert_placed};
use particle_author::{Dimensions, ErrorKind, Lint};
use particle_core::{ParamValue, Particle, PlayOptions, Simulator};

const JET: &str = "add-param --name throttle --default 1 --min 0 --max 1
    add-emitter --name jet --rate 50 --start 5 --lifetime 400 --speed 40 --cone-angle 30
    set-particle --emitter jet --opacity-to 0
    bind --emitter jet --field speed --to 'mix(10, 40, throttle)'";

fn played(bench: &mut Bench, params: &[(&str, ParamValue)], emitter: u32, time_ms: f64) -> Vec<Particle> {
    let mut simulator = Simulator::new(&bench.workspace.effect().unwrap(), PlayOptions::seeded(1));
    params.iter().for_each(|(name, value)| simulator.set(name, *value).unwrap());
    simulator.seek(time_ms);
    simulator.particles().into_iter().filter(|particle| particle.emitter == emitter).collect()
}

fn findings(bench: &mut Bench) -> Vec<particle_author::Finding> {
    Lint::default().effect(&bench.workspace.effect().unwrap(), bench.folder.path()).findings
}

#[test]
fn the_literal_is_the_value_at_the_defaults_and_stays_when_it_is_unbound() {
    let mut bench = Bench::planar(JET);
    assert_holds(bench.run("add-param --name throttle --default 0.5 --min 0 --max 1"), "keeps its bindings");
    assert_eq!(bench.system().emitters[0].speed, 25.0);
    assert_holds(bench.refuses("remove-param --name throttle"), "read by the speed field of \"jet\"");
    bench.run("unbind --emitter jet --field speed; remove-param --name throttle");
    assert_eq!((bench.system().emitters[0].speed, bench.system().has_bindings()), (25.0, false));
}

#[test]
fn mistakes_name_their_column_and_the_nearest_name() {
    let mut bench = Bench::planar(JET);
    let error = bench.refuses("bind --emitter jet --field rate --to '2 * throtle'").to_string();
    assert_holds(&error, "at column 5");
    assert_holds(&error, "throttle");
    assert_holds(&error, "  2 * throtle\n      ^");
    for (command, advice) in [
        ("bind --emitter jet --field sped --to 1", "did you mean speed?"),
        ("bind --emitter jet --field size-from --to 1", "bind size, which multiplies"),
        ("bind --emitter jet --field blend --to 1", "only numbers, points and colours"),
        ("bind --emitter jet --field seed --to 1", "random draws"),
        ("bind --emitter jet --field burst --to 1", "emits by a rate"),
        ("bind --emitter jet --field position --to 1", "write it as (x, y)"),
        ("bind --emitter jet --field light-radius --to 1", "add-light"),
        ("bind --emitter jet --field z --to 1", "particle-3d"),
        ("bind --field floor --to 1", "collider-y"),
        ("bind --emitter jet --field color --to red", "#rrggbb"),
        ("bind --field speed --to 1", "add --emitter"),
        ("bind --field collider-bounce --to 1", "add-collider"),
        ("unbind --emitter jet --field rate", "it has speed bound"),
        ("add-param --name tint --default '#f80'", "--type color"),
        ("add-param --name time", "cannot be time"),
        ("add-param --name a --default 2 --max 1", "at most the max of 1"),
        ("add-param --name throttle --type point", "the speed field of \"jet\" would be wrong"),
        (
            "add-param --name heat --expr throttle; add-param --name throttle --expr heat",
            "throttle -> heat -> throttle",
        ),
    ] {
        assert_holds(bench.refuses(command), advice);
    }
}

#[test]
fn the_budget_counts_the_whole_range() {
    let mut bench = Bench::planar(JET);
    bench.run("bind --emitter jet --field rate --to 'mix(20000, 50, throttle)'");
    assert!(bench.workspace.effect().unwrap().projection().total >= 8000);
    let error = bench.refuses("add-param --name throttle --default 1 --min -1 --max 1");
    assert_eq!(error.kind(), ErrorKind::OverBudget);
    assert_holds(error, "the rate field of \"jet\". Narrow its parameters");
    let error = bench.refuses("add-param --name heavy --min 1; bind --emitter jet --field rate --to heavy");
    assert_holds(error, "heavy has no --max");
    assert_holds(bench.refuses("bind --emitter jet --field rate --to '1e5 * time'"), ". Put the expression in min()");
}

#[test]
fn a_plain_value_replaces_a_binding_and_other_edits_keep_it() {
    let mut bench = Bench::planar(JET);
    bench.run("edit-emitter --name jet --cone-angle 9; copy-emitter --name jet --to twin");
    assert_eq!((bench.warnings().as_str(), bench.system().emitters[1].bindings.len()), ("", 1));
    bench.run("edit-emitter --name jet --speed 7");
    assert_holds(bench.warnings(), "no longer follows mix(10, 40, throttle)");
    assert_eq!((bench.system().emitters[0].speed, bench.system().emitters[0].bindings.len()), (7.0, 0));

    bench.run("bind --emitter jet --field glow --to throttle; unset --emitter jet glow");
    assert_holds(bench.warnings(), "and so is its binding");
}

#[test]
fn a_bound_gravity_pulls_the_way_that_its_flag_does() {
    let start = "add-param --name g --default -30; add-emitter --name a --burst 1 --lifetime 900 --speed 9";
    let mut set = Bench::planar(&format!("{start}; set-forces --gravity -30"));
    let mut bound = Bench::planar(&format!("{start}; bind --field gravity --to g"));
    assert_placed(&set.particles("a", 800.0), &bound.particles("a", 800.0), |at| at);
}

#[test]
fn a_point_moves_with_the_whole_effect_and_time_follows_its_pace() {
    let script = "add-param --name target --type point --default 90,70
        add-emitter --name a --rate 40 --start 5 --lifetime 500 --speed 20
        bind --emitter a --field position --to 'target + (0, 10 * sin(3 * time))'
        bind --emitter a --field direction --to '(64, 64) - target'";
    let mut new = Bench::planar(script);
    new.run("transform --scale 2 --rotate 90 --speed 0.5");
    assert_eq!(new.warnings(), "");
    let place = |[x, y, z]: [f32; 3]| [64.0 - 2.0 * (y - 64.0), 64.0 + 2.0 * (x - 64.0), z];
    let old = played(&mut Bench::planar(script), &[("target", [30.0, 50.0, 0.0].into())], 0, 700.0);
    assert_placed(&old, &played(&mut new, &[("target", [92.0, -4.0, 0.0].into())], 0, 1400.0), place);
}

#[test]
fn an_emitter_that_is_transformed_alone_takes_its_own_copy_of_a_global_binding() {
    let script = format!("{JET}; copy-emitter --name jet --to twin; bind --field wind --to '(30 * throttle, 0)'");
    let mut old = Bench::planar(&script);
    let mut new = Bench::planar(&script);
    new.run("transform --emitter twin --scale 2");
    let half = [("throttle", 0.5.into())];
    assert_placed(&played(&mut old, &half, 0, 700.0), &played(&mut new, &half, 0, 700.0), |at| at);
    let doubled = |[x, y, z]: [f32; 3]| [2.0 * x - 64.0, 2.0 * y - 64.0, z];
    assert_placed(&played(&mut old, &half, 1, 700.0), &played(&mut new, &half, 1, 700.0), doubled);
}

#[test]
fn an_included_effect_shares_a_parameter_that_is_the_same_and_renames_one_that_is_not() {
    let mut bench = Bench::planar(JET);
    bench.write("same.fx", format!("{JET}\nbind --field wind --to '(30 * throttle, 0)'\nset-placement --world-space"));
    bench.write("other.fx", JET.replace("--max 1", "--max 2"));
    let said = bench.run("include same.fx; include other.fx");
    assert_holds(&said, "it shares the parameter throttle");
    assert_holds(&said, "throttle is taken, so its parameter is throttle_2");
    assert_holds(&said, "its own placement in a game is left out");
    let system = bench.system();
    assert_eq!((system.params.len(), system.bindings.len(), system.emitters[1].bindings.len()), (2, 0, 2));
    assert_eq!(system.emitters[2].bindings[0].to, "mix(10, 40, throttle_2)");
}

#[test]
fn the_placement_is_set_carried_scripted_and_unset() {
    let mut bench = Bench::new(Dimensions::Three, JET);
    bench.run("set-placement --world-space --anchor 24,40,24 --forward 0,-1,0 --world-size 3");
    bench.run("transform --rotate 90 --axis 0,0,1");
    let placement = bench.system().placement;
    assert_eq!((placement.anchor, placement.forward), (Some([8.0, 24.0, 24.0]), Some([1.0, 0.0, 0.0])));
    assert_eq!(Bench::new(Dimensions::Three, &bench.workspace.script().unwrap()).system(), bench.system());
    assert_holds(bench.refuses("unset --emitter jet anchor"), "leave out --emitter");
    bench.run("unset anchor forward world-size world-space");
    assert_eq!(bench.system().placement, Default::default());
}

#[test]
fn lint_looks_at_the_extremes_and_spares_what_only_idles_there() {
    let mut bench =
        Bench::planar(&format!("{JET}; set-timeline --loop true; bind --emitter jet --field opacity --to throttle"));
    assert!(findings(&mut bench).is_empty());
    bench.run("bind --emitter jet --field speed --to 'mix(4000, 40, throttle)'; unbind --emitter jet --field opacity");
    let found = findings(&mut bench);
    assert_eq!((found.len(), found[0].code, found[0].cure.len()), (1, "out-of-field", 0));
    assert_holds(&found[0].fault.message, "at throttle=0, ");

    bench.run("unbind --emitter jet --field speed");
    assert_eq!(findings(&mut bench).iter().map(|it| it.code).collect::<Vec<_>>(), ["idle-param"]);
}

#[test]
fn a_recipes_target_is_where_its_beam_ends_however_it_is_placed() {
    for (recipe, beam) in [("laser", "core"), ("lightning", "bolt")] {
        for dimensions in crate::BOTH {
            let mut bench = Bench::new(dimensions, "");
            bench.run(&format!("recipe {recipe} --aim 1,1 --scale 0.5 --move 3,4"));
            assert!(!bench.warnings().contains("binding"));
            let system = bench.system();
            assert_eq!(system.params[0].point, system.emitter(beam).unwrap().beam.as_ref().map(|beam| beam.to));
            let aimed = bench.workspace.effect().unwrap().with_param("target", &[(0.0, [9.0, 8.0, 0.0].into())]);
            assert_eq!(aimed.unwrap().frozen(0.0).emitter(beam).unwrap().beam.as_ref().unwrap().to, [9.0, 8.0, 0.0]);
        }
    }
}

#[test]
fn a_binding_that_is_probably_a_slip_is_warned_of() {
    let start = format!(
        "{JET}; add-param --name at --type point; add-param --name tint --type color
        add-emitter --name glow --burst 1 --lifetime 900; bind --field wind-x --to '9 * throttle'"
    );
    let [two, three] = crate::BOTH;
    for (dimensions, command, warning) in [
        (two, "bind --emitter jet --field lifetime --to 'mix(0.2, 1.5, throttle)'", "at most 1.5; a second is 1000"),
        (two, "bind --emitter jet --field color --to '(255, 128, 0) * throttle'", "from 0 to 1"),
        (two, "bind --emitter jet --field color --to at", "from 0 to 1"),
        (two, "bind --emitter jet --field position --to 'mix(at, tint, throttle)'", "is not a colour"),
        (two, "bind --emitter jet --field speed --to '1 + at.z'", ".z is always 0"),
        (three, "bind --emitter jet --field position --to 'mix(at, (9, 9), throttle)'", "has a z of 0"),
        (two, "bind --emitter glow --field position --to at", "--attached"),
        (two, "set-forces --emitter jet --wind 0,5", "in place of the global wind-x"),
        (two, "bind --emitter jet --field wind-y --to throttle", "in place of the global wind-x"),
        (two, "unbind --field wind; add-param --name throttle --default 0.5 --min 0", "no longer has --max 1"),
        (three, "bind --emitter jet --field position --to 'at + (0, 9 * throttle)'", ""),
        (two, "bind --emitter jet --field speed --to '9 * tint.b + length(tint)'", ""),
        (two, "bind --emitter jet --field color --to 'tint * 2'", ""),
        (two, "set-forces --emitter jet --drag 1", ""),
    ] {
        let mut bench = Bench::new(dimensions, &start);
        bench.run(command);
        let warnings = bench.warnings();
        assert_eq!(warnings.is_empty(), warning.is_empty(), "{command}: {warnings}");
        assert_holds(warnings, warning);
    }
}

#[test]
fn an_effect_is_recoloured_wherever_its_colour_comes_from() {
    let start = format!("{JET}; add-param --name tint --type color --default '#f00'");
    for to in ["tint", "mix(#000, #f00, throttle)", "throttle", "mix(tint, #fff, throttle)"] {
        let mut bench = Bench::planar(&format!("{start}; bind --emitter jet --field color --to '{to}'"));
        bench.run("transform --color '#0080ff'");
        let [r, g, b] = bench.particles("jet", 300.0)[0].color;
        assert!(r < 0.02 && (g - 0.5).abs() < 0.02 && b > 0.98, "{to} gives {r}, {g}, {b}");
    }
    let mut bench = Bench::planar(&format!("{start}; bind --emitter jet --field color --to tint"));
    let said = bench.run("copy-emitter --name jet --to twin; transform --emitter jet --color '#0080ff'");
    assert_holds(said, "the colours of parameters stay");
    assert_eq!(bench.particles("jet", 300.0)[0].color, [1.0, 0.0, 0.0]);
}

#[test]
fn a_driven_glow_stays_steady_in_a_longer_loop() {
    let mut bench = Bench::planar(&format!("{JET}; set-timeline --loop true; recipe thruster"));
    let system = bench.system();
    assert_eq!(system.emitter("glow").unwrap().lifetime_ms, f64::from(*system.duration_ms));
}
