//! Distinguishes side tables from tables of taggings, so that side tables never block reading and taggings are never
//! lost.

use std::collections::HashSet;

use super::{SelectedTable, Table, TableLayout, contents, headings};
use crate::files::Role;
use crate::files::text::paths::{self, TABLE_EXTENSIONS, is_one_of};

const SIDE_NAMES: &str =
    "captions credits descriptions info licences licenses manifest meta metadata sources titles";

pub fn is_named_as_table(table: &Table) -> bool {
    table.is_sheet() || paths::has_extension(&table.name, TABLE_EXTENSIONS)
}

/// Returns whether an unclear table could hold taggings rather than credits, captions or a class roster.
/// `is_standard_format` is true if `tags.csv` is the only clear table.
pub fn may_hold_tags(
    table: &Table,
    layout: &TableLayout,
    guess: &TableLayout,
    clear: &[SelectedTable],
    is_standard_format: bool,
) -> bool {
    let rows = layout.data(&table.head);
    let (Some(image), true) = (guess.column(Role::Image), guess.has_tags()) else {
        return layout.has(Role::Picture)
            || (layout.has_tags() && layout.has(Role::User) && !is_standard_format);
    };
    let stem = paths::stem(&table.name);
    let is_about_images = is_one_of(stem, SIDE_NAMES) || headings::role_of(stem) == Some(Role::Image);
    let is_one_person = |user| contents::filled(&rows, user).all(|cell| cell == rows[0].cell(user));
    // A table with one row per image is metadata, unless all rows have the same user. Students' tables may have no
    // user column.
    let is_listing = contents::is_unique(contents::filled(&rows, image))
        && layout
            .column(Role::User)
            .map_or(is_standard_format || is_about_images, |user| !is_one_person(user));
    let has_users = layout.has(Role::User) && (layout.has(Role::Image) || layout.has_tags());
    // Headings in another language are not recognised, but the images match those of the other tables.
    let is_foreign = || {
        let images =
            clear.iter().filter_map(|entry| Some((&entry.table.head, entry.layout.column(Role::Image)?)));
        let known: HashSet<&str> =
            images.flat_map(|(head, column)| head.rows().map(move |row| row.cell(column))).collect();
        let is_known =
            |column| known.is_empty() || contents::mostly(&rows, column, |cell| known.contains(cell));
        !layout.has(Role::Image)
            && is_named_as_table(table)
            && guess.has(Role::User)
            && (0..guess.roles.len()).any(is_known)
    };
    !is_listing && (contents::mostly(&rows, image, paths::is_picture_name) || has_users || is_foreign())
}
