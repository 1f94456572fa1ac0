//! The keys that each kind of document may hold.

use super::UnknownKey;
use crate::error::Fault;
use crate::words;
use particle_core::model::System;
use particle_core::ops::Operation;
use particle_core::table::{Kind, Record, Row, Table, Unit, row};

/// The most operations in a log.
pub const OPERATIONS: usize = 100_000;

pub const SYSTEM: Row = row(Unit::Parts).declared("", Kind::Record(System::TABLE), false);

pub const LOG: Row =
    row(Unit::Parts).up_to(OPERATIONS, "operations").declared("", Kind::List(&Kind::Record(Operation::TABLE)), false);

pub const CONFIG: Row = object(
    "",
    &Table {
        name: "Config",
        rows: &[
            plain("width"),
            plain("height"),
            plain("depth"),
            plain("duration_ms"),
            plain("fps"),
            plain("loop"),
            plain("background"),
            plain("platform"),
            plain("budget"),
            plain("actions"),
            plain("preview"),
            plain("system"),
            object("live", &Table { name: "Live", rows: &[plain("endpoint"), plain("token")] }),
        ],
    },
);

const fn plain(key: &'static str) -> Row {
    row(Unit::PURE).key(key)
}

const fn object(key: &'static str, table: &'static Table) -> Row {
    row(Unit::Parts).declared(key, Kind::Record(table), true)
}

/// Describes a key that is not in the table. `place` gives its pointer and line.
pub(super) fn unknown_key(table: &Table, key: &str, place: impl FnOnce() -> (String, usize)) -> Option<UnknownKey> {
    // With an escape in it, it may be a known key.
    if key.contains('\\') {
        return None;
    }
    let meant = words::misspelt(key, table.rows.iter().map(|row| row.key));
    let advice = meant.map_or(String::new(), |meant| format!("; did you mean \"{meant}\"?"));
    let (pointer, line) = place();
    let fault = Fault { pointer, line: Some(line), message: format!("this key is unknown and is ignored{advice}") };
    Some(UnknownKey { fault, typo: meant.is_some() })
}
