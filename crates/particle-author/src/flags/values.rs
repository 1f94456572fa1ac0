//! Numbers and vectors in flags.

use particle_core::limits;
use particle_core::model::Vector;

/// How a vector flag shows its value.
pub const XYZ: &str = "{X,Y|X,Y,Z}";

#[derive(Debug, thiserror::Error)]
pub enum BadValue {
    /// It is not of the form that the flag takes.
    #[error("{0}")]
    Malformed(String),
    /// It is well formed but not allowed. The text follows the flag's name.
    #[error("{0}")]
    Refused(String),
}

pub(super) type Parsed<T> = Result<T, BadValue>;

pub(super) fn malformed<T>(message: impl Into<String>) -> Parsed<T> {
    Err(BadValue::Malformed(message.into()))
}

pub fn number(text: &str) -> Parsed<f64> {
    let text = text.trim();
    match text.parse::<f64>() {
        Ok(value) if (value as f32).is_finite() => Ok(value + 0.0),
        Ok(_) => Err(BadValue::Refused(format!("must be a finite number within ±3.4e38, not {text}"))),
        Err(_) if text.replacen(',', ".", 1).parse::<f64>().is_ok() => {
            malformed("write decimals with a point, as in 1.5, and thousands with no separator")
        }
        Err(_) if text.starts_with('$') => {
            malformed("a $ is expanded only in a script, and only after its first let or repeat")
        }
        Err(_) if text.starts_with("--") => malformed("its number is missing"),
        Err(_) if text.starts_with(['−', '–']) => malformed("that dash is not a minus sign; type a plain -"),
        Err(_) if text.trim_end_matches(char::is_alphabetic).trim().parse::<f64>().is_ok() => {
            let seconds = text.strip_suffix('s').and_then(|seconds| seconds.trim().parse::<f64>().ok());
            let advice = seconds
                .map_or(" and lengths in field units".into(), |seconds| format!(", so write {}", seconds * 1000.0));
            malformed(format!("leave out the unit; times are in ms{advice}"))
        }
        Err(_) => malformed(format!("{text:?} is not a number")),
    }
}

pub fn not_negative(text: &str) -> Parsed<f64> {
    let value = number(text)?;
    if value < 0.0 { Err(BadValue::Refused(format!("must be 0 or more, not {value}"))) } else { Ok(value) }
}

pub(super) fn whole_within(text: &str, low: u64, high: u64) -> Parsed<u64> {
    let exact = text.trim().parse().or_else(|_| match number(text)? {
        value if value < 0.0 => Err(BadValue::Refused(format!("must be {low} or more, not {value}"))),
        value if value.fract() != 0.0 => malformed("it takes a whole number"),
        value => Ok(value as u128),
    })?;
    let within = u64::try_from(exact).ok().filter(|exact| (low..=high).contains(exact));
    within.ok_or_else(|| BadValue::Refused(format!("must be within the limits of {low} to {high}, not {exact}")))
}

pub fn whole<const LOW: u32, const HIGH: u32>(text: &str) -> Parsed<u32> {
    whole_within(text, LOW.into(), HIGH.into()).map(|value| value as u32)
}

pub fn count(text: &str) -> Parsed<u32> {
    whole::<0, { u32::MAX }>(text)
}

/// A seed that a game can pass as a JavaScript number.
pub fn play_seed(text: &str) -> Parsed<u64> {
    whole_within(text, 0, limits::SEED)
}

pub(super) fn numbers(text: &str, count: usize) -> Parsed<Vec<f64>> {
    if text.split(',').count() != count {
        let how_many =
            if count == 2 { "two numbers with a comma".into() } else { format!("{count} numbers with commas") };
        return malformed(format!("it takes {how_many} between them, and decimals with a point"));
    }
    text.split(',').map(number).collect()
}

/// `AxB`, or one number for both.
pub fn sides(text: &str) -> Parsed<[u32; 2]> {
    let (first, second) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok([whole::<1, 4096>(first)?, whole::<1, 4096>(second)?])
}

/// A vector whose z may be left out.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub z: Option<f64>,
}

impl Point {
    pub fn or(self, z: f64) -> Vector {
        [self.x, self.y, self.z.unwrap_or(z)]
    }

    pub fn direction(self) -> Vector {
        self.or(0.0)
    }
}

/// Takes at most `AXES` components.
pub fn point<const AXES: usize>(text: &str) -> Parsed<Point> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok(Point { x: number(x)?, y: number(y)?, z: None }),
        [x, y, z] if AXES == 3 => Ok(Point { x: number(x)?, y: number(y)?, z: Some(number(z)?) }),
        [_, _, _] => Err(BadValue::Refused("takes X,Y with no third component; particle-2d is planar".into())),
        [name] if name.starts_with(char::is_alphabetic) => malformed(format!(
            "it takes {}; to follow a parameter, give that and then use bind",
            &"X,Y,Z"[..AXES * 2 - 1]
        )),
        _ => malformed(format!("it takes {}, with no spaces and decimals with a point", &"X,Y,Z"[..AXES * 2 - 1])),
    }
}

/// None records no direction.
#[derive(Clone, Copy, Debug)]
pub struct GravityDir(pub Option<Point>);

pub fn gravity_dir<const AXES: usize>(text: &str) -> Parsed<GravityDir> {
    (text != "none").then(|| point::<AXES>(text)).transpose().map(GravityDir)
}

/// Two corners, or none for the field's.
#[derive(Clone, Copy, Debug)]
pub struct BoundsArg(pub Option<[Point; 2]>);

pub fn bounds<const AXES: usize>(text: &str) -> Parsed<BoundsArg> {
    match text.split_once(':') {
        Some((low, high)) => Ok(BoundsArg(Some([point::<AXES>(low)?, point::<AXES>(high)?]))),
        None if text == "field" => Ok(BoundsArg(None)),
        None => malformed("it takes the word field, or two corners with a colon between them"),
    }
}
