//! The records that version 0.2.0 stored. Reports, project files and the browser all hold the same JSON.

use serde_json::{Value, json};
use tfc_workbench::evaluation::{Conclusion, Entry, Experiment, Quantity, SweepMeasure};
use tfc_workbench::reports::{HtmlReport, Record};

use crate::{named, settings};

pub const OLD_REPORT: &str = include_str!("../fixtures/report-0.2.0.html");

fn old_records() -> Vec<Value> {
    let json = OLD_REPORT.split(r#"id="tfc-records">"#).nth(1).unwrap().split('<').next().unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(json).unwrap()["records"].take()).unwrap()
}

fn read(record: &Value) -> Record {
    Record::from_json(&record.to_string()).unwrap()
}

#[test]
fn every_experiment_of_an_old_record_becomes_its_typed_equivalent() {
    let mut record = old_records().remove(0);
    for experiment in Experiment::all() {
        let name = experiment.describe().name;
        record["request"] = json!({
            "experiment": name, "models": [], "rankings": [], "protocols": [], "repeats": 2, "top": 10,
            "measure": "recall", "parameter": "topics", "values": [], "second": "user_rank", "second_values": [],
            "pinned": [], "settings": [], "simulated": false,
        });
        assert_eq!(read(&record).request, named(name));
        assert_eq!(json!(experiment)["name"], name);
    }
}

#[test]
fn an_old_record_keeps_its_options() {
    let experiments: Vec<Experiment> =
        old_records().iter().map(|record| read(record).request.experiment).collect();
    assert_eq!(experiments[0].models(), ["tf", "popular"]);
    assert_eq!(experiments[0].outside()[0].file, "mine.csv");
    assert_eq!(experiments[1].protocols()[0].to_string(), "new-images");
    assert_eq!(experiments[2].axes()[1].values, ["1", "2"]);
    assert!(matches!(
        experiments[3],
        Experiment::Sweep { measure: SweepMeasure::Quantity(Quantity::Silhouette), .. }
    ));
    let Experiment::Ab { pinned_model, pinned_settings, .. } = &experiments[5] else {
        panic!("{experiments:?}")
    };
    assert_eq!((pinned_model.as_str(), pinned_settings), ("popular", &settings(&[("given", "1")])));
}

#[test]
fn an_old_record_shows_the_cells_that_its_report_showed_and_can_be_stored_again() {
    let retitled = OLD_REPORT.replace("TFC (feedback, k-means)", "TFC").replace("Most tagged", "Tag search");
    for old in old_records() {
        let record = read(&old);
        assert_eq!(Record::from_json(&record.to_json()).unwrap(), record);
        for cell in record.report.panels.iter().flat_map(|panel| panel.table.shown()).flatten() {
            let html = format!(">{}</td>", tfc_workbench::reports::text::html(&cell));
            assert!(retitled.contains(&html), "{cell}");
        }
    }
    let best = &read(&old_records()[2]).report.panels[1].table.rows[0];
    assert_eq!(best.last(), Some(&Entry::Conclusion(Conclusion::Better)));
}

#[test]
fn a_former_title_is_replaced_unless_an_outside_model_has_it_as_its_name() {
    let mut record = json!(read(&old_records()[0]));
    record["report"]["notes"] = json!(["A is TFC (no spreading, k-means).", "Most tagged"]);
    assert_eq!(read(&record).report.notes, ["A is TFC without step 1.", "Tag search"]);
    record["request"]["experiment"]["outside"][0]["name"] = json!("Most tagged");
    assert_eq!(read(&record).report.notes[1], "Most tagged");
}

#[test]
fn the_rendering_of_a_report_changes_only_with_its_layout_number() {
    let html = HtmlReport::read("r.html", OLD_REPORT.as_bytes()).unwrap().0.to_html();
    let (visible, embedded) = html.split_once("<script").unwrap();
    let advice = "Raise LAYOUT in src/reports/html.rs, so that existing reports do not count as edited, and update this test.";
    assert!(embedded.contains(r#""layout":5,"#), "{advice}");
    assert_eq!(
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(visible.as_bytes())),
        "5adb111cb839c5aa",
        "{advice}"
    );
}
