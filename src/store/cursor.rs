//! Where a page of a list ends.

use uuid::Uuid;

/// The last row of a page: its sort key, and its id to break ties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cursor {
    pub key: i64,
    pub id: Uuid,
}
