use crate::{MAX_SHEET_SIDE, MAX_SIDE};

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A frame's width or height is out of range.
    #[error("a frame cannot be {0} pixels on a side; choose a size from 1 to the limit of {MAX_SIDE}")]
    FrameSize(u32),
    /// A flipbook was asked for with no frames or no columns.
    #[error("a flipbook needs at least one frame and one column")]
    NoCells,
    /// A flipbook's width and height, one of which is too long.
    #[error(
        "the sheet would be {0}x{1} pixels, past the limit of {MAX_SHEET_SIDE} on a side; use fewer or smaller \
         frames, or another number of columns"
    )]
    SheetSize(u64, u64),
    /// The width and height of a picture that there is no memory for.
    #[error("there is not enough memory for a picture of {0}x{1} pixels; choose a smaller size")]
    Memory(u32, u32),
    /// Bloom or linear blending was asked of a back end that has no [`draw_float`](crate::Backend::draw_float).
    #[error(
        "bloom and linear blending need float pixels, which this back end cannot draw; use the software rasterizer"
    )]
    NoFloatPixels,
    /// The back end failed.
    #[error(transparent)]
    Backend(Box<dyn std::error::Error + Send + Sync>),
}
