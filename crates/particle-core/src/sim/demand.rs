//! Births that a game asks for.

use super::Simulator;
use super::spawn::Planner;
use crate::effect::source::amount;
use crate::model::Event;
use crate::persist::persist;
use crate::transform::Transform;
use crate::{InputError, limits};
use glam::Vec3;

/// Where and how to [`emit`](Simulator::emit). Vectors are in the space that poses lead to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EmitOptions {
    /// Where the emitter's shape is centred. By default, where the emitter is.
    pub position: Option<[f32; 3]>,
    /// Is added to each particle's own.
    pub velocity: Option<[f32; 3]>,
    /// Turns the shape and the launch so that the effect's forward direction points this way, as along a hit's normal.
    pub direction: Option<[f32; 3]>,
    /// Multiplies each particle's colour. It is sRGB, from 0 to 1.
    pub color: Option<[f32; 3]>,
}

persist!(EmitOptions { position, velocity, direction, color });

impl EmitOptions {
    /// At a position, and otherwise as authored.
    pub fn at(position: [f32; 3]) -> Self {
        Self { position: Some(position), ..Self::default() }
    }
}

/// One call of `emit`.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    emitter: usize,
    count: u32,
    options: EmitOptions,
}

persist!(Demand { emitter, count, options });

/// The same, in its pool's space.
pub(super) struct Order {
    pub emitter: usize,
    pub count: u32,
    /// How many came before it in this play.
    pub number: u64,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub tint: Vec3,
    pub turn: Option<Transform>,
}

impl Simulator {
    /// Gives birth to particles now, as a burst of the named emitter does, and to their children in time. It works on
    /// any emitter, and while the play is stopped. With no `count`, it is the amount that a link would give.
    ///
    /// Returns how many the cap and the emission scale let through.
    pub fn emit(
        &mut self,
        emitter: &str,
        count: impl Into<Option<u32>>,
        options: &EmitOptions,
    ) -> Result<u32, InputError> {
        let emitter = self.effect.emitter_index(emitter)?;
        let vectors = [options.position, options.velocity, options.direction, options.color];
        if !vectors.iter().flatten().flatten().all(|part| part.is_finite()) {
            return Err(InputError("an emit's numbers cannot be NaN or infinite".into()));
        }
        let count = count.into().unwrap_or(amount(self.sources()[emitter].emission, Event::Birth) as u32);
        let demand = Demand { emitter, count, options: *options };
        let admitted = self.meet(demand);
        if self.now == 0 && admitted > 0 {
            self.opening.push(demand);
        }
        Ok(admitted)
    }

    pub(super) fn meet(&mut self, demand: Demand) -> u32 {
        let order = self.order(demand);
        self.is_open = true;
        self.demands += 1;
        self.pools[demand.emitter].is_tinted |= demand.options.color.is_some();
        let mut firsts = [0; limits::EMITTERS];
        firsts.iter_mut().zip(&self.pools).for_each(|(first, pool)| *first = pool.len());
        self.capacity.reopen(self.cpu_cap(), &self.pools, self.now);
        let now = self.now;
        let window = self.pools[demand.emitter].window;
        let mut planner = Planner::of(self, window, window.start);
        let admitted = planner.fill(&order, now);
        planner.settle();
        self.report_emitted(|emitter| firsts[emitter]);
        admitted
    }

    fn order(&self, Demand { emitter, count, options }: Demand) -> Order {
        let source = &self.sources()[emitter];
        let from_world = self.pool_transform(emitter, self.now).unwrap_or_default().inverse();
        let field_to_world =
            self.rig.as_ref().filter(|_| !source.is_attached).and_then(|rig| rig.field_to_world(&self.pose));
        let own = if source.is_attached { source.home } else { source.launch.path.at(self.effect.0.phase(self.now)) };
        let own = field_to_world.map_or(own, |transform| transform.point(own));
        let is_flat = self.effect.system().is_planar() && field_to_world.is_none();
        let usable = |vector: Vec3| {
            let bounded =
                if vector.is_finite() { vector.clamp(Vec3::splat(-1e9), Vec3::splat(1e9)) } else { Vec3::ZERO };
            if is_flat { bounded.with_z(0.0) } else { bounded }
        };
        let aimed = |direction: [f32; 3]| {
            Transform::rotation(self.effect.rotation_towards(usable(from_world.direction(direction.into())).into()))
        };
        Order {
            emitter,
            count,
            number: self.demands,
            centre: options.position.map_or(own, |position| usable(from_world.point(position.into()))),
            velocity: options.velocity.map_or(Vec3::ZERO, |velocity| usable(from_world.vector(velocity.into()))),
            tint: options.color.map_or(Vec3::ONE, |color| Vec3::from(color).clamp(Vec3::ZERO, Vec3::ONE)),
            turn: options.direction.map(aimed).or(field_to_world),
        }
    }
}
