//! Files that are added to an open collection.

use tfc_workbench::collection::Image;
use tfc_workbench::collection::read::ReadOptions;

use crate::support::*;

#[test]
fn pictures_can_be_added_to_tags_and_tags_to_pictures() {
    let png = png();
    let tags: &Files = &[("tags.csv", b"user,tag,image\nu1,a,ONE\nu2,b,two.png")];
    let pictures: &Files = &[("u1/one.png", &png), ("u2/two.png", &png)];
    for project in [add(&read(tags), pictures), add(&read(pictures), tags)] {
        assert_eq!(rows(&project), ["u1/a/ONE", "u2/b/two.png"]);
        assert_eq!(matches(&project), ["ONE=u1/one.png", "two.png=u2/two.png"]);
        assert!(project.collection.images.iter().all(|Image { class, .. }| class.is_none()));
    }
}

#[test]
fn the_same_folder_added_again_changes_nothing() {
    let options = ReadOptions { user_from_file_name: true, ..ReadOptions::default() };
    let folder: &Files = &[
        ("set/tags.csv", b"tag,image\na,1.png\nb,2.png"),
        ("set/cats/1.png", &png()),
        ("set/dogs/2.png", &png_of(1)),
        ("set/dogs/untagged.png", &png_of(2)),
    ];
    let first = try_read(folder, &options).unwrap();
    let again = add(&add(&first, folder), folder);
    assert_eq!((&again.collection, &again.report.tables), (&first.collection, &first.report.tables));
    assert!(again.report.notes().all(|note| !note.warning), "{}", again.report);

    let once = add_with(&table("user,tag,image\nu1,c,3.png"), folder, &options);
    assert_eq!(add(&once, folder).collection, once.collection);
}

#[test]
fn a_table_that_has_grown_brings_only_its_new_rows() {
    let grown = add(&table("user,tag,image\nu1,a,1"), &[("data.csv", b"user,tag,image\nu1,a,1\nu1,b,1")]);
    assert_eq!(rows(&grown), ["u1/a/1", "u1/b/1"]);
    assert_eq!(noted(&grown, "had already"), ["u1, a, 1"]);
}

#[test]
fn an_added_folder_gives_its_name_to_no_class() {
    let [red, green, blue, yellow] = [0, 1, 2, 3].map(png_of);
    let base = read(&[
        ("tags.csv", b"user,tag,image\nu1,a,cats/1.png"),
        ("pets/cats/1.png", &red),
        ("pets/dogs/2.png", &green),
    ]);
    let added = |files: &Files| {
        let project = add(&base, files);
        assert_eq!(add(&project, &[]).collection.images.len(), 2 + files.len());
        let mut found: Vec<String> = classes(&add(&project, &[])).into_iter().map(String::from).collect();
        found.sort();
        found
    };
    assert_eq!(
        added(&[("more/cats/1.png", &blue), ("more/birds/4.png", &yellow)]),
        ["birds", "cats", "cats", "dogs"]
    );
    assert_eq!(added(&[("more/birds/3.png", &blue)]), ["birds", "cats", "dogs"]);
    assert_eq!(added(&[("more/3.png", &blue)]), ["-", "cats", "dogs"]);
    assert_eq!(added(&[("dogs/3.png", &blue)]), ["cats", "dogs", "dogs"]);
}
