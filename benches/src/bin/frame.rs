//! What `scripts/bench-hosts` compares C and Python with. `frame system` prints the effect. `frame draw` and `frame
//! capture` print the µs that a step takes with its draw list, or with a copy of its particles.

use particle_core::{DrawList, Effect, PlayOptions, Simulator, View};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 40;
const FRAMES: u32 = 120;

fn main() {
    let system = particle_benches::fountain(10_000);
    let work = std::env::args().nth(1).expect("name the work: system, draw or capture");
    if work == "system" {
        return println!("{}", serde_json::json!(system));
    }
    let mut simulator = Simulator::new(&Effect::new(&system).expect("it is well formed"), PlayOptions::preview(0));
    let (view, mut list, mut particles) = (View::planar(8.0), DrawList::default(), Vec::new());
    let round = |_| {
        let start = Instant::now();
        for _ in 0..FRAMES {
            simulator.step(1000.0 / 60.0);
            if work == "draw" {
                simulator.draw(&view, &mut list)
            } else {
                simulator.capture(&mut particles)
            }
            black_box((&list, &particles));
        }
        start.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
    };
    println!("{:.1}", (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min));
}
