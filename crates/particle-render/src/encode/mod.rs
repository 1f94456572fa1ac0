//! Writes frames as files.

mod dither;
mod gif;
mod histogram;
mod lzw;
mod palette;
mod png;
mod timing;

pub use png::Image;
