//! Validation folds and grid search, for models that choose their own hyperparameters.
//!
//! A fold holds out part of the training data as validation queries, each with a known target image. The test
//! protocols hold out one triplet per user, which is too few to tune on. A fold therefore holds out several,
//! and a small dataset gets several folds. All self-tuning models draw the same folds. Queries without a tag have
//! folds of their own (see `no_tag`).

mod gains;
mod no_tag;

use serde::{Deserialize, Serialize};

pub use gains::Gains;
pub use no_tag::{UserFold, UserQuery, user_count};

use crate::collection::{Dataset, Hide};
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::{Keyed, Pipeline};
use crate::random::Random;
use crate::splits::{Sampling, Scenario, Split, draw};

/// No more folds are drawn once there are this many queries, or three per image, so that small models tune
/// quickly.
const ENOUGH_QUERIES: usize = 2800;
const MAX_FOLDS: usize = 4;
/// Each fold needs dense image × image matrices. This limits their number of entries, summed over the folds.
const MAX_MATRIX_ENTRIES: usize = 4_000_000;

/// The settings that determine the folds.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Validation {
    pub scenario: Scenario,
    pub seed: u64,
}

/// A held-out triplet. A model is given the user and the tag, and should rank the target image highly.
#[derive(Debug, Clone, Copy)]
pub struct ValidationQuery {
    pub user: UserId,
    pub tag: TagId,
    pub target: ImageId,
    /// 1 / √(the user's number of queries). The test metrics count each user once, so active users must not
    /// dominate.
    pub weight: f64,
}

pub struct Fold {
    pub training: Keyed<Dataset>,
    /// The queries use the ids of `training`, and are sorted by tag.
    pub queries: Vec<ValidationQuery>,
}

impl Validation {
    pub fn new(pipeline: &Pipeline, scenario: Scenario) -> Self {
        Self { scenario: scenario.for_validation(), seed: pipeline.parameters.random.seed }
    }

    /// Draws the folds. There are none if the dataset is too small to give a query.
    pub fn folds(self, dataset: &Dataset) -> Vec<Fold> {
        let mut random = Random::new(self.seed, "validation");
        let images = dataset.images.len().max(1);
        let mut folds = Vec::new();
        let mut query_count = 0;
        // A cold-start fold ranks only a fifth of the images, so its matrices have a fifth of the columns.
        let ranked = if self.scenario.is_cold() { images.div_ceil(5) } else { images };
        for _ in 0..(MAX_MATRIX_ENTRIES / images / ranked).clamp(1, MAX_FOLDS) {
            let drawn = draw(dataset, self.scenario.held_out, Sampling::Several, &mut random);
            let fold = Fold::of(Split::new(dataset, dataset, &drawn));
            query_count += fold.queries.len();
            folds.extend((!fold.queries.is_empty()).then_some(fold));
            if query_count >= ENOUGH_QUERIES.min(3 * images) {
                break;
            }
        }
        folds
    }
}

impl Fold {
    /// Drops the queries whose user, tag or image is missing from the training data, since no model can
    /// answer them.
    fn of(split: Split) -> Self {
        let mut queries = Vec::new();
        for of_user in split.queries.chunk_by(|a, b| a.drawn.0 == b.drawn.0) {
            let weight = 1.0 / (of_user.len() as f64).sqrt();
            queries.extend(of_user.iter().filter_map(|query| {
                Some(ValidationQuery { user: query.user?, tag: query.tag?, target: query.image?, weight })
            }));
        }
        queries.sort_by_key(|query| query.tag);
        Self { training: split.training, queries }
    }

    /// Groups the queries by tag, so that work that depends only on the tag is done once.
    pub fn by_tag(&self) -> impl Iterator<Item = &[ValidationQuery]> {
        self.queries.chunk_by(|a, b| a.tag == b.tag)
    }

    /// Returns a mask of the images that the query's ranking leaves out.
    pub fn hidden(&self, query: &ValidationQuery, hide: Hide) -> Vec<bool> {
        self.training.hidden(query.user, Some(query.tag), hide)
    }
}

/// Returns the total number of validation queries in the folds.
pub fn query_count(folds: &[Fold]) -> usize {
    folds.iter().map(|fold| fold.queries.len()).sum()
}

/// Returns the note that reports a model's hyperparameter `values`, and how many queries they were chosen on.
pub fn tuning_note(model: &str, query_count: usize, values: &str) -> String {
    match query_count {
        0 => {
            format!("There is too little data for validation, so {model} uses its default values: {values}.")
        }
        _ => format!("On {query_count} validation queries, {model} chose {values}."),
    }
}
