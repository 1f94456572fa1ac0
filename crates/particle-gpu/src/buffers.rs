//! Buffers on the device.

use crate::Gpu;
use bytemuck::Pod;
use wgpu::{Buffer, BufferUsages, Device};

/// One that the queue can write to.
pub(crate) fn new_buffer(device: &Device, size: u64, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: Some("particles"), size, usage, mapped_at_creation: false })
}

pub(crate) fn buffer(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> Buffer {
    new_buffer(&gpu.device, bytes as u64, usage)
}

/// Unlike `create_buffer_init`, it does not panic on a device that is out of memory.
pub(crate) fn filled(gpu: &Gpu, items: &[impl Pod], usage: BufferUsages) -> Buffer {
    let buffer = buffer(gpu, size_of_val(items), usage);
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}

/// Writes `items` to the start of `old`, or of a new buffer if that is missing or too small.
pub(crate) fn refilled<T: Pod>(gpu: &Gpu, old: Option<Buffer>, items: &[T], usage: BufferUsages) -> Buffer {
    let reused = old.filter(|old| old.size() >= size_of_val(items) as u64);
    let buffer = reused.unwrap_or_else(|| buffer(gpu, items.len().next_power_of_two() * size_of::<T>(), usage));
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}
