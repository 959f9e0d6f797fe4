//! Exports tables as CSV, Markdown or LaTeX.

use super::{latex, text};
use crate::Result;
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{Entry, Panel, Report, Table};
use crate::files::export::{Cell, write_csv};
use crate::parameters::choices;

choices! {
    /// A text format for tables.
    Format {
        /// Comma-separated values, with numbers in full precision.
        Csv = "csv",
        /// Floats for LaTeX's `booktabs` package.
        Latex = "latex",
        /// GitHub Flavored Markdown.
        Markdown = "markdown",
    }
}

impl Report {
    /// Exports the panel named `table`. Without a name, CSV gives the long table and other formats give every panel.
    pub fn export(&self, table: Option<&str>, format: Format) -> Result<String> {
        let panels = || Vec::from_iter(self.panels.iter().map(|panel| panel.export(format))).join("\n");
        Ok(match (table, format) {
            (Some(name), _) => self.panel(name)?.export(format),
            (None, Format::Csv) => self.data.csv(),
            (None, Format::Latex) => latex::with_page_breaks(&panels()),
            (None, Format::Markdown) => panels(),
        })
    }
}

impl Panel {
    /// Exports the table, with the title and caption if the format has room for them.
    pub fn export(&self, format: Format) -> String {
        match format {
            Format::Csv => self.table.csv(),
            Format::Latex => self.table.latex(&format!("{}. {}", self.title, self.caption)),
            Format::Markdown => {
                let [title, caption] = [self.title.trim(), &self.caption].map(text::markdown);
                format!("**{title}.** {caption}\n\n{}", self.table.markdown())
            }
        }
    }
}

impl Table {
    /// The table as CSV. An interval takes three columns, and the last column, `note`, holds the notes.
    pub fn csv(&self) -> String {
        let has_intervals = self.columns_with(|entry| matches!(entry, Entry::Interval(_)));
        let mut header = Vec::new();
        for (name, &has_intervals) in self.header.iter().zip(&has_intervals) {
            header.push(name.clone());
            header
                .extend(["low", "high"].iter().filter(|_| has_intervals).map(|end| format!("{name} {end}")));
        }
        let cells = |(entry, &has_intervals): (&Entry, &bool)| {
            let mut cells: Vec<Cell> = match *entry {
                Entry::Number(number) | Entry::PValue(number) => vec![number.into()],
                Entry::Interval(Estimate { mean, low, high }) => vec![mean.into(), low.into(), high.into()],
                Entry::Blank => Vec::new(),
                _ => vec![entry.shown().into()],
            };
            cells.resize(if has_intervals { 3 } else { 1 }, "".into());
            cells
        };
        let note = Cell::from(self.notes.join(" "));
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().zip(&has_intervals).flat_map(cells).chain([note.clone()]).collect());
        let header: Vec<&str> = header.iter().map(String::as_str).chain(["note"]).collect();
        let mut bytes = Vec::new();
        write_csv(&mut bytes, &header, rows).expect("writing to memory succeeds");
        String::from_utf8_lossy(&bytes).into()
    }

    /// The table as Markdown, followed by its notes.
    pub fn markdown(&self) -> String {
        let rule: String =
            self.numeric().iter().map(|&numeric| if numeric { "--:|" } else { "---|" }).collect();
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let cell =
            |entry: &Entry| if entry.is_numeric() { entry.shown() } else { text::markdown(&entry.shown()) };
        let header = line(self.header.iter().map(|heading| text::markdown(heading)).collect());
        let rows: String = self.rows.iter().map(|row| line(row.iter().map(cell).collect())).collect();
        let notes = text::markdown_paragraph(&self.notes.join(" "));
        format!("{header}|{rule}\n{rows}{}", if notes.is_empty() { notes } else { format!("\n{notes}\n") })
    }
}
