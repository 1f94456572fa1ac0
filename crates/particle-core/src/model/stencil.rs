use crate::limits;
use crate::table::{FieldType, Kind};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A small picture that particles are born from. It is kept in the document, so that a play depends on no other file.
///
/// It is written `COLUMNSxROWS:BASE64`. The bytes are in rows from the top: straight RGBA, or just the alphas if the
/// picture is white.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Stencil {
    size: [usize; 2],
    pixels: Vec<[u8; 4]>,
}

/// Why some text or pixels are not a stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StencilError {
    /// It is not of the written form.
    #[error("is not a picture of the form COLUMNSxROWS:BASE64; give add-emitter --image a PNG to make one")]
    Malformed,
    /// It has no pixels or too many, or not as many as its size says.
    #[error("must have one or four bytes for each of 1 to {} pixels; make it again with --image", limits::STENCIL)]
    Size,
    /// It is clear all over.
    #[error("is clear all over, so nothing could be born from it; use a picture with some opaque pixels")]
    Clear,
}

impl Stencil {
    /// `pixels` are straight RGBA, in rows from the top.
    pub fn new(size: [usize; 2], pixels: Vec<[u8; 4]>) -> Result<Self, StencilError> {
        if size[0].checked_mul(size[1]) != Some(pixels.len()) || !(1..=limits::STENCIL).contains(&pixels.len()) {
            return Err(StencilError::Size);
        }
        if pixels.iter().all(|pixel| pixel[3] == 0) {
            return Err(StencilError::Clear);
        }
        Ok(Self { size, pixels })
    }

    /// Its columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Straight RGBA, in rows from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl FromStr for Stencil {
    type Err = StencilError;

    fn from_str(text: &str) -> Result<Self, StencilError> {
        let (size, bytes) = split_sized(text).ok_or(StencilError::Malformed)?;
        if size[0].checked_mul(size[1]) == Some(bytes.len()) {
            return Self::new(size, bytes.iter().map(|&alpha| [255, 255, 255, alpha]).collect());
        }
        match bytes.as_chunks() {
            (pixels, []) => Self::new(size, pixels.to_vec()),
            _ => Err(StencilError::Size),
        }
    }
}

/// The two numbers and the bytes of `AxB:BASE64`.
pub(super) fn split_sized(text: &str) -> Option<([usize; 2], Vec<u8>)> {
    let (size, encoded) = text.split_once(':')?;
    let (first, second) = size.split_once('x')?;
    Some(([first.parse().ok()?, second.parse().ok()?], BASE64_STANDARD.decode(encoded).ok()?))
}

impl fmt::Display for Stencil {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_white = self.pixels.iter().all(|pixel| pixel[..3] == [255; 3]);
        let bytes = if is_white { self.pixels.iter().map(|pixel| pixel[3]).collect() } else { self.pixels.concat() };
        write!(f, "{}x{}:{}", self.size[0], self.size[1], BASE64_STANDARD.encode(bytes))
    }
}

impl TryFrom<String> for Stencil {
    type Error = StencilError;

    fn try_from(text: String) -> Result<Self, StencilError> {
        text.parse()
    }
}

impl From<Stencil> for String {
    fn from(stencil: Stencil) -> String {
        stencil.to_string()
    }
}

impl FieldType for Stencil {
    const KIND: Kind = Kind::Text;
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Stencil {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Stencil".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "pattern": r"^[0-9]+x[0-9]+:[A-Za-z0-9+/]+={0,2}$"})
    }
}
