//! Links from a parent's particles to a child emitter.

use crate::draft::Draft;
use crate::error::{Result, Warning, bail};
use crate::flags::Fields;
use crate::rebuild::is_same_link;
use crate::words;
use particle_core::model::{Event, Link, System};
use particle_core::ops::Operation;

#[derive(Clone, Copy, clap::ValueEnum)]
enum On {
    Death,
    Step,
    Birth,
    Collision,
}

impl From<On> for Event {
    fn from(on: On) -> Self {
        match on {
            On::Death => Self::Death,
            On::Step => Self::Step,
            On::Birth => Self::Birth,
            On::Collision => Self::Collision,
        }
    }
}

#[derive(clap::Args)]
pub struct Add {
    /// The emitter whose particles trigger
    #[arg(long, value_name = "NAME")]
    parent: String,
    /// When each of them triggers
    #[arg(long)]
    on: On,
    /// The child. It then emits only when triggered, centred on the parent particle
    #[arg(long, value_name = "CHILD", alias = "child")]
    emitter: String,
    /// Add it even if the same link exists, so that both fire; without this it replaces that link
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    fields: Fields<Link>,
}

#[derive(clap::Args)]
pub struct Remove {
    /// The link's parent
    #[arg(long, value_name = "NAME")]
    parent: String,
    /// Only the link with this trigger [default: any]
    #[arg(long)]
    on: Option<On>,
    /// The link's child
    #[arg(long, value_name = "CHILD", alias = "child")]
    emitter: String,
}

impl Add {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let parent = draft.emitter(&self.parent)?;
        let is_beam = parent.beam.is_some();
        let colliders = draft.system.forces_on(parent).colliders;
        let event = self.on.into();
        let mut link = Link::new(&self.parent, event, &self.emitter);
        self.fields.write(&mut link, &draft.system)?;
        if !self.again && draft.system.sub_emitters.iter().any(|other| is_same_link(other, &link)) {
            draft.warn("replaced", "this link existed, and is replaced; add --again for a second one that also fires");
            draft.adopt(Operation::RemoveSubemitter { parent: self.parent, on: Some(event), emitter: self.emitter })?;
        }
        warn_of_beam(&link, is_beam, draft);
        warn_of_like_sizes(&link, draft);
        if event == Event::Collision && colliders.is_none() && !is_beam {
            draft.warn(
                "idle-link",
                format!("{:?} has nothing to hit yet; give it something with add-collider", link.parent),
            );
        } else if event != Event::Collision && link.max_collisions.is_some() {
            draft.warn("no-effect", "--max-collisions does nothing without --on collision");
        }
        draft.warnings.extend(undeclared_child(&link, &draft.system));
        draft.record(Operation::AddSubemitter(Box::new(link)))
    }
}

impl Remove {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let on = self.on.map(Event::from);
        let links = &draft.system.sub_emitters;
        let is_meant = |link: &Link| {
            link.parent == self.parent && link.emitter == self.emitter && on.is_none_or(|on| on == link.event())
        };
        if !links.iter().any(is_meant) {
            bail!("no such link leads from {:?} to {:?}; show lists the links", self.parent, self.emitter);
        }
        warn_of_orphans(draft, Operation::RemoveSubemitter { parent: self.parent, on, emitter: self.emitter })
    }
}

/// Warns of what only a beam's link can do, and of what it cannot.
fn warn_of_beam(link: &Link, is_beam: bool, draft: &mut Draft) {
    let parent = &link.parent;
    if !is_beam && link.place.is_some() {
        draft.warn("no-effect", format!("--place does nothing, as {parent:?} is not a beam; see add-beam"));
    }
    if is_beam && link.event() == Event::Collision {
        let cure = "for sparks where it lands, use --on step --place end";
        draft.warn("no-effect", format!("{parent:?} is a beam, which never collides; {cure}"));
    }
    if is_beam && link.inherit_velocity.is_some() {
        let cure = "give the child a --speed of its own";
        draft.warn("no-effect", format!("--inherit-velocity does nothing, as the beam {parent:?} is still; {cure}"));
    }
}

fn warn_of_like_sizes(link: &Link, draft: &mut Draft) {
    let parent = &link.parent;
    let look = draft.system.emitter(parent).map(|parent| parent.particle.clone()).unwrap_or_default();
    let is_steady = matches!(link.event(), Event::Birth | Event::Death) && look.size_spread.is_none();
    if link.inherit_size && is_steady && !draft.system.is_child(parent) {
        draft.warn("no-effect", format!("--inherit-size does nothing here until {parent:?} has a --size-spread"));
    }
}

fn undeclared_child(link: &Link, system: &System) -> Option<Warning> {
    system.emitter(&link.emitter).is_none().then(|| {
        let unknown = words::unknown_emitter(&link.emitter, system);
        Warning::new("idle-link", format!("the link is idle until add-emitter declares its child: {unknown}"))
    })
}

/// A warning for each link whose child is not declared.
pub fn idle_links(system: &System) -> impl Iterator<Item = Warning> {
    system.sub_emitters.iter().filter_map(|link| undeclared_child(link, system))
}

/// Records an operation that removes links, and warns of each child that it leaves to emit by itself.
pub(super) fn warn_of_orphans(draft: &mut Draft, operation: Operation) -> Result<()> {
    let names = draft.system.emitters.iter().map(|emitter| emitter.name.clone());
    let children: Vec<_> = names.filter(|name| draft.system.is_child(name)).collect();
    draft.record(operation)?;
    for name in children {
        if draft.system.emitter(&name).is_some() && !draft.system.is_child(&name) {
            let cure = "remove-emitter removes it";
            draft.warn("orphan", format!("{name:?} is no longer a child, so it now emits by itself; {cure}"));
        }
    }
    Ok(())
}
