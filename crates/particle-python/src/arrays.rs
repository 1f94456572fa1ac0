//! Gives NumPy an array of ours with no copy.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::any::Any;

/// Bytes that `numpy.asarray` reads in place, and keeps alive.
#[pyclass(frozen)]
pub struct Memory {
    _owner: Box<dyn Any + Send + Sync>,
    address: usize,
    length: usize,
}

impl Memory {
    /// The items must be plain numbers.
    pub fn new<T: Copy + Send + Sync + 'static>(mut items: Vec<T>) -> Self {
        Self {
            address: items.as_mut_ptr().expose_provenance(),
            length: size_of_val(&items[..]),
            _owner: Box::new(items),
        }
    }
}

#[pymethods]
impl Memory {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "|u1")?;
        interface.set_item("shape", (self.length,))?;
        interface.set_item("data", (self.address, false))?;
        Ok(interface)
    }
}
