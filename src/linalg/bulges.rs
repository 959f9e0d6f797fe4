//! The second stage of tridiagonalising a large symmetric matrix: from a band to three diagonals, B = Q T Qᵀ.
//!
//! A reflector that clears one column fills in a bulge below the band. The next reflector clears the bulge's first
//! column and makes another bulge further down, and so on until the end of the matrix. That is one sweep.

use super::reflect::{Reflectors, make_reflector};
use super::{add_scaled, dot};

/// The number of diagonals below the main one. A wider band speeds up the first stage and slows down the second.
pub const BANDWIDTH: usize = 64;
/// The entries that are stored for each column, from the diagonal down, which leaves room for the bulges.
const STORED: usize = 2 * BANDWIDTH;

/// The lower half of a symmetric band matrix.
pub struct Band(Vec<f64>);

impl Band {
    pub fn zeros(size: usize) -> Self {
        Self(vec![0.0; size * STORED])
    }

    /// A column, from its diagonal entry down.
    #[inline(always)]
    pub fn column_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.0[index * STORED..][..STORED]
    }

    /// Returns the diagonal of T, its off-diagonal with a final 0, and Q.
    pub fn chase_bulges(mut self) -> (Vec<f64>, Vec<f64>, Reflectors) {
        let size = self.0.len() / STORED;
        let reflectors = Reflectors::from_sweeps(size, BANDWIDTH, |index, sweep| self.sweep(index, sweep));
        let diagonal = |offset: usize| self.0.chunks(STORED).map(|column| column[offset]).collect();
        (diagonal(0), diagonal(1), reflectors)
    }

    /// Clears one column, and writes the reflectors, which cover the rows below it in turn, to `reflectors`.
    // A browser optimises a function only from its next call, so this one must not be inlined into the outer loop.
    #[inline(never)]
    fn sweep(&mut self, index: usize, reflectors: &mut [f64]) {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let mut first = index;
                let mut previous: &[f64] = &[0.0];
                for reflector in reflectors.chunks_mut(BANDWIDTH) {
                    self.clear_bulge(first, previous, reflector);
                    first += previous.len();
                    self.reflect_both_sides(first, reflector);
                    previous = reflector;
                }
            },
        );
    }

    /// Works on the block below the diagonal block at `first`. It applies `previous` from the right, and then
    /// finds the `reflector` that clears the block's first column and applies it from the left.
    #[inline(always)]
    fn clear_bulge(&mut self, first: usize, previous: &[f64], reflector: &mut [f64]) {
        let (width, height) = (previous.len(), reflector.len());
        let mixed = &mut [0.0; BANDWIDTH][..height];
        for (offset, &factor) in previous.iter().enumerate() {
            add_scaled(mixed, factor, &self.column_mut(first + offset)[width - offset..][..height]);
        }
        for (offset, &factor) in previous.iter().enumerate() {
            let column = &mut self.column_mut(first + offset)[width - offset..][..height];
            add_scaled(column, -factor, mixed);
            if offset == 0 {
                reflector.copy_from_slice(column);
                column.fill(0.0);
                column[0] = make_reflector(reflector);
            } else {
                let overlap = dot(reflector, column);
                add_scaled(column, -overlap, reflector);
            }
        }
    }

    /// Replaces the diagonal block A at `first` by A - v wᵀ - w vᵀ, where w = A v - ½ (vᵀ A v) v.
    #[inline(always)]
    fn reflect_both_sides(&mut self, first: usize, v: &[f64]) {
        let size = v.len();
        let w = &mut [0.0; BANDWIDTH][..size];
        for offset in 0..size {
            let column = &self.column_mut(first + offset)[..size - offset];
            w[offset] += dot(column, &v[offset..]);
            add_scaled(&mut w[offset + 1..], v[offset], &column[1..]);
        }
        let half = dot(v, w) / 2.0;
        add_scaled(w, -half, v);
        for offset in 0..size {
            let column = &mut self.column_mut(first + offset)[..size - offset];
            for ((entry, v_row), w_row) in column.iter_mut().zip(&v[offset..]).zip(&w[offset..]) {
                *entry -= v_row * w[offset] + w_row * v[offset];
            }
        }
    }
}
