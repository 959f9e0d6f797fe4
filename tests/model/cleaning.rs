use proptest::prelude::*;
use tfc_workbench::collection::{Collection, Edit, Hide, normalise_tag};
use tfc_workbench::parameters::{Parameters, Rank};
use tfc_workbench::pipeline::Store;
use tfc_workbench::random::Random;

use crate::made::{cleaned, parameters, pipeline, random, seeded, written};

#[test]
fn tags_are_normalised() {
    let cases = [
        ("Hip-Hop", "hiphop"),
        ("  bald \t eagle ", "bald eagle"),
        ("rock & roll", "rock roll"),
        ("C++", "c++"),
        ("C#!", "c#"),
        ("a+b", "ab"),
        ("#sunset", "sunset"),
        ("ＦＩＲＥ", "fire"),
        ("Cafe\u{301}", "café"),
        ("हिन्दी", "हिन्दी"),
        ("猫。", "猫"),
        ("👩‍🚀!", "👩‍🚀"),
        ("zero\u{200B}width", "zerowidth"),
        ("up", "up"),
        ("the who", "the who"),
    ];
    for (typed, normal) in cases {
        assert_eq!(normalise_tag(typed).as_deref(), Some(normal));
    }
    for dropped in ["", "?!", "+", "The", "of."] {
        assert_eq!(normalise_tag(dropped), None);
    }
}

#[test]
fn rare_rows_are_dropped_in_one_pass_and_experts_are_exempt() {
    let mut collection =
        written("u1,Cat,a u1,cat!,a u2,cat,b u2,once,b u2,cat,c u1,the,c u1,dog,a u2,dog,a e,manx,d");
    collection.rows.last_mut().unwrap().expert = true;
    let data = cleaned(&collection, &[], "min_tag_uses=2 min_image_uses=2").unwrap();
    let report = &data.report;
    assert_eq!(
        [report.repeats, report.empty_tags, report.rare_tags, report.rare_images, report.kept],
        [1, 1, 1, 1, 5]
    );
    assert_eq!(data.tags, ["cat", "dog", "manx"]);
    // Image b had two rows when they were counted, so it keeps its last one.
    assert!(data.image("b").is_some() && data.image("c").is_none());
    assert_eq!(cleaned(&collection, &[], "experts=exclude").unwrap().users, ["u1", "u2"]);
}

#[test]
fn the_automatic_minimum_is_two_only_for_large_data_that_loses_little() {
    let minimum = |rows: usize, rare: usize| {
        let tag = |row: usize| if row < rare { format!("rare{row}") } else { "common".into() };
        let collection =
            Collection::from_triplets((0..rows).map(|row| (format!("u{row}"), tag(row), "i".into())));
        cleaned(&collection, &[], "").unwrap().report.min_tag_uses
    };
    assert_eq!([minimum(4999, 1), minimum(5000, 1000), minimum(5000, 1001)], [1, 2, 1]);
}

#[test]
fn an_image_stays_hidden_from_its_tagger_when_cleaning_drops_the_row() {
    let data = cleaned(&written("u1,cat,a u1,the,b u2,cat,b"), &[], "").unwrap();
    let (user, tag) = data.query("u1", "CAT").unwrap();
    assert_eq!(data.hidden(user, tag, Hide::Tagged), [true, true]);
    assert_eq!(data.hidden(user, tag, Hide::SameTag), [true, false]);
}

#[test]
fn edits_apply_in_order_and_are_never_dropped_as_rare() {
    let add = |tag: &str| Edit::Add { user: "new".into(), tag: tag.into(), image: "a".into() };
    let remove =
        |user: &str, tag: &str| Edit::Remove { user: user.into(), tag: tag.into(), image: "a".into() };
    let edits = [add("Rare!"), add("gone"), remove("new", "gone"), remove("u3", "cat")];
    let data = cleaned(&written("u1,cat,a u2,cat,a u3,cat,a"), &edits, "min_tag_uses=2").unwrap();
    assert_eq!(
        (data.users, data.tags),
        (vec!["new".into(), "u1".into(), "u2".into()], vec!["cat".into(), "rare".into()])
    );
}

#[test]
fn untagged_pictures_stay_in_small_data_and_are_counted_where_they_do_not() {
    let mut collection = random(1, [3, 3, 5], 30);
    collection.rows.retain(|row| row.image != 0);
    let under = |settings| cleaned(&collection, &[], settings).unwrap();
    let [kept, dropped] = ["", "min_image_uses=1"].map(under);
    assert_eq!((kept.images.len(), kept.report.min_image_uses, kept.report.pictures_left_out), (5, 0, 0));
    assert_eq!((dropped.images.len(), dropped.report.pictures_left_out), (4, 1));
    assert!(dropped.report.to_string().contains("untagged pictures left out"));
}

#[test]
fn errors_name_the_invalid_parameter() {
    for (name, value) in
        [("topic", "3"), ("topics", "0"), ("alpha", "NaN"), ("user_rank", "101%"), ("seed", "-1")]
    {
        assert!(Parameters::new([(name, value)]).unwrap_err().to_string().contains(name));
    }
    assert_eq!(parameters("clustering=none").ranks.topic_rank, Rank::Percent(60.0));
    assert_eq!(parameters("topic_rank=90% clustering=none").ranks.topic_rank, Rank::Percent(90.0));
}

#[test]
fn the_manual_lists_the_parameters_as_declared() {
    let page = std::fs::read_to_string("docs/parameters.md").unwrap().replace("\r\n", "\n");
    assert_eq!(page, Parameters::manual(), "write docs/parameters.md again with `tfc parameters`");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_second_pass_changes_no_tag(tag in "\\PC{0,12}|[a-cİß+#.\u{301}\u{200D}\u{FE0F}\u{20E3}´❤ ]{0,8}") {
        if let Some(normal) = normalise_tag(&tag) {
            prop_assert_eq!(normalise_tag(&normal), Some(normal));
        }
    }

    #[test]
    fn row_order_changes_nothing_and_every_row_is_accounted_for(seed: u64) {
        let mut collection = random(seed, [5, 12, 8], 60);
        let settings = "min_tag_uses=4 min_image_uses=5";
        let data = cleaned(&collection, &[], settings).unwrap();
        Random::new(seed, "order").shuffle(&mut collection.rows);
        prop_assert_eq!(&cleaned(&collection, &[], settings).unwrap(), &data);
        prop_assert_eq!(data.report.changes().iter().map(|change| change.1).sum::<usize>() + data.triplets.len(), 60);
    }
}

#[test]
fn lookups_find_a_name_or_explain_why_it_is_missing() {
    let store = Store::default();
    let rows =
        written("Ann,sea,a.jpg Ann,sea,b.jpg bo,sea,a.jpg BO,sea,b.jpg cy,rare,a.jpg Ann,sea,lone.jpg");
    let data = pipeline(&store, &rows, "min_tag_uses=2 min_image_uses=2").dataset;
    assert_eq!([data.find_user("ANN").ok(), data.find_user("BO").ok()], [data.user("Ann"), data.user("BO")]);
    assert_eq!(data.find_image("A.JPG").ok(), data.image("a.jpg"));
    let refusals = [
        (data.find_user("Bo").err(), "There is no user named \"Bo\"."),
        (data.find_user("cy").err(), "Cleaning dropped the user \"cy\": none of its rows remain."),
        (
            data.find_tag("Rare").err(),
            "Cleaning dropped the tag \"Rare\": it has 1 of the 2 rows that min_tag_uses requires.",
        ),
        (data.find_tag(":)").err(), "Cleaning drops the tag \":)\": it is only punctuation or a stop word."),
        (data.find_tag("sky").err(), "There is no tag named \"sky\"."),
        (
            data.find_image("lone.jpg").err(),
            "Cleaning dropped the image \"lone.jpg\": it has 1 of the 2 rows that min_image_uses requires.",
        ),
    ];
    for (error_message, expected) in refusals {
        assert_eq!(error_message.unwrap().to_string(), expected);
    }
}
