//! The types that a field may have.

use super::{Checker, Found, Rule, Slot, Table};
use serde::de::{self, DeserializeOwned, Visitor};

/// A field's type, as JSON has it.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Any number.
    Number,
    /// A whole number, from 0 to this.
    Whole(u64),
    /// True or false.
    Switch,
    /// A name.
    Text,
    /// `#rrggbb`.
    Color,
    /// One of the words that this gives.
    Choice(fn() -> &'static [&'static str]),
    /// Just this many.
    Array(&'static Kind, usize),
    /// Any number of them.
    List(&'static Kind),
    /// An object.
    Record(&'static Table),
}

impl Kind {
    /// The table of an object, or of each object in a list.
    pub const fn table(self) -> Option<&'static Table> {
        match self {
            Self::Record(table) | Self::List(&Self::Record(table)) => Some(table),
            _ => None,
        }
    }

    /// Whether it is x, y and z.
    pub const fn is_vector(self) -> bool {
        matches!(self, Self::Array(Self::Number, 3))
    }

    /// Whether it is a value over life.
    pub const fn is_curve(self) -> bool {
        matches!(self, Self::Record(table) if matches!(table.name.as_bytes(), b"Curve"))
    }

    pub(super) const fn holds_colors(self) -> bool {
        matches!(self, Self::Color | Self::List(Self::Color))
    }
}

/// A Rust type that the table can walk.
pub(crate) trait FieldType {
    const KIND: Kind;
    const OPTIONAL: bool = false;

    /// Reports each bad value in it.
    fn check(&self, _rule: Rule, _checker: &mut Checker) {}

    /// Sets every z in it to 0.
    fn flatten(&mut self) {}

    /// What a binding can write at this path of keys and indices, if it is there.
    fn slot(&mut self, _path: &[String], _rule: Rule) -> Found<'_> {
        None
    }

    /// An array of these as one slot, if they are numbers.
    fn slot_of_all(_items: &mut [Self]) -> Option<Slot<'_>>
    where
        Self: Sized,
    {
        None
    }
}

fn slot_of_item<'a>(items: &'a mut [impl FieldType], path: &[String], rule: Rule) -> Found<'a> {
    let (index, rest) = path.split_first()?;
    // A JSON pointer has just one way to write each index.
    let is_plain = index == "0" || !index.starts_with(['0', '+']);
    items.get_mut(index.parse::<usize>().ok().filter(|_| is_plain)?)?.slot(rest, rule)
}

impl FieldType for f64 {
    const KIND: Kind = Kind::Number;

    fn check(&self, rule: Rule, checker: &mut Checker) {
        checker.number(*self, rule);
    }

    fn slot(&mut self, path: &[String], rule: Rule) -> Found<'_> {
        path.is_empty().then_some((Slot::Numbers(std::slice::from_mut(self)), rule))
    }

    fn slot_of_all(items: &mut [Self]) -> Option<Slot<'_>> {
        Some(Slot::Numbers(items))
    }
}

impl FieldType for bool {
    const KIND: Kind = Kind::Switch;
    const OPTIONAL: bool = true;
}

impl FieldType for String {
    const KIND: Kind = Kind::Text;

    fn check(&self, _: Rule, checker: &mut Checker) {
        checker.name(self);
    }
}

impl<T: FieldType> FieldType for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;

    fn check(&self, rule: Rule, checker: &mut Checker) {
        self.iter().for_each(|value| value.check(rule, checker));
    }

    fn flatten(&mut self) {
        self.iter_mut().for_each(T::flatten);
    }

    fn slot(&mut self, path: &[String], rule: Rule) -> Found<'_> {
        self.as_mut()?.slot(path, rule)
    }
}

impl<T: FieldType> FieldType for Box<T> {
    const KIND: Kind = T::KIND;

    fn check(&self, rule: Rule, checker: &mut Checker) {
        T::check(self, rule, checker);
    }
}

impl<T: FieldType + Default, const N: usize> FieldType for [T; N] {
    const KIND: Kind = Kind::Array(&T::KIND, N);

    fn check(&self, rule: Rule, checker: &mut Checker) {
        checker.items(self, rule);
    }

    fn flatten(&mut self) {
        if Self::KIND.is_vector() {
            self[2..].fill_with(T::default);
        }
    }

    fn slot(&mut self, path: &[String], rule: Rule) -> Found<'_> {
        if path.is_empty() { Some((T::slot_of_all(self)?, rule)) } else { slot_of_item(self, path, rule) }
    }
}

impl<T: FieldType> FieldType for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);
    const OPTIONAL: bool = true;

    fn check(&self, rule: Rule, checker: &mut Checker) {
        checker.items(self, rule);
    }

    fn flatten(&mut self) {
        self.iter_mut().for_each(T::flatten);
    }

    fn slot(&mut self, path: &[String], rule: Rule) -> Found<'_> {
        slot_of_item(self, path, rule)
    }
}

/// The words that a file may use for an enum. Serde tells them only to a deserializer, so this poses as one.
pub(crate) fn variant_names<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Names<'a>(&'a mut &'static [&'static str]);

    impl<'de> de::Deserializer<'de> for Names<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only the names are wanted"))
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            _: &'static str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = names;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut names: &[&str] = &[];
    let _ = T::deserialize(Names(&mut names));
    names
}
