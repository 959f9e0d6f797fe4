use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{
    Conclusion, Entry, Experiment, Metric, Quantity, Report, Scoring, Study, StudyRequest, SweepMeasure,
    Verdict, suggested_values,
};
use tfc_workbench::parameters::{Domain, Parameters};
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::random::Random;
use tfc_workbench::recommenders::Model;
use tfc_workbench::reports::Format;
use tfc_workbench::session::runner;
use tfc_workbench::splits::Protocol;

use crate::{
    axis, compare, compare_by, means, named, request, run, settings, strings, tastes, try_run, under,
};

/// The collection without pictures, classes or experts.
fn bare() -> Collection {
    let mut collection = tastes();
    collection.images.iter_mut().for_each(|image| (image.picture, image.class) = (None, None));
    collection.rows.iter_mut().for_each(|row| row.expert = false);
    Collection { cedd: Keyed::default(), ..collection }
}

fn sweep(parameter: &str, values: &[&str], measure: SweepMeasure) -> StudyRequest {
    request(Experiment::Sweep { models: strings(&["tfc"]), axis: axis(parameter, values), measure })
}

fn verdicts(report: &Report, statement: &str) -> Vec<Verdict> {
    let claim = report.claims.iter().find(|claim| claim.statement == statement).unwrap();
    claim.findings.iter().map(|finding| finding.verdict).collect()
}

#[test]
fn every_experiment_fills_its_tables_and_charts() {
    for experiment in Experiment::all() {
        let name = experiment.describe().name;
        let report = run(&tastes(), &StudyRequest { repeats: 1, ..request(experiment) });
        assert_eq!(report.refusals, [""; 0], "{name}");
        assert!(!report.data.rows.is_empty() && !report.panels.is_empty(), "{name}");
        for panel in &report.panels {
            let is_full =
                |row: &Vec<Entry>| row.len() == panel.table.header.len() && !row.contains(&Entry::Blank);
            assert!(panel.table.rows.iter().all(is_full), "{name}: {:?}", panel.table);
            for chart in &panel.charts {
                assert!(
                    chart
                        .series
                        .iter()
                        .all(|series| chart.points.iter().any(|point| point.series == *series))
                );
                assert!(chart.points.iter().all(|point| point.low <= point.mean && point.mean <= point.high));
            }
        }
    }
}

#[test]
fn workers_give_partial_results_and_then_the_same_report_as_the_command_line() {
    let (request, collection) =
        (compare(&["tfc", "tf", "tfc-full", "tf-feedback"]), Keyed::by_content(tastes()));
    let (store, worker) = (Store::deferring(1 << 30), runner(Store::default()));
    let mut rows = Vec::new();
    let mut aggregates = Default::default();
    let last = loop {
        let study = Study::resume(&store, &collection, &[], &request, std::mem::take(&mut aggregates));
        let report = study.and_then(|mut study| {
            study.advance()?;
            aggregates = study.aggregates;
            Ok(study.report)
        });
        rows.extend(report.as_ref().map(|report| report.data.rows.len()));
        let Some(ticket) = store.take_tickets().into_iter().next() else { break report.unwrap() };
        let result = worker.run(ticket.kind, ticket.encoded(&worker.held()), &[]).unwrap();
        store.deliver(&ticket, &result, Default::default());
    };
    assert_eq!(rows.len(), 17, "once with nothing, and once after each trial");
    assert!(rows[0] == 0 && rows[1] > 0 && rows[1] < last.data.rows.len());
    assert_eq!(last, run(&collection, &request));
}

#[test]
fn a_sweep_gives_what_separate_runs_give() {
    let swept =
        run(&tastes(), &sweep("image_rank", &["2", "9"], SweepMeasure::Metric(Scoring::default()))).data;
    for value in ["2", "9"] {
        let alone = run(
            &tastes(),
            &StudyRequest { settings: settings(&[("image_rank", value)]), ..compare(&["tfc"]) },
        );
        assert_eq!(means(&swept, &[value]), means(&alone.data, &["recall", "10"]));
    }
    assert_ne!(means(&swept, &["2"]), means(&swept, &["9"]));
}

#[test]
fn every_option_has_a_label() {
    for declared in Parameters::declarations() {
        let options = if let Domain::Choice { options } = declared.domain { options.len() } else { 0 };
        assert_eq!(declared.option_labels.len(), options, "{}", declared.name);
    }
}

#[test]
fn every_suggested_value_is_allowed() {
    for declared in Parameters::declarations() {
        let values = suggested_values(&declared, &tastes());
        assert!(values.len() > 1, "{}", declared.name);
        Parameters::new(values.iter().map(|value| (declared.name, value.as_str()))).unwrap();
    }
}

#[test]
fn counts_are_those_of_the_propagated_tensor() {
    let (store, parameters) =
        (Store::default(), Model::named("tf-threshold").unwrap().parameters(&[]).unwrap());
    let pipeline = Pipeline::new(&store, &Keyed::by_content(tastes()), &[], parameters).unwrap();
    let copies = pipeline.propagated().unwrap().stored() - pipeline.dataset.triplets.len();
    assert!(copies > 0);
    assert_eq!(means(&run(&tastes(), &named("table-5")).data, &["0.5"]), [copies as f64]);
}

#[test]
fn a_timed_fit_does_not_use_the_shared_cache() {
    let collection = Keyed::by_content(tastes());
    let finished = |experiment| {
        let (store, request) = (Store::default(), named(experiment));
        let mut study = Study::plan(&store, &collection, &[], &request).unwrap();
        let before = store.held_bytes();
        study.advance().unwrap();
        (study.report, store.held_bytes() - before)
    };
    let (timings, cached) = finished("figure-9");
    assert_eq!(timings.data.rows.len(), 3 * 4, "three models, with three stages and their sum");
    assert!(cached < 1000, "nine outcomes take {cached} bytes");
    assert!(finished("compare").1 > 10_000);
}

#[test]
fn a_and_b_differ_only_if_their_parameters_do() {
    let outcome = |pinned: &[(&str, &str)]| {
        let report = run(
            &tastes(),
            &request(Experiment::Ab {
                pinned_model: "tfc".into(),
                pinned_settings: settings(pinned),
                model: "tfc".into(),
                scoring: Scoring::default(),
            }),
        );
        assert!(report.data.csv().contains(&report.notes[0]));
        (means(&report.data, &["A"]) == means(&report.data, &["B"]), report.notes.join(" "))
    };
    let expected = |a: &str, difference: &str| format!("A is TFC{a}. B is TFC. A and B {difference}.");
    assert_eq!(outcome(&[]), (true, expected("", "do not differ in any parameter that they use")));
    assert_eq!(
        outcome(&[("alpha", "0.1")]),
        (true, expected("", "do not differ in any parameter that they use"))
    );
    assert_eq!(
        outcome(&[("user_rank", "1")]),
        (false, expected(", user_rank=1", "differ in user_rank (1 in A, 60% in B)"))
    );
    // With 18 tags, the default of 35 topics comes to 2.
    assert_eq!(
        outcome(&[("topics", "35")]),
        (false, expected(", topics=35", "differ in topics (35 in A, 2 by default in B)"))
    );
}

#[test]
fn every_export_names_an_overridden_model_and_the_settings() {
    let given =
        settings(&[("clustering", "kmeans"), ("user_rank", "3"), ("image_rank", "60%"), ("plsa_alpha", "1")]);
    let report = run(&tastes(), &StudyRequest { settings: given, ..compare(&["tfc", "tf"]) });
    let caveat = "The settings make this a test of TF but with clustering=kmeans.";
    assert_eq!(report.notes, [caveat, "Settings: user_rank=3."]);
    assert!(report.data.csv().lines().skip(1).all(|line| line.ends_with(caveat)));
    let table = &report.panels[0].table;
    assert_eq!(
        table.shown().iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["TFC", "TF but with clustering=kmeans"]
    );
    for export in [table.csv(), table.markdown(), report.panels[0].export(Format::Latex).replace(r"\_", "_")]
    {
        assert!(export.contains(&report.notes.join(" ")), "{export}");
    }
}

#[test]
fn an_unfinished_run_says_so_and_keeps_the_trials_that_a_change_does_not_affect() {
    let (store, collection) = (Store::deferring(1 << 30), Keyed::by_content(tastes()));
    let mut request = StudyRequest { repeats: 3, ..compare_by(under(Protocol::Paper), &["tfc", "plsa"]) };
    // Cleaning, and then the first split of each model.
    for _ in 0..3 {
        _ = Study::plan(&store, &collection, &[], &request).and_then(|mut study| study.advance());
        let ticket = store.take_tickets().remove(0);
        let result = runner(Store::default()).run(ticket.kind, ticket.encoded(&[]), &[]).unwrap();
        store.deliver(&ticket, &result, Default::default());
    }
    let latex = |request: &StudyRequest| {
        Study::plan(&store, &collection, &[], request).unwrap().report.panels[0].export(Format::Latex)
    };
    assert!(
        latex(&request).contains("over the 1 of 3 splits that have finished")
            && latex(&request).contains("2 of 6 trials")
    );
    request.settings = settings(&[("plsa_aspects", "5")]);
    assert!(latex(&request).contains("Unfinished: 1 of 6 trials have finished."));
}

#[test]
fn every_export_says_when_step_3_is_approximate() {
    // One connected block of more images, and more fibres, than the dense solver takes.
    let mut random = Random::new(0, "large");
    let row =
        |at: usize| (format!("u{}", at / 3 % 8), format!("t{}", at / 24), format!("i{}", random.below(4400)));
    let collection = Collection::from_triplets((0..24_000).map(row));
    let given = settings(&[("topic_rank", "100%")]);
    let request = StudyRequest { repeats: 1, settings: given, ..compare_by(under(Protocol::Paper), &["tf"]) };
    let report = run(&collection, &request);
    let table = &report.panels[0].table;
    for export in [
        report.notes.join(" "),
        report.data.csv(),
        table.csv(),
        table.markdown(),
        report.panels[0].export(Format::Latex),
    ] {
        assert!(export.contains("TF: Step 3 is approximate at this size."), "{export}");
    }
}

#[test]
fn a_verdict_matches_the_comparison_of_its_two_models() {
    let claims = run(&tastes(), &StudyRequest { repeats: 6, simulated: true, ..named("claims") });
    let mut seen = std::collections::BTreeSet::new();
    // The paper's claims, with the model that it says wins and the one that loses.
    for (statement, winner, loser) in [
        ("Feedback helps TF", "tf-feedback", "tf"),
        ("Feedback helps TFC", "tfc-full", "tfc-tripartite"),
        ("Thresholds hurt", "tf", "tf-threshold"),
        ("Tripartite clustering helps", "tfc-tripartite", "tf"),
        ("K-means clustering helps", "tfc-kmeans", "tf"),
        ("Tripartite beats k-means", "tfc-tripartite", "tfc-kmeans"),
    ] {
        let compared = run(&tastes(), &StudyRequest { repeats: 6, ..compare(&[loser, winner]) });
        let verdict = |row: &Vec<Entry>| match row[7] {
            Entry::Conclusion(Conclusion::Better) => Verdict::Holds,
            Entry::Conclusion(Conclusion::Worse) => Verdict::Fails,
            _ => Verdict::Undecided,
        };
        let expected: Vec<Verdict> = compared.panels[1].table.rows.iter().map(verdict).collect();
        assert_eq!(verdicts(&claims, statement)[..2], expected, "{statement}");
        seen.extend(expected.iter().map(Verdict::to_string));
    }
    assert!(seen.contains("holds") && seen.contains("fails"), "{seen:?}");
    assert!(claims.data.rows[0][3].shown().ends_with("(simulated)"));
}

#[test]
fn an_experiment_says_what_the_data_lacks() {
    let claims = run(&bare(), &named("claims"));
    for statement in ["Feedback helps TF", "Thresholds hurt", "Experts help"] {
        assert_eq!(verdicts(&claims, statement), [Verdict::Untestable; 4]);
    }
    assert!(!verdicts(&claims, "Tripartite beats k-means").contains(&Verdict::Untestable));
    let refusal = |request: StudyRequest| try_run(&bare(), &request).unwrap_err().to_string();
    assert!(refusal(named("table-6")).contains("no pictures"));
    assert!(refusal(sweep("topics", &[], SweepMeasure::Quantity(Quantity::Purity))).contains("no classes"));
    let lone = run(&Collection::from_triplets([("a", "t", "1"), ("b", "t", "2")]), &compare(&["tfc"]));
    assert!(lone.data.rows.is_empty() && lone.refusals[0].contains("No user has enough rows"));
}

#[test]
fn suggested_tags_beat_chance() {
    // There are 18 tags, and 6 to a class.
    let recall = means(
        &run(
            &tastes(),
            &request(Experiment::Suggest {
                models: strings(&["tfc", "folkrank", "tag-popular", "popular"]),
                metric: Metric::Recall,
                top: 6,
            }),
        )
        .data,
        &["tags", "recall", "6"],
    );
    assert!(recall.len() == 4 && recall[..2].iter().all(|&recall| recall > 0.5), "{recall:?}");
}

#[test]
fn at_full_ranks_tf_finds_nothing_that_was_held_out() {
    let report = run(&tastes(), &named("figure-5"));
    assert_eq!(means(&report.data, &["5a", "100%"]), [0.0, 0.0]);
    assert!(means(&report.data, &["5a", "20%"]).iter().all(|&recall| recall > 0.1));
    assert!(report.notes.iter().all(|note| !note.contains("not in the training set")), "{:?}", report.notes);
}
