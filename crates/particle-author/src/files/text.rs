//! Text files as people really save them.

use crate::error::{Error, Result};
use particle_core::text::decode as decode_exactly;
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
    let text = bytes.map_err(|error| error.to_string()).and_then(decode_exactly);
    text.map_err(|cause| Error::bad_file(format!("{name}: cannot be read: {cause}")))
}

/// Decodes as `decode_exactly` does, and makes every line end in `\n`.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let text = decode_exactly(bytes).map_err(Error::bad_file)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
