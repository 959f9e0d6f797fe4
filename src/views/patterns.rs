//! Describes each of a mode's leading singular vectors by the users, topics and pictures that have its
//! largest positive and negative loadings.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::shown::{ShownImage, ShownTopic, TopicStatistics};
use crate::Result;
use crate::linalg::{Mode, Spectrum, Tensor};
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::largest;

const PATTERNS: usize = 12;
/// The numbers of users, topics and images shown for each sign.
const SHOWN: [usize; 3] = [3, 2, 5];
/// Loadings below this fraction of the largest absolute loading are ignored.
const MIN_LOADING: f64 = 0.02;

#[derive(Debug, Deserialize, Tsify)]
pub struct PatternsQuestion {
    /// 0 for users, 1 for topics and 2 for images.
    pub mode: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Patterns {
    pub patterns: Vec<Pattern>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Pattern {
    /// The singular value.
    pub value: f64,
    /// The positive side, then the negative. A singular vector's sign is arbitrary, so the side with the
    /// larger share is called positive.
    pub sides: [PatternSide; 2],
}

#[derive(Debug, Serialize, Tsify)]
pub struct PatternSide {
    /// The fraction of the vector's squared norm that is on this side.
    pub share: f64,
    pub users: Vec<String>,
    pub topics: Vec<ShownTopic>,
    pub images: Vec<ShownImage>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FindPatterns {
    tensor: Keyed<Tensor>,
    mode: Mode,
}

/// One side of a pattern: its share, and the indices of the members of each mode with the largest loadings.
type SideIndices = (f64, [Vec<usize>; 3]);

impl Job for FindPatterns {
    type Output = Vec<(f64, [SideIndices; 2])>;
    const STAGE: Stage = Stage::Draw;

    /// The loading of a member of another mode is the sum of its weights, each multiplied by the
    /// corresponding entry of the singular vector.
    fn run(&self, _: &Store) -> Result<Self::Output> {
        // The trailing vectors of a sketch are the least accurate, so more are computed than are shown.
        let Spectrum { values, coordinates } =
            Spectrum::sketch(&self.tensor.unfolded(self.mode), 3 * PATTERNS);
        let links = Mode::ALL.map(|other| (other != self.mode).then(|| self.tensor.links(other, self.mode)));
        let pattern = |(value, vector): (f64, &[f64])| {
            let loadings = links
                .each_ref()
                .map(|links| links.as_ref().map_or(vector.to_vec(), |links| links.times(vector)));
            let side = |sign: f64| {
                let strongest = |mode: usize| {
                    let floor =
                        MIN_LOADING * loadings[mode].iter().fold(0.0, |max, loading| loading.abs().max(max));
                    let signed = loadings[mode].iter().map(|loading| sign * loading - floor).enumerate();
                    largest(signed, SHOWN[mode]).into_iter().map(|(member, _)| member).collect()
                };
                (
                    vector.iter().map(|entry| (sign * entry).max(0.0).powi(2)).sum::<f64>(),
                    [0, 1, 2].map(strongest),
                )
            };
            let mut sides = [side(1.0), side(-1.0)];
            sides.sort_by(|a, b| b.0.total_cmp(&a.0));
            (value.sqrt(), sides)
        };
        Ok(values.into_iter().zip(coordinates.transposed().columns()).take(PATTERNS).map(pattern).collect())
    }
}

pub fn patterns(context: &Context, question: &PatternsQuestion) -> Result<Patterns> {
    let pipeline = context.pipeline()?;
    let (data, statistics) = (&pipeline.dataset, TopicStatistics::of(&pipeline)?);
    let found = context
        .store
        .get(FindPatterns { tensor: pipeline.tensor()?, mode: Mode::ALL[question.mode.min(2)] })?;
    let side = |(share, [users, topics, images]): &SideIndices| PatternSide {
        share: *share,
        users: users.iter().map(|&user| data.users[user].clone()).collect(),
        topics: topics.iter().map(|&topic| statistics.topic(topic)).collect(),
        images: images.iter().map(|&image| ShownImage::of(data, image)).collect(),
    };
    let patterns =
        found.iter().map(|(value, sides)| Pattern { value: *value, sides: sides.each_ref().map(side) });
    Ok(Patterns { patterns: patterns.collect() })
}
