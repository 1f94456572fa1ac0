//! `add-param` and `remove-param`.

use crate::draft::Draft;
use crate::error::{Error, ErrorKind, Result, bail, ensure};
use crate::flags::{self, number};
use crate::{formula, words};
use particle_core::expr::Mistake;
use particle_core::model::{Color, Param, System};
use particle_core::ops::{ApplyError, Operation};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Type {
    Number,
    Point,
    Vector,
    Color,
}

#[derive(clap::Args)]
pub struct Add {
    /// What expressions and games call it: letters, digits and _. Declaring a name again replaces that parameter
    #[arg(long)]
    name: String,
    /// A point is a place in the field, which a game gives in its own world. A vector, such as a wind, is taken as
    /// it is given
    #[arg(long = "type", value_name = "TYPE", default_value = "number")]
    kind: Type,
    /// Its value until a game sets it: a number, {X,Y|X,Y,Z} or "#rrggbb" [default: --min or 0; the field's centre;
    /// zero; white]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    default: Option<String>,
    /// The least that a number can be [default: no limit]
    #[arg(long, value_name = "N", value_parser = number)]
    min: Option<f64>,
    /// The greatest. The budget is worked out for the whole range [default: no limit]
    #[arg(long, value_name = "N", value_parser = number)]
    max: Option<f64>,
    /// Instead, derive it from other parameters and the time; bind --help describes expressions
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true, conflicts_with_all = ["kind", "default"])]
    expr: Option<String>,
}

#[derive(clap::Args)]
pub struct Remove {
    /// The parameter to remove
    #[arg(long)]
    name: String,
}

impl Add {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let param = self.param(draft)?;
        let old = draft.system.param(&self.name);
        let replaces = old.is_some();
        let limits = old.map_or([None; 2], |old| [old.min, old.max]);
        let operation = Operation::add_param(param);
        let mut trial = draft.system.clone();
        if let Err(ApplyError::Expression(problem)) = trial.apply(&operation) {
            let index = trial.params.iter().position(|it| it.name == self.name).unwrap_or(trial.params.len());
            return Err(match self.expr.filter(|_| problem.pointer == format!("/params/{index}/expr")) {
                Some(text) => mistake("--expr", &text, &problem.message),
                None => {
                    let user = place_of(&problem.pointer, &trial);
                    let message = format!("with {} of this type, {user} would be wrong {}", self.name, problem.message);
                    Error::new(ErrorKind::Refused, message)
                }
            });
        }
        draft.record(operation)?;
        draft.said.extend(replaces.then(|| "it replaces the parameter of that name, and keeps its bindings".into()));
        for (flag, old, new) in [("--min", limits[0], self.min), ("--max", limits[1], self.max)] {
            if let Some(old) = old.filter(|_| new.is_none()) {
                let message =
                    format!("{} no longer has {flag} {}; give it again to keep it", self.name, words::number(old));
                draft.warn("no-range", message);
            }
        }
        super::bind::check_literals(draft)
    }

    fn param(&self, draft: &Draft) -> Result<Param> {
        let mut param = Param::default();
        param.name.clone_from(&self.name);
        param.min = self.min;
        param.max = self.max;
        let text = self.default.as_deref();
        let vector = |text: &str| {
            let parsed = if draft.dimensions.is_planar() { flags::point::<2>(text) } else { flags::point::<3>(text) };
            parsed.map_err(|error| bad_default(text, error))
        };
        match self.kind {
            _ if self.expr.is_some() => param.expr.clone_from(&self.expr),
            Type::Number => {
                let given = text.map(|text| number(text).map_err(|error| bad_number(text, error))).transpose()?;
                param.default = given.or(self.min).or(Some(self.max.unwrap_or(0.0).min(0.0)));
            }
            Type::Point => {
                let centre = draft.centre();
                param.point = Some(text.map(vector).transpose()?.map_or(centre, |point| point.or(centre[2])));
            }
            Type::Vector => param.vector = Some(text.map(vector).transpose()?.map_or([0.0; 3], |it| it.direction())),
            Type::Color => {
                let color = |text: &str| text.parse().map_err(|error| bad_default(text, error));
                param.color = Some(text.map_or(Ok(Color([255; 3])), color)?);
            }
        }
        Ok(param)
    }
}

fn bad_default(text: &str, cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("--default {text:?}: {cause}"))
}

fn bad_number(text: &str, cause: impl std::fmt::Display) -> Error {
    let error = bad_default(text, cause);
    match text {
        _ if text.starts_with('#') => error.advising("For a colour, add --type color"),
        _ if text.contains(',') => error.advising("For a place, add --type point"),
        _ => error,
    }
}

impl Remove {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let System { params, .. } = &draft.system;
        let Some(index) = params.iter().position(|param| param.name == self.name) else {
            bail!("{}", words::unknown_param(&self.name, &draft.system));
        };
        let derived =
            params.iter().filter(|it| it.expr.as_ref().is_some_and(|text| formula::reads(text, params, index)));
        let bound = formula::bindings(&draft.system).filter(|(_, binding)| formula::reads(&binding.to, params, index));
        let users: Vec<_> = (derived.map(|param| format!("the parameter {}", param.name)))
            .chain(bound.map(|(owner, binding)| words::field_of(owner, &binding.field)))
            .collect();
        let cure = "first take those away with unbind and remove-param";
        ensure!(users.is_empty(), "{} is read by {}; {cure}", self.name, words::some(&users));
        draft.record(Operation::remove_param(self.name))
    }
}

/// Names the parameter or the binding that a pointer leads into.
fn place_of(pointer: &str, system: &System) -> String {
    let steps: Vec<_> = pointer.split('/').collect();
    let index = |step: usize| steps.get(step)?.parse::<usize>().ok();
    let name = || match *steps.get(1)? {
        "params" => Some(format!("the parameter {}", system.params.get(index(2)?)?.name)),
        "bindings" => Some(words::field_of(None, &system.bindings.get(index(2)?)?.field)),
        _ => {
            let emitter = system.emitters.get(index(2)?)?;
            Some(words::field_of(Some(&emitter.name), &emitter.bindings.get(index(4)?)?.field))
        }
    };
    name().unwrap_or(pointer.into())
}

/// Refuses the expression that a flag gave. If the core's message names a column, a caret stands under it.
pub(super) fn mistake(flag: &str, text: &str, message: &str) -> Error {
    const SHOWN: usize = 50;
    let error = Error::new(ErrorKind::Refused, format!("{flag} {message}"));
    let Some(column) = Mistake::column_in(message) else { return error };
    let start = column.saturating_sub(SHOWN + 1);
    let blank = |letter: char| if letter.is_control() { ' ' } else { letter };
    let line = String::from_iter(text.chars().skip(start).take(2 * SHOWN).map(blank));
    let is_lost_colour = text.trim().is_empty();
    let error = error.advising(&format!("  {line}\n  {:>width$}", '^', width = column - start));
    if is_lost_colour { error.advising("An unquoted # starts a comment, so quote the expression") } else { error }
}
