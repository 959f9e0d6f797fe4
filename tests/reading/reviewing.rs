//! Changing how a table that is in the collection is read.

use tfc_workbench::files::FileStatus::{Known, Replaced, Unused};
use tfc_workbench::files::{Choice, ReadOptions, Role, Stop, TableQuestion};

use crate::page::Page;
use crate::support::*;

const TAGS: &[u8] = b"user,tag,image,mood\nu1,a,1.png,glad\nu2,b,2.png,sad";
const BY_MOOD: [Role; 4] = [Role::User, Role::Ignore, Role::Image, Role::Tag];

fn review(file: &str, columns: Option<&[Role]>) -> ReadOptions {
    let choice = Choice { file: Some(file.into()), ..Choice::default() };
    let answer = columns.map(|columns| Choice { columns: Some(columns.into()), ..choice.clone() });
    let choices = [Choice { review: true, ..choice }].into_iter().chain(answer).collect();
    ReadOptions { choices, ..ReadOptions::default() }
}

#[track_caller]
fn guess(page: &Page, files: &Files, file: &str) -> Vec<Role> {
    match page.try_add(files, &review(file, None)).err() {
        Some(Stop::Ask(TableQuestion::Columns { guess, file: asked, .. })) if asked == file => guess,
        other => panic!("expected a question about the columns of {file}, not {other:?}"),
    }
}

#[track_caller]
fn refusal(page: &Page, files: &Files, file: &str) -> String {
    page.try_add(files, &review(file, None)).err().unwrap().into_error().to_string()
}

#[test]
fn a_table_is_read_again_whether_it_comes_alone_or_in_its_folder_or_zip() {
    let folder: &Files = &[("set/tags.csv", TAGS), ("set/images/1.png", &png())];
    let page = Page::open(folder).add(&[("set/more.csv", b"user,tag,image\nu3,c,1.png")]);
    for files in
        [folder, &[("tags.csv", TAGS)], &[("copy.csv", TAGS)], &[("set.zip", &zip(&[("tags.csv", TAGS)]))]]
    {
        assert_eq!(guess(&page, files, "tags.csv"), [Role::User, Role::Tag, Role::Image, Role::Ignore]);
        let changed = page.try_add(files, &review("tags.csv", Some(&BY_MOOD))).unwrap();
        assert_eq!(rows(&changed.project()), ["u3/c/1.png", "u1/glad/1.png", "u2/sad/2.png"]);
        assert_eq!(changed.statuses()[0], Replaced);
        assert_ne!(changed.revision, page.revision);
        assert_eq!(guess(&changed, files, "tags.csv"), BY_MOOD);

        let again = changed.add(folder);
        assert_eq!((again.statuses(), &again.revision), (vec![Known; 2], &changed.revision));
    }
}

#[test]
fn a_review_of_a_file_that_was_not_given_names_it() {
    let page = Page::open(&[("tags.csv", TAGS)]);
    for files in
        [&[][..], &[("other.csv", &b"user,tag,image\nu,a,1"[..])], &[("tags.csv", b"user,tag,image\nu,a,1")]]
    {
        assert!(refusal(&page, files, "tags.csv").starts_with("tags.csv: It is not among the files"));
    }
}

#[test]
fn a_table_that_was_left_out_can_be_brought_back() {
    let files: &Files = &[("tags.csv", b"user,tag,image\nu3,c,1.png"), ("moods.csv", TAGS)];
    let skip = options_with(Choice { file: Some("moods.csv".into()), skip: true, ..Choice::default() });
    let page = Page::read(None, files, &skip).unwrap();
    let snapshot = Page::open(&[("old.tfc", &page.project().into_file().write(&[]).unwrap())]);
    assert_eq!(page.add(&files[1..]).statuses(), [Unused]);
    for page in [page, snapshot] {
        assert_eq!(page.add(files).assembly.report.left_out, ["moods.csv"]);
        let back = page.try_add(&files[1..], &review("moods.csv", Some(&BY_MOOD))).unwrap().project();
        assert_eq!(rows(&back).len(), 3);
        assert!(back.report.left_out.is_empty() && !back.report.to_string().contains("left out"));
    }
}

#[test]
fn a_table_in_a_snapshot_is_read_again_only_if_that_is_exact() {
    let files: &Files =
        &[("tags.csv", TAGS), ("classes.csv", b"image,class\n1.png,x\n2.png,y"), ("1.png", &png())];
    let page = Page::open(&[("old.tfc", &read(files).into_file().write(&[]).unwrap())]);
    assert_eq!(page.add(files).statuses(), [Known; 3]);
    assert!(
        refusal(&page, &files[..1], "tags.csv").ends_with("together and unchanged: tags.csv, classes.csv.")
    );
    let options = review("tags.csv", Some(&BY_MOOD));
    let changed = page.try_add(&files[..2], &options).unwrap().assembly.collection;
    assert_eq!(changed.fingerprint(), try_read(files, &options).unwrap().collection.fingerprint());

    let mut mixed = read(files);
    mixed.report.arguments.clear();
    mixed.collection.rows.push(mixed.collection.rows[0]);
    let page = Page::open(&[("old.tfc", &mixed.into_file().write(&[]).unwrap())]);
    assert!(refusal(&page, files, "tags.csv").ends_with("Open the original files as a new collection."));
}

#[test]
fn the_option_for_folder_classes_stays_with_the_sources() {
    let files: &Files = &[("pets/cats/1.png", &png_of(0)), ("pets/dogs/2.png", &png_of(1))];
    let without = ReadOptions { no_folder_classes: true, ..ReadOptions::default() };
    let snapshot = read(files).into_file().write(&[]).unwrap();
    for page in [Page::open(files), Page::open(&[("old.tfc", &snapshot)])] {
        let off = page.try_add(&[], &without).unwrap().add(&[("pets/tags.csv", TAGS)]);
        assert_eq!(classes(&off.project()), ["-", "-"]);
        assert_eq!(classes(&off.add(&[]).project()), ["cats", "dogs"]);
    }
}
