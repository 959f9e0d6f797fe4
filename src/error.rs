//! Why a request was refused. Each message names the cause, and the way out where there is one.

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    #[error("There is no {kind} named \"{name}\".")]
    Unknown { kind: String, name: String },
    #[error("{name} must be {expected}, not \"{value}\".")]
    BadValue { name: String, value: String, expected: String },
    /// A file that can't be read or written.
    #[error("{file}: {reason}")]
    File { file: String, reason: String },
    /// Data that is readable, but with which the request can't be met.
    #[error("{0}")]
    Unusable(String),
    /// Input past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// Step 3 cannot be computed accurately in reasonable time.
    #[error("{reason} These settings are exact at any size: {}.", list_remedies(remedies))]
    Inaccurate {
        reason: String,
        /// Alternative changes to the parameters, as names and values. Each of them avoids the error.
        remedies: Vec<Vec<(String, String)>>,
    },
    /// The shell must run MobileNet over the pictures, give the collection the result, and ask again.
    #[error("The pictures have not been described by MobileNet.")]
    Undescribed,
    /// Not a failure: a deferring store has handed the work to another worker. Ask again later.
    #[error("The result is not ready yet.")]
    Pending,
}

impl Error {
    pub fn unknown(kind: &str, name: &str) -> Self {
        Self::Unknown { kind: kind.into(), name: name.into() }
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
