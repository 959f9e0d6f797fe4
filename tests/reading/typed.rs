//! Tags that people type, and the hand-ins of a class.

use tfc_workbench::collection::{Cleaning, Collection, Edit, Hide, clean};
use tfc_workbench::files::project::ProjectFile;
use tfc_workbench::files::typed::{TypedTags, as_edits, split};
use tfc_workbench::files::{Student, assemble, pool, student_names};
use tfc_workbench::parameters::{OrAuto, Parameters};

use crate::page::Page;
use crate::support::*;

fn student(name: &str, tag: &str, image: &str) -> Student {
    Student { name: name.into(), tagged: vec![(image.into(), vec![tag.into()])] }
}

#[test]
fn typed_tags_split_as_imported_lists_do() {
    assert_eq!(split("train, subway"), ["train", "subway"]);
    for text in ["a|b、c ; d", "#a #b", "ice cream", "\"a, b\", c", "['a', 'b']", " cafe\u{301},"] {
        let imported = table(&format!("user,tags,image\nu,\"{}\",1", text.replace('"', "\"\"")));
        assert_eq!(split(text), imported.collection.tags, "{text}");
    }
}

#[test]
fn a_name_in_another_letter_case_is_the_same_user() {
    let typed = |image: &str| TypedTags { user: "ANN".into(), image: image.into(), text: "a, b".into() };
    let add = |tag: &str| Edit::Add { user: "Ann".into(), tag: tag.into(), image: "1".into() };
    let collection = Collection::from_triplets([("Ann", "x", "1")]);
    assert_eq!(as_edits(&[typed("1"), typed("gone")], &collection), [add("a"), add("b")]);
}

#[test]
fn every_student_becomes_a_separate_user() {
    let class = [student("Ann", "x", "a"), student("ann", "x", "b"), student("Cy", "x", "not there")];
    let collection = table("user,tag,image\nann,dog,a\nann,sea,b").collection;
    let (alone, names) = pool(collection.clone(), &class, true);
    assert_eq!(assemble(alone).unwrap().collection.users, ["Ann", "ann (2)"]);
    assert_eq!(names, student_names(class.iter().map(|student| &student.name), &[]));
    let added = assemble(pool(collection, &class, false).0).unwrap().collection;
    assert_eq!((added.users, added.rows.len()), (vec!["ann".into(), "Ann (2)".into(), "ann (3)".into()], 4));
}

#[test]
fn a_student_who_used_only_their_own_words_survives_cleaning() {
    let collection = table("user,tag,image\nann,dog,a\nbob,dog,a\nbob,rare,a").collection;
    let (sources, _) = pool(collection, &[student("cy", "unique", "a")], false);
    let saved = ProjectFile { sources, ..ProjectFile::default() }.write(&[]).unwrap();
    let page = Page::open(&[("class.tfc", &saved)]);
    let mut parameters = Parameters::default();
    parameters.cleaning.min_tag_uses = OrAuto::Given(2);
    for page in [page.add(&[("more.csv", b"user,tag,image\nann,odd,a")]), page] {
        let collection = page.assembly.collection;
        let dataset =
            clean(&collection, &[], &Cleaning::new(&collection, &parameters, Hide::Tagged).unwrap()).unwrap();
        assert_eq!(dataset.tags, ["dog", "unique"]);
        assert_eq!(dataset.users, ["ann", "bob", "cy"]);
    }
}
