//! How a call ends.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. After any but OK, `particle_last_error` has the cause and the cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum ParticleStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null or misaligned, a `size` is wrong, or a value is out of range.
    BadArgument = 1,
    /// A handle is null, has been freed, or is of another kind.
    BadHandle = 2,
    /// The text is not a `system.json` that can be played.
    BadSystem = 3,
    /// The effect has no such parameter or emitter, or cannot take that input.
    Refused = 4,
    /// Another thread is in a call on that play.
    Busy = 5,
    /// A fault in this library. The play that it happened to can only be freed.
    Internal = 6,
}

pub struct Failure(pub ParticleStatus, pub String);

pub type Outcome<T = ()> = Result<T, Failure>;

pub fn bad_argument<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Failure(ParticleStatus::BadArgument, message.into()))
}

impl From<particle_core::InputError> for Failure {
    fn from(error: particle_core::InputError) -> Self {
        Self(ParticleStatus::Refused, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Users' text may hold a NUL, which would cut it short.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Outcome) -> ParticleStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let message = format!("the library failed ({}); please report it", cause.unwrap_or("no cause was given"));
        Err(Failure(ParticleStatus::Internal, message))
    });
    let Err(Failure(status, message)) = outcome else { return ParticleStatus::Ok };
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// The message of the last call that failed on this thread, which lasts until another does. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn particle_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn particle_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("index {} is too high", 7)), ParticleStatus::Internal);
        assert!(LAST_ERROR.with_borrow(|last| last.to_string_lossy().contains("index 7 is too high")));
    }
}
