//! Explains a recommendation by decomposing its score into the contributions of the tensor's entries.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::cause::{given_cells, stored_scores};
use super::data::ShownTriplet;
use super::recommend::Query;
use super::shown::{ShownImage, ShownTopic, TopicStatistics};
use crate::collection::Hide;
use crate::hosvd::Contribution;
use crate::ids::ImageId;
use crate::recommenders::Ranking;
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
    /// The score before step 3.
    pub stored: f64,
    /// Four groups whose values sum to the score: the user's own tags, their copies on this picture, their
    /// copies on other pictures, and other users' tags.
    pub groups: [VoteGroup; 4],
    /// The largest individual contributions.
    pub parts: Vec<Vote>,
    /// The total contribution of all other entries.
    pub remainder: f64,
    /// The number of those other entries.
    pub others: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct VoteGroup {
    pub value: f64,
    /// The pictures whose entries contribute most. For copies on this picture, these are the copies' sources.
    pub pictures: Vec<ShownImage>,
}

/// The contribution of one entry of the tensor to a score.
#[derive(Debug, Serialize, Tsify)]
pub struct Vote {
    /// The triplet that gave the entry its value.
    pub triplet: ShownTriplet,
    pub topic: ShownTopic,
    pub weight: f64,
    /// The affinities between the entry and the query in the user, topic and image modes. Their product times
    /// `weight` is `value`.
    pub affinities: [f64; 3],
    pub value: f64,
}

pub fn explain(context: &Context, question: &ExplainQuestion) -> Result<Explanation> {
    let hide = question.hide.filter(|&hide| hide == Hide::ByAnyone).unwrap_or(Hide::Tagged);
    let pipeline = context.pipeline_for_lists(context.model, hide)?;
    let data = &pipeline.dataset;
    let tfc = pipeline.fit()?;
    let statistics = TopicStatistics::of(&pipeline)?;
    let (user, tag) = question.query.resolve(&context.pipeline()?)?;
    let model = tfc.reconstruction();
    let topic = tag.map(|tag| tfc.topics.of(tag));
    let ranking = Ranking::of_query(&tfc, data, (user, tag), hide);
    let image = match &question.image {
        Some(name) => data.find_image(name)?,
        None => {
            let best = ranking.top(1).pop().map(ImageId::new);
            best.ok_or_else(|| {
                Error::Unusable("Nothing is recommended, so there is no score to explain.".into())
            })?
        }
    };
    let given = given_cells(&tfc, data, user);
    let mut by_image = [(); 4].map(|()| vec![0.0; data.images.len()]);
    let votes = model.contributions(user, topic, image).inspect(
        |&Contribution { indices: [entry_user, topic, entry_image], value, .. }| {
            let group = match entry_user == user.index() {
                true if given.binary_search(&[topic, entry_image]).is_ok() => 0,
                true if entry_image == image.index() => 1,
                true => 2,
                false => 3,
            };
            by_image[group][entry_image] += value;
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
        let pictures = largest(shares.into_iter().enumerate().filter(|_| value != 0.0), SHOWN_PICTURES);
        VoteGroup {
            value,
            pictures: pictures.iter().map(|&(image, _)| ShownImage::of(data, image)).collect(),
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
        stored: stored_scores(&tfc, (user, tag))[image.index()],
        groups: [0, 1, 2, 3].map(summarise),
        others: tfc.tensor.stored() - parts.len(),
        parts: parts.iter().map(part).collect::<Result<_>>()?,
        remainder,
    })
}
