//! A table of results.

use serde::{Deserialize, Serialize};

use super::{Conclusion, Finding};
use crate::evaluation::statistics::Estimate;
use crate::files::limits::grouped;

/// One cell of a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// A name or a label, which may come from a user.
    Text(String),
    /// A count or a measurement.
    Number(f64),
    /// The p-value of a significance test.
    #[serde(alias = "Chance")]
    PValue(f64),
    /// A mean with its interval, which takes three columns in CSV.
    Interval(Estimate),
    /// The conclusion of a significance test.
    Conclusion(Conclusion),
    /// The verdict on a claim, with its evidence.
    Finding(Box<Finding>),
    /// No value.
    Blank,
}

impl From<Option<Estimate>> for Entry {
    fn from(estimate: Option<Estimate>) -> Self {
        estimate.map_or(Self::Blank, Self::Interval)
    }
}

/// Formats a number for display, with three decimals. CSV keeps full precision.
pub fn rounded(number: f64) -> String {
    let text = if number.abs() >= 1000.0 { format!("{number:.0}") } else { format!("{number:.3}") };
    if text == "-0.000" { text[1..].into() } else { text }
}

/// Formats a p-value for display.
pub fn rounded_p_value(p_value: f64) -> String {
    if p_value < 0.001 { "< 0.001".into() } else { rounded(p_value) }
}

impl Entry {
    /// A text cell.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// Whether it holds numbers and no words.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Number(_) | Self::PValue(_) | Self::Interval(_))
    }

    /// The cell as it is displayed.
    pub fn shown(&self) -> String {
        match *self {
            Self::Text(ref text) => text.clone(),
            Self::Number(number) if number.fract() == 0.0 && number >= 0.0 => grouped(number as u64),
            Self::Number(number) => rounded(number),
            Self::PValue(p_value) => rounded_p_value(p_value),
            Self::Interval(Estimate { mean, low, high }) if low == high => Self::Number(mean).shown(),
            Self::Interval(Estimate { mean, low, high }) => {
                format!("{} [{}, {}]", rounded(mean), rounded(low), rounded(high))
            }
            Self::Conclusion(conclusion) => conclusion.to_string(),
            Self::Finding(ref finding) if finding.explanation.is_empty() => finding.label.clone(),
            Self::Finding(ref finding) => format!("{}: {}", finding.label, finding.explanation),
            Self::Blank => "–".into(),
        }
    }
}

/// Rows of typed cells under a header.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The heading of each column.
    pub header: Vec<String>,
    /// The rows, each with one cell for each heading.
    pub rows: Vec<Vec<Entry>>,
    /// Sentences that accompany the table in every format.
    pub notes: Vec<String>,
    /// The indices of the rows that hold timings, which a rerun cannot reproduce.
    #[serde(alias = "timed")]
    pub timing_rows: Vec<usize>,
}

impl Table {
    /// A table with these headings and no rows.
    pub fn new<S: ToString>(header: impl IntoIterator<Item = S>) -> Self {
        Self { header: header.into_iter().map(|name| name.to_string()).collect(), ..Self::default() }
    }

    /// Appends a row, and records whether it holds timings.
    pub fn push(&mut self, row: Vec<Entry>, is_timing: bool) {
        self.timing_rows.extend(is_timing.then_some(self.rows.len()));
        self.rows.push(row);
    }

    /// For each column, whether any of its cells satisfies the predicate.
    pub fn columns_with(&self, predicate: impl Fn(&Entry) -> bool) -> Vec<bool> {
        (0..self.header.len()).map(|column| self.rows.iter().any(|row| predicate(&row[column]))).collect()
    }

    /// For each column, whether it holds numbers.
    pub fn numeric(&self) -> Vec<bool> {
        self.columns_with(Entry::is_numeric)
    }

    /// Every cell as it is displayed.
    pub fn shown(&self) -> Vec<Vec<String>> {
        self.rows.iter().map(|row| row.iter().map(Entry::shown).collect()).collect()
    }
}
