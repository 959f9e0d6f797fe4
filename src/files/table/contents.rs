//! Infers the roles of columns from their cells, for tables without known headings.

use std::collections::HashSet;

use super::grid::{Grid, GridRow};
use crate::files::Role;
use crate::files::names::path_index::PathIndex;
use crate::files::text::cells;
use crate::files::text::paths::{self, is_one_of};

#[derive(Clone, Copy, PartialEq)]
enum CellKind {
    Pictures,
    /// User ids, such as u12, student_3 or an e-mail address.
    Users,
    /// Anything else that ends in a digit.
    Codes,
    Words,
}

fn cell_kind(cell: &str, pictures: &PathIndex) -> CellKind {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = prefix.len() < cell.len();
    if paths::is_picture_name(cell) {
        CellKind::Pictures
    } else if (is_numbered && is_one_of(prefix.trim_end_matches(['_', '-', ' ']), "u user student"))
        || cells::is_address(cell)
    {
        CellKind::Users
    } else if is_numbered && pictures.has_match(cell) && !prefix.is_empty() {
        CellKind::Pictures
    } else if is_numbered {
        CellKind::Codes
    } else {
        CellKind::Words
    }
}

/// Returns the rows from the first one of typical width. The rows above it are titles.
pub fn body(head: &Grid) -> Vec<GridRow<'_>> {
    let mut filled: Vec<usize> = head.rows().map(GridRow::filled).collect();
    filled.sort_unstable();
    let typical = filled.get(filled.len() / 2).copied().unwrap_or(0);
    // A block of metadata above a table has a label and a value on each line.
    let is_title = |row: &GridRow| row.filled() < typical.min(2) || row.extent() < typical.min(3);
    head.rows().skip_while(is_title).collect()
}

/// Iterates over a column's non-empty cells.
pub fn filled<'a>(rows: &[GridRow<'a>], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

/// Returns whether more than half of the column's non-empty cells pass the test.
pub fn mostly(rows: &[GridRow], column: usize, test: impl Fn(&str) -> bool) -> bool {
    filled(rows, column).filter(|cell| test(cell)).count() * 2 > filled(rows, column).count()
}

pub fn has_words(rows: &[GridRow], column: usize) -> bool {
    filled(rows, column).any(|cell| !cells::is_number(cell) && !cells::is_date(cell))
}

pub fn has_only_numbers(rows: &[GridRow], column: usize) -> bool {
    filled(rows, column).next().is_some() && filled(rows, column).all(cells::is_number)
}

pub fn is_unique<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    cells.all(|cell| seen.insert(cell))
}

/// Returns the kind that 90% of each column's cells share, or `Words` if there is none.
fn column_kinds(rows: &[GridRow], pictures: &PathIndex) -> Vec<Option<CellKind>> {
    let of_column = |column: usize| {
        let column_kinds: Vec<CellKind> =
            filled(rows, column).map(|cell| cell_kind(cell, pictures)).collect();
        let is_dominant = |kind: &CellKind| {
            column_kinds.iter().filter(|cell_kind| *cell_kind == kind).count() * 10 >= column_kinds.len() * 9
        };
        (!column_kinds.is_empty()).then(|| {
            [CellKind::Pictures, CellKind::Users, CellKind::Codes]
                .into_iter()
                .find(is_dominant)
                .unwrap_or(CellKind::Words)
        })
    };
    (0..rows.iter().map(|row| row.width).max().unwrap_or(0)).map(of_column).collect()
}

/// Returns whether the first row resembles the others, in which case it is not a header.
pub fn starts_with_data(rows: &[GridRow], pictures: &PathIndex) -> bool {
    let Some((first, rest)) = rows.split_first() else { return true };
    let informative = column_kinds(rest, pictures)
        .into_iter()
        .enumerate()
        .filter(|(_, cell_kind)| !matches!(cell_kind, None | Some(CellKind::Words)));
    let agreements: Vec<bool> = informative
        .map(|(column, typical)| Some(cell_kind(first.cell(column), pictures)) == typical)
        .collect();
    if agreements.is_empty() {
        let recurs = |(column, cell): (usize, &str)| {
            !cell.is_empty() && rest.iter().any(|row| row.cell(column) == cell)
        };
        first.cells().enumerate().any(|cell| recurs(cell) || paths::is_picture_name(cell.1))
    } else {
        agreements.into_iter().all(|agrees| agrees)
    }
}

/// Assigns the missing user, tag and image roles to unused columns. Returns true if the result is unambiguous.
pub fn complete(file: &str, roles: &mut Vec<Role>, rows: &[GridRow], pictures: &PathIndex) -> bool {
    let column_kinds = column_kinds(rows, pictures);
    roles.resize(roles.len().max(column_kinds.len()), Role::Ignore);
    let count = |kind: CellKind| column_kinds.iter().filter(|cell_kind| **cell_kind == Some(kind)).count();
    let columns = column_kinds.iter().flatten().count();
    let is_classes = columns == 2 && names_classes(file);
    let preferences = [
        (Role::Image, Some(CellKind::Pictures)),
        (Role::User, Some(CellKind::Users)),
        (if is_classes { Role::Class } else { Role::Tag }, Some(CellKind::Words)),
        (Role::User, Some(CellKind::Words)),
        (Role::User, None),
        (Role::Tag, None),
        (Role::Image, None),
    ];
    for (role, wanted) in preferences {
        // If two columns hold words, the first is the user, as in the standard format.
        let fits = |&column: &usize| {
            roles[column] == Role::Ignore
                && column_kinds[column].is_some()
                && (wanted.is_none() || column_kinds[column] == wanted)
        };
        let mut free = (0..column_kinds.len()).filter(fits);
        let leaves_one = role == Role::Tag && wanted.is_some() && !roles.contains(&Role::User);
        let column = if leaves_one { free.take(2).last() } else { free.next() };
        let has = |role| roles.contains(&role);
        let is_redundant = has(role)
            || (is_classes && matches!(role, Role::User | Role::Tag))
            || (role == Role::Tag && (has(Role::Tags) || has(Role::Picture)))
            || (role == Role::Image && has(Role::Picture));
        if let Some(column) = column.filter(|_| !is_redundant) {
            roles[column] = role;
        }
    }
    let anchors = count(CellKind::Pictures).min(1) + count(CellKind::Users).min(1);
    let is_distinct =
        count(CellKind::Words) == 1 && count(CellKind::Pictures) < 2 && count(CellKind::Users) < 2;
    is_distinct
        && (is_classes || (columns == 3 && anchors > 0) || (columns == 2 && count(CellKind::Pictures) == 1))
}

pub fn names_classes(file: &str) -> bool {
    is_one_of(paths::stem(file), "classes class categories")
}
