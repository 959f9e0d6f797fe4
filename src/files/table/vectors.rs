//! Detects the layout of a table of features: the image column and the columns of the vector.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::contents::{self, filled, mostly};
use super::{Grid, GridRow, TableLayout, header, headings};
use crate::files::Role;
use crate::files::names::path_index::PathIndex;
use crate::files::names::resolver::Names;
use crate::files::text::{cells, lists, paths};

/// A table with fewer numeric columns is not treated as features unless it is named as such.
const MIN_DIMENSIONS: usize = 4;

/// Finds the header, and assigns the role `feature` to the vector's columns. [`choose_key`] finds the image column.
pub fn detect(file: &str, head: &Grid, header_line: Option<u32>) -> TableLayout {
    let body = contents::body(head);
    let header = match header_line {
        Some(line) => head.rows().find(|row| row.line == line),
        // A title line has no numbers either, but it has fewer cells than the header.
        None => (body.iter().copied().take(5).take_while(|&row| is_header(row)))
            .min_by_key(|row| Reverse(row.filled())),
    };
    let mut layout = header.map_or_else(TableLayout::default, |row| {
        let mut names = header::headings_at(file, head, row, &PathIndex::default());
        // R writes no heading for the row names.
        let is_cell_short =
            head.rows().all(|below| below.line <= row.line || below.extent() == names.len() + 1);
        if is_cell_short && !names.iter().copied().any(names_key) {
            names.insert(0, "");
        }
        TableLayout::under(row, &names)
    });
    let rows = layout.data(head);
    let mut extents: Vec<usize> = rows.iter().copied().chain(header).map(GridRow::extent).collect();
    extents.sort_unstable();
    let width = extents.get(extents.len() / 2).copied().unwrap_or(0).max(layout.headings.len());
    layout.roles = vec![Role::Ignore; width];
    for column in vector_columns(&layout, &rows) {
        layout.roles[column] = Role::Feature;
    }
    layout
}

/// Returns whether the cell is a number or a list of numbers.
pub fn is_value(cell: &str) -> bool {
    cells::feature(cell).is_some() || lists::numbers(cell).is_some()
}

fn names_key(heading: &str) -> bool {
    headings::role_of(heading) == Some(Role::Image) || headings::is_id(heading)
}

fn is_header(row: GridRow) -> bool {
    // pandas numbers unnamed columns from 0, and R and spreadsheets from 1.
    let numbers = || row.cells().filter(|cell| cells::is_number(cell));
    let is_numbered = |from: usize| {
        numbers().count() > 2
            && !row.cells().any(|cell| is_value(cell) && !cells::is_number(cell))
            && numbers().zip(from..).all(|(cell, number)| cell == number.to_string())
    };
    !paths::is_picture_name(row.cell(0))
        && (row.cell(0).is_empty()
            || !row.cells().skip(1).any(is_value)
            || [0, 1, row.width - 1].into_iter().any(|column| names_key(row.cell(column)))
            || is_numbered(0)
            || is_numbered(1))
}

/// Returns the heading without its digits. The columns of one vector share this stem.
fn heading_stem(layout: &TableLayout, column: usize) -> String {
    headings::key(layout.headings.get(column).map_or("", String::as_str)).replace(char::is_numeric, "")
}

/// Returns whether the column is the row index that pandas and R write.
fn is_index(layout: &TableLayout, column: usize) -> bool {
    layout.headings.get(column).is_some_and(|heading| {
        headings::is_row_index(heading)
            || (column == 0 && headings::is_blank(heading) && !cells::is_number(heading))
    })
}

/// Returns the columns that belong to a numbered series, such as f0 and f1.
fn numbered(layout: &TableLayout, columns: &[usize]) -> Vec<usize> {
    let mut counts = HashMap::<String, usize>::new();
    for &column in columns {
        *counts.entry(heading_stem(layout, column)).or_default() += 1;
    }
    columns.iter().copied().filter(|&column| counts[&heading_stem(layout, column)] > 1).collect()
}

/// Returns the column with the longest lists of numbers, or else the columns of numbers that aren't metadata.
fn vector_columns(layout: &TableLayout, rows: &[GridRow]) -> Vec<usize> {
    let columns = || (0..layout.roles.len()).filter(|&column| !is_index(layout, column));
    let length = |column| filled(rows, column).next().and_then(lists::numbers).map_or(0, |list| list.len());
    let longest = columns().max_by_key(|&column| length(column)).filter(|&column| length(column) > 0);
    let mut numbers: Vec<usize> =
        columns().filter(|&column| mostly(rows, column, |cell| cells::feature(cell).is_some())).collect();
    numbers.retain(|&column| !headings::is_metadata(&layout.heading(column)));
    let series = numbered(layout, &numbers);
    // A heading such as "features" may appear only above the first of many columns.
    let are_all_headed =
        numbers.iter().all(|&column| layout.headings.get(column).is_some_and(|name| !name.is_empty()));
    match longest.filter(|&column| length(column) > series.len()) {
        Some(longest) => vec![longest],
        None if are_all_headed && 2 * series.len() > numbers.len() => series,
        None => numbers,
    }
}

/// Returns whether the rows hold feature vectors rather than a few measurements or a user's ratings.
pub fn has_vectors(layout: &TableLayout, head: &Grid) -> bool {
    let rows = layout.data(head);
    let columns: Vec<usize> = layout.columns(Role::Feature).collect();
    let lists = columns.iter().filter_map(|&column| lists::numbers(filled(&rows, column).next()?));
    let dimensions = numbered(layout, &columns).len() + lists.map(|list| list.len()).sum::<usize>();
    let has = |role| {
        let mut clear = layout.headings.iter().filter(|heading| !headings::is_ambiguous_user(heading));
        clear.any(|heading| headings::role_of(heading) == Some(role))
    };
    dimensions >= MIN_DIMENSIONS
        && !has(Role::User)
        && (has(Role::Image) || !(has(Role::Tag) || has(Role::TagId)))
}

/// A column that may name the images.
struct KeyColumn {
    column: usize,
    /// The priority according to its heading and cells. Lower is better.
    rank: (u8, usize),
    /// The number of the collection's images that it names.
    matches: usize,
    is_numeric: bool,
    /// Whether it is a row index that only counts the rows.
    is_row_number: bool,
}

fn keys(layout: &TableLayout, rows: &[GridRow], images: &Names) -> Vec<KeyColumn> {
    let series = numbered(layout, &layout.columns(Role::Feature).collect::<Vec<_>>());
    let key = |column: usize| {
        let heading = layout.heading(column);
        let cells = || filled(rows, column);
        let is_numeric = is_value(cells().next()?);
        let is_leading = (0..column).all(|earlier| is_index(layout, earlier));
        let could_be_ids = || {
            (is_leading || series.binary_search(&column).is_err())
                && cells().all(|cell| cells::whole_number(cell).is_some())
                && (column == 0 || contents::is_unique(cells()))
        };
        let rank = match headings::role_of(&heading) {
            Some(Role::Image) => (0, headings::rank(&heading)),
            _ if !is_numeric || headings::is_id(&heading) => (1, 0),
            _ => could_be_ids().then_some((2, 0))?,
        };
        let counts_from =
            |first: i64| cells().zip(first..).all(|(cell, number)| cells::whole_number(cell) == Some(number));
        let is_row_number = is_index(layout, column) && (counts_from(0) || counts_from(1));
        let rank = if is_row_number { (3, 0) } else { rank };
        Some(KeyColumn { column, rank, matches: images.count_among(cells()), is_numeric, is_row_number })
    };
    (0..layout.roles.len()).filter_map(key).collect()
}

/// Assigns the role `image` to the column that names the collection's `images`, and sets the layout's doubt. Returns
/// an error if the choice is too uncertain.
pub fn choose_key(layout: &mut TableLayout, grid: &Grid, images: &Names) -> Result<(), String> {
    let rows = layout.records(grid);
    let mut keys = keys(layout, &rows, images);
    if keys.iter().any(|key| key.rank.0 == 0) {
        keys.retain(|key| !key.is_row_number);
    }
    let max_matches = keys.iter().map(|key| key.matches).max().unwrap_or(0);
    keys.retain(|key| 2 * key.matches >= max_matches);
    keys.sort_by_key(|key| key.rank);
    let (best, others) = keys.split_first().ok_or("No column of images was found.")?;
    layout.roles[best.column] = Role::Image;

    let heading = layout.heading(best.column);
    // Numbers can match numeric ids by chance, so a numeric column needs an unambiguous heading.
    let is_competitor = |other: &&KeyColumn| {
        (best.is_numeric && other.is_numeric && other.matches > 0 && !other.is_row_number)
            && (best.rank.0 > 0 || other.rank.0 == 0)
            && !filled(&rows, best.column).eq(filled(&rows, other.column))
    };
    if let Some(competitor) = others.iter().find(is_competitor) {
        return Err(format!(
            "Both \"{heading}\" and \"{}\" could name the image.",
            layout.heading(competitor.column)
        ));
    }
    let is_ignored = |&column: &usize| {
        layout.roles[column] == Role::Ignore && !is_index(layout, column) && mostly(&rows, column, is_value)
    };
    let ignored: Vec<String> = (0..layout.roles.len())
        .filter(is_ignored)
        .map(|column| format!("\"{}\"", layout.heading(column)))
        .collect();
    let numbers_doubt = (!ignored.is_empty()).then(|| {
        format!("The numbers under {} are not read as features.", ignored[..ignored.len().min(5)].join(", "))
    });
    let key_doubt = best.is_row_number.then(|| "Only the row index could identify the images.".to_owned());
    if let Some(reason) = key_doubt.clone().filter(|_| best.matches < rows.len()) {
        return Err(reason + " Save the table with a column of the images' names.");
    }
    layout.doubt =
        key_doubt.into_iter().chain(numbers_doubt).reduce(|first, second| format!("{first} {second}"));
    Ok(())
}
