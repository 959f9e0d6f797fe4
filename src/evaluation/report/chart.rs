//! The data of a chart.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::evaluation::statistics::Estimate;

/// How a chart arranges its points.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    /// A line for each series, over a numeric axis.
    Curves,
    /// A line for each series, over a categorical axis.
    Steps,
    /// A dot plot with a row for each label.
    Rows,
    /// A dot plot with a row for each label and, within it, a dot for each series.
    Groups,
    /// A heat map with a column for each label and a row for each series.
    Heat,
    /// A histogram of shares for each series, with a bar for each label. The first series is the reference.
    Tail,
}

/// Estimates of one measure, by series and by label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Chart {
    /// The title, which is empty if the panel's title is enough.
    pub title: String,
    /// How the points are arranged.
    #[serde(alias = "layout")]
    pub kind: ChartKind,
    /// The name of the variable whose values are the labels.
    #[serde(alias = "along")]
    pub variable: String,
    /// For a heat map, the name of the variable whose values are the series.
    #[serde(alias = "across")]
    pub series_variable: String,
    /// The name of what is measured.
    pub measure: String,
    /// Every series, including those that have no point yet, so that colours stay the same as results arrive.
    pub series: Vec<String>,
    /// For histograms, a remark on each series.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub series_notes: Vec<String>,
    /// Every label, including those that have no point yet.
    pub labels: Vec<String>,
    /// The estimates so far.
    pub points: Vec<Point>,
    /// For a heat map, the index of the best point.
    pub best: Option<usize>,
}

/// One estimate in a chart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Point {
    /// One of the chart's series.
    pub series: String,
    /// One of the chart's labels.
    pub label: String,
    /// The mean.
    pub mean: f64,
    /// The lower end of its interval.
    pub low: f64,
    /// The upper end of its interval.
    pub high: f64,
    /// For a bar of a histogram, the share of its items that occur at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<f64>,
}

/// Parses a label such as `20` or `20%` as a position on a numeric axis.
pub fn position(label: &str) -> Option<f64> {
    label.trim_end_matches('%').parse().ok()
}

impl Point {
    /// The label as a number, if it is one.
    pub fn position(&self) -> Option<f64> {
        position(&self.label)
    }
}

impl Chart {
    /// An empty chart.
    pub fn new(title: &str, kind: ChartKind, variable: &str, measure: &str) -> Self {
        Self {
            title: title.into(),
            kind,
            variable: variable.into(),
            series_variable: String::new(),
            measure: measure.into(),
            series: Vec::new(),
            series_notes: Vec::new(),
            labels: Vec::new(),
            points: Vec::new(),
            best: None,
        }
    }

    /// Registers the series and the label, and adds a point if there is an estimate.
    pub fn add(&mut self, series: &str, label: &str, estimate: Option<Estimate>) {
        for (known, name) in [(&mut self.series, series), (&mut self.labels, label)] {
            if !known.iter().any(|other| other == name) {
                known.push(name.into());
            }
        }
        let point = |Estimate { mean, low, high }| Point {
            series: series.into(),
            label: label.into(),
            mean,
            low,
            high,
            coverage: None,
        };
        self.points.extend(estimate.map(point));
    }
}
