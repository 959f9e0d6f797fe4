//! Personalised PageRank on an undirected graph.
//!
//! With the adjacency matrix A, the diagonal matrix of degrees D, the damping factor d and the preference
//! vector p, the nodes' weights w solve
//!
//! ```text
//! w = d A D⁻¹ w + (1 - d) p
//! ```
//!
//! A node's FolkRank is its weight with p on the query's nodes, minus its weight with a uniform p. Since w is
//! linear in p, a single solve for the difference of the two preferences is enough. Substituting w = D^½ y
//! makes the system symmetric and positive definite, so it is solved by conjugate gradients, which need a
//! third as many iterations as the power method.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use crate::linalg::{Sparse, aligned};

/// The solver stops when the residual's norm is this fraction of the right-hand side's.
const TOLERANCE: f64 = 1e-6;

/// The nodes that share a query's preference equally.
pub type Preferred = [Option<usize>; 2];

/// The normalised adjacency matrix D^-½ A D^-½, stored as `edges + scatter × gather`. The low-rank product
/// would be dense, so it is never formed.
#[derive(Serialize, Deserialize)]
pub struct Graph {
    edges: Sparse,
    gather: Sparse,
    scatter: Sparse,
    root_degrees: Vec<f64>,
    damping: f64,
}

fn dots<const N: usize>(left: &[[f64; N]], right: &[[f64; N]]) -> [f64; N] {
    left.iter().zip(right).fold([0.0; N], |sum, (a, b)| from_fn(|lane| sum[lane] + a[lane] * b[lane]))
}

/// Sets `target = alpha × target + beta × source` in each lane.
fn scale_and_add<const N: usize>(
    alpha: [f64; N],
    target: &mut [[f64; N]],
    beta: [f64; N],
    source: &[[f64; N]],
) {
    for (a, b) in target.iter_mut().zip(source) {
        *a = from_fn(|lane| alpha[lane] * a[lane] + beta[lane] * b[lane]);
    }
}

impl Graph {
    /// Builds the graph with A = H + Hᵀ + L Rᵀ + R Lᵀ. `half` gives the entries of H, so it lists each edge
    /// once. `left` and `right` are L and R, which have a row for each node.
    pub fn new(
        half: impl Iterator<Item = (usize, usize, f64)> + Clone,
        [left, right]: [Sparse; 2],
        damping: f64,
    ) -> Self {
        let nodes = left.height();
        let mut graph = Self {
            edges: Sparse::from_entries(
                nodes,
                nodes,
                half.flat_map(|(a, b, weight)| [(a, b, weight), (b, a, weight)]),
            ),
            gather: right.hstack(&left).transposed(),
            scatter: left.hstack(&right),
            root_degrees: Vec::new(),
            damping,
        };
        // An untagged picture has no edges. Giving it degree 1 avoids a division by zero.
        let roots: Vec<f64> =
            graph.times(&vec![[1.0]; nodes]).iter().map(|[sum]| sum.max(1.0).sqrt()).collect();
        graph.edges = graph.edges.mapped(|a, b, weight| weight / (roots[a] * roots[b]));
        graph.gather = graph.gather.mapped(|_, node, weight| weight / roots[node]);
        graph.scatter = graph.scatter.mapped(|node, _, weight| weight / roots[node]);
        Self { root_degrees: roots, ..graph }
    }

    fn times<const N: usize>(&self, vectors: &[[f64; N]]) -> Vec<[f64; N]> {
        let [mut gathered, mut product] =
            [self.gather.height(), vectors.len()].map(|rows| vec![[0.0; N]; rows]);
        self.edges.add_times_each(vectors, &mut product);
        self.gather.add_times_each(vectors, &mut gathered);
        self.scatter.add_times_each(&gathered, &mut product);
        product
    }

    pub fn node_count(&self) -> usize {
        self.root_degrees.len()
    }

    /// Iterates over a node's row of d D^-½ A D^-½. A neighbour can occur several times, and its values then add up.
    pub fn steps(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        let through_factors = self.scatter.row(node).flat_map(|(factor, weight)| {
            self.gather.row(factor).map(move |(other, other_weight)| (other, weight * other_weight))
        });
        self.edges.row(node).chain(through_factors).map(|(other, weight)| (other, self.damping * weight))
    }

    /// Returns the factor that turns the product of a path's [`Self::steps`] into the weight that it carries.
    pub fn path_scale(&self, start: usize, end: usize) -> f64 {
        (1.0 - self.damping) * self.root_degrees[end] / self.root_degrees[start]
    }

    /// Returns every node's weight for `N` preferences, each of which is on one node, or uniform if it is `None`.
    pub fn weights<const N: usize>(&self, starts: [Option<usize>; N]) -> Vec<[f64; N]> {
        let nodes = self.node_count();
        let preference =
            |node| starts.map(|start| start.map_or(1.0 / nodes as f64, |start| f64::from(start == node)));
        self.solve((0..nodes).map(preference).collect())
    }

    /// Returns every node's FolkRank for `N` independent queries. Each query has its own SIMD lane, so they
    /// share the passes over the edges.
    pub fn gains<const N: usize>(&self, queries: [Preferred; N]) -> Vec<[f64; N]> {
        let nodes = self.node_count();
        let mut differences = vec![[-1.0 / nodes as f64; N]; nodes];
        for (lane, preferred) in queries.iter().enumerate() {
            for &node in preferred.iter().flatten() {
                differences[node][lane] += 1.0 / preferred.iter().flatten().count() as f64;
            }
        }
        self.solve(differences)
    }

    /// Solves for w, given each node's p in each lane.
    fn solve<const N: usize>(&self, preferences: Vec<[f64; N]>) -> Vec<[f64; N]> {
        let (nodes, mut residual) = (self.node_count(), preferences);
        for (values, root) in residual.iter_mut().zip(&self.root_degrees) {
            *values = values.map(|value| value * (1.0 - self.damping) / root);
        }

        let mut solution = vec![[0.0; N]; nodes];
        let mut direction = aligned(residual.iter().copied());
        let mut squared_residual = dots(&residual, &residual);
        let goal = squared_residual.map(|initial| initial * TOLERANCE * TOLERANCE);
        while (0..N).any(|lane| squared_residual[lane] > goal[lane]) {
            let is_unconverged: [bool; N] = from_fn(|lane| squared_residual[lane] > goal[lane]);
            let ratio = |numerator: [f64; N], denominator: [f64; N]| -> [f64; N] {
                from_fn(|lane| if is_unconverged[lane] { numerator[lane] / denominator[lane] } else { 0.0 })
            };
            let mut applied = self.times(&direction);
            scale_and_add([-self.damping; N], &mut applied, [1.0; N], &direction);
            let step = ratio(squared_residual, dots(&direction, &applied));
            scale_and_add([1.0; N], &mut solution, step, &direction);
            scale_and_add([1.0; N], &mut residual, step.map(|step| -step), &applied);
            let previous = std::mem::replace(&mut squared_residual, dots(&residual, &residual));
            scale_and_add(ratio(squared_residual, previous), &mut direction, [1.0; N], &residual);
        }
        solution
            .iter()
            .zip(&self.root_degrees)
            .map(|(values, root)| values.map(|value| value * root))
            .collect()
    }
}
