//! Folders that hold a published split.

use tfc_workbench::collection::{Cleaning, Collection, Hide, Pair, clean};
use tfc_workbench::files::project::Project;
use tfc_workbench::files::{Choice, Role};
use tfc_workbench::parameters::Parameters;

use crate::common::shared_data;
use crate::page::Page;
use crate::support::*;

const TRAIN: (&str, &[u8]) = ("train.txt", b"userID\titemID\ttagID\n1\t10\t5\n1\t11\t5\n2\t10\t6\n");
const VAL: (&str, &[u8]) = ("val.txt", b"userID\titemID\n2\t12\n2\t11\n");
const TEST: (&str, &[u8]) = ("test.txt", b"userID\titemID\n2\t11\n3\t10\n1\t13\n3\t10\n");
const ALL: (&str, &[u8]) = ("all.txt", b"userID\titemID\ttagID\n1\t10\t5\n2\t11\t7\n3\t10\t7\n");
const TRAINING_ROWS: [&str; 3] = ["1/5/10", "1/5/11", "2/6/10"];

/// Formats the validation pairs and the test pairs.
fn held_out(Project { collection, .. }: &Project) -> [String; 2] {
    let text = |pairs: &[Pair]| {
        Vec::from_iter(pairs.iter().map(|(user, image)| format!("{user}/{image}"))).join(" ")
    };
    [collection.given.validation(), collection.given.test()].map(text)
}

#[track_caller]
fn assert_is_the_split(project: &Project) {
    assert_eq!(rows(project), TRAINING_ROWS);
    assert_eq!(held_out(project), ["2/12", "1/13 2/11 3/10"]);
    assert_eq!(project.collection.fingerprint(), read(&[TRAIN, VAL, TEST]).collection.fingerprint());
}

#[test]
fn only_train_is_trained_on_and_overlaps_are_reported() {
    let project = read(&[TRAIN, VAL, TEST, ALL]);
    assert_is_the_split(&project);
    assert_eq!(note_examples(&project, "Tables that hold test pairs"), ["all.txt has 2 of the 3"]);
    assert_eq!(note_examples(&project, "also validation pairs"), ["1 of the 3"]);
    let repeated = read(&[TRAIN, ("test.csv", b"user,image\n1,10\n1,12")]);
    assert_eq!(note_examples(&repeated, "also in the training set"), ["1 of the 2"]);
    assert_ne!(project.collection.fingerprint(), repeated.collection.fingerprint());
}

#[test]
fn the_order_in_which_the_tables_arrive_has_no_effect() {
    let files = [TRAIN, VAL, TEST, ALL];
    let expected = read(&files);
    for order in (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3)) {
        if (0..4).all(|file| order.contains(&file)) {
            let first = Page::open(&[files[order[0]]]);
            assert!(first.assembly.check_usable().is_ok(), "{order:?}");
            let project = order[1..].iter().fold(first, |page, &file| page.add(&[files[file]])).project();
            assert_is_the_split(&project);
            assert_eq!(project.report.match_notes, expected.report.match_notes, "{order:?}");
        }
    }
}

#[test]
fn a_project_file_keeps_the_split_and_takes_no_other_taggings() {
    let project = read(&[TRAIN, VAL, TEST]);
    assert_is_the_split(&add(&project, &[]));
    assert_is_the_split(&add(&project, &[ALL]));
    let added = add(&read(&[ALL]), &[TRAIN, VAL, TEST]);
    assert_is_the_split(&added);
    assert_eq!(note_examples(&added, "Taggings left out"), ["3 from a project file"]);
}

#[test]
fn held_out_tables_may_have_tags_or_other_columns() {
    let tables = [
        "user,tag,image\n2,x,11\n2,y,11\n3,,10\n1,z,13",
        "user,tag,image\n2,,11\n3,,10\n1,,13",
        "item,user,rating\n11,2,5\n10,3,4\n13,1,5",
    ];
    for table in tables {
        let project = read(&[TRAIN, ("valid.tsv", VAL.1), ("Test.csv", table.as_bytes())]);
        assert_is_the_split(&project);
        assert!(project.report.tables.iter().all(|table| table.dropped == 0), "{}", project.report);
    }
}

#[test]
fn a_test_table_without_a_header_is_asked_about() {
    let files: &Files = &[TRAIN, VAL, ("test.txt", b"2\t11\n3\t10\n1\t13\n")];
    assert_eq!(doubt(files).1, [Role::User, Role::Image]);
    let columns = Some(vec![Role::User, Role::Image]);
    let choice = Choice { file: Some("test.txt".into()), columns, ..Choice::default() };
    assert_is_the_split(&try_read(files, &options_with(choice)).unwrap());
}

#[test]
fn tables_that_make_no_split_are_read_as_usual() {
    assert_eq!(rows(&read(&[("test.csv", b"user,tag,image\nu,a,1")])), ["u/a/1"]);
    let two = read(&[
        ("a/train.txt", TRAIN.1),
        ("a/test.txt", TEST.1),
        ("b/train.txt", ALL.1),
        ("b/test.txt", VAL.1),
    ]);
    assert!(two.collection.given.is_empty());
    assert_eq!(note_examples(&two, "needs one train table"), ["a/test.txt", "b/test.txt"]);
}

#[test]
fn held_out_images_are_matched_to_pictures() {
    let train = ("train.csv", &b"user,tag,image\nu,a,one.png\nv,a,two.png"[..]);
    let project =
        read(&[train, ("test.csv", b"user,image\nu,TWO"), ("one.png", &png_of(0)), ("two.png", &png_of(1))]);
    assert_eq!(held_out(&project), ["", "u/two.png"]);
}

fn rows_kept(collection: &Collection, settings: &[(&str, &str)]) -> usize {
    let parameters = Parameters::new(settings.iter().copied()).unwrap();
    clean(collection, &[], &Cleaning::new(collection, &parameters, Hide::Tagged).unwrap())
        .unwrap()
        .triplets
        .len()
}

#[test]
fn cleaning_drops_no_row() {
    let project = read(&[("train.csv", b"user,tag,image\nu,the,1\nu,!,2\nv,rare,3"), TEST]);
    assert_eq!(rows_kept(&project.collection, &[("min_tag_uses", "2"), ("min_image_uses", "2")]), 3);
}

#[test]
fn the_folders_of_a_paper_open_as_they_are() {
    let Some(folder) = shared_data("published-splits") else { return };
    for (name, counts) in [("movielens", [29_466, 2302, 2303]), ("lastfm", [140_151, 6827, 6827])] {
        let read = |entry: std::fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
        };
        let files = Vec::from_iter(folder.join(name).read_dir().unwrap().flatten().map(read));
        let files = Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
        let collection = crate::support::read(&files).collection;
        assert_eq!(
            [rows_kept(&collection, &[]), collection.given.validation().len(), collection.given.test().len()],
            counts
        );
    }
}
