//! The protocols. Each is a name for a scenario.

use serde::{Deserialize, Serialize};

use crate::collection::{Hide, Triplet};
use crate::parameters::choices;

/// What leaves the training data with a triplet that is asked about.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum HeldOut {
    /// Nothing else, so the user's other tags on its image stay.
    Triplet,
    /// All of the user's rows for that image.
    Post,
}

impl HeldOut {
    /// Whether another row of the same user goes with the one that was drawn.
    pub(super) fn takes(self, drawn: &Triplet, other: &Triplet) -> bool {
        other.image == drawn.image && (self == Self::Post || other.tag == drawn.tag)
    }
}

/// What a model is tested on, and so what one that tunes itself should tune for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub held_out: HeldOut,
    pub hide: Hide,
}

impl Scenario {
    /// The one that tests lists which leave these images out.
    pub fn of_lists(hide: Hide) -> Self {
        if hide == Hide::SameTag { Protocol::Paper } else { Protocol::NewImages }.scenario()
    }
}

choices! {
    Protocol { Paper = "paper", NewImages = "new-images" }
}

impl Protocol {
    /// All run unless some are chosen.
    pub const ALL: [Self; 2] = [Self::Paper, Self::NewImages];

    fn definition(self) -> (&'static str, HeldOut, Hide) {
        match self {
            Self::Paper => ("The paper's protocol", HeldOut::Triplet, Hide::SameTag),
            Self::NewImages => ("Images new to the user", HeldOut::Post, Hide::Tagged),
        }
    }

    pub fn title(self) -> &'static str {
        self.definition().0
    }

    pub fn scenario(self) -> Scenario {
        let (_, held_out, hide) = self.definition();
        Scenario { held_out, hide }
    }
}
