//! Pictures that stay in memory.

use crate::arrays::Memory;
use crate::error::Result;
use particle_render::{Image, Software};
use pyo3::prelude::*;

/// A picture's rows and columns, and its RGBA.
type Pixels = (u32, u32, Memory);

fn pixels(image: Image) -> Pixels {
    (image.height, image.width, Memory::new(image.rgba))
}

#[pyclass(frozen)]
pub struct Preview(pub particle_render::Preview);

#[pymethods]
impl Preview {
    fn fullest_frame(&self, py: Python) -> u32 {
        py.detach(|| self.0.fullest_frame())
    }

    fn still(&self, py: Python, frame: u32) -> Result<Pixels> {
        Ok(pixels(py.detach(|| self.0.still(&mut Software::default(), frame))?))
    }

    fn still_at(&self, py: Python, time_ms: f64) -> Result<Pixels> {
        Ok(pixels(py.detach(|| self.0.still_at(&mut Software::default(), time_ms))?))
    }

    /// The number of square frames, and their RGBA.
    fn frames(&self, py: Python) -> Result<(u32, Memory)> {
        Ok((self.0.frames().count(), Memory::new(py.detach(|| self.0.all_pixels(&Software::default()))?)))
    }

    fn sheet(&self, py: Python) -> Result<Pixels> {
        Ok(pixels(py.detach(|| self.0.sheet(&mut Software::default()))?))
    }

    fn png(&self, py: Python) -> Result<Vec<u8>> {
        py.detach(|| Ok(self.0.still(&mut Software::default(), self.0.fullest_frame())?.to_png()))
    }

    fn gif(&self, py: Python) -> Result<Vec<u8>> {
        let mut gif = Vec::new();
        py.detach(|| self.0.write_gif(&mut Software::default(), &mut gif, &|_, _| {}))?;
        Ok(gif)
    }
}
