//! Follows one particle at a time through its contacts in a window.

use super::pool::Rebound;
use super::segment::Segment;
use super::slide::NONE;
use super::support::Support;
use super::sweep::{Moves, Sweep};
use crate::effect::solid::{Solid, first_contact};
use crate::effect::source::Source;
use crate::math::{Micros, seconds};
use crate::simd::{lane_mask, lanes};
use glam::Vec3;

/// After this many contacts in one window, a particle is wedged, and waits for the next.
const MAX_CONTACTS: usize = 4;

/// What a particle's size does to its contacts in one window.
#[derive(Clone, Copy)]
struct Edge {
    /// If it lies on a surface once it is moved by this, it starts from there.
    shift: Vec3,
    /// How far its ends reach past the radius that it touches with.
    overhang: f32,
}

impl Sweep<'_> {
    /// Plans the lanes whose moves come near a solid.
    #[inline(never)]
    pub(super) fn collide(&mut self, source: &Source, moves: &Moves) {
        let near = (moves.near & moves.open).to_bitmask();
        let bounces = self.bounces(source, moves, near);
        for lane in lanes(near) {
            if let Some(bounces) = bounces.as_ref().filter(|bounces| bounces.has(lane)) {
                self.add_bounce(bounces, lane);
                continue;
            }
            let radii = [moves.radii_before, moves.radii].map(|radii| radii.as_array()[lane]);
            let support = self.follow_with_radius(source, lane, radii, moves.to.lane(lane));
            let only = support.and_then(|support| support.only());
            self.contacts.lying_on.as_mut_array()[lane] = only.map_or(NONE, |solid| solid as f32);
        }
    }

    /// Does what [`follow`](Self::follow) does, for a particle whose radius has gone from `before` to `radius`.
    #[inline(never)]
    fn follow_with_radius(
        &mut self,
        source: &Source,
        lane: usize,
        [before, radius]: [f32; 2],
        unhindered: Vec3,
    ) -> Option<Support> {
        let solids = &source.motion.solids;
        let position = self.block.body.position.lane(lane);
        let edge = Edge { shift: growth_shift(solids, position, before, radius), overhang: radius * source.overhang };
        if radius == 0.0 {
            return self.follow(solids, lane, edge, unhindered);
        }
        let mut inflated = std::mem::take(&mut self.buffers.inflated);
        inflated.clear();
        inflated.extend(solids.iter().map(|solid| solid.inflated(radius)));
        let support = self.follow(&inflated, lane, edge, unhindered);
        self.buffers.inflated = inflated;
        support
    }

    /// Follows one particle to the end of the window. It ends at `unhindered` if nothing is in its way. Returns
    /// what it lies on at the end.
    #[inline(never)]
    fn follow(&mut self, solids: &[Solid], lane: usize, edge: Edge, unhindered: Vec3) -> Option<Support> {
        let window = self.pool.window;
        let window_seconds = seconds(window.end - window.start);
        let (born, dies) = self.block.span(lane, window);
        let free = self.free_segment(lane, born.max(window.start));
        let mut segment = free;
        let mut end = unhindered;

        let shifted = Segment { position: free.position + edge.shift, ..free };
        let mut support = Support::of(&shifted.contact_state(window_seconds), solids);
        if let Some(support) = &support {
            segment = shifted;
            segment.time = segment.time.max(window.start + 1);
            if segment.time >= dies {
                return None;
            }
            segment.velocity *= support.among(solids).map(|solid| 1.0 - solid.friction).product::<f32>();
            let spin_kept = support.among(solids).map(|solid| 1.0 - solid.spin_damping).product();
            self.touch(lane, spin_kept, Some(support.normal));
            segment.lie_on(support, solids);
            let collides = support.struck || self.is_untouched(lane);
            self.record(lane, &segment, collides.then_some(support.normal));
            if segment.is_still() {
                return Some(*support);
            }
            end = segment.at(window.end, self.pool.integrator).position;
        }

        for contacts in 1..=MAX_CONTACTS {
            let Some((which, contact)) = first_contact(solids, segment.position, end) else { return support };
            let time = segment.time + ((window.end - segment.time) as f32 * contact.fraction) as Micros;
            let time = time.clamp(window.start + 1, window.end);
            if time >= dies {
                return None;
            }
            let solid = &solids[which];
            segment = Segment {
                acceleration: free.acceleration,
                drift: free.drift,
                ..segment.at(time, self.pool.integrator)
            };
            segment.position = solid.clear_of(&contact);
            let lands = segment.velocity.dot(contact.normal) < 0.0 && self.is_untouched(lane);
            let collides = lands || segment.contact_state(window_seconds).strikes(contact.normal);
            if solid.is_collider() {
                // A surface that the particle lies on has already taken its friction for this window.
                let lying = support.is_some_and(|support| support.includes(which));
                segment.bounce(&contact, solid.bounce, if lying { 0.0 } else { solid.friction });
                if !lying {
                    // A long thing whose bounce is too low to lift its ends clear falls flat at once. It would otherwise
                    // seem to stand on one end until its bounces died away.
                    let is_grounded = segment.rises_less_than(edge.overhang * solid.particle_radius, contact.normal);
                    let lies_flat = is_grounded && solid.spin_damping > 0.0;
                    let kept = if lies_flat { 0.0 } else { 1.0 - solid.spin_damping };
                    self.touch(lane, kept, lies_flat.then_some(contact.normal));
                }
            }
            if solid.kills {
                self.record(lane, &segment, solid.is_collider().then_some(contact.normal));
                self.block.lifetime.as_mut_array()[lane] = (time - born) as i32;
                return None;
            }
            support = Support::of(&segment.contact_state(window_seconds), solids);
            if let Some(support) = &support {
                segment.lie_on(support, solids);
            }
            // A bounce does not turn an orbit, which can only carry the particle along the surface.
            segment.drift -= contact.normal * segment.drift.dot(contact.normal).min(0.0);
            if contacts == MAX_CONTACTS {
                segment = Segment { acceleration: Vec3::ZERO, speed_scale: 0.0, drift: Vec3::ZERO, ..segment };
            }
            self.record(lane, &segment, collides.then_some(contact.normal));
            end = segment.at(window.end, self.pool.integrator).position;
        }
        None
    }

    /// A particle's motion from the start of its window, with nothing in its way.
    fn free_segment(&self, lane: usize, time: Micros) -> Segment {
        let body = &self.block.body;
        let steer = self.pool.steers.get(self.index).copied().unwrap_or_default();
        Segment {
            time,
            position: body.position.lane(lane),
            velocity: body.velocity.lane(lane),
            acceleration: self.pool.acceleration(self.index).lane(lane),
            speed_scale: steer.speed_scale.as_array()[lane],
            drift: steer.drift.lane(lane),
            drag: steer.drag.map(|drag| drag.as_array()[lane]),
        }
    }

    /// Notes a contact that leaves the fraction `kept` of a particle's spin.
    #[inline(always)]
    fn touch(&mut self, lane: usize, kept: f32, lying_on: Option<Vec3>) {
        if let Some(spins) = &mut self.spins {
            spins.touch(lane_mask(1 << lane), kept, lying_on);
        }
    }

    /// Whether a particle has yet to have a collision.
    #[inline(always)]
    pub(super) fn is_untouched(&self, lane: usize) -> bool {
        self.contacts.collisions.as_array()[lane] == 0
    }

    /// Adds a segment to the plan. It starts with a collision, which links and games can see, if it has that one's normal.
    #[inline(always)]
    pub(super) fn record(&mut self, lane: usize, segment: &Segment, normal: Option<Vec3>) {
        let collides = normal.is_some();
        let collisions = &mut self.contacts.collisions.as_mut_array()[lane];
        let number = collides.then_some(*collisions as u8);
        *collisions = (*collisions + i32::from(collides)).min(u8::MAX.into());
        if !std::mem::replace(&mut self.hindrance.rebounds, true) {
            self.hindrance.first_rebound = self.buffers.rebounds.len() as u32;
        }
        self.buffers.rebounds.push(Rebound {
            index: self.index * 4 + lane,
            segment: *segment,
            number,
            normal: normal.unwrap_or_default(),
        });
    }
}

/// The move that keeps a particle on the surfaces that it touches, when its radius goes from `before` to `radius`.
fn growth_shift(solids: &[Solid], position: Vec3, before: f32, radius: f32) -> Vec3 {
    if radius == before {
        return Vec3::ZERO;
    }
    let shift = |solid: &Solid| Some(solid.inflated(before).normal_at(position)? * solid.particle_radius);
    solids.iter().filter_map(shift).sum::<Vec3>() * (radius - before)
}
