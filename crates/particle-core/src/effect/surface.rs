//! Surfaces that a game gives as grids of numbers.

use crate::limits;
use crate::math::lerp;
use crate::persist::persist;
use glam::{Vec2, Vec3};

/// Why a grid cannot be a surface.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SurfaceError(String);

fn check_grid(values: &[f32], [columns, rows]: [usize; 2], what: &str) -> Result<(), SurfaceError> {
    let most = limits::SURFACE_SAMPLES;
    let message = match values.len() {
        count if count == 0 || count > most => format!("there must be from 1 to {most} {what}, not {count}"),
        count if columns.checked_mul(rows) != Some(count) => {
            format!("{columns} columns and {rows} rows need that many {what}, multiplied, and not {count}")
        }
        _ => return Ok(()),
    };
    Err(SurfaceError(message))
}

/// Ground, as heights on an even grid over x and z. Past its edges it goes on at their heights.
#[derive(Clone, Debug, Default)]
pub struct HeightField {
    pub(super) heights: Vec<f32>,
    pub(super) grid: [usize; 2],
    /// Cells in a unit of x, and of z.
    pub(super) density: [f32; 2],
    highest: f32,
    magnitude: f32,
}

persist!(HeightField { heights, grid, density, highest, magnitude });

/// A play compares its colliders each tick, so a surface that is shared must not be read through.
impl PartialEq for HeightField {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.grid, self.density, &self.heights) == (other.grid, other.density, &other.heights)
    }
}

impl HeightField {
    /// `heights` are in rows along x, from the lowest z. `grid` is their columns and rows, and `size` the distance from
    /// the first to the last along x and z. A 2D game has one row.
    pub fn new(heights: Vec<f32>, grid: [usize; 2], size: [f32; 2]) -> Result<Self, SurfaceError> {
        check_grid(&heights, grid, "heights")?;
        if !heights.iter().all(|height| height.abs() <= 1e9) {
            return Err(SurfaceError("each height must be a finite number within ±1e9".into()));
        } else if (0..2).any(|axis| grid[axis] > 1 && !(1e-6..=1e9).contains(&size[axis])) {
            return Err(SurfaceError("a height field's size must be above 0, and at most 1e9".into()));
        }
        let density = [0, 1].map(|axis| if grid[axis] > 1 { (grid[axis] - 1) as f32 / size[axis] } else { 0.0 });
        let highest = heights.iter().copied().fold(f32::MIN, f32::max);
        let magnitude = heights.iter().fold(0.0, |most, height| height.abs().max(most));
        Ok(Self { heights, grid, density, highest, magnitude })
    }

    pub(super) fn highest(&self) -> f32 {
        self.highest
    }

    pub(super) fn magnitude(&self) -> f32 {
        self.magnitude
    }

    /// Two for each cell that a move crosses.
    pub(super) fn samples(&self, travel: Vec3) -> f32 {
        2.0 * (travel.x.abs() * self.density[0]).max(travel.z.abs() * self.density[1])
    }

    /// From the plane that touches the bilinear surface above or below a point.
    pub(super) fn gap(&self, at: Vec3) -> (f32, Vec3) {
        let (left, right, across, x_slope) = self.locate(0, at.x);
        let (back, front, along, z_slope) = self.locate(1, at.z);
        let row = |row: usize| [left, right].map(|column| self.heights[row * self.grid[0] + column]);
        let [[a, b], [c, d]] = [row(back), row(front)];
        let height = lerp(lerp(a, b, across), lerp(c, d, across), along);
        let rise = [lerp(b - a, d - c, along) * x_slope, lerp(c - a, d - b, across) * z_slope];
        let normal = Vec3::new(-rise[0], 1.0, -rise[1]).normalize_or(Vec3::Y);
        ((at.y - height) * normal.y, normal)
    }

    /// The samples on each side of a coordinate, the fraction between them, and the cells in a unit there.
    fn locate(&self, axis: usize, at: f32) -> (usize, usize, f32, f32) {
        let last = self.grid[axis] - 1;
        let wanted = at * self.density[axis];
        let within = wanted.clamp(0.0, last as f32);
        let first = (within as usize).min(last.saturating_sub(1));
        (first, (first + 1).min(last), within - first as f32, if within == wanted { self.density[axis] } else { 0.0 })
    }
}

/// What a camera sees of a scene, as a shell of some thickness. The camera looks along its −z, with y up.
#[derive(Clone, Debug, Default)]
pub struct DepthImage {
    pub(super) depths: Vec<f32>,
    pub(super) size: [usize; 2],
    /// For x and then y: what multiplies that coordinate, what multiplies z, and what is added.
    pub(super) lens: [[f32; 3]; 2],
    pub(super) is_perspective: bool,
    pub(super) thickness: f32,
    magnitude: f32,
}

persist!(DepthImage { depths, size, lens, is_perspective, thickness, magnitude });

/// As for a [`HeightField`].
impl PartialEq for DepthImage {
    fn eq(&self, other: &Self) -> bool {
        let settings = |image: &Self| (image.size, image.lens, image.is_perspective, image.thickness);
        std::ptr::eq(self, other)
            || settings(self) == settings(other) && !self.depths.is_empty() && self.depths == other.depths
    }
}

impl DepthImage {
    /// `depths` are distances in front of the camera, in rows from the bottom; one that is not positive and finite is
    /// sky. `projection` is the camera's matrix, in columns, under any convention of depth. A particle more than
    /// `thickness` behind what is seen is taken to be behind it, and not in it.
    pub fn new(
        mut depths: Vec<f32>,
        size: [usize; 2],
        projection: [f32; 16],
        thickness: f32,
    ) -> Result<Self, SurfaceError> {
        check_grid(&depths, size, "depths")?;
        let is_seen = |depth: f32| depth > 0.0 && depth <= 1e9;
        depths.iter_mut().for_each(|depth| *depth = if is_seen(*depth) { *depth } else { 0.0 });
        let seen = depths.iter().copied().filter(|&depth| depth > 0.0);
        let magnitude = seen.reduce(f32::min).unwrap_or(0.0);
        Ok(Self { depths, magnitude, ..Self::on_device(size, projection, thickness)? })
    }

    /// One whose depths only the compute kernels have. To the CPU's particles it is all sky.
    #[doc(hidden)]
    pub fn on_device(size: [usize; 2], projection: [f32; 16], thickness: f32) -> Result<Self, SurfaceError> {
        let lens = [0, 1].map(|row| [projection[5 * row], projection[8 + row], projection[12 + row]]);
        if !lens.iter().all(|row| row[0].is_normal() && row[1].is_finite() && row[2].is_finite()) {
            return Err(SurfaceError("the projection must be a camera's matrix, in columns".into()));
        } else if !(thickness > 0.0 && thickness <= 1e9) {
            return Err(SurfaceError("a depth image's thickness must be above 0, and at most 1e9".into()));
        }
        Ok(Self { size, lens, is_perspective: projection[11] != 0.0, thickness, ..Self::default() })
    }

    pub(super) fn magnitude(&self) -> f32 {
        self.magnitude
    }

    /// Enough that a move cannot step over the shell, or over a pixel.
    pub(super) fn samples(&self, from: Vec3, travel: Vec3) -> f32 {
        let pixels = self.pixel_of(from).zip(self.pixel_of(from + travel)).map(|(from, to)| from.distance(to));
        pixels.unwrap_or(0.0).max(2.0 * travel.length() / self.thickness)
    }

    /// From the plane through the pixel that a point is seen in.
    pub(super) fn gap(&self, at: Vec3) -> Option<(f32, Vec3)> {
        let pixel = self.pixel_of(at)?.floor();
        let seen = self.point_of(pixel).filter(|seen| seen.z - at.z < self.thickness)?;
        // Of two neighbours, the nearer in depth is the likelier to be on the same surface.
        let tangent = |step: Vec2| {
            let ahead = self.point_of(pixel + step).map(|next| next - seen);
            let behind = self.point_of(pixel - step).map(|last| seen - last);
            let flatter = |a: Vec3, b: Vec3| if a.z.abs() <= b.z.abs() { a } else { b };
            ahead.into_iter().chain(behind).reduce(flatter).unwrap_or(step.extend(0.0))
        };
        let normal = tangent(Vec2::X).cross(tangent(Vec2::Y)).normalize_or(Vec3::Z);
        let towards_eye = if self.is_perspective { -seen } else { Vec3::Z };
        let normal = if normal.dot(towards_eye) < 0.0 { -normal } else { normal };
        Some(((at - seen).dot(normal), normal))
    }

    fn pixel_of(&self, at: Vec3) -> Option<Vec2> {
        let w = if self.is_perspective { -at.z } else { 1.0 };
        let along = |axis: usize| {
            let [own, of_z, added] = self.lens[axis];
            ((at[axis] * own + at.z * of_z + added) / w + 1.0) / 2.0 * self.size[axis] as f32
        };
        (at.z < 0.0).then(|| Vec2::new(along(0), along(1)))
    }

    /// What is seen at the middle of a pixel, if that is in the image and is not sky.
    fn point_of(&self, pixel: Vec2) -> Option<Vec3> {
        let index = |axis: usize| (0.0..self.size[axis] as f32).contains(&pixel[axis]).then_some(pixel[axis] as usize);
        let depth = *self.depths.get(index(1)? * self.size[0] + index(0)?).filter(|&&depth| depth > 0.0)?;
        let w = if self.is_perspective { depth } else { 1.0 };
        let along = |axis: usize| {
            let [own, of_z, added] = self.lens[axis];
            (((pixel[axis] + 0.5) / self.size[axis] as f32 * 2.0 - 1.0) * w + depth * of_z - added) / own
        };
        Some(Vec3::new(along(0), along(1), -depth))
    }
}
