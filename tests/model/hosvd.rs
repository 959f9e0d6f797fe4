use faer::Mat;
use proptest::prelude::*;
use tfc_workbench::hosvd::Factor;
use tfc_workbench::ids::{ImageId, TopicId, UserId};
use tfc_workbench::linalg::{Mode, Tensor};
use tfc_workbench::parameters::{Rank, RankBasis};
use tfc_workbench::pipeline::Store;
use tfc_workbench::recommenders::top;

use crate::made::{assert_close, pipeline, random, seeded, written};

#[test]
fn the_example_of_symeonidis_gives_its_known_answer() {
    let store = Store::default();
    let settings = "clustering=none user_rank=2 topic_rank=3 image_rank=3";
    let tfc = pipeline(&store, &written("1,t1,1 2,t1,1 2,t2,2 3,t3,3"), settings).fit().unwrap();
    for (user, tag, image) in (0..27).map(|cell| (cell / 9, cell / 3 % 3, cell % 3)) {
        let expected = match (user, tag, image) {
            (0, 0, 0) | (1, 1, 1) => 0.723607,
            (1, 0, 0) => 1.170820,
            (0, 1, 1) => 1.0 / 5f64.sqrt(),
            (2, 2, 2) => 1.0,
            _ => 0.0,
        };
        assert_close(
            tfc.reconstruction().image_scores(UserId::new(user), Some(TopicId::new(tag)))[image],
            expected,
            1e-6,
        );
    }
}

fn cells([a, b, c]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..a * b * c).map(move |cell| [cell / (b * c), cell / c % b, cell % c])
}

/// Equations 8 to 10 on the dense tensor, by SVD: the core and the reconstruction.
fn plain_hosvd(tensor: &Tensor, ranks: [usize; 3]) -> (Vec<f64>, Vec<f64>) {
    let shape = tensor.shape();
    let bases = [[0, 1, 2], [1, 0, 2], [2, 0, 1]].map(|[own, first, second]| {
        let mut unfolding = Mat::<f64>::zeros(shape[own], shape[first] * shape[second]);
        tensor
            .entries()
            .for_each(|(at, weight)| unfolding[(at[own], at[first] * shape[second] + at[second])] = weight);
        unfolding.thin_svd().unwrap().U().to_owned()
    });
    let basis = |at: [usize; 3], pattern: [usize; 3]| {
        (0..3).map(|mode| bases[mode][(at[mode], pattern[mode])]).product::<f64>()
    };
    let core: Vec<f64> = cells(ranks)
        .map(|pattern| tensor.entries().map(|(at, weight)| weight * basis(at, pattern)).sum())
        .collect();
    let rebuilt = cells(shape)
        .map(|at| cells(ranks).zip(&core).map(|(pattern, value)| value * basis(at, pattern)).sum())
        .collect();
    (core, rebuilt)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn scores_equal_the_dense_reference_and_split_exactly(seed: u64, rows in 5usize..90, percent in 1u32..=100, clustered: bool) {
        let store = Store::default();
        let clustering = if clustered { "kmeans" } else { "none" };
        let settings = format!("clustering={clustering} topics=4 neighbours=2 user_rank={percent}% image_rank={percent}%");
        let tfc = pipeline(&store, &random(seed, [7, 6, 11], rows), &settings).fit()?;
        let (model, shape) = (tfc.reconstruction(), tfc.tensor.shape());
        let ranks = tfc.kept.map(|kept| kept.count);
        let (core, rebuilt) = plain_hosvd(&tfc.tensor, ranks);
        let length = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
        assert_close(length(&model.core(ranks).concat().concat()), length(&core), 1e-8);
        for ([user, topic, image], expected) in cells(shape).zip(&rebuilt) {
            let over_topics: f64 = (0..shape[1]).map(|any| rebuilt[(user * shape[1] + any) * shape[2] + image]).sum();
            let (user, image) = (UserId::new(user), ImageId::new(image));
            assert_close(model.image_scores(user, Some(TopicId::new(topic)))[image.index()], *expected, 1e-8);
            assert_close(model.topic_scores(Some(user), image)[topic], *expected, 1e-8);
            assert_close(model.image_scores(user, None)[image.index()], over_topics, 1e-8);
            let (parts, remainder) = model.leading(model.contributions(user, Some(TopicId::new(topic)), image), 3);
            assert_close(parts.iter().map(|part| part.value).sum::<f64>() + remainder, *expected, 1e-8);
        }
    }

    #[test]
    fn a_top_list_is_the_head_of_a_full_sort(scores in prop::collection::vec((-3i8..4, any::<bool>(), 0u8..3), 0..40), count in 0usize..45) {
        let noisy: Vec<f64> = scores.iter().map(|&(score, _, noise)| 10.0 + f64::from(score) + 1e-12 * f64::from(noise)).collect();
        let hidden: Vec<bool> = scores.iter().map(|score| score.1).collect();
        let mut expected: Vec<usize> = (0..scores.len()).filter(|&index| !hidden[index]).collect();
        expected.sort_by_key(|&index| -scores[index].0);
        expected.truncate(count);
        prop_assert_eq!(top(&noisy, &hidden, count), expected);
    }
}

#[test]
fn ranks_round_half_up_and_never_cut_between_equals() {
    let mut tensor = Tensor::with_capacity([10, 10, 10], 0);
    for (index, value) in [8.0, 4.0, 2.0, 2.0, 2.0, 1.0, 0.5, 0.25].into_iter().enumerate() {
        tensor.push_fibre(index, index, [(index, value)]);
    }
    let kept = |rank, basis| Factor::of(&tensor, Mode::User).kept(rank, basis);
    let by_size =
        [Rank::Percent(1.0), Rank::Percent(15.0), Rank::Count(3), Rank::Percent(65.0), Rank::Count(99)];
    assert_eq!(by_size.map(|rank| kept(rank, RankBasis::Size).count), [1, 2, 5, 7, 8]);
    assert_eq!(
        [40.0, 41.0, 100.0].map(|percent| kept(Rank::Percent(percent), RankBasis::Spectrum).count),
        [1, 2, 8]
    );
}

#[test]
fn at_full_ranks_the_tensor_comes_back_to_the_bit() {
    let store = Store::default();
    let settings = "topics=5 user_rank=100% topic_rank=100% image_rank=100%";
    let tfc = pipeline(&store, &random(3, [20, 15, 60], 150), settings).fit().unwrap();
    for [user, topic, image] in cells(tfc.tensor.shape()) {
        let scores = tfc.reconstruction().image_scores(UserId::new(user), Some(TopicId::new(topic)));
        assert_eq!(scores[image], tfc.tensor.get([user, topic, image]));
    }
}
