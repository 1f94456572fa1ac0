use super::{Kind, Rule, Unit};

/// All that the tools know about one field. [`row`] starts one, and the methods refine it.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Its JSON key.
    pub key: &'static str,
    /// Its type.
    pub kind: Kind,
    /// Whether its type has a value that means "not set".
    pub optional: bool,
    /// What it measures.
    pub unit: Unit,
    /// The least of each number in it.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Whether players accept a value that is out of range, as games already rely on.
    pub clamped: bool,
    /// For a list, the most entries and what they are called.
    pub limit: Option<(usize, &'static str)>,
    /// What its absence means.
    pub fallback: Option<Fallback>,
    /// The key beside it without which it does nothing.
    pub needs: Option<&'static str>,
    /// The values of the `shape` beside it, or around it, for which it does something, where `mesh` is a sphere
    /// that holds one. None stands for all.
    pub shapes: &'static [&'static str],
    /// Whether it means something only in 3D.
    pub spatial: bool,
    /// Whether players of the base vocabulary know it.
    pub base: bool,
    /// How it is typed. None if it has no flag, or one that its command declares.
    pub flag: Option<Flag>,
    /// A clause that describes it. `{}` is the next number in it and `{%}` the same as a percentage; a switch has
    /// `on|off`. Empty where its wording depends on other fields.
    pub phrase: &'static str,
}

/// The value that an absent field stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fallback {
    /// For a curve, this throughout.
    Number(f64),
    /// This vector.
    Vector([f64; 3]),
}

/// A group of flags in the help: its place among the groups, and its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading(pub u8, pub &'static str);

/// A field on the command line. In the texts, `{a|b}` is `a` in 2D and `b` in 3D.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Its name, if that is not the key in kebab case, less any `Ms`.
    pub name: Option<&'static str>,
    /// Another name that is accepted.
    pub alias: Option<&'static str>,
    /// Its group in the help.
    pub heading: Heading,
    /// What the help calls its value.
    pub value_name: &'static str,
    /// Its help. Unless this gives a `[default: …]`, the row's fallback is added.
    pub help: &'static str,
    /// The form of its value, beyond what its kind implies.
    pub spelling: Spelling,
}

/// How a flag's value is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    /// As its kind implies.
    Plain,
    /// A ± whose sign is ignored.
    Spread,
    /// The value may be left out, and is then this.
    Implied(&'static str),
    /// A flag for each of x, y and z, after the flag's name as a prefix, with these helps.
    Components([&'static str; 3]),
    /// A curve that has `-from`, `-to` and `-curve` flags besides its `-keys`.
    Ends,
    /// A choice whose last word is typed as a vector, which goes in the field with this key.
    OrVector(&'static str),
}

/// Starts a row. There is no other way to, so a field with no unit does not compile.
pub const fn row(unit: Unit) -> Row {
    Row {
        key: "",
        kind: Kind::Number,
        optional: false,
        unit,
        min: f64::MIN,
        max: f64::MAX,
        clamped: false,
        limit: None,
        fallback: None,
        needs: None,
        shapes: &[],
        spatial: false,
        base: false,
        flag: None,
        phrase: "",
    }
}

#[allow(missing_docs, reason = "each sets the field that it is named after")]
impl Row {
    /// Fills in what the field's declaration says. A key that was already given is kept.
    pub const fn declared(self, key: &'static str, kind: Kind, optional: bool) -> Self {
        let has_parts = kind.table().is_some() && !kind.is_curve();
        assert!(has_parts == matches!(self.unit, Unit::Parts), "objects, and only they, have the unit Parts");
        let needs_vector = matches!(self.unit, Unit::Point | Unit::Direction | Unit::WorldDirection | Unit::Extents);
        assert!(kind.is_vector() || !needs_vector, "this unit is for a vector");
        assert!(kind.holds_colors() == matches!(self.unit, Unit::Color), "colours, and only they, have the unit Color");
        Self { key: if self.key.is_empty() { key } else { self.key }, kind, optional, ..self }
    }

    pub const fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub const fn between(self, min: f64, max: f64) -> Self {
        Self { min, max, ..self }
    }

    pub const fn not_negative(self) -> Self {
        self.between(0.0, f64::MAX)
    }

    pub const fn fraction(self) -> Self {
        self.between(0.0, 1.0)
    }

    pub const fn clamped(self) -> Self {
        Self { clamped: true, ..self }
    }

    pub const fn up_to(self, limit: usize, what: &'static str) -> Self {
        Self { limit: Some((limit, what)), ..self }
    }

    pub const fn or(self, number: f64) -> Self {
        Self { fallback: Some(Fallback::Number(number)), ..self }
    }

    pub const fn or_vector(self, vector: [f64; 3]) -> Self {
        Self { fallback: Some(Fallback::Vector(vector)), ..self }
    }

    pub const fn needs(self, key: &'static str) -> Self {
        Self { needs: Some(key), ..self }
    }

    pub const fn shapes(self, shapes: &'static [&'static str]) -> Self {
        Self { shapes, ..self }
    }

    pub const fn spatial(self) -> Self {
        Self { spatial: true, ..self }
    }

    pub const fn base(self) -> Self {
        Self { base: true, ..self }
    }

    pub const fn says(self, phrase: &'static str) -> Self {
        Self { phrase, ..self }
    }

    pub const fn flag(self, heading: Heading, value_name: &'static str, help: &'static str) -> Self {
        let flag = Flag { name: None, alias: None, heading, value_name, help, spelling: Spelling::Plain };
        Self { flag: Some(flag), ..self }
    }

    /// Gives a vector a flag for each component.
    pub const fn flags(self, heading: Heading, prefix: &'static str, helps: [&'static str; 3]) -> Self {
        self.flag(heading, "UNITS", "").named(prefix).spelt(Spelling::Components(helps))
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { flag: Some(Flag { name: Some(name), ..self.flag.unwrap() }), ..self }
    }

    pub const fn alias(self, alias: &'static str) -> Self {
        Self { flag: Some(Flag { alias: Some(alias), ..self.flag.unwrap() }), ..self }
    }

    pub const fn spelt(self, spelling: Spelling) -> Self {
        Self { flag: Some(Flag { spelling, ..self.flag.unwrap() }), ..self }
    }
}

impl Row {
    /// Whether it does something for this shape.
    pub fn suits(&self, shape: &str) -> bool {
        self.shapes.is_empty() || self.shapes.contains(&shape)
    }

    /// The number that its absence stands for.
    pub fn fallback_number(&self) -> Option<f64> {
        if let Some(Fallback::Number(number)) = self.fallback { Some(number) } else { None }
    }

    /// The part that checks read. They take it at compile time, so that games do not carry the rows' texts.
    pub(crate) const fn rule(self) -> Rule {
        Rule {
            range: if matches!(self.unit, Unit::OfCurve | Unit::Parts) { None } else { Some([self.min, self.max]) },
            clamped: self.clamped,
            limit: if let Some((limit, _)) = self.limit { limit } else { usize::MAX },
        }
    }
}
