use tfc_workbench::collection::{Dataset, Triplet, clean, normalise_tag};
use tfc_workbench::ids::{ImageId, TagId, UserId};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Pipeline, Store};
use tfc_workbench::random::Random;
use tfc_workbench::recommenders::MODELS;
use tfc_workbench::splits::Protocol;
use tfc_workbench::splits::{self, HeldOut, Sampling, Split};

use crate::{means, request, run, settings, tastes};

fn cleaned(pairs: &[(&str, &str)]) -> Dataset {
    clean(&tastes(), &[], &Parameters::new(pairs.iter().copied()).unwrap().cleaning).unwrap()
}

fn draw(dataset: &Dataset, protocol: Protocol) -> Vec<Triplet> {
    splits::draw(dataset, protocol.scenario().held_out, Sampling::LeaveOneOut, &mut Random::new(0, "test"))
}

#[test]
fn changing_hidden_rows_changes_no_fitted_model() {
    let dataset = cleaned(&[]);
    for protocol in Protocol::ALL {
        let drawn = draw(&dataset, protocol);
        // Each hidden row takes a tag that its user did not give that image, and another time.
        let retagged = |row: &Triplet| {
            let free = |tag: &TagId| !dataset.contains(row.user, *tag, row.image);
            Triplet { tag: (0..).map(TagId::new).find(free).unwrap(), time: Some(1), ..*row }
        };
        let other: Vec<Triplet> = drawn.iter().map(retagged).collect();
        let mut changed = dataset.clone();
        changed.triplets.retain(|row| !drawn.contains(row));
        changed.triplets.extend(&other);
        changed.triplets.sort_by_key(Triplet::place);
        assert_ne!(changed.triplets, dataset.triplets);

        let made = [
            Split::new(&dataset, &dataset, &drawn, protocol.scenario().held_out),
            Split::new(&changed, &changed, &other, protocol.scenario().held_out),
        ];
        assert_ne!(made[0].queries, made[1].queries);
        for model in MODELS {
            let [before, after] = made.each_ref().map(|split| {
                let (dataset, parameters) = (split.training.clone(), model.parameters(&[]).unwrap());
                let fitted = (model.fit)(
                    &Pipeline { store: &Store::default(), dataset, parameters },
                    protocol.scenario(),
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
fn a_split_takes_what_is_held_out_and_no_more() {
    let dataset = cleaned(&[]);
    for held_out in [HeldOut::Triplet, HeldOut::Post] {
        for sampling in [Sampling::LeaveOneOut, Sampling::Several] {
            let drawn = splits::draw(&dataset, held_out, sampling, &mut Random::new(0, "test"));
            let Split { training, queries } = Split::new(&dataset, &dataset, &drawn, held_out);
            let named = |data: &Dataset, row: &Triplet| {
                [
                    &data.users[row.user.index()],
                    &data.tags[row.tag.index()],
                    &data.images[row.image.index()].name,
                ]
                .map(String::clone)
            };
            let goes = |row: &Triplet| {
                drawn.iter().any(|one| {
                    (one.user, one.image) == (row.user, row.image)
                        && (held_out == HeldOut::Post || one.tag == row.tag)
                })
            };
            let expected = dataset.triplets.iter().filter(|row| !goes(row)).map(|row| named(&dataset, row));
            assert!(expected.eq(training.triplets.iter().map(|row| named(&training, row))));
            assert_eq!(queries.chunk_by(|a, b| a.asker == b.asker).count(), 23, "all but the expert");
            assert_eq!(queries.len() == 23, matches!(sampling, Sampling::LeaveOneOut));
            assert_eq!(training.images, dataset.images, "every picture is in the catalogue");
        }
    }
}

#[test]
fn other_cleaning_hides_the_same_triplets_in_any_spelling() {
    let variants =
        [cleaned(&[]), cleaned(&[("normalise_tags", "false")]), cleaned(&[("experts", "exclude")])];
    for (reference, dataset) in [(0, 1), (1, 0), (0, 2)].map(|(a, b)| (&variants[a], &variants[b])) {
        let drawn = draw(reference, Protocol::Paper);
        let Split { training, queries } =
            Split::new(dataset, reference, &drawn, Protocol::Paper.scenario().held_out);
        assert_eq!(queries.len(), drawn.len());
        for (query, hidden) in queries.iter().zip(&drawn) {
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
        let mut request = request("compare", models);
        request.settings = settings(&[("seed", seed)]);
        means(&run(&tastes(), &request).data, &["tf", "ndcg"])
    };
    assert_eq!(recall(&["tf"], "0").len(), 8);
    assert_eq!(recall(&["tf"], "0"), recall(&["tfc", "tf"], "0"));
    assert_ne!(recall(&["tf"], "0"), recall(&["tf"], "1"));
}
