//! The public API, which the crate's root re-exports. It connects the layers above it, and computes nothing itself.

mod custom;
mod data;
mod evaluation;
mod explanations;
mod lists;
mod model;
mod steps;
mod variant;

pub use custom::{CustomModel, FitError, Tagging, TrainingSet};
pub use data::Data;
pub use evaluation::{Evaluation, EvaluationResults, ModelResult};
pub use explanations::{Explanation, NamedPart, ScoreParts, Vote};
pub use model::{FittedModel, Recommendation, fit};
pub use steps::{SparseArray, Topic};
pub use variant::Variant;
