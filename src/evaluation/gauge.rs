//! One quick figure to watch while parameters change. It is of a validation split, so that turning a dial
//! until it rises tunes on no test row of the lab's first split.

use serde::Serialize;
use tsify::Tsify;

use super::planner::{ModelConfig, Outcomes, Planner, Source};
use super::results::Scope;
use super::statistics::Estimate;
use super::{Aggregates, Metric, StudyRequest, Task};
use crate::collection::{Collection, Edit};
use crate::parameters::Setting;
use crate::pipeline::{Keyed, Store};
use crate::recommenders::Model;
use crate::splits::Protocol;
use crate::{Error, Result};

const FEWEST_QUERIES: usize = 10;
const RIVAL: &str = "tag-popular";

/// Recall@10 for images new to the user, each as its mean and the ends of its interval.
#[derive(Debug, Serialize, Tsify)]
pub struct Gauge {
    pub model: [f64; 3],
    pub rival: [f64; 3],
    pub queries: usize,
}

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
        Ok::<_, Error>((results.collect::<Result<Vec<_>>>()?, planner.asked))
    };
    store.get_all(plan()?.1.into_iter().map(|(_, run)| run).collect())?;
    let (results, _) = plan()?;
    let queries = results[0].finished().map(|outcome| outcome.queries.len()).sum();
    if results[0].is_complete() && queries < FEWEST_QUERIES {
        return Err(Error::Unusable("There are too few users to hold any rows out and tell.".into()));
    }
    let recall = |place: usize| {
        let Estimate { mean, low, high } =
            results[place].metric(Scope::all_queries(Metric::Recall, request.top)).ok_or(Error::Pending)?;
        Ok::<_, Error>([mean, low, high])
    };
    Ok(Gauge { model: recall(0)?, rival: recall(1)?, queries })
}
