//! Pictures of particle effects: stills, GIFs, APNGs, contact sheets and flipbooks.
//!
//! A [`Preview`] plays an effect, frames it with a camera, and hands each frame's draw list to a [`Backend`].
//! [`Software`] is the back end that needs no driver.
//!
//! ```
//! use particle_core::Effect;
//! use particle_render::{Options, Preview, Software, Sprites};
//!
//! let effect = Effect::from_json(r#"{
//!     "dimensions": 2, "field": {"width": 64, "height": 64}, "durationMs": 500, "fps": 30, "loop": false,
//!     "emitters": []}"#)?;
//! let (sprites, _problems) = Sprites::load(&effect, ".".as_ref());
//! let preview = Preview::new(&effect, &sprites, Options::default());
//!
//! let still = preview.still(&mut Software::default(), 3)?;
//! assert_eq!((still.width, still.height), (512, 512));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backend;
mod bake;
mod camera;
mod effort;
mod encode;
#[doc(hidden)]
pub mod engine;
mod error;
mod finish;
mod frames;
mod guides;
mod hull;
mod image;
mod options;
mod picture;
mod pipeline;
mod playback;
mod preview;
mod sheet;
mod software;
mod sprites;
mod srgb;
mod survey;
mod text;

pub use backend::Backend;
pub use bake::{BakeOptions, Baked, Flipbook};
pub use effort::{Effort, Job};
pub use error::Error;
pub use frames::Frames;
pub use image::Image;
#[doc(hidden)]
pub use options::SheetOptions;
pub use options::{Angle, Options};
pub use preview::Preview;
#[doc(hidden)]
pub use sheet::{Exhibit, Sweep, catalogue};
pub use software::Software;
#[doc(hidden)]
pub use sprites::packed;
pub use sprites::{SpriteProblem, Sprites, read_mesh, read_mesh_files, read_picture};

/// The longest side of a frame or a sprite, in pixels.
pub const MAX_SIDE: u32 = 4096;
/// The longest side of a baked sheet, in pixels.
pub const MAX_SHEET_SIDE: u32 = 16_384;
