//! A built-in model with parameters and steps of its own, for an evaluation.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Data, FitError, TrainingSet};
use crate::collection::{Dataset, OwnStep};
use crate::evaluation::leakage;
use crate::files::match_images;
use crate::parameters::{Parameters, Params, Setting};
use crate::pipeline::{Keyed, Pipeline};
use crate::recommenders::{Algorithm, Configuration, Recommender};
use crate::splits::Scenario;
use crate::{Error, Result};

type StepFunction<'a> = Box<dyn FnMut(&TrainingSet) -> std::result::Result<OwnStep, FitError> + 'a>;

/// A built-in model that [`Evaluation::variant`](crate::Evaluation::variant) tests with other parameters than the rest,
/// or with a step of your own.
///
/// ```
/// use tfc_workbench::{Algorithm, OwnTopics, Variant};
///
/// // The function sees only a split's training set, so the topics cannot leak its test rows.
/// let by_initial = Variant::new(Algorithm::Tfc).fitted_step(|training| {
///     let pairs = training.tags().iter().map(|tag| (tag, tag.chars().next().unwrap_or('?')));
///     Ok(OwnTopics::new(pairs)?.into())
/// });
/// ```
#[must_use]
pub struct Variant<'a> {
    algorithm: Algorithm,
    params: Params,
    fixed: Vec<OwnStep>,
    fitted: Vec<StepFunction<'a>>,
}

impl<'a> Variant<'a> {
    /// Starts from the algorithm with the evaluation's parameters.
    pub fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, params: Params::new(), fixed: Vec::new(), fitted: Vec::new() }
    }

    /// Overrides some of the evaluation's parameters. Those of cleaning cannot differ, because they decide the splits.
    pub fn params(self, params: &Params) -> Self {
        Self { params: params.clone(), ..self }
    }

    /// Uses the same result of a step on every split. The results then warn that it may have seen the test rows.
    pub fn step(mut self, step: impl Into<OwnStep>) -> Self {
        self.fixed.push(step.into());
        self
    }

    /// Computes a step from each split's training set.
    pub fn fitted_step(
        mut self,
        function: impl FnMut(&TrainingSet) -> std::result::Result<OwnStep, FitError> + 'a,
    ) -> Self {
        self.fitted.push(Box::new(function));
        self
    }

    /// Fits the model to a training set, and adds to `notes` what its results must be reported with.
    pub(super) fn fit(
        &mut self,
        (data, shared): (&Data, &[Setting]),
        training: &Dataset,
        scenario: Scenario,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn Recommender>> {
        let model = self.algorithm.model();
        let mut settings = [shared, self.params.settings()].concat();
        let parameters = model.parameters(&settings)?;
        if parameters.cleaning != Parameters::new(shared.iter().cloned())?.cleaning {
            return Err(Error::Unusable(
                "The parameters of cleaning must be the same for all models.".into(),
            ));
        }
        let mut dataset = training.clone();
        dataset.features = data.collection.features(parameters.pictures.descriptor)?;
        let fit = |function: &mut StepFunction| function(&TrainingSet { dataset: &dataset });
        let fitted = self.fitted.iter_mut().map(fit).collect::<std::result::Result<Vec<_>, _>>();
        let fitted = fitted.map_err(|reason| Error::Unusable(reason.to_string()))?;
        let safe: Vec<&str> = fitted.iter().map(OwnStep::parameter).collect();
        for mut step in self.fixed.iter().cloned().chain(fitted) {
            settings.push((step.parameter().into(), "own".into()));
            match_images(&mut step, &data.collection.images);
            dataset.own_steps.set(step);
        }
        let configuration = Configuration { model, settings: &settings, dataset: Some(&dataset) };
        let mut caveats = leakage::caveats(configuration, &safe)?;
        let read = configuration.reads()?;
        let own = BTreeSet::from_iter(settings[shared.len()..].iter().map(|(name, _)| name.as_str()));
        let unused = own.into_iter().filter(|name| !read.contains(name));
        caveats.extend(
            unused.map(|name| format!("{name} has no effect on {} with these settings.", model.name)),
        );
        let (dataset, parameters) = (Keyed::by_content(dataset), model.parameters(&settings)?);
        let pipeline = Pipeline { store: &data.store, dataset, parameters };
        let recommender = (model.fit)(&pipeline, scenario)?;
        // The first split's notes stand for those of the others, which differ only in their counts.
        if notes.is_empty() {
            let of_tfc = recommender.as_tfc().map(|_| [pipeline.notes(), recommender.notes()].concat());
            notes.extend(caveats.into_iter().chain(of_tfc.into_iter().flatten()));
        }
        Ok(recommender)
    }
}
