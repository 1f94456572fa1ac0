//! Where in its emitter's shape a particle is born.

use crate::math::{clamp_to_f32, clamp_to_vec3, direction, lerp, sin_cos};
use crate::model::{Emitter, Shape};
use crate::random::{Attribute, Draws};
use crate::records::MILLION;
use glam::Vec3;
use std::f32::consts::TAU;

/// A shape about the origin, as the axes that a unit shape is stretched along.
#[derive(Clone, Copy, Default)]
pub(crate) enum Region {
    #[default]
    Point,
    Box([Vec3; 3]),
    /// `inner_ratio` is the inner radius as a fraction of the outer, and `arc` a range of radians.
    Disc {
        axes: [Vec3; 2],
        inner_ratio: f32,
        arc: [f32; 2],
    },
    Sphere {
        radii: Vec3,
        inner_ratio: f32,
        arc: [f32; 2],
    },
}

/// An arc in degrees as a rising range of radians, of one turn at most: 270 to 90 passes through 0.
fn counter_clockwise(arc: [f64; 2]) -> [f32; 2] {
    let [from, to] = arc.map(clamp_to_f32);
    let sweep = if to < from { 360.0 - (from - to) % 360.0 } else { (to - from).min(360.0) };
    [from % 360.0, from % 360.0 + sweep].map(f32::to_radians)
}

/// Which birth a particle is, among those that may be spaced evenly.
#[derive(Clone, Copy)]
pub(crate) enum Rank {
    InBurst { number: u32, count: u32 },
    InStream(i64),
}

/// One particle's place among evenly spaced ones, as two numbers in 0..1 that stand in for random draws.
#[derive(Clone, Copy)]
pub(crate) struct Stratum {
    pub along: f32,
    /// In steps that never fall in with those, so that the pair covers a sphere evenly.
    pub around: f32,
}

/// The fractions of the golden ratio and of √2, in 32 bits.
const GOLDEN: u32 = 0x9e37_79b9;
const SILVER: u32 = 0x6a09_e667;

/// The step from each birth of a stream to the next, as a fraction in 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Stride(pub u32);

impl Default for Stride {
    fn default() -> Self {
        Self(GOLDEN)
    }
}

impl Stride {
    /// A step near the golden one that comes full circle in a loop's births, so that its seam leaves no clumps. Of
    /// those, the one whose continued fraction has the smallest terms spreads any run of births best.
    pub fn closing_in(births: f64) -> Self {
        if !(8.0..=f64::from(MILLION)).contains(&births.round()) {
            return Self::default();
        }
        let births = births.round() as u64;
        let golden = (births * u64::from(GOLDEN)) >> 32;
        let candidates = golden.saturating_sub(16).max(1)..(golden + 17).min(births);
        let rated = candidates.filter_map(|turns| Some((greatest_term(turns, births)?, turns)));
        rated.min().map_or(Self::default(), |(_, turns)| Self(((turns << 32) / births) as u32))
    }
}

/// Of a fraction's continued fraction, if it is in its lowest terms.
fn greatest_term(mut numerator: u64, mut denominator: u64) -> Option<u64> {
    let mut greatest = 0;
    while numerator > 0 {
        greatest = greatest.max(denominator / numerator);
        (numerator, denominator) = (denominator % numerator, numerator);
    }
    (denominator == 1).then_some(greatest)
}

impl Stratum {
    /// A burst of one has none. A burst takes equal steps. A stream has no end to divide, so it takes golden ones,
    /// which spread any run of its births evenly.
    pub fn of(rank: Rank, stride: Stride) -> Option<Self> {
        let steps = |number: u32, step: u32| (number.wrapping_mul(step) >> 8) as f32 / (1 << 24) as f32;
        match rank {
            Rank::InBurst { count: ..=1, .. } => None,
            Rank::InBurst { number, count } => {
                Some(Self { along: (number as f32 + 0.5) / count as f32, around: steps(number, GOLDEN) })
            }
            Rank::InStream(ordinal) => {
                let number = ordinal.rem_euclid(MILLION.into()) as u32;
                Some(Self { along: steps(number, stride.0), around: steps(number, SILVER) })
            }
        }
    }
}

impl Region {
    pub fn new(emitter: &Emitter, heading: Vec3, planar: bool) -> Self {
        let extent = &emitter.extent;
        let radius = clamp_to_f32(extent.radius);
        let radii = extent.radii.map_or(Vec3::splat(radius), |radii| clamp_to_vec3(radii, planar));
        let inner_ratio =
            extent.inner_radius.filter(|_| radius > 0.0).map_or(0.0, |inner| (clamp_to_f32(inner) / radius).min(1.0));
        let arc = extent.arc.map_or([0.0, TAU], counter_clockwise);
        let half = clamp_to_vec3(extent.size, planar) / 2.0;
        let segment = |half: Vec3| Self::Box([half, Vec3::ZERO, Vec3::ZERO]);
        let facing = |normal: Vec3| {
            // The first axis stays as near +x as it can, so that arcs start there.
            let first = (Vec3::X - normal * normal.x).try_normalize().unwrap_or(Vec3::NEG_Z);
            Self::Disc { axes: [first * radii, normal.cross(first) * radii], inner_ratio, arc }
        };
        match (emitter.shape, planar) {
            (Shape::Point, _) => Self::Point,
            (Shape::Box, _) => Self::Box([Vec3::X * half, Vec3::Y * half, Vec3::Z * half]),
            (Shape::Edge, _) => segment(direction(extent.axis, planar, Vec3::X) * half.x),
            (Shape::Cone, true) => segment(Vec3::new(heading.y, -heading.x, 0.0) * radius),
            (Shape::Cone, false) => facing(heading),
            (Shape::Disc | Shape::Sphere, true) => facing(Vec3::Z),
            (Shape::Disc, false) => facing(direction(extent.normal, false, Vec3::Y)),
            (Shape::Sphere, false) => Self::Sphere { radii, inner_ratio, arc },
        }
    }

    /// A uniformly random point, or the one at `stratum`.
    pub fn sample(&self, draws: Draws, stratum: Option<Stratum>) -> Vec3 {
        let along = |attribute| stratum.map_or_else(|| draws.unit(attribute), |stratum| stratum.along);
        let around = |attribute| stratum.map_or_else(|| draws.unit(attribute), |stratum| stratum.around);
        match *self {
            Self::Point => Vec3::ZERO,
            Self::Box([a, b, c]) => {
                a * (along(Attribute::PositionA) * 2.0 - 1.0)
                    + b * (around(Attribute::PositionB) * 2.0 - 1.0)
                    + c * draws.signed(Attribute::PositionC)
            }
            Self::Disc { axes: [a, b], inner_ratio, arc } => {
                let (sin, cos) = sin_cos(lerp(arc[0], arc[1], along(Attribute::PositionA)));
                (a * cos + b * sin) * lerp(inner_ratio * inner_ratio, 1.0, around(Attribute::PositionB)).sqrt()
            }
            Self::Sphere { radii, inner_ratio, arc } => {
                let (sin, cos) = sin_cos(lerp(arc[0], arc[1], around(Attribute::PositionA)));
                let y = along(Attribute::PositionC) * 2.0 - 1.0;
                let ring = (1.0 - y * y).sqrt();
                let reach =
                    libm::cbrtf(lerp(inner_ratio * inner_ratio * inner_ratio, 1.0, draws.unit(Attribute::PositionB)));
                Vec3::new(cos * ring, y, -sin * ring) * radii * reach
            }
        }
    }

    /// Line segments that trace the shape.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        let curve = |[a, b]: [Vec3; 2], scale: f32, [from, to]: [f32; 2]| {
            let point = move |step: u8| {
                let (sin, cos) = sin_cos(lerp(from, to, f32::from(step) / 48.0));
                (a * cos + b * sin) * scale
            };
            (0..48).map(move |step| [point(step), point(step + 1)])
        };
        match *self {
            Self::Point => Vec::new(),
            Self::Box([a, b, c]) => [[a, b, c], [b, c, a], [c, a, b]]
                .into_iter()
                .flat_map(|[along, u, v]| [u + v, u - v, v - u, -u - v].map(|middle| [middle - along, middle + along]))
                .collect(),
            Self::Disc { axes, inner_ratio, arc } => {
                curve(axes, 1.0, arc).chain(curve(axes, inner_ratio, arc)).collect()
            }
            Self::Sphere { radii, arc, .. } => {
                let [x, y, z] = Vec3::AXES.map(|axis| axis * radii);
                curve([x, -z], 1.0, arc)
                    .chain(curve([x, y], 1.0, [0.0, TAU]))
                    .chain(curve([z, y], 1.0, [0.0, TAU]))
                    .collect()
            }
        }
    }
}
