//! Three baselines that only count. Each orders by its own count, and breaks ties by the one before it.

use serde::{Deserialize, Serialize};

use super::Recommender;
use super::fitting::Method;
use super::links::{Links, dense_row};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;

pub type Popular = Counting<false, false>;
pub type TagPopular = Counting<true, false>;
pub type OwnFirst = Counting<true, true>;

/// `ASKED` heeds the query's tag, or its picture when suggesting tags. `OWN` puts the user's own first.
#[derive(Serialize, Deserialize)]
pub struct Counting<const ASKED: bool, const OWN: bool> {
    links: Links,
    image_users: Vec<f64>,
    tag_uses: Vec<f64>,
}

/// Orders by `counts`, which are whole, and then by `ties`.
fn ahead_of(ties: &[f64], counts: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let bound = ties.iter().copied().fold(0.0, f64::max) + 1.0;
    counts.into_iter().zip(ties).map(|(count, tie)| count + tie / bound).collect()
}

/// Lifts the places given above all others, and keeps the order on both sides.
fn lift(scores: &mut [f64], places: &[u32]) {
    let step = scores.iter().copied().fold(0.0, f64::max).floor() + 1.0;
    for &place in places.iter() {
        scores[place as usize] += step;
    }
}

impl<const ASKED: bool, const OWN: bool> Recommender for Counting<ASKED, OWN> {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let mut scores = match tag.filter(|_| ASKED) {
            Some(tag) => ahead_of(&self.image_users, dense_row(&self.links.tag_images, tag.index())),
            None => self.image_users.clone(),
        };
        if OWN {
            lift(&mut scores, self.links.user_images.row_parts(user.index()).0);
        }
        scores
    }

    fn tag_scores(&self, user: Option<UserId>, image: ImageId) -> Option<Vec<f64>> {
        let on_image = (0..self.tag_uses.len()).map(|tag| self.links.tag_images.get(tag, image.index()));
        let mut scores = if ASKED { ahead_of(&self.tag_uses, on_image) } else { self.tag_uses.clone() };
        if let Some(user) = user.filter(|_| OWN) {
            lift(&mut scores, self.links.user_tags.row_parts(user.index()).0);
        }
        Some(scores)
    }
}

impl<const ASKED: bool, const OWN: bool> Method for Counting<ASKED, OWN> {
    type Inputs = ();

    fn inputs(_: &Pipeline, _: Scenario) -> Result<()> {
        Ok(())
    }

    fn fit(dataset: &Keyed<Dataset>, (): &()) -> Result<Self> {
        let links = Links::new(&dataset.tensor());
        Ok(Self { image_users: links.popularity(), tag_uses: links.tag_images.row_sums(), links })
    }
}
