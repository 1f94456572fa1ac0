//! Draws particle effects with wgpu: in a [`game`]'s own render pass, or as the back end of [`particle_render`] previews.
//! It can also simulate them, in [`compute`] shaders.
//!
//! For previews, one [`Gpu`] serves every frame. Each frame in progress has its own target and read-back buffer, so the
//! device draws one while other threads read back and encode theirs.

mod buffers;
mod camera;
pub mod compute;
mod environment;
pub mod game;
mod meshes;
mod pipelines;
mod precision;
mod quads;
mod stream;
mod target;
mod textures;
mod uploads;

/// The release of wgpu whose types [`game`] takes.
pub use wgpu;

use particle_render::Backend;
use particle_render::backend::Scene;
use particle_render::engine::Engine;
use pipelines::Pipelines;
use precision::Precision;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use target::Target;
use uploads::Uploads;

/// The longest side of a target. A larger picture is drawn in tiles, so the device's memory does not grow with it.
/// It is a multiple of the dither's 8 pixels, so a pixel's place in its tile gives the whole picture's pattern.
const TILE: u32 = 1024;
/// See [`Backend::fill_cost`]. The first is lavapipe's, and the second assumes a slow GPU's 4 billion pixels a second.
const EMULATED_FILL_COST: f64 = 5.0;
const HARDWARE_FILL_COST: f64 = 0.05;

/// Why wgpu cannot draw, or simulate.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No driver offers an adapter.
    #[error("no graphics adapter was found; install a Vulkan driver, such as Mesa's lavapipe")]
    NoAdapter,
    /// The adapter would not start, or failed later.
    #[error("the graphics driver failed ({0}); the software rasterizer needs no driver")]
    Driver(String),
    /// The device has less than the kernels need.
    #[error("the device's limits are too low for the compute simulator; ask for WebGPU's default ones")]
    Limits,
    /// The size of a buffer that the device does not allow.
    #[error("the play needs a buffer of {0} bytes, which is over the device's limit")]
    BufferSize(u64),
    /// The device refused the compute simulator's work, as when it is out of memory.
    #[error("the graphics driver failed ({0})")]
    Compute(String),
    /// The device was lost or destroyed.
    #[error("the graphics device was lost")]
    Lost,
    /// The play's cap was lowered below its projection. Only the CPU can choose which births to refuse.
    #[error("the play's cap was lowered below what the effect may need")]
    OverCap,
}

impl Error {
    fn driver(cause: impl ToString) -> Self {
        Self::Driver(cause.to_string())
    }
}

/// A graphics device that draws previews.
#[derive(Debug)]
pub struct Gpu {
    adapter: wgpu::AdapterInfo,
    precision: Precision,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    uploads: Mutex<Uploads>,
    spare: Mutex<Vec<Target>>,
    /// The first error that the device reported.
    first_error: Arc<OnceLock<Error>>,
}

impl Gpu {
    /// Opens the fastest adapter: a discrete GPU, else an integrated one, and last one that runs on the CPU.
    pub fn new() -> Result<Self, Error> {
        Self::open(|adapter| (Precision::best_of(adapter), adapter.limits()))
    }

    /// `choose` says how much of the adapter to use.
    fn open(choose: impl FnOnce(&wgpu::Adapter) -> (Precision, wgpu::Limits)) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        // With no preference, wgpu takes whichever adapter the drivers list first.
        let fastest = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&fastest)).map_err(|_| Error::NoAdapter)?;
        let (precision, required_limits) = choose(&adapter);
        let wanted = wgpu::DeviceDescriptor {
            required_features: precision.features(),
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(Error::driver)?;
        let first_error = Arc::new(OnceLock::new());
        let record = Arc::clone(&first_error);
        device.on_uncaptured_error(Arc::new(move |error| _ = record.set(Error::driver(error))));
        let pipelines = Pipelines::new(&device, precision.format());
        Ok(Self {
            adapter: adapter.get_info(),
            precision,
            device,
            queue,
            pipelines,
            uploads: Mutex::default(),
            spare: Mutex::default(),
            first_error,
        })
    }

    /// The adapter's name, as its driver gives it.
    pub fn adapter_name(&self) -> &str {
        &self.adapter.name
    }

    fn check(&self) -> Result<(), Error> {
        self.first_error.get().cloned().map_or(Ok(()), Err)
    }
}

impl Backend for Gpu {
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), particle_render::Error> {
        let size = scene.size.map(|side| side.min(TILE));
        let spare = lock(&self.spare).pop().filter(|target| target.size == size);
        let mut target = spare.unwrap_or_else(|| Target::new(self, size));
        target.draw(self, scene, pixels).map_err(|error| particle_render::Error::Backend(error.into()))?;
        lock(&self.spare).push(target);
        Ok(())
    }

    fn fill_cost(&self) -> f64 {
        if self.adapter.device_type == wgpu::DeviceType::Cpu { EMULATED_FILL_COST } else { HARDWARE_FILL_COST }
    }

    fn draws_meshes(&self) -> bool {
        true
    }

    fn engine(&self) -> Option<Arc<dyn Engine>> {
        Some(Arc::new(compute::PreviewEngine::new(compute::Kernels::new(&self.device, &self.queue))))
    }
}

/// The locks guard caches, which a panic elsewhere leaves usable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use wgpu::DeviceType::*;

    #[test]
    #[ignore = "needs Vulkan"]
    fn no_adapter_is_of_a_faster_kind_than_the_one_chosen() {
        let chosen = Gpu::new().unwrap().adapter.device_type;
        let rank = |kind| [DiscreteGpu, IntegratedGpu, Other, VirtualGpu, Cpu].iter().position(|it| *it == kind);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        assert_eq!(Some(rank(chosen)), adapters.iter().map(|adapter| rank(adapter.get_info().device_type)).min());
    }

    #[test]
    #[ignore = "needs Vulkan"]
    fn every_pipeline_compiles_with_the_default_limits_and_no_feature() {
        use pipelines::Kind::*;
        let gpu = Gpu::open(|_| (Precision::Eight, wgpu::Limits::default())).unwrap();
        for kind in [
            Discs,
            WholeSprites,
            Sprites,
            Materials,
            SceneSprites,
            SceneMaterials,
            OpaqueMeshes(None),
            BlendedMeshes(None),
        ] {
            gpu.pipelines.get(&gpu.device, kind);
            gpu.check().unwrap();
        }
    }
}
