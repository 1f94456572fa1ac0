//! Where an emitter's particles are born. The shapes that base players lack are written as the nearest base shape
//! plus the fields that refine it.

use super::{position::Position, set};
use crate::args::{Point, XYZ, number, pair, point};
use crate::console::usage;
use crate::draft::Draft;
use anyhow::Result;
use particle_core::model::{Emitter, Extent, Shape};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Point,
    Disc,
    Sphere,
    Cone,
    Box,
    Edge,
    Ring,
    Shell,
    Ellipse,
    Arc,
    Line,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where")]
pub struct Place {
    /// The region that particles are born in; add-emitter --help ends with a list [default: point]
    #[arg(long, hide_possible_values = true)]
    shape: Option<Form>,
    #[command(flatten)]
    position: Position,
    /// Of a disc, sphere, cone, ring, shell or arc [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    radius: Option<f64>,
    /// A box's full width, or an edge's length [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    size_x: Option<f64>,
    /// A box's full height [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    size_y: Option<f64>,
    /// A box's full depth [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    size_z: Option<f64>,
    /// Leaves a round shape empty within this radius [default: 0; a ring's is its radius]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    inner_radius: Option<f64>,
    /// A round shape's radius along each axis, in field units{|; a flat one takes just two} [default: --radius]
    #[arg(long, value_name = XYZ, value_parser = point::<3>)]
    radii: Option<Point>,
    /// Keeps this part of a round shape, in degrees counter-clockwise from +x [default: all; an arc's is 0,180]
    #[arg(long, value_name = "FROM,TO", value_parser = pair)]
    arc: Option<[f64; 2]>,
    /// The direction that a disc, ring, ellipse or arc faces [default: 0,1,0, lying flat]
    #[arg(long = "normal", value_name = XYZ, value_parser = point::<3>)]
    facing: Option<Point>,
    /// The direction that an edge runs in [default: along x]
    #[arg(long, value_name = XYZ, value_parser = point::<3>)]
    axis: Option<Point>,
    /// One end of a line, in field units
    #[arg(long, value_name = XYZ, value_parser = point::<3>, requires = "to")]
    #[arg(conflicts_with_all = ["x", "y", "z", "size_x", "axis"])]
    from: Option<Point>,
    /// Its other end
    #[arg(long, value_name = XYZ, value_parser = point::<3>, requires = "from")]
    to: Option<Point>,
}

impl Place {
    pub fn moves(&self) -> bool {
        self.position.is_given()
    }

    pub fn shape(&self, def: &mut Emitter, draft: &mut Draft) -> Result<()> {
        let form = self.shape.or(self.from.map(|_| Form::Line));
        let mut is_outline = def.extent.inner_radius == Some(def.extent.radius);
        if let Some(form) = form {
            is_outline = matches!(form, Form::Ring | Form::Shell | Form::Arc);
            def.shape = self.base(form)?;
            let mut fresh = Extent::default();
            (fresh.radius, fresh.size, fresh.normal) = (def.extent.radius, def.extent.size, def.extent.normal);
            fresh.arc = (form == Form::Arc).then_some([0.0, 180.0]);
            def.extent = fresh;
        }
        let (extent, depth) = (&mut def.extent, draft.centre()[2]);
        def.position = self.position.or(def.position);
        extent.size.iter_mut().zip([self.size_x, self.size_y, self.size_z]).for_each(|(value, flag)| set(value, flag));
        if let Some(radii) = self.radii {
            let third = if def.shape == Shape::Sphere { radii.x } else { radii.y };
            extent.radii = Some(radii.or(if draft.tool.is_planar() { 0.0 } else { third }));
            extent.radius = radii.x.abs().midpoint(radii.y.abs());
        }
        set(&mut extent.radius, self.radius);
        extent.inner_radius = self.inner_radius.or(is_outline.then_some(extent.radius)).or(extent.inner_radius);
        extent.arc = self.arc.or(extent.arc);
        extent.normal = self.facing.map(Point::direction).or(extent.normal);
        extent.axis = self.axis.map(Point::direction).or(extent.axis);
        if let Some((from, to)) = self.from.zip(self.to) {
            let (from, to) = (from.or(depth), to.or(depth));
            let axis = [0, 1, 2].map(|axis| to[axis] - from[axis]);
            def.position = [0, 1, 2].map(|axis| from[axis].midpoint(to[axis]));
            (extent.size[0], extent.axis) = (axis[0].hypot(axis[1]).hypot(axis[2]), Some(axis));
        }
        self.warn_of_unused(def, draft);
        Ok(())
    }

    fn base(&self, form: Form) -> Result<Shape> {
        if self.from.is_some() && !matches!(form, Form::Line | Form::Edge) {
            return Err(usage("--from and --to are the ends of a line; use --shape line"));
        }
        Ok(match form {
            Form::Line if self.from.is_none() => return Err(usage("--shape line needs its ends, --from and --to")),
            Form::Ellipse if self.radii.is_none() => return Err(usage("--shape ellipse needs --radii, such as 12,5")),
            Form::Point => Shape::Point,
            Form::Disc | Form::Ring | Form::Ellipse | Form::Arc => Shape::Disc,
            Form::Sphere | Form::Shell => Shape::Sphere,
            Form::Cone => Shape::Cone,
            Form::Box => Shape::Box,
            Form::Edge | Form::Line => Shape::Edge,
        })
    }

    fn warn_of_unused(&self, def: &Emitter, draft: &mut Draft) {
        let (shape, changed) = (def.shape, |flag: Option<f64>| flag.is_some_and(|value| value != 1.0));
        let round = matches!(shape, Shape::Disc | Shape::Sphere | Shape::Cone);
        let flags = [
            ("--radius", changed(self.radius), round && (def.extent.radii.is_none() || self.radii.is_some())),
            ("--size-x", changed(self.size_x), matches!(shape, Shape::Box | Shape::Edge)),
            ("--size-y", changed(self.size_y), shape == Shape::Box),
            ("--size-z", changed(self.size_z), shape == Shape::Box),
            ("--inner-radius", self.inner_radius.is_some(), round),
            ("--radii", self.radii.is_some(), round),
            ("--arc", self.arc.is_some(), round),
            ("--normal", self.facing.is_some(), shape == Shape::Disc),
            ("--axis", self.axis.is_some(), shape == Shape::Edge),
        ];
        for (flag, ..) in flags.into_iter().filter(|&(_, given, used)| given && !used) {
            let shape = crate::words::shape(def, draft.tool.is_planar());
            let advice = "choose another --shape, or size the particles themselves with set-particle --size-from";
            draft.warn("no-effect", format!("{flag} does nothing on {shape}; {advice}"));
        }
    }
}
