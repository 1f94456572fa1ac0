//! Moves a recipe's colours from its own main colour to another, keeping the shading between them.

use particle_core::model::{Color, System};

/// A main colour less saturated than this is a grey.
const GREY: f32 = 0.2;
/// How much of a colour's difference in hue from the main one is kept, and the most that is, in degrees. Fire runs
/// from yellow to red and still reads as one colour, but the same span about blue would not.
const HUE_SHARE: f32 = 0.7;
const HUE_REACH: f32 = 26.0;
/// Light can be dimmed only this far before it stops showing.
const DIMMEST: f32 = 0.6;

pub fn system(system: &mut System, main: Color, wanted: Color) {
    for look in system.emitters.iter_mut().map(|emitter| &mut emitter.particle) {
        let stops = look.color_gradient.iter_mut().flatten().map(|stop| &mut stop.color);
        for color in stops.chain(look.palette.iter_mut().flatten()) {
            *color = if Hsv::of(main).saturation < GREY { tinted } else { turned }(*color, main, wanted);
        }
    }
}

fn tinted(color: Color, main: Color, wanted: Color) -> Color {
    let [color, main, wanted] = [color, main, wanted].map(Color::to_unit);
    from_unit([0, 1, 2].map(|channel| color[channel] * wanted[channel] / main[channel]))
}

/// Leaves greys and whites as they are.
fn turned(color: Color, main: Color, wanted: Color) -> Color {
    let [color, main, wanted] = [color, main, wanted].map(Hsv::of);
    let offset = (color.hue - main.hue + 180.0).rem_euclid(360.0) - 180.0;
    let offset = (offset * HUE_SHARE).clamp(-HUE_REACH, HUE_REACH) * main.brighter_way() * wanted.brighter_way();
    let share = color.saturation / main.saturation;
    let dimming = (wanted.value / main.value).max(DIMMEST) - 1.0;
    let value = color.value * (1.0 + dimming * share.min(1.0));
    Hsv { hue: wanted.hue + offset, saturation: (wanted.saturation * share).min(1.0), value }.color()
}

fn from_unit(channels: [f32; 3]) -> Color {
    Color(channels.map(|channel| (channel * 255.0).round() as u8))
}

struct Hsv {
    /// In degrees.
    hue: f32,
    saturation: f32,
    value: f32,
}

impl Hsv {
    fn of(color: Color) -> Self {
        let [r, g, b] = color.to_unit();
        let value = r.max(g).max(b);
        let chroma = value - r.min(g).min(b);
        let sixths = match value {
            _ if chroma == 0.0 => return Self { hue: 0.0, saturation: 0.0, value },
            _ if value == r => (g - b) / chroma,
            _ if value == g => (b - r) / chroma + 2.0,
            _ => (r - g) / chroma + 4.0,
        };
        Self { hue: (sixths * 60.0).rem_euclid(360.0), saturation: chroma / value, value }
    }

    fn color(self) -> Color {
        from_unit([5.0, 3.0, 1.0].map(|phase: f32| {
            let at = (phase + self.hue / 60.0).rem_euclid(6.0);
            self.value * (1.0 - self.saturation * at.min(4.0 - at).clamp(0.0, 1.0))
        }))
    }

    /// Which way round the wheel the nearest of yellow, cyan and magenta lies. Those look brightest, so a hot core
    /// that is yellower than orange becomes more cyan than blue.
    fn brighter_way(&self) -> f32 {
        if self.hue % 120.0 < 60.0 { 1.0 } else { -1.0 }
    }
}
