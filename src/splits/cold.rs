//! Draws that hold out whole images, most of some users, or all that came late.

use std::collections::BTreeMap;

use super::drawn::{Drawn, Hidden, MOST_PER_USER, Sampling, askers, in_turns};
use crate::collection::{Dataset, Triplet};
use crate::ids::ImageId;
use crate::random::Random;

/// The questions of one fold are about few images or users, so more folds teach more than more questions.
const MOST_IN_FOLD: usize = 1000;

pub fn fifth_of(count: usize) -> usize {
    ((count + 2) / 5).max(1)
}

fn a_fifth<T>(mut all: Vec<T>, random: &mut Random) -> Vec<T> {
    random.shuffle(&mut all);
    all.truncate(fifth_of(all.len()));
    all
}

/// From each user's rows that could be asked about.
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
    // Training data has untagged pictures of its own, which would give a fold no question.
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

/// Returns the time up to which four fifths of the rows that have a time were made.
pub(super) fn cut_in_time(dataset: &Dataset) -> i64 {
    let mut times: Vec<i64> = dataset.triplets.iter().filter_map(|triplet| triplet.time).collect();
    times.sort_unstable();
    times.get((4 * times.len()).div_ceil(5).saturating_sub(1)).copied().unwrap_or(i64::MAX)
}

/// Rows without a time take no part. Chance only decides between a user's rows of one moment.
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
