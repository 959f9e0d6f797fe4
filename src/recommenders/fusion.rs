//! Tag-aware fusion of user-based and item-based collaborative filtering (Tso-Sutter, Marinho and
//! Schmidt-Thieme, as described in section 4.1 of the survey by Milicevic et al.).
//!
//! Let X be the binary user × image matrix. Tags extend it in two ways before neighbours are found:
//!
//! - S (user × user) holds the cosines of each user's k nearest users, with tags as extra columns of X.
//! - T (image × image) holds the cosines of each image's k nearest images, with tags as extra rows of X.
//!
//! ```text
//! scores(u) = λ (S X)[u] + (1 − λ) (X T)[u]
//! ```
//!
//! Both rows are first scaled to sum to 1. Here k is `fusion_neighbours` and λ is `fusion_mix`.

use serde::{Deserialize, Serialize};

use super::breakdown::{Breakdown, ScorePart, Source};
use super::configuration::TOPIC_GROUPS;
use super::fitting::Method;
use super::links::{Links, binarised, explain_weighted_by_tag, weighted_by_tag, weighted_row_sum};
use super::{Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::{Sparse, add_scaled};
use crate::parameters::{FusionParameters, Labels, Parameters};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;
use crate::threads::parallel_map;
use crate::top::top_n;
use crate::topics::Topics;

const ROWS_PER_TASK: usize = 1024;

#[derive(Serialize, Deserialize)]
pub struct Fusion {
    user_images: Sparse,
    tag_images: Sparse,
    user_neighbours: Sparse,
    image_neighbours: Sparse,
    mix: f64,
}

/// An inverted index for the neighbour search, pruned without changing the result.
///
/// A column that most rows have would make every pair of rows a candidate. However, among rows that have the
/// same common columns, only the shortest can be a nearest neighbour through those columns alone. The other
/// rows are therefore pruned from the common columns.
struct PrunedIndex {
    common: Sparse,
    is_pruned: Vec<bool>,
    by_column: Sparse,
}

impl PrunedIndex {
    fn new(unit_rows: &Sparse, is_common: impl Fn(usize) -> bool, count: usize) -> Self {
        let common = unit_rows.filtered(|_, column| is_common(column));
        let mut order: Vec<usize> = (0..unit_rows.height()).collect();
        order.sort_by_key(|&row| (common.row_parts(row).0, unit_rows.row(row).len()));
        let mut is_pruned = vec![false; order.len()];
        for group in order.chunk_by(|&a, &b| common.row_parts(a).0 == common.row_parts(b).0) {
            for &row in group.iter().skip(count + 1) {
                is_pruned[row] = true;
            }
        }
        let by_column = unit_rows.filtered(|row, column| !(is_pruned[row] && is_common(column))).transposed();
        Self { common, is_pruned, by_column }
    }

    /// Tries several thresholds for a common column, and keeps the one with the fewest candidate pairs.
    /// `rows` is binary, and `unit_rows` is the same matrix with rows of unit length.
    fn best(rows: &Sparse, unit_rows: &Sparse, count: usize) -> Self {
        let sizes = rows.column_sums();
        let indexes = [4.0, 32.0, 256.0].map(|divisor| {
            Self::new(unit_rows, |column| divisor * sizes[column] > rows.height() as f64, count)
        });
        let candidate_pairs = |index: &Self| {
            (0..sizes.len())
                .map(|column| sizes[column] as u64 * index.by_column.row(column).len() as u64)
                .sum::<u64>()
        };
        indexes.into_iter().min_by_key(candidate_pairs).expect("there are three thresholds")
    }
}

/// Returns a row × row matrix with the cosines between each binary row and its `count` nearest other rows.
fn nearest_neighbours(rows: &Sparse, count: usize) -> Sparse {
    let (unit_rows, height) = (rows.unit_rows(), rows.height());
    let PrunedIndex { common, is_pruned, by_column } = PrunedIndex::best(rows, &unit_rows, count);
    let chunks = parallel_map((0..height).step_by(ROWS_PER_TASK), |first| {
        let mut sums = vec![0.0; height];
        let neighbours = |row: usize| {
            let mut candidates = Vec::new();
            for (column, value) in unit_rows.row(row) {
                for (other, other_value) in by_column.row(column) {
                    candidates.extend((sums[other] == 0.0).then_some((other, 0.0)));
                    sums[other] += value * other_value;
                }
            }
            for (other, cosine) in &mut candidates {
                *cosine = std::mem::take(&mut sums[*other]);
                if is_pruned[*other] {
                    *cosine += common
                        .row(row)
                        .map(|(column, value)| value * common.get(*other, column))
                        .sum::<f64>();
                }
            }
            candidates.retain(|pair| pair.0 != row);
            let mut best = top_n(candidates, count, 1e-12);
            best.sort_unstable_by_key(|pair| pair.0);
            best.shrink_to_fit();
            best
        };
        (first..height.min(first + ROWS_PER_TASK)).map(neighbours).collect::<Vec<_>>()
    });
    let mut similarities = Sparse::with_capacity(height, 0);
    for row in chunks.into_iter().flatten() {
        similarities.push_row(row);
    }
    similarities
}

impl Fusion {
    /// Returns (S X)[u] and (X T)[u].
    pub fn votes(&self, user: UserId) -> [Vec<f64>; 2] {
        let by_users = weighted_row_sum(&self.user_images, self.user_neighbours.row(user.index()));
        let by_images = weighted_row_sum(&self.image_neighbours, self.user_images.row(user.index()));
        [by_users, by_images]
    }

    /// Returns the scores without a tag, and the factor by which each of the two [`Self::votes`] enters them.
    fn mixed_votes(&self, user: UserId) -> (Vec<f64>, [f64; 2]) {
        let mut scores = vec![0.0; self.user_images.width()];
        let mut factors = [self.mix, 1.0 - self.mix];
        for (votes, factor) in self.votes(user).iter().zip(&mut factors) {
            let total: f64 = votes.iter().sum();
            *factor = if total > 0.0 { *factor / total } else { 0.0 };
            add_scaled(&mut scores, *factor, votes);
        }
        (scores, factors)
    }
}

impl Recommender for Fusion {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        weighted_by_tag(self.mixed_votes(user).0, &self.tag_images, tag)
    }

    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let (scores, [user_factor, image_factor]) = self.mixed_votes(user);
        let name = &data.users[user.index()];
        let by_users = (self.user_neighbours.row(user.index())).map(|(other, cosine)| {
            (other, user_factor * cosine * self.user_images.get(other, image.index()))
        });
        let by_images = (self.user_images.row(user.index()))
            .map(|(own, _)| (own, image_factor * self.image_neighbours.get(own, image.index())));
        let parts = [
            ScorePart::sum(
                "similar-users",
                format!("Users like {name} who tagged it"),
                Source::user,
                by_users,
            ),
            ScorePart::sum(
                "similar-pictures",
                format!("{name}’s pictures that are like it"),
                Source::image,
                by_images,
            ),
        ];
        let summary = format!(
            "The users most like {name} vote for their pictures, and {name}’s pictures vote for those with similar users and tags."
        );
        explain_weighted_by_tag(Breakdown::new(summary, parts), &scores, data, tag, image)
    }
}

impl Method for Fusion {
    type Inputs = (FusionParameters, Option<Keyed<Topics>>);

    fn groups(parameters: &Parameters) -> &'static [&'static str] {
        if parameters.fusion.fusion_labels == Labels::Topics { TOPIC_GROUPS } else { &[] }
    }

    fn inputs(pipeline: &Pipeline, _: Scenario) -> Result<Self::Inputs> {
        let parameters = pipeline.parameters.fusion;
        Ok((parameters, (parameters.fusion_labels == Labels::Topics).then(|| pipeline.topics()).transpose()?))
    }

    fn fit(dataset: &Keyed<Dataset>, (parameters, topics): &Self::Inputs) -> Result<Self> {
        let links = Links::new(&dataset.tensor());
        let labelled = |by_tag: &Sparse| {
            let Some(topics) = topics else { return binarised(by_tag) };
            let entries =
                by_tag.entries().map(|(row, tag, count)| (row, topics.of(TagId::new(tag)).index(), count));
            binarised(&Sparse::from_entries(by_tag.height(), topics.count(), entries))
        };
        let user_images = binarised(&links.user_images);
        let users = user_images.hstack(&labelled(&links.user_tags));
        let images = user_images.transposed().hstack(&labelled(&links.tag_images.transposed()));
        Ok(Self {
            user_neighbours: nearest_neighbours(&users, parameters.fusion_neighbours),
            image_neighbours: nearest_neighbours(&images, parameters.fusion_neighbours),
            user_images,
            tag_images: links.tag_images,
            mix: parameters.fusion_mix,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn neighbours_match_a_brute_force_search() {
        let mut random = Random::new(2, "test");
        let mut rows = Sparse::with_capacity(60, 0);
        for _ in 0..200 {
            let density = |column: usize| [1.0, 0.5, 0.3].get(column).copied().unwrap_or(0.02);
            rows.push_row(
                (0..60).filter(|&column| random.fraction() < density(column)).map(|column| (column, 1.0)),
            );
        }
        let (unit_rows, similarities) = (rows.unit_rows(), nearest_neighbours(&rows, 7));
        for row in 0..200 {
            let cosines = weighted_row_sum(&unit_rows.transposed(), unit_rows.row(row));
            let best =
                top_n(cosines.into_iter().enumerate().filter(|pair| pair.0 != row).collect(), 7, 1e-12);
            assert_eq!(similarities.row(row).len(), 7);
            assert!(
                best.into_iter().all(|(other, cosine)| (similarities.get(row, other) - cosine).abs() < 1e-12)
            );
        }
    }
}
