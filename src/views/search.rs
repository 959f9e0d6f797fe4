//! Searches users, tags and images by name, and validates the names that a user types.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::shown::ShownImage;
use crate::files::{self, typed};
use crate::top::largest;
use crate::{Result, collection};

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Among {
    Users,
    Tags,
    Images,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct SearchQuestion {
    pub among: Among,
    pub text: String,
    pub limit: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Matches {
    pub total: usize,
    /// An exact match comes first, then prefix matches, then other matches. Ties go to the most used.
    pub found: Vec<Match>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Match {
    pub name: String,
    pub rows: usize,
    pub image: Option<ShownImage>,
}

pub fn search(context: &Context, question: &SearchQuestion) -> Result<Matches> {
    let data = context.pipeline()?.dataset;
    let kind = question.among as usize;
    let mut rows = vec![0; data.shape()[kind]];
    for triplet in data.triplets.iter() {
        rows[[triplet.user.index(), triplet.tag.index(), triplet.image.index()][kind]] += 1;
    }
    let name = |index: usize| match question.among {
        Among::Users => &data.users[index],
        Among::Tags => &data.tags[index],
        Among::Images => &data.images[index].name,
    };
    let text = question.text.trim().to_lowercase();
    let joined = Some(collection::words_of(&text).concat()).filter(|joined| !joined.is_empty());
    let joined = joined.as_ref().unwrap_or(&text);
    let match_quality = |candidate: &String| {
        // Spaces, hyphens and underscores are interchangeable, and cleaning removes the last two from tags.
        let words = collection::words_of(candidate);
        let starts_at = |start: usize| words[start..].concat().starts_with(joined);
        match candidate.to_lowercase() {
            lower if lower == text => 4u8,
            _ if words.concat() == *joined => 3,
            _ if starts_at(0) => 2,
            lower => u8::from(lower.contains(&text) || (1..words.len()).any(starts_at)),
        }
    };
    let scored: Vec<(usize, f64)> = (0..rows.len())
        .filter_map(|index| {
            let image = (question.among == Among::Images).then(|| &data.images[index]);
            let others = image.into_iter().flat_map(|image| image.title.iter().chain(&image.class));
            let best = others.chain([name(index)]).map(match_quality).max().filter(|&best| best > 0)?;
            Some((index, f64::from(best) * 1e9 + rows[index] as f64))
        })
        .collect();
    let shown = |(index, _): (usize, f64)| Match {
        name: name(index).clone(),
        rows: rows[index],
        image: (question.among == Among::Images).then(|| ShownImage::of(&data, index)),
    };
    Ok(Matches {
        total: scored.len(),
        found: largest(scored, question.limit).into_iter().map(shown).collect(),
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct NameQuestion {
    pub among: Among,
    pub text: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct FoundName {
    pub name: String,
}

/// Returns the name in the data that matches the typed text, or an error that explains why none does.
pub fn find(context: &Context, NameQuestion { among, text }: &NameQuestion) -> Result<FoundName> {
    let data = context.pipeline()?.dataset;
    let name = match among {
        Among::Users => &data.users[data.find_user(text)?.index()],
        Among::Tags => &data.tags[data.find_tag(text)?.index()],
        Among::Images => &data.images[data.find_image(text)?.index()].name,
    };
    Ok(FoundName { name: name.clone() })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct SpellingQuestion {
    /// Texts as people typed them. Each may be a list of tags.
    pub texts: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SpellingCheck {
    /// The tags of all texts, in order and with repeats.
    pub tags: Vec<String>,
    /// The distinct tags that cleaning keeps, as they were typed.
    pub accepted: Vec<String>,
    /// An error message for each distinct tag that cleaning would drop.
    pub refusals: Vec<String>,
}

/// Splits typed texts into tags, and checks whether cleaning would keep them. It does not use the dataset, because
/// the collection may have no rows yet.
pub fn spelling(context: &Context, question: &SpellingQuestion) -> Result<SpellingCheck> {
    let is_normalised = context.model.parameters(context.settings)?.cleaning.normalise_tags;
    let tags: Vec<String> = question.texts.iter().flat_map(|text| typed::split(text)).collect();
    let (mut accepted, mut refusals, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for tag in tags.iter().filter(|tag| seen.insert(*tag)) {
        match collection::spelling(tag, is_normalised) {
            Ok(_) => accepted.push(tag.clone()),
            Err(error) => refusals.push(error.to_string()),
        }
    }
    Ok(SpellingCheck { tags, accepted, refusals })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct StudentsQuestion {
    pub names: Vec<String>,
}

/// Returns the user name of each student in the model of the class alone.
pub fn student_names(_: &Context, question: &StudentsQuestion) -> Result<Vec<String>> {
    Ok(files::student_names(&question.names, &[]))
}
