//! Reads tables from delimited text files and workbooks, and detects their headers and column roles.

mod columns;
mod contents;
mod delimited;
mod grid;
mod header;
pub mod headings;
mod layout;
pub mod ranked;
mod reporting;
mod selection;
mod side;
mod split;
pub mod times;
mod traits;
pub mod users;
pub mod vectors;
mod workbook;

use std::borrow::Cow;

use delimited::{Dialect, HEAD_ROWS};
pub use grid::{Grid, GridRow};
pub use header::picture_in;
pub use layout::{TableKind, TableLayout};
pub use selection::select;
pub use split::{SplitPart, is_named_as_held_out};
pub use traits::{Exclusion, NUMERIC_DOUBT, TableSet, Traits};
use xxhash_rust::xxh3::xxh3_64;

use super::access::archive;
use super::report::Notes;
use super::text::encoding::{self, Text};
use super::text::paths;
use super::{ReadOptions, Role, Stop};
use crate::{Error, Result};

/// A text file, or one sheet of a workbook.
pub struct Table {
    /// The file's path. In a workbook with several sheets, it is followed by `/` and the sheet's name.
    pub name: String,
    /// A hash of the file, used to recognise it when it is added again.
    pub digest: u32,
    pub head: Grid,
    body: Body,
}

/// A table that will be read, with its layout.
pub struct SelectedTable<'a> {
    pub table: &'a Table,
    pub layout: TableLayout,
    pub traits: Traits,
}

enum Body {
    /// The text is parsed only if the table is needed.
    Text(Text, Dialect),
    Sheet(Grid),
}

impl Table {
    /// Returns the tables in a file. `unpacked` accumulates the bytes unpacked from workbooks.
    pub fn read_all(
        path: &str,
        bytes: &[u8],
        options: &ReadOptions,
        unpacked: &mut u64,
        notes: &mut Notes,
    ) -> Result<Vec<Self>> {
        let digest = xxh3_64(bytes) as u32;
        if workbook::is_container(bytes) {
            let sheets = workbook::sheets(path, bytes, unpacked, notes)?;
            let is_alone = sheets.len() == 1;
            let table = |(sheet, grid): (String, Grid)| {
                let name = if is_alone { path.to_owned() } else { format!("{path}/{sheet}") };
                let mut head = Grid::default();
                grid.rows().take(HEAD_ROWS).try_for_each(|row| head.push(path, row.line, row.cells()))?;
                Ok(Self { name, digest, head, body: Body::Sheet(grid) })
            };
            return sheets.into_iter().map(table).collect();
        }
        if encoding::is_binary(bytes) || (bytes.is_empty() && paths::has_extension(path, "xlsx xlsm")) {
            let reason = "It is damaged, or its file type is not supported. Open a folder, a zip, a CSV or .xlsx \
                          table, pictures or a project file; unpack other archives first.";
            return Err(archive::damaged_file_error(path).unwrap_or_else(|| Error::file(path, reason)));
        }
        let encoding = options.encoding(path).or(is_hetrec_names(path, bytes).then_some("windows-1252"));
        let text = encoding::decode(path, bytes, encoding)?;
        let dialect = Dialect::of(path, &text.content);
        Ok(vec![Self {
            name: path.into(),
            digest,
            head: dialect.head(&text.content),
            body: Body::Text(text, dialect),
        }])
    }

    /// Returns the first table in a file, using the default options.
    pub fn read_first(path: &str, bytes: &[u8]) -> Result<Self> {
        let tables = Self::read_all(path, bytes, &ReadOptions::default(), &mut 0, &mut Notes::default())?;
        tables.into_iter().next().ok_or_else(|| Error::file(path, "It is empty."))
    }

    /// Like [`Self::grid`], but converts any question to an error.
    pub fn grid_or_error(&self) -> Result<Cow<'_, Grid>> {
        self.grid().map_err(|stop| match stop {
            Stop::Ask(super::TableQuestion::Encoding { line: Some(line), .. }) => {
                Error::file(&self.name, format!("Line {line} is not UTF-8 text. Save the file as UTF-8."))
            }
            other => other.into_error(),
        })
    }

    fn check_encoding(&self) -> std::result::Result<(), Stop> {
        match &self.body {
            Body::Text(Text { doubt: Some(question), .. }, _) => Err(Stop::Ask(question.clone())),
            _ => Ok(()),
        }
    }

    pub fn other_encoding(&self) -> Option<&str> {
        match &self.body {
            Body::Text(text, _) => text.other_encoding.as_deref(),
            Body::Sheet(_) => None,
        }
    }

    /// Returns whether the table is a worksheet, in which a cell cannot overflow into the next column.
    pub fn is_sheet(&self) -> bool {
        matches!(self.body, Body::Sheet(_))
    }

    pub fn grid(&self) -> std::result::Result<Cow<'_, Grid>, Stop> {
        self.check_encoding()?;
        Ok(match &self.body {
            Body::Text(text, dialect) => Cow::Owned(dialect.parse(&self.name, &text.content)?),
            Body::Sheet(grid) => Cow::Borrowed(grid),
        })
    }
}

/// Detects HetRec's tables of names, which are published in Latin-1.
fn is_hetrec_names(path: &str, bytes: &[u8]) -> bool {
    paths::has_extension(path, "dat") && (bytes.starts_with(b"tagID\ttagValue") || bytes.starts_with(b"id\t"))
}

/// Reads the (user, tag) pairs of a table of queries. Tags may be empty, and the tag column may be missing.
pub fn read_queries(path: &str, bytes: &[u8]) -> Result<Vec<(String, String)>> {
    let invalid = |reason: &str| Error::file(path, reason);
    let table = Table::read_first(path, bytes)?;
    let grid = table.grid_or_error()?;
    let names_user = |row: &GridRow| headings::roles("", &row.to_vec()).contains(&Role::User);
    let header = table
        .head
        .rows()
        .find(names_user)
        .ok_or_else(|| invalid("It needs a header with the columns user,tag."))?;
    let roles = headings::roles("", &header.to_vec());
    let column = |wanted| roles.iter().position(|role| *role == wanted);
    let tag = column(Role::Tag).or(column(Role::Tags));
    if tag.is_none() && header.filled() > 1 {
        return Err(invalid("No column is called tag. It needs the columns user,tag."));
    }
    let query = |row: GridRow| {
        if !table.is_sheet() && row.cells().skip(header.width).any(|cell| !cell.is_empty()) {
            return Err(invalid(&format!(
                "Line {} has more cells than the header. Put its tag in quotes.",
                row.line
            )));
        }
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column)).to_owned();
        Ok((cell(column(Role::User)), cell(tag)))
    };
    grid.rows().filter(|row| row.line > header.line).map(query).collect()
}
