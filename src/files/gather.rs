//! Reads one table into what has been gathered, or asks about it.

use super::gathered::Gathered;
use super::matching::Index;
use super::report::{ReadReport, TableReport};
use super::rows::RowReader;
use super::table::users::{self, Doubt};
use super::table::{GridRow, Kind, Layout, Selected};
use super::times::TimeReader;
use super::{ReadOptions, Role, Stop};

impl Gathered {
    /// `is_only` says that no other table has taggings.
    pub fn add(
        &mut self,
        selected: &Selected,
        is_only: bool,
        pictures: &Index,
        options: &ReadOptions,
        report: &mut ReadReport,
    ) -> Result<(), Stop> {
        let Selected { table, layout, kind, .. } = selected;
        let file = &table.name;
        let notes = &mut report.file_notes;
        let grid = table.grid()?;
        let ask = |layout: &Layout, reason| Err(Stop::Ask(layout.question(file, &table.head, reason)));
        let of_users =
            (*kind == Kind::Taggings && !layout.is_assigned).then(|| users::doubt(layout, &grid, is_only));
        let of_columns = layout.doubt.clone().map(|reason| Doubt { reason, rival: None, is_grave: false });
        let doubts: Vec<Doubt> = of_users.flatten().into_iter().chain(of_columns).collect();
        let mut better = layout.clone();
        if let (Some(user), Some(rival)) =
            (layout.column(Role::User), doubts.iter().find_map(|doubt| doubt.rival))
        {
            better.roles.swap(user, rival);
        }
        let mut reasons: Vec<String> = doubts.iter().map(|doubt| doubt.reason.clone()).collect();
        if doubts.iter().any(|doubt| doubt.is_grave) {
            return ask(&better, reasons.join(" "));
        }
        for reason in &reasons {
            notes.warn(
                "Tables that may be misread; if so, assign their columns",
                format_args!("{file}: {reason}"),
            );
        }

        for line in &grid.stray_quotes {
            notes.warn(
                "Quotation marks read as text, since the lines after them are whole rows",
                format_args!("{file} line {line}"),
            );
        }
        let times = match kind {
            Kind::Taggings => TimeReader::new(file, layout, &grid, options, notes)?,
            _ => TimeReader::default(),
        };
        let mut reader = RowReader::new(self, selected, pictures, &times, notes);
        let mut rows = 0;
        let mut dropped = 0;
        for row in grid.rows() {
            let place = format_args!("{file} line {}", row.line);
            if row.line < layout.header_line {
                reader.notes.inform("Lines above the header", place);
            } else if row.line > layout.header_line && row.line <= layout.last_header_line {
                reader.notes.inform("Lines read as more of the header", place);
            } else if row.line > layout.header_line && !is_header(row, layout) && !is_rule(row) {
                rows += 1;
                if let Some(reason) = reader.read(row)? {
                    dropped += 1;
                    reader.notes.warn(&format!("Rows dropped: {reason}"), place);
                }
            }
        }
        reasons.extend(reader.remark(rows));
        if options.ask_doubts && !layout.is_assigned && !reasons.is_empty() {
            return ask(&better, reasons.join(" "));
        }
        self.tables += 1;
        let as_read = |(column, &role): (usize, &Role)| {
            (
                layout.heading(column),
                if role == Role::Time && !times.uses(column) { Role::Ignore } else { role },
            )
        };
        let columns = layout.roles.iter().enumerate().map(as_read).collect();
        let header_line = Some(layout.header_line);
        let digest = Some(table.digest);
        report.left_out.retain(|name| name != file);
        report.tables.push(TableReport { file: file.clone(), rows, dropped, columns, header_line, digest });
        Ok(())
    }
}

/// Files that were joined end to end have their header more than once.
fn is_header(row: GridRow, layout: &Layout) -> bool {
    let repeats = |(column, heading): (usize, &String)| row.cell(column).eq_ignore_ascii_case(heading);
    layout.header_line > 0 && layout.headings.iter().enumerate().all(repeats)
}

/// The line under a Markdown header, or a code fence.
fn is_rule(row: GridRow) -> bool {
    row.cells().all(|cell| {
        cell.is_empty()
            || cell.starts_with("```")
            || (cell.len() > 2 && cell.trim_matches(['-', ':', '+']).is_empty())
    })
}
