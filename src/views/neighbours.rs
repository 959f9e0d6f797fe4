//! Compares descriptors by the nearest neighbours that they find, independently of the model's descriptor.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::shown::ShownImage;
use crate::collection::Dataset;
use crate::descriptors::Features;
use crate::descriptors::cedd::COLOURS;
use crate::descriptors::{BATCH_SIZE, NeighbourIndex};
use crate::evaluation::statistics::mean;
use crate::ids::ImageId;
use crate::linalg::Arithmetic;
use crate::parameters::Descriptor;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::{largest, top_n};
use crate::{Error, Result};

const NEIGHBOURS: usize = 7;
const SAMPLE_SIZE: usize = 300;
const EXAMPLES: usize = 4;
/// The number of features in the profile of a descriptor other than CEDD.
const PROFILE_FEATURES: usize = 16;

#[derive(Debug, Deserialize, Tsify)]
pub struct NeighboursQuestion {
    pub image: String,
    pub descriptor: Descriptor,
}

#[derive(Debug, Serialize, Tsify)]
pub struct NeighboursView {
    pub subject: ImageProfile,
    /// The subject's nearest neighbours, nearest first.
    pub nearest: Vec<ImageProfile>,
}

/// How well a descriptor's nearest neighbours agree with the classes, over a sample of pictures.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClassAgreement {
    /// The mean number of neighbours that share a picture's class, or `None` if there are no classes.
    pub same_class: Option<f64>,
    /// The pictures for which this descriptor improves most on CEDD.
    pub examples: Vec<ShownImage>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImageProfile {
    pub image: ShownImage,
    /// Whether it has the subject's class, or `None` if either has no class.
    pub same_class: Option<bool>,
    /// For CEDD, the total of each colour. For other descriptors, its values of the subject's largest
    /// features.
    pub profile: Vec<f32>,
}

pub fn neighbours(context: &Context, question: &NeighboursQuestion) -> Result<NeighboursView> {
    let data = context.pipeline()?.dataset;
    let subject = data.find_image(&question.image)?;
    let descriptors = data.described_by(&context.collection.features(question.descriptor)?);
    let point = descriptors
        .point(subject)
        .ok_or_else(|| Error::Unusable("This image has no descriptor of that kind.".into()))?;
    let strongest = top_n(point.iter().copied().enumerate().collect(), PROFILE_FEATURES, 0.0);
    let profile_of = |image: usize| {
        let row = descriptors.of(ImageId::new(image)).unwrap_or_default();
        let profile = match descriptors.is_centred() {
            true => strongest.iter().map(|&(feature, _)| row[feature]).collect(),
            false => (0..COLOURS).map(|colour| row.iter().skip(colour).step_by(COLOURS).sum()).collect(),
        };
        let classes = data.images[image].class.as_ref().zip(data.images[subject.index()].class.as_ref());
        ImageProfile {
            image: ShownImage::of(&data, image),
            same_class: classes.map(|(own, other)| own == other),
            profile,
        }
    };
    let others = descriptors.described().filter(|&(image, _)| image != subject);
    let negated_distances =
        others.map(|(image, _)| (image.index(), -descriptors.squared_distance(&point, image)));
    Ok(NeighboursView {
        subject: profile_of(subject.index()),
        nearest: top_n(negated_distances.collect(), NEIGHBOURS, 0.0)
            .into_iter()
            .map(|(image, _)| profile_of(image))
            .collect(),
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct AgreementQuestion {
    pub descriptor: Descriptor,
}

/// Counts, for an evenly spaced sample of the pictures that have a class, the neighbours that share it.
#[derive(Debug, Serialize, Deserialize)]
pub struct CountSameClass {
    dataset: Keyed<Dataset>,
    features: Keyed<Features>,
}

impl Job for CountSameClass {
    type Output = Vec<(usize, f64)>;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Self::Output> {
        let descriptors = self.dataset.described_by(&self.features);
        let index = NeighbourIndex::new(&descriptors, Arithmetic::Fastest);
        let classes = self.dataset.class_numbers();
        let sample = index.images.iter().copied().step_by(index.images.len().div_ceil(SAMPLE_SIZE).max(1));
        let mut counts = Vec::new();
        for batch in
            sample.filter(|image| classes[image.index()].is_some()).collect::<Vec<_>>().chunks(BATCH_SIZE)
        {
            let points: Vec<_> = batch.iter().filter_map(|&image| descriptors.point(image)).collect();
            for ((&image, point), row) in batch.iter().zip(&points).zip(index.distances(&points)) {
                let nearest = index.nearest(point, &row, image, NEIGHBOURS);
                let same = nearest.iter().filter(|other| classes[other.index()] == classes[image.index()]);
                counts.push((image.index(), same.count() as f64));
            }
        }
        Ok(counts)
    }
}

pub fn agreement(context: &Context, question: &AgreementQuestion) -> Result<ClassAgreement> {
    let dataset = context.pipeline()?.dataset;
    let count = |descriptor| {
        context.store.get(CountSameClass {
            dataset: dataset.clone(),
            features: context.collection.features(descriptor)?,
        })
    };
    let counts = count(question.descriptor)?;
    let cedd_counts = count(Descriptor::Cedd)?;
    let gains = counts.iter().zip(cedd_counts.iter()).filter(|(own, other)| own.0 == other.0);
    let best = largest(gains.map(|(own, other)| (own.0, own.1 - other.1)), EXAMPLES);
    Ok(ClassAgreement {
        same_class: mean(&counts.iter().map(|count| count.1).collect::<Vec<_>>()),
        examples: best.into_iter().map(|(image, _)| ShownImage::of(&dataset, image)).collect(),
    })
}
