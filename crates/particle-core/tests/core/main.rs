//! The core, through its public API. One binary with a module for each topic, which links faster than many.

mod assets;
mod attraction;
mod bounded;
mod budget;
mod cases;
mod colliders;
mod curves;
mod decals;
mod documents;
mod drawing;
mod emission;
mod forces;
mod generate;
mod links;
mod looks;
mod operations;
mod orbits;
mod paths;
mod playback;
mod properties;
mod resting;
mod seeking;
mod shapes;
mod splashes;
mod support;
mod sway;
