use super::names;
use super::phrase::clauses;
use particle_core::model::{Light, System};

/// A clause for each part that is set, and for each that follows the particle instead.
pub fn light(light: &Light) -> Vec<String> {
    let mut parts = clauses(light, false, |_| None);
    parts.extend(light.color.is_none().then(|| "the light has its particle's colour".into()));
    parts.extend(light.intensity_curve.is_none().then(|| "the light fades as its particle does".into()));
    parts
}

/// What an effect's lights fall on, and how to see them.
pub fn shaded(system: &System) -> String {
    let planar = system.is_planar();
    let lit = system.emitters.iter().filter(|emitter| emitter.resolved(planar).lit > 0.0);
    let lit = Vec::from_iter(lit.map(|emitter| emitter.name.clone()));
    let own = match lit.is_empty() {
        true => "it shades only what is lit, and no emitter is yet; try set-material --lit 1 on smoke".into(),
        false => format!("it shades {}, and any emitter that is given set-material --lit", names(&lit)),
    };
    if planar { own } else { format!("{own}. It also lights a game's scene, as render --scene shows") }
}
