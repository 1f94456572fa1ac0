//! The colliders that a game gives a play.

use super::{Pose, Simulator};
use crate::effect::obstacle::{Form, Obstacle};
use crate::effect::solid::{Geometry, Solid, infinite_depth};
use crate::math::direction;
use crate::model::Collider;
use crate::persist::{Archive, Persist, persist};
use crate::transform::Transform;
use crate::{DepthImage, HeightField, InputError, limits};
use glam::Vec3;
use std::sync::Arc;

/// A solid of the game's world, in the space that poses lead to.
///
/// What it leaves unsaid of a contact is as for each emitter's first authored collider, or else 0.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WorldCollider {
    shape: Shape,
    /// A plane's normal, a box's extents, or the way from a capsule's first end to its second.
    size: [f32; 3],
    radius: f32,
    heights: Option<Arc<HeightField>>,
    depths: Option<Arc<DepthImage>>,
    /// A point of a plane, the centre of a sphere or a box, a capsule's first end, the first sample of a height field
    /// at a height of 0, or a depth image's camera.
    pub position: [f32; 3],
    /// Turns it about that point. It is a quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// The share of the speed into it that comes back, from 0 to 1.
    pub bounce: Option<f32>,
    /// The share of the speed along it that each contact takes, from 0 to 1.
    pub friction: Option<f32>,
    /// Whether particles die on contact.
    pub kill: Option<bool>,
}

persist!(WorldCollider { shape, size, radius, heights, depths, position, rotation, bounce, friction, kill });

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shape {
    #[default]
    Plane,
    Sphere,
    Box,
    Capsule,
}

impl Persist for Shape {
    fn persist(&mut self, archive: &mut Archive) {
        let mut index = *self as u8;
        archive.plain(&mut index);
        *self = [Self::Plane, Self::Sphere, Self::Box, Self::Capsule][usize::from(index) % 4];
    }
}

impl WorldCollider {
    fn at(position: [f32; 3]) -> Self {
        Self { position, rotation: [0.0, 0.0, 0.0, 1.0], ..Self::default() }
    }

    /// Everything behind a plane, whose open side is `normal`.
    pub fn plane(position: [f32; 3], normal: [f32; 3]) -> Self {
        Self { size: normal, ..Self::at(position) }
    }

    /// A ball.
    pub fn sphere(position: [f32; 3], radius: f32) -> Self {
        Self { shape: Shape::Sphere, radius, ..Self::at(position) }
    }

    /// A box with these full extents. In a 2D effect, one of no depth has no end in z.
    pub fn cuboid(position: [f32; 3], size: [f32; 3]) -> Self {
        Self { shape: Shape::Box, size, ..Self::at(position) }
    }

    /// Everything within `radius` of a line segment.
    pub fn capsule(from: [f32; 3], to: [f32; 3], radius: f32) -> Self {
        Self { shape: Shape::Capsule, size: (Vec3::from(to) - Vec3::from(from)).into(), radius, ..Self::at(from) }
    }

    /// Everything under the ground.
    pub fn height_field(position: [f32; 3], heights: Arc<HeightField>) -> Self {
        Self { heights: Some(heights), ..Self::at(position) }
    }

    /// All that a camera sees, from where it stands.
    pub fn depth_image(position: [f32; 3], rotation: [f32; 4], depths: Arc<DepthImage>) -> Self {
        Self { depths: Some(depths), rotation, ..Self::at(position) }
    }

    fn fault(&self) -> Option<&'static str> {
        let numbers = self.position.iter().chain(&self.size).chain(&self.rotation).chain([&self.radius]);
        let has_extents = self.shape == Shape::Box;
        if !numbers.into_iter().all(|number| number.abs() <= 1e9) {
            Some("its numbers must be finite, and within ±1e9")
        } else if self.radius < 0.0 || has_extents && self.size.iter().any(|&side| side < 0.0) {
            Some("its size must be 0 or more")
        } else if !self.bounce.iter().chain(&self.friction).all(|share| (0.0..=1.0).contains(share)) {
            Some("its bounce and its friction must be from 0 to 1")
        } else {
            None
        }
    }

    /// As particles meet it, which `from_world` leads to. `like` gives what it leaves unsaid.
    fn solid(&self, from_world: &Transform, like: &Solid, planar: bool) -> Solid {
        let size = Vec3::from(self.size);
        let other = |form| Geometry::Other(Obstacle::new(form, Transform::default()));
        let geometry = match (self.shape, self.heights.clone(), self.depths.clone()) {
            (_, Some(heights), _) => other(Form::Heights(heights)),
            (.., Some(depths)) => other(Form::Depth(depths)),
            (Shape::Plane, ..) => {
                Geometry::Plane { point: Vec3::ZERO, normal: direction(Some(self.size.map(f64::from)), false, Vec3::Y) }
            }
            (Shape::Sphere, ..) => Geometry::Sphere { centre: Vec3::ZERO, radius: self.radius },
            (Shape::Capsule, ..) => other(Form::Capsule(size, self.radius)),
            (Shape::Box, ..) => {
                let half = size / 2.0 + infinite_depth(planar && size.z == 0.0);
                Geometry::Box { min: -half, max: half }
            }
        };
        let placed = Transform { origin: self.position.into(), ..Transform::rotation(self.rotation) };
        let mut solid = like.reshaped(geometry.moved(&from_world.after(&placed)));
        solid.bounce = self.bounce.unwrap_or(like.bounce);
        solid.friction = self.friction.unwrap_or(like.friction);
        solid.kills = self.kill.unwrap_or(like.kills);
        solid
    }
}

/// What a game's colliders act on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColliderOptions {
    /// Takes the authored colliders away, as stand-ins for these. They still say how particles bounce.
    pub replace: bool,
    /// The indices of the emitters that collide. With none, all do but those that are attached.
    pub emitters: Vec<usize>,
}

persist!(ColliderOptions { replace, emitters });

#[derive(Default, PartialEq)]
pub(super) struct World {
    colliders: Vec<WorldCollider>,
    options: ColliderOptions,
    /// From the colliders' space to the one that poses lead to, if they differ.
    space: Option<Transform>,
}

persist!(World { colliders, options, space });

impl World {
    /// It allocates nothing, once it has grown to fit.
    pub fn assign(&mut self, colliders: &[WorldCollider], options: &ColliderOptions) {
        colliders.clone_into(&mut self.colliders);
        self.options.replace = options.replace;
        self.options.emitters.clone_from(&options.emitters);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.assign(&other.colliders, &other.options);
        self.space = other.space;
    }

    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    /// Adds its colliders to an emitter's own, which `from_world` leads to the space of.
    pub fn add_to(
        &self,
        solids: &mut Vec<Solid>,
        emitter: usize,
        is_attached: bool,
        from_world: &Transform,
        planar: bool,
    ) {
        let chosen = &self.options.emitters;
        if !(chosen.contains(&emitter) || chosen.is_empty() && !is_attached) {
            return;
        }
        let authored = solids.iter().find(|solid| solid.is_collider()).cloned();
        let like = authored.unwrap_or_else(|| Solid::collider(&Collider::default(), planar));
        solids.retain(|solid| !(self.options.replace && solid.is_collider()));
        let from_world = self.space.map_or(*from_world, |space| from_world.after(&space));
        solids.extend(self.colliders.iter().map(|collider| collider.solid(&from_world, &like, planar)));
    }
}

impl Simulator {
    /// Replaces the game's colliders, from the next tick. They stay put however the effect moves.
    ///
    /// A collider stands still through each tick: one that moves pushes particles out, and does not throw them.
    pub fn set_colliders(&mut self, colliders: &[WorldCollider], options: &ColliderOptions) -> Result<(), InputError> {
        let most = limits::WORLD_COLLIDERS;
        if colliders.len() > most {
            return Err(InputError(format!(
                "{} colliders are over the limit of {most}; give the nearest",
                colliders.len()
            )));
        }
        if let Some((index, fault)) = colliders.iter().enumerate().find_map(|(index, it)| Some((index, it.fault()?))) {
            return Err(InputError(format!("collider {index}: {fault}")));
        }
        if self.leaves_behind() && !colliders.is_empty() {
            let cause = "particles that are left behind each have a space of their own, and cannot share a collider";
            return Err(InputError(format!("{cause}; play it in world space instead")));
        }
        if self.rig.is_none() && colliders.is_empty() && !options.replace {
            return Ok(());
        }
        let world = &mut self.rig_mut().world;
        let is_new = world.colliders != colliders || world.options != *options;
        // Even if they are equal, so that their surfaces are shared from now on.
        world.assign(colliders, options);
        if is_new {
            self.is_open = true;
            self.restart_if_fresh();
        }
        Ok(())
    }

    /// Places all the game's colliders at once, for a host whose poses lead to a space that moves in its world.
    #[doc(hidden)]
    pub fn place_colliders(&mut self, pose: Pose) {
        let Some(rig) = self.rig.as_mut().filter(|_| pose.is_finite()) else { return };
        let space = (pose != Pose::default() && !rig.world.is_empty()).then(|| pose.transform());
        if std::mem::replace(&mut rig.world.space, space) != space {
            self.restart_if_fresh();
        }
    }
}
