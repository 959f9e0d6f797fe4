//! Files that are added to an open collection.

use tfc_workbench::collection::{Edit, Image};
use tfc_workbench::files::project::Project;
use tfc_workbench::files::{ReadOptions, merge};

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
fn an_extended_table_adds_only_its_new_rows() {
    let grown = add(&table("user,tag,image\nu1,a,1"), &[("data.csv", b"user,tag,image\nu1,a,1\nu1,b,1")]);
    assert_eq!(rows(&grown), ["u1/a/1", "u1/b/1"]);
    assert_eq!(note_examples(&grown, "already in the collection"), ["u1, a, 1"]);
}

#[test]
fn the_name_of_an_added_folder_is_not_a_class() {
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

#[test]
fn merging_a_project_file_keeps_different_pictures_with_the_same_name() {
    let [red, green, blue] = [0, 1, 2].map(png_of);
    let base =
        read(&[("tags.csv", b"user,tag,image\nu1,a,1.png\nu1,b,2.png"), ("1.png", &red), ("2.png", &green)]);
    let other =
        read(&[("more.csv", b"user,tag,image\nu1,a,1.png\nu2,c,2.png"), ("1.png", &red), ("2.png", &blue)]);
    let edit = |image: &str| Edit::Add { user: "u3".into(), tag: "d".into(), image: image.into() };
    let other = Project { edits: vec![edit("1.png"), edit("2.png")], ..other };
    let merged = |base: &Project| {
        let thumbnails = vec![("1.png".into(), vec![1]), ("2.png".into(), vec![2])];
        merge((base.collection.clone(), base.report.clone()), "ben.tfc", (other.clone(), thumbnails)).unwrap()
    };
    let (once, thumbnails) = merged(&base);
    assert_eq!(rows(&once), ["u1/a/1.png", "u1/b/2.png", "u2/c/ben/2.png"]);
    assert_eq!(matches(&once), ["1.png=1.png", "2.png=2.png", "ben/2.png=ben/2.png"]);
    assert_eq!(once.edits, [edit("1.png"), edit("ben/2.png")]);
    assert_eq!(thumbnails, [("1.png".into(), vec![1]), ("ben/2.png".into(), vec![2])]);
    assert_eq!((once.report.taggings, once.report.pictures, once.report.tables.len()), (3, 3, 2));

    let (twice, _) = merged(&once);
    assert_eq!((&twice.collection, &twice.edits), (&once.collection, &once.edits));
}

#[test]
fn the_fingerprint_depends_only_on_the_content() {
    let of = |rows: &str, path: &str, colour| {
        let table = format!("user,tag,image\n{rows}");
        read(&[("tags.csv", table.as_bytes()), (path, &png_of(colour))]).collection.fingerprint()
    };
    let first = of("u1,a,1.png\nu2,b,2", "1.png", 0);
    assert_eq!(first, of("u2,b,2\nu1,a,1.png", "pictures/1.png", 0));
    assert_ne!(first, of("u1,b,1.png\nu2,a,2", "1.png", 0));
    assert_ne!(first, of("u1,a,1.png\nu2,b,2", "1.png", 1));
    // Existing links contain fingerprints, so this value must not change.
    assert_eq!(table("user,tag,image\nu1,a,1").collection.fingerprint(), "d1e1aff63f9e9a84");
}

#[test]
fn an_added_photo_never_replaces_one_with_the_same_name() {
    let base = read(&[("tags.csv", b"user,tag,image\nu1,a,1.png"), ("1.png", &png_of(0))]);
    let added = add(&base, &[("more.csv", b"user,tag,image\nu2,b,1.png"), ("1.png", &png_of(1))]);
    assert_eq!(matches(&added), ["./1.png=1.png", "(2)/1.png=(2)/1.png"]);
    assert_eq!(rows(&added), ["u1/a/./1.png", "u2/b/(2)/1.png"]);
    assert_eq!(added.collection.cedd.of("./1.png"), base.collection.cedd.of("1.png"));
    assert_eq!(add(&added, &[("1.png", &png_of(1))]).collection, added.collection);
}

#[test]
fn the_tags_of_a_second_image_in_a_row_do_not_go_to_the_first() {
    for (header, row) in [
        ("user,image,tags,image 2,tags 2", "u1,a,sky,b,sea"),
        ("user,tags,image,tags 2,image 2", "u1,sky,a,sea,b"),
    ] {
        let project = table(&format!("{header}\n{row}"));
        assert_eq!(rows(&project), ["u1/sky/a"]);
        assert!(note_examples(&project, "misread")[0].contains("second image"));
    }
}
