//! Steps 1 and 2 with the user's own neighbours, topics and moves.

use std::collections::BTreeSet;

use tfc_workbench::collection::{Collection, Edit, OwnStep};
use tfc_workbench::files::read_step;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::{OwnNeighbours, OwnTopics};

use crate::made::*;

fn with_step(collection: &Collection, step: impl Into<OwnStep>) -> Collection {
    let mut collection = collection.clone();
    collection.own_steps.set(step.into());
    collection
}

fn table_of(pipeline: &Pipeline) -> String {
    let mut text = Vec::new();
    pipeline
        .topics()
        .unwrap()
        .write_table(&mut text, &pipeline.dataset, |topic| topic.number().into())
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn groups(pipeline: &Pipeline) -> BTreeSet<String> {
    let (tags, labels) = (&pipeline.dataset.tags, &pipeline.topics().unwrap().tags.labels);
    let members =
        |&label| Vec::from_iter(tags.iter().zip(labels).filter(|tag| *tag.1 == label).map(|tag| &tag.0[..]));
    labels.iter().map(|label| members(label).join(" ")).collect()
}

#[test]
fn the_table_of_any_clustering_gives_its_tensor_back() {
    let store = Store::default();
    for collection in [planted(1, 4), random(2, [30, 40, 50], 600), long_tailed(3, [80, 60, 70], 900)] {
        for settings in ["topics=6", "topics=6 max_iterations=1", "topics=5 clustering=tripartite alpha=0.3"]
        {
            let found = pipeline(&store, &collection, settings);
            let fed = with_step(
                &collection,
                read_step("clustering", "topics.csv", table_of(&found).as_bytes()).unwrap(),
            );
            let own = pipeline(&store, &fed, &format!("{settings} clustering=own"));
            assert_eq!(*own.tensor().unwrap(), *found.tensor().unwrap(), "{settings}");
            assert_eq!(own.topic_notes(), [""; 0]);
        }
    }
}

#[test]
fn the_similarities_in_an_edited_table_are_computed_again() {
    let (store, collection) = (Store::default(), planted(1, 4));
    let edited =
        table_of(&pipeline(&store, &collection, "topics=4 clustering=tripartite")).replacen(",1,", ",2,", 1);
    let bare: String =
        edited.lines().map(|line| line.rsplitn(3, ',').last().unwrap().to_owned() + "\n").collect();
    let [edited, bare] = [edited, bare].map(|table| {
        let fed = with_step(&collection, read_step("clustering", "topics.csv", table.as_bytes()).unwrap());
        pipeline(&store, &fed, "clustering=own").topics().unwrap()
    });
    assert_eq!(*edited, *bare);
}

fn pets() -> Collection {
    let rows = [
        ("cat", "a"),
        ("kitten", "a"),
        ("cat", "b"),
        ("dog", "c"),
        ("puppy", "c"),
        ("dog", "d"),
        ("hound", "d"),
    ];
    Collection::from_triplets(rows.map(|(tag, image)| ("u", tag, image)))
}

#[test]
fn a_missing_tag_joins_the_nearest_topic_and_every_mismatch_is_named() {
    let pairs = [("cat", "feline"), ("Cat!", "canine"), ("Dog", "canine"), ("hound", "-1"), ("emu", "bird")];
    let store = Store::default();
    let own = pipeline(&store, &with_step(&pets(), OwnTopics::new(pairs).unwrap()), "clustering=own");
    assert_eq!(groups(&own), ["cat kitten", "dog hound puppy"].map(String::from).into());
    assert_eq!(own.topics().unwrap().names(&own.dataset), ["canine", "feline"]);
    let named: Vec<_> =
        own.notes().iter().filter_map(|note| Some(note.split_once("): ")?.1.to_owned())).collect();
    assert_eq!(named, [r#""emu"."#, r#""hound", "kitten", "puppy"."#, r#""Cat!"."#]);
}

#[test]
fn moves_apply_in_order_after_any_clustering_and_equal_a_table_of_their_result() {
    let pairs = [("cat", 1), ("kitten", 1), ("dog", 2), ("puppy", 2), ("hound", 2)];
    let (store, collection) =
        (Store::default(), Keyed::by_content(with_step(&pets(), OwnTopics::new(pairs).unwrap())));
    let moved = |settings: &str, moves: &[(&str, &str)]| {
        let edits = Vec::from_iter(
            moves.iter().map(|&(tag, beside)| Edit::Move { tag: tag.into(), beside: beside.into() }),
        );
        Pipeline::new(&store, &collection, &edits, parameters(settings)).unwrap()
    };
    let moves = [("puppy", "cat"), ("cat", "dog"), ("emu", "cat")];
    for settings in ["topics=2", "topics=2 clustering=tripartite image_clusters=2", "clustering=own"] {
        assert_eq!(
            groups(&moved(settings, &moves)),
            ["cat dog hound", "kitten puppy"].map(String::from).into()
        );
        assert_eq!(moved(settings, &[("cat", "dog"), ("kitten", "dog")]).fit().unwrap().topics.count(), 1);
    }
    let table = OwnTopics::new([("cat", 1), ("dog", 1), ("hound", 1), ("kitten", 2), ("puppy", 2)]).unwrap();
    let own = pipeline(&store, &with_step(&pets(), table), "clustering=own");
    assert_eq!(*moved("topics=2", &moves).tensor().unwrap(), *own.tensor().unwrap());
}

#[test]
fn own_neighbours_receive_tags_without_any_picture() {
    let links = [("a", "c", 0.25), ("a", "c", 0.5), ("a", "a", 1.0), ("b", "d", -0.2), ("a", "x", 0.9)];
    let store = Store::default();
    let collection = with_step(&pets(), OwnNeighbours::new(links).unwrap());
    let own = pipeline(&store, &collection, "propagation=own propagation_strength=0.5");
    let data = &own.dataset;
    let propagated = own.propagated().unwrap();
    let copies = propagated.entries().filter(|entry| entry.1 < 1.0);
    let named = copies
        .map(|([_, tag, image], weight)| format!("{} {} {weight}", data.tags[tag], data.images[image].name));
    assert_eq!(Vec::from_iter(named), ["cat c 0.25", "kitten c 0.25"]);
    assert!(matches!(&own.notes()[..], [note] if note.ends_with(r#"(1): "x"."#)));
}
