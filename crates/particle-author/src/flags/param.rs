//! `--param` and `--sweep`, which give a parameter values for one run.

use super::{LEAST_LIKELY_MS, number, point};
use crate::error::{Error, Result, Warning, bail, ensure};
use crate::words;
use particle_core::model::{Color, Param, System};
use particle_core::{Effect, ParamValue};

/// The rows of a sweep that is given no values, and the most that it may be given.
const USUAL_ROWS: u8 = 5;
const MOST_ROWS: usize = 8;

/// `NAME`, or `NAME=VALUES`. What the values may be depends on the effect.
#[derive(Clone, Debug)]
pub struct ParamArg {
    name: String,
    values: Option<String>,
}

impl std::str::FromStr for ParamArg {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, values) = text.split_once('=').map_or((text, None), |(name, values)| (name, Some(values)));
        Ok(Self { name: name.trim().into(), values: values.map(|values| values.trim().into()) })
    }
}

impl std::fmt::Display for ParamArg {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}={}", self.name, self.values.as_deref().unwrap_or_default())
    }
}

impl ParamArg {
    /// The effect with each of these `--param` flags applied.
    pub fn apply_all(args: &[Self], effect: &Effect, warnings: &mut Vec<Warning>) -> Result<Effect> {
        let mut effect = effect.clone();
        for (index, arg) in args.iter().enumerate() {
            if args[..index].iter().any(|earlier| earlier.name == arg.name) {
                return Err(Error::usage(format!("--param gives {0} twice; for keys, write {0}=0@0,1@800", arg.name)));
            }
            effect = arg.apply(&effect, warnings).map_err(|error| error.within("--param"))?;
        }
        Ok(effect)
    }

    fn apply(&self, effect: &Effect, warnings: &mut Vec<Warning>) -> Result<Effect> {
        let system = effect.system();
        let param = self.param(system)?;
        let Some(text) = self.values.as_deref().filter(|text| !text.is_empty()) else {
            return Err(Error::usage(format!("give it a value, as in {}={}", self.name, example(param, system))));
        };
        let mut keys = Vec::new();
        let mut rest = text;
        while let Some((value, after)) = rest.split_once('@') {
            let (ms, after) = after.trim_start().split_once(is_separator).unwrap_or((after, ""));
            let ms = number(ms).map_err(|cause| Error::usage(format!("the time of a key, in ms: {cause}")))?;
            keys.push((ms, read(value, param, system, warnings)?));
            rest = after.trim_start_matches(is_separator);
        }
        match rest {
            "" => {}
            _ if keys.is_empty() => keys.push((0.0, read(rest, param, system, warnings)?)),
            _ => return Err(Error::usage(format!("{rest:?} has no time; each key is VALUE@MS"))),
        }
        if let Some((ms, _)) = keys.iter().find(|(ms, _)| *ms > f64::from(*system.duration_ms)) {
            let message = format!("--param has a key at {ms} ms, but the duration is {}", system.duration_ms);
            warnings.push(Warning::new("past-the-end", message));
        }
        let last_ms = keys.iter().map(|key| key.0).fold(0.0, f64::max);
        if last_ms > 0.0 && last_ms < LEAST_LIKELY_MS {
            warnings.push(Warning::new("units", format!("the keys of --param end at {last_ms} ms; a second is 1000")));
        }
        with_keys(effect, &self.name, &keys)
    }

    /// For `--sweep`: the effect at each value, with a label.
    pub fn sweep(&self, effect: &Effect, warnings: &mut Vec<Warning>) -> Result<Vec<(String, Effect)>> {
        let row = |value: ParamValue| {
            let label = format!("{} = {}", self.name, spell(value, self.param(effect.system())?, effect.system()));
            Ok((label, with_keys(effect, &self.name, &[(0.0, value)])?))
        };
        let values = self.swept_values(effect.system(), warnings).map_err(|error| error.within("--sweep"))?;
        values.into_iter().map(row).collect()
    }

    fn swept_values(&self, system: &System, warnings: &mut Vec<Warning>) -> Result<Vec<ParamValue>> {
        let param = self.param(system)?;
        let Some(text) = &self.values else {
            let Some([low, high]) = param.span() else {
                let [first, second] = [default_of(param), another(param)].map(|value| spell(value, param, system));
                bail!("{0} has no range, so list its values, as in \"{0}={first} {second}\"", self.name);
            };
            let value = |row: u8| ParamValue::Number(low + (high - low) * f64::from(row) / f64::from(USUAL_ROWS - 1));
            return Ok((0..USUAL_ROWS).map(value).collect());
        };
        let has_commas = param.point.or(param.vector).is_some();
        let items = text.split(|c: char| is_separator(c) && !(c == ',' && has_commas)).filter(|item| !item.is_empty());
        let values: Vec<_> = items.map(|item| read(item, param, system, warnings)).collect::<Result<_>>()?;
        ensure!((1..=MOST_ROWS).contains(&values.len()), "it takes 1 to {MOST_ROWS} values, not {}", values.len());
        Ok(values)
    }

    fn param<'a>(&self, system: &'a System) -> Result<&'a Param> {
        let Some(param) = system.param(&self.name) else { bail!("{}", words::unknown_param(&self.name, system)) };
        ensure!(param.expr.is_none(), "{} is derived from others, so give those instead", self.name);
        Ok(param)
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

fn with_keys(effect: &Effect, name: &str, keys: &[(f64, ParamValue)]) -> Result<Effect> {
    effect.with_param(name, keys).map_err(|error| Error::usage(error.to_string()))
}

/// One value of a parameter, within its range.
fn read(text: &str, param: &Param, system: &System, warnings: &mut Vec<Warning>) -> Result<ParamValue> {
    let text = text.trim();
    let bad = |cause: &dyn std::fmt::Display| {
        Error::usage(format!("{} takes a value such as {}, not {text:?}: {cause}", param.name, example(param, system)))
    };
    if param.color.is_some() {
        return text.parse::<Color>().map(ParamValue::from).map_err(|cause| bad(&cause));
    }
    if let Some(default) = param.point.or(param.vector) {
        let parsed = if system.is_planar() { point::<2>(text) } else { point::<3>(text) };
        return parsed.map(|point| point.or(default[2]).into()).map_err(|cause| bad(&cause));
    }
    let given = number(text).map_err(|cause| bad(&cause))?;
    let within = given.max(param.min.unwrap_or(given)).min(param.max.unwrap_or(f64::MAX));
    if within != given {
        warnings.push(Warning::new(
            "clamped",
            format!("{given} is outside the range of {}, so it is {within}", param.name),
        ));
    }
    Ok(within.into())
}

fn spell(value: ParamValue, param: &Param, system: &System) -> String {
    match value {
        ParamValue::Vector(rgb) if param.color.is_some() => Color(rgb.map(|it| (it * 255.0).round() as u8)).to_string(),
        ParamValue::Vector(vector) => words::point(vector, system.is_planar()).replace([' ', '(', ')'], ""),
        ParamValue::Number(number) => words::number(number),
        _ => String::new(),
    }
}

/// Its default, as it would be typed.
fn example(param: &Param, system: &System) -> String {
    spell(default_of(param), param, system)
}

fn default_of(param: &Param) -> ParamValue {
    let vector = param.point.or(param.vector).map(ParamValue::from).or(param.color.map(ParamValue::from));
    vector.unwrap_or(param.default.unwrap_or_default().into())
}

/// A value that is not its default, for an example.
fn another(param: &Param) -> ParamValue {
    match default_of(param) {
        ParamValue::Vector(rgb) if param.color.is_some() => rgb.map(|channel| 1.0 - channel).into(),
        ParamValue::Vector([x, y, z]) => [x, y + 10.0, z].into(),
        ParamValue::Number(number) => (number + if param.max.is_some() { -1.0 } else { 1.0 }).into(),
        other => other,
    }
}
