//! Step 1, tag propagation, compared with a reference implementation.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tfc_workbench::Error;
use tfc_workbench::collection::{Collection, Dataset, Edit};
use tfc_workbench::parameters::{Parameters, Propagation, Rocchio};
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::random::Random;

use crate::made::{assert_close, described, parameters, pipeline, random, seeded};

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

/// A brute-force implementation of step 1 that follows docs/method.md directly.
fn reference_propagation(data: &Dataset, parameters: &Parameters) -> BTreeMap<[usize; 3], f64> {
    let points: BTreeMap<usize, Vec<f64>> = (data.images.iter().enumerate())
        .filter_map(|(index, image)| {
            Some((index, data.features.of(&image.name)?.iter().copied().map(f64::from).collect()))
        })
        .collect();
    let largest = points.values().flat_map(|a| points.values().map(|b| distance(a, b))).fold(1e-9, f64::max);
    let similarity = |a: usize, b: usize| 1.0 - distance(&points[&a], &points[&b]) / largest;
    let (spreading, feedback) = (parameters.spreading, parameters.feedback);
    let receivers = |source: usize| -> Vec<usize> {
        let others = points.keys().copied().filter(|&other| other != source);
        if spreading.propagation == Propagation::Threshold {
            return others.filter(|&other| similarity(source, other) > spreading.threshold).collect();
        }
        let class = &data.images[source].class;
        let (mut query, mut last) = (points[&source].clone(), BTreeSet::new());
        for moves in 0.. {
            let squared =
                |other: &usize| query.iter().zip(&points[other]).map(|(q, d)| (q - d) * (q - d)).sum::<f64>();
            let mut list: Vec<usize> = others.clone().collect();
            list.sort_by_cached_key(|other| squared(other).to_bits());
            list.truncate(feedback.neighbours);
            let (positives, negatives): (Vec<usize>, Vec<usize>) =
                list.iter().partition(|&&other| class.is_some() && data.images[other].class == *class);
            let set = BTreeSet::from_iter(list);
            if set == last || moves == feedback.feedback_rounds {
                return positives;
            }
            last = set;
            let (lambda_positive, lambda_negative) = (feedback.lambda_positive, feedback.lambda_negative);
            for (bin, value) in query.iter_mut().enumerate() {
                let sum = |group: &[usize], origin: f64| {
                    group.iter().map(|other| points[other][bin] - origin).sum::<f64>()
                };
                *value += match feedback.rocchio {
                    Rocchio::Literal => {
                        lambda_positive * sum(&positives, 0.0) - lambda_negative * sum(&negatives, 0.0)
                    }
                    Rocchio::Normalised => {
                        (lambda_positive * sum(&positives, *value)
                            - lambda_negative * sum(&negatives, *value))
                            / (1.0
                                + lambda_positive * positives.len() as f64
                                + lambda_negative * negatives.len() as f64)
                    }
                };
            }
        }
        unreachable!()
    };
    let receivers: BTreeMap<usize, Vec<usize>> =
        points.keys().map(|&source| (source, receivers(source))).collect();
    let mut weights = BTreeMap::new();
    for triplet in &data.triplets {
        let source = triplet.image.index();
        let copies = receivers.get(&source).into_iter().flatten();
        let copies = copies.map(|&other| (other, spreading.propagation_strength * similarity(source, other)));
        for (image, weight) in copies.chain([(source, 1.0)]).filter(|copy| copy.1 > 0.0) {
            let entry = weights.entry([triplet.user.index(), triplet.tag.index(), image]).or_insert(0.0);
            *entry = weight.max(*entry);
        }
    }
    weights
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn propagation_matches_the_reference_implementation(
        seed: u64,
        images in 2usize..90,
        settings in prop::sample::select(vec![
            "",
            "neighbours=3 propagation_strength=0.3",
            "lambda_negative=0.7 feedback_rounds=6",
            "rocchio=literal lambda_negative=0.2",
            "feedback_rounds=0",
            "propagation=threshold",
            "propagation=threshold threshold=0 propagation_strength=0.5",
        ]),
    ) {
        let store = Store::default();
        let pipeline = pipeline(&store, &random(seed, [6, 8, images], 3 * images), settings);
        let (found, expected) = (pipeline.propagated()?, reference_propagation(&pipeline.dataset, &pipeline.parameters));
        prop_assert_eq!(found.stored(), expected.len());
        for (index, weight) in found.entries() {
            assert_close(weight, expected[&index], 1e-14);
        }
    }

    #[test]
    fn features_may_have_any_width_and_sign(
        seed: u64,
        width in 3usize..200,
        settings in prop::sample::select(vec!["", "lambda_negative=0.5", "propagation=threshold threshold=0.2"]),
    ) {
        let mut draws = Random::new(seed, "features");
        let row = || (0..width).map(|_| 40.0 * (draws.fraction() as f32 - 0.5)).collect();
        let store = Store::default();
        let pipeline = pipeline(&store, &described(random(seed, [6, 8, 50], 150), row), settings);
        let found: BTreeMap<_, _> = pipeline.propagated()?.entries().collect();
        let expected = reference_propagation(&pipeline.dataset, &pipeline.parameters);
        prop_assert!(expected.len() > pipeline.dataset.triplets.len() || settings.contains("threshold"));
        // The tolerance is wider because a threshold compares distances in single precision.
        for index in found.keys().chain(expected.keys()) {
            assert_close(*found.get(index).unwrap_or(&0.0), *expected.get(index).unwrap_or(&0.0), 1e-5);
        }
    }
}

/// Long descriptors take the matrix product, and with few neighbours the Gram matrix, here in two stripes.
#[test]
fn long_descriptors_have_the_neighbours_of_the_reference_at_any_scale() {
    let cases = [
        (1.0, 0.0, 300, "lambda_negative=0.5 feedback_rounds=2"),
        (1.0, 0.0, 60, "neighbours=30"),
        (1.0, 0.0, 60, "rocchio=literal feedback_rounds=9"),
        (1.0, 1000.0, 60, ""),
        (1e-7, 0.0, 60, ""),
        (1e25, 0.0, 60, ""),
    ];
    for (scale, offset, images, settings) in cases {
        let mut draws = Random::new(images as u64, "features");
        let mut rows: Vec<Vec<f32>> = Vec::new();
        let row = || {
            // Every fifth picture is a duplicate, so that distances tie.
            let fresh = (0..192).map(|_| offset + scale * (draws.fraction() as f32 - 0.5)).collect();
            rows.push(if rows.len() % 5 == 4 { rows[rows.len() / 2].clone() } else { fresh });
            rows[rows.len() - 1].clone()
        };
        let store = Store::default();
        let pipeline = pipeline(&store, &described(random(7, [6, 8, images], 4 * images), row), settings);
        let found = pipeline.propagated().unwrap();
        let expected = reference_propagation(&pipeline.dataset, &pipeline.parameters);
        assert_eq!(found.stored(), expected.len(), "{scale} {offset} {settings}");
        for (index, weight) in found.entries() {
            assert_close(weight, expected[&index], 1e-12);
        }
    }
}

#[test]
fn nothing_is_copied_with_zero_lambda_positive_zero_strength_or_no_descriptors() {
    let (store, mut collection) = (Store::default(), random(1, [5, 5, 20], 50));
    let copies = |collection: &Collection, settings| {
        let pipeline = pipeline(&store, collection, settings);
        pipeline.propagated().unwrap().stored() - pipeline.dataset.triplets.len()
    };
    assert!(copies(&collection, "") > 0);
    assert_eq!(
        [copies(&collection, "lambda_positive=0"), copies(&collection, "propagation_strength=0")],
        [0, 0]
    );
    collection.images.iter_mut().for_each(|image| image.class = None);
    assert!(copies(&collection, "") > 0, "image clusters should be used when there are no classes");
    collection.cedd = Keyed::default();
    assert_eq!(copies(&collection, ""), 0);
}

#[test]
fn a_neighbour_marked_as_negative_receives_no_tags() {
    let (store, collection) = (Store::default(), Keyed::by_content(random(2, [5, 5, 20], 80)));
    let with =
        |edits: &[Edit]| Pipeline::new(&store, &collection, edits, parameters("feedback_rounds=0")).unwrap();
    let links = with(&[]).links().unwrap().unwrap();
    let (from, to, _) = links.entries().next().unwrap();
    let name = |image: usize| with(&[]).dataset.images[image].name.clone();
    let marked = with(&[Edit::Mark { image: name(from), neighbour: name(to), positive: false }])
        .links()
        .unwrap()
        .unwrap();
    assert_eq!((marked.get(from, to), marked.stored()), (0.0, links.stored() - 1));
}

#[test]
fn too_many_copies_are_an_error() {
    let rows = (0..31_000).map(|row| (format!("u{row}"), "tag".to_owned(), format!("i{}", row % 1000)));
    let collection = described(Collection::from_triplets(rows), || vec![1.0]);
    let error = pipeline(&Store::default(), &collection, "propagation=threshold").propagated().unwrap_err();
    assert!(matches!(error, Error::TooLarge(message) if message.contains("30 million")));
}
