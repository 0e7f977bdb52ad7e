//! Passwords, hashed with Argon2id.

use argon2::password_hash::{self, PasswordHasher, PasswordVerifier, phc::PasswordHash};
use argon2::{Argon2, Params};
use unicode_normalization::UnicodeNormalization;

/// Above OWASP's 19 MiB.
const MEMORY_KIB: u32 = 33 * 1024;
const PASSES: u32 = 2;

/// Not `Debug`, so that it cannot be logged.
#[derive(Clone)]
pub(crate) struct Password {
    typed: String,
    /// In one Unicode form, so that it works from any keyboard.
    normal: String,
}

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
        Self { typed: typed.to_owned(), normal: typed.nfkc().collect() }
    }

    pub fn hash(&self) -> Result<String, password_hash::Error> {
        let argon2 = Argon2::from(Params::new(MEMORY_KIB, PASSES, 1, None)?);
        Ok(argon2.hash_password(self.normal.as_bytes())?.to_string())
    }

    /// The hash carries its own costs, so they can be raised later.
    pub fn matches(&self, hash: &str) -> bool {
        let Ok(hash) = PasswordHash::new(hash) else { return false };
        let fits = |text: &str| Argon2::default().verify_password(text.as_bytes(), &hash).is_ok();
        // A character that Unicode did not have yet was hashed as typed, and may have a normal form by now.
        fits(&self.normal) || (self.typed != self.normal && fits(&self.typed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_outlives_the_update_that_gives_one_of_its_characters_a_normal_form() {
        // Unicode 16 added this outlined A, and normalises it to a plain one.
        let typed = "\u{1CCD6}mna's password";
        assert_eq!(Password::attempt(typed).normal, "Amna's password");
        let before_the_update = Password { typed: typed.to_owned(), normal: typed.to_owned() }.hash().unwrap();
        assert!(Password::attempt(typed).matches(&before_the_update));
        assert!(!Password::attempt("\u{1CCD6}mna's other one").matches(&before_the_update));
    }
}
