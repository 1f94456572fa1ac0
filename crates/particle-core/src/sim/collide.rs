//! Plans each particle's collisions within a window.

use super::integrator::{Body, Integrator, Steer};
use super::pool::{Moment, Rebound};
use super::slide::{Contacts, NONE};
use super::support::{ContactState, Support, slip};
use super::sweep::Sweep;
use crate::effect::curve::TableIndex;
use crate::effect::solid::{Contact, Solid, first_contact};
use crate::effect::source::Source;
use crate::math::{Micros, seconds};
use crate::simd::{Vec3x4, clamp, lane_mask, lanes, max};
use glam::Vec3;
use wide::f32x4;

/// After this many contacts in one window, a particle is wedged, and waits for the next.
const MAX_CONTACTS: usize = 4;

/// One particle's motion from a time onwards.
#[derive(Clone, Copy)]
struct Segment {
    time: Micros,
    position: Vec3,
    velocity: Vec3,
    acceleration: Vec3,
    speed_scale: f32,
    drift: Vec3,
    drag: Option<f32>,
}

/// What a particle's size does to its contacts in one window.
#[derive(Clone, Copy)]
struct Edge {
    /// If it lies on a surface once it is moved by this, it starts from there.
    shift: Vec3,
    /// How far its ends reach past the radius that it touches with.
    overhang: f32,
}

impl Sweep<'_> {
    /// Plans the lanes that have a bit in `unplanned`. `end` is that of the window.
    #[inline(always)]
    pub(super) fn plan(&mut self, source: &Source, unplanned: u32, end: &Moment) {
        let solids = &source.motion.solids;
        if unplanned != 0b1111 && self.hindrance.slides {
            *self.course = self.free_course().select(lane_mask(unplanned), *self.course);
        }
        let mut open = lane_mask(unplanned & self.block.outlast(self.pool.window.start));
        let Contacts { lying_on, radius: before, .. } = *self.contacts;
        let radii = self.contact_radii(source);
        self.contacts.radius = open.select(radii, before);
        if self.pool.steers.is_empty() {
            open &= !self.slide(solids, open, radii, end.span);
        }
        if !open.any() {
            return;
        }
        self.contacts.lying_on = open.select(NONE.into(), lying_on);
        let from = self.block.body.position;
        let to = self.pool.body_on(self.present_course(), self.index, self.block, end).position;
        let widest = max(radii, before);
        let near = solids.iter().fold(f32x4::ZERO, |near, solid| near | solid.may_touch(from, to, widest));
        let used = (1 << self.records.len()) - 1;
        for lane in lanes((near & open).to_bitmask() & used) {
            let radii = [before, radii].map(|radii| radii.as_array()[lane]);
            let support = self.follow_with_radius(source, lane, radii, to.lane(lane));
            let only = support.and_then(|support| support.only());
            self.contacts.lying_on.as_mut_array()[lane] = only.map_or(NONE, |solid| solid as f32);
        }
    }

    /// The radii that it meets solids with in this window.
    #[inline(always)]
    fn contact_radii(&self, source: &Source) -> f32x4 {
        if !source.has_edges {
            return f32x4::ZERO;
        }
        let life = || self.block.age(self.pool.window.start).round_float() * self.block.life_per_micro;
        let curve = &source.look.size;
        let size = if curve.is_constant() { curve.samples()[0].into() } else { curve.at(TableIndex::of(life())) };
        let size = source.look.gain.map_or(size, |gain| size * gain.size);
        clamp(size * self.contacts.unit_radius, 0.0, 1e9)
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
            let collides = support.struck || self.records[lane].collisions == 0;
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
            let lands = segment.velocity.dot(contact.normal) < 0.0 && self.records[lane].collisions == 0;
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

    /// Adds a segment to the plan. It starts with a collision, which links and games can see, if it has that one's normal.
    fn record(&mut self, lane: usize, segment: &Segment, normal: Option<Vec3>) {
        let collides = normal.is_some();
        let collisions = &mut self.records[lane].collisions;
        let number = collides.then_some(*collisions);
        *collisions = collisions.saturating_add(u8::from(collides));
        let acceleration = Vec3x4::splat(segment.acceleration);
        if !std::mem::replace(&mut self.hindrance.rebounds, true) {
            self.hindrance.first_rebound = self.buffers.rebounds.len() as u32;
        }
        self.buffers.rebounds.push(Rebound {
            index: self.index * 4 + lane,
            time: segment.time,
            body: segment.body(),
            acceleration,
            steer: segment.steer(),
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

impl Segment {
    fn body(&self) -> Body {
        Body { position: Vec3x4::splat(self.position), velocity: Vec3x4::splat(self.velocity) }
    }

    fn steer(&self) -> Steer {
        Steer {
            speed_scale: self.speed_scale.into(),
            drift: Vec3x4::splat(self.drift),
            drag: self.drag.map(f32x4::splat),
        }
    }

    /// The same motion, from a later time.
    #[inline(always)]
    fn at(&self, time: Micros, integrator: Integrator) -> Self {
        let span = integrator.span(seconds(time - self.time).into());
        let body = span.after(self.body(), Vec3x4::splat(self.acceleration), Some(&self.steer()));
        Self { time, position: body.position.lane(0), velocity: body.velocity.lane(0), ..*self }
    }

    /// Whether it will fall back to a surface before it is this far from it.
    fn rises_less_than(&self, height: f32, normal: Vec3) -> bool {
        let speed = self.velocity.dot(normal);
        speed * speed < -2.0 * self.acceleration.dot(normal) * height
    }

    fn is_still(&self) -> bool {
        [self.velocity, self.acceleration, self.drift] == [Vec3::ZERO; 3]
    }

    fn contact_state(&self, window_seconds: f32) -> ContactState {
        let Self { position, velocity, acceleration, .. } = *self;
        let free_velocity = (velocity + acceleration * window_seconds) * self.speed_scale + self.drift;
        ContactState { position, velocity, acceleration, free_velocity, window_seconds }
    }

    fn bounce(&mut self, contact: &Contact, bounce: f32, friction: f32) {
        let inward = -self.velocity.dot(contact.normal);
        if inward >= 0.0 {
            let sliding = self.velocity + contact.normal * inward;
            self.velocity = sliding * (1.0 - friction) + contact.normal * (inward * bounce);
        }
    }

    /// Keeps only the motion that the surfaces allow.
    fn lie_on(&mut self, support: &Support, solids: &[Solid]) {
        let slip: f32 = support.among(solids).map(slip).product();
        self.velocity = support.allow(self.velocity);
        self.acceleration = support.allow(self.acceleration) * slip;
        self.drift = support.allow(self.drift) * slip;
    }
}
