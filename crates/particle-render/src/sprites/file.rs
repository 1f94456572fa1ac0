//! Reads a picture that may be damaged, too large, or not a file at all.

use super::PIXEL_BUDGET;
use crate::MAX_SIDE;
use image::codecs::png::PngDecoder;
use image::{ImageDecoder, ImageResult, Limits};
use particle_core::Builtin;
use particle_core::asset::NameError;
use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

#[derive(Debug, thiserror::Error)]
pub(super) enum LoadError {
    #[error("there is no file {0:?}; put a PNG there, or name a built-in sprite: {names}", names = builtin_names())]
    Missing(PathBuf),
    #[error("its sprite's name {0}")]
    Name(#[from] NameError),
    #[error("{0:?} is not an ordinary file; put a PNG there")]
    NotAFile(PathBuf),
    #[error("{0:?} cannot be opened ({1}); check its permissions")]
    Unreadable(PathBuf, std::io::Error),
    #[error("{0:?} is not a whole PNG ({1}); save it again as a PNG")]
    Damaged(PathBuf, String),
    #[error("{0:?} is {1}x{2} pixels, past the limit of {MAX_SIDE} on a side; scale it down")]
    TooLarge(PathBuf, u32, u32),
    #[error("{0:?} takes the effect's sprites past the limit of {PIXEL_BUDGET} pixels in all; scale some down")]
    OverBudget(PathBuf),
}

fn builtin_names() -> String {
    Builtin::ALL.iter().map(|entry| entry.0).collect::<Vec<_>>().join(", ")
}

/// The most that the decoder may allocate for itself, as for a colour profile or a comment.
const DECODER_BYTES: u64 = 64 << 20;

/// A size, and its straight RGBA.
pub(super) type Texels = ([u32; 2], Vec<u32>);

/// The size that a PNG claims, or `None` for any other file. The decoder tells it only once it reaches the pixels.
pub(super) fn claimed_size(mut file: impl Read + Seek) -> Option<[u32; 2]> {
    let mut header = [[0; 4]; 6];
    let is_read = file.read_exact(header.as_flattened_mut()).is_ok();
    file.rewind().ok()?;
    let is_png = is_read && header.as_flattened().starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR");
    is_png.then(|| [header[4], header[5]].map(u32::from_be_bytes))
}

/// `path` must be an ordinary file, since opening a FIFO would wait for a writer.
pub(super) fn read(path: &Path, budget: &mut u64) -> Result<Texels, LoadError> {
    let file = File::open(path).map_err(|error| LoadError::Unreadable(path.into(), error))?;
    read_from(BufReader::new(file), path, budget)
}

/// Takes the picture's pixels out of `budget` before it allocates them. `path` is only for messages.
pub(super) fn read_from(mut file: impl BufRead + Seek, path: &Path, budget: &mut u64) -> Result<Texels, LoadError> {
    let [width, height] = claimed_size(&mut file).unwrap_or_default();
    if width.max(height) > MAX_SIDE {
        return Err(LoadError::TooLarge(path.into(), width, height));
    }
    *budget = budget.checked_sub((width * height).into()).ok_or_else(|| LoadError::OverBudget(path.into()))?;

    let texels = decode_png(file, [width, height]);
    Ok(([width, height], texels.map_err(|cause| LoadError::Damaged(path.into(), cause))?))
}

/// Gives the straight RGBA, or the cause of the damage. The decoder is held to the size that has been paid for.
pub(super) fn decode_png(file: impl BufRead + Seek, [width, height]: [u32; 2]) -> Result<Vec<u32>, String> {
    let mut limits = Limits::no_limits();
    limits.max_image_width = Some(width);
    limits.max_image_height = Some(height);
    limits.max_alloc = Some(DECODER_BYTES);
    PngDecoder::with_limits(file, limits)
        .and_then(decode)
        .map_err(|error| error.source().map_or_else(|| error.to_string(), ToString::to_string))
}

/// The same for a JPEG. The image crate wraps this decoder too, but would hold a second copy of the file.
pub(super) fn decode_jpeg(file: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u32>, String> {
    let [width, height] = [width as usize, height as usize];
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(width).set_max_height(height);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    let mut texels = vec![0_u32; width * height];
    let bytes = bytemuck::cast_slice_mut(&mut texels);
    decoder.decode_into(&mut bytes[..width * height * 3]).map_err(|error| error.to_string())?;
    widen(bytes, width * height, 3);
    Ok(texels)
}

/// Converts in place, where `DynamicImage::into_rgba8` would hold two copies.
fn decode(decoder: impl ImageDecoder) -> ImageResult<Vec<u32>> {
    let channels = usize::from(decoder.color_type().channel_count());
    let length = decoder.total_bytes() as usize;
    let count = length / usize::from(decoder.color_type().bytes_per_pixel());
    let mut texels = vec![0_u32; count.max(length.div_ceil(4))];
    let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut texels);
    decoder.read_image(&mut bytes[..length])?;

    if length > count * channels {
        for index in 0..count * channels {
            bytes[index] = (u16::from_ne_bytes([bytes[index * 2], bytes[index * 2 + 1]]) >> 8) as u8;
        }
    }
    widen(bytes, count, channels);
    texels.truncate(count);
    texels.shrink_to_fit();
    Ok(texels)
}

/// Turns `count` pixels of this many channels into RGBA.
fn widen(bytes: &mut [u8], count: usize, channels: usize) {
    // From the end, so that no pixel is overwritten before it is widened.
    for index in (0..count).rev() {
        let rgba = match bytes[index * channels..][..channels] {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b] => [r, g, b, 255],
            _ => break,
        };
        bytes[index * 4..][..4].copy_from_slice(&rgba);
    }
}
