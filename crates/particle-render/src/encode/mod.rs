//! Writes frames as files.

mod gif;
mod histogram;
mod palette;
mod png;
mod timing;

pub use png::Image;
