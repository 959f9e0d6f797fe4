//! The `album` column.

use tfc_workbench::collection::Collection;

use crate::support::{add, read, table};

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
    assert_eq!(albums(&more.collection), ["Pets", "", "Walks", "Walks", "", "Walks"]);
    let file = more.clone().into_file().write(&[]).unwrap();
    assert_eq!(read(&[("saved.tfc", &file)]).collection, more.collection);
}
