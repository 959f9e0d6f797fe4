//! The TFC paper's model as a recommender.
//!
//! The three steps produce Â, a low-rank reconstruction of the user × topic × image tensor. An image's score
//! is Â[user, the tag's topic, image], or the sum over all topics for a query without a tag.

use std::sync::Arc;

use super::configuration::STEP_GROUPS;
use super::suggestion::Published;
use super::{Breakdown, Family, Model, Query, Recommender, vote_groups};
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::Tfc;

/// The note that the page, the command line and exports show when [`Tfc::is_approximate`] is true.
pub const APPROXIMATE: &str = "Step 3 is approximate at this size.";

impl Recommender for Tfc {
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        self.reconstruction().image_scores(user, tag.map(|tag| self.topics.of(tag)))
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        let fibres: Vec<_> =
            queries.iter().map(|&(user, tag)| (user, tag.map(|tag| self.topics.of(tag)))).collect();
        self.reconstruction().fibres(&fibres).columns().map(<[f64]>::to_vec).collect()
    }

    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        vote_groups::breakdown(self, None, data, query, image)
    }

    fn as_tfc(&self) -> Option<&Tfc> {
        Some(self)
    }

    fn notes(&self) -> Vec<String> {
        let overlap = self.estimated_overlap();
        let accuracy = || {
            format!(
                "{APPROXIMATE} Its lists share an estimated {overlap:.1} of their top 10 with the exact model's."
            )
        };
        self.is_approximate().then(accuracy).into_iter().chain(self.topics.note()).collect()
    }
}

/// Builds the table entry for a published model, which is the three steps with some settings fixed.
pub(super) const fn preset(
    name: &'static str,
    title: &'static str,
    preset: &'static [(&'static str, &'static str)],
) -> Model {
    let fit: super::Fit = |pipeline, _| {
        let (model, links) = (pipeline.fit()?, pipeline.links()?);
        Ok(Arc::new(Published { model, links, dataset: pipeline.dataset.clone() }))
    };
    Model {
        name,
        title,
        about: "",
        family: Family::Published,
        suggests: true,
        explains: true,
        effort: 1.0,
        preset,
        groups: |_| STEP_GROUPS,
        fit,
        jobs: &[],
    }
}
