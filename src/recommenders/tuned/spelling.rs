//! Tags that are spelled alike, such as "dog" and "dogs". In sparse data they often share no image.

use serde::{Deserialize, Serialize};

use crate::ids::TagId;
use crate::linalg::Sparse;
use crate::recommenders::links::mixed_rows;

/// Each tag as a unit vector over runs of three characters.
#[derive(Serialize, Deserialize)]
pub struct Spelling {
    by_tag: Sparse,
    by_trigram: Sparse,
}

fn trigrams(tag: &str) -> Vec<[char; 3]> {
    let padded: Vec<char> = format!(" {tag} ").chars().collect();
    padded.windows(3).map(|run| [run[0], run[1], run[2]]).collect()
}

impl Spelling {
    pub fn new(tags: &[String]) -> Self {
        let mut found: Vec<([char; 3], usize)> = Vec::new();
        for (place, tag) in tags.iter().enumerate() {
            found.extend(trigrams(tag).into_iter().map(|trigram| (trigram, place)));
        }
        found.sort_unstable();
        let mut by_trigram = Sparse::with_capacity(tags.len(), found.len());
        for same in found.chunk_by(|a, b| a.0 == b.0) {
            by_trigram.push_row(same.iter().map(|&(_, tag)| (tag, 1.0)));
        }
        let by_tag = by_trigram.transposed().unit_rows();
        Self { by_trigram: by_tag.transposed(), by_tag }
    }

    /// Each other tag's likeness to this one, from 0 to 1. Cubing the cosine mutes chance matches.
    pub fn likeness(&self, tag: Option<TagId>) -> Vec<f64> {
        let mut cosines =
            mixed_rows(&self.by_trigram, tag.into_iter().flat_map(|tag| self.by_tag.row(tag.index())));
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
    fn likeness_is_the_cubed_cosine_of_trigrams() {
        let spelling = Spelling::new(&["cat", "dog", "dogs", "犬"].map(String::from));
        let likeness = spelling.likeness(Some(TagId(1)));
        assert_eq!([likeness[0], likeness[1], likeness[3]], [0.0; 3]);
        // " do" and "dog" are shared, out of 3 and 4.
        assert!((likeness[2] - (2.0 / 12f64.sqrt()).powi(3)).abs() < 1e-12);
    }
}
