//! The binding of [`Evaluation`], which calls back into Python for the user's own models and steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::prelude::*;

use super::calls::{Caller, run};
use super::data::NativeData;
use super::parse;
use super::tables::{Array, File};
use crate::parameters::Setting;
use crate::{CustomModel, Estimate, Evaluation, FitError, ModelResult, Params, TrainingSet, Variant};

/// A Python function. It is shared because only the calling thread may clone it.
#[derive(Clone)]
pub struct Function(Arc<Py<PyAny>>);

impl<'py> FromPyObject<'_, 'py> for Function {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(object.to_owned().unbind().into()))
    }
}

impl Function {
    /// Calls it with the names of the users, tags and images, their indices in each row, and the rows' times.
    fn call_with<T>(&self, caller: &Caller, training: &TrainingSet) -> crate::Result<T>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr> + Send + 'static,
    {
        let images = Vec::from_iter(training.images().into_iter().map(String::from));
        let names = [training.users().to_vec(), training.tags().to_vec(), images];
        let indices = [0, 1, 2].map(|mode| {
            Vec::from_iter(training.taggings().map(|row| [row.user, row.tag, row.image][mode] as u32))
        });
        let times =
            Vec::from_iter(training.taggings().map(|row| row.time.map_or(f64::NAN, |time| time as f64)));
        let function = self.0.clone();
        caller.call(move |py| {
            let indices = indices.map(|column| column.into_pyarray(py));
            function.bind(py).call1((names, indices, times.into_pyarray(py)))?.extract()
        })
    }
}

struct PythonModel<'a> {
    caller: &'a Caller,
    /// It takes a training set, and returns the function that gives a query's scores.
    fit: Function,
    scores: Option<Function>,
}

impl CustomModel for PythonModel<'_> {
    fn fit(&mut self, training: &TrainingSet) -> Result<(), FitError> {
        self.scores = Some(self.fit.call_with(self.caller, training)?);
        Ok(())
    }

    /// After an exception it returns no scores, which ends the evaluation.
    fn scores(&self, user: usize, tag: Option<usize>) -> Vec<f64> {
        let Some(Function(scores)) = self.scores.clone() else { return Vec::new() };
        let scores = self.caller.call(move |py| scores.bind(py).call1((user, tag))?.extract::<Array<f64>>());
        scores.map_or(Vec::new(), |scores| scores.0)
    }
}

#[derive(FromPyObject)]
pub enum Step {
    Table(File),
    Function(Function),
}

#[derive(FromPyObject)]
pub enum Entry {
    BuiltIn(String),
    /// A name, a built-in model, its settings, and its steps by the parameters that they replace.
    Variant(String, String, Vec<Setting>, Vec<(String, Step)>),
    Custom(String, Function),
}

/// A model's name, its estimate, its values by user, and its test: the difference, three p-values and the pairs.
type ResultRow = (String, [f64; 3], BTreeMap<String, f64>, Option<([f64; 3], [f64; 3], usize)>);

fn result_row(ModelResult { name, estimate, per_user, test, holm }: ModelResult) -> ResultRow {
    let ends = |Estimate { mean, low, high }| [mean, low, high];
    let test = test
        .zip(holm)
        .map(|(test, holm)| (ends(test.difference), [test.t_test, test.wilcoxon, holm], test.pairs));
    (name, ends(estimate), per_user, test)
}

/// Returns each model's results, the notes, and the CSV that `tfc evaluate` prints.
#[pyfunction]
pub fn evaluate(
    data: &NativeData,
    entries: Vec<Entry>,
    design: (String, u32, String, usize),
    settings: Vec<Setting>,
    progress: &Bound<PyAny>,
) -> PyResult<(Vec<ResultRow>, Vec<String>, String)> {
    let (protocol, repeats, metric, top) = design;
    let (data, protocol, metric) = (data.0.clone(), parse("protocol", &protocol)?, parse("metric", &metric)?);
    run(progress, move |caller| {
        let params = Params::from_settings(settings);
        let mut evaluation = Evaluation::new(protocol).repeats(repeats).metric(metric, top).params(&params);
        for entry in entries {
            evaluation = match entry {
                Entry::BuiltIn(model) => evaluation.model(model.parse()?),
                Entry::Custom(name, fit) => {
                    evaluation.custom(&name, PythonModel { caller, fit, scores: None })
                }
                Entry::Variant(name, model, settings, steps) => {
                    let mut variant = Variant::new(model.parse()?).params(&Params::from_settings(settings));
                    for (parameter, step) in steps {
                        variant = match step {
                            Step::Table(table) => variant.step(table.step(&parameter)?),
                            Step::Function(function) => variant.fitted_step(move |training| {
                                Ok(function.call_with::<File>(caller, training)?.step(&parameter)?)
                            }),
                        };
                    }
                    evaluation.variant(&name, variant)
                }
            };
        }
        let results = evaluation.run(&data.with_monitor(&caller.monitor))?;
        let csv = results.to_csv();
        Ok((results.models.into_iter().map(result_row).collect(), results.notes, csv))
    })
}
