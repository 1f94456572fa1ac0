//! The flags of a record of the field table.

use super::syntax::{Input, parsing};
use super::tailor::SPATIAL;
use super::values::Point;
use crate::error::Result;
use crate::words::{curve_name, flag_name};
use clap::{Arg, ArgMatches, Command};
use particle_core::model::{Curve, System};
use particle_core::table::{Fallback, Flag, Kind, Record, Row, Spelling, Table, Unit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::marker::PhantomData;

/// Parts of an emitter whose flags belong to commands of their own.
const OWN_COMMANDS: [&str; 5] = ["forces", "particle", "material", "beam", "light"];

/// One flag, and where its value goes.
struct Slot {
    name: String,
    /// The key of the object that holds the row, if that is not the record itself.
    parent: Option<&'static str>,
    row: &'static Row,
    flag: Flag,
    part: Part,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    Component(usize),
    /// This key of a curve.
    OfCurve(&'static str),
}

/// The flags of a record that were given. `S` chooses those that a command offers.
pub struct Fields<T, S = All> {
    given: Vec<(Slot, Input)>,
    record: PhantomData<(T, S)>,
}

/// Some of a record's fields.
pub trait Selection {
    /// Whether it has the field with this key, and so all that is inside that.
    fn has(key: &str) -> bool;
}

pub struct All;

impl Selection for All {
    fn has(_: &str) -> bool {
        true
    }
}

/// In the order of the help.
fn slots<S: Selection>(table: &Table) -> Vec<Slot> {
    let mut slots = Vec::new();
    collect(table, None, &mut slots);
    slots.retain(|slot| S::has(slot.outer_key()));
    slots.sort_by_key(|slot| slot.flag.heading);
    slots
}

/// Whether a record has this flag, which is given with its dashes.
pub(super) fn has_flag<T: Record>(flag: &str) -> bool {
    slots::<All>(T::TABLE).iter().any(|slot| Some(slot.name.as_str()) == flag.strip_prefix("--"))
}

fn collect(table: &Table, parent: Option<&'static str>, slots: &mut Vec<Slot>) {
    for row in table.rows {
        let Some(flag) = row.flag else {
            match row.kind {
                Kind::Record(inner) if !OWN_COMMANDS.contains(&row.key) => collect(inner, Some(row.key), slots),
                _ => {}
            }
            continue;
        };
        let mut add = |name: String, part: Part| slots.push(Slot { name, parent, row, flag, part });
        if let Spelling::Components(_) = flag.spelling {
            for (axis, letter) in ["x", "y", "z"].iter().enumerate() {
                add(flag_name(row) + letter, Part::Component(axis));
            }
            continue;
        }
        if flag.spelling == Spelling::Ends {
            for (ending, key) in [("from", "from"), ("to", "to"), ("curve", "interp")] {
                add(format!("{}-{ending}", curve_name(row)), Part::OfCurve(key));
            }
        }
        add(flag_name(row), Part::Whole);
    }
}

impl Slot {
    /// The key of the record's own field that it is in.
    fn outer_key(&self) -> &'static str {
        self.parent.unwrap_or(self.row.key)
    }

    fn arg(&self) -> Arg {
        let Self { row, flag, part, .. } = *self;
        let (value_name, kind) = match part {
            Part::Whole => (flag.value_name, row.kind),
            Part::Component(axis) if row.unit == Unit::Direction => (["X", "Y", "Z"][axis], Kind::Number),
            Part::Component(_) => (flag.value_name, Kind::Number),
            Part::OfCurve("interp") => ("CURVE", Curve::TABLE.rows[0].kind),
            Part::OfCurve("from") => ("A", Kind::Number),
            Part::OfCurve(_) => ("B", Kind::Number),
        };
        let mut arg = Arg::new(self.name.clone()).long(self.name.clone()).value_name(value_name);
        if part == Part::Whole && flag.spelling == Spelling::Ends {
            arg = arg.conflicts_with_all(["from", "to", "curve"].map(|ending| format!("{}-{ending}", curve_name(row))));
        }
        let marker = if row.spatial || part == Part::Component(2) { SPATIAL } else { "" };
        let arg = arg.help(format!("{marker}{}", self.help())).help_heading(flag.heading.1).aliases(flag.alias);
        let is_in_help = matches!(kind, Kind::Choice(names) if names().iter().all(|name| flag.help.contains(name)));
        parsing(arg.hide_possible_values(is_in_help || part == Part::OfCurve("interp")), row, kind)
    }

    fn help(&self) -> String {
        let curve = || curve_name(self.row);
        let range =
            if self.row.max < f64::MAX { format!(", {} to {}", self.row.min, self.row.max) } else { String::new() };
        let (help, default) = match (self.part, self.flag.spelling, self.row.fallback) {
            (Part::OfCurve("from"), ..) => (format!("The {} at birth{range}", curve()), "as it was, else 1".into()),
            (Part::OfCurve("to"), ..) => (format!("The {} at death", curve()), "as it was, else 0".into()),
            (Part::OfCurve(_), ..) => ("The way between them; see Curves".into(), "as it was, else linear".into()),
            (Part::Component(axis), Spelling::Components(helps), Some(Fallback::Vector(vector)))
                if !helps[0].contains("[default") =>
            {
                (helps[axis].into(), vector[axis].to_string())
            }
            (Part::Component(axis), Spelling::Components(helps), _) => return helps[axis].into(),
            (_, spelling, _) if spelling == Spelling::Ends || self.flag.help.contains("[default") => {
                return self.flag.help.into();
            }
            (.., Some(Fallback::Number(number))) => (self.flag.help.into(), number.to_string()),
            (.., Some(Fallback::Vector([x, y, z]))) => (self.flag.help.into(), format!("{{{x},{y}|{x},{y},{z}}}")),
            _ if matches!(self.row.kind, Kind::Switch) => (self.flag.help.into(), "false".into()),
            _ => return self.flag.help.into(),
        };
        format!("{help} [default: {default}]")
    }
}

impl<T: Record, S: Selection> clap::Args for Fields<T, S> {
    fn augment_args(command: Command) -> Command {
        command.args(slots::<S>(T::TABLE).iter().map(Slot::arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Record, S: Selection> clap::FromArgMatches for Fields<T, S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            slots::<S>(T::TABLE).into_iter().filter_map(|slot| Input::of(matches, &slot.name).map(|it| (slot, it)));
        let mut given: Vec<_> = given.collect();
        // A long script holds many of these.
        given.shrink_to_fit();
        Ok(Self { given, record: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|fields| *self = fields)
    }
}

impl<T: Record + Serialize + DeserializeOwned, S> Fields<T, S> {
    fn input(&self, flag: &str) -> Option<&Input> {
        debug_assert!(slots::<All>(T::TABLE).iter().any(|slot| slot.name == flag), "there is no --{flag}");
        self.given.iter().find(|(slot, _)| slot.name == flag).map(|(_, input)| input)
    }

    /// Whether the flag with this name, less its dashes, was given.
    pub fn has(&self, flag: &str) -> bool {
        self.input(flag).is_some()
    }

    pub fn has_any(&self, flags: &[&str]) -> bool {
        flags.iter().any(|flag| self.has(flag))
    }

    /// The value of a flag that takes a number, a switch or a word.
    pub fn get<V: DeserializeOwned>(&self, flag: &str) -> Option<V> {
        let Input::Json(value) = self.input(flag)? else { return None };
        V::deserialize(value).ok()
    }

    /// Gives a flag that was given another value.
    pub fn replace(&mut self, flag: &str, value: Value) {
        if let Some((_, input)) = self.given.iter_mut().find(|(slot, _)| slot.name == flag) {
            *input = Input::Json(value);
        }
    }

    /// Whether any size was given in field units.
    pub fn has_sizes_in_units(&self) -> bool {
        self.given.iter().any(|(_, input)| matches!(input, Input::Sizes(sizes) if sizes.has_units()))
    }

    pub fn number(&self, flag: &str) -> Option<f64> {
        self.get(flag)
    }

    pub fn point(&self, flag: &str) -> Option<Point> {
        if let Input::Point(point) = self.input(flag)? { Some(*point) } else { None }
    }

    /// The name and the row of each flag that was given, less any switch that was turned off.
    pub fn in_use(&self) -> impl Iterator<Item = (&str, &'static Row)> {
        let given = self.given.iter().filter(|(_, input)| !matches!(input, Input::Json(Value::Bool(false))));
        given.map(|(slot, _)| (slot.name.as_str(), slot.row))
    }

    /// The name of each flag that was given, and that is in none of the record's fields with these keys.
    pub fn outside(&self, keys: &[&str]) -> impl Iterator<Item = &str> {
        self.given.iter().filter(|(slot, _)| !keys.contains(&slot.outer_key())).map(|(slot, _)| slot.name.as_str())
    }

    /// The curves of which only an end or the easing was given. [`write`](Self::write) changes those in place, so the
    /// record must hold them.
    pub fn partial_curves(&self) -> Vec<&'static Row> {
        let partial = self.given.iter().filter(|(slot, _)| matches!(slot.part, Part::OfCurve(_)));
        let mut rows: Vec<_> = partial.map(|(slot, _)| slot.row).collect();
        rows.dedup_by_key(|row| row.key);
        rows
    }

    /// Sets the fields whose flags were given.
    pub fn write(&self, record: &mut T, system: &System) -> Result<()> {
        let mut document = serde_json::to_value(&*record)?;
        for (slot, input) in &self.given {
            let object = slot.parent.into_iter().fold(&mut document, |document, key| &mut document[key]);
            if let (Spelling::OrVector(key), Input::Point(direction)) = (slot.flag.spelling, input) {
                object[key] = json!(direction.direction());
            }
            let field = &mut object[slot.row.key];
            if let (Part::Component(_), Value::Null, Some(Fallback::Vector(vector))) =
                (slot.part, &field, slot.row.fallback)
            {
                *field = json!(vector);
            }
            let target = match slot.part {
                Part::Whole => field,
                Part::Component(axis) => &mut field[axis],
                Part::OfCurve(key) => &mut field[key],
            };
            *target = input.resolve(slot.row, system);
        }
        *record = serde_json::from_value(document)?;
        Ok(())
    }
}
