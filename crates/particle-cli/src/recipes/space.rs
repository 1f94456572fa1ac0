//! Where a recipe's own field goes in the author's.

use particle_core::model::{System, Vector};

/// How a recipe sits in a field of another shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    /// In the middle, keeping its proportions.
    Centre,
    /// On the middle of the floor, keeping its proportions.
    Floor,
    /// Stretched over all of it, as weather is. A scale then changes only the size of the particles.
    Fill,
}

pub struct Space {
    /// The anchor in the recipe's field, and in the author's.
    pivots: [Vector; 2],
    /// Multiplies distances along each axis.
    pub axes: Vector,
    /// Multiplies distances that have no axis.
    pub length: f64,
    /// Multiplies particle sizes, which are relative to the field's largest extent.
    pub size: f64,
}

impl Space {
    pub fn new(made: &System, target: &System, anchor: Anchor, scale: f64) -> Self {
        let (from, to) = (made.extents(), target.extents());
        // A 2D field has no depth, so x stands in for z.
        let ratios = [0, 1, if made.is_planar() { 0 } else { 2 }].map(|axis| to[axis] / from[axis]);
        let (axes, length, drawn) = if anchor == Anchor::Fill {
            let mean = (ratios[0].max(ratios[2]) * ratios[1]).sqrt();
            (ratios, ratios[1], mean * scale)
        } else {
            let snug = ratios.into_iter().fold(f64::MAX, f64::min) * scale;
            ([snug; 3], snug, snug)
        };
        let pivot = |[x, y, z]: Vector| [x / 2.0, if anchor == Anchor::Floor { 0.0 } else { y / 2.0 }, z / 2.0];
        let largest = |extents: Vector| extents.into_iter().fold(0.0, f64::max);
        Self { pivots: [pivot(from), pivot(to)], axes, length, size: drawn * largest(from) / largest(to) }
    }

    pub fn point(&self, point: Vector) -> Vector {
        let [from, to] = self.pivots;
        // One more digit for each power of ten that the recipe is smaller than its field.
        let digits = 4 + (to[0] / (from[0] * self.axes[0])).log10().max(0.0) as usize;
        [0, 1, 2].map(|axis| rounded(to[axis] + (point[axis] - from[axis]) * self.axes[axis], digits))
    }

    pub fn stretched(&self, vector: Vector) -> Vector {
        [0, 1, 2].map(|axis| vector[axis] * self.axes[axis])
    }
}

/// To this many significant digits, so that the recorded operations are easy to read.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
