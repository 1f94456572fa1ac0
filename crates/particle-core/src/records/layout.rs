//! Lays a struct out in 32-bit words as WGSL does, and declares it in WGSL, so that the two sides cannot disagree.

use glam::Vec3;

/// Something that a kernel can read.
pub(crate) trait Value {
    /// In WGSL.
    const NAME: &str;
    /// Both are in words.
    const ALIGN: usize;
    const WORDS: usize;

    fn write(&self, words: &mut Vec<u32>);
}

/// Adds a value, and returns the index of its first word.
pub(crate) fn push<T: Value>(words: &mut Vec<u32>, value: &T) -> u32 {
    let first = words.len().next_multiple_of(T::ALIGN);
    words.resize(first, 0);
    value.write(words);
    words.resize(first + T::WORDS, 0);
    first as u32
}

macro_rules! values {
    ($($type:ty = $name:literal, $align:literal, $words:literal, |$value:ident| $bits:expr;)*) => {$(
        impl Value for $type {
            const NAME: &str = $name;
            const ALIGN: usize = $align;
            const WORDS: usize = $words;

            fn write(&self, words: &mut Vec<u32>) {
                let $value = *self;
                words.extend_from_slice(&$bits);
            }
        }
    )*};
}

values! {
    u32 = "u32", 1, 1, |value| [value];
    i32 = "i32", 1, 1, |value| [value as u32];
    f32 = "f32", 1, 1, |value| [value.to_bits()];
    bool = "u32", 1, 1, |value| [value.into()];
    u64 = "vec2u", 2, 2, |value| [value as u32, (value >> 32) as u32];
    [u32; 2] = "vec2u", 2, 2, |value| value;
    [f32; 2] = "vec2f", 2, 2, |value| value.map(f32::to_bits);
    Vec3 = "vec3f", 4, 3, |value| value.to_array().map(f32::to_bits);
    [f32; 4] = "vec4f", 4, 4, |value| value.map(f32::to_bits);
}

/// A field's name, and its type's name, alignment and size.
pub(super) type Field = (&'static str, &'static str, usize, usize);

/// The struct, its size in words, and a function that loads one from the words of `lists`.
pub(super) fn declaration(name: &str, words: usize, fields: &[Field]) -> String {
    let mut members = String::new();
    let mut loads = String::new();
    let mut end = 0_usize;
    for (field, kind, align, size) in fields {
        let first = end.next_multiple_of(*align);
        end = first + size;
        members += &format!("@align({}) @size({}) {field}: {kind}, ", 4 * align, 4 * size);
        loads += &format!("load_{kind}(at + {first}u), ");
    }
    format!(
        "struct {name} {{ {members}}}\nconst {name}_WORDS = {words}u;\n\
         fn load_{name}(at: u32) -> {name} {{ return {name}({loads}); }}\n"
    )
}

/// Defines constants and structs, and `declarations`, which gives them all in WGSL.
macro_rules! records {
    (
        $($(#[$constant_doc:meta])* const $constant:ident = $number:expr;)*
        ---
        $($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*
    ) => {
        $($(#[$constant_doc])* pub(crate) const $constant: u32 = $number;)*
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Default, PartialEq)]
            pub(crate) struct $name { $($(#[$field_doc])* pub $field: $type,)* }

            impl Value for $name {
                const NAME: &str = stringify!($name);
                const ALIGN: usize = 4;
                const WORDS: usize = {
                    let mut end = 0_usize;
                    $(end = end.next_multiple_of(<$type>::ALIGN) + <$type>::WORDS;)*
                    end.next_multiple_of(4)
                };

                fn write(&self, words: &mut Vec<u32>) {
                    $(push(words, &self.$field);)*
                }
            }
        )*

        /// The constants and structs that the kernels share with the core, in WGSL.
        pub fn declarations() -> String {
            let mut text = String::new();
            $(text += &format!("const {} = {}u;\n", stringify!($constant), $constant);)*
            $(
                let fields = [$((stringify!($field), <$type>::NAME, <$type>::ALIGN, <$type>::WORDS)),*];
                text += &layout::declaration($name::NAME, $name::WORDS, &fields);
            )*
            text
        }
    };
}

pub(super) use records;
