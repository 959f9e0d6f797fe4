//! The ranking tasks.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::collection::Hide;
use crate::splits::Protocol;

/// What a model is asked to rank.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Rank images for a user, and for a tag if this protocol gives one.
    Images(Protocol),
    /// Rank tags for a user and an image. All of the user's tags on that image are held out.
    Tags,
}

impl Task {
    /// The protocol whose splits the task is tested on.
    pub fn protocol(self) -> Protocol {
        match self {
            Self::Images(protocol) => protocol,
            Self::Tags => Protocol::NewImages,
        }
    }

    /// Whether each query names a tag and has exactly one held-out image.
    pub fn has_one_answer(self) -> bool {
        self != Self::Tags && self.protocol().has_tag()
    }

    /// Whether it ranks pictures that differ in popularity. Untagged pictures do not.
    pub(in crate::evaluation) fn has_long_tail(self) -> bool {
        self != Self::Tags && self.protocol().hide() != Hide::ByAnyone
    }

    /// The name that is shown to users.
    pub fn title(self) -> &'static str {
        match self {
            Self::Images(protocol) => protocol.title(),
            Self::Tags => "Tag suggestion",
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Images(protocol) => protocol.fmt(out),
            Self::Tags => out.write_str("tags"),
        }
    }
}
