//! Tunes EASE for queries without a tag, by hill climbing on a grid of ridge penalties and tag weights.

use std::collections::BTreeMap;

use super::search::DEFAULTS;
use super::{Ease, Hyperparameters, ItemModel, Predictors, TagSpace};
use crate::collection::Dataset;
use crate::recommenders::links::Links;
use crate::recommenders::validation::{Gains, UserFold, user_count};

const RIDGES: [f64; 8] = [1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0];
const TAG_WEIGHTS: [f64; 6] = [0.1, 0.3, 0.6, 1.0, 1.6, 2.5];
/// The indices of the default ridge and tag weight.
const START: [usize; 2] = [4, 3];

/// Returns the ridge and the tag weight. Each move must improve on the point before it.
fn climb(folds: &[UserFold]) -> (f64, f64) {
    let links: Vec<Links> = folds.iter().map(|fold| Links::new(&fold.training.tensor())).collect();
    let mut measured = BTreeMap::new();
    let mut gains_at = |[ridge, weight]: [usize; 2]| -> Vec<f64> {
        let of_fold = |(fold, links): (&UserFold, &Links)| {
            let model =
                ItemModel::fit(links, &[RIDGES[ridge]], TAG_WEIGHTS[weight], Predictors::All).remove(0);
            fold.gains(|users| {
                model.scores(&Vec::from_iter(
                    users.iter().map(|user| links.user_images.row_parts(user.index()).0),
                ))
            })
        };
        let measure = || Vec::from_iter(folds.iter().zip(&links).flat_map(of_fold));
        measured.entry([ridge, weight]).or_insert_with(measure).clone()
    };
    let mut best = START;
    for axis in [0, 1, 0] {
        let start = best;
        for step in [1, -1] {
            let size = [RIDGES.len(), TAG_WEIGHTS.len()][axis];
            while let Some(index) = best[axis].checked_add_signed(step).filter(|&index| index < size) {
                let mut next = best;
                next[axis] = index;
                if Gains::best_of(&[gains_at(best), gains_at(next)]) == 0 {
                    break;
                }
                best = next;
            }
            if best != start {
                break;
            }
        }
    }
    (RIDGES[best[0]], TAG_WEIGHTS[best[1]])
}

impl Ease {
    /// Tunes the model for queries without a tag, and fits it.
    pub fn without_tag(dataset: &Dataset, folds: &[UserFold]) -> Self {
        let (ridge, tag_weight) = climb(folds);
        Self::with_tag_weight(dataset, ridge, tag_weight, user_count(folds))
    }

    /// Fits a model from [`Ease::without_tag`] to other data, with the same hyperparameters.
    pub fn refitted(&self, dataset: &Dataset) -> Self {
        Self::with_tag_weight(
            dataset,
            self.hyperparameters.ridge,
            self.tag_weight.unwrap_or(1.0),
            self.query_count,
        )
    }

    fn with_tag_weight(dataset: &Dataset, ridge: f64, tag_weight: f64, query_count: usize) -> Self {
        let links = Links::new(&dataset.tensor());
        Self {
            items: ItemModel::fit(&links, &[ridge], tag_weight, Predictors::All).remove(0),
            tags: TagSpace::new(&links),
            links,
            hyperparameters: Hyperparameters { ridge, ..DEFAULTS },
            query_count,
            tag_weight: Some(tag_weight),
        }
    }
}
