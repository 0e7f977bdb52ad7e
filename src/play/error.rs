//! Why a command did not go through.

use super::MAX_OPEN_MATCHES;
use crate::game::Refusal;
use crate::lane::LaneError;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error("there is no such match")]
    NotFound,
    #[error("the caller is signed out")]
    SignedOut,
    #[error("you have {MAX_OPEN_MATCHES} matches waiting or running, which is the most: finish or leave one")]
    TooManyOpenMatches,
    #[error("this `Idempotency-Key` was used for a different request")]
    KeyReused,
    #[error("the match keeps changing under this command")]
    Contended,
    #[error("the system gave no randomness for the dice")]
    NoRandomness,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Lane(#[from] LaneError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
