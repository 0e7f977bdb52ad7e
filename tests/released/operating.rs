//! What hosts have in their scripts and dashboards: commands, flags, settings and metrics.

use serde_json::json;

use crate::support::system::succeeds;
use crate::support::{Inbox, Server, program, wait_until};

/// A flag, with what its entry in `--help` must say.
type Flag = (&'static str, &'static [&'static str]);

const LOCATION: &[Flag] = &[("--database-url", &["env: DATABASE_URL"]), ("--data-dir", &["env: LUDO_DATA_DIR"])];
const SERVING: &[Flag] = &[
    ("--listen", &["env: LUDO_LISTEN", "default: 127.0.0.1:8080"]),
    ("--jwt-secret", &["env: LUDO_JWT_SECRET"]),
    ("--rate-limit", &["env: LUDO_RATE_LIMIT", "default: on"]),
    ("--webhook-allow-private", &["env: LUDO_WEBHOOK_ALLOW_PRIVATE", "default: false"]),
    ("--trusted-proxies", &["env: LUDO_TRUSTED_PROXIES"]),
    ("--db-connections", &["env: LUDO_DB_CONNECTIONS", "default: 16"]),
    ("--log", &["env: LUDO_LOG", "default: info"]),
];
const SIMULATING: &[Flag] = &[
    ("--preset", &["default: classic"]),
    ("--rule", &[]),
    ("--players", &[]),
    ("--bots", &["default: casual"]),
    ("--matches", &["default: 1000"]),
    ("--seed", &["default: 1"]),
    ("--autoplay", &[]),
    ("--calibration", &[]),
    ("--json", &[]),
];
const TRAINING: &[Flag] = &[("-o, --output", &[]), ("--matches", &["default: 60000"]), ("--seed", &["default: 1"])];

/// Each command with arguments that it took, and its flags.
const COMMANDS: &[(&str, &[&[Flag]])] = &[
    ("", &[LOCATION, SERVING, &[("-V, --version", &[])]]),
    ("serve", &[LOCATION, SERVING]),
    ("serve --rate-limit off --webhook-allow-private --trusted-proxies 10.0.0.0/8,::1 --log debug", &[]),
    ("verify replay.json", &[]),
    ("audit", &[LOCATION]),
    ("reset-password amna", &[LOCATION]),
    ("backup ludo.dump", &[LOCATION]),
    ("restore ludo.dump", &[LOCATION]),
    ("after-restore", &[LOCATION]),
    ("openapi", &[]),
    ("simulate", &[SIMULATING]),
    ("train", &[TRAINING]),
];

/// The lines of `help` from this flag up to the next.
fn entry(help: &str, flag: &str) -> Option<String> {
    let names_it = |line: &str| line.strip_prefix(flag).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    let mut lines = help.lines().map(str::trim).skip_while(|line| !names_it(line));
    let first = lines.next()?;
    Some(lines.take_while(|line| !line.starts_with('-')).fold(first.to_owned(), |entry, line| entry + " " + line))
}

#[test]
fn every_command_flag_setting_and_default_is_still_there() {
    for (command, flags) in COMMANDS {
        let help = succeeds(program().args(command.split_whitespace()).arg("--help"));
        for (flag, notes) in flags.concat() {
            let entry = entry(&help, flag).unwrap_or_else(|| panic!("`{command}` has lost {flag}"));
            for note in notes {
                assert!(["]", "="].iter().any(|end| entry.contains(&format!("[{note}{end}"))), "{note}: {entry}");
            }
        }
    }
}

/// Each metric with its type, and the labels of series that a server has once it has delivered a webhook.
fn released_metrics() -> Vec<(&'static str, &'static str, Vec<String>)> {
    let labelled = |label: &str, values: &str| values.split(' ').map(|value| format!(r#"{label}="{value}""#)).collect();
    let buckets: Vec<String> = labelled("le", "0.001 0.0025 0.005 0.01 0.025 0.05 0.1 0.25 0.5 1 2.5 5 +Inf");
    let request = r#"method="POST" route="/v1/matches/{id}/leave" status="200""#;
    let requests = buckets.iter().map(|bucket| format!("{request} {bucket}")).collect();
    let jobs = "bots clocks notices settlements webhooks";
    vec![
        ("ludo_http_request_duration_seconds", "histogram", requests),
        ("ludo_db_pool_connections", "gauge", labelled("state", "busy idle waiting")),
        ("ludo_streams_open", "gauge", vec![String::new()]),
        ("ludo_worker_lag_seconds", "gauge", labelled("job", jobs)),
        ("ludo_worker_failures_total", "counter", labelled("job", &format!("{jobs} heartbeat purge"))),
        ("ludo_webhook_attempts_total", "counter", labelled("outcome", "delivered")),
    ]
}

#[test]
fn every_metric_keeps_its_type_and_labels() {
    let (server, inbox) = (Server::fresh_with(Inbox::SETTINGS), Inbox::open());
    let amna = server.register("amna");
    amna.post("/v1/me/webhooks", json!({"url": inbox.url})).expect(201);
    let game = server.guest().post("/v1/matches", json!({"invite": ["amna"]})).expect(201);
    amna.post(&format!("/v1/matches/{}/leave", game["id"].as_str().unwrap()), ()).expect(200);

    for (name, kind, series) in released_metrics() {
        // A series may gain labels.
        let is_series = |line: &str, labels: &str| {
            line.starts_with(name) && labels.split_whitespace().all(|label| line.contains(label))
        };
        for labels in series {
            wait_until(&format!("/metrics has the {kind} {name} {labels}"), || {
                let metrics = server.anonymous().get("/metrics").text;
                metrics.contains(&format!("# TYPE {name} {kind}\n"))
                    && metrics.lines().any(|line| is_series(line, &labels))
            });
        }
    }
}
