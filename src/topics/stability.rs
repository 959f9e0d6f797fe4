//! Measures of agreement between two clusterings of the same members.

use std::collections::BTreeMap;

/// A contingency table: the cluster sizes of both clusterings, and the overlap of each pair of clusters.
struct Contingency {
    sizes: [BTreeMap<u32, f64>; 2],
    overlaps: BTreeMap<(u32, u32), f64>,
}

impl Contingency {
    fn new(first: &[u32], second: &[u32]) -> Self {
        let mut table = Self { sizes: Default::default(), overlaps: BTreeMap::new() };
        for (&a, &b) in first.iter().zip(second) {
            *table.sizes[0].entry(a).or_default() += 1.0;
            *table.sizes[1].entry(b).or_default() += 1.0;
            *table.overlaps.entry((a, b)).or_default() += 1.0;
        }
        table
    }
}

/// Computes the adjusted Rand index (Hubert and Arabie), which is 1 for identical clusterings and about 0 for
/// independent ones.
///
/// It counts the pairs of members that share a cluster in both clusterings, and corrects the count for
/// chance: (count − expected) / (maximum − expected).
pub fn adjusted_rand(first: &[u32], second: &[u32]) -> f64 {
    let pairs = |size: &f64| size * (size - 1.0) / 2.0;
    let Contingency { sizes, overlaps } = Contingency::new(first, second);
    let [in_first, in_second] = sizes.map(|sizes| sizes.values().map(pairs).sum::<f64>());
    let in_both: f64 = overlaps.values().map(pairs).sum();
    if in_both == in_first && in_both == in_second {
        return 1.0;
    }
    let expected = in_first * in_second / pairs(&(first.len() as f64));
    (in_both - expected) / ((in_first + in_second) / 2.0 - expected)
}

/// Returns, for each cluster A of `first`, its highest Jaccard index |A ∩ B| / |A ∪ B| with any cluster B of
/// `second` (Hennig, 2007). The manual calls this a topic's survival.
pub fn best_jaccard(first: &[u32], second: &[u32]) -> Vec<f64> {
    let Contingency { sizes, overlaps } = Contingency::new(first, second);
    let mut best = vec![0.0; first.iter().max().map_or(0, |&last| last as usize + 1)];
    for ((a, b), both) in overlaps {
        best[a as usize] = f64::max(best[a as usize], both / (sizes[0][&a] + sizes[1][&b] - both));
    }
    best
}
