//! Empty recommendation lists: their causes, and the settings that are suggested to fill them.

use proptest::prelude::*;
use tfc_workbench::collection::{Collection, Hide};
use tfc_workbench::ids::{TagId, UserId};
use tfc_workbench::pipeline::Store;
use tfc_workbench::recommenders::{EmptyCause, Remedy, recommend};

use crate::made::{pipeline, random, seeded, written};

/// Checks that a list is empty, and returns its cause and the settings of its remedy.
fn diagnosis(collection: &Collection, settings: &str, (user, tag): (&str, &str)) -> (EmptyCause, String) {
    let store = Store::default();
    let pipeline = pipeline(&store, collection, &format!("clustering=none {settings}"));
    let (tfc, data) = (pipeline.fit().unwrap(), &pipeline.dataset);
    let query = data.query(user, tag).unwrap();
    assert_eq!(recommend(&tfc, data, query, Hide::Tagged, 10), []);
    let cause = EmptyCause::of(&tfc, data, query, Hide::Tagged);
    let settings =
        Remedy::of(&tfc, data, query, Hide::Tagged, cause).map(|remedy| remedy.settings).unwrap_or_default();
    (cause, settings.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" "))
}

#[test]
fn each_cause_is_reported_with_its_remedy() {
    // Users a and b are similar, and only b has used the tag "weak". Users c and d have fewer triplets, and
    // share no tag or image with a and b.
    let rows = written(
        "a,strong,1 a,strong,2 a,strong,3 b,strong,1 b,strong,2 b,strong,3 b,weak,4 c,x,5 d,x,5 d,y,6",
    );
    let cases = [
        ("user_rank=2 topic_rank=1 image_rank=100%", ("a", "weak"), EmptyCause::TopicCut, "topic_rank=100%"),
        ("user_rank=2 topic_rank=100% image_rank=1", ("a", "weak"), EmptyCause::ImagesCut, "image_rank=100%"),
        (
            "user_rank=1 topic_rank=100% image_rank=100%",
            ("c", "x"),
            EmptyCause::UserCut,
            "user_rank=100% hide=none",
        ),
        (
            "user_rank=100% topic_rank=100% image_rank=100%",
            ("a", "weak"),
            EmptyCause::NoEvidence,
            "user_rank=2",
        ),
        ("user_rank=2 topic_rank=100% image_rank=100%", ("b", "weak"), EmptyCause::OnlyOwn, "hide=none"),
    ];
    for (settings, query, cause, remedy) in cases {
        assert_eq!(diagnosis(&rows, settings, query), (cause, remedy.into()), "{settings}");
    }
    assert_eq!(
        diagnosis(&written("a,t,1 a,t,2 b,t,1"), "", ("a", "t")),
        (EmptyCause::AllTagged, "hide=none".into())
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn lists_contain_no_rounding_noise_and_a_remedy_fills_an_empty_list(seed: u64, rows in 5usize..40, percent in 20u32..=100) {
        let (store, collection) = (Store::default(), random(seed, [9, 8, 20], rows));
        let settings = format!("propagation=none topics=4 user_rank={percent}% topic_rank=70%");
        let fitted = pipeline(&store, &collection, &settings);
        let (tfc, data) = (fitted.fit()?, &fitted.dataset);
        for index in 0..data.users.len() {
            let query = (UserId::new(index), Some(TagId::new(index % data.tags.len())));
            let list = recommend(&tfc, data, query, Hide::Tagged, usize::MAX);
            prop_assert!(list.iter().all(|ranked| ranked.score > 1e-12 * tfc.tensor.cells().largest()));
            let remedy = list.is_empty().then(|| Remedy::of(&tfc, data, query, Hide::Tagged, EmptyCause::of(&tfc, data, query, Hide::Tagged)));
            let Some(Remedy { settings: changes, .. }) = remedy.flatten() else { continue };
            let (mut remedied, mut query, mut hide) = (settings.clone(), query, Hide::Tagged);
            for (name, value) in changes {
                match name.as_str() {
                    "hide" => hide = value.parse().unwrap(),
                    "tag" => query.1 = None,
                    _ => remedied += &format!(" {name}={value}"),
                }
            }
            prop_assert!(!recommend(&pipeline(&store, &collection, &remedied).fit()?, data, query, hide, 1).is_empty());
        }
    }
}
