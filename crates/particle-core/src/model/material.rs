use super::{Color, ColorStop, Curve};
use crate::limits;
use crate::table::{Heading, Unit, choices, layered, record, row};
use serde::{Deserialize, Serialize};

const EROSION: Heading = Heading(0, "Erosion (burning or dissolving away)");
const COLOR: Heading = Heading(1, "Colour and edges");
const MOTION: Heading =
    Heading(2, "Motion within the sprite (U is across it, and V towards its top, a strip's head or a beam's --to)");
const LIGHTING: Heading = Heading(4, "Light and depth");
const LAYERING: Heading = Heading(3, "Blending and order");

layered! {
    /// How the pixels of an emitter's particles, meshes, trails, strips and beams are shaded.
    pub struct Material {
        /// How much of the sprite has eroded, over life: 0 keeps all of it, and 1 none.
        pub erode_curve: Curve = row(Unit::PURE).fraction()
            .flag(EROSION, "KEYS", "Over life, 0 keeps all of the sprite and 1 none: \"0@0.3,1@1\". Keys are as in \
                                   set-particle [default: no erosion]")
            .named("erode-keys")
            .says("erodes by {}"),
        /// A built-in sprite or a PNG, whose dark parts erode first; `noise` if absent.
        pub erode_map: String = row(Unit::PURE).needs("erodeCurve")
            .flag(EROSION, "REF", "The pattern, offset for each particle: noise, cells, streaks, or a PNG beside \
                                  system.json whose dark parts go first [default: noise]")
            .says("the erosion follows the map {}"),
        /// The width of the fade at the eroding edge, from 0 to 1.
        pub erode_softness: f64 = row(Unit::PURE).fraction().needs("erodeCurve").or(0.1)
            .flag(EROSION, "SHARE", "0 cuts a hard edge, and 0.5 fades in wisps")
            .says("the eroding edge has a softness of {}"),
        /// A rim of another colour along the eroding edge.
        pub erode_edge: Rim = row(Unit::Parts).needs("erodeCurve")
            .flag(EROSION, "COLOR,WIDTH", "A burning rim, with a width from 0 to 1: \"#ff8020,0.1\" [default: none]")
            .says("the eroding edge has a {} rim, {} wide"),
        /// The way that erosion travels across the sprite. Its length, up to 1, is how far it overrules the map.
        pub erode_sweep: [f64; 2] = row(Unit::PURE).between(-1.0, 1.0).needs("erodeCurve")
            .flag(EROSION, "U,V", "Erode from one side: 0,0.8 burns upwards with a ragged front, and 0,-0.5 eats a \
                                  flame's tip [default: 0,0]")
            .says("the erosion sweeps along ({}, {})"),
        /// Repeats of the map across the sprite and along it; `tile` if absent.
        pub erode_tile: [f64; 2] = row(Unit::PURE).between(0.0, limits::REPEATS).needs("erodeCurve")
            .flag(EROSION, "U,V", "Repeats of the map: 0.5,0.5 makes larger holes [default: as --tile]")
            .says("the map repeats {} by {} times"),
        /// Moves the map, in repeats a second; `scroll` if absent.
        pub erode_scroll: [f64; 2] = row(Unit::PER_SECOND).between(-limits::REPEATS, limits::REPEATS)
            .needs("erodeCurve")
            .flag(EROSION, "U,V", "Moves the map within a still sprite, in repeats a second [default: as --scroll]")
            .says("the map scrolls by ({}, {}) a second"),
        /// Colours each texel by its brightness, from 0 to 1. The particle's colour multiplies the result.
        pub ramp: Vec<ColorStop> = row(Unit::Parts).up_to(limits::RAMP_STOPS, "stops")
            .flag(COLOR, "STOPS", "Colours the sprite from its dim parts to its bright ones, with up to 8 stops: \
                                  \"#c01800@0,#ff9010@0.5,#fff4b0@0.9\". The particle's colour multiplies it"),
        /// Holds each stop of the ramp until the next.
        pub ramp_steps: bool = row(Unit::PURE).needs("ramp")
            .flag(COLOR, "BOOL", "Hold each stop until the next, for the hard bands of toon shading")
            .says("the ramp has hard steps|the ramp is smooth"),
        /// Makes the sprite solid where its alpha is above this, and clear elsewhere.
        pub cutoff: f64 = row(Unit::PURE).fraction().or(0.0)
            .flag(COLOR, "ALPHA", "Gives a soft sprite a hard outline: solid above this alpha and clear below it. Try \
                                  0.2; 0 is off")
            .says("the sprite is cut out at an alpha of {}"),
        /// How the sprite is sampled between its texels; `linear` if absent.
        pub filter: Filter = row(Unit::PURE)
            .flag(COLOR, "FILTER", "nearest keeps a PNG's pixels square, and linear smooths them [default: linear]")
            .says("{} filtering"),
        /// Moves the sprite within its quad, in repeats a second.
        pub scroll: [f64; 2] = row(Unit::PER_SECOND).between(-limits::REPEATS, limits::REPEATS)
            .flag(MOTION, "U,V", "Moves the sprite, which wraps round, in repeats a second [default: 0,0]")
            .says("the sprite scrolls by ({}, {}) a second"),
        /// Repeats of the sprite across its quad and along it.
        pub tile: [f64; 2] = row(Unit::PURE).between(0.0, limits::REPEATS)
            .flag(MOTION, "U,V", "Repeats of the sprite; V runs along a trail, strip or beam [default: 1,1]")
            .says("the sprite repeats {} by {} times"),
        /// Distorts the sprite with a noise that moves towards its top.
        pub warp: Warp = row(Unit::Parts)
            .flag(MOTION, "AMOUNT,SPEED", "A rising noise that makes flames lick: a share of the sprite up to 0.5, and \
                                          cycles a second. Try 0.1,1.5 [default: none]")
            .says("warps by {} of its size, at {} cycles a second"),
        /// Blends each cell of a flipbook into the next, as slices of a volume.
        pub cell_blend: bool = row(Unit::PURE)
            .flag(MOTION, "BOOL", "Blend a flipbook's cells as slices of a volume; try it with --sprite billow")
            .says("its cells blend into each other|its cells do not blend"),
        /// From 0, which covers as `alpha` does, to 1, which adds light. It replaces the look's `blend`.
        pub additive: f64 = row(Unit::PURE).fraction()
            .flag(LAYERING, "SHARE", "From 0, alpha, to 1, additive. 0.2 glows on black and keeps its colour in \
                                     daylight; 0.5 pales there [default: as set-particle --blend]")
            .says("{%}% additive"),
        /// A higher layer draws over a lower one, whatever their depth and order.
        pub layer: f64 = row(Unit::PURE).between(-1000.0, 1000.0).or(0.0)
            .flag(LAYERING, "N", "A higher layer draws over a lower one, whatever their {order|depth}")
            .says("in layer {}"),
        /// How far it is shaded by a sun, ambient light and lights, from 0 to 1. If absent, it is 1 for an opaque mesh
        /// and otherwise 0.
        pub lit: f64 = row(Unit::PURE).fraction()
            .flag(LIGHTING, "SHARE", "How far the sun, ambient light and add-light's lights shade it, 0 to 1. A sprite \
                                     is shaded as if it were a ball; try 1 on smoke [default: 0{|, or 1 for an opaque \
                                     mesh}]")
            .says("{%}% lit"),
        /// Brightens what is seen edge-on, and unless it is opaque, thins the rest. A higher power is a narrower rim.
        pub fresnel: f64 = row(Unit::PURE).between(0.0, 32.0).or(0.0)
            .flag(LIGHTING, "POWER", "Brightens the rim, and clears the middle of what is not opaque, for {bubbles|\
                                     shields and bubbles}. 1 is a wide rim, 4 a narrow one, and 0 is off")
            .says("its rim is brightened, at a fresnel power of {}"),
        /// It fades out over this distance as it nears what is behind it.
        pub soft: f64 = row(Unit::LENGTH).spatial().not_negative()
            .flag(LIGHTING, "UNITS", "Fades it over this distance as it nears a solid behind it, so that a floor does \
                                     not cut it. Try its radius; see it with render --scene [default: hard, unless a \
                                     game softens it]")
            .says("fades within {} units of what is behind it"),
    }
}

record! {
    /// A band of colour along an eroding edge.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Rim {
        /// Its colour, which the particle's does not tint.
        pub color: Color = row(Unit::Color),
        /// How far ahead of the erosion it reaches, from 0 to 1.
        pub width: f64 = row(Unit::PURE).fraction(),
    }
}

impl Rim {
    /// A rim of this colour, which reaches `width` ahead of the erosion.
    pub fn new(color: Color, width: f64) -> Self {
        Self { color, width }
    }
}

record! {
    /// A moving distortion of a sprite.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[non_exhaustive]
    pub struct Warp {
        /// The furthest that it moves a texel, as a fraction of the sprite.
        pub amount: f64 = row(Unit::PURE).between(0.0, 0.5),
        /// Cycles a second. A negative speed moves it towards the bottom.
        pub speed: f64 = row(Unit::PER_SECOND).between(-limits::REPEATS, limits::REPEATS),
    }
}

impl Warp {
    /// Moves texels by up to `amount` of the sprite, `speed` times a second.
    pub fn new(amount: f64, speed: f64) -> Self {
        Self { amount, speed }
    }
}

/// How a sprite is sampled between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Filter {
    /// Blends the four nearest.
    #[default]
    Linear,
    /// Takes the nearest, and leaves every edge of the material hard.
    Nearest,
}

choices!(Filter);
