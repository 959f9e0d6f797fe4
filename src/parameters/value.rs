//! The kinds of value that a parameter can take, and how each is read from text.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a parameter accepts. The page picks its control by this.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Domain {
    Choice { options: Vec<String> },
    Whole { low: f64, high: f64, auto: bool },
    Real { low: f64, high: f64 },
    Rank,
}

impl fmt::Display for Domain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Choice { options } => write!(out, "one of {}", options.join(", ")),
            Self::Whole { low, high, auto } => {
                write!(out, "{}a whole number from {low} to {high}", if *auto { "auto or " } else { "" })
            }
            Self::Real { low, high } => write!(out, "a number from {low} to {high}"),
            Self::Rank => write!(out, "a count from 1, or a percentage above 0% and up to 100%"),
        }
    }
}

/// The lowest and highest number allowed. Values that are not numbers ignore it.
pub type Bounds = (f64, f64);

#[doc(hidden)]
pub trait Value: Sized + fmt::Display {
    fn domain(bounds: Bounds) -> Domain;

    /// The label of each option, if the value is a choice.
    fn option_labels() -> Vec<&'static str> {
        Vec::new()
    }

    fn parse(text: &str, bounds: Bounds) -> Option<Self>;

    fn parse_default(text: &str, bounds: Bounds) -> Option<Self> {
        Self::parse(text, bounds)
    }
}

impl Value for bool {
    fn domain(_: Bounds) -> Domain {
        Domain::Choice { options: vec!["true".into(), "false".into()] }
    }

    fn option_labels() -> Vec<&'static str> {
        vec!["Yes", "No"]
    }

    fn parse(text: &str, _: Bounds) -> Option<Self> {
        text.parse().ok()
    }
}

impl Value for f64 {
    fn domain((low, high): Bounds) -> Domain {
        Domain::Real { low, high }
    }

    fn parse(text: &str, (low, high): Bounds) -> Option<Self> {
        text.parse().ok().filter(|number| (low..=high).contains(number))
    }
}

macro_rules! integer_values {
    ($($kind:ty),*) => {$(
        impl Value for $kind {
            fn domain((low, high): Bounds) -> Domain {
                Domain::Whole { low, high, auto: false }
            }

            fn parse(text: &str, (low, high): Bounds) -> Option<Self> {
                text.parse().ok().filter(|&number| (low..=high).contains(&(number as f64)))
            }
        }
    )*};
}
integer_values!(usize, u64);

/// A number, or `auto` to have it chosen from the data.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum OrAuto<T> {
    /// The value is chosen from the data.
    Auto,
    /// This value is used. A plain number converts to this variant.
    Given(T),
}

impl From<usize> for OrAuto<usize> {
    fn from(value: usize) -> Self {
        Self::Given(value)
    }
}

impl<T: fmt::Display> fmt::Display for OrAuto<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => out.write_str("auto"),
            Self::Given(value) => value.fmt(out),
        }
    }
}

impl<T: Value> Value for OrAuto<T> {
    fn domain((low, high): Bounds) -> Domain {
        Domain::Whole { low, high, auto: true }
    }

    fn parse(text: &str, bounds: Bounds) -> Option<Self> {
        if text == "auto" { Some(Self::Auto) } else { T::parse(text, bounds).map(Self::Given) }
    }

    fn parse_default(text: &str, bounds: Bounds) -> Option<Self> {
        T::parse_default(text, bounds).map(Self::Given).or_else(|| Self::parse(text, bounds))
    }
}

/// A number of clusters. A default shrinks to suit small data; a number that was asked for does not.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ClusterCount {
    Default(usize),
    Exactly(usize),
}

impl ClusterCount {
    pub fn among(self, members: usize) -> usize {
        match self {
            Self::Default(count) => count.min((members / 10).max(2)),
            Self::Exactly(count) => count,
        }
    }
}

impl fmt::Display for ClusterCount {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Default(count) | Self::Exactly(count)) = self;
        count.fmt(out)
    }
}

impl Value for ClusterCount {
    fn domain(bounds: Bounds) -> Domain {
        usize::domain(bounds)
    }

    fn parse(text: &str, bounds: Bounds) -> Option<Self> {
        usize::parse(text, bounds).map(Self::Exactly)
    }

    fn parse_default(text: &str, bounds: Bounds) -> Option<Self> {
        usize::parse(text, bounds).map(Self::Default)
    }
}

/// How many of a mode's singular vectors to keep.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Rank {
    /// This many, which must be at least 1. A plain integer converts to this variant.
    Count(usize),
    /// A percentage above 0 and up to 100, of what [`RankBasis`](crate::options::RankBasis) says.
    Percent(f64),
}

impl From<usize> for Rank {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(out),
            Self::Percent(percent) => write!(out, "{percent}%"),
        }
    }
}

impl Value for Rank {
    fn domain(_: Bounds) -> Domain {
        Domain::Rank
    }

    fn parse(text: &str, _: Bounds) -> Option<Self> {
        match text.strip_suffix('%') {
            Some(percent) => f64::parse(percent.trim_end(), (f64::MIN_POSITIVE, 100.0)).map(Self::Percent),
            None => usize::parse(text, (1.0, f64::from(u32::MAX))).map(Self::Count),
        }
    }
}

/// Declares enums whose variants are spelled as given in URLs and on the command line.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $text:literal $(as $label:literal)?),+ $(,)?
    })+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant),+
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str(match self { $(Self::$variant => $text),+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> std::result::Result<Self, String> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err(format!("expected one of {}", [$($text),+].join(", "))),
                }
            }
        }

        #[doc(hidden)]
        impl $crate::parameters::Value for $name {
            fn domain(_: (f64, f64)) -> $crate::parameters::Domain {
                $crate::parameters::Domain::Choice { options: vec![$($text.into()),+] }
            }

            fn option_labels() -> Vec<&'static str> {
                vec![$($($label,)?)+]
            }

            fn parse(text: &str, _: (f64, f64)) -> Option<Self> {
                text.parse().ok()
            }
        }
    )+};
}
pub(crate) use choices;
