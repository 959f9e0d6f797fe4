//! The `album` column, and pooling a class's hand-ins.

use tfc_workbench::collection::Collection;
use tfc_workbench::files::project::Project;
use tfc_workbench::files::{Student, pool};

use crate::support::{add, table};

fn albums(collection: &Collection) -> Vec<&str> {
    collection
        .rows
        .iter()
        .map(|row| row.album.map_or("", |album| &collection.albums[album as usize]))
        .collect()
}

#[test]
fn albums_are_read_added_and_saved() {
    let plain = table("user,tag,image\nann,dog,a\nann,sea,b\nbob,dog,a");
    let filed = table("user,tag,image,Album\nann,dog,a,Pets\nann,sea,b,\nbob,dog,a,Walks");
    assert_eq!(albums(&filed.collection), ["Pets", "", "Walks"]);
    let spaced = table("user,tag,image,album\nann,dog,a,My pets\nann,sea,b,My\u{a0} pets");
    assert_eq!(spaced.collection.albums, ["My pets"]);
    assert_ne!(filed.collection.fingerprint(), plain.collection.fingerprint());
    let more =
        add(&filed, &[("more.csv", b"user,tag,image,album\nann,sea,b,Walks\nann,dog,a,\nbob,dog,a,Walks")]);
    assert_eq!(albums(&more.collection), ["Pets", "", "Walks", "Walks"]);
    let file = more.clone().write(Vec::new()).unwrap();
    assert_eq!(Project::read("saved.tfc", &file.as_slice()).unwrap().0.collection, more.collection);
}

#[test]
fn every_student_becomes_a_separate_user() {
    let student = |name: &str, image: &str| Student {
        name: name.into(),
        tagged: vec![(image.into(), vec!["x".into()])],
    };
    let class = [student("Ann", "a"), student("ann", "b"), student("Cy", "not there")];
    let collection = table("user,tag,image\nann,dog,a\nann,sea,b").collection;
    assert_eq!(pool(collection.clone(), &class, true).collection.users, ["Ann", "ann (2)"]);
    let added = pool(collection, &class, false).collection;
    assert_eq!((added.users, added.rows.len()), (vec!["ann".into(), "Ann (2)".into(), "ann (3)".into()], 4));
}
