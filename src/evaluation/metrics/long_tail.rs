//! How a split's recommendations are spread over the items, from the most popular to the least.

use serde::{Deserialize, Serialize};

use super::MAX_TOP;

/// The number of groups of equal size into which the items are divided.
pub const TAIL_GROUPS: usize = 20;

/// A value for each group of items, the most popular group first.
type ByPopularity = [f32; TAIL_GROUPS];

/// How counts are spread over the groups.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Spread {
    /// Each group's share of the total count.
    pub shares: ByPopularity,
    /// The share of each group's items whose count is above 0.
    pub coverage: ByPopularity,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct LongTail {
    /// The spread of the training set's users.
    pub users: Spread,
    /// The spread of the recommendations at each N from 1 to [`MAX_TOP`].
    pub lists: Vec<Spread>,
}

impl Spread {
    /// Takes the items' counts in order of popularity. An item on the border of two groups is divided between them.
    fn of(counts: impl ExactSizeIterator<Item = usize>) -> Self {
        let size = counts.len();
        let [mut sums, mut covered] = [[0; TAIL_GROUPS]; 2];
        for (rank, count) in counts.enumerate().filter(|&(_, count)| count > 0) {
            // In these units, an item has the length `TAIL_GROUPS` and a group has the length `size`.
            let (start, end) = (rank * TAIL_GROUPS, (rank + 1) * TAIL_GROUPS);
            for group in start / size..end.div_ceil(size) {
                let overlap = end.min((group + 1) * size) - start.max(group * size);
                sums[group] += overlap * count;
                covered[group] += overlap;
            }
        }
        let total = sums.iter().sum::<usize>().max(1);
        Self {
            shares: sums.map(|sum| sum as f32 / total as f32),
            coverage: covered.map(|length| length as f32 / size.max(1) as f32),
        }
    }
}

impl LongTail {
    /// `users` holds each item's number of users. The lower index comes first among equally popular items.
    pub fn new(lists: &[Vec<usize>], users: &[usize]) -> Self {
        let mut order = Vec::from_iter(0..users.len());
        order.sort_by_key(|&item| std::cmp::Reverse(users[item]));
        let spread = |counts: &[usize]| Spread::of(order.iter().map(|&item| counts[item]));
        let mut counts = vec![0; users.len()];
        let add_position = |position: usize| {
            for &item in lists.iter().filter_map(|list| list.get(position)) {
                counts[item] += 1;
            }
            spread(&counts)
        };
        Self { users: spread(users), lists: (0..MAX_TOP).map(add_position).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_divided_among_the_groups_in_order_of_popularity() {
        // Each of the 8 items spans 2.5 groups. Item 7 is the most popular, and item 0 the least.
        let tail = LongTail::new(&[vec![7, 6], vec![7, 0], vec![7]], &[1, 2, 3, 4, 5, 6, 7, 12]);
        assert_eq!(tail.users.shares[0], 0.12);
        assert_eq!(tail.lists[0].shares[..4], [0.4, 0.4, 0.2, 0.0]);
        assert_eq!(tail.lists[0].coverage[..4], [1.0, 1.0, 0.5, 0.0]);
        assert_eq!(tail.lists[1].shares[..6], [0.24, 0.24, 0.16, 0.08, 0.08, 0.0]);
        assert_eq!(tail.lists[1].shares[16..], [0.0, 0.04, 0.08, 0.08]);
        assert_eq!(LongTail::new(&[], &[]).lists[0].shares, [0.0; TAIL_GROUPS]);
    }
}
