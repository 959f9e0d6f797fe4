//! Wraps a recommender's fitting procedure as a cached job and as an entry in the table of models.

use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Family, Model, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::parameters::Parameters;
use crate::pipeline::{Job, JobKind, Keyed, Pipeline, Stage, Store};
use crate::splits::Scenario;

/// A recommender that is fitted by a single job. It is serialisable, so that a worker can send it back.
pub trait Method: Recommender + Serialize + DeserializeOwned + 'static {
    /// Everything that fitting reads apart from the dataset. The model is refitted only if one of them
    /// changes.
    type Inputs: Debug + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// See [`Model::groups`].
    fn groups(_: &Parameters) -> &'static [&'static str] {
        &[]
    }

    /// Collects the inputs from the pipeline's parameters and results.
    fn inputs(pipeline: &Pipeline, scenario: Scenario) -> Result<Self::Inputs>;

    fn fit(dataset: &Keyed<Dataset>, inputs: &Self::Inputs) -> Result<Self>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct FitJob<M: Method>(Keyed<Dataset>, M::Inputs);

// Deriving `Debug` would require the fitted model to implement it too.
impl<M: Method> Debug for FitJob<M> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (&self.0, &self.1).fmt(formatter)
    }
}

impl<M: Method> Job for FitJob<M> {
    type Output = M;
    const STAGE: Stage = Stage::Fit;

    fn run(&self, _: &Store) -> Result<M> {
        M::fit(&self.0, &self.1)
    }
}

fn fit<M: Method>(pipeline: &Pipeline, scenario: Scenario) -> Result<Arc<dyn Recommender>> {
    let job = FitJob::<M>(pipeline.dataset.clone(), M::inputs(pipeline, scenario)?);
    Ok(pipeline.store.get(job)?.shared())
}

/// Builds the table entry for the recommender `M`.
pub(super) const fn method<M: Method>(name: &'static str, title: &'static str, family: Family) -> Model {
    let jobs = const { &[JobKind::of::<FitJob<M>>()] };
    Model {
        name,
        title,
        about: "",
        family,
        suggests: false,
        explains: false,
        effort: 0.4,
        preset: &[],
        groups: M::groups,
        fit: fit::<M>,
        jobs,
    }
}
