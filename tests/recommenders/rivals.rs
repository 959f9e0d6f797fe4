//! The baselines and EASE.

use tfc_workbench::collection::Hide;
use tfc_workbench::splits::Protocol;

use crate::fixtures::{Fitted, accuracy, cleaned, communities, rows};

#[test]
fn the_baselines_order_by_their_counts() {
    // i4 has the most rows, but only one user.
    let dataset = cleaned(rows(
        "u1 sea i1, u2 sea i1, u3 sea i1, u1 dog i2, u2 dog i2, u3 dog i3, \
         u4 dog i4, u4 cat i4, u4 sea i4, u4 sky i4, u1 cat i5, u2 sky i5, u3 dog i5, u5 sky i5",
    ));
    let list = |model, tag| Fitted::new(model, &dataset).list("u3", tag, Hide::None, 5);
    assert_eq!(list("popular", Some("dog")), "i5 i1 i2 i3 i4");
    assert_eq!(list("tag-popular", Some("dog")), "i2 i5 i3 i4 i1");
    assert_eq!(list("own-first", Some("dog")), "i5 i3 i1 i2 i4");
    assert_eq!(list("tag-popular", None), list("popular", None));
}

#[test]
fn ease_on_thin_data_is_the_formula_with_its_starting_values() {
    let fitted = Fitted::new("ease", &cleaned(rows("u1 sea i1, u2 sea i2")));
    assert!(fitted.model.notes()[0].contains("too thin"));
    // Each image's column is its user's 1 and the tag's log 2, so either predicts the other with this weight.
    let shared = 2f64.ln().powi(2);
    let weight = shared / (1.0 + shared + 200.0);
    let evidence = (1.0 + 2.0 + 0.01f64).powf(0.7);
    let (user, tag) = fitted.query("u1", Some("sea"));
    let scores = fitted.model.scores(user, tag);
    assert!(
        (scores[0] - 3.02 * evidence).abs() < 1e-12 && (scores[1] - (weight + 0.02) * evidence).abs() < 1e-12
    );
}

#[test]
fn ease_tunes_away_a_bonus_that_the_data_does_not_bear_out() {
    // Nobody here gives an image two tags, so a user's own images are never the answer.
    let mut collection = communities();
    collection.rows.sort_by_key(|row| (row.user, row.image));
    collection.rows.dedup_by_key(|row| (row.user, row.image));
    let notes = Fitted::tuned_for("ease", &cleaned(collection), Protocol::Paper).model.notes();
    assert!(notes[0].contains("bonus 0 "), "{notes:?}");
}

#[test]
fn personal_models_find_the_groups_that_counting_misses() {
    let dataset = cleaned(communities());
    let counting = accuracy("tag-popular", &dataset, Protocol::NewImages);
    assert!(counting > 1.5 * accuracy("popular", &dataset, Protocol::NewImages));
    for model in ["ease", "tuned", "fusion", "plsa plsa_aspects=8"] {
        let found = accuracy(model, &dataset, Protocol::NewImages);
        assert!(found > 1.2 * counting, "{model}: {found} against {counting}");
    }
}
