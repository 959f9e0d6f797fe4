use proptest::prelude::*;
use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{Hits, Metric};
use tfc_workbench::recommenders::{Ranking, top};

use crate::{compare, means, run};

fn ranks(scores: &[f64], left_out: &[usize], targets: &[Option<usize>]) -> Vec<usize> {
    let left_out: Vec<bool> = (0..scores.len()).map(|at| left_out.contains(&at)).collect();
    Hits::new(&Ranking::new(scores.to_vec(), left_out, None), targets).ranks
}

#[test]
fn metrics_match_their_definitions() {
    // Three items are held out, and two of them are in the top 5.
    let answer = Hits { relevant: 3, ranks: vec![2, 5, 9] };
    let gain = |rank: f64| 1.0 / (rank + 1.0).log2();
    let expected = [
        (Metric::Recall, 2.0 / 3.0),
        (Metric::Precision, 0.4),
        (Metric::F1, 0.5),
        (Metric::Ndcg, (gain(2.0) + gain(5.0)) / (gain(1.0) + gain(2.0) + gain(3.0))),
        (Metric::Mrr, 0.5),
        (Metric::Map, (0.5 + 0.4) / 3.0),
    ];
    for (metric, value) in expected {
        assert!((answer.score(metric, 5).unwrap() - value).abs() < 1e-12, "{metric}");
        assert_eq!(answer.score(metric, 1), Some(0.0));
    }
}

#[test]
fn metrics_of_a_list_that_is_shorter_than_the_held_out_set_are_those_of_trec_eval() {
    // pytrec_eval's recall_2, P_2, ndcg_cut_2 and map_cut_2.
    let answer = Hits { relevant: 4, ranks: vec![2, 3] };
    let expected = [
        (Metric::Recall, 0.25),
        (Metric::Precision, 0.5),
        (Metric::Ndcg, 0.386_852_807_234_541_63),
        (Metric::Map, 0.125),
    ];
    for (metric, value) in expected {
        assert!((answer.score(metric, 2).unwrap() - value).abs() < 1e-12, "{metric}");
    }
}

#[test]
fn a_held_out_image_ranks_last_among_tied_images() {
    assert_eq!(ranks(&[0.0; 6], &[], &[Some(0)]), [6]);
    assert_eq!(ranks(&[1.0 + 1e-12, 1.0, 0.5], &[], &[Some(0)]), [2]);
    assert_eq!(ranks(&[1.0, 1.0, 1.0, 0.0], &[], &[Some(0), Some(1)]), [2, 3]);
}

#[test]
fn scores_within_the_noise_floor_are_unlisted_or_tied() {
    let ranking = Ranking::new(vec![3.5e-12, 3e-12, 1e-12, 0.0, -1.0e-6], vec![false; 5], Some(1e-12));
    let ranks = |target| Hits::new(&ranking, &[Some(target)]).ranks;
    assert_eq!([0, 1, 2, 3, 4].map(ranks), [vec![2], vec![2], vec![], vec![], vec![]]);
}

#[test]
fn an_image_that_is_left_out_takes_no_rank() {
    assert_eq!(ranks(&[3.0, 2.0, 1.0], &[0], &[Some(2)]), [2]);
    assert!(ranks(&[3.0, 2.0, 1.0], &[0], &[Some(0), None]).is_empty());
}

proptest! {
    #[test]
    fn a_rank_is_the_position_of_the_last_tied_image(scores in prop::collection::vec(0..5u8, 1..30), at: prop::sample::Index) {
        let (scores, target): (Vec<f64>, _) = (scores.iter().map(|&score| score.into()).collect(), at.index(scores.len()));
        let list = top(&scores, &vec![false; scores.len()], scores.len());
        let last_equal = list.iter().rposition(|&other| scores[other] == scores[target]).unwrap();
        prop_assert_eq!(ranks(&scores, &[], &[Some(target)]), [last_equal + 1]);
    }
}

#[test]
fn a_query_that_cannot_be_answered_is_a_miss() {
    // Users c and d use each tag once, so the held-out tag is never in the training set. The lists hold every image.
    let shared = [("a", "t", "1"), ("a", "t", "2"), ("b", "t", "3"), ("b", "t", "4")];
    let own = [("c", "p", "1"), ("c", "q", "3"), ("d", "r", "2"), ("d", "s", "4")];
    let lone = [("e", "t", "1"), ("f", "t", "2"), ("g", "t", "3"), ("h", "t", "4")];
    let report = run(&Collection::from_triplets([shared, own, lone].concat()), &compare(&["popular"]));
    assert_eq!(means(&report.data, &["recall", "10"]), [0.5, 0.5]);
    assert!(report.notes[0].starts_with("Up to 50% of queries"));
}

#[test]
fn coverage_and_gini_describe_all_lists_together() {
    use tfc_workbench::evaluation::Exposure;
    let by_length = Exposure::by_length(&[vec![0, 1], vec![0, 2], vec![0]], &[true, true, true, true, false]);
    let at = |n: usize| [Metric::Coverage, Metric::Gini].map(|metric| by_length[n - 1].of(metric).unwrap());
    assert_eq!(at(1), [0.25, 0.75]);
    // The counts are 3, 1, 1 and 0, whose sixteen absolute differences add up to 18.
    assert_eq!(at(2), [0.75, 18.0 / (2.0 * 4.0 * 5.0)]);
}
