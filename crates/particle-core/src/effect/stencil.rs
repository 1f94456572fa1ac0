//! Births from a picture.

use super::shape::{Rank, Stratum};
use crate::math::{Micros, clamp_to_f32, clamp_to_vec3, micros};
use crate::model::{Color, Emission, Emitter, Shape, Stencil};
use crate::random::{Attribute, Draws};
use glam::{Vec2, Vec3};
use std::sync::OnceLock;

/// How far a sweep's births stray from its front, as a fraction of the picture's alpha.
const FRONT_DEPTH: f32 = 0.02;

pub(super) struct ImageRegion {
    pub(super) stencil: Stencil,
    pub(super) size: Vec3,
    pub(super) colored: bool,
    /// A unit vector in the picture, with y up.
    pub(super) sweep: Option<Vec2>,
    /// The size at which the sweep puts the pixels in order, whatever a binding makes of it.
    ordered_at: Vec2,
    duration: Option<Micros>,
    /// The times of a cycle between which a rate sweeps.
    pub(super) window: Option<[Micros; 2]>,
    /// Built on first use, because budgets and checks never read it.
    pixels: OnceLock<Vec<Pixel>>,
}

/// A pixel that is not clear.
pub(super) struct Pixel {
    pub index: u32,
    /// The sum of its alpha and that of all before it.
    pub running_alpha: u32,
}

impl ImageRegion {
    /// `duration` is none for a child, whose own times are unused.
    pub fn new(emitter: &Emitter, planar: bool, duration: Option<Micros>) -> Option<Self> {
        let extent = &emitter.extent;
        let stencil = extent.image.clone().filter(|_| emitter.shape == Shape::Box)?;
        Some(Self {
            stencil,
            size: clamp_to_vec3(extent.size, planar),
            colored: extent.image_color,
            sweep: extent.sweep.and_then(|sweep| Vec2::from(sweep.map(clamp_to_f32)).try_normalize()),
            ordered_at: clamp_to_vec3(extent.size, planar).truncate(),
            duration,
            window: None,
            pixels: OnceLock::new(),
        })
    }

    /// Takes the emitter's size and times. It must have been called once before any birth.
    pub fn update(&mut self, emitter: &Emitter, planar: bool) {
        self.size = clamp_to_vec3(emitter.extent.size, planar);
        self.window = match (emitter.emission, self.duration) {
            (Emission::Rate { start_ms, stop_ms, .. }, Some(duration)) => {
                Some([start_ms.map_or(0, micros), stop_ms.map_or(duration, micros).min(duration)])
            }
            _ => None,
        };
    }

    /// A birthplace and its tint. The birth is `phase` into the cycle, and has a stratum if it is evenly spaced.
    pub fn sample(&self, draws: Draws, phase: Micros, rank: Rank, stratum: Option<Stratum>) -> (Vec3, Vec3) {
        let random = draws.unit(Attribute::Pixel);
        let quantile = match self.window.filter(|_| self.sweep.is_some()) {
            Some([start, stop]) => {
                let progress = (phase - start) as f32 / (stop - start).max(1) as f32;
                progress * (1.0 - FRONT_DEPTH) + random * FRONT_DEPTH
            }
            None => match rank {
                Rank::InBurst { number, count } if stratum.is_some() || self.sweep.is_some() => {
                    (number as f32 + random) / count as f32
                }
                _ => stratum.map_or(random, |stratum| stratum.along),
            },
        };
        let pixels = self.pixels();
        let last = pixels.len() - 1;
        let alpha = (quantile * pixels[last].running_alpha as f32) as u32;
        let index = pixels[pixels.partition_point(|pixel| pixel.running_alpha <= alpha).min(last)].index as usize;

        let within = Vec2::new(draws.unit(Attribute::PositionA), draws.unit(Attribute::PositionB));
        let place = self.place(index, within).extend(draws.signed(Attribute::PositionC) / 2.0) * self.size;
        let [red, green, blue, _] = self.stencil.pixels()[index];
        (place, if self.colored { Color([red, green, blue]).to_unit().into() } else { Vec3::ONE })
    }

    /// A point of a pixel, from the centre of a picture whose sides are 1. `within` is from 0 to 1 on each axis.
    fn place(&self, index: usize, within: Vec2) -> Vec2 {
        let [columns, rows] = self.stencil.size();
        let across = ((index % columns) as f32 + within.x) / columns as f32;
        let down = ((index / columns) as f32 + within.y) / rows as f32;
        Vec2::new(across - 0.5, 0.5 - down)
    }

    /// In the order of the sweep. A stencil has at least one.
    pub(super) fn pixels(&self) -> &[Pixel] {
        self.pixels.get_or_init(|| {
            let alpha = |index: usize| u32::from(self.stencil.pixels()[index][3]);
            let mut order: Vec<_> = (0..self.stencil.pixels().len()).filter(|&index| alpha(index) > 0).collect();
            if let Some(sweep) = self.sweep {
                // A random point of each pixel, or a level sweep would run down each column in turn.
                let reached = |index: usize| {
                    let within =
                        [Attribute::PositionA, Attribute::PositionB].map(|axis| Draws(index as u64).unit(axis));
                    (self.place(index, within.into()) * self.ordered_at).dot(sweep)
                };
                order.sort_by(|&a, &b| reached(a).total_cmp(&reached(b)));
            }
            let pixels = order.into_iter().scan(0, |running_alpha, index| {
                *running_alpha += alpha(index);
                Some(Pixel { index: index as u32, running_alpha: *running_alpha })
            });
            pixels.collect()
        })
    }
}
