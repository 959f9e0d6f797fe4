//! What a draw gives: the rows to hide, and which of them to ask about.

use std::collections::BTreeMap;

use crate::collection::{Dataset, Triplet};
use crate::ids::{ImageId, UserId};
use crate::random::Random;

pub(super) const MOST_PER_USER: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sampling {
    /// For a test, in which each user counts once.
    LeaveOneOut,
    /// For validation, since one of each user is too few to learn from.
    Several,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Hidden {
    /// Those that are asked about.
    Triplets,
    /// Their users' other rows for the same images too.
    Posts,
    /// Every row of these images, which are sorted.
    Images(Vec<ImageId>),
    /// Every row of these users, but for those of the images that each is given.
    Users(BTreeMap<UserId, Vec<ImageId>>),
    /// Every row after this time, and every row without a time.
    After(i64),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Drawn {
    /// Sorted by user.
    pub asked: Vec<Triplet>,
    pub hidden: Hidden,
}

/// The rows of each user who is not an expert.
pub(super) fn askers(dataset: &Dataset) -> impl Iterator<Item = &[Triplet]> {
    dataset.triplets.chunk_by(|a, b| a.user == b.user).filter(|own| own.iter().all(|triplet| !triplet.expert))
}

/// At most `most` of the users' picks. Where there are too many, every user's first comes before anyone's second.
pub(super) fn in_turns(picks: Vec<Vec<Triplet>>, most: usize, random: &mut Random) -> Vec<Triplet> {
    let mut numbered: Vec<(usize, Triplet)> =
        picks.into_iter().flat_map(|own| own.into_iter().enumerate()).collect();
    random.shuffle(&mut numbered);
    numbered.sort_by_key(|&(turn, _)| turn);
    let mut triplets: Vec<Triplet> = numbered.into_iter().take(most).map(|(_, triplet)| triplet).collect();
    triplets.sort_by_key(Triplet::place);
    triplets
}
