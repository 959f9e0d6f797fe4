//! Tag suggestion for the published models.
//!
//! These models score topics, not tags. A tag's score is Â[user, the tag's topic, image], scaled by the tag's
//! weight within its topic. That weight grows with the tag's use on the image, by the user and by everyone.

use super::links::scale_by_max;
use super::{Breakdown, Query, Recommender, vote_groups};
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::{Sparse, add_scaled};
use crate::pipeline::{Keyed, Tfc};

/// The weight of a tag's overall use, relative to its use on the image and by the user.
const OVERALL_USE_WEIGHT: f64 = 0.1;

/// A fitted TFC model, with the triplets that are needed to map its topics back to tags.
pub struct Published {
    pub model: Tfc,
    /// Which pictures step 1 copied tags between.
    pub links: Option<Keyed<Sparse>>,
    pub dataset: Keyed<Dataset>,
}

impl Published {
    /// Returns each tag's weight within its topic for this user and image. The largest in each topic is 1.
    fn weights_in_topic(&self, user: Option<UserId>, image: ImageId) -> Vec<f64> {
        let mut counts = [(); 4].map(|()| vec![0.0; self.dataset.tags.len()]);
        let [weights, on_image, by_user, by_anyone] = &mut counts;
        for triplet in &self.dataset.triplets {
            on_image[triplet.tag.index()] += f64::from(u8::from(triplet.image == image));
            by_user[triplet.tag.index()] += f64::from(u8::from(Some(triplet.user) == user));
            by_anyone[triplet.tag.index()] += 1.0;
        }
        for (uses, weight) in [(on_image, 1.0), (by_user, 1.0), (by_anyone, OVERALL_USE_WEIGHT)] {
            scale_by_max(uses);
            add_scaled(weights, weight, uses);
        }
        let topics = self.model.topics.tags.labels.iter().map(|&topic| topic as usize);
        let mut largest = vec![0.0; self.model.topics.count()];
        for (topic, value) in topics.clone().zip(&*weights) {
            largest[topic] = value.max(largest[topic]);
        }
        topics.zip(&*weights).map(|(topic, value)| value / largest[topic]).collect()
    }
}

impl Recommender for Published {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.model.scores(user, tag)
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        self.model.batch_scores(queries)
    }

    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        vote_groups::breakdown(&self.model, self.links.as_deref(), data, query, image)
    }

    fn as_tfc(&self) -> Option<&Tfc> {
        Some(&self.model)
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let topics = self.model.reconstruction().topic_scores(user, image);
        let score = |(weight, &topic): (f64, &u32)| {
            // A larger weight must rank higher even if the topic's score is negative.
            let value = topics[topic as usize];
            value - value.abs() * (1.0 - weight)
        };
        Some(
            self.weights_in_topic(user, image)
                .into_iter()
                .zip(&self.model.topics.tags.labels)
                .map(score)
                .collect(),
        )
    }

    fn notes(&self) -> Vec<String> {
        self.model.notes()
    }
}
