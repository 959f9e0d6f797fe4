//! Tests reading a class's submissions: many tables, a form's export, or only photos.

use tfc_workbench::files::{Choice, ReadOptions, TableQuestion};

use crate::support::*;

fn by_file_name() -> ReadOptions {
    ReadOptions { user_from_file_name: true, ..ReadOptions::default() }
}

#[test]
fn tables_are_merged_and_the_file_name_is_offered_for_a_missing_user() {
    let files: &Files =
        &[("all.csv", b"Tag;Picture;Name\ncat;1.jpg;u1"), ("u2.csv", b"image,tags\n1.jpg,\"a, b\"")];
    assert!(
        matches!(question(files), TableQuestion::User { file, offered, .. } if file == "u2.csv" && offered == "u2")
    );
    assert!(error_message(files).contains("--user-from-file-name"));
    assert_eq!(
        rows(&try_read(files, &by_file_name()).unwrap()),
        ["u1/cat/1.jpg", "u2/a/1.jpg", "u2/b/1.jpg"]
    );
}

#[test]
fn each_submission_keeps_its_own_pictures() {
    let (table, png, other) = (b"image,tag\nIMG_1.png,cat", png(), png_of(1));
    let files: &Files =
        &[("u1/tags.csv", table), ("u1/IMG_1.png", &png), ("u2/tags.csv", table), ("u2/IMG_1.png", &other)];
    let project = try_read(files, &by_file_name()).unwrap();
    assert_eq!(rows(&project), ["u1/cat/u1/IMG_1.png", "u2/cat/u2/IMG_1.png"]);
    assert_eq!(classes(&project), ["-", "-"]);
}

#[test]
fn an_odd_submission_is_asked_about_and_can_be_skipped() {
    let files: &Files = &[("u1.csv", b"user,tag,image\nu1,a,1"), ("u2.csv", b"wer,was,wo\nu2,b,1")];
    assert!(matches!(question(files), TableQuestion::Columns { file, .. } if file == "u2.csv"));
    let skip = options_with(Choice { file: Some("u2.csv".into()), skip: true, ..Choice::default() });
    assert_eq!(rows(&try_read(files, &skip).unwrap()), ["u1/a/1"]);
    let misspelt = options_with(Choice { file: Some("2.csv".into()), skip: true, ..Choice::default() });
    assert!(
        try_read(files, &misspelt).unwrap_err().into_error().to_string().contains("no table named \"2.csv\"")
    );
}

#[test]
fn a_form_has_a_row_per_person_and_a_column_per_picture() {
    let form = "Timestamp,Email Address,Your name,Tags [my cat.png],Which words fit b.png?,Comments\n\
                2024/01/02 10:00:00,u1@example.org,u1,\"fur, pet\",,fun\n2024/01/02 10:05:00,u2@example.org,u2,,sky,";
    let expected = ["u1/fur/my cat.png", "u1/pet/my cat.png", "u2/sky/b.png"];
    assert_eq!(rows(&table(form)), expected);
    assert_eq!(rows(&table("student,Picture 1,Picture 2\nu1,a,b")), ["u1/a/Picture 1", "u1/b/Picture 2"]);
    let project =
        read(&[("form.csv", b"name,cat,dog\nu1,fur,bark"), ("cat.png", &png()), ("dog.png", &png())]);
    assert_eq!(matches(&project), ["cat=cat.png", "dog=dog.png"]);
}

#[test]
fn sub_folders_give_classes_unless_they_are_users_or_switched_off() {
    let (png, tags) = (png(), b"user,tag,image\nu1,a,1.png\nu2,a,2.png");
    let in_folders = |first: &str, second: &str, options: &ReadOptions| {
        let paths = [format!("images/{first}/1.png"), format!("images/{second}/2.png")];
        try_read(&[("tags.csv", tags), (&paths[0], &png), (&paths[1], &png)], options).unwrap()
    };
    let project = in_folders("cats", "dogs", &ReadOptions::default());
    assert_eq!(classes(&project), ["cats", "dogs"]);
    assert_eq!(note_examples(&project, "from sub-folders"), ["cats", "dogs"]);
    assert_eq!(classes(&in_folders("u1/cats", "U2/dogs", &ReadOptions::default())), ["cats", "dogs"]);
    assert_eq!(classes(&in_folders("u1_204_submission", "u2", &ReadOptions::default())), ["-", "-"]);
    let off = in_folders("cats", "dogs", &ReadOptions { no_folder_classes: true, ..ReadOptions::default() });
    assert_eq!((classes(&off), off.report.folder_classes), (vec!["-", "-"], Some(false)));
}

#[test]
fn a_table_of_classes_may_be_as_untidy_as_one_of_tags() {
    let tags = b"user,tag,image\nu1,a,A.png\nu1,a,b.png";
    for text in [
        "Category;File\ncats;a\ndogs;C:\\x\\b.png",
        "A.png,cats\nb.png,dogs",
        "image,label\nA.png,cats\nb.png,dogs",
    ] {
        assert_eq!(
            classes(&read(&[("tags.csv", tags), ("classes.csv", text.as_bytes())])),
            ["cats", "dogs"],
            "{text}"
        );
    }
    let unfilled = read(&[("tags.csv", tags), ("classes.csv", b"image,class\nA.png,")]);
    assert_eq!(note_examples(&unfilled, "no class"), ["classes.csv line 2"]);
    assert!(matches!(
        question(&[("tags.csv", tags), ("classes.csv", b"x,y\nz,w")]),
        TableQuestion::Columns { .. }
    ));
}

#[test]
fn pictures_alone_are_a_collection_without_rows() {
    let project = read(&[("photos/a.png", &png()), ("photos/notes.txt", b"Taken in May, mostly.")]);
    assert_eq!((matches(&project), rows(&project).len()), (vec!["a.png=a.png".into()], 0));
}
