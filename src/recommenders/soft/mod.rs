//! Soft TFC, which keeps the published model's sum of votes and grades its three affinities.
//!
//! ```text
//! score(u, t, i) = boost[u, i] · Σ over triplets (u', t', i', w) of  w · users[u, u'] · tags[t, t'] · images[i, i']
//! ```
//!
//! Each affinity is 1 between a user, tag or image and itself, plus a dial times its similarity to each of the
//! others. The boost favours the images that are near the user's own.
//!
//! Fitting finds only the neighbours of each image (see `images`). A query needs just one row of `users` and one of
//! `tags`, and computes them from the data (see `affinities`). No job reads a dial, so changing one refits nothing.

mod affinities;
mod explain;
mod graph;
mod images;
mod votes;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use affinities::UserRow;

use self::affinities::IMAGE_SHARE;
use self::graph::{BuildGraph, Graph};
use self::images::FindLookAlikes;
use super::{Breakdown, Family, Model, Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::hosvd::Contribution;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::Sparse;
use crate::parameters::SoftParameters;
use crate::pipeline::{JobKind, Pipeline};
use crate::splits::Scenario;
use crate::threads::join;

/// A suggestion's score is multiplied by 1 plus this times the tag's share of the user's own tags.
const OWN_TAG_BOOST: f64 = 60.0;
/// Each of the user's own tags starts with this many average votes, so that it can be suggested for any image.
const OWN_TAG_VOTES: f64 = 0.05;

/// The entry in the table of models.
pub(super) const MODEL: Model = Model {
    name: "soft",
    title: "Soft TFC (ours)",
    about: "",
    family: Family::Neighbours,
    suggests: true,
    explains: true,
    effort: 0.3,
    preset: &[],
    groups: |_| &["pictures"],
    fit: |pipeline, scenario| Ok(Arc::new(Soft::fit(pipeline, scenario)?)),
    jobs: &[JobKind::of::<FindLookAlikes>(), JobKind::of::<BuildGraph>()],
};

/// A fitted Soft TFC model.
#[derive(Serialize, Deserialize)]
pub struct Soft {
    graph: Arc<Graph>,
    look_alikes: Arc<Sparse>,
    pub dials: SoftParameters,
    /// Whether only untagged pictures are ranked.
    is_cold: bool,
}

impl Soft {
    pub fn fit(pipeline: &Pipeline, scenario: Scenario) -> Result<Self> {
        // Both jobs are requested before a pending one ends the call, so that they run side by side.
        let find = FindLookAlikes::new(pipeline)?;
        let (store, dataset) = (pipeline.store, pipeline.dataset.clone());
        let (graph, look_alikes) = join(|| store.get(BuildGraph { dataset }), || store.get(find));
        Ok(Self {
            graph: graph?.shared(),
            look_alikes: look_alikes?.shared(),
            dials: pipeline.parameters.soft,
            is_cold: scenario.is_cold(),
        })
    }

    /// Returns the vote of every triplet that contributes to a score. A vote's image affinity includes the boost.
    pub fn contributions(&self, (user, tag): Query, image: ImageId) -> Vec<Contribution> {
        let UserRow { users, boosts } = self.user_row(user);
        let tags = self.query_row((user, tag));
        let mut contributions = Vec::new();
        for (source, affinity) in self.image_row(image) {
            contributions.extend(self.graph.votes.on(source, self.dials.soft_weights).map(
                |(user, tag, weight)| {
                    let affinities = [users[user], tags[tag], affinity * boosts[image.index()]];
                    let value = weight * affinities.iter().product::<f64>();
                    Contribution { indices: [user, tag, source], weight, affinities, value }
                },
            ));
        }
        contributions.retain(|contribution| contribution.value > 0.0);
        contributions
    }
}

impl Recommender for Soft {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.batch_scores(&[(user, tag)]).remove(0)
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        let users: Vec<UserId> = queries.iter().map(|&(user, _)| user).collect();
        let (users, boosts): (Vec<_>, Vec<_>) =
            self.user_rows(&users).into_iter().map(|row| (row.users, row.boosts)).unzip();
        let tags: Vec<Vec<f64>> = queries.iter().map(|&query| self.query_row(query)).collect();
        let mut scores = self.graph.votes.tally(&users, &tags, self.dials.soft_weights);
        self.blur(&mut scores, IMAGE_SHARE);
        for (scores, boosts) in scores.iter_mut().zip(boosts) {
            scores.iter_mut().zip(boosts).for_each(|(score, boost)| *score *= boost);
        }
        scores
    }

    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        self.breakdown(data, query, image)
    }

    fn as_soft(&self) -> Option<&Soft> {
        Some(self)
    }

    /// Sums the unweighted votes for each tag, on the image and on its neighbours, and boosts the user's own tags.
    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let user_tags = &self.graph.user_tags;
        let users = user.map_or_else(|| vec![1.0; user_tags.height()], |user| self.user_row(user).users);
        let mut scores = vec![0.0; user_tags.width()];
        for (source, affinity) in self.image_row(image) {
            for (voter, tag, _) in self.graph.votes.on(source, false) {
                scores[tag] += users[voter] * affinity;
            }
        }
        if let Some(user) = user.filter(|_| self.dials.soft_boost) {
            let start = OWN_TAG_VOTES * users.iter().sum::<f64>() / users.len() as f64;
            for (tag, share) in user_tags.row(user.index()) {
                scores[tag] = (scores[tag] + start) * (1.0 + OWN_TAG_BOOST * share);
            }
        }
        Some(scores)
    }
}
