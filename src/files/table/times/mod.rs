//! Reads when each tagging was made. A time that is missing, rounded or unreadable is reported and left out.

mod column;
mod formats;

use column::{Content, Parser};
use formats::{Format, SECONDS_PER_DAY};

use super::{Grid, GridRow, TableLayout, headings};
use crate::files::report::Notes;
use crate::files::{DateOrder, ReadOptions, Role, Stop, TableQuestion};

/// Where a table's dates come from.
#[derive(Clone, Copy)]
enum Dates {
    Column(usize, Parser),
    /// The columns of the year, the month and the day.
    Parts([usize; 3]),
}

/// How one table's times are read. The default reads none.
#[derive(Default)]
pub struct TimeReader {
    dates: Option<Dates>,
    /// The columns of the year, month and day, for rows whose column of times is empty.
    parts: Option<[usize; 3]>,
    /// A column with the time of day, and its width if it is written in digits alone.
    clock: Option<(usize, Option<usize>)>,
}

impl TimeReader {
    /// Chooses among the columns that have the role of a time, by their headings and by all of their cells.
    pub fn new(
        file: &str,
        layout: &TableLayout,
        grid: &Grid,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Result<Self, Stop> {
        let required = options.for_table(file, |choice| choice.date_order);
        let fallback = options.for_any_table(|choice| choice.date_order);
        if required.or(fallback) == Some(DateOrder::None) {
            return Ok(Self::default());
        }
        let cells = |column: usize| {
            grid.rows().filter(|row| row.line > layout.last_header_line).map(move |row| row.cell(column))
        };
        let content = |column, is_beside_date| Content::of(cells(column), required, fallback, is_beside_date);
        let mut columns: Vec<(usize, Content)> =
            layout.columns(Role::Time).map(|column| (column, content(column, false))).collect();
        // A heading such as "added" may stand over something else, so it counts only over dates.
        columns.retain(|(column, content)| {
            layout.is_assigned
                || !headings::is_ambiguous_time(&layout.heading(*column))
                || preference(content) < 2
        });
        columns
            .sort_by_key(|(column, content)| (preference(content), headings::rank(&layout.heading(*column))));
        let part = |role| layout.column(role);
        let parts = (|| Some([part(Role::Year)?, part(Role::Month)?, part(Role::Day)?]))();

        let dates = match (columns.first(), parts) {
            (Some((column, Content::Times(parser))), _)
                if parts.is_none() || parser.format != Format::Counter =>
            {
                if required.or(fallback).is_some()
                    && let Content::Ambiguous { example, readings } =
                        Content::of(cells(*column), None, None, false)
                    && let Some((_, date)) =
                        readings.iter().find(|(order, _)| parser.format == Format::Numeric(*order))
                {
                    let text = "Ambiguous dates, read in the order that was chosen";
                    notes.inform(text, format_args!("{file}: {example} is {date}"));
                }
                Dates::Column(*column, *parser)
            }
            (_, Some(parts)) => Dates::Parts(parts),
            (None, None) => return Ok(Self::default()),
            (Some((column, content)), None) => {
                let example = cells(*column).find(|cell| !cell.is_empty());
                explain(file, &layout.heading(*column), content, example, options, notes)?;
                return Ok(Self::default());
            }
        };
        let mut reader = Self { dates: Some(dates), parts, clock: None };
        let is_midnight = |row| reader.date(row).is_none_or(|time| time % SECONDS_PER_DAY == 0);
        let as_clock = |&(column, _): &(usize, Content)| match content(column, true) {
            Content::TimesOfDay { digits } => Some((column, digits)),
            _ => None,
        };
        let clock = columns.iter().filter(|(column, _)| !reader.uses(*column)).find_map(as_clock);
        reader.clock = clock.filter(|_| grid.rows().all(is_midnight));
        Ok(reader)
    }

    pub fn uses(&self, column: usize) -> bool {
        matches!(self.dates, Some(Dates::Column(own, _)) if own == column)
            || self.parts.is_some_and(|parts| parts.contains(&column))
            || self.clock.is_some_and(|(own, _)| own == column)
    }

    fn date(&self, row: GridRow) -> Option<i64> {
        match self.dates? {
            Dates::Column(column, parser) if !row.cell(column).is_empty() => parser.parse(row.cell(column)),
            _ => {
                let [year, month, day] = self.parts?.map(|column| row.cell(column));
                formats::from_parts(year, month, day)
            }
        }
    }

    /// Returns the row's time in seconds since 1970, or reports why it has none.
    pub fn read(&self, file: &str, row: GridRow, notes: &mut Notes) -> Option<i64> {
        let mut warn = |cause: &str, cell: &str| {
            let text = format!("Rows that the protocol time leaves out, since {cause}");
            let colon = if cell.is_empty() { "" } else { ": " };
            notes.warn(&text, format_args!("{file} line {}{colon}{cell}", row.line));
            None
        };
        let dates = self.dates?;
        let Some(date) = self.date(row) else {
            return match dates {
                Dates::Column(column, _) if row.cell(column).is_empty() => warn("their time is empty", ""),
                Dates::Column(column, parser) if parser.is_rounded(row.cell(column)) => {
                    warn("a spreadsheet has rounded their time", row.cell(column))
                }
                Dates::Column(column, _) => {
                    warn("their time is a placeholder or not in the column's format", row.cell(column))
                }
                Dates::Parts(parts) => warn(
                    "their year, month and day are not a valid date",
                    &parts.map(|part| row.cell(part)).join("-"),
                ),
            };
        };
        let Some((column, digits)) = self.clock else { return Some(date) };
        let cell = row.cell(column);
        match digits.map_or_else(|| formats::time_of_day(cell), |width| formats::digits_of_day(cell, width)) {
            Some(seconds) => Some(date + seconds),
            None => warn("their time of day is empty or can't be read", cell),
        }
    }
}

/// Orders the columns that could give the times: lower is better.
fn preference(content: &Content) -> u8 {
    match content {
        Content::Times(parser) if parser.format == Format::Counter => 2,
        Content::Times(parser) => u8::from(parser.has_rounded_cells),
        Content::Ambiguous { .. } => 0,
        Content::TimesOfDay { .. } | Content::Unreadable => 3,
    }
}

/// Reports why a column gives no times. Ambiguous dates raise a question if the user can be asked, and otherwise a
/// warning, because most tasks need no times.
fn explain(
    file: &str,
    heading: &str,
    content: &Content,
    example: Option<&str>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<(), Stop> {
    let text = match content {
        Content::Ambiguous { example, readings } => {
            let (file, heading, example, readings) =
                (file.into(), heading.into(), example.clone(), readings.clone());
            let question = TableQuestion::DateOrder { file, heading, example, readings };
            if options.ask_doubts {
                return Err(Stop::Ask(question));
            }
            notes.warn(
                "Times left out, since day and month can't be told apart",
                Stop::Ask(question).into_error(),
            );
            return Ok(());
        }
        Content::TimesOfDay { .. } => {
            "Times left out, since they are times of day and no column has the date"
        }
        _ => "Times left out, since their format is unknown; write them as 2024-12-31 14:05",
    };
    if let Some(example) = example {
        notes.warn(text, format_args!("{heading} in {file}: {example}"));
    }
    Ok(())
}
