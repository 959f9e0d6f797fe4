use std::collections::BTreeMap;

use serde::Deserialize;
use tfc_workbench::evaluation::statistics::{Estimate, PairedTest, holm};
use tfc_workbench::random::Random;

#[derive(Deserialize)]
struct Reference {
    tests: Vec<TestCase>,
    intervals: Vec<IntervalCase>,
}

#[derive(Deserialize)]
struct TestCase {
    name: String,
    first: Vec<f64>,
    second: Vec<f64>,
    t_test: f64,
    wilcoxon: f64,
}

#[derive(Debug, Deserialize)]
struct IntervalCase {
    values: Vec<f64>,
    counts: Vec<usize>,
    bounds: (f64, f64),
    low: f64,
    high: f64,
}

fn scipy() -> Reference {
    serde_json::from_str(include_str!("significance.json")).unwrap()
}

fn by_user(first: &[f64], second: &[f64]) -> Option<PairedTest> {
    let keyed = |values: &[f64]| values.iter().copied().enumerate().collect();
    PairedTest::by_key(&keyed(first), &keyed(second), (0.0, 1.0))
}

#[test]
fn p_values_agree_with_scipy() {
    assert_eq!(scipy().tests.len(), 7);
    for TestCase { name, first, second, t_test, wilcoxon } in scipy().tests {
        let pairs: Vec<_> = first.iter().copied().zip(second.iter().copied()).collect();
        let mut found = vec![PairedTest::of_repeats(&pairs).unwrap()];
        found.extend(by_user(&first, &second).filter(|test| test.pairs > 5));
        for (ours, theirs) in found.iter().flat_map(|test| [(test.t_test, t_test), (test.wilcoxon, wilcoxon)])
        {
            assert!((ours - theirs).abs() <= 1e-8 * theirs, "{name}: {ours} against {theirs}");
        }
    }
}

#[test]
fn intervals_agree_with_scipy() {
    assert_eq!(scipy().intervals.len(), 13);
    for case in scipy().intervals {
        let sample: Vec<f64> =
            case.values.iter().zip(&case.counts).flat_map(|(&value, &count)| vec![value; count]).collect();
        let found = Estimate::with_confidence_interval(&sample, case.bounds).unwrap();
        let error = (found.low - case.low).abs().max((found.high - case.high).abs());
        assert!(error < 1e-8, "{found:?} against {case:?}");
    }
}

#[test]
fn intervals_cover_the_mean_of_small_and_skewed_samples() {
    const SAMPLES: usize = 2000;
    // Each population has its lower bound, and its values with their frequencies in percent.
    let populations: [(f64, &[(f64, usize)]); 7] = [
        (0.0, &[(0.0, 50), (1.0, 50)]),
        (0.0, &[(0.0, 97), (1.0, 3)]),
        (0.0, &[(0.0, 10), (0.5, 60), (1.0, 30)]),
        (0.0, &[(0.0, 5), (0.8, 60), (1.0, 35)]),
        (-1.0, &[(-1.0, 30), (0.0, 20), (1.0, 50)]),
        (-1.0, &[(-1.0, 2), (0.0, 90), (1.0, 8)]),
        (-1.0, &[(-1.0, 3), (0.1, 97)]),
    ];
    let mut random = Random::new(0, "coverage");
    for (lower, frequencies) in populations {
        let population: Vec<f64> =
            frequencies.iter().flat_map(|&(value, count)| vec![value; count]).collect();
        let mean = population.iter().sum::<f64>() / 100.0;
        for size in [1, 2, 3, 5, 10, 20, 50] {
            let covers = |_: &usize| {
                let sample: Vec<f64> = (0..size).map(|_| population[random.below(100)]).collect();
                let found = Estimate::with_confidence_interval(&sample, (lower, 1.0)).unwrap();
                (found.low..=found.high).contains(&mean)
            };
            let coverage = (0..SAMPLES).filter(covers).count() as f64 / SAMPLES as f64;
            assert!(coverage >= 0.95, "{size} of {frequencies:?}: {coverage}");
        }
    }
}

#[test]
fn a_large_sample_has_about_students_interval() {
    let values: Vec<f64> = (0..4400).map(|user| f64::from(user % 11) / 10.0).collect();
    let found = Estimate::with_confidence_interval(&values, (0.0, 1.0)).unwrap();
    let students_width = 2.0 * 1.9605 * (0.1_f64 / 4399.0).sqrt();
    assert!((1.0..1.02).contains(&((found.high - found.low) / students_width)), "{found:?}");
}

#[test]
fn values_are_paired_by_user() {
    let first = BTreeMap::from([("a", 1.0), ("b", 0.5), ("d", 0.25)]);
    let second = BTreeMap::from([("b", 0.5), ("c", 0.0), ("d", 0.25), ("e", 0.0)]);
    let test = PairedTest::by_key(&first, &second, (0.0, 1.0)).unwrap();
    assert_eq!((test.pairs, test.means, test.difference.mean), (2, [0.375; 2], 0.0));
}

#[test]
fn equal_values_do_not_differ() {
    let found = by_user(&[0.1 + 0.2, 1.0, 0.0], &[0.3, 1.0, 0.0]).unwrap();
    assert_eq!((found.difference.mean, found.t_test, found.wilcoxon), (0.0, 1.0, 1.0));
}

#[test]
fn a_p_value_is_never_zero_and_a_few_users_are_never_significant() {
    let p_value = |first: &[f64]| by_user(first, &vec![0.0; first.len()]).unwrap().t_test;
    assert_eq!([p_value(&[1.0; 2]), p_value(&[0.1; 3]), p_value(&[0.1; 7])], [0.5, 0.25, 1.0 / 64.0]);
    assert_eq!(p_value(&[1.0, 0.9, 1.0]), 0.25);
    assert_eq!(PairedTest::of_repeats(&[(2.0, 1.0); 3]).unwrap().t_test, 0.25);
    let many = by_user(&[1.0; 5000], &[0.0; 5000]).unwrap();
    assert!(many.is_significant() && many.t_test > 0.0 && many.wilcoxon > 0.0);
}

#[test]
fn too_few_values_give_no_test() {
    assert_eq!(by_user(&[1.0], &[0.0]), None);
    assert_eq!(Estimate::with_confidence_interval(&[], (0.0, 1.0)), None);
    assert_eq!(Estimate::with_range(&[0.25, 0.5, 0.0]), Some(Estimate { mean: 0.25, low: 0.0, high: 0.5 }));
}

#[test]
fn holm_adjusts_p_values_and_keeps_their_order() {
    let adjusted = holm(&[0.04, 0.01, 0.03, 0.005, 0.9]);
    for (found, expected) in adjusted.into_iter().zip([0.09, 0.04, 0.09, 0.025, 0.9]) {
        assert!((found - expected).abs() < 1e-12, "{found} against {expected}");
    }
    assert_eq!(holm(&[0.6, 0.7]), [1.0, 1.0]);
}
