//! Every public item, field, variant, function and trait implementation, as rustdoc listed them. To compile is to pass.
//!
//! A pattern has `..` or `_` only where the release required it, so a new field or variant on any other type fails.

#![allow(dead_code)]

/// Compiles only if the type has these traits.
macro_rules! implements {
    ($subject:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: ?Sized + $($bounds)+>() {}
            check::<$subject>()
        };
    };
}

mod model;
mod pictures;
mod simulator;

use bytemuck::{Pod, Zeroable};
use particle_cli::{OpenGpu, main_2d, main_3d};
use particle_core::model::{
    Attractor, Blend, Bounds, Collider, ColliderShape, Color, ColorError, ColorStop, Curve, Emission, Emitter, Event,
    Extent, Falloff, Field, Forces, Interp, Key, Link, Look, On, PathKey, Plane, Shape, System, Trigger, Turbulence,
    Vector, Whole,
};
use particle_core::ops::{ApplyError, Operation};
use particle_core::{
    Batch, Builtin, DrawList, Effect, Error as CoreError, Particle, PlayOptions, Pose, Problem, Projection, Quad, Seed,
    Simulator, Sprite, View, project,
};
use particle_gpu::{Error as GpuError, Gpu};
use particle_render::backend::{NEAR, Region, Scene, Texture, VAST};
use particle_render::{
    Angle, Backend, BakeOptions, Baked, Error as RenderError, Frames, Image, MAX_SHEET_SIDE, MAX_SIDE, Options,
    Preview, Software, SpriteProblem, Sprites,
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::{Debug, Display};
use std::io::Write;
use std::num::NonZero;
use std::ops::{Deref, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;

trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

trait Value: Clone + Debug + PartialEq {}
impl<T: Clone + Debug + PartialEq> Value for T {}

trait Stored: Serialize + DeserializeOwned + JsonSchema {}
impl<T: Serialize + DeserializeOwned + JsonSchema> Stored for T {}

/// Compiles only if the value has this type.
fn is<T>(_: T) {}
