use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{
    EXPERIMENTS, Entry, Measure, Quantity, Report, Study, StudyRequest, Verdict, suggested_values,
};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::recommenders::Model;
use tfc_workbench::views::run_job;

use crate::{means, request, run, settings, tastes, try_run};

fn bare() -> Collection {
    let mut collection = tastes();
    collection.images.iter_mut().for_each(|image| (image.picture, image.class) = (None, None));
    collection.rows.iter_mut().for_each(|row| row.expert = false);
    collection
}

fn verdicts(report: &Report, statement: &str) -> Vec<Verdict> {
    let claim = report.claims.iter().find(|claim| claim.statement == statement).unwrap();
    claim.findings.iter().map(|finding| finding.verdict).collect()
}

#[test]
fn every_experiment_fills_its_tables_and_charts() {
    for experiment in EXPERIMENTS {
        let report = run(&tastes(), &StudyRequest { repeats: 1, ..request(experiment.name, &[]) });
        assert_eq!(report.refusals, [""; 0], "{}", experiment.name);
        assert!(!report.data.rows.is_empty() && !report.panels.is_empty(), "{}", experiment.name);
        for panel in &report.panels {
            let is_full =
                |row: &Vec<Entry>| row.len() == panel.table.header.len() && !row.contains(&Entry::Blank);
            assert!(panel.table.rows.iter().all(is_full), "{}: {:?}", experiment.name, panel.table);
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
fn workers_give_partial_results_and_end_where_the_command_line_does() {
    let (request, collection) =
        (request("compare", &["tfc", "tf", "tfc-full", "tf-feedback"]), Keyed::by_content(tastes()));
    let (store, worker) = (Store::deferring(1 << 30), Store::default());
    let mut rows = Vec::new();
    let last = loop {
        let report = Study::plan(&store, &collection, &[], &request).and_then(|mut study| {
            study.order();
            study.report()
        });
        rows.extend(report.as_ref().map(|report| report.data.rows.len()));
        let Some(ticket) = store.take_tickets().into_iter().next() else { break report.unwrap() };
        store.deliver(&ticket, &run_job(ticket.kind, ticket.encoded(), &worker).unwrap());
    };
    assert_eq!(rows.len(), 17, "once with nothing, and once after each trial");
    assert!(rows[0] == 0 && rows[1] > 0 && rows[1] < last.data.rows.len());
    assert_eq!(last, run(&collection, &request));
}

#[test]
fn a_sweep_gives_what_separate_runs_give() {
    let sweep = StudyRequest {
        parameter: "image_rank".into(),
        values: vec!["2".into(), "9".into()],
        ..request("sweep", &[])
    };
    let swept = run(&tastes(), &sweep).data;
    for value in ["2", "9"] {
        let alone = run(
            &tastes(),
            &StudyRequest { settings: settings(&[("image_rank", value)]), ..request("compare", &[]) },
        );
        assert_eq!(means(&swept, &[value]), means(&alone.data, &["recall", "10"]));
    }
    assert_ne!(means(&swept, &["2"]), means(&swept, &["9"]));
}

#[test]
fn every_suggested_value_is_allowed() {
    for declared in Parameters::declarations() {
        let values = suggested_values(&declared);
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
    assert_eq!(means(&run(&tastes(), &request("table-5", &[])).data, &["0.5"]), [copies as f64]);
}

#[test]
fn stage_times_add_up() {
    let data = run(&tastes(), &request("figure-9", &[])).data;
    let &[propagate, cluster, factorise, all] = &means(&data, &["tfc"])[..] else { panic!("{data:?}") };
    assert!(propagate > 0.0 && cluster > 0.0 && factorise > 0.0 && propagate + cluster + factorise <= all);
}

#[test]
fn a_and_b_differ_only_if_their_parameters_do() {
    let outcome = |pinned: &[(&str, &str)]| {
        let report = run(&tastes(), &StudyRequest { pinned: settings(pinned), ..request("ab", &[]) });
        (means(&report.data, &["A"]) == means(&report.data, &["B"]), report.notes.join(" "))
    };
    assert_eq!(outcome(&[]), (true, "A and B have the same parameters.".into()));
    assert_eq!(
        outcome(&[("user_rank", "1")]),
        (false, "A and B differ in user_rank (1 in A, 60% in B).".into())
    );
}

#[test]
fn a_verdict_follows_its_figures() {
    let report = run(&tastes(), &StudyRequest { repeats: 6, simulated: true, ..request("claims", &[]) });
    assert_eq!(report.data.rows.len(), 9 * 4);
    let mut seen = std::collections::BTreeSet::new();
    // The last claim is about time, which on data this small may be too short to measure.
    for row in &report.data.rows[..8 * 4] {
        let [Entry::Number(winner), Entry::Number(loser), Entry::Number(p)] = row[6..9] else {
            panic!("{row:?}")
        };
        let wins = winner > loser;
        let words = if p >= 0.05 {
            "no significant difference"
        } else if wins {
            "holds"
        } else {
            "fails"
        };
        assert_eq!(row[3].shown(), format!("{words} (simulated)"));
        seen.insert(words);
    }
    assert!(seen.len() > 1);
}

#[test]
fn what_the_data_lacks_is_said() {
    let claims = run(&bare(), &request("claims", &[]));
    for statement in ["Feedback helps TF", "Thresholds hurt", "Experts help"] {
        assert_eq!(verdicts(&claims, statement), [Verdict::Untestable; 4]);
    }
    assert!(!verdicts(&claims, "Tripartite beats k-means").contains(&Verdict::Untestable));
    let refusal = |request: StudyRequest| try_run(&bare(), &request).unwrap_err().to_string();
    assert!(refusal(request("table-6", &[])).contains("no pictures"));
    assert!(
        refusal(StudyRequest { measure: Measure::Quantity(Quantity::Purity), ..request("sweep", &[]) })
            .contains("no classes")
    );
    let lone = run(&Collection::from_triplets([("a", "t", "1"), ("b", "t", "2")]), &request("compare", &[]));
    assert!(lone.data.rows.is_empty() && lone.refusals[0].contains("No user has enough rows"));
}

#[test]
fn suggested_tags_beat_chance() {
    // There are 18 tags, and 6 to a class.
    let recall = means(
        &run(&tastes(), &StudyRequest { top: 6, ..request("suggest", &[]) }).data,
        &["tags", "recall", "6"],
    );
    assert!(recall.len() == 4 && recall[..2].iter().all(|&recall| recall > 0.5), "{recall:?}");
}

#[test]
fn at_full_ranks_tf_finds_nothing_that_was_hidden() {
    let report = run(&tastes(), &request("figure-5", &[]));
    assert_eq!(means(&report.data, &["5a", "100%"]), [0.0, 0.0]);
    assert!(means(&report.data, &["5a", "20%"]).iter().all(|&recall| recall > 0.1));
    assert!(report.notes.iter().all(|note| !note.contains("training lacks")), "{:?}", report.notes);
}
