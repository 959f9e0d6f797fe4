//! Normalises the histogram and quantises each bin to one of eight levels, which depend on the texture.

use super::{COLOURS, Cedd, TEXTURES};

/// The quantisation levels, in millionths of the histogram's total.
type Levels = [f64; 8];

const NO_EDGE: Levels = [
    180.19686541079636,
    23730.024499150866,
    61457.152912541605,
    113918.55437576842,
    179122.46400035513,
    260980.3325940354,
    341795.9330155249,
    554729.9864838643,
];
const NON_DIRECTIONAL: Levels = [
    209.25176965926232,
    22490.587286241735,
    60250.893514185,
    120705.78805758059,
    181128.08709063052,
    234132.08135690057,
    325660.6177331057,
    520702.17585865746,
];
const STRAIGHT: Levels = [
    405.4642173212585,
    4877.976331907148,
    10882.170090625908,
    18167.239081219657,
    27043.385568785292,
    38129.413201299016,
    52675.22131629386,
    79555.40260700481,
];
const DIAGONAL: Levels = [
    968.8847597769558,
    10725.15903365782,
    24161.205360376698,
    41555.91734438532,
    62895.62844640226,
    93066.27137969488,
    136976.13317822068,
    262897.86056221306,
];
const LEVELS: [Levels; TEXTURES] = [NO_EDGE, NON_DIRECTIONAL, STRAIGHT, STRAIGHT, DIAGONAL, DIAGONAL];

pub fn quantise(histogram: &[[f64; COLOURS]; TEXTURES]) -> Cedd {
    let bins = histogram.as_flattened();
    let total: f64 = bins.iter().sum();
    if total == 0.0 {
        return Cedd([0; Cedd::LENGTH]);
    }
    Cedd(std::array::from_fn(|bin| nearest(&LEVELS[bin / COLOURS], bins[bin] / total)))
}

/// Returns the index of the level nearest to `share`. A tie goes to the lower level.
fn nearest(levels: &Levels, share: f64) -> u8 {
    let distances = levels.map(|level| (share - level / 1e6).abs());
    (1..levels.len()).fold(0, |best, level| if distances[level] < distances[best] { level } else { best })
        as u8
}
