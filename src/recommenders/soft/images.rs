//! Finds each image's neighbours in two ways: by who tagged it with what, and by its look and class.
//!
//! Both give a sparse image × image matrix with no diagonal. Row i holds the images whose votes also count for i.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::descriptors::Descriptors;
use crate::linalg::Sparse;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store};
use crate::recommenders::content::{Kernel, Points, Regression, Space};
use crate::recommenders::links::{Links, binarised};
use crate::threads::parallel_map;
use crate::top::largest;

/// The number of neighbours that an image passes its votes to, and the number of look-alikes that it takes votes from.
const NEIGHBOURS: usize = 50;
/// A user or a tag proposes at most this many of its images as neighbours, so that the search is linear in the data.
const MAX_PROPOSED: usize = 1000;
/// The number of images in one thread's task.
const BATCH: usize = 256;
const KERNEL: Kernel = Kernel { sharpness: 3.0, ridge: 0.5 };

/// Returns the image × (users, then tags) matrix in which the product of two rows is the images' similarity: the mean
/// of their cosine over users and their cosine over tags. Users and tags that have many images count less.
fn profiles(links: &Links) -> Sparse {
    let profiles = |rows: Sparse| {
        let weights = rows.mapped(|row, _, value| value / (rows.row(row).len() as f64).sqrt().sqrt());
        weights.transposed().unit_rows().mapped(|_, _, value| value * std::f64::consts::FRAC_1_SQRT_2)
    };
    let by_tags = profiles(links.tag_images.mapped(|_, _, count| libm::log1p(count)));
    profiles(binarised(&links.user_images)).hstack(&by_tags)
}

/// Transposes the profiles, and keeps only the [`MAX_PROPOSED`] most popular images of each user and tag.
fn proposals(profiles: &Sparse, popularity: &[f64]) -> Sparse {
    let all = profiles.transposed();
    let mut kept = Sparse::with_capacity(all.width(), all.stored());
    for row in 0..all.height() {
        let mut images: Vec<(usize, f64)> = all.row(row).collect();
        if images.len() > MAX_PROPOSED {
            images.sort_by(|a, b| popularity[b.0].total_cmp(&popularity[a.0]));
            images.truncate(MAX_PROPOSED);
            images.sort_unstable_by_key(|&(image, _)| image);
        }
        kept.push_row(images);
    }
    kept
}

/// Links each image to the [`NEIGHBOURS`] whose users and tags are most like its own, by their similarity cubed.
pub fn tagged_alike(links: &Links) -> Sparse {
    let profiles = profiles(links);
    let proposals = proposals(&profiles, &links.popularity());
    let images = profiles.height();
    let batches = parallel_map((0..images).step_by(BATCH), |first| {
        let mut similarities = vec![0.0; images];
        let mut touched = vec![0; images + 1];
        let mut entries = Vec::new();
        for source in first..images.min(first + BATCH) {
            let mut found = 0;
            for (feature, weight) in profiles.row(source) {
                for (image, other_weight) in proposals.row(feature) {
                    // This is branchless, because the branch would be unpredictable.
                    touched[found] = image;
                    found += usize::from(similarities[image] == 0.0);
                    similarities[image] += weight * other_weight;
                }
            }
            let candidates =
                touched[..found].iter().map(|&image| (image, std::mem::take(&mut similarities[image])));
            let nearest = largest(candidates.filter(|&(image, _)| image != source), NEIGHBOURS);
            entries.extend(nearest.into_iter().map(|(image, value)| (image, source, value * value * value)));
        }
        entries
    });
    let cubes = Sparse::from_entries(images, images, batches.iter().flatten().copied());
    // An image that many others are near would otherwise collect too many votes.
    let divisors: Vec<f64> = cubes.row_sums().into_iter().map(|sum| libm::pow(sum, 0.75)).collect();
    cubes.mapped(|image, _, cube| cube / divisors[image])
}

/// Links each picture to the tagged pictures that best predict it in the content model's kernel regression.
///
/// It reads no triplet, so it is run again only if a picture gains its first tag or loses its last.
#[derive(Debug, Serialize, Deserialize)]
pub struct FindLookAlikes {
    descriptors: Keyed<Descriptors>,
    classes: Keyed<Vec<Option<u32>>>,
    has_rows: Keyed<Vec<bool>>,
}

impl FindLookAlikes {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        Ok(Self {
            descriptors: pipeline.descriptors()?,
            classes: Keyed::by_content(pipeline.dataset.class_numbers()),
            has_rows: Keyed::by_content(pipeline.dataset.has_rows()),
        })
    }
}

impl Job for FindLookAlikes {
    type Output = Sparse;
    const STAGE: Stage = Stage::Fit;

    /// Each row keeps its [`NEIGHBOURS`] largest weights, scaled to sum to 1. An image that has neither a descriptor
    /// nor a class has no look-alikes, and is nobody's.
    fn run(&self, _: &Store) -> Result<Sparse> {
        let images = self.has_rows.len();
        let mut is_known: Vec<bool> = self.classes.iter().map(Option::is_some).collect();
        for (image, _) in self.descriptors.described() {
            is_known[image.index()] = true;
        }
        let mut entries = Vec::new();
        if is_known.contains(&true) {
            let points =
                Points { spaces: vec![(Space::new(&self.descriptors), 1.0)], classes: self.classes.to_vec() };
            let predictors: Vec<bool> =
                is_known.iter().zip(self.has_rows.iter()).map(|(a, b)| a & b).collect();
            let [regression] = Regression::between(&points, &predictors, &is_known, [KERNEL]);
            for (image, weights) in regression.weights() {
                let nearest = largest(weights.filter(|&(other, _)| other != image), NEIGHBOURS);
                let total: f64 = nearest.iter().map(|&(_, weight)| weight).sum();
                entries.extend(nearest.into_iter().map(|(other, weight)| (image, other, weight / total)));
            }
        }
        Ok(Sparse::from_entries(images, images, entries.iter().copied()))
    }
}
