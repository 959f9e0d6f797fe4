//! Measures ranked lists, whichever model they came from.

use serde::{Deserialize, Serialize};

use super::exposure::Exposure;
use super::{Hits, MAX_TOP, Metric, Quantity, Task};
use crate::Result;
use crate::collection::{Dataset, Hide};
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::Mode;
use crate::recommenders::Ranking;
use crate::splits::Split;

/// The number of items that are kept from the head of each list, to show what a model recommended.
pub const HEAD_LENGTH: usize = 10;

/// The held-out triplet that identifies a query, in the ids of the dataset that the split was drawn from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct QueryKey {
    /// The user who asks.
    pub user: UserId,
    /// The tag of the held-out triplet.
    pub tag: TagId,
    /// The image of the held-out triplet.
    pub image: ImageId,
}

/// How a model answered one query.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QueryOutcome {
    pub key: QueryKey,
    pub hits: Hits,
    /// The first images of the list, or its first tags for tag suggestion, in the same ids as the key.
    pub head: Vec<u32>,
    /// For each of the first [`MAX_TOP`] items of the list, the number of training users who have it.
    popularity: Vec<u32>,
}

/// The result of one run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// The result of each query of the split.
    pub queries: Vec<QueryOutcome>,
    /// The number of users in the training set.
    pub users: usize,
    /// The exposure at each N from 1 to [`MAX_TOP`].
    pub exposure: Vec<Exposure>,
    /// What was measured on a model of all the data.
    pub quantities: Vec<(Quantity, f64)>,
    /// For a clustering, the topic of each tag and the name of each topic.
    pub topics: (Vec<u32>, Vec<String>),
    /// The number of queries that name something missing from the training set.
    pub unanswerable: usize,
    /// Warnings that must be shown with the figures.
    pub caveats: Vec<String>,
    /// Whether step 3 was approximate.
    pub is_approximate: bool,
    /// The wall time of the run, which only corrects the estimate of the time left.
    pub seconds: f64,
}

impl Outcome {
    /// A per-user metric for one of the queries. An empty list has no novelty.
    pub fn score(&self, query: &QueryOutcome, metric: Metric, n: usize) -> Option<f64> {
        if metric != Metric::Novelty {
            return query.hits.score(metric, n);
        }
        let listed = &query.popularity[..n.min(query.popularity.len())];
        let bits: f64 = listed.iter().map(|&count| libm::log2(self.users as f64 / f64::from(count))).sum();
        (!listed.is_empty()).then(|| bits / listed.len() as f64)
    }

    /// The highest [score](Self::score) that any list could have had for these queries.
    pub fn upper_bound(&self, metric: Metric, n: usize) -> f64 {
        if metric == Metric::Novelty {
            return libm::log2(self.users.max(1) as f64);
        }
        let relevant = self.queries.iter().map(|query| query.hits.relevant).max().unwrap_or(1).clamp(1, n);
        Hits { relevant, ranks: (1..=relevant).collect() }.score(metric, n).unwrap_or(1.0)
    }

    /// The value of a quantity, if the run measured it.
    pub fn quantity(&self, wanted: Quantity) -> Option<f64> {
        self.quantities.iter().find(|(quantity, _)| *quantity == wanted).map(|&(_, value)| value)
    }
}

/// Measures one ranking for each query of the split. A query without a ranking is a miss.
///
/// `reference` is the dataset that the split was drawn from.
pub fn measure(
    split: &Split,
    reference: &Dataset,
    task: Task,
    rankings: impl Iterator<Item = Result<Option<Ranking>>>,
) -> Result<Outcome> {
    let training = &split.training;
    let users_of =
        training.tensor().links(if task == Task::Tags { Mode::Label } else { Mode::Image }, Mode::User);
    // An image that nobody tagged counts as having one user.
    let popularity = |&item: &usize| users_of.row(item).len().max(1) as u32;
    let in_reference = |&item: &usize| match task {
        Task::Images(_) => reference.image(&training.images[item].name).map(|image| image.0),
        Task::Tags => reference.tag(&training.tags[item]).map(|tag| tag.0),
    };
    let mut lists = Vec::new();
    let mut outcome = Outcome { users: training.users.len(), ..Outcome::default() };
    for (query, ranking) in split.queries.iter().zip(rankings) {
        let ranking = ranking?;
        let targets: Vec<Option<usize>> = match task {
            Task::Images(_) => vec![query.image.map(ImageId::index)],
            Task::Tags => query.hidden_tags.iter().map(|tag| tag.map(TagId::index)).collect(),
        };
        let is_known =
            if task == Task::Tags { query.image.is_some() } else { query.user.and(query.tag).is_some() };
        outcome.unanswerable +=
            usize::from((!is_known && ranking.is_none()) || targets.iter().all(Option::is_none));
        let (user, tag, image) = query.drawn;
        let list = ranking.as_ref().map_or(Vec::new(), |ranking| ranking.top(MAX_TOP));
        outcome.queries.push(QueryOutcome {
            key: QueryKey { user, tag, image },
            hits: ranking.map_or(Hits::missed(), |ranking| Hits::new(&ranking, &targets)),
            head: list.iter().take(HEAD_LENGTH).filter_map(in_reference).collect(),
            popularity: list.iter().map(popularity).collect(),
        });
        lists.push(list);
    }
    let is_candidate = |item: usize| task.protocol().hide() != Hide::ByAnyone || training.untagged[item];
    let candidates: Vec<bool> = (0..users_of.height()).map(is_candidate).collect();
    Ok(Outcome { exposure: Exposure::by_length(&lists, &candidates), ..outcome })
}
