//! The judgements that relevance feedback would ask a person for.

use serde::{Deserialize, Serialize};

use crate::collection::Mark;
use crate::ids::ImageId;

/// A neighbour is relevant if it is of the picture's class, unless someone has marked it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Relevance {
    pub classes: Vec<Option<u32>>,
    pub marks: Vec<Mark>,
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
}
