//! Tripartite clustering (equations 3 to 5), which clusters tags, users and images together.
//!
//! Each tag, user and image is a node with two *link vectors*, which hold its term frequencies (tf) with the
//! nodes of the two other modes. Its similarity to a cluster is a weighted mean of two cosines with the
//! cluster's centroids:
//!
//! ```text
//! tag:    α cos(over images) + (1 − α) cos(over users)
//! user:   β cos(over images) + (1 − β) cos(over tags)
//! image:  γ cos(over tags)   + (1 − γ) cos(over users)
//! ```
//!
//! Centroids are block means. The entry of cluster C for a node in cluster D of another mode is (sum of tf
//! between C and D) / (|C| |D|). This is how the user and image clusters influence the tag clusters. Tags,
//! users and images are reassigned in turn until no label changes, or for `max_iterations`.

use super::labels::{compacted, cosines, moved, reassign, sizes};
use super::{ClusteringOptions, Embedder, Partition, Topics};
use crate::Result;
use crate::collection::TagMove;
use crate::linalg::{Matrix, Mode, Sparse, Tensor, add_scaled};
use crate::parameters::TripartiteParameters;

/// The link vectors from the nodes of one mode to the nodes of the `other` mode, one in each row.
struct LinkVectors {
    other: Mode,
    weight: f64,
    links: Sparse,
    unit_rows: Sparse,
}

impl LinkVectors {
    /// Returns a mode's two link vectors, and their [concatenation](ModeClusters::vectors).
    fn of(triplets: &Tensor, own: Mode, [first, second]: [Mode; 2], weight: f64) -> ([Self; 2], Sparse) {
        let parts = [(first, weight), (second, 1.0 - weight)].map(|(other, weight)| {
            let links = triplets.links(own, other);
            Self { other, weight, unit_rows: links.unit_rows(), links }
        });
        let scaled = |part: &Self| part.unit_rows.mapped(|_, _, value| value * part.weight.sqrt());
        let vectors = scaled(&parts[0]).hstack(&scaled(&parts[1]));
        (parts, vectors)
    }
}

/// Returns the vectors from which the tags' silhouettes are computed.
pub(super) fn tag_vectors(triplets: &Tensor, alpha: f64) -> Sparse {
    LinkVectors::of(triplets, Mode::Label, [Mode::Image, Mode::User], alpha).1
}

/// The state of the clustering for one mode.
struct ModeClusters {
    link_vectors: [LinkVectors; 2],
    /// Both unit link vectors concatenated, and scaled so that a dot product is the weighted mean of the two
    /// cosines.
    vectors: Sparse,
    count: usize,
    history: Vec<Vec<u32>>,
}

impl ModeClusters {
    fn new(
        triplets: &Tensor,
        own: Mode,
        others: [Mode; 2],
        weight: f64,
        requested: usize,
        options: &ClusteringOptions,
        embed: Embedder,
    ) -> Result<Self> {
        let (link_vectors, vectors) = LinkVectors::of(triplets, own, others, weight);
        let (labels, count) = options.initial_labels(
            &link_vectors[0].links.hstack(&link_vectors[1].links),
            &vectors,
            requested,
            embed,
        )?;
        Ok(Self { link_vectors, vectors, count, history: vec![labels] })
    }

    fn labels(&self) -> &[u32] {
        &self.history[self.history.len() - 1]
    }

    /// Returns the clusters × nodes matrix of similarities to the centroids.
    fn similarities(&self, modes: &[Self; 3]) -> Matrix {
        let labels = self.labels();
        let mut similarities = Matrix::zeros(self.count, labels.len());
        for part in &self.link_vectors {
            let other = &modes[part.other as usize];
            let other_labels = other.labels();
            let other_sizes = sizes(other.labels(), other.count);
            let mut blocks = Matrix::zeros(self.count, other.count);
            for (node, linked, tf) in part.links.entries() {
                blocks[(labels[node] as usize, other_labels[linked] as usize)] += tf;
            }
            // The division by |C| is omitted, because a cosine does not depend on the centroid's length.
            let centroids = Matrix::from_fn(self.count, other_labels.len(), |cluster, linked| {
                let other_cluster = other_labels[linked] as usize;
                blocks[(cluster, other_cluster)] / other_sizes[other_cluster] as f64
            });
            for (node, cosines) in cosines(&part.unit_rows, &centroids).columns().enumerate() {
                add_scaled(similarities.column_mut(node), part.weight, cosines);
            }
        }
        similarities
    }
}

/// Clusters all three modes of a users × tags × images tensor, with at most `topics` clusters of tags.
pub(super) fn cluster(
    triplets: &Tensor,
    topics: usize,
    parameters: &TripartiteParameters,
    options: &ClusteringOptions,
    moves: &[TagMove],
    embed: Embedder,
) -> Result<Topics> {
    use Mode::{Image, Label, User};
    let [users, _, images] = triplets.shape();
    let initial =
        |own, others, weight, count| ModeClusters::new(triplets, own, others, weight, count, options, embed);
    let mut modes = [
        initial(User, [Image, Label], parameters.beta, parameters.user_clusters.among(users))?,
        initial(Label, [Image, User], parameters.alpha, topics)?,
        initial(Image, [Label, User], parameters.gamma, parameters.image_clusters.among(images))?,
    ];
    for _ in 0..options.max_iterations {
        let mut any_moved = false;
        for index in [Label, User, Image].map(|mode| mode as usize) {
            let next = reassign(&modes[index].similarities(&modes), modes[index].labels());
            if next != modes[index].labels() {
                modes[index].history.push(next);
                any_moved = true;
            }
        }
        if !any_moved {
            break;
        }
    }
    if !moves.is_empty() {
        let tags = &mut modes[Label as usize];
        let (labels, count) = compacted(&moved(tags.labels().into(), moves));
        (tags.history, tags.count) = (vec![labels], count);
    }
    let [users, tags, images] = modes.each_ref().map(|clusters| {
        Partition::from_history(clusters.history.clone(), &clusters.similarities(&modes), &clusters.vectors)
    });
    Ok(Topics { users: Some(users), images: Some(images), ..Topics::of_tags(tags) })
}
