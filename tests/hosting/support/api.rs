//! Just enough of a client to leave something in a database and find it again.

use serde_json::{Value, json};

pub struct Api {
    pub address: String,
    agent: ureq::Agent,
}

/// A rated match of two, with one roll made.
pub struct Match {
    pub id: String,
    pub sessions: [Value; 2],
    pub events: Value,
}

impl Api {
    pub fn new(address: &str) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_idle_connections(0);
        Self { address: address.to_owned(), agent: config.build().into() }
    }

    pub fn status(&self, path: &str) -> u16 {
        self.agent.get(self.url(path)).call().unwrap().status().as_u16()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        successful(self.agent.get(self.url(path)).call().unwrap())
    }

    /// `session` is the reply to a registration, or null.
    #[track_caller]
    pub fn post(&self, path: &str, session: &Value, body: Value) -> Value {
        let mut request = self.agent.post(self.url(path));
        if let Some(token) = session["access_token"].as_str() {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        successful(request.send_json(body).unwrap())
    }

    pub fn start_match(&self) -> Match {
        let sessions = ["علی", "Nguyễn"].map(|name| {
            let name = format!("{name}{}", rand::random::<u32>());
            self.post("/v1/auth/register", &Value::Null, json!({"name": name, "password": "six to leave the yard"}))
        });
        let id = self.post("/v1/matches", &sessions[0], json!({"rated": true}))["id"].as_str().unwrap().to_owned();
        let started = self.post(&format!("/v1/matches/{id}/join"), &sessions[1], json!({}));
        let on_turn = &sessions[started["waiting_for"].as_u64().unwrap() as usize];
        self.post(&format!("/v1/matches/{id}/roll"), on_turn, json!({"version": started["version"]}));
        Match { events: self.get(&format!("/v1/matches/{id}/events")), id, sessions }
    }

    pub fn resign(&self, game: &Match) {
        let finished = self.post(&format!("/v1/matches/{}/resign", game.id), &game.sessions[0], json!({}));
        assert_eq!(finished["status"], "finished");
    }

    /// The log is as it was, both kinds of token still work, and the match takes commands.
    pub fn assert_nothing_lost(&self, game: &Match) {
        assert_eq!(self.get(&format!("/v1/matches/{}/events", game.id)), game.events);
        self.post("/v1/auth/refresh", &Value::Null, json!({"refresh_token": game.sessions[1]["refresh_token"]}));
        self.resign(game);
    }

    fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }
}

#[track_caller]
fn successful(mut response: ureq::http::Response<ureq::Body>) -> Value {
    let body: Value = response.body_mut().read_json().unwrap();
    assert!(response.status().is_success(), "{}: {body}", response.status());
    body
}
