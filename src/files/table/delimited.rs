//! Detects the separator of a delimited text file, and splits the text into cells.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::grid::Grid;
use super::headings;
use crate::files::limits;
use crate::files::names::feature_names::FeatureNaming;
use crate::files::text::encoding::line_ends;
use crate::files::text::paths;
use crate::{Error, Result};

/// The number of rows used for detection. It is enough to skip any title and to sample the columns.
pub const HEAD_ROWS: usize = 200;
/// The separators in order of preference. MovieLens 10M uses `::`.
const SEPARATORS: [&str; 6] = ["\t", "::", ",", ";", "|", " "];

#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub separator: &'static str,
    quoting: bool,
}

impl Dialect {
    /// Returns the dialect that gives the most known headings, with ties broken by the most rows of equal width.
    pub fn of(file: &str, text: &str) -> Self {
        // HetRec, MovieLens 10M and RecBole never quote, and have names that begin with a quotation mark.
        let is_raw = paths::has_extension(file, "dat inter item") && !text.starts_with('"');
        let dialects = SEPARATORS
            .map(|separator| Self { separator, quoting: !(is_raw && matches!(separator, "\t" | "::")) });
        let score = |dialect: Self| {
            let head = dialect.head(text);
            let mut widths = BTreeMap::new();
            for row in head.rows().filter(|row| row.width > 1) {
                *widths.entry(row.width).or_insert(0) += 1;
            }
            let regular = widths.into_values().max().unwrap_or(0);
            let known = headings::best_row(file, &head).map_or(0, |(_, known)| known);
            // Prose and tags also contain spaces, so a space is the separator only if all rows then have equal width.
            // R writes a header with one cell fewer.
            let is_regular = regular == head.len() || (regular + 1 == head.len() && text.starts_with('"'));
            let is_possible = dialect.separator != " " || (is_regular && regular > 1);
            // Among numbers, a comma between semicolons is a decimal mark.
            let is_first =
                dialect.separator == ";" && FeatureNaming::of(file).is_some() && regular == head.len();
            is_possible.then_some(((is_first, known, regular), dialect))
        };
        dialects
            .into_iter()
            .rev()
            .filter_map(score)
            .max_by_key(|(score, _)| *score)
            .map_or(dialects[0], |best| best.1)
    }

    /// Parses the first rows, up to any error.
    pub fn head(self, text: &str) -> Grid {
        let mut grid = Grid::default();
        let end = (0..=text.len().min(1 << 20)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let end = text[..end].rfind('\n').filter(|_| end < text.len()).unwrap_or(end);
        // An error here is reported when the whole table is read.
        let _ = self.fill(&mut grid, "", &text[..end], HEAD_ROWS);
        grid
    }

    pub fn parse(self, file: &str, text: &str) -> Result<Grid> {
        for line in text.split(['\n', '\r']).filter(|line| line.len() as u64 > limits::CELLS.max / 10) {
            limits::COLUMNS.check(file, line.matches(self.separator).count() as u64)?;
        }
        let mut grid = Grid::default();
        self.fill(&mut grid, file, text, usize::MAX)?;
        Ok(grid)
    }

    /// Rewrites the text for the csv crate, which needs a one-byte separator and no space before a quote.
    fn simplify(self, text: &str) -> (Cow<'_, str>, u8) {
        let separator = self.separator;
        if separator == "::" {
            return (text.replace("::", "\u{1F}").into(), 0x1F);
        }
        let spaced_quote = format!("{separator} \"");
        let is_spaced =
            |(offset, _): (usize, &str)| !text[offset + 3..].starts_with(['"', '\n', '\r', ',', ';']);
        let text = if self.quoting && text.match_indices(&spaced_quote).any(is_spaced) {
            text.replace(&spaced_quote, &format!("{separator}\"")).into()
        } else {
            text.into()
        };
        (text, separator.as_bytes()[0])
    }

    fn fill(self, grid: &mut Grid, file: &str, text: &str, max_rows: usize) -> Result<()> {
        let (text, delimiter) = self.simplify(text);
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .quoting(self.quoting)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        let mut line = 1;
        let mut counted = 0;
        let mut end = 0;
        while grid.len() < max_rows
            && reader.read_record(&mut record).map_err(|error| Error::file(file, error))?
        {
            let start = std::mem::replace(&mut end, reader.position().byte() as usize);
            let raw = text[start..end].trim_start_matches(['\n', '\r']);
            line += line_ends(&text[std::mem::replace(&mut counted, end - raw.len())..counted]);
            if delimiter == b'\t' && are_whole_rows(raw, &record) {
                grid.stray_quotes.push(line);
                let lines = raw.lines().flat_map(|line| line.split('\r')).zip(line..);
                for (cells, line) in lines.take(max_rows - grid.len()) {
                    grid.push(file, line, cells.split('\t'))?;
                }
                continue;
            }
            if record.iter().any(|cell| has_unclosed_quote(cell, raw)) {
                let reason =
                    format!("Line {line} opens a quotation mark that is not closed. Remove it or close it.");
                return Err(Error::file(file, reason));
            }
            grid.push(file, line, record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty()))?;
        }
        Ok(())
    }
}

/// Returns whether a quoted multi-line cell is really several complete rows. Most programs that write tabs never
/// quote.
fn are_whole_rows(raw: &str, record: &csv::StringRecord) -> bool {
    let is_row = |line: &str| {
        let cells = || line.split('\t');
        cells().count() >= record.len()
            && cells().filter(|cell| !cell.is_empty()).count() >= record.len().clamp(2, 3)
    };
    record.as_slice().contains(['\n', '\r'])
        && (raw.matches('"').count() == 2 || record.iter().any(|cell| has_unclosed_quote(cell, raw)))
        && raw.split(['\n', '\r']).all(|line| line.trim().is_empty() || is_row(line))
}

/// Returns whether a stray quotation mark joined several lines into this cell. A real multi-line cell is fully
/// quoted.
fn has_unclosed_quote(cell: &str, raw: &str) -> bool {
    cell.contains(['\n', '\r']) && !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}
