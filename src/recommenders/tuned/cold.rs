//! The reranker's features for untagged pictures (item cold start).
//!
//! A query defines six weighted sets of tagged images. An untagged picture is compared with each set in three
//! ways: by the content model's regression (`plain`), by a regression on whitened descriptors (`whitened`),
//! and by the lift of the picture's class in the set (`class`).

use serde::{Deserialize, Serialize};

use super::examples::{FeatureSource, floored_log, named_features, soft_scores};
use super::spelling::Spelling;
use crate::collection::{Dataset, Hide};
use crate::ids::{TagId, UserId};
use crate::keyed::Keyed;
use crate::linalg::{Sparse, Tensor, add_scaled};
use crate::parameters::Part;
use crate::recommenders::Soft;
use crate::recommenders::content::{
    Content, Hyperparameters, Kernel, Points, Regression, Space, tag_row, unit, user_row,
};
use crate::recommenders::links::{dense_row, scale_by_max, weighted_row_sum};

/// The kernel of the second regression, which uses the whitened descriptor mixed with CEDD.
const KERNEL: Kernel = Kernel { sharpness: 2.0, ridge: 0.7 };
const CEDD_WEIGHT: f64 = 0.25;
/// A descriptor with more dimensions than this is not whitened.
const MAX_WHITENED_DIMENSIONS: usize = 2048;
/// This is added to a prediction, which is scaled to a maximum of 1, before its logarithm is taken.
const FLOOR: f64 = 0.05;

named_features! {
    // Soft TFC's score.
    soft_score,
    // Similarity to the images that have the query's tag, co-occurring tags, and tags with a similar
    // spelling.
    tag_plain, tag_whitened, tag_class,
    related_plain, related_whitened, related_class,
    spelled_plain, spelled_whitened, spelled_class,
    // Similarity to all the user's images, those that the user gave the tag, and those with co-occurring
    // tags.
    user_plain, user_whitened, user_class,
    list_plain, list_whitened, list_class,
    relevant_plain, relevant_whitened, relevant_class,
    // Properties of the picture.
    predicted_popularity, familiarity, class_size,
    // Properties of the query.
    tag_image_count, user_image_count, list_length,
}

/// The data from which the cold-start features are computed.
#[derive(Serialize, Deserialize)]
pub struct ColdStore {
    pub base_model: Content,
    soft: Option<Soft>,
    whitened: Regression,
    pub without: Part,
    /// The training tensor. Each fibre is a list: the images that one user gave one tag.
    lists: Tensor,
    /// Tag × image, with rows of unit length. `by_image` is its transpose.
    by_tag: Sparse,
    by_image: Sparse,
    spelling: Spelling,
    /// Each image's class, numbered from 1, or 0 if it has none.
    classes: Vec<usize>,
    /// Each class's share of the tagged images.
    class_shares: Vec<f64>,
    /// The predicted log of each picture's number of triplets, relative to the mean over the tagged images.
    predicted_popularity: Vec<f64>,
    /// The prediction when every tagged image has the value 1. It is low for a picture that resembles none of
    /// them.
    familiarity: Vec<f64>,
    pub untagged: Vec<bool>,
}

/// Removes the pictures' features or the classes from the dataset, if `without` names one of them.
pub fn ablated(dataset: &Keyed<Dataset>, without: Part) -> Keyed<Dataset> {
    if ![Part::Pictures, Part::Classes].contains(&without) {
        return dataset.clone();
    }
    let mut ablated = Dataset::clone(dataset);
    if without == Part::Pictures {
        (ablated.features, ablated.cedd) = Default::default();
    }
    for image in ablated.images.iter_mut().filter(|_| without == Part::Classes) {
        image.class = None;
    }
    Keyed::by_content(ablated)
}

fn whitened_points(dataset: &Dataset) -> Points {
    let chosen = Space::new(&dataset.descriptors());
    let chosen =
        if chosen.dimensions() <= MAX_WHITENED_DIMENSIONS { Space::whitened(chosen) } else { chosen };
    let mut spaces = vec![(chosen, 1.0)];
    if dataset.cedd != dataset.features && !dataset.cedd.is_empty() {
        spaces[0].1 -= CEDD_WEIGHT;
        spaces.push((Space::new(&dataset.described_by(&dataset.cedd)), CEDD_WEIGHT));
    }
    Points { spaces, classes: dataset.class_numbers() }
}

/// The similarity of each untagged picture to a weighted set of tagged images.
struct SetSimilarity {
    /// The predictions of the two regressions, each scaled to a maximum of 1.
    predictions: [Vec<f64>; 2],
    /// Each class's share of the set, divided by its share of all tagged images.
    lifts: Vec<f64>,
    /// log(1 + the number of images in the set).
    size: f32,
}

impl ColdStore {
    pub fn new(
        dataset: &Dataset,
        hyperparameters: Hyperparameters,
        query_count: usize,
        soft: Option<Soft>,
        without: Part,
    ) -> Self {
        let base_model = Content::new(dataset, Hide::ByAnyone, hyperparameters, query_count);
        let [whitened] = Regression::fit(dataset, &whitened_points(dataset), Hide::ByAnyone, [KERNEL]);
        let by_tag = base_model.links.tag_images.mapped(|_, _, count| count.sqrt()).unit_rows();
        let classes: Vec<usize> = dataset
            .class_numbers()
            .iter()
            .map(|class| class.map_or(0, |number| number as usize + 1))
            .collect();
        let rows = base_model.links.tag_images.column_sums();
        let tagged: Vec<f64> = rows.iter().map(|rows| rows.min(1.0)).collect();
        let count = tagged.iter().sum::<f64>().max(1.0);
        let mut class_shares = vec![1.0 / count; classes.iter().max().map_or(0, |last| last + 1)];
        for (&class, is_tagged) in classes.iter().zip(&tagged) {
            class_shares[class] += is_tagged / count;
        }
        let mut logs: Vec<f64> = rows.iter().map(|rows| libm::log(rows.max(1.0))).collect();
        let mean = logs.iter().sum::<f64>() / count;
        add_scaled(&mut logs, -mean, &tagged);
        Self {
            predicted_popularity: whitened.predict(&logs),
            familiarity: whitened.predict(&tagged),
            lists: dataset.tensor(),
            by_image: by_tag.transposed(),
            spelling: Spelling::new(&dataset.tags),
            untagged: dataset.untagged.clone(),
            base_model,
            soft,
            whitened,
            without,
            by_tag,
            classes,
            class_shares,
        }
    }

    /// Compares the pictures with a set. The set is treated as empty if `part` is the part that is left out.
    fn similarity(&self, weights: &[f64], part: Part) -> SetSimilarity {
        let zeros = vec![0.0; weights.len()];
        let weights = unit(if self.without == part { zeros } else { weights.to_vec() });
        let mut predictions =
            [&self.base_model.regression, &self.whitened].map(|regression| regression.predict(&weights));
        for prediction in &mut predictions {
            scale_by_max(prediction);
        }
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mut lifts = vec![0.0; self.class_shares.len()];
        for (&class, weight) in self.classes.iter().zip(&weights) {
            lifts[class] += weight / total / self.class_shares[class];
        }
        let size = floored_log(weights.iter().filter(|&&weight| weight > 0.0).count() as f64, 1.0);
        SetSimilarity { predictions, lifts, size }
    }

    pub fn for_tag(&self, tag: TagId) -> ColdTag<'_> {
        let row = tag_row(&self.base_model.links, tag);
        let cosines = weighted_row_sum(&self.by_image, self.by_tag.row(tag.index()));
        let squares: Vec<f64> = cosines.iter().map(|cosine| cosine * cosine).collect();
        let related = self.by_tag.transposed_times(&squares);
        let spelled = self.by_tag.transposed_times(&self.spelling.similarities(Some(tag)));
        let sets = [&row, &related, &spelled].map(|set| self.similarity(set, Part::ExactTag));
        let base_scores = self.base_model.regression.predict(&row);
        ColdTag { store: self, tag, related, sets, base_scores }
    }
}

/// The intermediate results that depend only on the query's tag.
pub struct ColdTag<'a> {
    store: &'a ColdStore,
    tag: TagId,
    related: Vec<f64>,
    sets: [SetSimilarity; 3],
    base_scores: Vec<f64>,
}

/// The intermediate results for one user and tag.
pub struct ColdQuery<'a> {
    tag_features: &'a ColdTag<'a>,
    sets: [SetSimilarity; 3],
    base_scores: Vec<f64>,
    soft_scores: Vec<f64>,
}

impl ColdTag<'_> {
    pub fn for_user(&self, user: UserId) -> ColdQuery<'_> {
        let store = self.store;
        let own = user_row(&store.base_model.links, user);
        let list =
            store.lists.fibres_of(user.index()).find(|&list| store.lists.fibres()[list][1] == self.tag.0);
        let listed = list.map_or(vec![0.0; own.len()], |list| dense_row(store.lists.cells(), list));
        let relevant: Vec<f64> = own.iter().zip(&self.related).map(|(own, related)| own * related).collect();
        let sets = [(&own, Part::ItemItem), (&listed, Part::OwnTags), (&relevant, Part::OwnTags)];
        let mut base_scores = self.base_scores.clone();
        add_scaled(
            &mut base_scores,
            store.base_model.hyperparameters.user_weight,
            &store.base_model.regression.predict(&own),
        );
        scale_by_max(&mut base_scores);
        let mut soft_scores = soft_scores(store.soft.as_ref(), &[(user, self.tag)], own.len()).remove(0);
        for (score, _) in soft_scores.iter_mut().zip(&store.untagged).filter(|(_, is_ranked)| !**is_ranked) {
            *score = 0.0;
        }
        scale_by_max(&mut soft_scores);
        ColdQuery {
            tag_features: self,
            soft_scores,
            sets: sets.map(|(set, part)| store.similarity(set, part)),
            base_scores,
        }
    }
}

impl FeatureSource<FEATURES> for ColdQuery<'_> {
    fn base_score(&self, image: usize) -> f64 {
        self.base_scores[image].max(0.0) + FLOOR
    }

    fn features(&self, image: usize) -> [f32; FEATURES] {
        let store = self.tag_features.store;
        let class = store.classes[image];
        let features_of = |SetSimilarity { predictions: [plain, whitened], lifts, .. }: &SetSimilarity| {
            [
                floored_log(plain[image], FLOOR),
                floored_log(whitened[image], FLOOR),
                floored_log(lifts[class], 0.1),
            ]
        };
        let [tag, related, spelled] = self.tag_features.sets.each_ref().map(features_of);
        let [user, list, relevant] = self.sets.each_ref().map(features_of);
        Into::into(Named {
            base_score: floored_log(self.base_score(image), 0.0),
            soft_score: floored_log(self.soft_scores[image], 0.01),
            tag_plain: tag[0],
            tag_whitened: tag[1],
            tag_class: tag[2],
            related_plain: related[0],
            related_whitened: related[1],
            related_class: related[2],
            spelled_plain: spelled[0],
            spelled_whitened: spelled[1],
            spelled_class: spelled[2],
            user_plain: user[0],
            user_whitened: user[1],
            user_class: user[2],
            list_plain: list[0],
            list_whitened: list[1],
            list_class: list[2],
            relevant_plain: relevant[0],
            relevant_whitened: relevant[1],
            relevant_class: relevant[2],
            predicted_popularity: store.predicted_popularity[image] as f32,
            familiarity: 5.0 * store.familiarity[image] as f32,
            class_size: floored_log(store.class_shares[class], 0.0),
            tag_image_count: self.tag_features.sets[0].size,
            user_image_count: self.sets[0].size,
            list_length: self.sets[1].size,
        })
    }
}
