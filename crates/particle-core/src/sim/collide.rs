//! Plans each particle's collisions within a window.

use super::flow::{Body, Steer};
use super::pool::{Pool, Rebound};
use crate::effect::solid::{Contact, Solid};
use crate::math::{Micros, seconds};
use crate::simd::{Vec3x4, lanes};
use glam::Vec3;
use wide::f32x4;

/// After this many contacts in one window, a particle is wedged, and waits for the next.
const MOST_CONTACTS: usize = 4;

fn first_contact(solids: &[Solid], from: Vec3, to: Vec3) -> Option<(&Solid, Contact)> {
    let contacts = solids.iter().filter_map(|solid| Some((solid, solid.sweep(from, to)?)));
    contacts.reduce(|first, other| if other.1.along < first.1.along { other } else { first })
}

impl Pool {
    /// Plans the collisions of the particles from `first` on.
    pub(super) fn plan_collisions(&mut self, solids: &[Solid], first: usize) {
        let end = self.moment(self.window.end);
        for block in first / 4..self.blocks.len() {
            let (from, to) = (self.blocks[block].body.position, self.free_body(block, &end).position);
            let near = solids.iter().fold(0, |near, solid| near | solid.may_touch(from, to));
            for index in lanes(near & self.blocks[block].outlast(self.window.start)).map(|lane| block * 4 + lane) {
                if (first..self.len()).contains(&index)
                    && let Some(contact) = first_contact(solids, from.lane(index % 4), to.lane(index % 4))
                {
                    self.follow(solids, index, contact);
                }
            }
        }
    }

    /// Follows one particle from its first contact to the end of the window.
    fn follow<'a>(&mut self, solids: &'a [Solid], index: usize, first: (&'a Solid, Contact)) {
        let (window, (born, dies)) = (self.window, self.span(index));
        let own = |four: Vec3x4| Vec3x4::splat(four.lane(index % 4));
        let (body, steer) = (self.blocks[index / 4].body, self.steers.get(index / 4).copied().unwrap_or_default());
        let mut path = Rebound {
            index,
            time: born.max(window.start),
            body: Body { position: own(body.position), velocity: own(body.velocity) },
            acceleration: own(self.acceleration(index / 4)),
            steer: Steer { pace: f32x4::splat(steer.pace.as_array()[index % 4]), drift: own(steer.drift) },
            number: None,
        };
        let flow = self.flow;
        let body_at = |path: &Rebound, time: Micros| {
            flow.span(seconds(time - path.time).into()).after(path.body, path.acceleration, Some(&path.steer))
        };
        let mut next = Some(first);
        for contacts in 1..=MOST_CONTACTS {
            let Some((solid, contact)) = next else { return };
            let time = path.time + ((window.end - path.time) as f32 * contact.along) as Micros;
            let time = time.clamp(window.start + 1, window.end);
            if time >= dies {
                return;
            }
            (path.body, path.time) = (body_at(&path, time), time);
            let record = &mut self.records[index];
            let impact = respond(&mut path, solid, &contact, seconds(window.end - window.start));
            let counts =
                solid.is_collider() && (solid.kills || impact.is_some_and(|hard| hard || record.collisions == 0));
            path.number = counts.then_some(record.collisions);
            record.collisions = record.collisions.saturating_add(u8::from(counts));
            if contacts == MOST_CONTACTS {
                path.steer = Steer { pace: f32x4::ZERO, ..Steer::default() };
            }
            self.rebounds.push(path);
            if solid.kills {
                return self.set_lifetime(index, time - born);
            }
            next = first_contact(solids, path.body.position.lane(0), body_at(&path, window.end).position.lane(0));
        }
    }
}

/// Bounces a path off a surface. If it was moving into it, says whether harder than a particle that rests there.
fn respond(path: &mut Rebound, solid: &Solid, contact: &Contact, window_seconds: f32) -> Option<bool> {
    let normal = contact.normal;
    let not_inward = |vector: Vec3x4| Vec3x4::splat(vector.lane(0) - normal * vector.lane(0).dot(normal).min(0.0));
    path.body.position = Vec3x4::splat(contact.point + normal * solid.skin(contact));
    path.steer.drift = not_inward(path.steer.drift);

    let velocity = path.body.velocity.lane(0);
    let inward = -velocity.dot(normal);
    let resting_speed = (-path.acceleration.lane(0).dot(normal)).max(0.0) * window_seconds;
    let mut outward = if inward > 0.0 { inward * solid.bounce } else { -inward };
    if outward <= resting_speed {
        // It would land again within the window, so it rests instead of chattering.
        (outward, path.acceleration) = (0.0, not_inward(path.acceleration));
    }
    let grip = if inward >= 0.0 { 1.0 - solid.friction } else { 1.0 };
    path.body.velocity = Vec3x4::splat((velocity + normal * inward) * grip + normal * outward);
    (inward > 0.0).then_some(inward > 2.0 * resting_speed)
}
