//! Failures, as the package's own exceptions.

use particle_cli::embedded::Failure;
use pyo3::prelude::*;

/// It can be made without the GIL.
pub struct Error(pub Failure);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self(Failure { code, message: message.to_string() })
    }
}

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(error.into().into())
    }
}

impl From<Error> for PyErr {
    fn from(Error(Failure { code, message }): Error) -> Self {
        Python::attach(|py| {
            let made =
                py.import("particle_fx._errors").and_then(|errors| errors.call_method1("error_for", (code, message)));
            made.map_or_else(|error| error, Self::from_value)
        })
    }
}
