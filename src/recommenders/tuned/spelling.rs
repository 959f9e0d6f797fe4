//! Finds tags with similar spellings, such as "dog" and "dogs", which often share no image in sparse data.

use serde::{Deserialize, Serialize};

use crate::ids::TagId;
use crate::linalg::Sparse;
use crate::recommenders::links::weighted_row_sum;

/// The tag × character trigram counts with rows of unit length, and their transpose.
#[derive(Serialize, Deserialize)]
pub struct Spelling {
    by_tag: Sparse,
    by_trigram: Sparse,
}

fn trigrams(tag: &str) -> Vec<[char; 3]> {
    let padded: Vec<char> = format!(" {tag} ").chars().collect();
    padded.windows(3).map(|window| [window[0], window[1], window[2]]).collect()
}

impl Spelling {
    pub fn new(tags: &[String]) -> Self {
        let mut occurrences: Vec<([char; 3], usize)> = Vec::new();
        for (index, tag) in tags.iter().enumerate() {
            occurrences.extend(trigrams(tag).into_iter().map(|trigram| (trigram, index)));
        }
        occurrences.sort_unstable();
        let mut by_trigram = Sparse::with_capacity(tags.len(), occurrences.len());
        for same in occurrences.chunk_by(|a, b| a.0 == b.0) {
            by_trigram.push_row(same.iter().map(|&(_, tag)| (tag, 1.0)));
        }
        let by_tag = by_trigram.transposed().unit_rows();
        Self { by_trigram: by_tag.transposed(), by_tag }
    }

    /// Returns every other tag's similarity to this one, from 0 to 1. It is the cosine of their trigram
    /// vectors, cubed to suppress accidental matches.
    pub fn similarities(&self, tag: Option<TagId>) -> Vec<f64> {
        let mut cosines =
            weighted_row_sum(&self.by_trigram, tag.into_iter().flat_map(|tag| self.by_tag.row(tag.index())));
        if let Some(tag) = tag {
            cosines[tag.index()] = 0.0;
        }
        cosines.into_iter().map(|cosine| cosine * cosine * cosine).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similarity_is_the_cubed_cosine_of_trigrams() {
        let spelling = Spelling::new(&["cat", "dog", "dogs", "犬"].map(String::from));
        let similarities = spelling.similarities(Some(TagId(1)));
        assert_eq!([similarities[0], similarities[1], similarities[3]], [0.0; 3]);
        // The tags have 3 and 4 trigrams, and share " do" and "dog".
        assert!((similarities[2] - (2.0 / 12f64.sqrt()).powi(3)).abs() < 1e-12);
    }
}
