//! Tests of the tree of interests.

use tfc_workbench::collection::Hide;

use crate::fixtures::{Fitted, cleaned, rows};

#[test]
fn a_query_favours_the_interest_that_matches_its_tag() {
    let own = "ann dog i1, ann pet i1, ann dog i2, ann sea i3, ann boat i3, ann sea i4, ann sea i5";
    let dataset =
        cleaned(rows(&format!("{own}, bob dog i6, bob nice i6, bob sea i7, bob nice i7, ann nice i2")));
    let fitted = Fitted::new("interests", &dataset);
    let tree = |tag| {
        let (user, tag) = fitted.query("ann", tag);
        fitted.model.interests(user, tag)
    };
    let broad = tree(None);
    assert_eq!(
        broad.iter().map(|interest| interest.images.clone()).collect::<Vec<_>>(),
        [vec![2, 3, 4], vec![0, 1]]
    );
    assert_eq!(
        broad.iter().map(|interest| &dataset.tags[interest.tags[0].index()]).collect::<Vec<_>>(),
        ["sea", "dog"]
    );
    assert!((broad.iter().map(|interest| interest.share).sum::<f64>() - 1.0).abs() < 1e-12);
    assert!(tree(Some("sea"))[0].share > 0.9 && tree(Some("nice"))[1].share > 0.9);
    // Both i6 and i7 are tagged "nice", but Ann uses that tag only for dogs.
    assert_eq!(fitted.list("ann", None, Hide::Tagged, 1), "i7");
    assert_eq!(fitted.list("ann", Some("nice"), Hide::Tagged, 1), "i6");
}

#[test]
fn the_tree_stays_small() {
    let text: Vec<String> = (0..200).map(|image| format!("ann t{image} i{image}")).collect();
    let fitted = Fitted::new("interests", &cleaned(rows(&text.join(","))));
    let tree = fitted.model.interests(fitted.query("ann", None).0, None);
    assert_eq!(
        tree.iter().flat_map(|broad| &broad.narrower).map(|leaf| leaf.images.len()).sum::<usize>(),
        200
    );
    assert!(tree.len() == 6 && tree.iter().all(|broad| broad.narrower.len() <= 3));
}
