use super::{Color, ColorStop, Curve, UP, Vector, Whole, XYZ};
use crate::limits;
use crate::table::{Heading, Spelling, Unit, choices, layered, row};
use serde::{Deserialize, Serialize};

const SIZE: Heading =
    Heading(0, "Size (3u is a radius of 3 field units; a plain 1, the default, is 2% of the field's largest extent)");
const COLOR: Heading = Heading(1, "Colour and opacity (white and 1 by default)");
const SPRITE: Heading = Heading(2, "Sprite");
const MESH: Heading = Heading(2, "Three-dimensional shapes in place of flat sprites");
const TURN: Heading = Heading(3, "Turning");
const STREAKS: Heading = Heading(4, "Streaks, trails and strips");
const ALONG: Heading =
    Heading(5, "Along a trail or strip, from its head at 0 to its tail at 1, or a beam from its start");

layered! {
    /// How an emitter's particles look.
    pub struct Look {
        /// Size over life; 1 if absent. Size 1 is a radius of 2% of the field's largest extent.
        pub size_curve: Curve = row(Unit::Size).base().not_negative().or(1.0)
            .flag(SIZE, "KEYS", "Instead, any number of keys: \"0@0,2@0.2,0@1\" swells and shrinks")
            .named("size-keys").spelt(Spelling::Ends),
        /// Opacity over life; 1 if absent.
        pub opacity_curve: Curve = row(Unit::PURE).base().fraction().or(1.0)
            .flag(COLOR, "KEYS", "Instead, any number of keys: \"0@0,1@0.1,0@1\" fades in and out")
            .named("opacity-keys").spelt(Spelling::Ends)
            .says("opacity {}"),
        /// Colour over life; white if absent.
        pub color_gradient: Vec<ColorStop> = row(Unit::Parts).base().up_to(limits::KEYS, "keys")
            .flag(COLOR, "STOPS", "Colour over life: \"#ffffff@0,#ff8800@0.3,#400@1\". Stops with no @ are spread \
                                   evenly")
            .alias("color"),
        /// Spins the sprite counter-clockwise, in degrees a second.
        pub rotation: f64 = row(Unit::PER_SECOND).base().or(0.0)
            .flag(TURN, "DEG_PER_S", "Spins the sprite counter-clockwise, in degrees a second"),
        /// Above 1, multiplies the length along the velocity on screen.
        pub stretch: f64 = row(Unit::PURE).base().not_negative().clamped().or(1.0)
            .flag(STREAKS, "K", "Multiplies the length along the motion, whatever the speed; 1 or less is round"),
        /// A PNG beside `system.json`, or else a built-in sprite.
        pub sprite: String = row(Unit::PURE).base()
            .flag(SPRITE, "REF", "A built-in, as the command sprites lists, or a PNG beside system.json or below it \
                                 [default: a soft disc]")
            .says("sprite {}"),
        /// Makes the built-in `ring` a solid band of this thickness, as a fraction of its radius.
        pub ring_thickness: f64 = row(Unit::PURE).between(0.01, 1.0).needs("sprite")
            .flag(SPRITE, "SHARE", "Makes --sprite ring a solid band this share of its radius thick, 0.01 to 1")
            .says("the ring is {%}% of its radius thick"),
        /// The sprite's columns and rows of cells, which play in reading order over the particle's life.
        pub sprite_grid: [Whole<u32>; 2] = row(Unit::PURE).between(1.0, 4096.0).needs("sprite")
            .flag(SPRITE, "COLSxROWS", "The PNG is a flipbook of this many cells, played in reading order over life \
                                       [default: 1x1]")
            .says("a flipbook of {} columns and {} rows"),
        /// How many of the grid's cells are used, in reading order; all if absent.
        pub sprite_cells: Whole<u32> = row(Unit::PURE).between(1.0, 4096.0 * 4096.0).needs("spriteGrid")
            .flag(SPRITE, "N", "Use only the first N of those cells, where the last row is not full [default: all]")
            .says("uses the first {} of its cells"),
        /// Plays the cells at this rate instead, repeating.
        pub sprite_fps: f64 = row(Unit::PER_SECOND).not_negative().needs("spriteGrid")
            .flag(SPRITE, "N", "Play the cells at this many a second instead, repeating")
            .says("plays {} cells a second"),
        /// Picks each particle's cell at random. It stays there, unless `spriteFps` plays on from it.
        pub sprite_random: bool = row(Unit::PURE).needs("spriteGrid")
            .flag(SPRITE, "BOOL", "Give each particle a random cell, which --sprite-fps plays on from")
            .says("starts at a random cell|starts at the first cell"),
        /// How particles combine with what is behind them; the player's choice if absent.
        pub blend: Blend = row(Unit::PURE)
            .flag(COLOR, "BLEND", "additive adds light, so dark colours vanish; alpha covers, for smoke and debris \
                                  [default: additive{|, but a mesh is opaque}]"),
        /// A uniform ± on the size, as a share of it from 0 to 1.
        pub size_spread: f64 = row(Unit::PURE).fraction().or(0.0)
            .flag(SIZE, "SHARE", "A random ± on each particle's size, as a share from 0 to 1").spelt(Spelling::Spread)
            .says("sizes vary by ± {%}%"),
        /// The sprite's angle at birth, in degrees.
        pub angle: f64 = row(Unit::Orientation).or(0.0)
            .flag(TURN, "DEG", "The angle at birth, in degrees counter-clockwise"),
        /// A uniform ± on `angle`.
        pub angle_spread: f64 = row(Unit::PURE).or(0.0)
            .flag(TURN, "DEG", "A random ± on that angle; 180 is any").spelt(Spelling::Spread),
        /// A uniform ± on `rotation`.
        pub rotation_spread: f64 = row(Unit::PER_SECOND).or(0.0)
            .flag(TURN, "DEG_PER_S", "A random ± on --rotation").spelt(Spelling::Spread),
        /// Each particle picks one of these, which multiplies its gradient.
        pub palette: Vec<Color> = row(Unit::Color).up_to(limits::KEYS, "keys")
            .flag(COLOR, "COLORS", "Each particle picks one of \"#f00,#0f0,#00f\", which multiplies the gradient \
                                   [default: none]"),
        /// The quad's width over its height.
        pub aspect: f64 = row(Unit::PURE).not_negative().or(1.0)
            .flag(SIZE, "K", "Width over height. It changes the width, and the size is the height")
            .says("{} times as wide as high"),
        /// Flips the quad about its upright axis, in degrees a second.
        pub tumble: f64 = row(Unit::PER_SECOND).or(0.0)
            .flag(TURN, "DEG_PER_S", "Flips it over like confetti, in degrees a second")
            .says("tumbles {}° a second"),
        /// The share of its opacity that a particle loses at the bottom of a twinkle, 0 to 1.
        pub twinkle: f64 = row(Unit::PURE).fraction().or(0.0)
            .flag(COLOR, "SHARE", "The share of its opacity that a particle loses in each twinkle, 0 to 1; see --twinkle-rate")
            .says("twinkles by {%}%"),
        /// Twinkles a second; 8 if absent.
        pub twinkle_rate: f64 = row(Unit::PER_SECOND).not_negative().needs("twinkle").or(8.0)
            .flag(COLOR, "N", "Twinkles a second")
            .says("{} twinkles a second"),
        /// Multiplies the colour. Above 1 it burns towards white.
        pub intensity: f64 = row(Unit::PURE).between(0.0, 16.0).or(1.0)
            .flag(COLOR, "K", "Multiplies the colour, up to 16; above 1 it burns towards white")
            .says("{} times as bright"),
        /// The opacity of an additive halo behind each particle, 0 to 1.
        pub glow: f64 = row(Unit::PURE).fraction().or(0.0)
            .flag(COLOR, "SHARE", "The opacity of a halo of added light behind each particle, 0 to 1; see --glow-size")
            .says("a glow of {%}% opacity"),
        /// The halo's size as a multiple of the particle's; 3 if absent.
        pub glow_size: f64 = row(Unit::PURE).not_negative().needs("glow").or(3.0)
            .flag(COLOR, "K", "The halo's size, as a multiple of the particle's")
            .says("the glow is {} times the particle's size"),
        /// Lengthens the quad backwards by the distance that it moves in this many ms.
        pub streak_ms: f64 = row(Unit::DURATION).between(0.0, limits::TIME_MS).or(0.0)
            .flag(STREAKS, "MS", "Lengthens it by the distance that it moves in this many ms, so fast sparks are long")
            .says("streaks over its last {} ms"),
        /// Draws a ribbon along the last this many ms of the particle's path.
        pub trail_ms: f64 = row(Unit::DURATION).between(0.0, limits::TIME_MS).or(0.0)
            .flag(STREAKS, "MS", "Draws a tapering, fading ribbon along the last this many ms of its path. Its \
                                 head is square; --trail-width-keys shapes it")
            .says("a ribbon trails its last {} ms"),
        /// The ribbon's width at its head, as a multiple of the particle's; 1 if absent.
        pub trail_width: f64 = row(Unit::PURE).not_negative().needs("trailMs").or(1.0)
            .flag(STREAKS, "K", "The ribbon's width, as a multiple of the particle's")
            .says("the ribbon is {} times the particle's width"),
        /// The ribbon's sprite, whose top is at its head; a soft line if absent.
        pub trail_sprite: String = row(Unit::PURE).needs("trailMs")
            .flag(STREAKS, "REF", "The ribbon's sprite, stretched along it with its top at the head [default: a soft \
                                  line]")
            .says("the ribbon shows the sprite {}"),
        /// Draws the ribbon without the particle at its head.
        pub trail_only: bool = row(Unit::PURE).needs("trailMs")
            .flag(STREAKS, "BOOL", "Draw the ribbon, and not the particle at its head")
            .says("only the ribbon is drawn|the particle is drawn at the ribbon's head"),
        /// Joins the particles in birth order into one strip, which is drawn in their place.
        pub strip: bool = row(Unit::PURE)
            .flag(STREAKS, "BOOL", "Join the particles in birth order into one band, for slashes and tyre marks. Each \
                                   gives it its size and colour there, and --sprite stretches along it")
            .says("the particles are joined into a strip|the particles are not joined"),
        /// Leaves a strip's sprite where it was laid, instead of stretching it between the strip's ends.
        pub strip_pinned: bool = row(Unit::PURE).needs("strip")
            .flag(STREAKS, "BOOL", "The sprite stays where a --rate laid it, as a tyre's tread does. set-material's \
                                   --tile 1,N repeats it N times a lifetime")
            .says("the strip's sprite stays where it was laid|the strip's sprite stretches between its ends"),
        /// Multiplies the width along a ribbon, strip or beam, from head to tail. A ribbon's is 1 to 0 if absent.
        pub trail_width_curve: Curve = row(Unit::PURE).between(0.0, 1000.0)
            .flag(ALONG, "KEYS", "Multiplies the width, from head to tail: \"0@0,1@0.2,0@1\" is a blade \
                                  [default: a trail's 1,0; else 1]")
            .named("trail-width-keys")
            .says("from head to tail, the width is {}"),
        /// Multiplies the opacity in the same way. A ribbon's is 1 to 0 if absent.
        pub trail_opacity_curve: Curve = row(Unit::PURE).fraction()
            .flag(ALONG, "KEYS", "Multiplies the opacity: 1 keeps a trail solid [default: a trail's 1,0; else 1]")
            .named("trail-opacity-keys")
            .says("from head to tail, the opacity is {}"),
        /// Multiplies the colour in the same way.
        pub trail_gradient: Vec<ColorStop> = row(Unit::Parts).up_to(limits::KEYS, "keys")
            .flag(ALONG, "STOPS", "Multiplies the colour: \"#fff,#f80,#800\" cools towards the tail [default: white]"),
        /// Lays the quad flat in a plane instead of facing the viewer.
        pub plane: Plane = row(Unit::PURE)
            .flag(TURN, "PLANE", "Lays it flat: xz is the ground, xy and yz are walls{; xz and yz look squashed|} \
                                 [default: facing the viewer]")
            .says("lies flat in the {} plane"),
        /// Draws each particle as a built-in mesh, or as an OBJ or glTF file beside `system.json`.
        pub mesh: String = row(Unit::PURE).spatial()
            .flag(MESH, "REF", "A built-in, as the command sprites lists, or a .obj, .glb or .gltf beside system.json \
                               or below it. It is centred, and its size is half its longest side \
                               [default: a flat sprite]")
            .says("each is drawn as the mesh {}"),
        /// How far a file's mesh reaches along its x, y and z, as shares of its radius, so that colliders need no file.
        pub mesh_extents: [f64; 3] = row(Unit::PURE).spatial().fraction().needs("mesh")
            .flag(MESH, XYZ, "How far the mesh reaches along its own axes, as shares of its radius, for \
                             add-collider --particle-radius [default: measured when --mesh is given]")
            .says("to colliders, its proportions are {}"),
        /// Multiplies the size along the particle's own x, y and z.
        pub scale3d: [f64; 3] = row(Unit::PURE).spatial().between(0.0, 1000.0).or_vector([1.0; 3])
            .flag(SIZE, XYZ, "Multiplies the size along its own axes: 1,3,1 is tall. A sprite has no z")
            .says("scaled by {} along its own axes"),
        /// Turns each particle over about a random axis, from a random start, in degrees a second ± 25%. With `face`,
        /// it turns about that direction.
        pub spin3d: f64 = row(Unit::PER_SECOND).spatial()
            .flag(TURN, "DEG_PER_S", "Turns a mesh or a sprite over about a random axis, from a random start; with \
                                     --face, about that direction [default: upright, or facing the viewer]")
            .says("turns over at about {}° a second"),
        /// What a mesh's top, or a quad's front, points along. It replaces `plane`.
        pub face: Face = row(Unit::PURE).spatial()
            .flag(TURN, "velocity|outward|X,Y,Z", "Points a mesh's top, or a sprite's front, along its motion, away \
                                                  from the emitter, or in a direction [default: upright, or facing \
                                                  the viewer]")
            .spelt(Spelling::OrVector("faceDirection")),
        /// The direction for a `face` of `direction`; up if absent.
        pub face_direction: Vector = row(Unit::Direction).spatial().needs("face").or_vector(UP),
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

impl Plane {
    /// How much a floor or a side wall is squashed in a 2D effect, which has no depth to lay it in.
    #[doc(hidden)]
    pub const FORESHORTENING: f32 = 0.3;
}

/// What a particle points along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Face {
    /// The way that it moves, or last moved.
    Velocity,
    /// Away from where its emitter was at its birth.
    Outward,
    /// The look's `faceDirection`.
    Direction,
}

choices!(Blend, Plane, Face);
