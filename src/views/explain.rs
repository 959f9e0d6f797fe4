//! The single votes in a score: those of the tensor's entries, or for Soft TFC those of the triplets.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::affinities::fit_soft;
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
    /// Soft TFC's boost of this picture. The paper's models have none.
    pub boost: Option<Boost>,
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
    let boost = soft.dials.soft_boost.then(|| Boost { factor: soft.user_row(user).boosts[image.index()] });
    let count = votes.len();
    let (parts, remainder) = Contribution::leading(votes, SHOWN_VOTES);
    Ok(Explanation {
        user: data.users[user.index()].clone(),
        image: ShownImage::of(&data, image.index()),
        score: ranking.scores[image.index()],
        boost,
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
    let (parts, remainder) = model.leading(model.contributions(user, topic, image), SHOWN_VOTES);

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
        boost: None,
        others: tfc.tensor.stored() - parts.len(),
        parts: parts.iter().map(part).collect::<Result<_>>()?,
        remainder,
    })
}
