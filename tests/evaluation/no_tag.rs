//! The protocols `given` and `no-tag`, in which one list should find several held-out images.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use tfc_workbench::collection::{Collection, GivenSplit};
use tfc_workbench::evaluation::{Dimension, Experiment, QueryFilter, Scoring, Study};
use tfc_workbench::ids::UserId;
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::recommenders::Model;
use tfc_workbench::splits::Protocol;

use crate::command::shell_in;
use crate::outside::{exported, popular_under};
use crate::{axis, compare_by, data_for, means, published, request, run, tastes, under};

const SELF_TUNING: [&str; 4] = ["ease", "pitf", "content", "tuned"];

/// Returns the images of each user in an exported table.
fn images_by_user(text: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut images = BTreeMap::<_, BTreeSet<_>>::new();
    for cells in text.lines().skip(1).map(|line| Vec::from_iter(line.split(','))) {
        images.entry(cells[0]).or_default().insert(cells[2]);
    }
    images
}

#[test]
fn no_tag_holds_out_a_fifth_of_each_users_images() {
    let files = exported(&tastes(), &popular_under(Protocol::NoTag));
    let [train, test] = ["1/train.csv", "1/test.csv"].map(|name| images_by_user(&files[name]));
    assert_eq!(test.len(), 23, "all but the expert");
    for (user, held_out) in &test {
        assert!(held_out.is_disjoint(&train[user]));
        assert_eq!(held_out.len(), (held_out.len() + train[user].len()).div_ceil(5));
    }
    assert!(files["1/test.csv"].lines().skip(1).all(|line| line.contains(",,")));
    assert_ne!(files["1/test.csv"], files["2/test.csv"]);
}

#[test]
fn a_published_folder_gives_the_recall_that_is_worked_out_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    // Images p, q, r and s have 4, 3, 2 and 1 users. The tag "the" is a stop word.
    let train = "user,tag,image\na,t,p\nb,t,p\nb,t,q\nc,t,p\nc,t,q\nc,t,r\nd,t,p\nd,t,q\nd,t,r\nd,the,s\n";
    let test = "user,image\na,q\na,s\na,unseen\nb,p\nb,s\nnew,q\n";
    let files =
        [("train.csv", train), ("test.csv", test), ("queries", "user,tag\nnew,\nnobody,\nnobody,t\na,\n")];
    fs::create_dir(folder.path().join("data")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(if name == "queries" { "" } else { "data" }).join(name), text).unwrap();
    }
    let shell = |line: &str| shell_in(folder.path(), line);
    let output = shell("tfc evaluate data --protocol given --model popular --top 2 --report r.html").unwrap();
    let row = output.lines().find(|line| line.starts_with("popular,given,recall,2,")).unwrap();
    let recall: f64 = row.split(',').nth(4).unwrap().parse().unwrap();
    // The lists are q, r for a; r, s for b; and p, q for the new user.
    assert!((recall - (1.0 / 3.0 + 1.0 / 2.0 + 1.0) / 3.0).abs() < 1e-12, "{row}");
    for note in
        ["1 of the 6 test pairs are also in", "1 of the 6 test pairs have an image", "1 of the 3 test users"]
    {
        assert!(row.contains(note), "{row}");
    }
    shell("tfc rerun r.html data").unwrap();

    let lists = shell("tfc recommend data --model ease --queries queries --top 1 2>&1").unwrap();
    assert!(
        lists.contains("new,,1,p,4") && lists.contains("nobody,,1,p,4") && lists.contains("a,,1,q,"),
        "{lists}"
    );
    assert!(
        lists.contains("2 of 4 queries are of users who have no training rows")
            && !lists.contains("nobody,t")
    );
    assert!(shell("tfc recommend data --user new 2>&1").unwrap().contains("gets the most popular images"));
    assert!(shell("tfc recommend data --user nobody").unwrap_err().contains("nobody"));

    // An exported split is a published split too.
    shell("tfc split data --protocol given --out splits").unwrap();
    assert!(!folder.path().join("splits/2").exists());
    assert_eq!(shell("tfc evaluate splits/1 --protocol given --model popular --top 2").unwrap(), output);
}

#[test]
fn models_tune_on_the_validation_pairs_and_never_on_the_test_pairs() {
    let fitted = |name: &str, validation: &[(String, String)], test: &[(String, String)]| {
        let given = Keyed::by_content(GivenSplit::new(validation.to_vec(), test.to_vec()));
        let (store, collection) = (Store::default(), Keyed::by_content(Collection { given, ..published() }));
        let pipeline = Pipeline::new(&store, &collection, &[], Parameters::default()).unwrap();
        let model = (Model::named(name).unwrap().fit)(&pipeline, Protocol::Given.scenario(2)).unwrap();
        (model.notes().concat(), model.scores(UserId(3), None))
    };
    let given = published().given;
    let (validation, test) = (given.validation(), given.test());
    for name in SELF_TUNING {
        assert_eq!(fitted(name, validation, test), fitted(name, validation, &test[..1]), "{name}");
        assert!(fitted(name, &validation[..1], test).0.contains("On 1 validation queries"), "{name}");
    }
}

#[test]
fn self_tuning_models_beat_popularity_without_a_tag() {
    for protocol in [Protocol::NoTag, Protocol::Given] {
        let models = [&SELF_TUNING[..], &["popular"]].concat();
        let data = run(&data_for(protocol), &compare_by(under(protocol), &models)).data;
        let recall = |model| means(&data, &[model, "recall", "5"])[0];
        for model in SELF_TUNING {
            assert!(recall(model) > 1.5 * recall("popular"), "{model} under {protocol}: {}", recall(model));
        }
    }
}

#[test]
fn a_slice_counts_only_the_held_out_images_that_are_in_it() {
    let (store, collection) = (Store::default(), Keyed::by_content(published()));
    let request = compare_by(under(Protocol::Given), &["fusion"]);
    let mut study = Study::plan(&store, &collection, &[], &request).unwrap();
    study.run_in_parallel(|| {}).unwrap();
    assert_eq!(study.trials(), 1);
    assert!(study.report.panel("tag-frequency").is_err());
    for dimension in [Dimension::Activity, Dimension::Popularity, Dimension::Class] {
        let mut total = 0;
        for point in &study.report.panel(&dimension.to_string()).unwrap().charts[0].points {
            let filter = QueryFilter { task: None, slice: Some((dimension, point.label.clone())) };
            let rows = study.queries().unwrap().rows(&filter).unwrap();
            total += rows.len();
            let recalls = Vec::from_iter(rows.chunk_by(|a, b| a.key.user == b.key.user).map(|own| {
                let hits = own.iter().filter(|row| row.answers[0].rank.is_some_and(|rank| rank <= 10));
                hits.count() as f64 / own.len() as f64
            }));
            assert!((point.mean - recalls.iter().sum::<f64>() / recalls.len() as f64).abs() < 1e-12);
        }
        assert_eq!(total, collection.given.test().len(), "{dimension}");
    }
}

#[test]
fn a_grid_chooses_on_the_published_validation_set() {
    let recalls = |collection: &Collection, rows| {
        let axes = [axis("fusion_mix", &["0", "1"]), axis("fusion_neighbours", &["3"])];
        let grid = Experiment::Grid { model: "fusion".into(), axes, scoring: under(Protocol::Given) };
        means(&run(collection, &request(grid)).data, &[rows])
    };
    let given = published().given;
    let swapped = GivenSplit::new(given.test().to_vec(), given.validation().to_vec());
    let swapped = Collection { given: Keyed::by_content(swapped), ..published() };
    assert_eq!(recalls(&published(), "validation"), recalls(&swapped, "test"));
    assert_ne!(recalls(&published(), "validation"), recalls(&published(), "test"));
}

#[test]
fn protocols_with_and_without_a_tag_can_be_run_together() {
    let protocols = vec![Protocol::NewImages, Protocol::NoTag, Protocol::Given];
    let all = run(
        &published(),
        &compare_by(Scoring { protocols: protocols.clone(), ..Scoring::default() }, &["fusion"]),
    );
    assert_eq!(all.panel("tag-frequency").unwrap().charts.len(), 1);
    for protocol in protocols {
        let alone = run(&published(), &compare_by(under(protocol), &["fusion"]));
        assert_eq!(means(&all.data, &[&protocol.to_string()]), means(&alone.data, &[]));
    }
}
