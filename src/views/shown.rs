//! Types and helpers that several views share.

use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::collection::{Dataset, Image};
use crate::ids::TopicId;
use crate::linalg::Tensor;
use crate::parameters::Clustering;
use crate::pipeline::{Job, Keyed, Pipeline, Stage, Store};
use crate::top::largest;
use crate::topics::{Shares, Topics};

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ShownImage {
    pub name: String,
    pub title: String,
    pub class: Option<String>,
    /// The path of the image's picture, if it has one.
    pub path: Option<String>,
}

impl ShownImage {
    pub fn of(dataset: &Dataset, index: usize) -> Self {
        Self::from(&dataset.images[index])
    }
}

impl From<&Image> for ShownImage {
    fn from(image: &Image) -> Self {
        Self {
            name: image.name.clone(),
            title: image.caption().into(),
            class: image.class.clone(),
            path: image.picture.as_ref().map(|picture| picture.path.clone()),
        }
    }
}

/// A name with a number, which is a count, a weight or a similarity depending on the field that holds it.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct NamedValue {
    pub name: String,
    pub value: f64,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ShownTopic {
    pub number: u32,
    /// The topic's name, which consists of its two best tags.
    pub label: String,
}

/// Returns the [`largest`] values, each with the name at its index.
pub fn largest_named(
    names: &[String],
    values: impl IntoIterator<Item = (usize, f64)>,
    count: usize,
) -> Vec<NamedValue> {
    largest(values, count)
        .into_iter()
        .map(|(index, value)| NamedValue { name: names[index].clone(), value })
        .collect()
}

/// Cached statistics about the topics, which the views need but the model does not.
#[derive(Debug, Serialize, serde::Deserialize)]
pub struct TopicStatistics {
    /// The name of each topic.
    pub labels: Vec<String>,
    /// The number of rows of each tag.
    pub uses: Vec<u32>,
    /// The number of rows of each tag, with each row weighted by the share of the tag's topic in its image.
    pub uses_within: Vec<f64>,
    /// The topic shares of equation 7, or `None` if tags are not clustered.
    pub shares: Option<Shares>,
}

#[derive(Debug, Serialize, serde::Deserialize)]
struct ComputeTopicStatistics {
    dataset: Keyed<Dataset>,
    topics: Keyed<Topics>,
    clustered: Option<Keyed<Tensor>>,
}

impl Job for ComputeTopicStatistics {
    type Output = TopicStatistics;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<TopicStatistics> {
        let shares = self.clustered.as_ref().map(|triplets| Shares::new(triplets, &self.topics.tags));
        let mut uses_within = vec![0.0; self.dataset.tags.len()];
        if let Some(shares) = &shares {
            for row in &self.dataset.triplets {
                uses_within[row.tag.index()] +=
                    shares.images[(self.topics.of(row.tag).index(), row.image.index())];
            }
        }
        Ok(TopicStatistics {
            labels: self.topics.names(&self.dataset),
            uses: self.dataset.tag_uses(),
            uses_within,
            shares,
        })
    }
}

impl TopicStatistics {
    pub fn of(pipeline: &Pipeline) -> Result<Keyed<Self>> {
        let is_clustered = pipeline.parameters.topics.clustering != Clustering::None;
        let clustered = is_clustered.then(|| pipeline.propagated()).transpose()?;
        pipeline.store.now(ComputeTopicStatistics {
            dataset: pipeline.dataset.clone(),
            topics: pipeline.topics()?,
            clustered,
        })
    }

    /// Computes Sievert and Shirley's relevance of a tag to its topic, without the logarithm. It is the tag's
    /// frequency within the topic at `lambda` = 1, and the fraction of its uses that are within the topic at
    /// 0.
    pub fn relevance(&self, tag: usize, lambda: f64) -> f64 {
        self.uses_within[tag] / libm::pow(f64::from(self.uses[tag].max(1)), 1.0 - lambda)
    }

    pub fn topic(&self, index: usize) -> ShownTopic {
        ShownTopic { number: TopicId::new(index).number(), label: self.labels[index].clone() }
    }
}
