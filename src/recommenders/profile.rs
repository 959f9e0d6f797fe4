//! Content-based filtering with tag profiles.
//!
//! Users and images are both vectors over tags, and an image's score is its cosine with the user's profile.
//! An image's vector holds TF-IDF weights. There are three kinds of user profile:
//!
//! - The naive profile counts how often the user used each tag.
//! - The co-occurrence profile builds a graph of tags. Each post (one user's tags on one image) adds 1 to the
//!   edge between every pair of its tags, and a tag's weight is the sum of its edges among the strongest.
//! - The adaptive profile also multiplies every edge by 1 − `profile_fading` with each later post.
//!
//! The last two follow Michlmayr and Cayzer's Add-A-Tag.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::breakdown::{Breakdown, ScorePart, Source, leading_parts};
use super::fitting::Method;
use super::links::{Links, explain_weighted_by_tag, weighted_by_tag, weighted_row_sum};
use super::{Query, Recommender};
use crate::Result;
use crate::collection::{Dataset, Triplet};
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::Sparse;
use crate::parameters::{ProfileKind, ProfileParameters};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;

/// Only this many of a post's tags are paired, because the number of pairs grows quadratically.
const MAX_PAIRED_TAGS: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct Profile {
    /// User × tag, with rows of unit length.
    profiles: Sparse,
    /// Tag × image, with columns of unit length.
    images: Sparse,
    tag_images: Sparse,
    lacks_times: bool,
}

/// Returns each tag's total weight in one user's strongest edges. The only tag of a post is paired with
/// itself.
fn co_occurrence_profile(triplets: &[Triplet], decay: f64, edges_kept: usize) -> BTreeMap<usize, f64> {
    let mut triplets = triplets.to_vec();
    triplets.sort_by_key(|triplet| triplet.image);
    let posts: Vec<&[Triplet]> = triplets.chunk_by(|a, b| a.image == b.image).collect();
    // A post without a time counts as older than any that has one.
    let time_of = |post: &[Triplet]| post.iter().filter_map(|triplet| triplet.time).max();
    let mut times: Vec<Option<i64>> = posts.iter().map(|post| time_of(post)).collect();
    times.sort_unstable();

    let mut edges: BTreeMap<[TagId; 2], f64> = BTreeMap::new();
    for post in posts {
        let time = time_of(post);
        let later_posts = times.len() - times.partition_point(|&other| other <= time);
        let strength = libm::pow(1.0 - decay, later_posts as f64);
        let post = &post[..post.len().min(MAX_PAIRED_TAGS)];
        for (index, first) in post.iter().enumerate() {
            for second in if post.len() == 1 { post } else { &post[index + 1..] } {
                *edges.entry([first.tag, second.tag]).or_default() += strength;
            }
        }
    }

    let mut strengths: Vec<f64> = edges.values().copied().collect();
    strengths.sort_by(|a, b| b.total_cmp(a));
    // Edges that tie with the last one are kept too. Otherwise alphabetical order would decide among them.
    let weakest = strengths.get(edges_kept - 1).map_or(0.0, |last| last * (1.0 - 1e-9));
    let mut weights = BTreeMap::new();
    for (pair, strength) in edges.into_iter().filter(|edge| edge.1 >= weakest) {
        for tag in pair {
            *weights.entry(tag.index()).or_default() += strength;
        }
    }
    weights
}

impl Recommender for Profile {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        weighted_by_tag(
            weighted_row_sum(&self.images, self.profiles.row(user.index())),
            &self.tag_images,
            tag,
        )
    }

    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let (name, profile) = (&data.users[user.index()], self.profiles.row(user.index()));
        let mut parts = leading_parts(
            profile.clone().map(|(own, weight)| (own, weight * self.images.get(own, image.index()))),
            |own, value| {
                let rows = data.triplets_of(user).iter().filter(|row| row.tag.index() == own);
                let title = format!("Its tag “{}”, which {name} also uses", data.tags[own]);
                let images = rows.map(|row| (row.image.index(), self.images.get(own, row.image.index())));
                ScorePart::new("matching-tag", title, value).with_sources(Source::image, images)
            },
            |rest| {
                ScorePart::sum("other-tags", format!("{} more matching tags", rest.len()), Source::tag, rest)
            },
        );
        if parts.is_empty() {
            parts.push(ScorePart::new("matching-tag", format!("It has no tag of {name}’s profile"), 0.0));
        }
        let summary = format!(
            "Its tags are matched with {name}’s. A match counts for more if {name} uses the tag often and few pictures have it."
        );
        let scores = weighted_row_sum(&self.images, profile);
        explain_weighted_by_tag(Breakdown::new(summary, parts), &scores, data, tag, image)
    }

    fn notes(&self) -> Vec<String> {
        let note = "The data has no times, so recent pairs of tags count no more than older ones.";
        self.lacks_times.then(|| note.to_owned()).into_iter().collect()
    }
}

impl Method for Profile {
    type Inputs = ProfileParameters;

    fn inputs(pipeline: &Pipeline, _: Scenario) -> Result<ProfileParameters> {
        Ok(pipeline.parameters.profile)
    }

    fn fit(dataset: &Keyed<Dataset>, parameters: &ProfileParameters) -> Result<Self> {
        let links = Links::new(&dataset.tensor());
        let adaptive = parameters.profile_kind == ProfileKind::Adaptive;
        let profiles = if parameters.profile_kind == ProfileKind::Naive {
            links.user_tags.unit_rows()
        } else {
            let decay = if adaptive { parameters.profile_fading } else { 0.0 };
            let mut profiles = Sparse::with_capacity(dataset.tags.len(), 0);
            for triplets in (0..dataset.users.len()).map(|user| dataset.triplets_of(UserId::new(user))) {
                profiles.push_row(co_occurrence_profile(triplets, decay, parameters.profile_edges));
            }
            profiles.unit_rows()
        };
        let lacks_times = adaptive && dataset.triplets.iter().all(|triplet| triplet.time.is_none());
        Ok(Self {
            profiles,
            images: links.image_profiles().transposed(),
            tag_images: links.tag_images,
            lacks_times,
        })
    }
}
