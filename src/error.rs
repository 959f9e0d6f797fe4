//! The crate's error type.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request failed. It displays as a message for users, which names the cause and any remedy.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Error {
    /// A name was not found.
    #[error("There is no {kind} named \"{name}\".")]
    Unknown {
        /// What was looked for.
        kind: NameKind,
        /// The name, as it was given.
        name: String,
    },
    /// A parameter or an option has an invalid value.
    #[error("{name} must be {expected}, not \"{value}\".")]
    BadValue {
        /// The name of the parameter or option.
        name: String,
        /// The value that was given.
        value: String,
        /// The values that are allowed, in words.
        expected: String,
    },
    /// A file cannot be read or written.
    #[error("{file}: {reason}")]
    File {
        /// The file's name or path.
        file: String,
        /// The cause, in words.
        reason: String,
    },
    /// The data is readable, but the request cannot be met with it.
    #[error("{0}")]
    Unusable(String),
    /// The input exceeds a documented limit.
    #[error("{0}")]
    TooLarge(String),
    /// Step 3 cannot be computed accurately in reasonable time.
    #[error("{reason} These settings are exact at any size: {}.", list_remedies(remedies))]
    Inaccurate {
        /// The cause, in words.
        reason: String,
        /// Alternative changes to the parameters, as names and values. Each of them avoids the error.
        remedies: Vec<Vec<(String, String)>>,
    },
    /// The descriptor is MobileNet, but the network has not been run over the pictures yet.
    #[error("The pictures have not been described by MobileNet.")]
    Undescribed,
    /// The page's store has passed a job to another worker, and the request should be repeated later. The public
    /// API never returns this.
    #[doc(hidden)]
    #[error("The result is not ready yet.")]
    Pending,
}

/// The kind of name that an [`Error::Unknown`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NameKind {
    /// A user.
    User,
    /// A tag.
    Tag,
    /// An image.
    Image,
    /// A parameter.
    Parameter,
    /// A table among the files that were opened.
    Table,
    #[doc(hidden)]
    Job,
}

impl fmt::Display for NameKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[doc(hidden)]
impl Error {
    pub fn unknown(kind: NameKind, name: &str) -> Self {
        Self::Unknown { kind, name: name.into() }
    }

    pub fn file(file: impl ToString, reason: impl ToString) -> Self {
        Self::File { file: file.to_string(), reason: reason.to_string() }
    }
}

fn list_remedies(remedies: &[Vec<(String, String)>]) -> String {
    let describe = |settings: &Vec<(String, String)>| {
        settings.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" with ")
    };
    remedies.iter().map(describe).collect::<Vec<_>>().join(", or ")
}
