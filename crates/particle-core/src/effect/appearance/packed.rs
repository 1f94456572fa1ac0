//! Sizes and colours over life, as the draw list stores them.

use crate::effect::curve::{STEPS, Samples, tabulate};
use crate::simd::{WHOLE, four};
use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, i32x4, u32x4};

pub(crate) struct PackedVisuals {
    /// The bits of a size, and a colour.
    samples: Samples<[u32; 2]>,
    /// These are constants. V8 builds a literal vector again at each use, which is slower than loading it.
    steps: f32x4,
    whole: f32x4,
}

impl PackedVisuals {
    /// `sample` gives a step's size, and its colour and opacity.
    pub(super) fn new(sample: impl Fn(usize) -> (f32, (Vec3, f32))) -> Self {
        let samples = tabulate(|step| {
            let (size, (color, opacity)) = sample(step);
            let rgba = color.extend(opacity).to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
            [size.to_bits(), u32::from_le_bytes(rgba)]
        });
        Self { samples, steps: (STEPS as f32).into(), whole: WHOLE.into() }
    }

    /// Four particles' sizes, and their colours with red in the low byte, from the nearest steps.
    #[inline(always)]
    pub fn at(&self, life: f32x4) -> (f32x4, i32x4) {
        let steps = cast::<_, u32x4>(life * self.steps + self.whole) - cast::<_, u32x4>(self.whole);
        let steps = steps.min(u32x4::splat(STEPS as u32)).to_array();
        let [size, rgba, ..] = f32x4::transpose(four(|lane| cast([self.samples[steps[lane] as usize], [0; 2]])));
        (size, cast(rgba))
    }
}
