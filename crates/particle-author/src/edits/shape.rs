//! Where an emitter's particles are born. The shapes that base players lack are written as the nearest base shape
//! plus the fields that refine it.

use crate::draft::Draft;
use crate::error::{Error, Result, ensure};
use crate::flags::{Fields, Point, XYZ, point};
use crate::{parts, words};
use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use particle_core::model::{Emitter, Extent, Shape};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Form {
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
    Image,
    Mesh,
}

impl Form {
    /// The flag takes words, so that `particle-2d` can leave one out of its list.
    pub fn names() -> PossibleValuesParser {
        PossibleValuesParser::new(Self::value_variants().iter().filter_map(Self::to_possible_value))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, false).ok()
    }
}

#[derive(clap::Args)]
pub struct Line {
    /// One end of a line, in field units
    #[arg(long, value_name = XYZ, value_parser = point::<3>, requires = "to", help_heading = "Where")]
    #[arg(conflicts_with_all = ["x", "y", "z", "size-x", "axis"])]
    from: Option<Point>,
    /// Its other end
    #[arg(long, value_name = XYZ, value_parser = point::<3>, requires = "from", help_heading = "Where")]
    to: Option<Point>,
}

impl Line {
    pub fn is_given(&self) -> bool {
        self.from.is_some()
    }
}

/// Refuses `--shape mesh` or `--mesh` without the other. Alone, `--mesh` is as likely to be meant for `set-particle`.
pub fn check_mesh(form: Option<Form>, fields: &Fields<Emitter>, def: &Emitter, draft: &Draft) -> Result<()> {
    let planar = draft.dimensions.is_planar();
    let has_mesh = parts::shape_mesh(def, planar).is_some();
    let is_mesh = form.map_or(has_mesh, |form| form == Form::Mesh);
    ensure!(!(is_mesh && planar), "--shape mesh is for particle-3d; particle-2d is planar, and has --shape image");
    if is_mesh && !has_mesh && !fields.has("mesh") {
        return Err(Error::usage("--shape mesh needs its mesh, such as --mesh torus or --mesh statue.glb"));
    } else if !is_mesh && fields.has("mesh") {
        let other = "to draw each particle as a mesh, use set-particle --mesh";
        return Err(Error::usage(format!(
            "this --mesh is what particles are born from, and needs --shape mesh; {other}"
        )));
    }
    Ok(())
}

/// What must be done to a shape before its fields are written, and after.
pub struct Place<'a> {
    line: &'a Line,
    fields: &'a Fields<Emitter>,
    /// Whether it is a ring or a shell, whose inner radius follows its outer one.
    is_outline: bool,
}

impl<'a> Place<'a> {
    pub fn begin(form: Option<Form>, line: &'a Line, fields: &'a Fields<Emitter>, def: &mut Emitter) -> Result<Self> {
        let mut place = Self { line, fields, is_outline: def.extent.inner_radius == Some(def.extent.radius) };
        let implied = line.from.map(|_| Form::Line).or(fields.has("image").then_some(Form::Image));
        if let Some(form) = form.or(implied) {
            if form == Form::Image && !fields.has("image") && def.extent.image.is_none() {
                return Err(Error::usage("--shape image needs its picture, such as --image logo.png or --image star"));
            }
            place.is_outline = matches!(form, Form::Ring | Form::Shell | Form::Arc);
            def.shape = place.base(form)?;
            let mut fresh = Extent::default();
            fresh.radius = def.extent.radius;
            fresh.size = def.extent.size;
            fresh.normal = def.extent.normal;
            fresh.arc = (form == Form::Arc).then_some([0.0, 180.0]);
            if form == Form::Image {
                fresh.image = def.extent.image.take();
                fresh.image_color = def.extent.image_color;
                fresh.sweep = def.extent.sweep;
            }
            if form != Form::Mesh || def.extent.mesh.is_none() {
                def.extent = fresh;
            }
        }
        Ok(place)
    }

    fn base(&self, form: Form) -> Result<Shape> {
        let has_ends = self.line.from.is_some();
        if has_ends && !matches!(form, Form::Line | Form::Edge) {
            return Err(Error::usage("--from and --to are the ends of a line; use --shape line"));
        }
        if self.fields.has("image") && !matches!(form, Form::Image | Form::Box) {
            return Err(Error::usage("--image is a shape of its own; use --shape image, with --size-x and --size-y"));
        }
        Ok(match form {
            Form::Line if !has_ends => return Err(Error::usage("--shape line needs its ends, --from and --to")),
            Form::Ellipse if !self.fields.has("radii") => {
                return Err(Error::usage("--shape ellipse needs --radii, such as 12,5"));
            }
            Form::Point => Shape::Point,
            Form::Disc | Form::Ring | Form::Ellipse | Form::Arc => Shape::Disc,
            Form::Sphere | Form::Shell | Form::Mesh => Shape::Sphere,
            Form::Cone => Shape::Cone,
            Form::Box | Form::Image => Shape::Box,
            Form::Edge | Form::Line => Shape::Edge,
        })
    }

    pub fn finish(self, def: &mut Emitter, draft: &mut Draft) {
        let planar = draft.dimensions.is_planar();
        let extent = &mut def.extent;
        if let Some(radii) = self.fields.point("radii") {
            let third = if def.shape == Shape::Sphere { radii.x } else { radii.y };
            extent.radii = Some(radii.or(if planar { 0.0 } else { third }));
            extent.radius = self.fields.number("radius").unwrap_or(radii.x.abs().midpoint(radii.y.abs()));
        }
        if self.is_outline && !self.fields.has("inner-radius") {
            extent.inner_radius = Some(extent.radius);
        }
        if let Some((from, to)) = self.line.from.zip(self.line.to) {
            let [from, to] = [from, to].map(|end| end.or(draft.centre()[2]));
            let axis = [0, 1, 2].map(|axis| to[axis] - from[axis]);
            def.position = [0, 1, 2].map(|axis| from[axis].midpoint(to[axis]));
            extent.size[0] = axis[0].hypot(axis[1]).hypot(axis[2]);
            extent.axis = Some(axis);
        }
        if planar {
            extent.size[2] = 0.0;
        }
        self.warn_of_unused(def, draft);
    }

    fn warn_of_unused(&self, def: &Emitter, draft: &mut Draft) {
        let has_mesh = parts::shape_mesh(def, draft.dimensions.is_planar()).is_some();
        let shape_name = if has_mesh { "mesh".into() } else { words::name_of(def.shape) };
        for (flag, row) in self.fields.in_use().filter(|(_, row)| !row.shapes.is_empty() && row.needs.is_none()) {
            let is_overruled = match flag {
                "radius" => def.extent.radii.is_some() && !self.fields.has("radii"),
                "size-y" | "size-z" => def.shape == Shape::Edge,
                _ => false,
            };
            // Scripts that give every flag give these at their default.
            let is_default = flag != "inner-radius" && self.fields.number(flag) == Some(1.0);
            if (is_overruled || !row.suits(&shape_name)) && !is_default {
                let shape = words::shape(def, draft.dimensions.is_planar());
                let shape = shape.trim_end_matches(',');
                let advice = match def.extent.image {
                    Some(_) => "size a picture with --size-x",
                    None if has_mesh => "size a mesh with --radius or --radii, and turn it with --normal and --axis",
                    None => "choose another --shape, or size the particles themselves with set-particle --size-from",
                };
                draft.warn("no-effect", format!("--{flag} does nothing on {shape}; {advice}"));
            }
        }
    }
}
