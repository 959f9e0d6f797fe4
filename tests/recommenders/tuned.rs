//! Tests of the tuned model. Synthetic data shows that each part works, but not how accurate it is on real
//! data.

use tfc_workbench::collection::{Collection, Hide};
use tfc_workbench::random::Random;
use tfc_workbench::splits::Protocol;

use crate::fixtures::{Fitted, cleaned, communities, mean_reciprocal_rank, rows, with_pictures};

#[test]
fn with_too_little_data_the_tuned_model_equals_its_base_model() {
    let dataset = cleaned(rows("u1 sea i1, u1 sea i2, u2 sea i2, u2 dog i3, u3 dog i3, u3 sea i1"));
    let tuned = Fitted::new("tuned", &dataset);
    assert_eq!(tuned.sample_scores(), Fitted::new("ease", &dataset).sample_scores());
    assert!(tuned.model.notes().iter().any(|note| note.contains("too few")));
}

#[test]
fn the_tuned_model_reports_its_choices_and_each_part_can_be_left_out() {
    let dataset = cleaned(communities());
    let fit =
        |part: &str| Fitted::tuned_for(&format!("tuned tuned_without={part}"), &dataset, Protocol::Paper);
    let full = fit("nothing");
    assert!(full.model.notes().iter().any(|note| note.contains("EASE chose")));
    for part in ["tensor", "pictures", "classes", "item-item", "user-user", "exact-tag", "own-tags"] {
        let ablated = fit(part);
        assert!(ablated.sample_scores() != full.sample_scores(), "{part}");
        assert!(ablated.model.notes().last().unwrap().contains(part));
    }
}

#[test]
fn visual_features_improve_accuracy_when_tags_are_sparse() {
    // Each tag belongs to one visual cluster, but is on few of that cluster's images. There are no classes.
    let accuracies = |seed| {
        let mut random = Random::new(seed, "test");
        let triplets = (0..900).map(|row| {
            let image = random.below(240);
            (
                format!("u{}", row % 90),
                format!("t{}", image % 12 + 12 * random.below(20)),
                format!("i{image}"),
            )
        });
        let mut collection = with_pictures(Collection::from_triplets(triplets), |image| image % 12);
        collection.images.iter_mut().for_each(|image| image.class = None);
        let dataset = cleaned(collection);
        ["tuned", "tuned tuned_without=pictures"]
            .map(|model| mean_reciprocal_rank(model, &dataset, Protocol::NewImages))
    };
    // One collection of this size has too few test rows to distinguish a 10% gain from noise.
    let [with, without] =
        (6..9).map(accuracies).fold([0.0; 2], |sum, pair| [sum[0] + pair[0], sum[1] + pair[1]]);
    assert!(with > 1.1 * without, "{with} against {without}");
}

#[test]
fn without_the_exact_tag_soft_tfc_still_answers_the_query() {
    let fitted = Fitted::new("tuned tuned_without=exact-tag", &cleaned(communities()));
    let [first, last] = ["t0", "t14"].map(|tag| fitted.list("u1", Some(tag), Hide::Tagged, 5));
    assert_ne!(first, last);
}

#[test]
fn without_a_tag_the_reranker_is_trained_and_each_part_can_be_left_out() {
    let dataset = cleaned(communities());
    let fit =
        |part: &str| Fitted::tuned_for(&format!("tuned tuned_without={part}"), &dataset, Protocol::NoTag);
    let full = fit("nothing");
    assert!(!full.model.notes().concat().contains("too few"));
    for part in ["tensor", "pictures", "classes", "item-item", "user-user", "own-tags"] {
        assert!(fit(part).sample_scores() != full.sample_scores(), "{part}");
    }
    let queries = ["u1", "u2", "u3"].map(|user| full.query(user, None));
    let alone = queries.map(|(user, tag)| full.model.scores(user, tag)).concat();
    assert!(alone.iter().zip(full.model.batch_scores(&queries).concat()).all(|(a, b)| (a - b).abs() < 1e-5));
}
