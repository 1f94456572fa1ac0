//! The pass that lights a quad as if it were a ball or a tube.

use super::fragments::Fragments;
use crate::geometry::{QuadPlane, corners_of};
use crate::lighting::{Body, Lighting, LitSurface};
use crate::simd::{Uv, Vec3x4};
use glam::Vec3;
use particle_core::{MaterialParams, Quad};
use wide::f32x4;

pub(super) struct Rounded<'a> {
    surface: LitSurface<'a>,
    position: QuadPlane<Vec3>,
    /// Its right, its up, and its normal on the viewer's side.
    axes: [Vec3; 3],
    /// For u and for v, 1 if the normal curves that way, and otherwise 0.
    curves: [f32; 2],
}

impl<'a> Rounded<'a> {
    #[inline(never)]
    pub fn new(quad: &Quad, params: &MaterialParams, lighting: &'a Lighting<'a>) -> Self {
        let corners = corners_of(quad);
        let [a, b, c, d] = corners;
        let right = ((c - a) - (d - b)).normalize_or_zero();
        let up = ((c - a) + (d - b)).normalize_or_zero();
        let centre = (a + b + c + d) / 4.0;
        let normal = right.cross(up).normalize_or_zero();
        let facing = if normal.dot(lighting.viewer.sight(centre)) > 0.0 { -normal } else { normal };
        let radius = corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max);
        Self {
            surface: LitSurface::new(lighting, params, Body::Quad, centre, radius),
            position: QuadPlane::new(corners),
            axes: [right, up, facing],
            curves: [0.5, 1.5].map(|least| (params.rounded_axes >= least).into()),
        }
    }

    #[inline(never)]
    pub fn apply(&self, fragments: &mut Fragments) {
        let [right, up, facing] = self.axes.map(Vec3x4::splat);
        let needs_position = self.surface.needs_position();
        fragments.each(|fragment| {
            let uv = fragment.own_uv();
            let Uv { u, v } = uv;
            let x = (u + u - 1.0) * self.curves[0];
            let y = (v + v - 1.0) * self.curves[1];
            let height = (1.0 - x * x - y * y).fast_max(f32x4::splat(0.01)).sqrt();
            let normal = (right * x + up * y + facing * height).normalize();
            let position = if needs_position { self.position.at(uv) } else { Vec3x4::default() };
            fragment.scale(self.surface.gain(position, normal));
        });
    }
}
