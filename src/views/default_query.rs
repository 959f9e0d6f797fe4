//! Chooses the default query: the user and tag that the page shows first. The choice depends only on the
//! data, so it does not change with the parameters.

use serde::{Deserialize, Serialize};

use crate::collection::{Dataset, Hide, Triplet};
use crate::ids::TagId;
use crate::parameters::Parameters;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store, Tfc};
use crate::recommenders::{Query, Ranking};
use crate::{Error, Result};

/// Up to this many triplets, candidates are checked against the default model. Such data gives many empty
/// lists, and is fast to fit.
const MAX_CHECKED_TRIPLETS: usize = 10_000;
const CANDIDATES: usize = 48;
/// A list of this length counts as full.
const FULL_LIST: usize = 10;

/// Returns the default query. If `tag` is given, only the user is chosen.
pub fn default_query(pipeline: &Pipeline, tag: Option<TagId>) -> Result<Query> {
    let dataset = pipeline.dataset.clone();
    let candidates = pipeline.store.now(Candidates { dataset: dataset.clone(), tag })?;
    if dataset.triplets.len() > MAX_CHECKED_TRIPLETS {
        return Ok(candidates[0]);
    }
    match pipeline.with(|parameters| *parameters = Parameters::default()).fit() {
        Ok(model) => Ok(with_longest_list(&model, &dataset, &candidates)),
        Err(Error::Pending) => Err(Error::Pending),
        Err(_) => Ok(candidates[0]),
    }
}

/// Returns the first candidate with a full list, or otherwise the one with the longest list.
fn with_longest_list(model: &Tfc, dataset: &Dataset, candidates: &[Query]) -> Query {
    let mut best = (0, candidates[0]);
    for &query in candidates {
        let length = Ranking::of_query(model, dataset, query, Hide::Tagged).top(FULL_LIST).len();
        if length == FULL_LIST {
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

    /// Ranks (user, tag) pairs as examples. A good one is a user with a clear preference for a tag that is
    /// also on pictures that the user has not given it to.
    fn run(&self, _: &Store) -> Result<Self::Output> {
        let data = &self.dataset;
        let mut pairs: Vec<(TagId, u32)> =
            data.triplets.iter().map(|triplet| (triplet.tag, triplet.image.0)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut images_per_tag = vec![0usize; data.tags.len()];
        for (tag, _) in pairs {
            images_per_tag[tag.index()] += 1;
        }
        let score = |fibre: &[Triplet]| {
            let uses = fibre.len();
            let rows = data.triplets_of(fibre[0].user).len();
            let unseen = images_per_tag[fibre[0].tag.index()] - uses;
            // Prefer users with some history, but not so much that they have seen everything.
            let history = rows.min(100) as f64 / (1.0 + rows.saturating_sub(150) as f64 / 100.0);
            (uses.min(8) * (1 + unseen.min(30))) as f64
                * history
                * (uses as f64 / rows as f64).sqrt().min(0.4)
        };
        let fibres = data.fibres().filter(|fibre| self.tag.is_none_or(|tag| fibre[0].tag == tag));
        let mut ranked: Vec<(f64, Query)> =
            fibres.map(|fibre| (score(fibre), (fibre[0].user, Some(fibre[0].tag)))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Take at most three queries from each user, so that one prolific user cannot supply all the
        // candidates.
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
