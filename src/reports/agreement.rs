//! Compares the tables of a record with those of a rerun.

use serde::Serialize;
use tsify::Tsify;

use super::Record;
use crate::evaluation::{Entry, Evidence, Metric, Panel, Report};

/// Step 3 rounds differently on each processor, which changes a figure by far less than this.
const TOLERANCE: f64 = 1e-6;

/// A cell that the rerun did not reproduce.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Disagreement {
    /// The names at the start of the cell's row.
    pub row: String,
    /// The heading of its column.
    pub column: String,
    /// The cell in the record.
    pub reported: String,
    /// The cell in the rerun.
    pub found: String,
}

/// The result of comparing one table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct TableAgreement {
    /// The title of the table.
    pub title: String,
    /// The number of figures that agree.
    pub agreeing: usize,
    /// The number of timings, which are not compared.
    pub timed: usize,
    /// The number of intervals and novelty values that are not compared, because their method has been replaced.
    pub outdated: usize,
    /// The cells that differ, including any names.
    pub disagreements: Vec<Disagreement>,
}

/// The numbers in a cell.
fn figures(entry: &Entry, with_interval: bool) -> Vec<f64> {
    match entry {
        Entry::Number(number) | Entry::PValue(number) => vec![*number],
        Entry::Interval(estimate) if with_interval => vec![estimate.mean, estimate.low, estimate.high],
        Entry::Interval(estimate) => vec![estimate.mean],
        Entry::Finding(finding) => {
            let of = |Evidence { means, p_value, adjusted_p_value }| {
                means.into_iter().chain([p_value]).chain(adjusted_p_value)
            };
            finding.evidence.into_iter().flat_map(of).collect()
        }
        Entry::Text(_) | Entry::Conclusion(_) | Entry::Blank => Vec::new(),
    }
}

fn agree(reported: &Entry, found: &Entry, with_interval: bool) -> bool {
    let are_alike = match (reported, found) {
        (Entry::Finding(reported), Entry::Finding(found)) => reported.verdict == found.verdict,
        _ => reported == found || (reported.is_numeric() && found.is_numeric()),
    };
    let [reported, found] = [reported, found].map(|entry| figures(entry, with_interval));
    let are_close = |(a, b): (&f64, &f64)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    are_alike && reported.len() == found.len() && reported.iter().zip(&found).all(are_close)
}

/// Compares each table of the record with the rerun's, cell by cell.
pub fn agreement(record: &Record, rerun: &Report) -> Vec<TableAgreement> {
    let compare = |Panel { name, title, table, .. }: &Panel| {
        let rerun = rerun.panel(name).ok().map(|panel| &panel.table);
        let mut result = TableAgreement { title: title.clone(), ..TableAgreement::default() };
        for (index, row) in table.rows.iter().enumerate() {
            for (heading, entry) in table.header.iter().zip(row) {
                let count = usize::from(!figures(entry, true).is_empty());
                let found = rerun.and_then(|rerun| {
                    rerun.rows.get(index)?.get(rerun.header.iter().position(|other| other == heading)?)
                });
                if table.timing_rows.contains(&index) {
                    result.timed += count;
                } else if record.is_outdated() && heading == Metric::Novelty.title() {
                    result.outdated += count;
                } else if found.is_some_and(|found| agree(entry, found, !record.is_outdated())) {
                    result.agreeing += count;
                    result.outdated +=
                        usize::from(record.is_outdated() && matches!(entry, Entry::Interval(_)));
                } else {
                    let names = row.iter().take_while(|entry| matches!(entry, Entry::Text(_)));
                    result.disagreements.push(Disagreement {
                        row: Vec::from_iter(names.map(Entry::shown)).join(", "),
                        column: heading.clone(),
                        reported: entry.shown(),
                        found: found.map_or("nothing".into(), Entry::shown),
                    });
                }
            }
        }
        result
    };
    record.report.panels.iter().map(compare).collect()
}
