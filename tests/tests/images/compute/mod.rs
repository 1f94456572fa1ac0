//! The compute simulator, held to the CPU's.

mod hosting;
mod likeness;

use crate::game::Game;
use particle_gpu::compute::Kernels;
use particle_gpu::wgpu::TextureFormat;
use std::sync::LazyLock;

/// They are on a device that has only WebGPU's default limits.
fn kernels_of(game: &Game) -> Kernels {
    Kernels::new(&game.device, &game.queue)
}

fn game() -> Game {
    Game::new(TextureFormat::Rgba8Unorm, |_| {})
}

/// Compiling takes most of a test's time.
static KERNELS: LazyLock<Kernels> = LazyLock::new(|| kernels_of(&game()));
