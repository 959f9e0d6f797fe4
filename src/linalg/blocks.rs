//! Splits XᵀX into its independent blocks, which are the connected components of X's columns. Solving each block
//! alone is quicker, and keeps the entries between blocks exactly zero.

use super::Sparse;

/// Returns the columns of each connected component, with the rows that touch it. It uses union-find.
pub fn independent_blocks(rows: &Sparse) -> Vec<(Vec<u32>, Sparse)> {
    let mut parents: Vec<usize> = (0..rows.width()).collect();
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    for row in 0..rows.height() {
        for pair in rows.row_parts(row).0.windows(2) {
            let a = root(&mut parents, pair[0] as usize);
            let b = root(&mut parents, pair[1] as usize);
            parents[a.max(b)] = a.min(b);
        }
    }

    // A root is its component's lowest column, so it is visited before the others.
    let mut members: Vec<Vec<u32>> = Vec::new();
    // For each column, its block and its index within the block.
    let mut positions: Vec<(usize, usize)> = Vec::with_capacity(rows.width());
    for column in 0..rows.width() {
        let block = positions.get(root(&mut parents, column)).map_or(members.len(), |position| position.0);
        members.resize_with(members.len().max(block + 1), Vec::new);
        positions.push((block, members[block].len()));
        members[block].push(column as u32);
    }
    let block_of = |row: usize| rows.row(row).next().map(|(column, _)| positions[column].0);
    let mut stored = vec![0; members.len()];
    for row in 0..rows.height() {
        if let Some(block) = block_of(row) {
            stored[block] += rows.row(row).len();
        }
    }
    let mut parts: Vec<Sparse> = members
        .iter()
        .zip(stored)
        .map(|(columns, stored)| Sparse::with_capacity(columns.len(), stored))
        .collect();
    for row in 0..rows.height() {
        if let Some(block) = block_of(row) {
            parts[block].push_row(rows.row(row).map(|(column, value)| (positions[column].1, value)));
        }
    }
    members.into_iter().zip(parts).collect()
}
