//! From the repeats of one model to means, intervals and tests.
//!
//! The unit of a metric is the user, whose value is their mean over the repeats. Splits share their
//! users, so taking them as independent would make any difference significant, given enough of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use super::statistics::{Estimate, Paired};
use super::{Metric, Outcome, Quantity};
use crate::collection::Dataset;
use crate::ids::UserId;
use crate::keyed::Key;

/// The results of each model, by the keys of its runs and whether each has finished. They are carried from
/// one pass to the next, so an outcome that arrives costs only its own model's sums.
#[derive(Default)]
pub struct Aggregates(pub(super) BTreeMap<Vec<(Key, bool)>, Rc<Results>>);

/// A metric, N, and the rows of a band's first user.
type ScopeKey = (usize, usize, Option<usize>);

/// One model's repeats. Sums follow their order, so the order of arrival changes no figure.
#[derive(Default)]
pub struct Results {
    /// A place for each, empty until it has finished.
    pub repeats: Vec<Option<Arc<Outcome>>>,
    /// Why a repeat was refused. No figure is then given, since it would rest on other splits than its rivals'.
    pub refusal: Option<String>,
    worked_out: RefCell<BTreeMap<ScopeKey, Rc<[f64]>>>,
}

/// The users who have this many rows.
pub struct Band {
    pub rows: RangeInclusive<usize>,
    /// Sorted.
    users: Vec<UserId>,
}

impl Band {
    /// The quarters of the users who can be tested, from the least active. Equals stay together.
    pub fn quarters(dataset: &Dataset) -> Vec<Self> {
        let users: Vec<(UserId, usize)> = (dataset.triplets.chunk_by(|a, b| a.user == b.user))
            .filter(|own| own.len() > 1 && own.iter().all(|triplet| !triplet.expert))
            .map(|own| (own[0].user, own.len()))
            .collect();
        let mut counts: Vec<usize> = users.iter().map(|&(_, rows)| rows).collect();
        counts.sort_unstable();
        let mut ends: Vec<usize> = (1..=4)
            .filter_map(|quarter| counts.get((counts.len() * quarter).saturating_sub(1) / 4))
            .copied()
            .collect();
        ends.dedup();
        let mut first = 0;
        let band = |end: usize| {
            let rows = counts[first]..=end;
            first = counts.partition_point(|&count| count <= end);
            let users =
                users.iter().filter(|(_, count)| rows.contains(count)).map(|&(user, _)| user).collect();
            Self { rows, users }
        };
        ends.into_iter().map(band).collect()
    }

    pub fn label(&self) -> String {
        let least = self.rows.start();
        let most = self.rows.end();
        if least == most { least.to_string() } else { format!("{least}–{most}") }
    }
}

/// What is asked of the lists, and whose.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub metric: Metric,
    pub n: usize,
    pub band: Option<&'a Band>,
}

impl Scope<'_> {
    pub fn everyone(metric: Metric, n: usize) -> Self {
        Self { metric, n, band: None }
    }
}

impl Results {
    pub fn new(repeats: Vec<Option<Arc<Outcome>>>, refusal: Option<String>) -> Self {
        Self { repeats, refusal, worked_out: RefCell::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.repeats.iter().all(Option::is_some)
    }

    fn finished(&self) -> impl Iterator<Item = &Outcome> {
        self.repeats.iter().flatten().map(|outcome| &**outcome).filter(|_| self.refusal.is_none())
    }

    /// The share of queries that had no answer to rank.
    pub fn unanswerable(&self) -> f64 {
        let queries: usize = self.finished().map(|outcome| outcome.hits.len()).sum();
        self.finished().map(|outcome| outcome.unanswerable).sum::<usize>() as f64 / queries.max(1) as f64
    }

    pub fn is_approximate(&self) -> bool {
        self.finished().any(|outcome| outcome.is_approximate)
    }

    /// A value for each user; for coverage, one for each repeat.
    fn values(&self, scope: Scope) -> Rc<[f64]> {
        let key = (scope.metric as usize, scope.n, scope.band.map(|band| *band.rows.start()));
        self.worked_out.borrow_mut().entry(key).or_insert_with(|| self.work_out(scope).into()).clone()
    }

    fn work_out(&self, Scope { metric, n, band }: Scope) -> Vec<f64> {
        if metric == Metric::Coverage {
            return self
                .finished()
                .filter(|_| band.is_none())
                .map(|outcome| outcome.coverage[n - 1])
                .collect();
        }
        let mut users: BTreeMap<UserId, (f64, f64)> = BTreeMap::new();
        for answer in self.finished().flat_map(|outcome| &outcome.hits) {
            if band.is_none_or(|band| band.users.binary_search(&answer.user).is_ok()) {
                let (sum, count) = users.entry(answer.user).or_default();
                *sum += answer.score(metric, n).unwrap_or_default();
                *count += 1.0;
            }
        }
        users.values().map(|(sum, count)| sum / count).collect()
    }

    fn quantities(&self, wanted: Quantity) -> Vec<f64> {
        let all = self.finished().flat_map(|outcome| &outcome.quantities);
        all.filter(|(quantity, _)| *quantity == wanted).map(|&(_, value)| value).collect()
    }

    pub fn metric(&self, scope: Scope) -> Option<Estimate> {
        Some(Estimate::of(&self.values(scope))?.within((0.0, 1.0)))
    }

    pub fn quantity(&self, quantity: Quantity) -> Option<Estimate> {
        Some(Estimate::of(&self.quantities(quantity))?.within(quantity.bounds()))
    }

    /// Only the repeats that `other` has finished too.
    fn shared_with(&self, other: &Self) -> Self {
        let repeats =
            self.repeats.iter().zip(&other.repeats).map(|(own, other)| other.as_ref().and(own.clone()));
        Self::new(repeats.collect(), self.refusal.clone())
    }

    pub fn against(&self, other: &Self, scope: Scope) -> Option<Paired> {
        if self.repeats.iter().map(Option::is_some).eq(other.repeats.iter().map(Option::is_some)) {
            return Paired::of(&self.values(scope), &other.values(scope));
        }
        Paired::of(&self.shared_with(other).values(scope), &other.shared_with(self).values(scope))
    }

    pub fn quantity_against(&self, other: &Self, quantity: Quantity) -> Option<Paired> {
        Paired::of(
            &self.shared_with(other).quantities(quantity),
            &other.shared_with(self).quantities(quantity),
        )
    }
}
