//! What `/metrics` reports.

use prometheus::core::Collector;
use prometheus::{
    GaugeVec, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder,
};

pub(crate) struct Metrics {
    registry: Registry,
    pub requests: HistogramVec,
    pub pool: IntGaugeVec,
    pub streams: IntGauge,
    pub worker_lag: GaugeVec,
    pub worker_failures: IntCounterVec,
    pub webhooks: IntCounterVec,
}

impl Metrics {
    pub fn new() -> prometheus::Result<Self> {
        fn add<C: Collector + Clone + 'static>(registry: &Registry, collector: C) -> prometheus::Result<C> {
            registry.register(Box::new(collector.clone())).map(|()| collector)
        }
        let registry = Registry::new();
        let latency = HistogramOpts::new("ludo_http_request_duration_seconds", "Time until a reply begins")
            .buckets(vec![0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0]);
        let pool = Opts::new("ludo_db_pool_connections", "Connections for requests, and requests waiting for one");
        let lag = Opts::new("ludo_worker_lag_seconds", "How long the oldest job last taken up had been due");
        let failures = Opts::new("ludo_worker_failures_total", "Rounds of background work that failed");
        let webhooks = Opts::new("ludo_webhook_attempts_total", "Attempts to deliver a webhook");
        Ok(Self {
            requests: add(&registry, HistogramVec::new(latency, &["method", "route", "status"])?)?,
            pool: add(&registry, IntGaugeVec::new(pool, &["state"])?)?,
            streams: add(&registry, IntGauge::new("ludo_streams_open", "Open event streams")?)?,
            worker_lag: add(&registry, GaugeVec::new(lag, &["job"])?)?,
            worker_failures: add(&registry, IntCounterVec::new(failures, &["job"])?)?,
            webhooks: add(&registry, IntCounterVec::new(webhooks, &["outcome"])?)?,
            registry,
        })
    }

    pub fn render(&self) -> prometheus::Result<String> {
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}
