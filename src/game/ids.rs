//! Ids: random UUIDs, so that knowing one tells nothing of another.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! id {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub Uuid);

        impl $name {
            pub fn random() -> Self {
                Self(uuid::Builder::from_random_bytes(rand::random()).into_uuid())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(MatchId);
id!(PlayerId);
id!(SessionId);

/// Who an access token says is calling. Whether the session still stands is for the database to say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caller {
    pub player: PlayerId,
    pub session: SessionId,
}
