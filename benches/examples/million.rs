//! Times a frame of a million particles, for `scripts/bench-godot`. It prints the mean in ms.
//!
//! `million cpu|four-lanes|threads|gpu plain|turbulence`, or `million floor [threads]`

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

fn main() -> Result<(), Box<dyn Error>> {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let effect = Effect::new(&if has("turbulence") { plume(3, PARTICLES) } else { fountain(PARTICLES) })?;
    let mut options = PlayOptions::default();
    options.max_particles = PARTICLES;
    options.parallel = has("threads");
    let ms = if has("gpu") {
        compute_step(&effect, options)?
    } else if has("floor") {
        fill_draw_list(if options.parallel { rayon::current_num_threads() } else { 1 })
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

/// Only writes as many bytes as the draw list has, which no frame can beat.
fn fill_draw_list(threads: usize) -> f64 {
    let mut quads = vec![[0.0_f32; size_of::<Quad>() / 4]; PARTICLES as usize];
    let part = quads.len().div_ceil(threads);
    mean_ms(|| quads.par_chunks_mut(part).for_each(|quads| quads.fill(black_box([1.0; _]))))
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
