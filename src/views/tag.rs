//! One tag opened: its silhouette's a and b, and equation 7 for its triplets.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::data::ShownTriplet;
use super::shown::{Digest, ShownTopic};
use crate::Result;
use crate::top::largest;
use crate::topics::Factors;

#[derive(Debug, Deserialize, Tsify)]
pub struct TagQuestion {
    /// With none, the most used.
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
    /// A few of its triplets, from the heaviest to the lightest.
    pub weights: Vec<WeightView>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct WeightView {
    pub triplet: ShownTriplet,
    pub factors: Factors,
    pub value: f64,
    /// What the tensor holds there, after damping, and if another tag of the topic gives more.
    pub cell: f64,
}

pub fn tag(context: &Context, question: &TagQuestion) -> Result<TagView> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let topics = pipeline.topics()?;
    let digest = Digest::of(&pipeline)?;
    let propagated = pipeline.propagated()?;
    let tensor = pipeline.tensor()?;
    let tag = match &question.tag {
        Some(name) => data.find_tag(name)?.index(),
        None => largest(digest.uses.iter().map(|&uses| f64::from(uses)).enumerate(), 1)[0].0,
    };
    let topic = topics.tags.labels[tag] as usize;
    let silhouette = topics.tags.silhouettes[tag];

    let mut weighed: Vec<([usize; 3], Factors, f64)> = Vec::new();
    if let Some(shares) = &digest.shares {
        for (fibre, &[user, _]) in
            propagated.fibres().iter().enumerate().filter(|(_, at)| at[1] as usize == tag)
        {
            weighed.extend(propagated.cells().row(fibre).map(|(image, weight)| {
                let place = [user as usize, tag, image];
                let factors = shares.factors(&topics.tags, place);
                (place, factors, factors.value(weight, pipeline.parameters.weights.weighting))
            }));
        }
    }
    weighed.sort_by(|a, b| b.2.total_cmp(&a.2));
    let weight = |&(place, factors, value): &([usize; 3], Factors, f64)| {
        Ok(WeightView {
            triplet: ShownTriplet::of(&pipeline, place)?,
            factors,
            value,
            cell: tensor.get([place[0], topic, place[2]]),
        })
    };
    Ok(TagView {
        name: data.tags[tag].clone(),
        uses: digest.uses[tag],
        topic: digest.topic(topic),
        nearest: silhouette.nearest.map(|other| digest.topic(other as usize)),
        alone: topics.tags.sizes()[topic] == 1,
        a: silhouette.a,
        b: silhouette.b,
        silhouette: silhouette.value,
        weights: weighed
            .iter()
            .step_by(weighed.len().div_ceil(5).max(1))
            .map(weight)
            .collect::<Result<_>>()?,
    })
}
