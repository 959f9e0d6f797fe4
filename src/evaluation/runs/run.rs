//! The unit of work: one model with one set of parameters, on one split.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::rankings::rankings;
use crate::Result;
use crate::collection::{Dataset, Hide};
use crate::evaluation::split::SplitSpec;
use crate::evaluation::{Outcome, Quantity, Task, measure, outside};
use crate::files::RankedLists;
use crate::parameters::Parameters;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store, Tfc};
use crate::propagation::count_propagated;
use crate::recommenders::{Family, Model};
use crate::splits::Scenario;
use crate::topics::Partition;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Work {
    /// Fit the model to a split's training set, and answer its queries.
    Test(Task, SplitSpec),
    /// Measure an outside model's lists for a split. No model is fitted.
    Score(Task, SplitSpec, Keyed<RankedLists>),
    /// Cluster all the data.
    Cluster,
    /// Count the triplets that step 1 would add, without building them.
    Count,
    /// Time a fit to all the data with an empty cache. The number distinguishes the repeats.
    Time(u32),
}

/// A job that fits or scores one model once. Users see it called a trial.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    pub(in crate::evaluation) dataset: Keyed<Dataset>,
    pub(in crate::evaluation) model: String,
    pub(in crate::evaluation) parameters: Parameters,
    pub(in crate::evaluation) work: Work,
}

impl Job for Run {
    type Output = Outcome;
    const STAGE: Stage = Stage::Evaluate;

    fn stage(&self) -> Stage {
        if matches!(self.work, Work::Time(_)) { Stage::Time } else { Self::STAGE }
    }

    fn run(&self, store: &Store) -> Result<Outcome> {
        let start = Instant::now();
        let model = || Model::named(&self.model);
        let pipeline = Pipeline { store, dataset: self.dataset.clone(), parameters: self.parameters };
        let measured = |quantities| Outcome { quantities, ..Outcome::default() };
        let outcome = match &self.work {
            Work::Test(task, spec) => {
                let split = spec.split(store, &self.dataset)?;
                let fitted =
                    (model()?.fit)(&Pipeline { dataset: split.training.clone(), ..pipeline }, spec.scenario)?;
                let is_approximate = fitted.as_tfc().is_some_and(Tfc::is_approximate);
                let caveats = Vec::from_iter(fitted.as_tfc().and_then(|tfc| tfc.topics.note()));
                Outcome {
                    is_approximate,
                    caveats,
                    ..measure(&split, &spec.reference, *task, rankings(&*fitted, &split, *task))?
                }
            }
            Work::Score(task, spec, lists) => outside::score(store, &self.dataset, spec, *task, lists)?,
            Work::Cluster => cluster(&pipeline)?,
            Work::Count => measured(vec![(Quantity::Propagated, count(&pipeline)? as f64)]),
            // The store is empty, so that no stage comes from the cache.
            Work::Time(_) => measured(time(model()?, &Pipeline { store: &Store::default(), ..pipeline })?),
        };
        Ok(Outcome { seconds: start.elapsed().as_secs_f64(), ..outcome })
    }
}

fn cluster(pipeline: &Pipeline) -> Result<Outcome> {
    let topics = pipeline.topics()?;
    let quantities = [
        (Quantity::Silhouette, Some(topics.tags.mean_silhouette())),
        (Quantity::UserSilhouette, topics.users.as_ref().map(Partition::mean_silhouette)),
        (Quantity::ImageSilhouette, topics.images.as_ref().map(Partition::mean_silhouette)),
        (Quantity::Purity, topics.image_purity(&pipeline.dataset)),
    ];
    Ok(Outcome {
        quantities: quantities.into_iter().filter_map(|(quantity, value)| Some((quantity, value?))).collect(),
        topics: (topics.tags.labels.clone(), topics.names(&pipeline.dataset)),
        caveats: Vec::from_iter(topics.note()),
        ..Outcome::default()
    })
}

fn count(pipeline: &Pipeline) -> Result<usize> {
    let dataset = &pipeline.dataset;
    let strength = pipeline.parameters.spreading.propagation_strength;
    let copies =
        |links: Keyed<_>| count_propagated(dataset, &links, strength, usize::MAX) - dataset.triplets.len();
    Ok(pipeline.links()?.map_or(0, copies))
}

fn time(model: &Model, pipeline: &Pipeline) -> Result<Vec<(Quantity, f64)>> {
    let start = Instant::now();
    let mut laps = Vec::new();
    let mut lap = |stage| {
        let earlier: f64 = laps.iter().map(|(_, seconds)| seconds).sum();
        laps.push((stage, start.elapsed().as_secs_f64() - earlier));
    };
    if model.family == Family::Published {
        pipeline.propagated()?;
        lap(Quantity::PropagateSeconds);
        pipeline.tensor()?;
        lap(Quantity::ClusterSeconds);
        pipeline.fit()?;
        lap(Quantity::FactoriseSeconds);
        laps.push((Quantity::Seconds, laps.iter().map(|(_, seconds)| seconds).sum()));
    } else {
        (model.fit)(pipeline, Scenario::of_lists(Hide::Tagged))?;
        lap(Quantity::Seconds);
    }
    Ok(laps)
}
