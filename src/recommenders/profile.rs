//! A user as a weighted vector of tags, matched to images' tags by cosine.
//!
//! A post is all that one user said of one image. The naive profile counts tags. The other two follow
//! Michlmayr and Cayzer: each post strengthens the edges between its tags, and the strongest edges make
//! the profile. In the adaptive one, Add-A-Tag, every edge also fades a little with each later post.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Recommender;
use super::fitting::Method;
use super::links::{Links, mixed_rows, narrowed};
use crate::Result;
use crate::collection::{Dataset, Triplet};
use crate::ids::{TagId, UserId};
use crate::linalg::Sparse;
use crate::parameters::{ProfileKind, ProfileParameters};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;

/// Pairs grow with the square of a post's tags, so only this many of them are paired.
const MOST_PAIRED: usize = 200;

/// Content-based filtering: a user and an image are both vectors over tags, and an image scores their cosine.
#[derive(Serialize, Deserialize)]
pub struct Profile {
    /// User × tag, in unit rows.
    profiles: Sparse,
    /// Tag × image, in unit columns.
    images: Sparse,
    tag_images: Sparse,
    lacks_times: bool,
}

/// The weight of each tag in the user's strongest edges. A tag alone in its post is paired with itself.
fn paired_tags(own: &[Triplet], fading: f64, edges_kept: usize) -> BTreeMap<usize, f64> {
    let mut own = own.to_vec();
    own.sort_by_key(|triplet| triplet.image);
    let posts: Vec<&[Triplet]> = own.chunk_by(|a, b| a.image == b.image).collect();
    // A post without a time counts as older than any that has one.
    let time_of = |post: &[Triplet]| post.iter().filter_map(|triplet| triplet.time).max();
    let mut times: Vec<Option<i64>> = posts.iter().map(|post| time_of(post)).collect();
    times.sort_unstable();

    let mut edges: BTreeMap<[TagId; 2], f64> = BTreeMap::new();
    for post in posts {
        let time = time_of(post);
        let later_posts = times.len() - times.partition_point(|&other| other <= time);
        let strength = libm::pow(1.0 - fading, later_posts as f64);
        let post = &post[..post.len().min(MOST_PAIRED)];
        for (place, first) in post.iter().enumerate() {
            for second in if post.len() == 1 { post } else { &post[place + 1..] } {
                *edges.entry([first.tag, second.tag]).or_default() += strength;
            }
        }
    }

    let mut strengths: Vec<f64> = edges.values().copied().collect();
    strengths.sort_by(|a, b| b.total_cmp(a));
    // Edges that tie with the last one kept stay too, or the alphabet would choose among them.
    let weakest = strengths.get(edges_kept - 1).map_or(0.0, |last| last * (1.0 - 1e-9));
    let mut weights = BTreeMap::new();
    for (ends, strength) in edges.into_iter().filter(|edge| edge.1 >= weakest) {
        for tag in ends {
            *weights.entry(tag.index()).or_default() += strength;
        }
    }
    weights
}

impl Recommender for Profile {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        narrowed(mixed_rows(&self.images, self.profiles.row(user.index())), &self.tag_images, tag)
    }

    fn notes(&self) -> Vec<String> {
        let note = "The data has no times, so nothing fades: adaptive profiles are those of co-occurrence.";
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
            let fading = if adaptive { parameters.profile_fading } else { 0.0 };
            let mut profiles = Sparse::with_capacity(dataset.tags.len(), 0);
            for own in (0..dataset.users.len()).map(|user| dataset.triplets_of(UserId::new(user))) {
                profiles.push_row(paired_tags(own, fading, parameters.profile_edges));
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
