//! The user and tag that the page opens on. Only the data decides, so they stay while parameters change.

use serde::{Deserialize, Serialize};

use crate::collection::{Dataset, Hide, Triplet};
use crate::ids::TagId;
use crate::parameters::Parameters;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store, Tfc};
use crate::recommenders::{Query, Ranking};
use crate::{Error, Result};

/// In data up to this many triplets, many queries find nothing, and fitting the default model to check is quick.
const SPARSE: usize = 10_000;
const CANDIDATES: usize = 48;
/// A list this long is full enough.
const FULL: usize = 10;

/// With a `tag`, only the user is chosen.
pub fn opening(pipeline: &Pipeline, tag: Option<TagId>) -> Result<Query> {
    let dataset = pipeline.dataset.clone();
    let candidates = pipeline.store.now(Candidates { dataset: dataset.clone(), tag })?;
    if dataset.triplets.len() > SPARSE {
        return Ok(candidates[0]);
    }
    match pipeline.with(|parameters| *parameters = Parameters::default()).fit() {
        Ok(model) => Ok(fullest(&model, &dataset, &candidates)),
        Err(Error::Pending) => Err(Error::Pending),
        Err(_) => Ok(candidates[0]),
    }
}

/// The first query with a full list, or else the one with the longest.
fn fullest(model: &Tfc, dataset: &Dataset, candidates: &[Query]) -> Query {
    let mut best = (0, candidates[0]);
    for &query in candidates {
        let length = Ranking::of_query(model, dataset, query, Hide::Tagged).top(FULL).len();
        if length == FULL {
            return query;
        }
        if length > best.0 {
            best = (length, query);
        }
    }
    best.1
}

#[derive(Debug, Serialize, Deserialize)]
struct Candidates {
    dataset: Keyed<Dataset>,
    tag: Option<TagId>,
}

impl Job for Candidates {
    type Output = Vec<Query>;
    const STAGE: Stage = Stage::Draw;

    /// The idea shows best for someone with a clear taste for a tag that has pictures left to find.
    fn run(&self, _: &Store) -> Result<Self::Output> {
        let data = &self.dataset;
        let mut pairs: Vec<(TagId, u32)> =
            data.triplets.iter().map(|triplet| (triplet.tag, triplet.image.0)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut reach = vec![0usize; data.tags.len()];
        for (tag, _) in pairs {
            reach[tag.index()] += 1;
        }
        let merit = |fibre: &[Triplet]| {
            let own = fibre.len();
            let rows = data.triplets_of(fibre[0].user).len();
            let unseen = reach[fibre[0].tag.index()] - own;
            // Some history, but not so much that the user has seen everything.
            let history = rows.min(100) as f64 / (1.0 + rows.saturating_sub(150) as f64 / 100.0);
            (own.min(8) * (1 + unseen.min(30))) as f64 * history * (own as f64 / rows as f64).sqrt().min(0.4)
        };
        let fibres = data.fibres().filter(|fibre| self.tag.is_none_or(|tag| fibre[0].tag == tag));
        let mut ranked: Vec<(f64, Query)> =
            fibres.map(|fibre| (merit(fibre), (fibre[0].user, Some(fibre[0].tag)))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        // A few of each user's, so that one who has tagged everything can't fill the list.
        let mut taken = vec![0; data.users.len()];
        let mut candidates: Vec<Query> = Vec::new();
        for &(_, (user, tag)) in &ranked {
            taken[user.index()] += 1;
            if taken[user.index()] <= 3 && data.hidden(user, None, Hide::Tagged).contains(&false) {
                candidates.push((user, tag));
            }
            if candidates.len() == CANDIDATES {
                break;
            }
        }
        candidates.push(ranked[0].1);
        Ok(candidates)
    }
}
