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
//! The user weight and the L2 penalty are chosen by grid search on validation folds.

mod factors;

use serde::{Deserialize, Serialize};

use self::factors::{Factors, Sample};
use super::Recommender;
use super::fitting::Method;
use super::validation::{Fold, Gains, Validation, query_count, tuning_note};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::Mode;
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

fn scores(factors: &Factors, user: Option<usize>, weight: f32, context: Option<usize>) -> Vec<f64> {
    let mut scores = vec![0.0; factors.item_count()];
    let terms = [
        user.map(|user| (weight, factors.by_user(user))),
        context.map(|context| (1.0, factors.by_context(context))),
    ];
    for (weight, term) in terms.into_iter().flatten() {
        for (score, part) in scores.iter_mut().zip(term) {
            *score += f64::from(weight * part);
        }
    }
    scores
}

impl Recommender for Pitf {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        scores(&self.images, Some(user.index()), self.user_weight, tag.map(TagId::index))
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        Some(scores(&self.tags, user.map(UserId::index), 1.0, Some(image.index())))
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
        let folds = validation.folds(dataset);
        let (penalty, user_weight) = grid_search(&folds, validation);
        let trained = |ranked| train(dataset, ranked, penalty, validation.seed);
        let (images, tags) = join(|| trained(Mode::Image), || trained(Mode::Label));
        Ok(Self { images, tags, penalty, user_weight, query_count: query_count(&folds) })
    }
}
