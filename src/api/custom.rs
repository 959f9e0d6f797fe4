//! Lets the lab test a model that is defined outside this crate.

use crate::collection::{Dataset, Pair};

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
    pub(super) dataset: &'a Dataset,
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
