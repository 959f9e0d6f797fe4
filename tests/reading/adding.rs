//! Files that are added to an open collection.

use tfc_workbench::collection::{Edit, Image};
use tfc_workbench::files::project::{ProjectFile, SavedState};
use tfc_workbench::files::{FileStatus, ReadOptions};

use crate::page::Page;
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
    let again = add(&first, folder);
    assert_eq!((&again.collection, &again.report.tables), (&first.collection, &first.report.tables));
    assert!(again.report.notes().all(|note| !note.warning), "{}", again.report);
    assert_eq!(
        classes(&add(&first, &[folder[1], ("set/dogs/3.png", &png_of(3))])),
        ["cats", "dogs", "dogs", "dogs"]
    );
}

#[test]
fn classes_and_expert_marks_apply_whenever_they_arrive() {
    let waiting = Page::open(&[("classes.csv", b"image,class\n1.png,x\n2.png,y")]);
    assert!(waiting.assembly.check_usable().is_ok() && waiting.assembly.check_complete().is_err());
    let page = waiting
        .add(&[("tags.csv", b"user,tag,image\nu1,a,1.png")])
        .add(&[("1.png", &png_of(0)), ("2.png", &png_of(1))])
        .add(&[("tags.csv", b"user,tag,image,expert\nu1,a,1.png,1")]);
    assert_eq!(classes(&page.project()), ["x", "y"]);
    assert!(page.assembly.collection.rows.iter().any(|row| row.expert));
}

#[test]
fn every_file_that_is_not_used_is_named_with_its_reason() {
    let mut page = Page::open(&[("tags.csv", b"user,tag,image\nu1,a,1.png")]);
    let unusable: &Files = &[
        ("header.csv", b"user,tag,image\n"),
        ("dropped.csv", b"user,tag,image\nu1,,1.png"),
        ("nothing.csv", b""),
        ("blank.xlsx", &workbook("")),
        ("empty.zip", &zip(&[])),
        ("1.png", &png()[..60]),
        ("2.png", b"no picture"),
        ("data.bin", b"\0\x01\x02"),
        ("report.pdf", b"%PDF"),
        ("features.csv", b"image,f0,f1\nother,1,2"),
    ];
    let reasons = [
        ("It has a header but no rows.", "no rows"),
        ("All of its rows were dropped. The report says why.", "Rows dropped"),
        ("It is empty.", "Empty files"),
        ("It is empty.", "Empty files"),
        ("It has no files in it.", "Empty zips"),
        ("It is damaged or of an unusual kind.", "damaged"),
        ("It is not a picture of a known format.", "known format"),
        ("It holds neither tags nor pictures.", "neither tags nor pictures"),
        ("It holds neither tags nor pictures.", "neither tags nor pictures"),
        ("Its features match none of the images.", "match no image"),
    ];
    for (&(name, file), (reason, in_report)) in unusable.iter().zip(reasons) {
        assert!(!error_message(&[(name, file)]).is_empty());
        let added = page.add(&[(name, file)]);
        assert_ne!(added.revision, page.revision);
        page = added;
        let [outcome] = &page.outcomes[..] else { panic!("{name}: {:?}", page.outcomes) };
        assert_eq!((outcome.path.as_str(), outcome.status), (name, FileStatus::Unused));
        assert_eq!(outcome.reason.as_deref(), Some(reason), "{name}");
        let is_reported = |line: &str| line.contains(name) && line.contains(in_report);
        assert!(
            page.assembly.report.to_string().lines().any(is_reported),
            "{name}: {}",
            page.assembly.report
        );
    }
    let mended = page.add(&[("1.png", &png())]).project();
    assert_eq!(note_examples(&mended, "can't be read"), ["2.png: It is not a picture of a known format."]);
    let mended = add(&page.project(), &[("2.png", &png())]);
    assert_eq!(note_examples(&mended, "can't be read"), ["1.png: It is damaged or of an unusual kind."]);
}

#[test]
fn the_edits_of_a_project_file_follow_its_pictures() {
    let [red, green, blue] = [0, 1, 2].map(png_of);
    let base: &Files =
        &[("tags.csv", b"user,tag,image\nu1,a,1.png\nu1,b,2.png"), ("1.png", &red), ("2.png", &green)];
    let other: &Files =
        &[("more.csv", b"user,tag,image\nu1,a,1.png\nu2,c,2.png"), ("1.png", &red), ("2.png", &blue)];
    let edit = |image: &str| Edit::Add { user: "u3".into(), tag: "d".into(), image: image.into() };
    let saved = SavedState { edits: vec![edit("1.png"), edit("2.png")], ..SavedState::default() };
    let snapshots = [base, other]
        .map(|files| ProjectFile { saved: saved.clone(), ..read(files).into_file() }.write(&[]).unwrap());
    let with_sources = [base, other].map(|files| Page::open(files).save(saved.clone()));
    for [ana, ben] in [snapshots, with_sources] {
        let page = Page::open(&[("ana.tfc", &ana)]).add(&[("ben.tfc", &ben)]);
        let collection = &page.assembly.collection;
        let [first, Edit::Add { image, .. }] = &page.saved[0].edits[..] else { panic!() };
        assert_eq!(first, &edit("1.png"));
        assert_eq!(collection.cedd.of(image), read(other).collection.cedd.of("2.png"));
        assert_eq!(matches(&page.project()).len(), 3);
        let row = collection.rows.iter().find(|row| collection.users[row.user as usize] == "u2").unwrap();
        assert_eq!(&collection.images[row.image as usize].name, image);
        assert_eq!(page.add(&[("renamed.tfc", &ben)]).statuses(), [FileStatus::Known]);
    }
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
    let base = Page::open(&[("tags.csv", b"user,tag,image\nu1,a,1.png"), ("1.png", &png_of(0))]);
    let added = base.add(&[("1.png", &png_of(1))]);
    assert_eq!(added.assembly.pictures.len(), 2);
    let name = added.assembly.resolve(&base.assembly.pictures[0].key);
    assert_eq!(added.assembly.collection.cedd.of(name), base.assembly.collection.cedd.of("1.png"));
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
