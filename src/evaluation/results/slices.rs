//! Divides queries into slices by their user, their tag or their held-out image.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::collection::Dataset;
use crate::evaluation::QueryKey;
use crate::ids::{ImageId, UserId};
use crate::parameters::choices;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::splits::Protocol;
use crate::top::largest;

/// The largest classes get a slice each, and the rest share one.
const MAX_CLASSES: usize = 12;

choices! {
    /// A property of a query by which results can be sliced.
    Dimension {
        /// The user's number of rows.
        Activity = "activity",
        /// The tag's number of rows.
        TagFrequency = "tag-frequency",
        /// The held-out image's number of rows.
        Popularity = "popularity",
        /// The held-out image's class.
        Class = "class",
    }
}

impl Dimension {
    /// Every dimension.
    pub const ALL: [Self; 4] = [Self::Activity, Self::TagFrequency, Self::Popularity, Self::Class];

    /// Its name in a title, the label of its axis, and a sentence on how the slices are made.
    pub(in crate::evaluation) fn describe(self) -> [&'static str; 3] {
        match self {
            Self::Activity => [
                "user activity",
                "The user's taggings",
                "Users are divided into quartiles by their number of taggings.",
            ],
            Self::TagFrequency => [
                "tag frequency",
                "The tag's uses",
                "Tags run from rare to common, with about a quarter of the queries in each slice.",
            ],
            Self::Popularity => [
                "picture popularity",
                "The held-out picture's taggings",
                "Held-out pictures run from least to most tagged, with about a quarter of the queries in each slice.",
            ],
            Self::Class => [
                "class",
                "The held-out picture's class",
                "The classes of the held-out pictures are in order of size.",
            ],
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Slices {
    pub dimension: Dimension,
    pub labels: Vec<String>,
    /// The index of the slice of each user, tag or image.
    indices: Vec<u8>,
}

impl Slices {
    pub fn new(
        store: &Store,
        dataset: &Keyed<Dataset>,
        dimension: Dimension,
        protocols: &[Protocol],
    ) -> Result<Keyed<Self>> {
        let has_given = protocols.contains(&Protocol::Given);
        let has_drawn = !has_given || protocols.iter().any(|&protocol| protocol != Protocol::Given);
        store.now(MakeSlices { dataset: dataset.clone(), dimension, has_given, has_drawn })
    }

    /// Returns the index of the query's slice. A query without a tag is in no slice of tags.
    pub fn of(&self, query: QueryKey) -> Option<usize> {
        let member = match self.dimension {
            Dimension::Activity => query.user.index(),
            Dimension::TagFrequency => query.tag?.index(),
            Dimension::Popularity | Dimension::Class => query.image.index(),
        };
        Some(self.indices[member].into())
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct MakeSlices {
    dataset: Keyed<Dataset>,
    dimension: Dimension,
    /// Whether there are queries from a published split, and from splits that are drawn from the rows.
    has_given: bool,
    has_drawn: bool,
}

/// Divides members into ranges of their row counts, each with about a quarter of the weight. Members with equal
/// counts stay together. Returns the label of each range and the slice of each member.
fn quartiles(rows: &[usize], weights: &[f64]) -> (Vec<String>, Vec<u8>) {
    let mut sorted: Vec<(usize, f64)> =
        rows.iter().copied().zip(weights.iter().copied()).filter(|pair| pair.1 > 0.0).collect();
    sorted.sort_by_key(|pair| pair.0);
    let total: f64 = sorted.iter().map(|pair| pair.1).sum();
    let mut ranges: Vec<(usize, usize)> = Vec::new();
    let mut before = 0.0;
    let mut open = None;
    for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
        let count = tied[0].0;
        let quarter = Some((4.0 * before / total + 1e-9) as usize);
        match ranges.last_mut().filter(|_| open == quarter) {
            Some(range) => range.1 = count,
            None => ranges.push((count, count)),
        }
        open = quarter;
        before += tied.iter().map(|pair| pair.1).sum::<f64>();
    }
    let index = |&count: &usize| {
        ranges.partition_point(|range| range.1 < count).min(ranges.len().saturating_sub(1)) as u8
    };
    let label = |&(low, high): &(usize, usize)| {
        if low == high { low.to_string() } else { format!("{low}–{high}") }
    };
    (ranges.iter().map(label).collect(), rows.iter().map(index).collect())
}

fn classes(dataset: &Dataset) -> (Vec<String>, Vec<u8>) {
    let numbers = dataset.class_numbers();
    let mut sizes = vec![0.0; dataset.images.len()];
    for &class in numbers.iter().flatten() {
        sizes[class as usize] += 1.0;
    }
    let named = largest(sizes.into_iter().enumerate(), MAX_CLASSES);
    let index = |class: &Option<u32>| {
        named.iter().position(|own| Some(own.0 as u32) == *class).unwrap_or(named.len()) as u8
    };
    let indices: Vec<u8> = numbers.iter().map(index).collect();
    let name = |slice: u8| {
        let class = dataset.images[indices.iter().position(|&own| own == slice)?].class.clone();
        class.filter(|_| usize::from(slice) < named.len()).or(Some("(the rest)".into()))
    };
    ((0..=named.len() as u8).filter_map(name).collect(), indices)
}

impl Job for MakeSlices {
    type Output = Slices;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Slices> {
        let Self { dataset, dimension, has_given, has_drawn } = self;
        let (labels, indices) = if *dimension == Dimension::Class {
            classes(dataset)
        } else {
            let mode = *dimension as usize;
            let mut rows = vec![0; dataset.shape()[mode]];
            // A member's weight is its expected number of queries, if each user who can be tested has one.
            let mut weights = vec![0.0; rows.len()];
            for own in dataset.triplets.chunk_by(|a, b| a.user == b.user) {
                let is_tested = *has_drawn && own.len() > 1 && own.iter().all(|triplet| !triplet.expert);
                for triplet in own {
                    let member = [triplet.user.index(), triplet.tag.index(), triplet.image.index()][mode];
                    rows[member] += 1;
                    weights[member] += f64::from(u8::from(is_tested)) / own.len() as f64;
                }
            }
            for own in dataset.given.test().chunk_by(|a, b| a.0 == b.0).filter(|_| *has_given) {
                for (user, image) in own {
                    let members = [
                        dataset.user(user).map(UserId::index),
                        None,
                        dataset.image(image).map(ImageId::index),
                    ];
                    members[mode].inspect(|&member| weights[member] += 1.0 / own.len() as f64);
                }
            }
            quartiles(&rows, &weights)
        };
        Ok(Slices { dimension: *dimension, labels, indices })
    }
}
