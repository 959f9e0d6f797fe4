//! Samples the cold-start and temporal holdouts: whole images, most rows of some users, or the latest rows.

use std::collections::BTreeMap;

use super::holdout::{HoldoutSample, MAX_PER_USER, RemovedRows, Sampling, non_expert_rows, round_robin};
use crate::collection::{Dataset, Triplet};
use crate::ids::ImageId;
use crate::random::Random;

/// The maximum number of queries in a validation fold. A fold covers few images or users, so more folds are more
/// informative than more queries.
const MAX_PER_FOLD: usize = 1000;

/// Returns a fifth of `count`, rounded to the nearest integer and at least 1.
pub fn fifth_of(count: usize) -> usize {
    ((count + 2) / 5).max(1)
}

fn sample_fifth<T>(mut all: Vec<T>, random: &mut Random) -> Vec<T> {
    random.shuffle(&mut all);
    all.truncate(fifth_of(all.len()));
    all
}

/// Samples the targets from each user's eligible rows.
fn sample_targets(
    mut candidates: Vec<Vec<Triplet>>,
    sampling: Sampling,
    random: &mut Random,
) -> Vec<Triplet> {
    let (per_user, limit) = match sampling {
        Sampling::LeaveOneOut => (1, usize::MAX),
        Sampling::Several => (MAX_PER_USER, MAX_PER_FOLD),
    };
    for user_rows in &mut candidates {
        random.shuffle(user_rows);
        user_rows.truncate(per_user);
    }
    round_robin(candidates, limit, random)
}

pub fn images(dataset: &Dataset, sampling: Sampling, random: &mut Random) -> HoldoutSample {
    let has_rows = dataset.has_rows();
    // Training data can contain untagged pictures, and holding those out would give a fold no queries.
    let is_eligible = |image: &ImageId| sampling == Sampling::LeaveOneOut || has_rows[image.index()];
    let mut cold = sample_fifth(
        dataset.descriptors().described().map(|pair| pair.0).filter(is_eligible).collect(),
        random,
    );
    cold.sort_unstable();
    let is_held_out = |triplet: &Triplet| cold.binary_search(&triplet.image).is_ok();
    let mut tag_remains = vec![false; dataset.tags.len()];
    for triplet in dataset.triplets.iter().filter(|triplet| !is_held_out(triplet)) {
        tag_remains[triplet.tag.index()] = true;
    }
    let candidates =
        non_expert_rows(dataset).filter(|user_rows| !user_rows.iter().all(is_held_out)).map(|user_rows| {
            user_rows
                .iter()
                .copied()
                .filter(|triplet| is_held_out(triplet) && tag_remains[triplet.tag.index()])
                .collect()
        });
    HoldoutSample {
        targets: sample_targets(candidates.collect(), sampling, random),
        removed: RemovedRows::Images(cold),
    }
}

pub fn users(dataset: &Dataset, given: usize, sampling: Sampling, random: &mut Random) -> HoldoutSample {
    let with_images = non_expert_rows(dataset).map(|user_rows| {
        let mut images: Vec<ImageId> = user_rows.iter().map(|triplet| triplet.image).collect();
        images.sort_unstable();
        images.dedup();
        (user_rows, images)
    });
    let mut kept = BTreeMap::new();
    let mut candidates = Vec::new();
    for (user_rows, mut images) in
        sample_fifth(with_images.filter(|(_, images)| images.len() > given).collect(), random)
    {
        random.shuffle(&mut images);
        images.truncate(given);
        candidates
            .push(user_rows.iter().copied().filter(|triplet| !images.contains(&triplet.image)).collect());
        kept.insert(user_rows[0].user, images);
    }
    HoldoutSample { targets: sample_targets(candidates, sampling, random), removed: RemovedRows::Users(kept) }
}

/// Returns the 80th percentile of the times, among the rows that have one.
pub(super) fn time_cutoff(dataset: &Dataset) -> i64 {
    let mut times: Vec<i64> = dataset.triplets.iter().filter_map(|triplet| triplet.time).collect();
    times.sort_unstable();
    times.get((4 * times.len()).div_ceil(5).saturating_sub(1)).copied().unwrap_or(i64::MAX)
}

/// Holds out the latest rows, and targets each user's first new image. Rows without a time are excluded. Randomness
/// only breaks ties between a user's rows with the same time.
pub fn later(dataset: &Dataset, sampling: Sampling, random: &mut Random) -> HoldoutSample {
    let cutoff = time_cutoff(dataset);
    let first_new = |user_rows: &[Triplet]| {
        let (mut late, early): (Vec<Triplet>, Vec<Triplet>) =
            user_rows.iter().filter(|row| row.time.is_some()).partition(|row| row.time > Some(cutoff));
        let mut known: Vec<ImageId> = early.iter().map(|row| row.image).collect();
        known.sort_unstable();
        late.retain(|row| !known.is_empty() && known.binary_search(&row.image).is_err());
        let first = late.iter().map(|row| row.time).min();
        late.retain(|row| Some(row.time) == first);
        late
    };
    HoldoutSample {
        targets: sample_targets(non_expert_rows(dataset).map(first_new).collect(), sampling, random),
        removed: RemovedRows::After(cutoff),
    }
}
