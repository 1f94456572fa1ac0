//! Uniform points inside a mesh, which need not be convex.
//!
//! The mesh's box is cut into upright columns. A point is drawn from the part of a column that its triangles span, and
//! is kept if it is inside, which takes only that column's triangles to tell.

use crate::math::lerp;
use crate::random::{Attribute, Draws, hash_combine, pick, running_sums};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Columns along each side, at the most.
const COLUMNS: usize = 32;
/// Fewer columns are used if a triangle would be in more than this many on average.
const COLUMNS_PER_TRIANGLE: usize = 16;
/// A birth gives up after this many points, or after testing this many triangles.
const TRIES: u64 = 64;
const TESTS: usize = 16_384;

pub(super) struct Volume {
    pub grid: Grid,
    pub columns: Vec<Column>,
    /// For each column, the sum of its height and that of all before it.
    pub running_heights: Vec<f64>,
}

#[derive(Clone)]
pub(super) struct Column {
    pub triangles: Vec<u16>,
    pub bottom: f32,
    pub top: f32,
}

/// Squares in the xz plane.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub low: Vec2,
    pub size: Vec2,
    pub side: usize,
}

impl Grid {
    /// The indices of the columns that a triangle's box touches.
    fn touched(self, [a, b, c]: [Vec3; 3]) -> impl ExactSizeIterator<Item = usize> {
        let column = |at: Vec3| {
            let place = (at.xz() - self.low) / self.size * self.side as f32;
            place.to_array().map(|part| (part as usize).min(self.side - 1))
        };
        let [left, back] = column(a.min(b).min(c));
        let [right, front] = column(a.max(b).max(c));
        let width = right + 1 - left;
        (0..width * (front + 1 - back)).map(move |index| (back + index / width) * self.side + left + index % width)
    }
}

impl Volume {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let corners = || triangles.as_flattened().iter().map(|corner| corner.xz());
        let low = corners().fold(Vec2::MAX, Vec2::min);
        let mut grid =
            Grid { low, size: (corners().fold(Vec2::MIN, Vec2::max) - low).max(Vec2::splat(1e-9)), side: COLUMNS };
        let entries = |grid: Grid| triangles.iter().map(|&triangle| grid.touched(triangle).len()).sum::<usize>();
        while entries(grid) > COLUMNS_PER_TRIANGLE * triangles.len() {
            grid.side /= 2;
        }
        let mut columns =
            vec![Column { triangles: Vec::new(), bottom: f32::MAX, top: f32::MIN }; grid.side * grid.side];
        for (&[a, b, c], index) in triangles.iter().zip(0..) {
            for touched in grid.touched([a, b, c]) {
                let column = &mut columns[touched];
                column.triangles.push(index);
                column.bottom = column.bottom.min(a.min(b).min(c).y);
                column.top = column.top.max(a.max(b).max(c).y);
            }
        }
        let running_heights = running_sums(columns.iter().map(|column| (column.top - column.bottom).max(0.0).into()));
        Self { grid, columns, running_heights }
    }

    /// `None` if no point was found, as when the mesh encloses nothing.
    pub fn sample(&self, triangles: &[[Vec3; 3]], draws: Draws) -> Option<Vec3> {
        let Grid { low, size, side } = self.grid;
        let mut tests = 0;
        for draws in (0..TRIES).map(|attempt| Draws(hash_combine(draws.0, attempt))) {
            let index = pick(&self.running_heights, draws.unit(Attribute::Pixel));
            let column = &self.columns[index];
            let within = Vec2::new(draws.unit(Attribute::PositionA), draws.unit(Attribute::PositionB));
            let across = low + (Vec2::new((index % side) as f32, (index / side) as f32) + within) / side as f32 * size;
            let point =
                Vec3::new(across.x, lerp(column.bottom, column.top, draws.unit(Attribute::PositionC)), across.y);
            if column.encloses(point, triangles) {
                return Some(point);
            }
            tests += column.triangles.len();
            if tests > TESTS {
                break;
            }
        }
        None
    }
}

impl Column {
    /// Whether the mesh winds round the point both above and below it. Counting windings lets parts overlap, and
    /// looking both ways keeps out what is under an open roof.
    fn encloses(&self, point: Vec3, triangles: &[[Vec3; 3]]) -> bool {
        let mut windings = [0_i32; 2];
        for &index in &self.triangles {
            let [a, b, c] = triangles[usize::from(index)].map(|corner| corner - point);
            let weights = Vec3::new(b.xz().perp_dot(c.xz()), c.xz().perp_dot(a.xz()), a.xz().perp_dot(b.xz()));
            let facing = i32::from(weights.cmpgt(Vec3::ZERO).all()) - i32::from(weights.cmplt(Vec3::ZERO).all());
            let height = weights.dot(Vec3::new(a.y, b.y, c.y)) * facing as f32;
            windings[usize::from(height > 0.0)] += facing;
        }
        !windings.contains(&0)
    }
}
