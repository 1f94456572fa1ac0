//! The meshes that need no file.

use super::{Mesh, Part, Vertex, lathe, polyhedra};
use glam::Vec3;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Cube,
    Sphere,
    Cylinder,
    Cone,
    Torus,
    Rock,
    Shard,
    OpenCylinder,
    OpenCone,
}

/// Triangles that are still being made.
#[derive(Default)]
pub(super) struct Builder {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Builder {
    /// Adds a white vertex, and returns its index.
    pub fn vertex(&mut self, position: Vec3, normal: Vec3, uv: [f32; 2]) -> u32 {
        self.vertices.push(Vertex { position: position.into(), normal: normal.into(), uv, color: [255; 4] });
        self.vertices.len() as u32 - 1
    }
}

impl Builtin {
    /// Those that users name.
    pub const ALL: [(&str, Self, &str); 7] = [
        ("cube", Self::Cube, "each face shows the whole sprite"),
        ("sphere", Self::Sphere, "U runs round it, and V from its bottom to its top"),
        ("cylinder", Self::Cylinder, "upright, and open at the ends unless it is opaque"),
        ("cone", Self::Cone, "its tip is its top, and its base is open unless it is opaque"),
        ("torus", Self::Torus, "a ring that lies flat, with a tube a quarter of its radius"),
        ("rock", Self::Rock, "a lump with flat facets"),
        ("shard", Self::Shard, "a thin, pointed splinter, long from bottom to top"),
    ];

    /// Those that translucent particles get in place of others.
    const OPEN: [(&str, Self); 2] = [("cylinder-open", Self::OpenCylinder), ("cone-open", Self::OpenCone)];

    fn names() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.iter().map(|&(name, builtin, _)| (name, builtin)).chain(Self::OPEN)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::names().find(|&(known, _)| known == name).map(|(_, builtin)| builtin)
    }

    pub fn name(self) -> &'static str {
        Self::names().find(|&(_, builtin)| builtin == self).map_or("", |(name, _)| name)
    }

    /// The same shape with no caps, which would show through a translucent one.
    pub fn opened(self) -> Self {
        match self {
            Self::Cylinder => Self::OpenCylinder,
            Self::Cone => Self::OpenCone,
            other => other,
        }
    }

    /// It is generated on first use.
    pub fn mesh(self) -> &'static Mesh {
        static MESHES: [OnceLock<Mesh>; 9] = [const { OnceLock::new() }; 9];
        MESHES[self as usize].get_or_init(|| {
            let Builder { vertices, triangles } = match self {
                Self::Cube => polyhedra::cube(),
                Self::Rock => polyhedra::rock(),
                Self::Shard => polyhedra::shard(),
                Self::Sphere => lathe::sphere(),
                Self::Torus => lathe::torus(),
                Self::Cylinder | Self::OpenCylinder => lathe::cylinder(self == Self::Cylinder),
                Self::Cone | Self::OpenCone => lathe::cone(self == Self::Cone),
            };
            let whole = Part::new(0..triangles.len(), None);
            Mesh::new(&vertices, &triangles, &[whole]).expect("a built-in mesh has faces with an area")
        })
    }
}
