/// What a field measures, and so what becomes of it when an effect is moved, turned, scaled, retimed or recoloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Field units to the power `length`, times seconds or ms to the power `time`. A vector of these turns.
    Measure {
        /// 1 for a distance, a speed or an acceleration.
        length: i32,
        /// 1 for a duration, -1 for a speed or a rate, and -2 for an acceleration.
        time: i32,
    },
    /// A time in ms from the start of the cycle.
    Instant,
    /// A place in the field.
    Point,
    /// A vector whose length means nothing.
    Direction,
    /// A direction that belongs to the world, and does not turn with an effect.
    WorldDirection,
    /// A length along each axis of the field.
    Extents,
    /// A multiple of the radius of a particle of size 1.
    Size,
    /// Degrees counter-clockwise that say which way something faces in a 2D effect.
    Orientation,
    /// A colour, or a list of them.
    Color,
    /// An object, or a list of objects, whose own rows have the units.
    Parts,
    /// A value of a curve, which has the unit and the range of the row that holds the curve.
    OfCurve,
}

#[allow(missing_docs, reason = "the names are the usual ones")]
impl Unit {
    /// A ratio, a count, a switch, a name, or an angle between two things. No transform changes it.
    pub const PURE: Self = Self::Measure { length: 0, time: 0 };
    pub const LENGTH: Self = Self::Measure { length: 1, time: 0 };
    pub const PER_LENGTH: Self = Self::Measure { length: -1, time: 0 };
    pub const DURATION: Self = Self::Measure { length: 0, time: 1 };
    /// Births, degrees or cycles a second.
    pub const PER_SECOND: Self = Self::Measure { length: 0, time: -1 };
    pub const SPEED: Self = Self::Measure { length: 1, time: -1 };
    pub const ACCELERATION: Self = Self::Measure { length: 1, time: -2 };
}
