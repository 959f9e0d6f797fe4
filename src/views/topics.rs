//! Views of step 2: the topics, the tags in each, and the clusters of users and images.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::lab::Exported;
use super::shown::{NamedValue, ShownImage, ShownTopic, TopicStatistics};
use super::{Context, NoDetails};
use crate::collection::Dataset;
use crate::files::export::Cell;
use crate::ids::TopicId;
use crate::linalg::Sparse;
use crate::parameters::{ClusterCount, OrAuto};
use crate::top::largest;
use crate::topics::Partition;
use crate::{Error, Result};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TopicsView {
    /// One card for each topic. It is empty if tags are not clustered.
    pub cards: Vec<TopicCard>,
    pub tags: Vec<String>,
    /// Every tag's topic number, initially and after each iteration.
    pub history: Vec<Vec<u32>>,
    pub silhouettes: Vec<f64>,
    /// The tag indices, sorted by topic and then by decreasing silhouette.
    pub order: Vec<usize>,
    pub mean_silhouette: f64,
    pub users: Option<OtherClusters>,
    pub images: Option<OtherClusters>,
    pub purity: Option<f64>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TopicCard {
    pub topic: ShownTopic,
    pub size: usize,
    pub silhouette: f64,
    /// The most relevant tags, each with its similarity to the centroid.
    pub tags: Vec<NamedValue>,
    pub experts: Vec<NamedValue>,
    pub pictures: Vec<ShownImage>,
}

/// The clusters of users or of images that tripartite clustering finds.
#[derive(Debug, Serialize, Tsify)]
pub struct OtherClusters {
    pub silhouette: f64,
    pub clusters: Vec<OtherCluster>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OtherCluster {
    pub size: usize,
    pub silhouette: f64,
    /// The users nearest to the centroid. A cluster of images fills `pictures` instead.
    pub names: Vec<String>,
    pub pictures: Vec<ShownImage>,
    /// The topics with the largest total share among the cluster's members.
    pub topics: Vec<ShownTopic>,
}

fn members(partition: &Partition) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); partition.count];
    for (member, &label) in partition.labels.iter().enumerate() {
        members[label as usize].push(member);
    }
    members
}

fn mean_silhouette(partition: &Partition, members: &[usize]) -> f64 {
    members.iter().map(|&member| partition.silhouettes[member].value).sum::<f64>()
        / members.len().max(1) as f64
}

/// Returns whether each tag is an expert tag, which is one that only experts use.
fn expert_tags(data: &Dataset) -> Vec<bool> {
    let mut only_experts = vec![true; data.tags.len()];
    for triplet in data.triplets.iter() {
        only_experts[triplet.tag.index()] &= triplet.expert;
    }
    only_experts
}

pub fn topics(context: &Context, _: &NoDetails) -> Result<TopicsView> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let topics = pipeline.topics()?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let tags = &topics.tags;
    let silhouettes: Vec<f64> = tags.silhouettes.iter().map(|silhouette| silhouette.value).collect();
    let mut order: Vec<usize> = (0..silhouettes.len()).collect();
    order.sort_by(|&a, &b| {
        tags.labels[a].cmp(&tags.labels[b]).then(silhouettes[b].total_cmp(&silhouettes[a]))
    });
    let mut view = TopicsView {
        cards: Vec::new(),
        tags: data.tags.clone(),
        history: tags.history.iter().map(|labels| labels.iter().map(|label| label + 1).collect()).collect(),
        silhouettes,
        order,
        mean_silhouette: tags.mean_silhouette(),
        users: None,
        images: None,
        purity: topics.image_purity(data),
        notes: pipeline.topic_notes().into_iter().chain(topics.note()).collect(),
    };
    let Some(shares) = &statistics.shares else { return Ok(view) };

    let is_expert = expert_tags(data);
    let rows =
        data.triplets.iter().map(|triplet| (topics.of(triplet.tag).index(), triplet.image.index(), 1.0));
    let image_rows = Sparse::from_entries(tags.count, data.images.len(), rows);
    let card = |(topic, members): (usize, &Vec<usize>)| {
        let leading = |expert: bool, count: usize| {
            let members = members.iter().filter(|&&tag| is_expert[tag] == expert);
            let relevant =
                largest(members.map(|&tag| (tag, statistics.relevance(tag, DEFAULT_LAMBDA))), count);
            relevant
                .iter()
                .map(|&(tag, _)| NamedValue { name: data.tags[tag].clone(), value: tags.similarities[tag] })
                .collect()
        };
        // A typical picture has a large share in the topic, and many original triplets with the topic's tags.
        let typical =
            image_rows.row(topic).map(|(image, rows)| (image, shares.images[(topic, image)] * rows));
        TopicCard {
            topic: statistics.topic(topic),
            size: members.len(),
            silhouette: mean_silhouette(tags, members),
            tags: leading(false, 5),
            experts: leading(true, 3),
            pictures: largest(typical, 5).iter().map(|&(image, _)| ShownImage::of(data, image)).collect(),
        }
    };
    view.cards = members(tags).iter().enumerate().map(card).collect();

    let others = |partition: &Partition, are_images: bool| {
        let cluster = |members: &Vec<usize>| {
            let central = largest(members.iter().map(|&member| (member, partition.similarities[member])), 6);
            let (images, users): (Vec<_>, Vec<_>) =
                central.iter().map(|&(member, _)| member).partition(|_| are_images);
            let shares = if are_images { &shares.images } else { &shares.users };
            let topic_totals = (0..tags.count)
                .map(|topic| (topic, members.iter().map(|&member| shares[(topic, member)]).sum()));
            OtherCluster {
                size: members.len(),
                silhouette: mean_silhouette(partition, members),
                names: users.iter().map(|&user| data.users[user].clone()).collect(),
                pictures: images.iter().map(|&image| ShownImage::of(data, image)).collect(),
                topics: largest(topic_totals, 2).iter().map(|&(topic, _)| statistics.topic(topic)).collect(),
            }
        };
        OtherClusters {
            silhouette: partition.mean_silhouette(),
            clusters: members(partition).iter().map(cluster).collect(),
        }
    };
    view.users = topics.users.as_ref().map(|users| others(users, false));
    view.images = topics.images.as_ref().map(|images| others(images, true));
    Ok(view)
}

/// Returns the topics as a table that `clustering=own` reads back. The user's own topics keep their names.
pub fn table(context: &Context, _: &NoDetails) -> Result<Exported> {
    let pipeline = context.pipeline()?;
    let topics = pipeline.topics()?;
    let name =
        |topic: TopicId| topics.given_names.get(topic.index()).map_or(topic.number().into(), Cell::from);
    let mut bytes = Vec::new();
    topics
        .write_table(&mut bytes, &pipeline.dataset, name)
        .map_err(|error| Error::file("topics.csv", error))?;
    Ok(Exported { text: String::from_utf8_lossy(&bytes).into() })
}

/// The weight in [`TopicStatistics::relevance`] that the authors of LDAvis found to work best.
const DEFAULT_LAMBDA: f64 = 0.6;

#[derive(Debug, Deserialize, Tsify)]
pub struct TopicQuestion {
    pub number: u32,
    pub lambda: Option<f64>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TopicTags {
    pub lambda: f64,
    /// The topic's tags, the most relevant first.
    pub tags: Vec<TopicTag>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TopicTag {
    pub name: String,
    pub uses: u32,
    pub within: f64,
    pub similarity: f64,
}

pub fn topic_tags(context: &Context, question: &TopicQuestion) -> Result<TopicTags> {
    let pipeline = context.pipeline()?;
    let (tags, statistics) = (&pipeline.topics()?.tags, TopicStatistics::of(&pipeline)?);
    let lambda = question.lambda.map_or(DEFAULT_LAMBDA, |lambda| lambda.clamp(0.0, 1.0));
    let members = (0..tags.labels.len()).filter(|&tag| tags.labels[tag] + 1 == question.number);
    let shown = |(tag, _): (usize, f64)| TopicTag {
        name: pipeline.dataset.tags[tag].clone(),
        uses: statistics.uses[tag],
        within: statistics.uses_within[tag],
        similarity: tags.similarities[tag],
    };
    let relevant = largest(members.map(|tag| (tag, statistics.relevance(tag, lambda))), usize::MAX);
    Ok(TopicTags { lambda, tags: relevant.into_iter().map(shown).collect() })
}

const CURVE_COUNTS: [usize; 10] = [2, 3, 5, 10, 15, 20, 25, 35, 50, 70];

/// The mean silhouette against the number of topics. Each point comes from the same clustering that the model
/// would use with that number.
#[derive(Debug, Serialize, Tsify)]
pub struct Curve {
    pub points: Vec<(usize, f64)>,
}

pub fn curve(context: &Context, _: &NoDetails) -> Result<Curve> {
    let pipeline = context.pipeline()?;
    let current = pipeline.topics()?;
    let mut points = vec![(current.count(), current.tags.mean_silhouette())];
    for count in CURVE_COUNTS.into_iter().filter(|&count| count < pipeline.dataset.tags.len()) {
        match pipeline
            .with(|parameters| parameters.topics.topics = OrAuto::Given(ClusterCount::Exactly(count)))
            .topics()
        {
            Ok(topics) => points.push((topics.count(), topics.tags.mean_silhouette())),
            Err(Error::Pending) => {}
            Err(error) => return Err(error),
        }
    }
    points.sort_by_key(|point| point.0);
    points.dedup_by_key(|point| point.0);
    Ok(Curve { points })
}
