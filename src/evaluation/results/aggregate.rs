//! Aggregates the repeats of one model into means, intervals and paired tests.
//!
//! The unit of analysis is the user, whose value is their mean over the splits. Splits share their users, so
//! treating splits as independent would make any difference significant, given enough of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::slices::Slices;
use crate::evaluation::metrics::QueryOutcome;
use crate::evaluation::statistics::{Estimate, PairedTest};
use crate::evaluation::{Metric, Outcome, Quantity, QueryKey, Untested};
use crate::ids::UserId;
use crate::keyed::Key;

/// Caches each model's results by the keys of its runs and whether each has finished. The cache is carried from
/// one pass to the next, so that a run that finishes causes only its own model to be aggregated again.
#[derive(Default)]
pub struct Aggregates(pub(in crate::evaluation) BTreeMap<Vec<(Key, bool)>, Rc<Results>>);

/// A [`Scope`] as a key: the metric, N, and the dimension and index of the slice.
type ScopeKey = (usize, usize, Option<(usize, usize)>);

/// A metric's value for each user who was tested.
struct UserValues {
    values: BTreeMap<UserId, f64>,
    /// The lowest and highest values that a user could have had.
    bounds: (f64, f64),
    estimate: Option<Estimate>,
}

/// The repeats of one model. Sums follow the order of the repeats, so the order in which they finish has no effect.
#[derive(Default)]
pub struct Results {
    /// The outcome of each repeat, or `None` until it has finished.
    pub repeats: Vec<Option<Arc<Outcome>>>,
    /// Why a repeat failed. The model then has no figures, since they would not be comparable with the others'.
    pub refusal: Option<String>,
    cache: RefCell<BTreeMap<ScopeKey, Rc<UserValues>>>,
}

/// A metric at one list length, over all queries or over one slice of them.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub metric: Metric,
    pub n: usize,
    pub slice: Option<(&'a Slices, usize)>,
}

impl Scope<'_> {
    pub fn all_queries(metric: Metric, n: usize) -> Self {
        Self { metric, n, slice: None }
    }
}

/// One model's results against another's, on the splits that both have finished.
pub struct Contrast {
    /// The mean of each model. If there is a test, these cover only the users in it.
    pub means: [f64; 2],
    pub test: Result<PairedTest, Untested>,
    /// Whether both models were asked to find the same held-out triplets.
    pub has_same_queries: bool,
}

impl Results {
    pub fn new(repeats: Vec<Option<Arc<Outcome>>>, refusal: Option<String>) -> Self {
        Self { repeats, refusal, cache: RefCell::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.repeats.iter().all(Option::is_some)
    }

    pub fn finished(&self) -> impl Iterator<Item = &Outcome> {
        self.repeats.iter().flatten().map(|outcome| &**outcome).filter(|_| self.refusal.is_none())
    }

    pub fn finished_count(&self) -> usize {
        self.repeats.iter().flatten().count()
    }

    fn queries(&self) -> impl Iterator<Item = &QueryOutcome> {
        self.finished().flat_map(|outcome| &outcome.queries)
    }

    fn held_out(&self) -> impl Iterator<Item = QueryKey> {
        self.queries().flat_map(|query| &query.held_out).map(|&(key, _)| key)
    }

    /// The share of queries that name something missing from the training set.
    pub fn unanswerable(&self) -> f64 {
        let unanswerable: usize = self.finished().map(|outcome| outcome.unanswerable).sum();
        unanswerable as f64 / self.queries().count().max(1) as f64
    }

    pub fn is_approximate(&self) -> bool {
        self.finished().any(|outcome| outcome.is_approximate)
    }

    fn user_values(&self, scope: Scope) -> Rc<UserValues> {
        let slice = scope.slice.map(|(slices, index)| (slices.dimension as usize, index));
        let mut cache = self.cache.borrow_mut();
        cache
            .entry((scope.metric as usize, scope.n, slice))
            .or_insert_with(|| self.aggregate(scope).into())
            .clone()
    }

    fn aggregate(&self, Scope { metric, n, slice }: Scope) -> UserValues {
        let mut totals: BTreeMap<UserId, (f64, f64)> = BTreeMap::new();
        for outcome in self.finished() {
            for query in &outcome.queries {
                let hits =
                    query.hits_among(|key| slice.is_none_or(|(slices, index)| slices.of(key) == Some(index)));
                let Some(value) = hits.and_then(|hits| outcome.score(query, &hits, metric, n)) else {
                    continue;
                };
                let (sum, count) = totals.entry(query.user).or_default();
                *sum += value;
                *count += 1.0;
            }
        }
        let values: BTreeMap<_, _> =
            totals.into_iter().map(|(user, (sum, count))| (user, sum / count)).collect();
        let bounds = (0.0, self.finished().map(|outcome| outcome.upper_bound(metric, n)).fold(0.0, f64::max));
        let estimate = Estimate::with_confidence_interval(&Vec::from_iter(values.values().copied()), bounds);
        UserValues { values, bounds, estimate }
    }

    /// The mean with its confidence interval over users, or with its range over splits for coverage and Gini.
    pub fn metric(&self, scope: Scope) -> Option<Estimate> {
        if scope.metric.is_per_user() {
            return self.user_values(scope).estimate;
        }
        let of_split = |outcome: &Outcome| outcome.exposure[scope.n - 1].of(scope.metric);
        Estimate::with_range(&Vec::from_iter(self.finished().filter_map(of_split)))
            .filter(|_| scope.slice.is_none())
    }

    /// Each user's mean over the splits. A metric that is not defined for one user has none.
    pub fn per_user(&self, scope: Scope) -> BTreeMap<UserId, f64> {
        self.user_values(scope).values.clone()
    }

    /// The mean and range over the repeats.
    pub fn quantity(&self, quantity: Quantity) -> Option<Estimate> {
        Estimate::with_range(&Vec::from_iter(
            self.finished().filter_map(|outcome| outcome.quantity(quantity)),
        ))
    }

    /// Keeps only the repeats that `other` has finished too.
    fn shared_with(&self, other: &Self) -> Self {
        let repeats =
            self.repeats.iter().zip(&other.repeats).map(|(own, other)| other.as_ref().and(own.clone()));
        Self::new(repeats.collect(), self.refusal.clone())
    }

    /// Returns `None` until the two models have a finished split in common.
    pub fn against(&self, other: &Self, scope: Scope) -> Option<Contrast> {
        if !self.repeats.iter().map(Option::is_some).eq(other.repeats.iter().map(Option::is_some)) {
            return self.shared_with(other).against(&other.shared_with(self), scope);
        }
        let overall = [self.metric(scope)?.mean, other.metric(scope)?.mean];
        let test = if scope.metric.is_per_user() {
            let (first, second) = (self.user_values(scope), other.user_values(scope));
            let bounds = (0.0, first.bounds.1.max(second.bounds.1));
            PairedTest::by_key(&first.values, &second.values, bounds).ok_or(Untested::TooFewUsers)
        } else {
            Err(Untested::NotPerUser)
        };
        let has_same_queries = self.held_out().eq(other.held_out());
        Some(Contrast { means: test.map_or(overall, |test| test.means), test, has_same_queries })
    }

    /// Pairs the two models' measurements by repeat.
    pub fn quantity_against(&self, other: &Self, quantity: Quantity) -> Option<PairedTest> {
        let value = |repeat: &Option<Arc<Outcome>>| repeat.as_ref()?.quantity(quantity);
        let pairs =
            self.repeats.iter().zip(&other.repeats).filter_map(|(own, other)| value(own).zip(value(other)));
        PairedTest::of_repeats(&Vec::from_iter(pairs))
    }
}
