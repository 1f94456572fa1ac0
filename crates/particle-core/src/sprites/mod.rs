//! The sprites that need no file. They are drawn by code, so every renderer gets the same pixels.

mod billow;
mod maps;
mod paint;
mod perlin;
mod pixel_puff;
mod runes;
mod shapes;
mod wisps;

pub use paint::Picture;
use paint::{shaded, smoothstep, square, white};

/// What a batch's quads show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sprite {
    /// A white disc that fills the quad whatever its `uv`, with an alpha that falls linearly from centre to rim.
    Disc,
    /// Always this built-in sprite.
    Builtin(Builtin),
    /// The PNG of this name beside `system.json`, or else the built-in sprite of this name, or else the disc.
    Named(String),
}

/// A sprite that is generated in code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Builtin {
    /// A bright core with a long, smooth falloff.
    Soft,
    /// A solid circle.
    Circle,
    /// A solid square.
    Square,
    /// A glint with four rays.
    Spark,
    /// A solid star with five points.
    Star,
    /// A thin ring with a faint wake inside it.
    Ring,
    /// A ragged puff, lit from above.
    Smoke,
    /// A forked flame that points up.
    Flame,
    /// The cross-section of a trail.
    Ribbon,
    /// An erosion map of swirling clouds. Like the other maps, it tiles, and every alpha is equally common.
    Noise,
    /// An erosion map of round holes that open from the centres of cells.
    Cells,
    /// An erosion map of streaks that run from bottom to top.
    Streaks,
    /// A sheet of slices through a lit, rolling puff, whose last leads back to its first.
    Billow,
    /// A crescent that bulges upwards.
    Crescent,
    /// A faceted splinter that points up.
    Shard,
    /// A drop whose point is up.
    Droplet,
    /// A solid hexagon with a bright border.
    Hexagon,
    /// A veined leaf that points up.
    Leaf,
    /// A clear bubble with a glint.
    Bubble,
    /// A sheet of sixteen glyphs.
    Runes,
    /// A solid plus sign.
    Plus,
    /// The sweep of a blade, for a strip: its head is at the top, and its cutting edge on the left.
    Blade,
    /// A spiky flash that brightens towards its centre.
    Burst,
    /// A sheet in which a puff of pixel art swells, dims and breaks up.
    PixelPuff,
}

impl Builtin {
    /// The width and height of [`pixels`](Self::pixels), and of each cell of a sheet at its full size.
    pub const SIDE: usize = paint::SIDE;

    /// Each with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("soft", Self::Soft),
        ("circle", Self::Circle),
        ("square", Self::Square),
        ("spark", Self::Spark),
        ("star", Self::Star),
        ("ring", Self::Ring),
        ("smoke", Self::Smoke),
        ("flame", Self::Flame),
        ("ribbon", Self::Ribbon),
        ("noise", Self::Noise),
        ("cells", Self::Cells),
        ("streaks", Self::Streaks),
        ("billow", Self::Billow),
        ("crescent", Self::Crescent),
        ("shard", Self::Shard),
        ("droplet", Self::Droplet),
        ("hexagon", Self::Hexagon),
        ("leaf", Self::Leaf),
        ("bubble", Self::Bubble),
        ("runes", Self::Runes),
        ("plus", Self::Plus),
        ("blade", Self::Blade),
        ("burst", Self::Burst),
        ("pixel-puff", Self::PixelPuff),
    ];

    /// The one with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The columns and rows of its cells, if it is a sheet.
    pub fn grid(self) -> Option<[u32; 2]> {
        matches!(self, Self::Billow | Self::Runes | Self::PixelPuff).then_some([paint::SHEET as u32; 2])
    }

    /// Straight RGBA bytes, in rows from the top. A sheet is shrunk to fit;
    /// [`builtin_picture`](crate::asset::builtin_picture) gives it at its full size.
    pub fn pixels(self) -> Vec<u8> {
        paint::shrink(&self.picture()).into_flattened()
    }

    pub(crate) fn picture(self) -> Picture {
        match self {
            Self::Soft => white(&|_, _, r| square((1.0 - r * r).max(0.0)) / (1.0 + 6.0 * r * r)),
            Self::Circle => white(&|_, _, r| smoothstep(0.97, 0.93, r)),
            Self::Square => white(&|x, y, _| smoothstep(0.92, 0.88, x.abs().max(y.abs()))),
            Self::Spark => white(&|x, y, r| shapes::spark(x.abs(), y.abs(), r)),
            Self::Star => white(&shapes::star),
            Self::Ring => white(&shapes::ring),
            Self::Smoke => shaded(&wisps::smoke),
            Self::Flame => white(&|x, y, _| wisps::flame(x, y)),
            Self::Ribbon => white(&|x, _, _| smoothstep(1.0, 0.0, x.abs())),
            Self::Noise => maps::noise(),
            Self::Cells => maps::cells(),
            Self::Streaks => maps::streaks(),
            Self::Billow => billow::billow(),
            Self::Crescent => shaded(&shapes::crescent),
            Self::Shard => shaded(&shapes::shard),
            Self::Droplet => shaded(&shapes::droplet),
            Self::Hexagon => shaded(&shapes::hexagon),
            Self::Leaf => shaded(&shapes::leaf),
            Self::Bubble => white(&shapes::bubble),
            Self::Runes => runes::runes(),
            Self::Plus => white(&shapes::plus),
            Self::Blade => white(&shapes::blade),
            Self::Burst => shaded(&shapes::burst),
            Self::PixelPuff => pixel_puff::pixel_puff(),
        }
    }
}

/// A solid ring, `percent` of its radius thick.
pub(crate) fn ring(percent: u8) -> Picture {
    white(&|_, _, r| shapes::band(r, f32::from(percent) / 100.0))
}
