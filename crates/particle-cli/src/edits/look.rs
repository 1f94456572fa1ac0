use super::{choices, set};
use crate::args::{Keys, Palette, Stops, count, gradient, keys, number, palette, sides};
use crate::console::usage;
use crate::draft::Draft;
use anyhow::Result;
use particle_core::model::{Blend, Curve, Interp, Look, Plane, Whole};
use particle_core::ops::Operation;
use particle_core::{Builtin, asset};

choices!(pub enum Easing for Interp { Constant, Linear, Bezier, EaseIn, EaseOut, EaseInOut });
choices!(enum Blending for Blend { Additive, Alpha });
choices!(enum Flat for Plane { Xz, Xy, Yz });

#[derive(clap::Args)]
pub struct SetParticle {
    /// The emitter whose particles change
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: String,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    light: Light,
    #[command(flatten)]
    sprite: Sprite,
    #[command(flatten)]
    motion: Motion,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Size (1 is a radius of 2% of the field's largest extent, and is the default)")]
struct Size {
    /// The size at birth [default: as it was, else 1]
    #[arg(long, value_name = "A", value_parser = number)]
    size_from: Option<f64>,
    /// The size at death [default: as it was, else 0]
    #[arg(long, value_name = "B", value_parser = number)]
    size_to: Option<f64>,
    /// The way between them; see Curves [default: as it was, else linear]
    #[arg(long, value_name = "CURVE", hide_possible_values = true)]
    size_curve: Option<Easing>,
    /// Instead, any number of keys: "0@0,2@0.2,0@1" swells and shrinks
    #[arg(long, value_name = "KEYS", value_parser = keys, conflicts_with_all = ["size_from", "size_to", "size_curve"])]
    size_keys: Option<Keys>,
    /// A random ± on each particle's size, as a share from 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = number)]
    size_spread: Option<f64>,
    /// Width over height [default: 1]
    #[arg(long, value_name = "K", value_parser = number)]
    aspect: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Colour and opacity (white and 1 by default)")]
struct Light {
    /// Colour over life: "#ffffff@0,#ff8800@0.3,#400@1". Stops with no @ are spread evenly
    #[arg(long, value_name = "STOPS", value_parser = gradient, alias = "color")]
    color_gradient: Option<Stops>,
    /// Each particle picks one of "#f00,#0f0,#00f", which multiplies the gradient [default: none]
    #[arg(long, value_name = "COLORS", value_parser = palette)]
    palette: Option<Palette>,
    /// The opacity at birth, 0 to 1 [default: as it was, else 1]
    #[arg(long, value_name = "A", value_parser = number)]
    opacity_from: Option<f64>,
    /// The opacity at death [default: as it was, else 0]
    #[arg(long, value_name = "B", value_parser = number)]
    opacity_to: Option<f64>,
    /// The way between them [default: as it was, else linear]
    #[arg(long, value_name = "CURVE", hide_possible_values = true)]
    opacity_curve: Option<Easing>,
    /// Instead, any number of keys: "0@0,1@0.1,0@1" fades in and out
    #[arg(long, value_name = "KEYS", value_parser = keys)]
    #[arg(conflicts_with_all = ["opacity_from", "opacity_to", "opacity_curve"])]
    opacity_keys: Option<Keys>,
    /// additive adds light, so dark colours vanish; alpha covers, for smoke and debris [default: additive]
    #[arg(long, hide_possible_values = true)]
    blend: Option<Blending>,
    /// Multiplies the colour, up to 16; above 1 it burns towards white [default: 1]
    #[arg(long, value_name = "K", value_parser = number)]
    intensity: Option<f64>,
    /// The opacity of a halo behind each particle, 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = number)]
    glow: Option<f64>,
    /// The halo's size, as a multiple of the particle's [default: 3]
    #[arg(long, value_name = "K", value_parser = number)]
    glow_size: Option<f64>,
    /// The share of its opacity that a particle loses in each twinkle, 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = number)]
    twinkle: Option<f64>,
    /// Twinkles a second [default: 8]
    #[arg(long, value_name = "N", value_parser = number)]
    twinkle_rate: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sprite")]
struct Sprite {
    /// soft, circle, square, spark, star, ring, smoke, flame, ribbon, or a PNG beside system.json or below it [default: a soft disc]
    #[arg(long, value_name = "REF")]
    sprite: Option<String>,
    /// The PNG is a flipbook of this many cells, played in reading order over life [default: 1x1]
    #[arg(long, value_name = "COLSxROWS", value_parser = sides)]
    sprite_grid: Option<[u32; 2]>,
    /// Use only the first N of those cells, where the last row is not full [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    sprite_cells: Option<u32>,
    /// Play the cells at this many a second instead, repeating
    #[arg(long, value_name = "N", value_parser = number)]
    sprite_fps: Option<f64>,
    /// Give each particle a random cell, which --sprite-fps plays on from [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    sprite_random: Option<bool>,
    /// The angle at birth, in degrees counter-clockwise [default: 0]
    #[arg(long, value_name = "DEG", value_parser = number)]
    angle: Option<f64>,
    /// A random ± on that angle; 180 is any [default: 0]
    #[arg(long, value_name = "DEG", value_parser = number)]
    angle_spread: Option<f64>,
    /// Spins the sprite counter-clockwise, in degrees a second [default: 0]
    #[arg(long, value_name = "DEG_PER_S", value_parser = number)]
    rotation: Option<f64>,
    /// A random ± on that spin [default: 0]
    #[arg(long, value_name = "DEG_PER_S", value_parser = number)]
    rotation_spread: Option<f64>,
    /// Flips it over like confetti, in degrees a second [default: 0]
    #[arg(long, value_name = "DEG_PER_S", value_parser = number)]
    tumble: Option<f64>,
    /// Lays it flat: xz is the ground, xy and yz are walls{; xz and yz look squashed|} [default: facing the viewer]
    #[arg(long, hide_possible_values = true)]
    plane: Option<Flat>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Streaks and trails")]
struct Motion {
    /// Multiplies the length along the motion, whatever the speed; 1 or less is round [default: 1]
    #[arg(long, value_name = "K", value_parser = number)]
    stretch: Option<f64>,
    /// Lengthens it by the distance that it moves in this many ms, so fast sparks are long [default: 0]
    #[arg(long, value_name = "MS", value_parser = number)]
    streak: Option<f64>,
    /// Draws a tapering, fading ribbon along the last this many ms of its path [default: 0]
    #[arg(long, value_name = "MS", value_parser = number)]
    trail: Option<f64>,
    /// The ribbon's width, as a multiple of the particle's [default: 1]
    #[arg(long, value_name = "K", value_parser = number)]
    trail_width: Option<f64>,
}

impl SetParticle {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let Self { emitter, size, light, sprite, motion } = self;
        let (mut now, mut look) = (draft.emitter(&emitter)?.particle.clone(), Look::default());
        let ends = (size.size_curve, size.size_from, size.size_to);
        look.size_curve = curve("size", now.size_curve.as_ref(), size.size_keys, ends, draft);
        let ends = (light.opacity_curve, light.opacity_from, light.opacity_to);
        look.opacity_curve = curve("opacity", now.opacity_curve.as_ref(), light.opacity_keys, ends, draft);
        (look.size_spread, look.aspect) = (size.size_spread.map(f64::abs), size.aspect);

        look.color_gradient = light.color_gradient.map(|stops| stops.0);
        (look.palette, look.blend) = (light.palette.map(|colors| colors.0), light.blend.map(Blend::from));
        (look.intensity, look.glow, look.glow_size) = (light.intensity, light.glow, light.glow_size);
        (look.twinkle, look.twinkle_rate) = (light.twinkle, light.twinkle_rate);

        (look.sprite, look.sprite_grid) = (sprite.sprite, sprite.sprite_grid.map(|grid| grid.map(Whole)));
        look.sprite_cells = sprite.sprite_cells.map(Whole);
        (look.sprite_fps, look.sprite_random) = (sprite.sprite_fps, sprite.sprite_random);
        (look.angle, look.angle_spread) = (sprite.angle, sprite.angle_spread.map(f64::abs));
        (look.rotation, look.rotation_spread) = (sprite.rotation, sprite.rotation_spread.map(f64::abs));
        (look.tumble, look.plane) = (sprite.tumble, sprite.plane.map(Plane::from));

        (look.stretch, look.streak_ms) = (motion.stretch, motion.streak);
        (look.trail_ms, look.trail_width) = (motion.trail, motion.trail_width);

        if look == Look::default() {
            return Err(usage("name a part of the look to set, such as --size-from 2; unset clears one"));
        }
        now.overlay(&look);
        warn(&look, &now, draft);
        draft.record(Operation::SetParticle { emitter, particle: Box::new(look) })
    }
}

/// The curve that these flags make of the current one, or none if no flag was given.
fn curve(
    name: &str,
    current: Option<&Curve>,
    keys: Option<Keys>,
    (easing, from, to): (Option<Easing>, Option<f64>, Option<f64>),
    draft: &mut Draft,
) -> Option<Curve> {
    if easing.is_none() && from.or(to).is_none() {
        return keys.map(|keys| Curve::keyed(keys.0));
    }
    let mut curve = current.cloned().unwrap_or(Curve::new(Interp::Linear, 1.0, 0.0));
    if !std::mem::take(&mut curve.keys).is_empty() {
        draft.warn(
            "replaced",
            format!("the {name} had keys, which are dropped; to change one, give --{name}-keys again"),
        );
    }
    set(&mut curve.interp, easing.map(Interp::from));
    set(&mut curve.from, from);
    set(&mut curve.to, to);
    Some(curve)
}

/// Warns of each flag in `given` that changes nothing in the whole look, `now`.
fn warn(given: &Look, now: &Look, draft: &mut Draft) {
    if let Some(stretch) = given.stretch.filter(|&stretch| stretch < 1.0 && stretch > 0.0) {
        let cure = "use 2 or more, or --streak MS for a length that follows speed";
        draft.warn(
            "stretch",
            format!("--stretch {stretch} draws round, as it multiplies the length and is no speed factor; {cure}"),
        );
    }
    if let Some(name) = &given.sprite {
        warn_of_sprite(name, draft);
    }
    if let (Some(cells), Some([columns, rows])) = (now.sprite_cells, now.sprite_grid) {
        if given.sprite_cells.is_some() && *cells > *columns * *rows {
            draft.warn("no-effect", format!("--sprite-cells {cells} is more than a {columns}x{rows} grid holds"));
        } else if given.sprite_grid.is_some() && given.sprite_cells.is_none() {
            draft.warn("kept", format!("only the first {cells} cells are used; unset sprite-cells to use all"));
        }
    }
    let shaped = now.sprite.is_some() || now.aspect.or(now.tumble).is_some();
    let turns = [given.rotation, given.angle, given.angle_spread, given.rotation_spread];
    super::warn_of_unmet(
        draft,
        [
            ("turning the round default disc", turns.iter().flatten().any(|&turn| turn != 0.0), "--sprite", shaped),
            ("--sprite-grid", given.sprite_grid.is_some(), "--sprite", now.sprite.is_some()),
            ("--sprite-cells", given.sprite_cells.is_some(), "--sprite-grid", now.sprite_grid.is_some()),
            ("--sprite-fps", given.sprite_fps.is_some(), "--sprite-grid", now.sprite_grid.is_some()),
            ("--sprite-random", given.sprite_random.is_some(), "--sprite-grid", now.sprite_grid.is_some()),
            ("--glow-size", given.glow_size.is_some(), "--glow", now.glow.is_some()),
            ("--twinkle-rate", given.twinkle_rate.is_some(), "--twinkle", now.twinkle.is_some()),
            ("--trail-width", given.trail_width.is_some(), "--trail", now.trail_ms.is_some()),
        ],
    );
}

fn warn_of_sprite(name: &str, draft: &mut Draft) {
    let system = draft.config.system_path();
    if let Err(error) = asset::sprite_paths(name) {
        draft.warn("missing-sprite", format!("the sprite {name:?} {error}"));
    } else if Builtin::named(name).is_none() && !crate::store::has_sprite_beside(&system, name) {
        let nearest = crate::words::nearest(name, Builtin::ALL.iter().map(|entry| entry.0));
        let advice = nearest.map_or(String::new(), |nearest| format!("; did you mean the built-in {nearest}?"));
        draft.warn("missing-sprite", format!("there is no PNG named {name:?} beside {} yet{advice}", system.display()));
    }
}
