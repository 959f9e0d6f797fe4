//! Lets the lab test a model that is defined outside this crate.

use super::Data;
use crate::collection::{Dataset, Hide, Pair};
use crate::evaluation::{MAX_TOP, StudyRequest, TestSplit};
use crate::files::{RankedList, RankedLists};
use crate::ids::TagId;
use crate::recommenders::Ranking;
use crate::{Error, Result};

/// Any error from [`CustomModel::fit`]. The `?` operator converts other errors to it.
pub type FitError = Box<dyn std::error::Error + Send + Sync>;

/// A recommender of your own, which [`Evaluation::custom`](crate::Evaluation::custom) tests beside the built-in ones.
///
/// For each split, the evaluation calls [`fit`](CustomModel::fit) once, and then [`scores`](CustomModel::scores) for
/// each query. It leaves out the images that the protocol hides, and ranks the rest.
///
/// ```
/// use tfc_workbench::{CustomModel, FitError, TrainingSet};
///
/// /// Ranks images by their number of taggings.
/// #[derive(Default)]
/// struct TaggingCounts {
///     counts: Vec<f64>,
/// }
///
/// impl CustomModel for TaggingCounts {
///     fn fit(&mut self, training: &TrainingSet) -> Result<(), FitError> {
///         self.counts = vec![0.0; training.images().len()];
///         for tagging in training.taggings() {
///             self.counts[tagging.image] += 1.0;
///         }
///         Ok(())
///     }
///
///     fn scores(&self, _user: usize, _tag: Option<usize>) -> Vec<f64> {
///         self.counts.clone()
///     }
/// }
/// ```
pub trait CustomModel {
    /// Fits the model to one split's training set. It must discard all that it learnt from an earlier split, because
    /// the indices differ, and because that split's training set holds this one's test rows.
    fn fit(&mut self, training: &TrainingSet) -> std::result::Result<(), FitError>;

    /// Returns a finite score for each of the training set's [images](TrainingSet::images). Higher is better, and
    /// a held-out image is ranked after the images that it ties with.
    ///
    /// `user` and `tag` are indices into [`TrainingSet::users`] and [`TrainingSet::tags`]. A query whose user or
    /// tag is missing from the training set is not asked, and counts as a miss for every model. Under a
    /// protocol that gives no tag, `tag` is `None`, and a user who is missing gets the most popular images.
    fn scores(&self, user: usize, tag: Option<usize>) -> Vec<f64>;
}

/// The cleaned rows that a [`CustomModel`] may learn from. The held-out rows are not among them.
#[derive(Debug)]
pub struct TrainingSet<'a> {
    dataset: &'a Dataset,
}

/// One row of a [`TrainingSet`]: a user gave a tag to an image.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tagging {
    /// An index into [`TrainingSet::users`].
    pub user: usize,
    /// An index into [`TrainingSet::tags`].
    pub tag: usize,
    /// An index into [`TrainingSet::images`].
    pub image: usize,
    /// A number that increases with the time of the tagging, if the data has one.
    pub time: Option<i64>,
}

impl<'a> TrainingSet<'a> {
    /// The distinct taggings, sorted by user, tag and image.
    pub fn taggings(&self) -> impl ExactSizeIterator<Item = Tagging> + use<'a> {
        self.dataset.triplets.iter().map(|row| Tagging {
            user: row.user.index(),
            tag: row.tag.index(),
            image: row.image.index(),
            time: row.time,
        })
    }

    /// The users' names.
    pub fn users(&self) -> &'a [String] {
        &self.dataset.users
    }

    /// The tags' names.
    pub fn tags(&self) -> &'a [String] {
        &self.dataset.tags
    }

    /// The names of the candidate images, some of which may have no tagging.
    pub fn images(&self) -> Vec<&'a str> {
        self.dataset.images.iter().map(|image| image.name.as_str()).collect()
    }

    /// The (user, image) indices of a published split's validation pairs, for choosing hyperparameters. Pairs whose user
    /// or image the training set lacks are left out. It is empty except under [`Protocol::Given`](crate::Protocol::Given).
    pub fn validation(&self) -> Vec<(usize, usize)> {
        let data = self.dataset;
        let indices = |(user, image): &Pair| Some((data.user(user)?.index(), data.image(image)?.index()));
        data.given.validation().iter().filter_map(indices).collect()
    }

    /// An image's feature vector under the chosen [descriptor](crate::Params::descriptor), if it has one.
    pub fn features(&self, image: usize) -> Option<&'a [f32]> {
        self.dataset.features.of(&self.dataset.images[image].name)
    }
}

/// Fits the model to each split of the request, and returns its lists in the form that an outside model's have.
pub(super) fn ranked_lists(
    model: &mut dyn CustomModel,
    name: &str,
    data: &Data,
    request: &StudyRequest,
    hide: Hide,
) -> Result<RankedLists> {
    let failure = |reason: FitError| Error::Unusable(format!("{name}: {reason}"));
    let mut all = RankedLists::default();
    for number in 1..=request.split_count() {
        data.store.next_round();
        let TestSplit { reference, split, id } =
            TestSplit::new(&data.store, &data.collection, &data.edits, request, number)?;
        let training = &*split.training;
        model.fit(&TrainingSet { dataset: training }).map_err(failure)?;
        all.id = all.id.or(id);
        let first_image = all.images.len();
        all.images.extend(training.images.iter().map(|image| image.name.clone()));
        for held_out in split.by_list() {
            let query = &held_out[0];
            let user = reference.users[query.drawn.0.index()].clone();
            let tag = query.drawn.1.map_or(String::new(), |tag| reference.tags[tag.index()].clone());
            let mut list = RankedList { split: number, user, tag, images: Vec::new(), ties: Vec::new() };
            let ranking = match query.asked() {
                Some((user, tag)) => {
                    let scores = checked(model.scores(user.index(), tag.map(TagId::index)), training);
                    Some(Ranking::new(scores.map_err(failure)?, training.hidden(user, tag, hide), None))
                }
                None => query.is_new_user().then(|| Ranking::for_new_user(training, hide)),
            };
            if let Some(ranking) = ranking {
                // The extra images put the held-out ones beyond the measured length if their tie reaches there.
                let top = ranking.top(MAX_TOP + held_out.len());
                let ties = |&rank: &usize| {
                    ranking.scores[top[rank - 1]] - ranking.scores[top[rank]] <= ranking.tolerance
                };
                list.ties = (1..top.len()).filter(ties).map(|rank| rank as u32).collect();
                list.images = top.iter().map(|&image| (first_image + image) as u32).collect();
            }
            all.lists.push(list);
        }
    }
    Ok(all)
}

fn checked(scores: Vec<f64>, training: &Dataset) -> std::result::Result<Vec<f64>, FitError> {
    let (found, expected) = (scores.len(), training.images.len());
    if found != expected {
        return Err(format!("It returned {found} scores, but the training set has {expected} images.").into());
    }
    match scores.iter().find(|score| !score.is_finite()) {
        Some(score) => Err(format!("It returned the score {score}, but scores must be finite.").into()),
        None => Ok(scores),
    }
}
