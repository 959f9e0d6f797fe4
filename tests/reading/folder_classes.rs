//! Classes that are taken from the sub-folders of several folders, zips and project files.

use crate::page::Page;
use crate::support::*;

type Owned = Vec<(String, Vec<u8>)>;

/// Makes pictures from paths such as `cats/1`, whose last digit chooses the content.
fn pictures(paths: &str) -> Owned {
    let picture = |path: &str| (format!("{path}.png"), png_of(path[path.len() - 1..].parse().unwrap()));
    paths.split(' ').map(picture).collect()
}

fn borrowed(files: &Owned) -> Vec<(&str, &[u8])> {
    files.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])).collect()
}

fn zipped(name: &str, paths: &str) -> Owned {
    vec![(name.into(), zip(&borrowed(&pictures(paths))))]
}

/// Checks the classes in order of file name, when the parts are added forwards, backwards and all at once.
#[track_caller]
fn check(parts: &[Owned], expected: &str) {
    let add = |mut parts: std::slice::Iter<Owned>| {
        let first = Page::open(&borrowed(parts.next().unwrap()));
        parts.fold(first, |page, part| page.add(&borrowed(part)))
    };
    let backwards: Vec<Owned> = parts.iter().rev().cloned().collect();
    for page in [add(parts.iter()), add(backwards.iter()), Page::open(&borrowed(&parts.concat()))] {
        let mut project = page.project();
        project.collection.images.sort_by_key(|image| image.name.rsplit('/').next().map(String::from));
        assert_eq!(classes(&project).join(" "), expected);
    }
}

#[test]
fn a_zip_and_a_folder_share_their_classes() {
    let archive = || zipped("pets.zip", "pets/cats/0 pets/dogs/1");
    let (zip_first, grown) =
        (Page::open(&borrowed(&archive())), pictures("pets/cats/0 pets/dogs/1 pets/cats/2"));
    let project = zip_first.add(&borrowed(&grown)).project();
    assert_eq!(note_examples(&project, "Classes taken"), ["cats", "dogs"]);
    let project = zip_first.add(&borrowed(&pictures("more/cats/2 pets/cats/3"))).project();
    assert_eq!(note_examples(&project, "Classes taken"), ["cats", "dogs"]);
    check(&[archive(), pictures("more/cats/2")], "cats dogs cats");
    check(&[zipped("cats.zip", "cats/0"), zipped("dogs.zip", "1")], "cats dogs");
}

#[test]
fn a_given_folder_is_a_class_only_if_the_pictures_are_directly_in_it() {
    let pets = || pictures("pets/cats/0 pets/dogs/1");
    check(&[pets(), pictures("more/cats/2")], "cats dogs cats");
    check(&[pets(), pictures("more/cats/2 more/birds/3 more/4")], "cats dogs cats birds -");
    check(&[pets(), pictures("cats/2"), pictures("birds/3"), pictures("4")], "cats dogs cats birds -");
    check(&[pictures("cats/train/0 cats/test/1"), pictures("dogs/images/2")], "cats cats dogs");
    check(
        &[pictures("a/pets/cats/0 a/wild/owls/1"), pictures("b/pets/cats/2")],
        "pets/cats wild/owls pets/cats",
    );
}

#[test]
fn a_loose_table_or_a_namesake_renames_no_class() {
    let tags = vec![("tags.csv".into(), b"user,tag,image\nu1,a,0.png".to_vec())];
    check(&[zipped("pets.zip", "pets/cats/0 pets/dogs/1"), tags], "cats dogs");
    let namesake = vec![("pets/cats/0.png".into(), png_of(2))];
    check(&[pictures("pets/cats/0 pets/dogs/1"), namesake], "cats cats dogs");
}

#[test]
fn a_collection_of_version_2_shares_its_classes_with_an_added_folder() {
    let old = read(&borrowed(&pictures("pets/cats/0 pets/dogs/1"))).into_file().write(&[]).unwrap();
    check(&[vec![("old.tfc".into(), old)], pictures("more/cats/2 more/birds/3")], "cats dogs cats birds");
}

#[test]
fn one_folder_or_zip_keeps_every_folder_that_its_pictures_do_not_share() {
    let paths = "pets/pets/cats/0 pets/cats/1 pets/more/cats/2";
    check(&[pictures(paths)], "pets/cats cats more/cats");
    check(&[zipped("pets.zip", paths)], "pets/cats cats more/cats");
    check(&[zipped("set/a.zip", "cats/0 dogs/1"), zipped("set/b.zip", "cats/2")], "a/cats a/dogs b/cats");
    check(&[pictures("pets/0 pets/1 pets/2 pets/cats/3 pets/dogs/4")], "- - - cats dogs");
}

#[test]
fn folders_of_users_are_no_classes() {
    let tags = || vec![("tags.csv".into(), b"user,tag,image\nana,a,0.png\nben,b,1.png".to_vec())];
    check(&[tags(), pictures("ana/0"), pictures("ben/1"), pictures("cy/2")], "- - -");
    check(&[tags(), pictures("class/ana/0 class/ben/1"), pictures("late/cy/2")], "- - -");
    check(&[tags(), pictures("ana/cats/0 ana/dogs/2"), pictures("ben/cats/1")], "cats cats dogs");
}
