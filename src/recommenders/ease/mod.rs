//! EASE times tag evidence, the strongest baseline.
//!
//! EASE (see `items`) is a linear item-item model that finds images related to the user's own. Tag evidence
//! (see `evidence`) measures how well the query's tag fits an image. The score multiplies the two:
//!
//! ```text
//! (max(EASE, 0) + floor + bonus · [the user tagged the image]) × evidence ^ power
//! ```
//!
//! EASE's ridge penalty, the floor, the bonus and the power are chosen by grid search on validation folds. Without a
//! tag only EASE decides the order, so its ridge penalty and its weight of tags are chosen instead (see `no_tag`).

mod dual;
mod evidence;
mod explain;
mod items;
mod no_tag;
mod primal;
mod search;

use serde::{Deserialize, Serialize};

pub use evidence::{Evidence, TagSpace};
pub use items::{ItemModel, Predictors};
pub use search::{EaseFold, grid_search};

use super::fitting::Method;
use super::links::{Links, dense_row};
use super::validation::{Validation, query_count, tuning_note};
use super::{Breakdown, Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::parameters::Parameters;
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;
use crate::threads::parallel_map;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hyperparameters {
    pub ridge: f64,
    pub floor: f64,
    pub bonus: f64,
    pub power: f64,
}

impl Hyperparameters {
    /// Returns the factor of the score that depends on the user.
    pub fn user_factor(&self, ease_score: f64, is_own: bool) -> f64 {
        ease_score + self.floor + if is_own { self.bonus } else { 0.0 }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Ease {
    pub links: Links,
    pub tags: TagSpace,
    pub items: ItemModel,
    pub hyperparameters: Hyperparameters,
    /// The number of validation queries on which the hyperparameters were chosen.
    pub query_count: usize,
    /// The weight of the tags' rows in EASE. It is chosen only for queries without a tag.
    tag_weight: Option<f64>,
}

impl Ease {
    /// Fits the model in the form that the validation folds have, with the most tagged images as predictors.
    pub fn new(dataset: &Dataset, hyperparameters: Hyperparameters, query_count: usize) -> Self {
        Self::with_predictors(dataset, hyperparameters, query_count, Predictors::Head)
    }

    fn with_predictors(
        dataset: &Dataset,
        hyperparameters: Hyperparameters,
        query_count: usize,
        predictors: Predictors,
    ) -> Self {
        let links = Links::new(&dataset.tensor());
        let items = ItemModel::fit(&links, &[hyperparameters.ridge], 1.0, predictors).remove(0);
        Self { tags: TagSpace::new(&links), links, items, hyperparameters, query_count, tag_weight: None }
    }
}

impl Recommender for Ease {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.batch_scores(&[(user, tag)]).remove(0)
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        let (users, tags): (Vec<UserId>, Vec<Option<TagId>>) = queries.iter().copied().unzip();
        let sets: Vec<&[u32]> =
            users.iter().map(|user| self.links.user_images.row_parts(user.index()).0).collect();
        let scores = |((user, items), evidence): ((&UserId, Vec<f64>), Evidence)| {
            let own = dense_row(&self.links.user_images, user.index());
            let [raised] = evidence.raised([self.hyperparameters.power]);
            (0..own.len())
                .map(|image| self.hyperparameters.user_factor(items[image], own[image] > 0.0) * raised[image])
                .collect()
        };
        users
            .iter()
            .zip(self.items.scores(&sets))
            .zip(self.tags.evidence(&self.links, &tags))
            .map(scores)
            .collect()
    }

    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        self.breakdown(data, query, image)
    }

    fn tunes_itself(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        let Hyperparameters { ridge, floor, bonus, power } = self.hyperparameters;
        let values = match self.tag_weight {
            Some(weight) => format!("ridge {ridge} and tag weight {weight}"),
            None => {
                format!("ridge {ridge}, floor {floor}, own-image bonus {bonus} and evidence power {power}")
            }
        };
        let choice = tuning_note("EASE", self.query_count, &values);
        [Some(choice), self.items.limit_note()].into_iter().flatten().collect()
    }
}

impl Method for Ease {
    type Inputs = Validation;

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["random"]
    }

    fn inputs(pipeline: &Pipeline, scenario: Scenario) -> Result<Validation> {
        Ok(Validation::new(pipeline, scenario))
    }

    fn fit(dataset: &Keyed<Dataset>, validation: &Validation) -> Result<Self> {
        if !validation.scenario.has_tag {
            return Ok(Self::without_tag(dataset, &validation.user_folds(dataset)));
        }
        let folds = validation.folds(dataset);
        let hyperparameters = grid_search(&parallel_map(&folds, EaseFold::new), validation.scenario);
        Ok(Self::with_predictors(dataset, hyperparameters, query_count(&folds), Predictors::All))
    }
}
