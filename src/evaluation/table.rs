//! A table of results, and the forms in which it is written.

use std::io;

use serde::{Deserialize, Serialize};

use super::statistics::Estimate;
use super::text;
use crate::files::export::{Cell, write_csv};
use crate::files::limits::grouped;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Text(String),
    Number(f64),
    /// A p value.
    Chance(f64),
    /// In CSV, three columns.
    Interval(Estimate),
    Blank,
}

impl From<Option<Estimate>> for Entry {
    fn from(estimate: Option<Estimate>) -> Self {
        estimate.map_or(Self::Blank, Self::Interval)
    }
}

/// A number as people read it. CSV has full precision.
pub fn rounded(number: f64) -> String {
    let text = if number.abs() >= 1000.0 { format!("{number:.0}") } else { format!("{number:.3}") };
    if text == "-0.000" { text[1..].into() } else { text }
}

pub fn chance(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { rounded(p) }
}

impl Entry {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn shown(&self) -> String {
        match *self {
            Self::Text(ref text) => text.clone(),
            Self::Number(number) if number.fract() == 0.0 && number >= 0.0 => grouped(number as u64),
            Self::Number(number) => rounded(number),
            Self::Chance(p) => chance(p),
            Self::Interval(Estimate { mean, low, high }) if low == high => Self::Number(mean).shown(),
            Self::Interval(Estimate { mean, low, high }) => {
                format!("{} [{}, {}]", rounded(mean), rounded(low), rounded(high))
            }
            Self::Blank => "–".into(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Entry>>,
    /// Sentences that go wherever the table does. In CSV they are a last column, `note`.
    pub notes: Vec<String>,
    /// The rows that hold timings, which no rerun repeats.
    pub timed: Vec<usize>,
}

impl Table {
    pub fn new<S: ToString>(header: impl IntoIterator<Item = S>) -> Self {
        Self { header: header.into_iter().map(|name| name.to_string()).collect(), ..Self::default() }
    }

    pub fn push_timed(&mut self, row: Vec<Entry>, is_timed: bool) {
        self.timed.extend(is_timed.then_some(self.rows.len()));
        self.rows.push(row);
    }

    fn columns_with(&self, kind: impl Fn(&Entry) -> bool) -> Vec<bool> {
        (0..self.header.len()).map(|column| self.rows.iter().any(|row| kind(&row[column]))).collect()
    }

    /// For each column, whether it holds numbers.
    pub fn numeric(&self) -> Vec<bool> {
        self.columns_with(|entry| !matches!(entry, Entry::Text(_) | Entry::Blank))
    }

    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let wide = self.columns_with(|entry| matches!(entry, Entry::Interval(_)));
        let mut header = Vec::new();
        for (name, &wide) in self.header.iter().zip(&wide) {
            header.push(name.clone());
            header.extend(["low", "high"].iter().filter(|_| wide).map(|end| format!("{name} {end}")));
        }
        let cells = |(entry, &wide): (&Entry, &bool)| match *entry {
            Entry::Text(ref text) => vec![Cell::from(text)],
            Entry::Number(number) | Entry::Chance(number) => vec![number.into()],
            Entry::Interval(Estimate { mean, low, high }) => vec![mean.into(), low.into(), high.into()],
            Entry::Blank => vec![Cell::from(""); if wide { 3 } else { 1 }],
        };
        let note = (!self.notes.is_empty()).then(|| self.notes.join(" "));
        header.extend(note.iter().map(|_| "note".to_owned()));
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().zip(&wide).flat_map(cells).chain(note.iter().map(Cell::from)).collect());
        write_csv(out, &header.iter().map(String::as_str).collect::<Vec<_>>(), rows)
    }

    pub fn csv(&self) -> String {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes).expect("memory takes any write");
        String::from_utf8_lossy(&bytes).into()
    }

    /// Each cell as people read it.
    pub fn shown(&self) -> Vec<Vec<String>> {
        self.rows.iter().map(|row| row.iter().map(Entry::shown).collect()).collect()
    }

    pub fn markdown(&self) -> String {
        let rule: String =
            self.numeric().iter().map(|&numeric| if numeric { "--:|" } else { "---|" }).collect();
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let cell = |entry: &Entry| match entry {
            Entry::Text(content) => text::markdown(content),
            figure => figure.shown(),
        };
        let header = line(self.header.iter().map(|heading| text::markdown(heading)).collect());
        let rows: String = self.rows.iter().map(|row| line(row.iter().map(cell).collect())).collect();
        let notes = text::markdown_paragraph(&self.notes.join(" "));
        format!("{header}|{rule}\n{rows}{}", if notes.is_empty() { notes } else { format!("\n{notes}\n") })
    }
}
