use tfc_workbench::collection::Hide;
use tfc_workbench::files::open_path;
use tfc_workbench::pipeline::Store;
use tfc_workbench::recommenders::recommend;

use crate::common::shared_data;
use crate::made::pipeline;

#[test]
fn lastfm_small_has_coherent_topics_and_the_papers_ranks() {
    let Some(path) = shared_data("lastfm-small") else { return };
    let store = Store::default();
    let tfc = pipeline(&store, &open_path(&path).unwrap(), "propagation=none").fit().unwrap();
    assert!(tfc.topics.tags.mean_silhouette() >= 0.08);
    assert_eq!((tfc.tensor.shape(), tfc.kept.map(|kept| kept.count)), ([400, 35, 848], [240, 32, 509]));
}

#[test]
fn emoji_words_has_no_junk_topic_and_feedback_finds_more_positives() {
    let Some(path) = shared_data("emoji-words") else { return };
    let (store, collection) = (Store::default(), open_path(&path).unwrap());
    let tags = &pipeline(&store, &collection, "propagation=none").topics().unwrap().tags;
    assert!(tags.sizes()[0] * 100 <= tags.labels.len() * 12);
    let positives = |settings| pipeline(&store, &collection, settings).links().unwrap().unwrap().stored();
    assert!(
        positives("") > positives("feedback_rounds=0")
            && positives("feedback_rounds=0") > positives("rocchio=literal")
    );
}

#[test]
fn tf_on_emoji_words_is_exact_and_lastfm_full_keeps_its_ranks() {
    let store = Store::default();
    for (name, settings, approximate) in
        [("emoji-words", "propagation=none clustering=none", false), ("lastfm-full", "", true)]
    {
        let Some(path) = shared_data(name) else { return };
        let tfc = pipeline(&store, &open_path(&path.join("tags.csv")).unwrap(), settings).fit().unwrap();
        assert_eq!(tfc.is_approximate(), approximate, "{name}");
        for (kept, size) in tfc.kept.iter().zip(tfc.tensor.shape()) {
            assert!(kept.count * 100 >= size * 59, "{name}: {} of {size}", kept.count);
        }
    }
}

#[test]
fn movielens_lists_no_rounding_noise() {
    let Some(path) = shared_data("movielens-raw") else { return };
    let store = Store::default();
    let pipeline = pipeline(&store, &open_path(&path).unwrap(), "");
    let (tfc, data) = (pipeline.fit().unwrap(), &pipeline.dataset);
    assert_eq!(recommend(&tfc, data, data.query("474", "Lou Gehrig").unwrap(), Hide::Tagged, 10), []);
}
