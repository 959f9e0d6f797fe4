//! The session as the page uses it: questions, deferred jobs and the cache.

use proptest::prelude::*;
use serde_json::{Value, json};
use tfc_workbench::collection::Collection;
use tfc_workbench::pipeline::{Keyed, Stage, Store};
use tfc_workbench::session::{Session, runner};

use crate::made::{described, random, seeded};

/// Asks a question and runs its deferred jobs, as the page does. Returns the reply and the stages of those
/// jobs. The settings may include `model=NAME`.
fn ask(session: &mut Session, settings: &str, kind: &str, details: &Value) -> (Value, Vec<Stage>) {
    let (models, settings): (Vec<_>, Vec<_>) = (settings.split_whitespace())
        .filter_map(|setting| setting.split_once('='))
        .partition(|(name, _)| *name == "model");
    let model = models.first().map_or("tfc", |(_, model)| model);
    let edits = json!([
        { "kind": "add", "user": "added", "tag": "t000", "image": "i000" },
        { "kind": "remove", "user": "nobody", "tag": "t000", "image": "i000" },
        { "kind": "mark", "image": "i000", "neighbour": "i001", "positive": true },
    ]);
    let inquiry = json!({ "model": model, "settings": settings, "edits": edits, "question": { "kind": kind, "details": details } });
    let mut stages = Vec::new();
    let runner = runner(Store::default());
    loop {
        let reply = session.ask(serde_json::from_value(inquiry.clone()).unwrap());
        if reply.awaited.is_empty() {
            // Check for NaN and infinity here, because JSON would turn them into null.
            assert!(
                !format!("{reply:?}").contains("NaN") && !format!("{reply:?}").contains(": inf"),
                "{reply:?}"
            );
            stages.dedup();
            return (json!(reply), stages);
        }
        for awaited in reply.awaited {
            let job = session.broker.job(&awaited.key, &runner.held()).unwrap();
            session.broker.deliver(&awaited.key, &runner.run(job.kind, job.bytes, &job.pinned).unwrap());
            stages.push(awaited.stage);
        }
    }
}

fn session(collection: &Collection, store: Store) -> Session {
    Session::new(Keyed::by_content(collection.clone()), store)
}

fn list() -> Value {
    json!({ "query": {}, "hide": "none", "top": 10 })
}

#[test]
fn a_change_reruns_only_the_stages_that_depend_on_it() {
    use Stage::{Clean, Cluster, Factorise, Propagate};
    let mut session = session(&random(1, [20, 30, 40], 400), Store::deferring(1 << 26));
    let mut stages = |settings| ask(&mut session, settings, "recommend", &list()).1;
    assert_eq!(stages(""), [Clean, Propagate, Cluster, Factorise]);
    assert_eq!(stages("neighbours=4"), [Propagate, Cluster, Factorise]);
    assert_eq!(stages("topics=5"), [Cluster, Factorise]);
    assert_eq!(stages("seed=1"), [Cluster, Factorise]);
    assert_eq!(stages("user_rank=3 image_rank=10% rank_basis=spectrum"), []);
    assert_eq!(stages("alpha=0.1 threshold=0.9"), []);
}

#[test]
fn soft_tfc_answers_a_change_of_a_dial_without_a_job() {
    let mut session = session(&random(1, [20, 30, 40], 400), Store::deferring(1 << 26));
    let question = json!({ "query": { "user": "added" }, "hide": "tagged", "top": 10 });
    let (first, stages) = ask(&mut session, "model=soft", "recommend", &question);
    assert_eq!(stages, [Stage::Clean, Stage::Fit]);
    for change in ["image_blur=3", "tag_blur=0", "user_blur=0.1", "soft_weights=false", "soft_boost=false"] {
        let settings = format!("model=soft {change}");
        let (reply, stages) = ask(&mut session, &settings, "recommend", &question);
        assert_eq!(stages, []);
        // A query without a tag has no tag to blur.
        let items = |reply: &Value| reply["answer"]["value"]["items"].clone();
        assert_eq!(items(&reply) == items(&first), change == "tag_blur=0", "{change}");
    }
}

#[test]
fn soft_tfcs_profile_runs_none_of_the_papers_steps() {
    let mut session = session(&random(1, [20, 30, 40], 400), Store::deferring(1 << 26));
    assert_eq!(ask(&mut session, "model=soft", "profile", &json!({ "user": "added" })).1, [Stage::Clean]);
}

#[test]
fn soft_tfcs_explanation_adds_up_and_agrees_with_its_neighbours() {
    let mut session = session(&random(1, [20, 30, 40], 400), Store::default());
    let mut answer = |kind, details| {
        ask(&mut session, "model=soft image_blur=8", kind, &details).0["answer"]["value"].take()
    };
    let number = |value: &Value| value.as_f64().unwrap();
    let sum = |list: &Value| list.as_array().unwrap().iter().map(|item| number(&item["value"])).sum::<f64>();
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-12 * a;
    let query = json!({ "user": "u001", "tag": "t002" });
    let listed =
        answer("recommend", json!({ "query": query, "hide": "tagged", "top": 1 }))["items"][0].take();
    let why = answer("explain", json!({ "query": query }));
    assert_eq!((&why["image"], &why["score"]), (&listed["image"], &listed["score"]));
    assert!(is_close(number(&why["score"]), sum(&why["parts"]) + number(&why["remainder"])));

    let image = &why["image"]["name"];
    let rows =
        [("userAffinities", &query["user"]), ("tagAffinities", &query["tag"]), ("imageAffinities", image)]
            .map(|(kind, name)| (name, answer(kind, json!({ "name": name, "top": 100 }))));
    let name_of = |item: &Value| item.get("image").unwrap_or(item)["name"].clone();
    assert_eq!(why["parts"].as_array().unwrap().len(), 8);
    for vote in why["parts"].as_array().unwrap() {
        let names = [&vote["triplet"]["user"], &vote["triplet"]["tag"], &vote["triplet"]["image"]["name"]];
        let mut value = number(&vote["weight"]) * number(&why["boost"]["factor"]);
        for (name, (subject, row)) in names.into_iter().zip(&rows).filter(|(name, row)| *name != row.0) {
            let neighbour = row["neighbours"].as_array().unwrap().iter().find(|item| name_of(item) == *name);
            assert!(row["neighbours"].as_array().unwrap().iter().all(|item| name_of(item) != **subject));
            value *= number(neighbour.map_or(&row["floor"], |neighbour| &neighbour["affinity"]));
        }
        assert!(is_close(value, number(&vote["value"])), "{vote}");
    }
}

#[test]
fn the_cache_stays_within_its_budget_and_a_larger_model_still_finishes() {
    let collection = random(1, [20, 30, 40], 400);
    let mut bounded = session(&collection, Store::deferring(300_000));
    for topics in 2..30 {
        ask(&mut bounded, &format!("topics={topics}"), "recommend", &list());
        assert!(bounded.broker.store.held_bytes() <= 300_000);
    }
    let answer =
        |budget| ask(&mut session(&collection, Store::deferring(budget)), "", "recommend", &list()).0;
    assert_eq!(answer(1), answer(1 << 26));
}

#[test]
fn features_are_sent_to_a_runner_once_and_never_returned() {
    const FEATURE_BYTES: usize = 40 * 5000 * 4;
    let mut draws = tfc_workbench::random::Random::new(1, "features");
    let row = || (0..5000).map(|_| draws.fraction() as f32).collect();
    let collection = described(random(1, [20, 30, 40], 400), row);
    let mut session = session(&collection, Store::deferring(1 << 26));
    let runner = runner(Store::default());
    let inquiry = json!({ "model": "tfc", "settings": [], "edits": [], "question": { "kind": "recommend", "details": list() } });
    let mut sent = Vec::new();
    while let Some(awaited) = session.ask(serde_json::from_value(inquiry.clone()).unwrap()).awaited.first() {
        let job = session.broker.job(&awaited.key, &runner.held()).unwrap();
        sent.push((awaited.stage, job.bytes.len()));
        let result = runner.run(job.kind, job.bytes, &job.pinned).unwrap();
        assert!(result.len() < FEATURE_BYTES / 4);
        session.broker.deliver(&awaited.key, &result);
    }
    assert!(
        sent[0].1 > FEATURE_BYTES && sent[1..].iter().all(|&(_, bytes)| bytes < FEATURE_BYTES / 20),
        "{sent:?}"
    );
    assert!(matches!(sent.last(), Some((Stage::Factorise, ..20))), "{sent:?}");
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The small shapes cover degenerate data: one user, one tag, one image, or more topics than tags.
    #[test]
    fn every_view_gives_the_same_answer_with_deferred_and_immediate_jobs(
        seed: u64,
        shape in [1usize..4, 1usize..5, 1usize..5],
        rows in 1usize..14,
        identical_pictures: bool,
        classless: bool,
        settings in prop::sample::select(vec![
            "",
            "topics=auto user_rank=99",
            "clustering=tripartite topics=9 user_clusters=9 alpha=0 gamma=1",
            "clustering=tripartite init=random min_image_uses=0",
            "clustering=none propagation=threshold damping=0.5",
            "topics=1 rank_basis=spectrum weighting=scaled",
            "model=soft",
            "model=soft user_blur=0 tag_blur=0 image_blur=0",
        ]),
    ) {
        let mut collection = random(seed, shape, rows);
        if identical_pictures {
            collection = described(collection, || vec![3.0; 144]);
        }
        for image in &mut collection.images {
            image.class = image.class.take().filter(|_| !classless);
        }
        collection.rows.retain(|row| row.image < 3);
        let (mut deferring, mut immediate) = (session(&collection, Store::deferring(1 << 26)), session(&collection, Store::default()));
        let without_details = "values data triplets spreading clustering feedback topics map curve tag spectra slice unfoldings profile \
                     gallery filter imageMap topicNames sparsity cube stability";
        let with_details = [
            ("recommend", list()),
            ("explain", json!({ "query": {}, "image": collection.images[0].name })),
            ("neighbours", json!({ "image": collection.images[0].name, "descriptor": "auto" })),
            ("tryPicture", json!({ "descriptor": vec![1; 144], "top": 10 })),
            ("image", json!({ "image": collection.images[0].name })),
            ("imageAffinities", json!({ "top": 5 })),
            ("tagAffinities", json!({ "top": 5 })),
            ("userAffinities", json!({ "top": 5 })),
            ("patterns", json!({ "mode": seed % 3 })),
            ("topicTags", json!({ "number": 1 })),
            ("search", json!({ "among": "images", "text": "I", "limit": 5 })),
            ("suggest", json!({ "model": "tfc", "user": "new", "image": collection.images[0].name })),
        ];
        for (kind, details) in without_details.split(' ').map(|kind| (kind, json!({}))).chain(with_details) {
            let reply = ask(&mut deferring, settings, kind, &details).0;
            prop_assert_eq!(&reply["refusal"], &Value::Null, "{}", kind);
            prop_assert_eq!(reply, ask(&mut immediate, settings, kind, &details).0);
        }
    }
}
