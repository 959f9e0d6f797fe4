//! Chooses the one format in which a whole column of times is read.

use std::collections::BTreeMap;

use super::formats::{self, Format, SECONDS_PER_DAY};
use crate::files::DateOrder;
use crate::files::text::cells;

/// The maximum number of groups of cells that vote on the format.
const MAX_SAMPLES: usize = 20_000;
const SECONDS_PER_YEAR: f64 = 365.25 * SECONDS_PER_DAY as f64;

/// The contents of a column that has a time heading.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Times(Parser),
    /// Dates that can be read in several orders. Each order is paired with the date that `example` would then mean.
    Ambiguous {
        example: String,
        readings: Vec<(DateOrder, String)>,
    },
    /// Times of day without a date. `digits` is their width if they are written as HHMM or HHMMSS.
    TimesOfDay {
        digits: Option<usize>,
    },
    Unreadable,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Parser {
    pub format: Format,
    /// Times are whole numbers, so a counter with fractions is scaled up to keep its order.
    scale: f64,
    /// Whether the column has numbers in scientific notation, and all have lost digits, as 1.71E+12 has.
    pub has_rounded_cells: bool,
}

impl Parser {
    pub fn is_rounded(self, cell: &str) -> bool {
        self.has_rounded_cells && scientific_digits(cell).is_some()
    }

    pub fn parse(self, cell: &str) -> Option<i64> {
        self.format.parse(cell).filter(|_| !self.is_rounded(cell)).map(|time| (time * self.scale) as i64)
    }
}

/// Returns the number of significant digits, if the cell is a number in scientific notation.
fn scientific_digits(cell: &str) -> Option<usize> {
    let (mantissa, _) = cell.split_once(['e', 'E']).filter(|_| cells::number(cell).is_some())?;
    Some(mantissa.bytes().filter(u8::is_ascii_digit).count())
}

/// One example cell for each distinct prefix, with the number of cells that have that prefix. A date lies within the
/// first ten bytes, so every day of a long column gets a vote.
struct Samples<'a>(Vec<(&'a str, usize)>);

impl<'a> Samples<'a> {
    fn of(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut groups = BTreeMap::new();
        // Placeholders for a missing time must not outvote the times.
        for cell in cells.filter(|cell| !matches!(*cell, "" | "0" | "0.0" | "-1" | "-1.0")) {
            groups.entry(cell.get(..10).unwrap_or(cell)).or_insert((cell, 0)).1 += 1;
            if groups.len() == MAX_SAMPLES {
                break;
            }
        }
        Self(groups.into_values().collect())
    }

    fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|(cell, _)| *cell)
    }

    fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        self.0.iter().filter(|(cell, _)| test(cell)).map(|(_, count)| count).sum()
    }

    fn years_spanned(&self, format: Format) -> f64 {
        let times = || self.cells().filter_map(|cell| format.parse(cell));
        (times().fold(f64::MIN, f64::max) - times().fold(f64::MAX, f64::min)) / SECONDS_PER_YEAR
    }

    /// Returns the orders of day, month and year that are consistent with the cells, given the `best` format.
    fn possible_orders(&self, best: Format) -> Vec<DateOrder> {
        let only =
            |a: Format, b: Format| self.count(|cell| a.parse(cell).is_some() && b.parse(cell).is_none());
        let is_possible = |order: &DateOrder| {
            let alternative = Format::Numeric(*order);
            let differs = |cell| best.parse(cell).zip(alternative.parse(cell)).is_some_and(|(a, b)| a != b);
            // A few typing errors are tolerated, but a column that mixes two orders is ambiguous.
            alternative == best
                || (self.cells().any(differs) && 10 * only(alternative, best) >= only(best, alternative))
        };
        let mut orders = vec![DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst];
        orders.retain(is_possible);
        // If the days of 13/01/24 are taken for years, they spread over three decades.
        let span = |order: &DateOrder| self.years_spanned(Format::Numeric(*order));
        if orders.iter().any(|order| span(order) < 15.0) {
            orders.retain(|order| span(order) < 20.0);
        }
        orders
    }

    /// Returns the width of the cells, if all are times of day in digits alone.
    fn clock_digits(&self) -> Option<usize> {
        let numbers = || self.cells().filter(|cell| cells::is_number(cell));
        let width = numbers().map(str::len).max()?;
        numbers().all(|cell| formats::digits_of_day(cell, width).is_some()).then_some(width)
    }
}

impl Content {
    /// Classifies a column. `required` is an order that the user gave for this table, and `fallback` is an order for
    /// any ambiguous table. `is_beside_date` is true if another column has the date, so that 622 may mean 06:22.
    pub fn of<'a>(
        cells: impl Iterator<Item = &'a str> + Clone,
        required: Option<DateOrder>,
        fallback: Option<DateOrder>,
        is_beside_date: bool,
    ) -> Self {
        let samples = Samples::of(cells.clone());
        let votes = |format: Format| {
            // A counter fits any small number, so it needs a clear lead.
            samples.count(|cell| format.parse(cell).is_some())
                * if format == Format::Counter { 9 } else { 10 }
        };
        let ranked = Format::ALL.into_iter().rev().map(|format| (votes(format), format));
        let (max_votes, mut format) = ranked.max_by_key(|(votes, _)| *votes).expect("there are formats");
        if 10 * samples.count(|cell| cell.contains(':') && formats::time_of_day(cell).is_some()) > max_votes {
            return Self::TimesOfDay { digits: None };
        } else if max_votes == 0 {
            return Self::Unreadable;
        }
        let is_padded =
            || samples.cells().any(|cell| cell.len() > 3 && cell.starts_with('0') && cells::is_number(cell));
        if let Some(width) = samples.clock_digits().filter(|_| is_beside_date || is_padded()) {
            return Self::TimesOfDay { digits: Some(width) };
        }
        if let Format::Numeric(_) = format {
            let orders = samples.possible_orders(format);
            let fits = |order: &DateOrder| votes(Format::Numeric(*order)) > 0;
            let settled = if let [order] = orders[..] { Some(order) } else { None };
            match required.filter(fits).or(settled).or(fallback.filter(|order| orders.contains(order))) {
                Some(order) => format = Format::Numeric(order),
                None => return Self::ambiguous(&samples, &orders),
            }
        }
        let has_fractions = format == Format::Counter
            && samples.cells().filter_map(|cell| format.parse(cell)).any(|time| time.fract() != 0.0);
        let has_rounded_cells = format == Format::Unix
            && cells.filter_map(scientific_digits).max().is_some_and(|digits| digits <= 7);
        Self::Times(Parser { format, scale: if has_fractions { 1e9 } else { 1.0 }, has_rounded_cells })
    }

    fn ambiguous(samples: &Samples, orders: &[DateOrder]) -> Self {
        let readings = |cell: &str| -> Vec<(DateOrder, String)> {
            let day = |order| Some((order, formats::format_date(Format::Numeric(order).parse(cell)? as i64)));
            orders.iter().copied().filter_map(day).collect()
        };
        let distinct = |cell: &&str| readings(cell).chunk_by(|a, b| a.1 == b.1).count();
        let example = samples.cells().max_by_key(distinct).unwrap_or_default();
        Self::Ambiguous { example: example.into(), readings: readings(example) }
    }
}
