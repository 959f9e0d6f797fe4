//! Looks up a user, tag or image from typed text, and explains why it is missing.

use super::{Dataset, Image, normalise_tag};
use crate::ids::{ImageId, TagId, UserId};
use crate::{Error, NameKind, Result};

/// Returns the index of the only name that matches, ignoring case.
fn only_match(names: &[String], text: &str) -> Option<usize> {
    let text = text.trim().to_lowercase();
    let mut matches = names.iter().enumerate().filter(|(_, name)| name.to_lowercase() == text);
    matches.next().filter(|_| matches.next().is_none()).map(|(index, _)| index)
}

/// Splits a name into its words in lower case. File names often join words with hyphens or underscores.
pub fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_'));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn dropped(kind: &str, text: &str, too_few: Option<(usize, &str, usize)>) -> Error {
    let reason = match too_few {
        Some((0, ..)) => "nobody has tagged it".into(),
        Some((rows, parameter, minimum)) if rows < minimum => {
            format!("it has {rows} of the {minimum} rows that {parameter} requires")
        }
        _ => "none of its rows remain".into(),
    };
    Error::Unusable(format!("Cleaning dropped the {kind} \"{text}\": {reason}."))
}

impl Dataset {
    pub fn find_user(&self, text: &str) -> Result<UserId> {
        let find_in = |users| only_match(users, text);
        let was_dropped = self.dropped.users.iter().any(|user| user == text);
        let found =
            self.user(text).or_else(|| find_in(&self.users).map(UserId::new).filter(|_| !was_dropped));
        found.ok_or_else(|| match find_in(&self.dropped.users) {
            Some(_) => dropped("user", text, None),
            None => Error::unknown(NameKind::User, text),
        })
    }

    pub fn find_tag(&self, text: &str) -> Result<TagId> {
        if let Some(tag) = self.tag(text) {
            return Ok(tag);
        }
        let name = spelling(text, self.tags_are_normalised)?;
        Err(match self.dropped.tags.iter().find(|(tag, _)| *tag == name) {
            Some(&(_, rows)) => dropped("tag", text, Some((rows, "min_tag_uses", self.report.min_tag_uses))),
            None => Error::unknown(NameKind::Tag, text),
        })
    }

    /// Looks up an image by its name or caption. If several images have the caption, the first is returned.
    pub fn find_image(&self, text: &str) -> Result<ImageId> {
        let lower = text.trim().to_lowercase();
        let is_match =
            |image: &Image| [&image.name, image.caption()].iter().any(|name| name.to_lowercase() == lower);
        let found = self.image(text).or_else(|| self.images.iter().position(is_match).map(ImageId::new));
        let found = found.or_else(|| {
            let words = words_of(text);
            let is_dropped = self.dropped.images.iter().any(|(image, _)| is_match(image));
            let index = self.images.iter().position(|image| words_of(image.caption()) == words);
            index.filter(|_| !is_dropped).map(ImageId::new)
        });
        found.ok_or_else(|| match self.dropped.images.iter().find(|(image, _)| is_match(image)) {
            Some(&(_, rows)) => {
                dropped("image", text, Some((rows, "min_image_uses", self.report.min_image_uses)))
            }
            None => Error::unknown(NameKind::Image, text),
        })
    }

    /// Returns whether cleaning dropped the tag, or would drop any tag that is spelt this way.
    pub fn has_dropped_tag(&self, text: &str) -> bool {
        normalise_tag(text)
            .is_none_or(|name| self.dropped.tags.binary_search_by(|(tag, _)| tag.cmp(&name)).is_ok())
    }

    /// Returns whether the collection has an image with this name, even if cleaning dropped it.
    pub fn has_image_named(&self, name: &str) -> bool {
        self.image(name).is_some()
            || self.dropped.images.binary_search_by(|(image, _)| image.name.as_str().cmp(name)).is_ok()
    }

    /// Looks up the user and tag of a query. An empty tag gives a query without a tag.
    pub fn query(&self, user: &str, tag: &str) -> Result<(UserId, Option<TagId>)> {
        Ok((self.find_user(user)?, (!tag.trim().is_empty()).then(|| self.find_tag(tag)).transpose()?))
    }
}

/// Returns the tag as cleaning would spell it, or an error if cleaning would drop it.
pub fn spelling(text: &str, is_normalised: bool) -> Result<String> {
    let spelled = if is_normalised { normalise_tag(text) } else { Some(text.to_owned()) };
    spelled.ok_or_else(|| {
        Error::Unusable(format!("Cleaning drops the tag \"{text}\": it is only punctuation or a stop word."))
    })
}
