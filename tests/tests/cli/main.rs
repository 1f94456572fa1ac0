//! The real binaries, end to end.

mod authoring;
mod beams;
mod budget;
mod compatibility;
mod diagnose;
mod diagnose_scenes;
mod export;
mod forces;
#[cfg(unix)]
mod guide;
mod inputs;
mod keeping;
mod layers;
mod lights;
mod live;
#[cfg(unix)]
mod manual;
mod materials;
mod meshes;
mod notes;
mod params;
mod pictures;
mod recipes;
mod rendering;
mod repeats;
mod revising;
#[cfg(unix)]
mod safety;
mod scenes;
mod scripts;
mod sheets;
mod simulators;
mod sizes;
mod sprites;
mod undoing;
mod validating;

/// A small effect that draws no warnings.
const SPARKS: &str = "
    add-emitter --name sparks --burst 40 --lifetime 900 --speed 14 --speed-spread 6 --cone-angle 360
    set-particle --emitter sparks --opacity-to 0 --color-gradient '#fff,#f80'";

/// A studio for each binary, holding [`SPARKS`].
fn with_sparks() -> [particle_tests::Studio; 2] {
    particle_tests::Studio::both().map(|studio| {
        studio.apply(SPARKS);
        studio
    })
}
