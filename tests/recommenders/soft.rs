//! Tests of Soft TFC, mostly against the formulas of `docs/method.md` written out with dense matrices.

use nalgebra::DMatrix;
use serde_json::json;
use tfc_workbench::collection::{Collection, Dataset, Hide, Image};
use tfc_workbench::ids::{ImageId, TagId, UserId};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::random::Random;
use tfc_workbench::recommenders::Model;
use tfc_workbench::splits::Protocol;
use tfc_workbench::{Algorithm, Data, Params, fit};

use crate::fixtures::{Fitted, cleaned, communities, mean_reciprocal_rank, rows, with_pictures};

type Dense = DMatrix<f64>;

fn unit_rows(matrix: Dense) -> Dense {
    matrix.map_with_location(|row, _, value| value / matrix.row(row).dot(&matrix.row(row)).sqrt().max(1e-300))
}

/// Keeps the 50 largest positive values of each row, apart from the diagonal.
fn nearest(matrix: &Dense) -> Dense {
    matrix.map_with_location(|row, column, value| {
        let is_ahead = |&other: &usize| {
            other != row
                && (matrix[(row, other)] > value || (matrix[(row, other)] == value && other < column))
        };
        let is_kept = row != column && value > 0.0 && (0..matrix.ncols()).filter(is_ahead).count() < 50;
        if is_kept { value } else { 0.0 }
    })
}

fn over_row_sums(matrix: Dense, power: f64) -> Dense {
    matrix.map_with_location(|row, _, value| value / matrix.row(row).sum().powf(power).max(1e-300))
}

/// The weights of kernel ridge regression from the tagged images. Every image must have a picture, or none may.
fn look_alikes(data: &Dataset) -> Dense {
    let (count, descriptors) = (data.images.len(), data.descriptors());
    if !data.has_descriptors() {
        return Dense::zeros(count, count);
    }
    let root = |image, bin| f64::from(descriptors.of(ImageId::new(image)).unwrap()[bin as usize]).sqrt();
    let roots = unit_rows(Dense::from_fn(count, 144, |image, bin| root(image, bin as u8)));
    let points =
        unit_rows(roots.map_with_location(|_, bin, value| value - roots.column(bin).sum() / count as f64));
    let kernel = (&points * points.transpose()).map_with_location(|a, b, cosine| {
        let same = f64::from(u8::from(data.images[a].class == data.images[b].class));
        (3.0 * (cosine - 1.0)).exp() * (1.0 + same) / 2.0 + 0.1 * same
    });
    let has_rows = data.has_rows();
    let to_tagged = kernel.map_with_location(|_, b, value| if has_rows[b] { value } else { 0.0 });
    let among_tagged = to_tagged.map_with_location(|a, _, value| if has_rows[a] { value } else { 0.0 });
    let inverse = (among_tagged + Dense::identity(count, count) * 0.5).try_inverse().unwrap();
    over_row_sums(nearest(&(to_tagged * inverse)), 1.0)
}

/// Returns a score for each image.
fn reference(
    data: &Dataset,
    parameters: &Parameters,
    is_cold: bool,
    user: usize,
    tag: Option<usize>,
) -> Vec<f64> {
    let ([users, tags, images], dials) = (data.shape(), parameters.soft);
    let mut counts = [(users, images), (tags, images), (users, tags)].map(|(a, b)| Dense::zeros(a, b));
    let triplets = data.triplets.iter().map(|row| (row.user.index(), row.tag.index(), row.image.index()));
    for (user, tag, image) in triplets.clone() {
        counts[0][(user, image)] += 1.0;
        counts[1][(tag, image)] += 1.0;
        counts[2][(user, tag)] += 1.0;
    }
    let [user_images, tag_images, user_tags] = counts;
    let has_tagged = user_images.map(|count| count.min(1.0));

    let cosines = |rows: Dense| {
        let length = |row: usize| rows.row(row).iter().filter(|&&value| value > 0.0).count() as f64;
        let profiles =
            unit_rows(rows.map_with_location(|row, _, value| value / length(row).powf(0.25)).transpose());
        &profiles * profiles.transpose()
    };
    let similarities = (cosines(has_tagged.clone()) + cosines(tag_images.map(f64::ln_1p))) / 2.0;
    let tagged_alike = over_row_sums(nearest(&similarities).transpose().map(|value| value.powi(3)), 0.75);
    let neighbours = (tagged_alike + look_alikes(data) * if is_cold { 1.0 } else { 0.1 }) * dials.image_blur;
    let image_affinity = Dense::identity(images, images) + &neighbours * 0.05;

    let tag_vectors = unit_rows(tag_images.map(f64::sqrt));
    let own_tags = unit_rows(user_tags.map(f64::sqrt));
    let is_unshared = |triplet: &(usize, usize, usize)| has_tagged.column(triplet.2).sum() == 1.0;
    let unshared = triplets.clone().filter(is_unshared).count() as f64 / data.triplets.len() as f64;
    let tag_floor = 2e-4 + 0.01 * unshared.powi(2);
    let tag_affinity = |other: usize| match tag {
        None => own_tags[(user, other)] + 0.1,
        Some(tag) if tag == other => 1.0,
        Some(tag) => {
            dials.tag_blur * (0.2 * tag_vectors.row(tag).dot(&tag_vectors.row(other)).powi(2) + tag_floor)
        }
    };

    let own_count = has_tagged.row(user).sum();
    let rows = unit_rows(
        has_tagged.map_with_location(|_, image, has| has / (1.0 + has_tagged.column(image).sum()).sqrt()),
    );
    let taste = (Dense::identity(images, images) + &neighbours * 1.7) * rows.row(user).transpose();
    let mut alike = &rows * &taste;
    alike[user] = 0.0;
    let floor = if is_cold { 0.1 } else { (200.0 / own_count / users as f64).min(1.0) };
    let user_affinity = |other: usize| match other == user {
        true => 1.0,
        false => dials.user_blur * (4.0 * alike[other] / alike.sum().max(1e-300) + floor),
    };

    let boost = f64::from(u8::from(dials.soft_boost)) * if is_cold { 5.0 } else { 45.0 } * own_count.sqrt();
    let score = |image: usize| {
        let votes = triplets.clone().map(|(user, tag, source)| {
            let power = if dials.soft_weights { -0.5 } else { 0.0 };
            let weight = (user_tags[(user, tag)] * user_images[(user, source)]).powf(power);
            weight * user_affinity(user) * tag_affinity(tag) * image_affinity[(image, source)]
        });
        (1.0 + boost * taste[image]) * votes.sum::<f64>()
    };
    (0..images).map(score).collect()
}

/// Draws triplets in which low indices are the most common.
fn skewed(shape: [usize; 3], count: usize) -> Collection {
    let mut random = Random::new(8, "skewed");
    let mut name =
        |prefix, size: usize| format!("{prefix}{}", (random.fraction().powi(2) * size as f64) as usize);
    Collection::from_triplets(
        (0..count).map(|_| (name("u", shape[0]), name("t", shape[1]), name("i", shape[2]))),
    )
}

/// The communities, with eight more pictures that nobody has tagged. Picture `iN` has the class N modulo 4.
fn with_untagged() -> Collection {
    let mut collection = communities();
    collection
        .images
        .extend((900..908).map(|number| Image { name: format!("i{number}"), ..Image::default() }));
    with_pictures(collection, |image| image % 4)
}

#[test]
fn scores_match_the_dense_formulas_and_split_into_votes() {
    let collections = [
        rows("u t i"),
        rows("u1 sea i1, u2 dog i2, u2 dog i3"),
        skewed([1, 9, 30], 60),
        skewed([30, 1, 9], 60),
        skewed([250, 6, 12], 500),
        skewed([15, 40, 70], 700),
        with_untagged(),
    ];
    let requests = [
        ("soft", Protocol::NewImages),
        ("soft", Protocol::ColdImages),
        ("soft image_blur=4 tag_blur=0.5 user_blur=0.1", Protocol::Paper),
        ("soft image_blur=0 soft_weights=false soft_boost=false", Protocol::NewImages),
    ];
    for (index, collection) in collections.into_iter().enumerate() {
        let data = cleaned(collection);
        let [users, tags, images] = data.shape();
        // The regression's weights are stored in single precision.
        let tolerance = if data.has_descriptors() { 1e-6 } else { 1e-11 };
        for (request, protocol) in requests {
            let model = Fitted::tuned_for(request, &data, protocol).model;
            let parameters =
                Parameters::new(request.split(' ').filter_map(|word| word.split_once('='))).unwrap();
            for (user, tag) in [(0, Some(tags - 1)), (users - 1, None)] {
                let expected = reference(&data, &parameters, protocol == Protocol::ColdImages, user, tag);
                let query = (UserId::new(user), tag.map(TagId::new));
                let scores = model.scores(query.0, query.1);
                for image in 0..images {
                    let (score, expected) = (scores[image], expected[image]);
                    let case = format!("{request} on collection {index}: {score} against {expected}");
                    assert!((score - expected).abs() <= tolerance * expected, "{case}");
                    let votes = model.as_soft().unwrap().contributions(query, ImageId::new(image));
                    let total: f64 = votes.iter().map(|vote| vote.value).sum();
                    assert!((score - total).abs() <= 1e-12 * score, "{case}");
                }
            }
        }
    }
}

#[test]
fn with_every_dial_at_zero_only_the_users_own_taggings_score() {
    let data = cleaned(communities());
    let model = Fitted::new("soft image_blur=0 tag_blur=0 user_blur=0", &data).model;
    let (user, tag, _) = data.triplets[0].ids();
    for (image, score) in model.scores(user, Some(tag)).into_iter().enumerate() {
        assert_eq!(score > 0.0, data.contains(user, tag, ImageId::new(image)));
    }
}

#[test]
fn it_is_more_accurate_than_the_published_model_and_a_tag_search() {
    let data = cleaned(communities());
    let [soft, published, search] =
        ["soft", "tfc", "tag-popular"].map(|model| mean_reciprocal_rank(model, &data, Protocol::NewImages));
    assert!(soft > 1.2 * published.max(search), "{soft} against {published} and {search}");
}

#[test]
fn untagged_pictures_are_listed_by_their_look_and_class() {
    let fitted = Fitted::tuned_for("soft", &cleaned(with_untagged()), Protocol::ColdImages);
    for (user, expected) in [("u1", ["i901", "i905"]), ("u2", ["i902", "i906"])] {
        let list = fitted.list(user, Some("t4"), Hide::ByAnyone, 2);
        assert!(expected.iter().all(|image| list.contains(image)), "{list}");
    }
}

#[test]
fn three_taggings_give_a_newcomer_their_groups_pictures_without_comparing_looks_again() {
    let store = Store::deferring(usize::MAX);
    let worker = tfc_workbench::session::runner(Store::default());
    let fit = |dataset: Keyed<Dataset>| {
        let pipeline =
            Pipeline { store: &store, dataset: dataset.clone(), parameters: Parameters::default() };
        let fit = || (Model::named("soft").unwrap().fit)(&pipeline, Protocol::NewImages.scenario(2));
        assert!(fit().is_err());
        let tickets = store.take_tickets();
        for ticket in &tickets {
            store.deliver(
                ticket,
                &worker.run(ticket.kind, ticket.encoded(&[]), &[]).unwrap(),
                Default::default(),
            );
        }
        (tickets.len(), Fitted { model: fit().unwrap(), dataset })
    };
    let edits = [("t0", "i2"), ("t4", "i18"), ("t7", "i34")].map(|(tag, image)| {
        serde_json::from_value(json!({ "kind": "add", "user": "new", "tag": tag, "image": image })).unwrap()
    });
    let (immediate, collection) = (Store::default(), Keyed::by_content(communities()));
    let with = |edits| Pipeline::new(&immediate, &collection, edits, Parameters::default()).unwrap().dataset;
    assert_eq!(fit(with(&[])).0, 2);
    let (jobs, fitted) = fit(with(&edits));
    assert_eq!(jobs, 1);
    for tag in [None, Some("t10")] {
        let list = fitted.list("new", tag, Hide::Tagged, 3);
        assert!(list.split(' ').all(|image| image[1..].parse::<usize>().unwrap() % 4 == 2), "{list}");
    }
}

#[test]
fn each_image_keeps_fifty_neighbours_even_if_a_tag_is_on_every_image() {
    let singles = (0..1200).map(|image| (format!("u{image}"), "common", format!("i{image}")));
    let repeats = (0..5).map(|user| (format!("v{user}"), "common", "i999".to_owned()));
    let data =
        cleaned(Collection::from_triplets(singles.chain(repeats).map(|(u, t, i)| (u, t.to_owned(), i))));
    let model = Fitted::new("soft", &data).model;
    let soft = model.as_soft().unwrap();
    let links: usize = (0..1200).map(|image| soft.image_row(ImageId::new(image)).count() - 1).sum();
    assert_eq!(links, 1200 * 50);
}

#[test]
fn the_api_splits_a_score_into_triplets() {
    let data = Data::from_triplets([
        ("u1", "sea", "i1"),
        ("u2", "sea", "i1"),
        ("u2", "ocean", "i2"),
        ("u3", "sea", "i2"),
    ]);
    let model = fit(&data, Algorithm::Soft, &Params::new().user_blur(0.5)).unwrap();
    let listed = &model.recommend("u1", Some("ocean"), 1).unwrap()[0];
    let explanation = model.explain("u1", Some("ocean"), &listed.image, 1).unwrap();
    let vote = &explanation.votes[0];
    assert_eq!((&*vote.user, vote.tag.as_deref(), &*vote.image), ("u2", Some("ocean"), "i2"));
    assert!((vote.value + explanation.remainder - listed.score).abs() < 1e-12 * listed.score);
}
