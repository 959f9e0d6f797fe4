//! Chebyshev series on the interval of eigenvalues from 0 to `top`. An eigenvalue is written as an angle θ, with
//! λ = top · cos²(θ / 2).

use std::f64::consts::PI;

/// The cumulative count of eigenvalues is evaluated at this many angles per moment.
const GRID: usize = 4;

/// The series, in Chebyshev polynomials of the third kind, of the step that is 1 above `cut` × top.
///
/// That kind approximates √λ times the step, and so weighs an error by what it does to a score. The first kind
/// would blur a cut near 0 over many eigenvalues that should stay. Lanczos's σ factors damp the ripples.
pub fn step_series(cut: f64, degree: usize) -> Vec<f64> {
    let angle = 2.0 * libm::acos(cut.sqrt().min(1.0));
    let integral = |k: f64, angle: f64| if k == 0.0 { angle } else { libm::sin(k * angle) / k };
    let width = PI / (degree + 1) as f64;
    let term = |k: f64| (integral(k, angle) + integral(k + 1.0, angle)) / PI * integral(k, width) / width;
    (0..=degree).map(|k| term(k as f64)).collect()
}

/// Estimates all `count` eigenvalues by the kernel polynomial method, in descending order and as fractions of `top`.
/// `moments[k]` is proportional to the trace of the kth Chebyshev polynomial of the first kind.
pub fn estimated_eigenvalues(moments: &[f64], count: usize) -> Vec<f64> {
    // Jackson's damping keeps the density from going negative.
    let length = moments.len() as f64 + 1.0;
    let turn = PI / (moments.len() as f64 + 1.0);
    let jackson =
        |k: f64| ((length - k) * libm::cos(k * turn) + libm::sin(k * turn) / libm::tan(turn)) / length;
    let terms: Vec<f64> =
        (1..moments.len()).map(|k| 2.0 * jackson(k as f64) * moments[k] / moments[0] / k as f64).collect();
    let count_above = |angle: f64| {
        // Clenshaw's recurrence for Σ term · sin(kθ).
        let twice_cosine = 2.0 * libm::cos(angle);
        let (sum, _) = terms
            .iter()
            .rfold((0.0, 0.0), |(last, before), term| (term - before + twice_cosine * last, last));
        count as f64 * (angle + sum * libm::sin(angle)) / PI
    };

    let steps = GRID * moments.len();
    let mut values = Vec::with_capacity(count);
    let mut earlier = 0.0;
    for step in 0..steps {
        let reached = count_above(PI * (step + 1) as f64 / steps as f64).max(earlier);
        while values.len() < count && values.len() as f64 + 0.5 < reached {
            let within = (values.len() as f64 + 0.5 - earlier) / (reached - earlier);
            values.push(libm::cos(PI / 2.0 * (step as f64 + within) / steps as f64).powi(2));
        }
        earlier = reached;
    }
    values
}
