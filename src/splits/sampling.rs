//! Draws the triplets to hold out. Experts are never asked, and every user keeps some row.

use std::collections::BTreeSet;

use super::HeldOut;
use crate::collection::{Dataset, Triplet};
use crate::random::Random;

/// The share of a user's triplets, or posts, that [`Sampling::Several`] takes.
const SHARE: f64 = 0.12;
const MOST_PER_USER: usize = 10;
const MOST_IN_ALL: usize = 3000;

#[derive(Debug, Clone, Copy)]
pub enum Sampling {
    /// For a test, in which each user counts once.
    LeaveOneOut,
    /// For validation, since one of each user is too few to learn from.
    Several,
}

/// Sorted by user.
pub fn draw(dataset: &Dataset, held_out: HeldOut, sampling: Sampling, random: &mut Random) -> Vec<Triplet> {
    let users = dataset.triplets.chunk_by(|a, b| a.user == b.user);
    let is_asked = |own: &[Triplet]| own.iter().all(|triplet| !triplet.expert);
    match sampling {
        Sampling::LeaveOneOut => {
            let one = |own: &[Triplet]| {
                let drawn = own[random.below(own.len())];
                (is_asked(own) && own.iter().any(|other| !held_out.takes(&drawn, other))).then_some(drawn)
            };
            users.filter_map(one).collect()
        }
        Sampling::Several => several(users.filter(|own| is_asked(own)), held_out, random),
    }
}

fn several<'a>(
    users: impl Iterator<Item = &'a [Triplet]>,
    held_out: HeldOut,
    random: &mut Random,
) -> Vec<Triplet> {
    let mut drawn: Vec<(usize, Triplet)> = Vec::new();
    for own in users {
        let mut own = own.to_vec();
        random.shuffle(&mut own);
        if held_out == HeldOut::Post {
            let mut seen = BTreeSet::new();
            own.retain(|triplet| seen.insert(triplet.image));
        }
        let wanted = ((own.len() as f64 * SHARE + 0.5) as usize).clamp(1, MOST_PER_USER);
        own.truncate(wanted.min(own.len() - 1));
        drawn.extend(own.into_iter().enumerate());
    }
    // Where there are too many, every user's first comes before anyone's second.
    random.shuffle(&mut drawn);
    drawn.sort_by_key(|&(turn, _)| turn);
    let mut triplets: Vec<Triplet> =
        drawn.into_iter().take(MOST_IN_ALL).map(|(_, triplet)| triplet).collect();
    triplets.sort_by_key(Triplet::place);
    triplets
}
