//! Step 2, tag clustering and equation 7, compared with reference implementations.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tfc_workbench::collection::Collection;
use tfc_workbench::linalg::{Mode, Tensor};
use tfc_workbench::parameters::Weighting;
use tfc_workbench::pipeline::Store;
use tfc_workbench::random::Random;
use tfc_workbench::topics::{Partition, adjusted_rand, best_jaccard, purity, topic_tensor};

use crate::made::{assert_close, pipeline, planted, random, seeded, written};

fn link_vectors(triplets: &Tensor, own: Mode, other: Mode) -> Vec<Vec<f64>> {
    let mut vectors = vec![vec![0.0; triplets.shape()[other as usize]]; triplets.shape()[own as usize]];
    triplets
        .entries()
        .for_each(|(index, weight)| vectors[index[own as usize]][index[other as usize]] += weight);
    vectors
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cosine(a: &[f64], b: &[f64]) -> f64 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

fn members(partition: &Partition, cluster: u32) -> Vec<usize> {
    (0..partition.labels.len()).filter(|&member| partition.labels[member] == cluster).collect()
}

fn assert_silhouettes(partition: &Partition, distance: impl Fn(usize, usize) -> f64) {
    for (member, &own) in partition.labels.iter().enumerate() {
        let mean = |cluster: u32| {
            let others: Vec<usize> =
                members(partition, cluster).into_iter().filter(|&other| other != member).collect();
            others.iter().map(|&other| distance(member, other)).sum::<f64>() / others.len() as f64
        };
        let b =
            (0..partition.count as u32).filter(|&other| other != own).map(mean).fold(f64::INFINITY, f64::min);
        let expected = (b - mean(own)) / b.max(mean(own));
        assert_close(
            partition.silhouettes[member].value,
            if expected.is_nan() { 0.0 } else { expected },
            1e-9,
        );
    }
}

/// Checks each member's similarity to its own centroid and, after convergence, that no other centroid is
/// nearer.
fn assert_assignment(partition: &Partition, converged: bool, similarity: impl Fn(usize, u32) -> f64) {
    assert!(partition.sizes().is_sorted_by(|a, b| a >= b) && !partition.sizes().contains(&0));
    for (member, &own) in partition.labels.iter().enumerate() {
        assert_close(partition.similarities[member], similarity(member, own), 1e-12);
        assert!(
            !converged
                || (0..partition.count as u32)
                    .all(|other| similarity(member, other) <= similarity(member, own) + 1e-9)
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn kmeans_and_equation_7_match_the_reference_implementations(seed: u64, count in 1usize..9, random_init: bool, scaled: bool) {
        let store = Store::default();
        let (init, weighting) = (if random_init { "random" } else { "spectral" }, if scaled { "scaled" } else { "paper" });
        let settings = format!("topics={count} init={init} weighting={weighting} neighbours=3");
        let pipeline = pipeline(&store, &random(seed, [8, 25, 20], 150), &settings);
        let (triplets, topics) = (pipeline.propagated()?, pipeline.topics()?);
        let (tags, vectors) = (&topics.tags, link_vectors(&triplets, Mode::Label, Mode::Image));
        prop_assert_eq!(tags.count, count);
        assert_silhouettes(tags, |a, b| 1.0 - cosine(&vectors[a], &vectors[b]));
        assert_assignment(tags, true, |tag, cluster| {
            let unit = |member: usize, image: usize| vectors[member][image] / dot(&vectors[member], &vectors[member]).sqrt();
            let members = members(tags, cluster);
            let centroid: Vec<f64> = (0..vectors[0].len()).map(|image| members.iter().map(|&m| unit(m, image)).sum()).collect();
            cosine(&vectors[tag], &centroid)
        });

        let [by_user, by_image] = [Mode::User, Mode::Image].map(|mode| link_vectors(&triplets, mode, Mode::Label));
        let mut expected = BTreeMap::new();
        for ([user, tag, image], weight) in triplets.entries() {
            let share = |tf: &[f64]| members(tags, tags.labels[tag]).iter().map(|&m| tf[m]).sum::<f64>() / tf.iter().sum::<f64>();
            let value = share(&by_user[user]) * share(&by_image[image]) * tags.similarities[tag] * if scaled { weight } else { 1.0 };
            let entry = expected.entry([user, tags.labels[tag] as usize, image]).or_insert(0.0);
            *entry = value.max(*entry);
        }
        let tensor = pipeline.tensor()?;
        prop_assert_eq!(tensor.stored(), expected.len());
        tensor.entries().for_each(|(index, value)| assert_close(value, expected[&index], 1e-12));
    }

    #[test]
    fn tripartite_clustering_matches_the_reference_implementation(seed: u64) {
        use Mode::{Image, Label, User};
        let store = Store::default();
        let settings = "clustering=tripartite topics=4 user_clusters=3 image_clusters=5 alpha=0.6 beta=0.2 gamma=0.3 neighbours=2";
        let pipeline = pipeline(&store, &random(seed, [12, 20, 18], 140), settings);
        let (triplets, topics) = (pipeline.propagated()?, pipeline.topics()?);
        let partitions = [topics.users.as_ref().unwrap(), &topics.tags, topics.images.as_ref().unwrap()];
        let converged = partitions.iter().map(|partition| partition.history.len() - 1).sum::<usize>() < 30;
        for (own, views) in [(Label, [(Image, 0.6), (User, 0.4)]), (User, [(Image, 0.2), (Label, 0.8)]), (Image, [(Label, 0.3), (User, 0.7)])] {
            let partition = partitions[own as usize];
            let views = views.map(|(other, share)| (partitions[other as usize], share, link_vectors(&triplets, own, other)));
            assert_silhouettes(partition, |a, b| views.iter().map(|(_, share, tf)| share * (1.0 - cosine(&tf[a], &tf[b]))).sum());
            assert_assignment(partition, converged, |node, cluster| {
                views.iter().map(|(other, share, tf)| {
                    let block_mean = |other_cluster: &u32| {
                        let (rows, columns) = (members(partition, cluster), members(other, *other_cluster));
                        let sum: f64 = rows.iter().flat_map(|&row| columns.iter().map(move |&column| tf[row][column])).sum();
                        sum / (rows.len() * columns.len()) as f64
                    };
                    share * cosine(&tf[node], &other.labels.iter().map(block_mean).collect::<Vec<_>>())
                }).sum()
            });
        }
    }
}

#[test]
fn equation_7_turns_the_papers_table_1_into_its_table_2() {
    let store = Store::default();
    let triplets =
        pipeline(&store, &written("U1,t1,I1 U1,t2,I2 U2,t3,I3 U2,t4,I4 U3,t5,I5"), "").propagated().unwrap();
    let (plane, car) = (1.0 / 3f64.sqrt(), 1.0 / 2f64.sqrt());
    let topics = Partition {
        count: 2,
        labels: vec![0, 0, 0, 1, 1],
        similarities: vec![plane, plane, plane, car, car],
        ..Partition::singletons(5)
    };
    let expected = [
        ([0, 0, 0], plane),
        ([0, 0, 1], plane),
        ([1, 0, 2], plane / 2.0),
        ([1, 1, 3], car / 2.0),
        ([2, 1, 4], car),
    ];
    assert_eq!(topic_tensor(&triplets, &topics, Weighting::Paper).entries().collect::<Vec<_>>(), expected);
}

#[test]
fn auto_recovers_planted_topics() {
    for groups in [2, 4, 7, 13, 22] {
        let store = Store::default();
        let pipeline = pipeline(&store, &planted(groups as u64, groups), "topics=auto");
        let topics = pipeline.topics().unwrap();
        assert_eq!(topics.count(), groups);
        assert_eq!(
            purity(&topics.tags.labels, pipeline.dataset.tags.iter().map(|tag| tag.split(' ').next())),
            Some(1.0)
        );
    }
}

#[test]
fn auto_reports_when_there_is_no_clear_number_of_topics() {
    let mut random = Random::new(3, "noise");
    let mut name = |count| random.below(count).to_string();
    let noise = Collection::from_triplets((0..6000).map(|_| (name(100), name(400), name(300))));
    let store = Store::default();
    let topics = pipeline(&store, &noise, "topics=auto").topics().unwrap();
    assert!(topics.count() == 35 && topics.note().unwrap().contains("no clear number of topics"));
    assert_eq!(pipeline(&store, &planted(1, 5), "topics=auto").topics().unwrap().note(), None);
}

#[test]
fn the_adjusted_rand_index_counts_pairs() {
    // Of the 15 pairs, 6 share a cluster in the first labelling, 3 in the second and 2 in both. The index is
    // therefore (2 − 1.2) / (4.5 − 1.2).
    let (first, second) = ([0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2]);
    assert_close(adjusted_rand(&first, &second), 0.8 / 3.3, 1e-12);
    assert_eq!([adjusted_rand(&first, &[1, 1, 1, 0, 0, 0]), adjusted_rand(&[0, 0], &[0, 0])], [1.0, 1.0]);
    assert_eq!(best_jaccard(&first, &second), [2.0 / 3.0, 2.0 / 3.0]);
}

#[test]
fn the_default_count_shrinks_on_small_data_and_no_count_exceeds_the_distinct_tag_vectors() {
    let store = Store::default();
    let count = |collection, settings| pipeline(&store, collection, settings).topics().unwrap().count();
    let (hundred_tags, two_directions) = (planted(1, 5), written("u,x,i u,y,i v,y,i u,z,j"));
    assert_eq!(
        [count(&hundred_tags, ""), count(&hundred_tags, "topics=35"), count(&two_directions, "topics=9")],
        [10, 35, 2]
    );
}

#[test]
fn purity_ignores_members_without_a_class() {
    assert_eq!(purity(&[0, 0, 0, 1, 1], [Some('a'), Some('a'), Some('b'), Some('b'), None]), Some(0.75));
    assert_eq!(purity::<char>(&[0], [None]), None);
}
