//! Confidence intervals and paired tests.
//!
//! `scripts/reference/significance.py` writes the SciPy values that these are tested against.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{Beta, ContinuousCDF, Normal, StudentsT};
use tsify::Tsify;

/// The significance level, as in the paper.
pub const LEVEL: f64 = 0.05;

/// Wilcoxon's test is exact up to this many non-zero differences, and uses the normal approximation above.
const EXACT_LIMIT: usize = 50;

/// With fewer non-zero differences than this, no exact test can reach [`LEVEL`].
const FEWEST_DIFFERENCES: usize = 6;

/// A mean with an interval around it, which is usually a 95% confidence interval over users.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Estimate {
    /// The sample mean.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// The mean and its 95% confidence interval, for independent values that lie within known bounds.
    ///
    /// Student's interval is too narrow for a small or skewed sample, and has no width if all values are equal.
    /// This one allows for a value at each bound that the sample happened to miss. It equals the
    /// Clopper–Pearson interval for values of 0 and 1, and approaches Student's as the sample grows.
    /// Returns `None` for an empty sample.
    #[doc(hidden)]
    pub fn with_confidence_interval(values: &[f64], (lower, upper): (f64, f64)) -> Option<Self> {
        let mean = mean(values)?;
        let negated: Vec<f64> = values.iter().map(|value| -value).collect();
        let low = (0.0 - upper_limit(&negated, -lower)).max(lower);
        Some(Self { mean, low: low.min(mean), high: upper_limit(values, upper).min(upper).max(mean) })
    }

    /// The mean, minimum and maximum, for repeats of one measurement on the same data.
    #[doc(hidden)]
    pub fn with_range(values: &[f64]) -> Option<Self> {
        let low = values.iter().copied().reduce(f64::min)?;
        let high = values.iter().copied().reduce(f64::max)?;
        Some(Self { mean: mean(values)?.max(low).min(high), low, high })
    }
}

/// The arithmetic mean, or `None` for no values.
pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

fn sum_of_squares(values: &[f64], mean: f64) -> f64 {
    values.iter().map(|value| (value - mean) * (value - mean)).sum()
}

/// The upper confidence limit of Learned-Miller and Thomas (2019, arXiv:1905.06208).
///
/// Append `bound` to the n values. The limit is the 97.5% quantile of their weighted mean, under weights drawn
/// from a flat Dirichlet distribution. Instead of sampling weights, this takes the quantile of the beta
/// distribution with the same support, mean and variance, which is exact if there are two distinct values.
fn upper_limit(values: &[f64], bound: f64) -> f64 {
    let minimum = values.iter().copied().fold(bound, f64::min);
    let width = bound - minimum;
    let scaled: Vec<f64> = values.iter().map(|value| (value - minimum) / width).chain([1.0]).collect();
    let count = scaled.len() as f64;
    let centre = scaled.iter().sum::<f64>() / count;
    let variance = sum_of_squares(&scaled, centre) / (count * (count + 1.0));
    let concentration = centre * (1.0 - centre) / variance - 1.0;
    // There is no such distribution if every value is at the bound.
    Beta::new(centre * concentration, (1.0 - centre) * concentration)
        .map_or(bound, |beta| minimum + width * beta.inverse_cdf(1.0 - LEVEL / 2.0))
}

/// Two-sided tests of the difference between two paired samples.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PairedTest {
    /// The mean of each sample, over the pairs only.
    pub means: [f64; 2],
    /// The first sample minus the second.
    pub difference: Estimate,
    /// The p-value of the paired t-test.
    pub t_test: f64,
    /// The p-value of Wilcoxon's signed-rank test.
    pub wilcoxon: f64,
    /// The number of pairs.
    pub pairs: usize,
}

impl PairedTest {
    /// Pairs bounded values by their keys, such as users, and ignores any key that only one sample has.
    ///
    /// Such values are far from normal, so with very few non-zero differences the t-test's p-value is raised to
    /// the smallest that a permutation test could give. Returns `None` for fewer than two pairs.
    #[doc(hidden)]
    pub fn by_key<K: Ord>(
        first: &BTreeMap<K, f64>,
        second: &BTreeMap<K, f64>,
        (lower, upper): (f64, f64),
    ) -> Option<Self> {
        let pairs: Vec<_> =
            first.iter().filter_map(|(key, &value)| Some((value, *second.get(key)?))).collect();
        let differences = differences(&pairs);
        let interval = Estimate::with_confidence_interval(&differences, (lower - upper, upper - lower))?;
        let mut test = Self::new(&pairs, interval)?;
        if count_non_zero(&differences) < FEWEST_DIFFERENCES {
            test.t_test = test.t_test.max(smallest_exact_p_value(&differences));
        }
        Some(test)
    }

    /// Tests repeated measurements, such as timings. Returns `None` for fewer than two pairs.
    #[doc(hidden)]
    pub fn of_repeats(pairs: &[(f64, f64)]) -> Option<Self> {
        Self::new(pairs, Estimate::with_range(&differences(pairs))?)
    }

    fn new(pairs: &[(f64, f64)], difference: Estimate) -> Option<Self> {
        let (first, second): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
        let differences = differences(pairs);
        // A p-value that underflows is reported as the smallest positive number, which is still an upper bound.
        Some(Self {
            means: [mean(&first)?, mean(&second)?],
            difference,
            t_test: t_test(&differences)?.max(f64::MIN_POSITIVE),
            wilcoxon: wilcoxon(&differences).max(f64::MIN_POSITIVE),
            pairs: pairs.len(),
        })
    }

    /// Whether the paired t-test is significant at the 0.05 level, which is the paper's criterion.
    pub fn is_significant(&self) -> bool {
        self.t_test < LEVEL
    }
}

/// The differences are rounded, so that 0.3 - 0.2 ties with 0.2 - 0.1.
fn differences(pairs: &[(f64, f64)]) -> Vec<f64> {
    pairs.iter().map(|(first, second)| ((first - second) * 1e12).round() / 1e12).collect()
}

fn count_non_zero(differences: &[f64]) -> usize {
    differences.iter().filter(|&&difference| difference != 0.0).count()
}

/// The probability that all non-zero differences have the same sign by chance.
fn smallest_exact_p_value(differences: &[f64]) -> f64 {
    libm::exp2(1.0 - count_non_zero(differences) as f64).min(1.0)
}

/// The p-value of the t-test. If all differences are equal, t is undefined and the sign test's is returned.
fn t_test(differences: &[f64]) -> Option<f64> {
    let count = differences.len() as f64;
    let distribution = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
    if differences.iter().all(|&difference| difference == differences[0]) {
        return Some(smallest_exact_p_value(differences));
    }
    let mean = mean(differences)?;
    let standard_error = (sum_of_squares(differences, mean) / (count - 1.0) / count).sqrt();
    Some(f64::min(2.0 * distribution.sf(mean.abs() / standard_error), 1.0))
}

/// The p-value of the signed-rank test. Zeros are dropped, and ties share their mean rank.
fn wilcoxon(differences: &[f64]) -> f64 {
    let mut sorted: Vec<f64> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    sorted.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Ranks are doubled, so that a shared rank is an integer.
    let mut ranks = Vec::<u64>::new();
    let mut positive = 0;
    for tied in sorted.chunk_by(|a, b| a.abs() == b.abs()) {
        let rank = (2 * ranks.len() + tied.len() + 1) as u64;
        positive += rank * tied.iter().filter(|&&difference| difference > 0.0).count() as u64;
        ranks.extend(tied.iter().map(|_| rank));
    }
    let total: u64 = ranks.iter().sum();
    let smaller = positive.min(total - positive);
    let tail = if ranks.len() <= EXACT_LIMIT {
        let mut probabilities = vec![0.0; smaller as usize + 1];
        probabilities[0] = 1.0;
        for &rank in &ranks {
            for sum in (0..probabilities.len()).rev() {
                let with_rank = sum.checked_sub(rank as usize).map_or(0.0, |rest| probabilities[rest]);
                probabilities[sum] = (probabilities[sum] + with_rank) / 2.0;
            }
        }
        probabilities.iter().sum()
    } else {
        let variance = ranks.iter().map(|&rank| (rank * rank) as f64).sum::<f64>() / 4.0;
        Normal::standard().cdf((smaller as f64 - total as f64 / 2.0) / variance.sqrt())
    };
    f64::min(2.0 * tail, 1.0)
}

/// Adjusts p-values by Holm's step-down method, which controls the family-wise error rate.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; order.len()];
    let mut floor = 0.0_f64;
    for (step, &index) in order.iter().enumerate() {
        floor = floor.max((order.len() - step) as f64 * p_values[index]).min(1.0);
        adjusted[index] = floor;
    }
    adjusted
}
