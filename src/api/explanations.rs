//! Explains a score: as a few named parts for any model, or as single votes for the tensor models.

use super::FittedModel;
use crate::Result;
use crate::hosvd::Contribution;
use crate::ids::TopicId;
use crate::recommenders::ScorePart;

/// A score, split into a few named parts. It is the sum of the terms, times the multiplier if there is one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ScoreParts {
    /// A sentence or two on how the model reaches this score.
    pub summary: String,
    /// The terms of the sum.
    pub terms: Vec<NamedPart>,
    /// The factor by which the model multiplies the sum.
    pub multiplier: Option<NamedPart>,
    /// The respect in which the parts or their sources are approximate, if they are.
    pub caveat: Option<String>,
}

/// A term or a factor of a score.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NamedPart {
    /// A short identifier, such as `others`. Several parts can be of one kind.
    pub kind: &'static str,
    /// The description that the web app shows.
    pub name: String,
    /// The value of the term or factor.
    pub value: f64,
    /// The names of the images, tags or users that matter most to it, in descending order.
    pub sources: Vec<String>,
}

/// A score, split into the votes of the tensor's entries. The votes and the remainder sum to the score.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The score that is explained.
    pub score: f64,
    /// The votes with the largest absolute values, largest first.
    pub votes: Vec<Vote>,
    /// The sum of all other votes.
    pub remainder: f64,
}

/// What one entry of the user × topic × image tensor contributes to a score.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Vote {
    /// The entry's user.
    pub user: String,
    /// The [number](crate::Topic::number) of the entry's topic. In Soft TFC, each tag is a topic.
    pub topic: u32,
    /// The entry's tag, in Soft TFC. The paper's models have entries for topics, so there it is `None`.
    pub tag: Option<String>,
    /// The entry's image.
    pub image: String,
    /// The entry's weight in the tensor.
    pub weight: f64,
    /// The affinities of the entry's user, topic and image to those of the score. Each is an entry of UUᵀ, where U
    /// holds that mode's leading singular vectors, or a row's sum for a query with no tag. It can be negative.
    /// In Soft TFC, they are its three graded affinities, and that of the image includes the boost.
    pub affinities: [f64; 3],
    /// The product of the weight and the three affinities.
    pub value: f64,
}

impl FittedModel {
    /// Splits an image's score into a few named parts. Every model can do this.
    pub fn score_parts(&self, user: &str, tag: Option<&str>, image: &str) -> Result<ScoreParts> {
        let (query, image) = (self.query(user, tag)?, self.dataset.find_image(image)?);
        let breakdown = self.recommender_for(query.1.is_some())?.explain(&self.dataset, query, image);
        let named = |ScorePart { kind, name, value, sources }| NamedPart {
            kind,
            name,
            value,
            sources: sources.iter().map(|source| source.name(&self.dataset).into()).collect(),
        };
        Ok(ScoreParts {
            summary: breakdown.summary,
            terms: breakdown.parts.into_iter().map(named).collect(),
            multiplier: breakdown.multiplier.map(named),
            caveat: breakdown.caveat,
        })
    }

    /// Splits an image's score into the `count` largest votes and a remainder.
    ///
    /// # Errors
    ///
    /// Fails with [`Error::Unusable`](crate::Error::Unusable) unless the model is one of the paper's or Soft TFC.
    pub fn explain(&self, user: &str, tag: Option<&str>, image: &str, count: usize) -> Result<Explanation> {
        let ((user, tag), image) = (self.query(user, tag)?, self.dataset.find_image(image)?);
        let soft = self.recommender.as_soft();
        let (largest, remainder) = if let Some(soft) = soft {
            Contribution::leading(soft.contributions((user, tag), image), count)
        } else {
            let tfc = self.tfc("soft or one of the paper's models")?;
            let reconstruction = tfc.reconstruction();
            let contributions = reconstruction.contributions(user, tag.map(|tag| tfc.topics.of(tag)), image);
            reconstruction.leading(contributions, count)
        };
        let vote = |Contribution { indices: [user, topic, image], weight, affinities, value }| Vote {
            user: self.dataset.users[user].clone(),
            topic: TopicId::new(topic).number(),
            tag: soft.map(|_| self.dataset.tags[topic].clone()),
            image: self.dataset.images[image].name.clone(),
            weight,
            affinities,
            value,
        };
        let score = self.recommender.scores(user, tag)[image.index()];
        Ok(Explanation { score, votes: largest.into_iter().map(vote).collect(), remainder })
    }
}
