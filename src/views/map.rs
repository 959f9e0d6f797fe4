//! A map of the tags. It comes from step 1's links alone, so it holds still while topics change.

use serde::Serialize;
use tsify::Tsify;

use super::shown::Digest;
use super::{Context, Plain};
use crate::Result;
use crate::top::largest;

#[derive(Debug, Serialize, Tsify)]
pub struct TagMap {
    /// The most used first.
    pub dots: Vec<Dot>,
    /// For each topic in turn, the dot at the heart of it, if any of its tags is on the map.
    pub anchors: Vec<Option<usize>>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Dot {
    pub tag: usize,
    pub uses: u32,
    pub x: f32,
    pub y: f32,
}

pub fn map(context: &Context, _: &Plain) -> Result<TagMap> {
    let pipeline = context.pipeline()?;
    // Both are asked for before either is awaited, so that they run side by side.
    let places = pipeline.tag_map();
    let topics = pipeline.topics();
    let places = places?;
    let topics = topics?;
    let digest = Digest::of(&pipeline)?;
    let dots: Vec<Dot> =
        places.iter().map(|&(tag, [x, y])| Dot { tag, uses: digest.uses[tag], x, y }).collect();
    let mut members = vec![Vec::new(); topics.count()];
    for (place, dot) in dots.iter().enumerate() {
        members[topics.tags.labels[dot.tag] as usize].push(place);
    }
    let anchor = |members: &Vec<usize>| {
        let near =
            |a: &Dot, b: &Dot| f64::from(1.0 / (1.0 + 400.0 * ((a.x - b.x).powi(2) + (a.y - b.y).powi(2))));
        let crowd = |&own: &usize| (own, members.iter().map(|&other| near(&dots[own], &dots[other])).sum());
        largest(members.iter().take(60).map(crowd), 1).first().map(|&(place, _)| place)
    };
    Ok(TagMap { anchors: members.iter().map(anchor).collect(), dots })
}
