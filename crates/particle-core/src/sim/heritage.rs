//! The size and the angle that a child takes from its parent.

use super::block::State;
use super::pool::Pool;
use crate::effect::appearance::{Appearance, Turn};
use crate::effect::source::Child;
use crate::model::Event;
use crate::random::Draws4;
use crate::simd::four;
use wide::f32x4;

/// That of four particles. One particle's is the same in each lane.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Heritage {
    /// It multiplies their own.
    pub size: f32x4,
    /// In turns. It is added to their own.
    angle: f32x4,
}

impl Default for Heritage {
    fn default() -> Self {
        Self { size: f32x4::ONE, angle: f32x4::ZERO }
    }
}

impl Pool {
    /// The angles of a block's sprites at this age, in turns.
    #[inline(always)]
    pub fn angles(&self, block: usize, turn: &Turn, draws: Draws4, age: f32x4) -> f32x4 {
        let own = turn.at(draws, self.spin_time(block, age));
        self.heritages.get(block).map_or(own, |heritage| own + heritage.angle)
    }

    /// What the particle with this index passes on through a link. `state` is that of its block.
    pub(super) fn bequest(&self, index: usize, look: &Appearance, link: &Child, state: &State) -> Heritage {
        let (block, lane) = (index / 4, index % 4);
        let draws = self.draws[index];
        let mut heritage = Heritage::default();
        if link.inherit_size {
            let inherited = self.heritages.get(block).map_or(1.0, |own| own.size.as_array()[lane]);
            // Most curves start or end at nothing, which would leave the children of a birth or a death unseen.
            let is_in_flight = matches!(link.event, Event::Step | Event::Collision);
            let peak = Some(look.size.peak()).filter(|&peak| is_in_flight && peak > 0.0);
            let share = peak.map_or(1.0, |peak| (look.size.at_one(state.life.as_array()[lane]) / peak).min(1.0));
            heritage.size = (inherited * look.size_factor(draws) * share).into();
        }
        if let Some(turn) = look.turn.as_ref().filter(|_| link.inherit_angle) {
            let angle = self.angles(block, turn, Draws4(four(|_| draws)), state.age()).as_array()[lane];
            heritage.angle = angle.fract().into();
        }
        heritage
    }
}
