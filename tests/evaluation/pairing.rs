//! Which users and queries a comparison rests on, and what it says about them.

use std::collections::BTreeMap;

use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{
    Conclusion, Entry, Experiment, Metric, Panel, QueryFilter, Report, Scoring, Study, StudyRequest, Verdict,
};
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::splits::Protocol;

use crate::{axis, compare, compare_by, means, request, run, settings, tastes, under};

fn panel<'a>(report: &'a Report, name: &str) -> &'a Panel {
    report.panel(name).unwrap()
}

/// A cell in the first row of a panel's table.
fn cell<'a>(panel: &'a Panel, heading: &str) -> &'a Entry {
    &panel.table.rows[0][panel.table.header.iter().position(|own| own == heading).unwrap()]
}

fn cold_users(pinned: &[(&str, &str)], set: &[(&str, &str)]) -> StudyRequest {
    let experiment = Experiment::Ab {
        pinned_model: "popular".into(),
        pinned_settings: settings(pinned),
        model: "popular".into(),
        scoring: under(Protocol::ColdUsers),
    };
    StudyRequest { repeats: 6, settings: settings(set), ..request(experiment) }
}

fn grid(first: &str, scoring: Scoring) -> StudyRequest {
    let axes = [axis(first, &["1", "4"]), axis("user_rank", &["2"])];
    request(Experiment::Grid { model: "tfc".into(), axes, scoring })
}

#[test]
fn sides_with_different_users_are_paired_by_user_and_say_so() {
    let (store, collection) = (Store::default(), Keyed::by_content(tastes()));
    let request = cold_users(&[("given", "1")], &[("given", "9")]);
    let mut study = Study::plan(&store, &collection, &[], &request).unwrap();
    study.run_in_parallel(|| {}).unwrap();

    let mut hits = [BTreeMap::<_, Vec<f64>>::new(), BTreeMap::new()];
    for row in study.queries().unwrap().rows(&QueryFilter::default()).unwrap() {
        for answer in &row.answers {
            let hit = f64::from(u8::from(answer.rank.is_some_and(|rank| rank <= 10)));
            hits[answer.model].entry(row.key.user).or_default().push(hit);
        }
    }
    let mean = |values: &Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    for (side, name) in hits.iter().zip(["A", "B"]) {
        let recall = mean(&side.values().map(mean).collect());
        assert!((means(&study.report.data, &[name, "recall", "10"])[0] - recall).abs() < 1e-12, "{name}");
    }
    let differences: Vec<f64> =
        hits[0].iter().filter_map(|(user, a)| Some(mean(hits[1].get(user)?) - mean(a))).collect();
    assert!(differences.len() > 1 && differences.len() < hits[0].len());

    let tests = panel(&study.report, "tests");
    let Entry::Interval(difference) = cell(tests, "Difference") else { panic!("{tests:?}") };
    assert!((difference.mean - mean(&differences)).abs() < 1e-9);
    assert_eq!(*cell(tests, "Users"), Entry::Number(differences.len() as f64));
    assert!(tests.caption.contains("different held-out triplets") && !tests.caption.contains("the same"));
    assert!(study.report.notes.contains(&"A and B differ in given (1 in A, 9 in B).".into()));
    assert!(study.report.data.csv().contains("each value of given has its own test users"));
}

#[test]
fn other_seeds_and_cleaning_keep_the_held_out_triplets() {
    for pinned in [("seed", "7"), ("min_tag_uses", "25"), ("min_image_uses", "12"), ("experts", "exclude")] {
        let report = run(&tastes(), &cold_users(&[pinned], &[]));
        assert!(panel(&report, "tests").caption.contains("on the same held-out triplets"), "{pinned:?}");
    }
}

#[test]
fn a_grid_over_given_says_that_its_cells_have_different_users() {
    let grid = grid("given", under(Protocol::ColdUsers));
    assert!(panel(&run(&tastes(), &grid), "best").caption.contains("different held-out triplets"));
}

#[test]
fn coverage_and_gini_have_no_test() {
    for metric in [Metric::Coverage, Metric::Gini] {
        let scoring = Scoring { metric, ..under(Protocol::Time) };
        let compared = run(&tastes(), &compare_by(scoring.clone(), &["popular", "tag-popular"]));
        let tests = panel(&compared, "tests");
        assert!(matches!(cell(tests, "Difference"), Entry::Number(difference) if *difference != 0.0));
        assert_eq!(["p (t)", "p (Wilcoxon)", "p (Holm)"].map(|name| cell(tests, name)), [&Entry::Blank; 3]);
        assert!(cell(tests, "Outcome").shown().starts_with("not tested"));

        let claims = run(&tastes(), &request(Experiment::Claims(scoring.clone()))).claims;
        let mut findings = claims
            .iter()
            .filter(|claim| !claim.statement.contains("faster"))
            .flat_map(|claim| &claim.findings);
        assert!(findings.all(|finding| finding.verdict == Verdict::Untestable));
        assert_eq!(*cell(panel(&run(&tastes(), &grid("topics", scoring)), "best"), "p (t)"), Entry::Blank);
    }
}

/// Two users who can be tested, and four with one row each, who keep every image in the training set.
fn two_test_users() -> Collection {
    let rows =
        [("a", "1"), ("a", "2"), ("b", "3"), ("b", "4"), ("c", "1"), ("d", "2"), ("e", "3"), ("f", "4")];
    Collection::from_triplets(rows.map(|(user, image)| (user, "t", image)))
}

#[test]
fn two_users_who_both_hit_get_a_wide_interval() {
    let report = run(&two_test_users(), &compare(&["popular"]));
    for (name, heading, upper) in
        [("summary", "The paper's protocol", 1.0), ("activity", "2", 1.0), ("metrics", "Precision", 0.1)]
    {
        let Entry::Interval(found) = cell(panel(&report, name), heading) else { panic!("{name}") };
        assert_eq!((found.mean, found.high), (upper, upper), "{name}");
        assert!((found.low - upper * 0.025_f64.sqrt()).abs() < 1e-9, "{name}: {found:?}");
    }
}

#[test]
fn novelty_is_a_mean_over_users_and_is_tested_over_users() {
    // Each list has the held-out image and the other test user's two, which have 1, 1 and 2 of the 6 users.
    let report = run(&two_test_users(), &compare(&["popular"]));
    let expected = (2.0 * 6_f64.log2() + 3_f64.log2()) / 3.0;
    assert!((means(&report.data, &["novelty", "10"])[0] - expected).abs() < 1e-12);

    let request =
        compare_by(Scoring { metric: Metric::Novelty, ..Scoring::default() }, &["popular", "tag-popular"]);
    let report = run(&tastes(), &request);
    let tests = panel(&report, "tests");
    assert_eq!(
        (cell(tests, "Users"), cell(tests, "Outcome")),
        (&Entry::Number(23.0), &Entry::Conclusion(Conclusion::Better))
    );
}
