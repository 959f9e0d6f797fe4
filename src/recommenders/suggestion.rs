//! Tag suggestion by the published model, which itself only knows topics.

use super::links::scale_to_one;
use super::{Query, Recommender};
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::add_scaled;
use crate::pipeline::{Keyed, Tfc};

/// How much everyone's use of a tag counts, beside its use on the picture and by the user.
const COMMON_USE: f64 = 0.1;

/// The three-step model, with the triplets that turn its topics back into tags.
pub struct Published {
    pub model: Tfc,
    pub dataset: Keyed<Dataset>,
}

impl Published {
    /// How well each tag would speak for its topic here. The best of each topic has 1.
    fn standing_in_topic(&self, user: Option<UserId>, image: ImageId) -> Vec<f64> {
        let mut counts = [(); 4].map(|()| vec![0.0; self.dataset.tags.len()]);
        let [standing, on_image, by_user, by_anyone] = &mut counts;
        for triplet in &self.dataset.triplets {
            on_image[triplet.tag.index()] += f64::from(u8::from(triplet.image == image));
            by_user[triplet.tag.index()] += f64::from(u8::from(Some(triplet.user) == user));
            by_anyone[triplet.tag.index()] += 1.0;
        }
        for (uses, weight) in [(on_image, 1.0), (by_user, 1.0), (by_anyone, COMMON_USE)] {
            scale_to_one(uses);
            add_scaled(standing, weight, uses);
        }
        let topics = self.model.topics.tags.labels.iter().map(|&topic| topic as usize);
        let mut best = vec![0.0; self.model.topics.count()];
        for (topic, value) in topics.clone().zip(&*standing) {
            best[topic] = value.max(best[topic]);
        }
        topics.zip(&*standing).map(|(topic, value)| value / best[topic]).collect()
    }
}

impl Recommender for Published {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.model.scores(user, tag)
    }

    fn scores_of_all(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        self.model.scores_of_all(queries)
    }

    fn as_tfc(&self) -> Option<&Tfc> {
        Some(&self.model)
    }

    /// Â[user, the tag's topic, image], times the tag's standing in its topic.
    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let topics = self.model.reconstruction().topic_scores(user, image);
        let score = |(standing, &topic): (f64, &u32)| {
            // Under a negative score too, a higher standing must come first.
            let value = topics[topic as usize];
            value - value.abs() * (1.0 - standing)
        };
        Some(
            self.standing_in_topic(user, image)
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
