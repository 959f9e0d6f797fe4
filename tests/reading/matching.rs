//! Tests matching the image names in tables to picture files.

use tfc_workbench::files::project::Project;

use crate::support::*;

fn matched(spellings: &[&str], paths: &[&str]) -> Project {
    let rows: String = spellings.iter().map(|spelling| format!("u1,a,{spelling}\n")).collect();
    let (table, files) = (format!("user,tag,image\n{rows}"), [0, 1, 2].map(png_of));
    let pictures = paths.iter().zip(&files).map(|(path, file)| (*path, &file[..]));
    read(&pictures.chain([("tags.csv", table.as_bytes())]).collect::<Vec<_>>())
}

#[test]
fn any_spelling_matches_the_picture_and_is_kept_as_its_name() {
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
fn an_ambiguous_name_is_reported_and_left_unmatched() {
    for (spelling, paths) in
        [("1.png", ["x/1.png", "y/1.png"]), ("1", ["1.jpg", "1.png"]), ("AB.png", ["Ab.png", "ab.png"])]
    {
        let project = matched(&[spelling], &paths);
        assert_eq!(matches(&project)[0], format!("{spelling}="));
        assert_eq!(
            note_examples(&project, "more than one file matches"),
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
fn a_missing_picture_is_not_matched_to_another_with_the_same_name() {
    assert_eq!(matches(&matched(&["x/1.png", "y/1.png"], &["x/1.png"])), ["x/1.png=x/1.png", "y/1.png="]);
    assert_eq!(matches(&matched(&["y/1.png"], &["x/1.png", "y/2.png"]))[0], "y/1.png=");
    let project = matched(&["1.png", "1.jpg"], &["1.png", "2.png"]);
    assert_eq!(matches(&project), ["1.png=1.png", "1.jpg=", "2.png=2.png"]);
    assert_eq!(note_examples(&project, "is missing"), ["1.jpg"]);
    assert_eq!(note_examples(&project, "that have no rows"), ["2.png"]);
}

#[test]
fn different_paths_are_different_images_even_with_one_file_name() {
    for spellings in [
        ["may/1.png", "june/1.png"],
        ["2019/x/1.png", "2020/x/1.png"],
        ["https://a.example/1.png", "https://b.example/1.png"],
        ["https://a.example/1.png?id=1", "https://a.example/1.png?id=2"],
        ["C:\\may\\1.png", "C:\\june\\1.png"],
        ["0a1b2c3d-1.png", "9f8e7d6c-1.png"],
    ] {
        let project = matched(&spellings, &["x/1.png"]);
        assert_eq!(matches(&project)[..2], spellings.map(|spelling| format!("{spelling}=")));
        assert_eq!(note_examples(&project, "same file name").len(), 2);
    }
    let images = |first: &str, second: &str| {
        let [first, second] = [first, second].map(|path| format!("user,tag,image\nu1,a,{path}"));
        read(&[("1.csv", first.as_bytes()), ("2.csv", second.as_bytes()), ("1.png", &png())]).report.images
    };
    assert_eq!(images("may/1.png", "june/1.png"), 3);
    assert_eq!(images("C:\\Users\\ana\\1.png", "/home/ben/1.png"), 1);
}

#[test]
fn pictures_are_matched_despite_an_upload_prefix() {
    for (spelling, path) in [
        ("/data/upload/4/5f3a9c01-my-cat.png", "my-cat.png"),
        ("123e4567-e89b-12d3-a456-426614174000_cat.png", "cat.png"),
        ("/upload/abcdefab-my_cat.png", "my cat.png"),
        ("/files/?d=cat.png", "cat.png"),
        ("1709287200-cat.png", "cat.png"),
        ("cat.png", "5f3a9c01-cat.png"),
    ] {
        assert_eq!(matches(&matched(&[spelling], &[path])), [format!("{spelling}={path}")]);
    }
    assert_eq!(matches(&matched(&["facade-cat.png"], &["cat.png"]))[0], "facade-cat.png=");
    assert_eq!(matches(&matched(&["20240101_1.png"], &["20240102_1.png"]))[0], "20240101_1.png=");
    assert_eq!(
        matches(&matched(&["20240101_1.png", "1.png"], &["1.png"])),
        ["20240101_1.png=", "1.png=1.png"]
    );
}

#[test]
fn identical_copies_are_one_picture() {
    let (tags, [red, green, blue]) =
        (b"user,tag,image\nu1,a,1.png\nu1,a,2.png\nu1,a,3.png", [0, 1, 2].map(png_of));
    let project = read(&[
        ("tags.csv", tags),
        ("best/1.png", &red),
        ("cats/1.png", &red),
        ("cats/2.png", &green),
        ("cats/2 (copy).png", &green),
        ("dogs/3.png", &blue),
    ]);
    assert_eq!(matches(&project), ["1.png=best/1.png", "2.png=cats/2.png", "3.png=dogs/3.png"]);
    assert_eq!(classes(&project), ["-", "cats", "dogs"]);
    assert_eq!(note_examples(&project, "Identical copies").len(), 2);

    let own = |user: &str| format!("user,tag,image\n{user},a,1.png").into_bytes();
    let handed_out =
        read(&[("u1/t.csv", &own("u1")), ("u1/1.png", &red), ("u2/t.csv", &own("u2")), ("u2/1.png", &red)]);
    assert_eq!(rows(&handed_out), ["u1/a/1.png", "u2/a/1.png"]);
    assert_eq!(read(&[("tags.csv", tags), ("1.png", &red), ("2.png", &red)]).report.pictures, 2);
}

#[test]
fn the_column_that_names_the_pictures_is_the_image() {
    let project = read(&[("t.csv", b"user,Artist,Where,tag\nu1,Ana,x/1.png,a"), ("x/1.png", &png())]);
    assert_eq!(rows(&project), ["u1/a/x/1.png"]);
    let project = read(&[("t.csv", b"user,SourceFile,tag\nu1,./x/1.png,a"), ("x/1.png", &png())]);
    assert_eq!(rows(&project), ["u1/a/1.png"]);
}
