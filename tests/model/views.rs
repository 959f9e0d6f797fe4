//! What the page's views are told about step 3, and how they find names.

use serde_json::{Value, json};
use tfc_workbench::collection::Collection;
use tfc_workbench::ids::{TopicId, UserId};
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::session::Session;

use crate::made::{pipeline, random, written};

const FULL_RANKS: &str = "user_rank=100% topic_rank=100% image_rank=100%";

fn answer(collection: &Collection, settings: &str, kind: &str, details: Value) -> Value {
    let settings: Vec<_> = settings.split_whitespace().map(|setting| setting.split_once('=')).collect();
    let question = json!({ "kind": kind, "details": details });
    let inquiry = json!({ "model": "tfc", "settings": settings, "edits": [], "question": question });
    let mut session = Session::new(Keyed::by_content(collection.clone()), Store::default());
    json!(session.ask(serde_json::from_value(inquiry).unwrap()))["answer"]["value"].take()
}

#[test]
fn block_sums_equal_the_sums_of_the_reconstructed_cells() {
    let store = Store::default();
    let settings = "topics=5 user_rank=3 topic_rank=2 image_rank=7";
    let tfc = pipeline(&store, &random(1, [20, 30, 40], 400), settings).fit().unwrap();
    let (shape, counts) = (tfc.tensor.shape(), [4, 2, 3]);
    let bins: [Vec<usize>; 3] =
        [0, 1, 2].map(|mode| (0..shape[mode]).map(|member| member % counts[mode]).collect());
    let mut sums = tfc.reconstruction().block_sums(bins.each_ref().map(Vec::as_slice), counts);
    assert!(sums[0][0][0] > 0.1);
    for (user, topic) in (0..shape[0]).flat_map(|user| (0..shape[1]).map(move |topic| (user, topic))) {
        let scores = tfc.reconstruction().image_scores(UserId::new(user), Some(TopicId::new(topic)));
        for (score, &bin) in scores.iter().zip(&bins[2]) {
            sums[bins[0][user]][bins[1][topic]][bin] -= score;
        }
    }
    assert!(sums.iter().flatten().flatten().all(|difference| difference.abs() < 1e-8), "{sums:?}");
}

#[test]
fn the_rebuilt_cube_equals_the_tensor_at_full_ranks_and_fills_blocks_at_low_ones() {
    let collection = random(1, [20, 30, 40], 400);
    let blocks = |settings| {
        let mut cube = answer(&collection, settings, "cube", json!({ "rebuilt": true }));
        ["blocks", "rebuilt"]
            .map(|key| serde_json::from_value::<Vec<([usize; 3], f64)>>(cube[key].take()).unwrap())
    };
    let [tensor, rebuilt] = blocks(FULL_RANKS);
    assert_eq!(tensor.len(), rebuilt.len());
    assert!(tensor.iter().zip(rebuilt).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-9));
    let [same, rebuilt] = blocks("user_rank=1");
    assert_eq!(same, tensor);
    assert!(rebuilt.len() > tensor.len());
}

#[test]
fn step_3s_effect_counts_the_pictures_that_full_ranks_would_not_list() {
    let collection = random(1, [20, 30, 40], 400);
    let list = |settings| {
        let question = json!({ "query": { "user": "u001" }, "hide": "none", "top": 5 });
        let list = answer(&collection, settings, "recommend", question);
        let images: Vec<_> =
            list["items"].as_array().unwrap().iter().map(|item| item["image"].clone()).collect();
        (images, list["effect"]["added"].clone())
    };
    let (uncut, added) = list(FULL_RANKS);
    assert_eq!(added, 0);
    let (images, added) = list("user_rank=1 image_rank=1");
    let new = images.iter().filter(|image| !uncut.contains(image)).count();
    assert!(new > 1 && added == new, "{added} and {new}");
}

#[test]
fn only_a_cut_changes_the_weight_of_copied_tags() {
    let collection = random(1, [20, 30, 40], 400);
    for query in [json!({ "user": "u001" }), json!({})] {
        let best = answer(&collection, FULL_RANKS, "explain", json!({ "query": query }));
        let parts = |settings| {
            let question = json!({ "query": query, "image": best["image"]["name"], "hide": "tagged" });
            answer(&collection, settings, "why", question)["parts"].as_array().unwrap().clone()
        };
        let (uncut, cut) = (parts(FULL_RANKS), parts("user_rank=1"));
        assert!(uncut.len() == 1 && uncut[0]["kind"] == "copied-here", "{uncut:?}");
        let copied = cut.iter().position(|part| part["kind"] == "copied-here").unwrap();
        let value = |part: &Value| part["value"].as_f64().unwrap();
        assert!((value(&cut[copied]) - value(&uncut[0])).abs() < 1e-9);
        assert!(cut[copied + 1]["kind"] == "change" && value(&cut[copied + 1]) < 0.0);
    }
}

#[test]
fn search_ignores_how_words_are_joined() {
    let collection = written("u,ice-cream,ice-cream u,rice,soft_ice_cream u,creamy,white-arrow");
    let found = |among, text| {
        let question = json!({ "among": among, "text": text, "limit": 5 });
        let matches = answer(&collection, "", "search", question);
        matches["found"].as_array().unwrap().iter().map(|found| found["name"].clone()).collect::<Vec<_>>()
    };
    for text in ["ice cream", "Ice-Cream", "icecream", "ice cr"] {
        assert_eq!(found("images", text), ["ice-cream", "soft_ice_cream"], "{text}");
        assert_eq!(found("tags", text), ["icecream"], "{text}");
    }
    assert_eq!(found("images", "tea"), [""; 0]);
    assert_eq!(found("images", "_"), ["soft_ice_cream"]);
    let question = json!({ "among": "images", "text": "Ice cream" });
    assert_eq!(answer(&collection, "", "find", question)["name"], "ice-cream");
}
