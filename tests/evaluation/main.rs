#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "these tests need no real data")]
mod common;

mod charts;
mod command;
mod experiments;
mod export;
mod files;
mod grid;
mod lab;
mod ladder;
mod metrics;
mod no_tag;
mod outside;
mod pairing;
mod reports;
mod slices;
mod splits;
mod statistics;
mod stored;

use tfc_workbench::collection::{Collection, GivenSplit, Picture};
use tfc_workbench::descriptors::cedd::Cedd;
use tfc_workbench::evaluation::{Axis, Entry, Experiment, Report, Scoring, Study, StudyRequest, Table};
use tfc_workbench::parameters::Setting;
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::random::Random;
use tfc_workbench::splits::Protocol;

/// A collection of 24 users and 36 images, in which each user prefers one of 3 classes.
/// The last user is an expert.
/// Half of the rows spell their tag with a capital letter.
fn tastes() -> Collection {
    let mut random = Random::new(0, "tastes");
    let mut triplets = Vec::new();
    for user in 0..24 {
        for _ in 0..8 + user {
            let class = if random.below(8) == 0 { random.below(3) } else { user % 3 };
            let tag = format!("{}{class}x{}", ["tag", "Tag"][random.below(2)], random.below(6));
            triplets.push((format!("u{user:02}"), tag, format!("{class}-{:02}", random.below(12))));
        }
    }
    let mut collection = Collection::from_triplets(triplets);
    let mut clock = Random::new(0, "times");
    for row in &mut collection.rows {
        (row.expert, row.time) = (row.user == 23, Some(clock.below(1000) as i64));
    }
    let mut described = Vec::new();
    for image in &mut collection.images {
        let class = usize::from(image.name.as_bytes()[0] - b'0');
        let values = std::array::from_fn(|at| (random.below(4) + if at % 3 == class { 4 } else { 0 }) as u8);
        image.class = Some(class.to_string());
        image.picture = Some(Picture { path: image.name.clone() });
        described.push((image.name.clone(), Cedd(values)));
    }
    Collection { cedd: Keyed::by_content(Cedd::features(described)), ..collection }
}

/// Publishes [`tastes`] as a split. Of each user's images, a quarter are test pairs and an eighth validation pairs.
/// The test set also has a user and an image that have no rows.
fn published() -> Collection {
    let mut collection = tastes();
    let [mut validation, mut test] = [Vec::new(), Vec::new()];
    let Collection { users, images, rows, .. } = &mut collection;
    rows.retain(|row| {
        let pair = (users[row.user as usize].clone(), images[row.image as usize].name.clone());
        match (row.user + row.image) % 8 {
            0 | 1 => test.push(pair),
            2 => validation.push(pair),
            _ => return true,
        }
        false
    });
    test.extend([("new", "0-03"), ("new", "1-04"), ("u00", "unseen")].map(|(a, b)| (a.into(), b.into())));
    Collection { given: Keyed::by_content(GivenSplit::new(validation, test)), ..collection }
}

/// Returns a collection that the protocol can be run on.
fn data_for(protocol: Protocol) -> Collection {
    if protocol == Protocol::Given { published() } else { tastes() }
}

fn settings(pairs: &[(&str, &str)]) -> Vec<Setting> {
    pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

fn request(experiment: Experiment) -> StudyRequest {
    StudyRequest { experiment, repeats: 2, ..StudyRequest::default() }
}

/// Requests the experiment of this name with its default options.
fn named(name: &str) -> StudyRequest {
    request(Experiment::named(name).unwrap())
}

fn under(protocol: Protocol) -> Scoring {
    Scoring { protocols: vec![protocol], ..Scoring::default() }
}

fn compare_by(scoring: Scoring, models: &[&str]) -> StudyRequest {
    request(Experiment::Compare { models: strings(models), outside: Vec::new(), scoring })
}

fn compare(models: &[&str]) -> StudyRequest {
    compare_by(Scoring::default(), models)
}

fn axis(parameter: &str, values: &[&str]) -> Axis {
    Axis { parameter: parameter.into(), values: strings(values) }
}

fn try_run(collection: &Collection, request: &StudyRequest) -> tfc_workbench::Result<Report> {
    let (store, collection) = (Store::default(), Keyed::by_content(collection.clone()));
    let mut study = Study::plan(&store, &collection, &[], request)?;
    study.run_in_parallel(|| {})?;
    Ok(study.report)
}

fn run(collection: &Collection, request: &StudyRequest) -> Report {
    try_run(collection, request).unwrap()
}

/// Returns the `mean` of each row that has all of these cells, as they are displayed.
fn means(table: &Table, cells: &[&str]) -> Vec<f64> {
    let column = table.header.iter().position(|name| name == "mean").unwrap();
    let matches =
        |row: &&Vec<Entry>| cells.iter().all(|cell| row[..column].iter().any(|own| own.shown() == *cell));
    let mean =
        |row: &Vec<Entry>| if let Entry::Number(mean) = row[column] { mean } else { panic!("{row:?}") };
    table.rows.iter().filter(matches).map(mean).collect()
}
