//! Named values and repeats: `let NAME VALUE`, and `repeat NAME in VALUES` up to its `end`.
//!
//! Until a script has one of those, a `$` is plain text. The work is bounded, whatever the script asks for.

use crate::error::{Error, Result, bail, ensure};
use crate::transform::rounded;
use crate::words;
use particle_core::expr;
use std::collections::BTreeMap;

/// The most turns that all of a script's repeats take, and the deepest that they go one inside another.
const TURNS: usize = 10_000;
const DEPTH: usize = 8;
/// The most text that one word may come to, and all the lines that have been expanded.
const WORD_BYTES: usize = 1 << 16;
const SCRIPT_BYTES: usize = 1 << 24;
/// The most numbers that one sum can name.
const OPERANDS: usize = 32;

/// A command's first line and its words.
pub(super) type Line = (usize, Vec<String>);
/// An error, and the line that it is on.
pub(super) type Fault = (usize, Error);

#[derive(Default)]
pub(super) struct Expander {
    values: BTreeMap<String, String>,
    /// Whether there has been a `let` or a `repeat`.
    is_active: bool,
    turns: usize,
    bytes: usize,
    /// A repeat's lines, until its `end`.
    open: Vec<Line>,
    depth: usize,
}

fn keyword(words: &[String]) -> &str {
    words.first().map_or("", String::as_str)
}

/// How much deeper in repeats a line leads.
fn nesting(words: &[String]) -> isize {
    isize::from(keyword(words) == "repeat") - isize::from(keyword(words) == "end")
}

impl Expander {
    /// Takes the script's next line, and gives `add` each command that it completes.
    pub fn take(&mut self, line: Line, add: &mut dyn FnMut(Line) -> Result<()>) -> Result<(), Fault> {
        let number = line.0;
        self.depth = match self.depth.checked_add_signed(nesting(&line.1)) {
            None => return Err((number, Error::usage("end has no repeat to close; remove it"))),
            Some(depth) if depth > DEPTH => {
                return Err((number, Error::usage(format!("repeats may be at most {DEPTH} deep"))));
            }
            Some(depth) => depth,
        };
        self.open.push(line);
        if self.depth > 0 {
            return Ok(());
        }
        let lines = std::mem::take(&mut self.open);
        self.run(&lines, add)
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.open
            .first()
            .map_or(Ok(()), |line| Err((line.0, Error::usage("this repeat is never closed; add a line that says end"))))
    }

    /// Each repeat among the lines has its end there.
    fn run(&mut self, mut lines: &[Line], add: &mut dyn FnMut(Line) -> Result<()>) -> Result<(), Fault> {
        while let [(number, words), rest @ ..] = lines {
            let here = |error| (*number, error);
            self.is_active |= matches!(keyword(words), "let" | "repeat");
            let words = if self.is_active { self.expand_line(words).map_err(here)? } else { words.clone() };
            lines = rest;
            match keyword(&words) {
                "let" => self.define(&words[1..]).map_err(here)?,
                "repeat" => {
                    let (body, after) = split_at_end(rest);
                    let (name, values) = self.turns_of(&words[1..]).map_err(here)?;
                    for value in values {
                        self.values.insert(name.clone(), value);
                        self.run(body, add)?;
                    }
                    lines = after;
                }
                _ => add((*number, words)).map_err(here)?,
            }
        }
        Ok(())
    }

    fn define(&mut self, words: &[String]) -> Result<()> {
        let (name, value) = match words {
            [name, value] if value != "=" => (name.as_str(), value.as_str()),
            [name, equals, value] if equals == "=" => (name.as_str(), value.as_str()),
            [both] if let Some(parts) = both.split_once('=') => parts,
            _ => bail!(
                "let takes a name and one value, as in: let hot \"#ff8020\". Quote a value that has a # or a space"
            ),
        };
        self.values.insert(checked_name(name)?, value.into());
        Ok(())
    }

    /// A repeat's name, and its value in each turn.
    fn turns_of(&mut self, words: &[String]) -> Result<(String, Vec<String>)> {
        let (name, listed) = match words {
            [name, within, listed @ ..] if within == "in" && !listed.is_empty() => (name, listed),
            _ => bail!("repeat takes a name, in, and its values, as in: repeat i in 1..5. Quote a value that has a #"),
        };
        let mut values = Vec::new();
        for word in listed {
            let range =
                word.split_once("..").and_then(|(from, to)| from.parse::<i32>().ok().zip(to.parse::<i32>().ok()));
            match range {
                Some((from, to)) if from > to => bail!("{word} counts down; write {to}..{from}"),
                Some((from, to)) => values.extend((from..=to).take(TURNS + 1).map(|number| number.to_string())),
                None if word.contains("..") && word.chars().all(|c| c.is_ascii_digit() || ".-".contains(c)) => {
                    bail!(
                        "{word:?} is no range; write two whole numbers with no spaces, as in 1..5, and use $(i / 2) for halves"
                    )
                }
                None if listed.len() == 1 && word.contains(',') => {
                    bail!("{word:?} is only one value; put spaces between values, and not commas")
                }
                None => values.push(word.clone()),
            }
            ensure!(self.turns + values.len() <= TURNS, "a script's repeats may take at most {TURNS} turns in all");
        }
        self.turns += values.len();
        Ok((checked_name(name)?, values))
    }

    fn expand_line(&mut self, words: &[String]) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        let mut rest = words.iter();
        while let Some(word) = rest.next() {
            // A sum may have spaces, though it is not quoted.
            let mut word = word.clone();
            while word.contains("$(")
                && word.matches('(').count() > word.matches(')').count()
                && word.len() < WORD_BYTES
            {
                let Some(next) = rest.next() else { break };
                word = format!("{word} {next}");
            }
            let text = self.expand(&word)?;
            self.bytes += word.len().max(text.len()) + 1;
            ensure!(self.bytes <= SCRIPT_BYTES, "the script comes to over {} MiB of commands", SCRIPT_BYTES >> 20);
            expanded.push(text);
        }
        // No value can start or end a repeat, whose lines have been found already.
        let is_same_kind = keyword(&expanded) == keyword(words) || nesting(&expanded) == 0;
        ensure!(is_same_kind, "repeat and end must be written out");
        Ok(expanded)
    }

    fn expand(&self, word: &str) -> Result<String> {
        let mut text = String::new();
        let mut rest = word;
        while let Some((before, after)) = rest.split_once('$') {
            text += before;
            let (value, length) = match after.chars().next() {
                Some('$') => ("$".into(), 1),
                Some('(') => {
                    let Some(end) = closing_bracket(after) else { bail!("$( is never closed in {word:?}") };
                    (self.evaluate(&after[1..end])?, end + 1)
                }
                Some('{') => {
                    let Some((name, _)) = after[1..].split_once('}') else { bail!("${{ is never closed in {word:?}") };
                    (self.value_of(name)?.into(), name.len() + 2)
                }
                _ => {
                    let length = after.find(|c| !is_in_name(c)).unwrap_or(after.len());
                    (self.value_of(&after[..length])?.into(), length)
                }
            };
            text += &value;
            ensure!(text.len() <= WORD_BYTES, "a value comes to over {WORD_BYTES} bytes");
            rest = &after[length..];
        }
        Ok(text + rest)
    }

    fn value_of(&self, name: &str) -> Result<&str> {
        if let Some(value) = self.values.get(name) {
            return Ok(value);
        }
        let names = || self.values.keys().map(String::as_str);
        if let Some(start) = names().rfind(|known| name.starts_with(known)) {
            bail!("no value is named {name:?}; to put text after ${start}, write ${{{start}}}{}", &name[start.len()..]);
        }
        match words::nearest(name, names()) {
            Some(nearest) => bail!("no value is named {name:?}; did you mean ${nearest}?"),
            None => bail!("no value is named {name:?}; give it one with let, or write $$ for a plain $"),
        }
    }

    /// A sum is written as a binding's expression is, and its names may have their `$` or not.
    fn evaluate(&self, sum: &str) -> Result<String> {
        let sum = sum.replace('$', "");
        let mut names: Vec<_> = sum.split(|c| !is_in_name(c)).filter(|name| self.values.contains_key(*name)).collect();
        names.sort_unstable();
        names.dedup();
        ensure!(names.len() <= OPERANDS, "$({sum}) names over {OPERANDS} values");
        let number = |name: &&str| match self.values[*name].trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok([number; 3]),
            _ => bail!("$({sum}) needs numbers, and {name} is {:?}", self.values[*name]),
        };
        let numbers = names.iter().map(number).collect::<Result<Vec<_>>>()?;
        let checked = expr::parse(&sum, &names).and_then(|mut parsed| parsed.check_types(0).map(|()| parsed));
        let parsed = checked.map_err(|mistake| {
            Error::usage(format!(
                "in $({sum}), {}",
                mistake.to_string().replace("parameter", "value").replace("add-param", "let")
            ))
        })?;
        let is_constant = parsed.inputs() >> names.len() == 0;
        ensure!(is_constant && !parsed.is_vector, "$({sum}) must give one number, and cannot read the time; see bind");
        Ok((rounded(parsed.evaluate(&numbers, 0.0)[0], 7) + 0.0).to_string())
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn checked_name(name: &str) -> Result<String> {
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_in_name);
    ensure!(is_name, "{name:?} cannot name a value; use letters, digits and _, and start with a letter");
    Ok(name.into())
}

/// Of the bracket that `text` starts with.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'(') - isize::from(byte == b')');
        depth == 0
    })
}

/// The body of a repeat whose lines these start with, and the lines after its end.
fn split_at_end(lines: &[Line]) -> (&[Line], &[Line]) {
    let mut depth = 1;
    let end = lines.iter().position(|(_, words)| {
        depth += nesting(words);
        depth == 0
    });
    end.map_or((lines, &[]), |end| (&lines[..end], &lines[end + 1..]))
}
