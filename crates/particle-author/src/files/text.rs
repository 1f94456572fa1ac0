//! Text files as people really save them.

use crate::error::{Error, Result, bail};
use std::io::{self, Read};
use std::path::Path;

/// The most bytes that are read from a file.
pub const LIMIT: u64 = 64 << 20;

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "it is over the limit of 64 MiB")
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    match file.metadata()?.len() {
        length if length > LIMIT => Err(too_large()),
        length => read_stream(file, length as usize),
    }
}

pub fn read_stream(stream: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected + 1);
    if stream.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 > LIMIT { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_script(path: &Path) -> Result<String> {
    script_text(&path.display().to_string(), read_bytes(path))
}

/// Decodes what was read of a script, which messages call `name`.
pub fn script_text(name: &str, bytes: io::Result<Vec<u8>>) -> Result<String> {
    let text = bytes
        .map_err(|error| error.to_string())
        .and_then(|bytes| decode_exactly(bytes).map_err(|error| error.to_string()));
    text.map_err(|cause| Error::bad_file(format!("{name}: cannot be read: {cause}")))
}

/// Decodes as `decode_exactly` does, and makes every line end in `\n`.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let text = decode_exactly(bytes)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Decodes UTF-8 or UTF-16, and drops a byte-order mark.
fn decode_exactly(bytes: Vec<u8>) -> Result<String> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => bail!("it is UTF-32; save it as UTF-8"),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            Error::bad_file(format!(
                "line {line} is not UTF-8 text; if it is in an older encoding, such as Latin-1, save it as UTF-8"
            ))
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect();
    text.filter(|_| rest.is_empty()).ok_or_else(|| Error::bad_file("it starts as UTF-16 but is not; save it as UTF-8"))
}
