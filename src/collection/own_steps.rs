//! The results of steps 1 and 2 that a user supplies in place of the built-in ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Interner;
use crate::keyed::Keyed;
use crate::{Error, Result};

/// A cosine similarity that was computed in single precision can exceed 1 by this much.
const ROUNDING: f64 = 1e-4;
/// scikit-learn's label for a sample that is in no cluster.
const NOISE: &str = "-1";

/// One row of a table of topics.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Membership {
    pub tag: String,
    pub topic: String,
    /// The tag's similarity to its centroid and its silhouette, as `tfc fit` writes them.
    pub measured: Option<[f64; 2]>,
}

/// A clustering of tags, which replaces the one that step 2 would find.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnTopics(Vec<Membership>);

impl OwnTopics {
    /// Takes (tag, topic) pairs. A topic can have any name, except that an empty one and -1 mean no topic.
    ///
    /// # Errors
    ///
    /// Fails if a tag is in two topics, or if no tag is in any.
    pub fn new<S: AsRef<str>, T: ToString>(pairs: impl IntoIterator<Item = (S, T)>) -> Result<Self> {
        let membership = |(tag, topic): (S, T)| Membership {
            tag: tag.as_ref().into(),
            topic: topic.to_string(),
            measured: None,
        };
        Self::from_rows(pairs.into_iter().map(membership).collect())
    }

    pub(crate) fn from_rows(mut rows: Vec<Membership>) -> Result<Self> {
        rows.retain(|row| !row.tag.is_empty() && !["", NOISE].contains(&row.topic.as_str()));
        rows.sort_by(|a, b| (&a.tag, &a.topic).cmp(&(&b.tag, &b.topic)));
        rows.dedup_by(|a, b| (&a.tag, &a.topic) == (&b.tag, &b.topic));
        if let Some([Membership { tag, topic, .. }, other]) =
            rows.windows(2).find(|pair| pair[0].tag == pair[1].tag)
        {
            return Err(Error::Unusable(format!(
                "The tag \"{tag}\" is in the topics \"{topic}\" and \"{}\", but a tag can be in only one.",
                other.topic
            )));
        }
        if rows.is_empty() { Err(Error::Unusable("No tag is given a topic.".into())) } else { Ok(Self(rows)) }
    }

    /// The rows, sorted by tag.
    pub(crate) fn rows(&self) -> &[Membership] {
        &self.0
    }
}

/// Pairs of similar images, which replace the ones that step 1 would find.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnNeighbours {
    pub(crate) images: Vec<String>,
    /// The index of an image, that of the neighbour that receives its tags, and their similarity.
    pub(crate) links: Vec<(u32, u32, f64)>,
}

impl OwnNeighbours {
    /// Takes (image, neighbour, similarity) rows. The image's tags are copied to the neighbour, with the similarity as
    /// their weight. A row is ignored if its similarity is not positive, or if the image is its own neighbour.
    ///
    /// # Errors
    ///
    /// Fails if a similarity is above 1 or is not a number, or if no row remains.
    pub fn new<S: AsRef<str>>(rows: impl IntoIterator<Item = (S, S, f64)>) -> Result<Self> {
        let mut images = Interner::default();
        let mut links = Vec::new();
        for (image, neighbour, similarity) in rows {
            let (image, neighbour) = (image.as_ref(), neighbour.as_ref());
            if similarity.is_nan() || similarity > 1.0 + ROUNDING {
                return Err(Error::Unusable(format!(
                    "The similarity of \"{image}\" and \"{neighbour}\" is {similarity}, but it must be a number that \
                     is at most 1."
                )));
            } else if similarity > 0.0 && image != neighbour {
                links.push((images.intern(image), images.intern(neighbour), similarity.min(1.0)));
            }
        }
        if links.is_empty() {
            return Err(Error::Unusable("No two different images have a similarity above 0.".into()));
        }
        Ok(Self { images: images.names, links })
    }

    /// Maps each (image, neighbour) pair to its largest similarity, given the index of each image that is known.
    pub(crate) fn between(&self, indices: &[Option<usize>]) -> BTreeMap<(usize, usize), f64> {
        let mut pairs = BTreeMap::new();
        for &(image, neighbour, similarity) in &self.links {
            if let Some(pair) = indices[image as usize].zip(indices[neighbour as usize]) {
                let largest = pairs.entry(pair).or_insert(similarity);
                *largest = similarity.max(*largest);
            }
        }
        pairs
    }
}

/// A result of your own for one of TFC's first two steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OwnStep {
    /// The result of step 1.
    Neighbours(OwnNeighbours),
    /// The result of step 2.
    Topics(OwnTopics),
}

impl OwnStep {
    /// Whether every link refers to one of the images, which it need not do in a damaged project file.
    pub(crate) fn is_consistent(&self) -> bool {
        let Self::Neighbours(OwnNeighbours { images, links }) = self else { return true };
        links.iter().all(|&(image, neighbour, similarity)| {
            (image.max(neighbour) as usize) < images.len() && (0.0..=1.0).contains(&similarity)
        })
    }

    /// The name of the parameter whose value `own` selects this step.
    pub(crate) fn parameter(&self) -> &'static str {
        match self {
            Self::Neighbours(_) => "propagation",
            Self::Topics(_) => "clustering",
        }
    }
}

impl From<OwnNeighbours> for OwnStep {
    fn from(neighbours: OwnNeighbours) -> Self {
        Self::Neighbours(neighbours)
    }
}

impl From<OwnTopics> for OwnStep {
    fn from(topics: OwnTopics) -> Self {
        Self::Topics(topics)
    }
}

/// The steps that a collection has. They are used only under `propagation=own` and `clustering=own`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnSteps {
    pub neighbours: Option<Keyed<OwnNeighbours>>,
    pub topics: Option<Keyed<OwnTopics>>,
}

impl OwnSteps {
    /// Adds a step, in place of any earlier one of its kind.
    pub fn set(&mut self, step: OwnStep) {
        match step {
            OwnStep::Neighbours(neighbours) => self.neighbours = Some(Keyed::by_content(neighbours)),
            OwnStep::Topics(topics) => self.topics = Some(Keyed::by_content(topics)),
        }
    }

    /// Whether there is a step for the value `own` of this parameter.
    pub fn has(&self, parameter: &str) -> bool {
        (parameter == "propagation" && self.neighbours.is_some())
            || (parameter == "clustering" && self.topics.is_some())
    }

    pub fn to_vec(&self) -> Vec<OwnStep> {
        let neighbours = self.neighbours.as_deref().cloned().map(OwnStep::from);
        neighbours.into_iter().chain(self.topics.as_deref().cloned().map(OwnStep::from)).collect()
    }
}
