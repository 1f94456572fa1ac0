//! Height fields and depth images, which plays share.

use crate::Port;
use particle_core::{DepthImage, HeightField, limits};
use std::sync::Arc;

/// JavaScript's reference to one. Each play holds its own, so this one may be freed or refilled at any time.
#[derive(Default)]
pub enum Surface {
    /// It has not been filled.
    #[default]
    Empty,
    /// Ground.
    Heights(Arc<HeightField>),
    /// What a camera sees.
    Depths(Arc<DepthImage>),
}

/// Makes an empty surface.
#[unsafe(no_mangle)]
pub extern "C" fn surface_new() -> Box<Surface> {
    Box::default()
}

/// Frees a surface.
#[unsafe(no_mangle)]
pub extern "C" fn surface_free(_: Box<Surface>) {}

/// Makes room for the samples that the next call reads. If they are too many, returns null and answers with that.
#[unsafe(no_mangle)]
pub extern "C" fn port_samples(port: &mut Port, count: usize) -> *mut f32 {
    let most = limits::SURFACE_SAMPLES;
    if count > most {
        port.answer_bytes(format!("{count} samples are over the limit of {most}; give a coarser grid").into_bytes());
        return std::ptr::null_mut();
    }
    port.samples = vec![0.0; count];
    port.samples.as_mut_ptr()
}

/// Fills a surface with the samples. On failure, returns false and answers with the reason.
///
/// The slots are the columns (0) and the rows (1). For heights, the size (2) and a factor for them all (4) follow. For
/// depths, the thickness (2) and the projection (3) do.
#[unsafe(no_mangle)]
pub extern "C" fn surface_fill(port: &mut Port, surface: &mut Surface, is_depth: bool) -> bool {
    let mut samples = std::mem::take(&mut port.samples);
    let grid = [0, 1].map(|slot| port.slots[slot] as usize);
    let filled = if is_depth {
        DepthImage::new(samples, grid, port.floats(3), port.slots[2] as f32).map(Arc::new).map(Surface::Depths)
    } else {
        samples.iter_mut().for_each(|height| *height *= port.slots[4] as f32);
        HeightField::new(samples, grid, port.floats(2)).map(Arc::new).map(Surface::Heights)
    };
    port.explain(filled).map(|filled| *surface = filled).is_some()
}
