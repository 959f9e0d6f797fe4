//! TFC recommends pictures from social tags in three steps. It propagates tags between pictures that look alike,
//! clusters the tags into topics, and factorises the user × topic × image tensor. This crate has that model, other
//! tag-aware recommenders to compare it with, and the means to evaluate them.
//!
//! ```
//! use tfc_workbench::{Algorithm, Data, Params, fit};
//!
//! let data = Data::from_triplets([
//!     ("u1", "plane", "jet.jpg"),
//!     ("u2", "plane", "jet.jpg"),
//!     ("u2", "aircraft", "glider.jpg"),
//!     ("u3", "car", "taxi.jpg"),
//! ]);
//! let model = fit(&data, Algorithm::Tf, &Params::new().topic_rank(3).image_rank(3))?;
//!
//! // u1 has never seen the glider, but tags like u2, who has.
//! let list = model.recommend("u1", Some("aircraft"), 10)?;
//! assert_eq!(list[0].image, "glider.jpg");
//! # assert!((list[0].score - 1.0 / 5f64.sqrt()).abs() < 1e-9);
//! # Ok::<(), tfc_workbench::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | read tags and pictures | [`Data`] |
//! | fit a model | [`fit`], with an [`Algorithm`] and its [`Params`] |
//! | get lists, scores, topics and explanations | [`FittedModel`] |
//! | compare models on held-out data | [`Evaluation`] |
//! | compare a model of your own with them | [`CustomModel`] |
//! | replace step 1 or 2 with your own | [`Data::with_step`], or [`Variant`] in an evaluation |
//!
//! The default feature `cli` builds the `tfc` command. To use only the library, depend on the crate with
//! `default-features = false`.
//!
//! The method is from D. Rafailidis and P. Daras, "The TFC Model: Tensor Factorization and Tag
//! Clustering for Item Recommendation in Social Tagging Systems".

#![warn(missing_docs)]

// These modules are the implementation. They are visible only because the `tfc` command and the tests use them, and
// they may change in any release. Each imports only from those above it, which `scripts/layers.js` checks.
#[doc(hidden)]
pub mod error;

#[doc(hidden)]
pub mod ids;
#[doc(hidden)]
pub mod keyed;
#[doc(hidden)]
pub mod random;
mod threads;
#[doc(hidden)]
pub mod top;

#[doc(hidden)]
pub mod linalg;
#[doc(hidden)]
pub mod parameters;

#[doc(hidden)]
pub mod layout;

#[doc(hidden)]
pub mod descriptors;

#[doc(hidden)]
pub mod collection;

#[doc(hidden)]
pub mod files;

#[doc(hidden)]
pub mod propagation;

#[doc(hidden)]
pub mod topics;

#[doc(hidden)]
pub mod hosvd;

#[doc(hidden)]
pub mod pipeline;

#[doc(hidden)]
pub mod splits;

#[doc(hidden)]
pub mod recommenders;

#[doc(hidden)]
pub mod evaluation;

#[doc(hidden)]
pub mod reports;

#[doc(hidden)]
pub mod views;

#[doc(hidden)]
pub mod session;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;

#[cfg(not(target_arch = "wasm32"))]
mod api;

#[cfg(feature = "python")]
mod python;

#[cfg(not(target_arch = "wasm32"))]
pub use api::{
    CustomModel, Data, Evaluation, EvaluationResults, Explanation, FitError, FittedModel, ModelResult,
    NamedPart, Recommendation, ScoreParts, SparseArray, Tagging, Topic, TrainingSet, Variant, Vote, fit,
};
#[doc(inline)]
pub use {
    collection::{Hide, OwnNeighbours, OwnStep, OwnTopics},
    error::{Error, NameKind, Result},
    evaluation::Metric,
    evaluation::statistics::{Estimate, PairedTest},
    parameters::Params,
    recommenders::Algorithm,
    splits::Protocol,
};

/// The types of the values that [`Params`] takes.
pub mod options {
    #[doc(inline)]
    pub use crate::parameters::{
        Clustering, Descriptor, Experts, Init, Labels, OrAuto, Part, ProfileKind, Propagation, Rank,
        RankBasis, Rocchio, Weighting,
    };
}
