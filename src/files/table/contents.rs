//! Infers the roles of columns from their cells, for tables without known headings.

use std::collections::HashSet;

use super::grid::{Grid, GridRow};
use crate::files::Role;
use crate::files::names::path_index::Index;
use crate::files::text::cells;
use crate::files::text::paths::{self, is_among};

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Pictures,
    /// User ids, such as u12, student_3 or an e-mail address.
    People,
    /// Anything else that ends in a digit.
    Codes,
    Words,
}

fn look(cell: &str, pictures: &Index) -> Look {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = prefix.len() < cell.len();
    if paths::is_picture_name(cell) {
        Look::Pictures
    } else if (is_numbered && is_among(prefix.trim_end_matches(['_', '-', ' ']), "u user student"))
        || cells::is_address(cell)
    {
        Look::People
    } else if is_numbered && pictures.knows(cell) && !prefix.is_empty() {
        Look::Pictures
    } else if is_numbered {
        Look::Codes
    } else {
        Look::Words
    }
}

/// Returns the rows from the first one of typical width. The rows above it are titles.
pub fn body(head: &Grid) -> Vec<GridRow<'_>> {
    let mut filled: Vec<usize> = head.rows().map(GridRow::filled).collect();
    filled.sort_unstable();
    let usual = filled.get(filled.len() / 2).copied().unwrap_or(0);
    // A block of metadata above a table has a label and a value on each line.
    let is_title = |row: &GridRow| row.filled() < usual.min(2) || row.extent() < usual.min(3);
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
fn looks(rows: &[GridRow], pictures: &Index) -> Vec<Option<Look>> {
    let of_column = |column: usize| {
        let looks: Vec<Look> = filled(rows, column).map(|cell| look(cell, pictures)).collect();
        let prevails =
            |kind: &Look| looks.iter().filter(|look| *look == kind).count() * 10 >= looks.len() * 9;
        (!looks.is_empty()).then(|| {
            [Look::Pictures, Look::People, Look::Codes].into_iter().find(prevails).unwrap_or(Look::Words)
        })
    };
    (0..rows.iter().map(|row| row.width).max().unwrap_or(0)).map(of_column).collect()
}

/// Returns whether the first row resembles the others, in which case it is not a header.
pub fn starts_with_data(rows: &[GridRow], pictures: &Index) -> bool {
    let Some((first, rest)) = rows.split_first() else { return true };
    let telling = looks(rest, pictures)
        .into_iter()
        .enumerate()
        .filter(|(_, look)| !matches!(look, None | Some(Look::Words)));
    let agreements: Vec<bool> =
        telling.map(|(column, usual)| Some(look(first.cell(column), pictures)) == usual).collect();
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
pub fn complete(file: &str, roles: &mut Vec<Role>, rows: &[GridRow], pictures: &Index) -> bool {
    let looks = looks(rows, pictures);
    roles.resize(roles.len().max(looks.len()), Role::Ignore);
    let count = |kind: Look| looks.iter().filter(|look| **look == Some(kind)).count();
    let columns = looks.iter().flatten().count();
    let is_classes = columns == 2 && names_classes(file);
    let wishes = [
        (Role::Image, Some(Look::Pictures)),
        (Role::User, Some(Look::People)),
        (if is_classes { Role::Class } else { Role::Tag }, Some(Look::Words)),
        (Role::User, Some(Look::Words)),
        (Role::User, None),
        (Role::Tag, None),
        (Role::Image, None),
    ];
    for (role, wanted) in wishes {
        // If two columns hold words, the first is the user, as in the standard format.
        let fits = |&column: &usize| {
            roles[column] == Role::Ignore
                && looks[column].is_some()
                && (wanted.is_none() || looks[column] == wanted)
        };
        let mut free = (0..looks.len()).filter(fits);
        let leaves_one = role == Role::Tag && wanted.is_some() && !roles.contains(&Role::User);
        let column = if leaves_one { free.take(2).last() } else { free.next() };
        let has = |role| roles.contains(&role);
        let is_needless = has(role)
            || (is_classes && matches!(role, Role::User | Role::Tag))
            || (role == Role::Tag && (has(Role::Tags) || has(Role::Picture)))
            || (role == Role::Image && has(Role::Picture));
        if let Some(column) = column.filter(|_| !is_needless) {
            roles[column] = role;
        }
    }
    let anchors = count(Look::Pictures).min(1) + count(Look::People).min(1);
    let is_distinct = count(Look::Words) == 1 && count(Look::Pictures) < 2 && count(Look::People) < 2;
    is_distinct
        && (is_classes || (columns == 3 && anchors > 0) || (columns == 2 && count(Look::Pictures) == 1))
}

pub fn names_classes(file: &str) -> bool {
    is_among(paths::stem(file), "classes class categories")
}
