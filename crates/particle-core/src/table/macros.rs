//! Declares a type and its rows together. A field is written as usual, then `=` and its row. After the type,
//! `rules = function;` names a check that involves more than one field.

/// A struct, or an enum whose variants are objects with a `mode`.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident { $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $ty:ty = $row:expr,)* }
        $(rules = $rules:expr;)?
    ) => {
        $(#[$meta])*
        $vis struct $name { $($(#[$field_meta])* $field_vis $field: $ty,)* }

        $crate::table::rows!($name [] [$name { $($field: $ty = $row,)* }] $($rules)?);
    };
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $(
                $(#[$variant_meta:meta])*
                $variant:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty = $row:expr,)* },
            )*
        }
        $(rules = $rules:expr;)?
    ) => {
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant { $($(#[$field_meta])* $field: $ty,)* },)* }

        $crate::table::rows!(
            $name
            [$crate::table::row($crate::table::Unit::PURE).base().declared("mode", $crate::table::Kind::Text, false)]
            [$($name::$variant { $($field: $ty = $row,)* })*]
            $($rules)?
        );
    };
}

/// A struct of optional fields that operations change one at a time.
macro_rules! layered {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty = $row:expr,)* }) => {
        $crate::table::record! {
            $(#[$doc])*
            #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
            #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
            #[serde(rename_all = "camelCase")]
            #[non_exhaustive]
            pub struct $name {
                $(
                    $(#[$field_doc])*
                    #[serde(default, skip_serializing_if = "Option::is_none")]
                    pub $field: Option<$ty> = $row,
                )*
            }
        }

        impl $name {
            /// Replaces each field that `top` sets.
            pub fn overlay(&mut self, top: &Self) {
                $(if top.$field.is_some() { self.$field.clone_from(&top.$field) })*
            }

            /// The fields that differ from those of `old`.
            #[doc(hidden)]
            pub fn changed_from(&self, old: &Self) -> Self {
                Self { $($field: self.$field.clone().filter(|_| self.$field != old.$field),)* }
            }

            /// Whether the field with this JSON key is set.
            #[doc(hidden)]
            pub fn has(&self, key: &str) -> bool {
                $((key == $crate::table::field_key!($field) && self.$field.is_some()))||*
            }

            /// Clears the field with this JSON key.
            pub(crate) fn unset(&mut self, key: &str) {
                $(if key.eq_ignore_ascii_case($crate::table::field_key!($field)) { self.$field = None })*
            }
        }
    };
}

/// Makes each of these enums of plain words a field's type.
macro_rules! choices {
    ($($name:ty),*) => {
        $(impl $crate::table::FieldType for $name {
            const KIND: $crate::table::Kind = $crate::table::Kind::Choice($crate::table::variant_names::<Self>);
        })*
    };
}

/// The table of a type, and the walks over its fields. A struct is given as its own only variant.
macro_rules! rows {
    (
        $name:ident [$($tag:expr)?]
        [$($($variant:ident)::+ { $($field:ident: $ty:ty = $row:expr,)* })*]
        $($rules:expr)?
    ) => {
        const _: () = {
            use $crate::table::{Checker, FieldType, Found, Kind, Record, Rule, Table, field_key};

            impl Record for $name {
                const TABLE: &'static Table = &Table {
                    name: stringify!($name),
                    rows: &[$($tag,)? $($($row.declared(field_key!($field), <$ty>::KIND, <$ty>::OPTIONAL),)*)*],
                };
            }

            impl FieldType for $name {
                const KIND: Kind = Kind::Record(Self::TABLE);

                fn check(&self, outer: Rule, checker: &mut Checker) {
                    match self {
                        $($($variant)::+ { $($field,)* } => {
                            $(checker.field(field_key!($field), $field, const { $row.rule() }.inside(outer));)*
                        })*
                    }
                    $($rules(self, checker);)?
                }

                fn flatten(&mut self) {
                    match self {
                        $($($variant)::+ { $($field,)* } => { $(FieldType::flatten($field);)* })*
                    }
                }

                fn slot(&mut self, path: &[String], outer: Rule) -> Found<'_> {
                    let (key, rest) = path.split_first()?;
                    match self {
                        $($($variant)::+ { $($field,)* } => {
                            $(if key == field_key!($field) {
                                return $field.slot(rest, const { $row.rule() }.inside(outer));
                            })*
                        })*
                    }
                    None
                }
            }
        };
    };
}

/// A field's JSON key.
macro_rules! field_key {
    ($field:ident) => {{
        const NAME: &str = stringify!($field);
        const BYTES: [u8; $crate::table::camel_case_length(NAME)] = $crate::table::camel_case(NAME);
        const KEY: &str = match str::from_utf8(&BYTES) {
            Ok(key) => key,
            Err(_) => NAME,
        };
        KEY
    }};
}

pub(crate) use {choices, field_key, layered, record, rows};
