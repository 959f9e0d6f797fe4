//! A content-based model for untagged pictures, which predicts tags and preferences from image features.
//!
//! A query defines a target value for each tagged image, and kernel ridge regression (see `regression`)
//! extends those values to the images that are ranked:
//!
//! ```text
//! y      = unit(√(the tag's counts)) + user_weight · unit(the user's binary row)
//! scores = y (K_tagged + ridge I)⁻¹ K_tagged,ranked
//! ```
//!
//! The kernel's sharpness, the ridge and the user weight are chosen by grid search on validation folds.

mod points;
mod regression;

use serde::{Deserialize, Serialize};

pub use points::{Points, Space};
pub use regression::{Kernel, Regression};

use super::breakdown::{Breakdown, ScorePart, Source, tag_count_part};
use super::fitting::Method;
use super::links::{Links, dense_row};
use super::validation::{Fold, Gains, UserFold, Validation, query_count, tuning_note, user_count};
use super::{Query, Recommender};
use crate::Result;
use crate::collection::{Dataset, Hide};
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::{add_scaled, normalise};
use crate::parameters::Parameters;
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;
use crate::threads::parallel_map;

// The first value in each grid is the default.
const KERNELS: [Kernel; 3] = [
    Kernel { sharpness: 3.0, ridge: 0.5 },
    Kernel { sharpness: 1.5, ridge: 0.5 },
    Kernel { sharpness: 3.0, ridge: 2.0 },
];
const USER_WEIGHTS: [f64; 4] = [0.3, 0.03, 0.1, 1.0];

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Hyperparameters {
    pub kernel: Kernel,
    pub user_weight: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Content {
    pub links: Links,
    pub regression: Regression,
    pub hyperparameters: Hyperparameters,
    /// The number of validation queries on which the hyperparameters were chosen.
    pub query_count: usize,
    lacks_descriptors: bool,
}

/// Scales a vector to unit length.
pub fn unit(mut values: Vec<f64>) -> Vec<f64> {
    normalise(&mut values);
    values
}

/// Returns the square roots of the tag's counts on each image, as a unit vector.
pub fn tag_row(links: &Links, tag: TagId) -> Vec<f64> {
    unit(dense_row(&links.tag_images, tag.index()).into_iter().map(f64::sqrt).collect())
}

/// Returns the indicator of the user's images, as a unit vector.
pub fn user_row(links: &Links, user: UserId) -> Vec<f64> {
    unit(dense_row(&links.user_images, user.index()).into_iter().map(|count| count.min(1.0)).collect())
}

fn points_of(dataset: &Dataset) -> Points {
    Points { spaces: vec![(Space::new(&dataset.descriptors()), 1.0)], classes: dataset.class_numbers() }
}

/// Evaluates every combination of kernel and user weight on one fold.
fn gains(fold: &Fold, hide: Hide) -> Gains {
    let links = Links::new(&fold.training.tensor());
    let regressions = Regression::fit(&fold.training, &points_of(&fold.training), hide, KERNELS);
    let mut gains = Gains::new(KERNELS.len() * USER_WEIGHTS.len());
    for queries in fold.by_tag() {
        let row = tag_row(&links, queries[0].tag);
        let by_tag = regressions.each_ref().map(|regression| regression.predict(&row));
        for query in queries {
            let hidden = fold.hidden(query, hide);
            let row = user_row(&links, query.user);
            let mut ranks = Vec::new();
            for (regression, by_tag) in regressions.iter().zip(&by_tag) {
                let by_user = regression.predict(&row);
                ranks.extend(USER_WEIGHTS.map(|weight| {
                    let score = |image: usize| by_tag[image] + weight * by_user[image];
                    let target_score = score(query.target.index()) - 1e-9;
                    (0..hidden.len())
                        .filter(|&image| !hidden[image] && score(image) >= target_score)
                        .count()
                        .max(1)
                }));
            }
            gains.record(query.weight, &ranks);
        }
    }
    gains
}

pub fn grid_search(folds: &[Fold], hide: Hide) -> Hyperparameters {
    let best = Gains::best(&parallel_map(folds, |fold| gains(fold, hide)));
    Hyperparameters {
        kernel: KERNELS[best / USER_WEIGHTS.len()],
        user_weight: USER_WEIGHTS[best % USER_WEIGHTS.len()],
    }
}

impl Content {
    /// Tunes the model for queries without a tag, and fits it. The user weight then has no effect.
    pub fn without_tag(dataset: &Dataset, folds: &[UserFold], hide: Hide) -> Self {
        let mut gains = vec![Vec::new(); KERNELS.len()];
        for fold in folds {
            let links = Links::new(&fold.training.tensor());
            let regressions = Regression::fit(&fold.training, &points_of(&fold.training), hide, KERNELS);
            for (gains, regression) in gains.iter_mut().zip(&regressions) {
                let scores = |&user: &UserId| regression.predict(&user_row(&links, user));
                gains.extend(fold.gains(|users| users.iter().map(scores).collect()));
            }
        }
        let hyperparameters =
            Hyperparameters { kernel: KERNELS[Gains::best_of(&gains)], user_weight: USER_WEIGHTS[0] };
        Self::new(dataset, hide, hyperparameters, user_count(folds))
    }

    pub fn new(dataset: &Dataset, hide: Hide, hyperparameters: Hyperparameters, query_count: usize) -> Self {
        let [regression] = Regression::fit(dataset, &points_of(dataset), hide, [hyperparameters.kernel]);
        Self {
            links: Links::new(&dataset.tensor()),
            regression,
            hyperparameters,
            query_count,
            lacks_descriptors: !dataset.has_descriptors(),
        }
    }
}

impl Recommender for Content {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let user_values = user_row(&self.links, user);
        let Some(tag) = tag else { return self.regression.predict(&user_values) };
        let mut values = tag_row(&self.links, tag);
        add_scaled(&mut values, self.hyperparameters.user_weight, &user_values);
        self.regression.predict(&values)
    }

    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let (name, index) = (&data.users[user.index()], image.index());
        let found = self.regression.weights().find(|&(ranked, _)| ranked == index);
        let weights = Vec::from_iter(found.into_iter().flat_map(|(_, weights)| weights));
        let own_weight = weights.iter().find(|pair| pair.0 == index).map_or(0.0, |pair| pair.1);
        let mut parts = Vec::new();
        // An image that has the tag, or is the user's, predicts itself. That is no resemblance, so it is set apart.
        let mut add = |values: Vec<f64>, scale: f64, itself: ScorePart, kind, title: String| {
            let value = scale * own_weight * values[index];
            parts.extend((value != 0.0).then_some(ScorePart { value, ..itself }));
            let others = weights.iter().filter(|pair| pair.0 != index);
            let terms = others.map(|&(other, weight)| (other, scale * weight * values[other]));
            parts.push(ScorePart::sum(kind, title, Source::image, terms));
        };
        if let Some(tag) = tag {
            let title = format!("Its likeness to pictures tagged “{}”", data.tags[tag.index()]);
            add(tag_row(&self.links, tag), 1.0, tag_count_part(data, tag, image), "from-tag", title);
        }
        let scale = tag.map_or(1.0, |_| self.hyperparameters.user_weight);
        let itself = ScorePart::new("own", format!("{name} has already tagged it"), 0.0);
        add(
            user_row(&self.links, user),
            scale,
            itself,
            "from-user",
            format!("Its likeness to {name}’s pictures"),
        );
        let summary = match self.lacks_descriptors {
            true => {
                "There are no pictures to look at, so the regression can compare items only by their classes."
            }
            false => {
                "A regression predicts the score from tagged pictures that look like this one or share its class."
            }
        };
        Breakdown::new(summary, parts)
    }

    fn tunes_itself(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        let Hyperparameters { kernel: Kernel { sharpness, ridge }, user_weight } = self.hyperparameters;
        let values = format!("sharpness {sharpness}, ridge {ridge} and user weight {user_weight}");
        let choice = tuning_note("Content", self.query_count, &values);
        let limit = match self.lacks_descriptors {
            true => Some("There are no pictures, so Content uses only counts and classes.".into()),
            false => self.regression.limit_note(),
        };
        [Some(choice), limit].into_iter().flatten().collect()
    }
}

impl Method for Content {
    type Inputs = Validation;

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["random", "pictures"]
    }

    fn inputs(pipeline: &Pipeline, scenario: Scenario) -> Result<Validation> {
        Ok(Validation::new(pipeline, scenario))
    }

    fn fit(dataset: &Keyed<Dataset>, validation: &Validation) -> Result<Self> {
        let hide = validation.scenario.hide;
        if !validation.scenario.has_tag {
            return Ok(Self::without_tag(dataset, &validation.user_folds(dataset), hide));
        }
        let folds = validation.folds(dataset);
        Ok(Self::new(dataset, hide, grid_search(&folds, hide), query_count(&folds)))
    }
}
