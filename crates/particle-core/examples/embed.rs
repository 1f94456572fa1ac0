//! Plays a `system.json` as a game would, and reports what its renderer is asked to draw.
//!
//! Usage: `cargo run -p particle-core --example embed -- system.json`

use particle_core::{DrawList, Effect, PlayOptions, Simulator, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a system.json")?;
    let effect = Effect::from_json(&std::fs::read_to_string(path)?)?;
    let mut simulator = Simulator::new(&effect, PlayOptions::seeded(1));
    let view = View::planar(4.0);
    let mut list = DrawList::default();

    while !simulator.is_finished() {
        simulator.step(1000.0 / 60.0);
        if simulator.clock_ms() >= f64::from(*effect.system().duration_ms) {
            simulator.stop();
        }
        simulator.draw(&view, &mut list);
        for batch in list.batches() {
            let quads = &list.quads()[batch.quads.clone()];
            let sprite = &effect.sprites()[batch.sprite as usize];
            println!("{:6.0} ms: {} quads of {sprite:?}, {:?}", simulator.clock_ms(), quads.len(), batch.blend);
        }
    }
    Ok(())
}
