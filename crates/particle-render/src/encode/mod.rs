//! Writes frames as files.

mod dither;
mod gif;
mod histogram;
mod lzw;
mod palette;
mod png;
mod stream;
mod timing;

pub use png::Image;
pub(crate) use png::{decode as decode_png, encode as encode_png};
pub(crate) use stream::stream_png;
pub(crate) use timing::{ApngTiming, GifTiming};
