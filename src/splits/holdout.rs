//! The result of sampling a holdout: the rows to remove from training, and the targets to predict.

use std::collections::BTreeMap;

use crate::collection::{Dataset, Triplet};
use crate::ids::{ImageId, UserId};
use crate::random::Random;

pub(super) const MAX_PER_USER: usize = 10;

/// How many queries are sampled for each user.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sampling {
    /// One query per user. Tests use this, so that every user has equal weight.
    LeaveOneOut,
    /// Several queries per user. Validation uses this, because one per user is too few for tuning.
    Several,
}

/// The rows that are removed from the training data.
#[derive(Debug, Clone, PartialEq)]
pub enum RemovedRows {
    /// Only the target triplets.
    Triplets,
    /// The target triplets, and their users' other rows for the same images.
    Posts,
    /// Every row of these images. The ids are sorted.
    Images(Vec<ImageId>),
    /// Every row of these users, except for the rows of the images listed for each.
    Users(BTreeMap<UserId, Vec<ImageId>>),
    /// Every row after this time, and every row without a time.
    After(i64),
}

/// The targets to predict, and the rows that are held out with them.
#[derive(Debug, Clone, PartialEq)]
pub struct HoldoutSample {
    /// The triplets to predict, sorted by user.
    pub targets: Vec<Triplet>,
    pub removed: RemovedRows,
}

/// Iterates over the rows of each user who is not an expert.
pub(super) fn non_expert_rows(dataset: &Dataset) -> impl Iterator<Item = &[Triplet]> {
    dataset
        .triplets
        .chunk_by(|a, b| a.user == b.user)
        .filter(|user_rows| user_rows.iter().all(|triplet| !triplet.expert))
}

/// Takes at most `limit` of the users' triplets in round-robin order, so that every user's first is taken before any
/// user's second.
pub(super) fn round_robin(picks: Vec<Vec<Triplet>>, limit: usize, random: &mut Random) -> Vec<Triplet> {
    let mut numbered: Vec<(usize, Triplet)> =
        picks.into_iter().flat_map(|user_rows| user_rows.into_iter().enumerate()).collect();
    random.shuffle(&mut numbered);
    numbered.sort_by_key(|&(round, _)| round);
    let mut triplets: Vec<Triplet> = numbered.into_iter().take(limit).map(|(_, triplet)| triplet).collect();
    triplets.sort_by_key(Triplet::ids);
    triplets
}
