"""Writes SciPy's confidence intervals and paired tests, which tests/evaluation/statistics.rs expects.

python scripts/reference/significance.py > tests/evaluation/significance.json
"""

import json

import numpy as np
from scipy import stats

random = np.random.default_rng(0)


def smooth(count: int, shift: float) -> tuple[np.ndarray, np.ndarray]:
    first = random.normal(size=count).round(4)
    return first, (first - shift + random.normal(size=count)).round(4)


def tenths(count: int, shift: float) -> tuple[np.ndarray, np.ndarray]:
    """Like users' recall over ten splits: many ties and zeros."""
    return random.binomial(10, 0.4 + shift, count) / 10, random.binomial(10, 0.4, count) / 10


def upper_limit(values: np.ndarray, bound: float) -> float:
    """The 97.5% quantile of the beta distribution that matches a flat Dirichlet mixture of the values and the bound."""
    points = np.append(values, bound)
    low, width = points.min(), np.ptp(points)
    mean, variance = (points.mean() - low) / width, points.var() / (len(points) + 1) / width**2
    concentration = mean * (1 - mean) / variance - 1
    return float(stats.beta.ppf(0.975, mean * concentration, (1 - mean) * concentration, loc=low, scale=width))


# The last item is the method that the library uses: exact up to 50 non-zero differences, ties or not.
every_sign = stats.PermutationMethod(n_resamples=np.inf)
PAIRED = [
    ("two pairs", smooth(2, 1.0), "exact"),
    ("ten pairs", smooth(10, 0.9), "exact"),
    ("fifty pairs", smooth(50, -0.3), "exact"),
    ("few, with ties and zeros", tenths(13, 0.1), every_sign),
    ("fifty-one pairs", smooth(51, 0.3), "asymptotic"),
    ("many, with ties and zeros", tenths(120, 0.04), "asymptotic"),
    ("far apart", tenths(80, 0.3), "asymptotic"),
]
# Hits among users, for which the interval must be SciPy's Clopper-Pearson interval.
BINARY = [(1, 1), (2, 2), (0, 2), (1, 3), (3, 10), (0, 400), (172, 400), (3, 100_000)]
# Differences in [-1, 1], each with its number of users.
DIFFERENCES = [
    ([0.0], [5]),
    ([-0.5, 0.1, 1.0], [1, 3, 2]),
    ([-1.0, 0.0, 0.1, 1.0], [20, 250, 90, 40]),
    ([-1.0, 0.0, 1.0], [1, 8000, 2]),
    ([0.0, 0.1], [100_000, 1]),
]

tests = []
for name, (first, second), method in PAIRED:
    t_test = stats.ttest_rel(first, second).pvalue
    wilcoxon = stats.wilcoxon((first - second).round(12), method=method).pvalue
    tests.append(
        {"name": name, "t_test": t_test, "wilcoxon": wilcoxon, "first": first.tolist(), "second": second.tolist()}
    )

intervals = []
for hits, users in BINARY:
    low, high = stats.binomtest(hits, users).proportion_ci(0.95, method="exact")
    intervals.append({"values": [0, 1], "counts": [users - hits, hits], "bounds": [0, 1], "low": low, "high": high})
for values, counts in DIFFERENCES:
    sample = np.repeat(values, counts)
    low, high = -upper_limit(-sample, 1), upper_limit(sample, 1)
    intervals.append({"values": values, "counts": counts, "bounds": [-1, 1], "low": low, "high": high})

print(json.dumps({"tests": tests, "intervals": intervals}))
