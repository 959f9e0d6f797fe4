//! The signals for a query without a tag. Each is a simple recommender that scores every image for a user.

use serde::{Deserialize, Serialize};

use super::visual_index::VisualIndex;
use crate::Result;
use crate::collection::Dataset;
use crate::ids::UserId;
use crate::linalg::Sparse;
use crate::parameters::{Parameters, Part};
use crate::pipeline::Keyed;
use crate::recommenders::ease::Ease;
use crate::recommenders::fitting::Method;
use crate::recommenders::folkrank::FolkRank;
use crate::recommenders::fusion::Fusion;
use crate::recommenders::links::{binarised, dense_row, scale_by_max, weighted_row_sum};
use crate::recommenders::{Query, Recommender, Soft};

/// Each signal's score for every image.
pub struct Signals {
    pub ease: Vec<f64>,
    pub soft: Vec<f64>,
    pub folkrank: Vec<f64>,
    /// The score of tag-aware fusion, and its user-based and item-based parts.
    pub fusion: Vec<f64>,
    pub similar_users: Vec<f64>,
    pub similar_images: Vec<f64>,
    /// The images of the users whose tag profiles are like this user's.
    pub similar_taggers: Vec<f64>,
    /// The match of an image's tag profile with the user's own tags, and with the profiles of the user's images.
    pub own_profile: Vec<f64>,
    pub images_profile: Vec<f64>,
    /// Random walks from the user's images to their tags, users or lists, and from there to other images. A list is
    /// the set of images that one user gave one tag.
    pub tag_walk: Vec<f64>,
    pub user_walk: Vec<f64>,
    pub list_walk: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct SignalStore {
    pub ease: Ease,
    soft: Option<Soft>,
    folkrank: FolkRank<false>,
    fusion: Fusion,
    pub visual: VisualIndex,
    pub without: Part,
    /// The number of users of each image.
    pub popularity: Vec<f64>,
    user_images: Sparse,
    user_profiles: Sparse,
    /// The two steps, from images and back to images, of the tag profiles and of each walk.
    by_profile: [Sparse; 2],
    by_tag: [Sparse; 2],
    by_user: [Sparse; 2],
    by_list: [Sparse; 2],
}

/// Returns the transition probabilities from the columns of `counts` to its rows, and back.
fn transitions(counts: &Sparse) -> [Sparse; 2] {
    [&counts.transposed(), counts].map(|counts| {
        let sums = counts.row_sums();
        counts.mapped(|row, _, count| count / sums[row])
    })
}

impl SignalStore {
    pub fn new(dataset: &Keyed<Dataset>, ease: Ease, soft: Option<Soft>, without: Part) -> Result<Self> {
        let (links, defaults) = (&ease.links, Parameters::default());
        let (user_images, popularity) = (binarised(&links.user_images), links.popularity());
        let (profiles, lists) = (links.image_profiles(), dataset.tensor().cells().unit_rows());
        let in_lists = lists.transposed().mapped(|image, _, value| value / popularity[image].sqrt());
        Ok(Self {
            folkrank: FolkRank::fit(dataset, &(defaults.folkrank.folkrank_spread, 0.0))?,
            fusion: Fusion::fit(dataset, &(defaults.fusion, None))?,
            visual: VisualIndex::new(dataset, without),
            user_profiles: links.user_profiles(),
            by_profile: [profiles.clone(), profiles.transposed()],
            by_tag: transitions(&links.tag_images),
            by_user: transitions(&user_images),
            by_list: [in_lists, lists],
            user_images,
            popularity,
            ease,
            soft,
            without,
        })
    }

    /// Returns the number of distinct tags on an image.
    pub fn tag_count(&self, image: usize) -> usize {
        self.by_tag[0].row(image).len()
    }

    /// Returns each user's signals. They are 0 for the user's own images, and are scaled to a maximum of 1.
    pub fn signals(&self, users: &[UserId]) -> Vec<Signals> {
        let queries: Vec<Query> = users.iter().map(|&user| (user, None)).collect();
        let sets: Vec<&[u32]> = users.iter().map(|user| self.user_images.row_parts(user.index()).0).collect();
        let zeros = || vec![vec![0.0; self.popularity.len()]; users.len()];
        let soft = self.soft.as_ref().map_or_else(zeros, |soft| soft.batch_scores(&queries));
        let batched =
            self.ease.items.scores(&sets).into_iter().zip(soft).zip(self.folkrank.batch_scores(&queries));
        let of_user =
            |(&user, ((ease, soft), folkrank)): (&UserId, _)| self.of_user(user, [ease, soft, folkrank]);
        users.iter().zip(batched).map(of_user).collect()
    }

    fn of_user(&self, user: UserId, [ease, soft, folkrank]: [Vec<f64>; 3]) -> Signals {
        let own = self.user_images.row(user.index());
        let walk = |[out, back]: &[Sparse; 2]| back.transposed_times(&weighted_row_sum(out, own.clone()));
        let profile = dense_row(&self.user_profiles, user.index());
        let mut taggers = self.user_profiles.times(&profile);
        taggers.iter_mut().for_each(|cosine| *cosine = *cosine * *cosine * *cosine);
        let [similar_users, similar_images] = self.fusion.votes(user);
        let scaled = |mut scores: Vec<f64>, parts: &[Part]| {
            own.clone().for_each(|(image, _)| scores[image] = 0.0);
            if parts.contains(&self.without) {
                scores.fill(0.0);
            }
            scale_by_max(&mut scores);
            scores
        };
        Signals {
            ease: scaled(ease, &[Part::ItemItem]),
            soft: scaled(soft, &[]),
            folkrank: scaled(folkrank, &[]),
            fusion: scaled(self.fusion.scores(user, None), &[Part::ItemItem, Part::UserUser]),
            similar_users: scaled(similar_users, &[Part::UserUser]),
            similar_images: scaled(similar_images, &[Part::ItemItem]),
            similar_taggers: scaled(
                self.user_images.transposed_times(&taggers),
                &[Part::UserUser, Part::OwnTags],
            ),
            own_profile: scaled(self.by_profile[1].transposed_times(&profile), &[Part::OwnTags]),
            images_profile: scaled(walk(&self.by_profile), &[Part::ItemItem]),
            tag_walk: scaled(walk(&self.by_tag), &[Part::ItemItem]),
            user_walk: scaled(walk(&self.by_user), &[Part::UserUser]),
            list_walk: scaled(walk(&self.by_list), &[Part::UserUser]),
        }
    }
}
