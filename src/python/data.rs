//! The binding of [`Data`].

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::calls::run;
use super::tables::File;
use crate::files::ReadOptions;
use crate::{Data, Result};

#[pyclass(name = "Data", module = "tfc_workbench._native", frozen)]
pub struct NativeData(pub Data);

#[pymethods]
impl NativeData {
    /// `options` is the JSON of the reader's options.
    #[new]
    fn new(files: Vec<File>, options: &str, progress: &Bound<PyAny>) -> PyResult<Self> {
        let options: ReadOptions =
            serde_json::from_str(options).map_err(|error| PyValueError::new_err(error.to_string()))?;
        run(progress, move |caller| {
            let inputs = files.into_iter().map(File::inputs).collect::<Result<Vec<_>>>()?;
            Data::read(inputs.concat(), &options, &caller.monitor).map(Self)
        })
    }

    fn with_step(&self, py: Python, parameter: &str, table: File) -> PyResult<Self> {
        Ok(Self(py.detach(|| table.step(parameter).map(|step| self.0.with_step(step)))?))
    }

    fn run_mobilenet(&self, weights: PyBackedBytes, progress: &Bound<PyAny>) -> PyResult<()> {
        let (data, weights) = (self.0.clone(), weights.to_vec());
        run(progress, move |caller| data.with_monitor(&caller.monitor).run_mobilenet(&weights))
    }

    #[getter]
    fn report(&self) -> &str {
        self.0.report()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    #[getter]
    fn saved_model(&self) -> Option<&str> {
        self.0.saved_model().map(|algorithm| algorithm.name())
    }

    #[getter]
    fn saved_hide(&self) -> Option<String> {
        self.0.saved_hide().map(|hide| hide.to_string())
    }
}
