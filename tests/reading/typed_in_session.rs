//! Typed tags and students' names, as the page asks a session about them.

use serde_json::{Value, json};
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::session::Session;

use crate::support::table;

fn answer(edits: Value, typed: Value, kind: &str, details: Value) -> Value {
    let collection = table("user,tag,image\nAna,sky,a\nben,sea,b").collection;
    let question = json!({ "kind": kind, "details": details });
    let inquiry =
        json!({ "model": "tfc", "settings": [], "edits": edits, "typed": typed, "question": question });
    let mut session = Session::new(Keyed::by_content(collection), Store::default());
    let reply = session.ask(serde_json::from_value(inquiry).unwrap());
    assert!(reply.answer.is_some(), "{reply:?}");
    json!(reply)["answer"]["value"].take()
}

#[test]
fn typed_tags_count_as_additions_before_the_edits() {
    let data = |edits, typed| answer(edits, typed, "data", json!({}));
    let typed = || json!([{ "user": "ana", "image": "b", "text": "sun, boat" }]);
    let [sun, boat, removal] = [("add", "sun"), ("add", "boat"), ("remove", "boat")]
        .map(|(kind, tag)| json!({ "kind": kind, "user": "Ana", "tag": tag, "image": "b" }));
    assert_ne!(data(json!([]), typed()), data(json!([]), json!([])));
    assert_eq!(data(json!([]), typed()), data(json!([sun, boat]), json!([])));
    assert_eq!(data(json!([removal]), typed()), data(json!([sun, boat, removal]), json!([])));
}

#[test]
fn typed_texts_are_split_and_checked() {
    let check = answer(json!([]), json!([]), "spelling", json!({ "texts": ["Sun, !!!", "boat, Sun"] }));
    assert_eq!(check["tags"], json!(["Sun", "!!!", "boat", "Sun"]));
    assert_eq!(check["accepted"], json!(["Sun", "boat"]));
    let refusal = "Cleaning drops the tag \"!!!\": it is only punctuation or a stop word.";
    assert_eq!(check["refusals"], json!([refusal]));
}

#[test]
fn students_with_one_name_become_different_users() {
    let names = answer(json!([]), json!([]), "studentNames", json!({ "names": ["Ana", "ana", "Ben"] }));
    assert_eq!(names, json!(["Ana", "ana (2)", "Ben"]));
}
