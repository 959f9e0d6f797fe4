//! The shared features, times and ranked lists that were once misread or refused.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tfc_workbench::files::open_path;

use crate::common::shared_data;
use crate::support::tfc;

/// Returns the recall, rounded to two decimal places.
fn recall(output: &str, model: &str, top: u32) -> String {
    let start = format!("{model},new-images,recall,{top},");
    let row = output.lines().find_map(|line| line.strip_prefix(&start)).unwrap_or_else(|| panic!("{output}"));
    format!("{:.2}", row.split(',').next().unwrap().parse::<f64>().unwrap())
}

fn check_features(name: &str, input: &Path) {
    let report = tfc(input, "recommend . --user u14 --model popular").stderr;
    if name == "features-npy" {
        return assert!(report.contains("Warning: Arrays that were not read") && report.contains("np.savez"));
    }
    assert!(report.contains("30 × 6") && !report.contains("unknown images"), "{name}: {report}");
    let collection = open_path(input).unwrap();
    assert_eq!(collection.own.rows().len(), collection.images.len(), "{name}");
    let Ok(text) = fs::read_to_string(input.join("features.csv")) else { return };
    for line in text.lines().skip(1) {
        let mut cells = line.split(',').skip(usize::from(name.contains("pandas-index")));
        let row = collection.own.of(cells.next().unwrap()).unwrap();
        let numbers: Vec<f32> =
            cells.filter_map(|cell| cell.trim_matches(['"', '[', ']', ' ']).parse().ok()).collect();
        assert!(numbers.windows(6).any(|numbers| numbers == row), "{name}: {line}");
    }
}

fn check_lists(name: &str, input: &Path) {
    let command = "evaluate tags.csv --protocol new-images --repeats 1 --model tf --ranking mine=lists.csv";
    let output = tfc(input, command).stdout;
    let found = |model| [1, 10].map(|top| recall(&output, model, top));
    match name {
        "lists-two-algorithms" => {
            assert_eq!([found("mine ALS"), found("mine Popular")], [["0.75", "1.00"], ["0.00"; 2]])
        }
        "lists-float-ids" | "lists-padded" => assert_eq!(found("mine")[0], "0.83", "{name}"),
        _ => assert_eq!(found("mine"), ["0.75", "1.00"], "{name}"),
    }
    assert_eq!(output.contains("Rank 1 has the lowest score"), name == "lists-rank-against-score");
    assert!(!output.contains("unknown images"), "{name}");
}

/// Returns the report, the training rows and the queries.
fn split_by_time(input: &Path) -> (String, [BTreeSet<String>; 2]) {
    let out = tempfile::tempdir().unwrap();
    fs::copy(input.join("tags.csv"), out.path().join("tags.csv")).unwrap();
    let report = tfc(out.path(), "split tags.csv --protocol time --repeats 1 --out .").stderr;
    let rows = |name| {
        fs::read_to_string(out.path().join(name))
            .unwrap_or_default()
            .lines()
            .skip(1)
            .map(String::from)
            .collect()
    };
    (report, ["1/train.csv", "1/test.csv"].map(rows))
}

fn check_times(name: &str, input: &Path, expected: &[BTreeSet<String>; 2]) {
    let (report, found) = split_by_time(input);
    match name {
        "time-excel-rounded" => assert!(report.contains("rounded their time (135)") && found[0].is_empty()),
        "time-some-empty" => {
            let text = fs::read_to_string(input.join("tags.csv")).unwrap();
            let untimed: Vec<&str> = text.lines().filter_map(|line| line.strip_suffix(',')).collect();
            assert!(report.contains(&format!("their time is empty ({})", untimed.len())), "{report}");
            assert!(
                !found[1].is_empty()
                    && untimed.iter().all(|row| found.iter().all(|rows| !rows.contains(*row)))
            );
        }
        _ => assert_eq!(&found, expected, "{name}: {report}"),
    }
}

#[test]
fn every_case_gives_its_right_result() {
    let Some(cases) = shared_data("input-cases") else { return };
    let (_, by_time) = split_by_time(&cases.join("time-other-heading/input"));
    assert_eq!([by_time[0].len(), by_time[1].len()], [108, 15]);
    let mut checked = 0;
    for case in fs::read_dir(cases).unwrap().map(Result::unwrap) {
        let (name, input) = (case.file_name().into_string().unwrap(), case.path().join("input"));
        match name.split('-').next() {
            Some("features") => check_features(&name, &input),
            Some("lists") => check_lists(&name, &input),
            Some("time") => check_times(&name, &input, &by_time),
            _ => continue,
        }
        checked += 1;
    }
    assert!(checked >= 26, "only {checked} cases were found");
}
