//! Lays points out in the plane so that neighbours stay neighbours, in the manner of UMAP:
//! each point is pulled toward its nearest others and pushed from a few random ones.

use super::Embedding;
use crate::linalg::{Arithmetic, Matrix, Mode, Tensor};
use crate::parameters::ClusterCount;
use crate::random::Random;
use crate::top::largest;

const NEIGHBOURS: usize = 10;
const EPOCHS: usize = 120;
const PUSHES: usize = 4;

/// Beyond this many tags the least used are left off: the dots would only cover each other.
const MOST_TAGS: usize = 4000;
const DIMENSIONS: ClusterCount = ClusterCount::Default(40);

/// The most used tags first, each with its place in the unit square.
pub type TagPlaces = Vec<(usize, [f32; 2])>;

pub fn map_tags(triplets: &Tensor) -> TagPlaces {
    let links = triplets.links(Mode::Label, Mode::Image);
    let tags = largest(links.row_sums().into_iter().enumerate(), MOST_TAGS);
    // As many dimensions as small data has images would set every image's tags apart from all others.
    let dimensions = DIMENSIONS.among(links.height());
    let all = Embedding::of(&links, dimensions).points(dimensions);
    let points = Matrix::from_fn(all.height(), tags.len(), |at, place| all[(at, tags[place].0)]);
    tags.iter().map(|&(tag, _)| tag).zip(lay_out(&points)).collect()
}

/// Takes unit columns, and returns a place in the unit square for each.
fn lay_out(points: &Matrix) -> Vec<[f32; 2]> {
    let count = points.width();
    let mut edges: Vec<(usize, usize, f32)> = Vec::new();
    for from in 0..count {
        let own = Matrix::from_fn(points.height(), 1, |at, _| points[(at, from)]);
        let cosines = points.transposed_times(0..count, &own, Arithmetic::Portable);
        let others =
            cosines.column(0).iter().copied().enumerate().filter(|&(to, cosine)| to != from && cosine > 0.05);
        edges.extend(largest(others, NEIGHBOURS).into_iter().map(|(to, cosine)| (from, to, cosine as f32)));
    }

    // A random projection starts similar points together, which is what keeps a group in one piece.
    let mut random = Random::new(0, "layout");
    let projection = Matrix::from_fn(2, points.height(), |_, _| 16.0 * (random.fraction() - 0.5));
    let mut jittered = |value: f64| (value + 0.2 * random.fraction()) as f32;
    let start = projection.times(points, Arithmetic::Portable);
    let mut places: Vec<[f32; 2]> =
        start.columns().map(|place| [jittered(place[0]), jittered(place[1])]).collect();
    for epoch in 0..EPOCHS {
        let pace = 1.0 - epoch as f32 / EPOCHS as f32;
        for &(from, to, strength) in &edges {
            let pull = step(places[from], places[to], |squared| -pace * strength / (1.0 + squared));
            shift(&mut places[from], pull, 1.0);
            shift(&mut places[to], pull, -1.0);
            let first = random.below(count);
            for other in (0..PUSHES).map(|push| (first + push * (count / PUSHES + 1)) % count) {
                let push = step(places[from], places[other], |squared| {
                    2.0 * pace / ((0.01 + squared) * (1.0 + squared))
                });
                shift(&mut places[from], push, 1.0);
            }
        }
    }
    fill_square(&mut places);
    places
}

fn step(own: [f32; 2], other: [f32; 2], force: impl Fn(f32) -> f32) -> [f32; 2] {
    let gap = [own[0] - other[0], own[1] - other[1]];
    let force = force(gap[0] * gap[0] + gap[1] * gap[1]);
    gap.map(|gap| (gap * force).clamp(-4.0, 4.0))
}

fn shift(place: &mut [f32; 2], by: [f32; 2], sign: f32) {
    *place = [place[0] + sign * by[0], place[1] + sign * by[1]];
}

/// Scales each axis, half evenly and half by rank, so that a few far islands don't squeeze the rest.
fn fill_square(places: &mut [[f32; 2]]) {
    for axis in 0..2 {
        let mut order: Vec<usize> = (0..places.len()).collect();
        order.sort_by(|&a, &b| places[a][axis].total_cmp(&places[b][axis]));
        let low = places[order[0]][axis];
        let high = places[order[order.len() - 1]][axis];
        for (rank, &at) in order.iter().enumerate() {
            let even = (places[at][axis] - low) / (high - low).max(1e-6);
            places[at][axis] = 0.5 * even + 0.5 * (rank as f32 + 0.5) / order.len() as f32;
        }
    }
}
