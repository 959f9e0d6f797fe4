//! Turns scores into a ranked list.

use super::{Query, Recommender};
use crate::collection::{Dataset, Hide, Triplet};
use crate::ids::{ImageId, UserId};
use crate::top::{tie_tolerance, top_n};

/// The number of queries that are scored together. Larger batches use more memory and are no faster.
pub const QUERY_BATCH: usize = 16;

/// An entry in a recommendation list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    pub image: ImageId,
    pub score: f64,
}

/// The scores of one query, with a mask of the images that must not be listed.
pub struct Ranking {
    pub scores: Vec<f64>,
    pub left_out: Vec<bool>,
    /// Scores that differ by at most this much are tied, so that rounding errors never decide the order.
    pub tolerance: f64,
}

impl Ranking {
    /// If the model has a [`Recommender::noise_floor`], scores that are negative or tied with 0 are left out
    /// too.
    pub fn new(scores: Vec<f64>, mut left_out: Vec<bool>, noise_floor: Option<f64>) -> Self {
        let tolerance = tie_tolerance(&scores).max(noise_floor.unwrap_or(0.0));
        if noise_floor.is_some() {
            for (left_out, &score) in left_out.iter_mut().zip(&scores) {
                *left_out |= score <= tolerance;
            }
        }
        Self { scores, left_out, tolerance }
    }

    /// Ranks the images for each query. Batches of [`QUERY_BATCH`] queries are the fastest.
    pub fn of_queries(
        model: &dyn Recommender,
        dataset: &Dataset,
        queries: &[Query],
        hide: Hide,
    ) -> Vec<Self> {
        let ranking =
            |(scores, &(user, tag))| Self::new(scores, dataset.hidden(user, tag, hide), model.noise_floor());
        model.batch_scores(queries).into_iter().zip(queries).map(ranking).collect()
    }

    pub fn of_query(model: &dyn Recommender, dataset: &Dataset, query: Query, hide: Hide) -> Self {
        Self::of_queries(model, dataset, &[query], hide).swap_remove(0)
    }

    /// Ranks the images by their number of users, for a user whom the dataset lacks.
    pub fn for_new_user(dataset: &Dataset, hide: Hide) -> Self {
        let mut scores = vec![0.0; dataset.images.len()];
        let mut last_user = vec![None; scores.len()];
        for &Triplet { user, image, .. } in &dataset.triplets {
            scores[image.index()] += f64::from(last_user[image.index()].replace(user) != Some(user));
        }
        Self::new(scores, dataset.hidden(UserId::new(dataset.users.len()), None, hide), None)
    }

    pub fn is_empty(&self) -> bool {
        !self.left_out.contains(&false)
    }

    /// Returns an image's score, or 0 if it is within rounding error of 0.
    pub fn denoised_score(&self, image: usize) -> f64 {
        Some(self.scores[image]).filter(|score| score.abs() > self.tolerance).unwrap_or(0.0)
    }

    /// Returns the indices of the `count` highest scores. The lower index wins a tie.
    pub fn top(&self, count: usize) -> Vec<usize> {
        top_within(&self.scores, &self.left_out, count, self.tolerance)
    }

    /// Returns the top `count` images with their scores.
    pub fn images(&self, count: usize) -> Vec<Ranked> {
        let ranked = |index: usize| Ranked { image: ImageId::new(index), score: self.scores[index] };
        self.top(count).into_iter().map(ranked).collect()
    }
}

/// Returns the indices of the `count` highest scores that are not hidden. The lower index wins a tie.
pub fn top(scores: &[f64], hidden: &[bool], count: usize) -> Vec<usize> {
    top_within(scores, hidden, count, tie_tolerance(scores))
}

fn top_within(scores: &[f64], hidden: &[bool], count: usize, tolerance: f64) -> Vec<usize> {
    let candidates = scores.iter().copied().enumerate().filter(|&(index, _)| !hidden[index]);
    top_n(candidates.collect(), count, tolerance).into_iter().map(|(index, _)| index).collect()
}

/// Returns the top `count` images for a query. A published model lists only positive scores, so it may return
/// fewer images, or none.
pub fn recommend(
    model: &dyn Recommender,
    dataset: &Dataset,
    query: Query,
    hide: Hide,
    count: usize,
) -> Vec<Ranked> {
    Ranking::of_query(model, dataset, query, hide).images(count)
}
