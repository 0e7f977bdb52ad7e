//! A receiver of webhooks that takes them all, in the background.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName};

type Delivery = (HeaderMap, Vec<u8>);

pub struct Inbox {
    pub url: String,
    deliveries: Arc<Mutex<Vec<Delivery>>>,
}

impl Inbox {
    /// What a server needs to reach it.
    pub const SETTINGS: &[(&str, &str)] = &[("LUDO_WEBHOOK_ALLOW_PRIVATE", "true")];

    pub fn open() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let inbox = Self { url: format!("http://{}/", listener.local_addr().unwrap()), deliveries: Arc::default() };
        let deliveries = Arc::clone(&inbox.deliveries);
        std::thread::spawn(move || {
            // A server may be killed in the middle of a delivery.
            for delivery in listener.incoming().filter_map(|socket| take(&socket.ok()?).ok()) {
                deliveries.lock().unwrap().push(delivery);
            }
        });
        inbox
    }

    /// Each notice so far, once however often it was sent. All must be signed with `secret`.
    pub fn notices(&self, secret: &Value) -> Vec<Value> {
        let checker = standardwebhooks::Webhook::new(secret.as_str().unwrap()).unwrap();
        let mut by_id = BTreeMap::new();
        for (headers, body) in self.deliveries.lock().unwrap().iter() {
            checker.verify(body, headers).unwrap();
            by_id.insert(headers["webhook-id"].clone(), serde_json::from_slice(body).unwrap());
        }
        by_id.into_values().collect()
    }
}

fn take(mut socket: &TcpStream) -> io::Result<Delivery> {
    let mut request = BufReader::new(socket);
    let head = request.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let header = |line: String| {
        let (name, value) = line.split_once(": ")?;
        Some((name.parse::<HeaderName>().ok()?, value.parse().ok()?))
    };
    let headers: HeaderMap = head.filter_map(header).collect();
    let length = headers.get("content-length").and_then(|length| length.to_str().ok()?.parse().ok());
    let mut body = vec![0; length.ok_or(io::ErrorKind::UnexpectedEof)?];
    request.read_exact(&mut body)?;
    socket.write_all(b"HTTP/1.1 204 No Content\r\nconnection: close\r\n\r\n")?;
    Ok((headers, body))
}
