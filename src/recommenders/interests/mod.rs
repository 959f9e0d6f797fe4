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
use super::breakdown::{Breakdown, ScorePart, Source, leading_parts};
use super::content::Space;
use super::fitting::Method;
use super::links::{Links, dense_row, explain_weighted_by_tag, weighted_by_tag};
use super::{Interest, Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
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

    /// Returns t and v, summed over the leaves of these top-level interests. `total` is the root's relevance.
    fn centroids(&self, interests: &[Node], tag: Option<TagId>, total: f64) -> [Vec<f64>; 2] {
        let mut sums = [self.profiles.width(), self.visual_vectors.height()].map(|length| vec![0.0; length]);
        for leaf in interests.iter().flat_map(|interest| &interest.children) {
            leaf.add_to(&mut sums, relevance(leaf, tag) / total);
        }
        sums
    }

    /// Returns λ, which is 0 if none of the user's images has a visual vector.
    fn visual_weight(&self, visual_centroid: &[f64]) -> f64 {
        if visual_centroid.iter().any(|&value| value != 0.0) { self.parameters.interest_look } else { 0.0 }
    }

    /// Returns each image's similarity to the sums of the user's [`Self::centroids`].
    fn similarities(&self, [tags, visual]: &[Vec<f64>; 2]) -> Vec<f64> {
        let visual_weight = self.visual_weight(visual);
        // Visual vectors are centred, so their cosine can be negative.
        let score = |(by_tags, vector): (f64, &[f64])| {
            (1.0 - visual_weight) * by_tags + visual_weight * dot(vector, visual).max(0.0)
        };
        self.profiles.times(tags).into_iter().zip(self.visual_vectors.columns()).map(score).collect()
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
        let centroids = self.centroids(&root.children, tag, relevance(&root, tag));
        weighted_by_tag(self.similarities(&centroids), &self.tag_images, tag)
    }

    /// An interest's sources are those of its images that are most like this one.
    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let (root, name) = (self.tree(user), &data.users[user.index()]);
        let total = relevance(&root, tag);
        let centroids = self.centroids(&root.children, tag, total);
        let (vector, visual_weight) =
            (self.visual_vectors.column(image.index()), self.visual_weight(&centroids[1]));
        // If the visual cosine of the whole sum is negative, it counts as 0 for every interest.
        let look_weight = if dot(vector, &centroids[1]) > 0.0 { visual_weight } else { 0.0 };
        let term = |interest: &Node| {
            let [tags, visual] = self.centroids(std::slice::from_ref(interest), tag, total);
            let by_tags: f64 = self.profiles.row(image.index()).map(|(own, weight)| weight * tags[own]).sum();
            (1.0 - visual_weight) * by_tags + look_weight * dot(vector, &visual)
        };
        let likeness = self.similarities(&[dense_row(&self.profiles, image.index()), vector.to_vec()]);
        let single = |index: usize, value| {
            let Interest { tags, images, .. } =
                to_interest(&root.children[index], tag, total, data.tags.len());
            let words = Vec::from_iter(tags.iter().take(2).map(|tag| data.tags[tag.index()].as_str()));
            ScorePart::new("interest", format!("{name}’s interest in “{}”", words.join(", ")), value)
                .with_sources(Source::image, images.into_iter().map(|other| (other, likeness[other])))
        };
        let rest = |rest: Vec<(usize, f64)>| {
            let title = format!("{} more interests", rest.len());
            ScorePart::new("other-interests", title, rest.iter().map(|term| term.1).sum())
        };
        let parts = leading_parts(root.children.iter().map(term).enumerate(), single, rest);
        let summary = format!(
            "{name}’s pictures are grouped into interests, and this one is compared with each group."
        );
        explain_weighted_by_tag(
            Breakdown::new(summary, parts),
            &self.similarities(&centroids),
            data,
            tag,
            image,
        )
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
