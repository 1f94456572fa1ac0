//! Chooses the emitters that a GPU can run.

use super::layout::{bytes, layout};
use crate::effect::form::{Aim, Orientation};
use crate::effect::source::{GENERATIONS, Source};
use crate::effect::strip::Body;
use crate::effect::tuning::Tuning;
use crate::model::{Blend, Emitter, Event, Place, System};
use crate::records::Ring;
use crate::sim::clock::Grid;
use crate::{Effect, PlayOptions};

/// The most bytes that a particle may take on the device.
const MOST_BYTES: u32 = 64;
/// The bodies that fit the 128 MiB that every device can bind.
const MOST_SLOTS: u64 = 1 << 22;

/// Each emitter's ring with only its size and layout, or why it stays on the CPU.
pub(super) type Division = Vec<Result<Ring, String>>;

/// For each emitter, why it stays on the CPU in a play with these options, if it does.
pub fn hindrances(effect: &Effect, options: PlayOptions) -> Vec<Option<String>> {
    divide(effect, options, &[]).into_iter().map(Result::err).collect()
}

/// The emitters in `kept` stay on the CPU.
pub(super) fn divide(effect: &Effect, options: PlayOptions, kept: &[usize]) -> Division {
    let system = effect.system();
    let sources = &Tuning::new(system, &effect.0.program, true).sources;
    let family = Family { system, sources, generations: generations(system, sources) };
    let is_world = options.world_space.or(system.placement.world_space).unwrap_or(false);
    // A ring also holds those that are planned for later in the window, and children are not quite in order of time. A
    // stop has a window's children born twice.
    let window = Grid::new(effect.0.cycle()).longest_window();
    let [root_room, child_room] = [2, 3].map(|windows| effect.0.room(options.periodic, windows * window));
    let is_sorted = !system.is_planar() && sources.iter().zip(&system.emitters).any(may_cover);

    let mut slots = 0;
    let mut ring = |emitter: usize| {
        let source = &sources[emitter];
        let ring = layout(source, &system.emitters[emitter], family.is_root(emitter), is_world);
        let bytes = bytes(&ring, source, is_sorted);
        let room = if family.is_root(emitter) { root_room[emitter] } else { child_room[emitter] };
        // One more, for a layer that comes back after a pause.
        let capacity = room.saturating_add(1);
        match family.own_hindrance(emitter, is_sorted) {
            _ if kept.contains(&emitter) => Err("the game keeps it there".into()),
            _ if options.leave_behind && !is_world => Err("the play leaves its particles behind".into()),
            _ if effect.projection().total > options.max_particles.into() => Err("the effect is over its cap".into()),
            Some(hindrance) => Err(hindrance),
            None if room == 0 => Err("it gives birth only when a game asks".into()),
            None if bytes > MOST_BYTES => {
                Err(format!("each particle would take {bytes} bytes, and may take {MOST_BYTES}"))
            }
            None if capacity > MOST_SLOTS - slots => Err("the other emitters leave no room for it".into()),
            None => {
                slots += capacity;
                Ok(Ring { capacity: capacity as u32, ..ring })
            }
        }
    };
    let mut division: Division = (0..sources.len()).map(&mut ring).collect();
    while let Some((parent, hindrance)) = family.hindered_parent(&division) {
        division[parent] = Err(hindrance);
    }
    division
}

/// Whether it has quads that dim what is behind them, for some values of the parameters.
fn may_cover((source, emitter): (&Source, &Emitter)) -> bool {
    let has_own_quads = source.look.mesh.is_none() || source.look.ribbon.is_some();
    has_own_quads && blends_by_alpha(source, emitter)
}

fn blends_by_alpha(source: &Source, emitter: &Emitter) -> bool {
    source.look.blend == Some(Blend::Alpha) || emitter.binds("/material/additive")
}

/// For each emitter, a bit for each generation that its particles can be of.
pub(super) fn generations(system: &System, sources: &[Source]) -> Vec<u8> {
    let mut masks: Vec<_> = system.emitters.iter().map(|emitter| u8::from(!system.is_child(&emitter.name))).collect();
    for _ in 1..GENERATIONS {
        for (parent, source) in sources.iter().enumerate() {
            for child in &source.children {
                masks[child.source] |= masks[parent] << 1 & ((1 << GENERATIONS) - 1);
            }
        }
    }
    masks
}

struct Family<'a> {
    system: &'a System,
    sources: &'a [Source],
    generations: Vec<u8>,
}

impl Family<'_> {
    fn is_root(&self, emitter: usize) -> bool {
        self.generations[emitter] == 1
    }

    /// The parent, event and place of each link to an emitter.
    fn links_to(&self, child: usize) -> impl Iterator<Item = (usize, Event, Place)> {
        self.sources.iter().enumerate().flat_map(move |(parent, source)| {
            source
                .children
                .iter()
                .filter(move |link| link.source == child)
                .map(move |link| (parent, link.event, link.place))
        })
    }

    fn own_hindrance(&self, emitter: usize, is_sorted: bool) -> Option<String> {
        let Source { look, motion, children, is_attached, .. } = &self.sources[emitter];
        let has_children = |event| children.iter().any(|link| link.event == event);
        let is_along_beam =
            |(parent, _, place): (usize, _, _)| place == Place::Along && self.sources[parent].look.bolt().is_some();
        let is_translucent = look.mesh.as_ref().is_some_and(|mesh| !mesh.is_opaque);
        let hindrances = [
            (look.ribbon.is_some(), "it has trails"),
            (matches!(look.body, Body::Joined), "it is a strip"),
            (look.bolt().is_some(), "it is a beam"),
            (look.inherits_size || look.inherits_angle, "it inherits a size or an angle"),
            (look.lamp.is_some(), "it carries lights"),
            (
                is_translucent && blends_by_alpha(&self.sources[emitter], &self.system.emitters[emitter]),
                "its meshes are translucent, and not additive",
            ),
            (has_children(Event::Collision), "its collisions give birth"),
            (self.links_to(emitter).any(|link| link.1 == Event::Collision), "it is born of collisions"),
            (self.links_to(emitter).any(is_along_beam), "it is born along a beam"),
            (
                has_children(Event::Death) && motion.solids.iter().any(|solid| solid.kills),
                "its deaths give birth, and a collider or its bounds can bring them early",
            ),
            (*is_attached && !children.is_empty(), "it is attached, and has children"),
            (
                !children.is_empty() && self.generations[emitter] >> (GENERATIONS - 1) != 0,
                "some of its particles are of the last generation",
            ),
        ];
        let own = hindrances.into_iter().find(|hindrance| hindrance.0).map(|hindrance| hindrance.1.into());
        own.or_else(|| self.flat_neighbour(emitter).filter(|_| is_sorted && look.has_quads()))
    }

    /// Quads are ordered around a flat one by their side of its plane, which takes them all at once.
    fn flat_neighbour(&self, emitter: usize) -> Option<String> {
        let is_flat = |source: &Source| {
            let is_fixed = matches!(source.look.orientation, Some(Orientation { aim: Aim::Fixed(_), .. }));
            source.look.plane.is_some() || is_fixed && source.look.mesh.is_none()
        };
        if is_flat(&self.sources[emitter]) {
            return Some("it lies in a plane, among sorted particles".into());
        }
        let layer = self.sources[emitter].look.layer;
        let flat = self.sources.iter().position(|source| is_flat(source) && source.look.layer == layer)?;
        Some(format!("it is sorted against the plane of {:?}, which is in its layer", self.system.emitters[flat].name))
    }

    /// A parent on the GPU whose children cannot be born there, in the order that the CPU would give them.
    fn hindered_parent(&self, division: &Division) -> Option<(usize, String)> {
        let mut parents = self.sources.iter().enumerate().filter(|(parent, _)| division[*parent].is_ok());
        parents.find_map(|(parent, source)| {
            source.children.iter().find_map(|link| {
                let name = &self.system.emitters[link.source].name;
                let is_shared = self.links_to(link.source).count() > 1;
                let is_plain = |(other, ..): (usize, _, _)| division[other].is_ok() && self.is_root(other);
                if division[link.source].is_err() {
                    Some((parent, format!("its child {name:?} does")))
                } else if is_shared && !self.links_to(link.source).all(is_plain) {
                    Some((parent, format!("its child {name:?} also has a parent that is a child, or is on the CPU")))
                } else {
                    None
                }
            })
        })
    }
}
