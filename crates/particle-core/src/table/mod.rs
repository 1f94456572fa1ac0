//! The field table. Each field of the model is declared once, beside a [`Row`] that says what it may hold, how it
//! scales and how it is typed. Checks, flags, scripts, messages and transforms all read the rows.
//!
//! This module serves the project's own crates, and may change in any release.

mod checker;
mod key;
mod kind;
mod macros;
mod row;
mod slot;
mod unit;

pub use checker::Problem;
pub(crate) use checker::{Checker, Rule};
pub(crate) use key::{camel_case, camel_case_length};
pub use kind::Kind;
pub(crate) use kind::{FieldType, variant_names};
pub(crate) use macros::{choices, field_key, layered, record, rows};
pub use row::{Fallback, Flag, Heading, Row, Spelling, row};
pub(crate) use slot::{Found, Slot};
pub use unit::Unit;

/// The rows of one kind of JSON object.
#[derive(Debug)]
pub struct Table {
    /// The name of its Rust type.
    pub name: &'static str,
    /// In the order of the file.
    pub rows: &'static [Row],
}

/// A part of the model that has a table.
pub trait Record {
    /// Its fields.
    const TABLE: &'static Table;
}

impl Table {
    /// The row with this JSON key.
    pub fn row(&self, key: &str) -> Option<&'static Row> {
        self.rows.iter().find(|row| row.key == key)
    }

    /// The rows that a JSON pointer passes through, outermost first, as far as they are known.
    pub fn along(&'static self, pointer: &str) -> Vec<&'static Row> {
        let mut table = Some(self);
        let keys = pointer.split('/').skip(1).filter(|step| step.parse::<usize>().is_err());
        keys.map_while(|key| table?.row(key).inspect(|row| table = row.kind.table())).collect()
    }
}
