//! An upper bound on a sparse matrix's rank, from its pattern alone.

use super::Sparse;

/// The rank is at most the size of a maximum matching between rows and columns. A row or column with a single entry
/// can always be matched by that entry, so those are removed in turn (Karp and Sipser, 1981). What is left counts as
/// having full rank. In long-tailed data, little is left.
pub fn rank_bound(rows: &Sparse) -> usize {
    let columns = rows.transposed();
    let sides = [rows, &columns];
    let mut degrees = sides.map(|side| Vec::from_iter((0..side.height()).map(|index| side.row(index).len())));
    let vertices = (0..2).flat_map(|side| (0..sides[side].height()).map(move |index| (side, index)));
    let mut leaves: Vec<(usize, usize)> =
        vertices.filter(|&(side, index)| degrees[side][index] == 1).collect();
    let mut matched = 0;
    while let Some((side, leaf)) = leaves.pop() {
        let other = 1 - side;
        let Some((partner, _)) = sides[side].row(leaf).find(|&(index, _)| degrees[other][index] > 0) else {
            continue;
        };
        matched += 1;
        degrees[other][partner] = 0;
        for (neighbour, _) in sides[other].row(partner) {
            degrees[side][neighbour] = degrees[side][neighbour].saturating_sub(1);
            if degrees[side][neighbour] == 1 {
                leaves.push((side, neighbour));
            }
        }
    }
    let [rows_left, columns_left] = degrees.map(|side| side.iter().filter(|&&degree| degree > 0).count());
    matched + rows_left.min(columns_left)
}
