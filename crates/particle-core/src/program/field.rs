//! The field that a binding writes to.

use crate::expr::{Expr, Interval, Mistake, Value};
use crate::model::{Color, ColorStop, Curve, Emitter, Extent, Interp, Look};
use crate::table::{FieldType, Rule, Slot};

/// The pointers of what holds numbers or colours but cannot be bound, each with the reason and the way round it.
pub const UNBINDABLE: [(&str, &str); 9] = [
    ("/seed", "it keys the random draws; a game gives each play its own seed"),
    ("/extent/sweep", "the picture's pixels are put in that order once"),
    ("/particle/ringThickness", "it chooses a sprite, and those are made once; bind size"),
    ("/particle/spriteGrid", "it describes the picture; bind sprite-cells or sprite-fps"),
    ("/particle/sizeCurve/", "a curve is tabulated once; bind size, which multiplies it"),
    ("/particle/opacityCurve/", "a curve is tabulated once; bind opacity, which multiplies it"),
    ("/particle/colorGradient/", "a gradient is tabulated once; bind color, which multiplies it"),
    ("/particle/trailGradient", "a gradient is tabulated once; bind color, which multiplies it"),
    ("/material/layer", "hosts fix the drawing order once; copy the emitter, and bind each one's opacity"),
];

/// Why the field at a pointer cannot be bound, if it is such a one.
pub fn unbindable(pointer: &str) -> Option<&'static str> {
    let listed = UNBINDABLE.iter().find(|(start, _)| pointer.starts_with(start)).map(|entry| entry.1);
    let is_in_curve = pointer.contains("Curve") && Gain::at(pointer).is_none();
    let is_path_time = pointer.starts_with("/path/") && pointer.ends_with("/atMs");
    listed
        .or(is_in_curve.then_some("a curve is tabulated once; only size, opacity and color multiply theirs"))
        .or(is_path_time.then_some("a path's keys are put in order once; bind their places"))
}

/// A curve that a binding multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the look's")]
pub enum Gain {
    Size,
    Opacity,
    Color,
}

impl Gain {
    /// Each, with its pointer.
    pub const ALL: [(Self, &str); 3] = [
        (Self::Size, "/particle/sizeCurve"),
        (Self::Opacity, "/particle/opacityCurve"),
        (Self::Color, "/particle/colorGradient"),
    ];

    /// The one at a pointer.
    pub fn at(pointer: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == pointer).map(|entry| entry.0)
    }

    /// Multiplies the curve itself.
    pub(crate) fn multiply(self, look: &mut Look, by: Value) {
        let (curve, highest) = match self {
            Self::Size => (&mut look.size_curve, 1e30),
            Self::Opacity => (&mut look.opacity_curve, 1.0),
            Self::Color => {
                let stops = look.color_gradient.get_or_insert_default();
                stops.extend(stops.is_empty().then_some(ColorStop { color: Color([255; 3]), at: 0.0 }));
                let channels = stops.iter_mut().flat_map(|stop| stop.color.0.iter_mut().zip(by));
                return channels.for_each(|(channel, factor)| *channel = (f64::from(*channel) * factor + 0.5) as u8);
            }
        };
        let Curve { from, to, keys, .. } = curve.get_or_insert(Curve::new(Interp::Linear, 1.0, 1.0));
        let values = keys.iter_mut().map(|key| &mut key.value).chain([from, to]);
        values.for_each(|value| *value = (*value * by[0]).min(highest));
    }
}

/// The part of a compiled emitter that must be worked out again when a field changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Launch = 1,
    Motion = 2,
    Look = 4,
    /// Both of a beam's ends shape it, and the first is also where it is born.
    Beam = 5,
}

#[derive(Clone)]
pub(crate) enum Target {
    Gain(Gain),
    Field(Vec<String>, Part),
    /// A shape's radius, and its inner radius as a fraction of that, which it keeps.
    HollowRadius(f64),
}

/// What a field takes.
pub(super) struct Form {
    numbers: usize,
    is_color: bool,
    pub limits: Interval,
}

impl Target {
    /// Or else why the pointer leads to nothing that can be bound.
    pub(super) fn find(emitter: &mut Emitter, pointer: &str) -> Result<(Self, Form), String> {
        if let Some(gain) = Gain::at(pointer) {
            let is_color = gain == Gain::Color;
            let limits = Interval::between(0.0, if is_color { 1.0 } else { 1e6 });
            return Ok((Self::Gain(gain), Form { numbers: if is_color { 3 } else { 1 }, is_color, limits }));
        }
        if let Some(reason) = unbindable(pointer) {
            return Err(format!("cannot be bound: {reason}"));
        }
        let path: Vec<String> = pointer.split('/').skip(1).take(8).map(String::from).collect();
        let Some((slot, rule)) = emitter.slot(&path, Rule::ANY).filter(|_| pointer.starts_with('/')) else {
            return Err("must point to a number, a vector or a colour that is in the file, such as /speed".into());
        };
        let is_color = matches!(slot, Slot::Color(_));
        let [low, high] = if is_color { [0.0, 1.0] } else { rule.range.unwrap_or([f64::MIN, f64::MAX]) };
        let low = if matches!(slot, Slot::Count(_)) { low.max(0.0) } else { low };
        let form = Form { numbers: slot.len(), is_color, limits: Interval::between(low.max(-1e9), high.min(1e9)) };

        let is_inner_bound = emitter.bindings.iter().any(|binding| binding.field == "/extent/innerRadius");
        let target = match (path[0].as_str(), &emitter.extent) {
            (_, &Extent { radius, inner_radius: Some(inner), .. })
                if pointer == "/extent/radius" && !is_inner_bound =>
            {
                Self::HollowRadius(if inner < radius { inner / radius } else { 1.0 })
            }
            ("forces", _) => Self::Field(path, Part::Motion),
            ("particle" | "material" | "light", _) => Self::Field(path, Part::Look),
            ("beam", _) => Self::Field(path, Part::Beam),
            _ => Self::Field(path, Part::Launch),
        };
        Ok((target, form))
    }

    /// Its keys and indices. A gain has none.
    pub fn path(&self) -> &[String] {
        if let Self::Field(path, _) = self { path } else { &[] }
    }

    /// Changes the emitter, and says what that outdates. A gain is not in the emitter, and changes nothing.
    pub fn write(&self, emitter: &mut Emitter, value: Value) -> Option<Part> {
        match self {
            Self::Gain(_) => None,
            Self::Field(path, part) => {
                emitter.slot(path, Rule::ANY).map(|(slot, _)| slot.write(value)).and(Some(*part))
            }
            Self::HollowRadius(inner) => {
                emitter.extent.radius = value[0];
                emitter.extent.inner_radius = Some(value[0] * inner);
                Some(Part::Launch)
            }
        }
    }
}

impl Form {
    /// A colour may be a number, which is a grey.
    pub fn accept(&self, expr: Expr) -> Result<Expr, Mistake> {
        let message = match (self.numbers, expr.is_vector) {
            (1, true) => "the field is a number, but this gives a vector or a colour; take its .x, or its length()",
            (2.., false) if !self.is_color => "the field is a vector, but this gives a number; write it as (x, y)",
            _ => return Ok(expr),
        };
        Err(Mistake { column: 1, message: message.into() })
    }
}
