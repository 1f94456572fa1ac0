//! The core, through its public API. One binary with a module for each topic, which links faster than many.

mod assets;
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
mod playback;
mod properties;
mod shapes;
mod support;
