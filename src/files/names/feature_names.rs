//! Infers from the name of a file or array whether it holds features.

use crate::files::text::paths::{self, is_one_of};

const FEATURE_WORDS: &str =
    "features feature feats feat embeddings embedding embeds embs emb vectors descriptors";
/// Features of these entities would be mistaken for the features of images with the same ids.
const OTHER_SUBJECTS: &str = "user users tag tags word words";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FeatureNaming {
    /// The name is `features`, as in `features.csv` or `features (1).npz`.
    Explicit,
    /// The name only suggests features, as in `embeddings.csv` or `clip_features.npz`.
    Suggestive,
}

impl FeatureNaming {
    pub fn of(path: &str) -> Option<Self> {
        let stem = paths::stem(path);
        let has = |words| stem.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, words));
        if stem.split(' ').next().is_some_and(|word| is_one_of(word, "features")) {
            Some(Self::Explicit)
        } else {
            (has(FEATURE_WORDS) && !has(OTHER_SUBJECTS)).then_some(Self::Suggestive)
        }
    }
}
