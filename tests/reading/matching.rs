//! Rows finding their pictures.

use tfc_workbench::collection::Image;
use tfc_workbench::collection::project::Project;

use crate::support::*;

fn matched(spellings: &[&str], paths: &[&str]) -> Project {
    let rows: String = spellings.iter().map(|spelling| format!("u1,a,{spelling}\n")).collect();
    let (table, png) = (format!("user,tag,image\n{rows}"), png());
    let pictures = paths.iter().map(|path| (*path, &png[..]));
    read(&pictures.chain([("tags.csv", table.as_bytes())]).collect::<Vec<_>>())
}

#[test]
fn any_spelling_finds_the_picture_and_stays_the_name() {
    for spelling in [
        "my café.png",
        "C:\\Photos\\MY CAFÉ.PNG",
        "./images/my café",
        "my café.HEIC",
        "https://example.org/my%20caf%C3%A9.png?s=2",
    ] {
        let project = matched(&[spelling], &["images/my cafe\u{301}.png"]);
        assert_eq!(matches(&project), [format!("{spelling}=images/my café.png")]);
    }
}

#[test]
fn spellings_of_one_picture_are_one_image() {
    assert_eq!(
        matches(&matched(&["/home/x/A.PNG", "a.png", "a"], &["images/a.png"])),
        ["a.png=images/a.png"]
    );
}

#[test]
fn two_candidates_are_reported_and_not_guessed_between() {
    for (spelling, paths) in
        [("1.png", ["x/1.png", "y/1.png"]), ("1", ["1.jpg", "1.png"]), ("AB.png", ["Ab.png", "ab.png"])]
    {
        let project = matched(&[spelling], &paths);
        assert_eq!(matches(&project)[0], format!("{spelling}="));
        assert_eq!(
            noted(&project, "more than one fits"),
            [format!("{spelling} could be {}", paths.join(" or "))]
        );
    }
    assert_eq!(
        matches(&matched(&["/z/y/1.png", "X\\1.png"], &["x/1.png", "y/1.png"])),
        ["/z/y/1.png=y/1.png", "X\\1.png=x/1.png"]
    );
    assert_eq!(matches(&matched(&["a.png", "A.png"], &["A.png", "a.png"])), ["a.png=a.png", "A.png=A.png"]);
}

#[test]
fn a_missing_picture_does_not_borrow_its_namesake() {
    assert_eq!(matches(&matched(&["x/1.png", "y/1.png"], &["x/1.png"])), ["x/1.png=x/1.png", "y/1.png="]);
    assert_eq!(matches(&matched(&["y/1.png"], &["x/1.png", "y/2.png"]))[0], "y/1.png=");
    let project = matched(&["1.png", "1.jpg"], &["1.png", "2.png"]);
    assert_eq!(matches(&project), ["1.png=1.png", "1.jpg=", "2.png=2.png"]);
    assert_eq!(noted(&project, "is missing"), ["1.jpg"]);
    assert_eq!(noted(&project, "no row names"), ["2.png"]);
}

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
