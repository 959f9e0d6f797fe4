use std::collections::BTreeMap;

use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{Experiment, OutsideModel, StudyRequest, split_files};
use tfc_workbench::files::RankedLists;
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::splits::Protocol;

use crate::{compare_by, means, run, settings, tastes, try_run};

const HEADER: &str = "split,user,tag,rank,image";

pub fn popular_under(protocol: Protocol) -> StudyRequest {
    compare_by(crate::under(protocol), &["popular"])
}

pub fn exported(collection: &Collection, request: &StudyRequest) -> BTreeMap<String, String> {
    let (store, collection) = (Store::default(), Keyed::by_content(collection.clone()));
    (1..=request.split_count())
        .flat_map(|number| split_files(&store, &collection, &[], request, number).unwrap())
        .collect()
}

/// Computes the lists of the most-popular model from the exported files alone. Tied images share a rank.
pub fn popular_rows(collection: &Collection, request: &StudyRequest) -> Vec<String> {
    let files = exported(collection, request);
    let mut rows = Vec::new();
    for split in 1..=request.split_count() {
        let table = |name: &str| {
            files[&format!("{split}/{name}.csv")]
                .lines()
                .skip(1)
                .map(|line| line.split(',').collect::<Vec<_>>())
        };
        let mut queries: Vec<_> = table("test").collect();
        queries.dedup_by_key(|query| query[0]);
        for query in queries {
            for image in table("candidates") {
                let mut users: Vec<&str> =
                    table("train").filter(|row| row[2] == image[0]).map(|row| row[0]).collect();
                users.dedup();
                rows.push(format!("{split},{},{},{},{}", query[0], query[1], 100 - users.len(), image[0]));
            }
        }
    }
    rows
}

pub fn with_lists(request: &StudyRequest, name: &str, header: &str, rows: &[String]) -> StudyRequest {
    let lists = RankedLists::read("mine.csv", format!("{header}\n{}", rows.join("\n")).as_bytes()).unwrap();
    let mut request = request.clone();
    let Experiment::Compare { outside, scoring, .. } = &mut request.experiment else { panic!("{request:?}") };
    *outside = vec![OutsideModel::new(name, "mine.csv", scoring.protocols[0], lists)];
    request
}

#[test]
fn a_model_run_on_the_exported_splits_gets_the_same_figures_as_the_built_in_one() {
    for protocol in Protocol::ALL {
        let (request, data) = (popular_under(protocol), crate::data_for(protocol));
        let report = run(&data, &with_lists(&request, "mine", HEADER, &popular_rows(&data, &request)));
        for metric in ["recall", "ndcg", "mrr"] {
            assert_eq!(
                means(&report.data, &["mine", metric]),
                means(&report.data, &["popular", metric]),
                "{protocol}"
            );
        }
        assert!(
            means(&report.data, &["mine", "recall", "20"])[0] > 0.0
                && report.data.notes.iter().all(|note| !note.contains("mine"))
        );
    }
}

#[test]
fn an_outside_model_is_tested_against_every_other() {
    let alone = popular_under(Protocol::NewImages);
    let rows = popular_rows(&tastes(), &alone);
    let tables = |models: &[&str], name: &str| {
        let request = compare_by(crate::under(Protocol::NewImages), models);
        let report = run(&tastes(), &with_lists(&request, "mine", HEADER, &rows));
        report.panels.into_iter().find(|panel| panel.name == name)
    };
    assert!(tables(&["popular"], "tests-1").is_none());
    let mine = tables(&["tag-popular", "popular"], "tests-1").unwrap().table;
    let built_in = tables(&["tag-popular", "popular"], "tests").unwrap().table;
    assert_eq!(mine.rows[0][2..8], built_in.rows[0][2..8]);
    assert!(
        mine.rows
            .iter()
            .map(|row| [0, 1, 7].map(|column| row[column].shown()))
            .eq([["mine", "Tag search", "worse"], ["mine", "Most popular", "no significant difference"]])
    );
}

#[test]
fn missing_queries_are_misses_and_unknown_images_are_named() {
    let request = popular_under(Protocol::NewImages);
    let whole = popular_rows(&tastes(), &request);
    let mut rows: Vec<String> = whole.iter().filter(|row| !row.contains(",u0")).cloned().collect();
    rows.push(rows[0].rsplitn(3, ',').last().unwrap().to_owned() + ",1,stranger.png");
    let report = run(&tastes(), &with_lists(&request, "mine", HEADER, &rows));
    let notes = report.notes.join(" ");
    assert!(notes.contains("10 of 23 queries have no list") && notes.contains("\"stranger.png\""), "{notes}");
    let recall = |model| means(&report.data, &[model, "recall", "20"])[0];
    assert!(recall("mine") < recall("popular"));
}

#[test]
fn lists_for_something_else_are_refused() {
    let request = popular_under(Protocol::NewImages);
    let rows = popular_rows(&tastes(), &request);
    let changed = |change: &dyn Fn(&String) -> String| rows.iter().map(change).collect::<Vec<_>>();
    let with = |request: &StudyRequest| with_lists(request, "mine", HEADER, &rows);
    let manifest = |request| {
        serde_json::from_str::<serde_json::Value>(&exported(&tastes(), request)["splits.json"]).unwrap()
    };
    let stamped = |request| {
        let id = manifest(request)["id"].as_str().unwrap().to_owned();
        with_lists(
            &popular_under(Protocol::NewImages),
            "mine",
            &format!("{HEADER},id"),
            &changed(&|row| format!("{row},{id}")),
        )
    };
    assert!(try_run(&tastes(), &stamped(&request)).is_ok());
    let paper = popular_under(Protocol::Paper);
    let mut under_paper = with(&request);
    if let Experiment::Compare { scoring, .. } = &mut under_paper.experiment {
        *scoring = crate::under(Protocol::Paper);
    }
    let cases = [
        (
            with(&StudyRequest { settings: settings(&[("seed", "1")]), ..request.clone() }),
            "made for other splits",
        ),
        (with(&StudyRequest { repeats: 3, ..request.clone() }), "Set repeats to 2"),
        (under_paper, "only for the protocol new-images"),
        (with_lists(&request, "mine", HEADER, &changed(&|row| format!("{row}x"))), "made for other data"),
        (with_lists(&request, "ease", HEADER, &rows), "a name of its own"),
        (stamped(&paper), "made for the splits"),
    ];
    for (request, cause) in cases {
        let message = try_run(&tastes(), &request).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn padding_and_a_missing_tag_column_change_no_figure() {
    let request = popular_under(Protocol::NewImages);
    let rows = popular_rows(&tastes(), &request);
    let recall = |header: &str, rows: &[String]| {
        means(&run(&tastes(), &with_lists(&request, "mine", header, rows)).data, &["mine", "recall"])
    };
    let expected = recall(HEADER, &rows);
    assert_eq!(recall("split,user,ignored,rank,image", &rows), expected);
    for filler in ["-1", "", "0"] {
        let padded = (rows.iter().zip(200..)).flat_map(|(row, rank)| {
            let filled = |rank: u32| format!("{},{rank},{filler}", row.rsplitn(3, ',').last().unwrap());
            [row.clone(), filled(2 * rank), filled(2 * rank + 1)]
        });
        assert_eq!(recall(HEADER, &padded.collect::<Vec<_>>()), expected, "{filler}");
    }
}

#[test]
fn ids_that_became_floats_find_their_users_and_images() {
    let mut numbered = tastes();
    numbered.users = (0..numbered.users.len()).map(|user| format!("{user:03}")).collect();
    numbered.images.iter_mut().zip(1..).for_each(|(image, id)| image.name = format!("{id}"));
    let request = popular_under(Protocol::NewImages);
    let as_floats = |row: &String| {
        let [split, user, tag, rank, image] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        format!("{split},{}.0,{tag},{rank},{image}.0", user.parse::<u32>().unwrap())
    };
    let rows: Vec<String> = popular_rows(&numbered, &request).iter().map(as_floats).collect();
    let data = run(&numbered, &with_lists(&request, "mine", HEADER, &rows)).data;
    assert_eq!(means(&data, &["mine", "recall"]), means(&data, &["popular", "recall"]));
}
