//! The triplets with their weights, grouped by image.

use serde::{Deserialize, Serialize};

use crate::collection::Dataset;
use crate::linalg::{interleaved, raw};
use crate::recommenders::links::Links;

/// The number of queries that share one pass over the triplets.
const LANES: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Votes {
    /// The index of each image's first triplet, followed by the number of triplets.
    #[serde(with = "raw")]
    starts: Vec<u32>,
    /// The user and the tag of each triplet.
    #[serde(with = "raw")]
    voters: Vec<[u32; 2]>,
    #[serde(with = "raw")]
    weights: Vec<f64>,
}

impl Votes {
    /// A triplet weighs less if its user gave the tag to many images, or gave the image many tags.
    pub fn new(dataset: &Dataset, links: &Links) -> Self {
        let mut triplets: Vec<_> =
            dataset.triplets.iter().map(|row| [row.image.0, row.user.0, row.tag.0]).collect();
        triplets.sort_by_key(|triplet| triplet[0]);
        let first_of = |image| triplets.partition_point(|triplet| triplet[0] < image) as u32;
        let weight = |triplet: &[u32; 3]| {
            let [image, user, tag] = triplet.map(|id| id as usize);
            1.0 / (links.user_tags.get(user, tag) * links.user_images.get(user, image)).sqrt()
        };
        Self {
            starts: (0..=dataset.images.len() as u32).map(first_of).collect(),
            voters: triplets.iter().map(|&[_, user, tag]| [user, tag]).collect(),
            weights: triplets.iter().map(weight).collect(),
        }
    }

    /// Returns the user, the tag and the weight of each of an image's triplets. Unless `is_weighted`, all weigh 1.
    #[inline]
    pub fn on(&self, image: usize, is_weighted: bool) -> impl Iterator<Item = (usize, usize, f64)> {
        let span = self.starts[image] as usize..self.starts[image + 1] as usize;
        let triplets = self.voters[span.clone()].iter().zip(&self.weights[span]);
        triplets.map(move |(&[user, tag], &weight)| {
            (user as usize, tag as usize, if is_weighted { weight } else { 1.0 })
        })
    }

    /// Sums the votes on each image, for each pair of a row of user affinities and a row of tag affinities.
    pub fn tally(&self, users: &[Vec<f64>], tags: &[Vec<f64>], is_weighted: bool) -> Vec<Vec<f64>> {
        if users.len() == 1 {
            return self.tally_lanes::<1>(users, tags, is_weighted);
        }
        let batches = users.chunks(LANES).zip(tags.chunks(LANES));
        batches.flat_map(|(users, tags)| self.tally_lanes::<LANES>(users, tags, is_weighted)).collect()
    }

    fn tally_lanes<const N: usize>(
        &self,
        users: &[Vec<f64>],
        tags: &[Vec<f64>],
        is_weighted: bool,
    ) -> Vec<Vec<f64>> {
        let mut tallies = vec![vec![0.0; self.starts.len() - 1]; users.len()];
        let [users, tags] = [users, tags].map(|rows| interleaved::<N>(rows, rows[0].len()));
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for image in 0..self.starts.len() - 1 {
                    let mut sums = [0.0; N];
                    for (user, tag, weight) in self.on(image, is_weighted) {
                        let (users, tags) = (&users[user], &tags[tag]);
                        sums = std::array::from_fn(|lane| sums[lane] + weight * users[lane] * tags[lane]);
                    }
                    for (tally, sum) in tallies.iter_mut().zip(sums) {
                        tally[image] = sum;
                    }
                }
            },
        );
        tallies
    }
}
