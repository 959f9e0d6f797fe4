//! A quick measurement to watch while parameters change.
//!
//! It uses a validation split, so that tuning by hand never sees the test set of the lab's first split.

use serde::Serialize;
use tsify::Tsify;

use super::experiments::planner::{ModelConfig, Outcomes, Planner, Source};
use super::results::Scope;
use super::statistics::Estimate;
use super::{Aggregates, Metric, StudyRequest, Task, leakage};
use crate::collection::{Collection, Edit};
use crate::parameters::Setting;
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::recommenders::Model;
use crate::splits::Protocol;
use crate::{Error, Result};

const MIN_QUERIES: usize = 10;
const RIVAL: &str = "tag-popular";
const TOP: usize = 10;

/// Recall@10 for images that are new to the user.
#[derive(Debug, Serialize, Tsify)]
pub struct Gauge {
    /// The mean for the model, and the two ends of its confidence interval.
    pub model: [f64; 3],
    /// The same for a simple baseline.
    pub rival: [f64; 3],
    /// The number of validation queries.
    pub queries: usize,
    /// Warnings that one of the user's own steps has seen the held-out rows.
    pub caveats: Vec<String>,
}

/// Measures a model and the baseline on one validation split.
pub fn gauge(
    store: &Store,
    collection: &Keyed<Collection>,
    edits: &[Edit],
    model: &'static Model,
    settings: &[Setting],
) -> Result<Gauge> {
    let request = StudyRequest { settings: settings.to_vec(), ..StudyRequest::default() };
    let configs = [ModelConfig::new(model, settings)?, ModelConfig::new(Model::named(RIVAL)?, settings)?];
    let plan = || {
        let mut planner = Planner::new(
            Source { store, collection, edits },
            &request,
            Outcomes::new(),
            Aggregates::default(),
        )?;
        let results =
            configs.iter().map(|config| planner.test_on(config, Task::Images(Protocol::NewImages), 1, true));
        Ok::<_, Error>((results.collect::<Result<Vec<_>>>()?, planner.planned))
    };
    store.get_all(plan()?.1.into_iter().map(|(_, run)| run).collect())?;
    let (results, _) = plan()?;
    let queries = results[0].finished().map(|outcome| outcome.queries.len()).sum();
    if results[0].is_complete() && queries < MIN_QUERIES {
        return Err(Error::Unusable("There are too few users to measure recall on held-out rows.".into()));
    }
    let recall = |index: usize| {
        let Estimate { mean, low, high } =
            results[index].metric(Scope::all_queries(Metric::Recall, TOP)).ok_or(Error::Pending)?;
        Ok::<_, Error>([mean, low, high])
    };
    let dataset = Pipeline::new(store, collection, edits, model.parameters(settings)?)?.dataset;
    let caveats = leakage::caveats(configs[0].on(&dataset), &[])?;
    Ok(Gauge { model: recall(0)?, rival: recall(1)?, queries, caveats })
}
