//! The tuned model for queries without a tag.
//!
//! A fixed blend of a few `signals` selects each user's candidates, and the reranker orders them by all the signals.
//! It is trained on a published split's validation set if there is one, and on folds drawn from the training data.

use serde::{Deserialize, Serialize};

use super::examples::{Example, FeatureSource, floored_log, named_features};
use super::reranker::{Reranker, correction_breakdown};
use super::signals::{SignalStore, Signals};
use super::visual_index::ImageSet;
use crate::Result;
use crate::collection::Dataset;
use crate::ids::UserId;
use crate::parameters::Part;
use crate::pipeline::Keyed;
use crate::random::Random;
use crate::recommenders::breakdown::{Breakdown, ScorePart};
use crate::recommenders::ease::Ease;
use crate::recommenders::links::dense_row;
use crate::recommenders::validation::{UserFold, UserQuery, Validation, user_count};
use crate::recommenders::{QUERY_BATCH, Soft, top};
use crate::threads::parallel_map;

const CANDIDATES: usize = 300;
/// Folds are drawn until they have this many users between them.
const ENOUGH_QUERIES: usize = 2400;
/// At most this many of a user's held-out images become examples.
const MAX_TARGETS: usize = 6;
const MIN_EXAMPLES: usize = 50;
/// The scores of this many rerankers are averaged, which evens out their random starts.
const RERANKERS: usize = 4;
/// A signal below this share of its best score is treated as about 0.
const FLOOR: f64 = 0.02;

named_features! {
    ease, soft, folkrank, fusion, similar_users, similar_images, similar_taggers, own_profile, images_profile,
    tag_walk, user_walk, list_walk,
    // Visual similarity and classes.
    visual_neighbours, visual_cosine, class_lift,
    // The image's popularity, and its distance from that of the user's own images.
    tagger_count, tag_count, popularity_gap,
    // Properties of the user.
    user_image_count, user_tag_count, usual_popularity,
}

struct UserFeatures<'a> {
    store: &'a SignalStore,
    user: UserId,
    signals: Signals,
    own: Vec<f64>,
    image_set: ImageSet<'a>,
    /// The mean log popularity of the user's images.
    usual_popularity: f32,
}

impl<'a> UserFeatures<'a> {
    fn of_all(store: &'a SignalStore, users: &[UserId]) -> Vec<Self> {
        let of_user = |(&user, signals): (&UserId, Signals)| {
            let images = store.ease.links.user_images.row(user.index());
            let total: f32 = images.clone().map(|(image, _)| floored_log(store.popularity[image], 1.0)).sum();
            let own = dense_row(&store.ease.links.user_images, user.index());
            let (image_set, usual_popularity) =
                (store.visual.image_set(&own), total / images.len().max(1) as f32);
            Self { store, user, signals, own, image_set, usual_popularity }
        };
        users.iter().zip(store.signals(users)).map(of_user).collect()
    }

    fn base_scores(&self) -> Vec<f64> {
        (0..self.own.len()).map(|image| self.base_score(image)).collect()
    }

    fn candidates(&self, base_scores: &[f64]) -> Vec<usize> {
        top(base_scores, &Vec::from_iter(self.own.iter().map(|&count| count > 0.0)), CANDIDATES)
    }

    /// Returns an example for each held-out image among the candidates. The others are not negatives for it.
    fn examples(&self, query: &UserQuery, random: &mut Random) -> Vec<Example<FEATURES>> {
        let mut hidden = vec![true; self.own.len()];
        for image in self.candidates(&self.base_scores()) {
            hidden[image] = false;
        }
        let mut targets = query.targets.clone();
        targets.retain(|target| !std::mem::replace(&mut hidden[target.index()], true));
        random.shuffle(&mut targets);
        // Recall counts each user once. The square root keeps some of the information that active users add.
        let weight = query.weight.sqrt() * (targets.len() as f64 / MAX_TARGETS as f64).max(1.0);
        targets
            .into_iter()
            .take(MAX_TARGETS)
            .map(|target| Example::of(target, weight, &hidden, self, random))
            .collect()
    }
}

impl FeatureSource<FEATURES> for UserFeatures<'_> {
    fn base_score(&self, image: usize) -> f64 {
        let Signals { ease, fusion, soft, tag_walk, .. } = &self.signals;
        let blend = 0.5 * ease[image] + 0.25 * fusion[image] + 0.125 * (soft[image] + tag_walk[image]);
        // Popularity orders the images that no signal reaches.
        blend + FLOOR - 1e-3 / (1.0 + self.store.popularity[image])
    }

    fn features(&self, image: usize) -> [f32; FEATURES] {
        let Self { store, signals, image_set, usual_popularity, .. } = self;
        let log = |signal: &[f64]| floored_log(signal[image], FLOOR);
        let log_count = |count: usize| floored_log(count as f64, 1.0);
        let tagger_count = floored_log(store.popularity[image], 1.0);
        let links = &store.ease.links;
        Into::into(Named {
            base_score: floored_log(self.base_score(image), 0.0),
            ease: log(&signals.ease),
            soft: log(&signals.soft),
            folkrank: log(&signals.folkrank),
            fusion: log(&signals.fusion),
            similar_users: log(&signals.similar_users),
            similar_images: log(&signals.similar_images),
            similar_taggers: log(&signals.similar_taggers),
            own_profile: log(&signals.own_profile),
            images_profile: log(&signals.images_profile),
            tag_walk: log(&signals.tag_walk),
            user_walk: log(&signals.user_walk),
            list_walk: log(&signals.list_walk),
            visual_neighbours: floored_log(image_set.neighbour_weight(image), 0.001),
            visual_cosine: 3.0 * image_set.mean_cosine(image) as f32,
            class_lift: floored_log(image_set.class_lift(image), 0.1),
            tagger_count,
            tag_count: log_count(store.tag_count(image)),
            popularity_gap: (tagger_count - usual_popularity).abs(),
            user_image_count: log_count(links.user_images.row(self.user.index()).len()),
            user_tag_count: log_count(links.user_tags.row(self.user.index()).len()),
            usual_popularity: *usual_popularity,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct NoTagModel {
    pub store: SignalStore,
    /// There are none if the folds gave too few examples.
    pub rerankers: Vec<Reranker<FEATURES>>,
}

fn examples_of(fold: &UserFold, store: &SignalStore, seed: u64) -> Vec<Example<FEATURES>> {
    let batches = parallel_map(fold.queries.chunks(QUERY_BATCH).enumerate(), |(index, batch)| {
        let mut random = Random::new(seed, &format!("examples {index}"));
        let features = UserFeatures::of_all(store, &Vec::from_iter(batch.iter().map(|query| query.user)));
        Vec::from_iter(
            features.iter().zip(batch).flat_map(|(features, query)| features.examples(query, &mut random)),
        )
    });
    batches.into_iter().flatten().collect()
}

impl NoTagModel {
    pub fn fit(
        dataset: &Keyed<Dataset>,
        &(validation, without): &(Validation, Part),
        fit_soft: impl Fn(&Keyed<Dataset>) -> Result<Option<Soft>>,
    ) -> Result<Self> {
        let ease = Ease::without_tag(dataset, &validation.user_folds(dataset));
        let mut folds = Vec::from_iter(validation.given_fold(dataset));
        folds.extend(validation.drawn_user_folds(dataset, ENOUGH_QUERIES.saturating_sub(user_count(&folds))));
        let mut examples = Vec::new();
        for fold in &folds {
            let data = &fold.training;
            let store = SignalStore::new(data, ease.refitted(data), fit_soft(data)?, without)?;
            examples.extend(examples_of(fold, &store, validation.seed));
        }
        let count = if examples.len() < MIN_EXAMPLES { 0 } else { RERANKERS };
        let rerankers = parallel_map(0..count, |index| {
            Reranker::fit(&examples, &mut Random::new(validation.seed, &format!("reranker {index}")))
        });
        Ok(Self { store: SignalStore::new(dataset, ease, fit_soft(dataset)?, without)?, rerankers })
    }

    /// Returns the mean of the rerankers' scores for each candidate, or nothing if there are no rerankers.
    fn reranked(&self, features: &UserFeatures, base_scores: &[f64]) -> Vec<(usize, f64)> {
        let rerank = |image: usize| {
            let row = features.features(image);
            (
                image,
                self.rerankers.iter().map(|reranker| reranker.score(&row)).sum::<f64>() / RERANKERS as f64,
            )
        };
        features
            .candidates(base_scores)
            .into_iter()
            .filter(|_| !self.rerankers.is_empty())
            .map(rerank)
            .collect()
    }

    /// The user's own images come first, then the candidates, and then the rest.
    fn scores_of(&self, features: &UserFeatures) -> Vec<f64> {
        let mut scores = features.base_scores();
        let reranked = self.reranked(features, &scores);
        let lowest = reranked.iter().map(|pair| pair.1).fold(f64::INFINITY, f64::min);
        // Every base score is below 2.
        for (image, score) in reranked {
            scores[image] = 2.0 + score - lowest;
        }
        let highest = scores.iter().copied().fold(0.0, f64::max);
        for (score, _) in scores.iter_mut().zip(&features.own).filter(|(_, count)| **count > 0.0) {
            *score += highest;
        }
        scores
    }

    /// Scores every image for each user.
    pub fn scores(&self, users: &[UserId]) -> Vec<Vec<f64>> {
        UserFeatures::of_all(&self.store, users).iter().map(|features| self.scores_of(features)).collect()
    }

    /// The first part is the blend's score, or its logarithm.
    pub fn breakdown(&self, data: &Dataset, user: UserId, image: usize) -> Breakdown {
        const BLEND: &str = "a blend of EASE and three other models";
        let features = UserFeatures::of_all(&self.store, &[user]).remove(0);
        let score = self.scores_of(&features)[image];
        let reranked = self.reranked(&features, &features.base_scores());
        if let Some(&(_, corrected)) = reranked.iter().find(|pair| pair.0 == image) {
            let mut breakdown = correction_breakdown(BLEND, &features, data, image, corrected);
            let title = "The constant that all corrected pictures get";
            breakdown.parts.push(ScorePart::new("constant", title, score - corrected));
            return breakdown;
        }
        let base = features.base_score(image);
        let mut parts = vec![ScorePart::new("base-model", format!("Its score under {BLEND}"), base)];
        if features.own[image] > 0.0 {
            let title = format!("{} has already tagged it, so it goes first", data.users[user.index()]);
            parts.push(ScorePart::new("own", title, score - base));
        }
        let summary = match self.rerankers.is_empty() {
            true => "There is too little data to train the network, so nothing corrects this score.".into(),
            false => format!(
                "The network corrects only the {CANDIDATES} best new pictures, and this is not one of them."
            ),
        };
        Breakdown::new(summary, parts)
    }
}
