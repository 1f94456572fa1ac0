//! Moves a recipe's colours from its own main colour to another, keeping the shading between them.

use particle_core::model::{Blend, Color, System};

/// A main colour less saturated than this is a grey.
const GREY: f32 = 0.2;
/// The furthest that a shade's hue may be from the main colour's, in degrees, on its dull side and its bright side.
/// Fire runs from red to yellow and still reads as one colour, but the same span about blue would not.
const HUE_REACH: [f32; 2] = [-15.0, 28.0];
/// Light can be dimmed only this far before it stops showing.
const DIMMEST: f32 = 0.6;

pub fn system(system: &mut System, main: Color, wanted: Color) {
    for look in system.emitters.iter_mut().map(|emitter| &mut emitter.particle) {
        let glows = look.blend != Some(Blend::Alpha) || look.intensity > Some(1.5);
        // A palette that multiplies a gradient only shades it.
        let colors: Vec<_> = match &mut look.color_gradient {
            Some(stops) => stops.iter_mut().map(|stop| &mut stop.color).collect(),
            None => look.palette.iter_mut().flatten().collect(),
        };
        for color in colors {
            let is_grey = Hsv::of(main).saturation < GREY;
            *color = if is_grey { tinted(*color, main, wanted) } else { turned(*color, main, wanted, glows) };
        }
    }
}

fn tinted(color: Color, main: Color, wanted: Color) -> Color {
    let [color, main, wanted] = [color, main, wanted].map(Color::to_unit);
    from_unit([0, 1, 2].map(|channel| color[channel] * wanted[channel] / main[channel]))
}

/// Leaves greys and whites as they are.
fn turned(color: Color, main: Color, wanted: Color, glows: bool) -> Color {
    let [color, main, wanted] = [color, main, wanted].map(Hsv::of);
    let heat = ((color.hue - main.hue + 180.0).rem_euclid(360.0) - 180.0) * main.brighter_way();
    let turn = (heat * if heat > 0.0 { 1.5 } else { 0.7 }).clamp(HUE_REACH[0], HUE_REACH[1]);

    // Hot shades of a primary have no second channel to burn into, so they are made paler instead.
    let paling = 0.3 * (heat / 10.0).clamp(0.0, 1.0) * (wanted.purity() - main.purity()).max(0.0);
    let share = color.saturation / main.saturation;
    let saturation = (wanted.saturation * share).min(1.0) * (1.0 - paling);

    // Pale light adds up to white much sooner than deep light does.
    let glare = if glows { (1.0 - 1.6 * wanted.saturation / main.saturation).max(0.0) } else { 0.0 };
    let dimmed = (wanted.value / main.value).max(DIMMEST).min(1.0 - 0.6 * glare);
    let value = color.value * (1.0 + (dimmed - 1.0) * share.min(1.0));
    Hsv { hue: wanted.hue + turn * wanted.brighter_way(), saturation, value }.color()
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

    /// 1 at red, green and blue, falling to 0 by 30° from them.
    fn purity(&self) -> f32 {
        ((self.hue % 120.0 - 60.0).abs() / 30.0 - 1.0).max(0.0)
    }

    /// Which way round the wheel the nearest of yellow, cyan and magenta lies. Those look brightest, so a hot core
    /// that is yellower than orange becomes more cyan than blue.
    fn brighter_way(&self) -> f32 {
        if self.hue % 120.0 < 60.0 { 1.0 } else { -1.0 }
    }
}
