use super::phrase::{clauses, stops};
use particle_core::model::Material;

/// A clause for each part that is set.
pub fn material(material: &Material) -> Vec<String> {
    clauses(material, false, |key| match key {
        "ramp" => Some(format!("the sprite is coloured {} of its brightness", stops(material.ramp.as_ref()?))),
        _ => None,
    })
}
