//! A table, a worksheet or an array of features as a source.

use serde::{Deserialize, Serialize};

use super::rows::ParsedRows;
use crate::collection::OwnStep;
use crate::files::report::ReadReport;
use crate::files::table::Traits;

/// Stands for the file's name in stored reports, and for the user who is named after the file. Both names depend on
/// the other sources. It is a Unicode noncharacter, so text does not contain it.
pub const PLACEHOLDER: &str = "\u{FDD0}";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TableSource {
    /// The end of the table's name. It is `/` and the sheet's name in a workbook of several sheets, or else empty.
    pub sheet: String,
    /// The position of the sheet in its workbook.
    pub position: usize,
    /// The report of this table alone.
    pub report: ReadReport,
    pub body: TableBody,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum TableBody {
    /// The table was left out, and its report says why.
    Unused,
    Rows {
        traits: Traits,
        /// It is absent if the other tables made this one redundant.
        rows: Option<ParsedRows>,
        /// A doubt that applies only if no other source has taggings.
        doubt_if_alone: Option<String>,
    },
    Features {
        is_explicit: bool,
        images: Vec<String>,
        width: usize,
        /// The vectors in row-major order. A project file stores them in binary form.
        #[serde(skip)]
        values: Vec<f32>,
    },
    Step(OwnStep),
}

impl TableSource {
    pub fn traits(&self) -> Option<Traits> {
        if let TableBody::Rows { traits, .. } = self.body { Some(traits) } else { None }
    }

    /// Returns the parameter that selects the table, if it holds one of the user's own steps.
    pub fn step_parameter(&self) -> Option<&'static str> {
        if let TableBody::Step(step) = &self.body { Some(step.parameter()) } else { None }
    }

    /// Returns the values that differ between two readings of one table.
    pub fn reading(&self) -> impl Serialize {
        let rows = match &self.body {
            TableBody::Rows { rows: Some(rows), .. } => {
                let times = rows.rows.iter().filter_map(|row| row.time).fold(0, i64::wrapping_add);
                Some((times, &rows.users, &rows.tags))
            }
            _ => None,
        };
        (&self.report, rows)
    }
}
