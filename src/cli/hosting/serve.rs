//! `ludo-server serve`: puts the parts together, and runs them until told to stop.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::Settings;
use crate::auth::{AdminKey, Providers, ReservedNames, Tokens};
use crate::files;
use crate::http::{self, App, Limits};
use crate::lane::Lane;
use crate::live;
use crate::metrics::Metrics;
use crate::notify::mail::Mailer;
use crate::notify::push::{Pusher, Vapid};
use crate::notify::webhook::{Sender, SiteWebhook};
use crate::play::Referee;
use crate::site::Site;
use crate::store::{Codec, Connector, Heartbeat, Store};
use crate::worker::{Vigil, Worker};

/// With the heartbeat's and the listener's, that makes 8.
const WORKER_CONNECTIONS: usize = 6;
/// Each takes a few milliseconds.
const REPLAYS_WAITING: usize = 1000;
const REQUEST_PATIENCE: Duration = Duration::from_secs(4);
const WORKER_PATIENCE: Duration = Duration::from_secs(20);

/// The settings that can be wrong. They are read before a database is started or migrated.
struct Checked<'a> {
    secret: Option<&'a [u8]>,
    site: Site,
    admin_key: Option<AdminKey>,
    site_webhook: Option<SiteWebhook>,
    mailer: Option<Mailer>,
    reserved: ReservedNames,
}

pub(super) fn run(settings: Settings) -> anyhow::Result<()> {
    start_logging(settings.log);
    files::raise_limit();
    let site = settings.site.site()?;
    let checked = Checked {
        secret: settings.jwt_secret()?,
        mailer: settings.mail.mailer(&site, settings.registration_open)?,
        site,
        admin_key: settings.admin_key()?,
        site_webhook: settings.webhook.site_webhook()?,
        reserved: ReservedNames::load(settings.reserved_names())?,
    };
    settings.location.start()?.with_connector(async |connector| serve(&settings, checked, &connector).await)
}

async fn serve(settings: &Settings, checked: Checked<'_>, connector: &Connector) -> anyhow::Result<()> {
    let Checked { secret, site, admin_key, site_webhook, mailer, reserved } = checked;
    connector.prepare_database().await?;
    let store = Store::new(connector, settings.db_connections + WORKER_CONNECTIONS, WORKER_PATIENCE)?;
    let background = store.share(WORKER_CONNECTIONS, WORKER_PATIENCE);
    let tokens = match secret {
        Some(secret) => Tokens::new(secret)?,
        None => Tokens::new(&background.shared_secret("jwt", &rand::random::<[u8; 32]>()).await?)?,
    };
    if background.log_codec().await? == Codec::Gzip {
        tracing::info!("logs are packed for older releases to read: once none runs, `ludo-server repack` saves space");
    }
    let vapid = Vapid::load(&background, site.public_url.as_ref()).await?;
    background.open_push_channel().await?;
    let mut own_connections = settings.db_connections + WORKER_CONNECTIONS + 2;
    if site_webhook.is_some() {
        background.open_site_webhook().await?;
        own_connections += SiteWebhook::most_at_once();
    }
    if mailer.is_some() {
        background.open_mail_channel().await?;
        own_connections += 2 * Mailer::AT_ONCE as usize;
    }
    let clients = files::Clients::beside(own_connections);
    let (metrics, limits) = (Arc::new(Metrics::new()?), Arc::new(Limits::new(settings.rate_limit, clients)));
    let referee = Referee {
        store: store.share(settings.db_connections, REQUEST_PATIENCE),
        hub: Arc::default(),
        bells: Arc::default(),
        health: Arc::default(),
        thinking: Lane::of_half_the_cores(),
        telling: Lane::new(1),
        quick_lines: Arc::default(),
        heard: Arc::default(),
        limits_players: settings.rate_limit,
    };
    let (sender, push_key) = (Sender::new(settings.webhook_allow_private), vapid.public_key.clone());
    let worker = Worker {
        referee: Referee { store: background, thinking: Lane::of_half_the_cores(), ..referee.clone() },
        pusher: Pusher::new(sender.clone(), vapid),
        sender,
        site_webhook,
        mailer,
        counts_stats: admin_key.is_some(),
        metrics: Arc::clone(&metrics),
    };
    let stopping = CancellationToken::new();
    let app = App {
        site,
        referee: referee.clone(),
        tokens,
        admin_key,
        reserved,
        providers: Providers::new(settings.oidc.clone().unwrap_or_default()),
        hashing: Lane::of_half_the_cores(),
        studying: Lane::of_half_the_cores(),
        reviewing: Lane::of_half_the_cores(),
        drawing: Lane::of_half_the_cores(),
        writing: Lane::of_half_the_cores().with_room_for(REPLAYS_WAITING),
        replays: Arc::default(),
        readers: http::Readers::new(settings.db_connections),
        limits: Arc::clone(&limits),
        proxies: settings.trusted_proxies.clone().unwrap_or_default(),
        metrics: Arc::clone(&metrics),
        webhooks_allow_private: settings.webhook_allow_private,
        push_key,
        registration_open: settings.registration_open,
        sends_mail: worker.mailer.is_some(),
        stopping: stopping.clone(),
    };

    let stop_signal = stop_signal()?;
    let (addresses, server) = http::bind(app, &settings.listen)
        .with_context(|| format!("cannot listen on {}; LUDO_LISTEN takes HOST:PORT", settings.listen))?;
    let heartbeat = Heartbeat::new(connector, &store, REQUEST_PATIENCE)?;
    let vigil = Vigil { referee, heartbeat, listening_on: addresses.first().copied(), metrics };
    vigil.begin().await?;
    if let Some(address) = addresses.first() {
        writeln!(std::io::stdout(), "Ludo server listening on http://{address}").ok();
    }
    let stop = async {
        stop_signal.await;
        tracing::info!("stopping: answering the requests under way");
        stopping.cancel();
    };
    let relay = live::relay(&worker.referee.hub, &worker.referee.store, connector);
    // While the server drains, nobody can send a move. With no heartbeat that time counts as an outage.
    let work = stopping.run_until_cancelled(async { tokio::join!(vigil.run(), worker.run()) });
    tokio::select! {
        served = server => Ok(served?),
        _ = async { tokio::join!(stop, work, relay, limits.keep_tidy()) } => Ok(()),
    }
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// JSON lines on standard error. Libraries stay at `warn`: the database driver's debug lines hold query values.
fn start_logging(level: LevelFilter) {
    let targets = Targets::new().with_default(level.min(LevelFilter::WARN)).with_target("ludo_server", level);
    let targets =
        targets.with_target(http::ADMIN_LOG, if level == LevelFilter::OFF { level } else { LevelFilter::INFO });
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false);
    tracing_subscriber::registry().with(targets).with(lines.with_writer(std::io::stderr)).init();
}
