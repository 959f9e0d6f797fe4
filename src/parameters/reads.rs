//! Which parameters can affect a result, according to the table's groups and `when` conditions. Cache keys, sweeps
//! and the page's controls all rely on this.

use super::{Clustering, Declaration, Parameters, Propagation};

/// The facts about a model and its data that decide which parameters are read.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    /// The groups that the stage or model takes, besides that of cleaning and the one of the model's name.
    pub groups: &'a [&'a str],
    pub model: &'a str,
    pub has_descriptors: bool,
    pub has_classes: bool,
}

impl<'a> Circumstances<'a> {
    /// Assumes data with pictures and classes.
    pub fn of_groups(groups: &'a [&'a str]) -> Self {
        Self { groups, model: "", has_descriptors: true, has_classes: true }
    }
}

impl Parameters {
    /// The names of the parameters that can change a result, given the values of the others.
    pub fn reads(&self, circumstances: Circumstances) -> Vec<&'static str> {
        let Circumstances { groups, model, has_descriptors, has_classes } = circumstances;
        let values = self.settings();
        let method = self.spreading.propagation;
        let spreads = groups.contains(&"spreading") && (has_descriptors || method == Propagation::Own);
        let uses_pictures = (has_descriptors && groups.contains(&"pictures"))
            || (spreads && matches!(method, Propagation::Feedback | Propagation::Threshold));
        let has_stand_ins = spreads && method == Propagation::Feedback && !has_classes;
        let finds_topics = matches!(self.topics.clustering, Clustering::KMeans | Clustering::Tripartite);
        let clusters = has_stand_ins || (groups.contains(&"topics") && finds_topics);
        let holds = |condition: &&str| match condition.split_once('=') {
            Some(("model", name)) => name == model,
            Some(("classes", _)) => has_stand_ins,
            Some((name, value)) => values.iter().any(|own| own.0 == name && own.1 == value),
            None => false,
        };
        let is_read = |declared: &Declaration| {
            let in_group = match declared.group {
                "cleaning" => true,
                "spreading" | "feedback" => spreads,
                "pictures" => uses_pictures,
                "random" => clusters || groups.contains(&"random"),
                group => group == model || groups.contains(&group),
            };
            in_group && (declared.when.is_empty() || declared.when.iter().any(holds))
        };
        Self::declarations().into_iter().filter(is_read).map(|declared| declared.name).collect()
    }

    /// Resets the parameters that are not read to their defaults, so that changing them leaves a cache key unchanged.
    pub fn as_read(&self, circumstances: Circumstances) -> Self {
        self.only(&self.reads(circumstances))
    }
}
