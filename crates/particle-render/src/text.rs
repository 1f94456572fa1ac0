//! Labels, in bitmap fonts.

use crate::picture::{Picture, Rgba};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};
use glam::{IVec2, Vec2};

/// One size of type, in Latin, Cyrillic and Greek.
#[derive(Clone, Copy)]
pub(crate) struct Font(&'static [MonoFont<'static>; 4]);

impl Font {
    pub const LARGE: Self =
        Self(&[iso_8859_1::FONT_10X20, iso_8859_2::FONT_10X20, iso_8859_5::FONT_10X20, iso_8859_7::FONT_10X20]);
    pub const SMALL: Self =
        Self(&[iso_8859_1::FONT_8X13, iso_8859_2::FONT_8X13, iso_8859_5::FONT_8X13, iso_8859_7::FONT_8X13]);

    pub fn measure(self, text: &str) -> Vec2 {
        let Size { width, height } = self.0[0].character_size;
        Vec2::new(width as f32 * text.chars().count() as f32, height as f32)
    }

    fn with_glyph(self, letter: char) -> Option<&'static MonoFont<'static>> {
        self.0.iter().find(|font| letter == '?' || font.glyph_mapping.index(letter) != font.glyph_mapping.index('?'))
    }
}

impl Picture {
    /// Writes one line with its top left corner at `corner`.
    pub fn text(&mut self, text: &str, corner: Vec2, font: Font, color: Rgba) {
        let corner = corner.round().as_ivec2();
        let mut target = TextTarget { picture: self, color };
        let mut at = Point::new(corner.x, corner.y);
        for letter in text.chars() {
            let style = MonoTextStyle::new(font.with_glyph(letter).unwrap_or(&font.0[0]), BinaryColor::On);
            Ok(at) = Text::with_baseline(letter.encode_utf8(&mut [0; 4]), at, style, Baseline::Top).draw(&mut target);
        }
    }
}

struct TextTarget<'a> {
    picture: &'a mut Picture,
    color: Rgba,
}

impl OriginDimensions for TextTarget<'_> {
    fn size(&self) -> Size {
        Size::new(self.picture.width, self.picture.height)
    }
}

impl DrawTarget for TextTarget<'_> {
    type Color = BinaryColor;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Self::Error> {
        pixels.into_iter().for_each(|Pixel(at, _)| self.picture.blend_pixel(IVec2::new(at.x, at.y), self.color, 1.0));
        Ok(())
    }
}

/// A name in at most `room` letters. Those that the fonts lack are escaped as in JSON, and a long name keeps both
/// ends, since that is where similar names differ.
pub(crate) fn legible(name: &str, room: usize) -> String {
    let mut letters = Vec::new();
    for letter in name.chars() {
        if !letter.is_control() && Font::LARGE.with_glyph(letter).is_some() {
            letters.push(letter);
        } else {
            for unit in letter.encode_utf16(&mut [0; 2]) {
                letters.extend(format!("\\u{unit:04x}").chars());
            }
        }
    }
    if letters.len() > room {
        let tail = room.saturating_sub(2) / 2;
        letters.splice(room.saturating_sub(2) - tail..letters.len() - tail, ['.'; 2]);
    }
    letters.into_iter().collect()
}

/// A coordinate, with no more decimals than matter among coordinates of about the size `scale`.
pub(crate) fn number(value: f32, scale: f32) -> String {
    if value.abs() >= 1e9 {
        return format!("{value:.1e}");
    }
    let shift = 10_f64.powi((1.0 - scale.log10().floor()).clamp(0.0, 6.0) as i32);
    // Adding zero turns −0 into 0.
    ((f64::from(value) * shift).round() / shift + 0.0).to_string()
}

/// The multiples of a round step from `low` to `high`: at most `most` steps' worth.
pub(crate) fn ticks(low: f32, high: f32, most: f32) -> impl Iterator<Item = f32> + Clone {
    let least = f64::from((high - low) / most);
    let decade = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|digit| digit * decade).into_iter().find(|&step| step >= least);
    let step = step.unwrap_or(10.0 * decade);
    let first = (f64::from(low) / step - 1e-4).ceil();
    let all = (0..=most as u32).map(move |index| ((first + f64::from(index)) * step) as f32);
    all.take_while(move |&tick| f64::from(tick) <= f64::from(high) + step * 1e-4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_distinct_and_short() {
        assert_eq!(legible("fumée? дым", 20), "fumée? дым");
        assert_eq!(legible("火\n", 20), "\\u706b\\u000a");
        assert_eq!(legible("a-very-long-name-17", 12), "a-ver..me-17");
    }

    #[test]
    fn ticks_and_numbers_are_round() {
        assert_eq!(ticks(-3.0, 128.0, 4.0).collect::<Vec<_>>(), [0.0, 50.0, 100.0]);
        assert_eq!(ticks(5.0, 5.0, 4.0).count(), 0);
        assert_eq!([number(-0.01, 128.0), number(0.300_001, 2.0), number(63.6, 128.0)], ["0", "0.3", "64"]);
    }
}
