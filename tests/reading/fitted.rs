//! The folder that `tfc fit` writes reopens as the model that was fitted.

use std::fs;

use crate::support::*;

/// Twelve images in three groups, of which the last three have features but no tags.
fn collection() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..45).map(|row| format!("u{},t{},i{}\n", row % 7, row % 9 % 3 + 3 * (row % 2), row % 9));
    let features = (0..12).map(|image| format!("i{image},{},{},{image}e-2\n", image % 3, image % 3 / 2));
    fs::write(folder.path().join("tags.csv"), format!("user,tag,image\n{}", String::from_iter(rows)))
        .unwrap();
    fs::write(folder.path().join("features.csv"), String::from_iter(features)).unwrap();
    folder
}

#[test]
fn the_folder_gives_the_lists_of_the_original_command() {
    let folder = collection();
    let tfc = |arguments: &str| tfc(folder.path(), arguments).stdout;
    let edit = r#"--edits [{"kind":"add","user":"u0","tag":"t1","image":"i10"}]"#;
    let mut seen = Vec::new();
    for flags in ["--set topics=2", "--model tf --set image_rank=2", &format!("--set topics=3 {edit}")] {
        tfc(&format!("fit tags.csv features.csv --out out {flags}"));
        for query in ["--user u0 --tag t0 --hide none", "--user u1 --among untagged"] {
            let original = tfc(&format!("recommend tags.csv features.csv {query} {flags}"));
            assert_eq!(tfc(&format!("recommend out {query}")), original, "{flags} {query}");
            assert_eq!(tfc(&format!("recommend out/model.tfc {query}")), original, "{flags} {query}");
            assert!(
                query.contains("untagged") || (original.lines().count() > 2 && !seen.contains(&original))
            );
            seen.push(original);
        }
    }
}

#[test]
fn without_its_project_file_the_folder_is_read_as_its_cleaned_rows_with_a_warning() {
    let project = read(&[
        ("cleaned.csv", b"user,tag,image\nu1,red,a"),
        ("propagated.csv", b"user,tag,image,weight\nu1,red,a,1\nu1,red,b,0.5"),
    ]);
    assert_eq!(rows(&project), ["u1/red/a"]);
    assert_eq!(note_examples(&project, "open the model.tfc"), ["propagated.csv"]);
}
