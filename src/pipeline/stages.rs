//! The model's steps as jobs.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Job, JobKind, Keyed, Stage, Store};
use crate::Result;
use crate::collection::{Cleaning, Collection, Dataset, Edits, OwnNeighbours, OwnTopics, TagMove, clean};
use crate::descriptors::Descriptors;
use crate::hosvd::{Factor, Reconstruction, Solver, estimate_errors};
use crate::ids::ImageId;
use crate::linalg::{Mode, Sparse, Tensor};
use crate::parameters::{
    FeedbackParameters, RankParameters, TopicParameters, TripartiteParameters, Weighting,
};
use crate::propagation::feedback::{self, Positives};
use crate::propagation::{Relevance, propagate, threshold};
use crate::topics::{
    Assignment, ClusteringOptions, Embedding, TagPositions, Topics, find_topics, kmeans, map_tags,
    topic_tensor,
};

/// A tensor as a job's input.
#[derive(Debug, Serialize, Deserialize)]
pub enum Triplets {
    Sent(Keyed<Tensor>),
    /// A threshold makes hundreds of copies of each row. Rebuilding them takes less time and memory than sending them.
    Remade(Spread),
}

impl Triplets {
    fn get(&self) -> Result<Arc<Tensor>> {
        match self {
            Self::Sent(tensor) => Ok(tensor.shared()),
            Self::Remade(job) => job.run(&Store::default()).map(Arc::new),
        }
    }
}

/// An embedding does not depend on the seed, so it is cached by itself.
fn embedder(store: &Store) -> impl Fn(&Sparse, usize) -> Result<Keyed<Embedding>> {
    |links, dimensions| store.now(Embed { links: Keyed::by_content(links.clone()), dimensions })
}

/// Declares jobs, and lists them in `JOBS`: `Name in Stage { inputs } -> Output = |job, store| result;`
macro_rules! jobs {
    ($($(#[$doc:meta])* $name:ident in $stage:ident { $($field:ident: $input:ty),* $(,)? } -> $output:ty = $run:expr;)+) => {
        $(
            $(#[$doc])*
            #[derive(Debug, Serialize, Deserialize)]
            pub struct $name { $(pub $field: $input),* }

            impl Job for $name {
                type Output = $output;
                const STAGE: Stage = Stage::$stage;

                fn run(&self, store: &Store) -> Result<$output> {
                    let run: fn(&Self, &Store) -> Result<$output> = $run;
                    run(self, store)
                }
            }
        )+

        pub const JOBS: &[JobKind] = &[$(JobKind::of::<$name>()),+];
    };
}

jobs! {
    Clean in Clean { collection: Keyed<Collection>, edits: Edits, cleaning: Cleaning } -> Dataset =
        |job, _| clean(&job.collection, &job.edits.0, &job.cleaning);

    /// Clusters of images by their tags, for data without classes.
    StandInClasses in Propagate { dataset: Keyed<Dataset>, count: usize, options: ClusteringOptions } -> Vec<Option<u32>> = |job, store| {
        let links = job.dataset.tensor().links(Mode::Image, Mode::Label);
        let labels = kmeans::cluster(&links, job.count, &job.options, &embedder(store))?.labels;
        Ok(labels.into_iter().enumerate().map(|(image, label)| (links.row(image).len() > 0).then_some(label)).collect())
    };

    SelectDescriptors in Propagate { dataset: Keyed<Dataset> } -> Keyed<Descriptors> =
        |job, _| Ok(Keyed::by_content(job.dataset.descriptors()));

    JudgeRelevance in Propagate { dataset: Keyed<Dataset>, stand_ins: Option<Keyed<Vec<Option<u32>>>> }
        -> Keyed<Relevance> = |job, _| {
        let classes = job.stand_ins.as_ref().map_or_else(|| job.dataset.class_numbers(), |classes| classes.to_vec());
        Ok(Keyed::by_content(Relevance { classes, marks: job.dataset.marks.clone(), votes: Vec::new() }))
    };

    ClassifyUntagged in Propagate {
        descriptors: Keyed<Descriptors>, relevance: Keyed<Relevance>, has_rows: Keyed<Vec<bool>>, neighbours: usize,
    } -> Relevance = |job, _| Ok(job.relevance.with_predicted_classes(&job.descriptors, &job.has_rows, job.neighbours));

    /// Returns which images have rows, or `None` if every picture has a class or a row.
    FindUnclassified in Propagate { dataset: Keyed<Dataset>, relevance: Keyed<Relevance> } -> Option<Keyed<Vec<bool>>> = |job, _| {
        let has_rows = job.dataset.has_rows();
        let is_needed = !job.relevance.unclassified(&job.dataset.descriptors(), &has_rows).is_empty();
        Ok(is_needed.then(|| Keyed::by_content(has_rows)))
    };

    RunFeedback in Propagate {
        descriptors: Keyed<Descriptors>, relevance: Keyed<Relevance>, images: Range<usize>, parameters: FeedbackParameters,
    } -> Positives = |job, _| Ok(feedback::positives(&job.descriptors, &job.relevance, job.images.clone(), &job.parameters));

    JoinFeedback in Propagate { runs: Vec<Keyed<Positives>> } -> Sparse =
        |job, _| Ok(feedback::links(&job.runs.iter().map(|run| &**run).collect::<Vec<_>>()));

    ApplyThreshold in Propagate { descriptors: Keyed<Descriptors>, threshold: f64 } -> Sparse =
        |job, _| threshold::links(&job.descriptors, job.threshold);

    JoinNeighbours in Propagate { dataset: Keyed<Dataset>, neighbours: Keyed<OwnNeighbours> } -> Sparse = |job, _| {
        let indices: Vec<_> = job.neighbours.images.iter().map(|name| job.dataset.image(name).map(ImageId::index)).collect();
        let (pairs, images) = (job.neighbours.between(&indices), job.dataset.images.len());
        Ok(Sparse::from_entries(images, images, pairs.iter().map(|(&(from, to), &value)| (from, to, value))))
    };

    /// `along` holds the links between pictures, the strength of a copy, and the limit on the number of triplets.
    Spread in Propagate { dataset: Keyed<Dataset>, along: Option<(Keyed<Sparse>, f64, usize)> } -> Tensor = |job, _| match &job.along {
        Some((links, strength, limit)) => propagate(&job.dataset, links, *strength, *limit),
        None => Ok(job.dataset.tensor()),
    };

    Cluster in Cluster {
        triplets: Triplets, parameters: TopicParameters, tripartite: TripartiteParameters, seed: u64, moves: Vec<TagMove>,
    } -> Topics = |job, store| {
        find_topics(&*job.triplets.get()?, &job.parameters, &job.tripartite, job.seed, &job.moves, &embedder(store))
    };

    Embed in Cluster { links: Keyed<Sparse>, dimensions: usize } -> Embedding =
        |job, _| Ok(Embedding::of(&job.links, job.dimensions));

    AssignTopics in Cluster { dataset: Keyed<Dataset>, topics: Keyed<OwnTopics> } -> Assignment =
        |job, _| Ok(Assignment::new(&job.topics, &job.dataset));

    MeasureTopics in Cluster { triplets: Triplets, assignment: Keyed<Assignment>, moves: Vec<TagMove>, alpha: f64 }
        -> Topics = |job, _| Ok(job.assignment.topics(&*job.triplets.get()?, &job.moves, job.alpha));

    MapTags in Draw { triplets: Triplets } -> TagPositions = |job, _| Ok(map_tags(&*job.triplets.get()?));

    Weigh in Cluster { triplets: Triplets, topics: Keyed<Topics>, weighting: Weighting } -> Tensor =
        |job, _| Ok(topic_tensor(&*job.triplets.get()?, &job.topics.tags, job.weighting));

    Damp in Cluster { tensor: Keyed<Tensor>, power: f64 } -> Tensor =
        |job, _| Ok(job.tensor.mapped(|weight| libm::pow(weight, job.power)));

    Factorise in Factorise { tensor: Triplets, mode: Mode, solver: Solver } -> Factor = |job, _| {
        let unfolded = job.tensor.get()?.unfolded(job.mode);
        Ok(Factor::of_unfolding(&unfolded, job.solver))
    };

    EstimateErrors in Factorise {
        dataset: Keyed<Dataset>, topics: Keyed<Topics>, tensor: Triplets, factors: [Keyed<Factor>; 3], ranks: RankParameters,
    } -> [f64; 3] = |job, _| {
        let factors = job.factors.each_ref().map(Keyed::shared);
        let model = Reconstruction::cut(job.tensor.get()?, &factors, job.ranks);
        Ok(estimate_errors(&model, factors, job.ranks, &job.dataset, |tag| job.topics.of(tag)))
    };
}
