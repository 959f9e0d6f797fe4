//! Tests the command-line arguments that reproduce a reading.

use std::fs;
use std::process::Command;

use tfc_workbench::descriptors::cedd::Cedd;
use tfc_workbench::files::{Choice, Draft, PictureOutcome, ReadOptions, Role, Sources};

use crate::page::Page;
use crate::support::*;

#[test]
fn the_arguments_of_a_reading_repeat_it_on_the_command_line() {
    let png = png();
    let files: &Files = &[
        ("photos/cats/1.png", &png),
        ("photos/dogs/2.png", &png),
        ("-a b.csv", b"A title\nwas,wo\ncaf\xE9,1.png\nsky,2.png"),
        ("ben.csv", b"image,tag\n1.png,sky\n2.png,fur"),
        ("old.csv", b"user,tag,image\nu9,x,1.png"),
    ];
    let about = |file: &str| Choice { file: Some(file.into()), ..Choice::default() };
    let columns = Some(vec![Role::Tag, Role::Image]);
    let choices = vec![
        Choice { encoding: Some("windows-1252".into()), ..about("-a b.csv") },
        Choice { columns, header_line: Some(2), ..about("-a b.csv") },
        Choice { skip: true, ..about("old.csv") },
    ];
    let options =
        ReadOptions { choices, user_from_file_name: true, no_folder_classes: true, ask_doubts: true };
    let report = try_read(files, &options).unwrap().report;
    assert_eq!(report.arguments[..4], ["./-a b.csv", "ben.csv", "old.csv", "photos"]);

    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let mut tfc = Command::new(env!("CARGO_BIN_EXE_tfc"));
    tfc.current_dir(&folder).arg("recommend").args(&report.arguments).args(["--user", "ben"]);
    let printed = String::from_utf8(tfc.output().unwrap().stderr).unwrap();
    assert!(printed.starts_with(&format!("{report}\n")), "{printed}");
}

#[test]
fn there_are_no_arguments_where_no_command_would_repeat_the_reading() {
    let (tags, png) = (b"user,tag,image\nu1,a,1.png", png());
    let base = Page::open(&[("set/tags.csv", tags)]);
    assert_eq!(base.assembly.report.arguments, ["set"]);
    let without = ReadOptions { no_folder_classes: true, ..ReadOptions::default() };
    assert_eq!(
        base.try_add(&[], &without).unwrap().assembly.report.arguments,
        ["set", "--no-folder-classes"]
    );
    assert!(base.add(&[("1.png", &png)]).assembly.report.arguments.is_empty());
    assert!(read(&[("tags.csv", tags), ("tags.csv", tags)]).report.arguments.is_empty());

    let draft =
        Draft::new(&[("1.heic".to_owned(), &b"\0\0\0\x18ftypheic"[..])], &without, Sources::default())
            .unwrap();
    let by_browser = PictureOutcome::Described { descriptor: Cedd([1; 144]), digest: 1, by_browser: true };
    let (assembly, ..) = draft.finish(vec![by_browser]).unwrap().assemble().unwrap();
    assert!(assembly.report.arguments.is_empty());
}
