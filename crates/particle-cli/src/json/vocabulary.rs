//! The keys that each kind of document may hold. A test holds these tables to the model: deriving them from its
//! schema at run time would take three times as long as the rest of an operation.

use super::{Fault, Stranger};
use crate::words;
use particle_core::limits;

/// The keys of an object, or of each object in a list.
pub struct Vocabulary {
    /// Those whose values have no keys of their own.
    plain: &'static [&'static str],
    nested: &'static [(&'static str, Vocabulary)],
    /// For a list, the most entries and what they are.
    pub limit: Option<(usize, &'static str)>,
}

macro_rules! keys {
    ($($plain:ident)* $(; $($key:ident: $nested:expr),*)?) => {
        Vocabulary { plain: &[$(stringify!($plain)),*], nested: &[$($((stringify!($key), $nested)),*)?], limit: None }
    };
}

const CURVE: Vocabulary = keys!(interp from to; keys: keys!(at value interp handles).up_to(limits::KEYS, "keys"));
const ATTRACTOR: Vocabulary = keys!(position strength falloff radii);
const COLLIDER: Vocabulary = keys!(shape position normal radius size bounce friction kill);

pub const FORCES: Vocabulary = keys! {
    gravity gravityDir drag radial vortex wind vortexAxis vortexFalloff turbulenceDrift orbit orbitAxis
    orbitSpiral;
    turbulence: keys!(amplitude scale),
    speedCurve: CURVE,
    bounds: keys!(min max),
    attractors: ATTRACTOR.up_to(limits::SOLIDS, "attractors"),
    colliders: COLLIDER.up_to(limits::SOLIDS, "colliders")
};

pub const LOOK: Vocabulary = keys! {
    rotation stretch sprite spriteGrid spriteCells spriteFps spriteRandom blend sizeSpread angle angleSpread
    rotationSpread aspect tumble twinkle twinkleRate intensity glow glowSize streakMs trailMs trailWidth plane;
    sizeCurve: CURVE,
    opacityCurve: CURVE,
    colorGradient: keys!(color at).up_to(limits::KEYS, "keys"),
    palette: keys!().up_to(limits::KEYS, "keys")
};

const EMITTER: Vocabulary = keys! {
    name shape position lifetimeMs lifetimeSpread speed speedSpread direction coneAngle seed outward even spin
    spinAxis pathSmooth;
    extent: keys!(radius size innerRadius radii arc normal axis),
    emission: keys!(mode rate startMs stopMs count atMs intervalMs repeat),
    path: keys!(atMs position).up_to(limits::KEYS, "keys"),
    forces: FORCES,
    particle: LOOK
};

pub const SYSTEM: Vocabulary = keys! {
    dimensions durationMs fps loop prewarm;
    field: keys!(width height depth),
    emitters: EMITTER.up_to(limits::EMITTERS, "emitters"),
    forces: FORCES,
    subEmitters: keys!(parent on emitter trigger inheritVelocity inheritColor probability maxCollisions)
        .up_to(limits::LINKS, "links")
};

/// The most operations in a log.
pub const OPERATIONS: usize = 100_000;

pub const LOG: Vocabulary = keys! {
    op emitter continues to before looping prewarm parent on trigger inheritVelocity inheritColor probability
    maxCollisions;
    def: EMITTER,
    forces: FORCES,
    particle: LOOK,
    collider: COLLIDER,
    attractor: ATTRACTOR,
    fields: keys!().up_to(limits::KEYS, "keys")
}
.up_to(OPERATIONS, "operations");

pub const CONFIG: Vocabulary = keys! {
    width height depth duration_ms fps loop background platform actions preview system;
    live: keys!(endpoint token)
};

impl Vocabulary {
    const fn up_to(self, limit: usize, what: &'static str) -> Self {
        Self { limit: Some((limit, what)), ..self }
    }

    pub fn get(&self, key: &str) -> Option<&'static Self> {
        if self.plain.contains(&key) {
            return Some(&keys!());
        }
        self.nested.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.plain.iter().copied().chain(self.nested.iter().map(|entry| entry.0))
    }

    /// Describes a key that is not one of these. `place` gives its pointer and line. None where any key may stand.
    pub(super) fn stranger(&self, key: &str, place: impl FnOnce() -> (String, usize)) -> Option<Stranger> {
        if self.keys().next().is_none() || key.contains('\\') {
            return None;
        }
        let meant = words::misspelt(key, self.keys());
        let advice = meant.map_or(String::new(), |meant| format!("; did you mean \"{meant}\"?"));
        let (pointer, line) = place();
        let fault = Fault { pointer, line: Some(line), message: format!("this key is unknown and is ignored{advice}") };
        Some(Stranger { fault, typo: meant.is_some() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;
    use std::collections::BTreeMap;

    fn properties<'a>(schema: &'a Value, found: &mut BTreeMap<&'a str, &'a Value>) {
        let branches = ["anyOf", "oneOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
        branches.chain(schema.get("items")).for_each(|inner| properties(inner, found));
        found.extend(schema["properties"].as_object().into_iter().flatten().map(|(key, inner)| (key.as_str(), inner)));
    }

    fn assert_same(vocabulary: &Vocabulary, schema: &Value) {
        let (mut found, mut keys) = (BTreeMap::new(), vocabulary.keys().collect::<Vec<_>>());
        properties(schema, &mut found);
        keys.sort();
        assert_eq!(keys, found.keys().copied().collect::<Vec<_>>());
        found.into_iter().for_each(|(key, inner)| assert_same(vocabulary.get(key).unwrap(), inner));
    }

    #[test]
    fn the_tables_hold_exactly_the_models_keys() {
        assert_same(&SYSTEM, &crate::json::system_schema());
        assert!(SYSTEM.get("subEmitters").unwrap().keys().all(|key| LOG.get(key).is_some()));
    }
}
