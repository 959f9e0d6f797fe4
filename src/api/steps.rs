//! The intermediate results of a fitted model: what cleaning and each of the three steps made.

use super::FittedModel;
use crate::Result;
use crate::ids::TopicId;
use crate::linalg::Tensor;

/// A cluster of tags from step 2.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Topic {
    /// The topic's number. Topics are numbered from 1, in descending order of their number of tags.
    pub number: u32,
    /// Its name in your own topics, or else its two most typical tags.
    pub name: String,
    /// Each tag with its silhouette, which is near 1 if the tag fits this topic much better than any other.
    pub tags: Vec<(String, f64)>,
    /// The similarity of each of the `tags` to the topic's centroid.
    pub similarities: Vec<f64>,
}

/// A sparse array with `N` dimensions, in coordinate format.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SparseArray<const N: usize> {
    /// The size of each dimension.
    pub shape: [usize; N],
    /// For each dimension, the index of every nonzero entry.
    pub indices: [Vec<u32>; N],
    /// The value of every nonzero entry.
    pub values: Vec<f64>,
}

impl<const N: usize> SparseArray<N> {
    fn new(shape: [usize; N], entries: impl Iterator<Item = ([usize; N], f64)>) -> Self {
        let mut array = Self { shape, indices: shape.map(|_| Vec::new()), values: Vec::new() };
        for (position, value) in entries {
            array.indices.iter_mut().zip(position).for_each(|(indices, index)| indices.push(index as u32));
            array.values.push(value);
        }
        array
    }
}

fn array_of(tensor: &Tensor) -> SparseArray<3> {
    SparseArray::new(tensor.shape(), tensor.entries())
}

/// Indices refer to [`FittedModel::users`], [`FittedModel::tags`] and [`FittedModel::images`]. Every method here except
/// `cleaned` fails with [`Error::Unusable`](crate::Error::Unusable) unless the model is one of the paper's.
impl FittedModel {
    /// Returns the user × tag × image array that has a 1 for each tagging that cleaning kept.
    pub fn cleaned(&self) -> SparseArray<3> {
        array_of(&self.dataset.tensor())
    }

    /// Returns step 1's image × image similarities. Row i holds the images that receive the tags of image i.
    pub fn neighbours(&self) -> Result<SparseArray<2>> {
        self.tfc(PUBLISHED)?;
        let links = self.pipeline()?.links()?;
        let entries = links.iter().flat_map(|links| links.entries());
        Ok(SparseArray::new(
            [self.dataset.images.len(); 2],
            entries.map(|(from, to, value)| ([from, to], value)),
        ))
    }

    /// Returns step 1's user × tag × image weights. An original tagging has the weight 1.
    pub fn propagated(&self) -> Result<SparseArray<3>> {
        self.tfc(PUBLISHED)?;
        Ok(array_of(&*self.pipeline()?.propagated()?))
    }

    /// Returns the topics that step 2 found. Without clustering, each tag is a topic.
    pub fn topics(&self) -> Result<Vec<Topic>> {
        let found = &self.tfc(PUBLISHED)?.topics;
        let empty = |(index, name)| Topic {
            number: TopicId::new(index).number(),
            name,
            tags: Vec::new(),
            similarities: Vec::new(),
        };
        let mut topics: Vec<Topic> = found.names(&self.dataset).into_iter().enumerate().map(empty).collect();
        for (index, tag) in self.dataset.tags.iter().enumerate() {
            let topic = &mut topics[found.tags.labels[index] as usize];
            topic.tags.push((tag.clone(), found.tags.silhouettes[index].value));
            topic.similarities.push(found.tags.similarities[index]);
        }
        Ok(topics)
    }

    /// Returns the user × topic × image weights that step 3 factorises. A topic's index is its number minus 1.
    pub fn tensor(&self) -> Result<SparseArray<3>> {
        Ok(array_of(&self.tfc(PUBLISHED)?.tensor))
    }

    /// Returns the singular values that step 3 keeps for users, topics and images. Their numbers are its ranks.
    pub fn singular_values(&self) -> Result<[Vec<f64>; 3]> {
        let tfc = self.tfc(PUBLISHED)?;
        Ok([0, 1, 2]
            .map(|mode| tfc.factors[mode].singular_values().into_iter().take(tfc.kept[mode].count).collect()))
    }
}

const PUBLISHED: &str = "one of the paper's models";
