//! The wgpu back end for [`particle_render`] previews.
//!
//! One device serves every frame. Each frame in progress has its own target and read-back buffer, so the device draws
//! one while other threads read back and encode theirs.

mod pipelines;
mod target;
mod textures;

use particle_render::Backend;
use particle_render::backend::Scene;
use pipelines::Pipelines;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use target::Target;
use textures::Textures;

/// Why wgpu cannot draw.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No driver offers an adapter.
    #[error("no graphics adapter was found; install a Vulkan driver, such as Mesa's lavapipe")]
    NoAdapter,
    /// The adapter would not start, or failed later.
    #[error("the graphics driver failed ({0}); the software rasterizer needs no driver")]
    Driver(String),
}

impl Error {
    fn driver(cause: impl ToString) -> Self {
        Self::Driver(cause.to_string())
    }
}

/// A graphics device that draws previews.
#[derive(Debug)]
pub struct Gpu {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    textures: Mutex<Textures>,
    spare: Mutex<Vec<Target>>,
    /// The first error that the device reported.
    fault: Arc<OnceLock<Error>>,
}

impl Gpu {
    /// Opens the best adapter, which may be one that runs on the CPU.
    pub fn new() -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter =
            pollster::block_on(instance.request_adapter(&Default::default())).map_err(|_| Error::NoAdapter)?;
        let wanted = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(Error::driver)?;
        let fault = Arc::new(OnceLock::new());
        let record = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| _ = record.set(Error::driver(error))));
        let (name, pipelines) = (adapter.get_info().name, Pipelines::new(&device));
        Ok(Self { name, device, queue, pipelines, textures: Mutex::default(), spare: Mutex::default(), fault })
    }

    /// The adapter's name, as its driver gives it.
    pub fn adapter_name(&self) -> &str {
        &self.name
    }

    fn check(&self) -> Result<(), Error> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }
}

impl Backend for Gpu {
    fn draw(&self, scene: &Scene, pixels: &mut [[u8; 4]]) -> Result<(), particle_render::Error> {
        let spare = lock(&self.spare).pop().filter(|target| target.size == scene.size);
        let mut target = spare.unwrap_or_else(|| Target::new(self, scene.size));
        target.draw(self, scene, pixels).map_err(|error| particle_render::Error::Backend(error.into()))?;
        lock(&self.spare).push(target);
        Ok(())
    }
}

/// The locks guard caches, which a panic elsewhere leaves usable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
