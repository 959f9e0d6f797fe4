//! Stores a table's cells in one string, so that millions of rows use little memory.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::Result;
use crate::files::export::unescape_formula;
use crate::files::limits;

/// The non-blank rows of a table. Cells are trimmed, unescaped and normalised to NFC.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    text: String,
    cell_ends: Vec<u32>,
    /// Each row's line number in the file, and the end of its range in `cell_ends`.
    row_ends: Vec<(u32, u32)>,
    /// The lines with a quotation mark that was read as text, though it could have opened a cell.
    pub stray_quotes: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct GridRow<'a> {
    pub line: u32,
    grid: &'a Grid,
    first: usize,
    pub width: usize,
}

fn normalise_cell(cell: &str) -> Cow<'_, str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1A}' | '\u{200B}' | '\u{FEFF}');
    let cell = unescape_formula(cell.trim_matches(is_padding));
    if cell.is_ascii() || is_nfc(cell) { cell.into() } else { cell.nfc().collect::<String>().into() }
}

impl Grid {
    pub fn push<'a>(&mut self, file: &str, line: u32, cells: impl Iterator<Item = &'a str>) -> Result<()> {
        let length = self.text.len();
        let first = self.cell_ends.len();
        for cell in cells {
            self.text.push_str(&normalise_cell(cell));
            self.cell_ends.push(self.text.len() as u32);
            limits::COLUMNS.check(file, (self.cell_ends.len() - first) as u64)?;
            limits::TABLE_BYTES.check(file, self.text.len() as u64)?;
        }
        if self.text.len() == length {
            self.cell_ends.truncate(first);
            return Ok(());
        }
        // The header does not count towards the limit.
        limits::ROWS.check(file, self.row_ends.len() as u64)?;
        self.row_ends.push((line, self.cell_ends.len() as u32));
        limits::CELLS.check(file, self.cell_ends.len() as u64)
    }

    pub fn len(&self) -> usize {
        self.row_ends.len()
    }

    /// Returns the memory used by the text and the cell offsets.
    pub fn bytes(&self) -> u64 {
        (self.text.len() + 4 * self.cell_ends.len()) as u64
    }

    pub fn rows(&self) -> impl Iterator<Item = GridRow<'_>> + Clone {
        self.row_ends.iter().scan(0, |first, &(line, end)| {
            let first = std::mem::replace(first, end as usize);
            Some(GridRow { line, grid: self, first, width: end as usize - first })
        })
    }
}

impl<'a> GridRow<'a> {
    /// Returns a cell, or an empty string beyond the end of the row.
    pub fn cell(self, column: usize) -> &'a str {
        if column >= self.width {
            return "";
        }
        let ends = &self.grid.cell_ends;
        let index = self.first + column;
        let start = index.checked_sub(1).map_or(0, |previous| ends[previous]);
        &self.grid.text[start as usize..ends[index] as usize]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.width).map(move |column| self.cell(column))
    }

    pub fn to_vec(self) -> Vec<&'a str> {
        self.cells().collect()
    }

    /// Returns the width without trailing empty cells.
    pub fn extent(self) -> usize {
        (0..self.width).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}
