//! Tables of the user's own topics and neighbours.

use std::fs;

use tfc_workbench::collection::OwnStep;
use tfc_workbench::{OwnNeighbours, OwnTopics};

use crate::support::*;

const TAGS: (&str, &[u8]) = ("tags.csv", b"user,tag,image\nu1,red,7\nu1,blue,8\nu2,red,8\nu2,green,9");

fn topics(pairs: [(&str, u32); 2]) -> [OwnStep; 1] {
    [OwnTopics::new(pairs).unwrap().into()]
}

#[test]
fn topics_are_read_as_people_save_them() {
    let plain = read(&[TAGS]);
    for (name, content) in [
        ("topics.csv", &b"tag,topic\nred,1\nblue,2"[..]),
        ("topics (1).csv", b"\xEF\xBB\xBFTopic;Tag\r\n1;red\r\n2;blue\r\n;green\r\n"),
        ("ward.tsv", b"tag\tcluster\nred\t1\nblue\t2\ngreen\t-1\nred\t1"),
        ("topics.csv", b",tag,topic\n0,red,1.0\n1,blue,2.0\n2,green,"),
        ("my_clusters.csv", b"\"\",\"word\",\"label\"\n\"1\",\"red\",1\n\"2\",\"blue\",2"),
        ("topics.csv", b"red,1\nblue,2"),
        ("topics.csv", b"sep=,\nMy topics,\n,\ntag,topic\nred,1\nblue,2\ngreen,NA"),
        ("topics.csv", "tag,topic\nred,１\nblue,2\ngreen,#N/A".as_bytes()),
        ("topics.csv", b",0\nred,1\nblue,2"),
        ("topics.xlsx", &sheet("tag,topic\nred,1\nblue,2", &[])),
    ] {
        let found = read(&[TAGS, (name, content)]).collection;
        assert_eq!(found.own_steps.to_vec(), topics([("red", 1), ("blue", 2)]), "{}", content.escape_ascii());
        assert_eq!(found.fingerprint(), plain.collection.fingerprint());
    }
}

#[test]
fn neighbours_are_read_as_people_save_them() {
    let expected = [OwnStep::from(OwnNeighbours::new([("7", "8", 0.5), ("8", "9", 1.0)]).unwrap())];
    for (name, content) in [
        ("neighbours.csv", "image,neighbour,similarity\n7,8,0.5\n8,9,1"),
        ("knn.csv", "rank;item_id;neighbor_id;score\n0;7;7;1\n1;7;8;0,5\n1;8;9;1,0000001"),
        ("neighbors.csv", ",source,target,value\n0,7.0,8.0,5e-1\n1,8.0,9.0,1"),
        ("neighbours.txt", "7\t8\t0.5\n8\t9\t1"),
    ] {
        assert_eq!(
            read(&[TAGS, (name, content.as_bytes())]).collection.own_steps.to_vec(),
            expected,
            "{content}"
        );
    }
}

#[test]
fn an_unusable_step_is_named_with_its_cause_and_the_collection_still_opens() {
    for (name, content, cause) in [
        ("topics.csv", "tag,topic\nred,1\nred,2", "\"red\" is in the topics \"1\" and \"2\""),
        ("topics.csv", "tag,topic\nred, dark,1", "Line 2 has 3 cells, but the table has 2 columns"),
        ("topics.csv", "tag,topic\n", "No tag is given a topic"),
        ("neighbours.csv", "image,neighbour,distance\n7,8,0.5", "It has distances"),
        ("neighbours.csv", "image,neighbour\n7,8", "a column called similarity"),
        ("neighbours.csv", "image,neighbour,similarity\n7,8,85", "is 85"),
        ("neighbours.csv", "image,neighbour,similarity\n7,8,high", "must be a number"),
    ] {
        let project = read(&[TAGS, (name, content.as_bytes())]);
        assert!(note_examples(&project, "cannot be used")[0].contains(cause), "{}", project.report);
        assert_eq!((project.collection.own_steps.to_vec(), rows(&project).len()), (vec![], 4));
    }
}

#[test]
fn a_table_of_classes_or_tags_is_not_a_step_whatever_its_name() {
    for content in ["image,class\n7,warm\n8,cold", "user,tag,image,topic\nu3,red,9,1"] {
        let project = read(&[TAGS, ("topics.csv", content.as_bytes())]);
        assert_eq!((project.collection.own_steps.to_vec(), project.report.tables.len()), (vec![], 2));
    }
}

#[test]
fn a_project_keeps_its_topics_until_a_table_replaces_them() {
    let first = read(&[TAGS, ("topics.csv", b"tag,topic\nred,1\nblue,1")]);
    assert_eq!(add(&first, &[]).collection.own_steps, first.collection.own_steps);
    assert_eq!(
        add(&first, &[("more.csv", b"user,tag,image\nu3,red,9")]).collection.own_steps,
        first.collection.own_steps
    );
    let second = add(&first, &[("topics.csv", b"tag,topic\nred,1\nblue,2")]);
    assert_eq!(second.collection.own_steps.to_vec(), topics([("red", 1), ("blue", 2)]));
}

#[test]
fn of_two_tables_the_outer_one_is_used_and_the_other_is_named() {
    let project = read(&[
        TAGS,
        ("old/topics.csv", b"tag,topic\nred,1\nblue,1"),
        ("ward.csv", b"tag,topic\nred,1\nblue,2"),
    ]);
    assert_eq!(project.collection.own_steps.to_vec(), topics([("red", 1), ("blue", 2)]));
    assert_eq!(note_examples(&project, "only one of each"), ["old/topics.csv"]);
}

#[test]
fn the_command_takes_the_topics_that_it_wrote_or_an_edited_copy() {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..200).map(|row| format!("u{},t{},i{}\n", row % 13, row % 8, row * row % 23 * 2 + row % 2));
    fs::write(folder.path().join("tags.csv"), format!("user,tag,image\n{}", String::from_iter(rows)))
        .unwrap();
    let tfc = |arguments: &str| tfc(folder.path(), arguments);
    let own = |data: &str| tfc(&format!("recommend {data} --user u0 --tag t0 --set clustering=own"));
    tfc("fit tags.csv --out out --set topics=3");
    let original = tfc("recommend tags.csv --user u0 --tag t0 --set topics=3").stdout;
    assert!(original.lines().count() > 3);
    assert_eq!(
        [own("tags.csv out/topics.csv").stdout, own("out").stdout],
        [original.clone(), original.clone()]
    );

    fs::write(folder.path().join("out/topics.csv"), "tag,topic\nt0,a\nt1,a\nt2,b\nemu,b").unwrap();
    let edited = own("out");
    assert!(edited.stdout != original && edited.stderr.contains("(1): \"emu\""), "{}", edited.stderr);
    let evaluate = |model| {
        tfc(&format!("evaluate out --model {model} --repeats 1 --set clustering=own --report r.html"))
    };
    assert!(
        evaluate("tfc").stdout.contains("seen the test rows") && !evaluate("ease").stdout.contains("seen")
    );
    fs::write(folder.path().join("out/topics.csv"), "tag,topic\nt0,a\nt1,b").unwrap();
    evaluate("tfc");
    let report = fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert_eq!(report.matches("<h2 id=").count(), 3, "results with other topics are kept");
    let citation = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/CITATION.cff")).unwrap();
    for title in citation.lines().filter_map(|line| line.trim().strip_prefix("title: ")) {
        assert!(report.split_once("How to cite").unwrap().1.contains(title.trim_matches('"')), "{title}");
    }
}
