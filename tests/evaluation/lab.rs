//! The lab's answers to the page.

use serde_json::{Value, json};
use tfc_workbench::collection::Edit;
use tfc_workbench::evaluation::{
    Experiment, Scoring, Study, StudyRequest, protocol_of_splits, without_refused_lists,
};
use tfc_workbench::files::export::write_tags;
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::recommenders::MODELS;
use tfc_workbench::reports::{EditsFile, Format, HtmlReport, Record};
use tfc_workbench::session::Session;
use tfc_workbench::splits::Protocol;

use crate::command::{shell_in, tags_alone};
use crate::outside::{exported, popular_rows, popular_under, with_lists};
use crate::{axis, compare, compare_by, named, request, run, tastes, try_run, under};

const HEADER: &str = "split,user,tag,rank,image";

fn ask(kind: &str, details: Value) -> Value {
    let question = json!({ "kind": kind, "details": details });
    let inquiry = json!({ "model": "tfc", "settings": [], "edits": [], "question": question });
    let mut session = Session::new(Keyed::by_content(tastes()), Store::default());
    let reply = json!(session.ask(serde_json::from_value(inquiry).unwrap()));
    assert!(reply["answer"].is_object(), "{reply}");
    reply["answer"]["value"].clone()
}

fn grid(model: &str, [first, second]: [&str; 2], protocol: Protocol) -> Experiment {
    Experiment::Grid {
        model: model.into(),
        axes: [axis(first, &[]), axis(second, &[])],
        scoring: under(protocol),
    }
}

fn axes(experiment: &Experiment, chosen: [bool; 2]) -> Value {
    ask("axes", json!({ "experiment": experiment, "chosen": chosen }))
}

fn folder_with_tags() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_tags(std::fs::File::create(folder.path().join("tags.csv")).unwrap(), &tags_alone()).unwrap();
    folder
}

fn record(request: &StudyRequest, edits: &[Edit]) -> Record {
    let (store, collection) = (Store::default(), Keyed::by_content(tags_alone()));
    let mut study = Study::plan(&store, &collection, edits, request).unwrap();
    study.run_in_parallel(|| {}).unwrap();
    Record::new(&study, &["tags.csv".into()], collection.fingerprint()).unwrap()
}

#[test]
fn every_models_grid_opens_on_two_parameters_that_it_reads_and_never_on_the_seed() {
    let (store, collection) = (Store::default(), Keyed::by_content(tastes()));
    let answer = |model| axes(&grid(model, ["topics", "user_rank"], Protocol::Paper), [false; 2]);
    for model in MODELS {
        let answer = answer(model.name);
        assert!(!answer.to_string().contains("seed"), "{answer}");
        let parameters = [0, 1].map(|index| answer["parameters"][index].as_str().unwrap());
        let request = request(grid(model.name, parameters, Protocol::Paper));
        assert_eq!(
            Study::plan(&store, &collection, &[], &request).err().map(|error| error.to_string()),
            None
        );
    }
    assert_eq!(answer("tfc")["parameters"], json!(["topics", "user_rank"]));
    assert_eq!(answer("plsa")["parameters"], json!(["plsa_alpha", "plsa_aspects"]));
    let chosen = axes(&grid("plsa", ["topics", "plsa_alpha"], Protocol::Paper), [false, true]);
    assert_eq!(chosen["parameters"], json!(["plsa_aspects", "plsa_alpha"]));
}

#[test]
fn given_is_offered_only_under_cold_users() {
    for protocol in Protocol::ALL {
        let answer = axes(&grid("ease", ["topics", "user_rank"], protocol), [false; 2]);
        let is_offered = answer["offered"].as_array().unwrap().contains(&json!("given"));
        assert_eq!(is_offered, protocol == Protocol::ColdUsers);
    }
}

#[test]
fn a_grid_offers_no_best_seed_and_its_exports_name_the_model_and_the_metric() {
    let axes = [axis("seed", &["1", "2"]), axis("plsa_aspects", &["3"])];
    let request = request(Experiment::Grid { model: "plsa".into(), axes, scoring: under(Protocol::Paper) });
    let view = ask("lab", json!({ "request": request, "run": true, "data": [] }));
    assert_eq!(view["best_settings"][0]["settings"], json!([["plsa_aspects", "3"]]));
    for panel in run(&tastes(), &request).panels {
        assert!(panel.export(Format::Csv).contains("Recall@10 of PLSA"));
    }
}

#[test]
fn the_id_of_a_file_of_lists_gives_their_protocol() {
    let (store, collection) = (Store::default(), Keyed::by_content(tastes()));
    let shown = popular_under(Protocol::NewImages);
    let found = |id: &str| protocol_of_splits(&store, &collection, &[], &shown, id).unwrap();
    assert_eq!(found("s0"), None);
    for protocol in Protocol::ALL.into_iter().filter(|&protocol| protocol != Protocol::Given) {
        let made = popular_under(protocol);
        let manifest: Value = serde_json::from_str(&exported(&tastes(), &made)["splits.json"]).unwrap();
        let id = manifest["id"].as_str().unwrap();
        assert_eq!(found(id), Some(protocol));
        if protocol == Protocol::Paper {
            let rows: Vec<_> =
                popular_rows(&tastes(), &made).iter().map(|row| format!("{row},{id}")).collect();
            let refusal = try_run(&tastes(), &with_lists(&shown, "mine", &format!("{HEADER},id"), &rows));
            assert!(
                refusal.unwrap_err().to_string().contains("the protocol paper. Test them under that one.")
            );
        }
    }
}

#[test]
fn a_refused_file_of_lists_is_left_out_and_the_others_stay() {
    let alone = popular_under(Protocol::NewImages);
    let rows = popular_rows(&tastes(), &alone);
    let good = with_lists(&alone, "good", HEADER, &rows);
    let mut both =
        with_lists(&alone, "bad", HEADER, &Vec::from_iter(rows.iter().map(|row| format!("{row}x"))));
    if let Experiment::Compare { outside, .. } = &mut both.experiment {
        outside.extend_from_slice(good.experiment.outside());
    }
    let (kept, refusals) =
        without_refused_lists(&Store::default(), &Keyed::by_content(tastes()), &[], &both).unwrap();
    assert_eq!(kept, good);
    assert!(matches!(&refusals[..], [only] if only.starts_with("bad: Its lists were made for other data")));
}

#[test]
fn many_edits_go_in_a_file_that_the_command_names_and_the_report_holds() {
    let add = |number: usize| Edit::Add {
        user: format!("typist {}", number % 50),
        tag: format!("tag{}", number % 41),
        image: format!("0-{:02}", number % 12),
    };
    let edits: Vec<Edit> = (0..2000).map(add).collect();
    let record = record(&compare(&["popular"]), &edits);
    assert!(record.command.len() < 100, "{}", record.command);
    let EditsFile { name, text } = EditsFile::named_in(&record.command, &edits).unwrap();
    let folder = folder_with_tags();
    assert!(shell_in(folder.path(), &record.command).unwrap_err().contains(&name));
    std::fs::write(folder.path().join(&name), text).unwrap();
    assert_eq!(shell_in(folder.path(), &record.command), Ok(record.report.data.csv()));
    let html = HtmlReport { records: vec![record], ..HtmlReport::default() }.to_html();
    assert!(html.contains(&format!(r#"<a download="{name}" href="data:application/json,%5B"#)));
    assert!(compare(&["popular"]).command(&[], &edits[..2]).contains("--edits '[{"));
}

#[test]
fn a_title_names_the_options_that_differ_from_the_defaults() {
    let request = compare_by(Scoring { top: 5, ..Scoring::default() }, &["popular"]);
    assert_eq!(record(&request, &[]).title, "Compare models · Most popular · top 5, 2 repeats");
}

#[test]
fn suggesting_tags_takes_only_the_models_that_can() {
    let folder = folder_with_tags();
    let evaluate = |model| {
        shell_in(
            folder.path(),
            &format!("tfc evaluate tags.csv --experiment suggest --repeats 1 --model {model}"),
        )
    };
    let output = evaluate("all").unwrap();
    for model in MODELS {
        assert_eq!(output.contains(&format!("\n{},", model.name)), model.suggests, "{}", model.name);
        assert_eq!(named("suggest").experiment.accepts(model), model.suggests);
    }
    assert!(evaluate("ease").unwrap_err().contains("cannot test ease"));
}

#[test]
fn a_check_of_timings_alone_says_that_nothing_was_checked() {
    let line =
        "tfc evaluate tags.csv --experiment figure-9 --report r.html && tfc rerun r.html tags.csv 2>&1";
    let output = shell_in(folder_with_tags().path(), line).unwrap();
    assert!(output.contains("Nothing was checked") && !output.contains("All 0"), "{output}");
}
