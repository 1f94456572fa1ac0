//! The words at the top of the sheet.

use super::{ALERT, BRIGHT, DIM};
use crate::camera::Viewpoint;
use crate::picture::Rgba;
use crate::text::{legible, number};
use crate::{Angle, Preview};

pub(super) const LINES: u32 = 2;

pub(super) fn lines(preview: &Preview) -> [(String, Rgba); LINES as usize] {
    [(summary(preview), BRIGHT), describe_bounds(preview)]
}

pub(super) fn summary(preview: &Preview) -> String {
    let system = preview.playback.effect.system();
    let options = &preview.playback.options;
    let kind = if system.looping { "loop" } else { "one-shot" };
    let extents = per_axis(preview, " x ", |axis| preview.playback.field()[axis].to_string());
    let mut parts = vec![format!("{}D {kind}, {} ms at {} fps", *system.dimensions, *system.duration_ms, *system.fps)];
    parts.push(format!("field {extents}"));
    let view = match preview.playback.viewpoint {
        Some(Viewpoint { yaw, pitch, zoom }) => format!("camera {yaw},{pitch},{zoom}"),
        None if preview.sheet_options.views.is_empty() => format!("{} view", name_of(options.angle)),
        None => "views as named".into(),
    };
    parts.extend((!system.is_planar()).then(|| format!("{view}{}", if options.orbit { ", orbiting" } else { "" })));
    parts.extend(preview.playback.scenery.then(|| "scene".to_owned()));
    parts.extend(preview.fitted().map(|_| "fitted".to_owned()));
    parts.extend((preview.finish.bloom > 0.0).then(|| "bloom".to_owned()));
    parts.extend(preview.finish.linear.then(|| "linear light".to_owned()));
    parts.extend((options.seed != 0).then(|| format!("seed {}", options.seed)));
    let solo = options.solo.and_then(|solo| system.emitters.get(solo));
    parts.extend(solo.map(|emitter| format!("solo: {}", legible(&emitter.name, 24))));
    parts.extend((!preview.note.is_empty()).then(|| legible(&preview.note, 60)));
    parts.join(" | ")
}

pub(super) fn name_of(angle: Angle) -> &'static str {
    match angle {
        Angle::Iso => "iso",
        Angle::Front => "front",
        Angle::Side => "side",
        Angle::Top => "top",
    }
}

fn describe_bounds(preview: &Preview) -> (String, Rgba) {
    let field = preview.playback.field();
    let Some([low, high]) = preview.bounds() else {
        let shown =
            |live: &[u32]| live.iter().enumerate().any(|(emitter, &live)| live > 0 && preview.playback.shows(emitter));
        let alive = preview.survey().counts.iter().any(|count| shown(&count.live));
        let cause = if alive { "no particle has any size, opacity and light" } else { "no particle is born" };
        return (format!("Nothing shows: {cause} within the duration."), ALERT);
    };
    let scale = (high - low).max_element();
    let reach = per_axis(preview, ", ", |axis| {
        format!("{} {} to {}", ["x", "y", "z"][axis], number(low[axis], scale), number(high[axis], scale))
    });
    let centre = per_axis(preview, ", ", |axis| (field[axis] / 2.0).to_string());
    let hint = match field.max_element() {
        _ if preview.is_cropped() => " --fit follows them.",
        extent if scale < extent / 3.0 => " It is small in that.",
        _ => "",
    };
    (format!("Particles reach {reach}. The field has its centre at ({centre}).{hint}"), DIM)
}

fn per_axis(preview: &Preview, separator: &str, text: impl Fn(usize) -> String) -> String {
    (0..*preview.playback.effect.system().dimensions as usize).map(text).collect::<Vec<_>>().join(separator)
}
