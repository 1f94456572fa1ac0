// Follows one particle through a window, and past all that it meets. See sim/collide.rs.
//
// Nothing is kept of the plan. Each kernel works it out again, and takes the state at the time that it wants.

const MOST_CONTACTS = 4u;

struct Flight {
    // At the wanted time, or at its death if that is sooner.
    leg: Leg,
    dies: i32,
    // The fraction of its spin that the window's contacts leave, and the normal of what it lies on, or zero.
    spin_kept: f32,
    lying_on: vec3f,
}

// The radius that it meets solids with in the window that starts at this time.
fn contact_radius(body: Body, key: vec2u, time: i32) -> f32 {
    if job.motion.contact_radius == 0.0 {
        return 0.0;
    }
    let size = curve_at(job.look.sizes, f32(time - born_at(body)) / f32(body.lifetime)) * job.look.size_gain;
    return clamp(size * job.motion.contact_radius * draw_around(key, DRAW_SIZE, 1.0, job.look.size_spread), 0.0, 1e9);
}

// What the surfaces that it touched in the last window do as this one starts.
struct Footing {
    // Whether it is pressed onto one, or has no velocity of its own there.
    is_resting: bool,
    // The move that keeps it on them, for each unit that its radius grows.
    growth: vec3f,
}

fn footing_of(leg: Leg, radius: f32) -> Footing {
    var footing: Footing;
    for (var index = 0u; index < job.motion.solids.len; index++) {
        let solid = solid_at(job.motion.solids, index, radius);
        let touch = touch_at(solid, leg.position);
        if touch.exists {
            let is_held = dot(leg.acceleration, touch.normal) < 0.0 || all(leg.velocity == vec3f(0.0));
            footing.is_resting |= is_held && solid.kills == 0u;
            footing.growth += touch.normal * solid.particle_radius;
        }
    }
    return footing;
}

fn take_spin(flight: ptr<function, Flight>, kept: f32, lying_on: vec3f) {
    (*flight).spin_kept *= kept;
    if kept < 1.0 && any(lying_on != vec3f(0.0)) {
        (*flight).lying_on = lying_on;
    }
}

// A surface that it is `lying` on has already taken its friction and spin for this window.
fn bounced(flight: ptr<function, Flight>, leg: Leg, solid: Solid, normal: vec3f, radius: f32, is_lying: bool) -> vec3f {
    var velocity = leg.velocity;
    let inward = -dot(velocity, normal);
    if inward >= 0.0 {
        let speed_kept = select(1.0 - solid.friction, 1.0, is_lying);
        velocity = (velocity + normal * inward) * speed_kept + normal * (inward * solid.bounce);
    }
    if !is_lying {
        // A long thing whose bounce is too low to lift its ends clear falls flat at once.
        let rise = dot(velocity, normal);
        let overhang = radius * job.motion.overhang * solid.particle_radius;
        let lies_flat = rise * rise < -2.0 * dot(leg.acceleration, normal) * overhang && solid.spin_damping > 0.0;
        take_spin(flight, select(1.0 - solid.spin_damping, 0.0, lies_flat), select(vec3f(0.0), normal, lies_flat));
    }
    return velocity;
}

// Gives a flight the last of its legs that starts by the wanted time. If the particle lies on a surface once it is moved
// by `shift`, it starts from there.
fn collide(flight: ptr<function, Flight>, wanted: i32, radius: f32, shift: vec3f) {
    let window = job.motion.length;
    let free = (*flight).leg;
    var leg = free;
    leg.position += shift;
    var normal = vec3f(0.0);
    for (var contacts = 0u;; contacts++) {
        let support = support_of(leg, radius);
        if contacts == 0u && support.exists {
            leg.time = max(leg.time, 1);
            leg.velocity *= support.speed_kept;
            take_spin(flight, support.spin_kept, support.normal);
        } else if contacts == 0u {
            leg = free;
        }
        if support.exists {
            leg = lying_leg(leg, support);
        }
        // A bounce does not turn an orbit, which can only carry the particle along the surface.
        leg.drift -= normal * min(dot(leg.drift, normal), 0.0);
        if contacts == MOST_CONTACTS {
            leg = Leg(leg.time, leg.position, leg.velocity, vec3f(0.0), 0.0, vec3f(0.0), leg.drag);
        }
        if leg.time <= wanted {
            (*flight).leg = leg;
        }
        let is_still = largest_of(abs(leg.velocity) + abs(leg.acceleration) + abs(leg.drift)) == 0.0;
        if contacts == MOST_CONTACTS || (contacts == 0u && support.exists && is_still) {
            return;
        }

        let hit = first_hit(job.motion.solids, radius, leg.position, leg_at(leg, window).position);
        let time = clamp(leg.time + i32(f32(window - leg.time) * hit.contact.fraction), 1, window);
        if !hit.contact.exists || time >= (*flight).dies {
            return;
        }
        let solid = solid_at(job.motion.solids, hit.solid, radius);
        normal = hit.contact.normal;
        leg = leg_at(leg, time);
        leg.acceleration = free.acceleration;
        leg.drift = free.drift;
        leg.position = clear_of(solid, hit.contact);
        if is_collider(solid) {
            leg.velocity = bounced(flight, leg, solid, normal, radius, is_supported_by(support, hit.solid));
        }
        if solid.kills != 0u {
            (*flight).dies = time;
            if time <= wanted {
                (*flight).leg = leg;
            }
            return;
        }
    }
}

// The particle must be born by the wanted time.
fn fly(slot: Slot, body: Body, wanted: i32) -> Flight {
    var flight = Flight(plain_leg(body), born_at(body) + body.lifetime, 1.0, vec3f(0.0));
    if LEVEL >= FIELDS {
        let key = key_of(slot);
        flight.leg = forced_leg(slot, body, key);
        let radius = contact_radius(body, key, 0);
        let before = select(contact_radius(body, key, -job.motion.previous_length), 0.0, born_at(body) > 0);
        var footing: Footing;
        if LEVEL >= SOLIDS && (job.motion.sway != 0.0 || radius != before) {
            footing = footing_of(flight.leg, before);
        }
        if job.motion.sway != 0.0 && !footing.is_resting {
            flight.leg.drift += sway_velocity(body, key);
        }
        if LEVEL >= SOLIDS {
            collide(&flight, wanted, radius, footing.growth * (radius - before));
        }
    }
    flight.leg = leg_at(flight.leg, min(wanted, flight.dies));
    return flight;
}
