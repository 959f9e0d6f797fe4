//! Selects the tables to read, and decides when to ask the user about one.

use super::side::{is_named_as_table, leave_out_derived, leave_out_numbers, may_hold_tags, was_read_before};
use super::{SelectedTable, Table, TableKind, TableLayout, contents, vectors};
use crate::Error;
use crate::files::names::feature_names::FeatureNaming;
use crate::files::names::path_index::PathIndex;
use crate::files::sources::archive;
use crate::files::text::paths::{self, is_one_of};
use crate::files::{ReadOptions, ReadReport, Role, Stop, TableQuestion};

/// Returns the tables to read, with tables of tag names first. `report` lists the tables that were read earlier.
pub fn select<'a>(
    tables: &'a [Table],
    options: &ReadOptions,
    pictures: &PathIndex,
    report: &mut ReadReport,
) -> Result<Vec<SelectedTable<'a>>, Stop> {
    let mut selected = Vec::new();
    let mut unclear = Vec::new();
    let mut has_known_tables = false;
    for table in tables {
        if options.skips(&table.name) {
            report.leave_out(&table.name, "Tables left out on request");
        } else if table.head.len() == 0 {
            table.grid()?;
            report.file_notes.warn("Empty files", &table.name);
        } else if report.tables.iter().any(|earlier| was_read_before(table, earlier)) {
            report.file_notes.inform("Tables that were already in the collection", &table.name);
            has_known_tables = true;
        } else {
            let layout = detect_layout(table, options, tables.len() == 1, pictures);
            let is_reviewed = options.reviews(&table.name);
            match layout.kind() {
                Ok(_) if is_reviewed => return Err(ask(table, &layout, String::new())),
                Ok(kind) => selected.push(SelectedTable { table, layout, kind, user: None }),
                Err(reason) if layout.is_assigned || is_reviewed => {
                    return Err(ask(table, &layout.completed(&table.name, &table.head, pictures), reason));
                }
                Err(reason) => unclear.push((table, layout, reason)),
            }
        }
    }
    leave_out_derived(&mut selected, report);
    leave_out_numbers(&mut selected, report);

    let taggings: Vec<&str> = selected
        .iter()
        .filter(|entry| entry.kind == TableKind::Taggings)
        .map(|entry| entry.table.name.as_str())
        .collect();
    let is_standard_format =
        has_known_tables || matches!(taggings[..], [name] if is_one_of(paths::stem(name), "tags tag"));
    let has_nothing = taggings.is_empty() && pictures.is_empty() && !has_known_tables;
    for (table, layout, reason) in unclear {
        let guess = layout.completed(&table.name, &table.head, pictures);
        let rows = layout.data(&table.head);
        let is_free = |column| {
            layout.roles.get(column).is_none_or(|role: &Role| *role == Role::Ignore || role.is_tags())
        };
        let has_words =
            (0..guess.roles.len()).any(|column| is_free(column) && contents::has_words(&rows, column));
        let needs_tags = taggings.is_empty() && !has_known_tables;
        if has_nothing
            || contents::names_classes(&table.name)
            || ((has_words || needs_tags)
                && may_hold_tags(table, &layout, &guess, &selected, is_standard_format))
        {
            return Err(ask(table, &guess, reason));
        }
        if (FeatureNaming::of(&table.name) == Some(FeatureNaming::Suggestive) && layout.has(Role::Image))
            || vectors::has_vectors(&vectors::detect(&table.name, &table.head, None), &table.head)
        {
            report.suggest_features(&table.name);
            report.left_out.push(table.name.clone());
        } else if has_words && (is_named_as_table(table) || !layout.has(Role::Image)) {
            let example = format!("{}: {reason}", table.name);
            report.file_notes.warn("Files that were not understood and are left out", example);
            report.left_out.extend((guess.roles.len() > 1).then(|| table.name.clone()));
        } else {
            report.leave_out(&table.name, "Tables without tags");
        }
    }
    name_users(&mut selected, options, pictures)?;
    selected.sort_by_key(|entry| entry.kind);
    Ok(selected)
}

fn detect_layout(table: &Table, options: &ReadOptions, is_alone: bool, pictures: &PathIndex) -> TableLayout {
    let detect = |line| TableLayout::detect(&table.name, &table.head, line, pictures);
    let mut layout = detect(options.for_table(&table.name, |choice| choice.header_line));
    let mut columns = options.for_table(&table.name, |choice| choice.columns.as_deref());
    let lacks_user = layout.kind() == Ok(TableKind::Taggings) && !layout.has(Role::User);
    if columns.is_none() && (is_alone || lacks_user || layout.kind().is_err()) {
        if let Some(line) = options.for_any_table(|choice| choice.header_line) {
            layout = detect(Some(line));
        }
        columns = options.for_any_table(|choice| choice.columns.as_deref());
    }
    if let Some(columns) = columns {
        layout.assign(columns);
    }
    layout
}

fn ask(table: &Table, layout: &TableLayout, reason: String) -> Stop {
    let is_markup = table.head.rows().take(1).any(|row| row.cell(0).starts_with(['{', '[', '<', '%']));
    if is_markup || table.head.rows().all(|row| row.width < 2) {
        let advice = "It is not a table. Open a CSV or .xlsx file with the columns user, tag and image, or image and class.";
        let damage = archive::damaged_file_error(&table.name, "its first bytes do not match its file type");
        return damage
            .filter(|_| !table.is_sheet())
            .unwrap_or_else(|| Error::file(&table.name, advice))
            .into();
    }
    table.grid().err().unwrap_or_else(|| Stop::Ask(layout.question(&table.name, &table.head, reason)))
}

fn name_users(
    selected: &mut [SelectedTable],
    options: &ReadOptions,
    pictures: &PathIndex,
) -> Result<(), Stop> {
    let names: Vec<&str> = selected.iter().map(|entry| entry.table.name.as_str()).collect();
    for entry in
        selected.iter_mut().filter(|entry| entry.kind == TableKind::Taggings && !entry.layout.has(Role::User))
    {
        let table = entry.table;
        let stem = paths::stem(&entry.table.name);
        let is_shared = names.iter().filter(|other| paths::stem(other) == stem).count() > 1;
        let folder = paths::folder(&table.name);
        let offered =
            if !folder.is_empty() && (is_shared || is_one_of(stem, "tags")) { folder } else { stem };
        if options.user_from_file_name {
            entry.user = Some(offered.into());
        } else {
            table.check_encoding()?;
            let reason = "No column of users was found.".into();
            let otherwise = Box::new(entry.layout.completed(&table.name, &table.head, pictures).question(
                &table.name,
                &table.head,
                reason,
            ));
            return Err(Stop::Ask(TableQuestion::User {
                file: table.name.clone(),
                offered: offered.into(),
                otherwise,
            }));
        }
    }
    Ok(())
}
