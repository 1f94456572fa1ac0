//! Reads and writes through a caller's pointers, checking all that can be checked. Each function needs a pointer that is
//! null, misaligned, or good for what its type and its `size` say.

use crate::status::{Outcome, bad_argument};
use std::ffi::{CStr, c_char};

/// No struct will ever be this large, so such a `size` was left unset.
const LARGEST_STRUCT: usize = 1024;

/// A struct that starts with its own `size`, so that later releases can add to it.
///
/// # Safety
///
/// That field must be a `u32`, and any bytes must be a valid value of the struct.
pub unsafe trait Tagged: Copy {
    /// Its size in the first release that had it. Give this when the struct grows.
    const FIRST_SIZE: usize = size_of::<Self>();
}

pub fn check<T>(pointer: *const T, name: &str) -> Outcome {
    match () {
        _ if pointer.is_null() => bad_argument(format!("`{name}` is null; pass the address of one")),
        _ if !pointer.is_aligned() => bad_argument(format!("`{name}` is misaligned; pass the address of one")),
        _ => Ok(()),
    }
}

/// The `size` that a caller's struct gives.
pub unsafe fn size_of_tagged<T: Tagged>(pointer: *const T, name: &str) -> Outcome<usize> {
    check(pointer, name)?;
    // SAFETY: the struct starts with this field.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    if !(T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) || !size.is_multiple_of(align_of::<T>()) {
        return bad_argument(format!("the `size` of `{name}` is {size}; set it to the struct's sizeof"));
    }
    Ok(size)
}

/// Fields that an older caller lacks are zero. Those that a newer one has added must be.
pub unsafe fn read<T: Tagged>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: the caller's struct has `size` bytes, and any bytes are a `T`.
    unsafe {
        let size = size_of_tagged(pointer, name)?;
        let known = size.min(size_of::<T>());
        if std::slice::from_raw_parts(pointer.cast::<u8>().add(known), size - known).iter().any(|&byte| byte != 0) {
            return bad_argument(format!("`{name}` sets a field that this release lacks; use a newer library"));
        }
        let mut value: T = std::mem::zeroed();
        std::ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut value).cast(), known);
        Ok(value)
    }
}

/// The same for a struct that may be left out, which is then all zero.
pub unsafe fn read_or_zero<T: Tagged>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: as for `read`.
    unsafe { if pointer.is_null() { Ok(std::mem::zeroed()) } else { read(pointer, name) } }
}

/// Fills the fields that both sides have, but for `size`.
pub unsafe fn fill<T: Tagged>(pointer: *mut T, name: &str, value: impl FnOnce() -> Outcome<T>) -> Outcome {
    const TAG: usize = size_of::<u32>();
    // SAFETY: the caller's struct has `size` bytes.
    unsafe {
        let known = size_of_tagged(pointer, name)?.min(size_of::<T>());
        let value = value()?;
        std::ptr::copy_nonoverlapping(
            (&raw const value).cast::<u8>().add(TAG),
            pointer.cast::<u8>().add(TAG),
            known - TAG,
        );
    }
    Ok(())
}

/// Checks the pointer before it works out the value, so that a call that fails has done nothing.
pub unsafe fn put<T>(pointer: *mut T, name: &str, value: impl FnOnce() -> Outcome<T>) -> Outcome {
    check(pointer, name)?;
    // SAFETY: it points to a `T`.
    unsafe { pointer.write(value()?) };
    Ok(())
}

/// Gives the caller an array of ours.
pub unsafe fn put_array<T>(items: *mut *const T, count: *mut usize, array: &[T]) -> Outcome {
    check(items, "items")?;
    // SAFETY: they point to a pointer and a count.
    unsafe {
        put(count, "count", || Ok(array.len()))?;
        items.write(array.as_ptr());
    }
    Ok(())
}

/// It may be null if it is empty.
pub unsafe fn slice<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return bad_argument(format!("`{name}` cannot have {count} items; pass how many it has"));
    }
    // SAFETY: it has this many items.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    check(pointer, name)?;
    // SAFETY: it ends in a NUL.
    unsafe { CStr::from_ptr(pointer) }.to_str().or_else(|_| bad_argument(format!("`{name}` is not UTF-8; convert it")))
}

pub fn finite<const N: usize>(values: [f32; N], name: &str) -> Outcome<[f32; N]> {
    if values.iter().all(|value| value.is_finite()) {
        return Ok(values);
    }
    bad_argument(format!("`{name}` is {values:?}; give finite numbers"))
}

/// A quaternion, of which all zero stands for no turn.
pub fn rotation(values: [f32; 4]) -> Outcome<[f32; 4]> {
    if values == [0.0; 4] { Ok([0.0, 0.0, 0.0, 1.0]) } else { finite(values, "rotation") }
}

/// Some bits that each mean something.
#[derive(Clone, Copy)]
pub struct Flags(u32);

impl Flags {
    pub fn new(bits: u32, known: u32) -> Outcome<Self> {
        if bits & !known != 0 {
            return bad_argument(format!("the flags {:#x} mean nothing here; use those of this call", bits & !known));
        }
        Ok(Self(bits))
    }

    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}
