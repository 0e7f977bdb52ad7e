//! Two players and a spectator, who behave as `docs/clients.md` advises, and repeat themselves too.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use serde_json::{Value, json};

use super::{Rng, Site};
use crate::support::{Client, Reply, encode, eventually, first_choice, path_of, wait_until};

/// What the players and the spectator of one match were told.
pub struct Record {
    pub path: String,
    pub is_sharp: bool,
    /// The events of each roll and move that got a 200.
    pub acknowledged: Vec<Value>,
    pub watched: Vec<Value>,
}

pub struct Table {
    number: u64,
    /// Seconds a turn, at a sharp table.
    clock: u64,
    doors: [Client; 2],
    sessions: [Value; 2],
    rng: Rng,
    pub unanswered: usize,
}

impl Table {
    pub fn new(site: &Site, number: u64, clock: u64, rng: Rng) -> Self {
        let doors = site.doors();
        let register = |name| {
            let account = json!({"name": format!("{name}-{number}"), "password": Client::PASSWORD});
            doors[0].post("/v1/auth/register", account).expect(201)
        };
        Self { number, clock, sessions: ["amna", "bilal"].map(register), doors, rng, unanswered: 0 }
    }

    pub fn names(&self) -> [&str; 2] {
        self.sessions.each_ref().map(|session| session["player"]["name"].as_str().unwrap())
    }

    pub fn is_rated(&self) -> bool {
        self.number.is_multiple_of(3) || (self.is_sharp() && self.clock >= 15)
    }

    /// Its players move at once, and lose at their first timeout.
    fn is_sharp(&self) -> bool {
        self.number % 3 == 1
    }

    pub fn play_until(mut self, over: &AtomicBool) -> (Self, Vec<Record>) {
        let mut records = Vec::new();
        while records.is_empty() || !over.load(Ordering::SeqCst) {
            records.push(self.play_match(records.len()));
        }
        (self, records)
    }

    fn play_match(&mut self, count: usize) -> Record {
        for seat in 0..2 {
            let token = json!({"refresh_token": self.sessions[seat]["refresh_token"]});
            self.sessions[seat] = self.send(seat, "POST", "/v1/auth/refresh", &token, count).expect(200);
        }
        // The last kind keeps the workers busy: a bot, standing orders and a clock that runs out.
        let terms = if self.is_sharp() {
            let clock = json!({"seconds_per_turn": self.clock, "on_timeout": "resign"});
            json!({"rated": self.is_rated(), "rules": {"preset": "quick"}, "clock": clock})
        } else if self.is_rated() {
            json!({"rated": true, "rules": {"preset": "quick"}})
        } else {
            json!({
                "players": 3, "bots": ["casual"], "autoplay": "forced", "clock": {"seconds_per_turn": 1},
                "rules": {"preset": "quick", "dice": 2},
            })
        };
        let path = path_of(&self.send(0, "POST", "/v1/matches", &terms, count).expect(201));
        let doors = self.doors.clone();
        let (acknowledged, watched) = std::thread::scope(|scope| {
            let spectator = scope.spawn(|| watch(&doors, &path));
            (self.play_out(&path), spectator.join().unwrap())
        });
        Record { path, is_sharp: self.is_sharp(), acknowledged, watched }
    }

    fn play_out(&mut self, path: &str) -> Vec<Value> {
        let mut game = self.send(1, "POST", &format!("{path}/join"), &Value::Null, 0).expect(200);
        let mut acknowledged = Vec::new();
        while game["status"] == "playing" {
            if let Some(seat) = game["waiting_for"].as_u64() {
                let (route, body) = first_choice(&game);
                let reply = self.send(seat as usize, "POST", &route, &body, 0);
                if reply.status == 200 {
                    game = reply.json();
                    acknowledged.push(game["events"].clone());
                    if self.rng.random_ratio(1, 5) {
                        assert_eq!(
                            self.send(seat as usize, "POST", &route, &body, 0).expect(200)["events"],
                            game["events"]
                        );
                    }
                    continue;
                }
                reply.problem(409, "stale_version");
            }
            game = self.send(0, "GET", path, &Value::Null, 0).expect(200);
        }
        acknowledged
    }

    /// Sends the same request to one server or the other, until it has an answer other than 503.
    fn send(&mut self, seat: usize, method: &str, path: &str, body: &Value, key: usize) -> Reply {
        eventually("a server answers", || {
            let door = self.doors[self.rng.random_range(0..2)].signed_in(self.sessions[seat].clone());
            let reply = door.with_header("idempotency-key", &key.to_string()).try_send(method, path, &encode(body));
            let reply = reply.ok().filter(|reply| reply.status != 503);
            self.unanswered += usize::from(reply.is_none());
            reply
        })
    }
}

/// Resumes at the other server whenever the stream breaks, until it is told that there is no more.
fn watch(doors: &[Client; 2], path: &str) -> Vec<Value> {
    let (mut watched, mut doors) = (Vec::new(), doors.iter().cycle());
    let mut complete = false;
    while !complete {
        let before = watched.len();
        wait_until("the stream brings news", || {
            let door = doors.next().unwrap().with_header("last-event-id", &watched.len().to_string());
            match door.try_stream(&format!("{path}/stream")) {
                Ok(stream) if stream.status == 204 => complete = true,
                Ok(mut stream) if stream.status == 200 => watched.extend(stream.data(usize::MAX)),
                Ok(stream) => assert_eq!(stream.status, 503),
                Err(_) => {}
            }
            complete || watched.len() > before
        });
    }
    watched
}
