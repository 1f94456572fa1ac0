//! Carries out the core's [`Work`] on a device.

use super::{Kernels, SceneDepths, Store};
use crate::Error;
use crate::pipelines::bind;
use particle_core::offload::{Command, JOB_BYTES, Surface, Work};
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder};

/// It keeps the buffers that work needs, which only grow.
#[derive(Default)]
pub(crate) struct Runner {
    scratch: Option<Scratch>,
    pub(super) scene_depths: SceneDepths,
}

#[derive(Clone)]
pub(crate) struct Scratch {
    jobs: Buffer,
    pub lists: Buffer,
    pub order: Buffer,
    output: Buffer,
    read_back: Buffer,
    group: BindGroup,
}

impl Runner {
    pub fn scratch(&self) -> Option<&Scratch> {
        self.scratch.as_ref()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.scratch.iter().flat_map(Scratch::buffers).map(Buffer::size).sum()
    }

    /// `read` is given all that is read back.
    pub fn run(
        &mut self,
        kernels: &Kernels,
        store: &mut Store,
        work: &Work,
        read: &mut dyn FnMut(&[u32]),
    ) -> Result<(), Error> {
        let scratch = Scratch::fitted(self.scratch.take(), kernels, work)?;
        let scratch = &*self.scratch.insert(scratch);
        for (buffer, words) in [(&scratch.jobs, &work.jobs), (&scratch.lists, &work.lists)] {
            if !words.is_empty() {
                kernels.queue.write_buffer(buffer, 0, bytemuck::cast_slice(words));
            }
        }
        let are_runs = |a: &Command, b: &Command| matches!((a, b), (Command::Run(..), Command::Run(..)));
        for commands in work.commands.chunk_by(are_runs) {
            match &commands[0] {
                Command::Run(..) => submit(kernels, |encoder| scratch.dispatch(kernels, store, commands, encoder)),
                Command::ResizeSurfaces(samples) => store.resize_surfaces(kernels, *samples)?,
                Command::WriteSurface(first, Surface::Depths(image)) if self.scene_depths.holds(image) => {
                    self.scene_depths.copy(kernels, image, store.surfaces(), *first)?;
                }
                Command::WriteSurface(first, surface) => write_surface(kernels, store, *first, surface),
                Command::Read(words) => scratch.read(kernels, *words, read)?,
            }
        }
        Ok(())
    }
}

pub(super) fn submit(kernels: &Kernels, record: impl FnOnce(&mut CommandEncoder)) {
    let mut encoder = kernels.device.create_command_encoder(&Default::default());
    record(&mut encoder);
    kernels.queue.submit([encoder.finish()]);
}

/// A depth buffer that another play was given has no samples here, and is all sky.
fn write_surface(kernels: &Kernels, store: &Store, first: usize, surface: &Surface) {
    let offset = 4 * first as u64;
    let [columns, rows] = surface.grid();
    match surface.samples() {
        [] => submit(kernels, |it| it.clear_buffer(store.surfaces(), offset, Some(4 * (columns * rows) as u64))),
        samples => kernels.queue.write_buffer(store.surfaces(), offset, bytemuck::cast_slice(samples)),
    }
}

impl Scratch {
    fn buffers(&self) -> [&Buffer; 5] {
        [&self.jobs, &self.lists, &self.order, &self.output, &self.read_back]
    }

    /// The old one, with any buffer that is too small for the work replaced.
    fn fitted(old: Option<Self>, kernels: &Kernels, work: &Work) -> Result<Self, Error> {
        let needs = [
            (work.jobs.len().max(JOB_BYTES / 4), BufferUsages::UNIFORM),
            (work.lists.len(), BufferUsages::STORAGE),
            (work.order_words, BufferUsages::STORAGE),
            (work.output_words, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            (work.output_words, BufferUsages::MAP_READ),
        ];
        let kept = |index: usize| {
            Some(old.as_ref()?.buffers()[index]).filter(|buffer| buffer.size() >= 4 * needs[index].0 as u64)
        };
        if let Some(old) = old.as_ref().filter(|_| (0..needs.len()).all(|index| kept(index).is_some())) {
            return Ok(old.clone());
        }
        let buffer = |index: usize| {
            let (words, usage) = needs[index];
            // An eighth to spare, or an effect that is filling up would need a new one in each frame.
            kept(index).cloned().map_or_else(|| kernels.buffer(4 * (words + words / 8) as u64, usage), Ok)
        };
        let [jobs, lists, order, output, read_back] = [buffer(0)?, buffer(1)?, buffer(2)?, buffer(3)?, buffer(4)?];
        let job = wgpu::BufferBinding { buffer: &jobs, offset: 0, size: wgpu::BufferSize::new(JOB_BYTES as u64) };
        let resources = [
            BindingResource::Buffer(job),
            lists.as_entire_binding(),
            order.as_entire_binding(),
            output.as_entire_binding(),
        ];
        let group = bind(&kernels.device, &kernels.program().work_layout, &resources);
        Ok(Self { jobs, lists, order, output, read_back, group })
    }

    fn dispatch(&self, kernels: &Kernels, store: &Store, commands: &[Command], encoder: &mut CommandEncoder) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &store.group, &[]);
        for command in commands {
            if let Command::Run(kernel, job, [columns, rows]) = *command {
                pass.set_pipeline(&kernels.pipeline(kernel));
                pass.set_bind_group(1, &self.group, &[job]);
                pass.dispatch_workgroups(columns, rows, 1);
            }
        }
    }

    fn read(&self, kernels: &Kernels, words: usize, read: &mut dyn FnMut(&[u32])) -> Result<(), Error> {
        let bytes = 4 * words as u64;
        let (sender, mapped) = std::sync::mpsc::channel();
        submit(kernels, |encoder| encoder.copy_buffer_to_buffer(&self.output, 0, &self.read_back, 0, bytes));
        self.read_back.map_async(wgpu::MapMode::Read, ..bytes, move |result| _ = sender.send(result));
        // Polling a lost device panics, but then the answer has come already.
        let answer = mapped.try_recv().ok().or_else(|| {
            kernels.device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
            mapped.recv().ok()
        });
        answer.and_then(Result::ok).ok_or(Error::Lost)?;
        read(bytemuck::cast_slice(&self.read_back.get_mapped_range(..bytes).map_err(|_| Error::Lost)?));
        self.read_back.unmap();
        Ok(())
    }
}
