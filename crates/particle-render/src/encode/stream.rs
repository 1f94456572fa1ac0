//! Writes a PNG a row at a time.

use super::png::to_io_error;
use crate::Error;
use crate::image::png_encoder;
use std::cell::RefCell;
use std::io::{self, Write};

/// The bytes in each `IDAT` chunk.
const CHUNK: usize = 1 << 16;

/// Writes a PNG of the straight RGBA that `draw` writes, in rows from the top.
pub(crate) fn stream_png<T>(
    out: &mut dyn Write,
    size: [u32; 2],
    draw: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let buffer = RefCell::new(Vec::new());
    let mut writer = png_encoder(Buffer(&buffer), size).write_header().map_err(to_io_error)?;
    let mut stream = writer.stream_writer_with_size(CHUNK).map_err(to_io_error)?;
    let drawn = draw(&mut Rows { stream: &mut stream, buffer: &buffer, out })?;
    stream.finish().map_err(to_io_error)?;
    writer.finish().map_err(to_io_error)?;
    out.write_all(&buffer.borrow())?;
    Ok(drawn)
}

/// The encoder writes to memory, because its compressor panics on some failed writes and drops others.
struct Buffer<'a>(&'a RefCell<Vec<u8>>);

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Encodes pixels, and passes on what the encoder has put in the buffer.
struct Rows<'a> {
    stream: &'a mut dyn Write,
    buffer: &'a RefCell<Vec<u8>>,
    out: &'a mut dyn Write,
}

impl Write for Rows<'_> {
    fn write(&mut self, pixels: &[u8]) -> io::Result<usize> {
        let taken = self.stream.write(pixels)?;
        self.out.write_all(self.buffer.borrow_mut().drain(..).as_slice())?;
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
