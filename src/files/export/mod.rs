//! Writes CSV files. Users' text is escaped, so that a spreadsheet never evaluates it as a formula.

mod bundle;

pub use bundle::bundle;
use std::borrow::Cow;
use std::io::{self, Write};

use crate::collection::Collection;

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Text(String),
    /// A number, written in full precision and without ".0" if it is an integer. Very small numbers, such as
    /// p-values, are written in scientific notation.
    Number(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Cell {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<usize> for Cell {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn escape_formula(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Removes the apostrophe with which [`write_csv`] escaped a text.
pub(super) fn unescape_formula(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}

/// Writes a table as CSV. If `header` is empty, no header line is written.
pub fn write_csv(
    out: impl Write,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let header = (!header.is_empty()).then(|| header.iter().copied().map(Cell::from).collect());
    for row in header.into_iter().chain(rows) {
        for cell in row {
            match cell {
                Cell::Text(text) => writer.write_field(&*escape_formula(&text)),
                Cell::Number(number) if number != 0.0 && number.abs() < 1e-6 => {
                    writer.write_field(format!("{number:e}"))
                }
                Cell::Number(number) => writer.write_field(number.to_string()),
            }
            .map_err(keep_kind)?;
        }
        writer.write_record(None::<&[u8]>).map_err(keep_kind)?;
    }
    writer.flush()
}

/// Preserves the error kind, which the csv crate's conversion discards. Callers need it to distinguish a closed pipe
/// from a full disk.
fn keep_kind(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Writes a collection's rows in the format of `tags.csv`, with the optional columns that it needs.
pub fn write_tags(out: impl Write, collection: &Collection) -> io::Result<()> {
    let has_classes = collection.images.iter().any(|image| image.class.is_some());
    let has_experts = collection.rows.iter().any(|row| row.expert);
    let mut header = vec!["user", "tag", "image"];
    header.extend(has_classes.then_some("class"));
    header.extend(has_experts.then_some("expert"));
    let has_albums = !collection.albums.is_empty();
    header.extend(has_albums.then_some("album"));
    let rows = collection.rows.iter().map(|row| {
        let image = &collection.images[row.image as usize];
        let names = [&collection.users[row.user as usize], &collection.tags[row.tag as usize], &image.name];
        let mut cells = Vec::from(names.map(Cell::from));
        cells.extend(has_classes.then(|| image.class.as_deref().unwrap_or_default().into()));
        cells.extend(has_experts.then(|| u32::from(row.expert).into()));
        cells.extend(
            has_albums.then(|| row.album.map_or("", |album| &collection.albums[album as usize]).into()),
        );
        cells
    });
    write_csv(out, &header, rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tiny_numbers_have_an_exponent() {
        let mut written = Vec::new();
        write_csv(&mut written, &[], [[0.0, 3e6, 0.00025, 2.5e-27, -4e-9].map(Cell::from).into()]).unwrap();
        assert_eq!(written, b"0,3000000,0.00025,2.5e-27,-4e-9\n");
    }
}
