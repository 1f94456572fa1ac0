//! Turns meshes and quads in 3D, and sets them down on the surfaces that they land on.

use super::QuadBuilder;
use crate::effect::form::{Aim, Hull, Orientation};
use crate::sim::block::State;
use crate::sim::capture::LiveBlock;
use crate::sim::heading::is_moving;
use crate::sim::spin::Spins;
use crate::simd::{Vec3x4, clamp, max, rough_sin_cos, sin_cos};
use crate::transform::Transform4;
use glam::Vec3;
use wide::f32x4;

/// How long a particle that has stopped spinning takes to tip onto its side.
const SETTLE_SECONDS: f32 = 0.2;
/// The higher this is, the more a particle prefers its broadest side to the one that is already nearest the surface.
/// At this value, it always lies flat if it is 1.7 times as wide as it is thick.
const BROADSIDE_BIAS: f32 = 0.5;

/// Four particles' own x, y and z, as unit vectors.
pub(super) type Basis = [Vec3x4; 3];

/// Four particles, in the space of the pose.
pub(super) struct Placed {
    pub centre: Vec3x4,
    pub basis: Basis,
}

impl QuadBuilder<'_> {
    /// A mesh's y points along its aim, and a quad's z does. `roll` is a further turn about that, in turns.
    #[inline(always)]
    pub(super) fn place(&self, live: &LiveBlock, orientation: Orientation, roll: Option<f32x4>) -> Placed {
        let basis = match orientation {
            Orientation { aim: Aim::Tumbling, spin: Some(rate) } => {
                rolled(self.tumbled(live.block, live.state.age(), rate), roll)
            }
            _ => self.aimed(live, orientation, roll),
        };
        let posed = live.visuals.size * self.unit_radius;
        let radius = live.transform.map_or(posed, |transform| posed / max(transform.scale.abs(), 1e-30.into()));
        self.set_down(live.block, &live.unposed, radius, basis, live.transform)
    }

    /// The orientations of a block whose particles turn over at about `rate` turns a second.
    #[inline(always)]
    pub(super) fn tumbled(&self, block: usize, age: f32x4, rate: f32) -> Basis {
        tumbling(self.pool.spin_draws[block], rate * self.pool.spin_time(block, age))
    }

    /// Settles and lifts a block, whose state, radii and basis are in the field's own space, and then poses it.
    #[inline(always)]
    pub(super) fn set_down(
        &self,
        block: usize,
        state: &State,
        radius: f32x4,
        mut basis: Basis,
        transform: Option<&Transform4>,
    ) -> Placed {
        if self.look.mesh.is_some() {
            let [right, up, front] = basis;
            basis = [right, front, up.map(|part| -part)];
        }
        let spins = self.pool.spins.get(block);
        if let Some(spins) = spins.filter(|spins| state.age().simd_gt(spins.stopped).any()) {
            basis = settled(basis, spins, state.age(), &self.look.hull);
        }
        let centre = self.lifted(state.position, radius, &basis);
        let Some(transform) = transform else { return Placed { centre, basis } };
        let [x, y, z] = basis;
        Placed {
            centre: transform.point(centre),
            basis: [transform.direction(x), transform.direction(y), transform.direction(z)],
        }
    }

    /// A basis whose z is the aim.
    #[inline(always)]
    fn aimed(&self, live: &LiveBlock, Orientation { aim, spin }: Orientation, mut roll: Option<f32x4>) -> Basis {
        let pool = self.pool;
        if let Some(rate) = spin {
            let [pace, phase, _] = pool.spin_draws[live.block];
            let turns = phase + (pace * 0.5 + 0.75) * rate * self.pool.spin_time(live.block, live.state.age());
            roll = Some(roll.map_or(turns, |roll| roll + turns));
        }
        let launched = || {
            let records = pool.records_of(live.block);
            Vec3x4::gather(|lane| records[lane].launch_direction)
        };
        let front = match aim {
            Aim::Tumbling => Vec3x4::splat(Vec3::Y),
            Aim::Fixed(direction) => {
                let direction = Vec3x4::splat(direction);
                pool.turns_of(live.block).map_or(direction, |turns| turns.direction(direction))
            }
            Aim::Launch => launched(),
            Aim::Velocity => {
                let velocity = live.unposed.velocity;
                let moving = is_moving(velocity, f32x4::ONE);
                velocity.select(moving, pool.headings[live.block]).unit_or(launched)
            }
            Aim::Outward => (live.unposed.position - pool.centres[live.block]).unit_or(launched),
        };
        rolled(facing(front), roll)
    }

    /// Raises particles until no corner is inside a collider that they touch with their edges.
    ///
    /// The simulation keeps each one off by its least thickness. The rest depends on how it is turned, so is only
    /// drawn.
    #[inline(always)]
    fn lifted(&self, mut centre: Vec3x4, radius: f32x4, basis: &Basis) -> Vec3x4 {
        let hull = &self.look.hull;
        let solids = &self.simulator.sources()[self.emitter].motion.solids;
        for solid in solids.iter().filter(|solid| solid.particle_radius > 0.0 && !solid.kills) {
            let (gap, normal) = solid.distance(centre);
            let is_near = gap.simd_le(radius * (hull.reach.element_sum() * solid.particle_radius));
            if !is_near.any() {
                continue;
            }
            let reach = |axis: usize| basis[axis].dot(normal) * hull.reach[axis];
            let reach = Vec3x4 { x: reach(0), y: reach(1), z: reach(2) };
            let depth =
                if hull.is_round { reach.dot(reach).sqrt() } else { reach.x.abs() + reach.y.abs() + reach.z.abs() };
            let lift = normal * max(depth * radius * solid.particle_radius - gap, f32x4::ZERO);
            centre = (centre + lift).select(is_near, centre);
        }
        centre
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
fn tumbling([balance, first, second]: [f32x4; 3], turns: f32x4) -> Basis {
    let (x, w) = rough_sin_cos(first + turns * (1.25 / 2.0));
    let (y, z) = rough_sin_cos(second + turns * (0.75 / 2.0));
    let (near, far) = (balance.sqrt(), (1.0 - balance).sqrt());
    let [w, x, y, z] = [w * near, x * near, y * far, z * far];
    let twice = 2.0 / ((w * w + x * x) + (y * y + z * z));
    let [x2, y2, z2] = [x * twice, y * twice, z * twice];
    [
        Vec3x4 { x: 1.0 - (y * y2 + z * z2), y: x * y2 + w * z2, z: x * z2 - w * y2 },
        Vec3x4 { x: x * y2 - w * z2, y: 1.0 - (x * x2 + z * z2), z: y * z2 + w * x2 },
        Vec3x4 { x: x * z2 + w * y2, y: y * z2 - w * x2, z: 1.0 - (x * x2 + y * y2) },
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
    let progress = clamp(age - spins.stopped, 0.0, SETTLE_SECONDS) * (1.0 / SETTLE_SECONDS);
    // It falls faster as it goes.
    let weight = progress * progress;
    let normal = spins.normal;

    let mut upright = basis[1];
    if !hull.has_tip {
        let mut best = f32x4::ZERO;
        for (axis, reach) in basis.iter().zip(hull.reach.max(Vec3::splat(1e-6)).to_array()) {
            let cosine = axis.dot(normal);
            let score = (cosine.abs() + BROADSIDE_BIAS) / (reach * reach);
            let sign = cosine.simd_lt(f32x4::ZERO).select(-f32x4::ONE, f32x4::ONE);
            upright = (*axis * sign).select(score.simd_gt(best), upright);
            best = max(score, best);
        }
    }

    // A quaternion, which need not be a unit one, from no turn to the whole of it.
    let imaginary = upright.cross(normal) * weight;
    let real = 1.0 + upright.dot(normal) * weight;
    let twice = 2.0 / max(imaginary.dot(imaginary) + real * real, 1e-12.into());
    // Even a turn of nothing can change the sign of a zero, and a particle's bits must not depend on its neighbours.
    let has_stopped = age.simd_gt(spins.stopped);
    basis.map(|axis| (axis + imaginary.cross(imaginary.cross(axis) + axis * real) * twice).select(has_stopped, axis))
}
