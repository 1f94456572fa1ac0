//! The field, its axes and the emitters' shapes, labelled so that coordinates can be read off the picture.

use crate::camera::{Camera, corners};
use crate::picture::{Picture, Rgba};
use crate::playback::{FrameInfo, Playback};
use crate::text::{Font, legible, number, ticks};
use glam::{Vec2, Vec3};
use particle_core::Effect;

const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];
const AXIS_COLORS: [Rgba; 3] = [[255, 130, 120, 255], [130, 230, 130, 255], [130, 180, 255, 255]];
const OUTLINE: Rgba = [165, 170, 185, 210];
const GRID: Rgba = [175, 180, 195, 44];
const FAINT_OUTLINE: Rgba = [150, 155, 170, 110];
const FAINT_GRID: Rgba = [150, 155, 170, 30];
const EMITTER: Rgba = [70, 230, 230, 255];
const POINTER: Rgba = [70, 230, 230, 110];
/// Behind a label, so that it reads on any background.
const PLATE: Rgba = [16, 16, 20, 205];
/// The least room for each mark on a ruler, in pixels.
const MARK_SPACING: f32 = 36.0;

/// Draws all the guides over a frame.
pub(crate) fn draw(playback: &Playback, info: &FrameInfo, picture: &mut Picture) {
    let mut guides = Guides::new(playback, info, picture);
    guides.field();
    guides.coordinates();
    guides.emitters(true);
}

pub(crate) struct Guides<'a> {
    playback: &'a Playback,
    info: &'a FrameInfo,
    pub picture: &'a mut Picture,
    /// The corners of the labels so far.
    labels: Vec<[Vec2; 2]>,
}

impl<'a> Guides<'a> {
    pub fn new(playback: &'a Playback, info: &'a FrameInfo, picture: &'a mut Picture) -> Self {
        Self { playback, info, picture, labels: Vec::new() }
    }

    /// The field's edges, and a grid across it or on its floor.
    pub fn field(&mut self) {
        self.field_with(false);
    }

    /// The same with no colour, so that it is not taken for part of the effect.
    pub fn faint_field(&mut self) {
        self.field_with(true);
    }

    fn field_with(&mut self, is_faint: bool) {
        let field = self.playback.field();
        let [across, along] = self.flat_axes().unwrap_or([0, 2]);
        for (axis, other) in [(across, along), (along, across)] {
            for mark in self.marks(axis).filter(|&mark| mark > 0.0 && mark < field[axis]) {
                let start = Vec3::AXES[axis] * mark;
                self.line([start, start + Vec3::AXES[other] * field], 1.0, if is_faint { FAINT_GRID } else { GRID });
            }
        }
        let corners = corners(Vec3::ZERO, field);
        let nearest = self.info.camera.back().cmpgt(Vec3::ZERO).bitmask() as usize;
        for (index, axis) in (0..8).flat_map(|index| (0..3).map(move |axis| (index, axis))) {
            let hidden = self.flat_axes().is_some_and(|axes| index & !(1 << axes[0] | 1 << axes[1]) != 0);
            if index >> axis & 1 == 0 && !hidden {
                let (thickness, color) = match index {
                    _ if is_faint => (1.0, if self.info.camera.perspective { FAINT_GRID } else { FAINT_OUTLINE }),
                    0 => (1.5, AXIS_COLORS[axis]),
                    // The edges from the nearest corner cross in front of the effect.
                    _ if self.info.camera.perspective && index | 1 << axis == nearest | 1 << axis => (1.0, GRID),
                    _ => (1.0, OUTLINE),
                };
                self.line([corners[index], corners[index | 1 << axis]], thickness, color);
            }
        }
    }

    /// Rulers along the picture's edges where the view is square on, and otherwise numbers along the axes.
    pub fn coordinates(&mut self) {
        let camera = self.info.camera;
        let field = self.playback.field();
        let extent = self.picture.extent();
        let scale = extent.max_element() / camera.scale / 10.0;
        let Some(axes) = self.flat_axes() else {
            for axis in 0..3 {
                let text = format!("{}={}", AXIS_NAMES[axis], field[axis]);
                self.label_point(Vec3::AXES[axis] * field, &text, AXIS_COLORS[axis]);
            }
            self.label_point(Vec3::ZERO, "0", OUTLINE);
            for (axis, color) in AXIS_COLORS.into_iter().enumerate() {
                // Close up, the axes pass far behind the effect, and their numbers would be read as its coordinates.
                let whole = camera.point(Vec3::AXES[axis] * field).is_some_and(|end| is_within(end, extent));
                for mark in self.marks(axis).filter(|&mark| whole && mark > 0.0 && mark < field[axis]) {
                    self.label_point(Vec3::AXES[axis] * mark, &number(mark, scale), color);
                }
            }
            return;
        };
        self.label(&[extent], AXIS_NAMES[axes[0]], AXIS_COLORS[axes[0]]);
        self.label(&[Vec2::ZERO], AXIS_NAMES[axes[1]], AXIS_COLORS[axes[1]]);
        for (side, axis) in axes.into_iter().enumerate() {
            for mark in self.marks(axis) {
                let Some(at) = camera.point(Vec3::AXES[axis] * mark) else { continue };
                let at = if side == 0 { Vec2::new(at.x, extent.y) } else { Vec2::new(0.0, at.y) };
                self.label(&[at], &number(mark, scale), AXIS_COLORS[axis]);
            }
        }
    }

    /// The shape of each emitter that has a place of its own, and if `named` its name and position.
    pub fn emitters(&mut self, named: bool) {
        let Playback { effect, frames, .. } = self.playback;
        let time_ms =
            if frames.looping { self.info.time_ms % f64::from(frames.duration_ms) } else { self.info.time_ms };
        let frozen = effect.system().has_bindings().then(|| Effect::new(&effect.frozen(time_ms)).ok()).flatten();
        let effect = frozen.as_ref().unwrap_or(effect);
        let mut centres = Vec::new();
        for (index, emitter) in effect.system().emitters.iter().enumerate() {
            if self.playback.shows(index) && !effect.system().is_child(&emitter.name) {
                let outline = effect.outline(index, time_ms);
                outline.iter().for_each(|ends| self.line(ends.map(Vec3::from), 1.0, EMITTER));
                // The outline ends with a cross on the centre.
                centres.extend(outline.last().map(|&[a, b]| (&emitter.name, Vec3::from(a).midpoint(b.into()))));
            }
        }
        let extent = self.picture.extent();
        let field = self.playback.field();
        if self.info.camera.perspective {
            centres.iter().for_each(|(_, centre)| self.plumb_line(*centre));
        }
        for (name, centre) in centres.into_iter().filter(|_| named) {
            let Some(at) = self.info.camera.point(centre) else { continue };
            let axes = 0..*effect.system().dimensions as usize;
            let position: Vec<_> = axes.map(|axis| number(centre[axis], field.max_element() / 100.0)).collect();
            let text = format!("{} ({})", legible(name, 18), position.join(", "));
            let size = Font::SMALL.measure(&text) + 2.0;
            let anchor = at.clamp(Vec2::ZERO, extent);
            let beside = |line: i8| {
                let down = (size.y + 1.0) * f32::from(line) + 12.0_f32.copysign(line.into());
                [1.0, -1.0].map(|side| anchor + Vec2::new(side * (size.x / 2.0 + 12.0), down))
            };
            let places: Vec<_> = (0..12).flat_map(|line| [line, -1 - line]).flat_map(beside).collect();
            if let Some(corner) = self.label(&places, &text, EMITTER) {
                self.picture.line([anchor, anchor.clamp(corner, corner + size)], 1.0, POINTER);
            }
        }
    }

    /// Drops a line to the floor, since perspective alone cannot tell height from depth.
    fn plumb_line(&mut self, point: Vec3) {
        let foot = point.with_y(0.0);
        let arm = 5.0 / self.info.camera.scale;
        for ends in
            [[point, foot], [foot - Vec3::X * arm, foot + Vec3::X * arm], [foot - Vec3::Z * arm, foot + Vec3::Z * arm]]
        {
            self.line(ends, 1.0, POINTER);
        }
    }

    /// The axes that run across and up the picture, if the camera looks straight along the third.
    fn flat_axes(&self) -> Option<[usize; 2]> {
        let Camera { right, up, perspective, .. } = self.info.camera;
        (!perspective && !self.playback.options.orbit).then(|| [right, up].map(|axis| axis.abs().max_position()))
    }

    /// Round coordinates over the part of an axis that is in view, at the same step on every axis.
    fn marks(&self, axis: usize) -> impl Iterator<Item = f32> + use<> {
        let camera = self.info.camera;
        let side = camera.extent().max_element();
        let middle = camera.target[axis];
        let half = side / 2.0 / camera.scale;
        let shown = match self.flat_axes() {
            Some(axes) => camera.extent()[usize::from(axis == axes[1])] / 2.0 / camera.scale,
            None => half,
        };
        ticks(middle - half, middle + half, (side / MARK_SPACING).clamp(2.0, 16.0))
            .filter(move |mark| (mark - middle).abs() <= shown * 1.001)
    }

    fn line(&mut self, ends: [Vec3; 2], thickness: f32, color: Rgba) {
        let Some(mut ends) = self.info.camera.segment(ends) else { return };
        for axis in 0..2 {
            // Horizontal and vertical lines are kept sharp, and inside the picture if they run along its edge.
            let at = ends[0][axis];
            let side = self.picture.extent()[axis];
            if (at - ends[1][axis]).abs() < 0.01 && (-0.5..side + 0.5).contains(&at) {
                ends.iter_mut().for_each(|end| end[axis] = at.floor().clamp(0.0, side - 1.0) + 0.5);
            }
        }
        self.picture.line(ends, thickness, color);
    }

    fn label_point(&mut self, point: Vec3, text: &str, color: Rgba) {
        if let Some(at) = self.info.camera.point(point).filter(|&at| is_within(at, self.picture.extent())) {
            self.label(&[at], text, color);
        }
    }

    /// Centres a label on the first place where, once moved inside the picture, it covers no other. Returns its
    /// top left corner.
    fn label(&mut self, places: &[Vec2], text: &str, color: Rgba) -> Option<Vec2> {
        let size = Font::SMALL.measure(text) + 2.0;
        let inside = |place: &Vec2| (place - size / 2.0).min(self.picture.extent() - size - 2.0).max(Vec2::splat(2.0));
        let is_free = |corner: &Vec2| {
            self.labels.iter().all(|[low, high]| corner.cmpge(*high).any() || (corner + size).cmple(*low).any())
        };
        let corner = places.iter().map(inside).map(Vec2::round).find(is_free)?;
        self.picture.rectangle(corner, size, PLATE);
        self.picture.text(text, corner + 1.0, Font::SMALL, color);
        self.labels.push([corner, corner + size]);
        Some(corner)
    }
}

fn is_within(at: Vec2, extent: Vec2) -> bool {
    at.distance(at.clamp(Vec2::ZERO, extent)) < 1.0
}
