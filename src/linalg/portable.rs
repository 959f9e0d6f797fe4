//! Dense products whose sums have a fixed order. Threads and SIMD lanes each take whole sums, so results are
//! bitwise identical on every processor.

use pulp::Arch;

use super::{add_scaled, dot};
use crate::threads::parallel_map;

/// This many rows of the target stay in the L1 cache while every term is added to them.
const TILE: usize = 512;
/// A task of this many multiplications is large enough to give to another thread.
const GRAIN: usize = 1 << 18;

/// Adds `weight(inner, outer)` times column `inner` of `left` to column `outer` of `target`, for every such pair.
pub fn add_mixtures(
    left: &[f64],
    target: &mut [f64],
    height: usize,
    weight: impl Fn(usize, usize) -> f64 + Sync,
) {
    let mut tiles: Vec<Vec<&mut [f64]>> = (0..height.div_ceil(TILE)).map(|_| Vec::new()).collect();
    for column in target.chunks_mut(height.max(1)) {
        tiles.iter_mut().zip(column.chunks_mut(TILE)).for_each(|(tile, part)| tile.push(part));
    }
    parallel_map(tiles.into_iter().enumerate(), |(number, mut parts)| {
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for (inner, column) in left.chunks(height).enumerate() {
                    for (outer, part) in parts.iter_mut().enumerate() {
                        add_scaled(part, weight(inner, outer), &column[number * TILE..]);
                    }
                }
            },
        );
    });
}

/// Writes the dot products of each column of `many` with all the columns of `few`. `many` is read only once.
pub fn dots(many: &[f64], few: &[f64], height: usize, products: &mut [f64]) {
    if few.is_empty() {
        return;
    }
    let (batch, count) = (GRAIN.div_ceil(few.len()), few.len() / height);
    parallel_map(many.chunks(batch * height).zip(products.chunks_mut(batch * count)), |(many, products)| {
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for (column, products) in many.chunks(height).zip(products.chunks_mut(count)) {
                    for (product, other) in products.iter_mut().zip(few.chunks(height)) {
                        *product = dot(column, other);
                    }
                }
            },
        );
    });
}

#[cfg(test)]
mod tests {
    use crate::linalg::{Arithmetic::Portable, Matrix, dot};
    use crate::random::Random;

    #[test]
    fn products_are_bitwise_equal_to_plain_loops() {
        let mut random = Random::new(0, "test");
        let mut draw = |height, width| Matrix::from_fn(height, width, |_, _| random.fraction() - 0.5);
        for [height, inner, outer] in
            [[0, 2, 3], [3, 0, 2], [3, 2, 0], [5, 3, 7], [1300, 70, 4], [35, 9, 2000]]
        {
            let (left, right, tall) = (draw(height, inner + 1), draw(inner, outer), draw(height, outer));
            let plain = Matrix::from_fn(inner, outer, |a, b| dot(left.column(a + 1), tall.column(b)));
            assert_eq!(left.transposed_times(1..inner + 1, &tall, Portable), plain);

            let plain = Matrix::from_fn(height, outer, |row, b| {
                (0..inner).fold(tall[(row, b)], |sum, a| sum + -2.0 * right[(a, b)] * left[(row, a + 1)])
            });
            let mut target = tall.clone();
            left.add_product(1..inner + 1, -2.0, &right, &mut target, Portable);
            assert_eq!(target, plain);
        }
    }
}
