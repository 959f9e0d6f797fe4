//! Corrects the roles that the headings suggest, using the contents of the columns.

use std::collections::HashSet;

use super::contents::{self, filled, has_only_numbers, has_words, mostly};
use super::grid::GridRow;
use super::header::{names_picture, picture_in};
use super::headings;
use crate::files::Role;
use crate::files::names::path_index::PathIndex;
use crate::files::text::lists;
use crate::files::text::paths::is_one_of;

const ANONYMOUS_NAMES: &str = "anonymous anonym anonyme anónimo anônimo anonimo anoniem unknown 匿名";

/// Returns each column's role, and any doubt about the roles. `rows` are the first rows below the header.
pub fn roles(
    file: &str,
    names: &[&str],
    rows: &[GridRow],
    pictures: &PathIndex,
) -> (Vec<Role>, Option<String>) {
    let mut candidate_names = names.to_vec();
    let mut roles = by_headings(file, &candidate_names, pictures);
    // If the user column is implausible, try the next best heading.
    for _ in 0..4 {
        let Some(column) = (0..roles.len()).find(|&column| is_implausible_user(column, &roles, rows)) else {
            break;
        };
        candidate_names[column] = "";
        roles = by_headings(file, &candidate_names, pictures);
    }
    ignore_duplicate_columns(&mut roles, rows);
    prefer_known_pictures(&mut roles, rows, pictures);
    for (column, role) in roles.iter_mut().enumerate().filter(|(_, role)| **role == Role::Words) {
        // RecBole separates tags by spaces, unless the lists contain commas.
        if filled(rows, column).filter(|cell| cell.contains(',')).count() * 10 > filled(rows, column).count()
        {
            *role = Role::Tags;
        }
    }
    let doubt = ignore_non_tag_columns(&mut roles, names, rows, pictures);
    let doubt = second_image(&mut roles, names).or(doubt).or_else(|| unused_tag_column(&roles, names, rows));
    extend_tag_lists(&mut roles, names, rows);
    (roles, doubt)
}

fn by_headings(file: &str, names: &[&str], pictures: &PathIndex) -> Vec<Role> {
    let mut roles = headings::roles(file, names);
    let replace = |roles: &mut [Role], old, new| {
        for role in roles.iter_mut().filter(|role| **role == old) {
            *role = new;
        }
    };
    if !roles.iter().any(|role| *role == Role::Image || role.is_tags()) {
        for (role, name) in roles.iter_mut().zip(names) {
            if *role == Role::Ignore && names_picture(name, pictures) {
                *role = Role::Picture;
            }
        }
    }
    if roles.contains(&Role::Picture) {
        // In a form, "class" means the school class that the person attends.
        replace(&mut roles, Role::Class, Role::Ignore);
    }
    if !roles.contains(&Role::Image) {
        // Without an image column, the albums may be the tagged items.
        replace(&mut roles, Role::Album, Role::Ignore);
    }
    if contents::names_classes(file) && !roles.contains(&Role::Class) && !roles.contains(&Role::User) {
        replace(&mut roles, Role::Tag, Role::Class);
    }
    roles
}

/// Returns whether a user column is empty, is anonymous in a form, or duplicates the tags.
fn is_implausible_user(column: usize, roles: &[Role], rows: &[GridRow]) -> bool {
    let is_form = roles.contains(&Role::Picture);
    let repeats = |tags: usize| {
        let shares = |row: &&GridRow| {
            let [own, others] = [column, tags].map(|column| lists::tags(row.cell(column), Role::Tags));
            own.first().is_some_and(|first| others.contains(first))
        };
        roles[tags] == Role::Tags && rows.iter().filter(shares).count() * 2 > filled(rows, column).count()
    };
    roles[column] == Role::User
        && !rows.is_empty()
        && (filled(rows, column).all(|cell| is_form && is_one_of(cell, ANONYMOUS_NAMES))
            || (0..roles.len()).any(repeats))
}

/// Ignores duplicate columns, which result from horizontally merged cells.
fn ignore_duplicate_columns(roles: &mut [Role], rows: &[GridRow]) {
    for column in (1..roles.len()).rev() {
        let is_same = roles[column] == roles[column - 1] && roles[column] != Role::Picture;
        if is_same
            && filled(rows, column).next().is_some()
            && rows.iter().all(|row| row.cell(column) == row.cell(column - 1))
        {
            roles[column] = Role::Ignore;
        }
    }
}

/// In a table of tags, prefers a column whose values match the pictures to one that only has an image heading.
fn prefer_known_pictures(roles: &mut [Role], rows: &[GridRow], pictures: &PathIndex) {
    let names_files = |column| mostly(rows, column, |cell| cell.contains('.') && pictures.has_match(cell));
    if let Some(image) = roles.iter().position(|role| *role == Role::Image)
        && roles.iter().any(|role| role.is_tags())
        && !filled(rows, image).any(|cell| pictures.has_match(cell))
        && let Some(better) =
            (0..roles.len()).find(|&column| roles[column] == Role::Ignore && names_files(column))
    {
        roles.swap(image, better);
    }
}

/// Ignores columns of ratings, points and comments among the tag columns.
fn ignore_non_tag_columns(
    roles: &mut [Role],
    names: &[&str],
    rows: &[GridRow],
    pictures: &PathIndex,
) -> Option<String> {
    let holds_tags = |&column: &usize| roles[column].is_tags() || roles[column] == Role::Picture;
    let mut columns: Vec<usize> = (0..roles.len()).filter(holds_tags).collect();
    let mut ignored = Vec::new();
    if columns.iter().any(|&column| has_words(rows, column)) {
        // A sparse column such as "Tag 3" may contain just one tag that is a year.
        let is_rating =
            |column| roles[column] == Role::Picture || filled(rows, column).count() * 2 > rows.len();
        ignored
            .extend(columns.extract_if(.., |column| has_only_numbers(rows, *column) && is_rating(*column)));
    }
    columns.retain(|&column| roles[column] == Role::Picture);
    let mut questions: Vec<(&str, usize)> =
        columns.into_iter().map(|column| (picture_in(names[column], pictures), column)).collect();
    // Without the pictures, "Remarks on a.png" could be a file name, unless another heading is "a.png".
    let known: HashSet<&str> = questions.iter().map(|(picture, _)| *picture).collect();
    for (picture, _) in &mut questions {
        *picture = picture
            .rsplit(' ')
            .next()
            .filter(|last| known.contains(last) && !pictures.has_match(picture))
            .unwrap_or(picture);
    }
    questions.sort_unstable();
    let mut conflict = None;
    let letters = |column: usize| names[column].replace(|c: char| !c.is_alphabetic(), "");
    for same in questions.chunk_by(|a, b| a.0 == b.0) {
        let rank = |column: usize| (!headings::mentions_tags(names[column]), letters(column).len());
        let best = same.iter().map(|(_, column)| *column).min_by_key(|&column| rank(column))?;
        for &(_, column) in same.iter().filter(|(_, column)| letters(*column) != letters(best)) {
            if !rank(best).0 && (rank(column).0 || names[column].contains(names[best])) {
                ignored.push(column);
            } else {
                conflict =
                    Some(format!("Both \"{}\" and \"{}\" are read as tags.", names[best], names[column]));
            }
        }
    }
    for &column in &ignored {
        roles[column] = Role::Ignore;
    }
    let first = ignored.first().map(|&column| names[column]);
    conflict.or(first.map(|name| {
        format!("Columns such as \"{name}\" seem to hold numbers or comments, and are not read as tags.")
    }))
}

/// Ignores the tags of a second image in the same row, as in `photo 1, tags 1, photo 2, tags 2`.
pub fn second_image(roles: &mut [Role], names: &[impl AsRef<str>]) -> Option<String> {
    let letters = |name: &str| name.replace(|c: char| !c.is_alphabetic(), "");
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).take(roles.len()).collect();
    let first = roles.iter().take(names.len()).position(|role| *role == Role::Image)?;
    let is_alike = |&column: &usize| {
        letters(names[column]) == letters(names[first]) && !letters(names[first]).is_empty()
    };
    let second = (first + 1..names.len()).find(is_alike)?;
    let tags: Vec<usize> = (0..roles.len()).filter(|&column| roles[column].is_tags()).collect();
    // If the tags precede their image, the second group begins after the first image.
    let start = if *tags.first()? < first { first } else { second };
    let later: Vec<usize> = tags.iter().copied().filter(|&column| column > start).collect();
    if later.is_empty() || later.len() == tags.len() {
        return None;
    }
    for column in later {
        roles[column] = Role::Ignore;
    }
    Some(format!(
        "A row names a second image under \"{}\", whose tags are not read. Give each image a row.",
        names[second]
    ))
}

/// Returns a doubt if an unused column may hold the tags, or further tags.
fn unused_tag_column(roles: &[Role], names: &[&str], rows: &[GridRow]) -> Option<String> {
    let tags: Vec<usize> = (0..roles.len()).filter(|&column| roles[column].is_tags()).collect();
    let are_numbers = tags.iter().all(|&column| has_only_numbers(rows, column));
    let column = (0..roles.len()).filter(|_| !tags.is_empty()).find(|&column| {
        roles[column] == Role::Ignore
            && (are_numbers || headings::mentions_tags(names[column]))
            && has_words(rows, column)
    })?;
    let cause = if are_numbers { "Every tag is a number, and " } else { "There may be more tags: " };
    Some(format!("{cause}the words under \"{}\" are not used.", names[column]))
}

/// Extends an unquoted list of tags into the columns to its right that have no heading.
fn extend_tag_lists(roles: &mut Vec<Role>, names: &[&str], rows: &[GridRow]) {
    for column in 1..roles.len() {
        if roles[column - 1] == Role::Tags
            && roles[column] == Role::Ignore
            && headings::is_blank(names[column])
        {
            roles[column] = Role::Tags;
        }
    }
    while roles.last() == Some(&Role::Tags) && filled(rows, roles.len()).next().is_some() {
        roles.push(Role::Tags);
    }
}
