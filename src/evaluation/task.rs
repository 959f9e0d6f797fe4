//! What is ranked.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::splits::{Protocol, Scenario};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Images, for a user and a tag.
    Images(Protocol),
    /// Tags, for a user and an image. All of that user's tags on the image are hidden.
    Tags,
}

impl Task {
    pub fn scenario(self) -> Scenario {
        match self {
            Self::Images(protocol) => protocol.scenario(),
            Self::Tags => Protocol::NewImages.scenario(),
        }
    }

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
