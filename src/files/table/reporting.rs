//! Records a table of taggings, features or ranked lists in the report.

use super::{Table, TableLayout};
use crate::files::Role;
use crate::files::report::{ReadReport, TableReport};

impl ReadReport {
    pub(in crate::files) fn add_table(
        &mut self,
        table: &Table,
        layout: &TableLayout,
        rows: usize,
        dropped: usize,
    ) {
        let columns =
            layout.roles.iter().enumerate().map(|(column, role)| (layout.heading(column), *role)).collect();
        let (header_line, digest) = (Some(layout.header_line), Some(table.digest));
        self.tables.push(TableReport {
            file: table.name.clone(),
            rows,
            dropped,
            columns,
            header_line,
            digest,
        });
    }

    pub(in crate::files) fn add_doubts(&mut self, file: &str, reasons: &[String]) {
        for reason in reasons {
            let text = "Tables that may be misread; if so, assign their columns";
            self.file_notes.warn(text, format_args!("{file}: {reason}"));
        }
    }

    /// Reports the columns that have a heading but no role.
    pub(in crate::files) fn add_unused(&mut self, file: &str, layout: &TableLayout) {
        let unused = layout.columns(Role::Ignore).filter_map(|column| layout.headings.get(column));
        for heading in unused.filter(|heading| !heading.is_empty()) {
            self.file_notes.inform("Columns not used", format_args!("{heading} in {file}"));
        }
    }

    pub(in crate::files) fn suggest_features(&mut self, file: &str) {
        let text =
            "Files that may hold features and are not read; to use one, call it features.csv or features.npz";
        self.file_notes.warn(text, file);
    }
}
