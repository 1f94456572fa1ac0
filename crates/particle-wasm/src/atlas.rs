//! Laying pictures out in one texture, whose pixels JavaScript keeps.

use crate::Port;
use particle_core::atlas::Atlas;

/// Makes room for the places that the next call reads.
#[unsafe(no_mangle)]
pub extern "C" fn port_places(port: &mut Port, floats: usize) -> *mut f32 {
    port.places.resize(floats, 0.0);
    port.places.as_mut_ptr()
}

/// Lays out pictures. The places are 6 floats for each, of which the third and fourth are its width and height. Its left and
/// top are written before those, and after them the size of the rectangle that also holds its mip levels. Results: the
/// atlas's width and height.
#[unsafe(no_mangle)]
pub extern "C" fn atlas_pack(port: &mut Port) {
    let entries = port.places.as_chunks_mut::<6>().0;
    let sizes: Vec<_> = entries.iter().map(|entry| [entry[2] as u32, entry[3] as u32]).collect();
    let atlas = Atlas::pack(&sizes);
    for (entry, place) in entries.iter_mut().zip(atlas.places()) {
        *entry = bytemuck::cast([place.corner, place.size, place.extent()].map(|pair| pair.map(|side| side as f32)));
    }
    port.answer(atlas.size().map(|side| side as usize));
}

/// Answers with the texels of such a rectangle, for the straight RGBA in the bytes.
#[unsafe(no_mangle)]
pub extern "C" fn atlas_paint(port: &mut Port, width: u32, height: u32) {
    let atlas = Atlas::pack(&[[width, height]]);
    let mut texels = vec![[0; 4]; atlas.size().iter().product::<u32>() as usize];
    atlas.paint(0, port.bytes.as_chunks().0, &mut texels);
    port.answer_bytes(texels.into_flattened());
}
