//! The recommenders, and the trait that they share.
//!
//! To add a recommender, write its module and add an entry to the table in `models.rs`.

mod breakdown;
mod configuration;
mod content;
mod ease;
mod empty;
mod fitting;
mod folkrank;
mod fusion;
mod interests;
mod links;
mod models;
mod pitf;
mod plsa;
mod popularity;
mod profile;
mod published;
mod ranking;
mod soft;
mod suggestion;
mod tuned;
mod validation;
mod vote_groups;

use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

pub use breakdown::{Breakdown, GraphPath, ScorePart, Source};
pub use configuration::Configuration;
pub use empty::{EmptyCause, Remedy};
pub use models::{Algorithm, MODELS};
pub use published::APPROXIMATE;
pub use ranking::{QUERY_BATCH, Ranked, Ranking, recommend, top};
pub use soft::Soft;

use crate::Result;
use crate::collection::{Dataset, Hide};
use crate::ids::{ImageId, TagId, UserId};
use crate::parameters::{Parameters, Propagation, Setting};
use crate::pipeline::{JobKind, Pipeline, Tfc};
use crate::splits::Scenario;

/// A user and, optionally, the tag that they search for.
pub type Query = (UserId, Option<TagId>);

/// A cluster of one user's images, as a node in their tree of interests.
pub struct Interest {
    /// The tags with the largest weights in the cluster.
    pub tags: Vec<TagId>,
    /// The indices of the images in the cluster.
    pub images: Vec<usize>,
    /// The cluster's weight in the query's scores. The top-level interests' shares sum to 1.
    pub share: f64,
    /// The subclusters, largest first.
    pub narrower: Vec<Interest>,
}

/// A fitted model. All ids refer to the dataset that it was fitted to.
pub trait Recommender: Send + Sync {
    /// Returns a finite score for every image. Higher is better.
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64>;

    /// Returns the [`Self::scores`] of each query. A model overrides this if it can share work within a
    /// batch.
    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        queries.iter().map(|&(user, tag)| self.scores(user, tag)).collect()
    }

    /// Splits one of the [`Self::scores`] into a few named parts. `data` is the dataset that the model was fitted to.
    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown;

    /// Returns the underlying TFC model, if this recommender is one of the published models.
    fn as_tfc(&self) -> Option<&Tfc> {
        None
    }

    /// Returns the model as Soft TFC, if it is that.
    fn as_soft(&self) -> Option<&Soft> {
        None
    }

    /// Returns the value up to which scores count as zero, for a model that lists only positive scores.
    /// The default for other models is `None`, which lets every image be listed.
    fn noise_floor(&self) -> Option<f64> {
        self.as_tfc().map(|tfc| tfc.reconstruction().noise_floor())
    }

    /// Scores every tag as a suggestion for an image, or returns `None` if the model does not suggest tags.
    /// The user is `None` for someone who has not tagged anything yet.
    fn tag_scores(&self, _user: Option<UserId>, _image: ImageId) -> Option<Vec<f64>> {
        None
    }

    /// Returns the user's top-level interests, if the model builds a tree of interests.
    fn interests(&self, _user: UserId, _tag: Option<TagId>) -> Vec<Interest> {
        Vec::new()
    }

    /// Returns whether the model chose its hyperparameters for the scenario that it was fitted for.
    fn tunes_itself(&self) -> bool {
        false
    }

    /// Returns sentences that report the hyperparameters chosen during fitting, and any limits that applied.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The kind of method that a model uses.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// The models of the TFC paper, which are presets of the three steps.
    Published,
    Tuned,
    Counting,
    Neighbours,
    Factors,
    Graph,
    Content,
}

/// A function that fits a model. A self-tuning model chooses its hyperparameters for the given scenario.
pub type Fit = fn(&Pipeline, Scenario) -> Result<Arc<dyn Recommender>>;

/// An entry in the table of models. The page, the lab and the command line know a recommender only by this.
#[derive(Serialize, Tsify)]
pub struct Model {
    /// The name used in URLs and by `--model`.
    pub name: &'static str,
    /// The name shown to users.
    pub title: &'static str,
    /// A short description for users.
    pub about: &'static str,
    pub family: Family,
    /// Whether the model implements [`Recommender::tag_scores`].
    pub suggests: bool,
    /// Whether its scores can be split further than by [`Recommender::explain`], into the votes of triplets.
    pub explains: bool,
    /// The typical running time relative to TFC's, which the lab uses for its first time estimate.
    #[serde(skip)]
    pub effort: f64,
    /// The settings that define this model. The user's settings override them.
    pub preset: &'static [(&'static str, &'static str)],
    /// Returns the parameter groups that the model reads, apart from cleaning and the group named after it.
    #[serde(skip)]
    pub groups: fn(&Parameters) -> &'static [&'static str],
    #[serde(skip)]
    pub fit: Fit,
    /// The kinds of job that `fit` requests from the store, apart from the pipeline's.
    #[serde(skip)]
    pub jobs: &'static [JobKind],
}

impl Model {
    const fn suggesting(self) -> Self {
        Self { suggests: true, ..self }
    }

    const fn with_effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Looks up a model by its name.
    pub fn named(name: &str) -> Result<&'static Self> {
        name.parse().map(Algorithm::model)
    }

    /// Returns a warning if untagged pictures are to be ranked by a model that does not use image features.
    pub fn cold_start_warning(&self, pipeline: &Pipeline, hide: Hide) -> Option<String> {
        let groups = (self.groups)(&pipeline.parameters);
        let uses_pictures = groups.contains(&"pictures")
            || (groups.contains(&"spreading") && pipeline.propagation() != Propagation::None);
        let warning = "This model does not use the content of pictures, so it has little or no information \
                       about untagged ones.";
        (hide == Hide::ByAnyone && !uses_pictures).then(|| warning.into())
    }

    /// Returns the parameters that result from applying `settings` on top of the preset.
    pub fn parameters(&self, settings: &[Setting]) -> Result<Parameters> {
        let overrides = settings.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        Parameters::new(self.preset.iter().copied().chain(overrides))
    }
}
