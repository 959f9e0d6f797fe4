//! Probabilistic latent semantic analysis (PLSA) of users and tags together (Wetzker, Umbrath and Said, as
//! described in equations 2 to 8 of the survey by Milicevic et al.).
//!
//! Users u and tags t are both mixtures of latent aspects z, and share one distribution P(i | z) over images.
//! Expectation-maximisation (EM) maximises the weighted log-likelihood
//!
//! ```text
//! α Σ f(i, u) log P(i | u) + (1 - α) Σ f(i, t) log P(i | t),   P(i | ·) = Σ P(i | z) P(z | ·)
//! ```
//!
//! where f(i, u) is 1 if the user tagged the image, f(i, t) counts the tag on the image, and α is
//! `plsa_alpha`.

use serde::{Deserialize, Serialize};

use super::breakdown::{Breakdown, ScorePart, Source, leading_parts};
use super::fitting::Method;
use super::links::{Links, binarised};
use super::{Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::{Matrix, Sparse, add_scaled, dot};
use crate::parameters::{Parameters, PlsaParameters};
use crate::pipeline::{Keyed, Pipeline};
use crate::random::Random;
use crate::splits::Scenario;
use crate::threads::parallel_map;

/// The lower bound on probabilities, which keeps logarithms finite and products out of the subnormal range.
const MIN_PROBABILITY: f64 = 1e-60;
/// Explanations leave out probabilities, and shares of a score, up to this value. EM never makes one exactly 0.
const NEGLIGIBLE: f64 = 1e-7;

#[derive(Serialize, Deserialize)]
pub struct Plsa {
    /// Aspect × user: P(z | user).
    users: Matrix,
    /// Aspect × tag: P(z | tag).
    tags: Matrix,
    /// Aspect × image: P(image | z).
    images: Matrix,
}

/// Scales each column to sum to 1.
fn normalise_columns(matrix: &mut Matrix) {
    for index in 0..matrix.width() {
        let column = matrix.column_mut(index);
        let total = column.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for value in column.iter_mut() {
            *value = (*value / total).max(MIN_PROBABILITY);
        }
    }
}

fn normalise_rows(matrix: &mut Matrix) {
    let mut totals = vec![f64::MIN_POSITIVE; matrix.height()];
    for column in matrix.columns() {
        add_scaled(&mut totals, 1.0, column);
    }
    for column in matrix.as_mut_slice().chunks_mut(totals.len()) {
        for (value, total) in column.iter_mut().zip(&totals) {
            *value = (*value / total).max(MIN_PROBABILITY);
        }
    }
}

/// Runs the E step and the M step for either the users or the tags, and updates their `mixtures` in place.
///
/// Returns `weight` times their term in the update of P(image | z) (equation 8), without the factor
/// P(image | z) that both terms share.
fn em_step(counts: &Sparse, mixtures: &mut Matrix, images: &Matrix, weight: f64) -> Matrix {
    let mut image_update = Matrix::zeros(images.height(), images.width());
    let mut mixture_update = vec![0.0; images.height()];
    let mut ratios = Vec::new();
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for row in 0..counts.height() {
                let mixture = mixtures.column_mut(row);
                // A separate loop lets the processor fetch several images' columns at once.
                ratios.clear();
                for (image, count) in counts.row(row) {
                    ratios.push(count / dot(mixture, images.column(image)));
                }
                mixture_update.fill(0.0);
                for ((image, _), &ratio) in counts.row(row).zip(&ratios) {
                    add_scaled(&mut mixture_update, ratio, images.column(image));
                    add_scaled(image_update.column_mut(image), weight * ratio, mixture);
                }
                for (probability, factor) in mixture.iter_mut().zip(&mixture_update) {
                    *probability *= factor;
                }
            }
        },
    );
    normalise_columns(mixtures);
    image_update
}

impl Plsa {
    /// Initialises the model at random. Each matrix has its own stream, so its size does not affect the
    /// others.
    fn initialise([users, tags, images]: [usize; 3], aspects: usize, seed: u64) -> Self {
        let draw = |width: usize, purpose: &str| {
            let mut random = Random::new(seed, purpose);
            let mut matrix = Matrix::from_fn(aspects, width, |_, _| 0.1 + random.fraction());
            normalise_columns(&mut matrix);
            matrix
        };
        let mut images = draw(images, "plsa images");
        normalise_rows(&mut images);
        Self { users: draw(users, "plsa users"), tags: draw(tags, "plsa tags"), images }
    }

    fn iterate(&mut self, user_images: &Sparse, tag_images: &Sparse, alpha: f64) {
        let sides = [(user_images, &mut self.users, alpha), (tag_images, &mut self.tags, 1.0 - alpha)];
        let image_updates =
            parallel_map(sides, |(counts, mixtures, weight)| em_step(counts, mixtures, &self.images, weight));
        let sums = image_updates[0].as_slice().iter().zip(image_updates[1].as_slice());
        for (probability, (by_users, by_tags)) in self.images.as_mut_slice().iter_mut().zip(sums) {
            *probability *= by_users + by_tags;
        }
        normalise_rows(&mut self.images);
    }
}

impl Recommender for Plsa {
    /// Returns P(image | user) or, with a tag, the geometric mean of that and P(image | tag).
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let score = |image: &[f64]| {
            let by_user = dot(image, self.users.column(user.index()));
            tag.map_or(by_user, |tag| (by_user * dot(image, self.tags.column(tag.index()))).sqrt())
        };
        self.images.columns().map(score).collect()
    }

    /// Each aspect gets the mean of its shares of P(image | user) and of P(image | tag). Its sources are its most
    /// probable images.
    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let (name, likelihoods) = (&data.users[user.index()], self.images.column(image.index()));
        let mut mixtures = vec![(format!("{name}’s taste"), self.users.column(user.index()))];
        mixtures
            .extend(tag.map(|tag| (format!("“{}”", data.tags[tag.index()]), self.tags.column(tag.index()))));
        let totals = Vec::from_iter(mixtures.iter().map(|(_, mixture)| dot(likelihoods, mixture)));
        let score = libm::pow(totals.iter().product(), 1.0 / totals.len() as f64);
        let mut terms = vec![0.0; likelihoods.len()];
        for ((_, mixture), total) in mixtures.iter().zip(&totals) {
            for (aspect, term) in terms.iter_mut().enumerate() {
                *term += score * (likelihoods[aspect] * mixture[aspect] / total) / totals.len() as f64;
            }
        }
        let single = |aspect: usize, value| {
            let shares = mixtures.iter().map(|(name, mixture)| (name, (100.0 * mixture[aspect]).round()));
            let shares =
                shares.filter(|pair| pair.1 > 0.0).map(|(name, share)| format!("{share}% of {name}"));
            let title = match Vec::from_iter(shares).join(" and ") {
                shares if shares.is_empty() => format!("Aspect {}, which hardly fits the query", aspect + 1),
                shares => format!("Aspect {}, which is {shares}", aspect + 1),
            };
            let images = self.images.columns().map(|column| column[aspect]).enumerate();
            ScorePart::new("aspect", title, value)
                .with_sources(Source::image, images.filter(|pair| pair.1 > NEGLIGIBLE))
        };
        let rest = |rest: Vec<(usize, f64)>| {
            ScorePart::new(
                "other-aspects",
                format!("{} more aspects", rest.len()),
                rest.iter().map(|term| term.1).sum(),
            )
        };
        let terms = terms.into_iter().enumerate().filter(|&(_, term)| term > NEGLIGIBLE * score);
        let summary = format!(
            "Hidden aspects, shown by their likeliest pictures, are mixed to make up {}. This picture scores by how likely it is in each.",
            Vec::from_iter(mixtures.iter().map(|(name, _)| name.as_str())).join(" and ")
        );
        let caveat = "This split is approximate, because the score is not a sum but √(fit to the user × fit to the tag). Each aspect is given its average share of those two fits.";
        Breakdown {
            caveat: tag.map(|_| caveat.into()),
            ..Breakdown::new(summary, leading_parts(terms, single, rest))
        }
    }
}

impl Method for Plsa {
    type Inputs = (PlsaParameters, u64);

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["random"]
    }

    fn inputs(pipeline: &Pipeline, _: Scenario) -> Result<Self::Inputs> {
        Ok((pipeline.parameters.plsa, pipeline.parameters.random.seed))
    }

    fn fit(dataset: &Keyed<Dataset>, (parameters, seed): &Self::Inputs) -> Result<Self> {
        let links = Links::new(&dataset.tensor());
        let user_images = binarised(&links.user_images);
        let mut model = Self::initialise(dataset.shape(), parameters.plsa_aspects, *seed);
        for _ in 0..parameters.plsa_iterations {
            model.iterate(&user_images, &links.tag_images, parameters.plsa_alpha);
        }
        Ok(model)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPE: [usize; 3] = [8, 6, 10];

    /// Returns random user × image and tag × image counts.
    fn counts() -> [Sparse; 2] {
        let mut random = Random::new(1, "test");
        [SHAPE[0], SHAPE[1]].map(|height| {
            let entries: Vec<_> =
                (0..40).map(|entry| (entry % height, random.below(SHAPE[2]), 1.0)).collect();
            Sparse::from_entries(height, SHAPE[2], entries.into_iter())
        })
    }

    fn log_likelihood(counts: &Sparse, mixtures: &Matrix, images: &Matrix) -> f64 {
        counts
            .entries()
            .map(|(row, image, count)| count * dot(mixtures.column(row), images.column(image)).ln())
            .sum()
    }

    #[test]
    fn the_likelihood_never_decreases() {
        let [users, tags] = counts();
        for alpha in [0.0, 0.3, 0.8, 1.0] {
            let mut model = Plsa::initialise(SHAPE, 3, 7);
            let history = [(); 60].map(|()| {
                model.iterate(&users, &tags, alpha);
                alpha * log_likelihood(&users, &model.users, &model.images)
                    + (1.0 - alpha) * log_likelihood(&tags, &model.tags, &model.images)
            });
            assert!(history.windows(2).all(|pair| pair[1] >= pair[0] - 1e-10));
            assert!(history[59] > history[0] + 1.0);
        }
    }

    /// Runs one EM step of Hofmann's PLSA on a single matrix, with the posteriors computed explicitly.
    fn reference_em_step(counts: &Sparse, mixtures: &Matrix, images: &Matrix) -> (Matrix, Matrix) {
        let aspects = images.height();
        let mut by_row = Matrix::zeros(aspects, mixtures.width());
        let mut by_image = Matrix::zeros(aspects, images.width());
        for (row, image, count) in counts.entries() {
            let joint: Vec<f64> = (0..aspects).map(|z| images[(z, image)] * mixtures[(z, row)]).collect();
            for (z, part) in joint.iter().enumerate() {
                let expected = count * part / joint.iter().sum::<f64>();
                by_row[(z, row)] += expected;
                by_image[(z, image)] += expected;
            }
        }
        normalise_columns(&mut by_row);
        normalise_rows(&mut by_image);
        (by_row, by_image)
    }

    #[test]
    fn alpha_of_one_or_zero_gives_plain_plsa_of_users_or_tags() {
        let [users, tags] = counts();
        for (alpha, counts) in [(1.0, &users), (0.0, &tags)] {
            let side = |model: &Plsa| if alpha == 1.0 { model.users.clone() } else { model.tags.clone() };
            let mut model = Plsa::initialise(SHAPE, 3, 7);
            let mut reference = (side(&model), model.images.clone());
            for _ in 0..15 {
                model.iterate(&users, &tags, alpha);
                reference = reference_em_step(counts, &reference.0, &reference.1);
            }
            for (found, expected) in [(side(&model), reference.0), (model.images, reference.1)] {
                let mut pairs = found.columns().flatten().zip(expected.columns().flatten());
                assert!(pairs.all(|(found, expected)| (found - expected).abs() < 1e-10));
            }
        }
    }
}
