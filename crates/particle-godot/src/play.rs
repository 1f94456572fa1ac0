//! `ParticleNativePlay`: one simulator. Its points and vectors are in the game's world, and in 2D they have no z.

use crate::effect::{Loaded, NativeEffect};
use crate::gdextension::{Argument, Arguments, Class, Method, Variant};
use crate::scene::Scene;
use glam::{Affine3A, Vec3};
use particle_core::model::Param;
use particle_core::mount::{Placement, Space, Travel, similarity};
use particle_core::{
    ColliderOptions, EmitOptions, EventKind, ParamValue, PlayOptions, Pose, Seed, Simulator, WorldCollider,
};
use std::sync::Arc;

#[derive(Default)]
pub struct NativePlay(Option<Play>);

struct Play {
    loaded: Arc<Loaded>,
    simulator: Simulator,
    space: Space,
    /// From the simulator's space to the node's, with y up.
    to_node: Affine3A,
    scene: Scene,
}

type Answer = Result<Variant, String>;

macro_rules! methods {
    ($($name:ident)*) => {
        &[("start", Self::start), $((stringify!($name), |this, arguments| {
            this.0.as_mut().ok_or("the play has not started")?.$name(arguments)
        })),*]
    };
}

impl Class for NativePlay {
    const NAME: &str = "ParticleNativePlay";
    const METHODS: &[(&str, Method<Self>)] = methods! {
        restart place step seek set_emitting set_max_particles live_count set_parameter get_parameter emit listen events
        set_colliders draw table
    };
}

/// A negative one stands for a play that is unlike the last.
fn seed(number: i64) -> Seed {
    if number < 0 { Seed::Fresh(number.unsigned_abs()) } else { Seed::Given(number as u64) }
}

fn to_count(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

impl NativePlay {
    /// Takes an effect, a seed, whether it is in world space or null, whether it is stopped, whether it is periodic, and
    /// its cap.
    fn start(&mut self, arguments: &mut Arguments) -> Answer {
        let loaded = arguments.variant()?.with(|effect: &mut NativeEffect| effect.loaded().cloned())?;
        let mut options = PlayOptions::default();
        options.seed = seed(arguments.take()?);
        options.world_space = arguments.take()?;
        options.stopped = arguments.take()?;
        options.periodic = arguments.take()?;
        options.max_particles = to_count(arguments.take()?);
        let simulator = Simulator::new(&loaded.effect, options);
        self.0 = Some(Play {
            loaded,
            simulator,
            space: Space::default(),
            to_node: Affine3A::IDENTITY,
            scene: Scene::default(),
        });
        Ok(().into())
    }
}

impl Play {
    fn restart(&mut self, arguments: &mut Arguments) -> Answer {
        self.simulator.reset_with(seed(arguments.take()?));
        Ok(().into())
    }

    /// Takes the node's transform, the scale of a field unit, whether the world is 2D, and whether to teleport. Gives
    /// whether the world's points now lie elsewhere in its space.
    fn place(&mut self, arguments: &mut Arguments) -> Answer {
        let (node, scale, is_flat): (Affine3A, f64, bool) = (arguments.take()?, arguments.take()?, arguments.take()?);
        let travel = if arguments.take()? { Travel::Teleport } else { Travel::InNextStep };
        let pose = Pose { scale: 1.0, ..self.loaded.effect.pose_at([0.0; 3]) };
        let mut placement = Placement { pose, scale: Vec3::splat(scale as f32), mount: node, moves: true, is_flat };
        placement.mount = node * placement.upright();
        let space = placement.apply(&mut self.simulator, travel);
        if self.simulator.is_in_world_space() {
            self.to_node = (placement.upright() * placement.mount).inverse();
        }
        Ok((std::mem::replace(&mut self.space, space) != space).into())
    }

    /// Takes ms, and gives whether it has finished.
    fn step(&mut self, arguments: &mut Arguments) -> Answer {
        self.simulator.step(arguments.take()?);
        Ok(self.simulator.is_finished().into())
    }

    fn seek(&mut self, arguments: &mut Arguments) -> Answer {
        self.simulator.seek(arguments.take()?);
        Ok(().into())
    }

    fn set_emitting(&mut self, arguments: &mut Arguments) -> Answer {
        if arguments.take()? {
            self.simulator.resume()
        } else {
            self.simulator.stop()
        }
        Ok(().into())
    }

    fn set_max_particles(&mut self, arguments: &mut Arguments) -> Answer {
        self.simulator.set_max_particles(to_count(arguments.take()?));
        Ok(().into())
    }

    fn live_count(&mut self, _: &mut Arguments) -> Answer {
        Ok((self.simulator.live_count() as i64).into())
    }

    fn is_point(&self, name: &str) -> bool {
        self.loaded.effect.system().params.iter().any(|param: &Param| param.name == name && param.point.is_some())
    }

    /// Takes a name, and a float, a vector or null. Gives whether it took it.
    fn set_parameter(&mut self, arguments: &mut Arguments) -> Answer {
        let (name, value): (String, _) = (arguments.take()?, arguments.variant()?);
        let result = match (f64::of(value), Vec3::of(value).map(|vector| vector.as_dvec3().to_array())) {
            (Some(number), _) => self.simulator.set(&name, number),
            (_, Some(point)) if self.is_point(&name) => self.simulator.set(&name, self.space.point_in(point)),
            (_, Some(vector)) => self.simulator.set(&name, vector),
            _ => self.simulator.unset(&name),
        };
        result.map(|()| true.into()).map_err(|error| error.to_string())
    }

    fn get_parameter(&mut self, arguments: &mut Arguments) -> Answer {
        let name: String = arguments.take()?;
        let vector = |parts: [f64; 3]| Vec3::from(parts.map(|part| part as f32)).into();
        Ok(match self.simulator.get(&name).map_err(|error| error.to_string())? {
            ParamValue::Number(number) => number.into(),
            ParamValue::Vector(point) if self.is_point(&name) => vector(self.space.point_out(point)),
            ParamValue::Vector(parts) => vector(parts),
            _ => ().into(),
        })
    }

    /// Takes an emitter's name, and then a count, a position, a velocity, a direction and a colour, each of which may be
    /// null. Gives how many were born.
    fn emit(&mut self, arguments: &mut Arguments) -> Answer {
        let (name, count): (String, Option<i64>) = (arguments.take()?, arguments.take()?);
        let mut vector = || arguments.take::<Option<Vec3>>().map(|vector| vector.map(|vector| vector.to_array()));
        let mut options = EmitOptions::default();
        options.position = vector()?.map(|point| self.space.point_in(point.map(f64::from)).map(|part| part as f32));
        options.velocity = vector()?.map(|vector| self.space.vector_in(vector));
        options.direction = vector()?.map(|vector| self.space.vector_in(vector));
        options.color = vector()?;
        self.simulator
            .emit(&name, count.map(to_count), &options)
            .map(|born| i64::from(born).into())
            .map_err(|error| error.to_string())
    }

    /// Takes a bit for each kind of event, by its number.
    fn listen(&mut self, arguments: &mut Arguments) -> Answer {
        let kinds: i64 = arguments.take()?;
        self.simulator
            .listen(&Vec::from_iter(EventKind::ALL.iter().copied().filter(|&kind| kinds >> kind as u8 & 1 == 1)));
        Ok(().into())
    }

    /// Gives the doubles of [`Space::event_out`], for each event of the last step.
    fn events(&mut self, _: &mut Arguments) -> Answer {
        let events = Vec::from_iter(self.simulator.events().iter().map(|event| self.space.event_out(event)));
        Ok(bytemuck::cast_slice::<_, u8>(&events).into())
    }

    /// Takes, for each, a shape's number, its transform, and a vector: a plane's normal, a box's size, or else the radius
    /// and half the distance between a capsule's ends. They take the place of the effect's own.
    fn set_colliders(&mut self, arguments: &mut Arguments) -> Answer {
        let mut colliders = Vec::new();
        while let Ok(shape) = arguments.take::<i64>() {
            let (transform, size): (Affine3A, Vec3) = (arguments.take()?, arguments.take()?);
            let position = transform.translation.into();
            let scales = Vec3::from([transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| axis.length()));
            let end = |side: f32| transform.transform_point3(Vec3::Y * size.y * side).into();
            colliders.push(match shape {
                0 => WorldCollider::plane(position, transform.transform_vector3(size).into()),
                1 => {
                    let mut cuboid = WorldCollider::cuboid(position, (size * scales).into());
                    cuboid.rotation = similarity(&transform, true).0.to_array();
                    cuboid
                }
                _ if size.y <= 0.0 => WorldCollider::sphere(position, size.x * scales.x),
                _ => WorldCollider::capsule(end(-1.0), end(1.0), size.x * scales.x),
            });
        }
        let mut options = ColliderOptions::default();
        options.replace = !colliders.is_empty();
        self.simulator.set_colliders(&colliders, &options).map_err(|error| error.to_string())?;
        self.simulator.place_colliders(self.space.of_colliders);
        Ok(().into())
    }

    /// See [`Scene::draw`].
    fn draw(&mut self, arguments: &mut Arguments) -> Answer {
        self.scene.draw(&self.simulator, &self.loaded.packed.indices[0], self.to_node, arguments)
    }

    /// Takes a number of rows, and gives the bytes of the last draw's table in a texture that tall.
    fn table(&mut self, arguments: &mut Arguments) -> Answer {
        Ok(self.scene.table(arguments.take::<i64>()? as usize).into())
    }
}
