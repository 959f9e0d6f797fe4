//! Collections made for the tests.

use proptest::test_runner::{Config, RngSeed};
use tfc_workbench::collection::{Cleaning, Collection, Dataset, Edit, Hide, Picture, clean};
use tfc_workbench::descriptors::Features;
use tfc_workbench::descriptors::cedd::Cedd;
use tfc_workbench::hosvd::Solver;
use tfc_workbench::parameters::Parameters;
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::random::Random;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2012), failure_persistence: None, ..Config::default() }
}

/// From "name=value name=value".
pub fn parameters(settings: &str) -> Parameters {
    Parameters::new(settings.split_whitespace().map(|setting| setting.split_once('=').unwrap())).unwrap()
}

pub fn pipeline<'a>(store: &'a Store, collection: &Collection, settings: &str) -> Pipeline<'a> {
    Pipeline::new(store, &Keyed::by_content(collection.clone()), &[], parameters(settings)).unwrap()
}

/// From "user,tag,image user,tag,image".
pub fn written(rows: &str) -> Collection {
    Collection::from_triplets(rows.split_whitespace().map(|row| {
        let [user, tag, image] = row.split(',').collect::<Vec<_>>().try_into().unwrap();
        (user, tag, image)
    }))
}

/// Random rows. Pictures use few bins, so that distances tie; some images lack a picture or a class.
pub fn random(seed: u64, [users, tags, images]: [usize; 3], rows: usize) -> Collection {
    let mut random = Random::new(seed, "test");
    let mut name = |kind: char, count: usize| format!("{kind}{:03}", random.below(count));
    let mut collection =
        Collection::from_triplets((0..rows).map(|_| (name('u', users), name('t', tags), name('i', images))));
    let mut described = Vec::new();
    for (index, image) in collection.images.iter_mut().enumerate() {
        let bins = std::array::from_fn(|bin| if bin % 30 == 0 { random.below(8) as u8 } else { 0 });
        image.picture = (index % 9 != 8).then(|| Picture { path: image.name.clone() });
        described.extend(image.picture.as_ref().map(|_| (image.name.clone(), Cedd(bins))));
        image.class = (index % 7 != 6).then(|| format!("c{}", random.below(3)));
    }
    Collection { cedd: Keyed::by_content(Cedd::features(described)), ..collection }
}

/// The collection with features of its own for every image, which `row` gives.
pub fn described(collection: Collection, mut row: impl FnMut() -> Vec<f32>) -> Collection {
    let rows = collection.images.iter().map(|image| (image.name.clone(), row())).collect();
    Collection { own: Keyed::by_content(Features::new(rows).unwrap()), ..collection }
}

pub fn cleaned(collection: &Collection, edits: &[Edit], settings: &str) -> tfc_workbench::Result<Dataset> {
    clean(collection, edits, &Cleaning::new(collection, &parameters(settings), Hide::Tagged)?)
}

/// Tags named "GROUP n" go to their own group's images, except for a tenth of the rows.
pub fn planted(seed: u64, groups: usize) -> Collection {
    let mut random = Random::new(seed, "planted");
    Collection::from_triplets((0..groups * 400).map(|_| {
        let group = random.below(groups);
        let images = if random.below(10) == 0 { random.below(groups) } else { group };
        let user = format!("u{}", group * 5 + random.below(5));
        (user, format!("{group} {}", random.below(20)), format!("i{images} {}", random.below(20)))
    }))
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The quickest solver, but with blocks larger than `dense_limit` filtered.
pub fn solver(dense_limit: usize) -> Solver {
    Solver { dense_limit, ..Solver::QUICKEST }
}

/// Users, tags and images whose frequencies follow Zipf's law. Every user has at least two rows.
pub fn long_tailed(seed: u64, [users, tags, images]: [usize; 3], rows: usize) -> Collection {
    let mut random = Random::new(seed, "long tail");
    let mut zipf = |count: usize, exponent: f64| {
        let power = 1.0 - exponent;
        (1.0 + random.fraction() * ((count as f64 + 1.0).powf(power) - 1.0)).powf(1.0 / power) as usize - 1
    };
    Collection::from_triplets((0..rows).map(|row| {
        let user = if row < 2 * users { row / 2 } else { zipf(users, 0.8) };
        (format!("u{user}"), format!("t{}", zipf(tags, 0.9)), format!("i{}", zipf(images, 0.6)))
    }))
}
