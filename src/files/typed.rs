//! The tags that people type for pictures. To the model they are edits.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use unicode_normalization::UnicodeNormalization;

use super::Role;
use super::text::lists;
use crate::collection::{Collection, Edit};

/// The text that one person typed for one image, verbatim.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TypedTags {
    pub user: String,
    pub image: String,
    pub text: String,
}

/// Splits typed text as a cell in a column of `tags` is split.
pub fn split(text: &str) -> Vec<String> {
    let text: String = text.trim().nfc().collect();
    lists::tags(&text, Role::Tags).into_iter().map(String::from).collect()
}

/// Returns a text that [`split`] turns into these tags.
pub(super) fn join(tags: &[String]) -> String {
    let plain = tags.join(", ");
    let quoted = || tags.iter().map(|tag| serde_json::json!(tag).to_string()).collect::<Vec<_>>().join(", ");
    if split(&plain) == tags { plain } else { quoted() }
}

/// Returns an addition for each tag. A name in another letter case is the same person, and unknown images are ignored.
pub fn as_edits(typed: &[TypedTags], collection: &Collection) -> Vec<Edit> {
    if typed.is_empty() {
        return Vec::new();
    }
    let images: HashSet<&String> = collection.images.iter().map(|image| &image.name).collect();
    let mut spellings = HashMap::<&String, &String>::new();
    let mut edits = Vec::new();
    for TypedTags { user, image, text } in typed.iter().filter(|typed| images.contains(&typed.image)) {
        let spelling = *spellings.entry(user).or_insert_with(|| {
            let lower = user.to_lowercase();
            let known = || collection.users.iter();
            known()
                .find(|name| *name == user)
                .or_else(|| known().find(|name| name.to_lowercase() == lower))
                .unwrap_or(user)
        });
        edits.extend(split(text).into_iter().map(|tag| Edit::Add {
            user: spelling.clone(),
            tag,
            image: image.clone(),
        }));
    }
    edits
}
