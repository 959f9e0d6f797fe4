//! Warns when a model uses a step that was not fitted to the training set alone.

use crate::Result;
use crate::parameters::{Clustering, Propagation};
use crate::recommenders::Configuration;

/// Returns a caveat for each of the user's own steps that a model uses. `fitted` names the parameters whose
/// steps were computed from the training set.
pub fn caveats(configuration: Configuration, fitted: &[&str]) -> Result<Vec<String>> {
    let (read, parameters) = (configuration.reads()?, configuration.in_effect()?);
    let clustering =
        if read.contains(&"clustering") { parameters.topics.clustering } else { Clustering::None };
    let has_moves = configuration.dataset.is_some_and(|dataset| !dataset.moves.is_empty());
    let steps = [
        (
            parameters.spreading.propagation == Propagation::Own && !fitted.contains(&"propagation"),
            "If your neighbours were found from all the tags, and not from the pictures alone, they have",
        ),
        (
            clustering == Clustering::Own && !fitted.contains(&"clustering"),
            "If your topics were made from all the data, they have",
        ),
        (
            clustering != Clustering::None && has_moves,
            "You moved tags between topics with all the data in view, so the topics have",
        ),
    ];
    let used = steps.into_iter().filter(|(is_used, _)| *is_used);
    Ok(used.map(|(_, start)| format!("{start} seen the test rows, and recall may be too high.")).collect())
}
