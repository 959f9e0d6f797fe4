//! The split that a collection was published with.

use super::{HeldOutQuery, Split};
use crate::collection::{Dataset, GivenSplit, Hide, Pair};
use crate::keyed::Keyed;

impl Split {
    /// Trains on all of `dataset`, and asks for the held-out `pairs`. Models can tune themselves on `validation`.
    ///
    /// `reference` must have [an id for each name](Dataset::with_held_out_names) in `pairs`.
    pub fn given(dataset: &Dataset, reference: &Dataset, pairs: &[Pair], validation: &[Pair]) -> Self {
        let mut training = dataset.clone();
        training.catalogue.fill(false);
        let mut training = training.restricted(dataset.triplets.iter().copied());
        training.given = Keyed::by_content(GivenSplit::new(validation.to_vec(), Vec::new()));
        let query = |(user, image): &Pair| {
            Some(HeldOutQuery {
                drawn: (reference.user(user)?, None, reference.image(image)?),
                user: training.user(user),
                tag: None,
                image: training.image(image),
                hidden_tags: Vec::new(),
            })
        };
        let queries = pairs.iter().map(|pair| query(pair).expect("the reference has every name")).collect();
        Self { training: Keyed::by_content(training), queries }
    }
}

/// Returns a sentence on each kind of test pair that no model can be credited with.
pub(super) fn caveats(dataset: &Dataset) -> Vec<String> {
    let (test, has_rows) = (dataset.given.test(), dataset.has_rows());
    let (mut users, mut new_users, mut new_images, mut seen) = (0, 0, 0, 0);
    for pairs in test.chunk_by(|a, b| a.0 == b.0) {
        let user = dataset.user(&pairs[0].0).filter(|&user| !dataset.triplets_of(user).is_empty());
        let own = user.map(|user| dataset.hidden(user, None, Hide::Tagged));
        users += 1;
        new_users += usize::from(user.is_none());
        for (_, image) in pairs {
            match dataset.image(image).filter(|image| has_rows[image.index()]) {
                Some(image) => seen += usize::from(own.as_ref().is_some_and(|own| own[image.index()])),
                None => new_images += 1,
            }
        }
    }
    let pairs = test.len();
    let findings = [
        (
            seen,
            format!(
                "{pairs} test pairs are also in the training set, so lists leave them out and they count as misses"
            ),
        ),
        (new_images, format!("{pairs} test pairs have an image that training lacks, and count as misses")),
        (
            new_users,
            format!(
                "{users} test users have no training rows, and the built-in models give them the most popular images"
            ),
        ),
    ];
    findings
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, text)| format!("{count} of the {text}."))
        .collect()
}
