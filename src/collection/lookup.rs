//! Looks up a user, tag or image from typed text, and explains why it is missing.

use super::{Dataset, Image, normalise_tag};
use crate::ids::{ImageId, TagId, UserId};
use crate::{Error, NameKind, Result};

/// Returns the index of the only name that matches, ignoring case.
fn only_match(names: &[String], typed: &str) -> Option<usize> {
    let typed = typed.trim().to_lowercase();
    let mut matches = names.iter().enumerate().filter(|(_, name)| name.to_lowercase() == typed);
    matches.next().filter(|_| matches.next().is_none()).map(|(place, _)| place)
}

fn dropped(kind: &str, typed: &str, too_few: Option<(usize, &str, usize)>) -> Error {
    let reason = match too_few {
        Some((0, ..)) => "nobody has tagged it".into(),
        Some((rows, parameter, least)) if rows < least => {
            format!("it has {rows} of the {least} rows that {parameter} asks for")
        }
        _ => "it has no row left".into(),
    };
    Error::Unusable(format!("Cleaning dropped the {kind} \"{typed}\": {reason}."))
}

impl Dataset {
    pub fn find_user(&self, typed: &str) -> Result<UserId> {
        let among = |users| only_match(users, typed);
        let was_dropped = self.dropped.users.iter().any(|user| user == typed);
        let found = self.user(typed).or_else(|| among(&self.users).map(UserId::new).filter(|_| !was_dropped));
        found.ok_or_else(|| match among(&self.dropped.users) {
            Some(_) => dropped("user", typed, None),
            None => Error::unknown(NameKind::User, typed),
        })
    }

    pub fn find_tag(&self, typed: &str) -> Result<TagId> {
        let name = spelling(typed, self.tags_are_normalised)?;
        self.tag(typed).ok_or_else(|| match self.dropped.tags.iter().find(|(tag, _)| *tag == name) {
            Some(&(_, rows)) => dropped("tag", typed, Some((rows, "min_tag_uses", self.report.min_tag_uses))),
            None => Error::unknown(NameKind::Tag, typed),
        })
    }

    /// Looks up an image by its name or caption. If several images have the caption, the first is returned.
    pub fn find_image(&self, typed: &str) -> Result<ImageId> {
        let lower = typed.trim().to_lowercase();
        let fits =
            |image: &Image| [&image.name, image.caption()].iter().any(|name| name.to_lowercase() == lower);
        let found = self.image(typed).or_else(|| self.images.iter().position(fits).map(ImageId::new));
        found.ok_or_else(|| match self.dropped.images.iter().find(|(image, _)| fits(image)) {
            Some(&(_, rows)) => {
                dropped("image", typed, Some((rows, "min_image_uses", self.report.min_image_uses)))
            }
            None => Error::unknown(NameKind::Image, typed),
        })
    }

    /// Returns whether the collection has an image with this name, even if cleaning dropped it.
    pub fn has_named(&self, name: &str) -> bool {
        self.image(name).is_some()
            || self.dropped.images.binary_search_by(|(image, _)| image.name.as_str().cmp(name)).is_ok()
    }

    /// Looks up the user and tag of a query. An empty tag gives a query without a tag.
    pub fn query(&self, user: &str, tag: &str) -> Result<(UserId, Option<TagId>)> {
        Ok((self.find_user(user)?, (!tag.trim().is_empty()).then(|| self.find_tag(tag)).transpose()?))
    }
}

/// Returns the tag as cleaning would spell it, or an error if cleaning would drop it.
pub fn spelling(typed: &str, is_normalised: bool) -> Result<String> {
    let spelled = if is_normalised { normalise_tag(typed) } else { Some(typed.to_owned()) };
    spelled.ok_or_else(|| {
        Error::Unusable(format!("Cleaning drops the tag \"{typed}\": it is only punctuation or a stop word."))
    })
}
