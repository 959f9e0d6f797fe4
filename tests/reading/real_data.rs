//! Published data sets and reference values.

use std::collections::BTreeSet;
use std::fs;

use tfc_workbench::descriptors::cedd;
use tfc_workbench::files::{open_path, picture};

use crate::common::shared_data;

#[test]
fn cedd_equals_every_reference_vector() {
    let Some(folder) = shared_data("cedd-vectors") else { return };
    let expected = fs::read_to_string(folder.join("expected.csv")).unwrap();
    assert_eq!(expected.lines().count(), 44);
    for line in expected.lines() {
        let (name, values) = line.split_once(',').unwrap();
        let pixels = picture::decode(&fs::read(folder.join("images").join(name)).unwrap()).unwrap();
        assert_eq!(cedd::describe(&pixels).0.map(|value| value.to_string()).join(","), values, "{name}");
    }
}

#[test]
fn emoji_words_has_a_picture_and_a_class_for_each_image() {
    let Some(folder) = shared_data("emoji-words") else { return };
    let read = open_path(&folder).unwrap();
    assert_eq!(
        [read.users.len(), read.tags.len(), read.images.len(), read.rows.len()],
        [445, 4664, 1313, 37357]
    );
    assert!(read.images.iter().all(|image| image.picture.is_some() && image.class.is_some()));
}

#[test]
fn hetrec_reads_like_its_plain_form() {
    let (Some(raw), Some(plain)) = (shared_data("lastfm-raw"), shared_data("lastfm-full")) else { return };
    let (raw, plain) = (open_path(&raw).unwrap(), open_path(&plain).unwrap());
    assert_eq!([raw.users.len(), raw.images.len(), raw.rows.len()], [1892, 12523, 186_479]);
    assert_eq!(raw.tags.iter().collect::<BTreeSet<_>>(), plain.tags.iter().collect());
    assert_eq!(raw.rows[0].time, Some(1_238_544_000));
    assert_eq!(raw.images[0].title.as_deref(), Some("Morcheeba"));
}

#[test]
fn movielens_gets_its_titles_and_times() {
    let Some(folder) = shared_data("movielens-raw") else { return };
    let read = open_path(&folder).unwrap();
    assert_eq!((read.rows.len(), read.rows[0].time), (3683, Some(1_139_045_764)));
    assert_eq!((&*read.images[0].name, read.images[0].title.as_deref()), ("1", Some("Toy Story (1995)")));
}
