//! Indices of users, tags, topics and images, as distinct types so that they cannot be mixed up.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

id!(
    UserId,
    TagId,
    ImageId,
    /// Topic indices start at 0. People see [`TopicId::number`].
    TopicId
);

impl TopicId {
    /// The topic's number in every view and file.
    pub fn number(self) -> u32 {
        self.0 + 1
    }
}
