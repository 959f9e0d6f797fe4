//! Seeded properties of the readers, and fuzzing. `PROPTEST_CASES` sets how long they run.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tfc_workbench::collection::Collection;
use tfc_workbench::files::export::write_tags;
use tfc_workbench::files::{Choice, ReadOptions, Role, read_queries};
use unicode_normalization::UnicodeNormalization;

use crate::support::*;

/// Generates trimmed text that is full of separators, quotes and formula signs.
fn name() -> impl Strategy<Value = String> {
    "[a-c0-9=+@'\",;|#é猫]([a-c=+'\",;|: \t\n\\\\/é-]{0,6}[a-c0-9'\",;猫])?"
        .prop_map(|name| name.nfc().collect())
}

fn collection() -> impl Strategy<Value = Collection> {
    prop::collection::vec((name(), name(), name()), 1..12).prop_map(Collection::from_triplets)
}

#[rustfmt::skip]
const PIECES: [&[u8]; 48] = [
    b"user", b"tag", b"tags", b"image", b"class", b"id", b"tagID", b"name", b"time", b"tag:token_seq", b"u1", b"a.png", b"x/a", b"1",
    b",", b",", b",", b";", b"\t", b"|", b"::", b" ", b"\n", b"\n", b"\r", b"\"", b", \"", b"'=", b"[", b"]", b"%", b"\0",
    b"\xE9", b"\xC3\xA9", b"\xEF\xBB\xBF", b"\xFF\xFE", b"user,tag,image\n", b"u1,a,a.png\n", b"user,a.png,b\n", b"1e308",
    b"{", b"}", b"c(", b")", b"\\", b": ", b"'", b"user,image,tags\nu1,a,",
];

fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(select(&PIECES[..]), 0..40).prop_map(|pieces| pieces.concat())
}

fn options() -> impl Strategy<Value = ReadOptions> {
    let roles = select(vec![
        Role::User,
        Role::Tag,
        Role::Tags,
        Role::TagId,
        Role::Image,
        Role::Picture,
        Role::Class,
        Role::Time,
    ]);
    let columns = prop::option::weighted(0.3, prop::collection::vec(roles, 0..5));
    let encoding = prop::option::of(select(vec!["latin1".to_owned(), "utf-16".to_owned()]));
    (columns, prop::option::weighted(0.2, 0..4_u32), encoding).prop_map(|(columns, header_line, encoding)| {
        ReadOptions {
            user_from_file_name: true,
            ..options_with(Choice { columns, header_line, encoding, ..Choice::default() })
        }
    })
}

/// Checks that any collection that is read satisfies its invariants.
fn check(files: &Files, options: &ReadOptions) {
    let Ok(project) = try_read(files, options) else { return };
    let Collection { users, tags, images, .. } = &project.collection;
    assert_eq!(rows(&project).len(), project.report.taggings);
    assert_eq!(images.iter().map(|image| &image.name).collect::<HashSet<_>>().len(), images.len());
    assert!(users.iter().chain(tags).all(|name| !name.is_empty()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn exports_read_back_unchanged(collection in collection()) {
        let mut file = Vec::new();
        write_tags(&mut file, &collection).unwrap();
        prop_assert_eq!(read(&[("tags.csv", &file)]).collection, collection);
    }

    #[test]
    fn dialect_and_column_order_change_nothing(
        collection in collection(),
        delimiter in select(&b",;\t|"[..]),
        terminator in select(vec![csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')]),
        quoting in select(vec![csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]),
        order in Just([0, 1, 2]).prop_shuffle(),
    ) {
        let mut plain = Vec::new();
        write_tags(&mut plain, &collection).unwrap();
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).terminator(terminator).quote_style(quoting).from_writer(Vec::new());
        for record in csv::ReaderBuilder::new().has_headers(false).from_reader(&plain[..]).records() {
            let record = record.unwrap();
            writer.write_record(order.map(|column| &record[column])).unwrap();
        }
        let project = read(&[("tags.csv", &writer.into_inner().unwrap())]);
        // A name with tabs and a line break can be, to the byte, two rows with stray quotation marks.
        let mut names = collection.users.iter().chain(&collection.tags).chain(collection.images.iter().map(|image| &image.name));
        let is_ambiguous = delimiter == b'\t' && names.any(|name| name.contains('\t') && name.contains('\n'));
        let is_flagged = project.report.notes().any(|note| note.warning && note.text.contains("read as text"));
        if !(is_ambiguous && is_flagged) {
            prop_assert_eq!(project.collection, collection);
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(
        (first, second) in (noise(), noise()),
        name in select(vec!["tags.csv", "tags.dat", "classes.csv", "movies.dat", "x/é.inter"]),
        options in options(),
    ) {
        check(&[(name, &first)], &options);
        check(&[(name, &first), ("x/b.csv", &second), ("x/a.png", &png()), ("a.png", &png())], &options);
        let _ = read_queries(name, &first);
    }

    #[test]
    fn no_damage_to_a_container_makes_the_reader_panic(kind in 0..4, damage in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut file = match kind {
            0 => crate::project::example(),
            1 => zip(&[("tags.csv", b"user,tag,image\nu1,a,a.png"), ("a.png", &png())]),
            2 => workbook(r#"<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row>"#),
            _ => encode(image::RgbImage::new(8, 8), image::ImageFormat::Jpeg),
        };
        damage.iter().for_each(|(index, byte)| *index.get_mut(&mut file) = *byte);
        check(&[("file", &file)], &ReadOptions::default());
    }
}
