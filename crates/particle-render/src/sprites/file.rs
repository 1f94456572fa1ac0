//! Reads a PNG that may be damaged, too large, or not a file at all.

use super::{PIXEL_BUDGET, Texture};
use crate::MAX_SIDE;
use particle_core::Builtin;
use particle_core::asset::NameError;
use png::{DecodingError, Transformations};
use std::path::{Path, PathBuf};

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
    Damaged(PathBuf, DecodingError),
    #[error("{0:?} is {1}x{2} pixels, past the limit of {MAX_SIDE} on a side; scale it down")]
    TooLarge(PathBuf, u32, u32),
    #[error("{0:?} takes the effect's sprites past the limit of {PIXEL_BUDGET} pixels in all; scale some down")]
    OverBudget(PathBuf),
}

fn builtin_names() -> String {
    Builtin::ALL.iter().map(|entry| entry.0).collect::<Vec<_>>().join(", ")
}

/// `path` must be an ordinary file, since opening a FIFO would wait for a writer.
/// Takes the picture's pixels out of `budget` before it allocates them.
pub(super) fn read(path: &Path, budget: &mut u64) -> Result<Texture, LoadError> {
    let file = std::fs::File::open(path).map_err(|error| LoadError::Unreadable(path.into(), error))?;
    let damaged = |error| LoadError::Damaged(path.into(), error);
    let mut decoder = png::Decoder::new(std::io::BufReader::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_SIDE {
        return Err(LoadError::TooLarge(path.into(), width, height));
    }
    *budget = budget.checked_sub((width * height).into()).ok_or_else(|| LoadError::OverBudget(path.into()))?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut texels = vec![0_u32; (width * height) as usize];
    let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut texels);
    let channels = reader.next_frame(bytes).map_err(damaged)?.color_type.samples();
    // From the end, so that no pixel is overwritten before it is widened.
    for index in (0..bytes.len() / 4).rev() {
        let rgba = match bytes[index * channels..][..channels] {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b] => [r, g, b, 255],
            _ => break,
        };
        bytes[index * 4..][..4].copy_from_slice(&rgba);
    }
    Ok(Texture::new([width, height], texels))
}
