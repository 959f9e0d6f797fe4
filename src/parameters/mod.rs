//! Checked parameters. `table.rs` declares each once; controls, URLs, `--set` and the manual come from it.

mod reads;
mod table;
mod value;

use serde::Serialize;
use tsify::Tsify;

pub use reads::Circumstances;
pub use table::*;
pub(crate) use value::choices;
pub use value::{ClusterCount, Domain, OrAuto, Rank, Value};

use crate::{Error, Result};

/// A parameter's name and its value, as text.
#[tsify::declare]
pub type Setting = (String, String);

/// All that a control or the manual needs to know about a parameter.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Declaration {
    pub name: &'static str,
    pub group: &'static str,
    pub label: &'static str,
    pub help: String,
    pub default: &'static str,
    pub domain: Domain,
    /// For a choice, the words that a control shows for each of the domain's options.
    pub option_labels: Vec<&'static str>,
    /// It has an effect only under one of these `name=value` settings. Empty means always.
    pub when: Vec<&'static str>,
}

/// Parameters for cleaning and for the models. Those that are not set take their defaults.
///
/// Each method sets the parameter of its name, which is also its name for `tfc --set` and in the web app's URL. Values
/// are checked when a model is fitted, and a model ignores the parameters that do not apply to it.
///
/// ```
/// use tfc_workbench::Params;
/// use tfc_workbench::options::{OrAuto, Propagation, Rank};
///
/// let params = Params::new()
///     .propagation(Propagation::None)
///     .topics(OrAuto::Auto)
///     .user_rank(20)
///     .image_rank(Rank::Percent(100.0));
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct Params(Vec<Setting>);

impl Params {
    /// Returns the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    #[doc(hidden)]
    pub fn from_settings(settings: Vec<Setting>) -> Self {
        Self(settings)
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &[Setting] {
        &self.0
    }
}

impl Parameters {
    /// The defaults with `settings` applied in order.
    pub fn new<S: AsRef<str>>(settings: impl IntoIterator<Item = (S, S)>) -> Result<Self> {
        let mut parameters = Self::default();
        let mut topic_rank_given = false;
        for (name, value) in settings {
            parameters.set(name.as_ref().trim(), value.as_ref().trim())?;
            topic_rank_given |= name.as_ref().trim() == "topic_rank";
        }
        if parameters.topics.clustering == Clustering::None && !topic_rank_given {
            parameters.ranks.topic_rank = Rank::Percent(60.0);
        }
        Ok(parameters)
    }

    /// Removes the settings whose parameters no longer exist, which a stored project may have.
    pub fn drop_unknown(settings: &mut Vec<Setting>) {
        let declared = Self::declarations();
        settings.retain(|(name, _)| declared.iter().any(|known| known.name == name));
    }

    /// Replaces each default number of clusters by its value for these numbers of users, tags and images.
    pub fn resolved(mut self, [users, tags, images]: [usize; 3]) -> Self {
        let resolve =
            |count: &mut ClusterCount, members| *count = ClusterCount::Exactly(count.among(members));
        if let OrAuto::Given(topics) = &mut self.topics.topics {
            resolve(topics, tags);
        }
        resolve(&mut self.tripartite.user_clusters, users);
        resolve(&mut self.tripartite.image_clusters, images);
        self
    }

    /// The manual's page of parameters, in Markdown.
    pub fn manual() -> String {
        let mut page = String::from(
            "# Parameters\n\nThis page is the output of `tfc parameters`. Each name works in the page's URL \
             (`#topics=20`) and on the command line (`--set topics=20`).\n\n\
             | name | default | values | what it does |\n|---|---|---|---|\n",
        );
        for Declaration { name, help, default, domain, when, .. } in Self::declarations() {
            let cases = when.join(" or ").replace("classes=stand-in", "feedback on data without classes");
            let needs = if when.is_empty() { String::new() } else { format!(" Used with {cases}.") };
            page += &format!("| `{name}` | {default} | {domain} | {help}{needs} |\n");
        }
        page
    }
}

impl RankParameters {
    /// The ranks of users, topics and images, in that order.
    pub fn wanted(&self) -> [Rank; 3] {
        [self.user_rank, self.topic_rank, self.image_rank]
    }
}

fn parse<T: Value>(name: &str, text: &str, bounds: value::Bounds) -> Result<T> {
    let refusal =
        || Error::BadValue { name: name.into(), value: text.into(), expected: T::domain(bounds).to_string() };
    T::parse(text, bounds).ok_or_else(refusal)
}

/// Generates a struct for each group, [`Parameters`] with its parsing and listing, and the methods of [`Params`].
/// A line is `name: Type = "default", "Label"`, then optionally `in low..=high` and `when "name=value" | …`.
macro_rules! parameters {
    (@argument Rank) => { impl Into<Rank> };
    (@argument ClusterCount) => { usize };
    (@argument OrAuto $Inner:ident) => { impl Into<OrAuto<usize>> };
    (@argument $Type:ident) => { $Type };
    (@text $value:ident Rank) => { Into::<Rank>::into($value).to_string() };
    (@text $value:ident OrAuto) => { Into::<OrAuto<usize>>::into($value).to_string() };
    (@text $value:ident $Type:ident) => { $value.to_string() };
    (@bounds) => { (0.0, 0.0) };
    (@bounds $low:literal $high:literal) => { ($low as f64, $high as f64) };
    ($($(#[$doc:meta])* $group:ident: $Group:ident {$(
        $(#[doc = $help:literal])+
        $name:ident: $Type:ident $(<$Inner:ident>)? = $default:literal, $label:literal
        $(in $low:literal..=$high:literal)? $(when $($when:literal)|+)?;
    )+})+) => {
        $(
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
            pub struct $Group {
                $($(#[doc = $help])+ pub $name: $Type $(<$Inner>)?,)+
            }
        )+

        /// Every parameter, checked. A job takes only the groups that it reads, so a change reruns no other.
        #[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct Parameters {
            $(pub $group: $Group,)+
        }

        impl super::Params {$($(
            $(#[doc = $help])+
            ///
            #[doc = concat!(" The default is `", $default, "`.")]
            $(#[doc = concat!(" A number must be from ", $low, " to ", $high, ".")])?
            $(#[doc = concat!(" It is used with: ", $("`", $when, "` ",)+)])?
            pub fn $name(mut self, value: parameters!(@argument $Type $($Inner)?)) -> Self {
                self.0.push((stringify!($name).into(), parameters!(@text value $Type)));
                self
            }
        )+)+}

        impl Default for Parameters {
            fn default() -> Self {
                Self {$($group: $Group {$(
                    $name: Value::parse_default($default, parameters!(@bounds $($low $high)?))
                        .expect("a default lies in its own range"),
                )+},)+}
            }
        }

        impl Parameters {
            pub(super) fn set(&mut self, name: &str, text: &str) -> crate::Result<()> {
                match name {
                    $($(stringify!($name) => {
                        self.$group.$name = super::parse(name, text, parameters!(@bounds $($low $high)?))?;
                    })+)+
                    _ => return Err(crate::Error::unknown(crate::NameKind::Parameter, name)),
                }
                Ok(())
            }

            /// Keeps these parameters, and resets all others to their defaults.
            pub(super) fn only(&self, names: &[&str]) -> Self {
                let mut only = Self::default();
                $($(if names.contains(&stringify!($name)) {
                    only.$group.$name = self.$group.$name;
                })+)+
                only
            }

            /// Every parameter's value, as text.
            pub fn settings(&self) -> Vec<super::Setting> {
                vec![$($((stringify!($name).into(), self.$group.$name.to_string()),)+)+]
            }

            pub fn declarations() -> Vec<super::Declaration> {
                vec![$($(super::Declaration {
                    name: stringify!($name),
                    group: stringify!($group),
                    label: $label,
                    help: concat!($($help),+).trim().into(),
                    default: $default,
                    domain: <$Type $(<$Inner>)?>::domain(parameters!(@bounds $($low $high)?)),
                    option_labels: <$Type $(<$Inner>)?>::option_labels(),
                    when: vec![$($($when),+)?],
                },)+)+]
            }
        }
    };
}
use parameters;
