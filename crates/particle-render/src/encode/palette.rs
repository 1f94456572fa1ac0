//! Chooses 256 colours, by halving whichever cluster of colours has the largest squared error.

use glam::{UVec4, Vec3A};
use std::collections::BinaryHeap;

const NEIGHBOURS: usize = 12;

pub(super) struct Palette {
    /// The first is exactly the background, so that the background never flickers.
    pub colors: Vec<Vec3A>,
    /// Each bin's colour.
    pub entries: Vec<u8>,
    /// Summed over pixels and channels.
    pub error: f32,
}

impl Palette {
    pub fn new(bins: &[UVec4]) -> Self {
        let mut members: Vec<_> = bins.iter().enumerate().map(WeightedColor::new).collect();
        let (background, rest) = members.split_at_mut(1);
        let mut clusters: Vec<_> =
            [background, rest].into_iter().filter(|part| !part.is_empty()).map(Cluster::new).collect();
        let mut worst: BinaryHeap<_> = clusters.iter().map(Cluster::rank).zip(0..).collect();
        while let Some((1.., index)) = worst.pop().filter(|_| clusters.len() < 256) {
            if let Some([near, far]) = clusters[index].halve() {
                worst.extend([(near.rank(), index), (far.rank(), clusters.len())]);
                clusters[index] = near;
                clusters.push(far);
            }
        }
        let mut entries = vec![0; bins.len()];
        for (entry, cluster) in clusters.iter().enumerate() {
            cluster.members.iter().for_each(|member| entries[member.bin as usize] = entry as u8);
        }
        let colors = clusters.iter().map(|cluster| cluster.mean.round()).collect();
        Self { colors, entries, error: clusters.iter().map(|cluster| cluster.error).sum() }
    }

    /// One step of Lloyd's algorithm: each bin takes the nearest colour, and each colour moves to its bins' mean.
    pub fn refine(&mut self, bins: &[UVec4], neighbours: &[Vec<u8>]) {
        let mut sums = vec![UVec4::ZERO; self.colors.len()];
        for (bin, entry) in bins.iter().zip(&mut self.entries).skip(1) {
            let color = mean(bin);
            let distance = |&other: &u8| self.colors[usize::from(other)].distance_squared(color).to_bits();
            *entry = neighbours[usize::from(*entry)].iter().copied().min_by_key(distance).unwrap_or(*entry);
            sums[usize::from(*entry)] += bin;
        }
        let moved = self.colors.iter_mut().zip(&sums).skip(1).filter(|(_, sum)| sum.w > 0);
        moved.for_each(|(color, sum)| *color = mean(sum).round());
        let errors = bins.iter().zip(&self.entries);
        self.error = errors
            .map(|(bin, &entry)| self.colors[usize::from(entry)].distance_squared(mean(bin)) * bin.w as f32)
            .sum();
    }

    /// For each colour, the few nearest it, itself included.
    pub fn neighbours(&self) -> Vec<Vec<u8>> {
        let nearest = |color: &Vec3A| {
            let ranks =
                self.colors.iter().zip(0..).map(|(other, entry)| (other.distance_squared(*color) as u32) << 8 | entry);
            let mut ranks: Vec<u32> = ranks.collect();
            ranks.select_nth_unstable(NEIGHBOURS.min(self.colors.len() - 1));
            ranks.iter().take(NEIGHBOURS).map(|&rank| rank as u8).collect()
        };
        self.colors.iter().map(nearest).collect()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|color| color.to_array().map(|channel| channel as u8)).collect()
    }
}

pub(super) fn mean(bin: &UVec4) -> Vec3A {
    bin.truncate().as_vec3a() / bin.w as f32
}

#[derive(Clone, Copy)]
struct WeightedColor {
    color: Vec3A,
    pixels: f32,
    bin: u32,
}

impl WeightedColor {
    fn new((bin, sums): (usize, &UVec4)) -> Self {
        Self { color: mean(sums), pixels: sums.w as f32, bin: bin as u32 }
    }
}

struct Cluster<'a> {
    members: &'a mut [WeightedColor],
    mean: Vec3A,
    error: f32,
    /// Roughly the direction in which its colours differ most.
    axis: Vec3A,
}

impl<'a> Cluster<'a> {
    fn new(members: &'a mut [WeightedColor]) -> Self {
        // Sums are taken about one of the colours, so that they stay small enough for `f32`.
        let origin = members[0].color;
        let mut pixels = 0.0;
        let mut sum = Vec3A::ZERO;
        let mut products = [Vec3A::ZERO; 3];
        for member in &*members {
            let offset = member.color - origin;
            let weighted = offset * member.pixels;
            pixels += member.pixels;
            sum += weighted;
            (0..3).for_each(|channel| products[channel] += weighted * offset[channel]);
        }
        let covariance = [0, 1, 2].map(|channel| products[channel] - sum * (sum[channel] / pixels));
        let variance = Vec3A::new(covariance[0].x, covariance[1].y, covariance[2].z);
        let axis = covariance[variance.max_position()];
        Self { members, mean: origin + sum / pixels, error: variance.element_sum(), axis }
    }

    /// The error as an integer that sorts the same way, or 0 if the cluster cannot be halved.
    fn rank(&self) -> u32 {
        if self.members.len() > 1 && self.error > 0.0 { self.error.to_bits() } else { 0 }
    }

    fn halve(&mut self) -> Option<[Self; 2]> {
        let mut near = 0;
        for index in 0..self.members.len() {
            let is_near = (self.members[index].color - self.mean).dot(self.axis) < 0.0;
            self.members.swap(near, index);
            near += usize::from(is_near);
        }
        (near > 0 && near < self.members.len()).then(|| {
            let (near, far) = std::mem::take(&mut self.members).split_at_mut(near);
            [Self::new(near), Self::new(far)]
        })
    }
}
