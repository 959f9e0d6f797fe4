//! From scores to a list.

use super::{Query, Recommender};
use crate::collection::{Dataset, Hide};
use crate::ids::ImageId;
use crate::top::top_n;

/// Queries that are scored together. More gain no speed, and each holds a score for every image.
pub const QUERY_BATCH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    pub image: ImageId,
    pub score: f64,
}

/// One query's scores, and which of them may be listed.
pub struct Ranking {
    pub scores: Vec<f64>,
    pub left_out: Vec<bool>,
    /// Scores this close are equal, so that rounding never orders a list.
    pub tolerance: f64,
}

impl Ranking {
    /// Where the model has a [`Recommender::noise_floor`], only positive scores that don't tie with 0 are listed.
    pub fn new(scores: Vec<f64>, mut left_out: Vec<bool>, noise_floor: Option<f64>) -> Self {
        let tolerance = tie_tolerance(&scores).max(noise_floor.unwrap_or(0.0));
        if noise_floor.is_some() {
            for (left_out, &score) in left_out.iter_mut().zip(&scores) {
                *left_out |= score <= tolerance;
            }
        }
        Self { scores, left_out, tolerance }
    }

    /// The rankings of images for some queries. A [`QUERY_BATCH`] at a time is quickest.
    pub fn of_queries(
        model: &dyn Recommender,
        dataset: &Dataset,
        queries: &[Query],
        hide: Hide,
    ) -> Vec<Self> {
        let ranking =
            |(scores, &(user, tag))| Self::new(scores, dataset.hidden(user, tag, hide), model.noise_floor());
        model.scores_of_all(queries).into_iter().zip(queries).map(ranking).collect()
    }

    pub fn of_query(model: &dyn Recommender, dataset: &Dataset, query: Query, hide: Hide) -> Self {
        Self::of_queries(model, dataset, &[query], hide).swap_remove(0)
    }

    pub fn is_empty(&self) -> bool {
        !self.left_out.contains(&false)
    }

    /// The places of the best `count`. The lower place wins a tie.
    pub fn top(&self, count: usize) -> Vec<usize> {
        top_within(&self.scores, &self.left_out, count, self.tolerance)
    }

    pub fn images(&self, count: usize) -> Vec<Ranked> {
        let ranked = |place: usize| Ranked { image: ImageId::new(place), score: self.scores[place] };
        self.top(count).into_iter().map(ranked).collect()
    }
}

/// 1e-9 of the top score's size.
fn tie_tolerance(scores: &[f64]) -> f64 {
    1e-9 * scores.iter().fold(0.0, |most, score| score.abs().max(most))
}

/// The places of the `count` best scores that are not hidden. The lower place wins a tie.
pub fn top(scores: &[f64], hidden: &[bool], count: usize) -> Vec<usize> {
    top_within(scores, hidden, count, tie_tolerance(scores))
}

fn top_within(scores: &[f64], hidden: &[bool], count: usize, tolerance: f64) -> Vec<usize> {
    let shown = scores.iter().copied().enumerate().filter(|&(place, _)| !hidden[place]);
    top_n(shown.collect(), count, tolerance).into_iter().map(|(place, _)| place).collect()
}

/// The best `count` images for a user, with or without a tag. A published model may list fewer, or none.
pub fn recommend(
    model: &dyn Recommender,
    dataset: &Dataset,
    query: Query,
    hide: Hide,
    count: usize,
) -> Vec<Ranked> {
    Ranking::of_query(model, dataset, query, hide).images(count)
}
