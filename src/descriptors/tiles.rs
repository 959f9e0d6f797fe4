//! Inner products between queries and descriptors, summed in a fixed order.
//!
//! The results are bitwise identical on every processor. A query's zeros are skipped, so for a sparse descriptor such
//! as CEDD this is also quicker than a matrix product.

use pulp::Arch;

/// The number of descriptors in a tile. It is small enough for their running sums to stay in registers.
const TILE: usize = 32;

/// Descriptors stored in groups, dimension by dimension, so that a product can use SIMD.
pub struct Tiles {
    /// The values of each tile in turn, with one entry for each dimension.
    values: Vec<[f32; TILE]>,
    width: usize,
}

impl Tiles {
    pub fn new(rows: &[&[f32]], width: usize) -> Self {
        let mut values = vec![[0.0; TILE]; rows.len().div_ceil(TILE) * width];
        for (index, row) in rows.iter().enumerate() {
            for (dimension, &value) in row.iter().enumerate() {
                values[index / TILE * width + dimension][index % TILE] = value;
            }
        }
        Self { values, width: width.max(1) }
    }

    /// Returns each point's product with every descriptor, and then zeros to fill the last tile. A batch of points
    /// reads each tile from memory only once.
    pub fn products(&self, points: &[Vec<f64>]) -> Vec<Vec<f32>> {
        let nonzero = |point: &Vec<f64>| -> Vec<(usize, f32)> {
            point.iter().map(|&value| value as f32).enumerate().filter(|term| term.1 != 0.0).collect()
        };
        let terms: Vec<_> = points.iter().map(nonzero).collect();
        let length = self.values.len() / self.width * TILE;
        let mut rows: Vec<Vec<f32>> = points.iter().map(|_| Vec::with_capacity(length)).collect();
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for tile in self.values.chunks(self.width) {
                    for (row, terms) in rows.iter_mut().zip(&terms) {
                        let mut sums = [0.0; TILE];
                        for &(dimension, factor) in terms {
                            for (sum, value) in sums.iter_mut().zip(&tile[dimension]) {
                                *sum += factor * value;
                            }
                        }
                        row.extend_from_slice(&sums);
                    }
                }
            },
        );
        rows
    }
}
