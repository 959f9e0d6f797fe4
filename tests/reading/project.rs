//! The project file.

use std::io::{Cursor, Read};

use serde_json::json;
use tfc_workbench::collection::Edit;
use tfc_workbench::files::project::{Project, ProjectFile, SavedExperiment, SavedState};
use tfc_workbench::files::typed::TypedTags;

use crate::page::Page;
use crate::support::*;

const TAGS: &[u8] = b"user,tag,image,class,expert,time\nu1,=red,a.png,warm,1,60\nu2,sky,b.png,cold,0,\n";

fn added(tag: &str) -> Edit {
    Edit::Add { user: "u3".into(), tag: tag.into(), image: "a.png".into() }
}

fn state() -> SavedState {
    SavedState {
        name: "Colours".into(),
        settings: vec![("topics".into(), "2".into())],
        view: vec![("user".into(), "u1".into())],
        edits: vec![added("sky")],
        ..SavedState::default()
    }
}

fn page() -> Page {
    Page::open(&[("tags.csv", TAGS), ("images/a.png", &png())])
}

/// Returns a project file with sources, a snapshot and a thumbnail.
pub fn example() -> Vec<u8> {
    let page = page().add(&[("old.tfc", &table("user,tag,image\nu4,a,c").into_file().write(&[]).unwrap())]);
    let (project, _) = ProjectFile::read("a.tfc", &&page.save(state())[..]).unwrap();
    project.write(&[(page.assembly.pictures[0].id, png())]).unwrap()
}

#[test]
fn a_saved_project_opens_unchanged_under_any_name() {
    let saved = SavedState {
        typed: vec![TypedTags { user: "u3".into(), image: "a.png".into(), text: " sea;; sun,".into() }],
        experiments: vec![SavedExperiment { record: "{}".into(), time: Some(1.7e12) }],
        hand_ins: vec!["{\"id\":1}".into()],
        ..state()
    };
    let mut opened = read(&[("renamed.zip", &page().save(saved.clone()))]);
    assert_eq!(opened.edits(), ["sea", "sun", "sky"].map(added));
    assert_eq!(opened.report.arguments, ["renamed.zip"]);
    opened.report.arguments = page().assembly.report.arguments;
    assert_eq!(opened, Project { saved, ..page().project() });
    assert_eq!(read(&[("a.tfc", &example())]).pictures[0].path, "images/a.png");
}

#[test]
fn a_project_file_holds_no_cell_of_an_unused_column_or_table() {
    let page = Page::open(&[
        ("tags.csv", b"user,tag,image,grade\nu1,kept,1,secret\nu2,b,2,secret"),
        ("roster.csv", b"pupil number,phone\n1,secret\n2,secret"),
    ]);
    let mut archive = zip::ZipArchive::new(Cursor::new(page.file)).unwrap();
    let mut text = String::new();
    for index in 0..archive.len() {
        archive.by_index(index).unwrap().read_to_string(&mut text).unwrap();
    }
    assert!(text.contains("kept") && !text.contains("secret"));
}

#[test]
fn a_file_of_version_1_opens() {
    let opened = read(&[("a.tfc", include_bytes!("../fixtures/version-1.tfc"))]);
    assert_eq!(note_examples(&opened, "is missing"), ["b.png"]);
    assert_eq!((&opened.saved, &opened.collection), (&state(), &page().assembly.collection));
    assert_eq!(opened.pictures[0].path, "images/a.png");
}

fn decode_base64(text: &str) -> Vec<u8> {
    let alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits: Vec<usize> = text.chars().filter_map(|digit| alphabet.find(digit)).collect();
    let byte = |index: usize| {
        let (digit, offset) = (index * 8 / 6, index * 8 % 6);
        ((digits[digit] << 6 | digits[digit + 1]) >> (4 - offset)) as u8
    };
    (0..digits.len() * 6 / 8).map(byte).collect()
}

#[test]
fn files_saved_by_the_page_of_version_0_2_0_keep_the_fingerprints_in_their_links() {
    let store: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/version-2-store.json")).unwrap();
    for name in ["pictures", "table"] {
        let file = decode_base64(store[format!("{name}Project")].as_str().unwrap());
        let fingerprint = Page::open(&[("a.tfc", &file)]).assembly.collection.fingerprint();
        assert_eq!(store["collections"][name]["fragment"]["content"], fingerprint, "{name}");
    }
}

#[test]
fn the_first_edits_of_version_2_become_typed_tags() {
    let edits = ["sea", "this|that", "sky"].map(added);
    let report = table("user,tag,image\nu1,a,a.png").report;
    let project = json!({ "name": "a", "settings": [], "edits": edits, "view": [["typed", "2"]], "report": report, "experiments": ["{}"] });
    let manifest = json!({ "version": 2, "project": project, "thumbnails": [] }).to_string();
    let collection = br#"{"users":["u1"],"tags":["a"],"images":[{"name":"a.png"}],"rows":[[0,0,0,0,null]]}"#;
    let opened = read(&[(
        "data.csv",
        &zip(&[("tfc-project.json", manifest.as_bytes()), ("collection.json", collection)]),
    )]);
    assert_eq!((opened.edits(), &opened.report), (edits.to_vec(), &report));
    let SavedState { typed, edits, view, experiments, .. } = opened.saved;
    assert_eq!((typed.len(), edits.len(), view.len()), (1, 1, 0));
    assert_eq!(experiments, [SavedExperiment { record: "{}".into(), time: None }]);
}

#[test]
fn a_newer_or_inconsistent_file_is_refused() {
    assert!(
        error_message(&[("a.tfc", &zip(&[("tfc-project.json", br#"{"version": 99}"#)]))])
            .contains("newer TFC Workbench")
    );
    let mut file = Vec::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(page().file)).unwrap();
    let [manifest, sources] = ["tfc-project.json", "sources.json"]
        .map(|name| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap());
    for (image, opens) in [("\"image\":[0,1]", true), ("\"image\":[0,9]", false), ("\"image\":[0]", false)] {
        let sources = sources.replace("\"image\":[0,1]", image);
        file = zip(&[
            ("tfc-project.json", manifest.as_bytes()),
            ("sources.json", sources.as_bytes()),
            ("features.f32", b""),
        ]);
        assert_eq!(try_read(&[("a.tfc", &file)], &Default::default()).is_ok(), opens);
    }
    assert!(error_message(&[("a.tfc", &file)]).contains("damaged"));
}
