//! Writes frames as files.

mod dither;
mod gif;
mod histogram;
mod lzw;
mod palette;
mod png;
mod stream;
mod timing;

pub(crate) use stream::stream_png;
pub(crate) use timing::{ApngTiming, GifTiming};
