//! Views of step 3: the singular values, one user's slice, and the whole of a small tensor.
//!
//! A is the users × topics × images tensor, and Â is its low-rank reconstruction.

use serde::Serialize;
use tsify::Tsify;

use super::recommend::Query;
use super::shown::{ShownImage, ShownTopic, TopicStatistics};
use super::{Context, NoDetails};
use crate::Result;
use crate::hosvd::Reconstruction;
use crate::ids::{TopicId, UserId};
use crate::linalg::Tensor;
use crate::top::largest;

#[derive(Debug, Serialize, Tsify)]
pub struct Spectra {
    /// The user, topic and image modes.
    pub modes: Vec<ModeView>,
    pub stored: usize,
    /// Lower and upper bounds on the fraction of A's squared norm that Â retains.
    pub kept: [f64; 2],
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModeView {
    pub size: usize,
    /// The singular values in decreasing order.
    pub values: Vec<f64>,
    pub rank: usize,
    /// The mode's default rank.
    pub default_rank: usize,
    /// The number of leading singular values that are exact. The rest are estimates.
    pub exact_values: usize,
    pub approximate: bool,
    /// The fraction of the tensor's squared norm that this mode's rank retains.
    pub energy: f64,
}

pub fn spectra(context: &Context, _: &NoDetails) -> Result<Spectra> {
    let tfc = context.pipeline()?.fit()?;
    let total: f64 = tfc.tensor.cells().row_squares().iter().sum();
    let mut settings = context.settings.to_vec();
    settings.retain(|(name, _)| !name.ends_with("_rank"));
    let ranks = context.model.parameters(&settings)?.ranks;
    let mode = |mode: usize| {
        let factor = &tfc.factors[mode];
        let kept = tfc.kept[mode];
        let energy = factor.eigenvalues()[..kept.count].iter().sum::<f64>() / total.max(f64::MIN_POSITIVE);
        ModeView {
            size: factor.size(),
            values: factor.singular_values(),
            rank: kept.count,
            default_rank: factor.kept(ranks.wanted()[mode], ranks.rank_basis).count,
            exact_values: factor.exact_count(),
            approximate: kept.approximate,
            energy: energy.min(1.0),
        }
    };
    let modes: Vec<ModeView> = (0..3).map(mode).collect();
    let lost = || modes.iter().map(|mode| 1.0 - mode.energy);
    let kept = [lost().sum(), lost().fold(0.0, f64::max)].map(|lost: f64| (1.0 - lost).max(0.0));
    Ok(Spectra { modes, stored: tfc.tensor.stored(), kept })
}

/// One user's topics × images slice of A (`before`) and of Â (`after`).
#[derive(Debug, Serialize, Tsify)]
pub struct Slice {
    pub user: String,
    pub before: Vec<Vec<f64>>,
    pub after: Vec<Vec<f64>>,
}

impl Slice {
    fn of(name: &str, user: usize, tensor: &Tensor, rows: &[(usize, Vec<f64>)], images: &[usize]) -> Self {
        let before = rows
            .iter()
            .map(|(topic, _)| images.iter().map(|&image| tensor.get([user, *topic, image])).collect());
        let after = rows.iter().map(|(_, scores)| images.iter().map(|&image| scores[image]).collect());
        Self { user: name.into(), before: before.collect(), after: after.collect() }
    }
}

/// Returns each topic with the user's reconstructed scores for all images.
fn score_topics(
    model: &Reconstruction,
    user: usize,
    topics: impl Iterator<Item = usize>,
) -> Vec<(usize, Vec<f64>)> {
    let topics: Vec<usize> = topics.collect();
    let fibres: Vec<_> = topics.iter().map(|&topic| (UserId::new(user), Some(TopicId::new(topic)))).collect();
    topics.into_iter().zip(model.fibres(&fibres).columns().map(<[f64]>::to_vec)).collect()
}

#[derive(Debug, Serialize, Tsify)]
pub struct SliceView {
    pub topics: Vec<ShownTopic>,
    pub images: Vec<ShownImage>,
    pub slice: Slice,
}

const SLICE_TOPICS: usize = 3;

/// Returns part of a user's slice. The rows are the user's main topics. For each topic, the columns are the
/// pictures with the user's largest weights, and the topic's top pictures for which the user has no entry.
/// The selection does not depend on the ranks, so a cell stays in view while they change.
pub fn slice(context: &Context, query: &Query) -> Result<SliceView> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let tfc = pipeline.fit()?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let (user, tag) = query.resolve(&pipeline)?;
    let (user, query_topic) = (user.index(), tag.map(|tag| tfc.topics.of(tag).index()));
    let cells = tfc.tensor.cells();
    let fibres = tfc.tensor.fibres();
    let mass = |fibre: usize| (fibres[fibre][1] as usize, cells.row(fibre).map(|cell| cell.1).sum());
    let others = tfc.tensor.fibres_of(user).map(mass).filter(|&(topic, _)| Some(topic) != query_topic);
    let topics = largest(others.chain(query_topic.map(|topic| (topic, f64::MAX))), SLICE_TOPICS);
    let rows = score_topics(tfc.reconstruction(), user, topics.iter().map(|topic| topic.0));
    let mut images = Vec::new();
    for (topic, scores) in &rows {
        let stored = |image: usize| tfc.tensor.get([user, *topic, image]);
        let per_topic = 6 / rows.len();
        let with_entry = largest((0..scores.len()).map(|image| (image, stored(image))), per_topic);
        let of_topic: Vec<f64> = fibres.iter().map(|fibre| f64::from(fibre[1] as usize == *topic)).collect();
        let topic_totals = cells.transposed_times(&of_topic).into_iter().enumerate();
        let without_entry = largest(topic_totals.filter(|&(image, _)| stored(image) == 0.0), per_topic + 1);
        for (image, _) in with_entry.into_iter().chain(without_entry) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
    }
    Ok(SliceView {
        topics: rows.iter().map(|row| statistics.topic(row.0)).collect(),
        slice: Slice::of(&data.users[user], user, &tfc.tensor, &rows, &images),
        images: images.iter().map(|&image| ShownImage::of(data, image)).collect(),
    })
}

/// A tensor is shown in full only if it has at most this many cells.
const MAX_SHOWN_CELLS: usize = 400;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct SmallTensor {
    /// One slice for each user. It is empty if the tensor is too large to show.
    pub slices: Vec<Slice>,
    pub topics: Vec<ShownTopic>,
    pub images: Vec<ShownImage>,
    pub core: Vec<Vec<Vec<f64>>>,
}

pub fn unfoldings(context: &Context, _: &NoDetails) -> Result<SmallTensor> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let tfc = pipeline.fit()?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let [users, topics, images] = tfc.tensor.shape();
    if users.saturating_mul(topics).saturating_mul(images) > MAX_SHOWN_CELLS {
        return Ok(SmallTensor::default());
    }
    let (model, all): (_, Vec<usize>) = (tfc.reconstruction(), (0..images).collect());
    let slice = |user: usize| {
        Slice::of(&data.users[user], user, &tfc.tensor, &score_topics(model, user, 0..topics), &all)
    };
    Ok(SmallTensor {
        slices: (0..users).map(slice).collect(),
        topics: (0..topics).map(|topic| statistics.topic(topic)).collect(),
        images: all.iter().map(|&image| ShownImage::of(data, image)).collect(),
        core: model.core(tfc.kept.map(|kept| kept.count)),
    })
}
