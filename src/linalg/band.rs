//! The first stage of tridiagonalising a large symmetric matrix: its reduction to a band, A = Q B Qᵀ.
//!
//! Reducing a matrix directly passes over all of it once for each column, so it waits on memory. Here a panel of
//! [`BANDWIDTH`] columns is eliminated in each pass, and nearly all the work is matrix products (Bischof, Lang and
//! Sun, 2000). [`Band::chase_bulges`] is the second stage.

use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::solve_unit_lower_triangular_in_place;
use faer::{Accum, Mat, MatMut, MatRef, Par};

use super::bulges::{BANDWIDTH, Band};
use super::reflect::{Reflectors, make_reflector};
use super::{Matrix, add_scaled, dot};
use crate::threads::parallel_map;

/// The side of the tiles that threads share out. Tiles on the diagonal are stored whole, and those above it are unused.
const TILE: usize = 4 * BANDWIDTH;

/// Returns B and Q. Only the lower triangle of `matrix` is read.
pub fn reduce_to_band(mut matrix: Matrix) -> (Band, Reflectors) {
    let size = matrix.height();
    for column in 0..size {
        for row in column - column % TILE..column {
            matrix[(row, column)] = matrix[(column, row)];
        }
    }
    let mut band = Band::zeros(size);
    for first in (0..size).step_by(BANDWIDTH) {
        eliminate_panel(&mut matrix, first, &mut band);
        if first + BANDWIDTH < size {
            update_trailing(&mut matrix, first);
        }
    }
    (band, Reflectors::from_lower_triangle(matrix))
}

/// Takes the QR decomposition of the panel below the band. Each column's part of the band moves to `band`, and its
/// reflector takes the column's index.
fn eliminate_panel(matrix: &mut Matrix, first: usize, band: &mut Band) {
    let size = matrix.height();
    let end = size.min(first + BANDWIDTH);
    for index in first..end {
        let (column, later) = matrix.as_mut_slice()[index * size..end * size].split_at_mut(size);
        let start = size.min(index + BANDWIDTH);
        band.column_mut(index)[..start - index].copy_from_slice(&column[index..start]);
        column[first..start].fill(0.0);
        if start == size {
            continue;
        }
        let reflector = &mut column[start..];
        band.column_mut(index)[BANDWIDTH] = make_reflector(reflector);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for other in later.chunks_mut(size) {
                    let overlap = dot(reflector, &other[start..]);
                    add_scaled(&mut other[start..], -overlap, reflector);
                }
            },
        );
    }
}

/// Applies the panel's reflectors V to both sides of the matrix A to its right. With their product written as
/// I - V T Vᵀ, that subtracts V Wᵀ + W Vᵀ, where Y = A V T and W = Y - ½ V (V T)ᵀ Y.
fn update_trailing(matrix: &mut Matrix, first: usize) {
    let (size, start) = (matrix.height(), first + BANDWIDTH);
    let height = size - start;
    let v = matrix.as_faer().submatrix(start, first, height, BANDWIDTH).to_owned();
    // The inverse of T is the upper triangle of VᵀV, with ones on its diagonal.
    let mut vt = v.clone();
    let overlaps = product(v.transpose(), v.as_ref());
    solve_unit_lower_triangular_in_place(overlaps.as_ref(), vt.as_mut().transpose_mut(), Par::Seq);

    let tiles =
        (start / TILE..size.div_ceil(TILE)).map(|tile| start.max(tile * TILE)..size.min((tile + 1) * TILE));
    let tiles: Vec<_> = tiles.map(|tile| tile.start - start..tile.end - start).collect();
    let trailing = matrix.as_faer().submatrix(start, start, height, height);
    let parts = parallel_map(&tiles, |tile| {
        let mut part =
            product(trailing.get(tile.start.., tile.clone()).transpose(), vt.get(tile.start.., ..));
        let left = trailing.get(tile.clone(), ..tile.start);
        matmul(&mut part, Accum::Add, left, vt.get(..tile.start, ..), 1.0, Par::Seq);
        part
    });
    let mut w = Mat::zeros(height, BANDWIDTH);
    for (tile, part) in tiles.iter().zip(parts) {
        w.get_mut(tile.clone(), ..).copy_from(part);
    }
    let correction = product(vt.transpose(), w.as_ref());
    matmul(&mut w, Accum::Add, &v, correction, -0.5, Par::Seq);

    let (vw, wv) = (faer::concat![[v, w]], faer::concat![[w, v]]);
    let mut rest = matrix.as_faer_mut().submatrix_mut(start, start, height, height);
    let mut targets: Vec<(usize, MatMut<f64>)> = Vec::new();
    for tile in &tiles {
        let columns;
        (columns, rest) = rest.split_at_col_mut(tile.len());
        targets.push((tile.start, columns.get_mut(tile.start.., ..)));
    }
    parallel_map(targets, |(top, target)| {
        let right = wv.subrows(top, target.ncols()).transpose();
        matmul(target, Accum::Add, vw.get(top.., ..), right, -1.0, Par::Seq);
    });
}

fn product(left: MatRef<f64>, right: MatRef<f64>) -> Mat<f64> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    matmul(&mut product, Accum::Replace, left, right, 1.0, Par::Seq);
    product
}
