//! What the path and the query say.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use serde::de::DeserializeOwned;
use url::form_urlencoded;
use uuid::Uuid;

use super::fields;
use crate::game::MatchId;
use crate::http::problem::{Code, Problem};
use crate::play::PlayError;

/// The query. An empty parameter counts as left out.
pub(in crate::http) struct Params<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Params<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let mut tidy = form_urlencoded::Serializer::new(String::new());
        for (name, value) in form_urlencoded::parse(request.query_string().as_bytes()) {
            if !value.trim().is_empty() {
                tidy.append_pair(&name, value.trim());
            }
        }
        let tidy = tidy.finish();
        let parsed = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(form_urlencoded::parse(
            tidy.as_bytes(),
        )));
        ready(parsed.map(Self).map_err(|error| fields::refuse(&error, "parameter")))
    }
}

impl FromRequest for MatchId {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    /// An id that cannot exist is not found, like any other.
    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(uuid_in_path(request).map(Self).ok_or_else(|| PlayError::NotFound.into()))
    }
}

pub(in crate::http) fn uuid_in_path(request: &HttpRequest) -> Option<Uuid> {
    request.match_info().get("id")?.trim().parse().ok()
}

/// The last variable of the path, with every escape decoded.
pub(in crate::http) fn segment(request: &HttpRequest) -> Result<String, Problem> {
    let variables: Option<Vec<String>> = request.match_info().load().ok();
    variables.and_then(|mut all| all.pop()).ok_or_else(|| Code::NotFound.because("there is no such page"))
}
