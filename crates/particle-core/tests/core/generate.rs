//! Generates legal systems that use every feature.

use particle_core::model::System;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

type Json = BoxedStrategy<Value>;

/// Whether magnitudes are those of real effects, or run from the smallest legal to the largest.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Ordinary,
    Extreme,
}

/// An object whose fields before the `;` are always there, and whose others are there a third of the time.
macro_rules! object {
    ($($key:literal: $value:expr),*; $($optional:literal: $maybe:expr),* $(,)?) => {
        object(vec![$(($key, $value),)* $(($optional, prop_oneof![2 => Just(Value::Null), 1 => $maybe].boxed()),)*])
    };
}

fn object(fields: Vec<(&'static str, Json)>) -> Json {
    let (keys, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    values.prop_map(move |values| keys.iter().copied().zip(values).filter(|field| !field.1.is_null()).collect()).boxed()
}

fn one_of(choices: Value) -> Json {
    select(choices.as_array().unwrap().clone()).boxed()
}

fn list(item: Json, lengths: std::ops::RangeInclusive<usize>) -> Json {
    vec(item, lengths).prop_map(Value::from).boxed()
}

/// Often an end of the range or a whole number, where ties and zeros hide faults.
fn number(low: f64, high: f64) -> Json {
    prop_oneof![4 => low..high, 3 => (low..high).prop_map(move |x| x.round().max(low)), 1 => select(vec![low, high])]
        .prop_map(Value::from)
        .boxed()
}

fn whole(low: u32, high: u32) -> Json {
    (low..=high).prop_map(Value::from).boxed()
}

fn unit() -> Json {
    number(0.0, 1.0)
}

fn yes() -> Json {
    one_of(json!([true]))
}

fn color() -> Json {
    one_of(json!(["#000000", "#ff8800", "#20c0ff", "#ffffff"]))
}

fn mesh() -> Json {
    one_of(json!(["cube", "cone", "rock", "shard", "fx/crate.glb"]))
}

fn interp() -> Json {
    one_of(json!(["constant", "linear", "bezier", "ease-in", "ease-out", "ease-in-out"]))
}

fn curve(value: Json) -> Json {
    let handles = one_of(json!([[0, 0, 0, 0], [1, -3, 0, 4], [0.2, 0.9, 0.3, 1]]));
    let key = object!("at": unit(), "value": value.clone(); "interp": interp(), "handles": handles);
    object!("interp": interp(), "from": value.clone(), "to": value; "keys": list(key, 1..=4))
}

impl Values {
    fn or_extreme(self, ordinary: Json, extremes: Value) -> Json {
        if self == Self::Ordinary { ordinary } else { prop_oneof![ordinary, one_of(extremes)].boxed() }
    }

    fn size(self, most: f64) -> Json {
        self.or_extreme(number(0.0, most), json!([0, 1e-300, 1e-40, 1e-19, 1e-7, 1e7, 3e38]))
    }

    fn signed(self, most: f64) -> Json {
        self.or_extreme(number(-most, most), json!([0, -0.0, 1e-40, -1e-19, 1e7, 3e38, -3e38]))
    }

    fn vector(self) -> Json {
        list(self.signed(6.0), 3..=3)
    }

    fn extents(self) -> Json {
        list(self.size(6.0), 3..=3)
    }

    fn forces(self) -> Json {
        let attractor = object!("position": self.vector(), "strength": self.signed(60.0);
            "falloff": one_of(json!(["inverse-square"])), "radii": self.extents());
        let collider = object!("shape": one_of(json!(["plane", "sphere", "box"])), "position": self.vector();
            "normal": self.vector(), "radius": self.size(4.0), "size": self.extents(), "bounce": unit(),
            "friction": unit(), "kill": yes(), "particleRadius": number(0.0, 4.0), "spinDamping": unit());
        object!(;
            "gravity": self.signed(80.0), "gravityDir": self.vector(), "drag": self.size(40.0), "wind": self.vector(),
            "radial": self.signed(50.0), "vortex": self.signed(50.0), "vortexAxis": self.vector(),
            "vortexFalloff": self.size(9.0), "orbit": self.signed(700.0), "orbitAxis": self.vector(),
            "orbitSpiral": yes(), "dragSpread": unit(),
            "sway": object!("amplitude": self.size(6.0), "frequency": self.size(5.0);),
            "turbulence": object!("amplitude": self.signed(90.0), "scale": self.size(2.0);),
            "turbulenceDrift": self.signed(3.0), "speedCurve": curve(self.or_extreme(number(0.0, 3.0), json!([1000]))),
            "bounds": one_of(json!([{"min": [-9, -7, -9], "max": [9, 8, 9]}, {"min": [-40, -9, -40], "max": [40, 40, 40]}])),
            "attractors": list(attractor, 1..=2), "colliders": list(collider, 1..=3),
        )
    }

    fn look(self) -> Json {
        object!(;
            "sizeCurve": curve(self.size(3.0)), "opacityCurve": curve(unit()), "sizeSpread": unit(),
            "colorGradient": list(object!("color": color(), "at": unit();), 0..=3), "palette": list(color(), 0..=3),
            "rotation": self.signed(400.0), "rotationSpread": self.signed(90.0), "angle": self.signed(180.0),
            "angleSpread": self.signed(180.0), "stretch": self.size(4.0), "streakMs": number(0.0, 200.0),
            "sprite": one_of(json!(["star", "fx/puff"])), "spriteGrid": list(whole(1, 5), 2..=2),
            "spriteFps": self.size(60.0), "spriteRandom": yes(), "blend": one_of(json!(["additive", "alpha"])),
            "aspect": self.size(3.0), "tumble": self.signed(700.0), "twinkle": unit(), "twinkleRate": self.size(20.0),
            "intensity": number(0.0, 16.0), "glow": unit(), "glowSize": self.size(5.0), "trailMs": number(0.0, 600.0),
            "trailWidth": self.size(2.0), "plane": one_of(json!(["xz", "xy", "yz"])),
            "trailSprite": one_of(json!(["flame"])), "trailOnly": yes(), "strip": yes(), "stripPinned": yes(),
            "ringThickness": number(0.01, 1.0), "mesh": mesh(), "meshExtents": list(unit(), 3..=3),
            "scale3d": list(self.or_extreme(number(0.0, 3.0), json!([1e-300, 1000])), 3..=3), "spin3d": self.signed(700.0),
            "face": one_of(json!(["velocity", "outward", "direction"])), "faceDirection": self.vector(),
            "trailWidthCurve": curve(self.or_extreme(number(0.0, 2.0), json!([1000]))),
            "trailOpacityCurve": curve(unit()), "trailGradient": list(object!("color": color(), "at": unit();), 0..=3),
        )
    }

    fn material(self) -> Json {
        let repeats = |low: f64| list(self.or_extreme(number(low, 4.0), json!([0, 1e-300, 1000])), 2..=2);
        object!(;
            "erodeCurve": curve(unit()), "erodeMap": one_of(json!(["cells", "fx/map"])), "erodeSoftness": unit(),
            "erodeEdge": object!("color": color(), "width": unit();), "erodeSweep": list(number(-1.0, 1.0), 2..=2),
            "erodeTile": repeats(0.0), "erodeScroll": repeats(-4.0), "scroll": repeats(-4.0), "tile": repeats(0.0),
            "ramp": list(object!("color": color(), "at": unit();), 0..=8), "rampSteps": yes(), "cutoff": unit(),
            "filter": one_of(json!(["nearest", "linear"])), "cellBlend": yes(), "additive": unit(),
            "warp": object!("amount": number(0.0, 0.5), "speed": number(-4.0, 4.0);), "layer": number(-2.0, 2.0),
            "lit": unit(), "fresnel": number(0.0, 32.0), "soft": self.size(4.0),
        )
    }

    fn light(self) -> Json {
        object!("radius": self.size(20.0);
            "intensity": number(0.0, 100.0), "intensityCurve": curve(number(0.0, 3.0)), "color": color(),
            "flicker": unit(), "flickerRate": number(0.0, 30.0), "max": whole(1, 8))
    }

    fn beam(self) -> Json {
        object!("from": self.vector(), "to": self.vector(), "width": self.size(2.0);
            "bend": self.vector(), "toSpread": self.size(4.0), "jitter": self.size(3.0),
            "rejitterMs": number(1.0, 200.0), "forks": whole(0, 16))
    }

    fn emitter(self) -> Json {
        let mode = |name: &str| one_of(json!([name]));
        let emission = prop_oneof![
            object!("mode": mode("rate"), "rate": self.or_extreme(number(0.0, 40.0), json!([1e-300, 1e6]));
                "startMs": number(0.0, 200.0), "stopMs": number(201.0, 900.0)),
            object!("mode": mode("burst"), "count": self.or_extreme(whole(0, 6), json!([u32::MAX])), "atMs": number(0.0, 300.0);
                "intervalMs": number(40.0, 400.0)),
            object!("mode": mode("burst"), "count": whole(1, 4), "atMs": number(0.0, 300.0),
                "intervalMs": number(1.0, 200.0), "repeat": whole(1, 4);),
        ];
        let extent = object!("radius": self.or_extreme(number(1.0, 5.0), json!([3e38])), "size": self.extents();
            "innerRadius": unit(), "radii": self.extents(), "arc": list(self.signed(400.0), 2..=2),
            "normal": self.vector(), "axis": self.vector(), "imageColor": yes(), "sweep": list(self.signed(1.0), 2..=2),
            "image": one_of(json!(["1x1:/w==", "3x1:AID/", "1x2:/wAAgAD/AP8="])),
            "mesh": one_of(json!(["cube", "rock", "3x1:AAAAAAAA/38AAAAAAAAAAP9/AAABAAIA"])),
            "meshFrom": one_of(json!(["surface", "volume", "vertices"])));
        object!(
            "shape": one_of(json!(["point", "disc", "sphere", "cone", "box", "edge"])), "position": self.vector(),
            "extent": extent, "emission": emission.boxed(), "speed": self.signed(40.0), "direction": self.vector(),
            "lifetimeMs": self.or_extreme(number(0.0, 700.0), json!([600_000])), "forces": self.forces(),
            "particle": self.look();
            "lifetimeSpread": number(-300.0, 300.0), "speedSpread": self.signed(20.0), "coneAngle": self.signed(400.0),
            "seed": whole(0, u32::MAX), "outward": yes(), "even": yes(),
            "spin": self.signed(700.0), "spinAxis": self.vector(),
            "path": list(object!("atMs": self.size(900.0), "position": self.vector();), 1..=4), "pathSmooth": yes(),
            "material": self.material(), "beam": prop_oneof![Just(Value::Null), self.beam()].boxed(),
            "light": self.light(),
        )
    }

    pub fn systems(self) -> BoxedStrategy<System> {
        let link = object!("parent": one_of(json!(["0", "0", "1", "2"])), "emitter": one_of(json!(["1", "1", "2", "3"])),
            "on": one_of(json!(["death", "step"]));
            "trigger": one_of(json!(["birth", "collision", "collision"])), "inheritVelocity": self.signed(2.0),
            "inheritColor": yes(), "inheritSize": yes(), "inheritAngle": yes(),
            "probability": unit(), "maxCollisions": whole(1, 4),
            "place": one_of(json!(["along", "start", "end"])));
        let side = self.or_extreme(whole(1, 128), json!([u32::MAX]));
        let system = object!(
            "dimensions": whole(2, 3), "field": object!("width": side.clone(), "height": side.clone(); "depth": side),
            "durationMs": self.or_extreme(whole(100, 1200), json!([1, 17, 600_000])), "fps": whole(1, 240),
            "loop": one_of(json!([false, true])), "emitters": list(self.emitter(), 1..=4), "subEmitters": list(link, 0..=4);
            "prewarm": yes(), "forces": self.forces(),
        );
        let named = |mut system: Value| {
            for (index, emitter) in system["emitters"].as_array_mut().unwrap().iter_mut().enumerate() {
                emitter["name"] = index.to_string().into();
            }
            System::from_json(&system.to_string()).unwrap()
        };
        system.prop_map(named).boxed()
    }
}
