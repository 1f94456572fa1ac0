use super::{MeshShape, Stencil, UP, Vector, XYZ, is_default};
use crate::table::{Checker, Heading, Unit, choices, record, row};
use serde::{Deserialize, Serialize};

pub(super) const WHERE: Heading = Heading(0, "Where");
const ROUND: &[&str] = &["disc", "sphere", "cone"];
const ROUND_OR_MESH: &[&str] = &["disc", "sphere", "cone", "mesh"];
const SIZE_HELP: [&str; 3] = ["A box's full width, or an edge's length", "A box's full height", "A box's full depth"];

/// The region that particles are born in, uniformly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// The emitter's position.
    Point,
    /// A filled circle; flat in xz in 3D.
    Disc,
    /// A solid ball; a filled circle in 2D.
    Sphere,
    /// A base disc across the launch direction; a base segment in 2D.
    Cone,
    /// A solid box.
    Box,
    /// A segment along x.
    Edge,
}

/// The part of a mesh that particles are born in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MeshFrom {
    /// Its faces, uniformly by area.
    #[default]
    Surface,
    /// What it encloses, uniformly. A mesh that encloses nothing gives its surface.
    Volume,
    /// Its corners.
    Vertices,
}

choices!(Shape, MeshFrom);

record! {
    /// A shape's measurements, in field units.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct Extent {
        /// Of a disc, sphere or cone.
        pub radius: f64 = row(Unit::LENGTH).shapes(ROUND_OR_MESH).base().not_negative().or(1.0)
            .flag(WHERE, "UNITS", "Of a disc, sphere, cone, ring, shell or arc{|, or half a mesh's longest side} \
                                  [default: 1{|; a mesh's is a quarter of the field}]"),
        /// A box's full extents. The first is an edge's length.
        pub size: Vector = row(Unit::Extents).shapes(&["box", "edge"]).base().not_negative()
            .or_vector([1.0; 3])
            .flags(WHERE, "size-", SIZE_HELP),
        /// Hollows a disc or sphere. Equal to `radius`, it gives a ring or shell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub inner_radius: Option<f64> = row(Unit::LENGTH).shapes(ROUND).not_negative()
            .flag(WHERE, "UNITS", "Leaves a round shape empty within this radius [default: 0; a ring's is its radius]"),
        /// Radii along x, y and z that make a disc an ellipse, or a sphere an ellipsoid.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub radii: Option<Vector> = row(Unit::Extents).shapes(ROUND_OR_MESH).not_negative()
            .flag(WHERE, XYZ, "A round shape's radius along each axis, in field units{|; a flat one takes just two} \
                              [default: --radius]"),
        /// Keeps the part of a disc or sphere between two angles, in degrees counter-clockwise from +x.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub arc: Option<[f64; 2]> = row(Unit::Orientation).shapes(ROUND)
            .flag(WHERE, "FROM,TO", "Keeps this part of a round shape, in degrees counter-clockwise from +x \
                                    [default: all; an arc's is 0,180]"),
        /// The direction that a 3D disc, or a mesh's top, faces; up if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub normal: Option<Vector> = row(Unit::Direction).shapes(&["disc", "mesh"]).spatial().or_vector(UP)
            .flag(WHERE, XYZ, "The direction that a disc, ring, ellipse or arc faces, or a mesh's top \
                              [default: 0,1,0, lying flat]"),
        /// The direction that an edge, or a mesh's x, runs in; x if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub axis: Option<Vector> = row(Unit::Direction).shapes(&["edge", "mesh"]).or_vector([1.0, 0.0, 0.0])
            .flag(WHERE, XYZ, "The direction that an edge{|, or a mesh's own x,} runs in [default: along x]"),
        /// A picture that fills a box's width and height. Particles are born where it is opaque, weighted by its alpha.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub image: Option<Stencil> = row(Unit::PURE).shapes(&["box"])
            .flag(WHERE, "REF", "For --shape image: a PNG or a built-in sprite, whose alpha weighs where particles are \
                                born. A small copy goes into system.json"),
        /// Multiplies each particle's colour by the picture's at its birthplace.
        #[serde(default, skip_serializing_if = "is_default")]
        pub image_color: bool = row(Unit::PURE).shapes(&["box"]).needs("image")
            .flag(WHERE, "BOOL", "Tint each particle with the picture's colour where it is born"),
        /// The way that births travel across the picture, from a rate's start to its stop.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub sweep: Option<[f64; 2]> = row(Unit::PURE).shapes(&["box"]).needs("image")
            .flag(WHERE, "X,Y", "A --rate's births cross the picture this way between its start and its stop: 1,0 is \
                                left to right, through equal amounts of its alpha in equal times [default: anywhere]"),
        /// A mesh in place of a sphere. Its longest side spans the diameter.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub mesh: Option<MeshShape> = row(Unit::PURE).shapes(&["mesh"]).spatial()
            .flag(WHERE, "REF", "For --shape mesh: the built-in mesh, or the OBJ or glTF file, that particles are born \
                                from. A compact copy goes into system.json. To draw meshes, see set-particle --mesh"),
        /// The part of that mesh that particles are born in; its surface if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub mesh_from: Option<MeshFrom> = row(Unit::PURE).shapes(&["mesh"]).spatial().needs("mesh")
            .flag(WHERE, "PART", "Its surface, volume or vertices. From its surface or vertices, --outward launches \
                                 along the normal [default: surface]"),
    }
    rules = check_hollow;
}

impl Default for Extent {
    fn default() -> Self {
        Self {
            radius: 1.0,
            size: [1.0; 3],
            inner_radius: None,
            radii: None,
            arc: None,
            normal: None,
            axis: None,
            image: None,
            image_color: false,
            sweep: None,
            mesh: None,
            mesh_from: None,
        }
    }
}

fn check_hollow(extent: &Extent, checker: &mut Checker) {
    if let Some(inner) = extent.inner_radius.filter(|&inner| inner > 0.0) {
        checker.narrow("innerRadius", inner, [0.0, extent.radius.max(0.0)]);
    }
}
