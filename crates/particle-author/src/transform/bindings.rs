//! Carries parameters, bindings and the placement through a mapping.

use super::expression::{Rewriter, number, vector_of};
use super::mapping::Mapping;
use crate::error::{Error, ErrorKind, Result};
use crate::formula;
use crate::words::{self, NamedField};
use glam::DVec3;
use particle_core::expr::Expr;
use particle_core::model::{Binding, Emission, Param, System};
use particle_core::program::{Gain, Program};
use particle_core::table::Unit;
use serde_json::Value;

/// How far a bound field may be from its mapped value, as a share of that, before the author is told.
const TOLERANCE: f64 = 0.02;

/// Gives an emitter its own copy of each global binding that reaches it, with the force that it binds. Colliders and
/// attractors add up and cannot be replaced, so theirs are copied only if the caller will move the solids too.
pub fn detach(system: &mut System, index: usize, with_solids: bool) -> Result<()> {
    if system.bindings.is_empty() || system.emitters[index].beam.is_some() {
        return Ok(());
    }
    let global = serde_json::to_value(&system.forces)?;
    let emitter = &mut system.emitters[index];
    let mut own = serde_json::to_value(&emitter.forces)?;
    let is_solid = |key: &str| matches!(key, "colliders" | "attractors");
    if with_solids {
        for binding in &mut emitter.bindings {
            // The global ones will come first.
            let Some((field, Some(item))) = NamedField::at(&binding.field) else { continue };
            let earlier =
                global[force_key(&binding.field)].as_array().filter(|_| binding.field.starts_with("/forces/"));
            binding.field = field.pointer(item + earlier.map_or(0, Vec::len));
        }
    }
    for binding in &system.bindings {
        let key = force_key(&binding.field);
        if if is_solid(key) { with_solids } else { !emitter.forces.has(key) } {
            emitter.bindings.push(binding.clone());
            if !is_solid(key) {
                own[key] = global[key].clone();
            }
        }
    }
    emitter.forces = serde_json::from_value(own)?;
    Ok(())
}

fn force_key(pointer: &str) -> &str {
    pointer.split('/').nth(2).unwrap_or_default()
}

/// Rewrites the expressions of `new`, which is `old` with the fields of its `chosen` emitters mapped. If that is all
/// of them, the point parameters and the placement go too. Names each bound field that does not follow exactly.
pub fn carry(old: &System, new: &mut System, chosen: &[bool], mapping: &Mapping) -> Result<Vec<String>> {
    let is_whole = !chosen.contains(&false);
    if is_whole {
        new.placement = mapping.record(&old.placement)?;
        new.placement.forward = new.placement.forward.filter(|_| old.placement.forward.is_some());
    }
    let Ok(program) = Program::of_params(old) else { return Ok(Vec::new()) };
    let parse = |text: &str| program.parse(old, text).map_err(|it| Error::new(ErrorKind::Refused, it.to_string()));
    let names = formula::names(&old.params);
    let print = |text: &mut String, before: &Expr, after: Expr| {
        let [before, after] = [before, &after].map(|expr| formula::print(expr, &names));
        *text = if after == before { text.clone() } else { after };
    };

    let is_retimed = mapping.time != 1.0 || mapping.delay_ms != 0.0;
    // The emitters that stay still read a derived parameter at the old time.
    let inlined = |param: &Param| parse(param.expr.as_ref().filter(|_| is_retimed && !is_whole)?).ok();
    let rewriter = Rewriter {
        mapping,
        moved: old.params.iter().rfold(0, |mask, param| mask << 1 | u64::from(is_whole && param.point.is_some())),
        inlined: (0..names.len())
            .map(|index| inlined(&old.params[index]).filter(|_| program.is_timed(index)))
            .collect(),
    };
    for param in new.params.iter_mut().filter(|_| is_whole) {
        *param = mapping.record(param)?;
        if let Some(text) = &mut param.expr {
            let expr = parse(text)?;
            print(text, &expr, rewriter.same(&expr));
        }
    }

    let owners = is_whole.then_some(None).into_iter().chain((0..chosen.len()).filter(|&it| chosen[it]).map(Some));
    for owner in owners {
        let mut bindings = owner.map_or(&old.bindings, |index| &old.emitters[index].bindings).clone();
        if bindings.is_empty() {
            continue;
        }
        let name = owner.map(|index| old.emitters[index].name.as_str());
        let holders = [old, &*new].map(|system| formula::holder(system, name));
        if !mapping.rotation.is_none() {
            join_components(&mut bindings, &holders[0], &rewriter, &names, parse)?;
        }
        for binding in &mut bindings {
            let expr = parse(&binding.to)?;
            let is_child = name.is_some_and(|name| old.is_child(name));
            print(&mut binding.to, &expr, mapped(&binding.field, &expr, &holders, is_child, &rewriter));
        }
        if !mapping.rotation.is_none() {
            sort_corners(&mut bindings, &holders[0], &rewriter, &names);
        }
        match owner.map(|index| &mut new.emitters[index]) {
            Some(emitter) => {
                let is_rate = matches!(emitter.emission, Emission::Rate { .. });
                bindings
                    .iter_mut()
                    .filter(|it| is_rate && it.field == "/emission/count")
                    .for_each(|it| it.field = "/emission/rate".into());
                bindings.retain(|it| Gain::at(&it.field).is_some() || holders[1].pointer(&it.field).is_some());
                emitter.bindings = bindings;
            }
            None => new.bindings = bindings,
        }
    }
    strays(new, chosen, mapping)
}

/// A turn mixes a vector's components, so those that are bound alone become one binding of the whole.
fn join_components(
    bindings: &mut Vec<Binding>,
    holder: &Value,
    rewriter: &Rewriter,
    names: &[&str],
    parse: impl Fn(&str) -> Result<Expr>,
) -> Result<()> {
    let turning_vector = |binding: &Binding| {
        let row = NamedField::at(&binding.field)?.0.row;
        let turns = row.kind.is_vector() && !matches!(row.unit, Unit::PURE | Unit::WorldDirection);
        let is_component = holder.pointer(&binding.field)?.is_number();
        binding.field.rsplit_once('/').filter(|_| turns && is_component).map(|(vector, _)| vector.to_owned())
    };
    while let Some(vector) = bindings.iter().find_map(turning_vector) {
        let part = |axis: usize| {
            let pointer = format!("{vector}/{axis}");
            let literal = holder.pointer(&pointer).and_then(Value::as_f64).unwrap_or_default();
            bindings.iter().find(|binding| binding.field == pointer).map_or(Ok(number(literal)), |it| parse(&it.to))
        };
        let whole = vector_of((0..rewriter.dimensions()).map(part).collect::<Result<_>>()?);
        bindings.retain(|binding| !binding.overlaps(&vector));
        bindings.push(Binding::new(vector, formula::print(&whole, names)));
    }
    Ok(())
}

/// A turn may make either corner of the bounds the lower, along any axis. `bindings` are mapped, and `holder` is not.
fn sort_corners(bindings: &mut Vec<Binding>, holder: &Value, rewriter: &Rewriter, names: &[&str]) {
    const BOUNDS: &str = "/forces/bounds";
    if !bindings.iter().any(|binding| binding.overlaps(BOUNDS)) {
        return;
    }
    let ends = ["min", "max"];
    let [low, high] = ends.map(|end| match bindings.iter().find(|it| it.field == format!("{BOUNDS}/{end}")) {
        Some(binding) => binding.to.clone(),
        None => {
            let corner = as_vector(&holder["forces"]["bounds"][end]).to_array();
            formula::print(&rewriter.point(&vector_of(corner.map(number).into())), names)
        }
    });
    bindings.retain(|binding| !binding.overlaps(BOUNDS));
    bindings.extend(ends.map(|end| Binding::new(format!("{BOUNDS}/{end}"), format!("{end}({low}, {high})"))));
}

/// `holders` have the fields before and after the mapping.
fn mapped(pointer: &str, expr: &Expr, holders: &[Value; 2], is_child: bool, rewriter: &Rewriter) -> Expr {
    let mapping = rewriter.mapping;
    let Some((field, _)) = NamedField::at(pointer).filter(|_| Gain::at(pointer).is_none()) else {
        return rewriter.same(expr);
    };
    let row = field.row;
    let first_number = |value: &Value| value.as_f64().or(value[0].as_f64());
    let [before, after] = holders.each_ref().map(|holder| holder.pointer(pointer).and_then(first_number));
    let [before, after] = [before, after.or(before)].map(Option::unwrap_or_default);
    let (parent, last) = pointer.rsplit_once('/').unwrap_or_default();
    let axis = last.parse::<usize>().ok().filter(|_| row.kind.is_vector());
    match (row.unit, axis) {
        // Only a child on `step` changes, and then to a rate.
        _ if is_child && parent == "/emission" => {
            let is_retimed = holders[0]["emission"] != holders[1]["emission"] && matches!(last, "rate" | "count");
            rewriter.number(expr, if is_retimed { 1.0 / mapping.time } else { 1.0 }, 0.0)
        }
        (Unit::Point, None) => rewriter.point(expr),
        (Unit::Point, Some(axis)) => {
            rewriter.number(expr, mapping.axes[axis], mapping.to[axis] - mapping.from[axis] * mapping.axes[axis])
        }
        (Unit::Direction, None) if !mapping.rotation.is_none() || mapping.axes != DVec3::ONE => {
            rewriter.direction(expr)
        }
        (Unit::Extents, None) if holders[0]["shape"] == "edge" && parent == "/extent" => {
            rewriter.number(expr, mapping.axes.x, 0.0)
        }
        (Unit::Extents, None) => rewriter.extents(expr),
        (Unit::Extents, Some(axis)) => rewriter.number(expr, mapping.axes[axis], 0.0),
        (Unit::Instant, _) => rewriter.number(expr, mapping.time, after - before * mapping.time),
        (Unit::Orientation, _) => rewriter.number(expr, 1.0, after - before),
        (Unit::Measure { length, time }, _) if row.unit != Unit::PURE => {
            let axes = mapping.axes.powf(length.into());
            let is_inverse_square = holders[0].pointer(parent).is_some_and(|it| it["falloff"] == "inverse-square");
            match axis {
                Some(axis) => rewriter.number(expr, axes[axis] * mapping.factor(0, time), 0.0),
                None if row.kind.is_vector() => rewriter.vector(expr, mapping.factor(0, time), axes),
                None => rewriter.number(expr, mapping.factor(length + 2 * i32::from(is_inverse_square), time), 0.0),
            }
        }
        _ => rewriter.same(expr),
    }
}

/// The bound fields of the chosen emitters that, at the defaults, do not have the values that the mapping gave them.
fn strays(system: &System, chosen: &[bool], mapping: &Mapping) -> Result<Vec<String>> {
    let program = Program::new(system).map_err(|problems| {
        let cure = "bind it again with a shorter one";
        Error::new(
            ErrorKind::Refused,
            format!("an expression outgrows its limits once it is transformed ({}); {cure}", problems[0]),
        )
    })?;
    let start = mapping.delay_ms / 1000.0;
    let mut values = program.defaults();
    program.derive(&mut values, start, u64::MAX);
    let mut settled = system.clone();
    program.write_literals(&mut settled, &values, start);
    let is_chosen = |name: Option<&str>| {
        system.emitters.iter().zip(chosen).all(|(it, &chosen)| chosen || name.is_some_and(|name| name != it.name))
    };
    let strays = formula::bindings(system).filter(|&(owner, binding)| {
        let [wanted, found] =
            [system, &settled].map(|system| formula::holder(system, owner).pointer(&binding.field).cloned());
        let is_direction = NamedField::at(&binding.field).is_some_and(|(field, _)| field.row.unit == Unit::Direction);
        let [wanted, found] = [wanted, found].map(|value| as_vector(&value.unwrap_or_default()));
        let [wanted, found] = [wanted, found].map(|it| if is_direction { it.normalize_or_zero() } else { it });
        is_chosen(owner) && wanted.distance(found) > TOLERANCE * wanted.length() + 1e-6
    });
    Ok(strays.map(|(owner, binding)| words::field_of(owner, &binding.field)).collect())
}

fn as_vector(value: &Value) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| value.as_f64().or(value[axis].as_f64()).unwrap_or_default()))
}
