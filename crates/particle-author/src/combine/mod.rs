//! Adds one effect's emitters to another.

mod meshes;
mod params;
mod sprites;

pub use meshes::{bring_meshes, is_mesh_asset};
pub use sprites::bring_sprites;

use crate::draft::Draft;
use crate::error::Result;
use crate::transform::{self, Mapping, fallback};
use crate::{rebuild, timing, words};
use glam::DVec3;
use particle_core::model::{Forces, System};
use particle_core::ops::Operation;
use particle_core::table::{Kind, Record, Row};
use serde_json::Value;

/// Carries an effect into the field of `host`, centre to centre and at the same size in field units, with its global
/// forces given to each of its emitters.
pub fn adapt(guest: &System, host: &System) -> Result<transform::Mapped> {
    let mut folded = guest.clone();
    (0..guest.emitters.len()).try_for_each(|index| transform::detach(&mut folded, index, true))?;
    for emitter in folded.emitters.iter_mut().filter(|emitter| emitter.beam.is_none()) {
        emitter.forces = guest.forces_on(emitter);
    }
    folded.forces = Forces::default();
    folded.bindings.clear();
    // It measures the field, and the effect keeps its size while the field changes.
    let ratio = host.unit_radius() / guest.unit_radius();
    folded.placement.world_size = guest.placement.world_size.map(|size| transform::rounded(size * ratio, 7));
    let mapping = Mapping {
        from: DVec3::from(guest.extents()) / 2.0,
        to: DVec3::from(host.extents()) / 2.0,
        size: guest.unit_radius() / host.unit_radius(),
        ..Mapping::identity(host.is_planar())
    };
    let mut mapped = transform::apply(&folded, &vec![true; folded.emitters.len()], &mapping)?;
    mapped.system.field = host.field;
    Ok(mapped)
}

/// Sets to nothing, on each emitter of `guest`, the global forces that it would otherwise take from `host`. Gives the
/// names of those that cannot be turned off.
pub fn shield(guest: &mut System, host: &Forces) -> Result<Vec<String>> {
    let global = serde_json::to_value(host)?;
    let mut shared = Vec::new();
    for emitter in guest.emitters.iter_mut().filter(|emitter| emitter.beam.is_none()) {
        let before = serde_json::to_value(&emitter.forces)?;
        let mut own = before.clone();
        for row in Forces::TABLE.rows.iter().filter(|row| global.get(row.key).is_some()) {
            let adds_up = matches!(row.kind, Kind::List(_));
            let is_idle = row.needs.is_some_and(|key| before.get(key).is_none());
            match neutral(row) {
                _ if is_idle || before.get(row.key).is_some() && !adds_up => {}
                Some(value) => own[row.key] = value,
                None if shared.contains(&words::flag_name(row)) => {}
                None => shared.push(words::flag_name(row)),
            }
        }
        emitter.forces = serde_json::from_value(own)?;
    }
    Ok(shared)
}

/// The value that does what the field's absence does.
fn neutral(row: &Row) -> Option<Value> {
    match row.kind {
        Kind::Switch => Some(false.into()),
        Kind::Record(table) if !row.kind.is_curve() => {
            table.rows.iter().map(|part| Some((part.key, neutral(part)?))).collect()
        }
        _ => fallback(row),
    }
}

/// Puts `prefix` before each name, and numbers those that `host` uses, which would otherwise replace its own. Says
/// whether any were numbered.
pub fn rename(guest: &mut System, prefix: &str, host: &System) -> bool {
    let mut taken: std::collections::HashSet<_> = names(&mut host.clone()).map(|name| name.clone()).collect();
    let wanted: Vec<_> = names(guest).map(|name| format!("{prefix}{name}")).collect();
    let mut chosen = std::collections::HashMap::new();
    let mut numbered = false;
    for (name, stem) in names(guest).zip(&wanted) {
        let choose = || {
            let numbers = (2..).map(|number| format!("{stem}-{number}")).filter(|name| !wanted.contains(name));
            let free = [stem.clone()].into_iter().chain(numbers).find(|name| !taken.contains(name)).unwrap_or_default();
            numbered |= free != *stem;
            taken.insert(free.clone());
            free
        };
        name.clone_from(chosen.entry(stem).or_insert_with(choose));
    }
    numbered
}

/// Those of the emitters, and of both ends of each link.
fn names(system: &mut System) -> impl Iterator<Item = &mut String> {
    let linked = system.sub_emitters.iter_mut().flat_map(|link| [&mut link.parent, &mut link.emitter]);
    system.emitters.iter_mut().map(|emitter| &mut emitter.name).chain(linked)
}

/// Records the emitters and links of an effect that is in the draft's field and has no global forces. `name` is what
/// messages call it.
pub fn add(mut guest: System, name: &str, draft: &mut Draft) -> Result<()> {
    if guest.looping {
        join_loop(&guest, name, draft)?;
        timing::keep_steady(&mut guest, *draft.system.duration_ms);
    } else {
        join_one_shot(&mut guest, name, draft)?;
    }
    params::merge(&mut guest, draft);
    params::take_placement(&mut guest, draft);
    rebuild::operations(&guest).into_iter().try_for_each(|operation| draft.adopt_checked(operation))
}

/// An empty effect becomes the loop. One that has emitters keeps its timeline.
fn join_loop(guest: &System, name: &str, draft: &mut Draft) -> Result<()> {
    let System { looping, prewarm, duration_ms, .. } = draft.system;
    if draft.system.emitters.is_empty() {
        if guest.duration_ms != duration_ms {
            draft.set_duration(*guest.duration_ms)?;
        }
        if !looping || guest.prewarm && !prewarm {
            draft.adopt(Operation::SetTimeline { looping: true, prewarm: Some(guest.prewarm) })?;
            let warm = if guest.prewarm { ", which starts in its steady state" } else { "" };
            draft.said.push(format!("the effect is now a loop of {} ms{warm}", guest.duration_ms));
        }
    } else if !looping {
        let cure = "run set-timeline --loop true, or end its emitters with edit-emitter --stop";
        draft.warn("cut-off", format!("{name} is made to loop, but the effect is a one-shot; {cure}"));
    } else if guest.duration_ms != duration_ms {
        draft.said.push(format!("its cycle was {} ms, and is now the effect's {duration_ms}", guest.duration_ms));
    }
    Ok(())
}

/// A one-shot effect is lengthened to hold it. Neither emits for longer than it did.
fn join_one_shot(guest: &mut System, name: &str, draft: &mut Draft) -> Result<()> {
    let System { looping, duration_ms, .. } = draft.system;
    draft.said.extend(looping.then(|| "the effect is a loop, so it plays again each cycle".into()));
    if guest.duration_ms < duration_ms {
        timing::lengthen(guest, *duration_ms);
    } else if guest.duration_ms > duration_ms && looping {
        let message = format!(
            "{name} lasts {} ms, and births after the loop's {duration_ms} are lost; lengthen it with init --keep-log \
             --duration {0}",
            guest.duration_ms
        );
        draft.warn("cut-off", message);
    } else if guest.duration_ms > duration_ms {
        let mut longer = draft.system.clone();
        timing::lengthen(&mut longer, *guest.duration_ms);
        draft.change_to(&longer)?;
    }
    Ok(())
}
