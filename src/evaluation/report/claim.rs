//! What significance tests conclude, about two models and about the paper's claims.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::evaluation::statistics::LEVEL;

/// The conclusion of testing one model against another.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub enum Conclusion {
    /// The model is significantly better.
    Better,
    /// The model is significantly worse.
    Worse,
    /// The difference is not significant.
    NotSignificant,
    /// There is no valid test.
    Untested(Untested),
}

/// Why a difference has no significance test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub enum Untested {
    /// The metric is coverage or Gini.
    NotPerUser,
    /// There are fewer than two pairs.
    TooFewUsers,
}

impl Conclusion {
    /// `improvement` is positive if the model's mean is the better one.
    pub fn of(p_value: f64, improvement: f64) -> Self {
        match (p_value < LEVEL, improvement > 0.0) {
            (false, _) => Self::NotSignificant,
            (true, true) => Self::Better,
            (true, false) => Self::Worse,
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Better => out.write_str("better"),
            Self::Worse => out.write_str("worse"),
            Self::NotSignificant => out.write_str("no significant difference"),
            Self::Untested(reason) => write!(out, "not tested: {reason}"),
        }
    }
}

impl fmt::Display for Untested {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NotPerUser => "the metric has no per-user values",
            Self::TooFewUsers => "fewer than two users have a value for both models",
        })
    }
}

/// Whether the data supports one of the paper's claims.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The model that the paper favours is significantly better.
    Holds,
    /// The model that the paper favours is significantly worse.
    Fails,
    /// The difference is not significant.
    Undecided,
    /// The data lacks something that the test needs.
    Untestable,
    /// Some of the runs have not finished.
    Awaited,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Holds => "holds",
            Self::Fails => "fails",
            Self::Undecided => "no significant difference",
            Self::Untestable => "can't be tested",
            Self::Awaited => "not finished",
        })
    }
}

/// One of the paper's claims, with the results of testing it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Claim {
    /// What the paper claims.
    pub statement: String,
    /// The name of the panel that shows it.
    pub panel: String,
    /// Which models were compared, and by what measure.
    pub test: String,
    /// One result for each reading of the paper and each protocol.
    pub findings: Vec<Finding>,
}

/// The result of testing a claim under one reading of the paper and one protocol.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Finding {
    /// The title of the reading.
    pub reading: String,
    /// The title of the protocol.
    pub protocol: String,
    /// The verdict.
    pub verdict: Verdict,
    /// The figures behind the verdict, if the claim could be tested.
    pub evidence: Option<Evidence>,
    /// The verdict as it is shown, which also says if the data is simulated.
    #[serde(alias = "words")]
    pub label: String,
    /// The evidence as it is shown, or the reason why there is none.
    #[serde(alias = "grounds")]
    pub explanation: String,
    /// Whether the difference is significant by itself, but not after Holm's correction.
    #[serde(alias = "fragile")]
    pub is_fragile: bool,
}

/// The figures of one paired test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Evidence {
    /// The mean of the model that should win, and the mean of the model that should lose.
    pub means: [f64; 2],
    /// The p-value of the paired t-test.
    pub p_value: f64,
    /// The same after Holm's correction. Timings are not corrected.
    pub adjusted_p_value: Option<f64>,
}
