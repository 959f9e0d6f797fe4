//! Explains a recommendation by decomposing its score into the contributions of the tensor's entries, or for
//! Soft TFC into those of the triplets.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::affinities::fit_soft;
use super::cause::given_cells;
use super::data::ShownTriplet;
use super::recommend::Query;
use super::shown::{ShownImage, ShownTopic, TopicStatistics};
use crate::collection::{Dataset, Hide};
use crate::hosvd::Contribution;
use crate::ids::{ImageId, TopicId};
use crate::recommenders::{Algorithm, Ranking};
use crate::top::largest;
use crate::{Error, Result};

const SHOWN_VOTES: usize = 8;
const SHOWN_PICTURES: usize = 4;

#[derive(Debug, Deserialize, Tsify)]
pub struct ExplainQuestion {
    pub query: Query,
    /// The image to explain. The default is the top recommendation.
    pub image: Option<String>,
    /// Which images the list excludes.
    #[tsify(optional)]
    pub hide: Option<Hide>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Explanation {
    pub user: String,
    pub image: ShownImage,
    pub score: f64,
    /// The score before step 3. For Soft TFC, it is the weight of the triplet that the query names, if there is one.
    pub stored: f64,
    /// Soft TFC's boost of this picture. The paper's models have none.
    pub boost: Option<Boost>,
    /// Four groups whose values sum to the score.
    pub groups: [VoteGroup; 4],
    /// The largest individual contributions.
    pub parts: Vec<Vote>,
    /// The total contribution of all other entries.
    pub remainder: f64,
    /// The number of those other entries.
    pub others: usize,
}

/// How much the user's own pictures raise a score. Each vote's image affinity already includes it.
#[derive(Debug, Serialize, Tsify)]
pub struct Boost {
    /// The factor, which is at least 1.
    pub factor: f64,
    /// The user's pictures to which this one has the largest affinities. It comes first if it is one of them.
    pub pictures: Vec<ShownImage>,
}

/// Whose votes a group holds. The first four are the groups of the paper's models, and the others are Soft TFC's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Voters {
    /// The user's own tags.
    Own,
    /// Step 1's copies of the user's tags, on this picture.
    CopiedHere,
    /// Step 1's copies of the user's tags, on other pictures.
    CopiedElsewhere,
    /// Other users' tags.
    Others,
    /// The user's own tags on this picture.
    OwnHere,
    /// The user's own tags on its neighbours.
    OwnNearby,
    /// Other users' tags on this picture.
    OthersHere,
    /// Other users' tags on its neighbours.
    OthersNearby,
}

#[derive(Debug, Serialize, Tsify)]
pub struct VoteGroup {
    pub voters: Voters,
    pub value: f64,
    /// The part of the score before step 3 that belongs to this group. It is 0 for Soft TFC.
    pub before: f64,
    /// The pictures whose entries contribute most. For copies on this picture, these are the copies' sources.
    pub pictures: Vec<ShownImage>,
}

/// The contribution of one entry of the tensor to a score.
#[derive(Debug, Serialize, Tsify)]
pub struct Vote {
    /// The triplet that gave the entry its value.
    pub triplet: ShownTriplet,
    /// The entry's topic. In Soft TFC, each tag is a topic.
    pub topic: ShownTopic,
    pub weight: f64,
    /// The affinities between the entry and the query in the user, topic and image modes. Their product times
    /// `weight` is `value`.
    pub affinities: [f64; 3],
    pub value: f64,
}

impl ExplainQuestion {
    fn image(&self, data: &Dataset, ranking: &Ranking) -> Result<ImageId> {
        match &self.image {
            Some(name) => data.find_image(name),
            None => ranking.top(1).pop().map(ImageId::new).ok_or_else(|| {
                Error::Unusable("Nothing is recommended, so there is no score to explain.".into())
            }),
        }
    }
}

fn leading_pictures(data: &Dataset, shares: impl IntoIterator<Item = (usize, f64)>) -> Vec<ShownImage> {
    largest(shares, SHOWN_PICTURES).iter().map(|&(image, _)| ShownImage::of(data, image)).collect()
}

pub fn explain(context: &Context, question: &ExplainQuestion) -> Result<Explanation> {
    let hide = question.hide.filter(|&hide| hide == Hide::ByAnyone).unwrap_or(Hide::Tagged);
    let explain = if context.model.name == Algorithm::Soft.name() { explain_soft } else { explain_published };
    explain(context, question, hide)
}

fn explain_soft(context: &Context, question: &ExplainQuestion, hide: Hide) -> Result<Explanation> {
    let (soft, data) = fit_soft(context, hide)?;
    let (user, tag) = question.query.resolve(&context.pipeline()?)?;
    let ranking = Ranking::of_query(&soft, &data, (user, tag), hide);
    let image = question.image(&data, &ranking)?;
    let votes = soft.contributions((user, tag), image);

    let mut stored = 0.0;
    let mut by_image = [(); 4].map(|()| vec![0.0; data.images.len()]);
    for &Contribution { indices: [voter, voted_tag, source], weight, value, .. } in &votes {
        let group = 2 * usize::from(voter != user.index()) + usize::from(source != image.index());
        by_image[group][source] += value;
        if group == 0 && tag.is_none_or(|tag| tag.index() == voted_tag) {
            stored += weight;
        }
    }
    let summarise = |group: usize| VoteGroup {
        voters: [Voters::OwnHere, Voters::OwnNearby, Voters::OthersHere, Voters::OthersNearby][group],
        value: by_image[group].iter().sum(),
        before: 0.0,
        pictures: leading_pictures(&data, by_image[group].iter().copied().enumerate()),
    };
    let part = |Contribution { indices: [user, tag, image], weight, affinities, value }| Vote {
        triplet: ShownTriplet {
            user: data.users[user].clone(),
            tag: data.tags[tag].clone(),
            image: ShownImage::of(&data, image),
            weight,
            source: None,
        },
        topic: ShownTopic { number: TopicId::new(tag).number(), label: data.tags[tag].clone() },
        weight,
        affinities,
        value,
    };
    let is_own = data.hidden(user, None, Hide::Tagged);
    let boost = soft.dials.soft_boost.then(|| Boost {
        factor: soft.user_row(user).boosts[image.index()],
        pictures: leading_pictures(&data, soft.image_row(image).filter(|&(other, _)| is_own[other])),
    });
    let count = votes.len();
    let (parts, remainder) = Contribution::leading(votes, SHOWN_VOTES);
    Ok(Explanation {
        user: data.users[user.index()].clone(),
        image: ShownImage::of(&data, image.index()),
        score: ranking.scores[image.index()],
        stored,
        boost,
        groups: [0, 1, 2, 3].map(summarise),
        others: count - parts.len(),
        parts: parts.into_iter().map(part).collect(),
        remainder,
    })
}

fn explain_published(context: &Context, question: &ExplainQuestion, hide: Hide) -> Result<Explanation> {
    let pipeline = context.pipeline_for_lists(context.model, hide)?;
    let data = &pipeline.dataset;
    let tfc = pipeline.fit()?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let (user, tag) = question.query.resolve(&context.pipeline()?)?;
    let model = tfc.reconstruction();
    let topic = tag.map(|tag| tfc.topics.of(tag));
    let ranking = Ranking::of_query(&tfc, data, (user, tag), hide);
    let image = question.image(data, &ranking)?;
    let given = given_cells(&tfc, data, user);
    let mut by_image = [(); 4].map(|()| vec![0.0; data.images.len()]);
    let mut before = [0.0; 4];
    let votes = model.contributions(user, topic, image).inspect(
        |&Contribution { indices: [entry_user, entry_topic, entry_image], weight, value, .. }| {
            let group = match entry_user == user.index() {
                true if given.binary_search(&[entry_topic, entry_image]).is_ok() => 0,
                true if entry_image == image.index() => 1,
                true => 2,
                false => 3,
            };
            by_image[group][entry_image] += value;
            let is_query_topic = topic.is_none_or(|topic| topic.index() == entry_topic);
            if group < 2 && entry_image == image.index() && is_query_topic {
                before[group] += weight;
            }
        },
    );
    let (parts, remainder) = model.leading(votes, SHOWN_VOTES);
    let links = pipeline.links()?;
    let summarise = |group: usize| {
        let value = model.denoised(by_image[group].iter().sum());
        let mut shares: Vec<f64> =
            by_image[group].iter().map(|&part| model.denoised(part) * value.signum()).collect();
        if let Some(links) = links.as_ref().filter(|_| group == 1) {
            shares.fill(0.0);
            for &[_, source] in given.iter().filter(|cell| topic.is_none_or(|topic| topic.index() == cell[0]))
            {
                shares[source] = links.get(source, image.index());
            }
        }
        VoteGroup {
            voters: [Voters::Own, Voters::CopiedHere, Voters::CopiedElsewhere, Voters::Others][group],
            value,
            before: before[group],
            pictures: leading_pictures(data, shares.into_iter().enumerate().filter(|_| value != 0.0)),
        }
    };

    let propagated = pipeline.propagated()?;
    let tags = &tfc.topics.tags;
    let part = |&Contribution { indices: [user, topic, image], weight, affinities, value }: &Contribution| {
        let value_of = |fibre: usize| {
            let tag = propagated.fibres()[fibre][1] as usize;
            let weight = propagated.cells().get(fibre, image);
            let weighting = pipeline.parameters.weights.weighting;
            let value = statistics
                .shares
                .as_ref()
                .map(|shares| shares.factors(tags, [user, tag, image]).value(weight, weighting));
            (weight > 0.0 && tags.labels[tag] as usize == topic).then_some((tag, value.unwrap_or(weight)))
        };
        let tag = largest(propagated.fibres_of(user).filter_map(value_of), 1)[0].0;
        Ok(Vote {
            triplet: ShownTriplet::of(&pipeline, [user, tag, image])?,
            topic: statistics.topic(topic),
            weight,
            affinities,
            value,
        })
    };
    Ok(Explanation {
        user: data.users[user.index()].clone(),
        image: ShownImage::of(data, image.index()),
        score: ranking.scores[image.index()],
        stored: before.iter().sum(),
        boost: None,
        groups: [0, 1, 2, 3].map(summarise),
        others: tfc.tensor.stored() - parts.len(),
        parts: parts.iter().map(part).collect::<Result<_>>()?,
        remainder,
    })
}
