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
        // Connection, rollback (deadlock), resources, and shutdown or cancellation.
        const PASSING_CLASSES: [&str; 4] = ["08", "40", "53", "57"];
        let passing = match &error {
            Error::DatabaseError(UniqueViolation, _) => return Self::Duplicate,
            Error::DatabaseError(ClosedConnection | UnableToSendCommand | ReadOnlyTransaction, _) => true,
            Error::DatabaseError(_, info) => {
                info.sqlstate().is_some_and(|state| PASSING_CLASSES.contains(&state.class().as_str()))
            }
            Error::RollbackErrorOnCommit { .. } | Error::BrokenTransactionManager => true,
            _ => false,
        };
        if passing { Self::Unavailable(error.to_string()) } else { Self::Failed(error.to_string()) }
    }
}

impl From<serde_json::Error> for StoreError {
    /// serde's own message may quote the row, and a row holds a seed.
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(format!("a stored value is unreadable at column {}", error.column()))
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(format!("a packed log is unreadable: {error}"))
    }
}
