//! For whoever hosts the server.

use std::time::Instant;

use actix_web::{HttpResponse, get, web};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::App;
use crate::http::problem::{Code, Problem};
use crate::http::wire::{Reply, ok};

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(examples("ok"))]
    status: &'static str,
}

/// Is the server alive
#[utoipa::path(tag = "operations", responses((status = 200, description = "It is", body = Health)))]
#[get("/healthz")]
pub(super) async fn alive() -> Reply {
    ok(&Health { status: "ok" })
}

/// Can the server take moves
#[utoipa::path(tag = "operations", responses((status = 200, description = "It can", body = Health)),
    extensions(("x-errors" = json!([Code::Unavailable]))))]
#[get("/readyz")]
pub(super) async fn ready(app: web::Data<App>) -> Reply {
    if let Some(cause) = app.referee.health.signs().unready_because(Instant::now()) {
        return Err(Code::Unavailable.example().caused_by(cause));
    }
    app.store().ping().await.map_err(|error| Code::Unavailable.example().caused_by(error))?;
    ok(&Health { status: "ok" })
}

/// Get metrics
#[utoipa::path(tag = "operations",
    responses((status = 200, description = "In Prometheus's text format", body = String, content_type = "text/plain")))]
#[get("/metrics")]
pub(super) async fn metrics(app: web::Data<App>) -> Reply {
    let pool = app.store().pool_use();
    for (state, count) in [("busy", pool.busy), ("idle", pool.idle), ("waiting", pool.waiting)] {
        app.metrics.pool.with_label_values(&[state]).set(count as i64);
    }
    Ok(HttpResponse::Ok().content_type(prometheus::TEXT_FORMAT).body(app.metrics.render().map_err(Problem::internal)?))
}
