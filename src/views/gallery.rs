//! The gallery of a collection's images: their list, a filter over it, and a two-dimensional map.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::shown::TopicStatistics;
use super::{Context, NoDetails};
use crate::collection::Dataset;
use crate::descriptors::Descriptors;
use crate::layout::lay_out;
use crate::linalg::{Matrix, Mode, Sparse, Spectrum, add_scaled, normalise};
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::{largest, top_n};
use crate::topics::Embedding;
use crate::{Error, Result};

const DIMENSIONS: usize = 24;
/// The principal components are estimated from at most this many images.
const SAMPLE_SIZE: usize = 1000;

/// The images as parallel arrays, which reach the page much faster than one object for each image would.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Gallery {
    pub names: Vec<String>,
    pub titles: Vec<String>,
    pub paths: Vec<Option<String>>,
    /// Each image's index in `classes`.
    pub class_of: Vec<Option<usize>>,
    /// The classes with their sizes, largest first.
    pub classes: Vec<(String, usize)>,
}

pub fn gallery(context: &Context, _: &NoDetails) -> Result<Gallery> {
    let data = context.pipeline()?.dataset;
    let numbers = data.class_numbers();
    // For each class, this holds one of its images and its size.
    let mut members = vec![(0, 0.0); data.images.len()];
    for (image, &class) in
        numbers.iter().enumerate().filter_map(|(image, class)| Some((image, class.as_ref()?)))
    {
        members[class as usize] = (image, members[class as usize].1 + 1.0);
    }
    let classes = largest(members.iter().map(|member| member.1).enumerate(), usize::MAX);
    let mut ranks = vec![0; members.len()];
    for (rank, &(class, _)) in classes.iter().enumerate() {
        ranks[class] = rank;
    }
    let named =
        |&(class, size): &(usize, f64)| Some((data.images[members[class].0].class.clone()?, size as usize));
    Ok(Gallery {
        names: data.images.iter().map(|image| image.name.clone()).collect(),
        titles: data.images.iter().map(|image| image.caption().into()).collect(),
        paths: data.images.iter().map(|image| Some(image.picture.as_ref()?.path.clone())).collect(),
        class_of: numbers.iter().map(|class| class.map(|class| ranks[class as usize])).collect(),
        classes: classes.iter().filter_map(named).collect(),
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ImageFilter {
    pub class: Option<String>,
    pub tag: Option<String>,
    pub topic: Option<usize>,
    pub user: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct FilteredImages {
    /// The indices of the matching images, sorted by decreasing number of matching rows.
    pub images: Vec<usize>,
}

/// Finds the images that match a filter. Its tag, topic and user must all match the same row.
pub fn filter(context: &Context, filter: &ImageFilter) -> Result<FilteredImages> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let tag = filter.tag.as_deref().map(|tag| data.find_tag(tag)).transpose()?;
    let user = filter.user.as_deref().map(|user| data.find_user(user)).transpose()?;
    let topic = filter.topic.map(|number| Ok::<_, Error>((number, pipeline.topics()?))).transpose()?;
    let mut rows = vec![0.0; data.images.len()];
    for row in user.map_or(&data.triplets[..], |user| data.triplets_of(user)) {
        let in_topic =
            topic.as_ref().is_none_or(|(number, topics)| topics.of(row.tag).number() as usize == *number);
        rows[row.image.index()] += f64::from(in_topic && tag.is_none_or(|tag| tag == row.tag));
    }
    let needs_row = tag.is_some() || user.is_some() || topic.is_some();
    let is_match = |&(image, rows): &(usize, f64)| {
        (rows > 0.0 || !needs_row) && (filter.class.is_none() || data.images[image].class == filter.class)
    };
    let matching = top_n(rows.into_iter().enumerate().filter(is_match).collect(), usize::MAX, 0.0);
    Ok(FilteredImages { images: matching.into_iter().map(|(image, _)| image).collect() })
}

#[derive(Debug, Serialize, Tsify)]
pub struct TopicNames {
    /// The topics' labels, in order of topic number. It is empty if tags are not clustered.
    pub labels: Vec<String>,
}

pub fn topic_names(context: &Context, _: &NoDetails) -> Result<TopicNames> {
    let statistics = TopicStatistics::of(&context.pipeline()?)?;
    Ok(TopicNames { labels: statistics.shares.as_ref().map_or(Vec::new(), |_| statistics.labels.clone()) })
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImageMap {
    /// Whether the map is based on the descriptors. Otherwise it is based on the tags.
    pub is_by_descriptors: bool,
    /// The interleaved x and y of each image, from 0 to 1. Both are −1 for an image that is not on the map.
    pub positions: Vec<f32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum MapImages {
    ByDescriptors(Keyed<Descriptors>),
    ByTags(Keyed<Dataset>),
}

/// Projects each descriptor onto the leading principal components, and returns them as columns of unit
/// length.
fn principal_components(descriptors: &Descriptors) -> Matrix {
    let count = descriptors.described().count();
    let rows =
        || descriptors.described().map(|(_, row)| row.iter().copied().map(f64::from).collect::<Vec<_>>());
    let mut mean = vec![0.0; descriptors.width()];
    for row in rows() {
        add_scaled(&mut mean, 1.0 / count as f64, &row);
    }
    let centred = || {
        rows().map(|mut row| {
            add_scaled(&mut row, -1.0, &mean);
            row
        })
    };
    let mut sample = Sparse::with_capacity(mean.len(), 0);
    for row in centred().step_by(count.div_ceil(SAMPLE_SIZE)) {
        sample.push_row(row.into_iter().enumerate().filter(|&(_, value)| value != 0.0));
    }
    let axes = Spectrum::sketch(&sample, DIMENSIONS).coordinates;
    let mut points = Matrix::zeros(axes.height().max(1), count);
    for (column, row) in centred().enumerate().filter(|_| axes.height() > 0) {
        for (axis, value) in axes.columns().zip(row) {
            add_scaled(points.column_mut(column), value, axis);
        }
        normalise(points.column_mut(column));
    }
    points
}

impl Job for MapImages {
    type Output = ImageMap;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<ImageMap> {
        let positions = match self {
            Self::ByDescriptors(descriptors) => {
                let mut positions = vec![[-1.0; 2]; descriptors.images()];
                for ((image, _), position) in
                    descriptors.described().zip(lay_out(&principal_components(descriptors)))
                {
                    positions[image.index()] = position;
                }
                positions
            }
            Self::ByTags(dataset) => {
                let dimensions = (dataset.images.len() / 10).clamp(2, DIMENSIONS);
                lay_out(
                    &Embedding::of(&dataset.tensor().links(Mode::Image, Mode::Label), dimensions)
                        .points(dimensions),
                )
            }
        };
        Ok(ImageMap {
            is_by_descriptors: matches!(self, Self::ByDescriptors(_)),
            positions: positions.into_flattened(),
        })
    }
}

pub fn map(context: &Context, _: &NoDetails) -> Result<ImageMap> {
    let pipeline = context.pipeline()?;
    let job = match pipeline.dataset.has_descriptors() {
        true => MapImages::ByDescriptors(pipeline.descriptors()?),
        false => MapImages::ByTags(pipeline.dataset),
    };
    Ok(ImageMap::clone(&*context.store.get(job)?))
}
