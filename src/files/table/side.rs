//! Distinguishes side tables from tables of taggings, so that side tables never block reading and taggings are never
//! lost.

use std::collections::HashSet;

use super::{SelectedTable, Table, TableKind, TableLayout, contents, headings};
use crate::files::Role;
use crate::files::options::has_name;
use crate::files::report::{ReadReport, TableReport};
use crate::files::text::paths::{self, TABLE_EXTENSIONS, is_one_of};

const SIDE_NAMES: &str =
    "captions credits descriptions info licences licenses manifest meta metadata sources titles";
const COUNTS: &str = "count tagcount frequency freq weight tagweight";

/// Returns whether the table was read before. Tables of tag names are always read again, because a collection does
/// not store tag ids.
pub fn was_read_before(table: &Table, earlier: &TableReport) -> bool {
    let has = |wanted| earlier.columns.iter().any(|(_, role)| *role == wanted);
    earlier.digest == Some(table.digest)
        && (has_name(&table.name, &earlier.file) || has_name(&earlier.file, &table.name))
        && (has(Role::Image) || has(Role::Picture))
}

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

/// Leaves out tables of tag counts or scores, which have no users, and tables of names for unused tag ids.
pub fn leave_out_numbers(selected: &mut Vec<SelectedTable>, report: &mut ReadReport) {
    let has_text = |entry: &SelectedTable| entry.layout.has_text_tags(&entry.table.head);
    let is_summary = |entry: &SelectedTable| {
        let SelectedTable { layout, table, kind, .. } = entry;
        let is_filled = !layout.data(&table.head).is_empty();
        let has_counts = layout.headings.iter().any(|heading| is_one_of(&headings::key(heading), COUNTS));
        *kind == TableKind::Taggings
            && !layout.has(Role::User)
            && !layout.is_assigned
            && is_filled
            && (has_counts || !has_text(entry))
    };
    let taggings = || selected.iter().filter(|entry| entry.kind == TableKind::Taggings && !is_summary(entry));
    let uses_ids = taggings().any(|entry| entry.layout.has(Role::TagId) && !entry.layout.has_tags());
    let has_words = taggings().any(has_text);
    if taggings().any(|entry| entry.layout.has(Role::User)) {
        for entry in selected
            .extract_if(.., |entry| is_summary(entry) || (entry.kind == TableKind::TagNames && !uses_ids))
        {
            report.leave_out(&entry.table.name, "Tables left out, since they only count or list tags");
        }
    }
    for SelectedTable { table, layout, .. } in
        selected.iter_mut().filter(|entry| has_words && entry.kind == TableKind::Taggings)
    {
        let is_filled = !layout.data(&table.head).is_empty();
        if is_filled && !layout.is_assigned && !layout.has(Role::TagId) && !layout.has_text_tags(&table.head)
        {
            layout.doubt = Some("Every tag is a number, where other tables have words.".into());
        }
    }
}

/// Leaves out tables that are derived from another: the output of `tfc`, and HetRec's second copy of its rows.
pub fn leave_out_derived(selected: &mut Vec<SelectedTable>, report: &mut ReadReport) {
    let names: Vec<&str> = selected.iter().map(|entry| entry.table.name.as_str()).collect();
    let is_derived = |entry: &SelectedTable| {
        let name = &entry.table.name;
        let is_copy = is_one_of(paths::file_name(name), "cleaned.csv propagated.csv")
            || entry.layout.headings == ["user", "tag", "rank", "image", "score"]
            || name
                .strip_suffix(".dat")
                .is_some_and(|stem| names.contains(&format!("{stem}-timestamps.dat").as_str()));
        is_copy && !entry.layout.is_assigned
    };
    if selected.iter().any(|entry| entry.kind == TableKind::Taggings && !is_derived(entry)) {
        for entry in selected.extract_if(.., |entry| is_derived(entry)) {
            report.leave_out(&entry.table.name, "Tables left out, since they are derived from another table");
        }
    } else if names.iter().any(|name| paths::file_name(name) == "cleaned.csv") {
        let is_propagated = |entry: &mut SelectedTable| {
            paths::file_name(&entry.table.name) == "propagated.csv" && is_derived(entry)
        };
        for entry in selected.extract_if(.., is_propagated) {
            let text = "Output of tfc fit that is left out, while cleaned.csv is read as plain tags; \
                        to get the fitted model, open the model.tfc that tfc fit writes";
            report.file_notes.warn(text, &entry.table.name);
            report.left_out.push(entry.table.name.clone());
        }
    }
}
