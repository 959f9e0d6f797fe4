//! Tests of FolkRank with groups.

use tfc_workbench::collection::{Collection, Dataset, Hide};
use tfc_workbench::ids::{TagId, UserId};

use crate::fixtures::{Fitted, cleaned, communities, rows};
use crate::survey::{dense_edges, dense_pagerank};

fn with_albums(mut collection: Collection, album_of: impl Fn(usize) -> Option<u32>) -> Collection {
    collection.albums = vec!["walks".into(), "pets".into()];
    collection.rows.iter_mut().enumerate().for_each(|(index, row)| row.album = album_of(index));
    collection
}

/// Returns the dense adjacency matrix, including the groups' nodes and edges.
fn with_groups(dataset: &Dataset, groups: &[(Option<usize>, Vec<usize>)]) -> Vec<Vec<f64>> {
    let [users, tags, images] = dataset.shape();
    let mut edges = dense_edges(dataset, groups.len());
    let mut join = |a: usize, b: usize, weight: f64| {
        edges[a][b] += weight;
        edges[b][a] += weight;
    };
    for (node, (owner, members)) in (users + tags + images..).zip(groups) {
        for &member in members {
            join(node, users + tags + member, 1.0);
            owner.iter().for_each(|&owner| join(node, owner, 1.0));
            let others = dataset.triplets.iter().filter(|row| row.image.index() != member);
            for row in others.filter(|row| members.contains(&row.image.index())) {
                join(users + row.tag.index(), users + tags + member, 0.3 / (members.len() - 1) as f64);
            }
        }
    }
    edges
}

#[test]
fn scores_match_a_dense_solve_with_albums_or_with_classes() {
    for has_albums in [true, false] {
        let dataset = cleaned(with_albums(communities(), |row| {
            (has_albums && row % 60 < 5).then_some(row as u32 / 60 % 2)
        }));
        let mut groups = std::collections::BTreeMap::<_, std::collections::BTreeSet<_>>::new();
        for row in dataset.triplets.iter().filter(|row| row.album.is_some() == has_albums) {
            let class = dataset.class_numbers()[row.image.index()];
            let key = (has_albums.then_some(row.user.index()), row.album.or(class));
            groups.entry(key).or_default().insert(row.image.index());
        }
        let groups: Vec<_> =
            groups.into_iter().map(|(key, members)| (key.0, Vec::from_iter(members))).collect();
        let (edges, [users, tags, _]) = (with_groups(&dataset, &groups), dataset.shape());
        let personalised = dense_pagerank(&edges, 0.7, |node| node == 3 || node == users + 2);
        let baseline = dense_pagerank(&edges, 0.7, |_| true);
        let fitted = Fitted::new("group-folkrank", &dataset).model;
        assert_eq!(fitted.notes()[0].contains("users' albums"), has_albums);
        for (node, score) in (users + tags..).zip(fitted.scores(UserId(3), Some(TagId(2)))) {
            assert!((score - (personalised[node] - baseline[node])).abs() < 1e-7, "node {node}");
        }
    }
}

#[test]
fn a_tag_spreads_within_an_album_but_not_to_another_users_album_of_the_same_name() {
    let collection = rows("ann dog i1, ann x i9, ann y i2, bob z i3, bob z i4, cy w i5");
    let dataset = cleaned(with_albums(collection, |row| [0, 1, 3, 4].contains(&row).then_some(0)));
    assert_eq!(Fitted::new("group-folkrank", &dataset).list("cy", Some("dog"), Hide::Tagged, 3), "i1 i9 i2");
    assert_eq!(Fitted::new("folkrank", &dataset).list("cy", Some("dog"), Hide::Tagged, 3), "i1 i2 i9");
}

#[test]
fn without_groups_the_model_equals_folkrank_and_reports_that() {
    let mut classless = communities();
    classless.images.iter_mut().for_each(|image| image.class = None);
    let dataset = cleaned(classless);
    let [grouped, baseline] = ["group-folkrank", "folkrank"].map(|name| Fitted::new(name, &dataset));
    assert!(grouped.sample_scores() == baseline.sample_scores());
    assert!(grouped.model.notes()[0].contains("plain FolkRank"));
}
