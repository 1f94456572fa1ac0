use super::Checker;
use crate::limits;
use crate::model::{Emission, Emitter, Extent};

impl Checker {
    pub fn emitter(&mut self, emitter: &Emitter) {
        self.name("name", &emitter.name);
        self.vector("position", emitter.position);
        self.inside("extent", |check| check.extent(&emitter.extent));
        self.inside("emission", |check| check.emission(emitter.emission));
        self.between("lifetimeMs", emitter.lifetime_ms, 0.0, limits::TIME_MS);
        self.between("lifetimeSpread", emitter.lifetime_spread, -limits::TIME_MS, limits::TIME_MS);
        self.finite("speed", emitter.speed);
        self.finite("speedSpread", emitter.speed_spread);
        self.vector("direction", emitter.direction);
        self.finite("coneAngle", emitter.cone_angle);
        self.finite("spin", emitter.spin);
        self.vector("spinAxis", emitter.spin_axis);
        self.list("path", &emitter.path, limits::KEYS, |check, key| {
            check.not_negative("atMs", key.at_ms);
            check.vector("position", key.position);
        });
        self.inside("forces", |check| check.forces(&emitter.forces));
        self.inside("particle", |check| check.look(&emitter.particle));
    }

    fn extent(&mut self, extent: &Extent) {
        self.not_negative("radius", extent.radius);
        self.extents("size", extent.size);
        self.between("innerRadius", extent.inner_radius, 0.0, extent.radius.max(0.0));
        self.extents("radii", extent.radii);
        self.vector("arc", extent.arc);
        self.vector("normal", extent.normal);
        self.vector("axis", extent.axis);
    }

    fn emission(&mut self, emission: Emission) {
        match emission {
            Emission::Rate { rate, start_ms, stop_ms } => {
                self.between("rate", rate, 0.0, limits::RATE);
                self.not_negative("startMs", start_ms);
                self.finite("stopMs", stop_ms);
                let start = start_ms.unwrap_or(0.0);
                if let Some(stop) = stop_ms.filter(|&stop| stop <= start) {
                    self.refuse("stopMs", format!("must be after the start at {start} ms, not {stop}"));
                }
            }
            Emission::Burst { at_ms, interval_ms, repeat, .. } => {
                self.not_negative("atMs", at_ms);
                self.between("intervalMs", interval_ms, 1.0, limits::TIME_MS);
                self.between("repeat", repeat.map(|times| f64::from(*times)), 1.0, f64::from(u32::MAX));
                if repeat.is_some() && interval_ms.is_none() {
                    self.refuse("repeat", "needs an interval between the firings".into());
                }
            }
        }
    }
}
