//! Changes made in the page. They are kept separate from the collection, so that they can be undone and linked to.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    Add {
        user: String,
        tag: String,
        image: String,
    },
    Remove {
        user: String,
        tag: String,
        image: String,
    },
    /// Sets the relevance of `neighbour` in the feedback rounds of `image`, regardless of their classes.
    Mark {
        image: String,
        neighbour: String,
        positive: bool,
    },
    /// Moves `tag` to the topic of the tag `beside`. A topic is named by a tag because its number can change.
    Move {
        tag: String,
        beside: String,
    },
}

/// Edits as a job's input. The workers' format cannot hold an internally tagged enum, so they are sent as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Edits(pub Vec<Edit>);

impl From<Edits> for String {
    fn from(edits: Edits) -> Self {
        serde_json::json!(edits.0).to_string()
    }
}

impl TryFrom<String> for Edits {
    type Error = serde_json::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        serde_json::from_str(&text).map(Self)
    }
}
