use super::Checker;
use crate::limits;
use crate::model::{Attractor, Collider, Forces};

impl Checker {
    pub fn forces(&mut self, forces: &Forces) {
        self.finite("gravity", forces.gravity);
        self.vector("gravityDir", forces.gravity_dir);
        self.leniently(|check| check.not_negative("drag", forces.drag));
        self.finite("radial", forces.radial);
        self.finite("vortex", forces.vortex);
        self.finite("turbulence/amplitude", forces.turbulence.map(|noise| noise.amplitude));
        self.finite("turbulence/scale", forces.turbulence.map(|noise| noise.scale));
        self.vector("wind", forces.wind);
        self.vector("vortexAxis", forces.vortex_axis);
        self.not_negative("vortexFalloff", forces.vortex_falloff);
        self.finite("turbulenceDrift", forces.turbulence_drift);
        self.finite("orbit", forces.orbit);
        self.vector("orbitAxis", forces.orbit_axis);
        self.curve("speedCurve", &forces.speed_curve, 1000.0);
        if let Some(bounds) = forces.bounds {
            self.vector("bounds/min", bounds.min);
            self.vector("bounds/max", bounds.max);
            if bounds.min.iter().zip(bounds.max).any(|(&min, max)| min > max) {
                self.refuse("bounds", "the lowest corner must come first".into());
            }
        }
        self.list("attractors", forces.attractors.as_deref().unwrap_or_default(), limits::SOLIDS, Self::attractor);
        self.list("colliders", forces.colliders.as_deref().unwrap_or_default(), limits::SOLIDS, Self::collider);
    }

    pub fn attractor(&mut self, attractor: &Attractor) {
        self.vector("position", attractor.position);
        self.finite("strength", attractor.strength);
        self.extents("radii", attractor.radii);
    }

    pub fn collider(&mut self, collider: &Collider) {
        self.vector("position", collider.position);
        self.vector("normal", collider.normal);
        self.not_negative("radius", collider.radius);
        self.extents("size", collider.size);
        self.share("bounce", collider.bounce);
        self.share("friction", collider.friction);
    }
}
