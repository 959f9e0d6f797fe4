//! Resolves the user and image names in a script's output, which the script may have reformatted.

use std::collections::{HashMap, HashSet};

use super::path_index::{PathIndex, PathMatch};
use crate::collection::Image;
use crate::files::text::{cells, paths};

pub struct Names {
    exact: HashMap<String, usize>,
    /// The index of the name with each numeric value, or `None` if several names have that value.
    by_number: HashMap<i64, Option<usize>>,
    by_path: PathIndex,
}

impl Names {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        Self::with_paths(names.into_iter().map(|name| (name, name)))
    }

    pub fn of_images(images: &[Image]) -> Self {
        let named = images.iter().map(|image| (&image.name, image.picture.as_ref()));
        Self::with_paths(named.map(|(name, picture)| (name, picture.map_or(name, |picture| &picture.path))))
    }

    /// Takes each name with the path of its picture.
    fn with_paths<'a>(names: impl Iterator<Item = (&'a String, &'a String)>) -> Self {
        let (names, paths): (Vec<String>, Vec<String>) =
            names.map(|(name, path)| (name.clone(), path.clone())).unzip();
        let mut by_number = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            if let Some(number) = cells::whole_number(name) {
                by_number.entry(number).and_modify(|known| *known = None).or_insert(Some(index));
            }
        }
        Self { exact: names.into_iter().zip(0..).collect(), by_number, by_path: PathIndex::new(paths) }
    }

    /// Returns the index of the name that each spelling refers to: 7.0 finds 007, and images/a.jpg finds a. A name
    /// that has an exact match is never matched to another spelling.
    pub fn find_all<'a>(&self, spellings: impl Iterator<Item = &'a str> + Clone) -> Vec<Option<usize>> {
        let exact = |spelling: &str| self.exact.get(spelling).copied();
        let taken: HashSet<usize> = spellings.clone().filter_map(exact).collect();
        let loose = |spelling| self.find_loosely(spelling).filter(|index| !taken.contains(index));
        spellings.map(|spelling| exact(spelling).or_else(|| loose(spelling))).collect()
    }

    /// Returns the number of distinct names that the spellings refer to.
    pub fn count_among<'a>(&self, spellings: impl Iterator<Item = &'a str> + Clone) -> usize {
        self.find_all(spellings).into_iter().flatten().collect::<HashSet<_>>().len()
    }

    fn find_loosely(&self, spelling: &str) -> Option<usize> {
        let by_number = cells::whole_number(spelling).and_then(|number| *self.by_number.get(&number)?);
        by_number.or_else(|| match self.by_path.find(spelling, "") {
            PathMatch::One(index, quality) if quality.name_matches => (quality.extension_matches
                || !paths::is_picture_name(&self.by_path.paths[index]))
            .then_some(index),
            _ => None,
        })
    }
}
