//! A tree of interests for each user, after Godoy and Amandi's WebDCC.
//!
//! The user's images are clustered into a two-level tree by their tags and visual features (see `tree`). Each
//! leaf gets the weight √(its number of images) × (the query tag's weight in its centroid + 0.01), and the
//! weights are scaled to sum to 1. With t and v as the weighted sums of the leaves' unit centroids,
//!
//! ```text
//! score = (1 − λ) t · (the image's TF-IDF vector) + λ max(v · (the image's visual vector), 0)
//! ```
//!
//! where λ is `interest_look`. Building a tree takes one pass over the user's images, so it is built for each
//! query and never stored.

mod tree;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::tree::{ClusterSettings, Node};
use super::content::Space;
use super::fitting::Method;
use super::links::{Links, weighted_by_tag};
use super::{Interest, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{TagId, UserId};
use crate::linalg::{Matrix, Sparse, dot};
use crate::parameters::{InterestParameters, Parameters};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;
use crate::top::largest;

/// This is added to the query tag's weight in an interest, so that all interests count if the tag matches
/// none.
const TAG_SMOOTHING: f64 = 0.01;
const TAGS_SHOWN: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Interests {
    /// Each user's images from oldest to newest, with the tags that the user gave them.
    histories: Vec<Vec<(usize, Vec<TagId>)>>,
    /// Image × tag, with rows of unit length.
    profiles: Sparse,
    /// Feature × image, with a unit column for each image that has a descriptor.
    visual_vectors: Matrix,
    tag_images: Sparse,
    parameters: InterestParameters,
}

impl Interests {
    fn tree(&self, user: UserId) -> Node {
        let history = &self.histories[user.index()];
        let mut posts = Sparse::with_capacity(self.profiles.width(), 0);
        for (image, own_tags) in history {
            // The user's own tags have the same weight as all users' tags together.
            let own_tags = own_tags.iter().map(|tag| (tag.index(), 1.0 / (own_tags.len() as f64).sqrt()));
            let mut entries: Vec<_> = self.profiles.row(*image).chain(own_tags).collect();
            entries.sort_by_key(|entry| entry.0);
            posts.push_row(entries);
        }
        let images: Vec<usize> = history.iter().map(|post| post.0).collect();
        let InterestParameters { interest_threshold: threshold, interest_look: visual_weight } =
            self.parameters;
        Node::build(
            &images,
            &posts.unit_rows(),
            &self.visual_vectors,
            ClusterSettings { threshold, visual_weight },
        )
    }
}

/// Returns an interest's weight for a query, before the weights are scaled to sum to 1.
fn relevance(node: &Node, tag: Option<TagId>) -> f64 {
    if node.children.is_empty() {
        return (node.images.len() as f64).sqrt()
            * tag.map_or(1.0, |tag| node.weight(tag.index()) + TAG_SMOOTHING);
    }
    node.children.iter().map(|child| relevance(child, tag)).sum()
}

/// Converts a node to an [`Interest`]. `total` is the root's relevance, and `tags` is the number of tags.
fn to_interest(node: &Node, tag: Option<TagId>, total: f64, tags: usize) -> Interest {
    let top_tags = largest((0..tags).map(|tag| (tag, node.weight(tag))), TAGS_SHOWN);
    let mut narrower: Vec<_> =
        node.children.iter().map(|child| to_interest(child, tag, total, tags)).collect();
    narrower.sort_by_key(|interest| std::cmp::Reverse(interest.images.len()));
    let tags = top_tags.into_iter().map(|(tag, _)| TagId::new(tag)).collect();
    Interest { tags, images: node.images.clone(), share: relevance(node, tag) / total, narrower }
}

impl Recommender for Interests {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let root = self.tree(user);
        let total = relevance(&root, tag);
        let mut profile =
            [self.profiles.width(), self.visual_vectors.height()].map(|length| vec![0.0; length]);
        for leaf in root.children.iter().flat_map(|interest| &interest.children) {
            leaf.add_to(&mut profile, relevance(leaf, tag) / total);
        }
        let has_visual = profile[1].iter().any(|&value| value != 0.0);
        let visual_weight = if has_visual { self.parameters.interest_look } else { 0.0 };
        // Visual vectors are centred, so their cosine can be negative.
        let score = |(by_tags, visual): (f64, &[f64])| {
            (1.0 - visual_weight) * by_tags + visual_weight * dot(visual, &profile[1]).max(0.0)
        };
        let scores =
            self.profiles.times(&profile[0]).into_iter().zip(self.visual_vectors.columns()).map(score);
        weighted_by_tag(scores.collect(), &self.tag_images, tag)
    }

    fn interests(&self, user: UserId, tag: Option<TagId>) -> Vec<Interest> {
        let root = self.tree(user);
        to_interest(&root, tag, relevance(&root, tag), self.profiles.width()).narrower
    }
}

impl Method for Interests {
    type Inputs = InterestParameters;

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["pictures"]
    }

    fn inputs(pipeline: &Pipeline, _: Scenario) -> Result<InterestParameters> {
        Ok(pipeline.parameters.interests)
    }

    fn fit(dataset: &Keyed<Dataset>, &parameters: &InterestParameters) -> Result<Self> {
        let history = |user: usize| {
            let mut posts = BTreeMap::<usize, (Option<i64>, Vec<TagId>)>::new();
            for triplet in dataset.triplets_of(UserId::new(user)) {
                let (time, tags) = posts.entry(triplet.image.index()).or_default();
                *time = triplet.time.max(*time);
                tags.push(triplet.tag);
            }
            let mut posts = Vec::from_iter(posts);
            posts.sort_by_key(|(_, (time, _))| *time);
            posts.into_iter().map(|(image, (_, tags))| (image, tags)).collect()
        };
        let links = Links::new(&dataset.tensor());
        Ok(Self {
            histories: (0..dataset.users.len()).map(history).collect(),
            profiles: links.image_profiles(),
            visual_vectors: Space::new(&dataset.descriptors()).vectors,
            tag_images: links.tag_images,
            parameters,
        })
    }
}
