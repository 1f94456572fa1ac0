//! Moves an effect's colours from its own main colour to another, keeping the shading between them.

use crate::error::Result;
use crate::formula;
use crate::words::NamedField;
use glam::DVec3;
use particle_core::model::{Beam, Blend, Color, ColorStop, Emitter, System};
use particle_core::program::Gain;
use particle_core::table::{Record, Table, Unit};
use particle_core::{Effect, project};
use serde_json::Value;

const WHITE: Color = Color([255; 3]);
/// A main colour less saturated than this is a grey.
const GREY: f32 = 0.2;
/// The furthest that a shade's hue may be from the main colour's, in degrees, on its dull side and its bright side.
/// Fire runs from red to yellow and still reads as one colour, but the same span about blue would not.
const HUE_REACH: [f32; 2] = [-15.0, 28.0];
/// Light can be dimmed only this far before it stops showing.
const DIMMEST: f32 = 0.6;

/// Recolours the emitters that are `chosen`. With no main colour they are all greys, and are tinted.
///
/// Says whether the colours of parameters changed too. They do only with the whole of an effect that has a hue.
pub fn recolor(system: &mut System, chosen: &[bool], main: Option<Color>, wanted: Color) -> Result<bool> {
    let planar = system.is_planar();
    let is_grey = main.is_none_or(|main| Hsv::of(main).saturation < GREY);
    let params = system.params.clone();
    let names = formula::names(&params);
    let has_params_too = !is_grey && !chosen.contains(&false);
    for param in system.params.iter_mut().filter(|_| has_params_too) {
        let change = |color| turned(color, main.unwrap_or(WHITE), wanted, false);
        param.color = param.color.map(change);
        param.expr.iter_mut().for_each(|text| formula::change_colors(text, &names, &change));
    }
    let links = &system.sub_emitters;
    for (emitter, _) in system.emitters.iter_mut().zip(chosen).filter(|(_, chosen)| **chosen) {
        let inherits = links.iter().any(|link| link.inherit_color && link.emitter == emitter.name);
        let has_ramp = emitter.material.ramp.is_some();
        let is_opaque = emitter.resolved(planar).is_opaque;
        let look = &mut emitter.particle;
        let needs_tint = main.is_none() || is_grey && (has_ramp || look.trail_gradient.is_some());
        if needs_tint && look.color_gradient.is_none() && look.palette.is_none() && !inherits {
            look.color_gradient = Some(vec![ColorStop { color: WHITE, at: 0.0 }]);
        }
        let adds_light = emitter.material.additive.map_or(look.blend != Some(Blend::Alpha), |share| share > 0.0);
        let glows = adds_light && !is_opaque || look.intensity > Some(1.5);
        let has_hue = look.color_gradient.iter().flatten().any(|stop| Hsv::of(stop.color).saturation >= GREY);
        let main = main.unwrap_or(WHITE);
        // The particle's colour multiplies its ramp and its trail's gradient, so only one of them may be darkened.
        // A colour cannot pass white, so what brightens goes to the ramp.
        let darker = Color([0, 1, 2].map(|channel| wanted.0[channel].min(main.0[channel])));
        let lighter = Color([0, 1, 2].map(|channel| wanted.0[channel].max(main.0[channel])));
        let mut change = |color, key: &str| match key {
            "trailGradient" if is_grey => color,
            "ramp" if is_grey => tinted(color, main, lighter),
            "colorGradient" | "palette" if is_grey && has_ramp => tinted(color, main, darker),
            _ if is_grey => tinted(color, main, wanted),
            "ramp" | "trailGradient" if has_hue => {
                Hsv { value: Hsv::of(color).value, ..Hsv::of(turned(color, main, wanted, glows)) }.color()
            }
            _ => turned(color, main, wanted, glows),
        };
        *emitter = with_colors(emitter, &mut change)?;
        // A tint is in the gradient already, and would count twice in what multiplies that.
        for binding in emitter.bindings.iter_mut().filter(|it| !is_grey || Gain::at(&it.field).is_none()) {
            if NamedField::at(&binding.field).is_some_and(|(field, _)| field.is_color()) {
                let key = binding.field.split('/').nth(2).unwrap_or_default();
                formula::change_colors(&mut binding.to, &names, &|color| change(color, key));
            }
        }
    }
    Ok(has_params_too)
}

/// The mean of the chosen emitters' colours that are not grey, each weighed by how vivid it is and how much is drawn.
pub fn main_color(system: &System, chosen: &[bool]) -> Option<Color> {
    let frozen = system.has_bindings().then(|| Some(Effect::new(system).ok()?.frozen(0.0))).flatten();
    let system = frozen.as_ref().unwrap_or(system);
    let mut hue = glam::Vec2::ZERO;
    let mut saturation = 0.0;
    let mut value = 0.0;
    let mut total = 0.0;
    let emitters = system.emitters.iter().zip(project(system).emitters).zip(chosen).filter(|(_, chosen)| **chosen);
    for ((emitter, live), _) in emitters {
        let mut colors = Vec::new();
        with_colors(emitter, &mut |color, _| *colors.push_mut(color)).ok()?;
        let size = emitter.particle.size_curve.as_ref().map_or(1.0, |curve| curve.from.max(curve.to));
        let span = |beam: &Beam| (DVec3::from(beam.to).distance(beam.from.into()) * beam.width).sqrt();
        let size = size * emitter.beam.as_ref().map_or(1.0, |beam| span(beam) / (2.0 * system.unit_radius()));
        // The root of the area, so that one large flash does not decide alone.
        let weight = ((live.max(1) as f64).sqrt() * size.max(1e-3)).min(1e9) as f32 / colors.len() as f32;
        for color in colors.into_iter().map(Hsv::of).filter(|color| color.saturation >= GREY) {
            let weight = weight * (color.saturation * color.value).powi(2);
            hue += glam::Vec2::from_angle(color.hue.to_radians()) * weight;
            saturation += color.saturation * weight;
            value += color.value * weight;
            total += weight;
        }
    }
    (total > 0.0)
        .then(|| Hsv { hue: hue.to_angle().to_degrees(), saturation: saturation / total, value: value / total }.color())
}

/// Is given a colour, and the key of the field of the look or the material that holds it.
type Change<'a> = dyn FnMut(Color, &str) -> Color + 'a;

/// An emitter with each of its colours changed.
fn with_colors(emitter: &Emitter, change: &mut Change) -> Result<Emitter> {
    let mut document = serde_json::to_value(emitter)?;
    each_color(Emitter::TABLE, &mut document, None, change);
    Ok(serde_json::from_value(document)?)
}

fn each_color(table: &Table, object: &mut Value, field: Option<&str>, change: &mut Change) {
    for row in table.rows {
        let field = field.or(row.flag.map(|_| row.key));
        // A palette that multiplies a gradient only shades it.
        let is_shading = row.key == "palette" && object.get("colorGradient").is_some();
        let items = match object.get_mut(row.key).filter(|_| !is_shading) {
            Some(Value::Array(items)) => items.iter_mut().collect(),
            value => Vec::from_iter(value),
        };
        for item in items {
            if let Some(inner) = row.kind.table() {
                each_color(inner, item, field, change);
            } else if let Some(color) = item.as_str().filter(|_| row.unit == Unit::Color).and_then(|it| it.parse().ok())
            {
                *item = change(color, field.unwrap_or_default()).to_string().into();
            }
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
