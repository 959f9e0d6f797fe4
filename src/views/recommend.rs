//! A user's profile, their recommended pictures, and tag suggestions for them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::cause::{Cause, Step3Effect, causes};
use super::default_query::default_query;
use super::interests::ShownInterest;
use super::shown::{NamedValue, ShownImage, ShownTopic, TopicStatistics, largest_named};
use crate::collection::Hide;
use crate::ids::{TagId, UserId};
use crate::pipeline::Pipeline;
use crate::recommenders::{Configuration, EmptyCause, Family, Model, Ranking, Recommender, Remedy};
use crate::splits::Scenario;
use crate::top::largest;
use crate::{Error, Result};

#[derive(Debug, Deserialize, Tsify)]
pub struct Query {
    /// If no user is given, a good example is chosen, along with one of their tags unless `tag` is given.
    pub user: Option<String>,
    pub tag: Option<String>,
}

impl Query {
    pub fn resolve(&self, pipeline: &Pipeline) -> Result<(UserId, Option<TagId>)> {
        let data = &pipeline.dataset;
        let typed = self.tag.as_deref();
        if let Some(user) = &self.user {
            return data.query(user, typed.unwrap_or_default());
        }
        let (_, tag) = data.query(&data.users[0], typed.unwrap_or_default())?;
        let (user, chosen) = default_query(pipeline, tag)?;
        Ok((user, if typed.is_some() { tag } else { chosen }))
    }
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub user: String,
    pub tag: Option<String>,
    pub topic: Option<ShownTopic>,
    pub rows: usize,
    pub image_count: usize,
    /// The user's pictures, those most related to the query first.
    pub own: Vec<OwnImage>,
    pub top_tags: Vec<NamedValue>,
    /// Each topic's share of the user's tagging, after step 1.
    pub interests: Vec<(ShownTopic, f64)>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OwnImage {
    pub image: ShownImage,
    pub tags: Vec<String>,
    /// Whether one of those tags is in the query's topic.
    pub related: bool,
}

const OWN_PICTURES: usize = 12;

pub fn profile(context: &Context, query: &Query) -> Result<Profile> {
    let pipeline = context.pipeline()?;
    let (data, (user, tag)) = (&pipeline.dataset, query.resolve(&pipeline)?);
    // Only the paper's models have topics. A profile does not need them, so it is returned even if clustering fails.
    let clustered = match (context.model.family == Family::Published).then(|| TopicStatistics::of(&pipeline))
    {
        Some(Err(Error::Pending)) => return Err(Error::Pending),
        Some(Ok(statistics)) if statistics.shares.is_some() => Some((statistics, pipeline.topics()?)),
        _ => None,
    };
    let topic_of = |tag: TagId| clustered.as_ref().map_or(tag.index(), |(_, topics)| topics.of(tag).index());
    let statistics = clustered.as_ref().map(|(statistics, _)| statistics);
    let topic = tag.map(topic_of);
    let mut by_image: BTreeMap<usize, Vec<TagId>> = BTreeMap::new();
    let mut tag_rows: BTreeMap<usize, f64> = BTreeMap::new();
    for triplet in data.triplets_of(user) {
        by_image.entry(triplet.image.index()).or_default().push(triplet.tag);
        *tag_rows.entry(triplet.tag.index()).or_default() += 1.0;
    }
    let related = |tags: &[TagId]| tags.iter().any(|&own| Some(topic_of(own)) == topic);
    let priorities = by_image.iter().map(|(&image, tags)| {
        let has_tag = tag.is_some_and(|tag| tags.contains(&tag));
        (image, 1e6 * f64::from(u8::from(has_tag) + u8::from(related(tags))) + tags.len() as f64)
    });
    // Keep some unrelated pictures, to show the user's other interests.
    let (mut related_images, mut other_images): (Vec<_>, Vec<_>) =
        largest(priorities, usize::MAX).into_iter().partition(|(image, _)| related(&by_image[image]));
    related_images.truncate(OWN_PICTURES - other_images.len().min(OWN_PICTURES / 3));
    other_images.truncate(OWN_PICTURES - related_images.len());
    let own = |(image, _): (usize, f64)| OwnImage {
        image: ShownImage::of(data, image),
        tags: by_image[&image].iter().map(|tag| data.tags[tag.index()].clone()).collect(),
        related: related(&by_image[&image]),
    };
    let interests = statistics.and_then(|statistics| {
        let shares = statistics.shares.as_ref()?.users.column(user.index()).iter().copied().enumerate();
        Some(largest(shares, 4).into_iter().map(|(topic, share)| (statistics.topic(topic), share)).collect())
    });
    Ok(Profile {
        user: data.users[user.index()].clone(),
        tag: tag.map(|tag| data.tags[tag.index()].clone()),
        topic: statistics.zip(topic).map(|(statistics, topic)| statistics.topic(topic)),
        rows: data.triplets_of(user).len(),
        image_count: by_image.len(),
        own: related_images.into_iter().chain(other_images).map(own).collect(),
        top_tags: largest_named(&data.tags, tag_rows, 6),
        interests: interests.unwrap_or_default(),
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ListQuestion {
    pub query: Query,
    /// A model to use instead of the inquiry's, with the same settings.
    pub model: Option<String>,
    pub hide: Hide,
    pub top: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct List {
    /// The model's title, including any setting that overrides its preset.
    pub title: String,
    /// The model's other settings that differ from their defaults.
    pub changes: Vec<String>,
    pub user: String,
    pub tag: Option<String>,
    pub items: Vec<Item>,
    /// Whether every listed image scores 0, so that the order is arbitrary. The paper's models never list
    /// such an image.
    pub baseless: bool,
    /// What step 3 does to this list. Only the paper's models report it.
    pub effect: Option<Step3Effect>,
    /// Why there are no items, if there are none.
    pub empty: Option<EmptyList>,
    /// Whether the list is shorter than requested because no other image scores above 0.
    pub short: bool,
    /// The number of images that the user has tagged, if it is too small for reliable recommendations.
    pub thin: Option<usize>,
    /// The user's hierarchy of interests, if the model learns one.
    pub interests: Vec<ShownInterest>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct EmptyList {
    pub cause: EmptyCause,
    pub reason: String,
    pub remedy: Option<Remedy>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Item {
    pub image: ShownImage,
    /// The score. Values within rounding error of 0 are reported as 0.
    pub score: f64,
    /// The length of the item's bar. The best score maps to 1, and the smaller of 0 and the lowest score maps
    /// to 0.
    pub share: f64,
    /// Whether the score is negligible compared with the query's largest.
    pub weak: bool,
    /// The step that put the image in the list. Only the paper's models report it.
    pub cause: Option<Cause>,
    /// Whether the user has tagged it.
    pub seen: bool,
}

/// A score up to this fraction of the largest is weak.
const WEAK_RATIO: f64 = 1e-6;
/// A user with fewer tagged images than this has a short history, unless the collection is small.
const MIN_HISTORY: usize = 8;

/// A fitted model's ranking for one query.
pub struct RankedQuery<'a> {
    pub model: &'static Model,
    pub pipeline: Pipeline<'a>,
    pub fitted: Arc<dyn Recommender>,
    pub query: (UserId, Option<TagId>),
    pub ranking: Ranking,
}

impl<'a> RankedQuery<'a> {
    /// `model` names a model to use instead of the inquiry's.
    pub fn new(context: &Context<'a>, model: Option<&str>, query: &Query, hide: Hide) -> Result<Self> {
        let model = model.map_or(Ok(context.model), Model::named)?;
        // The default query must be the same as in the other views, whichever images this list excludes.
        let query = query.resolve(&context.pipeline_for(model)?)?;
        let pipeline = context.pipeline_for_lists(model, hide)?;
        let fitted = (model.fit)(&pipeline, Scenario::of_queries(hide, query.1.is_some()))?;
        let ranking = Ranking::of_query(&*fitted, &pipeline.dataset, query, hide);
        Ok(Self { model, pipeline, fitted, query, ranking })
    }
}

pub fn list(context: &Context, question: &ListQuestion) -> Result<List> {
    let RankedQuery { model, pipeline, fitted, query, ranking } =
        RankedQuery::new(context, question.model.as_deref(), &question.query, question.hide)?;
    let data = &pipeline.dataset;
    let seen = data.hidden(query.0, None, Hide::Tagged);
    let listable = || {
        ranking
            .scores
            .iter()
            .zip(&ranking.left_out)
            .filter(|(_, excluded)| !**excluded)
            .map(|(score, _)| *score)
    };
    let lowest = listable().fold(0.0, f64::min);
    let best = listable().fold(f64::MIN, f64::max);
    let largest_score = ranking.scores.iter().fold(0.0, |max, score| score.max(max));
    let listed = ranking.top(question.top);
    let (causes, effect) =
        fitted.as_tfc().map(|tfc| causes(tfc, data, query, question.hide, &listed)).unzip();
    let item = |(rank, image): (usize, usize)| Item {
        cause: causes.as_ref().map(|causes| causes[rank]),
        share: (ranking.scores[image] - lowest) / (best - lowest).max(f64::MIN_POSITIVE),
        image: ShownImage::of(data, image),
        score: ranking.denoised_score(image),
        weak: ranking.scores[image].abs() <= ranking.tolerance.max(WEAK_RATIO * largest_score),
        seen: seen[image],
    };
    let items: Vec<Item> = listed.into_iter().enumerate().map(item).collect();
    let candidates = data.hidden(query.0, query.1, question.hide).iter().filter(|&&hidden| !hidden).count();
    let empty = ranking.is_empty().then(|| {
        let cause = EmptyCause::of(&*fitted, data, query, question.hide);
        let remedy = Remedy::of(&*fitted, data, query, question.hide, cause);
        EmptyList { cause, reason: cause.to_string(), remedy }
    });
    let step_notes = fitted.as_tfc().map_or(Vec::new(), |_| pipeline.notes());
    let configuration = Configuration { model, settings: context.settings, dataset: Some(data) };
    Ok(List {
        title: configuration.title()?,
        changes: configuration.changes()?,
        user: data.users[query.0.index()].clone(),
        tag: query.1.map(|tag| data.tags[tag.index()].clone()),
        baseless: !items.is_empty() && items.iter().all(|item| item.score == 0.0),
        short: empty.is_none() && items.len() < question.top.min(candidates),
        thin: Some(seen.iter().filter(|&&seen| seen).count())
            .filter(|&count| count < MIN_HISTORY.min(seen.len() / 10)),
        interests: fitted
            .interests(query.0, query.1)
            .iter()
            .map(|interest| ShownInterest::of(data, interest))
            .collect(),
        effect,
        empty,
        items,
        notes: [
            step_notes,
            fitted.notes(),
            Vec::from_iter(model.cold_start_warning(&pipeline, question.hide)),
        ]
        .concat(),
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct SuggestQuestion {
    pub model: String,
    /// The user, who need not be in the data yet.
    pub user: String,
    pub image: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Suggestions {
    pub image: ShownImage,
    pub tags: Vec<String>,
}

pub fn suggest(context: &Context, question: &SuggestQuestion) -> Result<Suggestions> {
    let model = Model::named(&question.model)?;
    let pipeline = context.pipeline_for(model)?;
    let data = &pipeline.dataset;
    let image = data.find_image(&question.image)?;
    let user = data.user(&question.user);
    let fitted = (model.fit)(&pipeline, Scenario::of_lists(Hide::Tagged))?;
    let scores = fitted.tag_scores(user, image).unwrap_or_default();
    let given: Vec<bool> = (0..scores.len())
        .map(|tag| user.is_some_and(|user| data.contains(user, TagId::new(tag), image)))
        .collect();
    let best = Ranking::new(scores, given, fitted.noise_floor()).top(8);
    let tags = best.into_iter().map(|tag| data.tags[tag].clone()).collect();
    Ok(Suggestions { image: ShownImage::of(data, image.index()), tags })
}
