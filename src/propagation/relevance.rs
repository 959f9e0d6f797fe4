//! Relevance judgements, which are derived from the pictures' classes instead of being asked of a person.

use serde::{Deserialize, Serialize};

use crate::collection::Mark;
use crate::descriptors::{BATCH_SIZE, Descriptors, NeighbourIndex};
use crate::ids::ImageId;
use crate::linalg::Arithmetic;
use crate::top::largest;

/// Decides whether a neighbour is relevant to a picture. It is relevant if the two have the same class,
/// unless a manual mark says otherwise.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Relevance {
    /// The class of each image, if it has one.
    pub classes: Vec<Option<u32>>,
    /// The manual judgements. If a pair is marked more than once, the last mark applies.
    pub marks: Vec<Mark>,
    /// The sorted (voter, picture) pairs from [`Self::with_predicted_classes`]. A picture receives the tags
    /// of the voters for its predicted class.
    pub votes: Vec<(ImageId, ImageId)>,
}

impl Relevance {
    pub fn same_class(&self, image: ImageId, neighbour: ImageId) -> bool {
        self.classes[image.index()].is_some()
            && self.classes[image.index()] == self.classes[neighbour.index()]
    }

    pub fn is_positive(&self, image: ImageId, neighbour: ImageId) -> bool {
        let mark = self.marks.iter().rfind(|mark| (mark.image, mark.neighbour) == (image, neighbour));
        mark.map_or(self.same_class(image, neighbour), |mark| mark.positive)
    }

    /// Returns the pictures whose predicted class `voter` voted for.
    pub fn voted_for(&self, voter: ImageId) -> impl Iterator<Item = ImageId> {
        let votes = self.votes[self.votes.partition_point(|vote| vote.0 < voter)..].iter();
        votes.take_while(move |vote| vote.0 == voter).map(|vote| vote.1)
    }

    /// Returns the pictures with neither a class nor a triplet, which feedback alone would never link to.
    pub fn unclassified(&self, descriptors: &Descriptors, has_rows: &[bool]) -> Vec<ImageId> {
        let images = descriptors.described().map(|(image, _)| image);
        images.filter(|image| !has_rows[image.index()] && self.classes[image.index()].is_none()).collect()
    }

    /// Predicts a class for each [unclassified](Self::unclassified) picture with a k-nearest-neighbours
    /// classifier. Its `count` nearest tagged pictures that have a class vote, with weight 1 / distance².
    pub fn with_predicted_classes(&self, descriptors: &Descriptors, has_rows: &[bool], count: usize) -> Self {
        let voters = descriptors.subset(|image| has_rows[image] && self.classes[image].is_some());
        let index = NeighbourIndex::new(&voters, Arithmetic::Fastest);
        let mut classified = self.clone();
        for batch in self.unclassified(descriptors, has_rows).chunks(BATCH_SIZE) {
            let points: Vec<_> = batch.iter().filter_map(|&image| descriptors.point(image)).collect();
            for ((&image, point), row) in batch.iter().zip(&points).zip(index.distances(&points)) {
                let nearest = index.nearest(point, &row, image, count);
                let classmates =
                    |voter: ImageId| nearest.iter().filter(move |&&other| self.same_class(voter, other));
                let vote = |other: &ImageId| 1.0 / (descriptors.squared_distance(point, *other) + 1e-9);
                let class_votes = nearest.iter().map(|&voter| classmates(voter).map(vote).sum()).enumerate();
                if let Some(winner) = largest(class_votes, 1).first().map(|&(rank, _)| nearest[rank]) {
                    classified.classes[image.index()] = self.classes[winner.index()];
                    classified.votes.extend(classmates(winner).map(|&voter| (voter, image)));
                }
            }
        }
        classified.votes.sort_unstable();
        classified
    }
}
