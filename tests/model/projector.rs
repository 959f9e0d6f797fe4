//! Projectors that have no eigenvectors, against those made from faer's.

use std::sync::Arc;

use faer::{MatRef, Side};
use nalgebra::DMatrix;
use proptest::prelude::*;
use tfc_workbench::hosvd::{Factor, Projector};
use tfc_workbench::linalg::{Matrix, Sparse};
use tfc_workbench::parameters::{Rank, RankBasis};

use crate::linalg::{gram, sparse};
use crate::made::{assert_close, seeded, solver};

/// Eigenvectors, by falling eigenvalue.
pub fn eigenvectors(rows: &Sparse) -> DMatrix<f64> {
    let (gram, size) = (gram(rows), rows.width());
    let eigen =
        MatRef::from_column_major_slice(gram.as_slice(), size, size).self_adjoint_eigen(Side::Lower).unwrap();
    DMatrix::from_fn(size, size, |row, column| eigen.U()[(row, size - 1 - column)])
}

/// The first of the matrix's own rows, which are what scores are made from, as columns.
fn fibres(rows: &Sparse, count: usize) -> Matrix {
    Matrix::from_fn(rows.width(), count.min(rows.height()), |column, row| rows.get(row, column))
}

/// The error of the projector at this rank, as a share of the vectors' length; and whether it claims to have none.
fn error(factor: &Arc<Factor>, eigenvectors: &DMatrix<f64>, rank: Rank, vectors: &Matrix) -> (f64, bool) {
    let kept = factor.kept(rank, RankBasis::Size);
    let leading = eigenvectors.columns(0, kept.count);
    let found = Projector::new(factor.clone(), kept.count).project(vectors);
    ((found.0 - leading * leading.tr_mul(vectors)).norm() / vectors.norm().max(1e-300), !kept.approximate)
}

/// Columns fall in weight as a power of their index.
fn graded(seed: u64, [height, width]: [usize; 2], steepness: f64) -> Sparse {
    sparse(seed, height, width, 6 * height)
        .mapped(|_, column, value| value / (1.0 + column as f64).powf(steepness))
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Few entries make many blocks, few rows make them wide, and whole weights repeat eigenvalues.
    #[test]
    fn the_exact_projector_is_that_of_the_eigenvectors(
        seed: u64, shape in [1usize..150, 1usize..150], entries in 1usize..500, percent in 1u32..=100, count in 1usize..24, whole: bool,
    ) {
        let rows = sparse(seed, shape[0], shape[1], entries).mapped(|_, _, value| if whole { 1.0 } else { 1e-6 * value });
        let factor = Arc::new(Factor::of_unfolding(&rows, solver(usize::MAX)));
        let (error, is_exact) = error(&factor, &eigenvectors(&rows), Rank::Percent(percent.into()), &fibres(&rows, count));
        prop_assert!(is_exact && error < 1e-11, "{error}");
    }
}

#[test]
fn the_filter_is_near_the_dense_solver_on_flat_and_steep_spectra() {
    for (seed, shape, steepness) in
        [(1, [1500, 500], 0.0), (2, [1500, 500], 0.5), (3, [900, 500], 1.5), (4, [350, 500], 0.5)]
    {
        let rows = graded(seed, shape, steepness);
        let (factor, dense) = (
            Arc::new(Factor::of_unfolding(&rows, solver(100))),
            Factor::of_unfolding(&rows, solver(usize::MAX)),
        );
        let (eigenvectors, vectors) = (eigenvectors(&rows), fibres(&rows, 200));
        for count in [1, 7, 32, 500] {
            let (error, is_exact) = error(&factor, &eigenvectors, Rank::Count(count), &vectors);
            assert!(is_exact && error < 1e-9, "steepness {steepness}, rank {count}: {error}");
        }
        for count in [50, 100, 200, 300] {
            let (error, is_exact) = error(&factor, &eigenvectors, Rank::Count(count), &vectors);
            let cut_away = eigenvectors.columns(count, 500 - count).tr_mul(&vectors).norm() / vectors.norm();
            // It must be near, and on a steep spectrum, where no cut at all is near too, twice as near as that.
            assert!(
                !is_exact && error < f64::min(0.07, cut_away / 2.0),
                "steepness {steepness}, rank {count}: {error} of {cut_away}"
            );
            // Sixteen probes count to within three standard errors.
            let above = dense.eigenvalues().partition_point(|&value| value > factor.eigenvalues()[count]);
            assert_close(above as f64, count as f64, 3.0 * (2.0 * count as f64 / 16.0).sqrt());
        }
    }
}

#[test]
fn the_filter_is_one_symmetric_matrix_however_it_is_asked() {
    let factor = Arc::new(Factor::of_unfolding(&graded(5, [900, 300], 1.0), solver(100)));
    let projector = Projector::new(factor, 120);
    let whole = projector.rows(&(0..300).map(Some).collect::<Vec<_>>());
    assert!((&*whole - whole.transpose()).amax() < 1e-11);
    assert_close(whole.trace(), 120.0, 6.0);
    for (alone, together) in projector.row(Some(17)).iter().zip(whole.column(17)) {
        assert_close(*alone, *together, 1e-11);
    }
}

#[test]
fn the_size_of_a_block_decides_and_not_that_of_the_mode() {
    let is_approximate = |rows: &Sparse| {
        Factor::of_unfolding(rows, solver(60)).kept(Rank::Count(45), RankBasis::Size).approximate
    };
    let block = sparse(1, 200, 50, 900);
    let shifted = |copy: usize| {
        block.entries().map(move |(row, column, value)| (200 * copy + row, 50 * copy + column, value))
    };
    assert!(!is_approximate(&Sparse::from_entries(2000, 500, (0..10).flat_map(shifted))));
    assert!(!is_approximate(&sparse(1, 50, 500, 3000)));
    assert!(is_approximate(&sparse(1, 70, 500, 3000)));
}

#[test]
fn lanczos_finds_every_copy_of_a_repeated_value() {
    // Twenty-five like arms on one hub repeat an eigenvalue 24 times, more often than Lanczos's block is wide.
    let arm = sparse(3, 30, 20, 120);
    let arms = (0..25).flat_map(|copy| {
        let own =
            arm.entries().map(move |(row, column, value)| (copy * 30 + row, 1 + copy * 20 + column, value));
        own.chain([(copy * 30, 0, 0.5)])
    });
    let rows = Sparse::from_entries(750, 501, arms);
    let factor = Arc::new(Factor::of_unfolding(&rows, solver(100)));
    assert_eq!(factor.kept(Rank::Count(3), RankBasis::Size).count, 25);
    let (error, is_exact) = error(&factor, &eigenvectors(&rows), Rank::Count(3), &fibres(&rows, 40));
    assert!(is_exact && error < 1e-9, "{error}");
}
