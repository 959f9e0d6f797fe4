//! Samples the cold-start and temporal holdouts: whole images, most rows of some users, or the latest rows.

use std::collections::BTreeMap;

use super::drawn::{Drawn, Hidden, MOST_PER_USER, Sampling, askers, in_turns};
use crate::collection::{Dataset, Triplet};
use crate::ids::ImageId;
use crate::random::Random;

/// The maximum number of queries in a validation fold. A fold covers few images or users, so more folds are more
/// informative than more queries.
const MOST_IN_FOLD: usize = 1000;

pub fn fifth_of(count: usize) -> usize {
    ((count + 2) / 5).max(1)
}

fn a_fifth<T>(mut all: Vec<T>, random: &mut Random) -> Vec<T> {
    random.shuffle(&mut all);
    all.truncate(fifth_of(all.len()));
    all
}

/// Samples the targets from each user's eligible rows.
fn ask(mut choices: Vec<Vec<Triplet>>, sampling: Sampling, random: &mut Random) -> Vec<Triplet> {
    let (each, most) = match sampling {
        Sampling::LeaveOneOut => (1, usize::MAX),
        Sampling::Several => (MOST_PER_USER, MOST_IN_FOLD),
    };
    for own in &mut choices {
        random.shuffle(own);
        own.truncate(each);
    }
    in_turns(choices, most, random)
}

pub fn images(dataset: &Dataset, sampling: Sampling, random: &mut Random) -> Drawn {
    let has_rows = dataset.has_rows();
    // Training data can contain untagged pictures, and holding those out would give a fold no queries.
    let may_go = |image: &ImageId| sampling == Sampling::LeaveOneOut || has_rows[image.index()];
    let mut cold =
        a_fifth(dataset.descriptors().described().map(|pair| pair.0).filter(may_go).collect(), random);
    cold.sort_unstable();
    let is_hidden = |triplet: &Triplet| cold.binary_search(&triplet.image).is_ok();
    let mut tag_remains = vec![false; dataset.tags.len()];
    for triplet in dataset.triplets.iter().filter(|triplet| !is_hidden(triplet)) {
        tag_remains[triplet.tag.index()] = true;
    }
    let choices = askers(dataset).filter(|own| !own.iter().all(is_hidden)).map(|own| {
        own.iter().copied().filter(|triplet| is_hidden(triplet) && tag_remains[triplet.tag.index()]).collect()
    });
    Drawn { asked: ask(choices.collect(), sampling, random), hidden: Hidden::Images(cold) }
}

pub fn users(dataset: &Dataset, given: usize, sampling: Sampling, random: &mut Random) -> Drawn {
    let with_images = askers(dataset).map(|own| {
        let mut images: Vec<ImageId> = own.iter().map(|triplet| triplet.image).collect();
        images.sort_unstable();
        images.dedup();
        (own, images)
    });
    let mut kept = BTreeMap::new();
    let mut choices = Vec::new();
    for (own, mut images) in a_fifth(with_images.filter(|(_, images)| images.len() > given).collect(), random)
    {
        random.shuffle(&mut images);
        images.truncate(given);
        choices.push(own.iter().copied().filter(|triplet| !images.contains(&triplet.image)).collect());
        kept.insert(own[0].user, images);
    }
    Drawn { asked: ask(choices, sampling, random), hidden: Hidden::Users(kept) }
}

/// Returns the 80th percentile of the times, among the rows that have one.
pub(super) fn cut_in_time(dataset: &Dataset) -> i64 {
    let mut times: Vec<i64> = dataset.triplets.iter().filter_map(|triplet| triplet.time).collect();
    times.sort_unstable();
    times.get((4 * times.len()).div_ceil(5).saturating_sub(1)).copied().unwrap_or(i64::MAX)
}

/// Holds out the latest rows, and targets each user's first new image. Rows without a time are excluded. Randomness
/// only breaks ties between a user's rows with the same time.
pub fn later(dataset: &Dataset, sampling: Sampling, random: &mut Random) -> Drawn {
    let cut = cut_in_time(dataset);
    let first_new = |own: &[Triplet]| {
        let (mut late, early): (Vec<Triplet>, Vec<Triplet>) =
            own.iter().filter(|row| row.time.is_some()).partition(|row| row.time > Some(cut));
        let mut known: Vec<ImageId> = early.iter().map(|row| row.image).collect();
        known.sort_unstable();
        late.retain(|row| !known.is_empty() && known.binary_search(&row.image).is_err());
        let first = late.iter().map(|row| row.time).min();
        late.retain(|row| Some(row.time) == first);
        late
    };
    Drawn {
        asked: ask(askers(dataset).map(first_new).collect(), sampling, random),
        hidden: Hidden::After(cut),
    }
}
