//! Times a frame of a million particles, for `scripts/bench-godot`. It prints the mean in ms.
//!
//! `million cpu|four-lanes|threads|gpu plain|turbulence`, or `million floor [threads]`

#[path = "../../crates/particle-core/src/memory.rs"]
mod memory;

use bytemuck::Zeroable;
use particle_benches::{fountain, plume};
use particle_core::{DrawList, Effect, PlayOptions, Quad, Simulator, View};
use particle_gpu::compute::{GpuSimulator, Kernels};
use particle_gpu::wgpu;
use rayon::prelude::*;
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

const PARTICLES: u32 = 1_000_000;
const FRAME_MS: f64 = 1000.0 / 60.0;
/// The frames that fill the effect, and those that are then timed.
const WARM_UP: usize = 65;
const TIMED: usize = 120;
/// What the simulator reads of a particle in each frame: its position, its velocity and three times.
const STATE_FLOATS: usize = 9;
/// The particles in one of its blocks.
const BLOCK: usize = 4;
const STREAMED_BLOCKS: usize = 64;

fn main() -> Result<(), Box<dyn Error>> {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let effect = Effect::new(&if has("turbulence") { plume(3, PARTICLES) } else { fountain(PARTICLES) })?;
    let mut options = PlayOptions::default();
    options.max_particles = PARTICLES;
    options.parallel = has("threads");
    let ms = if has("gpu") {
        compute_step(&effect, options)?
    } else if has("floor") {
        move_bytes(if options.parallel { rayon::current_num_threads() } else { 1 })
    } else {
        step_and_draw(&effect, options, has("four-lanes"))
    };
    println!("{ms:.2}");
    Ok(())
}

fn step_and_draw(effect: &Effect, options: PlayOptions, is_narrow: bool) -> f64 {
    let mut simulator = Simulator::new(effect, options);
    if is_narrow {
        simulator.keep_to_four_lanes();
    }
    let view = View::perspective([32.0, 32.0, 150.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 618.0);
    let mut list = DrawList::default();
    mean_ms(|| {
        simulator.step(FRAME_MS);
        simulator.draw(&view, &mut list);
    })
}

/// Moves a frame's bytes with the simulator's own hints, and does no other work. A step rewrites each particle's state,
/// and drawing reads that and writes a quad.
fn move_bytes(threads: usize) -> f64 {
    let mut states = vec![[1.0_f32; STATE_FLOATS * BLOCK]; PARTICLES as usize / BLOCK];
    let mut quads = vec![Quad::zeroed(); PARTICLES as usize];
    let part = states.len().div_ceil(threads);
    mean_ms(|| {
        states.par_chunks_mut(part).for_each(|states| {
            for state in states {
                memory::prefetch_ahead(state);
                *state = state.map(|value| -value);
            }
        });
        states.par_chunks(part).zip(quads.par_chunks_mut(BLOCK * part)).for_each(|(states, quads)| {
            let cached = [Quad::zeroed(); BLOCK * STREAMED_BLOCKS];
            for (states, quads) in states.chunks(STREAMED_BLOCKS).zip(quads.chunks_mut(cached.len())) {
                for state in states {
                    memory::prefetch_ahead(state);
                    black_box(*state);
                }
                memory::stream(black_box(&cached[..quads.len()]), quads);
            }
        });
    })
}

/// It waits for the device to finish each.
fn compute_step(effect: &Effect, options: PlayOptions) -> Result<f64, Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let mut simulator = GpuSimulator::new(&Kernels::new(&device, &queue), effect, options);
    let ms = mean_ms(|| {
        simulator.step(FRAME_MS);
        _ = device.poll(wgpu::PollType::wait_indefinitely());
    });
    let info = adapter.get_info();
    eprintln!("{} {}; {} bytes on the device", info.name, info.driver_info, simulator.device_bytes());
    match simulator.read_particles().len() - simulator.simulator().live_count() {
        live if live == PARTICLES as usize => Ok(ms),
        live => Err(format!("only {live} particles were on the device: {simulator:?}").into()),
    }
}

fn mean_ms(mut frame: impl FnMut()) -> f64 {
    (0..WARM_UP).for_each(|_| frame());
    let start = Instant::now();
    (0..TIMED).for_each(|_| frame());
    start.elapsed().as_secs_f64() * 1000.0 / TIMED as f64
}
