//! Checks that bytes are a PNG or a JPEG, without decoding them.

use crate::limits;

/// How a picture is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// PNG.
    Png,
    /// JPEG.
    Jpeg,
}

/// An encoded picture that is within the limits, though its pixels may be damaged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// How it is encoded.
    pub format: PictureFormat,
    /// The width and height that it claims.
    pub size: [u32; 2],
    /// Whether its material ignores its alpha, so that each pixel is to be made opaque.
    pub is_opaque: bool,
    /// Its file, less the metadata, such as a colour profile or an orientation, which only some decoders would apply.
    pub bytes: Vec<u8>,
}

/// Why a picture is not shown. Its message follows the picture's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PictureFault {
    #[error("does not exist; copy it in (in Blender, export OBJ with Path Mode: Copy, or glTF as .glb)")]
    Missing,
    #[error(
        "is neither a PNG nor a JPEG; save it as one (for WebP or KTX2 in a glTF file, export from Blender with \
         Images: Automatic or JPEG)"
    )]
    Format,
    #[error("is not a whole picture; save it again")]
    Damaged,
    #[error("is {0}x{1} pixels, past the limit of {side} on a side; scale it down", side = limits::SIDE)]
    TooLarge(u32, u32),
    #[error(
        "takes the effect's pictures past the limit of {} pixels or {} MiB in all; scale some down",
        limits::PIXELS,
        limits::BYTES >> 20
    )]
    OverBudget,
}

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG_SIGNATURE: &[u8] = b"\xff\xd8";

impl Picture {
    pub(crate) fn new(file: &[u8], is_opaque: bool) -> Result<Self, PictureFault> {
        let (format, found) = if let Some(chunks) = file.strip_prefix(PNG_SIGNATURE) {
            (PictureFormat::Png, png(chunks))
        } else if let Some(segments) = file.strip_prefix(JPEG_SIGNATURE) {
            (PictureFormat::Jpeg, jpeg(segments))
        } else {
            return Err(PictureFault::Format);
        };
        match found.ok_or(PictureFault::Damaged)? {
            ([0, _] | [_, 0], _) => Err(PictureFault::Damaged),
            ([width, height], _) if width.max(height) > limits::SIDE => Err(PictureFault::TooLarge(width, height)),
            (size, bytes) => Ok(Self { format, size, is_opaque, bytes }),
        }
    }
}

/// The big-endian number in these bytes of `bytes`.
fn number(bytes: &[u8], offset: usize, length: usize) -> Option<u32> {
    Some(bytes.get(offset..offset + length)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
}

/// The size, and a file of only the chunks that hold the picture.
fn png(mut chunks: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
    let header = chunks.strip_prefix(b"\0\0\0\x0dIHDR")?;
    let size = [number(header, 0, 4)?, number(header, 4, 4)?];
    let mut kept = PNG_SIGNATURE.to_vec();
    loop {
        let length = number(chunks, 0, 4)?.checked_add(12)?;
        let chunk = chunks.split_off(..length as usize)?;
        let kind = &chunk[4..8];
        if matches!(kind, b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"IEND") {
            kept.extend(chunk);
        }
        if kind == b"IEND" {
            return Some((size, kept));
        }
    }
}

/// The size, and a file with no comments or applications' segments but for the two that say what the channels are.
fn jpeg(mut segments: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: &[u8] = b"\xff\xd9";
    let mut size = None;
    let mut kept = JPEG_SIGNATURE.to_vec();
    loop {
        let [0xff, marker, ..] = *segments else { return None };
        if marker == 0xff {
            segments = &segments[1..];
            continue;
        }
        if marker == START_OF_SCAN {
            let end = segments.windows(END_OF_IMAGE.len()).rposition(|pair| pair == END_OF_IMAGE)?;
            kept.extend(&segments[..end + END_OF_IMAGE.len()]);
            return Some((size?, kept));
        }
        let length = number(segments, 2, 2)? as usize + 2;
        let segment = segments.split_off(..length)?;
        let is_frame = matches!(marker, 0xc0..=0xcf) && !matches!(marker, 0xc4 | 0xc8 | 0xcc);
        if is_frame && size.replace([number(segment, 7, 2)?, number(segment, 5, 2)?]).is_some() {
            return None;
        }
        if !matches!(marker, 0xe1..=0xed | 0xef | 0xfe) {
            kept.extend(segment);
        }
    }
}
