//! Tests of the JavaScript bindings. They run both in a page and in a worker.

use js_sys::JSON;
use serde_json::{Value, json};
use tfc_workbench::collection::Collection;
use tfc_workbench::keyed::encode;
use tfc_workbench::wasm::model::{Runner, Session};
use tsify::Ts;
use wasm_bindgen_test::wasm_bindgen_test;

fn ask(session: &mut Session, inquiry: &Value) -> Value {
    let reply = session.ask(Ts::new_unchecked(JSON::parse(&inquiry.to_string()).unwrap())).unwrap();
    serde_json::from_str(&String::from(JSON::stringify(&reply.js_value()).unwrap())).unwrap()
}

#[wasm_bindgen_test]
fn the_build_uses_simd() {
    const { assert!(cfg!(target_feature = "simd128")) }
}

#[wasm_bindgen_test]
fn deferred_jobs_give_the_known_answer() {
    let rows = [("1", "t1", "a"), ("2", "t1", "a"), ("2", "t2", "b"), ("3", "t3", "c")];
    let (mut session, runner) =
        (Session::new(&encode(&Collection::from_triplets(rows)), true).unwrap(), Runner::new());
    let inquiry = json!({
        "model": "tf",
        "settings": [["user_rank", "2"], ["topic_rank", "3"], ["image_rank", "3"]],
        "edits": [],
        "question": { "kind": "recommend", "details": { "query": { "user": "1", "tag": "t2" }, "hide": "tagged", "top": 1 } },
    });
    while let Some(key) = ask(&mut session, &inquiry)["awaited"][0]["key"].as_str() {
        let job = session.job(key, &runner.held()).unwrap();
        let pinned = job.pinned();
        session.deliver(key, &runner.run(&job.kind(), job.into_bytes(), &pinned).unwrap());
    }
    let best = &ask(&mut session, &inquiry)["answer"]["value"]["items"][0];
    assert_eq!(best["image"]["name"], "b");
    assert!((best["score"].as_f64().unwrap() - 1.0 / 5f64.sqrt()).abs() < 1e-12);
}

#[wasm_bindgen_test]
fn bad_input_is_an_error_and_the_session_stays_usable() {
    assert!(Session::new(&[200, 200], true).is_err());
    let mut session = Session::new(&encode(&Collection::from_triplets([("u", "t", "i")])), false).unwrap();
    assert!(session.ask(Ts::new_unchecked(JSON::parse("{}").unwrap())).is_err());
    let inquiry = json!({ "model": "tfc", "settings": [["topics", "0"]], "edits": [], "question": { "kind": "data", "details": {} } });
    assert!(ask(&mut session, &inquiry)["refusal"].as_str().unwrap().starts_with("topics must be"));
}
