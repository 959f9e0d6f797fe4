//! Connects the three steps, and reruns only those whose inputs have changed.
//!
//! Each step is a [`Job`], cached in a [`Store`] under a key made from its inputs. The same code drives
//! the command line, whose store runs jobs immediately, and the page, whose store sends them to workers.

mod broker;
mod factorise;
mod job;
mod monitor;
mod own;
mod stages;
mod store;
mod tfc;

pub use broker::{Awaited, Broker, JobKind, Parcel, Runner};
pub use job::{Job, key_of};
pub use monitor::{Monitor, Stage, Status};
pub use stages::JOBS;
pub use store::{Store, Ticket};
pub use tfc::Tfc;

use self::stages::Triplets;
use crate::Result;
use crate::collection::{Cleaning, Collection, Dataset, Edit, Edits, Hide};
use crate::descriptors::Descriptors;
pub use crate::keyed::Keyed;
use crate::linalg::{Sparse, Tensor};
use crate::parameters::{Circumstances, Clustering, Parameters, Propagation};
use crate::propagation::feedback::{self, Positives};
use crate::propagation::{MAX_THRESHOLD_TRIPLETS, MAX_TRIPLETS, Relevance};
use crate::topics::{ClusteringOptions, TagPositions, Topics};

/// One dataset under one set of parameters. Each method computes what its result depends on, or finds it in the cache.
#[derive(Clone)]
pub struct Pipeline<'a> {
    pub store: &'a Store,
    pub dataset: Keyed<Dataset>,
    pub parameters: Parameters,
}

impl<'a> Pipeline<'a> {
    /// Cleans the collection.
    pub fn new(
        store: &'a Store,
        collection: &Keyed<Collection>,
        edits: &[Edit],
        parameters: Parameters,
    ) -> Result<Self> {
        Self::for_lists(store, collection, edits, parameters, Hide::Tagged)
    }

    /// Cleans the collection for lists that leave out the images in `hide`. Untagged pictures are kept if they are to be listed.
    pub fn for_lists(
        store: &'a Store,
        collection: &Keyed<Collection>,
        edits: &[Edit],
        parameters: Parameters,
        hide: Hide,
    ) -> Result<Self> {
        let cleaning = Cleaning::new(collection, &parameters, hide)?;
        let job = stages::Clean { collection: collection.clone(), edits: Edits(edits.to_vec()), cleaning };
        Ok(Self { store, dataset: store.get(job)?, parameters })
    }

    /// Returns a pipeline for the same dataset with changed parameters. Changes to cleaning or the descriptor have no effect.
    pub fn with(&self, change: impl FnOnce(&mut Parameters)) -> Self {
        let mut changed = self.clone();
        change(&mut changed.parameters);
        changed
    }

    /// The method that step 1 actually uses. It is `None` if it needs pictures and there are none, or if nothing
    /// would be copied.
    pub fn propagation(&self) -> Propagation {
        let Parameters { spreading, feedback, .. } = self.parameters;
        let idle = spreading.propagation_strength == 0.0
            || (spreading.propagation == Propagation::Feedback && feedback.lambda_positive == 0.0);
        if idle || self.lacks_pictures() { Propagation::None } else { spreading.propagation }
    }

    fn lacks_pictures(&self) -> bool {
        matches!(self.parameters.spreading.propagation, Propagation::Feedback | Propagation::Threshold)
            && !self.dataset.has_descriptors()
    }

    /// Whether the data has no classes, so that clusters of images by their tags stand in for them.
    pub fn has_stand_ins(&self) -> bool {
        self.propagation() == Propagation::Feedback && !self.dataset.has_classes()
    }

    /// Sentences that say where the data makes steps 1 and 2 differ from what the parameters ask for.
    pub fn notes(&self) -> Vec<String> {
        [self.propagation_notes(), self.topic_notes()].concat()
    }

    /// The [notes](Self::notes) about step 1.
    pub fn propagation_notes(&self) -> Vec<String> {
        let notes = [
            (self.lacks_pictures(), "There are no pictures, so no tags are propagated."),
            (
                self.has_stand_ins(),
                "The data has no classes, so clusters of images by their tags stand in for them.",
            ),
        ];
        notes
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, note)| note.into())
            .chain(self.neighbour_note())
            .collect()
    }

    /// The images' descriptors. They are keyed by content, so that datasets with the same pictures share their neighbours.
    pub fn descriptors(&self) -> Result<Keyed<Descriptors>> {
        Ok((*self.store.now(stages::SelectDescriptors { dataset: self.dataset.clone() })?).clone())
    }

    /// Which images are relevant to which. An untagged picture without a class takes the class of its nearest neighbours.
    pub fn relevance(&self) -> Result<Keyed<Relevance>> {
        let relevance = self.relevance_by_class()?;
        let check = stages::FindUnclassified { dataset: self.dataset.clone(), relevance: relevance.clone() };
        let Some(has_rows) = (*self.store.now(check)?).clone() else { return Ok(relevance) };
        let neighbours = self.parameters.feedback.neighbours;
        self.store.get(stages::ClassifyUntagged {
            descriptors: self.descriptors()?,
            relevance,
            has_rows,
            neighbours,
        })
    }

    /// Relevance by class, or by clusters of images if the data has no classes.
    fn relevance_by_class(&self) -> Result<Keyed<Relevance>> {
        if self.dataset.has_classes() {
            return self.relevance_from(None);
        }
        let Parameters { topics, tripartite, random, .. } = self.parameters;
        let options =
            ClusteringOptions { init: topics.init, max_iterations: topics.max_iterations, seed: random.seed };
        let count = tripartite.image_clusters.among(self.dataset.images.len());
        self.relevance_from(Some(self.store.get(stages::StandInClasses {
            dataset: self.dataset.clone(),
            count,
            options,
        })?))
    }

    fn relevance_from(&self, stand_ins: Option<Keyed<Vec<Option<u32>>>>) -> Result<Keyed<Relevance>> {
        Ok((*self.store.now(stages::JudgeRelevance { dataset: self.dataset.clone(), stand_ins })?).clone())
    }

    /// The relevant neighbours of every image after feedback, whichever method of propagation is chosen.
    pub fn feedback(&self) -> Result<Vec<Keyed<Positives>>> {
        let descriptors = self.descriptors()?;
        let relevance = self.relevance()?;
        let images = self.dataset.images.len();
        let chunk_size = feedback::chunk_size(&descriptors, &self.parameters.feedback);
        let run = |first: usize| stages::RunFeedback {
            descriptors: descriptors.clone(),
            relevance: relevance.clone(),
            images: first..images.min(first + chunk_size),
            parameters: self.parameters.feedback,
        };
        self.store.get_all((0..images).step_by(chunk_size).map(run).collect())
    }

    /// A matrix of shape (images, images), with each picture's similarity to the pictures that receive its tags.
    pub fn links(&self) -> Result<Option<Keyed<Sparse>>> {
        let threshold = self.parameters.spreading.threshold;
        Ok(match self.propagation() {
            Propagation::Feedback => Some(self.store.now(stages::JoinFeedback { runs: self.feedback()? })?),
            Propagation::Threshold => {
                Some(self.store.get(stages::ApplyThreshold { descriptors: self.descriptors()?, threshold })?)
            }
            Propagation::Own => Some(self.own_links()?),
            Propagation::None => None,
        })
    }

    fn spreading(&self) -> Result<stages::Spread> {
        let is_limited = cfg!(target_arch = "wasm32") && self.propagation() == Propagation::Threshold;
        let limit = if is_limited { MAX_THRESHOLD_TRIPLETS } else { MAX_TRIPLETS };
        let along = self.links()?.map(|links| (links, self.parameters.spreading.propagation_strength, limit));
        Ok(stages::Spread { dataset: self.dataset.clone(), along })
    }

    /// Whether each worker rebuilds step 1's tensor itself. In the page, a threshold can make it too large to send.
    fn rebuilds_tensor(&self) -> bool {
        self.store.defers() && self.propagation() == Propagation::Threshold
    }

    /// Step 1: the user × tag × image tensor of originals and copies.
    pub fn propagated(&self) -> Result<Keyed<Tensor>> {
        if self.rebuilds_tensor() {
            self.store.now(self.spreading()?)
        } else {
            self.store.get(self.spreading()?)
        }
    }

    fn triplets(&self) -> Result<Triplets> {
        let made = self.propagated()?;
        Ok(if self.rebuilds_tensor() { Triplets::Remade(self.spreading()?) } else { Triplets::Sent(made) })
    }

    /// Step 2: the clustering of tags into topics.
    pub fn topics(&self) -> Result<Keyed<Topics>> {
        let moves = self.dataset.moves.clone();
        if self.parameters.topics.clustering == Clustering::Own {
            let (assignment, alpha) = (self.assignment()?, self.parameters.tripartite.alpha);
            return self.store.get(stages::MeasureTopics {
                triplets: self.triplets()?,
                assignment,
                moves,
                alpha,
            });
        }
        let read = self.parameters.as_read(Circumstances::of_groups(&["topics", "tripartite"]));
        self.store.get(stages::Cluster {
            triplets: self.triplets()?,
            parameters: read.topics,
            tripartite: read.tripartite,
            seed: read.random.seed,
            moves,
        })
    }

    /// A position in the unit square for each of the most used tags. It does not depend on step 2.
    pub fn tag_map(&self) -> Result<Keyed<TagPositions>> {
        self.store.get(stages::MapTags { triplets: self.triplets()? })
    }

    /// The user × topic × image tensor that step 3 factorises.
    pub fn tensor(&self) -> Result<Keyed<Tensor>> {
        let Parameters { topics, weights, .. } = self.parameters;
        let mut tensor = self.propagated()?;
        if topics.clustering != Clustering::None {
            tensor = self.store.get(stages::Weigh {
                triplets: self.triplets()?,
                topics: self.topics()?,
                weighting: weights.weighting,
            })?;
        }
        if weights.damping == 1.0 {
            Ok(tensor)
        } else {
            self.store.get(stages::Damp { tensor, power: weights.damping })
        }
    }
}
