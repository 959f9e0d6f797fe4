//! The details of one tag: the terms of its silhouette, and the factors of equation 7 for its triplets.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::data::ShownTriplet;
use super::shown::{ShownTopic, TopicStatistics};
use crate::Result;
use crate::top::largest;
use crate::topics::Factors;

#[derive(Debug, Deserialize, Tsify)]
pub struct TagQuestion {
    /// The tag to show. The default is the most used tag.
    pub tag: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TagView {
    pub name: String,
    pub uses: u32,
    pub topic: ShownTopic,
    pub nearest: Option<ShownTopic>,
    pub alone: bool,
    pub a: f64,
    pub b: f64,
    pub silhouette: f64,
    /// A sample of its triplets, in order of decreasing value.
    pub weights: Vec<WeightView>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct WeightView {
    pub triplet: ShownTriplet,
    pub factors: Factors,
    pub value: f64,
    /// The value in the tensor. It differs from `value` if there is damping, or if another tag of the topic
    /// gives the cell a larger value.
    pub cell: f64,
}

pub fn tag(context: &Context, question: &TagQuestion) -> Result<TagView> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let topics = pipeline.topics()?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let propagated = pipeline.propagated()?;
    let tensor = pipeline.tensor()?;
    let tag = match &question.tag {
        Some(name) => data.find_tag(name)?.index(),
        None => largest(statistics.uses.iter().map(|&uses| f64::from(uses)).enumerate(), 1)[0].0,
    };
    let topic = topics.tags.labels[tag] as usize;
    let silhouette = topics.tags.silhouettes[tag];

    let mut weighted: Vec<([usize; 3], Factors, f64)> = Vec::new();
    if let Some(shares) = &statistics.shares {
        for (fibre, &[user, _]) in
            propagated.fibres().iter().enumerate().filter(|(_, fibre)| fibre[1] as usize == tag)
        {
            weighted.extend(propagated.cells().row(fibre).map(|(image, weight)| {
                let index = [user as usize, tag, image];
                let factors = shares.factors(&topics.tags, index);
                (index, factors, factors.value(weight, pipeline.parameters.weights.weighting))
            }));
        }
    }
    weighted.sort_by(|a, b| b.2.total_cmp(&a.2));
    let weight = |&(index, factors, value): &([usize; 3], Factors, f64)| {
        Ok(WeightView {
            triplet: ShownTriplet::of(&pipeline, index)?,
            factors,
            value,
            cell: tensor.get([index[0], topic, index[2]]),
        })
    };
    Ok(TagView {
        name: data.tags[tag].clone(),
        uses: statistics.uses[tag],
        topic: statistics.topic(topic),
        nearest: silhouette.nearest.map(|other| statistics.topic(other as usize)),
        alone: topics.tags.sizes()[topic] == 1,
        a: silhouette.a,
        b: silhouette.b,
        silhouette: silhouette.value,
        weights: weighted
            .iter()
            .step_by(weighted.len().div_ceil(5).max(1))
            .map(weight)
            .collect::<Result<_>>()?,
    })
}
