//! The WGSL of the compute simulator, which follows the structs that the core declares.

macro_rules! files {
    ($folder:literal: $($name:literal),*) => { concat!($(include_str!(concat!($folder, "/", $name, ".wgsl"))),*) };
}

/// These write to no buffer, so a vertex stage can have them too. The web's build takes all that is in each folder.
const READERS: &str =
    files!("wgsl/readers": "numbers", "random", "storage", "obstacles", "solids", "appearance", "orientation", "items");
const MOTION: &str = files!("wgsl/kernels": "turbulence", "attraction", "forces", "support", "flight", "moving");
const OTHER_KERNELS: &str = files!("wgsl/kernels": "shapes", "launch", "children", "sort", "output");

pub(super) const SCENE_DEPTH: &str = files!("wgsl": "scene_depth");

/// The module that has every [`Kernel`](particle_core::offload::Kernel).
pub(crate) fn kernels() -> String {
    particle_core::offload::declarations() + READERS + MOTION + OTHER_KERNELS
}

/// What a vertex stage adds to table.wgsl, to draw the particles that are on the device.
pub(crate) fn vertices() -> String {
    particle_core::offload::declarations() + READERS + files!("wgsl": "vertices")
}
