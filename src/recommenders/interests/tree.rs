//! Builds one user's tree of interests by incremental clustering.
//!
//! At each level, a post joins the cluster whose centroid is most similar to it. If that similarity is below
//! a threshold and the level is not full, the post starts a new cluster instead.

use crate::linalg::{Matrix, Sparse, add_scaled, dot};

/// The maximum number of children of the root, and of each of its children.
const MAX_CHILDREN: [usize; 2] = [6, 3];

/// An image as one user tagged it. It has a sparse unit vector over tags, and a visual vector that is either
/// of unit length or zero.
pub struct Post<'a> {
    pub image: usize,
    pub tags: (&'a [u32], &'a [f64]),
    pub visual: &'a [f64],
}

/// A cluster of posts. It stores the sums of their tag vectors and of their visual vectors.
pub struct Node {
    pub images: Vec<usize>,
    tags: Vec<f64>,
    /// The squared norm of `tags`.
    squared_norm: f64,
    visual: Vec<f64>,
    pub children: Vec<Node>,
}

#[derive(Clone, Copy)]
pub struct ClusterSettings {
    /// The minimum similarity at which a post joins a cluster.
    pub threshold: f64,
    /// The weight of the visual cosine in the similarity. The cosine of the tags has the rest.
    pub visual_weight: f64,
}

fn divide_by_norm(value: f64, squared_norm: f64) -> f64 {
    if squared_norm > 0.0 { value / squared_norm.sqrt() } else { 0.0 }
}

impl Node {
    fn empty(tags: usize, dimensions: usize) -> Self {
        let (tags, visual) = (vec![0.0; tags], vec![0.0; dimensions]);
        Self { images: Vec::new(), tags, squared_norm: 0.0, visual, children: Vec::new() }
    }

    /// Builds the tree and returns its root. `posts` has a row of tag weights for each of `images`, oldest
    /// first.
    pub fn build(
        images: &[usize],
        posts: &Sparse,
        visual_vectors: &Matrix,
        settings: ClusterSettings,
    ) -> Self {
        let mut root = Self::empty(posts.width(), visual_vectors.height());
        for (index, &image) in images.iter().enumerate() {
            root.add(
                &Post { image, tags: posts.row_parts(index), visual: visual_vectors.column(image) },
                0,
                settings,
            );
        }
        root
    }

    fn similarity(&self, Post { tags: (tags, weights), visual, .. }: &Post, visual_weight: f64) -> f64 {
        let product = tags.iter().zip(*weights).map(|(&tag, weight)| self.tags[tag as usize] * weight).sum();
        let (by_tags, squared_visual_norm) =
            (divide_by_norm(product, self.squared_norm), dot(&self.visual, &self.visual));
        let visual_weight = if squared_visual_norm * dot(visual, visual) > 0.0 { visual_weight } else { 0.0 };
        (1.0 - visual_weight) * by_tags
            + visual_weight * divide_by_norm(dot(&self.visual, visual), squared_visual_norm)
    }

    fn add(&mut self, post: &Post, depth: usize, settings: ClusterSettings) {
        self.images.push(post.image);
        for (&tag, weight) in post.tags.0.iter().zip(post.tags.1) {
            self.squared_norm += weight * (2.0 * self.tags[tag as usize] + weight);
            self.tags[tag as usize] += weight;
        }
        add_scaled(&mut self.visual, 1.0, post.visual);
        let Some(&max_children) = MAX_CHILDREN.get(depth) else { return };
        let similarities =
            self.children.iter().map(|child| child.similarity(post, settings.visual_weight)).enumerate();
        let nearest = similarities.reduce(|best, other| if other.1 > best.1 { other } else { best });
        let joined =
            nearest.filter(|pair| pair.1 >= settings.threshold || self.children.len() == max_children);
        let index = joined.map_or(self.children.len(), |pair| pair.0);
        if joined.is_none() {
            self.children.push(Self::empty(self.tags.len(), self.visual.len()));
        }
        // The next level is stricter: its threshold is a third of the way closer to 1.
        let stricter =
            ClusterSettings { threshold: settings.threshold + (1.0 - settings.threshold) / 3.0, ..settings };
        self.children[index].add(post, depth + 1, stricter);
    }

    /// Returns the tag's weight in the cluster's unit centroid.
    pub fn weight(&self, tag: usize) -> f64 {
        divide_by_norm(self.tags[tag], self.squared_norm)
    }

    /// Adds `factor` times the cluster's unit centroids to a tag vector and a visual vector.
    pub fn add_to(&self, [tags, visual]: &mut [Vec<f64>; 2], factor: f64) {
        add_scaled(tags, divide_by_norm(factor, self.squared_norm), &self.tags);
        add_scaled(visual, divide_by_norm(factor, dot(&self.visual, &self.visual)), &self.visual);
    }
}
