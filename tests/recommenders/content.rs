//! Tests of the content model, and of the tuned model on untagged pictures.

use nalgebra::DMatrix;
use tfc_workbench::collection::{Collection, Dataset};
use tfc_workbench::ids::{TagId, UserId};
use tfc_workbench::keyed::Keyed;
use tfc_workbench::random::Random;
use tfc_workbench::splits::Protocol;

use crate::fixtures::{Fitted, cleaned, communities, mean_reciprocal_rank, with_pictures};

/// Returns the `communities` data with every fifth image left untagged.
fn partly_tagged() -> Keyed<Dataset> {
    let mut collection = communities();
    collection.rows.retain(|row| row.image % 5 > 0);
    cleaned(collection)
}

/// Computes the formula in `docs/models.md` directly, with dense matrices.
fn reference_scores(
    data: &Dataset,
    [sharpness, ridge, user_weight]: [f64; 3],
    user: UserId,
    tag: TagId,
) -> Vec<f64> {
    let count = data.images.len();
    let unit_rows =
        |matrix: DMatrix<f64>| DMatrix::from_fn(count, 144, |i, j| matrix[(i, j)] / matrix.row(i).norm());
    let roots = unit_rows(DMatrix::from_fn(count, 144, |i, j| {
        f64::from(data.features.of(&data.images[i].name).unwrap()[j]).sqrt()
    }));
    let x = unit_rows(DMatrix::from_fn(count, 144, |i, j| roots[(i, j)] - roots.column(j).mean()));
    let kernel = |i: usize, j: usize| {
        let same = f64::from(data.images[i].class == data.images[j].class);
        (sharpness * (x.row(i).dot(&x.row(j)) - 1.0)).exp() * (1.0 + same) / 2.0 + 0.1 * same
    };
    let tagged: Vec<usize> = (0..count).filter(|&image| !data.untagged[image]).collect();
    let tagged = &tagged;
    let rows = |image: usize| data.triplets.iter().filter(move |row| row.image.index() == tagged[image]);
    let by_tag = DMatrix::from_fn(1, tagged.len(), |_, index| {
        (rows(index).filter(|row| row.tag == tag).count() as f64).sqrt()
    });
    let by_user =
        DMatrix::from_fn(1, tagged.len(), |_, index| f64::from(rows(index).any(|row| row.user == user)));
    let gram = DMatrix::from_fn(tagged.len(), tagged.len(), |i, j| {
        kernel(tagged[i], tagged[j]) + ridge * f64::from(i == j)
    });
    let cross_kernel = DMatrix::from_fn(tagged.len(), count, |i, j| kernel(tagged[i], j));
    ((by_tag.normalize() + user_weight * by_user.normalize()) * gram.try_inverse().unwrap() * cross_kernel)
        .data
        .into()
}

#[test]
fn scores_match_the_formula_with_the_reported_hyperparameters() {
    let data = partly_tagged();
    for protocol in [Protocol::ColdImages, Protocol::NewImages] {
        let model = Fitted::tuned_for("content", &data, protocol).model;
        let note = model.notes().remove(0);
        let numbers: Vec<f64> =
            note.split(' ').filter_map(|word| word.trim_end_matches([',', '.']).parse().ok()).collect();
        assert!(numbers[0] > 100.0, "{note}");
        let expected = reference_scores(&data, numbers[1..].try_into().unwrap(), UserId(3), TagId(2));
        for (image, score) in model.scores(UserId(3), Some(TagId(2))).into_iter().enumerate() {
            let is_ranked = data.untagged[image] || protocol == Protocol::NewImages;
            assert!(
                (score - if is_ranked { expected[image] } else { 0.0 }).abs() < 1e-6,
                "{protocol} {image}"
            );
        }
    }
}

#[test]
fn a_large_collection_is_partitioned_and_similar_pictures_stay_together() {
    let mut random = Random::new(1, "test");
    let triplets = (0..9000).map(|row| {
        let image = random.below(2600);
        (format!("u{}", row % 60), format!("t{}", image % 12), format!("i{image}"))
    });
    let mut collection = with_pictures(Collection::from_triplets(triplets), |image| image % 12);
    collection.images.iter_mut().for_each(|image| image.class = None);
    collection.rows.retain(|row| row.image % 40 > 0);
    let parameters = tfc_workbench::parameters::Parameters::new([("min_image_uses", "0")]).unwrap();
    let store = Default::default();
    let data =
        tfc_workbench::pipeline::Pipeline::new(&store, &Keyed::by_content(collection), &[], parameters)
            .unwrap()
            .dataset;
    let fitted = Fitted::tuned_for("content", &data, Protocol::ColdImages);
    assert!(fitted.model.notes()[1].contains("within 2 groups"));
    for cluster in 0..12 {
        let best = fitted.list("u0", Some(&format!("t{cluster}")), Protocol::ColdImages.hide(), 1);
        assert_eq!(best[1..].parse::<usize>().unwrap() % 12, cluster);
    }
}

#[test]
fn each_cold_start_part_of_the_tuned_model_can_be_left_out() {
    let data = partly_tagged();
    let fit = |part: &str| {
        Fitted::tuned_for(&format!("tuned tuned_without={part}"), &data, Protocol::ColdImages).sample_scores()
    };
    let full = fit("nothing");
    for part in ["tensor", "pictures", "classes", "item-item", "exact-tag", "own-tags"] {
        assert!(fit(part) != full, "{part}");
    }
}

#[test]
fn visual_features_alone_find_a_users_untagged_pictures() {
    let mut collection = communities();
    collection.images.iter_mut().for_each(|image| image.class = None);
    let data = cleaned(collection);
    let [tuned, content, without_pictures] = ["tuned", "content", "tuned tuned_without=pictures"]
        .map(|model| mean_reciprocal_rank(model, &data, Protocol::ColdImages));
    assert!(tuned.min(content) > 2.0 * without_pictures, "{tuned} and {content} against {without_pictures}");
}
