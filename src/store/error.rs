//! What can go wrong in the store.

use diesel::result::{DatabaseErrorKind, Error};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    /// Worth another try. A write may or may not have been committed.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// A unique constraint refused the write.
    #[error("the row already exists")]
    Duplicate,
    /// A text holds a character that the database's encoding lacks.
    #[error("this server's database is not in UTF-8, and cannot store one of the characters sent")]
    Untranslatable,
    /// A later release wrote it. It is left as it is, for a server that can read it.
    #[error("the match was stored by a later release, and this server cannot read it")]
    TooNew,
    /// One stored value is damaged.
    #[error("{0}")]
    Unreadable(String),
    #[error("the database failed: {0}")]
    Failed(String),
}

impl StoreError {
    pub(super) fn silence() -> Self {
        Self::Unavailable("it did not answer in time".into())
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        use DatabaseErrorKind::{ClosedConnection, ReadOnlyTransaction, UnableToSendCommand, UniqueViolation};
        // Connection, rollback (deadlock), resources, locks, shutdown or cancellation, and the database's files.
        const PASSING_CLASSES: [&str; 6] = ["08", "40", "53", "55", "57", "58"];
        const UNTRANSLATABLE_CHARACTER: &str = "22P05";
        let passing = match &error {
            Error::DatabaseError(UniqueViolation, _) => return Self::Duplicate,
            Error::DatabaseError(ClosedConnection | UnableToSendCommand | ReadOnlyTransaction, _) => true,
            Error::DatabaseError(_, info) => match info.sqlstate() {
                Some(state) if state.as_str() == UNTRANSLATABLE_CHARACTER => return Self::Untranslatable,
                state => state.is_some_and(|state| PASSING_CLASSES.contains(&state.class().as_str())),
            },
            Error::RollbackErrorOnCommit { .. } | Error::BrokenTransactionManager => true,
            _ => false,
        };
        if passing { Self::Unavailable(error.to_string()) } else { Self::Failed(error.to_string()) }
    }
}

impl From<serde_json::Error> for StoreError {
    /// serde's own message may quote the row, and a row holds a seed.
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(format!("a stored value is unreadable at column {}", error.column()))
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(format!("a packed log is unreadable: {error}"))
    }
}
