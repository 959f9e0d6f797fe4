//! The table of models. An entry's doc comment is the description that users read.

use std::fmt;
use std::str::FromStr;

use super::Family::{Content, Counting, Factors, Graph, Neighbours};
use super::fitting::method;
use super::published::preset;
use super::{
    Family, Model, content, ease, folkrank, fusion, interests, pitf, plsa, popularity, profile, soft, tuned,
};
use crate::{Error, Result};

/// Generates [`Algorithm`] and [`MODELS`], in the same order.
macro_rules! models {
    ($($(#[doc = $about:literal])+ $variant:ident = $model:expr;)+) => {
        /// A built-in recommender. The first seven are the paper's models, which are presets of the same three steps.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(#[doc = $about])+ $variant,)+
        }

        impl Algorithm {
            /// Every algorithm.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        pub static MODELS: &[Model] = &[$(Model { about: concat!($($about),+).trim_ascii(), ..$model }),+];
    };
}

models! {
    /// Runs all three steps: relevance feedback propagates tags, k-means clusters them into topics, and HOSVD
    /// reconstructs the tensor.
    Tfc = preset("tfc", "TFC", &[("propagation", "feedback"), ("clustering", "kmeans")]);

    /// Runs all three steps, and clusters tags, users and images together. This is the paper's complete model.
    TfcFull =
        preset("tfc-full", "Tripartite TFC", &[("propagation", "feedback"), ("clustering", "tripartite")]);

    /// Finds topics by k-means and then applies HOSVD. It does not use the content of the pictures.
    TfcKmeans =
        preset("tfc-kmeans", "TFC without step 1", &[("propagation", "none"), ("clustering", "kmeans")]);

    /// Finds topics by tripartite clustering and then applies HOSVD. It does not use the content of the
    /// pictures.
    TfcTripartite =
        preset("tfc-tripartite", "Tripartite TFC without step 1", &[("propagation", "none"), ("clustering", "tripartite")]);

    /// Applies HOSVD to the original user × tag × image tensor. This is the paper's baseline.
    Tf = preset("tf", "TF", &[("propagation", "none"), ("clustering", "none")]);

    /// Copies tags to every visually similar picture, regardless of its subject, and then applies HOSVD.
    TfThreshold =
        preset("tf-threshold", "TF (threshold)", &[("propagation", "threshold"), ("clustering", "none")]);

    /// Propagates tags by relevance feedback and then applies HOSVD, without clustering the tags into topics.
    TfFeedback =
        preset("tf-feedback", "TF (feedback)", &[("propagation", "feedback"), ("clustering", "none")]);

    /// Keeps the paper's sum of votes, but replaces its look-alikes, topics and ranks with graded affinities
    /// between pictures, between tags and between users. This model is ours, not the paper's.
    Soft = soft::MODEL;

    /// Combines Soft TFC with EASE, the query's tag, the user's tagging habits, similar users and the
    /// content of the pictures. Its parameters are chosen on validation data.
    Tuned = method::<tuned::Tuned>("tuned", "Tuned", Family::Tuned).with_effort(3.0);

    /// Ranks pictures by how many users tagged them. It ignores both the user and the query's tag.
    Popular = method::<popularity::Popular>("popular", "Most popular", Counting).suggesting();

    /// Ranks pictures by how often they were given the query's tag. This plain tag search is the same for every
    /// user.
    TagPopular = method::<popularity::TagPopular>("tag-popular", "Tag search", Counting).suggesting();

    /// Runs a plain tag search, but puts the pictures that the user has already tagged first.
    OwnFirst = method::<popularity::OwnFirst>("own-first", "Own pictures first", Counting).suggesting();

    /// Multiplies the score of Steck's item-item model, which finds pictures related to the user's own, by the
    /// evidence that the tag fits the picture. Its parameters are chosen on validation data.
    Ease = method::<ease::Ease>("ease", "EASE × tag evidence", Neighbours).with_effort(1.0);

    /// Uses kernel ridge regression to find pictures that look like those with the tag and like the user's own.
    /// Its parameters are chosen on validation data.
    Content = method::<content::Content>("content", "Content", Content).with_effort(2.0);

    /// Combines user-based and item-based collaborative filtering, and uses tags to help find similar users and
    /// similar pictures (Tso-Sutter et al.).
    Fusion = method::<fusion::Fusion>("fusion", "Tag-aware fusion", Neighbours);

    /// Models users and tags as mixtures of the same latent aspects, each of which is a probability
    /// distribution over pictures (Wetzker et al.).
    Plsa = method::<plsa::Plsa>("plsa", "PLSA", Factors);

    /// Factorises the tensor into user-picture and tag-picture interactions, trained with a ranking loss
    /// (Rendle and Schmidt-Thieme). Its parameters are chosen on validation data.
    Pitf = method::<pitf::Pitf>("pitf", "PITF", Factors).with_effort(4.0).suggesting();

    /// Spreads weight from the user and the tag through the graph of users, tags and pictures, and ranks
    /// pictures by the weight that they gain (Hotho et al.).
    FolkRank = method::<folkrank::FolkRank<false>>("folkrank", "FolkRank", Graph).suggesting();

    /// Adds albums to FolkRank's graph, or classes if there are no albums. A picture's tags also apply to the
    /// rest of its group, with a lower weight (after Abel et al.).
    GroupFolkRank =
        method::<folkrank::FolkRank<true>>("group-folkrank", "FolkRank (after GroupMe!)", Graph).suggesting();

    /// Represents the user as a weighted vector of their tags, and ranks pictures by how well their tags match
    /// it.
    Profile = method::<profile::Profile>("profile", "Tag profile", Content);

    /// Clusters the user's pictures into a tree of interests, and ranks pictures by their similarity to the
    /// interests that fit the query's tag (after Godoy and Amandi).
    Interests = method::<interests::Interests>("interests", "Interests (after WebDCC)", Content);
}

impl Algorithm {
    /// Its name for `tfc --model` and in the web app's URL. It is displayed as this name, and can be parsed from it.
    pub fn name(self) -> &'static str {
        self.model().name
    }

    #[doc(hidden)]
    pub fn model(self) -> &'static Model {
        &MODELS[self as usize]
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.name() == name).ok_or_else(|| {
            let names: Vec<&str> = MODELS.iter().map(|model| model.name).collect();
            let expected = format!("one of {}", names.join(", "));
            Error::BadValue { name: "model".into(), value: name.into(), expected }
        })
    }
}
