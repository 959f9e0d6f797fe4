use tfc_workbench::evaluation::{Experiment, StudyRequest};
use tfc_workbench::splits::Protocol;

use crate::{axis, compare_by, means, request, run, settings, tastes, under};

const TOPICS: [&str; 2] = ["3", "7"];
const RANKS: [&str; 3] = ["1", "4", "100%"];

#[test]
fn the_best_cell_is_chosen_on_validation_sets_and_reported_on_the_first_test_split() {
    let scoring = under(Protocol::NewImages);
    let axes = [axis("topics", &TOPICS), axis("user_rank", &RANKS)];
    let report =
        run(&tastes(), &request(Experiment::Grid { model: "tfc".into(), axes, scoring: scoring.clone() }));
    let mut best = (f64::MIN, Vec::new());
    for (topics, rank) in TOPICS.into_iter().flat_map(|topics| RANKS.map(|rank| (topics, rank))) {
        let settings = settings(&[("topics", topics), ("user_rank", rank)]);
        let alone =
            StudyRequest { settings: settings.clone(), repeats: 1, ..compare_by(scoring.clone(), &["tfc"]) };
        assert_eq!(
            means(&report.data, &[topics, rank, "test"]),
            means(&run(&tastes(), &alone).data, &["recall", "10"])
        );
        let validation = means(&report.data, &[topics, rank, "validation"])[0];
        if validation > best.0 + 1e-12 {
            best = (validation, settings);
        }
    }
    assert_eq!(report.best_settings[0].settings, best.1);
    assert_ne!(means(&report.data, &["validation"]), means(&report.data, &["test"]));
}
