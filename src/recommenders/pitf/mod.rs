//! Pairwise interaction tensor factorisation (PITF; Rendle and Schmidt-Thieme, WSDM 2010).
//!
//! The published model suggests tags. It cannot personalise a ranking of images, because user·tag is the same
//! for every image. A second set of factors therefore swaps the roles of tags and images:
//!
//! ```text
//! tag's score   = user·tag + image·tag
//! image's score = user_weight × user·image + tag·image
//! ```
//!
//! A query without a tag takes the mean of the tags' vectors over the user's own taggings. The user's vector alone would
//! not do, because it learns only what the tag leaves unexplained.
//!
//! The user weight and the L2 penalty are chosen by grid search on validation folds.

mod factors;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::factors::{Factors, Sample};
use super::breakdown::{Breakdown, ScorePart, Source};
use super::fitting::Method;
use super::validation::{Fold, Gains, UserFold, Validation, query_count, tuning_note, user_count};
use super::{Query, Recommender};
use crate::Result;
use crate::collection::{Dataset, Triplet};
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::{Mode, Sparse};
use crate::parameters::Parameters;
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;
use crate::threads::{join, parallel_map};

// The first value in each grid is the default.
const PENALTIES: [f32; 3] = [0.03, 0.01, 0.06];
const USER_WEIGHTS: [f32; 9] = [1.0, 0.2, 0.35, 0.5, 0.7, 1.4, 2.0, 3.0, 5.0];

/// Training takes this many steps, clamped so that the number of epochs stays within `EPOCH_LIMITS`.
const STEPS: usize = 1_000_000;
const EPOCH_LIMITS: [usize; 2] = [6, 30];

#[derive(Serialize, Deserialize)]
pub struct Pitf {
    images: Factors,
    tags: Factors,
    /// User × tag: the number of images that the user gave the tag.
    user_tags: Sparse,
    penalty: f32,
    user_weight: f32,
    /// The number of validation queries on which the penalty and the user weight were chosen.
    query_count: usize,
}

/// Trains factors that rank the mode `ranked`, which is either images or tags.
fn train(dataset: &Dataset, ranked: Mode, penalty: f32, seed: u64) -> Factors {
    let order = if ranked == Mode::Image { [0, 1, 2] } else { [0, 2, 1] };
    let ids = dataset.triplets.iter().map(|triplet| [triplet.user.0, triplet.tag.0, triplet.image.0]);
    let mut samples: Vec<Sample> = ids.map(|ids| order.map(|mode| ids[mode])).collect();
    samples.sort_unstable();
    let steps = STEPS.clamp(EPOCH_LIMITS[0] * samples.len(), EPOCH_LIMITS[1] * samples.len());
    Factors::train(order.map(|mode| dataset.shape()[mode]), &samples, penalty, steps, seed)
}

/// Trains with one penalty, and returns each query's target's rank under each user weight.
fn ranks(fold: &Fold, penalty: f32, validation: Validation) -> Vec<[usize; USER_WEIGHTS.len()]> {
    let factors = train(&fold.training, Mode::Image, penalty, validation.seed);
    let mut ranks = Vec::new();
    for queries in fold.by_tag() {
        let by_tag = factors.by_context(queries[0].tag.index());
        for query in queries {
            let mut by_user = factors.by_user(query.user.index());
            let target_terms = [&by_user, &by_tag].map(|scores| scores[query.target.index()]);
            for (score, is_hidden) in by_user.iter_mut().zip(fold.hidden(query, validation.scenario.hide)) {
                *score = if is_hidden { f32::NEG_INFINITY } else { *score };
            }
            ranks.push(USER_WEIGHTS.map(|weight| {
                let ahead = |(user, tag): (&f32, &f32)| {
                    u32::from(weight * user + tag > weight * target_terms[0] + target_terms[1])
                };
                1 + by_user.iter().zip(&by_tag).map(ahead).sum::<u32>() as usize
            }));
        }
    }
    ranks
}

/// Returns the best penalty and user weight.
fn grid_search(folds: &[Fold], validation: Validation) -> (f32, f32) {
    let trials = folds.iter().flat_map(|fold| PENALTIES.map(|penalty| (fold, penalty)));
    let ranks = parallel_map(trials, |(fold, penalty)| ranks(fold, penalty, validation));
    let mut gains = Gains::new(PENALTIES.len() * USER_WEIGHTS.len());
    for (fold, by_penalty) in folds.iter().zip(ranks.chunks(PENALTIES.len())) {
        for (index, query) in fold.queries.iter().enumerate() {
            gains.record(query.weight, &by_penalty.iter().flat_map(|ranks| ranks[index]).collect::<Vec<_>>());
        }
    }
    let best = Gains::best(&[gains]);
    (PENALTIES[best / USER_WEIGHTS.len()], USER_WEIGHTS[best % USER_WEIGHTS.len()])
}

/// Returns the best penalty and user weight for queries without a tag.
fn grid_search_without_tag(folds: &[UserFold], seed: u64) -> (f32, f32) {
    let by_penalty = parallel_map(PENALTIES, |penalty| {
        let mut gains = vec![Vec::new(); USER_WEIGHTS.len()];
        for fold in folds {
            let factors = train(&fold.training, Mode::Image, penalty, seed);
            let user_tags = fold.training.tensor().links(Mode::User, Mode::Label);
            for query in &fold.queries {
                let user = query.user.index();
                let (by_user, by_tags) =
                    (factors.by_user(user), factors.by_mean_context(user_tags.row(user)));
                for (gains, weight) in gains.iter_mut().zip(USER_WEIGHTS) {
                    gains.push(fold.gain(query, blend(weight, &by_user, &by_tags)));
                }
            }
        }
        gains
    });
    let best = Gains::best_of(&by_penalty.concat());
    (PENALTIES[best / USER_WEIGHTS.len()], USER_WEIGHTS[best % USER_WEIGHTS.len()])
}

fn blend(user_weight: f32, by_user: &[f32], by_context: &[f32]) -> Vec<f64> {
    by_user
        .iter()
        .zip(by_context)
        .map(|(user, &context)| f64::from(user_weight * user) + f64::from(context))
        .collect()
}

impl Pitf {
    /// Returns tag·image for every image.
    fn tag_terms(&self, user: UserId, tag: Option<TagId>) -> Vec<f32> {
        match tag {
            Some(tag) => self.images.by_context(tag.index()),
            None => self.images.by_mean_context(self.user_tags.row(user.index())),
        }
    }
}

impl Recommender for Pitf {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        blend(self.user_weight, &self.images.by_user(user.index()), &self.tag_terms(user, tag))
    }

    /// A term's sources are the images of the user, or of the tag, whose vectors agree most with this image's.
    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let (name, index) = (&data.users[user.index()], image.index());
        let examples = |set: usize, is_example: &dyn Fn(&Triplet) -> bool| {
            let rows = data.triplets.iter().filter(|row| row.image != image && is_example(row));
            let others = BTreeSet::from_iter(rows.map(|row| row.image.index())).into_iter();
            others.map(move |other| (other, self.images.item_products(index, other)[set]))
        };
        let subject =
            tag.map_or(format!("{name}’s usual tags"), |tag| format!("“{}”", data.tags[tag.index()]));
        let by_user = self.user_weight * self.images.by_user(user.index())[index];
        let by_tag = self.tag_terms(user, tag)[index];
        let parts = [
            ScorePart::new("from-user", format!("How well it suits {name}"), by_user.into())
                .with_sources(Source::image, examples(0, &|row| row.user == user)),
            ScorePart::new("from-tag", format!("How well it suits {subject}"), by_tag.into()).with_sources(
                Source::image,
                examples(1, &|row| tag.map_or(row.user == user, |tag| row.tag == tag)),
            ),
        ];
        let summary = "Users, tags and pictures have learnt vectors. The score adds two dot products: the picture with the user, and the picture with the tag.";
        let caveat = "The two terms are exact, but the pictures are only examples: those of the user, and of the tag, whose vectors are most like this one’s.";
        let has_examples = parts.iter().any(|part| !part.sources.is_empty());
        Breakdown { caveat: has_examples.then(|| caveat.into()), ..Breakdown::new(summary, parts) }
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let by_image = self.tags.by_context(image.index());
        let by_user = user.map_or_else(|| vec![0.0; by_image.len()], |user| self.tags.by_user(user.index()));
        Some(blend(1.0, &by_user, &by_image))
    }

    fn tunes_itself(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        let values = format!("penalty {} and user weight {}", self.penalty, self.user_weight);
        vec![tuning_note("PITF", self.query_count, &values)]
    }
}

impl Method for Pitf {
    type Inputs = Validation;

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["random"]
    }

    fn inputs(pipeline: &Pipeline, scenario: Scenario) -> Result<Validation> {
        Ok(Validation::new(pipeline, scenario))
    }

    fn fit(dataset: &Keyed<Dataset>, &validation: &Validation) -> Result<Self> {
        let ((penalty, user_weight), query_count) = if validation.scenario.has_tag {
            let folds = validation.folds(dataset);
            (grid_search(&folds, validation), query_count(&folds))
        } else {
            let folds = validation.user_folds(dataset);
            (grid_search_without_tag(&folds, validation.seed), user_count(&folds))
        };
        let trained = |ranked| train(dataset, ranked, penalty, validation.seed);
        let (images, tags) = join(|| trained(Mode::Image), || trained(Mode::Label));
        let user_tags = dataset.tensor().links(Mode::User, Mode::Label);
        Ok(Self { images, tags, user_tags, penalty, user_weight, query_count })
    }
}
