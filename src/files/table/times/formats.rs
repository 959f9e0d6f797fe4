//! Parses the common time formats to seconds since 1970.

use std::borrow::Cow;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;

use crate::files::DateOrder;
use crate::files::text::cells;
use crate::files::text::paths::is_one_of;

pub const SECONDS_PER_DAY: i64 = 86_400;
/// The serial number that spreadsheets give to 1970-01-01.
const SERIAL_OF_1970: f64 = 25_569.0;
/// Smaller numbers would be Unix times before March 1973, and are taken for counters.
const SMALLEST_UNIX_TIME: f64 = 1e8;
const WEEKDAYS: &str = "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday";
/// Longer patterns come first, because a pattern need only match the start of the text.
const CLOCKS: [&str; 7] =
    ["%I:%M:%S%.f %p", "%I.%M.%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H.%M.%S%.f", "%H:%M", "%H.%M"];
/// Zones by their offset in hours. A time in any other named zone is read like one without a zone.
const ZONES: [(i64, &str); 9] = [
    (-8, "PST"),
    (-7, "PDT MST"),
    (-6, "MDT CST"),
    (-5, "CDT EST"),
    (-4, "EDT"),
    (1, "CET MEZ BST WEST"),
    (2, "CEST MESZ EET"),
    (3, "EEST"),
    (9, "JST KST"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    /// A date of three numbers, which a time of day and a zone may follow.
    Numeric(DateOrder),
    /// A date with an English month name, which a time of day and a zone may follow.
    Named,
    /// Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their magnitude.
    Unix,
    /// A spreadsheet's days since 1900, from 1954 to 2064.
    Serial,
    /// Any small number, which gives only an order.
    Counter,
}

impl Format {
    /// Where formats read equally many cells, the earlier one is preferred.
    pub const ALL: [Self; 7] = [
        Self::Numeric(DateOrder::YearFirst),
        Self::Numeric(DateOrder::DayFirst),
        Self::Numeric(DateOrder::MonthFirst),
        Self::Named,
        Self::Unix,
        Self::Serial,
        Self::Counter,
    ];

    /// Returns `None` for a cell in another format, or a placeholder such as 0 or 1900-01-01.
    pub fn parse(self, cell: &str) -> Option<f64> {
        let number = || cells::number(cell).filter(|number| number.is_finite());
        let seconds = match self {
            Self::Counter => return number().filter(|number| number.abs() < SMALLEST_UNIX_TIME),
            Self::Serial => {
                let days = number().filter(|days| (20_000.0..60_000.0).contains(days))?;
                ((days - SERIAL_OF_1970) * SECONDS_PER_DAY as f64).round() as i64
            }
            Self::Unix => {
                let number = number().filter(|number| number.abs() >= SMALLEST_UNIX_TIME)?;
                [1.0, 1e3, 1e6, 1e9].map(|unit| number / unit).into_iter().find(|time| time.abs() < 1e11)?
                    as i64
            }
            Self::Numeric(order) => numeric(cell, order)?,
            Self::Named => named(cell)?,
        };
        // Only the years 1901 to 2999 are accepted. Databases and spreadsheets use 1900, 1970 or 9999 for a missing
        // time.
        (seconds != 0 && (-2_177_452_800..32_503_680_000).contains(&seconds)).then_some(seconds as f64)
    }
}

fn numeric(cell: &str, order: DateOrder) -> Option<i64> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    // pandas writes whole numbers with ".0" if their column has gaps.
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    if is_digits(digits) {
        let pattern = match (order, digits.len()) {
            (DateOrder::YearFirst, 8) => "%Y%m%d",
            (DateOrder::YearFirst, 12) => "%Y%m%d%H%M",
            (DateOrder::YearFirst, 14) => "%Y%m%d%H%M%S",
            (DateOrder::DayFirst, 7 | 8) => "%d%m%Y",
            (DateOrder::MonthFirst, 7 | 8) => "%m%d%Y",
            _ => return None,
        };
        let time = DateTime::strptime(pattern, format!("{digits:0>8}")).ok()?;
        return seconds(time).filter(|_| (1950..2100).contains(&time.year()));
    }
    if order == DateOrder::YearFirst
        && let Some(iso) = cell.parse().ok().map(Timestamp::as_second).or_else(|| seconds(cell.parse().ok()?))
    {
        return Some(iso);
    }
    let cell = without_weekday(cell);
    let (first, rest) = cell.split_once(['-', '/', '.', ':', '年', '년'])?;
    let (second, rest) = rest.split_once(['-', '/', '.', ':', '月', '월'])?;
    let rest = rest.trim_start();
    let (third, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let [year, month, day] = match order {
        DateOrder::YearFirst => [first, second, third],
        DateOrder::DayFirst => [third, second, first],
        DateOrder::MonthFirst => [third, first, second],
        DateOrder::None => return None,
    };
    let pattern = match year.len() {
        4 => "%Y %m %d",
        // With colons, 06:12:24 is a time of day.
        2 if !cell[first.len()..].starts_with(':') => "%y %m %d",
        _ => return None,
    };
    on_day(Date::strptime(pattern, format!("{year} {month} {day}")).ok()?, rest)
}

/// Reads "12 Jan 2024", "12-JAN-24" and "January 12, 2024", and C's "Jan 12 06:22:24 2024".
fn named(cell: &str) -> Option<i64> {
    let mut rest = without_weekday(cell);
    let mut word = || {
        let (word, after) = rest.split_once([' ', '-', '/', '.', ',', ':']).unwrap_or((rest, ""));
        let before = std::mem::replace(&mut rest, after.trim_start_matches([' ', ',']));
        (word, before)
    };
    let [(first, _), (second, _), (third, from_third)] = [word(), word(), word()];
    let (year, rest) = match from_third.rsplit_once(' ') {
        Some((clock, year)) if third.len() <= 2 && from_third[third.len()..].starts_with(':') => {
            (year, clock)
        }
        _ => (third, rest),
    };
    let [year, month, day] = match first.len() {
        _ if first.starts_with(char::is_alphabetic) => [year, first, second],
        4 if !first.ends_with(char::is_alphabetic) => [first, second, year],
        _ => [year, second, first],
    };
    let text = format!("{year} {} {}", month.get(..3)?, day.trim_end_matches(char::is_alphabetic));
    on_day(Date::strptime(if year.len() == 2 { "%y %b %d" } else { "%Y %b %d" }, text).ok()?, rest)
}

fn without_weekday(cell: &str) -> &str {
    cell.split_once([' ', ','])
        .filter(|(day, _)| is_one_of(day, WEEKDAYS))
        .map_or(cell, |(_, rest)| rest.trim())
}

/// Combines a date with the text that follows it, which is empty or a time of day with an optional zone.
fn on_day(date: Date, rest: &str) -> Option<i64> {
    let rest = rest.trim_start_matches([' ', ',', 'T', '_', '.', '日', '일']);
    let rest = rest.strip_prefix("at ").unwrap_or(rest);
    Some(seconds(date.into())? + if rest.is_empty() { 0 } else { time_of_day(rest)? })
}

/// Returns the seconds from midnight UTC to a time such as "6:22", "6:22:24 PM" or "06:22:24.5 +01:00".
pub fn time_of_day(text: &str) -> Option<i64> {
    // Browsers put a narrow no-break space before AM, and Python's logs a comma before the milliseconds.
    let text = match text.contains(['\u{202F}', '\u{A0}', ',']) {
        true => Cow::Owned(text.replace(['\u{202F}', '\u{A0}'], " ").replace(',', ".")),
        false => Cow::Borrowed(text),
    };
    CLOCKS.iter().find_map(|pattern| {
        let (parsed, length) = BrokenDownTime::parse_prefix(pattern, &*text).ok()?;
        Some(since_midnight(parsed.to_time().ok()?) - zone_offset(text[length..].trim())?)
    })
}

/// Reads a time of day that is written as HH, HHMM or HHMMSS, perhaps without its leading zeros.
pub fn digits_of_day(digits: &str, width: usize) -> Option<i64> {
    let pattern = ["%H", "%H%M", "%H%M%S"].get(width.checked_sub(1)? / 2)?;
    let padded = format!("{digits:0>0$}", width.next_multiple_of(2));
    Time::strptime(pattern, padded).ok().filter(|_| !digits.is_empty()).map(since_midnight)
}

fn since_midnight(time: Time) -> i64 {
    time.duration_since(Time::midnight()).as_secs()
}

/// Reads "", "UTC", "+0100", "+01", "GMT+1", "EST" or "GMT+0100 (Central European Time)" as seconds.
fn zone_offset(zone: &str) -> Option<i64> {
    let Some(sign) = zone.find(['+', '-']) else {
        let is_name = zone.len() <= 5 && zone.bytes().all(|byte| byte.is_ascii_uppercase());
        let hours = ZONES.iter().find(|(_, names)| is_one_of(zone, names)).map_or(0, |(hours, _)| *hours);
        return (is_name && !is_one_of(zone, "AM PM")).then_some(hours * 3600);
    };
    let digits = zone[sign + 1..].split([' ', '[']).next()?.replace(':', "");
    let offset = digits_of_day(&digits, digits.len())?;
    (sign == 0 || is_one_of(zone[..sign].trim(), "GMT UTC")).then_some(if zone[sign..].starts_with('-') {
        -offset
    } else {
        offset
    })
}

/// Reads a date that is given in three cells. The month may be a name.
pub fn from_parts(year: &str, month: &str, day: &str) -> Option<i64> {
    let date = match [year, month, day].map(cells::whole_number) {
        [Some(year @ 100..), Some(month), Some(day)] => {
            Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?
        }
        [Some(_), Some(_), Some(_)] => Date::strptime("%y %m %d", format!("{year} {month} {day}")).ok()?,
        _ => return named(&format!("{day} {month} {year}")),
    };
    seconds(date.into())
}

fn seconds(time: DateTime) -> Option<i64> {
    Offset::UTC.to_timestamp(time).ok().map(Timestamp::as_second)
}

/// Writes the day of a time as "2 January 2024".
pub fn format_date(seconds: i64) -> String {
    Timestamp::from_second(seconds).unwrap_or_default().strftime("%-d %B %Y").to_string()
}
