//! Reads values of Â, and takes them apart.

use std::sync::Arc;

use super::{Factor, Projector};
use crate::ids::{ImageId, TopicId, UserId};
use crate::linalg::{Matrix, Mode, Spectrum, Tensor, dot};
use crate::parameters::RankParameters;

/// A score of at most this share of the tensor's largest weight is rounding noise.
const NOISE: f64 = 1e-12;

/// A user, and a topic or all of them.
pub type Fibre = (UserId, Option<TopicId>);

/// Â: a tensor with a projector for each of its modes.
#[derive(Debug, Clone)]
pub struct Reconstruction {
    tensor: Arc<Tensor>,
    projectors: [Projector; 3],
    noise_floor: f64,
}

/// One stored entry's part of a score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contribution {
    pub place: [usize; 3],
    pub weight: f64,
    /// P₁[u, u'], P₂[k, k'] and P₃[i, i'].
    pub affinities: [f64; 3],
    /// The product of the weight and the affinities.
    pub value: f64,
}

impl Reconstruction {
    pub fn new(tensor: Arc<Tensor>, projectors: [Projector; 3]) -> Self {
        Self { noise_floor: NOISE * tensor.cells().largest(), tensor, projectors }
    }

    /// The tensor with its factors, for users, topics and images, cut at these ranks.
    pub fn cut(tensor: Arc<Tensor>, factors: &[Arc<Factor>; 3], ranks: RankParameters) -> Self {
        let projector = |mode: usize| {
            Projector::new(
                factors[mode].clone(),
                factors[mode].kept(ranks.wanted()[mode], ranks.rank_basis).count,
            )
        };
        Self::new(tensor, [0, 1, 2].map(projector))
    }

    pub fn tensor(&self) -> &Tensor {
        &self.tensor
    }

    /// The size up to which a value can't be told from 0.
    pub fn noise_floor(&self) -> f64 {
        self.noise_floor
    }

    /// A row of it says how much each other user, topic or image speaks for one.
    pub fn projector(&self, mode: Mode) -> &Projector {
        &self.projectors[mode as usize]
    }

    pub fn denoised(&self, score: f64) -> f64 {
        if score.abs() > self.noise_floor { score } else { 0.0 }
    }

    /// A column for each fibre: Â[user, topic, ·], or its sum over topics.
    pub fn fibres(&self, asked: &[Fibre]) -> Matrix {
        let (users, topics): (Vec<_>, Vec<_>) =
            asked.iter().map(|(user, topic)| (Some(user.index()), topic.map(TopicId::index))).unzip();
        let users = self.projector(Mode::User).rows(&users);
        let topics = self.projector(Mode::Label).rows(&topics);
        let mut scores = self.projector(Mode::Image).project(&self.tensor.contract(&users, &topics));
        scores.apply(|score| *score = self.denoised(*score));
        scores
    }

    /// One of [`Self::fibres`].
    pub fn image_scores(&self, user: UserId, topic: Option<TopicId>) -> Vec<f64> {
        self.fibres(&[(user, topic)]).as_slice().to_vec()
    }

    /// Â[user, ·, image]. With no user, the mean over users.
    pub fn topic_scores(&self, user: Option<UserId>, image: ImageId) -> Vec<f64> {
        let [user_count, topic_count, _] = self.tensor.shape();
        let users = self.projector(Mode::User).row(user.map(UserId::index));
        let fibres = self.tensor.cells().times(&self.projector(Mode::Image).row(Some(image.index())));
        let mut topics = Matrix::zeros(topic_count, 1);
        for (&[user, topic], value) in self.tensor.fibres().iter().zip(fibres) {
            topics[topic as usize] += users[user as usize] * value;
        }
        let summed = if user.is_some() { 1.0 } else { user_count as f64 };
        self.projector(Mode::Label).project(&topics).iter().map(|sum| self.denoised(sum / summed)).collect()
    }

    /// Every stored entry's part of one score.
    pub fn contributions(
        &self,
        user: UserId,
        topic: Option<TopicId>,
        image: ImageId,
    ) -> impl Iterator<Item = Contribution> {
        let indices = [Some(user.index()), topic.map(TopicId::index), Some(image.index())];
        let rows = Mode::ALL.map(|mode| self.projector(mode).row(indices[mode as usize]));
        self.tensor.entries().map(move |(place, weight)| {
            let affinities = [rows[0][place[0]], rows[1][place[1]], rows[2][place[2]]];
            Contribution {
                place,
                weight,
                affinities,
                value: weight * affinities[0] * affinities[1] * affinities[2],
            }
        })
    }

    /// The `count` parts that add or take most, and the sum of all the others.
    pub fn leading(
        &self,
        parts: impl Iterator<Item = Contribution>,
        count: usize,
    ) -> (Vec<Contribution>, f64) {
        let mut largest: Vec<Contribution> = Vec::with_capacity(count + 1);
        let mut remainder = 0.0;
        for part in parts {
            if largest.len() == count
                && largest.last().is_none_or(|least| part.value.abs() <= least.value.abs())
            {
                remainder += part.value;
                continue;
            }
            let rank = largest.partition_point(|known| known.value.abs() >= part.value.abs());
            largest.insert(rank, part);
            remainder += largest.drain(count.min(largest.len())..).map(|part| part.value).sum::<f64>();
        }
        largest.retain(|part| part.value.abs() > self.noise_floor);
        (largest, self.denoised(remainder))
    }

    /// The core tensor of equation 9, as `core[a][b][c]`. It needs the singular vectors themselves, so this is
    /// for a small tensor.
    pub fn core(&self, ranks: [usize; 3]) -> Vec<Vec<Vec<f64>>> {
        let [users, topics, images] = Mode::ALL
            .map(|mode| Spectrum::sketch(&self.tensor.unfolded(mode), ranks[mode as usize]).coordinates);
        let projected = self.tensor.cells().dense_times_transposed(&images).transposed();
        let slice = |a: usize, b: usize| -> Vec<f64> {
            let fibres = self.tensor.fibres().iter();
            let mix: Vec<f64> = fibres
                .map(|&[user, topic]| users[(a, user as usize)] * topics[(b, topic as usize)])
                .collect();
            projected.columns().map(|column| dot(column, &mix)).collect()
        };
        (0..users.height()).map(|a| (0..topics.height()).map(|b| slice(a, b)).collect()).collect()
    }
}
