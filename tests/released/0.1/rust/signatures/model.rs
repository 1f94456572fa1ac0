//! The document and its operations.

use super::*;

implements!(Color: Copy + Display + Eq + FromStr<Err = ColorError> + Plain + Stored + TryFrom<String, Error = ColorError> + Value);
fn _color(it: Color) {
    let Color(field_0) = it;
    is::<[u8; 3]>(field_0);
}
const _: fn(Color) -> [f32; 3] = Color::to_unit;
implements!(String: From<Color>);

implements!(ColorError: Display + Eq + Plain + Value + std::error::Error);

implements!(ColorStop: Copy + Plain + Stored + Value);
fn _color_stop(it: ColorStop) {
    let ColorStop { color, at } = it;
    is::<Color>(color);
    is::<f64>(at);
}

implements!(Curve: Plain + Stored + Value);
fn _curve(it: Curve) {
    let Curve { interp, from, to, keys, .. } = it;
    is::<Interp>(interp);
    is::<f64>(from);
    is::<f64>(to);
    is::<Vec<Key>>(keys);
}
const _: fn(Interp, f64, f64) -> Curve = Curve::new;
const _: fn(Vec<Key>) -> Curve = Curve::keyed;

implements!(Interp: Copy + Default + Eq + Plain + Stored + Value);
fn _interp(it: Interp) {
    match it {
        Interp::Constant | Interp::Linear | Interp::Bezier | Interp::EaseIn | Interp::EaseOut | Interp::EaseInOut => {}
    }
}
const _: () = assert!(
    Interp::Constant as u8 == 0
        && Interp::Linear as u8 == 1
        && Interp::Bezier as u8 == 2
        && Interp::EaseIn as u8 == 3
        && Interp::EaseOut as u8 == 4
        && Interp::EaseInOut as u8 == 5
);

implements!(Key: Copy + Default + Plain + Stored + Value);
fn _key(it: Key) {
    let Key { at, value, interp, handles, .. } = it;
    is::<f64>(at);
    is::<f64>(value);
    is::<Option<Interp>>(interp);
    is::<Option<[f64; 4]>>(handles);
}

implements!(Emission: Copy + Plain + Stored + Value);
fn _emission(it: Emission) {
    match it {
        Emission::Rate { rate, start_ms, stop_ms, .. } => {
            is::<f64>(rate);
            is::<Option<f64>>(start_ms);
            is::<Option<f64>>(stop_ms);
        }
        Emission::Burst { count, at_ms, interval_ms, repeat, .. } => {
            is::<Whole<u32>>(count);
            is::<f64>(at_ms);
            is::<Option<f64>>(interval_ms);
            is::<Option<Whole<u32>>>(repeat);
        }
    }
}
const _: fn(f64) -> Emission = Emission::rate;
const _: fn(f64, f64, f64) -> Emission = Emission::rate_between;
const _: fn(u32, f64) -> Emission = Emission::burst;

implements!(Emitter: Plain + Stored + Value);
fn _emitter(it: Emitter) {
    let Emitter {
        name,
        shape,
        position,
        extent,
        emission,
        lifetime_ms,
        lifetime_spread,
        speed,
        speed_spread,
        direction,
        cone_angle,
        seed,
        outward,
        even,
        spin,
        spin_axis,
        path,
        path_smooth,
        forces,
        particle,
        ..
    } = it;
    is::<String>(name);
    is::<Shape>(shape);
    is::<Vector>(position);
    is::<Extent>(extent);
    is::<Emission>(emission);
    is::<f64>(lifetime_ms);
    is::<f64>(lifetime_spread);
    is::<f64>(speed);
    is::<f64>(speed_spread);
    is::<Vector>(direction);
    is::<f64>(cone_angle);
    is::<Option<Whole<u64>>>(seed);
    is::<bool>(outward);
    is::<bool>(even);
    is::<Option<f64>>(spin);
    is::<Option<Vector>>(spin_axis);
    is::<Vec<PathKey>>(path);
    is::<bool>(path_smooth);
    is::<Forces>(forces);
    is::<Look>(particle);
}
const _: fn(String, Emission, f64) -> Emitter = Emitter::new;

implements!(Extent: Default + Plain + Stored + Value);
fn _extent(it: Extent) {
    let Extent { radius, size, inner_radius, radii, arc, normal, axis, .. } = it;
    is::<f64>(radius);
    is::<Vector>(size);
    is::<Option<f64>>(inner_radius);
    is::<Option<Vector>>(radii);
    is::<Option<[f64; 2]>>(arc);
    is::<Option<Vector>>(normal);
    is::<Option<Vector>>(axis);
}

implements!(PathKey: Copy + Plain + Stored + Value);
fn _path_key(it: PathKey) {
    let PathKey { at_ms, position } = it;
    is::<f64>(at_ms);
    is::<Vector>(position);
}

implements!(Shape: Copy + Eq + Plain + Stored + Value);
fn _shape(it: Shape) {
    match it {
        Shape::Point | Shape::Disc | Shape::Sphere | Shape::Cone | Shape::Box | Shape::Edge => {}
    }
}
const _: () = assert!(
    Shape::Point as u8 == 0
        && Shape::Disc as u8 == 1
        && Shape::Sphere as u8 == 2
        && Shape::Cone as u8 == 3
        && Shape::Box as u8 == 4
        && Shape::Edge as u8 == 5
);

implements!(Attractor: Copy + Default + Plain + Stored + Value);
fn _attractor(it: Attractor) {
    let Attractor { position, strength, falloff, radii, .. } = it;
    is::<Vector>(position);
    is::<f64>(strength);
    is::<Falloff>(falloff);
    is::<Option<Vector>>(radii);
}

implements!(Bounds: Copy + Plain + Stored + Value);
fn _bounds(it: Bounds) {
    let Bounds { min, max } = it;
    is::<Vector>(min);
    is::<Vector>(max);
}

implements!(Collider: Copy + Default + Plain + Stored + Value);
fn _collider(it: Collider) {
    let Collider { shape, position, normal, radius, size, bounce, friction, kill, .. } = it;
    is::<ColliderShape>(shape);
    is::<Vector>(position);
    is::<Option<Vector>>(normal);
    is::<Option<f64>>(radius);
    is::<Option<Vector>>(size);
    is::<f64>(bounce);
    is::<f64>(friction);
    is::<bool>(kill);
}

implements!(ColliderShape: Copy + Default + Eq + Plain + Stored + Value);
fn _collider_shape(it: ColliderShape) {
    match it {
        ColliderShape::Plane | ColliderShape::Sphere | ColliderShape::Box => {}
        _ => {}
    }
}
const _: () =
    assert!(ColliderShape::Plane as u8 == 0 && ColliderShape::Sphere as u8 == 1 && ColliderShape::Box as u8 == 2);

implements!(Falloff: Copy + Default + Eq + Plain + Stored + Value);
fn _falloff(it: Falloff) {
    match it {
        Falloff::Constant | Falloff::InverseSquare => {}
        _ => {}
    }
}
const _: () = assert!(Falloff::Constant as u8 == 0 && Falloff::InverseSquare as u8 == 1);

implements!(Forces: Default + Plain + Stored + Value);
fn _forces(it: Forces) {
    let Forces {
        gravity,
        gravity_dir,
        drag,
        radial,
        vortex,
        turbulence,
        wind,
        vortex_axis,
        vortex_falloff,
        turbulence_drift,
        orbit,
        orbit_axis,
        speed_curve,
        bounds,
        attractors,
        colliders,
        ..
    } = it;
    is::<Option<f64>>(gravity);
    is::<Option<Vector>>(gravity_dir);
    is::<Option<f64>>(drag);
    is::<Option<f64>>(radial);
    is::<Option<f64>>(vortex);
    is::<Option<Turbulence>>(turbulence);
    is::<Option<Vector>>(wind);
    is::<Option<Vector>>(vortex_axis);
    is::<Option<f64>>(vortex_falloff);
    is::<Option<f64>>(turbulence_drift);
    is::<Option<f64>>(orbit);
    is::<Option<Vector>>(orbit_axis);
    is::<Option<Curve>>(speed_curve);
    is::<Option<Bounds>>(bounds);
    is::<Option<Vec<Attractor>>>(attractors);
    is::<Option<Vec<Collider>>>(colliders);
}
const _: fn(&mut Forces, &Forces) = Forces::overlay;

implements!(Turbulence: Copy + Plain + Stored + Value);
fn _turbulence(it: Turbulence) {
    let Turbulence { amplitude, scale } = it;
    is::<f64>(amplitude);
    is::<f64>(scale);
}

implements!(Event: Copy + DeserializeOwned + Eq + Plain + Serialize + Value);
fn _event(it: Event) {
    match it {
        Event::Death | Event::Step | Event::Birth | Event::Collision => {}
        _ => {}
    }
}
const _: () = assert!(
    Event::Death as u8 == 0 && Event::Step as u8 == 1 && Event::Birth as u8 == 2 && Event::Collision as u8 == 3
);

implements!(Link: Plain + Stored + Value);
fn _link(it: Link) {
    let Link { parent, on, emitter, trigger, inherit_velocity, inherit_color, probability, max_collisions, .. } = it;
    is::<String>(parent);
    is::<On>(on);
    is::<String>(emitter);
    is::<Option<Trigger>>(trigger);
    is::<Option<f64>>(inherit_velocity);
    is::<bool>(inherit_color);
    is::<Option<f64>>(probability);
    is::<Option<Whole<u32>>>(max_collisions);
}
const _: fn(String, Event, String) -> Link = Link::new;
const _: fn(&Link) -> Event = Link::event;

implements!(On: Copy + Eq + Plain + Stored + Value);
fn _on(it: On) {
    match it {
        On::Death | On::Step => {}
    }
}
const _: () = assert!(On::Death as u8 == 0 && On::Step as u8 == 1);

implements!(Trigger: Copy + Eq + Plain + Stored + Value);
fn _trigger(it: Trigger) {
    match it {
        Trigger::Birth | Trigger::Collision => {}
        _ => {}
    }
}
const _: () = assert!(Trigger::Birth as u8 == 0 && Trigger::Collision as u8 == 1);

implements!(Blend: Copy + Default + Eq + Plain + Stored + Value);
fn _blend(it: Blend) {
    match it {
        Blend::Additive | Blend::Alpha => {}
        _ => {}
    }
}
const _: () = assert!(Blend::Additive as u8 == 0 && Blend::Alpha as u8 == 1);

implements!(Look: Default + Plain + Stored + Value);
fn _look(it: Look) {
    let Look {
        size_curve,
        opacity_curve,
        color_gradient,
        rotation,
        stretch,
        sprite,
        sprite_grid,
        sprite_fps,
        sprite_random,
        blend,
        size_spread,
        angle,
        angle_spread,
        rotation_spread,
        palette,
        aspect,
        tumble,
        twinkle,
        twinkle_rate,
        intensity,
        glow,
        glow_size,
        streak_ms,
        trail_ms,
        trail_width,
        plane,
        ..
    } = it;
    is::<Option<Curve>>(size_curve);
    is::<Option<Curve>>(opacity_curve);
    is::<Option<Vec<ColorStop>>>(color_gradient);
    is::<Option<f64>>(rotation);
    is::<Option<f64>>(stretch);
    is::<Option<String>>(sprite);
    is::<Option<[Whole<u32>; 2]>>(sprite_grid);
    is::<Option<f64>>(sprite_fps);
    is::<Option<bool>>(sprite_random);
    is::<Option<Blend>>(blend);
    is::<Option<f64>>(size_spread);
    is::<Option<f64>>(angle);
    is::<Option<f64>>(angle_spread);
    is::<Option<f64>>(rotation_spread);
    is::<Option<Vec<Color>>>(palette);
    is::<Option<f64>>(aspect);
    is::<Option<f64>>(tumble);
    is::<Option<f64>>(twinkle);
    is::<Option<f64>>(twinkle_rate);
    is::<Option<f64>>(intensity);
    is::<Option<f64>>(glow);
    is::<Option<f64>>(glow_size);
    is::<Option<f64>>(streak_ms);
    is::<Option<f64>>(trail_ms);
    is::<Option<f64>>(trail_width);
    is::<Option<Plane>>(plane);
}
const _: fn(&mut Look, &Look) = Look::overlay;

implements!(Plane: Copy + Eq + Plain + Stored + Value);
fn _plane(it: Plane) {
    match it {
        Plane::Xz | Plane::Xy | Plane::Yz => {}
    }
}
const _: () = assert!(Plane::Xz as u8 == 0 && Plane::Xy as u8 == 1 && Plane::Yz as u8 == 2);

implements!(Whole<u32>: Copy + Default + Deref<Target = u32> + Display + Eq + Ord + PartialOrd + Plain + Stored + Value);
fn _whole(it: Whole<u32>) {
    let Whole(field_0) = it;
    is::<u32>(field_0);
}

const _: fn(Vector) -> [f64; 3] = |it| it;

implements!(System: Plain + Stored + Value);
fn _system(it: System) {
    let System { dimensions, field, duration_ms, fps, looping, prewarm, emitters, forces, sub_emitters, .. } = it;
    is::<Whole<u32>>(dimensions);
    is::<Field>(field);
    is::<Whole<u32>>(duration_ms);
    is::<Whole<u32>>(fps);
    is::<bool>(looping);
    is::<bool>(prewarm);
    is::<Vec<Emitter>>(emitters);
    is::<Forces>(forces);
    is::<Vec<Link>>(sub_emitters);
}
const _: fn(&str) -> Result<System, CoreError> = System::from_json;
const _: fn(&System) -> Vec<Problem> = System::check;
const _: fn(Field, u32, u32) -> System = System::new;
const _: fn(&System) -> bool = System::is_planar;
const _: fn(&System) -> Vector = System::extents;
const _: for<'a> fn(&'a System, &str) -> Option<&'a Emitter> = System::emitter;
const _: fn(&System, &str) -> bool = System::is_child;
const _: fn(&System, &Emitter) -> Forces = System::forces_on;
const _: fn(&mut System, &Operation) -> Result<(), ApplyError> = System::apply;

implements!(Field: Copy + Plain + Stored + Value);
fn _field(it: Field) {
    let Field { width, height, depth } = it;
    is::<Whole<u32>>(width);
    is::<Whole<u32>>(height);
    is::<Option<Whole<u32>>>(depth);
}

implements!(ApplyError: Display + Eq + Plain + Value + std::error::Error);
fn _apply_error(it: ApplyError) {
    match it {
        ApplyError::UnknownEmitter(field_0) => {
            is::<String>(field_0);
        }
        ApplyError::NameTaken(field_0) => {
            is::<String>(field_0);
        }
        ApplyError::UnknownLink(field_0, field_1) => {
            is::<String>(field_0);
            is::<String>(field_1);
        }
        ApplyError::Limit(field_0, field_1) => {
            is::<usize>(field_0);
            is::<&'static str>(field_1);
        }
        _ => {}
    }
}

implements!(Operation: DeserializeOwned + Plain + Serialize + Value);
fn _operation(it: Operation) {
    match it {
        Operation::AddEmitter { def } => {
            is::<Box<Emitter>>(def);
        }
        Operation::EditEmitter { def } => {
            is::<Box<Emitter>>(def);
        }
        Operation::RemoveEmitter { emitter } => {
            is::<String>(emitter);
        }
        Operation::CopyEmitter { emitter, to } => {
            is::<String>(emitter);
            is::<String>(to);
        }
        Operation::RenameEmitter { emitter, to } => {
            is::<String>(emitter);
            is::<String>(to);
        }
        Operation::MoveEmitter { emitter, before } => {
            is::<String>(emitter);
            is::<Option<String>>(before);
        }
        Operation::SetForces { emitter, forces } => {
            is::<Option<String>>(emitter);
            is::<Box<Forces>>(forces);
        }
        Operation::SetParticle { emitter, particle } => {
            is::<String>(emitter);
            is::<Box<Look>>(particle);
        }
        Operation::Unset { emitter, fields } => {
            is::<Option<String>>(emitter);
            is::<Vec<String>>(fields);
        }
        Operation::AddCollider { emitter, collider } => {
            is::<Option<String>>(emitter);
            is::<Box<Collider>>(collider);
        }
        Operation::AddAttractor { emitter, attractor } => {
            is::<Option<String>>(emitter);
            is::<Box<Attractor>>(attractor);
        }
        Operation::AddSubemitter(field_0) => {
            is::<Box<Link>>(field_0);
        }
        Operation::RemoveSubemitter { parent, on, emitter } => {
            is::<String>(parent);
            is::<Option<Event>>(on);
            is::<String>(emitter);
        }
        Operation::SetTimeline { looping, prewarm } => {
            is::<bool>(looping);
            is::<Option<bool>>(prewarm);
        }
        _ => {}
    }
}
const _: fn(&Operation) -> Vec<Problem> = Operation::check;
