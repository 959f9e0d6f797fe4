//! Validation folds for queries without a tag, in which one list should find several held-out images.

use super::gains::gain;
use super::{MAX_FOLDS, Validation};
use crate::collection::{Dataset, Hide};
use crate::ids::{ImageId, UserId};
use crate::pipeline::Keyed;
use crate::random::Random;
use crate::recommenders::QUERY_BATCH;
use crate::splits::{Sampling, Split, draw};
use crate::threads::parallel_map;
use crate::top::tie_tolerance;

/// No more folds are drawn once there are this many queries.
const ENOUGH_QUERIES: usize = 700;
/// A fold with more users than this keeps a sample of them.
const MAX_QUERIES: usize = 1500;

pub struct UserQuery {
    pub user: UserId,
    /// The user's held-out images that can be listed. There is at least one.
    pub targets: Vec<ImageId>,
    /// The share of the user's recall that each target is worth.
    pub weight: f64,
}

pub struct UserFold {
    pub training: Keyed<Dataset>,
    /// The queries use the ids of `training`.
    pub queries: Vec<UserQuery>,
    hide: Hide,
}

impl Validation {
    /// Returns the folds for queries without a tag: a published split's validation set, or else drawn ones. There
    /// are none if the dataset is too small to give a query.
    pub fn user_folds(self, dataset: &Dataset) -> Vec<UserFold> {
        self.given_fold(dataset)
            .map_or_else(|| self.drawn_user_folds(dataset, ENOUGH_QUERIES), |fold| vec![fold])
    }

    /// Returns the fold of a published split's validation pairs, whose training data is the whole dataset.
    pub fn given_fold(self, dataset: &Dataset) -> Option<UserFold> {
        let pairs =
            Some(dataset.given.validation()).filter(|pairs| !pairs.is_empty() && !self.scenario.is_cold())?;
        let split = Split::given(dataset, &dataset.with_held_out_names(), pairs, &[]);
        UserFold::of(split, self.scenario.hide, &mut Random::new(self.seed, "validation"))
    }

    /// Draws folds from the dataset's own rows until they have `enough` queries.
    pub fn drawn_user_folds(self, dataset: &Dataset, enough: usize) -> Vec<UserFold> {
        let mut random = Random::new(self.seed, "validation");
        let mut folds = Vec::new();
        for _ in 0..MAX_FOLDS {
            if user_count(&folds) < enough {
                let drawn = draw(dataset, self.scenario.held_out, Sampling::Several, &mut random);
                let split = Split::without_tags(dataset, dataset, &drawn);
                folds.extend(UserFold::of(split, self.scenario.hide, &mut random));
            }
        }
        folds
    }
}

impl UserFold {
    /// Returns `None` if no model could answer any of the split's queries.
    fn of(split: Split, hide: Hide, random: &mut Random) -> Option<Self> {
        let mut queries = Vec::new();
        for list in split.by_list() {
            let Some(user) = list[0].user else { continue };
            let hidden = split.training.hidden(user, None, hide);
            let images = list.iter().filter_map(|query| query.image);
            let targets: Vec<ImageId> = images.filter(|image| !hidden[image.index()]).collect();
            queries.extend((!targets.is_empty()).then(|| UserQuery {
                user,
                targets,
                weight: 1.0 / list.len() as f64,
            }));
        }
        random.shuffle(&mut queries);
        queries.truncate(MAX_QUERIES);
        (!queries.is_empty()).then_some(Self { training: split.training, queries, hide })
    }

    /// Returns a mask of the images that the query's ranking leaves out.
    pub fn hidden(&self, query: &UserQuery) -> Vec<bool> {
        self.training.hidden(query.user, None, self.hide)
    }

    /// Returns a smooth surrogate for each query's recall. `scores` scores every image for a batch of users.
    pub fn gains(&self, scores: impl Fn(&[UserId]) -> Vec<Vec<f64>> + Sync) -> Vec<f64> {
        let batches = parallel_map(self.queries.chunks(QUERY_BATCH), |batch| {
            let scores = scores(&Vec::from_iter(batch.iter().map(|query| query.user)));
            Vec::from_iter(batch.iter().zip(scores).map(|(query, scores)| self.gain(query, scores)))
        });
        batches.concat()
    }

    /// Returns that surrogate for one query.
    pub fn gain(&self, query: &UserQuery, mut scores: Vec<f64>) -> f64 {
        let tolerance = tie_tolerance(&scores);
        for (score, _) in scores.iter_mut().zip(self.hidden(query)).filter(|(_, is_hidden)| *is_hidden) {
            *score = f64::NEG_INFINITY;
        }
        let rank = |target: &ImageId| {
            let lowest_tie = scores[target.index()] - tolerance;
            scores.iter().filter(|&&score| score >= lowest_tie).count()
        };
        query.weight * query.targets.iter().map(rank).map(gain).sum::<f64>()
    }
}

/// Returns the total number of validation queries in the folds.
pub fn user_count(folds: &[UserFold]) -> usize {
    folds.iter().map(|fold| fold.queries.len()).sum()
}
