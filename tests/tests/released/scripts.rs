//! Runs the frozen shell scripts.

use particle_tests::{Studio, root};

fn run(release: &str, studio: Studio) {
    let script = root().join("tests/released").join(release).join("commands.sh");
    let script = shlex::try_quote(script.to_str().unwrap()).unwrap();
    studio.shell(&format!("bash {script} {}", studio.tool)).exits(0).says("passed");
}

#[test]
fn a_script_for_0_1_runs_on_particle_2d() {
    run("0.1", Studio::planar());
}

#[test]
fn a_script_for_0_1_runs_on_particle_3d() {
    run("0.1", Studio::spatial());
}
