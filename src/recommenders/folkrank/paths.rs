//! Finds the short paths that carry the most weight from one node to another.
//!
//! The weights of `graph` are a sum over all walks from the preferred nodes. A walk carries (1 − d) times the product
//! of d A[a, b] / degree(a) over its steps from a to b.

use std::collections::BTreeMap;

use super::graph::Graph;
use crate::top::largest;

/// Returns the `count` strongest paths of at most three edges, as their nodes and the weight that they carry if
/// `start` has all the preference.
pub fn strongest_paths(graph: &Graph, start: usize, end: usize, count: usize) -> Vec<(Vec<usize>, f64)> {
    let is_inner = |node: usize| node != start && node != end;
    let summed = |node: usize, is_wanted: &dyn Fn(usize) -> bool| {
        let mut sums = BTreeMap::new();
        for (other, weight) in graph.steps(node).filter(|&(other, _)| is_wanted(other)) {
            *sums.entry(other).or_insert(0.0) += weight;
        }
        sums
    };
    // The normalised matrix is symmetric, so the end's row also holds the steps that lead to it.
    let mut last_steps = vec![0.0; graph.node_count()];
    for (node, weight) in graph.steps(end) {
        last_steps[node] += weight;
    }

    // Each candidate has up to two inner nodes.
    let mut candidates = vec![([None, None], last_steps[start])];
    for (first, to_first) in summed(start, &is_inner) {
        candidates.push(([Some(first), None], to_first * last_steps[first]));
        let onward = summed(first, &|second| is_inner(second) && last_steps[second] > 0.0);
        let through = onward.into_iter().map(|(second, step)| (second, to_first * step * last_steps[second]));
        let best = largest(through, count).into_iter();
        candidates.extend(best.map(|(second, weight)| ([Some(first), Some(second)], weight)));
    }
    let path = |(index, product): (usize, f64)| {
        let inner = candidates[index].0.into_iter().flatten();
        ([start].into_iter().chain(inner).chain([end]).collect(), product * graph.path_scale(start, end))
    };
    largest(candidates.iter().map(|candidate| candidate.1).enumerate(), count).into_iter().map(path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::Sparse;

    #[test]
    fn a_path_carries_the_product_of_its_transition_probabilities() {
        // The degrees of the nodes are 4, 6, 5 and 7.
        let edges = [(0, 3, 1.0), (0, 1, 3.0), (1, 3, 2.0), (1, 2, 1.0), (2, 3, 4.0)];
        let graph =
            Graph::new(edges.into_iter(), [(); 2].map(|()| Sparse::from_entries(4, 0, [].into_iter())), 0.5);
        let expected = [
            (vec![0, 3], 0.5 * (0.5 / 4.0)),
            (vec![0, 1, 3], 0.5 * (0.5 * 3.0 / 4.0) * (0.5 * 2.0 / 6.0)),
            (vec![0, 1, 2, 3], 0.5 * (0.5 * 3.0 / 4.0) * (0.5 / 6.0) * (0.5 * 4.0 / 5.0)),
        ];
        let found = strongest_paths(&graph, 0, 3, 5);
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.into_iter().zip(expected) {
            assert!(found.0 == expected.0 && (found.1 - expected.1).abs() < 1e-12, "{found:?}");
        }
    }
}
