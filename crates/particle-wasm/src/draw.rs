//! Builds a play's draw list for a camera.

use crate::play::Play;
use crate::{Port, place};
use glam::Vec3;
use particle_core::model::Blend;
use particle_core::{Effect, View, bounds};

/// The camera, as seen from the simulator's space.
fn camera(port: &Port, play: &Play, perspective: bool) -> View {
    let [mut right, mut up, mut eye] = [0, 3, 6].map(|slot| Vec3::from(port.floats(slot)));
    let [pixels] = port.floats(9);
    // A 2D picture stretches as a whole, as on a canvas. Otherwise particles stay round and face the camera.
    let is_flat = play.simulator.effect().system().is_planar() && !perspective && right == Vec3::X && up == Vec3::Y;
    if let Some(stretch) = play.space.stretch.filter(|_| !is_flat) {
        let inverse = stretch.inverse();
        right = inverse.transform_vector3(right);
        up = inverse.transform_vector3(up);
        eye = inverse.transform_point3(eye);
    }
    if perspective {
        View::perspective(eye.into(), right.into(), up.into(), pixels)
    } else {
        View::orthographic(right.into(), up.into(), pixels)
    }
}

/// The most quads that a draw list of this effect can have.
#[unsafe(no_mangle)]
pub extern "C" fn effect_quads(effect: &Effect) -> f64 {
    effect.projection().quads as f64
}

/// Results: the address and the number of its materials, at their defaults. The first stands for none.
#[unsafe(no_mangle)]
pub extern "C" fn effect_materials(port: &mut Port, effect: &Effect) {
    port.answer(place(effect.materials()));
}

/// Builds the draw list.
///
/// The slots are the view's right (0), up (3), eye (6), pixels a unit (9), unit radius or NaN (10), tint (11) and soft
/// distance (15). The first `hidden` bytes are 1 for each emitter to leave out. Results: the address and number of the
/// quads, then of their batches, the batches' materials, the quads' shading, the batches' soft distances, the
/// instances, their shading, their batches, those batches' materials, the lights, and the materials.
#[unsafe(no_mangle)]
pub extern "C" fn play_draw(
    port: &mut Port,
    play: &mut Play,
    perspective: bool,
    alpha: bool,
    meshes: bool,
    scenery: bool,
    hidden: usize,
) {
    let mut view = camera(port, play, perspective);
    let [radius] = port.floats(10);
    let frame = &mut play.frame;
    view.unit_radius = radius.is_finite().then_some(radius.max(0.0));
    view.tint = port.floats(11);
    [view.soft] = port.floats(15);
    view.meshes = meshes;
    view.scenery = scenery;
    view.blend = if alpha { Blend::Alpha } else { Blend::Additive };
    view.hidden = frame.view.take().map(|last| last.hidden).unwrap_or_default();
    view.hidden.clear();
    view.hidden.extend(port.bytes.iter().take(hidden).map(|&flag| flag != 0));
    play.simulator.draw(&view, &mut frame.list);
    frame.view = Some(view);
    frame.finish(play.space.stretch.as_ref());

    let streams = &frame.streams;
    port.answer::<22>(bytemuck::cast([
        place(frame.quads()),
        place(&streams.batches),
        place(&streams.batch_materials),
        place(frame.list.shading()),
        place(&streams.batch_soft),
        place(frame.instances()),
        place(frame.list.instance_shading()),
        place(&streams.mesh_batches),
        place(&streams.mesh_materials),
        place(frame.lights()),
        place(frame.list.materials()),
    ]));
}

/// Results: the lowest corner, then the highest, of the box around the last draw list.
#[unsafe(no_mangle)]
pub extern "C" fn play_bounds(port: &mut Port, play: &Play) {
    port.answer_floats(0, bounds(play.frame.quads(), play.frame.instances()).as_flattened());
}
