//! Reads and compares pictures.

use particle_render::Image;

pub trait Pixels {
    fn pixels(&self) -> &[[u8; 4]];
    fn pixel(&self, x: u32, y: u32) -> [u8; 4];
    fn crop(&self, cell: [u32; 4]) -> Image;
    /// The left, top, right and bottom of the pixels that have any red, green or blue.
    fn lit(&self) -> Option<[u32; 4]>;
    /// The mean squared difference of red, green and blue.
    fn error(&self, other: &Image) -> f64;
    /// Laid over black.
    fn flattened(&self) -> Image;
}

impl Pixels for Image {
    fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels()[(y * self.width + x) as usize]
    }

    fn crop(&self, [left, top, width, height]: [u32; 4]) -> Image {
        painted(width, height, |x, y| self.pixel(left + x, top + y))
    }

    fn lit(&self) -> Option<[u32; 4]> {
        let lit = (0..).zip(self.pixels()).filter(|(_, pixel)| pixel[..3] != [0; 3]);
        let boxes = lit.map(|(index, _)| (index % self.width, index / self.width)).map(|(x, y)| [x, y, x + 1, y + 1]);
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }

    fn error(&self, other: &Image) -> f64 {
        assert_eq!((self.width, self.height), (other.width, other.height));
        let channels = self.pixels().iter().zip(other.pixels()).flat_map(|(a, b)| a[..3].iter().zip(b));
        channels.map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum::<f64>() / (3 * self.pixels().len()) as f64
    }

    fn flattened(&self) -> Image {
        painted(self.width, self.height, |x, y| {
            let [r, g, b, alpha] = self.pixel(x, y).map(u32::from);
            [r * alpha, g * alpha, b * alpha, 255 * 255].map(|channel| ((channel + 127) / 255) as u8)
        })
    }
}

pub fn painted(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image { width, height, rgba: (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect() }
}

/// Overwrites the part of `canvas` at a left, top and width.
pub fn paste(canvas: &mut Image, [left, top, width]: [u32; 3], rgba: &[u8]) {
    for (row, y) in rgba.chunks(width as usize * 4).zip(top..) {
        canvas.rgba[((y * canvas.width + left) * 4) as usize..][..row.len()].copy_from_slice(row);
    }
}

pub fn decode_png(bytes: &[u8]) -> Image {
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    Image { width: frame.width, height: frame.height, rgba }
}

pub fn encode_png(size: [u32; 2], data: &[u8], prepare: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgba);
    prepare(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[track_caller]
pub fn assert_near(actual: [u8; 4], expected: [u8; 4], tolerance: u8) {
    assert!(
        actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance),
        "{actual:?} is not near {expected:?}"
    );
}
