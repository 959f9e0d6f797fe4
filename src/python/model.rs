//! The binding of [`FittedModel`].

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::calls::run;
use super::data::NativeData;
use super::{Indices, Values, parse};
use crate::parameters::Setting;
use crate::{FittedModel, NamedPart, Params, Recommendation, Result, ScoreParts, SparseArray, Topic, Vote};

/// The shape, the indices in each dimension, and the values.
type Coordinates<'py> = (Vec<usize>, Vec<Indices<'py>>, Values<'py>);
/// A vote's user, topic, tag, image, weight, three affinities and value.
type VoteRow = (String, u32, Option<String>, String, f64, f64, f64, f64, f64);
/// A part's role, description, value, sources and kind.
type PartRow = (&'static str, String, f64, Vec<String>, &'static str);
/// A tag with its topic's number and name, its similarity and its silhouette.
type TopicRow = (String, u32, String, f64, f64);
type Query = (String, Option<String>);

fn coordinates<const N: usize>(py: Python, array: SparseArray<N>) -> Coordinates {
    (
        array.shape.into(),
        array.indices.map(|indices| indices.into_pyarray(py)).into(),
        array.values.into_pyarray(py),
    )
}

fn borrowed(queries: &[Query]) -> Vec<(&str, Option<&str>)> {
    queries.iter().map(|(user, tag)| (user.as_str(), tag.as_deref())).collect()
}

#[pyclass(name = "Model", module = "tfc_workbench._native", frozen)]
pub struct NativeModel(Arc<FittedModel>);

impl NativeModel {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&FittedModel) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let model = self.0.clone();
        run(py.None().bind(py), move |_| question(&model))
    }
}

#[pymethods]
impl NativeModel {
    #[new]
    fn new(
        data: &NativeData,
        model: &str,
        settings: Vec<Setting>,
        hide: &str,
        progress: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let (data, algorithm, hide) = (data.0.clone(), model.parse()?, parse("hide", hide)?);
        run(progress, move |caller| {
            let data = data.with_monitor(&caller.monitor);
            FittedModel::new(&data, algorithm, &Params::from_settings(settings), hide)
                .map(|model| Self(model.into()))
        })
    }

    /// Returns the length of each query's list, and the index and score of every listed image.
    fn recommend<'py>(
        &self,
        py: Python<'py>,
        queries: Vec<Query>,
        top: usize,
    ) -> PyResult<(Indices<'py>, Indices<'py>, Values<'py>)> {
        let (lengths, (images, scores)): (Vec<u32>, (Vec<u32>, Vec<f64>)) = self.ask(py, move |model| {
            let lists = model.recommend_batch(&borrowed(&queries), top)?;
            let entries =
                lists.iter().flatten().map(|Recommendation { index, score, .. }| (*index as u32, *score));
            Ok((lists.iter().map(|list| list.len() as u32).collect(), entries.unzip()))
        })?;
        Ok((lengths.into_pyarray(py), images.into_pyarray(py), scores.into_pyarray(py)))
    }

    /// Returns the queries × images matrix of scores in row-major order.
    fn scores<'py>(&self, py: Python<'py>, queries: Vec<Query>) -> PyResult<Values<'py>> {
        Ok(self.ask(py, move |model| Ok(model.scores_batch(&borrowed(&queries))?.concat()))?.into_pyarray(py))
    }

    /// Returns the parts, the summary and any caveat.
    fn score_parts(
        &self,
        py: Python,
        query: Query,
        image: String,
    ) -> PyResult<(Vec<PartRow>, String, Option<String>)> {
        let ScoreParts { summary, terms, multiplier, caveat } =
            self.ask(py, move |model| model.score_parts(&query.0, query.1.as_deref(), &image))?;
        let row = |role| move |NamedPart { kind, name, value, sources }| (role, name, value, sources, kind);
        Ok((
            terms.into_iter().map(row("term")).chain(multiplier.map(row("multiplier"))).collect(),
            summary,
            caveat,
        ))
    }

    /// Returns the score, its largest votes and the remainder.
    fn votes(
        &self,
        py: Python,
        query: Query,
        image: String,
        count: usize,
    ) -> PyResult<(f64, Vec<VoteRow>, f64)> {
        let found = self.ask(py, move |model| model.explain(&query.0, query.1.as_deref(), &image, count))?;
        let row = |Vote { user, topic, tag, image, weight, affinities: [first, second, third], value }| {
            (user, topic, tag, image, weight, first, second, third, value)
        };
        Ok((found.score, found.votes.into_iter().map(row).collect(), found.remainder))
    }

    fn cleaned<'py>(&self, py: Python<'py>) -> PyResult<Coordinates<'py>> {
        Ok(coordinates(py, self.ask(py, |model| Ok(model.cleaned()))?))
    }

    fn neighbours<'py>(&self, py: Python<'py>) -> PyResult<Coordinates<'py>> {
        Ok(coordinates(py, self.ask(py, FittedModel::neighbours)?))
    }

    fn propagated<'py>(&self, py: Python<'py>) -> PyResult<Coordinates<'py>> {
        Ok(coordinates(py, self.ask(py, FittedModel::propagated)?))
    }

    fn tensor<'py>(&self, py: Python<'py>) -> PyResult<Coordinates<'py>> {
        Ok(coordinates(py, self.ask(py, FittedModel::tensor)?))
    }

    fn topics(&self, py: Python) -> PyResult<Vec<TopicRow>> {
        let rows = |Topic { number, name, tags, similarities }| {
            let row =
                move |((tag, silhouette), similarity)| (tag, number, name.clone(), similarity, silhouette);
            tags.into_iter().zip(similarities).map(row)
        };
        Ok(self.ask(py, FittedModel::topics)?.into_iter().flat_map(rows).collect())
    }

    fn singular_values<'py>(&self, py: Python<'py>) -> PyResult<Vec<Values<'py>>> {
        Ok(self.0.singular_values()?.map(|values| PyArray1::from_vec(py, values)).into())
    }

    fn project_file(&self, py: Python, has_pictures: bool) -> PyResult<Vec<u8>> {
        self.ask(py, move |model| model.project_file(has_pictures))
    }

    /// The names of the users, the tags and the images.
    #[getter]
    fn names(&self) -> (&[String], &[String], Vec<&str>) {
        (self.0.users(), self.0.tags(), self.0.images())
    }

    #[getter]
    fn notes(&self) -> &[String] {
        self.0.notes()
    }

    #[getter]
    fn step_warnings(&self) -> PyResult<Vec<String>> {
        Ok(self.0.step_warnings()?)
    }

    #[getter]
    fn parameters(&self) -> PyResult<Vec<Setting>> {
        Ok(self.0.parameters()?)
    }
}
