//! Three baselines that rank by counts. Each one breaks its ties with the ranking of the one before it.
//!
//! - [`Popular`] ranks images by the number of users who tagged them.
//! - [`TagPopular`] ranks images by the count of the query's tag.
//! - [`OwnFirst`] puts the images that the user has tagged before all others.

use serde::{Deserialize, Serialize};

use super::breakdown::{Breakdown, ScorePart, Source, tag_count_part, users_phrase};
use super::fitting::Method;
use super::links::{Links, dense_row};
use super::{Query, Recommender};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;

pub type Popular = Counting<false, false>;
pub type TagPopular = Counting<true, false>;
pub type OwnFirst = Counting<true, true>;

/// With `USES_QUERY`, the counts are those of the query's tag, or of its image when suggesting tags.
/// With `OWN_FIRST`, the user's own images or tags come first.
#[derive(Serialize, Deserialize)]
pub struct Counting<const USES_QUERY: bool, const OWN_FIRST: bool> {
    links: Links,
    image_users: Vec<f64>,
    tag_uses: Vec<f64>,
}

/// Returns an integer that is larger than every value.
fn upper_bound(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max).floor() + 1.0
}

/// Returns scores that order by the integer `counts`, and then by `tie_breakers`.
fn break_ties(tie_breakers: &[f64], counts: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let bound = upper_bound(tie_breakers);
    counts.into_iter().zip(tie_breakers).map(|(count, tie_breaker)| count + tie_breaker / bound).collect()
}

/// Raises the scores at `indices` above all others, and preserves the order within both groups.
fn move_to_top(scores: &mut [f64], indices: &[u32]) {
    let offset = upper_bound(scores);
    for &index in indices.iter() {
        scores[index as usize] += offset;
    }
}

impl<const USES_QUERY: bool, const OWN_FIRST: bool> Counting<USES_QUERY, OWN_FIRST> {
    /// Returns the scores before the user's own images are moved to the top.
    fn counts(&self, tag: Option<TagId>) -> Vec<f64> {
        match tag.filter(|_| USES_QUERY) {
            Some(tag) => break_ties(&self.image_users, dense_row(&self.links.tag_images, tag.index())),
            None => self.image_users.clone(),
        }
    }
}

impl<const USES_QUERY: bool, const OWN_FIRST: bool> Recommender for Counting<USES_QUERY, OWN_FIRST> {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let mut scores = self.counts(tag);
        if OWN_FIRST {
            move_to_top(&mut scores, self.links.user_images.row_parts(user.index()).0);
        }
        scores
    }

    fn explain(&self, data: &Dataset, (user, tag): Query, image: ImageId) -> Breakdown {
        let taggers =
            (0..data.users.len()).map(|other| (other, self.links.user_images.get(other, image.index())));
        let count = self.image_users[image.index()];
        let title = format!("{} tagged it", users_phrase(count as usize));
        let popularity = ScorePart::new("popularity", title, count).with_sources(Source::user, taggers);
        let mut breakdown = match tag.filter(|_| USES_QUERY) {
            None => {
                Breakdown::new("The score is the number of users who gave the picture any tag.", [popularity])
            }
            Some(tag) => {
                let name =
                    format!("Tie-breaker: {} gave it any tag", users_phrase(count as usize).to_lowercase());
                let value = count / upper_bound(&self.image_users);
                Breakdown::new(
                    "The score is the number of users who gave the picture this tag. A fraction for popularity breaks ties.",
                    [tag_count_part(data, tag, image), ScorePart { name, value, ..popularity }],
                )
            }
        };
        if OWN_FIRST && self.links.user_images.get(user.index(), image.index()) > 0.0 {
            let title = format!("{} has already tagged it, so it goes first", data.users[user.index()]);
            breakdown.parts.push(ScorePart::new("own", title, upper_bound(&self.counts(tag))));
        }
        breakdown
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let on_image = (0..self.tag_uses.len()).map(|tag| self.links.tag_images.get(tag, image.index()));
        let mut scores =
            if USES_QUERY { break_ties(&self.tag_uses, on_image) } else { self.tag_uses.clone() };
        if let Some(user) = user.filter(|_| OWN_FIRST) {
            move_to_top(&mut scores, self.links.user_tags.row_parts(user.index()).0);
        }
        Some(scores)
    }
}

impl<const USES_QUERY: bool, const OWN_FIRST: bool> Method for Counting<USES_QUERY, OWN_FIRST> {
    type Inputs = ();

    fn inputs(_: &Pipeline, _: Scenario) -> Result<()> {
        Ok(())
    }

    fn fit(dataset: &Keyed<Dataset>, (): &()) -> Result<Self> {
        let links = Links::new(&dataset.tensor());
        Ok(Self { image_users: links.popularity(), tag_uses: links.tag_images.row_sums(), links })
    }
}
