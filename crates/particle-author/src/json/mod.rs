//! JSON files, read within limits and with every fault placed by line and path.

mod scan;
mod schema;
mod shape;
mod syntax;
pub mod vocabulary;

pub use scan::Step;
pub use schema::schema;
pub use shape::{conform, system_schema};

use crate::error::{Error, Fault, Result, Warning};
use crate::files;
use particle_core::table::Row;
use scan::LineCounter;
use serde::de::DeserializeOwned;
use std::collections::{HashMap, HashSet};
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

const DEPTH: usize = 64;
/// Serde holds a tagged object in memory whole, unknown keys and all. This bounds the values in the emissions.
const BUFFERED: usize = 1_000_000;
/// Unknown keys beyond this many are not examined.
const UNKNOWN_KEYS: usize = 200;

/// A key that readers skip.
pub struct UnknownKey {
    pub fault: Fault,
    /// Whether it looks like a known key.
    pub typo: bool,
}

/// The text of a JSON file.
#[derive(Clone)]
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    /// None if there is no such file.
    pub fn open(path: &Path) -> Result<Option<Self>, Fault> {
        let text = match files::read_bytes(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(error.to_string()),
            Ok(bytes) => files::decode(bytes).map_err(|error| error.to_string()),
        };
        let text = text.map_err(|error| Fault::new("", format!("cannot be read: {error}")))?;
        Ok(Some(Self { path: path.into(), text }))
    }

    /// Checks the limits before anything is built from the text, and finds unknown keys. `visit` sees each value's
    /// path and offset.
    pub fn survey(&self, root: &'static Row, mut visit: impl FnMut(&[Step], usize)) -> Result<Vec<UnknownKey>, Fault> {
        let mut unknown_keys = Vec::new();
        // The row of the value at each depth of the path, if it has one.
        let mut known = [Some(root); DEPTH + 1];
        let mut buffered = 0;
        let mut counter = LineCounter::default();
        let excess = scan::scan(&self.text, |path, offset| {
            let depth = path.len();
            if depth == DEPTH && matches!(self.text.as_bytes()[offset], b'[' | b'{') {
                let message = format!("is nested deeper than the limit of {DEPTH} levels");
                return Break(self.fault_at(scan::pointer(&path[..3]), offset, message));
            }
            let (Some(step), above) = (path.last(), &path[..depth.saturating_sub(1)]) else { return Continue(()) };
            buffered += usize::from(path.get(2) == Some(&Step::Key("emission")));
            if buffered > BUFFERED {
                let message = format!("holds more than the limit of {BUFFERED} values; remove its unknown keys");
                return Break(self.fault_at(scan::pointer(&path[..3]), offset, message));
            }
            let parent = known[depth - 1];
            known[depth] = match (*step, parent) {
                (_, None) => None,
                (Step::Index(index), Some(list)) => match list.limit.filter(|&(limit, _)| index >= limit) {
                    Some((limit, what)) => {
                        let message = format!("holds more than the limit of {limit} {what}");
                        return Break(self.fault_at(scan::pointer(above), offset, message));
                    }
                    None => parent,
                },
                (Step::Key(key), Some(object)) => object.kind.table().and_then(|table| {
                    let row = table.row(key);
                    if row.is_none() && unknown_keys.len() < UNKNOWN_KEYS {
                        let place = || (scan::pointer(path), counter.line_at(&self.text, offset));
                        unknown_keys.extend(vocabulary::unknown_key(table, key, place));
                    }
                    row
                }),
            };
            visit(path, offset);
            Continue(())
        });
        excess.map_or(Ok(unknown_keys), Err)
    }

    pub fn typo_warnings(&self, unknown_keys: &[UnknownKey]) -> Vec<Warning> {
        let typos = unknown_keys.iter().filter(|key| key.typo);
        typos.map(|key| Warning::new("unknown-key", key.fault.in_file(&self.path))).collect()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        serde_json::from_str(&self.text).map_err(|error| {
            // Bad syntax further on is the likelier cause, as when a decimal comma makes a vector too long.
            let error = serde_json::from_str::<serde::de::IgnoredAny>(&self.text).err().unwrap_or(error);
            let offset = syntax::offset(&self.text, &error);
            // Tracking the path slows parsing, so it is done only to explain a failure.
            let pointer =
                if error.is_data() { syntax::failing_pointer::<T>(&self.text) } else { self.pointer_at(offset) };
            self.fault_at(pointer, offset, syntax::explain(&self.text, offset, &error))
        })
    }

    /// Gives each fault the line of its value, or of the nearest one around it.
    pub fn locate<'a>(&self, faults: impl IntoIterator<Item = &'a mut Fault>) {
        let mut faults: Vec<_> = faults.into_iter().filter(|fault| fault.line.is_none()).collect();
        let wanted: Vec<String> = faults.iter().map(|fault| fault.pointer.clone()).collect();
        if wanted.is_empty() {
            return;
        }
        let mut lines: HashMap<&str, Option<usize>> =
            wanted.iter().flat_map(|pointer| ancestors(pointer)).map(|pointer| (pointer, None)).collect();
        let entered: HashSet<&str> = wanted.iter().flat_map(|pointer| ancestors(pointer).skip(1)).collect();
        let mut counter = LineCounter::default();
        let mut skip_below = usize::MAX;
        let mut left = lines.len();
        scan::scan(&self.text, |path, offset| {
            if path.len() <= skip_below {
                let pointer = scan::pointer(path);
                skip_below = if entered.contains(pointer.as_str()) { usize::MAX } else { path.len() };
                if let Some(line) = lines.get_mut(pointer.as_str()) {
                    left -= usize::from(line.replace(counter.line_at(&self.text, offset)).is_none());
                }
            }
            if left == 0 { Break(()) } else { Continue(()) }
        });
        for (fault, pointer) in faults.iter_mut().zip(&wanted) {
            fault.line = ancestors(pointer).find_map(|pointer| lines[pointer]);
        }
    }

    /// One error that lists these faults, placed.
    pub fn error(&self, mut faults: Vec<Fault>) -> Error {
        self.locate(&mut faults);
        Error::in_file(&self.path, faults)
    }

    fn fault_at(&self, pointer: String, offset: usize, message: String) -> Fault {
        Fault { pointer, line: Some(LineCounter::default().line_at(&self.text, offset)), message }
    }

    /// The pointer of the last value that starts before `offset`.
    fn pointer_at(&self, offset: usize) -> String {
        let mut last = Vec::new();
        scan::scan(&self.text, |path, start| {
            if start > offset || path.len() > DEPTH {
                return Break(());
            }
            path.clone_into(&mut last);
            Continue(())
        });
        scan::pointer(&last)
    }
}

/// A pointer and those around it, innermost first.
fn ancestors(pointer: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pointer), |pointer| pointer.rsplit_once('/').map(|(parent, _)| parent))
}
