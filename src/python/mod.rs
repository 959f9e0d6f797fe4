//! The bindings of the Python package. `python/tfc_workbench` converts their arrays to and from pandas.

mod calls;
mod data;
mod evaluation;
mod model;
mod tables;

use std::str::FromStr;

use numpy::PyArray1;
use pyo3::create_exception;
use pyo3::exceptions::{PyKeyError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::{Error, NameKind};

create_exception!(
    tfc_workbench._native,
    Undescribed,
    PyRuntimeError,
    "MobileNet has not described the pictures yet."
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Unknown { kind: NameKind::Parameter, .. } => PyTypeError::new_err(message),
            Error::Unknown { kind: NameKind::User | NameKind::Tag | NameKind::Image, .. } => {
                PyKeyError::new_err(message)
            }
            Error::Undescribed => Undescribed::new_err(message),
            _ => PyValueError::new_err(message),
        }
    }
}

type Indices<'py> = Bound<'py, PyArray1<u32>>;
type Values<'py> = Bound<'py, PyArray1<f64>>;

fn parse<T: FromStr<Err = String>>(name: &str, value: &str) -> PyResult<T> {
    value.parse().map_err(|reason| PyValueError::new_err(format!("{name}={value:?}: {reason}")))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Undescribed, data::NativeData, evaluation::evaluate, model::NativeModel};

    #[pymodule_export]
    const VERSION: &str = crate::evaluation::VERSION;
    #[pymodule_export]
    const MOBILENET_SOURCE: &str = include_str!("../descriptors/mobilenet/source.json");

    #[pyo3::pyfunction]
    fn models() -> Vec<(&'static str, &'static str, &'static str)> {
        crate::recommenders::MODELS.iter().map(|model| (model.name, model.title, model.about)).collect()
    }

    #[pyo3::pyfunction]
    fn parameters() -> Vec<(&'static str, &'static str, String, String)> {
        let declared = crate::parameters::Parameters::declarations().into_iter();
        declared.map(|one| (one.name, one.default, one.domain.to_string(), one.help)).collect()
    }
}
