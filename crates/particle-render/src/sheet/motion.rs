//! Shows motion in a still, as the paths of a few particles of each emitter.

use crate::Preview;
use crate::camera::Camera;
use crate::picture::{Picture, Rgba};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

/// The paths that are drawn in all, and the fewest and the most of one emitter.
const PATHS: [usize; 3] = [60, 3, 16];
const STEPS: u32 = 120;
/// The longest that a loop is followed for, beyond its own cycle.
const LONGEST_MS: f64 = 8000.0;
/// It is laid over the effect, for the paths to stand out.
const VEIL: Rgba = [30, 31, 36, 170];
const DOT: f32 = 4.0;

/// `colors` are those of the emitters.
pub(super) fn draw(preview: &Preview, camera: &Camera, colors: &[Rgba], picture: &mut Picture) {
    picture.rectangle(Vec2::ZERO, picture.extent(), VEIL);
    for (paths, &[r, g, b, _]) in trace(preview).iter().zip(colors) {
        for path in paths.values() {
            // A line covers whole columns or rows, so steps are joined until they are a few pixels long.
            let mut points = path.iter().filter_map(|&point| camera.point(point));
            let Some(mut end) = points.next() else { continue };
            for (point, step) in points.zip(1_u16..) {
                if point.distance(end) >= 2.0 {
                    let opacity = 90.0 + 165.0 * f32::from(step) / path.len() as f32;
                    picture.line([std::mem::replace(&mut end, point), point], 1.2, [r, g, b, opacity as u8]);
                }
            }
            picture.rectangle(end - DOT / 2.0, Vec2::splat(DOT), [r, g, b, 255]);
        }
    }
}

/// For each emitter, the paths of the particles with the lowest ids. Ids are hashes, so those are a fair sample.
fn trace(preview: &Preview) -> Vec<BTreeMap<u64, Vec<Vec3>>> {
    let playback = &preview.playback;
    let emitters = playback.effect.system().emitters.len();
    let quota = (PATHS[0] / emitters.max(1)).clamp(PATHS[1], PATHS[2]);
    let mut paths = vec![BTreeMap::new(); emitters];
    let [first_ms, last_ms] = match &preview.survey().snapshots[..] {
        [] => return paths,
        [first, .., last] => [first.time_ms, last.time_ms],
        [only] => [only.time_ms; 2],
    };
    // In a loop, those that are born in one cycle are followed to their deaths.
    let end_ms = last_ms + if playback.frames.looping { playback.effect.reach_ms().min(LONGEST_MS) } else { 0.0 };
    let mut sample = playback.sample_at(first_ms);
    let (mut particles, mut ids) = (Vec::new(), Vec::new());
    for step in 0..=STEPS {
        let time_ms = first_ms + (end_ms - first_ms) * f64::from(step) / f64::from(STEPS);
        sample.seek(time_ms);
        sample.capture(&mut particles);
        sample.ids(&mut ids);
        for (particle, &id) in particles.iter().zip(&ids).filter(|(it, _)| playback.shows(it.emitter as usize)) {
            let own = &mut paths[particle.emitter as usize];
            let is_new = f64::from(particle.age_ms) <= time_ms && time_ms <= last_ms;
            let has_place = own.len() < quota || own.last_key_value().is_some_and(|(&highest, _)| id < highest);
            if is_new && has_place {
                own.entry(id).or_insert_with(Vec::new);
            }
            if own.len() > quota {
                own.pop_last();
            }
            if let Some(path) = own.get_mut(&id) {
                path.push(Vec3::from(particle.position));
            }
        }
    }
    paths
}
