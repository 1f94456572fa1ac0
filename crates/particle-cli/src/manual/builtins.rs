//! The built-in sprites, maps and meshes, in words.

use super::wrapped;
use particle_author::Dimensions;
use particle_core::Builtin;
use particle_core::mesh::Mesh;

/// One kind of built-in.
pub struct Family {
    pub name: &'static str,
    /// How they are used, as a flag of `set-particle`.
    pub flag: &'static str,
    /// Each one's name and description.
    pub members: Vec<(&'static str, &'static str)>,
}

const LIGHTS: &str = "Lights";
const SOLIDS: &str = "Solids";
const WISPS: &str = "Wisps";
const SHEETS: &str = "Sheets of 16 cells";
const BANDS: &str = "Bands, for trails, strips and beams";
const MAPS: &str = "Maps, for --erode-map; as sprites they fill their quad";

/// Its family, and a few words.
fn describe(sprite: Builtin) -> (&'static str, &'static str) {
    match sprite {
        Builtin::Soft => (LIGHTS, "a round glow"),
        Builtin::Spark => (LIGHTS, "the twinkle, a glint with four rays"),
        Builtin::Burst => (LIGHTS, "a hard, spiky flash, as in a comic"),
        Builtin::Ring => (LIGHTS, "a thin hoop, for shockwaves"),
        Builtin::Circle => (SOLIDS, "a hard disc"),
        Builtin::Square => (SOLIDS, "for confetti and chips"),
        Builtin::Star => (SOLIDS, "five flat points, as on a flag; not a twinkle"),
        Builtin::Plus => (SOLIDS, "a healer's cross"),
        Builtin::Hexagon => (SOLIDS, "with a bright border"),
        Builtin::Crescent => (SOLIDS, "a horseshoe that bulges upwards; for waves"),
        Builtin::Shard => (SOLIDS, "a faceted splinter"),
        Builtin::Droplet => (SOLIDS, "a drop, point up"),
        Builtin::Leaf => (SOLIDS, "veined, point up; or a petal"),
        Builtin::Bubble => (SOLIDS, "a clear rim with a glint"),
        Builtin::Smoke => (WISPS, "a ragged puff"),
        Builtin::Flame => (WISPS, "a forked tongue, point up"),
        Builtin::Billow => (SHEETS, "a rolling, lit puff that plays over life"),
        Builtin::PixelPuff => (SHEETS, "a pixel-art puff that swells and breaks up"),
        Builtin::Runes => (SHEETS, "glyphs, one for each particle"),
        Builtin::Ribbon => (BANDS, "bright along its middle"),
        Builtin::Blade => (BANDS, "a sword's sweep, for a clockwise swing"),
        Builtin::Noise => (MAPS, "swirling clouds"),
        Builtin::Cells => (MAPS, "round holes"),
        Builtin::Streaks => (MAPS, "upright fibres"),
        _ => (SOLIDS, ""),
    }
}

pub fn sprites() -> Vec<Family> {
    let family = |name| {
        let described = Builtin::ALL.iter().map(|&(name, sprite)| (name, describe(sprite)));
        let members = described.filter(|(_, (family, _))| *family == name).map(|(name, (_, words))| (name, words));
        Family { name, flag: "--sprite", members: members.collect() }
    };
    [LIGHTS, SOLIDS, WISPS, SHEETS, BANDS, MAPS].map(family).into()
}

/// With the meshes, in 3D.
pub fn all(dimensions: Dimensions) -> Vec<Family> {
    let meshes = Family { name: "Meshes", flag: "--mesh", members: Mesh::builtins().collect() };
    sprites().into_iter().chain((!dimensions.is_planar()).then_some(meshes)).collect()
}

pub fn listing(families: &[Family]) -> String {
    let lines = |family: &Family| {
        let members = family.members.iter().map(|(name, words)| format!("{name} ({words})"));
        wrapped(&format!("  {}: ", family.name), members, ", ", 4)
    };
    families.iter().map(lines).collect()
}
