//! Columns of times, as programs write them.

use tfc_workbench::collection::{Cleaning, Hide, clean};
use tfc_workbench::files::project::Project;
use tfc_workbench::files::{Choice, DateOrder, ReadOptions, Role, Stop, TableQuestion};
use tfc_workbench::parameters::Parameters;

use crate::support::*;

/// 2024-01-13 00:00:00 UTC.
const DAY: i64 = 1_705_104_000;
/// 15:48:16 on that day.
const MOMENT: i64 = DAY + 56_896;

/// A table with tabs, whose rows end in these cells.
fn text(headings: &str, cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("u{}\tcat\ti{row}\t{cell}\n", row % 2));
    format!("user\ttag\timage\t{headings}\n{}", String::from_iter(rows))
}

fn times(project: &Project) -> Vec<Option<i64>> {
    project.collection.rows.iter().map(|row| row.time).collect()
}

fn read_times(headings: &str, cells: &[&str]) -> Vec<Option<i64>> {
    times(&table(&text(headings, cells)))
}

#[test]
fn every_format_parses_to_the_same_time() {
    let to_the_second = [
        "1705160896",
        "1705160896.25",
        "1705160896000",
        "1705160896000000",
        "1705160896000000000",
        "1.705160896e+18",
        "45304.658519",
        "20240113154816",
        "20240113T154816Z",
        "2024-01-13T16:48:16.123+01:00",
        "2024-01-13 15:48:16+00",
        "2024-01-13 15:48:16,250",
        "2024-01-13 15:48:16 UTC",
        "2024-01-13 10:48:16 -0500",
        "2024-01-13 16:48:16 CET",
        "2024:01:13 15:48:16",
        "2024:01:13 21:18:16.00+05:30",
        "2024/1/13 4:48:16 PM GMT+1",
        "2024年1月13日 15:48:16",
        "13.01.2024, 15:48:16",
        "1/13/2024 3:48:16\u{202F}pm",
        "Sat, 13 Jan 2024 15:48:16 GMT",
        "Sat Jan 13 15:48:16 2024",
        "Sat Jan 13 15:48:16 +0000 2024",
        "Sat Jan 13 2024 16:48:16 GMT+0100 (Central European Standard Time)",
        "January 13th, 2024 at 3:48:16 PM",
        "13/Jan/2024:15:48:16 +0000",
        "13-JAN-24 03.48.16.000000 PM",
    ];
    let to_the_day = ["2024-01-13", "20240113", "13012024", "45304", "13-01-2024", "1/13/24", "13 Jan 2024"];
    for (cells, expected) in [(&to_the_second[..], MOMENT), (&to_the_day, DAY)] {
        for cell in cells {
            assert_eq!(read_times("timestamp", &[cell]), [Some(expected)], "{cell}");
        }
    }
    let clocks = ["2024/01/13 6:22", "2024/01/13", "2024/01/13 12:05 AM"];
    assert_eq!(read_times("date", &clocks), [22_920, 0, 300].map(|seconds| Some(DAY + seconds)));
}

#[test]
fn counters_keep_their_order() {
    assert_eq!(read_times("time", &["0", "9.0", "3"]), [0, 9, 3].map(Some));
    let fractions = read_times("time", &["0.25", "0.5", "1"]);
    assert!(fractions[0].is_some() && fractions[0] < fractions[1] && fractions[1] < fractions[2]);
}

#[test]
fn the_cells_decide_among_the_columns_of_times() {
    for (headings, cells) in [
        ("unix_timestamp", "1705160896"),
        ("ts", "1705160896"),
        ("created", "1705160896"),
        ("date_added", "1705160896"),
        ("DateTimeOriginal", "2024:01:13 15:48:16"),
        ("time\tdate", "154816\t2024-01-13"),
        ("date\ttime", "13/01/2024\t3:48:16 PM"),
        ("year\tmonth\tday\ttime", "2024.0\t1\t13\t15:48:16"),
        ("timestamp\tdate", "1.71E+12\t2024-01-13 15:48:16"),
        ("updated_at\tdate\tcreated_at", "2025-01-01\t2020-01-01\t2024-01-13 15:48:16"),
    ] {
        assert_eq!(read_times(headings, &[cells]), [Some(MOMENT)], "{headings}");
    }
    for (heading, cell) in [("release_date", "1995-01-01"), ("lead_time", "12.5"), ("added", "1")] {
        let project = table(&text(heading, &[cell]));
        assert_eq!((times(&project), project.report.tables[0].columns[3].1), (vec![None], Role::Ignore));
    }
}

#[test]
fn a_time_that_is_missing_rounded_or_in_another_format_is_left_out_with_a_warning() {
    for (good, bad, cause) in [
        ("1705104000", "", "is empty"),
        ("1705104000", "1.71E+09", "rounded"),
        ("1705104000", "0", "placeholder"),
        ("1705104000", "-1", "placeholder"),
        ("1705104000", "60", "column's format"),
        ("2024-01-13", "NaT", "column's format"),
        ("2024-01-13", "1970-01-01", "placeholder"),
        ("2024-01-13", "1900-01-01", "placeholder"),
        ("2024:01:13 00:00:00", "0000:00:00 00:00:00", "placeholder"),
        ("13/01/2024", "2024-02-01", "column's format"),
    ] {
        let project = table(&text("timestamp", &[good, bad, good]));
        assert_eq!(times(&project), [Some(DAY), None, Some(DAY)], "{bad}");
        assert!(note_examples(&project, cause)[0].starts_with("data.csv line 3"), "{bad}");
    }
    for (cells, cause) in [
        (["0622", "1548"], "times of day"),
        (["6:22", "15:48"], "times of day"),
        (["today", "later"], "unknown"),
    ] {
        let project = table(&text("time", &cells));
        assert_eq!((times(&project), note_examples(&project, cause).len()), (vec![None; 2], 1));
    }
}

#[test]
fn one_day_above_twelve_anywhere_settles_the_order_of_a_column() {
    for (ambiguous, telling) in [("02/01/2024", "13/01/2024"), ("01/02/2024", "01/13/2024")] {
        let read = read_times("date", &[vec![ambiguous; 500], vec![telling]].concat());
        assert_eq!((read[0], read[500]), (Some(DAY - 11 * 86_400), Some(DAY)));
    }
    assert_eq!(read_times("date", &["13/01/24", "02/01/24", "30/01/24"])[0], Some(DAY));
}

#[test]
fn where_day_and_month_cannot_be_told_apart_the_reader_asks() {
    let ambiguous = text("date", &["01/01/2024", "01/02/2024"]);
    let files = [("data.csv", ambiguous.as_bytes())];
    let asking = ReadOptions { ask_doubts: true, ..ReadOptions::default() };
    let Err(Stop::Ask(TableQuestion::DateOrder { example, readings, .. })) = try_read(&files, &asking) else {
        panic!("expected a question")
    };
    assert_eq!(example, "01/02/2024");
    assert_eq!(
        readings,
        [(DateOrder::DayFirst, "1 February 2024".into()), (DateOrder::MonthFirst, "2 January 2024".into())]
    );

    let unanswered = read(&files);
    assert_eq!(times(&unanswered), [None; 2]);
    assert!(note_examples(&unanswered, "can't be told apart")[0].contains("--date-order month-first"));
    for (order, days) in
        [(DateOrder::DayFirst, Some(19)), (DateOrder::MonthFirst, Some(-11)), (DateOrder::None, None)]
    {
        let options = ReadOptions {
            ask_doubts: true,
            ..options_with(Choice { date_order: Some(order), ..Choice::default() })
        };
        let project = try_read(&files, &options).unwrap();
        assert_eq!(times(&project)[1], days.map(|days| DAY + days * 86_400));
        assert_eq!(project.report.arguments, ["data.csv", "--date-order", &order.to_string()]);
    }
    assert_eq!(read_times("date", &["13/01/2024", "01/14/2024", "01/02/2024"]), [None; 3], "two orders");
}

#[test]
fn a_repeated_tagging_keeps_its_earliest_time() {
    let with_times = |rows: &str| format!("user,tag,image,time\n{rows}");
    let first_time = |project: &Project| {
        let cleaning = Cleaning::new(&project.collection, &Parameters::default(), Hide::Tagged).unwrap();
        let triplets = clean(&project.collection, &[], &cleaning).unwrap().triplets;
        assert_eq!(triplets.len(), 1);
        triplets[0].time
    };
    assert_eq!(first_time(&table(&with_times("u,cat,a,7\nu,Cat!,a,3\nu,cat,a,\nu,cat,a,9"))), Some(3));
    for (old, new) in [("7", "3"), ("3", "7"), ("", "3"), ("3", "")] {
        let [old, new] = [old, new].map(|time| with_times(&format!("u,cat,a,{time}")));
        let base = table(&old);
        assert_eq!(first_time(&add(&base, &[("more.csv", new.as_bytes())])), Some(3));
        let saved = table(&new).into_file().write(&[]).unwrap();
        assert_eq!(first_time(&add(&base, &[("more.tfc", &saved)])), Some(3));
    }
    let repeats = with_times("u,cat,a,3\nu,cat,a,7");
    let again = add(&table(&repeats), &[("data.csv", repeats.as_bytes())]);
    assert_eq!(again.collection.fingerprint(), table(&repeats).collection.fingerprint());
}
