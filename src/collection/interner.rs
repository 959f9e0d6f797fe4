//! Assigns consecutive indices to names, in order of first occurrence.

use std::collections::HashMap;

#[derive(Default)]
pub struct Interner {
    pub names: Vec<String>,
    indices: HashMap<String, u32>,
}

impl Interner {
    /// The names must be distinct.
    pub fn from_names(names: Vec<String>) -> Self {
        Self { indices: names.iter().cloned().zip(0..).collect(), names }
    }

    pub fn intern(&mut self, name: &str) -> u32 {
        self.indices.get(name).copied().unwrap_or_else(|| {
            self.names.push(name.into());
            *self.indices.entry(name.into()).or_insert(self.names.len() as u32 - 1)
        })
    }
}
