//! Reports corrupted cells, unused columns and the assumptions made while reading rows.

use super::RowReader;
use crate::files::Role;
use crate::files::table::{GridRow, SelectedTable};
use crate::files::text::cells;

impl RowReader<'_> {
    fn note_corrupted(&mut self, text: &'static str, cell: &str, row: GridRow) {
        self.notes.warn(text, format_args!("{} line {}: {cell}", self.selected.table.name, row.line));
        self.corrupted.entry(text).or_insert_with(|| format!("\"{cell}\" on line {}", row.line));
    }

    pub(super) fn is_error(&mut self, cell: &str, row: GridRow) -> bool {
        let is_error = cells::is_error(cell);
        if is_error {
            self.note_corrupted("Cells left out, since they hold a spreadsheet's error", cell, row);
        }
        is_error
    }

    /// Checks a name for signs of corruption. It is called on the name's first occurrence.
    pub(super) fn check_name(&mut self, name: &str, role: Role, row: GridRow) {
        if cells::is_rounded(name) {
            self.note_corrupted(
                "Ids that a spreadsheet has rounded, so that several may have become one",
                name,
                row,
            );
        } else if role == Role::Tag && cells::is_date(name) {
            self.note_corrupted("Tags that are dates or times, perhaps changed by a spreadsheet", name, row);
        } else if name.contains(['\n', '\r']) {
            self.note_corrupted(
                "Names that span several lines, perhaps because of two stray quotation marks",
                name,
                row,
            );
        }
    }

    /// Reports the assumptions about the whole table, and returns the doubts that justify a question.
    pub fn report_assumptions(&mut self, rows: usize) -> Vec<String> {
        let SelectedTable { table, layout, .. } = self.selected;
        let file = &table.name;
        let mut doubts: Vec<String> =
            self.corrupted.iter().map(|(text, example)| format!("{text}: {example}.")).collect();
        if layout.header_line == 0 {
            self.notes.inform("Tables read as having no header", file);
        }
        if let Some(encoding) = table.other_encoding() {
            self.notes.inform(&format!("Tables read as {encoding}"), file);
        }
        if !self.has_split && self.unsplit * 2 > rows {
            let text = "Tables whose cells were each read as one tag, though they look like lists; \
                        the role \"tags\" splits at commas and \"words\" at spaces";
            self.notes.warn(text, file);
            if layout.has(Role::Tag) && rows > 1 {
                doubts.push("The cells of a tag column look like lists.".into());
            }
        }
        let first_used = layout.roles.iter().position(|role| *role != Role::Ignore).unwrap_or(0);
        for (&column, &line) in &self.unused {
            let has_heading = layout.headings.get(column).is_some_and(|heading| !heading.is_empty());
            // A leading column without a heading is a row index.
            let is_expected =
                has_heading || layout.is_assigned || layout.header_line == 0 || column < first_used;
            let location = format!("{} in {file}", layout.heading(column));
            match line {
                Some(line) if !is_expected => {
                    self.notes.warn(
                        "Cells in columns without a heading, which are not used",
                        format_args!("{location}, from line {line}"),
                    );
                }
                _ if has_heading || line.is_some() => self.notes.inform("Columns not used", location),
                _ => {}
            }
        }
        doubts
    }
}
