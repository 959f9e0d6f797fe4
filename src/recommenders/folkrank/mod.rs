//! FolkRank (Hotho, Jäschke, Schmitz and Stumme), and a variant with groups after GroupMe! (Abel et al.).
//!
//! Users, tags and images are the nodes of one graph, and an edge's weight is the number of triplets that
//! contain both of its ends. A node's score is the PageRank that it gains when the random walk restarts at
//! the query's nodes instead of at a uniformly chosen node (see `graph`).
//!
//! In the variant, each group is also a node, linked to its images and to its owner. Each tag assignment to a
//! member also links the tag to the other members, which share a total weight of `group_reach`.

mod explain;
mod graph;
mod groups;
mod paths;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::graph::{Graph, Preferred};
use self::groups::Groups;
use super::fitting::Method;
use super::links::Links;
use super::{Breakdown, Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::Sparse;
use crate::parameters::Parameters;
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;

/// The number of queries that are solved together. With eight, a node's values fill one cache line.
const LANES: usize = 8;

/// The nodes are numbered in the order users, tags, images, groups.
#[derive(Serialize, Deserialize)]
pub struct FolkRank<const GROUPED: bool> {
    graph: Graph,
    tags: Range<usize>,
    images: Range<usize>,
    note: Option<String>,
}

impl<const GROUPED: bool> FolkRank<GROUPED> {
    fn preferred(&self, &(user, tag): &Query) -> Preferred {
        [Some(user.index()), tag.map(|tag| self.tags.start + tag.index())]
    }
}

impl<const GROUPED: bool> Recommender for FolkRank<GROUPED> {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.graph.gains([self.preferred(&(user, tag))])[self.images.clone()].concat()
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        let (batches, rest) = queries.as_chunks::<LANES>();
        let mut scores = Vec::new();
        for batch in batches {
            let gains =
                &self.graph.gains(batch.each_ref().map(|query| self.preferred(query)))[self.images.clone()];
            scores.extend((0..LANES).map(|lane| gains.iter().map(|of_node| of_node[lane]).collect()));
        }
        scores.extend(rest.iter().map(|&(user, tag)| self.scores(user, tag)));
        scores
    }

    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        self.breakdown(data, query, image)
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let preferred = [user.map(UserId::index), Some(self.images.start + image.index())];
        Some(self.graph.gains([preferred])[self.tags.clone()].concat())
    }

    fn notes(&self) -> Vec<String> {
        Vec::from_iter(self.note.clone())
    }
}

impl<const GROUPED: bool> Method for FolkRank<GROUPED> {
    /// The damping factor (`folkrank_spread`) and `group_reach`.
    type Inputs = (f64, f64);

    fn groups(_: &Parameters) -> &'static [&'static str] {
        if GROUPED { &["folkrank", "groups"] } else { &[] }
    }

    fn inputs(Pipeline { parameters, .. }: &Pipeline, _: Scenario) -> Result<(f64, f64)> {
        Ok((parameters.folkrank.folkrank_spread, if GROUPED { parameters.groups.group_reach } else { 0.0 }))
    }

    fn fit(dataset: &Keyed<Dataset>, &(damping, reach): &(f64, f64)) -> Result<Self> {
        let (links, [users, tags, images]) = (Links::new(&dataset.tensor()), dataset.shape());
        let groups = if GROUPED { Groups::of(dataset) } else { Groups::none(dataset) };
        let Groups { members, owners } = &groups;
        let (tags, images) = (users..users + tags, users + tags..users + tags + images);
        let size = |group: usize| members.row(group).len() as f64;

        let member_weights = members.mapped(|group, _, _| reach / (size(group) - 1.0));
        let image_tags = links.tag_images.transposed();
        let group_tags = members.entries().flat_map(|(group, image, _)| {
            image_tags.row(image).map(move |(tag, count)| (users + tag, group, count))
        });
        let image_groups =
            member_weights.entries().map(|(group, image, weight)| (images.start + image, group, weight));
        let nodes = images.end + owners.len();
        let factors = [
            Sparse::from_entries(nodes, owners.len(), group_tags),
            Sparse::from_entries(nodes, owners.len(), image_groups),
        ];
        // The product of the factors also links each image to its own tags, so that part is subtracted here.
        let self_weights = member_weights.column_sums();
        let tag_images = links.tag_images.mapped(|_, image, count| count * (1.0 - self_weights[image]));

        let blocks = [
            (&links.user_tags, 0, tags.start),
            (&links.user_images, 0, images.start),
            (&tag_images, tags.start, images.start),
            (members, images.end, images.start),
        ];
        let edges = blocks.into_iter().flat_map(|(block, top, left)| {
            block.entries().map(move |(a, b, weight)| (top + a, left + b, weight))
        });
        let owner_edges = (owners.iter().enumerate())
            .filter_map(|(group, owner)| Some((images.end + group, (*owner)?.index(), size(group))));
        let graph = Graph::new(edges.chain(owner_edges), factors, damping);
        Ok(Self { graph, tags, images, note: GROUPED.then(|| groups.note()) })
    }
}
