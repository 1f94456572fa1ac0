use super::Checker;
use crate::limits;
use crate::model::{Curve, Look};

impl Checker {
    pub fn look(&mut self, look: &Look) {
        self.curve("sizeCurve", &look.size_curve, f64::MAX);
        self.curve("opacityCurve", &look.opacity_curve, 1.0);
        self.list("colorGradient", look.color_gradient.as_deref().unwrap_or_default(), limits::KEYS, |check, stop| {
            check.leniently(|check| check.share("at", stop.at));
        });
        self.list("palette", look.palette.as_deref().unwrap_or_default(), limits::KEYS, |_, _| {});
        self.leniently(|check| check.not_negative("stretch", look.stretch));
        if let Some(sprite) = &look.sprite {
            self.name("sprite", sprite);
        }
        for (index, cells) in look.sprite_grid.into_iter().flatten().enumerate() {
            self.between(format_args!("spriteGrid/{index}"), f64::from(*cells), 1.0, 4096.0);
        }
        self.between("spriteCells", look.sprite_cells.map(|cells| f64::from(*cells)), 1.0, 4096.0 * 4096.0);
        for (key, value) in [
            ("rotation", look.rotation),
            ("angle", look.angle),
            ("angleSpread", look.angle_spread),
            ("rotationSpread", look.rotation_spread),
            ("tumble", look.tumble),
        ] {
            self.finite(key, value);
        }
        for (key, value) in [
            ("spriteFps", look.sprite_fps),
            ("aspect", look.aspect),
            ("twinkleRate", look.twinkle_rate),
            ("glowSize", look.glow_size),
            ("trailWidth", look.trail_width),
        ] {
            self.not_negative(key, value);
        }
        self.between("intensity", look.intensity, 0.0, 16.0);
        self.between("streakMs", look.streak_ms, 0.0, limits::TIME_MS);
        self.between("trailMs", look.trail_ms, 0.0, limits::TIME_MS);
        self.share("sizeSpread", look.size_spread);
        self.share("twinkle", look.twinkle);
        self.share("glow", look.glow);
    }

    pub(super) fn curve(&mut self, key: &str, curve: &Option<Curve>, highest: f64) {
        let Some(curve) = curve else { return };
        self.inside(key, |check| {
            check.leniently(|check| {
                check.between("from", curve.from, 0.0, highest);
                check.between("to", curve.to, 0.0, highest);
            });
            check.list("keys", &curve.keys, limits::KEYS, |check, key| {
                check.share("at", key.at);
                check.between("value", key.value, 0.0, highest);
                for (index, handle) in key.handles.into_iter().flatten().enumerate() {
                    let (low, high) = if index % 2 == 0 { (0.0, 1.0) } else { (-100.0, 100.0) };
                    check.between(format_args!("handles/{index}"), handle, low, high);
                }
            });
        });
    }
}
