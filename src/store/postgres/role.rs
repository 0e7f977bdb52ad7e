//! `target_session_attrs`: which of several databases is wanted.

use super::conninfo::ConnInfo;

/// `any` would rather have a database that takes writes, where libpq takes the first that answers.
const WANTED: [(&str, Wanted); 6] = [
    ("any", Wanted::Rather(Kind::ReadWrite)),
    ("read-write", Wanted::Only(Kind::ReadWrite)),
    ("read-only", Wanted::Only(Kind::ReadOnly)),
    ("primary", Wanted::Only(Kind::Primary)),
    ("standby", Wanted::Only(Kind::Standby)),
    ("prefer-standby", Wanted::Rather(Kind::Standby)),
];

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Only(Kind),
    /// Any other will do if there is none of this kind.
    Rather(Kind),
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    ReadWrite,
    ReadOnly,
    Primary,
    Standby,
}

/// What a database says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Primary,
    ReadOnlyPrimary,
    Standby,
}

impl Wanted {
    pub fn of(info: &ConnInfo) -> anyhow::Result<Self> {
        Ok(info.choice("target_session_attrs", &WANTED)?.unwrap_or(Self::Rather(Kind::ReadWrite)))
    }
}

impl Kind {
    pub fn admits(self, role: Role) -> bool {
        match self {
            Self::ReadWrite => role == Role::Primary,
            Self::ReadOnly => role != Role::Primary,
            Self::Primary => role != Role::Standby,
            Self::Standby => role == Role::Standby,
        }
    }
}

impl Role {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Primary => "a primary that takes writes",
            Self::ReadOnlyPrimary => "a read-only primary",
            Self::Standby => "a standby",
        }
    }
}
