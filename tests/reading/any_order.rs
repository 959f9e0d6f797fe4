//! Files give the same collection and report whether they are opened together, or added in any order and parts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tfc_workbench::files::{FileStatus, ReadOptions, ReadReport};

use crate::page::Page;
use crate::support::*;

type Owned = Vec<(&'static str, Vec<u8>)>;

fn shapes() -> Vec<Owned> {
    let text = |path, text: &str| (path, text.as_bytes().to_vec());
    let picture = |path, colour| (path, png_of(colour));
    let ana = [
        ("ana.csv", &b"user,tag,image\nana,a,1.png\nana,b,2.png"[..]),
        ("1.png", &png_of(0)),
        ("2.png", &png_of(1)),
    ];
    let ben = [
        ("ben.csv", &b"user,tag,image\nben,c,1.png\nben,d,2.png"[..]),
        ("1.png", &png_of(0)),
        ("2.png", &png_of(2)),
    ];
    let one_user: String = (0..12).map(|number| format!("\nana,t{number},{number}")).collect();
    vec![
        vec![
            text(
                "set/tags.csv",
                "user,tag,image,time,album,note\nu1,a,1.png,60,Pets,x\nu2,b,TWO,,,y\nu2,,3,,,",
            ),
            text("set/experts.csv", "user,tag,image,expert\nu1,a,1.png,1"),
            text("set/classes.csv", "image,class\n1.png,x\ntwo.png,y\n3.png,y"),
            text("set/features.csv", "image,f0,f1\n1.png,1,2\ntwo.png,3,4\n3.png,5,6"),
            picture("set/images/1.png", 0),
            picture("set/images/two.png", 1),
            picture("set/images/3.png", 2),
        ],
        vec![
            text("pets/tags.csv", "user,tag,image\nu1,a,cats/1.png\nu2,b,dogs/1.png"),
            picture("pets/cats/1.png", 0),
            picture("pets/dogs/1.png", 1),
            picture("pets/dogs/copy.png", 1),
            text("pets/dogs/2.png", "\u{1}damaged"),
            picture("2.png", 2),
            picture("pets/cats/3.png", 3),
            picture("pets/cats/3.png", 4),
            text("pets/cats/4.png", "\u{1}damaged too"),
        ],
        vec![
            ("download.zip", zip(&[("pets/cats/1.png", &png_of(0)), ("pets/dogs/2.png", &png_of(1))])),
            picture("pets/cats/1.png", 0),
            picture("pets/cats/3.png", 2),
            picture("more/cats/4.png", 3),
            picture("birds/5.png", 4),
        ],
        vec![
            text("lastfm/user_taggedartists.dat", "userID\tartistID\ttagID\n1\t7\t1\n2\t8\t2\n2\t7\t3"),
            text(
                "lastfm/user_taggedartists-timestamps.dat",
                "userID\tartistID\ttagID\ttimestamp\n1\t7\t1\t5\n2\t8\t2\t6\n2\t7\t3\t7",
            ),
            text("lastfm/tags.dat", "tagID\ttagValue\n1\trock\n2\tjazz"),
            text("lastfm/artists.dat", "id\tname\turl\n7\tSeven\thttp://a\n8\tEight\thttp://b"),
        ],
        vec![
            text("class/ana/tags.csv", "tag,image\na,1.png"),
            text("class/ben/tags.csv", "tag,image\na,1.png"),
            text("class/form.csv", "Name,Your tags [1.png],Tags for my cat.png\ncy,\"a, b\",c"),
            picture("class/ana/1.png", 0),
            picture("class/ben/1.png", 1),
            picture("class/my cat.png", 2),
        ],
        vec![
            text("one.csv", &format!("user,tag,image{one_user}")),
            text("numbers.csv", "user,tag,image\nben,17,1"),
            text("empty.csv", "user,tag,image\n"),
            ("blank.xlsx", workbook("")),
            ("empty.zip", zip(&[])),
            (
                "more.zip",
                zip(&[("tags.csv", b"user,tag,image\ncy,a,1"), ("1.png", &png()), ("notes.pdf", b"%PDF")]),
            ),
        ],
        vec![
            ("ana.tfc", Page::open(&ana).file),
            ("ben.tfc", read(&ben).into_file().write(&[]).unwrap()),
            ("old.tfc", include_bytes!("../fixtures/version-1.tfc").to_vec()),
            text("ben.csv", "user,tag,image\nben,c,1.png\nben,d,2.png"),
            text("cy.csv", "user,tag,image\ncy,e,b.png"),
            picture("b.png", 3),
            picture("1.png", 0),
        ],
    ]
}

fn check(files: &Owned, order: &[usize], cuts: &[bool]) {
    let options = ReadOptions { user_from_file_name: true, ..ReadOptions::default() };
    let given = |indices: &[usize]| -> Vec<_> {
        indices.iter().map(|&index| (files[index].0, &files[index].1[..])).collect()
    };
    let all: Vec<usize> = (0..files.len()).collect();
    let together = Page::read(None, &given(&all), &options).unwrap();

    let order: Vec<usize> = order.iter().copied().filter(|&index| index < files.len()).collect();
    let mut cuts = cuts.iter();
    let mut steps: Vec<Page> = Vec::new();
    for part in order.chunk_by(|_, _| cuts.next() == Some(&false)) {
        // A file that is all there is, and is no picture by its content, is refused.
        let is_refused = steps.is_empty() && part.len() == 1 && files[part[0]].1.starts_with(b"\x01");
        let part = if is_refused { &order[..2] } else { part };
        let base = steps.last().map(|page| &page.file[..]);
        steps.push(Page::read(base, &given(part), &options).unwrap());
    }
    let last = steps.last().unwrap();
    let again = last.add(&given(&order));
    assert!(
        !again.statuses().contains(&FileStatus::Added) && !again.statuses().contains(&FileStatus::Replaced)
    );
    let report = |page: &Page| ReadReport { arguments: Vec::new(), ..page.assembly.report.clone() };
    for page in [last, &again] {
        assert_eq!(page.assembly.collection, together.assembly.collection);
        assert_eq!(report(page), report(&together));
        assert_eq!(
            (&page.revision, &page.assembly.pictures),
            (&together.revision, &together.assembly.pictures)
        );
    }

    // Whatever an edit has referred to on the way still refers to an image.
    let exists = |name: &str| {
        last.assembly.collection.images.iter().any(|image| image.name == last.assembly.resolve(name))
    };
    for Page { assembly, .. } in &steps {
        let tagged =
            assembly.collection.rows.iter().map(|row| &assembly.collection.images[row.image as usize]);
        let names = tagged.filter(|image| image.picture.is_none()).map(|image| &image.name);
        for name in names.chain(assembly.pictures.iter().map(|picture| &picture.key)) {
            assert!(exists(name), "{name} is lost");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 16, ..ProptestConfig::default() })]

    #[test]
    fn the_order_and_the_parts_do_not_matter(
        order in Just((0..9).collect::<Vec<usize>>()).prop_shuffle(),
        cuts in prop::collection::vec(prop::bool::weighted(0.7), 9),
    ) {
        for files in shapes() {
            check(&files, &order, &cuts);
        }
    }
}
