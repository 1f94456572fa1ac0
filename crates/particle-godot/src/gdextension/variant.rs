//! Godot's values, in a single-precision build.

use super::interface::{CallError, Pointer, godot};
use glam::{Affine3A, Mat3, Vec3};
use std::cell::UnsafeCell;

/// Some of `Variant.Type`.
pub(super) mod kind {
    pub const NIL: u32 = 0;
    pub const BOOL: u32 = 1;
    pub const INT: u32 = 2;
    pub const FLOAT: u32 = 3;
    pub const STRING: u32 = 4;
    pub const VECTOR3: u32 = 9;
    pub const TRANSFORM3D: u32 = 18;
    pub const COLOR: u32 = 20;
    pub const STRING_NAME: u32 = 21;
    pub const OBJECT: u32 = 24;
    pub const PACKED_BYTE_ARRAY: u32 = 29;
}

/// A `String` or a `StringName`, each of which is one pointer.
pub(super) struct Text {
    kind: u32,
    opaque: UnsafeCell<usize>,
}

impl Text {
    pub fn string(text: &str) -> Self {
        let made = Self { kind: kind::STRING, opaque: 0.into() };
        // SAFETY: it has room for one, and the text has this length.
        unsafe {
            (godot().string_new_with_utf8_chars_and_len2)(made.pointer(), text.as_ptr().cast(), text.len() as i64)
        };
        made
    }

    pub fn name(text: &str) -> Self {
        let made = Self { kind: kind::STRING_NAME, opaque: 0.into() };
        // SAFETY: as above.
        unsafe {
            (godot().string_name_new_with_utf8_chars_and_len)(made.pointer(), text.as_ptr().cast(), text.len() as i64)
        };
        made
    }

    pub fn pointer(&self) -> Pointer {
        self.opaque.get().cast()
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        // SAFETY: it holds one of that kind.
        unsafe { (godot().variant_get_ptr_destructor)(self.kind)(self.pointer()) }
    }
}

/// Any value. All zero is null.
#[derive(Default)]
#[repr(transparent)]
pub struct Variant(UnsafeCell<[u64; 3]>);

impl Drop for Variant {
    fn drop(&mut self) {
        // SAFETY: it is always a valid variant, which is all that the calls in this file need of it.
        unsafe { (godot().variant_destroy)(self.pointer()) }
    }
}

impl Variant {
    /// `value` must point to one of that kind.
    unsafe fn wrap(kind: u32, value: Pointer) -> Self {
        let made = Self::default();
        unsafe { (godot().get_variant_from_type_constructor)(kind)(made.pointer(), value) };
        made
    }

    fn pointer(&self) -> Pointer {
        self.0.get().cast()
    }

    fn kind(&self) -> u32 {
        unsafe { (godot().variant_get_type)(self.pointer()) }
    }

    /// Where its value is, if it is of this kind.
    pub(super) fn contents(&self, kind: u32) -> Option<Pointer> {
        (self.kind() == kind).then(|| unsafe { (godot().variant_get_ptr_internal_getter)(kind)(self.pointer()) })
    }

    /// `T` must be how that kind is stored.
    unsafe fn read<T: Copy>(&self, kind: u32) -> Option<T> {
        self.contents(kind).map(|value| unsafe { value.cast::<T>().read() })
    }

    /// Calls one of its methods, with an argument or none. It gives null if that fails.
    pub fn call(&self, method: &str, argument: Option<&Self>) -> Self {
        let (method, result) = (Text::name(method), Self::default());
        let arguments = argument.map(Self::pointer);
        let (first, count) = (arguments.as_slice().as_ptr(), arguments.is_some().into());
        unsafe {
            (godot().variant_call)(
                self.pointer(),
                method.pointer(),
                first,
                count,
                result.pointer(),
                &mut CallError::default(),
            );
        }
        result
    }
}

impl From<()> for Variant {
    fn from((): ()) -> Self {
        Self::default()
    }
}

macro_rules! plain_kinds {
    ($($rust:ty = $kind:ident),*) => {$(
        impl From<$rust> for Variant {
            fn from(mut value: $rust) -> Self {
                // SAFETY: that is how this kind is stored.
                unsafe { Self::wrap(kind::$kind, (&raw mut value).cast()) }
            }
        }

        impl Argument for $rust {
            fn of(variant: &Variant) -> Option<Self> {
                // SAFETY: as above.
                unsafe { variant.read(kind::$kind) }
            }
        }
    )*};
}

plain_kinds!(bool = BOOL, i64 = INT, f64 = FLOAT, Vec3 = VECTOR3, [f32; 4] = COLOR);

impl From<&str> for Variant {
    fn from(text: &str) -> Self {
        // SAFETY: it is a string.
        unsafe { Self::wrap(kind::STRING, Text::string(text).pointer()) }
    }
}

impl From<&[u8]> for Variant {
    fn from(bytes: &[u8]) -> Self {
        let (array, length) = (Self::default(), bytes.len() as i64);
        let kind = kind::PACKED_BYTE_ARRAY;
        unsafe { (godot().variant_construct)(kind, array.pointer(), std::ptr::null(), 0, &mut CallError::default()) };
        let has_room = length > 0 && i64::of(&array.call("resize", Some(&length.into()))) == Some(0);
        if let Some(contents) = array.contents(kind).filter(|_| has_room) {
            // SAFETY: it now has that many bytes.
            unsafe { (godot().packed_byte_array_operator_index)(contents, 0).copy_from(bytes.as_ptr(), bytes.len()) };
        }
        array
    }
}

/// What a variant can be read as.
pub trait Argument: Sized {
    fn of(variant: &Variant) -> Option<Self>;
}

impl<T: Argument> Argument for Option<T> {
    fn of(variant: &Variant) -> Option<Self> {
        if variant.kind() == kind::NIL { Some(None) } else { T::of(variant).map(Some) }
    }
}

impl Argument for Affine3A {
    fn of(variant: &Variant) -> Option<Self> {
        // SAFETY: a transform is its basis's rows, and then its origin.
        let [x, y, z, origin]: [Vec3; 4] = unsafe { variant.read(kind::TRANSFORM3D) }?;
        Some(Self::from_mat3_translation(Mat3::from_cols(x, y, z).transpose(), origin))
    }
}

impl Argument for String {
    fn of(variant: &Variant) -> Option<Self> {
        let string = variant.contents(kind::STRING)?;
        // SAFETY: the first call gives the length that the second writes.
        let mut bytes = vec![0; unsafe { (godot().string_to_utf8_chars)(string, std::ptr::null_mut(), 0) } as usize];
        unsafe { (godot().string_to_utf8_chars)(string, bytes.as_mut_ptr().cast(), bytes.len() as i64) };
        Self::from_utf8(bytes).ok()
    }
}

impl Argument for Vec<u8> {
    fn of(variant: &Variant) -> Option<Self> {
        let array = variant.contents(kind::PACKED_BYTE_ARRAY)?;
        let length = i64::of(&variant.call("size", None))? as usize;
        // SAFETY: it has that many bytes.
        let bytes = || unsafe {
            std::slice::from_raw_parts((godot().packed_byte_array_operator_index_const)(array, 0), length)
        };
        Some(if length == 0 { Vec::new() } else { bytes().to_vec() })
    }
}

/// Those of one call, which are taken in order.
pub struct Arguments<'a>(pub(super) std::slice::Iter<'a, &'a Variant>);

impl<'a> Arguments<'a> {
    pub fn variant(&mut self) -> Result<&'a Variant, String> {
        self.0.next().copied().ok_or_else(|| "an argument is missing".into())
    }

    pub fn take<T: Argument>(&mut self) -> Result<T, String> {
        T::of(self.variant()?).ok_or_else(|| format!("an argument is not a {}", std::any::type_name::<T>()))
    }
}
