//! Reading a setting that is plain text.

use std::convert::Infallible;

/// An env file written on Windows leaves a carriage return on every value.
pub(super) fn text(value: &str) -> Result<String, Infallible> {
    Ok(value.trim().to_owned())
}
