//! The results of an experiment, as tables, charts and verdicts.
//!
//! These types are stored as JSON in records, so a new field needs a default and a renamed one needs an alias.

mod chart;
mod claim;
mod rung;
mod table;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use chart::{Chart, ChartKind, Point, position};
pub use claim::{Claim, Conclusion, Evidence, Finding, Untested, Verdict};
pub use rung::{Rung, RungResult};
pub use table::{Entry, Table, rounded, rounded_p_value};

use crate::{Error, Result};

/// Everything that an experiment found.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Every figure in long format, one in each row. This is the command line's default output.
    pub data: Table,
    /// The same results, arranged for reading.
    pub panels: Vec<Panel>,
    /// The paper's claims with their verdicts, if the experiment tests them.
    pub claims: Vec<Claim>,
    /// Caveats, and remarks on what was run.
    pub notes: Vec<String>,
    /// The models that could not be run, with the reasons.
    pub refusals: Vec<String>,
    /// The best settings that a grid search found under each protocol.
    #[serde(alias = "choices")]
    pub best_settings: Vec<BestSettings>,
    /// The rungs and baselines, if the experiment is the ladder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rungs: Vec<Rung>,
}

/// The best cell of a grid search.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct BestSettings {
    /// The title of the protocol.
    #[serde(alias = "under")]
    pub protocol: String,
    /// The name and value of each parameter.
    pub settings: Vec<(String, String)>,
}

impl Report {
    /// The panel of this name. The error lists the names that there are.
    pub fn panel(&self, name: &str) -> Result<&Panel> {
        self.panels.iter().find(|panel| panel.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.panels.iter().map(|panel| panel.name.as_str()).collect();
            let expected = format!("one of {}", names.join(", "));
            Error::BadValue { name: "--table".into(), value: name.into(), expected }
        })
    }
}

/// A table with its title, its caption and any charts of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// The name that `--table` takes, and that exported files have.
    pub name: String,
    /// The heading.
    pub title: String,
    /// What the figures are.
    pub caption: String,
    /// The charts, which share one scale.
    pub charts: Vec<Chart>,
    /// The figures.
    pub table: Table,
    /// Whether the page shows it collapsed at first.
    #[serde(alias = "detail")]
    pub is_collapsed: bool,
}
