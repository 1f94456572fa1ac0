use super::{UP, Vector, XYZ};
use crate::table::{Heading, Unit, layered, row};

const WORLD: Heading = Heading(0, "In a game");

layered! {
    /// How an effect sits in a game's world. Previews do not read it.
    pub struct Mounting {
        /// Particles stay in the world once born, and gravity and wind do not turn with the effect.
        pub world_space: bool = row(Unit::PURE)
            .flag(WORLD, "BOOL", "Particles stay where they are born when a game moves the effect, and gravity and \
                                 wind do not turn with it")
            .says("it plays in world space|it plays in its own space"),
        /// The point of the field that goes where a game places the effect; the field's centre if absent.
        pub anchor: Vector = row(Unit::Point)
            .flag(WORLD, XYZ, "The point that a game places it by, such as a nozzle [default: the field's centre]")
            .says("it is anchored at {}"),
        /// The direction that goes where a game aims the effect; up if absent.
        pub forward: Vector = row(Unit::Direction).or_vector(UP)
            .flag(WORLD, XYZ, "The direction that a game aims it by, such as the way that a jet blows")
            .says("it faces along {}"),
        /// How long the field's largest extent is in a game's units, once placed; as in field units if absent.
        pub world_size: f64 = row(Unit::PURE).between(1e-6, 1e9)
            .flag(WORLD, "SIZE", "How long the field's largest side is in a game's units, such as metres \
                                 [default: a field unit is one of the game's]")
            .says("the field's largest side is {} of a game's units"),
    }
}
