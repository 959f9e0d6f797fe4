//! Samples the rows to hold out. Experts are never tested, and every tested user keeps at least one training row.

use std::collections::BTreeSet;

use super::holdout::{HoldoutSample, MAX_PER_USER, RemovedRows, Sampling, non_expert_rows, round_robin};
use super::{HoldoutUnit, cold};
use crate::collection::{Dataset, Triplet};
use crate::random::Random;

/// The fraction of a user's triplets or posts that [`Sampling::Several`] holds out.
const HELD_OUT_FRACTION: f64 = 0.12;
const MAX_TARGETS: usize = 3000;

/// Samples the targets, and the rows to remove from the training data. For a published split, this samples a
/// substitute for its validation pairs.
pub fn draw(
    dataset: &Dataset,
    held_out: HoldoutUnit,
    sampling: Sampling,
    random: &mut Random,
) -> HoldoutSample {
    let removed = match held_out {
        HoldoutUnit::Triplet => RemovedRows::Triplets,
        HoldoutUnit::Post => RemovedRows::Posts,
        HoldoutUnit::Image => return cold::images(dataset, sampling, random),
        HoldoutUnit::User { given } => return cold::users(dataset, given, sampling, random),
        HoldoutUnit::Later => return cold::later(dataset, sampling, random),
        HoldoutUnit::FifthOfPosts | HoldoutUnit::Given => return fifth_of_posts(dataset, sampling, random),
    };
    let targets = match sampling {
        Sampling::LeaveOneOut => one_per_user(dataset, held_out, random),
        Sampling::Several => several_per_user(dataset, held_out, random),
    };
    HoldoutSample { targets, removed }
}

fn one_per_user(dataset: &Dataset, held_out: HoldoutUnit, random: &mut Random) -> Vec<Triplet> {
    let one = |user_rows: &[Triplet]| {
        let target = user_rows[random.below(user_rows.len())];
        let remains = |row: &Triplet| {
            row.image != target.image || (held_out == HoldoutUnit::Triplet && row.tag != target.tag)
        };
        (user_rows.iter().all(|row| !row.expert) && user_rows.iter().any(remains)).then_some(target)
    };
    dataset.triplets.chunk_by(|a, b| a.user == b.user).filter_map(one).collect()
}

fn several_per_user(dataset: &Dataset, held_out: HoldoutUnit, random: &mut Random) -> Vec<Triplet> {
    let pick = |user_rows: &[Triplet]| {
        let mut user_rows = user_rows.to_vec();
        random.shuffle(&mut user_rows);
        if held_out == HoldoutUnit::Post {
            let mut seen = BTreeSet::new();
            user_rows.retain(|triplet| seen.insert(triplet.image));
        }
        let wanted = ((user_rows.len() as f64 * HELD_OUT_FRACTION + 0.5) as usize).clamp(1, MAX_PER_USER);
        user_rows.truncate(wanted.min(user_rows.len() - 1));
        user_rows
    };
    round_robin(non_expert_rows(dataset).map(pick).collect(), MAX_TARGETS, random)
}

/// Targets one triplet of each held-out post. Validation holds out a tenth instead, so that a fold resembles the data
/// that the model is finally fitted to.
fn fifth_of_posts(dataset: &Dataset, sampling: Sampling, random: &mut Random) -> HoldoutSample {
    let parts = if sampling == Sampling::Several { 10 } else { 5 };
    let pick = |user_rows: &[Triplet]| {
        let mut posts = user_rows.to_vec();
        posts.sort_by_key(|triplet| triplet.image);
        posts.dedup_by_key(|triplet| triplet.image);
        random.shuffle(&mut posts);
        posts.truncate(posts.len().div_ceil(parts).min(posts.len() - 1));
        posts.sort_by_key(|triplet| triplet.image);
        posts
    };
    HoldoutSample { targets: non_expert_rows(dataset).flat_map(pick).collect(), removed: RemovedRows::Posts }
}
