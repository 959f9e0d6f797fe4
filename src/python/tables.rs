//! Files and DataFrames from Python. A DataFrame is read as its CSV file would be, so both follow the same rules.

use std::fmt::Write as _;
use std::io;
use std::path::PathBuf;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::collection::OwnStep;
use crate::files::{self, Input, Source, limits};
use crate::{Error, Result};

/// A copy of a NumPy array, which another thread can read.
pub struct Array<T>(pub Vec<T>);

impl<'py, T: numpy::Element + Copy> FromPyObject<'_, 'py> for Array<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(object.extract::<PyReadonlyArray1<T>>()?.as_array().to_vec()))
    }
}

#[derive(FromPyObject)]
pub enum Column {
    /// The distinct values, and each row's index among them. The index of a missing value is -1.
    Text(Vec<String>, Array<i64>),
    Integers(Array<i64>),
    /// A missing value is NaN.
    Numbers(Array<f64>),
}

impl Column {
    fn len(&self) -> usize {
        match self {
            Self::Text(_, values) | Self::Integers(values) => values.0.len(),
            Self::Numbers(values) => values.0.len(),
        }
    }

    fn cell<'a>(&'a self, row: usize, buffer: &'a mut String) -> &'a str {
        buffer.clear();
        _ = match self {
            Self::Text(values, codes) => return values.get(codes.0[row] as usize).map_or("", String::as_str),
            Self::Integers(values) => write!(buffer, "{}", values.0[row]),
            Self::Numbers(values) if values.0[row].is_nan() => Ok(()),
            Self::Numbers(values) => write!(buffer, "{}", values.0[row]),
        };
        buffer
    }
}

fn to_csv(columns: &[(String, Column)]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.iter().map(|(heading, _)| heading))?;
    let mut buffer = String::new();
    for row in 0..columns.iter().map(|(_, column)| column.len()).min().unwrap_or(0) {
        for (_, column) in columns {
            writer.write_field(column.cell(row, &mut buffer))?;
        }
        writer.write_record(None::<&[u8]>)?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

#[derive(FromPyObject)]
pub enum File {
    Bytes(String, PyBackedBytes),
    Table(String, Vec<(String, Column)>),
    Path(PathBuf),
}

impl File {
    /// Returns its name and its content.
    fn read(self) -> Result<(String, Vec<u8>)> {
        let (name, bytes) = match self {
            Self::Bytes(name, bytes) => (name, Ok(bytes.to_vec())),
            Self::Table(name, columns) => (name, to_csv(&columns).map_err(io::Error::from)),
            Self::Path(path) => {
                limits::TABLE_BYTES.check(&path.to_string_lossy(), path.size())?;
                (path.to_string_lossy().into(), std::fs::read(path))
            }
        };
        bytes.map_err(|error| Error::file(&name, error)).map(|bytes| (name, bytes))
    }

    /// Returns the files that it stands for, which are several for a folder.
    pub fn inputs(self) -> Result<Vec<(String, Input)>> {
        match self {
            Self::Path(path) => Input::at(&path),
            other => other.read().map(|(name, bytes)| vec![(name, Input::Memory(bytes.into()))]),
        }
    }

    /// Reads the step that replaces the value of `parameter`.
    pub fn step(self, parameter: &str) -> Result<OwnStep> {
        let (name, bytes) = self.read()?;
        let step = files::read_step(parameter, &name, &bytes)?;
        match step.parameter() {
            own if own == parameter => Ok(step),
            other => Err(Error::file(name, format!("It is a table for {other}, and not for {parameter}."))),
        }
    }
}
