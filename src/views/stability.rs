//! The stability of the topics: how well they are reproduced with other random seeds.

use serde::Serialize;
use tsify::Tsify;

use super::{Context, NoDetails};
use crate::Result;
use crate::topics::{adjusted_rand, best_jaccard};

const SEEDS: u64 = 5;

/// The agreement between the current topics and those from each of the next few seeds, averaged over those
/// seeds.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Stability {
    pub seeds: u64,
    pub adjusted_rand: f64,
    /// Each topic's Jaccard index with the most similar topic from another seed.
    pub survival: Vec<f64>,
}

pub fn stability(context: &Context, _: &NoDetails) -> Result<Stability> {
    let pipeline = context.pipeline()?;
    let topics = pipeline.topics()?;
    // All jobs are requested before any result is checked, so that they run in parallel.
    let others: Vec<_> =
        (1..=SEEDS).map(|step| pipeline.with(|parameters| parameters.random.seed += step).topics()).collect();
    let mut result = Stability { seeds: SEEDS, adjusted_rand: 0.0, survival: vec![0.0; topics.count()] };
    for other in others {
        let (current, other) = (&topics.tags.labels, &other?.tags.labels.clone());
        result.adjusted_rand += adjusted_rand(current, other) / SEEDS as f64;
        for (mean, jaccard) in result.survival.iter_mut().zip(best_jaccard(current, other)) {
            *mean += jaccard / SEEDS as f64;
        }
    }
    Ok(result)
}
