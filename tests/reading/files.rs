//! Tests reading folders and zips that also contain unrelated files.

use std::fs;

use tfc_workbench::files::{Choice, TableQuestion, open_path};

use crate::support::*;

const TAGS: &[u8] = b"user,tag,image\nu1,cat,a.png\nu1,dog,broken.png\n";

#[test]
fn a_folder_and_its_zip_read_alike_whatever_else_is_in_them() {
    let png = png();
    let files: &Files = &[
        ("set/tags.csv", TAGS),
        ("set/images/a.png", &png),
        ("set/images/broken.png", &png[..40]),
        ("set/images/no extension", &png_of(1)),
        ("set/images/Thumbs.db", b"\0\0"),
        ("set/.DS_Store", b"\0"),
        ("set/~$tags.xlsx", b"lock"),
        ("set/README.txt", b"user,tag,image\ncaf\xE9,are,columns"),
        ("set/about.txt", b"Each user gave a tag to an image\nand some of them gave two or more of those"),
        ("set/notes.csv", b"caf\xE9,x\ny,z"),
        ("set/out/cleaned.csv", b"user,tag,image\nu9,x,y"),
        ("__MACOSX/set/._tags.csv", b"\0"),
    ];
    let zipped = read(&[("set.zip", &zip(files))]);
    assert_eq!(rows(&zipped), ["u1/cat/a.png", "u1/dog/broken.png"]);
    assert_eq!(matches(&zipped), ["a.png=images/a.png", "broken.png=", "no extension=images/no extension"]);
    assert!(note_examples(&zipped, "can't be read")[0].starts_with("images/broken.png: It is damaged"));
    assert!(note_examples(&zipped, "not understood")[1].starts_with("notes.csv"));

    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(open_path(folder.path()).unwrap(), zipped.collection);
    let alone = open_path(&folder.path().join("set/tags.csv")).unwrap();
    assert!(alone.images.iter().all(|image| image.picture.is_none()));
}

#[test]
fn a_zip_of_pictures_can_be_opened_with_a_separate_table() {
    let project = read(&[("tags.csv", TAGS), ("images.zip", &zip(&[("a.png", &png())]))]);
    assert_eq!(matches(&project)[0], "a.png=images/a.png");
}

#[test]
fn a_zip_that_cannot_be_opened_says_why() {
    let whole = zip(&[("tags.csv", TAGS)]);
    assert!(error_message(&[("set.zip", &whole[..whole.len() - 30])]).contains("damaged or incomplete"));
    assert!(
        error_message(&[("set.zip", &zip(&[("a.zip", &whole), ("b.zip", &whole)]))])
            .contains("unpack them first")
    );
}

fn replaced(mut file: Vec<u8>, old: &[u8; 4], new: &[u8]) -> Vec<u8> {
    while let Some(at) = file.windows(4).position(|part| part == old) {
        file[at..at + 4].copy_from_slice(new);
    }
    file
}

/// A zip in which each `####` of a name has become `bytes`.
fn with_names(bytes: &[u8; 4], files: &Files) -> Vec<u8> {
    replaced(zip(files), b"####", bytes)
}

#[test]
fn names_in_a_zip_that_are_not_utf8_are_asked_about() {
    for (bytes, encoding, name) in [
        (b"S\x9Bn\x82", "cp850", "Søné"),
        (b"\xBA\xD3\xC1\xF7", "gbk", "河流"),
        (b"\x94\x5C\x96\xCA", "shift_jis", "能面"),
    ] {
        let tags = format!("user,tag,image\nu1,a,{name}.png");
        let file = with_names(bytes, &[("tags.csv", tags.as_bytes()), ("x/####.png", &png())]);
        let files: &Files = &[("set.zip", &file)];
        let TableQuestion::Encoding { line: None, readings, .. } = question(files) else { panic!() };
        assert!(readings.contains(&(encoding.into(), format!("x/{name}.png"))));
        assert!(error_message(files).contains("--encoding"));
        for file in [None, Some("set.zip".into())] {
            let answer = options_with(Choice { file, encoding: Some(encoding.into()), ..Choice::default() });
            assert_eq!(matches(&try_read(files, &answer).unwrap()), [format!("{name}.png=x/{name}.png")]);
        }
    }
    let by_chance = with_names(b"\xBA\xD3\xC1\xF7", &[("####.png", &png()), ("@@@@.png", &png_of(1))]);
    let gbk = options_with(Choice { encoding: Some("gbk".into()), ..Choice::default() });
    let both = try_read(&[("set.zip", &replaced(by_chance, b"@@@@", "ɽˮ".as_bytes()))], &gbk).unwrap();
    assert_eq!(matches(&both), ["山水.png=山水.png", "河流.png=河流.png"]);
    let harmless = with_names(b"S\x9Bn\x82", &[("tags.csv", TAGS), ("####.pdf", b"")]);
    assert_eq!(rows(&read(&[("set.zip", &harmless)])).len(), 2);
}

#[test]
fn a_damaged_container_is_reported_as_damaged() {
    let project = crate::project::example();
    let files = [
        ("a.zip", zip(&[("tags.csv", TAGS)])),
        ("a.xlsx", sheet("user,tag,image\nu1,a,1", &[])),
        ("a.tfc", project.clone()),
    ];
    for (name, whole) in files {
        let noise: Vec<u8> = (0..4000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
        let headless = [&[0; 40], &whole[40..]].concat();
        let page = b"<html>Not found, sorry</html>";
        for file in [&whole[..whole.len() / 2], &headless, &noise, &[0; 900], &whole[9..], page, &[]] {
            let message = error_message(&[(name, file)]);
            assert!(message.starts_with(name) && message.contains("is damaged"), "{name}: {message}");
        }
        assert!(error_message(&[("download", &noise)]).contains("its file type is not supported"));
    }
    let nameless = replaced(project, b"tfc-", b"xfc-");
    assert!(error_message(&[("a.tfc", &nameless)]).contains("The project file is damaged"));
}
