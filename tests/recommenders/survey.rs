//! Tests of fusion, FolkRank and tag profiles. PLSA has unit tests in `plsa.rs`.

use tfc_workbench::collection::{Dataset, Hide};
use tfc_workbench::ids::ImageId;

use crate::fixtures::{Fitted, cleaned, communities, rows};

#[test]
fn fusion_finds_neighbours_through_tags_alone() {
    // No two users share an image. u1 shares a tag with u2, and i1 with i2; i3 is u2's other image.
    let dataset = cleaned(rows("u1 sea i1, u2 sea i2, u2 dog i3, u3 cat i0"));
    let scores = |mix: &str| {
        let fitted = Fitted::new(&format!("fusion fusion_mix={mix}"), &dataset);
        fitted.model.scores(fitted.query("u1", None).0, None)
    };
    assert_eq!(scores("1"), [0.0, 0.0, 0.5, 0.5]);
    assert_eq!(scores("0"), [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(scores("0.5"), [0.0, 0.0, 0.75, 0.25]);
    assert_eq!(Fitted::new("fusion", &dataset).list("u1", Some("dog"), Hide::Tagged, 1), "i3");
}

#[test]
fn fusion_with_topics_links_users_who_use_different_tags() {
    let dataset = cleaned(rows("u1 sea i1, u2 ocean i2, u3 sea i3, u3 ocean i3, u4 dog i4, u4 puppy i4"));
    let score = |request: &str| {
        let fitted = Fitted::new(request, &dataset);
        fitted.model.scores(fitted.query("u1", None).0, None)[dataset.image("i2").unwrap().index()]
    };
    assert_eq!(score("fusion"), 0.0);
    assert!(score("fusion fusion_labels=topics topics=2") > 0.1);
}

/// Returns FolkRank's adjacency matrix, with `extra_nodes` empty rows and columns at the end.
pub fn dense_edges(dataset: &Dataset, extra_nodes: usize) -> Vec<Vec<f64>> {
    let [users, tags, images] = dataset.shape();
    let nodes = users + tags + images + extra_nodes;
    let mut edges = vec![vec![0.0; nodes]; nodes];
    for triplet in &dataset.triplets {
        let ends = [triplet.user.index(), users + triplet.tag.index(), users + tags + triplet.image.index()];
        for (from, to) in [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)] {
            edges[ends[from]][ends[to]] += 1.0;
        }
    }
    edges
}

/// Solves w = d A D⁻¹ w + (1 - d) p by Gauss-Jordan elimination, with p in proportion to `preference`.
pub fn dense_pagerank(edges: &[Vec<f64>], damping: f64, preference: impl Fn(usize) -> bool) -> Vec<f64> {
    let nodes = edges.len();
    let degrees: Vec<f64> = edges.iter().map(|row| row.iter().sum()).collect();
    let preferred = (0..nodes).filter(|&node| preference(node)).count() as f64;
    let equation = |node: usize| -> Vec<f64> {
        let terms =
            (0..nodes).map(|other| f64::from(node == other) - damping * edges[node][other] / degrees[other]);
        terms.chain([(1.0 - damping) * f64::from(preference(node)) / preferred]).collect()
    };
    let mut system: Vec<Vec<f64>> = (0..nodes).map(equation).collect();
    for pivot in 0..nodes {
        let unit: Vec<f64> = system[pivot].iter().map(|value| value / system[pivot][pivot]).collect();
        for row in &mut system {
            let factor = row[pivot];
            row.iter_mut().zip(&unit).for_each(|(value, term)| *value -= factor * term);
        }
        system[pivot] = unit;
    }
    system.into_iter().map(|row| row[nodes]).collect()
}

#[test]
fn folkrank_is_the_difference_of_two_dense_solves() {
    let dataset = cleaned(communities());
    let [users, tags, _] = dataset.shape();
    for damping in [0.3, 0.7, 0.99] {
        let fitted = Fitted::new(&format!("folkrank folkrank_spread={damping}"), &dataset);
        let baseline = dense_pagerank(&dense_edges(&dataset, 0), damping, |_| true);
        let check = |scores: Vec<f64>, first_node: usize, preferred: &[usize]| {
            let personalised =
                dense_pagerank(&dense_edges(&dataset, 0), damping, |node| preferred.contains(&node));
            let expected =
                personalised.iter().zip(&baseline).map(|(with, without)| with - without).skip(first_node);
            let size = scores.iter().copied().fold(0.0, f64::max);
            assert!(
                scores.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4 * size)
            );
        };
        let (user, tag) = fitted.query("u7", Some("t3"));
        check(fitted.model.scores(user, tag), users + tags, &[user.index(), users + tag.unwrap().index()]);
        check(fitted.model.scores(user, None), users + tags, &[user.index()]);
        check(
            fitted.model.tag_scores(Some(user), ImageId(5)).unwrap(),
            users,
            &[user.index(), users + tags + 5],
        );
        check(fitted.model.tag_scores(None, ImageId(5)).unwrap(), users, &[users + tags + 5]);
    }
}

#[test]
fn each_kind_of_profile_ranks_a_different_image_first() {
    // u1 uses "photo" most, "sea" and "sand" together most, and "dog" last.
    let mut collection = rows(
        "u1 sea i1, u1 sand i1, u1 sea i2, u1 sand i2, \
         u1 photo i3, u1 t3 i3, u1 photo i4, u1 t4 i4, u1 photo i5, u1 t5 i5, u1 dog i6, \
         u2 photo photos, u2 sea seas, u2 dog dogs",
    );
    let untimed = cleaned(collection.clone());
    collection.rows.iter_mut().for_each(|row| row.time = Some(row.image.into()));
    let timed = cleaned(collection);
    let top_image = |settings: &str, dataset| {
        let fitted = Fitted::new(&format!("profile profile_edges=1 profile_fading=0.5 {settings}"), dataset);
        (fitted.list("u1", None, Hide::Tagged, 1), fitted.model.notes().len())
    };
    assert_eq!(top_image("profile_kind=naive", &timed), ("photos".into(), 0));
    assert_eq!(top_image("profile_kind=co-occurrence", &timed), ("seas".into(), 0));
    assert_eq!(top_image("profile_kind=adaptive", &timed), ("dogs".into(), 0));
    assert_eq!(top_image("profile_kind=adaptive", &untimed), ("seas".into(), 1));
}
