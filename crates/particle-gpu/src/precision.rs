//! The format that frames are drawn in.
//!
//! A target rounds after every quad, so in 8 bits a stack of faint quads comes out far too bright or not at all. A
//! float target would not clamp light before smoke covers it, and half floats are too coarse near white. No format is
//! sRGB, since blending is on the stored values.

use wgpu::{Features, TextureFormat, TextureFormatFeatureFlags, TextureUsages};

/// The bits in each channel of a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Precision {
    Sixteen,
    /// For the few adapters that cannot blend in 16.
    Eight,
}

impl Precision {
    pub fn best_of(adapter: &wgpu::Adapter) -> Self {
        let blends = || {
            let support = adapter.get_texture_format_features(Self::Sixteen.format());
            support.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
                && support.flags.contains(TextureFormatFeatureFlags::BLENDABLE)
        };
        if adapter.features().contains(Self::Sixteen.features()) && blends() { Self::Sixteen } else { Self::Eight }
    }

    /// What the device must be opened with.
    pub fn features(self) -> Features {
        match self {
            Self::Sixteen => Features::TEXTURE_FORMAT_16BIT_NORM | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
            Self::Eight => Features::empty(),
        }
    }

    pub fn format(self) -> TextureFormat {
        match self {
            Self::Sixteen => TextureFormat::Rgba16Unorm,
            Self::Eight => TextureFormat::Rgba8Unorm,
        }
    }

    pub fn pixel_bytes(self) -> u32 {
        match self {
            Self::Sixteen => 8,
            Self::Eight => 4,
        }
    }

    /// Fills `bytes` with the first channels of a row that was read back, rounded to 8 bits.
    pub fn to_bytes(self, row: &[u8], bytes: &mut [u8]) {
        match self {
            Self::Sixteen => {
                for (byte, &channel) in bytes.iter_mut().zip(row.as_chunks().0) {
                    *byte = (u16::from_le_bytes(channel).saturating_add(128) / 257) as u8;
                }
            }
            Self::Eight => bytes.copy_from_slice(&row[..bytes.len()]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sixteen_bit_value_goes_to_the_nearest_byte() {
        let row: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        let mut bytes = vec![0; 1 << 16];
        Precision::Sixteen.to_bytes(&row, &mut bytes);
        assert!(bytes.iter().zip(0..).all(|(&byte, value)| f64::from(byte) == (f64::from(value) / 257.0).round()));
    }
}
