//! Builds small files, and turns what was read into text that is easy to compare.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use tfc_workbench::files::project::Project;
use tfc_workbench::files::{Choice, ReadOptions, Role, Stop, TableQuestion, read_bytes};
use zip::write::SimpleFileOptions;

pub type Files<'a> = [(&'a str, &'a [u8])];

pub fn try_read(files: &Files, options: &ReadOptions) -> Result<Project, Stop> {
    read_bytes(&files.iter().map(|&(path, bytes)| (path.to_owned(), bytes)).collect::<Vec<_>>(), options)
}

#[track_caller]
pub fn read(files: &Files) -> Project {
    try_read(files, &ReadOptions::default()).unwrap()
}

/// Adds files to a snapshot of the collection, as to a project file of version 2.
#[track_caller]
pub fn add(base: &Project, files: &Files) -> Project {
    let snapshot = base.clone().into_file().write(&[]).unwrap();
    read(&[&[("base.tfc", &snapshot[..])], files].concat())
}

#[track_caller]
pub fn table(text: &str) -> Project {
    read(&[("data.csv", text.as_bytes())])
}

#[track_caller]
pub fn question(files: &Files) -> TableQuestion {
    match try_read(files, &ReadOptions::default()) {
        Err(Stop::Ask(question)) => question,
        other => panic!("expected a question, not {other:?}"),
    }
}

/// Returns the reason for the page's question about the columns, and the guessed roles.
#[track_caller]
pub fn doubt(files: &Files) -> (String, Vec<Role>) {
    match try_read(files, &ReadOptions { ask_doubts: true, ..ReadOptions::default() }) {
        Err(Stop::Ask(TableQuestion::Columns { reason, guess, .. })) => (reason, guess),
        other => panic!("expected a question about columns, not {other:?}"),
    }
}

/// Returns the message that the command line would give.
#[track_caller]
pub fn error_message(files: &Files) -> String {
    try_read(files, &ReadOptions::default()).unwrap_err().into_error().to_string()
}

pub fn options_with(choice: Choice) -> ReadOptions {
    ReadOptions { choices: vec![choice], ..ReadOptions::default() }
}

/// Formats each row as `user/tag/image`.
pub fn rows(Project { collection, .. }: &Project) -> Vec<String> {
    let (users, tags, images) = (&collection.users, &collection.tags, &collection.images);
    (collection.rows.iter())
        .map(|row| {
            format!(
                "{}/{}/{}",
                users[row.user as usize], tags[row.tag as usize], images[row.image as usize].name
            )
        })
        .collect()
}

/// Returns each image's class, or `-`.
pub fn classes(project: &Project) -> Vec<&str> {
    project.collection.images.iter().map(|image| image.class.as_deref().unwrap_or("-")).collect()
}

/// Formats each image as `name=path of its picture`.
pub fn matches(project: &Project) -> Vec<String> {
    (project.collection.images.iter())
        .map(|image| format!("{}={}", image.name, image.picture.as_ref().map_or("", |picture| &picture.path)))
        .collect()
}

/// Returns the examples of the note whose text contains `words`.
#[track_caller]
pub fn note_examples<'a>(project: &'a Project, words: &str) -> &'a [String] {
    let note = project.report.notes().find(|note| note.text.contains(words));
    &note.unwrap_or_else(|| panic!("no note has \"{words}\":\n{}", project.report)).examples
}

pub fn encode(pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    pixels.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png() -> Vec<u8> {
    png_of(0)
}

/// Pictures that look different for each number below six.
pub fn png_of(number: usize) -> Vec<u8> {
    let colours = [[200, 30, 30], [30, 200, 30], [30, 30, 200], [240, 240, 30], [0; 3], [255; 3]];
    encode(RgbImage::from_pixel(80, 80, Rgb(colours[number])), ImageFormat::Png)
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook of one sheet, from the XML of its rows.
pub fn workbook(rows: &str) -> Vec<u8> {
    workbook_with(rows, "")
}

/// A workbook from lines with commas between their cells, and its merged ranges. A cell may be its own XML.
pub fn sheet(text: &str, merged: &[&str]) -> Vec<u8> {
    let mut rows = String::new();
    for (cells, line) in text.lines().zip(1..) {
        rows += &format!(r#"<row r="{line}">"#);
        for (cell, column) in cells.split(',').zip('A'..).filter(|(cell, _)| !cell.is_empty()) {
            let text = format!(r#"t="inlineStr"><is><t>{cell}</t></is>"#);
            rows +=
                &format!(r#"<c r="{column}{line}" {}</c>"#, if cell.contains("<v>") { cell } else { &text });
        }
        rows += "</row>";
    }
    let ranges: String = merged.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
    workbook_with(&rows, &format!("<mergeCells>{ranges}</mergeCells>"))
}

/// Builds a workbook in which cell style 1 is a date format.
fn workbook_with(rows: &str, after: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zip(&[
        ("[Content_Types].xml", b"<Types/>"),
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        (
            "xl/workbook.xml",
            br#"<workbook><sheets><sheet name="One" sheetId="1" r:id="r1"/></sheets></workbook>"#,
        ),
        (
            "xl/styles.xml",
            br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/one.xml").as_bytes()),
        (
            "xl/worksheets/one.xml",
            format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>").as_bytes(),
        ),
    ])
}

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

/// Runs `tfc` in a folder, with arguments that have spaces between them.
pub fn tfc(folder: &Path, arguments: &str) -> Printed {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tfc"));
    let output = command.args(arguments.split_whitespace()).current_dir(folder).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Printed { stdout, stderr }
}
