use faer::{MatRef, Side};
use nalgebra::DMatrix;
use proptest::prelude::*;
use tfc_workbench::linalg::{Arithmetic, Matrix, Sparse, Spectrum, Tridiagonal, symmetric_eigen};
use tfc_workbench::random::Random;

use crate::made::{assert_close, seeded};

pub fn sparse(seed: u64, height: usize, width: usize, entries: usize) -> Sparse {
    let mut random = Random::new(seed, "sparse");
    let entries: Vec<_> =
        (0..entries).map(|_| (random.below(height), random.below(width), random.fraction())).collect();
    Sparse::from_entries(height, width, entries.into_iter())
}

pub fn gram(rows: &Sparse) -> DMatrix<f64> {
    let mut gram = rows.lower_gram().0;
    gram.fill_upper_triangle_with_lower_triangle();
    gram
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn eigenpairs_satisfy_their_definition(seed: u64, size in 1usize..200, rows in 1usize..300, power in -30i32..5) {
        let data = sparse(seed, rows, size, 4 * rows).mapped(|_, _, value| value * 10f64.powi(power));
        let dense = DMatrix::from_fn(rows, size, |row, column| data.get(row, column));
        let eigen = symmetric_eigen(data.lower_gram(), size);
        let tolerance = 1e-14 * (size + 10) as f64;
        prop_assert!(eigen.values.is_sorted_by(|a, b| a >= b));
        let images = dense.tr_mul(&dense) * &*eigen.vectors;
        let overlaps = eigen.vectors.tr_mul(&eigen.vectors);
        for (row, pair) in (0..size).flat_map(|row| (0..size).map(move |pair| (row, pair))) {
            assert_close(images[(row, pair)], eigen.values[pair] * eigen.vectors[(row, pair)], tolerance * eigen.values[0]);
            assert_close(overlaps[(row, pair)], f64::from(row == pair), tolerance);
        }
    }

    #[test]
    fn eigenvalues_alone_are_faers(seed: u64, size in 1usize..200, rows in 1usize..300, whole: bool) {
        let gram = gram(&sparse(seed, rows, size, 3 * rows).mapped(|_, _, value| if whole { 1.0 } else { value.powi(6) }));
        let found = Tridiagonal::reduce(Matrix(gram.clone()), Arithmetic::Fastest).eigenvalues();
        let mut expected = MatRef::from_column_major_slice(gram.as_slice(), size, size).self_adjoint_eigenvalues(Side::Lower).unwrap();
        expected.reverse();
        prop_assert_eq!(found.len(), size);
        for (found, value) in found.iter().zip(&expected) {
            assert_close(*found, *value, 1e-13 * expected[0]);
        }
    }
}

#[test]
fn a_sketch_of_a_large_matrix_is_near_the_dense_solve() {
    const KEPT: usize = 12;
    // Twelve groups of columns under noise, as tags have topics.
    let mut random = Random::new(5, "groups");
    let entry = |_| {
        let row = random.below(900);
        let group = if random.below(4) == 0 { random.below(KEPT) } else { row % KEPT };
        (row, group + KEPT * random.below(60), random.fraction())
    };
    let rows = Sparse::from_entries(900, 720, (0..20_000).map(entry).collect::<Vec<_>>().into_iter());
    let sketch = Spectrum::sketch(&rows, KEPT);
    let dense = symmetric_eigen(rows.lower_gram(), KEPT);
    assert_eq!(sketch.values.len(), KEPT);
    for (found, expected) in sketch.values.iter().zip(&dense.values) {
        assert_close(*found, *expected, 1e-3 * expected);
    }
    // The squared cosines of the angles between the two subspaces sum to their dimension if they are one.
    let shared = (&*sketch.coordinates * &*dense.vectors).iter().map(|cosine| cosine * cosine).sum::<f64>();
    assert_close(shared, KEPT as f64, 1e-2);
}
