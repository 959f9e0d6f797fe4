//! Finds a table's header, which may stand below titles, take several lines, or be a cell short.

use super::grid::{Grid, GridRow};
use super::{contents, headings};
use crate::collection::read::matching::Index;
use crate::collection::read::paths::{self, is_among};
use crate::collection::read::{Role, cells};

const TYPE_NAMES: &str = "string str text character chr varchar int integer float double numeric number date";

/// The rows that may be the header, likeliest first.
pub fn candidates<'a>(file: &str, head: &'a Grid, pictures: &Index) -> Vec<GridRow<'a>> {
    let body = contents::body(head);
    let starts_with_data = contents::starts_with_data(&body, pictures);
    let has_picture_columns = |&(index, row): &(usize, &GridRow)| {
        let heads_column = |&(column, cell): &(usize, &str)| {
            names_picture(cell, pictures)
                && !contents::mostly(&body[index + 1..], column, |below| names_picture(below, pictures))
        };
        let named = row.cells().enumerate().filter(heads_column).count();
        let has_user = headings::roles(file, &row.to_vec()).contains(&Role::User);
        named > 0 && has_user || named > 1 && !starts_with_data && index + 1 < body.len()
    };
    let named = headings::best_row(file, head).map(|(row, _)| row);
    let per_picture = body.iter().enumerate().take(5).find(has_picture_columns).map(|(_, row)| *row);
    let known: Vec<GridRow> = named.into_iter().chain(per_picture).collect();
    if known.is_empty() && !starts_with_data { body[..1].to_vec() } else { known }
}

/// The heading of each column.
pub fn headings_at<'a>(file: &str, head: &'a Grid, header: GridRow<'a>) -> Vec<&'a str> {
    let mut names = header.to_vec();
    // Survey tools put a question on one line, and its parts on the next.
    let above = head.rows().find(|row| row.line + 1 == header.line && row.filled() > 2);
    for (name, upper) in names.iter_mut().zip(above.into_iter().flat_map(GridRow::cells)) {
        if headings::is_blank(name) && !upper.is_empty() {
            *name = upper;
        }
    }
    let rows: Vec<GridRow> = head.rows().filter(|row| row.line > header.line).collect();
    if has_row_names(&headings::roles(file, &names), &rows) {
        names.insert(0, "");
    }
    names
}

/// R begins each row with a name of its own, and gives that column no heading.
fn has_row_names(roles: &[Role], rows: &[GridRow]) -> bool {
    let image = roles.iter().position(|role| *role == Role::Image);
    let could_be_tags = roles.last() == Some(&Role::Tags);
    rows.iter().all(|row| row.width == roles.len() + 1 && !row.cell(0).is_empty())
        && contents::filled(rows, roles.len()).next().is_some()
        && contents::is_unique(contents::filled(rows, 0))
        && !image.is_some_and(|column| contents::mostly(rows, column, paths::is_picture_name))
        && (contents::has_only_numbers(rows, 0) || (rows.len() > 2 && !could_be_tags))
}

/// Whether a row just below the header says more about the columns, and so is not data.
pub fn continues(row: GridRow, names: &[&str], roles: &[Role]) -> bool {
    let filled = || row.cells().filter(|cell| !cell.is_empty());
    let is_technical =
        |cell: &str| (cell.starts_with('{') && cell.ends_with('}')) || is_among(cell, TYPE_NAMES);
    let restates = |(cell, name): &(&str, &&str)| {
        let role = headings::role_of(cell);
        !headings::is_blank(cell)
            && (headings::key(cell) == headings::key(name)
                || (role.is_some() && role == headings::role_of(name)))
    };
    let is_placeholder = |cell: &str| headings::is_blank(cell) && cell.contains(char::is_alphabetic);
    let has_picture =
        row.cells().zip(roles).any(|(cell, role)| *role == Role::Image && paths::is_picture_name(cell));
    let has_value = has_picture || filled().any(cells::is_date);
    (row.filled() > 1 && filled().all(is_technical))
        || (row.cells().zip(names).filter(restates).count() > 1 && !has_value)
        || (row.cell(0).is_empty() && filled().any(is_placeholder) && !has_value)
}

pub fn names_picture(heading: &str, pictures: &Index) -> bool {
    let name = picture_in(heading, pictures);
    paths::is_picture_name(name) || pictures.knows(name) || headings::numbered(heading) == Some(Role::Image)
}

/// The picture that a heading names, as in "cat.jpg", "Your tags [cat.jpg]" or "Which words fit cat.jpg?".
pub fn picture_in<'a>(heading: &'a str, pictures: &Index) -> &'a str {
    let bracketed = heading.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let text = bracketed.map_or(heading, |(_, inside)| inside).trim_end_matches(['?', ':', '.']);
    if text.len() > 300 {
        return text;
    }
    let endings = std::iter::once(text).chain(text.match_indices(' ').map(|(at, _)| &text[at + 1..]));
    let words = || text.split([' ', '(', ')', '"', ':', ',']).filter(|word| paths::is_picture_name(word));
    let known = endings.chain(words()).find(|name| pictures.knows(name));
    let is_sentence = !paths::is_picture_name(text) || heading.ends_with('?') || text.contains(" for ");
    known.or_else(|| words().next().filter(|_| is_sentence)).unwrap_or(text)
}
