//! Finds a table's header, which may follow titles, span several lines, or lack its first cell.

use super::grid::{Grid, GridRow};
use super::{contents, headings};
use crate::files::Role;
use crate::files::names::path_index::PathIndex;
use crate::files::text::cells;
use crate::files::text::paths::{self, is_one_of};

const TYPE_NAMES: &str = "string str text character chr varchar int integer float double numeric number date";

/// Returns the rows that may be the header, most likely first.
pub fn candidates<'a>(file: &str, head: &'a Grid, pictures: &PathIndex) -> Vec<GridRow<'a>> {
    let body = contents::body(head);
    let starts_with_data = contents::starts_with_data(&body, pictures);
    let has_picture_columns = |&(index, row): &(usize, &GridRow)| {
        let heads_column = |&(column, cell): &(usize, &str)| {
            names_picture(cell, pictures)
                && !contents::mostly(&body[index + 1..], column, |below| names_picture(below, pictures))
        };
        let named = row.cells().enumerate().filter(heads_column).count();
        let has_user = headings::roles(file, &row.to_vec()).contains(&Role::User);
        named > 0 && has_user
            || named > 1
                && (!starts_with_data || row.cells().all(paths::is_picture_name))
                && index + 1 < body.len()
    };
    let named = headings::best_row(file, head).map(|(row, _)| row);
    let per_picture = body.iter().enumerate().take(5).find(has_picture_columns).map(|(_, row)| *row);
    let known: Vec<GridRow> = named.into_iter().chain(per_picture).collect();
    if known.is_empty() && !starts_with_data { body[..1].to_vec() } else { known }
}

/// Returns the heading of each column.
pub fn headings_at<'a>(
    file: &str,
    head: &'a Grid,
    header: GridRow<'a>,
    pictures: &PathIndex,
) -> Vec<&'a str> {
    let mut names = header.to_vec();
    // Survey tools put a question on one line, and its parts on the next.
    let above = head.rows().find(|row| row.line + 1 == header.line && row.filled() > 2);
    for (name, upper) in names.iter_mut().zip(above.into_iter().flat_map(GridRow::cells)) {
        if headings::is_blank(name) && !upper.is_empty() {
            *name = upper;
        }
    }
    // A picture's heading that spans several columns is stored in the first of them.
    let spans = |names: &[&str], column: usize| {
        names[column].is_empty() && names_picture(names[column - 1], pictures)
    };
    if (1..names.len()).filter(|&column| spans(&names, column)).count() > 1 {
        for column in 1..names.len() {
            if spans(&names, column) {
                names[column] = names[column - 1];
            }
        }
    }
    let rows: Vec<GridRow> = head.rows().filter(|row| row.line > header.line).collect();
    if has_row_names(&headings::roles(file, &names), &rows) {
        names.insert(0, "");
    }
    names
}

/// Detects R's row names, which form a first column without a heading.
fn has_row_names(roles: &[Role], rows: &[GridRow]) -> bool {
    let image = roles.iter().position(|role| *role == Role::Image);
    let has_files = |shift: usize| {
        image.is_some_and(|column| contents::mostly(rows, column + shift, paths::is_picture_name))
    };
    let is_likely = (rows.len() > 1 && has_files(1)) || (rows.len() > 2 && roles.last() != Some(&Role::Tags));
    rows.iter().all(|row| row.width == roles.len() + 1 && !row.cell(0).is_empty())
        && contents::filled(rows, roles.len()).next().is_some()
        && contents::is_unique(contents::filled(rows, 0))
        && !has_files(0)
        && (is_likely || contents::has_only_numbers(rows, 0))
}

/// Returns the header's last line. The lines directly below the first may continue it, for example with types.
pub fn last_line(head: &Grid, header: GridRow, names: &[&str], roles: &[Role]) -> u32 {
    let rows: Vec<GridRow> = head.rows().filter(|row| row.line > header.line).collect();
    let is_type = |cell: &str| (cell.starts_with('{') && cell.ends_with('}')) || is_one_of(cell, TYPE_NAMES);
    let restates = |(cell, name): &(&str, &&str)| {
        let role = headings::role_of(cell);
        !headings::is_blank(cell)
            && (headings::key(cell) == headings::key(name)
                || (role.is_some() && role == headings::role_of(name)))
    };
    let is_part = |cell: &str| {
        (headings::is_blank(cell) && cell.contains(char::is_alphabetic))
            || headings::numbered(cell) == Some(Role::Tag)
    };
    let image = roles.iter().position(|role| *role == Role::Image);
    let files = image.filter(|&column| contents::mostly(&rows, column, paths::is_picture_name));
    let continues = |row: &&GridRow| {
        let filled = || row.cells().filter(|cell| !cell.is_empty());
        let has_value = image.is_some_and(|column| paths::is_picture_name(row.cell(column)))
            || filled().any(cells::is_date);
        let is_prose = row.filled() > 2
            && filled().all(|cell| cell.contains(' '))
            && (files.is_some() || filled().any(|cell| cell.ends_with('?')));
        (row.filled() > 1 && filled().all(is_type))
            || (!has_value && (is_prose || row.cells().zip(names).filter(restates).count() > 1))
            || (!has_value && row.cell(0).is_empty() && filled().any(is_part))
    };
    rows.iter().take(3).take_while(continues).last().map_or(header.line, |row| row.line)
}

pub fn names_picture(heading: &str, pictures: &PathIndex) -> bool {
    let name = picture_in(heading, pictures);
    paths::is_picture_name(name)
        || pictures.has_match(name)
        || headings::numbered(heading) == Some(Role::Image)
}

/// Returns the picture that a heading names, as in "cat.jpg", "Your tags [cat.jpg]" or "Which words fit cat.jpg?".
pub fn picture_in<'a>(heading: &'a str, pictures: &PathIndex) -> &'a str {
    let bracketed = heading.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let text = bracketed.map_or(heading, |(_, inside)| inside).trim_end_matches(['?', ':', '.']);
    if text.len() > 300 {
        return text;
    }
    let endings = std::iter::once(text).chain(text.match_indices(' ').map(|(offset, _)| &text[offset + 1..]));
    let words = || text.split([' ', '(', ')', '"', ':', ',']).filter(|word| paths::is_picture_name(word));
    let known = endings.chain(words()).find(|name| pictures.has_match(name));
    let is_sentence =
        !paths::is_picture_name(text) || heading.ends_with('?') || text.to_lowercase().contains(" for ");
    known.or_else(|| words().next().filter(|_| is_sentence)).unwrap_or(text)
}
