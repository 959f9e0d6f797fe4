//! Tests of PITF. Its gradient is checked by a unit test in `pitf/factors.rs`.

use tfc_workbench::collection::Collection;
use tfc_workbench::splits::Protocol;

use crate::fixtures::{Fitted, cleaned, communities, mean_reciprocal_rank};

#[test]
fn pitf_learns_both_tags_and_user_preferences() {
    let dataset = cleaned(communities());
    let [pitf, search] =
        ["pitf", "tag-popular"].map(|name| mean_reciprocal_rank(name, &dataset, Protocol::NewImages));
    assert!(pitf > 1.3 * search, "{pitf} against {search}");
}

#[test]
fn pitf_suggests_the_synonym_that_the_user_prefers() {
    let words = [["dog", "hound"], ["sea", "ocean"]];
    let pairs = (0..20)
        .flat_map(|user| (0..20).map(move |image| (user, image)))
        .filter(|(user, image)| user != image);
    let rows = pairs
        .map(|(user, image)| (format!("u{user}"), words[image % 2][user / 10].into(), format!("i{image}")));
    let fitted = Fitted::new("pitf", &cleaned(Collection::from_triplets(rows)));
    let best =
        [0, 1, 10, 11].map(|index| fitted.suggestions(Some(&format!("u{index}")), &format!("i{index}"), 1));
    assert_eq!(best, ["dog", "sea", "hound", "ocean"]);
}
