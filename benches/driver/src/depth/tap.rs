//! A relay between the server and PostgreSQL that counts round trips on each connection.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use crate::postgres::Database;

#[derive(Default)]
pub struct Line {
    /// A round trip is an answer that follows something sent, so messages sent together count once.
    round_trips: AtomicUsize,
    awaits_answer: AtomicBool,
    sent: Mutex<Vec<u8>>,
}

impl Line {
    pub fn round_trips(&self) -> usize {
        self.round_trips.load(SeqCst)
    }

    pub fn has_sent(&self, bytes: &[u8]) -> bool {
        self.sent.lock().unwrap_or_else(PoisonError::into_inner).windows(bytes.len()).any(|window| window == bytes)
    }

    fn note_request(&self, bytes: &[u8]) {
        self.sent.lock().unwrap_or_else(PoisonError::into_inner).extend(bytes);
        self.awaits_answer.store(true, SeqCst);
    }

    fn note_answer(&self) {
        self.round_trips.fetch_add(self.awaits_answer.swap(false, SeqCst).into(), SeqCst);
    }
}

pub struct Tap {
    /// The database, by way of the relay.
    pub url: String,
    lines: Arc<Mutex<Vec<Arc<Line>>>>,
}

impl Tap {
    /// It lasts until the driver ends.
    pub fn before(database: &Database) -> Result<Self> {
        let host = database.url.rsplit(['@', '/']).nth(1).context("the database's URL has no host")?;
        let (postgres, listener) = (host.parse()?, TcpListener::bind("127.0.0.1:0")?);
        let url = database.url.replace(host, &listener.local_addr()?.to_string());
        let tap = Self { url, lines: Arc::default() };
        let lines = Arc::clone(&tap.lines);
        thread::spawn(move || {
            for server in listener.incoming().flatten() {
                let line = Arc::default();
                lines.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::clone(&line));
                // The server reports a connection that fails.
                relay(server, postgres, line).ok();
            }
        });
        Ok(tap)
    }

    pub fn lines(&self) -> Vec<Arc<Line>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn round_trips(&self) -> usize {
        self.lines().iter().map(|line| line.round_trips()).sum()
    }
}

fn relay(server: TcpStream, postgres: SocketAddr, line: Arc<Line>) -> io::Result<()> {
    let postgres = TcpStream::connect(postgres)?;
    let (to_server, to_postgres, same_line) = (server.try_clone()?, postgres.try_clone()?, Arc::clone(&line));
    thread::spawn(move || copy(server, to_postgres, |bytes| line.note_request(bytes)));
    thread::spawn(move || copy(postgres, to_server, |_| same_line.note_answer()));
    Ok(())
}

/// Notes bytes before it passes them on, so that the count is complete once the server has replied.
fn copy(mut from: TcpStream, mut to: TcpStream, note: impl Fn(&[u8])) -> io::Result<()> {
    to.set_nodelay(true)?;
    let mut buffer = vec![0; 65_536];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        note(&buffer[..length]);
        to.write_all(&buffer[..length])?;
    }
    to.shutdown(Shutdown::Both)
}
