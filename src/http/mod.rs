//! The REST API and the web client. The only user of actix-web.

mod app;
mod client_address;
mod extract;
mod limits;
mod middleware;
mod openapi;
mod pages;
mod problem;
mod problem_causes;
mod routes;
mod sse;
mod wire;

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::middleware::from_fn;
use actix_web::{HttpServer, web};

pub(crate) use app::App;
pub(crate) use client_address::TrustedProxies;
pub(crate) use limits::Limits;
pub(crate) use openapi::document_json as openapi_json;

/// Longer than the 60 s of most proxies, so that they are the ones to close an idle connection.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
const DRAIN_SECONDS: u64 = 15;

/// Binds `listen`. The future serves until `app.stopping` is cancelled and the requests under way are answered.
pub(crate) fn bind(
    app: App,
    listen: &str,
) -> io::Result<(Vec<SocketAddr>, impl Future<Output = io::Result<()>> + use<>)> {
    let stopping = app.stopping.clone();
    let app = web::Data::new(app);
    let server = HttpServer::new(move || {
        actix_web::App::new()
            .app_data(app.clone())
            .configure(routes::register)
            .configure(pages::register)
            .default_service(web::to(routes::unmatched))
            .wrap(from_fn(middleware::limit_by_address))
            .wrap(cors())
            .wrap(from_fn(middleware::observe))
    })
    .keep_alive(KEEP_ALIVE)
    .tcp_nodelay(true)
    // Frees a stream as soon as its reader has gone, and not at the next keep-alive.
    .h1_allow_half_closed(false)
    .shutdown_signal(stopping.cancelled_owned())
    .shutdown_timeout(DRAIN_SECONDS)
    .bind(listen)?;
    Ok((server.addrs(), server.run()))
}

/// Any origin may call: the API takes no cookies, so a page has no authority but a token that it was given.
fn cors() -> Cors {
    Cors::default()
        .allow_any_origin()
        .send_wildcard()
        .allowed_methods(["GET", "HEAD", "POST", "PUT", "DELETE"])
        .allow_any_header()
        .expose_headers(["etag", "location", "retry-after", "x-request-id"])
        .max_age(86_400)
}
