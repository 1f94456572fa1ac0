//! The buffers that hold one play's particles.

use super::Kernels;
use crate::Error;
use crate::pipelines::bind;
use particle_core::offload::Storage;
use wgpu::{BindGroup, Buffer, BufferUsages};

const SURFACES: usize = 1;

#[derive(Clone)]
pub(crate) struct Store {
    /// The tables, the surfaces, the bodies, the extras and the counts.
    pub buffers: [Buffer; 5],
    pub(super) group: BindGroup,
}

impl Store {
    pub(super) fn new(kernels: &Kernels, storage: &Storage) -> Result<Self, Error> {
        let Storage { tables, body_bytes, extra_bytes, count_bytes } = storage;
        let buffer = |bytes| kernels.buffer(bytes, BufferUsages::STORAGE);
        let table_buffer = buffer(size_of_val(&tables[..]) as u64)?;
        kernels.queue.write_buffer(&table_buffer, 0, bytemuck::cast_slice(tables));
        Ok(Self::of(
            kernels,
            [table_buffer, buffer(0)?, buffer(*body_bytes)?, buffer(*extra_bytes)?, buffer(*count_bytes)?],
        ))
    }

    fn of(kernels: &Kernels, buffers: [Buffer; 5]) -> Self {
        let resources = buffers.each_ref().map(Buffer::as_entire_binding);
        let group = bind(&kernels.device, &kernels.program().store_layout, &resources);
        Self { buffers, group }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.buffers.iter().map(Buffer::size).sum()
    }

    pub(super) fn surfaces(&self) -> &Buffer {
        &self.buffers[SURFACES]
    }

    pub(super) fn resize_surfaces(&mut self, kernels: &Kernels, samples: usize) -> Result<(), Error> {
        let mut buffers = self.buffers.clone();
        buffers[SURFACES] = kernels.buffer(4 * samples as u64, BufferUsages::STORAGE)?;
        *self = Self::of(kernels, buffers);
        Ok(())
    }
}
