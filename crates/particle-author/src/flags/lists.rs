//! Gradients, palettes, curve keys and paths in flags.

use super::values::{BadValue, Parsed, Point, malformed, number, point};
use particle_core::limits;
use particle_core::model::{Color, ColorStop, Interp, Key, Rim};

/// Places, each with its time in ms if one was given.
#[derive(Clone, Debug)]
pub struct PathKeys(pub Vec<(Point, Option<f64>)>);

/// Splits at separators outside brackets, and parses each item.
fn items<T>(text: &str, separators: &[char], parse: impl Fn(&str) -> Parsed<T>) -> Parsed<Vec<T>> {
    let mut inside = false;
    let ends_item = |c: char| {
        inside = c == '(' || inside && c != ')';
        !inside && separators.contains(&c)
    };
    let items: Vec<_> = text.split(ends_item).map(str::trim).filter(|item| !item.is_empty()).collect();
    match items.len() {
        0 => malformed("the list is empty"),
        count if count > limits::KEYS => {
            Err(BadValue::Refused(format!("holds {count} keys, over the limit of {}", limits::KEYS)))
        }
        _ => items.into_iter().map(parse).collect(),
    }
}

/// Splits `VALUE[@POSITION]`.
fn placed<T>(item: &str, parse: impl Fn(&str) -> Parsed<T>) -> Parsed<(T, Option<f64>)> {
    let (value, at) = item.split_once('@').map_or((item, None), |(value, at)| (value, Some(at)));
    Ok((parse(value)?, at.map(number).transpose()?))
}

/// Fills in missing positions: the ends are 0 and `end`, and the rest lie evenly between their neighbours.
fn spread(mut positions: Vec<Option<f64>>, end: f64) -> Vec<f64> {
    let mut filled = Vec::with_capacity(positions.len());
    let last = positions.len().saturating_sub(1);
    for (index, default) in [(0, 0.0), (last, end)] {
        positions.get_mut(index).map(|position| position.get_or_insert(default));
    }
    for (index, position) in positions.into_iter().enumerate() {
        let Some(position) = position else { continue };
        let before = filled.last().copied().unwrap_or(position);
        let steps = index + 1 - filled.len();
        filled.extend((1..steps).map(|step| before + (position - before) * step as f64 / steps as f64));
        filled.push(position);
    }
    filled
}

pub fn color(text: &str) -> Parsed<Color> {
    text.parse().or_else(|error| {
        let comma = if text.trim().parse::<u32>().is_ok() { "; write positions with a point, as in @0.5" } else { "" };
        malformed(format!("{error}{comma}"))
    })
}

/// `COLOR,WIDTH`.
pub fn rim(text: &str) -> Parsed<Rim> {
    match text.split_once(',') {
        Some((tint, width)) => Ok(Rim::new(color(tint)?, number(width)?)),
        None => malformed("it takes a colour and a width with a comma between them, as in \"#ff8020,0.1\""),
    }
}

pub fn gradient(text: &str) -> Parsed<Vec<ColorStop>> {
    let (colors, positions): (Vec<_>, _) = items(text, &[','], |item| placed(item, color))?.into_iter().unzip();
    let mut stops: Vec<_> =
        colors.into_iter().zip(spread(positions, 1.0)).map(|(color, at)| ColorStop { color, at }).collect();
    stops.sort_by(|a, b| a.at.total_cmp(&b.at));
    Ok(stops)
}

pub fn palette(text: &str) -> Parsed<Vec<Color>> {
    items(text, &[',', ' '], color)
}

/// `VALUE[@POSITION][:INTERPOLATION]`, with commas between.
pub fn keys(text: &str) -> Parsed<Vec<Key>> {
    let valued = |(mut key, value): (Key, f64)| {
        key.value = value;
        key
    };
    Ok(keys_of(text, number)?.into_iter().map(valued).collect())
}

/// The same, with each key's value beside it as `value` reads that.
pub fn keys_of<T>(text: &str, value: fn(&str) -> Parsed<T>) -> Parsed<Vec<(Key, T)>> {
    let (mut keys, positions): (Vec<_>, Vec<_>) = items(text, &[','], |item| key(item, value))?.into_iter().unzip();
    if positions.iter().any(Option::is_some) && positions.contains(&None) {
        return malformed("give every key a position, as in 0@0,2@0.2,0@1, or none; write decimals with a point");
    }
    keys.iter_mut().zip(spread(positions, 1.0)).for_each(|((key, _), at)| key.at = at);
    Ok(keys)
}

fn key<T>(item: &str, value: fn(&str) -> Parsed<T>) -> Parsed<((Key, T), Option<f64>)> {
    let (place, way) = item.split_once(':').map_or((item, ""), |(place, way)| (place, way.trim()));
    let mut key = Key::default();
    let (value, at) = placed(place, value)?;
    let name = match way.strip_prefix("bezier(").and_then(|rest| rest.strip_suffix(')')) {
        Some(handles) => {
            let handles = handles.split(',').map(number).collect::<Parsed<Vec<_>>>()?;
            key.handles = Some(handles.try_into().or_else(|_| malformed("bezier takes four numbers: x1,y1,x2,y2"))?);
            "bezier"
        }
        None => way,
    };
    if !name.is_empty() {
        let names = "constant, linear, bezier, ease-in, ease-out, ease-in-out or bezier(x1,y1,x2,y2)";
        let easing = serde_json::from_value::<Interp>(name.to_lowercase().into());
        key.interp = Some(easing.or_else(|_| malformed(format!("after a colon comes {names}")))?);
    }
    Ok(((key, value), at))
}

/// `X,Y[,Z][@MS]`, with spaces or semicolons between.
pub fn path<const AXES: usize>(text: &str) -> Parsed<PathKeys> {
    items(text, &[' ', ';', '\n', '\r'], |item| placed(item, point::<AXES>)).map(PathKeys)
}

impl PathKeys {
    /// Each key's time. Those not given are spread over the duration.
    pub fn times(&self, duration_ms: f64) -> Vec<f64> {
        spread(self.0.iter().map(|key| key.1).collect(), duration_ms)
    }
}
