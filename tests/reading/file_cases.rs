//! The shared inputs in the shapes of real exports, each with its expected rows or its message.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use tfc_workbench::files::picture;

use crate::common::shared_data;

/// The messages that `tfc fit` must print, for the cases that have one.
const MESSAGES: [(&str, &str); 15] = [
    ("caption-is-not-user", "as image,user,tag,ignore"),
    ("excel-name-error", "a spreadsheet's error"),
    ("excel-scientific-ids", "Warning: Ids that a spreadsheet has rounded"),
    ("first-and-second-tag", "as user,image,tag,tag,tag"),
    ("form-same-name", "different e-mail addresses"),
    ("google-forms-rating-question", "are not read as tags"),
    ("header-on-line-11", "Line 11 reads"),
    ("label-studio-upload-prefix", "3 images, 3 pictures"),
    ("ms-forms-anonymous-as-name", "No column names the user"),
    ("one-unclear-table", "error: bob.csv: No column of tags was found"),
    ("owner-is-not-user", "every row has the same user"),
    ("tag-beside-keywords", "as user,image,tag,tags"),
    ("takeout-album-copies", "3 images, 3 pictures, 0 classes"),
    ("tiff-kinds", "Palette TIFF can't be decoded"),
    ("xlsx-tag-became-date", "Warning: Tags that are dates or times"),
];
/// The cases that need an encoding for their names, with that encoding.
const ENCODINGS: [(&str, &str); 4] = [
    ("zip-names-cp850", "cp850"),
    ("zip-names-gbk", "gbk"),
    ("zip-names-gbk-users", "gbk"),
    ("zip-names-shift-jis", "shift_jis"),
];

fn lines(path: &Path) -> Option<BTreeSet<String>> {
    Some(fs::read_to_string(path).ok()?.lines().map(String::from).collect())
}

/// Runs `tfc fit`, and returns its messages and the rows that it wrote.
fn fit(input: &Path, flags: &str) -> (String, Option<BTreeSet<String>>) {
    let out = tempfile::tempdir().unwrap();
    let mut tfc = Command::new(env!("CARGO_BIN_EXE_tfc"));
    let output = tfc
        .arg("fit")
        .arg(input)
        .args(flags.split_whitespace())
        .arg("--out")
        .arg(out.path())
        .output()
        .unwrap();
    (String::from_utf8(output.stderr).unwrap(), lines(&out.path().join("cleaned.csv")))
}

#[test]
fn every_case_gives_its_rows_or_its_message() {
    let Some(cases) = shared_data("file-cases") else { return };
    let mut checked = 0;
    for case in fs::read_dir(cases).unwrap().map(|entry| entry.unwrap().path()) {
        let listed = |list: &[(&str, &'static str)]| {
            list.iter().find(|(name, _)| case.ends_with(name)).map(|entry| entry.1)
        };
        let (input, expected, message) =
            (case.join("input"), lines(&case.join("expected.csv")), listed(&MESSAGES));
        if expected.is_none() && message.is_none() {
            continue;
        }
        let mut flags = fs::read_to_string(case.join("args")).unwrap_or_default();
        if let Some(encoding) = listed(&ENCODINGS) {
            assert!(fit(&input, &flags).0.contains("The names in the zip are not UTF-8"));
            flags += &format!(" --encoding {encoding}");
        }
        let (printed, rows) = fit(&input, &flags);
        assert!(printed.contains(message.unwrap_or("Read ")), "{}: {printed}", case.display());
        assert!(listed(&ENCODINGS).is_none() || printed.contains(" 3 images"), "{printed}");
        assert!(expected.is_none() || rows == expected, "{}: {printed}", case.display());
        checked += 1;
    }
    assert!(checked >= 36, "only {checked} cases were found");
}

#[test]
fn damaged_files_are_reported_as_damaged() {
    let Some(folder) = shared_data("file-cases/damaged-files/input") else { return };
    for name in ["head.xlsx", "head.zip", "holiday.tar.gz", "zeros.zip"] {
        assert!(fit(&folder.join(name), "").0.contains(" is damaged"), "{name}");
    }
}

#[test]
fn one_picture_in_three_colour_spaces_has_the_same_colours() {
    let Some(folder) = shared_data("file-cases/icc-profiles/input") else { return };
    let pixels = |name| picture::decode(&fs::read(folder.join(name)).unwrap()).unwrap().into_raw();
    let reference = pixels("ref.jpg");
    for name in ["icc-p3.jpg", "icc-prophoto.jpg"] {
        let distance: usize =
            pixels(name).iter().zip(&reference).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        // Little CMS leaves 2.1 and 4.2 levels of JPEG noise; without the profiles it is 14 and 26.
        assert!(distance < 5 * reference.len(), "{name}: {}", distance as f64 / reference.len() as f64);
    }
}
