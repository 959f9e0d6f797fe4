//! Tso-Sutter, Marinho and Schmidt-Thieme's fusion of two tag-aware filters.
//!
//! The 0/1 user × image matrix is extended twice. With tags as extra images, it gives each user's
//! nearest users, who vote for their images. With tags as extra users, it gives each image's nearest
//! images, which the user's own images vote for. The two tallies are mixed.

use serde::{Deserialize, Serialize};

use super::configuration::TOPIC_GROUPS;
use super::fitting::Method;
use super::links::{Links, mixed_rows, narrowed, ones};
use super::{Recommender, top};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{TagId, UserId};
use crate::linalg::{Sparse, add_scaled};
use crate::parameters::{FusionParameters, Labels, Parameters};
use crate::pipeline::{Keyed, Pipeline};
use crate::splits::Scenario;
use crate::topics::Topics;

/// Users × images collaborative filtering, twice. With k nearest users and k nearest images, both found with
/// tags as extra evidence, an image scores λ × the neighbours' votes + (1 − λ) × the own images' votes.
#[derive(Serialize, Deserialize)]
pub struct Fusion {
    user_images: Sparse,
    tag_images: Sparse,
    near_users: Sparse,
    near_images: Sparse,
    mix: f64,
}

/// For each row, its cosine with the `count` other rows nearest it.
fn nearest(rows: &Sparse, count: usize) -> Sparse {
    let units = rows.unit_rows();
    let by_column = units.transposed();
    let mut near = Sparse::with_capacity(rows.height(), 0);
    for row in 0..rows.height() {
        let mut cosines = mixed_rows(&by_column, units.row(row));
        cosines[row] = 0.0;
        let unrelated: Vec<bool> = cosines.iter().map(|&cosine| cosine == 0.0).collect();
        let mut best = top(&cosines, &unrelated, count);
        best.sort_unstable();
        near.push_row(best.into_iter().map(|other| (other, cosines[other])));
    }
    near
}

impl Recommender for Fusion {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let by_users = mixed_rows(&self.user_images, self.near_users.row(user.index()));
        let by_images = mixed_rows(&self.near_images, self.user_images.row(user.index()));
        let mut scores = vec![0.0; by_users.len()];
        for (tally, share) in [(by_users, self.mix), (by_images, 1.0 - self.mix)] {
            let total: f64 = tally.iter().sum();
            add_scaled(&mut scores, if total > 0.0 { share / total } else { 0.0 }, &tally);
        }
        narrowed(scores, &self.tag_images, tag)
    }
}

impl Method for Fusion {
    type Inputs = (FusionParameters, Option<Keyed<Topics>>);

    fn groups(parameters: &Parameters) -> &'static [&'static str] {
        if parameters.fusion.fusion_labels == Labels::Topics { TOPIC_GROUPS } else { &[] }
    }

    fn inputs(pipeline: &Pipeline, _: Scenario) -> Result<Self::Inputs> {
        let parameters = pipeline.parameters.fusion;
        Ok((parameters, (parameters.fusion_labels == Labels::Topics).then(|| pipeline.topics()).transpose()?))
    }

    fn fit(dataset: &Keyed<Dataset>, (parameters, topics): &Self::Inputs) -> Result<Self> {
        let links = Links::new(&dataset.tensor());
        let labelled = |by_tag: &Sparse| {
            let Some(topics) = topics else { return ones(by_tag) };
            let entries =
                by_tag.entries().map(|(row, tag, count)| (row, topics.of(TagId::new(tag)).index(), count));
            ones(&Sparse::from_entries(by_tag.height(), topics.count(), entries))
        };
        let user_images = ones(&links.user_images);
        let users = user_images.hstack(&labelled(&links.user_tags));
        let images = user_images.transposed().hstack(&labelled(&links.tag_images.transposed()));
        Ok(Self {
            near_users: nearest(&users, parameters.fusion_neighbours),
            near_images: nearest(&images, parameters.fusion_neighbours),
            user_images,
            tag_images: links.tag_images,
            mix: parameters.fusion_mix,
        })
    }
}
