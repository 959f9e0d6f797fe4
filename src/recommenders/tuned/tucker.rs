//! A truncated HOSVD, stored as one small matrix for each topic.
//!
//! With the factor matrices U (user × r) and V (image × s), the slice of the tensor A for topic t is stored
//! as
//!
//! ```text
//! Sₜ = Uᵀ A[·, t, ·] V   (r × s),   so that   Â[u, t, ·] = U[u] Sₜ Vᵀ
//! ```
//!
//! Truncating the topic mode replaces each Sₜ with a linear combination of all topics' matrices.
//!
//! Tuning runs thousands of queries against each of several tensors. In this form a query costs r × s
//! operations, regardless of the number of triplets, and lower ranks are the top left corners of the same
//! matrices.

use serde::{Deserialize, Serialize};

use super::examples::floored_log;
use crate::ids::{TagId, UserId};
use crate::linalg::{Arithmetic, Matrix, Mode, Spectrum, Tensor, add_scaled, dot, normalise};
use crate::threads::parallel_map;

/// The maximum rank of the user mode and of the image mode.
pub const MAX_RANK: usize = 48;

#[derive(Serialize, Deserialize)]
pub struct Tucker {
    topic_of: Vec<u32>,
    /// The transposed factor matrices of users, topics and images. Each has a column per user, topic or
    /// image.
    coordinates: [Matrix; 3],
    /// Column t holds Sₜ in row-major order.
    slices: Matrix,
}

/// The scores of one query, as the unit vector along `U[u] Sₜ`.
pub struct Direction<'a> {
    images: &'a Matrix,
    vector: Vec<f64>,
}

impl Tucker {
    /// Factorises the tensor with the portable solver, so that tuning gives the same result on every
    /// processor. The topic mode is not projected until [`Self::truncated`] is called.
    pub fn new(tensor: &Tensor, topic_of: Vec<u32>) -> Self {
        let counts = [MAX_RANK, tensor.shape()[1], MAX_RANK];
        let sketch = |mode: Mode| Spectrum::sketch(&tensor.unfolded(mode), counts[mode as usize]).coordinates;
        let coordinates: [Matrix; 3] =
            parallel_map(Mode::ALL, sketch).try_into().expect("there are three modes");
        let [users, _, images] = &coordinates;
        let mut slices = Matrix::zeros(users.height() * images.height(), tensor.shape()[1]);
        for (&[user, topic], fibre) in
            tensor.fibres().iter().zip(tensor.cells().dense_times_transposed(images).columns())
        {
            let parts = slices.column_mut(topic as usize).chunks_mut(images.height().max(1));
            for (part, &coordinate) in parts.zip(users.column(user as usize)) {
                add_scaled(part, coordinate, fibre);
            }
        }
        Self { topic_of, coordinates, slices }
    }

    pub fn ranks(&self) -> [usize; 3] {
        self.coordinates.each_ref().map(Matrix::height)
    }

    pub fn topics(&self) -> usize {
        self.slices.width()
    }

    /// Returns the factorisation truncated to at most these ranks.
    pub fn truncated(&self, ranks: [usize; 3]) -> Self {
        let coordinates = [0, 1, 2].map(|mode| {
            let full = &self.coordinates[mode];
            Matrix::from_fn(ranks[mode].min(full.height()), full.width(), |row, column| full[(row, column)])
        });
        let ([users, topics, images], stride) = (&coordinates, self.coordinates[2].height());
        let corners = Matrix::from_fn(users.height() * images.height(), self.topics(), |index, topic| {
            self.slices[(index / images.height() * stride + index % images.height(), topic)]
        });
        let projector = topics.transposed_times(0..self.topics(), topics, Arithmetic::Portable);
        Self {
            topic_of: self.topic_of.clone(),
            slices: corners.times(&projector, Arithmetic::Portable),
            coordinates,
        }
    }

    pub fn direction(&self, user: UserId, tag: TagId) -> Direction<'_> {
        let [users, _, images] = &self.coordinates;
        let mut vector = vec![0.0; images.height()];
        let parts = self.slices.column(self.topic_of[tag.index()] as usize).chunks(images.height().max(1));
        for (part, &coordinate) in parts.zip(users.column(user.index())) {
            add_scaled(&mut vector, coordinate, part);
        }
        normalise(&mut vector);
        Direction { images, vector }
    }
}

impl Direction<'_> {
    /// Returns Â[user, topic, image] divided by the norm of Â[user, topic, ·].
    fn score(&self, image: usize) -> f64 {
        dot(&self.vector, self.images.column(image))
    }

    pub fn feature(&self, image: usize) -> f32 {
        floored_log(self.score(image), 0.01)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hosvd::{Factor, Projector, Reconstruction};
    use crate::ids::TopicId;
    use crate::random::Random;

    #[test]
    fn scores_match_the_published_reconstruction() {
        let mut random = Random::new(2, "test");
        let mut tensor = Tensor::with_capacity([7, 5, 11], 0);
        for fibre in 0..35 {
            let entries = (0..11).map(|image| (image, random.fraction())).filter(|entry| entry.1 > 0.7);
            tensor.push_fibre(fibre / 5, fibre % 5, entries);
        }
        let full = Tucker::new(&tensor, (0..5).collect());
        for ranks in [[7, 5, 11], [3, 2, 6], [1, 4, 2]] {
            let projector = |mode| Projector::new(Factor::of(&tensor, mode).into(), ranks[mode as usize]);
            let reference = Reconstruction::new(tensor.clone().into(), Mode::ALL.map(projector));
            let truncated = full.truncated(ranks);
            let mut expected = reference.image_scores(UserId(4), Some(TopicId(2)));
            assert!(normalise(&mut expected) > 0.01);
            let direction = truncated.direction(UserId(4), TagId(2));
            assert!(
                expected
                    .iter()
                    .enumerate()
                    .all(|(image, score)| (direction.score(image) - score).abs() < 1e-9)
            );
        }
    }
}
