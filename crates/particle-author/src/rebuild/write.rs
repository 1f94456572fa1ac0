//! The shortest commands that rebuild a system.

use super::is_same_link;
use super::line::Line;
use crate::ceiling::Ceiling;
use crate::formula;
use crate::parts::{BEAM_KEYS, authored, shape_mesh, sheet_grid};
use crate::store::Background;
use crate::words::{NamedField, name_of};
use particle_core::model::{
    Attractor, Beam, Binding, Collider, ColliderShape, Emission, Emitter, Forces, Link, Param, Shape, System, Vector,
};
use particle_core::table::Record;

/// With more links than this, children are held back without asking whether they need to be.
const LINKS_TRIED: usize = 32;

struct Writer<'a> {
    system: &'a System,
    centre: [f64; 3],
    lines: Vec<Line>,
}

/// Each line fits `ceiling` if the system does, so that a shell can run them one at a time.
pub fn script(system: &System, background: Background, ceiling: &Ceiling) -> String {
    let mut writer = Writer { system, centre: system.extents().map(|extent| extent / 2.0), lines: Vec::new() };
    writer.setting(background);
    writer.line("set-placement").fields(&system.placement, &[]);
    writer.drop_if_bare(0);
    formula::declaration_order(&system.params).into_iter().for_each(|index| writer.param(&system.params[index]));
    writer.forces(None, &system.forces);
    let hold_back = must_hold_back(system, ceiling);
    let is_held = |emitter: &Emitter| hold_back && system.is_child(&emitter.name);
    for emitter in &system.emitters {
        writer.emitter(emitter, is_held(emitter));
    }
    system.sub_emitters.iter().enumerate().for_each(|(index, link)| writer.link(link, &system.sub_emitters[..index]));
    for emitter in system.emitters.iter().filter(|emitter| is_held(emitter)) {
        amount(writer.line("edit-emitter").name("--name", &emitter.name), emitter.emission, 1.0);
    }
    // Last, since a binding raises the budget to its worst case, and a child's is right only once it is linked.
    formula::bindings(system).for_each(|(emitter, binding)| writer.binding(emitter, binding));
    let binary = if system.is_planar() { "particle-2d" } else { "particle-3d" };
    writer.lines.iter().map(|line| format!("{binary} {}\n", line.text)).collect()
}

/// Whether children must be declared with no particles until every link is made. Until its first link, a child counts
/// as emitting by itself, and its own children multiply that.
fn must_hold_back(system: &System, ceiling: &Ceiling) -> bool {
    let mut partial = system.clone();
    let is_over = |links: usize| {
        partial.sub_emitters.truncate(links);
        !ceiling.holds(&partial)
    };
    system.sub_emitters.len() > LINKS_TRIED || (0..system.sub_emitters.len()).rev().any(is_over)
}

fn amount(line: &mut Line, emission: Emission, share: f64) -> &mut Line {
    match emission {
        Emission::Rate { rate, .. } => line.flag("--rate", rate * share),
        Emission::Burst { count, at_ms, .. } => {
            line.flag("--burst", f64::from(*count) * share).unless("--at", at_ms, 0.0)
        }
    }
}

impl Writer<'_> {
    fn line(&mut self, command: &str) -> &mut Line {
        self.lines.push_mut(Line { text: command.into(), flags: 0, axes: if self.system.is_planar() { 2 } else { 3 } })
    }

    fn scoped(&mut self, command: &str, emitter: Option<&str>) -> &mut Line {
        emitter.into_iter().fold(self.line(command), |line, name| line.name("--emitter", name))
    }

    /// Drops the last line if it has no more than this many flags.
    fn drop_if_bare(&mut self, flags: usize) {
        self.lines.pop_if(|line| line.flags <= flags);
    }

    fn setting(&mut self, background: Background) {
        let system = self.system;
        let [width, height, depth] = system.extents();
        let line = self.line("init").flag("--width", width).flag("--height", height);
        if !system.is_planar() {
            line.flag("--depth", depth);
        }
        line.flag("--duration", system.duration_ms).flag("--fps", system.fps).flag("--loop", system.looping);
        if let Some(color) = background.0 {
            line.flag("--background", color);
        }
        if system.prewarm {
            self.line("set-timeline").switch("--prewarm", true);
        }
    }

    fn param(&mut self, param: &Param) {
        let line = self.line("add-param").name("--name", &param.name);
        let axes = line.axes;
        let spell = |vector: Vector| Vec::from_iter(vector[..axes].iter().map(f64::to_string)).join(",");
        match param {
            Param { default: Some(number), .. } => line.flag("--default", number),
            Param { point: Some(point), .. } => line.flag("--type", "point").flag("--default", spell(*point)),
            Param { vector: Some(vector), .. } => line.flag("--type", "vector").flag("--default", spell(*vector)),
            Param { color: Some(color), .. } => line.flag("--type", "color").flag("--default", color),
            Param { expr, .. } => line.name("--expr", &formula::on_one_line(expr.as_deref().unwrap_or_default())),
        };
        for (flag, limit) in [("--min", param.min), ("--max", param.max)] {
            limit.into_iter().fold(&mut *line, |line, limit| line.flag(flag, limit));
        }
    }

    fn binding(&mut self, emitter: Option<&str>, binding: &Binding) {
        let Some((field, index)) = NamedField::at(&binding.field) else { return };
        let holder = formula::holder(self.system, emitter);
        let has_several = field.list().is_some_and(|list| holder.pointer(&format!("{list}/1")).is_some());
        let line = self.scoped("bind", emitter).flag("--field", &field.name);
        index.filter(|_| has_several).into_iter().fold(&mut *line, |line, index| line.flag("--index", index));
        line.name("--to", &formula::on_one_line(&binding.to));
    }

    fn emitter(&mut self, emitter: &Emitter, held_back: bool) {
        let name = Some(emitter.name.as_str());
        let share = if held_back { 0.0 } else { 1.0 };
        match &emitter.beam {
            Some(beam) => self.beam(emitter, beam, share),
            None => self.source(emitter, share),
        }
        self.forces(name, &emitter.forces);
        let look = authored(emitter).particle;
        let line = self.scoped("set-particle", name).fields(&look, &[]);
        if look.sprite_grid.is_none() && sheet_grid(&look).is_some() {
            // The command would otherwise give it the sheet's own.
            line.flag("--sprite-grid", "1x1");
        }
        self.drop_if_bare(1);
        self.scoped("set-material", name).fields(&emitter.material, &[]);
        self.drop_if_bare(1);
        if let Some(light) = &emitter.light {
            self.scoped("add-light", name).fields(light, &[]);
        }
    }

    fn beam(&mut self, emitter: &Emitter, beam: &Beam, share: f64) {
        let is_default = emitter.emission == Emission::burst(1, 0.0) && share == 1.0;
        let lasts = is_default && emitter.lifetime_ms == f64::from(*self.system.duration_ms);
        let line = self.line("add-beam").name("--name", &emitter.name).fields(beam, &[]);
        if !is_default {
            amount(line, emitter.emission, share).fields(&emitter.emission, &["rate", "count", "atMs"]);
        }
        let unused = Emitter::TABLE.rows.iter().map(|row| row.key).filter(|key| !BEAM_KEYS.contains(key));
        line.fields(emitter, &Vec::from_iter(unused.chain(lasts.then_some("lifetimeMs"))));
    }

    fn source(&mut self, emitter: &Emitter, share: f64) {
        let extent = &emitter.extent;
        let centre = self.centre;
        let name = emitter.name.as_str();
        let mesh = shape_mesh(emitter, self.system.is_planar());
        let is_round = matches!(emitter.shape, Shape::Disc | Shape::Sphere) && mesh.is_none();
        let outline = extent.inner_radius == Some(extent.radius) && is_round;
        let line = self.line("add-emitter").name("--name", name);
        match emitter.shape {
            Shape::Point => &mut *line,
            Shape::Box if extent.image.is_some() => line.flag("--shape", "image"),
            _ if mesh.is_some() => line.flag("--shape", "mesh"),
            shape if outline => line.flag("--shape", if shape == Shape::Disc { "ring" } else { "shell" }),
            shape => line.flag("--shape", name_of(shape)),
        };
        match emitter.path.first() {
            Some(start) if start.position == emitter.position => &mut *line,
            Some(_) => line.components("--", emitter.position, [f64::NAN; 3]),
            None => line.components("--", emitter.position, centre),
        };
        let default_radius = if mesh.is_some() { f64::NAN } else { 1.0 };
        line.unless("--radius", extent.radius, extent.radii.map_or(default_radius, |[x, y, _]| x.midpoint(y)));
        let has_image = emitter.shape == Shape::Box && extent.image.is_some();
        line.components("--size-", extent.size, if has_image { [f64::NAN, f64::NAN, 0.0] } else { [1.0; 3] });
        // A picture or a mesh is long, so it comes last.
        line.fields(extent, &["radius", "size", "image", "mesh", "innerRadius"][..if outline { 5 } else { 4 }]);
        amount(line, emitter.emission, share);
        line.fields(&emitter.emission, &["rate", "count", "atMs"]);
        line.fields(emitter, &["position", "direction"]);
        match emitter.direction {
            [0.0, 1.0, 0.0] => &mut *line,
            [0.0, 0.0, 0.0] => line.flag("--dir-y", 0),
            direction => line.components("--dir-", direction, [0.0; 3]),
        };
        if let Some(image) = extent.image.as_ref().filter(|_| has_image) {
            line.flag("--image", image);
        }
        if let Some(mesh) = mesh {
            line.flag("--mesh", mesh);
        }
    }

    fn forces(&mut self, emitter: Option<&str>, forces: &Forces) {
        let inherits_axis = emitter.is_some() && self.system.forces.gravity_dir.is_some();
        let assumes_axis = forces.gravity.is_some() && !inherits_axis;
        let as_assumed = assumes_axis && forces.gravity < Some(0.0) && forces.gravity_dir == Some([0.0, 1.0, 0.0]);
        let line = self.scoped("set-forces", emitter);
        line.fields(forces, if as_assumed { &["gravityDir"] } else { &[] });
        if assumes_axis && forces.gravity_dir.is_none() {
            line.flag("--gravity-dir", "none");
        }
        self.drop_if_bare(usize::from(emitter.is_some()));
        forces.attractors.iter().flatten().for_each(|attractor| self.attractor(emitter, attractor));
        forces.colliders.iter().flatten().for_each(|collider| self.collider(emitter, collider));
    }

    fn attractor(&mut self, emitter: Option<&str>, attractor: &Attractor) {
        let centre = self.centre;
        let radius = attractor.radii.filter(|&[x, y, z]| x == y && (x == z || self.system.is_planar()));
        let line = self.scoped("add-attractor", emitter).components("--", attractor.position, centre);
        match radius {
            Some([radius, ..]) => line.flag("--radius", radius).fields(attractor, &["position", "radii"]),
            None => line.fields(attractor, &["position"]),
        };
    }

    fn collider(&mut self, emitter: Option<&str>, collider: &Collider) {
        let mut default = self.centre;
        let line = self.scoped("add-collider", emitter);
        if collider.shape == ColliderShape::Plane && collider.normal.is_none() {
            default[1] = collider.position[1];
            line.flag("--floor", default[1]);
        } else {
            line.flag("--shape", name_of(collider.shape));
        }
        line.components("--", collider.position, default);
        if let Some(size) = collider.size.filter(|_| collider.shape == ColliderShape::Box) {
            line.components("--size-", size, [f64::NAN, 1.0, 1.0]);
        }
        // A file may hold the measurements of another shape, which the command would refuse.
        let unused = Collider::TABLE.rows.iter().filter(|row| !row.suits(&name_of(collider.shape))).map(|row| row.key);
        line.fields(collider, &Vec::from_iter(unused.chain(["shape", "position", "size"])));
    }

    fn link(&mut self, link: &Link, earlier: &[Link]) {
        link_flags(self.line("add-subemitter"), link)
            .switch("--again", earlier.iter().any(|it| is_same_link(it, link)));
    }
}

/// The command that adds a link.
pub fn link_command(link: &Link) -> String {
    let mut line = Line { text: "add-subemitter".into(), flags: 0, axes: 3 };
    link_flags(&mut line, link);
    line.text
}

fn link_flags<'a>(line: &'a mut Line, link: &Link) -> &'a mut Line {
    line.name("--parent", &link.parent).flag("--on", name_of(link.event())).name("--emitter", &link.emitter);
    line.fields(link, &[])
}
