use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{Report, Rung, StudyRequest};
use tfc_workbench::pipeline::Keyed;
use tfc_workbench::recommenders::Model;

use crate::{compare, means, named, run, settings, tastes};

fn changed_parameters(a: &Rung, b: &Rung) -> Vec<String> {
    let [a, b] =
        [a, b].map(|rung| Model::named(&rung.model).unwrap().parameters(&rung.settings).unwrap().settings());
    a.into_iter().zip(b).filter(|(a, b)| a != b).map(|(a, _)| a.0).collect()
}

#[test]
fn the_ladder_joins_the_two_models_one_change_at_a_time() {
    let shared = settings(&[("seed", "3")]);
    let given = [settings(&[("topics", "2"), ("tag_blur", "5")]), shared.clone()].concat();
    let report = run(&tastes(), &StudyRequest { settings: given, ..named("ladder") });
    let (baselines, rungs): (Vec<_>, Vec<_>) = report.rungs.iter().partition(|rung| rung.is_baseline);
    assert!(baselines.iter().map(|rung| &rung.model).eq(["tag-popular", "ease"]));
    assert_eq!((&*rungs[0].model, &rungs[0].settings), ("tfc", &shared));
    assert_eq!((&*rungs[rungs.len() - 1].model, &rungs[rungs.len() - 1].settings), ("soft", &shared));
    for pair in rungs.windows(2) {
        let changed = changed_parameters(pair[0], pair[1]);
        // Without topics, the topic rank would cut tags away.
        let is_one_change = changed.len() == 1 || changed == ["clustering", "topic_rank"];
        assert!(is_one_change || pair[0].model != pair[1].model, "{changed:?}");
        for (before, after) in pair[0].results.iter().zip(&pair[1].results) {
            let difference = after.estimate.unwrap().mean - before.estimate.unwrap().mean;
            assert!((after.gain.unwrap().mean - difference).abs() < 1e-12 && after.conclusion.is_some());
        }
    }

    // A rung's model and settings are all that is needed to reproduce it.
    for rung in &report.rungs {
        let alone =
            run(&tastes(), &StudyRequest { settings: rung.settings.clone(), ..compare(&[&rung.model]) });
        let own: Vec<f64> = rung.results.iter().map(|result| result.estimate.unwrap().mean).collect();
        assert_eq!(own, means(&alone.data, &["recall", "10"]), "{}", rung.name);
    }
    assert_eq!(serde_json::from_value::<Report>(serde_json::json!(report)).unwrap(), report);
}

#[test]
fn without_pictures_the_ladder_has_no_rung_about_copies() {
    let has_rung = |collection: Collection| {
        let report = run(&collection, &StudyRequest { repeats: 1, ..named("ladder") });
        report.rungs.iter().any(|rung| rung.name == "no-copies")
    };
    assert!(has_rung(tastes()) && !has_rung(Collection { cedd: Keyed::default(), ..tastes() }));
}
