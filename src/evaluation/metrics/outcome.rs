//! Measures ranked lists, whichever model they came from.

use serde::{Deserialize, Serialize};

use super::exposure::Exposure;
use super::long_tail::LongTail;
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
    /// The tag of the held-out triplet, unless the query has no tag.
    pub tag: Option<TagId>,
    /// The image of the held-out triplet.
    pub image: ImageId,
}

/// How well one ranked list did.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QueryOutcome {
    pub user: UserId,
    /// Each held-out triplet that the list should find, with its rank. For tag suggestion, that of its best tag.
    pub held_out: Vec<(QueryKey, Option<usize>)>,
    pub hits: Hits,
    /// The first images of the list, or its first tags for tag suggestion, in the same ids as the key.
    pub head: Vec<u32>,
    /// For each of the first [`MAX_TOP`] items of the list, the number of training users who have it.
    popularity: Vec<u32>,
}

impl QueryOutcome {
    /// Returns the hits if only the selected held-out triplets are relevant, or `None` if none is selected.
    pub fn hits_among(&self, is_selected: impl Fn(QueryKey) -> bool) -> Option<Hits> {
        let selected = self.held_out.iter().filter(|(key, _)| is_selected(*key));
        match selected.clone().count() {
            0 => None,
            count if count == self.held_out.len() => Some(self.hits.clone()),
            _ => Some(Hits::of_ranks(selected.map(|&(_, rank)| rank))),
        }
    }
}

/// The result of one run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// The result of each query of the split.
    pub queries: Vec<QueryOutcome>,
    /// Whether the lists are of tags.
    pub lists_tags: bool,
    /// The number of users in the training set.
    pub users: usize,
    /// The exposure at each N from 1 to [`MAX_TOP`].
    pub exposure: Vec<Exposure>,
    /// Where the recommendations fall by popularity, if the task ranks tagged pictures.
    pub long_tail: Option<LongTail>,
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
    /// A per-user metric for one of the queries, given its `hits`. An empty list has no novelty.
    pub fn score(&self, query: &QueryOutcome, hits: &Hits, metric: Metric, n: usize) -> Option<f64> {
        if metric == Metric::Map && self.lists_tags {
            // In tag suggestion, average precision is relative to the most hits that the list has room for.
            return Hits { relevant: hits.relevant.min(n), ..hits.clone() }.score(metric, n);
        }
        if metric != Metric::Novelty {
            return hits.score(metric, n);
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

/// Measures one ranking for each of the split's [lists](Split::lists). A query without a ranking is a miss.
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
    let mut outcome =
        Outcome { users: training.users.len(), lists_tags: task == Task::Tags, ..Outcome::default() };
    for (queries, ranking) in split.by_list().zip(rankings) {
        let (query, ranking) = (&queries[0], ranking?);
        let targets: Vec<Option<usize>> = match task {
            Task::Images(_) => queries.iter().map(|query| query.image.map(ImageId::index)).collect(),
            Task::Tags => query.hidden_tags.iter().map(|tag| tag.map(TagId::index)).collect(),
        };
        let is_known = if task == Task::Tags { query.image.is_some() } else { query.asked().is_some() };
        outcome.unanswerable +=
            usize::from((!is_known && ranking.is_none()) || targets.iter().all(Option::is_none));
        let mut ranks =
            ranking.as_ref().map_or(vec![None; targets.len()], |ranking| Hits::ranks(ranking, &targets));
        let hits = Hits::of_ranks(ranks.clone());
        if task == Task::Tags {
            ranks = vec![hits.ranks.first().copied()];
        }
        let keys =
            queries.iter().map(|query| query.drawn).map(|(user, tag, image)| QueryKey { user, tag, image });
        let list = ranking.as_ref().map_or(Vec::new(), |ranking| ranking.top(MAX_TOP));
        outcome.queries.push(QueryOutcome {
            user: query.drawn.0,
            held_out: keys.zip(ranks).collect(),
            // A query without a list has one relevant item, so that it does not widen the bounds of any interval.
            hits: if ranking.is_some() { hits } else { Hits::of_ranks([None]) },
            head: list.iter().take(HEAD_LENGTH).filter_map(in_reference).collect(),
            popularity: list.iter().map(popularity).collect(),
        });
        lists.push(list);
    }
    let is_candidate = |item: usize| task.protocol().hide() != Hide::ByAnyone || training.untagged[item];
    let candidates: Vec<bool> = (0..users_of.height()).map(is_candidate).collect();
    let users = Vec::from_iter((0..users_of.height()).map(|item| users_of.row(item).len()));
    let long_tail = task.has_long_tail().then(|| LongTail::new(&lists, &users));
    Ok(Outcome { exposure: Exposure::by_length(&lists, &candidates), long_tail, ..outcome })
}
