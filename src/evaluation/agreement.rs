//! Which of a record's figures a rerun repeats.

use serde::Serialize;
use tsify::Tsify;

use super::{Entry, Metric, Record, Report};

/// Step 3 rounds differently on each processor, which moves a figure by far less.
const TOLERANCE: f64 = 1e-6;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Disagreement {
    pub row: String,
    pub column: String,
    pub reported: String,
    pub found: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct TableAgreement {
    pub title: String,
    pub agreeing: usize,
    /// Timings, which are not compared.
    pub timed: usize,
    /// The number of intervals and novelty values that are not compared, because their method has been replaced.
    pub outdated: usize,
    pub disagreements: Vec<Disagreement>,
}

fn agree(reported: &Entry, found: &Entry, means_only: bool) -> bool {
    let near = |a: f64, b: f64| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    match (reported, found) {
        (Entry::Number(a), Entry::Number(b)) | (Entry::Chance(a), Entry::Chance(b)) => near(*a, *b),
        (Entry::Interval(a), Entry::Interval(b)) => {
            near(a.mean, b.mean) && (means_only || (near(a.low, b.low) && near(a.high, b.high)))
        }
        _ => reported == found,
    }
}

/// Each table of `reported`, cell by cell. Names count only where they differ.
pub fn agreement(record: &Record, found: &Report) -> Vec<TableAgreement> {
    let of_panel = |panel: &super::Panel| {
        let table = &panel.table;
        let other = found.panels.iter().find(|other| other.name == panel.name).map(|other| &other.table);
        let mut result = TableAgreement {
            title: panel.title.clone(),
            agreeing: 0,
            timed: 0,
            outdated: 0,
            disagreements: Vec::new(),
        };
        for (place, row) in table.rows.iter().enumerate() {
            let names =
                row.iter().take(2).filter(|entry| matches!(entry, Entry::Text(text) if !text.contains(": ")));
            let name = names.map(Entry::shown).collect::<Vec<_>>().join(", ");
            for (column, (heading, entry)) in table.header.iter().zip(row).enumerate() {
                // A verdict is text with figures in it.
                let is_figure = match entry {
                    Entry::Text(text) => column > 0 && text.contains(" against "),
                    other => *other != Entry::Blank,
                };
                let now = other.and_then(|other| {
                    other.rows.get(place)?.get(other.header.iter().position(|own| own == heading)?)
                });
                if table.timed.contains(&place) {
                    result.timed += usize::from(is_figure);
                } else if record.is_outdated() && heading == Metric::Novelty.title() {
                    result.outdated += usize::from(is_figure);
                } else if now.is_some_and(|now| agree(entry, now, record.is_outdated())) {
                    result.outdated +=
                        usize::from(record.is_outdated() && matches!(entry, Entry::Interval(_)));
                    result.agreeing += usize::from(is_figure);
                } else {
                    let found = now.map_or("nothing".into(), Entry::shown);
                    result.disagreements.push(Disagreement {
                        row: name.clone(),
                        column: heading.clone(),
                        reported: entry.shown(),
                        found,
                    });
                }
            }
        }
        result
    };
    record.report.panels.iter().map(of_panel).collect()
}
