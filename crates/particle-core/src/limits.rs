//! The largest inputs that are accepted.

/// Particles alive at once, unless a caller sets another cap.
pub const PARTICLES: u32 = 10_000;
/// The most that the tools let that be raised to.
pub const BUDGET: u32 = 4_000_000;
/// Emitters in a system.
pub const EMITTERS: usize = 256;
/// Sub-emitter links in a system.
pub const LINKS: usize = 1024;
/// Keys in a curve, gradient, palette or path.
pub const KEYS: usize = 256;
/// Colliders, and attractors, in one set of forces.
pub const SOLIDS: usize = 16;
/// A duration or lifetime, in ms.
pub const TIME_MS: f64 = 600_000.0;
/// Frames a second.
pub const FPS: u32 = 240;
/// Births a second from one emitter.
pub const RATE: f64 = 1_000_000.0;
/// The last generation of sub-emitted particles; top-level particles are generation 0.
pub const GENERATION: u8 = 4;
/// The largest integer that survives a trip through a JavaScript number.
pub const SEED: u64 = (1 << 53) - 1;
/// Stops in a material's ramp.
pub const RAMP_STOPS: usize = 8;
/// Repeats of a sprite or a map, across a quad or in a second.
pub const REPEATS: f64 = 1000.0;
/// Forks on a beam.
pub const FORKS: u32 = 16;
/// Pixels in the picture that an emitter's particles are born from.
pub const STENCIL: usize = 16_384;
/// Triangles in the mesh that an emitter's particles are born from.
pub const SHAPE_TRIANGLES: usize = 8192;
/// Triangles in a mesh that is drawn.
pub const MESH_TRIANGLES: usize = 100_000;
/// Triangles in all the meshes that are alive at once.
pub const TRIANGLES: u64 = 2_000_000;
/// Lights that shine at once.
pub const LIGHTS: usize = 8;
/// Parameters in a system.
pub const PARAMS: usize = 48;
/// Bindings on an emitter, and on the global forces.
pub const BINDINGS: usize = 64;
/// Bytes in an expression.
pub const EXPRESSION_LENGTH: usize = 1000;
/// Numbers, names, operators and calls in an expression.
pub const EXPRESSION_PARTS: usize = 200;
/// How deep an expression's brackets, calls and minus signs may nest.
pub const EXPRESSION_DEPTH: usize = 24;
/// Colliders that a game gives a play.
pub const WORLD_COLLIDERS: usize = 64;
/// Samples in a height field or a depth image.
pub const SURFACE_SAMPLES: usize = 1 << 24;
/// Events that one step reports.
pub const EVENTS: usize = 1 << 20;
