use particle_core::model::Color;

/// Where a 3D effect is seen from. A 2D effect is always seen from the front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Angle {
    /// In perspective, from the direction (1, 0.85, 1).
    #[default]
    Iso,
    /// In parallel projection from +z: x runs right and y up.
    Front,
    /// In parallel projection from +x: z runs left and y up.
    Side,
    /// In parallel projection from above: x runs right and z down.
    Top,
}

/// How to picture an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// A frame's width and height in pixels. By default 512.
    pub size: u32,
    /// `None` is transparent, which a GIF shows as black. The contact sheet has its own.
    pub background: Option<Color>,
    /// The play seed.
    pub seed: u64,
    /// Draws only the emitter with this index. The others are still simulated, so a child is still triggered.
    pub solo: Option<usize>,
    /// Draws the field, its axes and the emitters' shapes.
    pub guides: bool,
    /// Frames the particles instead of the field, with one framing for the whole play.
    pub fit: bool,
    /// Where a 3D effect is seen from.
    pub angle: Angle,
    /// Takes the camera once round a 3D effect over its duration.
    pub orbit: bool,
}

impl Default for Options {
    fn default() -> Self {
        let angle = Angle::default();
        Self { size: 512, background: None, seed: 0, solo: None, guides: false, fit: false, angle, orbit: false }
    }
}

/// What a sheet shows, in place of what it would choose.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct SheetOptions {
    /// In ms.
    pub times: Vec<f64>,
    /// Each has rows of its own.
    pub views: Vec<Angle>,
    pub background: Option<Color>,
}
