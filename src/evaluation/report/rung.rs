//! The rungs of the ladder from the published model to Soft TFC.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Conclusion;
use crate::evaluation::statistics::Estimate;
use crate::parameters::Setting;
use crate::splits::Protocol;

/// A model that differs from the previous rung by one change, or a baseline that stands beside the ladder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Rung {
    /// Its name in the long table.
    pub name: String,
    /// Its label in charts and tables.
    pub title: String,
    /// A sentence that says what changed.
    pub change: String,
    /// The name of its model.
    pub model: String,
    /// All of its settings. With the model, and no other settings, they give the rung's recommendations.
    pub settings: Vec<Setting>,
    /// Whether it is a baseline and not a rung.
    pub is_baseline: bool,
    /// Its results under each protocol.
    pub results: Vec<RungResult>,
}

/// A rung's results under one protocol, on the splits that have finished.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct RungResult {
    /// The protocol.
    pub protocol: Protocol,
    /// The metric with its interval.
    pub estimate: Option<Estimate>,
    /// Its difference from the previous rung. The first rung and the baselines have none.
    pub gain: Option<Estimate>,
    /// The p-value of that difference, by a paired t-test.
    pub p_value: Option<f64>,
    /// Whether the change helps.
    pub conclusion: Option<Conclusion>,
}
