//! Computes values of the reconstruction Â, and splits them into the contributions of stored entries.

use std::sync::Arc;

use super::{Factor, Projector};
use crate::ids::{ImageId, TopicId, UserId};
use crate::linalg::{Matrix, Mode, Spectrum, Tensor, dot};
use crate::parameters::RankParameters;

/// A score of at most this share of the tensor's largest weight is rounding noise.
const NOISE: f64 = 1e-12;

/// A user and a topic, which select one vector of Â along the images. `None` stands for the sum over all topics.
pub type Fibre = (UserId, Option<TopicId>);

/// Â: a tensor with a projector for each of its modes.
#[derive(Debug, Clone)]
pub struct Reconstruction {
    tensor: Arc<Tensor>,
    projectors: [Projector; 3],
    noise_floor: f64,
}

/// One stored entry's contribution to a score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contribution {
    /// The entry's user, topic and image.
    pub indices: [usize; 3],
    pub weight: f64,
    /// P₁[u, u'], P₂[k, k'] and P₃[i, i'].
    pub affinities: [f64; 3],
    /// The product of the weight and the affinities.
    pub value: f64,
}

impl Contribution {
    /// Returns the `count` contributions with the largest absolute values, and the sum of all the others.
    pub fn leading(parts: impl IntoIterator<Item = Self>, count: usize) -> (Vec<Self>, f64) {
        let mut largest: Vec<Self> = Vec::new();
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
        (largest, remainder)
    }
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

    /// Scores up to this absolute value count as zero.
    pub fn noise_floor(&self) -> f64 {
        self.noise_floor
    }

    /// The projector of a mode. Its row j holds the affinity of user, topic or image j to each of the others.
    pub fn projector(&self, mode: Mode) -> &Projector {
        &self.projectors[mode as usize]
    }

    pub fn denoised(&self, score: f64) -> f64 {
        if score.abs() > self.noise_floor { score } else { 0.0 }
    }

    /// Returns a column for each fibre: Â[user, topic, ·], or its sum over topics.
    pub fn fibres(&self, fibres: &[Fibre]) -> Matrix {
        let (users, topics): (Vec<_>, Vec<_>) =
            fibres.iter().map(|(user, topic)| (Some(user.index()), topic.map(TopicId::index))).unzip();
        let users = self.projector(Mode::User).rows(&users);
        let topics = self.projector(Mode::Label).rows(&topics);
        let mut scores = self.projector(Mode::Image).project(&self.tensor.contract(&users, &topics));
        scores.apply(|score| *score = self.denoised(*score));
        scores
    }

    /// Returns one column of [`Self::fibres`].
    pub fn image_scores(&self, user: UserId, topic: Option<TopicId>) -> Vec<f64> {
        self.fibres(&[(user, topic)]).as_slice().to_vec()
    }

    /// Returns Â[user, ·, image], or its mean over users if no user is given.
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

    /// Sums Â over blocks without forming it. `bins[mode][member]` is a member's bin, and `counts[mode]` is the
    /// number of bins. The result is indexed by the bins of users, topics and images.
    pub fn block_sums(&self, bins: [&[usize]; 3], counts: [usize; 3]) -> Vec<Vec<Vec<f64>>> {
        // Summing over a bin is a product with its indicator vector, so only those vectors are projected.
        let [users, topics, images] = [0, 1, 2].map(|mode| {
            let is_in = |member: usize, bin: usize| f64::from(bins[mode][member] == bin);
            self.projectors[mode]
                .project(&Matrix::from_fn(bins[mode].len(), counts[mode], is_in))
                .transposed()
        });
        let mut sums = self.contracted([&users, &topics, &images]);
        sums.iter_mut().flatten().flatten().for_each(|sum| *sum = self.denoised(*sum));
        sums
    }

    /// Returns the contribution of every stored entry to one score.
    pub fn contributions(
        &self,
        user: UserId,
        topic: Option<TopicId>,
        image: ImageId,
    ) -> impl Iterator<Item = Contribution> {
        let target = [Some(user.index()), topic.map(TopicId::index), Some(image.index())];
        let rows = Mode::ALL.map(|mode| self.projector(mode).row(target[mode as usize]));
        self.tensor.entries().map(move |(indices, weight)| {
            let affinities = [rows[0][indices[0]], rows[1][indices[1]], rows[2][indices[2]]];
            Contribution {
                indices,
                weight,
                affinities,
                value: weight * affinities[0] * affinities[1] * affinities[2],
            }
        })
    }

    /// Returns [`Contribution::leading`] without rounding noise.
    pub fn leading(
        &self,
        parts: impl Iterator<Item = Contribution>,
        count: usize,
    ) -> (Vec<Contribution>, f64) {
        let (mut largest, remainder) = Contribution::leading(parts, count);
        largest.retain(|part| part.value.abs() > self.noise_floor);
        (largest, self.denoised(remainder))
    }

    /// The core tensor of equation 9, as `core[a][b][c]`. It needs the singular vectors themselves, so it
    /// suits only a small tensor.
    pub fn core(&self, ranks: [usize; 3]) -> Vec<Vec<Vec<f64>>> {
        let [users, topics, images] = Mode::ALL
            .map(|mode| Spectrum::sketch(&self.tensor.unfolded(mode), ranks[mode as usize]).coordinates);
        self.contracted([&users, &topics, &images])
    }

    /// Multiplies each mode of the tensor by a matrix that has a column for each of its members.
    fn contracted(&self, [users, topics, images]: [&Matrix; 3]) -> Vec<Vec<Vec<f64>>> {
        let projected = self.tensor.cells().dense_times_transposed(images).transposed();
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
