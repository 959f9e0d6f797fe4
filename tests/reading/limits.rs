//! Tests the size limits, with small files that would expand to a huge size.

use image::{ImageFormat, RgbImage};
use tfc_workbench::files::picture::{Unreadable, decode};

use crate::support::*;

/// Builds a zip whose directory declares a false size for its members.
fn with_declared_size(size: u32, files: &Files) -> Vec<u8> {
    let mut bytes = zip(files);
    let headers: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"PK\x01\x02")).collect();
    headers.into_iter().for_each(|at| bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes()));
    bytes
}

#[test]
fn the_declared_sizes_of_a_zip_are_limited_and_enforced() {
    let table: &Files = &[("tags.csv", b"user,tag,image\nu1,a,1\n")];
    assert!(
        error_message(&[("a.zip", &with_declared_size(1_000_000_000, table))])
            .contains("300,000,000 bytes of unpacked tables")
    );
    assert!(
        error_message(&[("a.zip", &with_declared_size(3_000_000_000, &[("a.png", b""), ("b.png", b"")]))])
            .contains("unpacked from this zip")
    );
    assert!(error_message(&[("a.zip", &with_declared_size(5, table))]).contains("can't be read"));
}

#[test]
fn an_oversized_picture_is_rejected_from_its_header() {
    let mut file = encode(RgbImage::new(2, 2), ImageFormat::Bmp);
    file[18..26].copy_from_slice(&[12_000_u32.to_le_bytes(); 2].concat());
    assert!(
        matches!(decode(&file), Err(Unreadable::TooLarge(reason)) if reason.contains("120,000,000 pixels"))
    );
}

#[test]
fn rows_are_counted_after_cells_are_split() {
    let row = format!("u1,{},1\n", "a;".repeat(1000));
    assert!(
        error_message(&[("t.csv", format!("user,tags,image\n{}", row.repeat(5001)).as_bytes())])
            .contains("5,000,000 rows")
    );
}

#[test]
fn columns_and_names_have_limits() {
    assert!(
        error_message(&[("t.csv", format!("user,tag,image\nu1,a,1{}", ",".repeat(20_000)).as_bytes())])
            .contains("16,384 columns")
    );
    let project = table(&format!("user,tag,image\nu1,a,1\nu1,{},1", "a".repeat(2001)));
    assert_eq!(note_examples(&project, "longer than 2,000 bytes"), ["data.csv line 3"]);
}

#[test]
fn features_have_a_limit_on_rows() {
    let rows: String = (0..100_001).map(|image| format!("i{image},1,2,3,4\n")).collect();
    let features = format!("image,f0,f1,f2,f3\n{rows}");
    let message =
        error_message(&[("tags.csv", b"user,tag,image\nu1,a,i1"), ("features.csv", features.as_bytes())]);
    assert!(message.contains("features.csv") && message.contains("100,000 rows of features"), "{message}");
}
