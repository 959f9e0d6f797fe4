//! Times each kernel that we wrote for speed beside the libraries' own: `cargo bench`.

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use std::hint::black_box;
    use std::time::Instant;

    use faer::{MatRef, Side};
    use nalgebra_sparse::{CooMatrix, CsrMatrix};
    use tfc_workbench::linalg::{Arithmetic, Matrix, Sparse, Tridiagonal};
    use tfc_workbench::random::Random;

    fn best<T>(work: impl Fn() -> T) -> f64 {
        let once = |_| {
            let start = Instant::now();
            black_box(work());
            1000.0 * start.elapsed().as_secs_f64()
        };
        (0..7).map(once).fold(f64::INFINITY, f64::min)
    }
    let report = |work: &str, ours: f64, name: &str, theirs: f64| {
        println!("| {work} | {ours:.2} ms | {name}: {theirs:.2} ms | {:.1} times as fast |", theirs / ours);
    };

    // The shape of the image mode at the paper's size.
    let (height, width, mut random) = (5000, 850, Random::new(0, "kernels"));
    let entries: Vec<_> =
        (0..48_000).map(|_| (random.below(height), random.below(width), random.fraction())).collect();
    let rows = Sparse::from_entries(height, width, entries.iter().copied());
    let theirs =
        CsrMatrix::from(&CooMatrix::try_from_triplets_iter(height, width, entries).expect("they fit"));

    report(
        "Gram matrix",
        best(|| rows.lower_gram()),
        "nalgebra-sparse",
        best(|| theirs.transpose() * &theirs),
    );
    let strip = Matrix::from_fn(8, width, |_, _| random.fraction());
    let columns = strip.transpose();
    report(
        "sparse × 8 vectors",
        best(|| rows.dense_times_transposed(&strip)),
        "nalgebra-sparse",
        best(|| &theirs * &columns),
    );

    let gram = rows.lower_gram();
    let ours = best(|| Tridiagonal::reduce(gram.clone(), Arithmetic::Fastest).eigenvalues());
    let view = MatRef::from_column_major_slice(gram.as_slice(), width, width);
    report("reduction and eigenvalues", ours, "faer", best(|| view.self_adjoint_eigenvalues(Side::Lower)));
    report("reduction and eigenvalues", ours, "nalgebra", best(|| gram.symmetric_eigenvalues()));
}
