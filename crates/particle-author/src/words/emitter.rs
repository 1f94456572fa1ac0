use super::{counted, joined, number, phrase, point, spread, way};
use particle_core::model::{Beam, Emission, Emitter, Event, Extent, Link, MeshFrom, MeshShape, Place, Shape, System};

/// Where, when and how an emitter's particles are born, a clause for each.
pub fn emitter(emitter: &Emitter, system: &System) -> Vec<String> {
    let mut clauses = match &emitter.beam {
        Some(beam) => beams(emitter, beam, system),
        None => particles(emitter, system),
    };
    clauses.extend(phrase::clauses(emitter, system.is_planar(), |_| None));
    clauses
}

fn beams(emitter: &Emitter, beam: &Beam, system: &System) -> Vec<String> {
    let planar = system.is_planar();
    let is_child = system.is_child(&emitter.name);
    let span = [0, 1, 2].map(|axis| beam.to[axis] - beam.from[axis]);
    let ends = match is_child {
        true => format!("from each parent particle to {} from it", point(span, planar)),
        false => format!("from {} to {}", point(beam.from, planar), point(beam.to, planar)),
    };
    let lifetime = match crate::timing::is_steady(emitter, system) {
        true => "it lasts the whole cycle, with no break".into(),
        false => format!("each lasts {} ms", spread(emitter.lifetime_ms, emitter.lifetime_spread)),
    };
    let births = emission(emitter.emission, Some("beam"), is_child);
    let mut clauses = vec![format!("{births} {ends}, {} units wide", number(beam.width)), lifetime];
    clauses.extend(phrase::clauses(beam, planar, |_| None));
    clauses
}

fn particles(emitter: &Emitter, system: &System) -> Vec<String> {
    let planar = system.is_planar();
    let is_child = system.is_child(&emitter.name);
    let place = match (emitter.path.first(), emitter.path.last()) {
        _ if is_child => "at each parent particle".into(),
        (Some(first), Some(last)) => format!(
            "on a {} path of {} from {} at {} ms to {} at {} ms",
            if emitter.path_smooth { "smooth" } else { "straight" },
            counted(emitter.path.len(), "key"),
            point(first.position, planar),
            number(first.at_ms),
            point(last.position, planar),
            number(last.at_ms)
        ),
        _ => format!("at {}", point(emitter.position, planar)),
    };
    let spin = emitter.spin.map_or(String::new(), |spin| format!(", spinning {}° a second", number(spin)));
    let limit = if emitter.per_distance.is_some() { "at most " } else { "" };
    vec![
        format!("{limit}{} from {} {place}{spin}", emission(emitter.emission, None, is_child), shape(emitter, planar)),
        format!(
            "each lives {} ms and {}",
            spread(emitter.lifetime_ms, emitter.lifetime_spread),
            launch(emitter, planar)
        ),
    ]
}

/// `noun` is what is born, if that is not a particle.
fn emission(emission: Emission, noun: Option<&str>, is_child: bool) -> String {
    let timed = |word: &str, ms: Option<f64>| {
        ms.filter(|_| !is_child).map_or(String::new(), |ms| format!(" {word} {} ms", number(ms)))
    };
    match emission {
        Emission::Rate { rate, start_ms, stop_ms, .. } => {
            format!(
                "{} a second{}{}",
                counted(number(rate), noun.unwrap_or("particle")),
                timed("after", start_ms),
                timed("until", stop_ms)
            )
        }
        Emission::Burst { count, at_ms, interval_ms, repeat, .. } => {
            let times = repeat
                .filter(|_| !is_child)
                .map_or(String::new(), |times| format!(" ({} in all)", counted(times, "time")));
            let amount = noun.map_or(format!("a burst of {count}"), |noun| counted(count, noun));
            format!("{amount}{}{}{times}", timed("at", Some(at_ms)), timed("and every", interval_ms))
        }
    }
}

pub fn shape(emitter: &Emitter, planar: bool) -> String {
    let extent = &emitter.extent;
    let size = extent
        .radii
        .map_or(format!("radius {}", number(extent.radius)), |radii| format!("radii {}", point(radii, planar)));
    if let Some(shape) = crate::parts::shape_mesh(emitter, planar) {
        return mesh(shape, extent, &size);
    }
    let outline = extent.inner_radius == Some(extent.radius);
    let solid = emitter.shape == Shape::Sphere && !planar;
    let noun = match emitter.shape {
        Shape::Point => return "a point".into(),
        Shape::Box => {
            return picture(extent, planar).unwrap_or(format!("a box of {}", joined(extent.size, planar, " × ")));
        }
        Shape::Edge => {
            let along = extent.axis.map_or("x".into(), |axis| point(axis, planar));
            return format!("an edge {} long, along {along},", number(extent.size[0]));
        }
        Shape::Cone => "a cone's base",
        _ if solid && outline => "a shell",
        _ if solid => "a ball",
        _ if outline => "a ring",
        _ if planar || extent.normal.is_some() => "a disc",
        _ => "a level disc",
    };
    let mut text = format!("{noun} of {size}");
    text.extend(extent.inner_radius.filter(|_| !outline).map(|inner| format!(", empty within {},", number(inner))));
    text.extend(extent.arc.map(|[from, to]| format!(" between {}° and {}°", number(from), number(to))));
    text.extend(
        extent.normal.filter(|_| emitter.shape == Shape::Disc).map(|normal| format!(" facing {}", way(normal, planar))),
    );
    text
}

fn mesh(shape: &MeshShape, extent: &Extent, size: &str) -> String {
    let part = match extent.mesh_from.unwrap_or_default() {
        MeshFrom::Volume => "the inside of",
        MeshFrom::Vertices => "the vertices of",
        _ => "the surface of",
    };
    let noun = match shape.builtin_name() {
        Some(name) => format!("a {name} mesh"),
        None => format!("a mesh of {}", counted(shape.geometry().1.len(), "triangle")),
    };
    let mut text = format!("{part} {noun}, of {size},");
    text.extend(extent.normal.map(|normal| format!(" its top {},", way(normal, false))));
    text.extend(extent.axis.map(|axis| format!(" its x {},", way(axis, false))));
    text
}

fn picture(extent: &Extent, planar: bool) -> Option<String> {
    let [columns, rows] = extent.image.as_ref()?.size();
    let size = joined(extent.size, planar || extent.size[2] == 0.0, " × ");
    let mut text = format!("a picture of {columns} × {rows} pixels, over {size} units,");
    text.extend(extent.image_color.then_some(" in its colours,"));
    text.extend(extent.sweep.map(|[x, y]| format!(" sweeping {},", way([x, y, 0.0], true))));
    Some(text)
}

fn launch(emitter: &Emitter, planar: bool) -> String {
    if emitter.speed == 0.0 && emitter.speed_spread == 0.0 {
        return "starts still".into();
    }
    let has_normals =
        crate::parts::shape_mesh(emitter, planar).is_some() && emitter.extent.mesh_from != Some(MeshFrom::Volume);
    let heading = match emitter.outward {
        true if has_normals => "along the mesh's normal".into(),
        true => "outwards".into(),
        false => way(emitter.direction, planar),
    };
    let aim = match emitter.cone_angle.abs() {
        0.0 => format!("{heading}, in a beam (a 0° cone)"),
        360.0.. => "all round (a 360° cone)".into(),
        180.0 => format!(
            "{heading}, in a 180° cone (a half {}; 360° is all round)",
            if planar { "circle" } else { "sphere" }
        ),
        angle => format!("{heading}, in a {}° cone ({}° to each side)", number(angle), number(angle / 2.0)),
    };
    format!("leaves at {} units a second, {aim}", spread(emitter.speed, emitter.speed_spread))
}

pub fn link(link: &Link, system: &System) -> String {
    let event = link.event();
    let most = link.max_collisions.map_or(1, |most| *most);
    let amount = match (system.emitter(&link.emitter).map(|child| child.emission), event) {
        (None, _) => String::new(),
        (Some(Emission::Burst { count, .. }), Event::Step) => format!("{count} a second of "),
        (Some(Emission::Burst { count, .. }), _) => format!("{count} of "),
        (Some(Emission::Rate { rate, .. }), Event::Step) => format!("{} a second of ", number(rate)),
        (Some(Emission::Rate { rate, .. }), _) => {
            format!("{} (a tenth of its rate) of ", (rate * 0.1).round().max(rate.min(1.0).ceil()))
        }
    };
    let is_beam = system.emitter(&link.parent).is_some_and(|parent| parent.beam.is_some());
    let when = match event {
        Event::Step if is_beam => "while it lasts".into(),
        Event::Birth if is_beam => "when it appears".into(),
        Event::Death if is_beam => "when it goes out".into(),
        Event::Step => "along its path".into(),
        Event::Birth => "where it is born".into(),
        Event::Collision if most == 1 => "where it first hits a collider".into(),
        Event::Collision => format!("at each of its first {most} collisions"),
        _ => "where it dies".into(),
    };
    let noun = if is_beam { "beam" } else { "particle" };
    let mut text = format!("each {noun} of {:?} emits {amount}{:?} {when}", link.parent, link.emitter);
    text += match link.place.unwrap_or_default() {
        _ if !is_beam => "",
        Place::Start => ", at its start",
        Place::End => ", at its end",
        _ => ", along its length",
    };
    text.extend(phrase::clauses(link, true, |_| None).iter().map(|clause| format!(", {clause}")));
    text
}
