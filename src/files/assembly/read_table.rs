//! Reads the rows of one table, or stops with a question if the table is ambiguous.

use super::parsed::ParsedTables;
use super::rows::RowReader;
use crate::files::names::path_index::PathIndex;
use crate::files::report::ReadReport;
use crate::files::table::times::TimeReader;
use crate::files::table::users::{self, Doubt};
use crate::files::table::{SelectedTable, TableKind, TableLayout};
use crate::files::{ReadOptions, Role, Stop};

impl ParsedTables {
    /// Adds the rows of a table. `is_only` is true if no other table has taggings.
    pub fn add(
        &mut self,
        selected: &SelectedTable,
        is_only: bool,
        pictures: &PathIndex,
        options: &ReadOptions,
        report: &mut ReadReport,
    ) -> Result<(), Stop> {
        let SelectedTable { table, layout, kind, .. } = selected;
        let file = &table.name;
        let grid = table.grid()?;
        let ask = |layout: &TableLayout, reason| Err(Stop::Ask(layout.question(file, &table.head, reason)));
        let user_doubt = (*kind == TableKind::Taggings && !layout.is_assigned)
            .then(|| users::doubt(layout, &grid, is_only));
        let column_doubt =
            layout.doubt.clone().map(|reason| Doubt { reason, alternative: None, is_severe: false });
        let doubts: Vec<Doubt> = user_doubt.flatten().into_iter().chain(column_doubt).collect();
        let mut suggested = layout.clone();
        if let (Some(user), Some(alternative)) =
            (layout.column(Role::User), doubts.iter().find_map(|doubt| doubt.alternative))
        {
            suggested.roles.swap(user, alternative);
        }
        let mut reasons: Vec<String> = doubts.iter().map(|doubt| doubt.reason.clone()).collect();
        if doubts.iter().any(|doubt| doubt.is_severe) {
            return ask(&suggested, reasons.join(" "));
        }
        report.add_doubts(file, &reasons);
        let notes = &mut report.file_notes;
        for line in &grid.stray_quotes {
            notes.warn(
                "Quotation marks read as text, since the lines after them are whole rows",
                format_args!("{file} line {line}"),
            );
        }
        let times = match kind {
            TableKind::Taggings => TimeReader::new(file, layout, &grid, options, notes)?,
            _ => TimeReader::default(),
        };
        let mut reader = RowReader::new(self, selected, pictures, &times, notes);
        let mut rows = 0;
        let mut dropped = 0;
        for row in grid.rows() {
            let location = format_args!("{file} line {}", row.line);
            if row.line < layout.header_line {
                reader.notes.inform("Lines above the header", location);
            } else if row.line > layout.header_line && row.line <= layout.last_header_line {
                reader.notes.inform("Lines read as a continuation of the header", location);
            } else if row.line > layout.header_line && layout.is_record(row) {
                rows += 1;
                if let Some(reason) = reader.read(row)? {
                    dropped += 1;
                    reader.notes.warn(&format!("Rows dropped: {reason}"), location);
                }
            }
        }
        reasons.extend(reader.report_assumptions(rows));
        if options.ask_doubts && !layout.is_assigned && !reasons.is_empty() {
            return ask(&suggested, reasons.join(" "));
        }
        self.tables += 1;
        let mut as_read = layout.clone();
        for column in layout.columns(Role::Time).filter(|&column| !times.uses(column)) {
            as_read.roles[column] = Role::Ignore;
        }
        report.add_table(table, &as_read, rows, dropped);
        Ok(())
    }
}
