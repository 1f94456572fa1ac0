//! Aims the cameras of a sheet's tiles.

use super::{tile_width, window};
use crate::camera::{Camera, corners, span};
use crate::{Angle, Preview};
use glam::{Vec2, Vec3};

/// The fraction of a tile that its subject spans.
const FILL: f32 = 0.94;
/// The side of the picture in which the effect is looked for, in pixels.
const PROBE: u32 = 128;
/// How far outside the field a tile follows the particles, as a fraction of the field's largest extent.
const OVERSPILL: f32 = 0.2;

/// The tiles of one view, which have the shape of what they frame.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub columns: u32,
    /// A tile's height over its width.
    pub aspect: f32,
}

impl Preview {
    /// How far outside the field its tiles look. They follow an effect that is mostly further, or they would be blank.
    fn margin(&self) -> f32 {
        let field = self.playback.field();
        let margin = OVERSPILL * field.max_element();
        let body = &self.survey().body;
        let near = body.iter().filter(|point| point.min_element() >= -margin && point.cmple(field + margin).all());
        if self.playback.options.fit || 2 * near.count() < body.len() { f32::INFINITY } else { margin }
    }

    /// Whether something shows that is further out than its tiles look.
    pub(super) fn is_cropped(&self) -> bool {
        self.bounds().is_some_and(|[low, high]| (-low).max(high - self.playback.field()).max_element() > self.margin())
    }

    /// Points round the effect, or round its field if nothing shows there.
    pub(super) fn subject(&self) -> Vec<Vec3> {
        let field = self.playback.field();
        let margin = self.margin();
        // A quad's clear corners are left out.
        let shown = self.bounds().map(|[low, high]| [low.max(Vec3::splat(-margin)), high.min(field + margin)]);
        match (&self.survey().body[..], shown) {
            (body @ [_, ..], Some([low, high])) if low.cmple(high).all() => {
                body.iter().map(|point| point.clamp(low, high)).collect()
            }
            _ => corners(Vec3::ZERO, field).to_vec(),
        }
    }

    /// Points round what shows at its fullest.
    pub(super) fn fullest_subject(&self) -> Vec<Vec3> {
        let body = &self.survey().fullest_body;
        if body.is_empty() { self.subject() } else { body.clone() }
    }

    /// Points round the effect and its field.
    pub(super) fn subject_in_field(&self) -> Vec<Vec3> {
        [self.subject(), corners(Vec3::ZERO, self.playback.field()).to_vec()].concat()
    }

    /// The times at which anything shows.
    pub(super) fn active_times(&self) -> Vec<f64> {
        self.survey().snapshots.iter().map(|snapshot| snapshot.time_ms).collect()
    }
}

/// A camera, and the window of its picture that tiles are to show.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    camera: Camera,
    window: [Vec2; 2],
    /// The one that the preview's own camera asks for.
    zoom: f32,
}

impl Framing {
    /// All of some points, from an angle or else from the preview's own.
    pub fn of(preview: &Preview, subject: &[Vec3], angle: Option<Angle>) -> Self {
        let playback = &preview.playback;
        let facing = angle.map_or_else(|| playback.camera([PROBE; 2]), |angle| Camera::new(angle, [PROBE; 2]));
        let camera = facing.frame_tightly(subject, 1.0, playback.options.orbit);
        let seen: Vec<_> = subject.iter().filter_map(|&point| Some(camera.point(point)?.extend(0.0))).collect();
        let [across, down] = [Vec3::X, Vec3::Y].map(|axis| span(&seen, axis));
        let window = [Vec2::new(across.x, down.x), Vec2::new(across.y, down.y)];
        let is_window = !playback.options.orbit && (window[1] - window[0]).max_element() >= 1.0;
        Self { camera, window: if is_window { window } else { [Vec2::ZERO, camera.extent()] }, zoom: playback.zoom() }
    }

    /// Only what can be seen of some previews, each at its own times.
    pub fn tightened<'a>(self, shown: impl IntoIterator<Item = (&'a Preview, Vec<f64>)>) -> Self {
        let windows = shown.into_iter().filter_map(|(preview, times)| window::find(preview, self.camera, &times));
        let window = windows.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Self { window: window.unwrap_or(self.window), ..self }
    }

    pub fn unzoomed(self) -> Self {
        Self { zoom: 1.0, ..self }
    }

    /// The one that suits its shape.
    pub fn grid(&self) -> Grid {
        let extent = self.window[1] - self.window[0];
        match extent.y / extent.x {
            aspect @ ..0.45 => Grid { columns: 3, aspect: aspect.max(0.3) },
            aspect @ ..0.7 => Grid { columns: 4, aspect },
            aspect @ 1.4.. => Grid { columns: 7, aspect: aspect.min(1.8) },
            aspect => Grid { columns: 5, aspect: aspect.min(1.15) },
        }
    }

    /// That of a tile.
    pub fn camera(&self, grid: Grid) -> Camera {
        let width = tile_width(grid.columns);
        let [low, high] = self.window;
        let margin = (high - low) * (1.0 / FILL - 1.0) / 2.0;
        self.camera
            .cropped([low - margin, high + margin], [width, (width as f32 * grid.aspect) as u32])
            .zoomed(self.zoom)
    }
}
