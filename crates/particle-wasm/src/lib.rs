//! `particle-core` behind a C ABI, for `web/runtime`, whose tests cover it. The ABI is private to that package.
//!
//! JavaScript holds each box as a pointer, passes it back as a reference, and frees it once. Anything larger than a
//! few numbers crosses through the [`Port`], so that neither side allocates for a call.

// Only for `no_mangle`: no function here dereferences a raw pointer.
#![allow(unsafe_code)]

mod atlas;
mod batch;
mod colliders;
mod compute;
mod draw;
mod effect;
mod events;
mod frame;
mod inputs;
mod mesh;
mod placing;
mod play;
mod streams;
mod surface;

use particle_core::{ColliderOptions, Particle, WorldCollider};

/// The memory that both sides read and write.
#[derive(Default)]
pub struct Port {
    /// A call's arguments, and then its results. Each function lists its own.
    slots: [f64; 32],
    /// Text, pixels or flags.
    bytes: Vec<u8>,
    particles: Vec<Particle>,
    /// Events or ids.
    numbers: Vec<f64>,
    ids: Vec<u64>,
    /// The heights or the depths of the next surface.
    samples: Vec<f32>,
    /// Where pictures are in an atlas.
    places: Vec<f32>,
    /// Those that the next play is given.
    colliders: Vec<WorldCollider>,
    collider_options: ColliderOptions,
}

impl Port {
    fn floats<const N: usize>(&self, first: usize) -> [f32; N] {
        std::array::from_fn(|index| self.slots[first + index] as f32)
    }

    /// None if the first is NaN, which stands for an argument that is left out.
    fn optional<const N: usize>(&self, first: usize) -> Option<[f32; N]> {
        (!self.slots[first].is_nan()).then(|| self.floats(first))
    }

    fn answer_floats(&mut self, first: usize, results: &[f32]) {
        self.slots[first..].iter_mut().zip(results).for_each(|(slot, &result)| *slot = result.into());
    }

    /// Answers with the message of an error.
    fn explain<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.answer_bytes(error.to_string().into_bytes())).ok()
    }

    fn answer<const N: usize>(&mut self, results: [usize; N]) {
        self.slots[..N].copy_from_slice(&results.map(|result| result as f64));
    }

    /// Results: the bytes' address and length.
    fn answer_bytes(&mut self, bytes: Vec<u8>) {
        self.bytes = bytes;
        self.answer(place(&self.bytes));
    }
}

/// An address and a number of items.
fn place<T>(items: &[T]) -> [usize; 2] {
    [address(items), items.len()]
}

fn address<T>(items: &[T]) -> usize {
    items.as_ptr().expose_provenance()
}

/// Makes the port, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn port_new() -> Box<Port> {
    Box::default()
}

/// The address of the slots.
#[unsafe(no_mangle)]
pub extern "C" fn port_slots(port: &mut Port) -> *mut f64 {
    port.slots.as_mut_ptr()
}

/// Makes room for the bytes that the next call reads.
#[unsafe(no_mangle)]
pub extern "C" fn port_bytes(port: &mut Port, length: usize) -> *mut u8 {
    port.bytes.resize(length, 0);
    port.bytes.as_mut_ptr()
}
