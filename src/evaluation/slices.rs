//! Divides queries by who asks, for what, and what is hidden.

use serde::{Deserialize, Serialize};

use super::outcome::QueryKey;
use crate::Result;
use crate::collection::Dataset;
use crate::parameters::choices;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::largest;

/// Smaller classes are taken together.
const MOST_CLASSES: usize = 12;

choices! {
    Dimension { Activity = "activity", TagFrequency = "tag-frequency", Popularity = "popularity", Class = "class" }
}

impl Dimension {
    pub const ALL: [Self; 4] = [Self::Activity, Self::TagFrequency, Self::Popularity, Self::Class];

    /// What it is, what its axis says, and how it is cut.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::Activity => {
                ["user activity", "The user's taggings", "Users in quarters, by how many taggings they have."]
            }
            Self::TagFrequency => [
                "tag frequency",
                "The tag's uses",
                "Tags from rare to common, with about a quarter of the queries in each slice.",
            ],
            Self::Popularity => [
                "picture popularity",
                "The hidden picture's taggings",
                "Hidden pictures from little to much tagged, with about a quarter of the queries in each slice.",
            ],
            Self::Class => [
                "class",
                "The hidden picture's class",
                "The classes of the hidden pictures, the largest first.",
            ],
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Slices {
    pub dimension: Dimension,
    pub labels: Vec<String>,
    /// The slice of each user, tag or image.
    places: Vec<u8>,
}

impl Slices {
    pub fn new(store: &Store, dataset: &Keyed<Dataset>, dimension: Dimension) -> Result<Keyed<Self>> {
        store.now(MakeSlices { dataset: dataset.clone(), dimension })
    }

    pub fn of(&self, query: QueryKey) -> usize {
        let member = match self.dimension {
            Dimension::Activity => query.user.index(),
            Dimension::TagFrequency => query.tag.index(),
            Dimension::Popularity | Dimension::Class => query.image.index(),
        };
        self.places[member].into()
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct MakeSlices {
    dataset: Keyed<Dataset>,
    dimension: Dimension,
}

/// Ranges of `rows` that each have a quarter of the weight, from the fewest. Equals stay together.
fn quarters(rows: &[usize], weights: &[f64]) -> (Vec<String>, Vec<u8>) {
    let mut sorted: Vec<(usize, f64)> =
        rows.iter().copied().zip(weights.iter().copied()).filter(|pair| pair.1 > 0.0).collect();
    sorted.sort_by_key(|pair| pair.0);
    let total: f64 = sorted.iter().map(|pair| pair.1).sum();
    let mut ranges: Vec<(usize, usize)> = Vec::new();
    let mut before = 0.0;
    let mut open = None;
    for equals in sorted.chunk_by(|a, b| a.0 == b.0) {
        let count = equals[0].0;
        let quarter = Some((4.0 * before / total + 1e-9) as usize);
        match ranges.last_mut().filter(|_| open == quarter) {
            Some(range) => range.1 = count,
            None => ranges.push((count, count)),
        }
        open = quarter;
        before += equals.iter().map(|pair| pair.1).sum::<f64>();
    }
    let place = |&count: &usize| {
        ranges.partition_point(|range| range.1 < count).min(ranges.len().saturating_sub(1)) as u8
    };
    let label = |&(least, most): &(usize, usize)| {
        if least == most { least.to_string() } else { format!("{least}–{most}") }
    };
    (ranges.iter().map(label).collect(), rows.iter().map(place).collect())
}

fn classes(dataset: &Dataset) -> (Vec<String>, Vec<u8>) {
    let numbers = dataset.class_numbers();
    let mut sizes = vec![0.0; dataset.images.len()];
    for &class in numbers.iter().flatten() {
        sizes[class as usize] += 1.0;
    }
    let named = largest(sizes.into_iter().enumerate(), MOST_CLASSES);
    let place = |class: &Option<u32>| {
        named.iter().position(|own| Some(own.0 as u32) == *class).unwrap_or(named.len()) as u8
    };
    let places: Vec<u8> = numbers.iter().map(place).collect();
    let name = |slice: u8| {
        let class = dataset.images[places.iter().position(|&own| own == slice)?].class.clone();
        class.filter(|_| usize::from(slice) < named.len()).or(Some("(the rest)".into()))
    };
    ((0..=named.len() as u8).filter_map(name).collect(), places)
}

impl Job for MakeSlices {
    type Output = Slices;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Slices> {
        let Self { dataset, dimension } = self;
        let (labels, places) = if *dimension == Dimension::Class {
            classes(dataset)
        } else {
            let mode = *dimension as usize;
            let mut rows = vec![0; dataset.shape()[mode]];
            // How often each would be in a query, if each user who can be tested asks once.
            let mut weights = vec![0.0; rows.len()];
            for own in dataset.triplets.chunk_by(|a, b| a.user == b.user) {
                let is_asked = own.len() > 1 && own.iter().all(|triplet| !triplet.expert);
                for triplet in own {
                    let member = [triplet.user.index(), triplet.tag.index(), triplet.image.index()][mode];
                    rows[member] += 1;
                    weights[member] += f64::from(u8::from(is_asked)) / own.len() as f64;
                }
            }
            quarters(&rows, &weights)
        };
        Ok(Slices { dimension: *dimension, labels, places })
    }
}
