//! A JSON body. Its `Content-Type` is not looked at, so plain `curl -d` works.

use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::{FromRequest, HttpRequest};
use bytes::BytesMut;
use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, StreamExt};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Path;

use super::fields;
use crate::http::connections::Activity;
use crate::http::problem::{Code, Problem};

const MAX_DEPTH: usize = 16;
const WAIT_FOR_BODY: Duration = Duration::from_secs(30);

/// A request's body.
pub(in crate::http) trait Input: DeserializeOwned + 'static {
    const MAX_BYTES: usize = 16 * 1024;

    /// The problem for a field that does not parse.
    fn refine(problem: Problem, _field: &Path) -> Problem {
        problem
    }
}

pub(in crate::http) struct Body<T> {
    pub input: T,
    pub json: Value,
}

impl<T: Input> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let announced = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        let reading = tokio::time::timeout(WAIT_FOR_BODY, read(payload.take(), announced, T::MAX_BYTES));
        let activity = request.conn_data::<Arc<Activity>>().cloned();
        async move {
            let activity = activity.ok_or_else(|| Problem::internal("the connection is not registered"))?;
            let bytes = activity
                .while_awaiting_body(reading)
                .await
                .map_err(|_| Code::MalformedRequest.because("the body did not arrive in 30 s"))??;
            let json = parse(&bytes)?;
            let input = serde_path_to_error::deserialize(&json)
                .map_err(|error| T::refine(fields::refuse(&error, "field"), error.path()))?;
            Ok(Self { input, json })
        }
        .boxed_local()
    }
}

async fn read(mut payload: Payload, announced: Option<usize>, most: usize) -> Result<BytesMut, Problem> {
    let too_large = || Code::TooLarge.because(format!("the body is larger than {most} bytes"));
    if announced.is_some_and(|length| length > most) {
        return Err(too_large());
    }
    let mut bytes = BytesMut::new();
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(|error| Code::MalformedRequest.because(format!("the body broke off: {error}")))?;
        if bytes.len() + chunk.len() > most {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// No body is an empty object.
fn parse(bytes: &[u8]) -> Result<Value, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(Code::MalformedRequest.because("the body is not UTF-8"));
    }
    let text = text.trim();
    if text.is_empty() {
        return Ok(Map::new().into());
    }
    // The parser has its own, deeper limit, so it is safe to measure afterwards.
    match crate::json::parse(text) {
        Ok(json) if depth(&json) > MAX_DEPTH => {
            Err(Code::MalformedRequest.because(format!("the body nests deeper than {MAX_DEPTH} levels")))
        }
        Ok(Value::Null) => Ok(Map::new().into()),
        Ok(json @ Value::Object(_)) => Ok(json),
        Ok(_) => Err(Code::InvalidRequest.because("the body must be a JSON object")),
        Err(error) => Err(Code::MalformedRequest.because(format!("the body is not valid JSON: {error}"))),
    }
}

fn depth(json: &Value) -> usize {
    match json {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
