use std::collections::BTreeSet;

use tfc_workbench::collection::{Cleaning, Collection, Dataset, Hide, Triplet, clean, normalise_tag};
use tfc_workbench::evaluation::Scoring;
use tfc_workbench::ids::{ImageId, TagId, UserId};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Pipeline, Store};
use tfc_workbench::random::Random;
use tfc_workbench::recommenders::MODELS;
use tfc_workbench::splits::Protocol;
use tfc_workbench::splits::{self, HoldoutSample, HoldoutUnit, Sampling, Split};

use crate::{compare, compare_by, means, run, settings, tastes, under};

fn cleaned(pairs: &[(&str, &str)]) -> Dataset {
    let parameters = Parameters::new(pairs.iter().copied()).unwrap();
    clean(&tastes(), &[], &Cleaning::new(&tastes(), &parameters, Hide::Tagged).unwrap()).unwrap()
}

fn draw(dataset: &Dataset, protocol: Protocol) -> HoldoutSample {
    splits::draw(dataset, protocol.scenario(2).held_out, Sampling::LeaveOneOut, &mut Random::new(0, "test"))
}

/// Returns the dataset's training rows and its held-out rows. The training set must keep the dataset's ids.
fn partition(dataset: &Dataset, split: &Split) -> (Vec<Triplet>, Vec<Triplet>) {
    assert_eq!(split.training.shape(), dataset.shape());
    dataset.triplets.iter().partition(|row| split.training.contains(row.user, row.tag, row.image))
}

#[test]
fn changing_held_out_rows_changes_no_fitted_model() {
    let dataset = cleaned(&[]);
    for protocol in Protocol::ALL {
        let drawn = draw(&dataset, protocol);
        let split = Split::new(&dataset, &dataset, &drawn);
        let (kept, hidden) = partition(&dataset, &split);
        // Each held-out row gets a tag that its user did not give that image, and a later time.
        let retagged = |row: &Triplet| {
            let free = |tag: &TagId| !dataset.contains(row.user, *tag, row.image);
            Triplet { tag: (0..).map(TagId::new).find(free).unwrap(), time: Some(5000), ..*row }
        };
        let mut changed = dataset.clone();
        changed.triplets = kept.into_iter().chain(hidden.iter().map(retagged)).collect();
        changed.triplets.sort_by_key(Triplet::ids);
        changed.triplets.dedup_by_key(|row| row.ids());
        assert_ne!(changed.triplets, dataset.triplets);

        let other = HoldoutSample { targets: drawn.targets.iter().map(retagged).collect(), ..drawn };
        let made = [split, Split::new(&changed, &changed, &other)];
        assert_ne!(made[0].queries, made[1].queries);
        assert_eq!(made[0].training, made[1].training);
        for model in MODELS {
            let [before, after] = made.each_ref().map(|split| {
                let (dataset, parameters) = (split.training.clone(), model.parameters(&[]).unwrap());
                let fitted = (model.fit)(
                    &Pipeline { store: &Store::default(), dataset, parameters },
                    protocol.scenario(2),
                )
                .unwrap();
                let user = |at| {
                    (
                        fitted.scores(UserId(at), Some(TagId(at % 9))),
                        fitted.tag_scores(Some(UserId(at)), ImageId(at)),
                    )
                };
                (0..24).map(user).collect::<Vec<_>>()
            });
            assert_eq!(before, after, "{} under {protocol}", model.name);
        }
    }
}

#[test]
fn a_split_removes_exactly_the_held_out_rows() {
    let dataset = cleaned(&[]);
    for held_out in [HoldoutUnit::Triplet, HoldoutUnit::Post] {
        for sampling in [Sampling::LeaveOneOut, Sampling::Several] {
            let drawn = splits::draw(&dataset, held_out, sampling, &mut Random::new(0, "test"));
            let Split { training, queries } = Split::new(&dataset, &dataset, &drawn);
            let named = |data: &Dataset, row: &Triplet| {
                [
                    &data.users[row.user.index()],
                    &data.tags[row.tag.index()],
                    &data.images[row.image.index()].name,
                ]
                .map(String::clone)
            };
            let goes = |row: &Triplet| {
                drawn.targets.iter().any(|one| {
                    (one.user, one.image) == (row.user, row.image)
                        && (held_out == HoldoutUnit::Post || one.tag == row.tag)
                })
            };
            let expected = dataset.triplets.iter().filter(|row| !goes(row)).map(|row| named(&dataset, row));
            assert!(expected.eq(training.triplets.iter().map(|row| named(&training, row))));
            assert_eq!(queries.chunk_by(|a, b| a.drawn.0 == b.drawn.0).count(), 23, "all but the expert");
            assert_eq!(queries.len() == 23, matches!(sampling, Sampling::LeaveOneOut));
            assert_eq!(training.images, dataset.images, "every picture is in the catalogue");
        }
    }
}

#[test]
fn other_cleaning_holds_out_the_same_triplets_in_any_spelling() {
    let variants =
        [cleaned(&[]), cleaned(&[("normalise_tags", "false")]), cleaned(&[("experts", "exclude")])];
    for (reference, dataset) in [(0, 1), (1, 0), (0, 2)].map(|(a, b)| (&variants[a], &variants[b])) {
        let drawn = draw(reference, Protocol::Paper);
        let Split { training, queries } = Split::new(dataset, reference, &drawn);
        assert_eq!(queries.len(), drawn.targets.len());
        for (query, hidden) in queries.iter().zip(&drawn.targets) {
            let word = normalise_tag(&reference.tags[hidden.tag.index()]);
            let spelled = |tag: TagId| normalise_tag(&training.tags[tag.index()]);
            assert_eq!(spelled(query.tag.unwrap()), word);
            assert_eq!(
                training.images[query.image.unwrap().index()].name,
                reference.images[hidden.image.index()].name
            );
            let own = training.triplets_of(query.user.unwrap());
            assert!(!own.iter().any(|row| Some(row.image) == query.image && spelled(row.tag) == word));
        }
    }
}

#[test]
fn splits_follow_the_seed_and_not_the_other_models() {
    let recall = |models: &[&str], seed| {
        let mut request = compare(models);
        request.settings = settings(&[("seed", seed)]);
        means(&run(&tastes(), &request).data, &["tf", "ndcg"])
    };
    assert_eq!(recall(&["tf"], "0").len(), 8);
    assert_eq!(recall(&["tf"], "0"), recall(&["tfc", "tf"], "0"));
    assert_ne!(recall(&["tf"], "0"), recall(&["tf"], "1"));
}

fn split_under(protocol: Protocol) -> (HoldoutSample, Split, Vec<Triplet>, Vec<Triplet>) {
    let dataset = cleaned(&[]);
    let drawn = draw(&dataset, protocol);
    let split = Split::new(&dataset, &dataset, &drawn);
    let (kept, hidden) = partition(&dataset, &split);
    assert!(drawn.targets.iter().all(|row| hidden.contains(row) && !row.expert));
    assert!(drawn.targets.windows(2).all(|pair| pair[0].user < pair[1].user), "one query for each user");
    (drawn, split, kept, hidden)
}

#[test]
fn cold_images_holds_out_every_row_of_a_fifth_of_the_pictures_and_ranks_only_those() {
    let (drawn, Split { training, .. }, kept, hidden) = split_under(Protocol::ColdImages);
    let cold: BTreeSet<ImageId> = hidden.iter().map(|row| row.image).collect();
    assert_eq!(cold.len(), 7, "of 36");
    assert!(kept.iter().all(|row| !cold.contains(&row.image)));
    let left_out = training.hidden(UserId(0), None, Protocol::ColdImages.hide());
    assert!((0..36).map(ImageId::new).filter(|image| !left_out[image.index()]).eq(cold));
    let askers: BTreeSet<UserId> = hidden.iter().filter(|row| !row.expert).map(|row| row.user).collect();
    assert_eq!(drawn.targets.len(), askers.len());
}

#[test]
fn cold_users_leaves_a_fifth_of_the_users_two_whole_posts() {
    let (drawn, _, kept, hidden) = split_under(Protocol::ColdUsers);
    assert_eq!(drawn.targets.len(), 5, "of 23");
    assert!(hidden.iter().all(|row| drawn.targets.iter().any(|asked| asked.user == row.user)));
    for asked in drawn.targets {
        let images = |rows: &[Triplet]| -> BTreeSet<ImageId> {
            rows.iter().filter(|row| row.user == asked.user).map(|row| row.image).collect()
        };
        assert_eq!(images(&kept).len(), 2);
        assert!(images(&kept).is_disjoint(&images(&hidden)));
    }
}

#[test]
fn time_holds_out_the_last_fifth_and_asks_for_each_users_next_new_image() {
    let (drawn, _, kept, hidden) = split_under(Protocol::Time);
    assert!(kept.iter().map(|row| row.time).max() < hidden.iter().map(|row| row.time).min());
    assert!((4 * hidden.len()).abs_diff(kept.len()) < 10);
    assert!(drawn.targets.len() > 15);
    for asked in drawn.targets {
        let is_new = |row: &&Triplet| !kept.iter().any(|old| (old.user, old.image) == (row.user, row.image));
        let own = hidden.iter().filter(|row| row.user == asked.user);
        assert!(is_new(&&asked));
        assert_eq!(own.filter(is_new).map(|row| row.time).min(), Some(asked.time));
    }
}

#[test]
fn rows_without_a_time_take_no_part_in_the_time_protocol_and_the_result_says_so() {
    let mut gapped = tastes();
    gapped.rows.iter_mut().step_by(5).for_each(|row| row.time = None);
    let mut timed = gapped.clone();
    timed.rows.retain(|row| row.time.is_some());
    let request = compare_by(under(Protocol::Time), &["popular"]);
    let [with_gaps, without] = [&gapped, &timed].map(|data| crate::outside::exported(data, &request));
    for file in ["1/train.csv", "1/test.csv"] {
        assert_eq!(with_gaps[file], without[file], "{file}");
    }
    let says_so = |data| run(data, &request).data.notes.concat().contains("rows have no usable time");
    assert_eq!((says_so(&gapped), says_so(&timed)), (true, false));
    assert!(with_gaps["splits.json"].contains("rows have no usable time"));
}

#[test]
fn a_protocol_says_what_the_data_lacks() {
    let plain = Collection::from_triplets([("u", "t", "a"), ("u", "t", "b"), ("v", "t", "a")]);
    let reasons = [
        (Protocol::ColdImages, "pictures"),
        (Protocol::Time, "time column"),
        (Protocol::ColdUsers, "more than 2"),
        (Protocol::Given, "needs a published split"),
    ];
    for (protocol, reason) in reasons {
        let request = compare_by(under(protocol), &["popular"]);
        let said = crate::try_run(&plain, &request)
            .map_or_else(|error| error.to_string(), |report| report.refusals.concat());
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn only_models_that_use_pictures_find_untagged_pictures() {
    let models = ["tfc", "content", "tuned", "tfc-kmeans", "ease"];
    let request = compare_by(Scoring { top: 3, ..under(Protocol::ColdImages) }, &models);
    let data = run(&tastes(), &request).data;
    let recalls = models.map(|model| means(&data, &[model, "recall", "3"])[0]);
    assert!(recalls[..3].iter().all(|&recall| recall > 0.6) && recalls[3..] == [0.0; 2], "{recalls:?}");
    assert_eq!(means(&data, &["content", "coverage", "10"]), [1.0], "of the untagged pictures");
}
