//! Passwords, hashed with Argon2id.

use argon2::password_hash::{self, PasswordHasher, PasswordVerifier, phc::PasswordHash};
use argon2::{Argon2, Params};
use unicode_normalization::UnicodeNormalization;

/// Above OWASP's 19 MiB.
const MEMORY_KIB: u32 = 33 * 1024;
const PASSES: u32 = 2;

/// In one Unicode form, so that it works from any keyboard. Not `Debug`, so that it cannot be logged.
#[derive(Clone)]
pub(crate) struct Password(String);

#[derive(Debug, thiserror::Error)]
#[error("a password takes 8 to 256 characters")]
pub(crate) struct PasswordError;

impl Password {
    /// A password that is being chosen.
    pub fn parse(typed: &str) -> Result<Self, PasswordError> {
        (8..=256).contains(&typed.chars().count()).then(|| Self::attempt(typed)).ok_or(PasswordError)
    }

    /// A password that is being tried.
    pub fn attempt(typed: &str) -> Self {
        Self(typed.nfkc().collect())
    }

    pub fn hash(&self) -> Result<String, password_hash::Error> {
        let argon2 = Argon2::from(Params::new(MEMORY_KIB, PASSES, 1, None)?);
        Ok(argon2.hash_password(self.0.as_bytes())?.to_string())
    }

    /// The hash carries its own costs, so they can be raised later.
    pub fn matches(&self, hash: &str) -> bool {
        PasswordHash::new(hash).is_ok_and(|hash| Argon2::default().verify_password(self.0.as_bytes(), &hash).is_ok())
    }
}
