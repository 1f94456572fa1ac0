use super::{Place, Whole, is_default};
use crate::table::{Heading, Spelling, Unit, choices, record, row};
use serde::{Deserialize, Serialize};

const FIRING: Heading = Heading(0, "How often");
const CHILDREN: Heading = Heading(1, "What children inherit");
const BEAMS: Heading = Heading(2, "When the parent is a beam");

record! {
    /// Makes each particle of `parent` trigger `emitter`, centred on that particle.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct Link {
        /// The emitter whose particles trigger.
        pub parent: String = row(Unit::PURE).base(),
        /// When they trigger.
        pub on: On = row(Unit::PURE).base(),
        /// The child.
        pub emitter: String = row(Unit::PURE).base(),
        /// Replaces `on`, which stays as a stand-in for base players.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub trigger: Option<Trigger> = row(Unit::PURE),
        /// The share of the parent's velocity that is added to each child's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub inherit_velocity: Option<f64> = row(Unit::PURE).or(0.0)
            .flag(CHILDREN, "K", "Adds this share of the parent's velocity to each child's")
            .spelt(Spelling::Implied("1"))
            .says("passing on {%}% of its velocity"),
        /// Multiplies each child's colour by the parent's at that moment.
        #[serde(default, skip_serializing_if = "is_default")]
        pub inherit_color: bool = row(Unit::PURE)
            .flag(CHILDREN, "BOOL", "Multiply each child's colour by its parent's; leave the child white to take it as \
                                    it is")
            .says("passing on its colour|"),
        /// Multiplies each child's size by the parent's random factor, and on a step or a collision also by the share of
        /// its greatest size that the parent then has.
        #[serde(default, skip_serializing_if = "is_default")]
        pub inherit_size: bool = row(Unit::PURE)
            .flag(CHILDREN, "BOOL", "A larger parent has larger children: they follow its --size-spread, and on step or \
                                    collision also shrink as it does from its largest")
            .says("passing on its size|"),
        /// Adds the angle of the parent's sprite at that moment to each child's.
        #[serde(default, skip_serializing_if = "is_default")]
        pub inherit_angle: bool = row(Unit::PURE)
            .flag(CHILDREN, "BOOL", "Add the angle of the parent's sprite to each child's, as for afterimages")
            .says("passing on its angle|"),
        /// The chance that a trigger fires, 0 to 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub probability: Option<f64> = row(Unit::PURE).fraction().or(1.0)
            .flag(FIRING, "P", "The chance that a trigger fires, 0 to 1")
            .says("{%}% of the time"),
        /// How many of a particle's collisions trigger; 1 if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub max_collisions: Option<Whole<u32>> = row(Unit::PURE).between(1.0, 255.0).or(1.0)
            .flag(FIRING, "N", "How many of a particle's collisions trigger, up to 255"),
        /// Where on a parent that is a beam the children are born; along it if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub place: Option<Place> = row(Unit::PURE)
            .flag(BEAMS, "PLACE", "Where on the beam children are born: along it, or at its start or end \
                                  [default: along]"),
    }
}

impl Link {
    /// A link that always fires and passes nothing on.
    pub fn new(parent: impl Into<String>, event: Event, emitter: impl Into<String>) -> Self {
        let (on, trigger) = match event {
            Event::Death => (On::Death, None),
            Event::Step => (On::Step, None),
            Event::Birth => (On::Death, Some(Trigger::Birth)),
            Event::Collision => (On::Death, Some(Trigger::Collision)),
        };
        Self {
            parent: parent.into(),
            on,
            emitter: emitter.into(),
            trigger,
            inherit_velocity: None,
            inherit_color: false,
            inherit_size: false,
            inherit_angle: false,
            probability: None,
            max_collisions: None,
            place: None,
        }
    }

    /// What `on` and `trigger` mean together.
    pub fn event(&self) -> Event {
        match (self.trigger, self.on) {
            (Some(Trigger::Birth), _) => Event::Birth,
            (Some(Trigger::Collision), _) => Event::Collision,
            (None, On::Death) => Event::Death,
            (None, On::Step) => Event::Step,
        }
    }
}

/// The triggers of the base vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum On {
    /// Once, where the parent dies.
    Death,
    /// Continually, along the parent's path.
    Step,
}

/// The triggers that refine `on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Trigger {
    /// Once, where the parent is born.
    Birth,
    /// Where the parent hits a collider.
    Collision,
}

/// Any trigger.
// The numbers key each link's random draws: add to them, and never change one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// Once, where the parent dies.
    Death = 0,
    /// Continually, along the parent's path.
    Step = 1,
    /// Once, where the parent is born.
    Birth = 2,
    /// Where the parent hits a collider.
    Collision = 3,
}

choices!(On, Trigger, Event);
