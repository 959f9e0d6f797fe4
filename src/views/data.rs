//! Summarises the collection after cleaning, and lists the triplets of a small one.

use serde::Serialize;
use tsify::Tsify;

use super::shown::{NamedValue, ShownImage, largest_named};
use super::{Context, NoDetails};
use crate::Result;
use crate::collection::{CleaningReport, Triplet};
use crate::ids::{ImageId, TagId, UserId};
use crate::top::largest;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DataSummary {
    pub users: usize,
    pub tags: usize,
    pub images: usize,
    pub pictures: usize,
    pub expert_rows: usize,
    pub report: CleaningReport,
    /// Each change that cleaning made, with the number of rows that it affected.
    pub changes: Vec<(String, usize)>,
    pub top_tags: Vec<NamedValue>,
}

pub fn overview(context: &Context, _: &NoDetails) -> Result<DataSummary> {
    let data = context.pipeline()?.dataset;
    let [users, tags, images] = data.shape();
    Ok(DataSummary {
        users,
        tags,
        images,
        pictures: data.images.iter().filter(|image| image.picture.is_some()).count(),
        expert_rows: data.triplets.iter().filter(|triplet| triplet.expert).count(),
        report: data.report.clone(),
        changes: data.report.changes(),
        top_tags: largest_named(&data.tags, data.tag_uses().into_iter().map(f64::from).enumerate(), 30),
    })
}

/// The triplets are listed only if there are at most this many after step 1.
const MAX_LISTED: usize = 200;

#[derive(Debug, Serialize, Tsify)]
pub struct TripletsView {
    /// The triplets after step 1. It is empty if there are too many to list.
    pub triplets: Vec<ShownTriplet>,
    pub images: Vec<ShownImage>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownTriplet {
    pub user: String,
    pub tag: String,
    pub image: ShownImage,
    pub weight: f64,
    /// The image that the triplet was copied from, or `None` for an original.
    pub source: Option<ShownImage>,
}

impl ShownTriplet {
    pub fn of(pipeline: &crate::pipeline::Pipeline, [user, tag, image]: [usize; 3]) -> Result<Self> {
        let data = &pipeline.dataset;
        let is_original = data.contains(UserId::new(user), TagId::new(tag), ImageId::new(image));
        let source = pipeline.links()?.filter(|_| !is_original).and_then(|links| {
            let same_tag =
                data.triplets_of(UserId::new(user)).iter().filter(|original| original.tag.index() == tag);
            let similarity =
                |original: &Triplet| (original.image.index(), links.get(original.image.index(), image));
            largest(same_tag.map(similarity), 1).first().map(|&(source, _)| ShownImage::of(data, source))
        });
        Ok(Self {
            user: data.users[user].clone(),
            tag: data.tags[tag].clone(),
            image: ShownImage::of(data, image),
            weight: pipeline.propagated()?.get([user, tag, image]),
            source,
        })
    }
}

pub fn triplets(context: &Context, _: &NoDetails) -> Result<TripletsView> {
    let pipeline = context.pipeline()?;
    let propagated = pipeline.propagated()?;
    if propagated.stored() > MAX_LISTED {
        return Ok(TripletsView { triplets: Vec::new(), images: Vec::new() });
    }
    Ok(TripletsView {
        triplets: propagated
            .entries()
            .map(|(index, _)| ShownTriplet::of(&pipeline, index))
            .collect::<Result<_>>()?,
        images: context.collection.images.iter().take(MAX_LISTED).map(ShownImage::from).collect(),
    })
}
