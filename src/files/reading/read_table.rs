//! Reads the rows of one table, or stops with a question if the table is ambiguous.

use super::rows::RowReader;
use crate::files::report::ReadReport;
use crate::files::sources::tables::TableBody;
use crate::files::table::times::TimeReader;
use crate::files::table::users;
use crate::files::table::{Exclusion, NUMERIC_DOUBT, SelectedTable, TableKind, TableLayout, TableSet};
use crate::files::{ReadOptions, Role, Stop};

/// Reads a table, which is one of `set`. `report` gets the findings that hold whatever the other tables are.
pub fn read_rows(
    selected: &SelectedTable,
    set: &TableSet,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<TableBody, Stop> {
    let &SelectedTable { table, ref layout, traits } = selected;
    let file = &table.name;
    let unread = TableBody::Rows { traits, rows: None, doubt_if_alone: None };
    let is_excluded = set.exclusion(file).is_some();
    // Names of tags are kept, because a table of tag ids may be added later. So are held-out pairs, and any
    // taggings that may repeat them.
    let is_needed = traits.kind == TableKind::TagNames
        || matches!(set.exclusion(file), None | Some(Exclusion::BesideSplit | Exclusion::NoSplit));
    let grid = match is_needed.then(|| table.grid()) {
        Some(Ok(grid)) => grid,
        Some(Err(stop)) if !is_excluded => return Err(stop),
        _ => return Ok(unread),
    };
    let has_detected_users = traits.kind == TableKind::Taggings
        && !layout.is_assigned
        && !is_excluded
        && set.held_out_part(file).is_none();
    let any_user_doubt = has_detected_users.then(|| users::doubt(layout, &grid)).flatten();
    let user_doubt =
        any_user_doubt.as_ref().filter(|doubt| !doubt.only_if_alone || set.taggings().count() == 1);
    let mut suggested = layout.clone().with_lists_split(&table.head);
    if let Some((user, alternative)) =
        layout.column(Role::User).zip(user_doubt.and_then(|doubt| doubt.alternative))
    {
        suggested.roles.swap(user, alternative);
    }
    let ask = |layout: &TableLayout, reason| Err(Stop::Ask(layout.question(file, &table.head, reason)));
    let mut reasons: Vec<String> = user_doubt.map(|doubt| doubt.reason.clone()).into_iter().collect();
    reasons.extend(set.doubts_numbers(&traits).then(|| NUMERIC_DOUBT.into()).or(layout.doubt.clone()));
    if user_doubt.is_some_and(|doubt| doubt.is_severe) {
        return ask(&suggested, reasons.join(" "));
    }
    let (doubt_if_alone, lasting_doubt) = match any_user_doubt {
        Some(doubt) if doubt.only_if_alone => (Some(doubt.reason), None),
        other => (None, other.map(|doubt| doubt.reason)),
    };
    report.add_doubts(file, lasting_doubt.as_slice());
    report.add_doubts(file, layout.doubt.as_slice());
    let notes = &mut report.file_notes;
    for line in &grid.stray_quotes {
        notes.warn(
            "Quotation marks read as text, since the lines after them are whole rows",
            format_args!("{file} line {line}"),
        );
    }
    let times = match traits.kind {
        TableKind::Taggings if !is_excluded => TimeReader::new(file, layout, &grid, options, notes)?,
        _ => TimeReader::default(),
    };
    let mut reader = RowReader::new(selected, &times, notes);
    let mut rows = 0;
    let mut dropped = 0;
    for row in grid.rows() {
        let location = format_args!("{file} line {}", row.line);
        if row.line < layout.header_line {
            reader.notes.inform("Lines above the header", location);
        } else if row.line > layout.header_line && row.line <= layout.last_header_line {
            reader.notes.inform("Lines read as a continuation of the header", location);
        } else if row.line > layout.header_line && layout.is_record(row) {
            rows += 1;
            if let Some(reason) = reader.read(row)? {
                dropped += 1;
                reader.notes.warn(&format!("Rows dropped: {reason}"), location);
            }
        }
    }
    reasons.extend(reader.report_assumptions(rows));
    if options.ask_doubts && !is_excluded && !layout.is_assigned && !reasons.is_empty() {
        return ask(&suggested, reasons.join(" "));
    }
    let parsed = reader.into_rows();
    if rows == 0 {
        report.file_notes.warn("Tables that have a header but no rows", file);
    }
    let mut as_read = layout.clone();
    for column in layout.columns(Role::Time).filter(|&column| !times.uses(column)) {
        as_read.roles[column] = Role::Ignore;
    }
    report.add_table(table, &as_read, rows, dropped);
    Ok(TableBody::Rows { traits, rows: Some(parsed), doubt_if_alone })
}
