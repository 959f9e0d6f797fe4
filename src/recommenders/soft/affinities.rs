//! The rows of the three affinities at the model's dials, and the constants that the dials multiply.
//!
//! The constants were chosen on validation rows of several data sets, which `docs/method.md` names.

use super::Soft;
use crate::ids::{ImageId, TagId, UserId};
use crate::linalg::add_scaled;
use crate::recommenders::Query;
use crate::recommenders::links::{dense_row, weighted_row_sum};

/// The share of their votes that an image's neighbours pass on to it.
pub(super) const IMAGE_SHARE: f64 = 0.05;
/// The weight of look-alikes, relative to the neighbours by users and tags. It is 1 if only untagged pictures are
/// ranked.
const LOOK_WEIGHT: f64 = 0.1;

/// The affinity of two different tags that are on exactly the same images.
const TAG_SHARE: f64 = 0.2;
const TAG_FLOOR: f64 = 2e-4;
/// What the floor gains if no two users tag the same image. One person's tags are incomplete, so it then says little
/// that an image lacks the query's tag.
const UNSHARED_TAG_FLOOR: f64 = 0.01;
/// In a query without a tag, the affinity to a tag that the user has never used.
const UNUSED_TAG: f64 = 0.1;

/// The sum of a user's affinities to their neighbours, above the floor.
const USER_SHARE: f64 = 4.0;
/// The sum of the floors of all users, times the number of images that the user who asks has tagged.
const USER_FLOOR: f64 = 200.0;
/// An untagged picture is known only by votes on other pictures, so everybody's votes must count for more.
const COLD_USER_FLOOR: f64 = 0.1;

/// In a user's taste, the weight of their images' neighbours, relative to the images themselves.
const NEARBY_WEIGHT: f64 = 1.7;
/// The boost is 1 plus this times the taste.
const BOOST: f64 = 45.0;
const COLD_BOOST: f64 = 5.0;

/// What a score needs to know about the user who asks.
pub struct UserRow {
    /// The user's affinity to each user.
    pub users: Vec<f64>,
    /// The factor by which the user's own images raise each image's score. It is at least 1.
    pub boosts: Vec<f64>,
}

impl Soft {
    fn look_weight(&self) -> f64 {
        if self.is_cold { 1.0 } else { LOOK_WEIGHT }
    }

    /// Takes vectors with a value for each image, and adds to each value `share` of its neighbours' values.
    pub(super) fn blur(&self, vectors: &mut [Vec<f64>], share: f64) {
        let share = share * self.dials.image_blur;
        let by_tagging = self.graph.tagged_alike.times_each(vectors);
        let by_look = self.look_alikes.times_each(vectors);
        for ((vector, by_tagging), by_look) in vectors.iter_mut().zip(by_tagging).zip(by_look) {
            add_scaled(vector, share, &by_tagging);
            add_scaled(vector, share * self.look_weight(), &by_look);
        }
    }

    /// Returns an image's affinity to every other in two parts: that from users and tags, and that from looks and
    /// classes.
    pub fn image_parts(&self, image: ImageId) -> [Vec<f64>; 2] {
        let share = IMAGE_SHARE * self.dials.image_blur;
        [(&self.graph.tagged_alike, share), (&*self.look_alikes, share * self.look_weight())]
            .map(|(matrix, share)| weighted_row_sum(matrix, [(image.index(), share)].into_iter()))
    }

    /// Returns the images to which an image has a positive affinity, itself included, with that affinity.
    pub fn image_row(&self, image: ImageId) -> impl Iterator<Item = (usize, f64)> {
        let [mut row, by_look] = self.image_parts(image);
        add_scaled(&mut row, 1.0, &by_look);
        row[image.index()] = 1.0;
        row.into_iter().enumerate().filter(|&(_, affinity)| affinity > 0.0)
    }

    /// The affinity of two tags that share no image.
    pub fn tag_floor(&self) -> f64 {
        self.dials.tag_blur * (TAG_FLOOR + UNSHARED_TAG_FLOOR * self.graph.unshared * self.graph.unshared)
    }

    /// Returns a tag's affinity to each tag.
    pub fn tag_row(&self, tag: TagId) -> Vec<f64> {
        let cosines = weighted_row_sum(&self.graph.image_tags, self.graph.tag_images.row(tag.index()));
        let (share, floor) = (self.dials.tag_blur * TAG_SHARE, self.tag_floor());
        let mut row: Vec<f64> = cosines.into_iter().map(|cosine| share * cosine * cosine + floor).collect();
        row[tag.index()] = 1.0;
        row
    }

    /// Returns a query's affinity to each tag. A query without a tag asks for all tags, and most for the user's own.
    pub(super) fn query_row(&self, (user, tag): Query) -> Vec<f64> {
        let own_tags = || dense_row(&self.graph.user_tags, user.index()).into_iter();
        tag.map_or_else(|| own_tags().map(|share| share + UNUSED_TAG).collect(), |tag| self.tag_row(tag))
    }

    fn image_count(&self, user: UserId) -> f64 {
        self.graph.user_images.row(user.index()).len() as f64
    }

    /// A user's affinity to those with whom they have nothing in common. It is higher if they have few images, so
    /// a newcomer's list leans on everybody's votes.
    pub fn user_floor(&self, user: UserId) -> f64 {
        let floor = USER_FLOOR / self.image_count(user) / self.graph.user_images.height() as f64;
        self.dials.user_blur * if self.is_cold { COLD_USER_FLOOR } else { floor.min(1.0) }
    }

    pub fn user_row(&self, user: UserId) -> UserRow {
        self.user_rows(&[user]).remove(0)
    }

    /// Both the similar users and the boost come from the user's taste, which is their images blurred over those
    /// images' neighbours.
    pub(super) fn user_rows(&self, users: &[UserId]) -> Vec<UserRow> {
        let user_images = &self.graph.user_images;
        let mut tastes: Vec<Vec<f64>> =
            users.iter().map(|user| dense_row(user_images, user.index())).collect();
        self.blur(&mut tastes, NEARBY_WEIGHT);
        let boost = match (self.dials.soft_boost, self.is_cold) {
            (false, _) => 0.0,
            (true, false) => BOOST,
            (true, true) => COLD_BOOST,
        };
        let row = |((&user, mut users), taste): ((&UserId, Vec<f64>), &Vec<f64>)| {
            users[user.index()] = 0.0;
            let total: f64 = users.iter().sum();
            let share = if total > 0.0 { self.dials.user_blur * USER_SHARE / total } else { 0.0 };
            let floor = self.user_floor(user);
            users.iter_mut().for_each(|similarity| *similarity = share * *similarity + floor);
            users[user.index()] = 1.0;
            // The user's row has unit length. This gives each of their images a value of about 1.
            let boost = boost * self.image_count(user).sqrt();
            UserRow { users, boosts: taste.iter().map(|taste| 1.0 + boost * taste).collect() }
        };
        users.iter().zip(user_images.times_each(&tastes)).zip(&tastes).map(row).collect()
    }
}
