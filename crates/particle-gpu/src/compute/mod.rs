//! Simulates particles in compute shaders, on a game's own device.
//!
//! The CPU still reads the inputs and times the births. The device launches, moves, collides and sorts the particles,
//! and a [`game::Renderer`](crate::game::Renderer) draws them from there. Nothing is read back in a frame, and what is
//! uploaded does not grow with the particles. `examples/game.rs` is a whole program.

mod kernels;
mod preview;
mod runner;
mod scene_depth;
pub(crate) mod shaders;
mod store;

pub use kernels::Kernels;
pub(crate) use preview::PreviewEngine;
pub(crate) use runner::Runner;
pub(crate) use store::Store;

use crate::Error;
use crate::camera::Camera;
use particle_core::offload::{Work, captured};
use particle_core::{Effect, Particle, PlayOptions, Simulator, SurfaceError, WorldCollider};
use scene_depth::SceneDepths;
use std::sync::OnceLock;

/// One play of an effect, whose particles are on a device where they can be.
///
/// If the device cannot hold them, or is lost, they are all replayed on the CPU and the play goes on there.
/// [`fallback`](Self::fallback) then says why.
pub struct GpuSimulator {
    simulator: Simulator,
    kernels: Kernels,
    store: Result<Store, Error>,
    runner: Runner,
    /// Why a renderer could not draw it. Its next step falls back.
    pub(crate) draw_failure: OnceLock<Error>,
    hindrances: Vec<Option<String>>,
}

impl GpuSimulator {
    /// Starts a play at time 0. Its [`max_particles`](PlayOptions::max_particles) must hold the effect's projection.
    pub fn new(kernels: &Kernels, effect: &Effect, options: PlayOptions) -> Self {
        Self::keeping(kernels, effect, options, &[])
    }

    /// The same, but the emitters with these indices stay on the CPU, where a game can hear their events.
    pub fn keeping(kernels: &Kernels, effect: &Effect, options: PlayOptions, kept: &[usize]) -> Self {
        Self::starting_at(kernels, effect, options, kept, 0.0)
    }

    fn starting_at(kernels: &Kernels, effect: &Effect, options: PlayOptions, kept: &[usize], time_ms: f64) -> Self {
        let (simulator, storage, hindrances) = Simulator::offloaded(effect, options, kept, time_ms);
        let store = kernels.attempt(|| {
            simulator.moving_kernels().for_each(|kernel| _ = kernels.pipeline(kernel));
            Store::new(kernels, &storage)
        });
        let (runner, draw_failure) = Default::default();
        let mut play = Self { simulator, kernels: kernels.clone(), store, runner, draw_failure, hindrances };
        play.flush();
        play
    }

    /// As [`Simulator::step`]. It submits to the queue, so it comes before the frame's
    /// [`prepare`](crate::game::Renderer::prepare).
    pub fn step(&mut self, dt_ms: f64) {
        self.update(|simulator| simulator.step(dt_ms));
    }

    /// Does anything else that a simulator can: places it, sets a parameter, gives it colliders, seeks or stops it.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut Simulator) -> T) -> T {
        let result = change(&mut self.simulator);
        self.flush();
        result
    }

    /// The clock, the inputs and the events. Its counts, particles and draw lists have only what is on the CPU.
    pub fn simulator(&self) -> &Simulator {
        &self.simulator
    }

    /// For each emitter, why it was left on the CPU, if it was.
    pub fn hindrances(&self) -> &[Option<String>] {
        &self.hindrances
    }

    /// Why the whole play has gone back to the CPU, if it has.
    pub fn fallback(&self) -> Option<&Error> {
        self.store.as_ref().err()
    }

    /// The bytes of its buffers on the device. A renderer that sorts it has 8 more for each quad.
    pub fn device_bytes(&self) -> u64 {
        self.store.as_ref().map_or(0, Store::bytes) + self.runner.bytes()
    }

    /// A collider for all that is in a camera's [`scene_depth`](Camera::scene_depth), which never leaves the device.
    /// Give the play a new one each frame, with the camera that the depth was last drawn from.
    ///
    /// `thickness` is as for a [`DepthImage`](particle_core::DepthImage). Particles on the CPU pass through it. It is
    /// `None` if the camera has no depth.
    pub fn scene_collider(&mut self, camera: &Camera, thickness: f32) -> Result<Option<WorldCollider>, SurfaceError> {
        self.runner.scene_depths.collider(camera, thickness)
    }

    /// As [`Simulator::particles`], with those on the device. It waits for the device, so it is not for every frame.
    pub fn read_particles(&mut self) -> Vec<Particle> {
        self.flush();
        let mut work = Work::default();
        self.simulator.plan_capture(&mut work);
        let mut particles = Vec::new();
        if !self.run(&work, &mut |words| particles.extend(captured(words))) {
            particles.clear();
        }
        particles.extend(self.simulator.particles());
        particles.sort_by_key(|particle| particle.emitter);
        particles
    }

    pub(crate) fn store(&self) -> Option<&Store> {
        self.store.as_ref().ok()
    }

    pub(crate) fn kernels(&self) -> &Kernels {
        &self.kernels
    }

    /// Runs what the simulator has queued.
    fn flush(&mut self) {
        if let Some(error) = self.draw_failure.take() {
            self.fall_back(error);
        }
        let Some(mut work) = self.simulator.queued_work().map(std::mem::take) else {
            if self.store.is_ok() {
                self.fall_back(Error::OverCap);
            }
            return;
        };
        self.run(&work, &mut |_| {});
        work.clear();
        if let Some(queued) = self.simulator.queued_work() {
            *queued = work;
        }
    }

    /// Returns whether the particles are still on the device.
    fn run(&mut self, work: &Work, read: &mut dyn FnMut(&[u32])) -> bool {
        let outcome = match &mut self.store {
            Ok(store) => self.kernels.attempt(|| self.runner.run(&self.kernels, store, work, read)),
            Err(error) => Err(error.clone()),
        };
        outcome.map_err(|error| self.fall_back(error)).is_ok()
    }

    fn fall_back(&mut self, error: Error) {
        self.store = Err(error);
        self.runner = Runner::default();
        self.simulator.recall();
    }
}

impl std::fmt::Debug for GpuSimulator {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = f.debug_struct("GpuSimulator");
        fields.field("simulator", &self.simulator).field("fallback", &self.fallback()).finish_non_exhaustive()
    }
}
