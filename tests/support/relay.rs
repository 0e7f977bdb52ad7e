//! A stretch of network on loopback that a test can break.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub struct Relay {
    pub address: String,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    target: Mutex<String>,
    links: Mutex<Vec<Weak<[TcpStream; 2]>>>,
    closed: AtomicBool,
    loses_replies: AtomicBool,
    one_way_delay: Mutex<Duration>,
}

impl Relay {
    pub fn to(target: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: listener.local_addr().unwrap().to_string(), state: Arc::default() };
        relay.point_at(target);
        let state = Arc::downgrade(&relay.state);
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Some(state) = state.upgrade() else { return };
                link(near, &state);
            }
        });
        relay
    }

    pub fn point_at(&self, target: &str) {
        *self.state.target.lock().unwrap() = target.to_owned();
    }

    /// From now on a round trip takes this much longer.
    pub fn delay(&self, round_trip: Duration) {
        *self.state.one_way_delay.lock().unwrap() = round_trip / 2;
    }

    /// Ends every connection, and new ones too until `open`.
    pub fn close(&self) {
        self.refuse_new_connections();
        self.cut();
    }

    pub fn refuse_new_connections(&self) {
        self.state.closed.store(true, Ordering::SeqCst);
    }

    pub fn open(&self) {
        self.state.closed.store(false, Ordering::SeqCst);
    }

    /// Requests still arrive, but no answer comes back until the next `cut`.
    pub fn lose_replies(&self) {
        self.state.loses_replies.store(true, Ordering::SeqCst);
    }

    /// Ends every connection. New ones work.
    pub fn cut(&self) {
        let mut links = self.state.links.lock().unwrap();
        links.drain(..).filter_map(|link| link.upgrade()).for_each(|link| hang_up(&link));
        self.state.loses_replies.store(false, Ordering::SeqCst);
    }
}

fn link(near: TcpStream, state: &Arc<State>) {
    let mut links = state.links.lock().unwrap();
    if state.closed.load(Ordering::SeqCst) {
        return;
    }
    let Ok(far) = TcpStream::connect(state.target.lock().unwrap().as_str()) else { return };
    let link = Arc::new([near, far]);
    links.push(Arc::downgrade(&link));
    for from in [0, 1] {
        let (on_the_way, arriving) = mpsc::sync_channel(64);
        let (read, written, state) = (Arc::clone(&link), Arc::clone(&link), Arc::clone(state));
        thread::spawn(move || {
            let mut buffer = [0; 16_384];
            while let Ok(length @ 1..) = (&read[from]).read(&mut buffer) {
                let lost = from == 1 && state.loses_replies.load(Ordering::SeqCst);
                let arrives_at = Instant::now() + *state.one_way_delay.lock().unwrap();
                if !lost && on_the_way.send((arrives_at, buffer[..length].to_vec())).is_err() {
                    break;
                }
            }
        });
        thread::spawn(move || {
            let mut sink = &written[1 - from];
            sink.set_nodelay(true).ok();
            for (arrives_at, bytes) in arriving {
                thread::sleep(arrives_at.saturating_duration_since(Instant::now()));
                if sink.write_all(&bytes).is_err() {
                    break;
                }
            }
            hang_up(&written);
        });
    }
}

fn hang_up(link: &[TcpStream; 2]) {
    for socket in link {
        socket.shutdown(Shutdown::Both).ok();
    }
}
