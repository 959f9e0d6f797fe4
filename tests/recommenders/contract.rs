//! Properties that every model in the table must have.

use tfc_workbench::Error;
use tfc_workbench::collection::{Collection, Hide};
use tfc_workbench::evaluation::suggested_values;
use tfc_workbench::ids::{ImageId, UserId};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Pipeline, Store};
use tfc_workbench::recommenders::{Configuration, Family, MODELS, Model, recommend};
use tfc_workbench::session::runner;
use tfc_workbench::splits::Protocol;

use crate::fixtures::{
    Fitted, cleaned, communities, rows, with_every_image, with_pictures, with_untagged_picture,
};

/// Checks the breakdown of every `step`th image's score for these users, with and without a tag.
fn assert_explained(name: &str, Fitted { dataset, model }: &Fitted, users: &[usize], step: usize) {
    let queries = users.iter().map(|&user| dataset.triplets_of(UserId::new(user))[0]);
    for (user, tag) in queries.flat_map(|row| [(row.user, None), (row.user, Some(row.tag))]) {
        let scores = model.scores(user, tag);
        // Some models compute in single precision, and FolkRank's solver stops at 1e-6.
        let tolerance = 1e-5 * scores.iter().fold(1e-3, |most, score| score.abs().max(most));
        for (image, score) in scores.into_iter().enumerate().rev().step_by(step) {
            let breakdown = model.explain(dataset, (user, tag), ImageId::new(image));
            assert!((breakdown.total() - score).abs() <= tolerance, "{name}: {score} against {breakdown:?}");
            assert!(breakdown.parts.len() <= 8 && breakdown.summary.ends_with('.'), "{name}: {breakdown:?}");
            for part in breakdown.parts.iter().chain(&breakdown.multiplier) {
                let are_named = part.sources.iter().all(|source| !source.name(dataset).is_empty());
                assert!(!part.name.is_empty() && are_named, "{name}: {part:?}");
            }
        }
    }
}

fn assert_well_formed(name: &str, fitted: &Fitted) {
    let [_, tags, images] = fitted.dataset.shape();
    let is_valid =
        |scores: &[f64], length| scores.len() == length && scores.iter().all(|score| score.is_finite());
    assert!(fitted.sample_scores().iter().all(|scores| is_valid(scores, images)), "{name}");
    assert_explained(name, fitted, &[0], images.div_ceil(2));
    // `None` stands for a user who is not in the data.
    for user in [None, Some(UserId(0))] {
        let suggested = fitted.model.tag_scores(user, ImageId::new(images - 1));
        let model = MODELS.iter().find(|model| Some(model.name) == name.split(' ').next()).unwrap();
        assert_eq!(suggested.is_some(), model.suggests, "{name}");
        assert!(suggested.is_none_or(|scores| is_valid(&scores, tags)), "{name}");
    }
}

#[test]
fn names_are_distinct_and_each_model_has_a_description() {
    for model in MODELS {
        assert_eq!(
            MODELS.iter().filter(|other| other.name == model.name || other.title == model.title).count(),
            1
        );
        assert!(model.about.ends_with('.'), "{}", model.name);
    }
}

#[test]
fn lists_are_sorted_and_omit_only_hidden_images_and_those_without_evidence() {
    let dataset = cleaned(communities());
    assert_eq!(dataset.user("nobody"), None);
    let first = dataset.triplets[0];
    let own = dataset.triplets_of(first.user);
    for model in MODELS {
        let fitted = Fitted::new(model.name, &dataset);
        assert_well_formed(model.name, &fitted);
        for (tag, hide) in [Hide::Tagged, Hide::SameTag, Hide::None]
            .into_iter()
            .flat_map(|hide| [(None, hide), (Some(first.tag), hide)])
        {
            let hides = |image| {
                let mut on_image = own.iter().filter(|triplet| triplet.image == image);
                on_image.any(|triplet| {
                    hide == Hide::Tagged || (hide == Hide::SameTag && Some(triplet.tag) == tag)
                })
            };
            let list = recommend(&*fitted.model, &dataset, (first.user, tag), hide, usize::MAX);
            let mut listed: Vec<ImageId> = list.iter().map(|entry| entry.image).collect();
            listed.sort();
            let scores = fitted.model.scores(first.user, tag);
            let best = scores.iter().fold(0.0, |most, score| score.abs().max(most));
            let has_evidence =
                |image: &ImageId| model.family != Family::Published || scores[image.index()] > 1e-9 * best;
            let all = (0..dataset.images.len()).map(ImageId::new);
            assert!(all.filter(|&image| !hides(image)).filter(has_evidence).eq(listed), "{}", model.name);
            assert!(list.windows(2).all(|pair| pair[0].score >= pair[1].score - 1e-6), "{}", model.name);
            assert!(
                list[0].score > list[list.len() - 1].score,
                "{} gives every image the same score",
                model.name
            );
        }
    }
}

#[test]
fn the_parts_of_a_score_give_the_score_back() {
    let dataset = with_every_image(with_untagged_picture());
    // The last image is always among those that are checked.
    assert_eq!(dataset.untagged.last(), Some(&true));
    for model in MODELS {
        for protocol in [Protocol::Paper, Protocol::NewImages, Protocol::ColdImages, Protocol::NoTag] {
            let fitted = Fitted::tuned_for(model.name, &dataset, protocol);
            assert_explained(&format!("{} under {protocol}", model.name), &fitted, &[0, 7], 3);
        }
    }
}

#[test]
fn batched_queries_score_the_same_as_single_queries() {
    let dataset = cleaned(communities());
    let queries: Vec<_> = dataset
        .triplets
        .iter()
        .step_by(40)
        .map(|row| (row.user, (row.tag.0 > 2).then_some(row.tag)))
        .collect();
    for model in MODELS {
        let fitted = Fitted::new(model.name, &dataset).model;
        let alone = queries.iter().flat_map(|&(user, tag)| fitted.scores(user, tag)).collect::<Vec<_>>();
        let together = fitted.batch_scores(&queries).concat();
        assert_eq!(alone.len(), together.len());
        assert!(alone.iter().zip(together).all(|(a, b)| (a - b).abs() < 1e-11), "{}", model.name);
    }
}

#[test]
fn parameters_that_a_model_does_not_read_have_no_effect() {
    let mut classless = communities();
    classless.images.iter_mut().for_each(|image| image.class = None);
    let presets = MODELS
        .iter()
        .map(|model| (model, ""))
        .chain([(Model::named("fusion").unwrap(), " fusion_labels=topics")]);
    for (dataset, (model, extra_setting)) in [communities(), classless]
        .map(cleaned)
        .iter()
        .flat_map(|data| presets.clone().map(move |preset| (data, preset)))
    {
        let settings: Vec<_> = extra_setting
            .trim()
            .split_once('=')
            .map(|(name, value)| (name.into(), value.into()))
            .into_iter()
            .collect();
        let read = Configuration { model, settings: &settings, dataset: Some(dataset) }.reads().unwrap();
        let mut changed = format!("{}{extra_setting}", model.name);
        let unchanged = Fitted::new(&changed, dataset).sample_scores();
        for declared in Parameters::declarations().iter().filter(|declared| !read.contains(&declared.name)) {
            let other = suggested_values(declared, &communities())
                .into_iter()
                .find(|value| value != declared.default)
                .unwrap();
            changed += &format!(" {}={other}", declared.name);
        }
        assert!(read.len() < 32 && Fitted::new(&changed, dataset).sample_scores() == unchanged, "{changed}");
    }
}

#[test]
fn the_order_of_rows_has_no_effect() {
    let mut reversed = communities();
    reversed.rows.reverse();
    let datasets = [communities(), reversed].map(cleaned);
    for model in MODELS {
        let [forward, backward] =
            datasets.each_ref().map(|dataset| Fitted::new(model.name, dataset).sample_scores());
        assert!(forward == backward, "{}", model.name);
    }
}

#[test]
fn a_model_fitted_by_other_workers_is_the_same() {
    let dataset = cleaned(communities());
    for model in MODELS {
        let store = Store::deferring(usize::MAX);
        let pipeline =
            Pipeline { store: &store, dataset: dataset.clone(), parameters: model.parameters(&[]).unwrap() };
        let mut sent = 0;
        let delivered = loop {
            match (model.fit)(&pipeline, Protocol::NewImages.scenario(2)) {
                Err(Error::Pending) => {}
                result => break Fitted { dataset: dataset.clone(), model: result.unwrap() },
            }
            for ticket in store.take_tickets() {
                let result = runner(Store::default()).run(ticket.kind, ticket.encoded(&[]), &[]).unwrap();
                store.deliver(&ticket, &result, Default::default());
                sent += 1;
            }
        };
        let direct = Fitted::new(model.name, &dataset);
        assert!(sent > 0 && delivered.sample_scores() == direct.sample_scores(), "{}", model.name);
        assert_eq!(delivered.model.notes(), direct.model.notes());
    }
}

#[test]
fn degenerate_data_gives_finite_scores() {
    let generated = |count: usize, row: fn(usize) -> [usize; 3]| {
        let names =
            |[user, tag, image]: [usize; 3]| (format!("u{user}"), format!("t{tag}"), format!("i{image}"));
        Collection::from_triplets((0..count).map(row).map(names))
    };
    let mut experts = communities();
    experts.rows.iter_mut().for_each(|row| row.expert = true);
    let mut incomplete = communities();
    incomplete.images.iter_mut().step_by(2).for_each(|image| image.picture = None);
    incomplete.images.iter_mut().step_by(3).for_each(|image| image.class = None);
    let collections = [
        rows("u t i"),
        generated(200, |row| [0, row % 7, row % 31]),
        generated(200, |row| [row % 31, 0, row % 7]),
        generated(200, |row| [row % 31, row % 7, 0]),
        generated(40, |row| [row; 3]),
        generated(120, |row| [row / 6, row % 2, row % 3]),
        with_pictures(generated(120, |row| [row / 4, row % 3, row / 2]), |_| 0),
        with_untagged_picture(),
        experts,
        incomplete,
    ];
    for (index, collection) in collections.into_iter().enumerate() {
        let dataset = with_every_image(collection);
        for model in MODELS {
            for protocol in Protocol::ALL {
                let name = format!("{} on collection {index}", model.name);
                assert_well_formed(&name, &Fitted::tuned_for(model.name, &dataset, protocol));
            }
        }
    }
}
