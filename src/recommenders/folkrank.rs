//! Hotho, Jäschke, Schmitz and Stumme's FolkRank.
//!
//! Users, tags and images are the nodes of one graph, and an edge weighs the number of triplets that
//! its ends share. Weight spreads along edges, and returns to the preferred nodes p:
//!
//! ```text
//! w = d A D⁻¹ w + (1 - d) p
//! ```
//!
//! A node scores its w with preference on the query's nodes, less its w with p uniform. That is linear
//! in p, so one solve for the difference does for both runs. With w = D^½ y the system is symmetric
//! and positive definite, and conjugate gradients need a third of the passes that spreading would.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Recommender;
use super::fitting::Method;
use super::links::Links;
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::{Sparse, add_scaled, dot};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;

/// The residual, as a share of the right-hand side, at which a solve stops.
const TOLERANCE: f64 = 1e-6;

/// Users come first among the nodes, then tags, then images.
#[derive(Serialize, Deserialize)]
pub struct FolkRank {
    /// D^-½ A D^-½
    graph: Sparse,
    root_degrees: Vec<f64>,
    tags: Range<usize>,
    spread: f64,
}

impl FolkRank {
    /// Every node's score, with the preference shared equally among the nodes given.
    fn weights(&self, preferred: [Option<usize>; 2]) -> Vec<f64> {
        let nodes = self.root_degrees.len();
        let mut residual = vec![-1.0 / nodes as f64; nodes];
        let share = 1.0 / preferred.iter().flatten().count() as f64;
        for node in preferred.into_iter().flatten() {
            residual[node] += share;
        }
        for (value, root) in residual.iter_mut().zip(&self.root_degrees) {
            *value *= (1.0 - self.spread) / root;
        }

        let mut solution = vec![0.0; nodes];
        let mut direction = residual.clone();
        let mut error = dot(&residual, &residual);
        let goal = error * TOLERANCE * TOLERANCE;
        while error > goal {
            let mut moved = direction.clone();
            add_scaled(&mut moved, -self.spread, &self.graph.times(&direction));
            let step = error / dot(&direction, &moved);
            add_scaled(&mut solution, step, &direction);
            add_scaled(&mut residual, -step, &moved);
            let previous = std::mem::replace(&mut error, dot(&residual, &residual));
            for (value, rest) in direction.iter_mut().zip(&residual) {
                *value = rest + error / previous * *value;
            }
        }
        solution.into_iter().zip(&self.root_degrees).map(|(value, root)| value * root).collect()
    }
}

impl Recommender for FolkRank {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.weights([Some(user.index()), tag.map(|tag| self.tags.start + tag.index())])
            .split_off(self.tags.end)
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let weights = self.weights([user.map(UserId::index), Some(self.tags.end + image.index())]);
        Some(weights[self.tags.clone()].to_vec())
    }
}

impl Method for FolkRank {
    type Inputs = f64;

    fn inputs(pipeline: &Pipeline, _: Scenario) -> Result<f64> {
        Ok(pipeline.parameters.folkrank.folkrank_spread)
    }

    fn fit(dataset: &Keyed<Dataset>, &spread: &f64) -> Result<Self> {
        let (links, [users, tags, images]) = (Links::new(&dataset.tensor()), dataset.shape());
        let (tags, nodes) = (users..users + tags, users + tags + images);
        let blocks = [
            (&links.user_tags, 0, tags.start),
            (&links.user_images, 0, tags.end),
            (&links.tag_images, tags.start, tags.end),
        ];
        let edges = blocks.into_iter().flat_map(|(block, top, left)| {
            block
                .entries()
                .flat_map(move |(a, b, count)| [(top + a, left + b, count), (left + b, top + a, count)])
        });
        let adjacency = Sparse::from_entries(nodes, nodes, edges);
        // An untagged picture has no edges, so any degree will do for it.
        let root_degrees: Vec<f64> =
            adjacency.row_sums().into_iter().map(|sum| sum.max(1.0).sqrt()).collect();
        let graph = adjacency.mapped(|a, b, count| count / (root_degrees[a] * root_degrees[b]));
        Ok(Self { graph, root_degrees, tags, spread })
    }
}
