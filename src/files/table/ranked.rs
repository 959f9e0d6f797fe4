//! Detects the layout of a table of ranked lists.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Grid, GridRow, TableLayout, contents, header, headings};
use crate::files::names::path_index::PathIndex;
use crate::files::text::cells;
use crate::files::{ReadOptions, Role};

/// The columns of a trec_eval run file, which has no header: query, "Q0", document, rank, score and run name.
const TREC_RUN: [Role; 6] = [Role::User, Role::Ignore, Role::Image, Role::Rank, Role::Score, Role::Model];

pub fn detect(file: &str, head: &Grid, options: &ReadOptions) -> TableLayout {
    let known = |row: &GridRow| {
        headings::list_roles(&row.to_vec())
            .into_iter()
            .filter(|role| *role != Role::Ignore)
            .collect::<BTreeSet<_>>()
            .len()
    };
    let is_trec_run =
        head.rows().all(|row| row.width == TREC_RUN.len() && row.cell(1).eq_ignore_ascii_case("Q0"));
    let header = match options.for_table(file, |choice| choice.header_line) {
        Some(line) => head.rows().find(|row| row.line == line),
        None if is_trec_run => None,
        None => (head.rows().take(50).filter(|row| known(row) > 1).min_by_key(|row| Reverse(known(row))))
            .or_else(|| {
                contents::body(head).first().copied().filter(|row| !row.cells().any(cells::is_number))
            }),
    };
    let mut layout = TableLayout::default();
    if let Some(row) = header {
        let names = header::headings_at(file, head, row, &PathIndex::default());
        layout = TableLayout::under(row, &names);
        layout.roles = headings::list_roles(&names);
    } else if is_trec_run {
        layout.roles = TREC_RUN.into();
    } else {
        layout.roles = vec![Role::Ignore; head.rows().map(|row| row.width).max().unwrap_or(0)];
    }
    if let Some(roles) = options.for_table(file, |choice| choice.columns.as_deref()) {
        layout.assign(roles);
    }
    layout
}

/// Returns an error if a required role is missing or ambiguous. `has_lists` is true if each image cell holds a whole
/// list.
pub fn check(layout: &TableLayout, has_lists: bool) -> Result<(), String> {
    for role in [Role::User, Role::Image, Role::Tag, Role::Split, Role::Rank, Role::Score] {
        if layout.columns(role).count() > 1 {
            return Err(format!("More than one column could be the {role}."));
        }
    }
    let is_ordered = has_lists || layout.has(Role::Rank) || layout.has(Role::Score);
    let needs =
        [("user", layout.has(Role::User)), ("image", layout.has(Role::Image)), ("rank or score", is_ordered)];
    let missing: Vec<&str> = needs.into_iter().filter(|(_, has)| !has).map(|(name, _)| name).collect();
    match missing.is_empty() {
        true => Ok(()),
        false => Err(format!("No column was found for the {}.", missing.join(", or the "))),
    }
}
