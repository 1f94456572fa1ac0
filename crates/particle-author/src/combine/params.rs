//! Brings one effect's parameters and placement into another.

use crate::draft::Draft;
use crate::formula;
use particle_core::expr;
use particle_core::model::{Mounting, Param, System};

/// A parameter that the host has already, just the same, is shared. Any other whose name is taken gets a number.
pub fn merge(guest: &mut System, draft: &mut Draft) {
    let host = &draft.system;
    let old = guest.params.clone();
    let old_names = formula::names(&old);
    let mut new_names: Vec<_> = old.iter().map(|param| param.name.clone()).collect();
    let renamed = |text: &mut String, new_names: &[String]| {
        let Ok(expr) = expr::parse(text, &old_names) else { return };
        let names: Vec<_> = new_names.iter().map(String::as_str).collect();
        if formula::print(&expr, &names) != formula::print(&expr, &old_names) {
            *text = formula::print(&expr, &names);
        }
    };
    for index in formula::declaration_order(&old) {
        let param = &mut guest.params[index];
        param.expr.iter_mut().for_each(|text| renamed(text, &new_names));
        match host.param(&param.name) {
            None => {}
            Some(same) if same == param => draft.said.push(format!("it shares the parameter {}", param.name)),
            Some(_) => {
                let numbered = (2..).map(|number| format!("{}_{number}", param.name));
                let mut free = numbered.filter(|name| host.param(name).is_none() && !new_names.contains(name));
                param.name = free.next().unwrap_or_default();
                new_names[index].clone_from(&param.name);
                draft.said.push(format!("{} is taken, so its parameter is {}", old_names[index], param.name));
            }
        }
    }
    let bindings = guest.emitters.iter_mut().flat_map(|emitter| &mut emitter.bindings);
    bindings.for_each(|binding| renamed(&mut binding.to, &new_names));

    let is_settable = |param: &&Param| param.expr.is_none() && host.param(&param.name).is_none();
    let settable: Vec<_> = guest.params.iter().filter(is_settable).map(|it| crate::words::param(it, host)).collect();
    draft.said.extend(settable.iter().map(|words| format!("the parameter {words}")));
}

/// Only an effect that is nothing else yet takes the placement of another.
pub fn take_placement(guest: &mut System, draft: &mut Draft) {
    let host = &draft.system;
    if guest.placement == Mounting::default() {
        return;
    }
    if host.emitters.is_empty() && host.placement == Mounting::default() {
        let clauses = crate::words::placement(&guest.placement, host.is_planar());
        draft.said.push(format!("in a game, {}", clauses.join("; ")));
    } else {
        guest.placement = Mounting::default();
        draft.said.push("its own placement in a game is left out; set-placement sets the whole effect's".into());
    }
}
