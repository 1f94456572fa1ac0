use super::{Color, ColorStop, Curve, Whole};
use serde::{Deserialize, Serialize};

layered! {
    /// How an emitter's particles look.
    pub struct Look {
        /// Size over life; 1 if absent. Size 1 is a radius of 2% of the field's largest extent.
        pub size_curve: Curve,
        /// Opacity over life; 1 if absent.
        pub opacity_curve: Curve,
        /// Colour over life; white if absent.
        pub color_gradient: Vec<ColorStop>,
        /// Spins the sprite counter-clockwise, in degrees a second.
        pub rotation: f64,
        /// Above 1, multiplies the length along the velocity on screen.
        pub stretch: f64,
        /// A PNG beside `system.json`, or else a built-in sprite.
        pub sprite: String,
        /// The sprite's columns and rows of cells, which play in reading order over the particle's life.
        pub sprite_grid: [Whole<u32>; 2],
        /// How many of the grid's cells are used, in reading order; all if absent.
        pub sprite_cells: Whole<u32>,
        /// Plays the cells at this rate instead, repeating.
        pub sprite_fps: f64,
        /// Picks each particle's cell at random. It stays there, unless `spriteFps` plays on from it.
        pub sprite_random: bool,
        /// How particles combine with what is behind them; the player's choice if absent.
        pub blend: Blend,
        /// A uniform ± on the size, as a share of it from 0 to 1.
        pub size_spread: f64,
        /// The sprite's angle at birth, in degrees.
        pub angle: f64,
        /// A uniform ± on `angle`.
        pub angle_spread: f64,
        /// A uniform ± on `rotation`.
        pub rotation_spread: f64,
        /// Each particle picks one of these, which multiplies its gradient.
        pub palette: Vec<Color>,
        /// The quad's width over its height.
        pub aspect: f64,
        /// Flips the quad about its upright axis, in degrees a second.
        pub tumble: f64,
        /// The share of its opacity that a particle loses at the bottom of a twinkle, 0 to 1.
        pub twinkle: f64,
        /// Twinkles a second; 8 if absent.
        pub twinkle_rate: f64,
        /// Multiplies the colour. Above 1 it burns towards white.
        pub intensity: f64,
        /// The opacity of an additive halo behind each particle, 0 to 1.
        pub glow: f64,
        /// The halo's size as a multiple of the particle's; 3 if absent.
        pub glow_size: f64,
        /// Lengthens the quad backwards by the distance that it moves in this many ms.
        pub streak_ms: f64,
        /// Draws a ribbon along the last this many ms of the particle's path.
        pub trail_ms: f64,
        /// The ribbon's width at its head, as a multiple of the particle's; 1 if absent.
        pub trail_width: f64,
        /// Lays the quad flat in a plane instead of facing the viewer.
        pub plane: Plane,
    }
}

/// How a particle combines with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blend {
    /// Adds light.
    #[default]
    Additive,
    /// Covers what is behind.
    Alpha,
}

/// A plane that quads lie in. In 2D, `xz` and `yz` are drawn foreshortened, as a floor and a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Plane {
    /// The ground.
    Xz,
    /// A wall that faces +z.
    Xy,
    /// A wall that faces +x.
    Yz,
}
