//! Groups the votes of the tensor's entries for one score of a published model.

use super::Query;
use super::breakdown::{Breakdown, ScorePart, Source, significant};
use crate::collection::Dataset;
use crate::hosvd::Contribution;
use crate::ids::ImageId;
use crate::linalg::Sparse;
use crate::pipeline::Tfc;

/// The indices of the four groups.
const OWN: usize = 0;
const COPIED_HERE: usize = 1;
const COPIED_ELSEWHERE: usize = 2;
const OTHERS: usize = 3;

/// The votes of the user's own tags, of step 1's copies of them on this image and on other images, and of other users.
struct VoteGroups {
    /// Each group's part of the score.
    values: [f64; 4],
    /// Each group's part of the score before step 3.
    before: [f64; 4],
    /// Each group's votes, summed by the image of their entry, or for other users by the user.
    by_source: [Vec<f64>; 4],
    /// The images that the user gave a tag of the query's topic.
    tagged: Vec<usize>,
}

impl VoteGroups {
    fn new(tfc: &Tfc, data: &Dataset, (user, tag): Query, image: ImageId) -> Self {
        let (model, topic) = (tfc.reconstruction(), tag.map(|tag| tfc.topics.of(tag)));
        let is_query_topic = |other: usize| topic.is_none_or(|topic| topic.index() == other);
        let rows = data.triplets_of(user).iter();
        let mut given = Vec::from_iter(rows.map(|row| [tfc.topics.of(row.tag).index(), row.image.index()]));
        given.sort_unstable();
        let mut by_source = [(); 4].map(|()| vec![0.0; data.images.len().max(data.users.len())]);
        let mut before = [0.0; 4];
        for Contribution { indices: [voter, entry_topic, entry_image], weight, value, .. } in
            model.contributions(user, topic, image)
        {
            let group = match voter == user.index() {
                true if given.binary_search(&[entry_topic, entry_image]).is_ok() => OWN,
                true if entry_image == image.index() => COPIED_HERE,
                true => COPIED_ELSEWHERE,
                false => OTHERS,
            };
            by_source[group][if group == OTHERS { voter } else { entry_image }] += value;
            if group != OTHERS && entry_image == image.index() && is_query_topic(entry_topic) {
                before[group] += weight;
            }
        }
        let values = by_source.each_ref().map(|votes| model.denoised(votes.iter().sum()));
        by_source.iter_mut().flatten().for_each(|vote| *vote = model.denoised(*vote));
        let mut tagged =
            Vec::from_iter(given.iter().filter(|cell| is_query_topic(cell[0])).map(|cell| cell[1]));
        tagged.sort_unstable();
        tagged.dedup();
        Self { values, before, by_source, tagged }
    }
}

/// Explains a published model's score. With step 1's `links`, the sources of copied tags are the pictures that they
/// were copied from.
///
/// A group that had weight before step 3 becomes two parts: that weight, and what step 3 does to it.
pub fn breakdown(
    tfc: &Tfc,
    links: Option<&Sparse>,
    data: &Dataset,
    query: Query,
    image: ImageId,
) -> Breakdown {
    let VoteGroups { values, before, by_source, tagged } = VoteGroups::new(tfc, data, query, image);
    let user = &data.users[query.0.index()];
    let titles = [
        ("own", format!("{user}’s own tags, on any picture")),
        ("copied-here", format!("{user}’s tags, copied here from look-alikes")),
        ("copied-elsewhere", format!("{user}’s tags, copied to other pictures")),
        ("others", "Tags by similar users".into()),
    ];
    let mut parts = Vec::new();
    for (group, (kind, title)) in titles.into_iter().enumerate() {
        let (value, before) = (values[group], before[group]);
        let weights: Vec<(usize, f64)> = match links.filter(|_| group == COPIED_HERE) {
            Some(links) => tagged.iter().map(|&source| (source, links.get(source, image.index()))).collect(),
            None => by_source[group].iter().map(|vote| vote * value.signum()).enumerate().collect(),
        };
        let is_changed = before != 0.0 && (value - before).abs() > 1e-9 * before;
        let part = ScorePart::new(kind, title, if is_changed { before } else { value });
        let source = if group == OTHERS { Source::user } else { Source::image };
        parts.extend((part.value != 0.0).then(|| part.with_sources(source, weights)));
        if is_changed {
            let title =
                if value < before { "Step 3 shares part of that out" } else { "Step 3 strengthens that" };
            parts.push(ScorePart::new("change", title, value - before));
        }
    }
    let summary = match before.iter().sum() {
        0.0 => "The tensor’s cell for this user, topic and picture was empty, so its whole score comes from step 3, which \
                borrows from similar users, topics and pictures.".into(),
        stored => format!(
            "The tensor’s cell for this user, topic and picture held {}. Step 3 then shares weight among similar users, \
             topics and pictures.",
            significant(stored)
        ),
    };
    Breakdown::new(summary, parts)
}
