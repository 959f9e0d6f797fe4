//! What an experiment found, ready to draw or print.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::statistics::Estimate;
use super::{Entry, Table, text};
use crate::parameters::choices;
use crate::{Error, Result};

choices! {
    Format { Csv = "csv", Latex = "latex", Markdown = "markdown" }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Every figure, a row each: the command line's usual output.
    pub data: Table,
    pub panels: Vec<Panel>,
    pub claims: Vec<Claim>,
    pub notes: Vec<String>,
    /// The models that could not be run, with the reasons.
    pub refusals: Vec<String>,
    /// Settings that it found best.
    pub choices: Vec<BestSettings>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct BestSettings {
    /// The protocol's title.
    pub under: String,
    pub settings: Vec<(String, String)>,
}

impl Report {
    /// The panel of that name, or all of them.
    pub fn panels_named(&self, name: Option<&str>) -> Result<Vec<&Panel>> {
        let Some(name) = name else { return Ok(self.panels.iter().collect()) };
        let panel = self.panels.iter().find(|panel| panel.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.panels.iter().map(|panel| panel.name.as_str()).collect();
            let expected = format!("one of {}", names.join(", "));
            Error::BadValue { name: "--table".into(), value: name.into(), expected }
        })?;
        Ok(vec![panel])
    }

    /// With no `table`, CSV is every figure in one long table, and the others are each table in turn.
    pub fn export(&self, table: Option<&str>, format: Format) -> Result<String> {
        if format == Format::Csv && table.is_none() {
            return Ok(self.data.csv());
        }
        Ok(self
            .panels_named(table)?
            .into_iter()
            .map(|panel| panel.export(format))
            .collect::<Vec<_>>()
            .join("\n"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// What `--table` takes, and the name of its files.
    pub name: String,
    pub title: String,
    pub caption: String,
    pub charts: Vec<Chart>,
    pub table: Table,
    /// Whether the page keeps it folded at first.
    pub detail: bool,
}

impl Panel {
    pub fn export(&self, format: Format) -> String {
        match format {
            Format::Csv => self.table.csv(),
            Format::Latex => self.latex(),
            Format::Markdown => {
                let [title, caption] = [self.title.trim(), &self.caption].map(text::markdown);
                format!("**{title}.** {caption}\n\n{}", self.table.markdown())
            }
        }
    }

    pub fn latex(&self) -> String {
        self.table.latex(&format!("{}. {}", self.title, self.caption))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// A line for each series, over numbers.
    Curves,
    /// A line for each series, over labels in their order.
    Steps,
    /// A row for each point's label.
    Rows,
    /// A row for each label, with a mark for each series.
    Groups,
    /// A cell for each series and label.
    Heat,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Chart {
    pub title: String,
    pub layout: Layout,
    /// What varies.
    pub along: String,
    /// What is measured.
    pub measure: String,
    /// Every series, whether or not it has a point yet, so that each keeps its colour.
    pub series: Vec<String>,
    /// Every label, likewise.
    pub labels: Vec<String>,
    pub points: Vec<Point>,
    /// For a heat map: what the series are values of, and the place among the points of the best.
    pub across: String,
    pub best: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Point {
    pub series: String,
    pub label: String,
    /// The label as a number, where it is one.
    pub position: Option<f64>,
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    /// The mean and its interval, rounded.
    pub shown: String,
}

/// A label as a place on an axis.
pub fn position(label: &str) -> Option<f64> {
    label.trim_end_matches('%').parse().ok()
}

impl Chart {
    pub fn new(title: &str, layout: Layout, along: &str, measure: &str) -> Self {
        let (series, labels, points, across, best) = Default::default();
        Self {
            title: title.into(),
            layout,
            along: along.into(),
            measure: measure.into(),
            series,
            labels,
            points,
            across,
            best,
        }
    }

    pub fn add(&mut self, series: &str, label: &str, estimate: Option<Estimate>) {
        for (known, name) in [(&mut self.series, series), (&mut self.labels, label)] {
            if !known.iter().any(|other| other == name) {
                known.push(name.into());
            }
        }
        self.points.extend(estimate.map(|Estimate { mean, low, high }| Point {
            series: series.into(),
            label: label.into(),
            position: position(label),
            mean,
            low,
            high,
            shown: Entry::from(estimate).shown(),
        }));
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Holds,
    Fails,
    Undecided,
    Untestable,
    /// Some of its runs have not finished.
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

/// One of the paper's claims, put to the data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Claim {
    pub statement: String,
    /// The name of the panel that it stands in.
    pub panel: String,
    /// What was compared with what.
    pub test: String,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Finding {
    pub reading: String,
    pub protocol: String,
    pub verdict: Verdict,
    /// The verdict in words, which say so if the data is simulated.
    pub words: String,
    /// Whether the verdict is of a difference that is no longer significant after Holm's correction.
    pub fragile: bool,
    /// The figures behind it, or why there are none.
    pub grounds: String,
}
