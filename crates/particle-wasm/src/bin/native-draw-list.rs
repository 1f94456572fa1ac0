//! Writes the draw list that native code builds, for the web runtime's tests to compare with the module's.
//!
//! It plays the system on its input with seed 0. The arguments are the time in ms, the pixels a unit, the view's right
//! and up, and for a perspective view its eye. `--scene` before them asks for meshes, scenery and a soft distance of 2.
//! It writes the quads, the shading of those that have any, the material table, and then every other stream.

#[path = "../streams.rs"]
mod streams;

use particle_core::{DrawList, Effect, PlayOptions, Simulator, View};
use std::io::{Write, read_to_string, stdin, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).peekable();
    let is_scene = arguments.next_if_eq("--scene").is_some();
    let numbers = arguments.map(|text| text.parse()).collect::<Result<Vec<f64>, _>>()?;
    let [time_ms, pixels, vectors @ ..] = numbers.as_slice() else { return Err("give a time and a view".into()) };
    let vectors: Vec<_> = vectors.as_chunks::<3>().0.iter().map(|vector| vector.map(|value| value as f32)).collect();
    let mut view = match vectors[..] {
        [right, up] => View::orthographic(right, up, *pixels as f32),
        [right, up, eye] => View::perspective(eye, right, up, *pixels as f32),
        _ => return Err("give the view's right and up, and at most an eye".into()),
    };
    view.meshes = is_scene;
    view.scenery = is_scene;
    view.soft = if is_scene { 2.0 } else { 0.0 };

    let effect = Effect::from_json(&read_to_string(stdin())?)?;
    let mut simulator = Simulator::new(&effect, PlayOptions::preview(0));
    simulator.seek(*time_ms);
    let mut list = DrawList::default();
    simulator.draw(&view, &mut list);

    let mut output = stdout().lock();
    output.write_all(bytemuck::cast_slice(list.quads()))?;
    for batch in list.batches().iter().filter(|batch| batch.material != 0) {
        output.write_all(bytemuck::cast_slice(&list.shading()[batch.quads.clone()]))?;
    }
    output.write_all(bytemuck::cast_slice(&list.materials()[1..]))?;
    let mut streams = streams::Streams::default();
    streams.fill(&list);
    output.write_all(bytemuck::cast_slice(&streams.batch_soft))?;
    output.write_all(bytemuck::cast_slice(list.instances()))?;
    output.write_all(bytemuck::cast_slice(list.instance_shading()))?;
    output.write_all(bytemuck::cast_slice(&streams.mesh_batches))?;
    output.write_all(bytemuck::cast_slice(&streams.mesh_materials))?;
    output.write_all(bytemuck::cast_slice(list.lights()))?;
    Ok(output.flush()?)
}
