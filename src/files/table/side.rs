//! Distinguishes side tables from tables of taggings, so that side tables never block reading and taggings are never
//! lost.

use std::collections::HashSet;

use super::{Kind, Layout, Selected, Table, contents, headings};
use crate::files::Role;
use crate::files::options::is_called;
use crate::files::report::{ReadReport, TableReport};
use crate::files::text::paths::{self, TABLE_EXTENSIONS, is_among};

const SIDE_NAMES: &str =
    "captions credits descriptions info licences licenses manifest meta metadata sources titles";
const COUNTS: &str = "count tagcount frequency freq weight tagweight";

/// Returns whether the table was read before. Tables of tag names are always read again, because a collection does
/// not store tag ids.
pub fn is_repeat(table: &Table, earlier: &TableReport) -> bool {
    let has = |wanted| earlier.columns.iter().any(|(_, role)| *role == wanted);
    earlier.digest == Some(table.digest)
        && (is_called(&table.name, &earlier.file) || is_called(&earlier.file, &table.name))
        && (has(Role::Image) || has(Role::Picture))
}

pub fn is_named_as_table(table: &Table) -> bool {
    table.is_sheet() || paths::has_extension(&table.name, TABLE_EXTENSIONS)
}

/// Returns whether an unclear table could hold taggings rather than credits, captions or a class roster.
/// `is_plain_form` is true if `tags.csv` is the only clear table.
pub fn may_hold_tags(
    table: &Table,
    layout: &Layout,
    guess: &Layout,
    clear: &[Selected],
    is_plain_form: bool,
) -> bool {
    let rows = layout.data(&table.head);
    let (Some(image), true) = (guess.column(Role::Image), guess.has_tags()) else {
        return layout.has(Role::Picture) || (layout.has_tags() && layout.has(Role::User) && !is_plain_form);
    };
    let stem = paths::stem(&table.name);
    let is_about_images = is_among(stem, SIDE_NAMES) || headings::role_of(stem) == Some(Role::Image);
    let is_one_person = |user| contents::filled(&rows, user).all(|cell| cell == rows[0].cell(user));
    // A table with one row per image is metadata, unless all rows have the same user. Students' tables may have no
    // user column.
    let is_listing = contents::is_unique(contents::filled(&rows, image))
        && layout.column(Role::User).map_or(is_plain_form || is_about_images, |user| !is_one_person(user));
    let has_people = layout.has(Role::User) && (layout.has(Role::Image) || layout.has_tags());
    // Headings in another language are not recognised, but the images match those of the other tables.
    let is_foreign = || {
        let images = clear.iter().filter_map(|one| Some((&one.table.head, one.layout.column(Role::Image)?)));
        let known: HashSet<&str> =
            images.flat_map(|(head, column)| head.rows().map(move |row| row.cell(column))).collect();
        let is_known =
            |column| known.is_empty() || contents::mostly(&rows, column, |cell| known.contains(cell));
        !layout.has(Role::Image)
            && is_named_as_table(table)
            && guess.has(Role::User)
            && (0..guess.roles.len()).any(is_known)
    };
    !is_listing && (contents::mostly(&rows, image, paths::is_picture_name) || has_people || is_foreign())
}

/// Leaves out tables of tag counts or scores, which have no users, and tables of names for unused tag ids.
pub fn leave_out_numbers(selected: &mut Vec<Selected>, report: &mut ReadReport) {
    let is_worded = |one: &Selected| one.layout.has_worded_tags(&one.table.head);
    let is_summary = |one: &Selected| {
        let Selected { layout, table, kind, .. } = one;
        let is_filled = !layout.data(&table.head).is_empty();
        let has_counts = layout.headings.iter().any(|heading| is_among(&headings::key(heading), COUNTS));
        *kind == Kind::Taggings
            && !layout.has(Role::User)
            && !layout.is_assigned
            && is_filled
            && (has_counts || !is_worded(one))
    };
    let taggings = || selected.iter().filter(|one| one.kind == Kind::Taggings && !is_summary(one));
    let uses_ids = taggings().any(|one| one.layout.has(Role::TagId) && !one.layout.has_tags());
    let has_words = taggings().any(is_worded);
    if taggings().any(|one| one.layout.has(Role::User)) {
        for one in selected.extract_if(.., |one| is_summary(one) || (one.kind == Kind::TagNames && !uses_ids))
        {
            report.leave_out(&one.table.name, "Tables left out, since they only count or list tags");
        }
    }
    for Selected { table, layout, .. } in
        selected.iter_mut().filter(|one| has_words && one.kind == Kind::Taggings)
    {
        let is_filled = !layout.data(&table.head).is_empty();
        if is_filled
            && !layout.is_assigned
            && !layout.has(Role::TagId)
            && !layout.has_worded_tags(&table.head)
        {
            layout.doubt = Some("Every tag is a number, where other tables have words.".into());
        }
    }
}

/// Leaves out tables that are derived from another: the output of `tfc`, and HetRec's second copy of its rows.
pub fn leave_out_derived(selected: &mut Vec<Selected>, report: &mut ReadReport) {
    let names: Vec<&str> = selected.iter().map(|one| one.table.name.as_str()).collect();
    let is_derived = |one: &Selected| {
        let name = &one.table.name;
        let is_copy = is_among(paths::file_name(name), "cleaned.csv propagated.csv")
            || one.layout.headings == ["user", "tag", "rank", "image", "score"]
            || name
                .strip_suffix(".dat")
                .is_some_and(|stem| names.contains(&format!("{stem}-timestamps.dat").as_str()));
        is_copy && !one.layout.is_assigned
    };
    if selected.iter().any(|one| one.kind == Kind::Taggings && !is_derived(one)) {
        for one in selected.extract_if(.., |one| is_derived(one)) {
            report.leave_out(&one.table.name, "Tables left out, since they derive from another");
        }
    } else if names.iter().any(|name| paths::file_name(name) == "cleaned.csv") {
        let is_propagated =
            |one: &mut Selected| paths::file_name(&one.table.name) == "propagated.csv" && is_derived(one);
        for one in selected.extract_if(.., is_propagated) {
            let text = "Output of tfc fit that is left out, while cleaned.csv is read as plain tags; \
                        to get the fitted model, open the model.tfc that tfc fit writes";
            report.file_notes.warn(text, &one.table.name);
            report.left_out.push(one.table.name.clone());
        }
    }
}
