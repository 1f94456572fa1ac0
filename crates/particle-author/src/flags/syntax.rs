//! How the value of a row's flag is read.

use super::lists::{self, PathKeys};
use super::sizes::Sizes;
use super::values::{self, BadValue, BoundsArg, GravityDir, Parsed, Point, malformed};
use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgMatches};
use particle_core::model::{Bounds, Curve, PathKey, System};
use particle_core::table::{Kind, Row, Spelling, Unit};
use serde_json::{Value, json};

/// A flag's value. Some mean a different thing in each field, so they wait for the effect.
#[derive(Clone, Debug)]
pub(super) enum Input {
    Json(Value),
    Point(Point),
    GravityDir(GravityDir),
    Bounds(BoundsArg),
    Path(PathKeys),
    Sizes(Sizes),
}

/// Gives an argument the parser for a value of this kind.
pub(super) fn parsing(arg: Arg, row: &Row, kind: Kind) -> Arg {
    fn json<T: serde::Serialize>(parse: impl Fn(&str) -> Parsed<T> + Clone + Send + Sync + 'static) -> ValueParser {
        ValueParser::new(move |text: &str| parse(text).map(|value| json!(value)))
    }
    let spelling = row.flag.map_or(Spelling::Plain, |flag| flag.spelling);
    let parser = match kind {
        Kind::Switch => {
            let arg = arg.num_args(0..=1).default_missing_value("true").hide_possible_values(true);
            return arg.value_parser(clap::value_parser!(bool));
        }
        Kind::Number if row.unit == Unit::Size => Sizes::one.into(),
        _ if row.unit == Unit::Size && kind.is_curve() => Sizes::keys.into(),
        Kind::Number if spelling == Spelling::Spread => json(|text| values::number(text).map(f64::abs)),
        Kind::Number => json(values::number),
        Kind::Whole(most) => json(move |text| values::whole_within(text, 0, most)),
        Kind::Text => ValueParser::string(),
        Kind::Color => json(lists::color),
        Kind::Choice(names) if matches!(spelling, Spelling::OrVector(_)) => {
            ValueParser::new(move |text: &str| word_or_direction(text, names()))
        }
        Kind::Choice(names) => PossibleValuesParser::new(names()).map(Value::String).into(),
        _ if row.unit == Unit::WorldDirection => values::gravity_dir::<3>.into(),
        _ if kind.is_vector() => values::point::<3>.into(),
        _ if kind.is_curve() => json(|text| lists::keys(text).map(Curve::keyed)),
        Kind::Array(Kind::Whole(_), 2) => json(values::sides),
        Kind::Array(_, length) => json(move |text| values::numbers(text, length)),
        Kind::List(Kind::Color) => json(lists::palette),
        Kind::List(Kind::Record(table)) if table.name == "ColorStop" => json(lists::gradient),
        Kind::List(Kind::Record(table)) if table.name == "PathKey" => lists::path::<3>.into(),
        Kind::Record(table) if table.name == "Bounds" => values::bounds::<3>.into(),
        Kind::Record(table) if table.name == "Rim" => json(lists::rim),
        Kind::Record(table) => json(move |text| {
            let numbers = values::numbers(text, table.rows.len())?;
            Ok(Value::from_iter(table.rows.iter().map(|row| row.key).zip(numbers)))
        }),
        Kind::List(_) => json(|_| malformed::<()>("a list of this kind cannot be typed")),
    };
    match spelling {
        Spelling::Implied(value) => arg.num_args(0..=1).default_missing_value(value).allow_negative_numbers(true),
        _ => arg,
    }
    .value_parser(parser)
}

/// The last of `words` is the one that a direction stands for, and is not typed.
fn word_or_direction(text: &str, words: &[&str]) -> Parsed<Input> {
    let typed = &words[..words.len() - 1];
    if typed.contains(&text) {
        return Ok(Input::Json(text.into()));
    } else if !text.contains(',') {
        return malformed(format!("it takes {} or a direction, such as 0,1,0", typed.join(", ")));
    }
    match values::point::<3>(text)? {
        point if point.direction() == [0.0; 3] => Err(BadValue::Refused("must have a length, such as 0,1,0".into())),
        point => Ok(Input::Point(point)),
    }
}

impl Input {
    /// The value of a flag, if it was given.
    pub fn of(matches: &ArgMatches, flag: &str) -> Option<Self> {
        fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, flag: &str) -> Option<T> {
            matches.try_get_one(flag).ok()?.cloned()
        }
        matches.value_source(flag)?;
        (get(matches, flag).map(Self::Json))
            .or_else(|| get(matches, flag))
            .or_else(|| get::<bool>(matches, flag).map(|on| Self::Json(on.into())))
            .or_else(|| get::<String>(matches, flag).map(|name| Self::Json(name.into())))
            .or_else(|| get(matches, flag).map(Self::Point))
            .or_else(|| get(matches, flag).map(Self::GravityDir))
            .or_else(|| get(matches, flag).map(Self::Bounds))
            .or_else(|| get(matches, flag).map(Self::Path))
            .or_else(|| get(matches, flag).map(Self::Sizes))
    }

    /// What it means for a row in this effect. Null leaves the field unset.
    pub fn resolve(&self, row: &Row, system: &System) -> Value {
        let extents = system.extents();
        let middle = extents[2] / 2.0;
        match self {
            Self::Json(value) => value.clone(),
            Self::Sizes(sizes) => sizes.resolve(system),
            Self::Point(_) if let Kind::Choice(words) = row.kind => json!(words().last()),
            Self::Point(point) => json!(point.or(match row.unit {
                Unit::PURE => 1.0,
                Unit::Point => middle,
                Unit::Extents => point.x,
                _ => 0.0,
            })),
            Self::GravityDir(direction) => json!(direction.0.map(Point::direction)),
            Self::Bounds(BoundsArg(Some([low, high]))) => json!(Bounds { min: low.or(0.0), max: high.or(extents[2]) }),
            Self::Bounds(BoundsArg(None)) => json!(Bounds { min: [0.0; 3], max: extents }),
            Self::Path(keys) => {
                let times = keys.times(f64::from(*system.duration_ms));
                let key = |((point, _), at_ms): (&(Point, _), f64)| PathKey { at_ms, position: point.or(middle) };
                let mut path: Vec<_> = keys.0.iter().zip(times).map(key).collect();
                path.sort_by(|a, b| a.at_ms.total_cmp(&b.at_ms));
                json!(path)
            }
        }
    }
}
