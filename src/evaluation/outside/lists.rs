//! Measures an outside model's lists for one split, unless they were clearly made for another split.

use std::collections::{BTreeMap, BTreeSet};

use super::files::WriteSplit;
use crate::collection::Dataset;
use crate::evaluation::split::SplitSpec;
use crate::evaluation::{Outcome, Task, measure};
use crate::files::{Names, RankedList, RankedLists, is_padding};
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::{Keyed, Store};
use crate::recommenders::Ranking;
use crate::splits::HeldOutQuery;
use crate::{Error, Result};

/// Lists that were made for other splits both miss queries and answer unknown ones. They are rejected if both
/// exceed this share.
const MAX_MISMATCH: f64 = 0.1;
const EXAMPLES: usize = 3;

const ADVICE: &str = "Export the splits again with this data, protocol and seed, and rank those.";

fn examples<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().take(EXAMPLES).map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}

/// Converts a list to a ranking. A repeated image keeps its first position, and `hidden` images are left out.
fn ranking(list: &RankedList, image_ids: &[Option<ImageId>], hidden: &[bool]) -> Ranking {
    let mut scores = vec![0.0; hidden.len()];
    let mut left_out = vec![true; hidden.len()];
    let mut score = 0.0;
    for (position, &image) in (0..).zip(&list.images) {
        score -= f64::from(u8::from(list.ties.binary_search(&position).is_err()));
        if let Some(index) =
            image_ids[image as usize].map(ImageId::index).filter(|&index| !hidden[index] && left_out[index])
        {
            (scores[index], left_out[index]) = (score, false);
        }
    }
    Ranking::new(scores, left_out, None)
}

/// Returns the unknown images that only pad the lists: placeholders such as -1, and any that a list repeats at its end.
fn padding(given: &RankedLists, is_unknown: &[bool]) -> BTreeSet<usize> {
    let repeated = given.lists.iter().filter_map(|list| match list.images[..] {
        [.., before, last] if before == last => Some(last as usize),
        _ => None,
    });
    let usual = (0..given.images.len()).filter(|&image| is_padding(&given.images[image]));
    usual.chain(repeated).filter(|&image| is_unknown[image]).collect()
}

pub fn score(
    store: &Store,
    dataset: &Keyed<Dataset>,
    spec: &SplitSpec,
    task: Task,
    given: &RankedLists,
) -> Result<Outcome> {
    let number = spec.repeat + 1;
    let refuse = |reason: String| Err(Error::Unusable(format!("{reason} {ADVICE}")));
    if let Some(id) = given.id.as_ref().filter(|_| number == 1) {
        let own = store.now(WriteSplit { dataset: dataset.clone(), spec: spec.clone() })?.id();
        if own != *id {
            return refuse(format!("Its lists were made for the splits {id}, and these are {own}."));
        }
    }
    let split = spec.split(store, dataset)?;
    let (reference, training) = (&spec.reference, &split.training);
    let lists: Vec<&RankedList> = given.lists.iter().filter(|list| list.split == number).collect();
    let users = Names::new(&reference.users).find_all(lists.iter().map(|list| list.user.as_str()));
    let tags = Names::new(&reference.tags).find_all(lists.iter().map(|list| list.tag.as_str()));
    let query_of = |index: usize| {
        let tag = &lists[index].tag;
        let tag =
            if tag.is_empty() { None } else { Some(reference.tag(tag).or(tags[index].map(TagId::new))?) };
        Some(((UserId::new(users[index]?), tag), lists[index]))
    };
    let by_query: BTreeMap<_, &RankedList> = (0..lists.len()).filter_map(query_of).collect();
    // A split asks each user once, so a list without a tag is not ambiguous.
    let list_of = |query: &HeldOutQuery| {
        [query.drawn.1, None].iter().find_map(|&tag| by_query.get(&(query.drawn.0, tag)).copied())
    };

    let missing: Vec<&HeldOutQuery> = split.lists().filter(|query| list_of(query).is_none()).collect();
    let answered = split.lists().count() - missing.len();
    let unmatched = lists.len() - answered;
    if answered == 0 || unmatched.min(missing.len()) as f64 > (MAX_MISMATCH * lists.len() as f64).max(1.0) {
        let total = lists.len();
        return refuse(format!(
            "Its lists were made for other splits: {unmatched} of the {total} for split {number} match none of its queries."
        ));
    }
    let found = Names::new(reference.images.iter().map(|image| &image.name))
        .find_all(given.images.iter().map(String::as_str));
    let names: Vec<Option<&String>> = (given.images.iter().zip(found))
        .map(|(name, found)| {
            reference
                .has_image_named(name)
                .then_some(name)
                .or(found.map(|index| &reference.images[index].name))
        })
        .collect();
    let is_unknown: Vec<bool> = names.iter().map(Option::is_none).collect();
    let padding = padding(given, &is_unknown);
    let entries = || {
        lists
            .iter()
            .flat_map(|list| &list.images)
            .map(|&image| image as usize)
            .filter(|image| !padding.contains(image))
    };
    let unknown: BTreeSet<&str> =
        entries().filter(|&image| is_unknown[image]).map(|image| given.images[image].as_str()).collect();
    if 2 * entries().filter(|&image| is_unknown[image]).count() > entries().count() {
        return refuse(format!(
            "Its lists were made for other data: most of their images are unknown, such as {}.",
            examples(unknown)
        ));
    }

    let mut caveats = given.warnings.clone();
    if !missing.is_empty() {
        let users = examples(missing.iter().map(|query| reference.users[query.drawn.0.index()].as_str()));
        caveats.push(format!(
            "In split {number}, {} of {} queries have no list and count as misses, such as those of {users}.",
            missing.len(),
            split.lists().count()
        ));
    }
    caveats.extend(
        (unmatched > 0)
            .then(|| format!("In split {number}, {unmatched} lists match no query and are ignored.")),
    );
    if !unknown.is_empty() {
        caveats.push(format!(
            "In split {number}, {} unknown images are ignored, such as {}.",
            unknown.len(),
            examples(unknown)
        ));
    }

    let image_ids: Vec<Option<ImageId>> = names.iter().map(|&name| training.image(name?)).collect();
    let ranked = |query: &HeldOutQuery| {
        // A user who is not in the training set has no images to leave out.
        let user = query.user.unwrap_or(UserId::new(training.users.len()));
        Ok(list_of(query)
            .map(|list| ranking(list, &image_ids, &training.hidden(user, query.tag, spec.scenario.hide))))
    };
    Ok(Outcome { caveats, ..measure(&split, reference, task, split.lists().map(ranked))? })
}
