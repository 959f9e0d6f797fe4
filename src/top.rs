//! Selects a top N, by the same rule everywhere: the highest value comes first, and the lowest index wins a tie.

/// Returns the best `count` pairs of index and value. A value within `tolerance` of the best remaining value ties with it.
pub fn top_n(mut values: Vec<(usize, f64)>, count: usize, tolerance: f64) -> Vec<(usize, f64)> {
    let descending = |a: &(usize, f64), b: &(usize, f64)| b.1.total_cmp(&a.1);
    if count < values.len() {
        let floor = values.select_nth_unstable_by(count, descending).1.1 - tolerance;
        values.retain(|&(_, value)| value >= floor);
    }
    values.sort_unstable_by(descending);
    let mut start = 0;
    while start < values.len().min(count) {
        let floor = values[start].1 - tolerance;
        let tied = values[start..].partition_point(|&(_, value)| value >= floor).max(1);
        values[start..start + tied].sort_unstable_by_key(|&(index, _)| index);
        start += tied;
    }
    values.truncate(count);
    values
}

/// Returns the best `count` among the positive values. Only equal values tie.
pub fn largest(values: impl IntoIterator<Item = (usize, f64)>, count: usize) -> Vec<(usize, f64)> {
    top_n(values.into_iter().filter(|&(_, value)| value > 0.0).collect(), count, 0.0)
}

/// Scores that differ by at most this much are equal up to rounding: 1e-9 of the largest absolute score.
pub fn tie_tolerance(scores: &[f64]) -> f64 {
    1e-9 * scores.iter().fold(0.0, |most, score| score.abs().max(most))
}
