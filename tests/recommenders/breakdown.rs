//! What the parts of a score say, on examples that can be worked out by hand. `contract` checks that they add up.

use tfc_workbench::collection::Dataset;
use tfc_workbench::pipeline::Keyed;
use tfc_workbench::recommenders::{Breakdown, Source};
use tfc_workbench::splits::Protocol;

use crate::fixtures::{Fitted, cleaned, communities, rows, with_every_image, with_untagged_picture};

/// Ann and Bo share the jet. Only Bo has the glider, and Cy's taxi is connected to nothing else.
fn example() -> Keyed<Dataset> {
    with_every_image(rows("ann plane jet, bo plane jet, bo plane glider, bo quiet glider, cy car taxi"))
}

fn explain(fitted: &Fitted, user: &str, tag: Option<&str>, image: &str) -> Breakdown {
    fitted.model.explain(&fitted.dataset, fitted.query(user, tag), fitted.dataset.image(image).unwrap())
}

fn names(data: &Dataset, sources: &[Source]) -> String {
    Vec::from_iter(sources.iter().map(|source| source.name(data))).join(" ")
}

#[test]
fn each_part_names_the_data_behind_it() {
    let data = example();
    let expected = [
        ("popular", "popularity", "bo"),
        ("tag-popular", "query-tag", "bo"),
        ("ease", "own-picture", "jet"),
        ("ease", "query-tag", "quiet"),
        ("fusion", "similar-users", "bo"),
        ("fusion", "similar-pictures", "jet"),
        ("profile", "matching-tag", "jet"),
        ("interests", "interest", "jet"),
        ("soft", "others-here", "bo"),
    ];
    for (model, kind, sources) in expected {
        let Breakdown { parts, multiplier, .. } =
            explain(&Fitted::new(model, &data), "ann", Some("plane"), "glider");
        let part = parts.into_iter().chain(multiplier).find(|part| part.kind == kind).unwrap();
        assert!(part.value > 0.0, "{model}: {part:?}");
        assert_eq!(names(&data, &part.sources), sources, "{model}: {part:?}");
    }
}

#[test]
fn folkranks_paths_follow_the_links_and_an_unconnected_picture_has_none() {
    let fitted = Fitted::new("folkrank", &example());
    let paths = explain(&fitted, "ann", Some("plane"), "glider").paths;
    let found = Vec::from_iter(paths.iter().map(|path| names(&fitted.dataset, &path.nodes)));
    assert_eq!(found[..3], ["plane glider", "plane bo glider", "ann plane glider"]);
    assert!(paths.iter().map(|path| path.share).sum::<f64>() < 1.0);
    let unconnected = explain(&fitted, "ann", Some("plane"), "taxi");
    assert!(unconnected.paths.is_empty());
    assert_eq!(Vec::from_iter(unconnected.parts.iter().map(|part| part.value > 0.0)), [false; 3]);
}

#[test]
fn the_tuned_models_first_part_is_the_logarithm_of_eases_score() {
    let data = cleaned(communities());
    let [tuned, ease] =
        ["tuned", "ease"].map(|model| explain(&Fitted::new(model, &data), "u1", Some("t3"), "i21"));
    assert_eq!(Vec::from_iter(tuned.parts.iter().map(|part| part.kind)), ["base-model", "correction"]);
    assert!((tuned.parts[0].value - ease.total().ln()).abs() < 1e-9);
    assert!(tuned.parts[1].value != 0.0 && tuned.caveat.is_some());
}

#[test]
fn each_of_the_tuned_models_networks_shows_its_correction() {
    let data = with_every_image(with_untagged_picture());
    for (protocol, tag) in [(Protocol::ColdImages, Some("t3")), (Protocol::NoTag, None)] {
        let breakdown = explain(&Fitted::tuned_for("tuned", &data, protocol), "u1", tag, "i999");
        assert!(breakdown.parts[1].kind == "correction" && breakdown.base_scores.is_some(), "{protocol}");
    }
}
