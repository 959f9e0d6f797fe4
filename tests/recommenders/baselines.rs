//! Tests of the counting baselines and of EASE.

use tfc_workbench::collection::Hide;
use tfc_workbench::splits::Protocol;

use crate::fixtures::{Fitted, cleaned, communities, mean_reciprocal_rank, rows};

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
fn ease_uses_its_default_hyperparameters_when_there_is_too_little_data() {
    let fitted = Fitted::new("ease", &cleaned(rows("u1 sea i1, u2 sea i2")));
    assert!(fitted.model.notes()[0].contains("too little data"));
    // Each image's column holds 1 for its user and log 2 for the tag, so each predicts the other with this
    // weight.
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
fn ease_chooses_no_bonus_when_own_images_are_never_the_target() {
    // No user gives an image two tags here, so a user's own images are never the target.
    let mut collection = communities();
    collection.rows.sort_by_key(|row| (row.user, row.image));
    collection.rows.dedup_by_key(|row| (row.user, row.image));
    let notes = Fitted::tuned_for("ease", &cleaned(collection), Protocol::Paper).model.notes();
    assert!(notes[0].contains("bonus 0 "), "{notes:?}");
}

#[test]
fn personalised_models_beat_the_counting_baselines_on_grouped_users() {
    let dataset = cleaned(communities());
    let counting = mean_reciprocal_rank("tag-popular", &dataset, Protocol::NewImages);
    assert!(counting > 1.5 * mean_reciprocal_rank("popular", &dataset, Protocol::NewImages));
    for model in ["ease", "tuned", "fusion", "plsa plsa_aspects=8"] {
        let found = mean_reciprocal_rank(model, &dataset, Protocol::NewImages);
        assert!(found > 1.2 * counting, "{model}: {found} against {counting}");
    }
}
