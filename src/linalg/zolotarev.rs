//! Zolotarev's best rational approximation of sign(x), for `gap` ≤ |x| ≤ 1:
//!
//! ```text
//! sign(x) ≈ Σⱼ aⱼ x / (x² + yⱼ²) = Σⱼ aⱼ Re 1 / (x - i yⱼ)
//! ```
//!
//! With m terms the error is about 4 exp(-π² m / ln(4 / gap)), so even a tiny gap needs few.

use std::f64::consts::PI;

/// A term aⱼ / (x - i yⱼ).
#[derive(Debug, Clone, Copy)]
pub struct Pole {
    pub height: f64,
    pub weight: f64,
}

/// The number of terms at which the error is no larger than rounding error.
pub fn terms_for(gap: f64) -> usize {
    (libm::log(8.0 / f64::EPSILON) * libm::log(4.0 / gap) / (PI * PI)).ceil() as usize
}

/// Returns the terms of the approximation. `gap` must lie between 0 and 1.
pub fn sign_poles(gap: f64, terms: usize) -> Vec<Pole> {
    // The function's poles and zeros alternate up the imaginary axis.
    let heights: Vec<f64> = jacobi_sc(gap, 2 * terms).into_iter().map(|sc| gap * sc).collect();
    let residue = |own: usize| {
        let distance = |other: usize| (heights[other] - heights[own]) * (heights[other] + heights[own]);
        // Each other pole is paired with a zero beside it, so that the product never overflows.
        let others = (0..heights.len()).step_by(2).filter(|&other| other != own);
        others
            .map(|other| distance(if other < own { other + 1 } else { other - 1 }) / distance(other))
            .product()
    };
    let mut poles: Vec<Pole> = (0..heights.len())
        .step_by(2)
        .map(|own| Pole { height: heights[own], weight: residue(own) })
        .collect();
    let at_one: f64 = poles.iter().map(|pole| pole.weight / (1.0 + pole.height * pole.height)).sum();
    for pole in &mut poles {
        pole.weight /= at_one;
    }
    poles
}

/// Jacobi's sn / cn at j / `parts` of the quarter period, for 0 < j < `parts` and the modulus √(1 - `gap`²).
///
/// That modulus rounds to 1, so this works on its complement: Landen's transformation takes `gap` down to 0,
/// where the function is sinh, and the values are carried back up.
fn jacobi_sc(gap: f64, parts: usize) -> Vec<f64> {
    let mut arithmetic = 1.0;
    let mut geometric = gap;
    while arithmetic - geometric > 4.0 * f64::EPSILON * arithmetic {
        (arithmetic, geometric) = ((arithmetic + geometric) / 2.0, (arithmetic * geometric).sqrt());
    }
    let mut quarter_period = PI / (2.0 * arithmetic);
    let mut modulus = gap;
    let mut moduli = Vec::new();
    while modulus > gap * gap * f64::EPSILON {
        modulus = (modulus / (1.0 + (1.0 - modulus * modulus).sqrt())).powi(2);
        quarter_period /= 1.0 + modulus;
        moduli.push(modulus);
    }
    let ascend = |sc: f64, modulus: &f64| (1.0 + modulus) * sc / (1.0 - modulus * sc * sc);
    let at = |part: usize| libm::sinh(quarter_period * part as f64 / parts as f64);
    (1..parts).map(|part| moduli.iter().rev().fold(at(part), ascend)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_one_to_rounding_from_the_gap_up() {
        for gap in [0.5, 0.1, 1e-3, 2e-7, 1e-11, 1e-15] {
            let poles = sign_poles(gap, terms_for(gap));
            for x in (0..=1000).map(|step| libm::pow(gap, f64::from(step) / 1000.0)) {
                let sum: f64 = poles.iter().map(|pole| pole.weight * x / (x * x + pole.height.powi(2))).sum();
                assert!((sum - 1.0).abs() < 2e-14, "gap {gap}: {sum} at {x}");
            }
        }
    }
}
