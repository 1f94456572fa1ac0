//! The one simulator behind `particle-2d`, `particle-3d` and the web runtime.
//!
//! A [`model::System`] is a `system.json` document. [`Effect::new`] checks it and compiles it once. Any number of
//! [`Simulator`]s play an effect, and each fills a [`DrawList`] of tinted, textured quads for a renderer.
//!
//! ```
//! use particle_core::{DrawList, Effect, PlayOptions, Simulator, View};
//!
//! let effect = Effect::from_json(r#"{
//!     "dimensions": 2, "field": {"width": 128, "height": 128}, "durationMs": 1000, "fps": 30, "loop": false,
//!     "emitters": [{"name": "pop", "shape": "point", "position": [64, 64, 0],
//!         "extent": {"radius": 1, "size": [1, 1, 0]}, "emission": {"mode": "burst", "count": 50, "atMs": 0},
//!         "lifetimeMs": 800, "speed": 40, "direction": [0, 1, 0], "coneAngle": 360}]}"#)?;
//! let mut simulator = Simulator::new(&effect, PlayOptions::default());
//! let mut list = DrawList::default();
//!
//! simulator.step(1000.0 / 60.0);
//! simulator.draw(&View::planar(4.0), &mut list);
//! assert_eq!(list.quads().len(), 50);
//! # Ok::<(), particle_core::Error>(())
//! ```
//!
//! The state at a time depends on the system, the seed, the inputs so far and that time alone. It is the same however
//! time is cut into steps, and bit for bit on native and WebAssembly builds.

pub mod asset;
pub mod atlas;
mod check;
mod draw;
mod effect;
#[doc(hidden)]
pub mod expr;
mod lighting;
pub mod limits;
mod math;
mod memory;
pub mod mesh;
pub mod model;
#[doc(hidden)]
pub mod mount;
mod noise;
pub mod ops;
mod order;
mod persist;
#[doc(hidden)]
pub mod program;
mod random;
mod records;
mod sim;
mod simd;
mod sprites;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod text;
mod threads;
mod transform;

pub use check::Error;
pub use draw::{Batch, DrawList, Faces, MeshBatch, MeshInstance, MeshPass, Quad, Shading, View};
#[doc(hidden)]
pub use draw::{batcher, bounds};
pub use effect::{
    DepthImage, Effect, HeightField, InputError, MaterialParams, ParamValue, Projection, Resolved, SurfaceError,
    project,
};
pub use lighting::{Daylight, PointLight};
pub use sim::{
    ColliderOptions, EmitOptions, EventKind, Particle, ParticleEvent, PlayOptions, Pose, Seed, Simulator, WorldCollider,
};
pub use sprites::{Builtin, Sprite};
pub use table::Problem;

/// The core's half of the compute simulator, for `particle-gpu` and `particle-wasm`. It may change in any release.
#[doc(hidden)]
pub mod offload {
    pub use crate::draw::offload::{Export, Frame};
    pub use crate::effect::export::Surface;
    pub use crate::records::declarations;
    pub use crate::sim::offload::{Command, JOB_BYTES, Kernel, Storage, Work, captured, hindrances};
}
