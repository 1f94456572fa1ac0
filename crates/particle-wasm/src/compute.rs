//! The core's half of the compute simulator. JavaScript owns the device's buffers, and runs the work that is queued here.

use crate::play::{Computed, Play, options};
use crate::{Port, address, place};
use particle_core::offload::{Command, JOB_BYTES, Storage, captured};
use particle_core::{Effect, Simulator};

/// The first word of each kind of command.
const RUN: usize = 0;
const RESIZE_SURFACES: usize = 1;
const WRITE_SURFACE: usize = 2;
const READ: usize = 3;

/// The kinds of work.
const QUEUED: u32 = 0;
const FRAME: u32 = 1;

/// As `play_new`, with the particles on a device where they can be. The bytes are 1 for each emitter that is to stay.
///
/// Results: the address and the number of the tables' words, the bytes of the bodies, the extras and the counts, and
/// those of a job.
#[unsafe(no_mangle)]
pub extern "C" fn compute_new(
    port: &mut Port,
    effect: &Effect,
    seed: f64,
    given: bool,
    cap: u32,
    flags: u32,
) -> Box<Play> {
    let kept: Vec<_> = (0..port.bytes.len()).filter(|&emitter| port.bytes[emitter] != 0).collect();
    let (simulator, storage, hindrances) = Simulator::offloaded(effect, options(seed, given, cap, flags), &kept, 0.0);
    let computed = Box::new(Computed { storage, hindrances, ..Computed::default() });
    let Storage { tables, body_bytes, extra_bytes, count_bytes } = &computed.storage;
    let [bodies, extras, counts] = [body_bytes, extra_bytes, count_bytes].map(|&bytes| bytes as usize);
    port.answer([address(tables), tables.len(), bodies, extras, counts, JOB_BYTES]);
    Play::new(simulator, Some(computed))
}

/// Answers with why an emitter stays on the CPU, or with nothing.
#[unsafe(no_mangle)]
pub extern "C" fn compute_hindrance(port: &mut Port, play: &Play, emitter: usize) {
    let reason = play.computed.as_ref().and_then(|computed| computed.hindrances.get(emitter)?.clone());
    port.answer_bytes(reason.unwrap_or_default().into_bytes());
}

/// Hands over the work that is queued, that of the frame which was last added to a batch, or else that of reading the
/// particles back. Returns false if they are all on the CPU.
///
/// Results: the address and the number of the commands, of the jobs' words and of the lists'; and the words of the
/// order and of the output.
#[unsafe(no_mangle)]
pub extern "C" fn compute_work(port: &mut Port, play: &mut Play, kind: u32) -> bool {
    let (Some(computed), Some(queued)) = (&mut play.computed, play.simulator.queued_work()) else { return false };
    let Computed { work, frame, commands, .. } = &mut **computed;
    work.clear();
    match kind {
        QUEUED => std::mem::swap(work, queued),
        FRAME => {}
        _ => play.simulator.plan_capture(work),
    }
    let work = if kind == FRAME { &frame.work } else { work };
    commands.clear();
    commands.extend(work.commands.iter().map(words_of));
    let scratch = [work.order_words, work.output_words];
    port.answer::<8>(bytemuck::cast([place(commands), place(&work.jobs), place(&work.lists), scratch]));
    true
}

fn words_of(command: &Command) -> [usize; 7] {
    match *command {
        Command::Run(kernel, job, [columns, rows]) => {
            let [name, length] = place(kernel.entry.as_bytes());
            [RUN, name, length, kernel.level as usize, job as usize, columns as usize, rows as usize]
        }
        Command::ResizeSurfaces(samples) => [RESIZE_SURFACES, samples, 0, 0, 0, 0, 0],
        Command::WriteSurface(first, ref surface) => {
            let [samples, count] = place(surface.samples());
            [WRITE_SURFACE, first, samples, count, 0, 0, 0]
        }
        Command::Read(words) => [READ, words, 0, 0, 0, 0, 0],
    }
}

/// As `play_capture`, for the particles in what has been read back, which is in the port's places.
#[unsafe(no_mangle)]
pub extern "C" fn compute_captured(port: &mut Port, play: &Play) {
    port.particles.clear();
    port.particles.extend(captured(bytemuck::cast_slice(&std::mem::take(&mut port.places))));
    play.answer_particles(port);
}

/// Brings all its particles to the CPU.
#[unsafe(no_mangle)]
pub extern "C" fn compute_recall(play: &mut Play) {
    play.simulator.recall();
}
