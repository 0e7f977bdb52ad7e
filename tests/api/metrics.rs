//! What requests leave in the metrics and the log.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::Server;

fn request_series(server: &Server) -> Vec<String> {
    let metrics = server.anonymous().get("/metrics").text;
    let counts = metrics.lines().filter_map(|line| line.strip_prefix("ludo_http_request_duration_seconds_count"));
    counts.filter(|series| !series.contains("/metrics")).map(str::to_owned).collect()
}

#[test]
fn made_up_methods_and_paths_add_no_series() {
    let server = Server::fresh();
    let make_up = |number: usize| {
        for start in [
            format!("M{number} /healthz"),
            format!("M{number} /v1/matches/{number}"),
            format!("M{number} /{number}"),
            format!("GET /{number}"),
            format!("GET /docs/{number}"),
            format!("GET /v1/players/{number}?{number}"),
        ] {
            let mut socket = TcpStream::connect(server.address()).unwrap();
            socket.write_all(format!("{start} HTTP/1.1\r\nhost: h{number}\r\n\r\n").as_bytes()).unwrap();
            socket.read_exact(&mut [0]).unwrap();
        }
    };
    make_up(100);
    let before = request_series(&server).len();
    (101..130).for_each(make_up);
    assert_eq!(request_series(&server).len(), before);
    let series = r#"ludo_http_request_duration_seconds_count{method="other",route="/healthz",status="405"}"#;
    assert_eq!(server.metric(series), 30.0);
}

#[test]
fn the_servers_check_of_itself_is_neither_logged_nor_counted() {
    let server = Server::fresh();
    let checker = server.anonymous().with_header("user-agent", "ludo-server-self-check");
    checker.get("/healthz").expect(200);
    checker.get("/v1/rules/presets").expect(200);
    assert_eq!(request_series(&server), [r#"{method="GET",route="/v1/rules/presets",status="200"} 1"#]);
    assert!(server.log().contains("/v1/rules/presets") && !server.log().contains("/healthz"));
}
