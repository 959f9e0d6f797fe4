//! A map of the tags. It depends only on the output of step 1, so it does not move when the topics change.

use serde::Serialize;
use tsify::Tsify;

use super::shown::TopicStatistics;
use super::{Context, NoDetails};
use crate::Result;
use crate::top::largest;

#[derive(Debug, Serialize, Tsify)]
pub struct TagMap {
    /// One dot for each mapped tag, the most used first.
    pub dots: Vec<Dot>,
    /// For each topic, the index of the dot where its tags are densest, or `None` if it has no tag on the
    /// map.
    pub anchors: Vec<Option<usize>>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Dot {
    pub tag: usize,
    pub uses: u32,
    pub x: f32,
    pub y: f32,
}

pub fn map(context: &Context, _: &NoDetails) -> Result<TagMap> {
    let pipeline = context.pipeline()?;
    // Both jobs are requested before either result is checked, so that they run in parallel.
    let positions = pipeline.tag_map();
    let topics = pipeline.topics();
    let positions = positions?;
    let topics = topics?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let dots: Vec<Dot> =
        positions.iter().map(|&(tag, [x, y])| Dot { tag, uses: statistics.uses[tag], x, y }).collect();
    let mut members = vec![Vec::new(); topics.count()];
    for (index, dot) in dots.iter().enumerate() {
        members[topics.tags.labels[dot.tag] as usize].push(index);
    }
    let anchor = |members: &Vec<usize>| {
        let kernel =
            |a: &Dot, b: &Dot| f64::from(1.0 / (1.0 + 400.0 * ((a.x - b.x).powi(2) + (a.y - b.y).powi(2))));
        let density = |&candidate: &usize| {
            (candidate, members.iter().map(|&other| kernel(&dots[candidate], &dots[other])).sum())
        };
        largest(members.iter().take(60).map(density), 1).first().map(|&(index, _)| index)
    };
    Ok(TagMap { anchors: members.iter().map(anchor).collect(), dots })
}
