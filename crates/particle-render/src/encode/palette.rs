//! Chooses 256 colours, by halving whichever group of colours has the largest squared error.

use glam::{UVec4, Vec3A};
use std::collections::BinaryHeap;

/// The palette, and each bin's entry in it. The first bin keeps its exact colour, so the background never flickers.
pub(super) fn choose(bins: &[UVec4]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut shades: Vec<_> = bins.iter().enumerate().map(Shade::new).collect();
    let (background, rest) = shades.split_at_mut(1);
    let mut groups: Vec<_> = [background, rest].into_iter().filter(|part| !part.is_empty()).map(Group::new).collect();
    let mut worst: BinaryHeap<_> = groups.iter().map(Group::rank).zip(0..).collect();
    while let Some((1.., index)) = worst.pop().filter(|_| groups.len() < 256) {
        if let Some([near, far]) = groups[index].halve() {
            worst.extend([(near.rank(), index), (far.rank(), groups.len())]);
            groups[index] = near;
            groups.push(far);
        }
    }
    let mut entries = vec![0; bins.len()];
    for (entry, group) in groups.iter().enumerate() {
        group.shades.iter().for_each(|shade| entries[shade.bin as usize] = entry as u8);
    }
    (groups.iter().map(|group| group.mean.to_array().map(|channel| (channel + 0.5) as u8)).collect(), entries)
}

#[derive(Clone, Copy)]
struct Shade {
    color: Vec3A,
    pixels: f32,
    bin: u32,
}

impl Shade {
    fn new((bin, sums): (usize, &UVec4)) -> Self {
        Self { color: sums.truncate().as_vec3a() / sums.w as f32, pixels: sums.w as f32, bin: bin as u32 }
    }
}

struct Group<'a> {
    shades: &'a mut [Shade],
    mean: Vec3A,
    error: f32,
    /// Roughly the direction in which its colours differ most.
    axis: Vec3A,
}

impl<'a> Group<'a> {
    fn new(shades: &'a mut [Shade]) -> Self {
        // Sums are taken about one of the colours, so that they stay small enough for `f32`.
        let origin = shades[0].color;
        let (mut pixels, mut sum, mut products) = (0.0, Vec3A::ZERO, [Vec3A::ZERO; 3]);
        for shade in &*shades {
            let offset = shade.color - origin;
            let weighted = offset * shade.pixels;
            (pixels, sum) = (pixels + shade.pixels, sum + weighted);
            (0..3).for_each(|channel| products[channel] += weighted * offset[channel]);
        }
        let covariance = [0, 1, 2].map(|channel| products[channel] - sum * (sum[channel] / pixels));
        let variance = Vec3A::new(covariance[0].x, covariance[1].y, covariance[2].z);
        let axis = covariance[variance.max_position()];
        Self { shades, mean: origin + sum / pixels, error: variance.element_sum(), axis }
    }

    /// Positive floats are in the order of their bits.
    fn rank(&self) -> u32 {
        if self.shades.len() > 1 && self.error > 0.0 { self.error.to_bits() } else { 0 }
    }

    fn halve(&mut self) -> Option<[Self; 2]> {
        let mut near = 0;
        for index in 0..self.shades.len() {
            let is_near = (self.shades[index].color - self.mean).dot(self.axis) < 0.0;
            self.shades.swap(near, index);
            near += usize::from(is_near);
        }
        (near > 0 && near < self.shades.len()).then(|| {
            let (near, far) = std::mem::take(&mut self.shades).split_at_mut(near);
            [Self::new(near), Self::new(far)]
        })
    }
}
