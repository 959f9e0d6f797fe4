//! Short summaries of the first two steps, for the page's overview.

use serde::Serialize;
use tsify::Tsify;

use super::{Context, NoDetails};
use crate::Result;
use crate::parameters::{Clustering, Propagation};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpreadingSummary {
    /// The method in effect. It is `None` if there are no descriptors, or if the parameters disable copying.
    pub method: Propagation,
    pub originals: usize,
    pub copies: usize,
    /// The mean number of pictures that receive a picture's tags.
    pub mean_links: f64,
    /// Whether any image has a descriptor, from a picture or from the collection's own features.
    pub has_pictures: bool,
    /// Whether clusters of images are used as classes, because the data has none.
    pub stand_ins: bool,
    pub notes: Vec<String>,
}

pub fn spreading(context: &Context, _: &NoDetails) -> Result<SpreadingSummary> {
    let pipeline = context.pipeline()?;
    let originals = pipeline.dataset.triplets.len();
    let pictures = pipeline.descriptors()?.described().count();
    let givers =
        if pipeline.propagation() == Propagation::Own { pipeline.dataset.images.len() } else { pictures };
    Ok(SpreadingSummary {
        method: pipeline.propagation(),
        originals,
        copies: pipeline.propagated()?.stored() - originals,
        mean_links: pipeline.links()?.map_or(0.0, |links| links.stored() as f64 / givers as f64),
        has_pictures: pictures > 0,
        stand_ins: pipeline.has_stand_ins(),
        notes: pipeline.propagation_notes(),
    })
}

#[derive(Debug, Serialize, Tsify)]
pub struct ClusteringSummary {
    pub method: Clustering,
    pub tags: usize,
    pub topics: usize,
    pub silhouette: f64,
    pub users: Option<usize>,
    pub images: Option<usize>,
}

pub fn clustering(context: &Context, _: &NoDetails) -> Result<ClusteringSummary> {
    let pipeline = context.pipeline()?;
    let topics = pipeline.topics()?;
    Ok(ClusteringSummary {
        method: pipeline.parameters.topics.clustering,
        tags: topics.tags.labels.len(),
        topics: topics.count(),
        silhouette: topics.tags.mean_silhouette(),
        users: topics.users.as_ref().map(|users| users.count),
        images: topics.images.as_ref().map(|images| images.count),
    })
}
