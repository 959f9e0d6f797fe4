//! Classifies a block's texture by applying five edge filters to the luminance of its quadrants.

use super::TEXTURES;

/// Returns whether the block is in each class: no edge, non-directional, horizontal, vertical, 45° and 135°.
/// The filter responses are squared, so that the thresholds (14, 0.68 and 0.98) can be compared as integers.
pub fn classes([a, b, c, d]: [i64; 4]) -> [bool; TEXTURES] {
    let responses = [
        4 * (a - b - c + d).pow(2),
        (a + b - c - d).pow(2),
        (a - b + c - d).pow(2),
        2 * (a - d).pow(2),
        2 * (b - c).pow(2),
    ];
    let strongest = responses.into_iter().fold(0, i64::max);
    let has_edge = strongest >= 196;
    std::array::from_fn(|class| match class {
        0 => !has_edge,
        1 => has_edge && 625 * responses[0] > 289 * strongest,
        _ => has_edge && 2500 * responses[class - 1] > 2401 * strongest,
    })
}
