//! Whether an effect is 2D or 3D.

use particle_core::model::System;

/// Which of the two vocabularies is spoken. In 2D there is no z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimensions {
    /// That of `particle-2d`.
    Two,
    /// That of `particle-3d`.
    Three,
}

impl Dimensions {
    /// Those of an effect.
    pub fn of(system: &System) -> Self {
        if system.is_planar() { Self::Two } else { Self::Three }
    }

    /// Whether it is 2D.
    pub fn is_planar(self) -> bool {
        self == Self::Two
    }

    /// The name of the command that authors such effects.
    pub fn binary(self) -> &'static str {
        if self.is_planar() { "particle-2d" } else { "particle-3d" }
    }

    pub(crate) fn other(self) -> Self {
        if self.is_planar() { Self::Three } else { Self::Two }
    }

    /// Replaces `{bin}` with the binary's name, and each `{planar|spatial}` with the text for these dimensions.
    #[doc(hidden)]
    pub fn choose(self, text: &str) -> String {
        let text = text.replace("{bin}", self.binary());
        let mut chosen = String::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            chosen += before;
            let choice = after.split_once('}').filter(|(inside, _)| !inside.contains('{'));
            rest = match choice.and_then(|(inside, after)| Some((inside.split_once('|')?, after))) {
                Some(((planar, spatial), after)) => {
                    chosen += if self.is_planar() { planar } else { spatial };
                    after
                }
                None => {
                    chosen.push('{');
                    after
                }
            };
        }
        chosen + rest
    }
}
