//! The compute pipelines of one device.

use super::shaders;
use crate::buffers::new_buffer;
use crate::pipelines::{layout, storage};
use crate::{Error, lock};
use particle_core::offload::{JOB_BYTES, Kernel};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use wgpu::{BindGroupLayout, BindingType, Buffer, BufferUsages, ComputePipeline, Device, ErrorFilter, Queue};
use wgpu::{PipelineLayout, ShaderModule, ShaderStages};

/// The storage buffers that the kernels bind, and the invocations of the largest workgroup.
const STORAGE_BUFFERS: u32 = 8;
const INVOCATIONS: u32 = 256;

/// What all the [`GpuSimulator`](super::GpuSimulator)s on a device share. A clone is another handle to the same.
///
/// Each kernel is compiled when it is first needed, so start a play of an effect as the game loads.
#[derive(Clone, Debug)]
pub struct Kernels {
    pub(super) device: Device,
    pub(super) queue: Queue,
    program: Arc<OnceLock<Program>>,
}

#[derive(Debug)]
pub(super) struct Program {
    pub store_layout: BindGroupLayout,
    pub work_layout: BindGroupLayout,
    layout: PipelineLayout,
    module: ShaderModule,
    pipelines: Mutex<HashMap<Kernel, ComputePipeline>>,
    pub depth_copier: OnceLock<(BindGroupLayout, ComputePipeline)>,
    /// Asking to map it fails at once if the device is lost. A callback would replace the game's own.
    sentinel: Mutex<Buffer>,
}

impl Kernels {
    /// The device needs no feature, and only WebGPU's default limits. With less, every play falls back to the CPU.
    pub fn new(device: &Device, queue: &Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), program: Arc::default() }
    }

    /// Does some work, and takes the device's errors from it, which would otherwise go to the game's handler.
    pub(crate) fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let limits = self.device.limits();
        if limits.max_storage_buffers_per_shader_stage < STORAGE_BUFFERS
            || limits.max_compute_invocations_per_workgroup < INVOCATIONS
        {
            return Err(Error::Limits);
        }
        let filters = [ErrorFilter::Validation, ErrorFilter::OutOfMemory, ErrorFilter::Internal];
        let scopes = filters.map(|filter| self.device.push_error_scope(filter));
        let mut outcome = if self.is_lost() { Err(Error::Lost) } else { work() };
        for scope in scopes.into_iter().rev() {
            if let Some(error) = pollster::block_on(scope.pop()) {
                outcome = outcome.and(Err(Error::Compute(error.to_string())));
            }
        }
        outcome
    }

    fn is_lost(&self) -> bool {
        let sentinel = lock(&self.program().sentinel);
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_failed);
        sentinel.map_async(wgpu::MapMode::Read, .., move |result| flag.store(result.is_err(), Ordering::Relaxed));
        let is_lost = has_failed.load(Ordering::Relaxed);
        if !is_lost {
            sentinel.unmap();
        }
        is_lost
    }

    pub(super) fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::new(&self.device))
    }

    pub(super) fn pipeline(&self, kernel: Kernel) -> ComputePipeline {
        let Program { layout, module, pipelines, .. } = self.program();
        let compile = || {
            let constants = &[("LEVEL", kernel.level.into())];
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel.entry),
                layout: Some(layout),
                module,
                entry_point: Some(kernel.entry),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                cache: None,
            })
        };
        lock(pipelines).entry(kernel).or_insert_with(compile).clone()
    }

    /// One of at least this size. A storage buffer that is bound must have room for one of its elements.
    pub(super) fn buffer(&self, bytes: u64, usage: BufferUsages) -> Result<Buffer, Error> {
        let limits = self.device.limits();
        let is_bound_whole = usage.contains(BufferUsages::STORAGE);
        if bytes > limits.max_buffer_size || is_bound_whole && bytes > limits.max_storage_buffer_binding_size {
            return Err(Error::BufferSize(bytes));
        }
        Ok(new_buffer(&self.device, bytes.max(32), usage))
    }
}

impl Program {
    fn new(device: &Device) -> Self {
        let job = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(JOB_BYTES as u64),
        };
        let [read, written] = [true, false].map(storage);
        let store_layout = layout(device, ShaderStages::COMPUTE, &[read, read, written, written, written]);
        let work_layout = layout(device, ShaderStages::COMPUTE, &[job, read, written, written]);
        let bind_group_layouts = &[Some(&store_layout), Some(&work_layout)];
        let source = wgpu::ShaderSource::Wgsl(shaders::kernels().into());
        Self {
            layout: device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() }),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("particles"), source }),
            store_layout,
            work_layout,
            pipelines: Mutex::default(),
            depth_copier: OnceLock::new(),
            sentinel: Mutex::new(new_buffer(device, 8, BufferUsages::MAP_READ)),
        }
    }
}
