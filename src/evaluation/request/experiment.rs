//! The experiments, each with its own options.

use std::slice;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::evaluation::{Measure, Metric, OutsideModel, Quantity, Task};
use crate::parameters::Setting;
use crate::recommenders::{Family, Model};
use crate::splits::Protocol;
use crate::{Error, Result};

/// How lists of images are scored on held-out data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Scoring {
    /// The protocols to test under. If it is empty, [`Protocol::USUAL`] are used.
    pub protocols: Vec<Protocol>,
    /// The metric of the main figures and of the significance tests.
    pub metric: Metric,
    /// The list length N at which that metric is measured.
    pub top: usize,
}

impl Default for Scoring {
    fn default() -> Self {
        Self { protocols: Vec::new(), metric: Metric::Recall, top: 10 }
    }
}

impl Scoring {
    /// One task for each protocol, in a fixed order.
    pub(in crate::evaluation) fn tasks(&self) -> Vec<Task> {
        let chosen = if self.protocols.is_empty() { &Protocol::USUAL[..] } else { &self.protocols };
        Protocol::ALL.into_iter().filter(|protocol| chosen.contains(protocol)).map(Task::Images).collect()
    }
}

/// A parameter to vary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Axis {
    /// The name of the parameter.
    pub parameter: String,
    /// The values to try. If it is empty, the [suggested values](crate::evaluation::suggested_values) are used.
    pub values: Vec<String>,
}

/// What a sweep measures at each value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum SweepMeasure {
    /// A metric of the lists, on held-out data.
    Metric(Scoring),
    /// A property of the model, fitted to all the data.
    Quantity(Quantity),
}

impl SweepMeasure {
    /// The metric or the quantity.
    pub fn measure(&self) -> Measure {
        match self {
            Self::Metric(scoring) => Measure::Metric(scoring.metric),
            Self::Quantity(quantity) => Measure::Quantity(*quantity),
        }
    }
}

/// An experiment with its options. Models are given by their names in [`crate::recommenders::MODELS`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Experiment {
    /// Tests several models on the same splits.
    Compare {
        /// The built-in models. All other models are tested against the first.
        models: Vec<String>,
        /// Further models, whose lists were computed elsewhere.
        outside: Vec<OutsideModel>,
        /// How the lists are scored.
        scoring: Scoring,
    },
    /// Gives a verdict on each of the paper's claims.
    Claims(Scoring),
    /// Goes from the published model to Soft TFC, one change at a time.
    Ladder(Scoring),
    /// Varies one parameter.
    Sweep {
        /// The models, each of which gives one line of the chart.
        models: Vec<String>,
        /// The parameter and its values.
        axis: Axis,
        /// What is measured at each value.
        measure: SweepMeasure,
    },
    /// Searches a grid of two parameters on validation sets, and tests the best cell.
    Grid {
        /// The model to tune.
        model: String,
        /// The two parameters and their values.
        axes: [Axis; 2],
        /// How the lists are scored.
        scoring: Scoring,
    },
    /// Repeats the clustering of tags from other seeds.
    Stability {
        /// One of the paper's models that has topics.
        model: String,
    },
    /// Compares two configurations, A and B.
    Ab {
        /// The model of A.
        pinned_model: String,
        /// The settings of A, which takes none from the request.
        pinned_settings: Vec<Setting>,
        /// The model of B, which takes the request's settings.
        model: String,
        /// How the lists are scored.
        scoring: Scoring,
    },
    /// Leaves each component out of the tuned model in turn.
    Ablation(Scoring),
    /// Compares models at suggesting tags for a user and an image.
    Suggest {
        /// The models. All others are tested against the first.
        models: Vec<String>,
        /// The metric of the main figures and of the significance tests.
        metric: Metric,
        /// The list length N at which that metric is measured.
        top: usize,
    },
    /// The paper's Figure 4: silhouette and purity against the clustering parameters.
    #[serde(rename = "figure-4")]
    Figure4,
    /// The paper's Figure 5: accuracy against the ranks.
    #[serde(rename = "figure-5")]
    Figure5(Scoring),
    /// The paper's Figure 6: accuracy against the clustering parameters.
    #[serde(rename = "figure-6")]
    Figure6(Scoring),
    /// The paper's Figure 7: the clustering methods.
    #[serde(rename = "figure-7")]
    Figure7(Scoring),
    /// The paper's Figure 8: the propagation methods.
    #[serde(rename = "figure-8")]
    Figure8(Scoring),
    /// The paper's Figure 9: the time to fit.
    #[serde(rename = "figure-9")]
    Figure9,
    /// The paper's Figure 10: choosing the number of topics.
    #[serde(rename = "figure-10")]
    Figure10(Scoring),
    /// The paper's Table V: the triplets that a threshold propagates.
    #[serde(rename = "table-5")]
    Table5,
    /// The paper's Table VI: the triplets that relevance feedback propagates.
    #[serde(rename = "table-6")]
    Table6,
}

/// How an experiment is presented to users.
#[derive(Debug, Clone, Copy)]
pub struct Description {
    /// Its name on the command line and in links.
    pub name: &'static str,
    /// Its title.
    pub title: &'static str,
    /// One sentence on what it does.
    pub about: &'static str,
    /// Whether it reproduces a figure or a table of the paper.
    pub is_from_paper: bool,
}

const DEFAULT_MODEL: &str = "tfc";

impl Default for Experiment {
    fn default() -> Self {
        Self::Compare { models: vec![DEFAULT_MODEL.into()], outside: Vec::new(), scoring: Scoring::default() }
    }
}

impl Experiment {
    /// Every experiment, with its default options.
    pub fn all() -> Vec<Self> {
        let model = || DEFAULT_MODEL.to_owned();
        let axis = |parameter: &str| Axis { parameter: parameter.into(), values: Vec::new() };
        let scoring = Scoring::default;
        let Scoring { metric, top, .. } = scoring();
        vec![
            Self::default(),
            Self::Claims(scoring()),
            Self::Ladder(scoring()),
            Self::Sweep {
                models: vec![model()],
                axis: axis("topics"),
                measure: SweepMeasure::Metric(scoring()),
            },
            Self::Grid { model: model(), axes: ["topics", "user_rank"].map(axis), scoring: scoring() },
            Self::Stability { model: model() },
            Self::Ab {
                pinned_model: model(),
                pinned_settings: Vec::new(),
                model: model(),
                scoring: scoring(),
            },
            Self::Ablation(scoring()),
            Self::Suggest {
                models: ["tfc", "folkrank", "tag-popular", "popular"].map(Into::into).into(),
                metric,
                top,
            },
            Self::Figure4,
            Self::Figure5(scoring()),
            Self::Figure6(scoring()),
            Self::Figure7(scoring()),
            Self::Figure8(scoring()),
            Self::Figure9,
            Self::Figure10(scoring()),
            Self::Table5,
            Self::Table6,
        ]
    }

    /// The experiment of this name, with its default options.
    pub fn named(name: &str) -> Result<Self> {
        Self::all().into_iter().find(|experiment| experiment.describe().name == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().iter().map(|experiment| experiment.describe().name).collect();
            let expected = format!("one of {}", names.join(", "));
            Error::BadValue { name: "experiment".into(), value: name.into(), expected }
        })
    }

    /// Its name, title and summary.
    pub fn describe(&self) -> Description {
        let own = |name, title, about| Description { name, title, about, is_from_paper: false };
        let paper = |name, title, about| Description { name, title, about, is_from_paper: true };
        match self {
            Self::Compare { .. } => own(
                "compare",
                "Compare models",
                "Hold out some taggings, fit each model to the rest, and see how often it finds the held-out picture.",
            ),
            Self::Claims(_) => own(
                "claims",
                "The paper's claims",
                "Test each of the paper's claims on this data, with the method as we read it and as it is printed.",
            ),
            Self::Ladder(_) => own(
                "ladder",
                "Why does it lose?",
                "Go from the published model to Soft TFC one change at a time, and see what each change gains.",
            ),
            Self::Sweep { .. } => {
                own("sweep", "Sweep a parameter", "Vary one parameter and keep the others fixed.")
            }
            Self::Grid { .. } => own(
                "grid",
                "Two parameters at once",
                "Try every pair of values on validation sets, then measure the best pair on a held-out test set.",
            ),
            Self::Stability { .. } => own(
                "stability",
                "Are the topics real?",
                "Run step 2 again from other seeds, and see which topics recur.",
            ),
            Self::Ab { .. } => own(
                "ab",
                "A against B",
                "Pin one set of parameters as A, change them to make B, and compare the two on held-out taggings.",
            ),
            Self::Ablation(_) => own(
                "ablation",
                "Ablation",
                "Leave each component out of the tuned model in turn, to see what it adds.",
            ),
            Self::Suggest { .. } => own(
                "suggest",
                "Suggest tags",
                "Hold out all of a user's tags on one picture, and see how many of them each model suggests.",
            ),
            Self::Figure4 => {
                paper("figure-4", "Figure 4", "Silhouette and purity against the clustering parameters.")
            }
            Self::Figure5(_) => {
                paper("figure-5", "Figure 5", "Accuracy against the share of singular vectors kept.")
            }
            Self::Figure6(_) => {
                paper("figure-6", "Figure 6", "Accuracy against α, β, γ and the number of topics.")
            }
            Self::Figure7(_) => paper(
                "figure-7",
                "Figure 7",
                "Tripartite clustering against no clustering, and against k-means.",
            ),
            Self::Figure8(_) => {
                paper("figure-8", "Figure 8", "Propagation by threshold and by relevance feedback.")
            }
            Self::Figure9 => paper("figure-9", "Figure 9", "How long TF and TFC take to fit, step by step."),
            Self::Figure10(_) => {
                paper("figure-10", "Figure 10", "Choosing the number of topics, then TFC against TF.")
            }
            Self::Table5 => paper("table-5", "Table V", "How many triplets a threshold propagates."),
            Self::Table6 => paper("table-6", "Table VI", "How many triplets relevance feedback propagates."),
        }
    }

    /// The built-in models that were chosen for it. An experiment that fixes its own models returns none.
    pub fn models(&self) -> &[String] {
        match self {
            Self::Compare { models, .. } | Self::Sweep { models, .. } | Self::Suggest { models, .. } => {
                models
            }
            Self::Grid { model, .. } | Self::Stability { model } | Self::Ab { model, .. } => {
                slice::from_ref(model)
            }
            _ => &[],
        }
    }

    /// Whether this model can be chosen for it.
    pub fn accepts(&self, model: &Model) -> bool {
        match self {
            Self::Suggest { .. } => model.suggests,
            Self::Stability { .. } => model.family == Family::Published,
            _ => true,
        }
    }

    /// The models whose lists were computed elsewhere.
    pub fn outside(&self) -> &[OutsideModel] {
        if let Self::Compare { outside, .. } = self { outside } else { &[] }
    }

    /// The same models, so that their lists can be attached.
    pub fn outside_mut(&mut self) -> &mut [OutsideModel] {
        if let Self::Compare { outside, .. } = self { outside } else { &mut [] }
    }

    /// The parameters that were chosen to vary.
    pub fn axes(&self) -> &[Axis] {
        match self {
            Self::Sweep { axis, .. } => slice::from_ref(axis),
            Self::Grid { axes, .. } => axes,
            _ => &[],
        }
    }

    /// How it scores lists of images, if it does.
    pub fn scoring(&self) -> Option<&Scoring> {
        match self {
            Self::Compare { scoring, .. }
            | Self::Sweep { measure: SweepMeasure::Metric(scoring), .. }
            | Self::Grid { scoring, .. }
            | Self::Ab { scoring, .. }
            | Self::Claims(scoring)
            | Self::Ladder(scoring)
            | Self::Ablation(scoring)
            | Self::Figure5(scoring)
            | Self::Figure6(scoring)
            | Self::Figure7(scoring)
            | Self::Figure8(scoring)
            | Self::Figure10(scoring) => Some(scoring),
            Self::Sweep { measure: SweepMeasure::Quantity(_), .. }
            | Self::Stability { .. }
            | Self::Suggest { .. }
            | Self::Figure4
            | Self::Figure9
            | Self::Table5
            | Self::Table6 => None,
        }
    }

    /// The protocols that were chosen for it, which are none if it uses the defaults.
    pub fn protocols(&self) -> &[Protocol] {
        self.scoring().map_or(&[], |scoring| &scoring.protocols)
    }

    /// The metric or quantity that was chosen for it.
    pub fn measure(&self) -> Option<Measure> {
        match self {
            Self::Sweep { measure, .. } => Some(measure.measure()),
            Self::Suggest { metric, .. } => Some(Measure::Metric(*metric)),
            _ => self.scoring().map(|scoring| Measure::Metric(scoring.metric)),
        }
    }

    /// The list length that was chosen for it.
    pub fn top(&self) -> Option<usize> {
        if let Self::Suggest { top, .. } = self {
            Some(*top)
        } else {
            self.scoring().map(|scoring| scoring.top)
        }
    }
}
