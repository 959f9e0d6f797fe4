//! Selects the tables to read, and decides when to ask the user about one.

use super::side::{is_named_as_table, may_hold_tags};
use super::split::{SplitPart, has_only_pairs, is_named_as_held_out};
use super::traits::{TableSet, Traits};
use super::{SelectedTable, Table, TableKind, TableLayout, contents, vectors};
use crate::Error;
use crate::files::access::archive;
use crate::files::names::feature_names::FeatureNaming;
use crate::files::names::path_index::PathIndex;
use crate::files::text::paths::{self, is_one_of};
use crate::files::{ReadOptions, ReadReport, Role, Stop, TableQuestion};

/// Returns the tables whose columns are known, and the set that they form with the `known` tables of the collection.
/// `reports` has a report for each table, which says why it is left out if it is.
pub fn select<'a>(
    tables: &'a [Table],
    mut known: Vec<(String, Traits)>,
    options: &ReadOptions,
    pictures: &PathIndex,
    reports: &mut [ReadReport],
) -> Result<(Vec<SelectedTable<'a>>, TableSet), Stop> {
    let mut selected = Vec::new();
    let mut unclear = Vec::new();
    let mut names = tables.iter().map(|table| &table.name).chain(known.iter().map(|(name, _)| name));
    let has_train = names.any(|name| SplitPart::of_name(name) == Some(SplitPart::Train));
    for (table, report) in tables.iter().zip(reports) {
        if options.skips(&table.name) {
            report.leave_out(&table.name, "Tables left out on request");
        } else if table.head.len() == 0 {
            table.grid()?;
            report.file_notes.warn("Empty files", &table.name);
        } else {
            let layout = detect_layout(table, options, tables.len() == 1, has_train, pictures);
            let is_pairs = has_only_pairs(&table.name, &layout, &table.head, has_train);
            let is_reviewed = options.reviews(&table.name);
            match if is_pairs { Ok(TableKind::Pairs) } else { layout.kind() } {
                Ok(_) if is_reviewed => return Err(ask(table, &layout, String::new())),
                Ok(kind) => {
                    selected.push(SelectedTable { table, traits: Traits::of(table, &layout, kind), layout })
                }
                Err(reason) if layout.is_assigned || is_reviewed => {
                    return Err(ask(table, &layout.completed(&table.name, &table.head, pictures), reason));
                }
                Err(reason) => unclear.push((table, layout, reason, report)),
            }
        }
    }
    known.extend(selected.iter().map(|entry| (entry.table.name.clone(), entry.traits)));
    let set = TableSet::new(known);
    let taggings: Vec<&str> = set.taggings().map(|(name, _)| name.as_str()).collect();
    // A snapshot has no name.
    let is_standard_format =
        matches!(taggings[..], [name] if name.is_empty() || is_one_of(paths::stem(name), "tags tag"));
    let has_nothing = taggings.is_empty() && pictures.is_empty();
    for (table, layout, reason, report) in unclear {
        let mut guess = layout.completed(&table.name, &table.head, pictures);
        let rows = layout.data(&table.head);
        // Held-out pairs must not be lost for want of a header.
        if has_train && is_named_as_held_out(&table.name) && table.head.rows().all(|row| row.width > 1) {
            if table.head.rows().all(|row| row.width == 2) {
                guess.roles = vec![Role::User, Role::Image];
            }
            return Err(ask(table, &guess, reason));
        }
        let is_free = |column| {
            layout.roles.get(column).is_none_or(|role: &Role| *role == Role::Ignore || role.is_tags())
        };
        let has_words =
            (0..guess.roles.len()).any(|column| is_free(column) && contents::has_words(&rows, column));
        if has_nothing
            || contents::names_classes(&table.name)
            || ((has_words || taggings.is_empty())
                && !set.has_split()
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
    check_users(&selected, &set, options, pictures)?;
    Ok((selected, set))
}

fn detect_layout(
    table: &Table,
    options: &ReadOptions,
    is_alone: bool,
    has_train: bool,
    pictures: &PathIndex,
) -> TableLayout {
    let detect = |line| TableLayout::detect(&table.name, &table.head, line, pictures);
    let mut layout = detect(options.for_table(&table.name, |choice| choice.header_line));
    let mut columns = options.for_table(&table.name, |choice| choice.columns.as_deref());
    let lacks_user = layout.kind() == Ok(TableKind::Taggings) && !layout.has(Role::User);
    let is_pairs = has_only_pairs(&table.name, &layout, &table.head, has_train);
    if columns.is_none() && !is_pairs && (is_alone || lacks_user || layout.kind().is_err()) {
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
        let damage = archive::damaged_file_error(&table.name);
        return damage
            .filter(|_| !table.is_sheet())
            .unwrap_or_else(|| Error::file(&table.name, advice))
            .into();
    }
    table.grid().err().unwrap_or_else(|| Stop::Ask(layout.question(&table.name, &table.head, reason)))
}

/// Asks about the first table of taggings that has no user column, unless users are named after their files.
fn check_users(
    selected: &[SelectedTable],
    set: &TableSet,
    options: &ReadOptions,
    pictures: &PathIndex,
) -> Result<(), Stop> {
    let lacks_user = |entry: &&SelectedTable| {
        entry.traits.kind == TableKind::Taggings
            && !entry.traits.has_user
            && set.exclusion(&entry.table.name).is_none()
    };
    let Some(SelectedTable { table, layout, .. }) =
        selected.iter().find(lacks_user).filter(|_| !options.user_from_file_name)
    else {
        return Ok(());
    };
    table.check_encoding()?;
    let Table { name, head, .. } = table;
    let otherwise =
        layout.completed(name, head, pictures).question(name, head, "No column of users was found.".into());
    Err(Stop::Ask(TableQuestion::User {
        file: name.clone(),
        offered: set.user_of(name).into(),
        otherwise: Box::new(otherwise),
    }))
}
