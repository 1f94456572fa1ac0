//! Turns meshes and quads in 3D, and sets them down on the surfaces that they land on.

use super::QuadBuilder;
use crate::effect::form::{Aim, Hull, Orientation};
use crate::random::Attribute;
use crate::sim::capture::LiveBlock;
use crate::sim::heading::is_moving;
use crate::sim::spin::Spins;
use crate::simd::{Vec3x4, clamp, max, sin_cos};
use glam::Vec3;
use wide::f32x4;

/// How long a particle that has stopped spinning takes to tip onto its side.
const SETTLE_SECONDS: f32 = 0.2;
/// The higher this is, the more a particle prefers its broadest side to the one that is already nearest the surface.
const BROADSIDE_BIAS: f32 = 0.5;

/// Four particles' own x, y and z, as unit vectors.
pub(super) type Basis = [Vec3x4; 3];

/// Four particles, in the space of the pose.
pub(super) struct Placed {
    pub centre: Vec3x4,
    pub basis: Basis,
}

impl QuadBuilder<'_> {
    /// How long four particles have spun for.
    #[inline(always)]
    pub(super) fn spin_time(&self, live: &LiveBlock) -> f32x4 {
        let age = live.state.age();
        self.simulator.pools[self.emitter].spins.get(live.block).map_or(age, |spins| spins.time(age))
    }

    /// A mesh's y points along its aim, and a quad's z does. `roll` is a further turn about that, in turns.
    #[inline(always)]
    pub(super) fn place(&self, live: &LiveBlock, orientation: Orientation, roll: Option<f32x4>) -> Placed {
        let mut basis = self.turned(live, orientation, roll);
        if self.look.mesh.is_some() {
            let [right, up, front] = basis;
            basis = [right, front, up * -f32x4::ONE];
        }
        if let Some(spins) = self.simulator.pools[self.emitter].spins.get(live.block) {
            basis = settled(basis, spins, live.state.age(), &self.look.hull);
        }
        let lift = self.lift(live, &basis);
        match live.transform {
            None => Placed { centre: live.state.position + lift, basis },
            Some(transform) => Placed {
                centre: live.state.position + transform.vector(lift),
                basis: basis.map(|axis| transform.direction(axis)),
            },
        }
    }

    /// A basis whose z is the aim.
    #[inline(always)]
    fn turned(&self, live: &LiveBlock, orientation: Orientation, mut roll: Option<f32x4>) -> Basis {
        let pool = &self.simulator.pools[self.emitter];
        if let Some(rate) = orientation.spin {
            let draws = live.draws.four_units(Attribute::Spin);
            let turns = rate * self.spin_time(live);
            if matches!(orientation.aim, Aim::Tumbling) {
                return rolled(tumbling(draws, turns), roll);
            }
            let own = draws[1] + (draws[0] * 0.5 + 0.75) * turns;
            roll = Some(roll.map_or(own, |roll| roll + own));
        }
        let launched = || {
            let records = pool.records_of(live.block);
            Vec3x4::gather(|lane| records[lane].launch_direction)
        };
        let aim = match orientation.aim {
            Aim::Tumbling => Vec3x4::splat(Vec3::Y),
            Aim::Fixed(direction) => Vec3x4::splat(direction),
            Aim::Launch => launched(),
            Aim::Velocity => {
                let velocity = live.unposed.velocity;
                let moving = is_moving(velocity, f32x4::ONE);
                velocity.select(moving, pool.headings[live.block]).unit_or(launched)
            }
            Aim::Outward => {
                let records = pool.records_of(live.block);
                (live.unposed.position - Vec3x4::gather(|lane| records[lane].centre)).unit_or(launched)
            }
        };
        rolled(facing(aim), roll)
    }

    /// How far particles must rise for no corner to be inside a collider that they touch with their edges.
    ///
    /// The simulation keeps each one off by its least thickness. The rest depends on how it is turned, and is only drawn.
    #[inline(always)]
    fn lift(&self, live: &LiveBlock, basis: &Basis) -> Vec3x4 {
        let mut lift = Vec3x4::default();
        let hull = &self.look.hull;
        let scale = live.transform.map_or(f32x4::ONE, |transform| max(transform.scale.abs(), 1e-30.into()));
        let radius = live.visuals.size / scale * self.unit_radius;
        let solids = &self.simulator.effect.0.sources[self.emitter].motion.solids;
        for solid in solids.iter().filter(|solid| solid.particle_radius > 0.0 && !solid.kills) {
            let (gap, normal) = solid.distance(live.unposed.position + lift);
            let reach = |axis: usize| basis[axis].dot(normal) * hull.reach()[axis];
            let reach = Vec3x4 { x: reach(0), y: reach(1), z: reach(2) };
            let depth =
                if hull.is_round { reach.dot(reach).sqrt() } else { reach.x.abs() + reach.y.abs() + reach.z.abs() };
            lift = lift + normal * max(depth * radius * solid.particle_radius - gap, f32x4::ZERO);
        }
        lift
    }
}

/// Turns a basis about its z.
#[inline(always)]
fn rolled([right, up, front]: Basis, turns: Option<f32x4>) -> Basis {
    let Some((sin, cos)) = turns.map(sin_cos) else { return [right, up, front] };
    [right * cos + up * sin, up * cos - right * sin, front]
}

/// Uniformly random orientations, after about this many turns end over end.
///
/// They are Shoemake's random quaternions, with their two angles running on at different rates. That makes the axis
/// wobble, as that of a thrown thing does, and gives each particle a steady speed between those rates.
#[inline(always)]
fn tumbling([balance, first, second, _]: [f32x4; 4], turns: f32x4) -> Basis {
    let (x, w) = sin_cos(first + turns * (1.25 / 2.0));
    let (y, z) = sin_cos(second + turns * (0.75 / 2.0));
    // Each part is √2 times that of the unit quaternion, which saves doubling their products.
    let (near, far) = ((balance + balance).sqrt(), (2.0 - balance - balance).sqrt());
    let [w, x, y, z] = [w * near, x * near, y * far, z * far];
    [
        Vec3x4 { x: 1.0 - (y * y + z * z), y: x * y + w * z, z: x * z - w * y },
        Vec3x4 { x: x * y - w * z, y: 1.0 - (x * x + z * z), z: y * z + w * x },
        Vec3x4 { x: x * z + w * y, y: y * z - w * x, z: 1.0 - (x * x + y * y) },
    ]
}

/// The basis whose z is `front`, and whose y is as near to up as it can be.
#[inline(always)]
fn facing(front: Vec3x4) -> Basis {
    let right = Vec3x4 { x: front.z, y: f32x4::ZERO, z: -front.x }.unit_or(|| Vec3x4::splat(Vec3::X));
    [right, front.cross(right), front]
}

/// Tips each particle that has stopped until one of its axes stands on the surface.
#[inline(always)]
fn settled(basis: Basis, spins: &Spins, age: f32x4, hull: &Hull) -> Basis {
    if !age.simd_gt(spins.stopped).any() {
        return basis;
    }
    let progress = clamp(age - spins.stopped, 0.0, SETTLE_SECONDS) * (1.0 / SETTLE_SECONDS);
    // It falls faster as it goes.
    let weight = progress * progress;
    let normal = spins.normal;

    let mut upright = basis[1];
    if !hull.has_tip {
        let mut best = f32x4::ZERO;
        for (axis, reach) in basis.iter().zip(hull.reach().to_array()) {
            let cosine = axis.dot(normal);
            let score = (cosine.abs() + BROADSIDE_BIAS) * (1.0 / reach.max(1e-6));
            let sign = cosine.simd_lt(f32x4::ZERO).select(-f32x4::ONE, f32x4::ONE);
            upright = (*axis * sign).select(score.simd_gt(best), upright);
            best = max(score, best);
        }
    }

    // A quaternion, which need not be a unit one, from no turn to the whole of it.
    let imaginary = upright.cross(normal) * weight;
    let real = 1.0 + upright.dot(normal) * weight;
    let twice = 2.0 / max(imaginary.dot(imaginary) + real * real, 1e-12.into());
    basis.map(|axis| axis + imaginary.cross(imaginary.cross(axis) + axis * real) * twice)
}
