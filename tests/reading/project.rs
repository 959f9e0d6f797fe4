//! The project file.

use tfc_workbench::collection::Edit;
use tfc_workbench::files::project::{Project, Thumbnails};

use crate::support::*;

pub fn example() -> (Project, Thumbnails) {
    let tags = b"user,tag,image,class,expert,time\nu1,=red,a.png,warm,1,60\nu2,sky,b.png,cold,0,\n";
    let project = Project {
        name: "Colours".into(),
        settings: vec![("topics".into(), "2".into())],
        view: vec![("user".into(), "u1".into())],
        edits: vec![Edit::Add { user: "u3".into(), tag: "sky".into(), image: "a.png".into() }],
        ..read(&[("tags.csv", tags), ("images/a.png", &png())])
    };
    (project, vec![("images/a.png".into(), png())])
}

#[test]
fn a_saved_project_opens_unchanged_under_any_name() {
    let (project, thumbnails) = example();
    let file = project.clone().write(thumbnails.clone()).unwrap();
    let mut opened = read(&[("renamed.zip", &file)]);
    assert_eq!(opened.report.arguments, ["renamed.zip"]);
    opened.report.arguments = project.report.arguments.clone();
    assert_eq!(opened, project);
    assert_eq!(Project::read("a.tfc", &&file[..]).unwrap(), (project, thumbnails));
}

#[test]
fn a_file_of_version_1_opens() {
    let (saved, thumbnails) =
        Project::read("a.tfc", &&include_bytes!("../fixtures/version-1.tfc")[..]).unwrap();
    let (expected, _) = example();
    assert_eq!(note_examples(&saved, "is missing"), ["b.png"]);
    assert!(saved.report.arguments.is_empty());
    assert_eq!(Project { report: expected.report.clone(), ..saved }, expected);
    assert_eq!(thumbnails[0].0, "images/a.png");
}

#[test]
fn a_newer_or_inconsistent_file_is_refused() {
    assert!(
        error_message(&[("a.tfc", &zip(&[("tfc-project.json", br#"{"version": 99}"#)]))])
            .contains("newer TFC Workbench")
    );
    let (mut project, _) = example();
    project.collection.rows[0].image = 9;
    assert!(error_message(&[("a.tfc", &project.write(Vec::new()).unwrap())]).contains("damaged"));
}
