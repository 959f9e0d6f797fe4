//! The unit of work: one model under one set of parameters, on one split.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::holdout::{Draw, HoldOut};
use super::{Answer, Holdout, MAX_TOP, Quantity, Query, Task};
use crate::collection::{Dataset, Protocol};
use crate::ids::{ImageId, TagId};
use crate::parameters::Parameters;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store, Tfc};
use crate::propagation::count_spread;
use crate::recommenders::{Family, Model, QUERY_BATCH, Ranking, Recommender};
use crate::topics::Partition;
use crate::{Error, Result};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Work {
    /// Fit to a split's training rows and answer its queries.
    Test(Task, Draw),
    /// Cluster all the data.
    Cluster,
    /// Count the triplets that step 1 would add, without building them.
    Count,
    /// Fit all the data from nothing. The number tells repeats apart.
    Time(u32),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trial {
    pub(super) dataset: Keyed<Dataset>,
    pub(super) model: String,
    pub(super) parameters: Parameters,
    pub(super) work: Work,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub answers: Vec<Answer>,
    /// At N from 1 to [`MAX_TOP`].
    pub coverage: Vec<f64>,
    pub quantities: Vec<(Quantity, f64)>,
    /// How many queries name something that training lacks.
    pub unanswerable: usize,
    pub is_approximate: bool,
    /// How long the trial took, reused stages and all. It serves estimates, and is never reported.
    pub spent: f64,
}

impl Job for Trial {
    type Output = Outcome;
    const STAGE: Stage = Stage::Evaluate;

    fn stage(&self) -> Stage {
        if matches!(self.work, Work::Time(_)) { Stage::Time } else { Self::STAGE }
    }

    fn run(&self, store: &Store) -> Result<Outcome> {
        let start = Instant::now();
        let model = Model::named(&self.model)?;
        let whole = Pipeline { store, dataset: self.dataset.clone(), parameters: self.parameters };
        let measured = |quantities| Outcome { quantities, ..Outcome::default() };
        let outcome = match &self.work {
            Work::Test(task, draw) => {
                let (dataset, draw, protocol) = (self.dataset.clone(), draw.clone(), task.protocol());
                let holdout = store.now(HoldOut { dataset, draw, protocol })?;
                let fitted = (model.fit)(&Pipeline { dataset: holdout.training.clone(), ..whole }, protocol)?;
                test(&*fitted, &holdout, *task)?
            }
            Work::Cluster => measured(cluster(&whole)?),
            Work::Count => measured(vec![(Quantity::Propagated, count(&whole)? as f64)]),
            // An empty store, so that no stage is found ready.
            Work::Time(_) => measured(time(model, &Pipeline { store: &Store::default(), ..whole })?),
        };
        Ok(Outcome { spent: start.elapsed().as_secs_f64(), ..outcome })
    }
}

/// The ranking for each query, or `None` where training lacks something that it names.
fn rank(
    model: &dyn Recommender,
    training: &Dataset,
    queries: &[Query],
    task: Task,
) -> Result<Vec<Option<Ranking>>> {
    let Task::Images(protocol) = task else {
        let suggest = |query: &Query, image| {
            let scores = model.tag_scores(query.user, image);
            let scores = scores.ok_or_else(|| Error::Unusable("This model does not suggest tags.".into()))?;
            Ok(Ranking::new(scores, vec![false; training.tags.len()], model.noise_floor()))
        };
        return queries
            .iter()
            .map(|query| query.image.map(|image| suggest(query, image)).transpose())
            .collect();
    };
    let asked = |query: &Query| Some((query.user?, Some(query.tag?)));
    let known: Vec<_> = queries.iter().filter_map(asked).collect();
    let mut rankings = Ranking::of_queries(model, training, &known, protocol.hide()).into_iter();
    Ok(queries.iter().map(|query| asked(query).and_then(|_| rankings.next())).collect())
}

fn test(model: &dyn Recommender, holdout: &Holdout, task: Task) -> Result<Outcome> {
    let training = &holdout.training;
    let catalogue = if task == Task::Tags { training.tags.len() } else { training.images.len() };
    let mut best_places = vec![MAX_TOP; catalogue];
    let (mut answers, mut unanswerable) = (Vec::with_capacity(holdout.queries.len()), 0);
    for queries in holdout.queries.chunks(QUERY_BATCH) {
        for (query, ranking) in queries.iter().zip(rank(model, training, queries, task)?) {
            let targets: Vec<Option<usize>> = match task {
                Task::Images(_) => vec![query.image.map(ImageId::index)],
                Task::Tags => query.hidden_tags.iter().map(|tag| tag.map(TagId::index)).collect(),
            };
            unanswerable += usize::from(ranking.is_none() || targets.iter().all(Option::is_none));
            let Some(ranking) = ranking else {
                answers.push(Answer::missed(query.asker));
                continue;
            };
            for (place, listed) in ranking.top(MAX_TOP).into_iter().enumerate() {
                best_places[listed] = best_places[listed].min(place);
            }
            answers.push(Answer::new(query.asker, &ranking, &targets));
        }
    }
    let share = |n| best_places.iter().filter(|&&place| place < n).count() as f64 / catalogue.max(1) as f64;
    let coverage = (1..=MAX_TOP).map(share).collect();
    let is_approximate = model.as_tfc().is_some_and(Tfc::is_approximate);
    Ok(Outcome { answers, coverage, unanswerable, is_approximate, ..Outcome::default() })
}

fn cluster(pipeline: &Pipeline) -> Result<Vec<(Quantity, f64)>> {
    let topics = pipeline.topics()?;
    let found = [
        (Quantity::Silhouette, Some(topics.tags.mean_silhouette())),
        (Quantity::UserSilhouette, topics.users.as_ref().map(Partition::mean_silhouette)),
        (Quantity::ImageSilhouette, topics.images.as_ref().map(Partition::mean_silhouette)),
        (Quantity::Purity, topics.image_purity(&pipeline.dataset)),
    ];
    Ok(found.into_iter().filter_map(|(quantity, value)| Some((quantity, value?))).collect())
}

fn count(pipeline: &Pipeline) -> Result<usize> {
    let (dataset, strength) = (&pipeline.dataset, pipeline.parameters.spreading.propagation_strength);
    let copies =
        |links: Keyed<_>| count_spread(dataset, &links, strength, usize::MAX) - dataset.triplets.len();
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
    } else {
        (model.fit)(pipeline, Protocol::NewImages)?;
    }
    laps.push((Quantity::Seconds, start.elapsed().as_secs_f64()));
    Ok(laps)
}
