//! Exports a table as LaTeX that fits the page. Long text is wrapped, a wide table is divided by its columns, and
//! a long table continues in further floats.

use std::ops::Range;

use super::text::{latex as escape, romanised};
use crate::evaluation::Table;

/// The text width in points of the `article` class on A4 at 10 pt, which is the narrowest common layout.
const TEXT_WIDTH: f64 = 345.0;
/// The space between columns, and a generous mean width of a letter and of a digit, all in `\footnotesize`.
const GUTTER: f64 = 6.0;
const LETTER_WIDTH: f64 = 4.7;
const DIGIT_WIDTH: f64 = 3.9;
/// The greatest width of a text column in a table that also has numbers.
const WIDEST_TEXT: f64 = 135.0;
const NARROWEST_TEXT: f64 = 45.0;
/// The greatest number of table lines in one float, which leaves room for its caption and notes.
const MAX_LINES: usize = 36;
/// The greatest number of floats between page breaks. LaTeX fails when too many wait for a place: 18 in old versions.
const MAX_FLOATS: usize = 12;

/// A table's cells, with the width of each column.
struct TableLayout {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    numeric: Vec<bool>,
    widths: Vec<f64>,
}

fn width_of(text: &str) -> f64 {
    let per_character = if text.contains(char::is_alphabetic) { LETTER_WIDTH } else { DIGIT_WIDTH };
    let length = |character| romanised(character).map_or(1, |spelling| spelling.len());
    text.chars().map(length).sum::<usize>() as f64 * per_character
}

impl TableLayout {
    /// Narrows the text columns until every other column fits beside those that name a row.
    fn new(table: &Table) -> Self {
        let numeric = table.numeric();
        let mut widest = if numeric.contains(&true) {
            WIDEST_TEXT
        } else {
            TEXT_WIDTH / numeric.len().max(1) as f64 - GUTTER
        };
        loop {
            let layout = Self::with_text_width(table, widest);
            let width = |part: &Vec<usize>| {
                part.iter().map(|&column| layout.widths[column] + GUTTER).sum::<f64>() - GUTTER
            };
            if widest <= NARROWEST_TEXT || layout.parts().iter().all(|part| width(part) <= TEXT_WIDTH) {
                return layout;
            }
            widest -= 10.0;
        }
    }

    fn with_text_width(table: &Table, widest: f64) -> Self {
        let rows = table.shown();
        let numeric = table.numeric();
        let width = |(column, heading): (usize, &String)| {
            let body = rows.iter().map(|row| width_of(&row[column])).fold(0.0, f64::max);
            let body = if numeric[column] { body } else { body.min(widest) };
            // A heading may wrap, but a word can't.
            let words = heading.split(' ').chain(rows.iter().flat_map(|row| row[column].split(' ')));
            words.map(width_of).fold(body.max(width_of(heading).min(50.0)), f64::max).floor() + 1.0
        };
        let widths = table.header.iter().enumerate().map(width).collect();
        Self { header: table.header.clone(), rows, numeric, widths }
    }

    /// Divides the columns into parts that fit the page. The columns that name a row are repeated in every part.
    fn parts(&self) -> Vec<Vec<usize>> {
        let keys: Vec<usize> = (0..self.numeric.iter().position(|&numeric| numeric).unwrap_or(1)).collect();
        let mut parts = vec![keys.clone()];
        for column in keys.len()..self.widths.len() {
            let last = parts.len() - 1;
            let used: f64 = parts[last].iter().map(|&column| self.widths[column] + GUTTER).sum();
            if parts[last].len() > keys.len() && used + self.widths[column] > TEXT_WIDTH {
                parts.push(keys.clone());
            }
            parts.last_mut().expect("there is a first part").push(column);
        }
        parts
    }

    /// Estimates the number of lines that a row takes.
    fn height(&self, cells: &[String], columns: &[usize]) -> usize {
        let lines = |&column: &usize| (width_of(&cells[column]) / self.widths[column]).ceil() as usize;
        columns.iter().map(lines).max().unwrap_or(1).max(1)
    }

    fn line(&self, cells: &[String], columns: &[usize]) -> String {
        let cell = |&column: &usize| {
            let text = escape(&cells[column]);
            let width = self.widths[column];
            let ragged = if self.numeric[column] { r"\raggedleft" } else { r"\raggedright" };
            let fits = width_of(&cells[column]) <= width;
            if fits { text } else { format!(r"\parbox[t]{{{width}pt}}{{{ragged} {text}\strut}}") }
        };
        format!("    {} \\\\\n", columns.iter().map(cell).collect::<Vec<_>>().join(" & "))
    }

    fn tabular(&self, rows: Range<usize>, columns: &[usize]) -> String {
        let alignment: String =
            columns.iter().map(|&column| if self.numeric[column] { 'r' } else { 'l' }).collect();
        let header = self.line(&self.header, columns);
        let body: String = self.rows[rows].iter().map(|row| self.line(row, columns)).collect();
        format!(
            "  \\begin{{tabular}}{{@{{}}{alignment}@{{}}}}\n    \\toprule\n{header}    \\midrule\n{body}    \\bottomrule\n  \
             \\end{{tabular}}\\par\\medskip\n"
        )
    }

    /// Returns the `tabular` environments of each float.
    fn floats(&self) -> Vec<String> {
        let mut floats = Vec::new();
        let mut float = String::new();
        let mut used = 0;
        for columns in self.parts() {
            let heights: Vec<usize> = self.rows.iter().map(|row| self.height(row, &columns)).collect();
            let head = self.height(&self.header, &columns) + 2;
            let mut first = 0;
            while first < heights.len().max(1) {
                let mut end = first;
                let mut lines = head;
                while end < heights.len() && (end == first || lines + heights[end] <= MAX_LINES) {
                    lines += heights[end];
                    end += 1;
                }
                if used > 0 && used + lines > MAX_LINES {
                    floats.push(std::mem::take(&mut float));
                    used = 0;
                }
                float += &self.tabular(first..end, &columns);
                (used, first) = (used + lines, end.max(1));
            }
        }
        floats.push(float);
        floats
    }
}

/// Adds `\clearpage`, which places all the waiting floats, wherever too many would follow each other.
pub fn with_page_breaks(latex: &str) -> String {
    let mut broken = String::new();
    let mut waiting = 0;
    for line in latex.split_inclusive('\n').filter(|&line| line != "\\clearpage\n") {
        if line.starts_with(r"\begin{table}") {
            if waiting == MAX_FLOATS {
                broken += "\\clearpage\n";
                waiting = 0;
            }
            waiting += 1;
        }
        broken += line;
    }
    broken
}

impl Table {
    /// The table as floats for the `booktabs` package. Each float repeats the table's notes.
    pub fn latex(&self, caption: &str) -> String {
        let notes = match escape(&self.notes.join(" ")) {
            notes if notes.is_empty() => notes,
            notes => format!("  \\parbox{{\\linewidth}}{{\\raggedright {notes}}}\n"),
        };
        let float = |(index, tabulars): (usize, String)| {
            let caption = escape(caption) + if index > 0 { " (Continued.)" } else { "" };
            let gap = GUTTER / 2.0;
            format!(
                "\\begin{{table}}[htbp]\n  \\centering\\footnotesize\\setlength{{\\tabcolsep}}{{{gap}pt}}\\sloppy\n  \
                 \\caption{{{caption}}}\n{tabulars}{notes}\\end{{table}}\n"
            )
        };
        let floats: String = TableLayout::new(self).floats().into_iter().enumerate().map(float).collect();
        format!("% Needs \\usepackage{{booktabs}}\n{}", with_page_breaks(&floats))
    }
}
