//! Why a model gives a picture its score, and where that ranks the picture.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::recommend::{Query, RankedQuery};
use super::shown::ShownImage;
use crate::Result;
use crate::collection::{Dataset, Hide};
use crate::recommenders::{GraphPath, Ranking, ScorePart, Source};

#[derive(Debug, Deserialize, Tsify)]
pub struct WhyQuestion {
    pub query: Query,
    /// A model to use instead of the inquiry's, with the same settings.
    pub model: Option<String>,
    pub hide: Hide,
    pub image: String,
}

/// A [`Breakdown`](crate::recommenders::Breakdown) with names in place of indices, and the picture's rank.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Why {
    pub image: ShownImage,
    pub score: f64,
    /// Its position in the model's whole list, counted from 1, unless the list leaves it out.
    pub rank: Option<usize>,
    /// For a reranker, the rank that it would have without the correction.
    pub base_rank: Option<usize>,
    /// The number of other listed pictures that have the same score.
    pub ties: usize,
    /// The number of pictures that the list chooses among.
    pub candidates: usize,
    /// Whether it is one of them.
    pub is_candidate: bool,
    pub summary: String,
    pub parts: Vec<ShownPart>,
    pub multiplier: Option<ShownPart>,
    pub paths: Vec<ShownPath>,
    pub caveat: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownPart {
    pub kind: &'static str,
    pub name: String,
    pub value: f64,
    pub sources: Vec<ShownSource>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownPath {
    pub nodes: Vec<ShownSource>,
    pub share: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ShownSource {
    #[tsify(type = "'user' | 'tag' | 'image' | 'group'")]
    pub kind: &'static str,
    pub name: String,
    pub image: Option<ShownImage>,
}

fn shown_sources(data: &Dataset, sources: &[Source]) -> Vec<ShownSource> {
    let shown = |source: &Source| {
        let (kind, image) = match source {
            Source::User(_) => ("user", None),
            Source::Tag(_) => ("tag", None),
            Source::Image(image) => ("image", Some(ShownImage::of(data, image.index()))),
            Source::Group(_) => ("group", None),
        };
        ShownSource { kind, name: source.name(data).into(), image }
    };
    sources.iter().map(shown).collect()
}

pub fn why(context: &Context, question: &WhyQuestion) -> Result<Why> {
    let RankedQuery { pipeline, fitted, query, ranking, .. } =
        RankedQuery::new(context, question.model.as_deref(), &question.query, question.hide)?;
    let data = &pipeline.dataset;
    let image = data.find_image(&question.image)?;
    let breakdown = fitted.explain(data, query, image);
    let (index, hidden) = (image.index(), data.hidden(query.0, query.1, question.hide));
    let rank_in =
        |ranking: &Ranking| Some(1 + ranking.top(usize::MAX).iter().position(|&other| other == index)?);
    let is_tied = |&other: &usize| {
        let difference = ranking.scores[other] - ranking.scores[index];
        other != index && !ranking.left_out[other] && difference.abs() <= ranking.tolerance
    };
    // The parts of a plain sum are on the scale of the score, so they have the same rounding error.
    let noise = if breakdown.multiplier.is_some() { 0.0 } else { ranking.tolerance };
    let part = |ScorePart { kind, name, value, sources }| ShownPart {
        kind,
        name,
        value: if value.abs() > noise { value } else { 0.0 },
        sources: shown_sources(data, &sources),
    };
    let path = |GraphPath { nodes, share }| ShownPath { nodes: shown_sources(data, &nodes), share };
    Ok(Why {
        image: ShownImage::of(data, index),
        score: ranking.denoised_score(index),
        rank: rank_in(&ranking),
        ties: (0..hidden.len()).filter(is_tied).count(),
        candidates: hidden.iter().filter(|&&is_hidden| !is_hidden).count(),
        is_candidate: !hidden[index],
        base_rank: breakdown.base_scores.and_then(|scores| rank_in(&Ranking::new(scores, hidden, None))),
        summary: breakdown.summary,
        parts: breakdown.parts.into_iter().map(part).collect(),
        multiplier: breakdown.multiplier.map(part),
        paths: breakdown.paths.into_iter().map(path).collect(),
        caveat: breakdown.caveat,
    })
}
