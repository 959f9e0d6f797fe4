//! Embeds points in two dimensions so that similar points stay close, with a simplified form of UMAP.
//!
//! It builds a nearest-neighbour graph by cosine similarity. Stochastic gradient descent then attracts each
//! point to its neighbours, and repels it from a few randomly sampled points.

use crate::linalg::{Arithmetic, Matrix, dot};
use crate::random::Random;
use crate::top::largest;

const NEIGHBOURS: usize = 10;
const EPOCHS: usize = 120;
const NEGATIVE_SAMPLES: usize = 4;
/// With more points than this, neighbours are searched only within the leaves of random projection trees.
const MAX_EXACT_POINTS: usize = 4096;
const LEAF_SIZE: usize = 512;
const TREES: usize = 3;

/// Returns the leaves of a random projection tree. Each node splits its members in half along the line
/// through two of them.
fn tree_leaves(points: &Matrix, mut members: Vec<usize>, random: &mut Random) -> Vec<Vec<usize>> {
    if members.len() <= LEAF_SIZE {
        return vec![members];
    }
    let [a, b] = [(); 2].map(|()| points.column(members[random.below(members.len())]));
    let projected = |i: usize| dot(points.column(i), a) - dot(points.column(i), b);
    members.sort_by_cached_key(|&i| (projected(i) * 1e9) as i64);
    let upper = members.split_off(members.len() / 2);
    [tree_leaves(points, members, random), tree_leaves(points, upper, random)].concat()
}

/// Returns the edges (from, to, cosine similarity) from each point to its nearest neighbours.
fn neighbour_graph(points: &Matrix) -> Vec<(usize, usize, f32)> {
    let all: Vec<usize> = (0..points.width()).collect();
    let mut random = Random::new(0, "trees");
    let groups = match all.len() <= MAX_EXACT_POINTS {
        true => vec![all],
        false => (0..TREES).flat_map(|_| tree_leaves(points, all.clone(), &mut random)).collect(),
    };
    let mut nearest = vec![Vec::new(); points.width()];
    for group in groups {
        let select_columns = |indices: &[usize]| {
            Matrix::from_fn(points.height(), indices.len(), |i, j| points[(i, indices[j])])
        };
        let members = select_columns(&group);
        for batch in group.chunks(64) {
            let cosines =
                members.transposed_times(0..group.len(), &select_columns(batch), Arithmetic::Portable);
            for (&from, cosines) in batch.iter().zip(cosines.columns()) {
                let known: Vec<(usize, f64)> = std::mem::take(&mut nearest[from]);
                let is_new = |&(to, cosine): &(usize, f64)| {
                    to != from && cosine > 0.05 && known.iter().all(|own| own.0 != to)
                };
                let others = group.iter().copied().zip(cosines.iter().copied()).filter(is_new);
                nearest[from] = largest(others.chain(known.iter().copied()), NEIGHBOURS);
            }
        }
    }
    let pairs = nearest.into_iter().enumerate();
    pairs
        .flat_map(|(from, near)| near.into_iter().map(move |(to, cosine)| (from, to, cosine as f32)))
        .collect()
}

/// Returns a position in the unit square for each column of `points`. The columns must have unit length.
pub fn lay_out(points: &Matrix) -> Vec<[f32; 2]> {
    let count = points.width();
    let edges = neighbour_graph(points);
    // A random projection starts similar points close together, which keeps a cluster from being split.
    let mut random = Random::new(0, "layout");
    let projection = Matrix::from_fn(2, points.height(), |_, _| 16.0 * (random.fraction() - 0.5));
    let mut jittered = |value: f64| (value + 0.2 * random.fraction()) as f32;
    let start = projection.times(points, Arithmetic::Portable);
    let mut positions: Vec<[f32; 2]> =
        start.columns().map(|position| [jittered(position[0]), jittered(position[1])]).collect();
    for epoch in 0..EPOCHS {
        let learning_rate = 1.0 - epoch as f32 / EPOCHS as f32;
        for &(from, to, strength) in &edges {
            let attraction =
                step(positions[from], positions[to], |squared| -learning_rate * strength / (1.0 + squared));
            shift(&mut positions[from], attraction, 1.0);
            shift(&mut positions[to], attraction, -1.0);
            let first = random.below(count);
            for other in
                (0..NEGATIVE_SAMPLES).map(|sample| (first + sample * (count / NEGATIVE_SAMPLES + 1)) % count)
            {
                let repulsion = step(positions[from], positions[other], |squared| {
                    2.0 * learning_rate / ((0.01 + squared) * (1.0 + squared))
                });
                shift(&mut positions[from], repulsion, 1.0);
            }
        }
    }
    scale_to_unit_square(&mut positions);
    positions
}

/// Returns the clipped displacement of `own`. `force` maps the squared distance to a factor that is negative
/// for attraction and positive for repulsion.
fn step(own: [f32; 2], other: [f32; 2], force: impl Fn(f32) -> f32) -> [f32; 2] {
    let difference = [own[0] - other[0], own[1] - other[1]];
    let force = force(difference[0] * difference[0] + difference[1] * difference[1]);
    difference.map(|difference| (difference * force).clamp(-4.0, 4.0))
}

fn shift(position: &mut [f32; 2], by: [f32; 2], sign: f32) {
    *position = [position[0] + sign * by[0], position[1] + sign * by[1]];
}

/// Rescales each axis to the mean of its min-max scaling and its quantile, so that a few outliers do not
/// compress the other points.
fn scale_to_unit_square(positions: &mut [[f32; 2]]) {
    for axis in 0..2 {
        let mut order: Vec<usize> = (0..positions.len()).collect();
        order.sort_by(|&a, &b| positions[a][axis].total_cmp(&positions[b][axis]));
        let low = positions[order[0]][axis];
        let high = positions[order[order.len() - 1]][axis];
        for (rank, &i) in order.iter().enumerate() {
            let linear = (positions[i][axis] - low) / (high - low).max(1e-6);
            positions[i][axis] = 0.5 * linear + 0.5 * (rank as f32 + 0.5) / order.len() as f32;
        }
    }
}
